//! Methods that take turns on one state space, each turn longer than the last.
//!
//! So an easy problem never pays for what a hard one needs, and no guess has to be made as to which method will give
//! the proof. Turns are measured in counted work and not in time, so a result repeats exactly.

use super::bounds::Bounds;
use super::space::StateSpace;
use crate::budget::{Meter, Metered};

/// The effort of every round after the first is at least this. Shorter turns would be mostly overhead.
const LEAST_EFFORT: u64 = 20_000;

/// The bounds on a state space's cheapest *plan*, which is a sequence of actions that leads to a goal.
pub type PlanBounds<S> = Bounds<Vec<<S as StateSpace>::Action>>;

/// A way to find cheaper plans or higher bounds, which can be paused.
pub trait Method<S: StateSpace> {
    /// `effort` is the work that A* gets in this round. A method may take more or less, as it promises to pay.
    fn take_turn(
        &mut self,
        space: &mut S,
        plans: &mut PlanBounds<S>,
        effort: u64,
        meter: &mut Meter,
    ) -> Metered<()>;
}

impl<S: StateSpace, F> Method<S> for F
where
    F: FnMut(&mut S, &mut PlanBounds<S>, u64, &mut Meter) -> Metered<()>,
{
    fn take_turn(
        &mut self,
        space: &mut S,
        plans: &mut PlanBounds<S>,
        effort: u64,
        meter: &mut Meter,
    ) -> Metered<()> {
        self(space, plans, effort, meter)
    }
}

/// Runs until the bounds meet, so one of the methods must be complete.
pub fn take_turns<S: StateSpace>(
    methods: &mut [&mut dyn Method<S>],
    space: &mut S,
    plans: &mut PlanBounds<S>,
    first_effort: u64,
    meter: &mut Meter,
) -> Metered<()> {
    let mut effort = first_effort;
    loop {
        for method in &mut *methods {
            if plans.is_proven() {
                return Ok(());
            }
            method.take_turn(space, plans, effort, meter)?;
        }
        effort = (effort + effort / 2).max(LEAST_EFFORT);
    }
}
