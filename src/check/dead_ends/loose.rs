//! *Loose* items: keys, treasures and levers that cannot hurt and that no way leads over, such as a key in the middle of a room.
//!
//! A player who wants to get stuck has no use for one but to pass a gate. So the search does not decide whether to take it
//! when it comes by. It notes the item in a *pool*, and *claims* it later if a gate needs it, as if it had been taken then.
//!
//! Keys of a kind are alike for good if a walker can go from each to each past nothing volatile. Only the number taken then counts
//! (symmetry reduction).

use rustc_hash::FxHashMap;

use super::ahead::Ahead;
use crate::budget::{Meter, Metered};
use crate::maze::{Item, Kind, KindSet};
use crate::task::{Fact, Features, Holdings, Passage, State, Task, Transition, features, strong_components};

/// A gate that is not volatile stays open, and a site that is not has no effect twice.
const ACCEPTS: Features = features! {
    SeveralWalkers, CountedKeys, CompoundLocks, LockedExits, SharedCells, Edges, Switches, SwitchSets, ManyKinds,
    OneWayCells, Stairs, Teleporters, LockedTeleporters, SpentKeys, SpentExitKeys, DroppedKeys, SwitchesOff,
    ShuttingLocks,
};
const _: () = ACCEPTS.assert_complete();

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Gain {
    Key(Fact, Kind),
    Treasure(Fact),
    Switches(KindSet),
}

struct LooseItem {
    gain: Gain,
    /// It has several if it has copies, or in a quotient.
    nodes: Vec<u32>,
}

/// A state, and a bit for each loose item that could have been taken by now but has not been.
#[derive(Clone)]
pub struct LazyState<'a> {
    pub state: State<'a>,
    pub pool: Vec<u64>,
}

impl LazyState<'_> {
    #[inline]
    pub fn has_in_pool(&self, item: usize) -> bool {
        self.pool[item / 64] >> (item % 64) & 1 == 1
    }

    #[inline]
    pub fn set_in_pool(&mut self, item: usize, is_in: bool) {
        self.pool[item / 64] = self.pool[item / 64] & !(1 << (item % 64)) | u64::from(is_in) << (item % 64);
    }
}

pub struct LooseItems<'a> {
    task: &'a Task<'a>,
    items: Vec<LooseItem>,
    /// By node.
    item_at: Vec<Option<u32>>,
    /// The keys that are counted and have been come by, those that are alike together, each with its range of `surroundings`.
    sorted: Vec<(Kind, usize, std::ops::Range<usize>)>,
    surroundings: Vec<u32>,
    /// By item, the first that is alike.
    first_alike: Vec<usize>,
}

impl<'a> LooseItems<'a> {
    pub fn new(task: &'a Task<'a>, meter: &mut Meter) -> Metered<Self> {
        let telling = kinds_that_change_the_past(task, meter)?;
        let mut items = Vec::<LooseItem>::new();
        let mut numbers = FxHashMap::default();
        let mut in_the_way = meter.zeroed::<bool>(task.layout.facts)?;
        for (site, node) in task.sites.iter().zip(0..) {
            meter.tick(8)?;
            if let Some(gain) = gain_at(task, node, telling) {
                meter.grow_map(&mut numbers, 1)?;
                meter.grow(&mut items, 1)?;
                meter.reserve(size_of::<[u32; 4]>())?;
                let number = *numbers.entry(gain).or_insert(items.len());
                items.extend((number == items.len()).then(|| LooseItem { gain, nodes: Vec::new() }));
                items[number].nodes.push(node);
            } else {
                site.pickups.iter().for_each(|pickup| in_the_way[pickup.fact.0 as usize] = true);
            }
        }
        items.retain(|item| !matches!(item.gain, Gain::Key(fact, _) if in_the_way[fact.0 as usize]));
        let mut item_at = meter.filled(None, task.node_count())?;
        for (item, number) in items.iter().zip(0..) {
            item.nodes.iter().for_each(|&node| item_at[node as usize] = Some(number));
        }
        let first_alike = meter.collect(0..items.len())?;
        Ok(Self { task, items, item_at, sorted: Vec::new(), surroundings: Vec::new(), first_alike })
    }

    pub fn count(&self) -> usize {
        self.items.len()
    }

    #[inline]
    pub fn item_at(&self, node: u32) -> Option<usize> {
        self.item_at[node as usize].map(|item| item as usize)
    }

    #[inline]
    pub fn is_taken(&self, state: &State, item: usize) -> bool {
        !state.has_effect(self.items[item].nodes[0])
    }

