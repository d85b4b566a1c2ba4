//! What a reading has guessed, kept so that a check can tell whether its verdict depends on it.

#![cfg_attr(not(feature = "reports"), allow(dead_code, reason = "only reports weigh the guesses"))]

use crate::maze::Position;

#[derive(Clone, Debug, Default)]
pub struct Guesses {
    /// What was not understood and may be solid.
    pub obstacles: Vec<Obstacle>,
    pub doubts: Vec<Doubt>,
    /// If there is no exit, the thing that is likeliest to be one.
    pub likely_exit: Option<LikelyExit>,
    /// If there are keys but no lock, the rule that makes the exit need them.
    pub exit_lock: Option<String>,
}

/// All the things of one label that were not understood.
#[derive(Clone, Debug)]
pub struct Obstacle {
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
