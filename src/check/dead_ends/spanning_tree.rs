//! The spanning-tree bound, for a lone walker who must pick up so many keys of spent kinds on its way to some end.
//!
//! If `n` are still to be found, the walk goes to one, along `n - 1` ways between different ones, and from one to
//! an end. Those ways form a forest, so they are no shorter than the `n - 1` shortest edges of the least spanning
//! tree of all the keys that are left.

use rustc_hash::FxHashMap;

use crate::budget::{Meter, Metered};
use crate::maze::bits;
use crate::search::{DEAD_END, FAR};
use crate::task::{Distances, Fact, Features, State, Task, features};

/// A rule that only takes keys away or shuts gates can make a walk longer, and never shorter.
const ACCEPTS: Features = features! {
    CountedKeys, CompoundLocks, LockedExits, SharedCells, Edges, Switches, SwitchSets, ManyKinds, OneWayCells,
    Stairs, Teleporters, LockedTeleporters, SpentKeys,
};

struct SpentKey {
    fact: Fact,
    site: u32,
    to_end: u32,
    /// By site, the distance to it.
    distances: Vec<u32>,
}

pub struct SpanningTreeBound {
    /// Those of the spent kinds.
    keys: Vec<SpentKey>,
    /// How many of them the walk takes at least.
    least: usize,
    /// By the set of keys left, the bound from the first of them on.
    known: FxHashMap<u64, u64>,
}

impl SpanningTreeBound {
    /// For any walk that takes at least so many keys, and then goes to where `to_end` is 0. `None` where the bound does
    /// not apply, or would say little.
    pub fn taking(
        least: usize,
        task: &Task,
        distances: &Distances,
        to_end: &[u32],
        meter: &mut Meter,
    ) -> Metered<Option<Self>> {
        let spent = task.keys().filter(|key| task.kinds.spent.has(key.2));
        if least < 2 || !task.features.are_within(ACCEPTS) || spent.clone().count() > 64 {
            return Ok(None);
        }
        let to_each =
            distances.to_nearest(&spent.clone().map(|key| vec![key.0]).collect::<Vec<_>>(), meter)?;
        let key =
            |((site, fact, _), distances)| SpentKey { fact, site, to_end: to_end[site as usize], distances };
        Ok(Some(Self { keys: spent.zip(to_each).map(key).collect(), least, known: FxHashMap::default() }))
    }

    /// [`DEAD_END`] if the keys cannot be had.
    pub fn estimate(&mut self, state: &State, meter: &mut Meter) -> Metered<u64> {
        let left = self
            .keys
            .iter()
            .enumerate()
            .fold(0, |set, (index, key)| set | u64::from(!state.has(key.fact)) << index);
        let wanted @ 1.. = (self.least + left.count_ones() as usize).saturating_sub(self.keys.len()) else {
            return Ok(0);
        };
        let onward = match self.known.get(&left) {
            Some(&known) => known,
            None => {
                meter.reserve(64)?;
                meter.tick(self.keys.len().pow(2) / 4)?;
                let onward = self.among(left, wanted);
                self.known.insert(left, onward);
                onward
            }
        };
        let place = state.place(0) as usize;
        let first = bits(left).map(|key| self.keys[key].distances[place]).min().unwrap_or(FAR);
        Ok(plus(onward, first))
    }

    /// Prim's algorithm, with each pair of keys as near as the shorter of its two directions.
    fn among(&self, left: u64, wanted: usize) -> u64 {
        let between =
            |a: &SpentKey, b: &SpentKey| a.distances[b.site as usize].min(b.distances[a.site as usize]);
        let mut outside: Vec<(u32, &SpentKey)> = bits(left).map(|key| (FAR, &self.keys[key])).collect();
        let mut edges = Vec::new();
        while let Some(nearest) = (0..outside.len()).min_by_key(|&slot| outside[slot].0) {
            let (length, joined) = outside.swap_remove(nearest);
            edges.push(length);
            for other in &mut outside {
                other.0 = other.0.min(between(joined, other.1));
            }
        }
        edges.sort_unstable();
        let last = bits(left).map(|key| self.keys[key].to_end).min().unwrap_or(FAR);
        edges.into_iter().take(wanted - 1).fold(plus(0, last), plus)
    }
}

fn plus(total: u64, distance: u32) -> u64 {
    if distance == FAR { DEAD_END } else { total.saturating_add(distance.into()) }
}
