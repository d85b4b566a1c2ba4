//! What a search ends with.

use super::cell::Position;
use super::route::Route;
use crate::budget::StopReason;

/// The result of [`solve`](crate::solve). For a file, `Case::solve` gives a `SolveReport` that holds one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The proven best.
    Solved(Solution),
    /// Proven: the goal cannot be met.
    Impossible,
    /// The [`Budget`](crate::Budget) ended before a proof.
    Stopped(Stopped),
}

impl Outcome {
    /// The proven best number of moves or treasures; `None` if impossible or stopped.
    pub fn answer(&self) -> Option<u64> {
        match self {
            Self::Solved(solution) => Some(solution.answer()),
            _ => None,
        }
    }

    /// The best solution known, proven or not.
    pub fn best(&self) -> Option<&Solution> {
        match self {
            Self::Solved(solution) => Some(solution),
            Self::Impossible => None,
            Self::Stopped(stopped) => stopped.best.as_ref(),
        }
    }
}

/// A way to meet a goal: a route, or for loot the treasures taken.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution(SolutionForm);

#[derive(Clone, Debug, PartialEq, Eq)]
enum SolutionForm {
    Route(Route),
    Treasures(Vec<Position>),
    /// Only the answer was asked for.
    Count(u64),
}

impl Solution {
    pub(crate) fn walking(route: Route) -> Self {
        Self(SolutionForm::Route(route))
    }

    pub(crate) fn taking(treasures: Vec<Position>) -> Self {
        Self(SolutionForm::Treasures(treasures))
    }

    pub(crate) fn counting(answer: u64) -> Self {
        Self(SolutionForm::Count(answer))
    }

    /// The number of moves, or for loot the number of treasures.
    pub fn answer(&self) -> u64 {
        match &self.0 {
            SolutionForm::Route(route) => route.moves(),
            SolutionForm::Treasures(treasures) => treasures.len() as u64,
            SolutionForm::Count(answer) => *answer,
        }
    }

    /// The route; `None` for loot, and it may be where only the answer was asked for.
    pub fn route(&self) -> Option<&Route> {
        match &self.0 {
            SolutionForm::Route(route) => Some(route),
            SolutionForm::Treasures(_) | SolutionForm::Count(_) => None,
        }
    }

    /// For loot, the treasures taken, row by row; else empty.
    pub fn treasures(&self) -> &[Position] {
        match &self.0 {
            SolutionForm::Route(_) | SolutionForm::Count(_) => &[],
            SolutionForm::Treasures(treasures) => treasures,
        }
    }
}

/// What a search knew when it was stopped. [`Outcome::best`] gives its best solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stopped {
    pub(crate) best: Option<Solution>,
    pub(crate) bound: u64,
    pub(crate) reason: StopReason,
}

impl Stopped {
    /// Proven: no route has fewer moves than this, or for loot, no more treasures can be taken.
    pub fn bound(&self) -> u64 {
        self.bound
    }

    /// What ended the search.
    pub fn reason(&self) -> StopReason {
        self.reason
    }
}
