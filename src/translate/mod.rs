//! A maze in the terms of `task`, and a task's plans as moves.
//!
//! [`Grid`] says what a step on a cell does. [`Translation`] makes the task, [`Paths`] its costs and the routes of its
//! plans, and [`Playthrough`] a route as it is played.

mod features;
mod flood;
mod graph;
mod grid;
mod paths;
mod playthrough;
mod relevance;
mod stairs;

pub use features::features_of;
pub use flood::{Assumption, RelaxedFlood};
pub use graph::Translation;
pub use grid::{Grid, Step, WORK_BY_LOOKUP};
pub use paths::Paths;
pub use playthrough::Playthrough;
pub use relevance::without_idle_rules;
pub use stairs::{Staircase, staircases};