    #[inline]
    pub fn claim(&self, lazy: &mut LazyState, item: usize) {
        let place = lazy.state.place(0);
        lazy.state.arrive(0, self.items[item].nodes[0]);
        lazy.state.set_place(0, place);
        lazy.set_in_pool(item, false);
    }

    /// The state of a player who has left nothing lying.
    pub fn with_all_claimed<'s>(&self, lazy: &LazyState<'s>) -> State<'s> {
        let mut all = lazy.clone();
        (0..self.items.len())
            .filter(|&item| lazy.has_in_pool(item))
            .for_each(|item| self.claim(&mut all, item));
        all.state
    }

    /// Finds out which keys are alike. `is_within` tells whether a transition can be made and changes nothing.
    pub fn sort(
        &mut self,
        lazy: &LazyState,
        ahead: &Ahead,
        is_in_region: impl Fn(u32) -> bool,
        is_within: impl Fn(&Self, Transition) -> bool,
        meter: &mut Meter,
    ) -> Metered<()> {
        let task = self.task;
        meter.tick(8 * self.items.len())?;
        self.sorted.clear();
        self.surroundings.clear();
        for (number, item) in self.items.iter().enumerate() {
            self.first_alike[number] = number;
            if let Gain::Key(fact, kind) = item.gain
                && task.kinds.counted.has(kind)
                && (lazy.has_in_pool(number) || lazy.state.has(fact))
            {
                let first = self.surroundings.len();
                let nodes = item.nodes.iter().filter(|&&node| ahead.has(node));
                meter.grow(&mut self.surroundings, item.nodes.len())?;
                self.surroundings.extend(nodes.map(|&node| task.transitions_from(node)[0].to));
                meter.push(&mut self.sorted, (kind, number, first..self.surroundings.len()))?;
            }
        }
        if task.features.are_within(Features::MONOTONE)
            && self.surroundings.iter().all(|&node| is_in_region(node))
        {
            self.surroundings.fill(0);
        } else if self.sorted.len() > 1 {
            let regions = meter.scoped(|meter| {
                meter.tick(task.transitions().len())?;
                let lasts = |&&way: &&Transition| {
                    ahead.has(way.from) && !task.is_volatile(way) && is_within(self, way)
                };
                let arcs =
                    meter.collect(task.transitions().iter().filter(lasts).map(|way| (way.from, way.to)))?;
                strong_components(task.node_count(), &arcs, meter)
            })?;
            self.surroundings.iter_mut().for_each(|node| *node = regions[*node as usize]);
        }
        for (_, _, range) in &self.sorted {
            self.surroundings[range.clone()].sort_unstable();
        }
        let sort_of =
            |entry: &(Kind, usize, std::ops::Range<usize>)| (entry.0, &self.surroundings[entry.2.clone()]);
        self.sorted.sort_unstable_by(|a, b| (sort_of(a), a.1).cmp(&(sort_of(b), b.1)));
        for alike in self.sorted.chunk_by(|a, b| sort_of(a) == sort_of(b)) {
            alike.iter().for_each(|entry| self.first_alike[entry.1] = alike[0].1);
        }
        Ok(())
    }

    /// After [`sort`](Self::sort): of the keys that are alike, makes the first ones those that are gone.
    pub fn take_first_of_each(&self, lazy: &mut LazyState) {
        for alike in self.sorted.chunk_by(|a, b| self.first_alike[a.1] == self.first_alike[b.1]) {
            let taken = alike.iter().filter(|entry| !lazy.has_in_pool(entry.1)).count();
            for (index, &(_, item, _)) in alike.iter().enumerate() {
                if let Gain::Key(fact, _) = self.items[item].gain {
                    lazy.state.set_fact(fact, index < taken);
                    lazy.set_in_pool(item, index >= taken);
                }
            }
        }
    }

    /// After [`sort`](Self::sort): appends the state after each least set of claims with which a transition can be made.
    pub fn open<'s>(
        &self,
        lazy: &LazyState<'s>,
        way: Transition,
        opened: &mut Vec<LazyState<'s>>,
        meter: &mut Meter,
    ) -> Metered<()> {
        let mut useful: Vec<usize> = Vec::new();
        if lazy.state.passage(way) == Passage::Shut {
            meter.tick(self.items.len())?;
            useful.extend(
                (0..self.items.len())
                    .filter(|&item| lazy.has_in_pool(item) && self.helps(&lazy.state, item, way)),
            );
            useful.sort_unstable_by_key(|&item| (self.first_alike[item], item));
        }
        // Each entry may claim the useful items from an index on.
        let mut stack = vec![(lazy.clone(), 0)];
        while let Some((mut lazy, next)) = stack.pop() {
            meter.tick(16 + lazy.pool.len() + lazy.state.words().len())?;
            if lazy.state.passage(way) != Passage::Shut {
                meter.reserve(size_of_val(lazy.state.words()) + size_of_val(&*lazy.pool))?;
                meter.push(opened, lazy)?;
            } else if let Some(&item) = useful.get(next) {
                let others = useful[next..]
                    .partition_point(|&other| self.first_alike[other] == self.first_alike[item]);
                if next + others < useful.len()
                    && self.may_open(&lazy, &useful[next + others..], way, meter)?
                {
                    stack.push((lazy.clone(), next + others));
                }
                if self.helps(&lazy.state, item, way) {
                    self.claim(&mut lazy, item);
                    stack.push((lazy, next + 1));
                }
            }
        }
        Ok(())
    }

    fn may_open(
        &self,
        lazy: &LazyState,
        items: &[usize],
        way: Transition,
        meter: &mut Meter,
    ) -> Metered<bool> {
        meter.tick(4 * items.len())?;
        let mut all = lazy.clone();
        items.iter().for_each(|&item| self.claim(&mut all, item));
        Ok(all.state.passage(way) != Passage::Shut)
    }

    /// Whether an item counts towards a part that is not met, or that may not be after another gate has been paid for.
    fn helps(&self, state: &State, item: usize, way: Transition) -> bool {
        let has_two_gates = self.task.gate_ids_on(way).count() > 1;
        let unpaid = self.task.gates_on(way).filter(|gate| !state.is_paid(gate));
        unpaid.flat_map(|gate| &gate.gate.lock.parts).any(|part| match self.items[item].gain {
            Gain::Key(_, kind) => {
                part.kind == kind
                    && (!state.meets_part(part) || (has_two_gates && self.task.kinds.spent.has(kind)))
            }
            Gain::Switches(kinds) => part.switches.intersects(kinds) && !state.meets_part(part),
            Gain::Treasure(_) => false,
        })
    }
}

