//! Which keys to add to a pattern: those that the best walk of its abstraction neglects most.
//!
//! A key is neglected by its distance from the part of that walk that comes after the keys that it needs, and before
//! its door. This only steers the work, and no answer depends on it.

use fearless_simd::dispatch;

use super::abstraction::Abstraction;
use crate::budget::{Meter, Metered};
use crate::maze::{WORD_BITS, bits, order};
use crate::solve::key_order::instance::Instance;
use crate::solve::key_order::lanes::{LANES, Lacking, Lanes};

/// No pattern grows by more keys than this.
const MOST_AT_ONCE: usize = 5;

struct NeglectedKey {
    rank: usize,
    /// Whether the goal or the walk needs it.
    is_needed: bool,
    distance: u16,
    /// The part of that distance that its detours cover.
    paid: u32,
    /// How many keys must come before it.
    earlier: u32,
}

impl NeglectedKey {
    fn score(&self) -> impl Ord {
        (self.is_needed, u32::from(self.distance).saturating_sub(self.paid), self.earlier)
    }
}

pub struct Neglect {
    /// The bits of the keys, each after those that must come before it.
    ranked: Vec<usize>,
    /// By 32 ranks, then by node: the distance to the nearest copy of each key, with all doors open.
    distances: Vec<Vec<Lanes>>,
}

impl Neglect {
    pub fn new(
        instance: &Instance,
        abstraction: &mut Abstraction,
        keys: u64,
        meter: &mut Meter,
    ) -> Metered<Self> {
        let mut ranked: Vec<usize> = bits(keys).collect();
        order::sort_by_key(&mut ranked, |&bit| instance.landmarks.before[bit].count_ones());
        abstraction.set_pattern(instance, keys);
        let waypoints = &instance.decomposition.waypoints;
        let mut distances = Vec::new();
        for block in ranked.chunks(LANES) {
            let mut seeds = meter.filled(Lanes::FAR, waypoints.len())?;
            for (waypoint, seed) in waypoints.iter().zip(&mut seeds) {
                if let Some(lane) = block.iter().position(|&bit| waypoint.gives == 1 << bit) {
                    seed.0[lane] = 0;
                }
            }
            let lanes = &mut abstraction.distances;
            dispatch!(instance.simd, simd => lanes.spread(simd, &Lacking::new(simd, &[], 0), &seeds, meter))?;
            dispatch!(instance.simd, simd => lanes.complete(simd));
            meter.reserve(lanes.at_nodes().len() * size_of::<Lanes>())?;
            distances.push(lanes.at_nodes().collect());
        }
        Ok(Self { ranked, distances })
    }

    /// The bits of the most neglected keys outside the abstraction's pattern, in that order. `walk` has nodes.
    pub fn order(&self, instance: &Instance, abstraction: &Abstraction, walk: &[u32]) -> Vec<usize> {
        let landmarks = &instance.landmarks;
        let partition = &abstraction.partition;
        let pattern = abstraction.pattern;
        let mut doors = [None; WORD_BITS];
        for (step, &node) in walk.iter().enumerate().rev() {
            for bit in bits(instance.graph.nodes[node as usize].needs) {
                doors[bit] = Some(step);
            }
        }
        let mut taken_at = [0; WORD_BITS];
        let mut candidates = Vec::with_capacity(self.ranked.len());
        for (rank, &bit) in self.ranked.iter().enumerate() {
            let last = doors[bit].unwrap_or(walk.len());
            let first = bits(landmarks.before[bit]).map(|earlier| taken_at[earlier]).max().unwrap_or(0);
            let from =
                |step: usize| (self.distances[rank / LANES][walk[step] as usize].0[rank % LANES], step);
            let (distance, step) =
                (first.min(last.saturating_sub(1))..last).map(from).min().unwrap_or_default();
            taken_at[bit] = step;
            if pattern.keys >> bit & 1 == 0 {
                let detours = bits(pattern.detours).map(|index| partition.detours[index]);
                let paid =
                    detours.filter(|detour| detour.due_for >> bit & 1 == 1).map(|detour| detour.length).sum();
                let is_needed = doors[bit].is_some() || landmarks.required >> bit & 1 == 1;
                let earlier = landmarks.before[bit].count_ones();
                candidates.push(NeglectedKey { rank, is_needed, distance, paid, earlier });
            }
        }
        let mut order = Vec::with_capacity(MOST_AT_ONCE);
        while order.len() < MOST_AT_ONCE
            && let Some(index) = (0..candidates.len()).max_by_key(|&index| candidates[index].score())
        {
            let bit = self.ranked[candidates.swap_remove(index).rank];
            order.push(bit);
            // A walk that fetches this key will pass near others too.
            if let Some(copy) =
                instance.decomposition.waypoints.iter().find(|waypoint| waypoint.gives == 1 << bit)
            {
                for other in &mut candidates {
                    let between =
                        self.distances[other.rank / LANES][copy.node as usize].0[other.rank % LANES];
                    other.distance = other.distance.min(between);
                }
            }
        }
        order
    }
}
