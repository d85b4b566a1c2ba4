//! The spanning-tree bound, for a lone walker who must spend keys: the walk to the keys that it still lacks.
//!
//! Every way to an exit passes gates that cost some least number of keys, so that many must be picked up first.
//! If `n` are still to be found, the walk goes to one, along `n - 1` ways between different ones, and from one to
//! an exit. Those ways form a forest, so they are no shorter than the `n - 1` shortest edges of the least spanning
//! tree of all the keys that are left.

use rustc_hash::FxHashMap;

use crate::budget::{Meter, Metered};
use crate::maze::{Goal, bits, kinds_in};
use crate::search::{DEAD_END, Dijkstra, FAR};
use crate::task::{Distances, Fact, Feature, State, Task, Transition};

/// A rule that only takes keys away or shuts gates can make a walk longer, and never shorter.
const fn supports(feature: Feature) -> bool {
    match feature {
        Feature::SeveralWalkers => false,
        Feature::CountedKeys
        | Feature::CompoundLocks
        | Feature::LockedExits
        | Feature::SharedCells
        | Feature::Edges
        | Feature::Switches
        | Feature::OneWayCells
        | Feature::Teleporters
        | Feature::SpentKeys
        | Feature::SpentExitKeys
        | Feature::DroppedKeys
        | Feature::SwitchesOff
        | Feature::ShuttingLocks => true,
    }
}

struct Key {
    fact: Fact,
    site: u32,
    to_end: u32,
    /// By site, the distance to it.
    distances: Vec<u32>,
}

pub struct SpanningTreeBound {
    /// Those of the spent kinds.
    keys: Vec<Key>,
    /// How many of them the walk takes at least.
    least: usize,
    /// By the set of keys left, the bound from the first of them on.
    known: FxHashMap<u64, u64>,
}

impl SpanningTreeBound {
    /// `None` where the bound does not apply, or would say little.
    pub fn for_escape(
        task: &Task,
        distances: &Distances,
        to_exit: &[u32],
        meter: &mut Meter,
    ) -> Metered<Option<Self>> {
        if task.goal != Goal::Escape || task.kinds.spent == 0 {
            return Ok(None);
        }
        let held: u32 = kinds_in(task.kinds.spent).map(|kind| task.held[kind.index()]).sum();
        Self::taking(
            least_spending(task, meter)?.saturating_sub(held) as usize,
            task,
            distances,
            to_exit,
            meter,
        )
    }

    /// For any walk that takes at least so many keys of spent kinds, and then goes to where `to_end` is 0.
    pub fn taking(
        least: usize,
        task: &Task,
        distances: &Distances,
        to_end: &[u32],
        meter: &mut Meter,
    ) -> Metered<Option<Self>> {
        let spent = task.keys().filter(|key| task.kinds.spent & key.2.bit() != 0);
        if least < 2 || !task.features.are_all(supports) || spent.clone().count() > 64 {
            return Ok(None);
        }
        let to_each =
            distances.to_nearest(&spent.clone().map(|key| vec![key.0]).collect::<Vec<_>>(), meter)?;
        let key = |((site, fact, _), distances)| Key { fact, site, to_end: to_end[site as usize], distances };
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
        let between = |a: &Key, b: &Key| a.distances[b.site as usize].min(b.distances[a.site as usize]);
        let mut outside: Vec<(u32, &Key)> = bits(left).map(|key| (FAR, &self.keys[key])).collect();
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

/// The fewest keys that any way to an exit spends. A part that a switch may meet, and a door that a way could
/// enter twice because it has several cells, count as free.
fn least_spending(task: &Task, meter: &mut Meter) -> Metered<u32> {
    let places = task.places_of_gates();
    let price = |own: Transition| {
        let gates = [own.gate, task.site(own.to).and_then(|site| site.gate)].into_iter().flatten();
        let single =
            gates.filter(|&gate| places[gate as usize] == 1).map(|gate| &task.gates[gate as usize].gate);
        single
            .flat_map(|gate| gate.price(task.kinds.set_on))
            .fold(0u32, |sum, part| sum.saturating_add(part.needs))
    };
    let arcs = |node| task.transitions_from(node).iter().map(|&own| (own.to, price(own)));
    let spent = meter
        .scoped(|meter| Dijkstra::new(task.node_count(), meter)?.distances([task.starts[0]], arcs, meter))?;
    let at_exits = task.sites.iter().zip(spent).filter(|(site, _)| site.exit.is_some());
    Ok(at_exits.map(|(_, spent)| spent).min().filter(|&spent| spent != FAR).unwrap_or(0))
}
