//! A maze to its outcome. `select` chooses the engine; `docs/architecture.md` tells how they fit together.

mod bitboard;
mod bitgrid;
mod cells;
mod crude_bound;
mod first_route;

#[cfg(test)]
mod game_tests;
mod key_masks;
mod key_order;
mod layered;
mod planes;
mod reachability;
mod select;
mod solver;
#[cfg(test)]
mod tests;
mod translated;
mod writer;

pub(crate) use solver::Solver;
#[cfg(feature = "reports")]
pub(crate) use solver::solve_for_answer;
pub use solver::{is_solvable, solve, solve_within};
pub(crate) use translated::Solvable;
