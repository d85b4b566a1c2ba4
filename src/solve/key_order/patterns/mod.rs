//! For one walker: the maze is solved exactly for some of its keys, the *pattern*, and the pattern grows until its
//! bound meets a real route. This is Ibaraki's successive sublimation dynamic programming.

mod abstraction;
mod cost_partitioning;
mod database;
mod diagram;
mod distances;
mod elimination;
mod forward;
mod neglect;
mod refinement;
mod trace;
mod turns;

#[cfg(test)]
pub use refinement::Refinement;
pub use turns::Patterns;
