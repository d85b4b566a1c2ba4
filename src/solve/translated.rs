//! The fewest moves by way of a maze's task, for the rules that no faster engine takes.
//!
//! Each step that prepares the planner costs more than the one before. So the search over cells, which needs
//! next to none, is tried before each for about as long as the step would take.

use super::cells;

use super::select::{self, Engine};
use super::writer::Writer;
use crate::budget::{Meter, Metered};
use crate::maze::{Maze, Route, Solution};
use crate::planner::{self, Choice, MacroMove, Opening, WinSpace};
use crate::search::Bounds;
use crate::task::{DecisionTask, Features, Quotient};
use crate::translate::{Paths, Playthrough, Translation};

/// A maze whose goal can be met: its task, and the choices of some play that wins.
pub struct Solvable<'a> {
    pub translation: Translation<'a>,
    quotient: Option<Quotient<'a>>,
    choices: Vec<Choice>,
}

/// The search over cells, for as long as it would take to begin with the planner. Only tests have an engine `forced`.
pub fn try_cells(
    maze: &Maze,
    features: Features,
    forced: Option<Engine>,
    bounds: &mut Bounds<Solution>,
    meter: &mut Meter,
) -> Metered<()> {
    if forced == Some(Engine::Planner) || maze.starts.len() != 1 || select::is_huge(maze) {
        return Ok(());
    }
    meter.scoped(|meter| {
        let sites = Translation::of_sites(maze, features, meter)?;
        let effort =
            if forced == Some(Engine::Cells) { u64::MAX } else { select::first_effort_on_cells(&sites) };
        cells::search(&sites, effort, bounds, meter)
    })
}

/// Tells which engine gave the proof.
pub fn fewest_moves(
    maze: &Maze,
    forced: Option<Engine>,
    wants_route: bool,
    bounds: &mut Bounds<Solution>,
    meter: &mut Meter,
) -> Metered<Engine> {
    match Solvable::of(maze, meter)? {
        Some(solvable) => solvable.fewest_moves(forced, wants_route, bounds, meter),
        None => Ok(Engine::Planner),
    }
}

impl<'a> Solvable<'a> {
    /// `None` if the goal cannot be met.
    pub fn of(maze: &'a Maze, meter: &mut Meter) -> Metered<Option<Self>> {
        let translation = Translation::new(maze, meter)?;
        let quotient = Quotient::of(&translation.task, meter)?;
        let choices = planner::winning_choices(
            DecisionTask { whole: &translation.task, quotient: quotient.as_ref() }.task(),
            meter,
        )?;
        Ok(choices.map(|choices| Self { translation, quotient, choices }))
    }

    pub fn decision_task(&self) -> DecisionTask<'_> {
        DecisionTask { whole: &self.translation.task, quotient: self.quotient.as_ref() }
    }

    pub fn first_route(&self, meter: &mut Meter) -> Metered<Route> {
        let mut play = Playthrough::new(&self.translation, meter)?;
        let decision = self.decision_task();
        decision.play(&mut play, meter, |play, meter| {
            planner::play_to_win(decision.task(), &self.choices, play, meter)
        })?;
        Ok(play.route)
    }

    pub fn fewest_moves(
        &self,
        forced: Option<Engine>,
        wants_route: bool,
        bounds: &mut Bounds<Solution>,
        meter: &mut Meter,
    ) -> Metered<Engine> {
        if bounds.known_cost().is_none() {
            let route = meter.scoped(|meter| meter.with_overtime(|meter| self.first_route(meter)))?;
            meter.reserve(route.moves() as usize)?;
            bounds.offer_route(route, meter);
        }
        if bounds.is_proven() {
            return Ok(Engine::Planner);
        }
        if forced != Some(Engine::Planner) {
            let effort = select::second_effort_on_cells(&self.translation);
            meter.scoped(|meter| cells::search(&self.translation, effort, bounds, meter))?;
            if bounds.is_proven() {
                return Ok(Engine::Cells);
            }
        }
        let mut paths = Paths::new(&self.translation, meter)?;
        let mut distances = paths.measure(meter)?;
        meter.scoped(|meter| Opening::of(&self.translation.task, meter))?.drop_ways_back(&mut distances);
        let mut space = planner::win_space(&self.translation.task, &distances, meter)?;
        let mut plans = bounds.without_solution();
        let mut write = |space: &mut WinSpace, plan: &[MacroMove], meter: &mut Meter| {
            paths.route(&space.events.hops(plan, meter)?.0, meter)
        };
        let mut writer = Writer { bounds, write: &mut write };
        // A test's small maze must not be solved before the other methods have had a turn.
        let first_effort = if forced.is_some() { 1 } else { planner::FIRST_EFFORT };
        let ending =
            meter.scoped(|meter| planner::prove(&mut space, &mut plans, &mut writer, first_effort, meter));
        writer.finish(ending, &mut space, &plans, wants_route, meter).map(|()| Engine::Planner)
    }
}
