//! What an engine tells a search about its states.

use crate::budget::{Meter, Metered};

/// The estimate of a state from which no goal can be reached.
pub const DEAD_END: u64 = u64::MAX;

#[derive(Clone, Copy)]
pub struct Successor<A> {
    pub action: A,
    pub cost: u32,
    /// A lower bound on the cost after it, by the heuristics that are cheap.
    pub estimate: u64,
    pub is_goal: bool,
}

/// States that pack into a fixed number of words, with admissible heuristics. One state is *loaded* at a time.
pub trait StateSpace {
    type Action: Copy + Default;

    fn initial(&self) -> &[u64];

    fn load(&mut self, state: &[u64]);

    /// Appends the successors of the loaded state.
    fn expand(&mut self, successors: &mut Vec<Successor<Self::Action>>, meter: &mut Meter) -> Metered<()>;

    /// Writes out the state of the successor that the last expansion put at `index`.
    fn pack(&self, index: usize, action: Self::Action, state: &mut [u64]);

    /// The best estimate for the loaded state. Work on it may end once it is `enough`.
    fn estimate(&mut self, enough: u64, meter: &mut Meter) -> Metered<u64>;

    /// Whether [`estimate`](Self::estimate) can say more than a [`Successor`] does.
    fn has_costly_heuristic(&self) -> bool;

    /// Counts the times that the heuristics have been strengthened.
    fn heuristic_version(&self) -> u32;

    /// For a goal test that is too costly to make for every successor: whether the loaded state is a goal.
    fn is_goal_when_expanded(&mut self, _reached_by: Self::Action, _meter: &mut Meter) -> Metered<bool> {
        Ok(false)
    }
}
