//! Dead ends of a task: states from which its goal can no longer be met. Nothing here knows the grid.

mod ahead;
mod exhaustive;
mod hazards;
mod irreversible;
mod loose;
mod novelty;
mod payments;
mod requirements;
mod risky;
mod searches;
mod shortest;

pub use searches::{DeadEnd, DeadEndSearch, Witness};
