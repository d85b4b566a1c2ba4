//! The heuristics in use, and how work is shared among them. The maximum of lower bounds is one too.

use super::cuts::CutBound;
use super::held_karp::HeldKarpBound;
use super::open_distances::OpenDistances;
use super::tree_flow::TreeFlowBound;
use crate::budget::{Meter, Metered};
use crate::search::{Bounds, Successor};
use crate::solve::key_order::decomposition::Trip;
use crate::solve::key_order::instance::Instance;
use crate::solve::key_order::lanes::LANES;
use crate::solve::key_order::patterns::Patterns;

/// How often the penalties of the Held-Karp bound are adjusted for each state.
const HELD_KARP_ROUNDS: usize = 8;
/// Where the graph is sparse and no other bound competes, patterns get this many times the work that they are offered.
const PATTERN_SHARE: u64 = 8;

/// They start cheap, and are strengthened as a search drags on.
#[derive(Default)]
pub struct Heuristics {
    /// By component, for those with one walker.
    cuts: Vec<Option<CutBound>>,
    /// For the components with several.
    flows: Vec<TreeFlowBound>,
    /// It is kept only if it says more than the others about the start.
    held_karp: Option<HeldKarpBound>,
    has_tried_held_karp: bool,
    pub patterns: Patterns,
}

impl Heuristics {
    /// Must come before any estimate.
    pub fn add_cuts(&mut self, instance: &Instance, meter: &mut Meter) -> Metered<()> {
        let components = &instance.decomposition.components;
        if self.cuts.is_empty() {
            for component in components {
                self.cuts.push(CutBound::new(instance, component, meter)?);
                self.flows.extend(TreeFlowBound::new(instance, component, meter)?);
            }
        }
        Ok(())
    }

    /// Counts the times that the bounds have changed.
    pub fn version(&self) -> u32 {
        self.patterns.version + u32::from(self.has_tried_held_karp)
    }

    /// Sets the estimate of each trip from one state, by the bounds that are cheap.
    #[inline]
    pub fn estimate_trips(
        &mut self,
        instance: &Instance,
        walkers: &[u32],
        held: u64,
        trips: &mut [Successor<Trip>],
        meter: &mut Meter,
    ) -> Metered<()> {
        let waypoints = &instance.decomposition.waypoints;
        self.cuts.iter_mut().flatten().for_each(|cuts| cuts.prepare(held));
        let component = |waypoint: u32| waypoints[waypoint as usize].component as usize;
        let standing = |cuts: &mut [Option<CutBound>], waypoint: u32| {
            cuts[component(waypoint)]
                .as_mut()
                .filter(|_| walkers.len() > 1)
                .map_or(0, |cuts| cuts.estimate_standing(waypoint))
        };
        let all: u64 = walkers.iter().map(|&waypoint| standing(&mut self.cuts, waypoint)).sum();
        for of_walker in trips.chunk_by_mut(|a, b| a.action.from == b.action.from) {
            let others = all - standing(&mut self.cuts, of_walker[0].action.from);
            let cuts = self.cuts[component(of_walker[0].action.from)].as_ref();
            for trip in of_walker {
                let taken = waypoints[trip.action.to as usize].gives;
                let by_pattern = self.patterns.estimate(trip.action.to, held | taken);
                trip.estimate = by_pattern
                    .max(others + cuts.map_or(0, |cuts| cuts.estimate(trip.action.to, taken & !held)));
            }
        }
        // There are flows only for several walkers, and patterns only for one.
        for flows in &mut self.flows {
            meter.tick(flows.work() * trips.len().div_ceil(LANES))?;
            flows.add_estimates(walkers, held, trips);
        }
        meter.tick(20 * trips.len() + walkers.len())
    }

    /// Whether [`estimate`](Self::estimate) can say more than [`estimate_trips`](Self::estimate_trips).
    pub fn has_costly_part(&self) -> bool {
        self.held_karp.is_some()
    }

    /// The best bound for a state. Work on it may end once it is `enough`.
    pub fn estimate(
        &mut self,
        instance: &Instance,
        walkers: &[u32],
        held: u64,
        enough: u64,
        meter: &mut Meter,
    ) -> Metered<u64> {
        let mut stay = [Successor {
            action: Trip { from: walkers[0], to: walkers[0] },
            cost: 0,
            estimate: 0,
            is_goal: false,
        }];
        self.estimate_trips(instance, walkers, held, &mut stay, meter)?;
        let mut bound = stay[0].estimate;
        if let Some(held_karp) = self.held_karp.as_ref().filter(|_| bound < enough) {
            bound = bound.max(held_karp.estimate(walkers, held, enough, HELD_KARP_ROUNDS, meter)?);
        }
        Ok(bound)
    }

    /// Spends about `effort` units of work on better bounds. That may also find a better plan.
    pub fn strengthen(
        &mut self,
        instance: &Instance,
        effort: u64,
        plans: &mut Bounds<Vec<Trip>>,
        meter: &mut Meter,
    ) -> Metered<()> {
        let walkers = &instance.decomposition.walkers;
        let initial = instance.landmarks.initial;
        if !std::mem::replace(&mut self.has_tried_held_karp, true) {
            self.add_held_karp(instance, meter)?;
        }
        let Some(held_karp) = &self.held_karp else {
            let share = if instance.is_sparse() { PATTERN_SHARE } else { 1 };
            return self.patterns.take_turn(instance, share * effort, plans, meter);
        };
        let by_held_karp = held_karp.estimate(walkers, initial, u64::MAX, 1, meter)?;
        plans.raise(by_held_karp, meter);
        // Without doors the Held-Karp bound is nearly exact, and a pattern will take long to overtake it.
        let has_doors = instance.has_many_doors();
        let longest = plans.upper();
        let suits_held_karp = !has_doors && longest.saturating_sub(by_held_karp) < longest / 4;
        self.patterns.take_turn(
            instance,
            if suits_held_karp { effort / 32 } else { effort },
            plans,
            meter,
        )?;
        // A pattern is a hundred times quicker to look up, so with doors it need only come close.
        let to_beat = if has_doors { by_held_karp - by_held_karp / 8 } else { by_held_karp };
        if self.patterns.estimate(walkers[0], initial) >= to_beat {
            self.held_karp = None;
        }
        Ok(())
    }

    fn add_held_karp(&mut self, instance: &Instance, meter: &mut Meter) -> Metered<()> {
        let walkers = &instance.decomposition.walkers;
        let initial = instance.landmarks.initial;
        let by_others = self.estimate(instance, walkers, initial, 0, meter)?;
        let open = OpenDistances::new(instance, meter)?;
        if let Some(held_karp) = HeldKarpBound::new(instance, &open, 4, meter)? {
            let by_held_karp = held_karp.estimate(walkers, initial, u64::MAX, 1, meter)?;
            self.held_karp = (by_held_karp > by_others + by_others / 50).then_some(held_karp);
        }
        Ok(())
    }
}
