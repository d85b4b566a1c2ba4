//! Dead ends of a task: states from which its goal can no longer be met. Nothing here knows the grid.

mod exhaustive;
mod heuristic;
mod irreversible;
mod projection;
mod searches;
mod spanning_tree;

pub use searches::{DeadEnd, DeadEndSearch};