/// The one node that can be reached from a node, if no other leads there and a walker can go to and fro freely.
pub fn only_neighbour(task: &Task, node: u32) -> Option<u32> {
    let (&[out], &[back]) = (task.transitions_from(node), task.transitions_to(node)) else { return None };
    let is_calm = task
        .site(out.to)
        .is_none_or(|site| site.exit.is_none() && site.switching.is_none() && !site.is_volatile);
    (out.to == back.from && out.gate.or(back.gate).is_none() && is_calm && !task.starts.contains(&node))
        .then_some(out.to)
}

/// The keys and the switches that cannot be claimed late, since they might have ended the play on an exit that it
/// crossed, or spared it a payment.
fn kinds_that_change_the_past(task: &Task, meter: &mut Meter) -> Metered<[KindSet; 2]> {
    meter.tick(4 * (task.sites.len() + task.gates.len()))?;
    let is_crossed = |&exit: &u32| !is_idle_exit(task, exit);
    let locks = task.exits().filter(is_crossed).filter_map(|exit| task.sites[exit as usize].exit);
    let parts = locks.flat_map(|lock| &lock.parts);
    let keys: KindSet = parts.clone().map(|part| part.kind).collect();
    let prices = task.gates.iter().flat_map(|gate| gate.gate.price());
    Ok([keys, parts.chain(prices).map(|part| part.switches).collect()])
}

/// Whether a step on to a node either wins, or is no use.
pub fn is_idle_exit(task: &Task, node: u32) -> bool {
    task.site(node).is_some_and(|site| {
        let is_bare = site.exit.is_some() && task.starts.len() == 1 && !site.has_effects();
        site.is_open_exit() || (is_bare && (site.gate.is_some() || only_neighbour(task, node).is_some()))
    })
}

fn gain_at(task: &Task, node: u32, [keys, switches]: [KindSet; 2]) -> Option<Gain> {
    let site =
        task.site(node).filter(|site| !site.is_volatile && site.gate.is_none() && site.exit.is_none())?;
    let gain = match (&site.pickups[..], &site.switching) {
        ([pickup], None) => match pickup.item {
            Item::Key { kind, .. } => (!keys.has(kind)).then_some(Gain::Key(pickup.fact, kind))?,
            Item::Treasure => Gain::Treasure(pickup.fact),
        },
        ([], Some(switching)) if !switching.touches().intersects(switches) => {
            Gain::Switches(switching.may_set_on())
        }
        _ => return None,
    };
    only_neighbour(task, node).map(|_| gain)
}
