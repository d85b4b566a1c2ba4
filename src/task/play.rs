//! A play that a search steers, and that finds and records its moves by itself.

use super::graph::Transition;
use super::state::State;
use crate::budget::{Meter, Metered};

pub trait Play<'a> {
    /// Its walkers keep the order of the starts.
    fn state(&self) -> &State<'a>;

    /// Takes a walker the shortest way by transitions that it `may_take`, up to and including one that `is_last`.
    /// False if there is none. No move is made once the goal is met.
    fn go(
        &mut self,
        walker: usize,
        may_take: &dyn Fn(&State, Transition) -> bool,
        is_last: &dyn Fn(&State, Transition) -> bool,
        meter: &mut Meter,
    ) -> Metered<bool>;
}
