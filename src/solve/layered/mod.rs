//! Layered breadth-first search, for one walker and few kinds.

mod fixtures;
mod manhattan;
mod passes;
mod waves;

pub use passes::fewest_moves;

use crate::task::{Features, features};

/// A wave has one source at a time and knows nothing of edges or directions, and a layer is entered by one key.
pub const ACCEPTS: Features = features! { CountedKeys, CompoundLocks, LockedExits };
const _: () = assert!(ACCEPTS.are_within(manhattan::ACCEPTS), "every pass is pruned by that bound");
