//! Lower bounds on the moves still to make. Each is argued in its own file.

mod cuts;
mod held_karp;
mod nearest;
mod portfolio;
mod tree_flow;

pub use held_karp::{HeldKarpBound, Penalties, Remainder};
pub use nearest::Nearest;
pub use portfolio::Heuristics;
