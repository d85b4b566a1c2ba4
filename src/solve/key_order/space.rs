//! The state space of pick-ups: a state is the keys held and the waypoint of each walker.

use super::branches::Branches;
use super::decomposition::Trip;
use super::heuristics::Heuristics;
use super::instance::Instance;
use crate::budget::{Meter, Metered};
use crate::search::{PlanBounds, StateSpace, Successor};

pub struct PickupSpace<'a> {
    pub instance: Instance<'a>,
    pub heuristics: Heuristics,
    /// By component; empty until a search needs them.
    branches: Vec<Option<Branches>>,
    initial: Vec<u64>,

    // The loaded state.
    walkers: Vec<u32>,
    pub held: u64,
}

impl<'a> PickupSpace<'a> {
    pub fn new(instance: Instance<'a>) -> Self {
        let mut walkers = instance.decomposition.walkers.clone();
        walkers.sort_unstable();
        let heuristics = Heuristics::default();
        let held = instance.landmarks.initial;
        let mut initial = vec![0; 1 + walkers.len().div_ceil(2)];
        write(held, walkers.iter().copied(), &mut initial);
        Self { instance, heuristics, branches: Vec::new(), initial, walkers, held }
    }

    /// From now on, leaves out the trips that pass a branch which is ready.
    pub fn reduce(&mut self, meter: &mut Meter) -> Metered<()> {
        for component in &self.instance.decomposition.components {
            self.branches.push(Branches::new(&self.instance, component, meter)?);
        }
        Ok(())
    }

    /// Makes a plan from the loaded state by the trips that raise the cheap estimate least, and never turns back. Where that
    /// estimate is exact, as it often is on a tree, the plan meets the bound and A* is not needed.
    pub fn dive(&mut self, plans: &mut PlanBounds<Self>, meter: &mut Meter) -> Metered<()> {
        let mut left = self.heuristics.estimate(&self.instance, &self.walkers, self.held, 0, meter)?;
        plans.raise(left, meter);
        let mut plan = Vec::with_capacity(32);
        let mut offers = Vec::with_capacity(32);
        let mut cost = 0;
        while let Some((walker, next)) = self.best_trip(left, &mut offers, meter)? {
            plan.push(next.action);
            cost += u64::from(next.cost);
            left = next.estimate.max(left.saturating_sub(next.cost.into()));
            if next.is_goal {
                plans.offer(cost, || plan, meter);
                break;
            }
            self.walkers[walker] = next.action.to;
            self.held |= self.instance.decomposition.waypoints[next.action.to as usize].gives;
        }
        Ok(())
    }

    /// A walker, and its shortest trip that stays within what is `left`; or else the trip that exceeds it least.
    fn best_trip(
        &mut self,
        left: u64,
        offers: &mut Vec<Successor<Trip>>,
        meter: &mut Meter,
    ) -> Metered<Option<(usize, Successor<Trip>)>> {
        let mut best = None;
        let mut least = u64::MAX;
        for walker in 0..self.walkers.len() {
            offers.clear();
            self.add_trips(self.walkers[walker], offers, meter)?;
            while let Some(index) = (0..offers.len()).min_by_key(|&index| offers[index].cost) {
                let mut trip = [offers.swap_remove(index)];
                meter.tick(offers.len() / 4)?;
                self.heuristics.estimate_trips(&self.instance, &self.walkers, self.held, &mut trip, meter)?;
                let total = u64::from(trip[0].cost).saturating_add(trip[0].estimate);
                if total <= left {
                    return Ok(Some((walker, trip[0])));
                }
                if total < least {
                    best = Some((walker, trip[0]));
                    least = total;
                }
            }
        }
        Ok(best)
    }

    #[inline]
    fn add_trips(
        &mut self,
        from: u32,
        successors: &mut Vec<Successor<Trip>>,
        meter: &mut Meter,
    ) -> Metered<()> {
        let Instance { decomposition, landmarks, .. } = &mut self.instance;
        let is_escape = landmarks.is_escape;
        let missing = landmarks.required & !self.held;
        meter.grow(successors, decomposition.waypoints.len())?;
        let branches = self.branches.get(decomposition.waypoints[from as usize].component as usize);
        let is_worth_trying = branches.and_then(Option::as_ref).map(|all| all.worth_trying(from, self.held));
        decomposition.trips(from, self.held, meter, |to, waypoint, cost| {
            if is_worth_trying.as_ref().is_some_and(|is_worth_trying| !is_worth_trying(to)) {
                return;
            }
            let is_goal = if is_escape { waypoint.is_exit } else { missing & !waypoint.gives == 0 };
            successors.push(Successor { action: Trip { from, to }, cost, estimate: 0, is_goal });
        })
    }
}

/// A packed state has the keys, and then two waypoints to a word.
#[inline]
fn write(held: u64, walkers: impl Iterator<Item = u32>, state: &mut [u64]) {
    state[0] = held;
    for (slot, waypoint) in bytemuck::cast_slice_mut(&mut state[1..]).iter_mut().zip(walkers) {
        *slot = waypoint;
    }
}

impl StateSpace for PickupSpace<'_> {
    type Action = Trip;

    fn initial(&self) -> &[u64] {
        &self.initial
    }

    #[inline]
    fn load(&mut self, state: &[u64]) {
        self.held = state[0];
        for (waypoint, &packed) in self.walkers.iter_mut().zip(bytemuck::cast_slice(&state[1..])) {
            *waypoint = packed;
        }
    }

    #[inline]
    fn expand(&mut self, successors: &mut Vec<Successor<Trip>>, meter: &mut Meter) -> Metered<()> {
        for walker in 0..self.walkers.len() {
            if walker == 0 || self.walkers[walker] != self.walkers[walker - 1] {
                self.add_trips(self.walkers[walker], successors, meter)?;
            }
        }
        self.heuristics.estimate_trips(&self.instance, &self.walkers, self.held, successors, meter)?;
        meter.tick(20 + successors.len() * (self.walkers.len() / 8))
    }

    /// Walkers are alike, so their waypoints are kept in order.
    #[inline]
    fn pack(&self, _: usize, trip: Trip, state: &mut [u64]) {
        let held = self.held | self.instance.decomposition.waypoints[trip.to as usize].gives;

        let mover = self.walkers.partition_point(|&waypoint| waypoint < trip.from);
        let slot =
            self.walkers.partition_point(|&waypoint| waypoint < trip.to) - usize::from(trip.from < trip.to);
        let other = |rank: usize| self.walkers[rank + usize::from(rank >= mover)];
        let at = |rank: usize| if rank == slot { trip.to } else { other(rank - usize::from(rank > slot)) };
        write(held, (0..self.walkers.len()).map(at), state);
    }

    fn estimate(&mut self, enough: u64, meter: &mut Meter) -> Metered<u64> {
        self.heuristics.estimate(&self.instance, &self.walkers, self.held, enough, meter)
    }

    fn has_costly_heuristic(&self) -> bool {
        self.heuristics.has_costly_part()
    }

    fn heuristic_version(&self) -> u32 {
        self.heuristics.version()
    }
}
