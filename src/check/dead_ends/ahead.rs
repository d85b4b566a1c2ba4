//! What lies ahead of the walkers with all gates open. Behind a point of no return, it no longer counts which gates were paid
//! for and which things were taken, but only what the walkers have in hand.

use rustc_hash::FxHashMap;

use super::hazards::Hazards;
use crate::budget::{Meter, Metered};
use crate::planner::Region;
use crate::task::{Fact, Features, State, Task, features};

/// A fact matters only at its site or gate.
const ACCEPTS: Features = features! {
    SeveralWalkers, CountedKeys, CompoundLocks, LockedExits, SharedCells, Edges, Switches, SwitchSets, ManyKinds,
    OneWayCells, Stairs, Teleporters, LockedTeleporters, SpentKeys, SpentExitKeys, DroppedKeys, SwitchesOff,
    ShuttingLocks,
};
const _: () = ACCEPTS.assert_complete();

pub struct Ahead<'a, 'h> {
    task: &'a Task<'a>,
    hazards: &'h Hazards,
    /// The nodes on which only what is picked up can hurt.
    volatile_items: Vec<u32>,
    has_irreversible_move: bool,
    region: Region<'a>,
    /// By place, as `now`.
    known: FxHashMap<u32, Vec<u64>>,
    /// A state's bits without the facts that are out of reach; a bit for each node in reach; and 1 if some move that is
    /// in reach may be irreversible for good.
    now: Vec<u64>,
}

impl<'a, 'h> Ahead<'a, 'h> {
    pub fn new(task: &'a Task<'a>, hazards: &'h Hazards, meter: &mut Meter) -> Metered<Self> {
        let now = meter.zeroed(task.layout.words + task.node_count().div_ceil(64) + 1)?;
        let is_volatile_item =
            |&node: &u32| hazards.irreversible[node as usize] && !hazards.lasting[node as usize];
        let volatile_items = meter.collect((0..task.sites.len() as u32).filter(is_volatile_item))?;
        Ok(Self {
            task,
            hazards,
            volatile_items,
            has_irreversible_move: false,
            region: Region::new(task, meter)?,
            known: FxHashMap::default(),
            now,
        })
    }

    pub fn look_from(&mut self, state: &State, meter: &mut Meter) -> Metered<()> {
        self.now.fill(0);
        for place in state.places() {
            meter.tick(4 + self.now.len())?;
            if !self.known.contains_key(&place) {
                let found = self.find(place, meter)?;
                meter.grow_map(&mut self.known, 1)?;
                self.known.insert(place, found);
            }
            self.now.iter_mut().zip(&self.known[&place]).for_each(|(all, one)| *all |= one);
        }
        self.has_irreversible_move = self.now.last() == Some(&1)
            || self.volatile_items.iter().any(|&node| self.has(node) && state.has_pickup_at(node));
        meter.tick(self.volatile_items.len())
    }

    /// The bits of a state that still matter.
    pub fn mask(&self) -> &[u64] {
        &self.now[..self.task.layout.words]
    }

    #[inline]
    pub fn has(&self, node: u32) -> bool {
        self.now[self.task.layout.words + node as usize / 64] >> (node % 64) & 1 == 1
    }

    pub fn has_irreversible_move(&self) -> bool {
        self.has_irreversible_move
    }

    fn find(&mut self, place: u32, meter: &mut Meter) -> Metered<Vec<u64>> {
        let task = self.task;
        let mut found = meter.zeroed(self.now.len())?;
        let (mask, rest) = found.split_at_mut(task.layout.words);
        mask.fill(u64::MAX);
        (0..task.layout.facts as u32).for_each(|fact| Fact(fact).set(mask, false));
        self.region.reach(place, |way| !task.is_open_exit(way.from), meter)?;
        meter.tick(task.layout.facts + 4 * self.region.nodes().len())?;
        for node in self.region.nodes() {
            rest[node as usize / 64] |= 1 << (node % 64);
            for &way in task.transitions_from(node) {
                rest[rest.len() - 1] |= u64::from(self.hazards.lasting[way.to as usize]);
                let pickups =
                    task.site(way.to).into_iter().flat_map(|site| &site.pickups).map(|pickup| pickup.fact);
                for fact in pickups.chain(task.gates_on(way).filter_map(|gate| gate.paid)) {
                    fact.set(mask, true);
                }
            }
        }
        Ok(found)
    }
}
