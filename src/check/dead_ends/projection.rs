//! Projection on to what still matters. Behind a point of no return, it no longer counts which gates were paid
//! for and which things were taken, but only what the walkers have in hand.

use rustc_hash::FxHashMap;

use crate::budget::{Meter, Metered};
use crate::planner::Region;
use crate::search::StateRegistry;
use crate::task::{Fact, Features, State, Task, features};

/// A fact matters only at its site or gate.
const ACCEPTS: Features = features! {
    SeveralWalkers, CountedKeys, CompoundLocks, LockedExits, SharedCells, Edges, Switches, SwitchSets,
    ManyKinds, OneWayCells, Stairs, Teleporters, LockedTeleporters, SpentKeys, SpentExitKeys, DroppedKeys,
    SwitchesOff, ShuttingLocks,
};

/// The projections of the states met so far. States with one projection go on alike.
pub struct Projections<'a> {
    task: &'a Task<'a>,
    /// By node, a state's bits without the facts that are out of reach from there, with all gates open.
    masks: FxHashMap<u32, Vec<u64>>,
    region: Region<'a>,
    words: Vec<u64>,
    seen: StateRegistry,
}

impl<'a> Projections<'a> {
    pub fn new(task: &'a Task<'a>, meter: &mut Meter) -> Metered<Option<Self>> {
        let words = vec![0; task.layout.words];
        let seen = StateRegistry::new(task.layout.words);
        let region = Region::new(task, meter)?;
        Ok(task.features.are_within(ACCEPTS).then(|| Self {
            task,
            masks: FxHashMap::default(),
            region,
            words,
            seen,
        }))
    }

    /// Adds a state's projection, and tells whether it is new.
    pub fn insert(&mut self, state: &State, meter: &mut Meter) -> Metered<bool> {
        self.words.fill(0);
        for place in state.places() {
            meter.tick(self.words.len())?;
            if !self.masks.contains_key(&place) {
                let mask = self.mask_at(place, meter)?;
                meter.grow_map(&mut self.masks, 1)?;
                self.masks.insert(place, mask);
            }
            for ((word, whole), mask) in self.words.iter_mut().zip(state.words()).zip(&self.masks[&place]) {
                *word |= whole & mask;
            }
        }
        Ok(self.seen.insert(&self.words, meter)?.1)
    }

    fn mask_at(&mut self, place: u32, meter: &mut Meter) -> Metered<Vec<u64>> {
        let task = self.task;
        let mut mask = meter.filled(u64::MAX, self.words.len())?;
        for fact in 0..task.layout.facts as u32 {
            Fact(fact).set(&mut mask, false);
        }
        self.region.reach(place, |way| !task.is_open_exit(way.from), meter)?;
        meter.tick(task.layout.facts)?;
        for &way in self.region.nodes().flat_map(|node| task.transitions_from(node)) {
            let pickups =
                task.site(way.to).into_iter().flat_map(|site| &site.pickups).map(|pickup| pickup.fact);
            for fact in pickups.chain(task.gates_on(way).filter_map(|gate| gate.paid)) {
                fact.set(&mut mask, true);
            }
        }
        Ok(mask)
    }
}
