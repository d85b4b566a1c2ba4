//! Solving a case.

use std::fmt;
use std::sync::Arc;

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::{json, saved_route};
use crate::budget::{Budget, StopReason};
use crate::maze::{Goal, Maps, Outcome, Solution, Stopped};
use crate::read::load::{Case, FileError};
use crate::solve::{is_solvable, solve_for_answer, solve_within};

/// What stands for the judge's line when the search was stopped.
const UNDECIDED: &str = "?";

/// The result of [`Case::solve`]. It prints as the judge's line, or `?`, and serialises to the object that
/// `docs/solving.md` describes.
#[derive(Clone, Debug)]
pub struct SolveReport {
    file: Arc<str>,
    case: usize,
    /// `None` if the maze was not read to its end.
    question: Option<Question>,
    outcome: Outcome,
    output: String,
}

#[derive(Clone, Debug)]
struct Question {
    format: &'static str,
    goal: Goal,
    level: Option<String>,
    maps: Maps,
}

impl Case {
    /// Searches for the best solution.
    pub fn solve(&self, budget: &mut Budget) -> SolveReport {
        self.report(self.within(budget, |budget| solve_within(self.maze(), budget)))
    }

    /// As [`solve`](Self::solve), but quicker, since the report may lack the route or the treasures.
    pub fn solve_for_answer(&self, budget: &mut Budget) -> SolveReport {
        self.report(self.within(budget, |budget| solve_for_answer(self.maze(), budget)))
    }

    fn report(&self, outcome: Outcome) -> SolveReport {
        let output = match outcome {
            Outcome::Stopped(_) => UNDECIDED.into(),
            _ => self.judge_line(outcome.answer()),
        };
        let level = self.level_name().map(Into::into);
        let question = Some(Question {
            format: self.format_name(),
            goal: self.maze().goal(),
            level,
            maps: self.maze().maps.clone(),
        });
        SolveReport { file: Arc::clone(&self.file), case: self.number, question, outcome, output }
    }

    /// Whether the goal can be met, which is much less work than [`solve`](Self::solve). `None` if the budget
    /// stopped the search.
    pub fn is_solvable(&self, budget: &mut Budget) -> Option<bool> {
        self.within(budget, |budget| is_solvable(self.maze(), budget))
    }

    fn judge_line(&self, answer: Option<u64>) -> String {
        match self.puzzle() {
            Some(puzzle) => puzzle.judge_line(answer),
            None => answer.map_or("-1".into(), |answer| answer.to_string()),
        }
    }
}

impl SolveReport {
    /// The report on a maze whose reading the budget stopped; `None` for any other error.
    pub fn of_stopped_reading(error: &FileError) -> Option<Self> {
        let outcome = nothing_known(error.cause().stop_reason()?);
        let file = error.file().into();
        Some(Self { file, case: error.case(), question: None, outcome, output: UNDECIDED.into() })
    }

    /// What the search ended with.
    pub fn outcome(&self) -> &Outcome {
        &self.outcome
    }

    /// `solved`, `impossible` or `stopped`.
    pub fn status(&self) -> &'static str {
        match self.outcome {
            Outcome::Solved(_) => "solved",
            Outcome::Impossible => "impossible",
            Outcome::Stopped(_) => "stopped",
        }
    }

    /// Proven: no route has fewer moves, or for loot, no more treasures can be taken. `None` if impossible.
    pub fn bound(&self) -> Option<u64> {
        match &self.outcome {
            Outcome::Stopped(stopped) => Some(stopped.bound()),
            outcome => outcome.answer(),
        }
    }

    /// The legs of the best route as text, a line each, which [`Case::verify`] reads.
    pub fn legs(&self) -> impl Iterator<Item = String> {
        let route = self.outcome.best().and_then(Solution::route).zip(self.question.as_ref());
        route.into_iter().flat_map(|(route, question)| {
            route.legs().iter().map(|leg| saved_route::line(leg, &question.maps))
        })
    }

    /// What a stopped search knows, in words.
    pub fn stop_summary(&self) -> Option<String> {
        stop_summary(self.question.as_ref()?.goal, &self.outcome)
    }
}

fn nothing_known(reason: StopReason) -> Outcome {
    Outcome::Stopped(Stopped { best: None, bound: 0, reason })
}

pub fn stop_summary(goal: Goal, outcome: &Outcome) -> Option<String> {
    let Outcome::Stopped(stopped) = outcome else { return None };
    let bound = stopped.bound();
    Some(match (goal, outcome.best().map(Solution::answer)) {
        (Goal::Loot, best) => {
            format!("{} treasures found, and at most {bound} can be taken", best.unwrap_or(0))
        }
        (_, Some(best)) => format!("the best route found has {best} moves, and none has fewer than {bound}"),
        (_, None) => format!("no route was found, and none has fewer than {bound} moves"),
    })
}

impl fmt::Display for SolveReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.output)
    }
}

impl Serialize for SolveReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let question = self.question.as_ref();
        let best = self.outcome.best();
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("file", &*self.file)?;
        object.serialize_entry("case", &self.case)?;
        if let Some(question) = question {
            object.serialize_entry("format", question.format)?;
            object.serialize_entry("goal", &question.goal.to_string())?;
        }
        object.serialize_entry("status", self.status())?;
        object.serialize_entry("answer", &best.map(Solution::answer))?;
        object.serialize_entry("output", &self.output)?;
        if let Some(level) = question.and_then(|question| question.level.as_ref()) {
            object.serialize_entry("level", level)?;
        }
        let no_maps = Maps::default();
        let maps = question.map_or(&no_maps, |question| &question.maps);
        json::add_maps(&mut object, maps)?;
        if question.is_some_and(|question| question.goal == Goal::Loot) {
            let treasures = best.map_or(&[][..], Solution::treasures).iter().map(|&at| json::place(at, maps));
            object.serialize_entry("upper_bound", &self.bound())?;
            object.serialize_entry("treasures", &json::List(treasures.clone().map(|place| place.0)))?;
            if !maps.of_game().is_empty() {
                object.serialize_entry("treasure_maps", &json::List(treasures.map(|place| place.1)))?;
            }
        } else {
            object.serialize_entry("lower_bound", &self.bound())?;
            object.serialize_entry(
                "route",
                &best.and_then(Solution::route).map(|route| json::route(route, maps)),
            )?;
        }
        object.end()
    }
}
