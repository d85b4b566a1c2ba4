//! Depth-first branch and bound on the Held-Karp bound, for one walker who must take every key where there is no door.
//!
//! That is the travelling salesman's problem, and the bound is seldom more than a few moves short. So the search looks
//! only for plans just above it, and then a little further. Each state tunes the penalties of the one before it.

use rustc_hash::FxHashMap;

use super::decomposition::Trip;
use super::heuristics::{HeldKarpBound, OpenDistances, Penalties, Remainder};
use super::instance::Instance;
use crate::budget::{Meter, Metered};

use crate::maze::bits;
use crate::search::Bounds;
use crate::task::{Features, features};

/// Beside the one walker there may be idle ones, and beside the keys, locks that have turned out not to matter.
const ACCEPTS: Features = features! {
    SeveralWalkers, CountedKeys, CompoundLocks, LockedExits, SharedCells, Edges, Stairs,
};

/// How often the penalties are adjusted for each state but the first.
const ROUNDS: usize = 4;

pub fn suits(instance: &Instance) -> bool {
    let Instance { graph, decomposition, landmarks, targets, .. } = instance;
    instance.features.are_within(ACCEPTS)
        && decomposition.walkers.len() == 1
        && !landmarks.is_escape
        && targets.len() == instance.keys().count_ones() as usize
        && graph.nodes.iter().all(|node| node.needs == 0)
}

struct DepthFirst<'a> {
    bound: &'a HeldKarpBound,
    /// By target, and last for the start; then by target.
    distances: Vec<Vec<u32>>,
    /// Only plans shorter than this are looked for.
    limit: u64,
    /// The meter's count at which to give up.
    until: u64,
    /// By the targets that are missing and the last that was taken, the least cost with which that has been searched.
    seen: FxHashMap<(u64, usize), u64>,
    plan: Vec<Trip>,
    plans: &'a mut Bounds<Vec<Trip>>,
}

/// Works on the bounds for about `effort` units.
pub fn search(
    instance: &Instance,
    plans: &mut Bounds<Vec<Trip>>,
    effort: u64,
    meter: &mut Meter,
) -> Metered<()> {
    let open = OpenDistances::new(instance, meter)?;
    let Some(bound) = &HeldKarpBound::new(instance, &open, 1, meter)? else { return Ok(()) };
    let waypoints = &instance.decomposition.waypoints;
    let start = instance.decomposition.walkers[0];
    let from = |waypoint: u32| {
        let node = waypoints[waypoint as usize].node;
        bound.targets.iter().map(|target| open.key(target.1.trailing_zeros() as usize, node)).collect()
    };
    let distances = bound.targets.iter().map(|target| target.0).chain([start]).map(from).collect();
    let seen = FxHashMap::default();
    let plan = Vec::with_capacity(bound.targets.len());
    let until = meter.work + effort;
    let mut search = DepthFirst { bound, distances, limit: 0, until, seen, plan, plans };
    let all = bound.remainder(&[start], instance.landmarks.initial).missing;
    let mut slack = 2;
    let mut penalties = bound.penalties.clone();
    let least = bound.estimate(&[start], instance.landmarks.initial, 0, 1, meter)?;
    search.plans.raise(least, meter);
    while !search.plans.is_proven() {
        search.limit = search.plans.upper().min(search.plans.lower() + slack + least / 512);
        search.seen.clear();
        if !search.visit((bound.targets.len(), start), all, 0, &mut penalties, meter)? {
            break;
        }
        search.plans.raise(search.limit, meter);
        slack *= 2;
    }
    Ok(())
}

impl DepthFirst<'_> {
    /// Searches on from a target and its waypoint. Returns false if the effort ran out.
    fn visit(
        &mut self,
        (here, from): (usize, u32),
        missing: u64,
        cost: u64,
        penalties: &mut Penalties,
        meter: &mut Meter,
    ) -> Metered<bool> {
        if missing == 0 {
            self.plans.offer(cost, || self.plan.clone(), meter);
            self.limit = self.limit.min(cost);
            return Ok(true);
        }
        meter.grow_map(&mut self.seen, 1)?;
        let known = self.seen.entry((missing, here)).or_insert(u64::MAX);
        if cost >= *known || meter.work > self.until {
            return Ok(cost >= *known);
        }
        *known = cost;
        let rest = Remainder { walkers: &[from], missing, next: missing };
        let rounds = if cost == 0 { 4 * ROUNDS } else { ROUNDS };
        let estimate = self.bound.tune(rest, penalties, self.limit.saturating_sub(cost), rounds, meter)?;
        // An estimate of 0 may stand for less, to which no surcharge can be added.
        let is_in_time = |surcharge: u64, limit: u64| estimate == 0 || cost + estimate + surcharge < limit;
        let mut onward: Vec<_> = self
            .bound
            .surcharges(rest, penalties)
            .filter(|&(surcharge, _)| is_in_time(surcharge, self.limit))
            .collect();
        onward.sort_unstable();
        for (surcharge, target) in onward {
            let cost = cost + u64::from(self.distances[here][target]);
            if !is_in_time(surcharge, self.limit)
                || cost >= self.limit
                || self.passes_another(here, target, missing)
            {
                continue;
            }
            let to = self.bound.targets[target].0;
            self.plan.push(Trip { from, to });
            if !self.visit((target, to), missing & !(1 << target), cost, &mut penalties.clone(), meter)? {
                return Ok(false);
            }
            self.plan.pop();
        }
        Ok(true)
    }

    /// Whether a missing key lies on a shortest way to a target. That is no trip, and the key may as well be taken first.
    fn passes_another(&self, from: usize, to: usize, missing: u64) -> bool {
        let there = &self.distances[from];
        let back = &self.distances[to];
        bits(missing).any(|other| back[other] > 0 && there[other] + back[other] == there[to])
    }
}
