//! Writes the plans of a search out as routes, which outlive it if it is stopped.

use crate::budget::{Meter, Metered, OVERTIME};
use crate::maze::{Route, Solution};
use crate::search::{Bounds, Method, PlanBounds, StateSpace};

impl Bounds<Solution> {
    pub fn offer_route(&mut self, route: Route, meter: &mut Meter) {
        self.offer(route.moves(), || Solution::walking(route), meter);
    }
}

type Write<'a, S> = &'a mut dyn FnMut(&mut S, &[<S as StateSpace>::Action], &mut Meter) -> Metered<Route>;

pub struct Writer<'a, S: StateSpace> {
    pub bounds: &'a mut Bounds<Solution>,
    pub write: Write<'a, S>,
}

impl<S: StateSpace> Writer<'_, S> {
    /// Passes on what a search has found, however it ended. A proven answer gets a route only if that is wanted.
    pub fn finish(
        mut self,
        ending: Metered<()>,
        space: &mut S,
        plans: &PlanBounds<S>,
        wants_route: bool,
        meter: &mut Meter,
    ) -> Metered<()> {
        if ending.is_ok() && !wants_route {
            self.bounds.offer(plans.upper(), || Solution::counting(plans.upper()), meter);
            return Ok(());
        }
        ending.and(self.write_best(space, plans, meter))
    }

    fn write_best(&mut self, space: &mut S, plans: &PlanBounds<S>, meter: &mut Meter) -> Metered<()> {
        self.bounds.raise(plans.lower(), meter);
        if let Some(plan) = plans.best().filter(|_| plans.upper() < self.bounds.upper()) {
            let route = meter.with_overtime(|meter| (self.write)(space, plan, meter))?;
            assert!(
                (plans.lower()..=plans.upper()).contains(&route.moves()),
                "a route lies within its plan's bounds"
            );
            self.bounds.offer_route(route, meter);
        }
        Ok(())
    }
}

impl<S: StateSpace> Method<S> for Writer<'_, S> {
    /// Writing a plan is about as much work as finding one. Once that is too much for the overtime after a stop,
    /// the best plan is written in each round.
    fn take_turn(
        &mut self,
        space: &mut S,
        plans: &mut PlanBounds<S>,
        _: u64,
        meter: &mut Meter,
    ) -> Metered<()> {
        if meter.work > OVERTIME / 2 { self.write_best(space, plans, meter) } else { Ok(()) }
    }
}
