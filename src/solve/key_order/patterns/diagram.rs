//! What a forward pass finds, and a backward pass reads: the key sets, and the steps between them.

use std::ops::Range;

/// Stands for the set after the end of a walk.
pub const ENDED: u32 = u32::MAX;

/// A step on a missing key, or the end of a walk.
#[derive(Clone, Copy)]
pub struct Arrival {
    /// The numbers of the sets before and after it.
    pub from: u32,
    pub to: u32,
    pub waypoint: u32,
    pub time: u16,
}

/// What a pass has found.
pub struct Diagram {
    /// Number 0 is the empty set.
    pub sets: Vec<u64>,
    /// By layer, the arrivals that leave it.
    pub arrivals: Vec<Arrival>,
    pub layers: Vec<Range<usize>>,
    /// The end of the best walk below the limit.
    pub best: Option<Arrival>,
    /// The length of that walk, or else the limit.
    pub length: u16,
    /// No walk is shorter.
    pub bound: u16,
}

impl Diagram {
    pub fn memory(&self) -> usize {
        self.sets.capacity() * size_of::<u64>() + self.arrivals.capacity() * size_of::<Arrival>()
    }
}
