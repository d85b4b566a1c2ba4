//! The travelling salesman's relaxation: which keys to visit and in what order, with all gates open.
//!
//! Local search finds short tours, which an engine repairs into legal plans. Branch and cut proves a lower bound.
//! Where gates matter little the two meet, long before a search over sets of keys could end.

mod branch_and_cut;

mod complete;
mod follow;
mod formulation;
mod lin_kernighan;
mod local_search;
mod network;
mod postman;
mod problem;
mod simplex;
mod sparse;
#[cfg(test)]
mod tests;
mod turns;

pub use follow::{Itinerary, Steerable, Target};
pub use problem::Quota;
pub use turns::{MOST_TARGETS, TourMethod};
