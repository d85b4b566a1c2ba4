//! The search over the order in which keys are picked up, where keys are kept and every move can be undone.

mod all_sets;
mod branches;
mod decomposition;
mod depth_first;
mod graph;
mod heuristics;
mod instance;
mod landmarks;
mod lanes;
mod methods;
mod patterns;

mod space;
#[cfg(test)]
mod tests;
mod tour;

pub use all_sets::AllSets;
pub use graph::{Corridors, Graph, Rooms};
pub use methods::fewest_moves;
