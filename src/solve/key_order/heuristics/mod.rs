//! Lower bounds on the moves still to make. Each file argues its bound.

mod cuts;
mod held_karp;
mod open_distances;
mod portfolio;
mod tree_flow;

pub use held_karp::{HeldKarpBound, Penalties, Remainder};
pub use open_distances::OpenDistances;
pub use portfolio::Heuristics;
