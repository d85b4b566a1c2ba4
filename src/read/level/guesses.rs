//! What a reading has guessed, kept so that a check can tell whether its verdict depends on it.

#![cfg_attr(not(feature = "reports"), allow(dead_code, reason = "only reports weigh the guesses"))]

use crate::maze::Position;

#[derive(Clone, Debug, Default)]
pub struct Guesses {
    /// What was not understood and may be solid.
    pub obstacles: Vec<PossibleWall>,
    pub doubts: Vec<Doubt>,
    /// If there is no exit, the thing that is likeliest to be one.
    pub likely_exit: Option<LikelyExit>,
    /// If there are keys but no lock, the rule that makes the exit need them.
    pub exit_lock: Option<String>,
}

impl Guesses {
    pub(super) fn texts(&self) -> impl Iterator<Item = &String> {
        let of_obstacles = self.obstacles.iter().flat_map(|obstacle| [&obstacle.title, &obstacle.rule]);
        of_obstacles.chain(self.doubts.iter().flat_map(|doubt| [&doubt.claim, &doubt.remedy]))
    }

    pub(super) fn bytes_of_cells(&self) -> usize {
        let of_obstacles =
            self.obstacles.iter().map(|obstacle| obstacle.cells.len() + 2 * obstacle.edges.len());
        let of_doubts = self.doubts.iter().map(|doubt| match &doubt.matters {
            Matters::IfInTheWay(cells) => cells.len(),
            Matters::Always | Matters::IfUnbeatable => 0,
        });
        of_obstacles.chain(of_doubts).sum::<usize>() * size_of::<usize>()
    }
}

/// All the things of one label that were not understood.
#[derive(Clone, Debug)]
pub struct PossibleWall {
    pub title: String,
    /// The rule that makes it a wall.
    pub rule: String,
    /// The plain floor that it lies on.
    pub cells: Vec<usize>,
    /// The steps that it crosses, the lower cell first.
    pub edges: Vec<(usize, usize)>,
}

#[derive(Clone, Debug)]
pub struct LikelyExit {
    pub title: String,
    pub at: Option<Position>,
    pub rule: String,
}

#[derive(Clone, Debug)]
pub struct Doubt {
    pub at: Option<Position>,
    /// What the verdict rests on, as a clause.
    pub claim: String,
    /// How to settle it. It ends with a rule, on lines of its own.
    pub remedy: String,
    pub matters: Matters,
}

#[derive(Clone, Debug)]
pub enum Matters {
    Always,
    IfUnbeatable,
    /// If the level cannot be beaten, but could if these walls were floor.
    IfInTheWay(Vec<usize>),
}
