//! Search algorithms that know nothing of mazes.
//!
//! A* and the beam search a [`StateSpace`], and take turns on it. The caller drives the breadth-first search and
//! Dijkstra's algorithm. Searches that move many cells or key sets at once are not here, but in their engines.

mod astar;
mod beam;
mod bounds;
mod breadth_first;
mod dijkstra;
mod open_list;
mod partition;
mod registry;
mod schedule;
mod space;
mod tree;

pub use astar::AStar;
pub use beam::Beam;
pub use bounds::Bounds;
pub use breadth_first::BreadthFirst;
pub use dijkstra::{Dijkstra, FAR, Label};
pub use partition::Partition;
pub use registry::StateRegistry;
pub use schedule::{Method, PlanBounds, take_turns};
pub use space::{DEAD_END, StateSpace, Successor};
