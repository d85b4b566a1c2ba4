//! A maze to its outcome. `select` chooses the engine; `docs/architecture.md` tells how they fit together.

mod bitboard;
mod bitgrid;
mod crude_bound;
mod first_route;
pub(crate) mod general;
mod incumbent;
mod key_masks;
mod key_order;
mod layered;
mod planes;
mod reachability;
mod select;
mod solver;
#[cfg(test)]
mod tests;

pub(crate) use solver::Solver;
#[cfg(feature = "reports")]
pub(crate) use solver::solve_for_answer;
pub use solver::{is_solvable, solve, solve_within};
