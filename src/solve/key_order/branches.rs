//! Partial-order reduction on hanging trees: a walker never passes a branch that it could clear now.
//!
//! A branch is *ready* if the walker must take all its missing keys, can take them with no key from outside, and cannot
//! end there. A plan that passes it makes excursions into it later. Made at once, they cost the same and give their
//! keys sooner, so some best plan enters the branch instead.

use super::decomposition::Component;
use super::instance::Instance;
use crate::budget::{Meter, Metered};
use crate::maze::WORD_BITS;
use crate::task::{Features, features};

/// A key taken sooner does no harm, and an excursion ends where it began.
const ACCEPTS: Features = features! {
    SeveralWalkers, CountedKeys, CompoundLocks, LockedExits, SharedCells, Edges, Stairs,
};

/// What hangs from one edge below a fork. Sets of waypoints have a bit for each of the component's.
struct Branch {
    waypoints: u64,
    /// The waypoints at and below the fork.
    around: u64,
    keys: u64,
    /// The keys from outside that it takes to get to all of them.
    needs: u64,
}

pub struct Branches {
    first_waypoint: u32,
    /// All branches' waypoints, each with those around.
    all: Vec<(u64, u64)>,
    /// Those without an exit.
    branches: Vec<Branch>,
    /// The keys that the walker must take, and after which it must go on.
    passing_keys: u64,
}

impl Branches {
    /// `None` unless the component has one walker, and its waypoints fit in a word.
    pub fn new(instance: &Instance, component: &Component, meter: &mut Meter) -> Metered<Option<Self>> {
        let range = &component.waypoints;
        if component.walkers != 1 || range.len() > WORD_BITS || !instance.features.are_within(ACCEPTS) {
            return Ok(None);
        }
        let Instance { landmarks, decomposition, targets, .. } = instance;
        let waypoints = &decomposition.waypoints;
        let set_of =
            |start: u32, end: u32| (start..end).fold(0, |set, index| set | 1 << (index - range.start));
        let mut required = 0;
        let mut followed = 0;
        for target in targets.iter().filter(|target| range.contains(target)) {
            let target = &waypoints[*target as usize];
            required |= target.gives;
            followed |= landmarks.must[target.node as usize] & !target.gives;
        }
        let edges = &decomposition.tree_edges[component.tree_edges.clone()];
        meter.tick(edges.len() * range.len() / 8)?;
        meter.reserve(2 * WORD_BITS * (size_of::<Branch>() + size_of::<(u64, u64)>()))?;
        let mut this = Self {
            first_waypoint: range.start,
            all: Vec::with_capacity(2 * range.len()),
            branches: Vec::with_capacity(2 * range.len()),
            passing_keys: required & followed,
        };
        // The edges on the way down, each with its node and its waypoints.
        let mut path: Vec<(u32, u64)> = Vec::with_capacity(edges.len());
        for edge in edges.iter().filter(|edge| !edge.waypoints.is_empty()) {
            let below = &waypoints[edge.waypoints.start as usize..edge.waypoints.end as usize];
            while path.pop_if(|above| above.0 != edge.up.to).is_some() {}
            let around = path.last().map(|above| above.1).unwrap_or_else(|| {
                let first = waypoints.partition_point(|other| other.anchor < below[0].anchor);
                let end = waypoints.partition_point(|other| other.anchor <= below[0].anchor);
                set_of(first as u32, end as u32)
            });
            let set = set_of(edge.waypoints.start, edge.waypoints.end);
            path.push((edge.node, set));
            if set == around {
                continue;
            }
            this.all.push((set, around));
            if below.iter().all(|waypoint| !waypoint.is_exit) {
                let keys = below.iter().fold(0, |keys, waypoint| keys | waypoint.gives);
                let needs = below.iter().fold(0, |needs, waypoint| needs | waypoint.gate) & !keys;
                this.branches.push(Branch { waypoints: set, around, keys, needs });
            }
        }
        Ok(Some(this))
    }

    /// Tells of a waypoint whether a trip to it is worth trying, for a walker at `from`.
    #[inline]
    pub fn worth_trying(&self, from: u32, held: u64) -> impl Fn(u32) -> bool {
        let here = 1 << (from - self.first_waypoint);
        let mut ends = u64::MAX;
        for branch in &self.branches {
            let missing = branch.keys & !held;
            let obstacles = missing & !self.passing_keys | branch.needs & !held;
            // The plan that enters the branch must be one of those that are still allowed.
            let misplaced = branch.waypoints & (here | !ends);
            if (missing != 0) & (obstacles | misplaced == 0) {
                ends &= branch.waypoints | self.short_of_fork(branch.around, here);
            }
        }
        move |to| ends >> (to - self.first_waypoint) & 1 == 1
    }

    /// The waypoints that a walker gets to without coming to the fork that has those `around`.
    fn short_of_fork(&self, around: u64, here: u64) -> u64 {
        if around & here == 0 {
            return !around;
        }
        let own = self.all.iter().find(|&&(waypoints, fork)| fork == around && waypoints & here != 0);
        own.map_or(0, |own| own.0)
    }
}
