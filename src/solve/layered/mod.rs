//! Layered breadth-first search, for one walker and few kinds.

mod fixtures;
mod manhattan;
mod passes;
mod waves;

pub use passes::{fewest_moves, try_direct_route};

use super::key_masks::KeyMasks;
use crate::task::Feature;

/// A wave has one source at a time and knows nothing of edges or directions, and a layer is entered by one key.
pub const fn supports(feature: Feature) -> bool {
    KeyMasks::supports(feature)
        && feature.is_harmless()
        && !matches!(feature, Feature::SeveralWalkers | Feature::Edges | Feature::SharedCells)
}
