//! A *pattern*: the few keys and switches that an abstraction of a task keeps track of.
//!
//! Of everything else it assumes the best: a key that is left out is in hand from the start, a switch that is left out is
//! as each gate wants it, and no key is ever lost. So every play of the task is one of the abstraction.

use crate::budget::{Meter, Metered};
use crate::maze::{Goal, Kind, KindSet, Lock, bits};

use crate::task::{Fact, Holdings, Inventory, Settings, State, Task, first_unmet_part};

/// Each kind that switches set both ways doubles the places.
const MOST_FOLLOWED: usize = 2;

/// Something that is gained once and for all.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gain {
    Key(Fact, Kind),
    /// By switches that cannot hurt.
    SwitchedOn(Kind),
    /// It opens nothing, since the abstraction never pays.
    Payment(Fact),
}

#[derive(Clone)]
pub struct PatternItem {
    pub gain: Gain,
    pub sites: Vec<u32>,
    /// The lower it is, the sooner the item is tracked.
    pub rank: u32,
}

pub struct Pattern<'a> {
    task: &'a Task<'a>,
    pub items: Vec<PatternItem>,
    pub settings: Settings,
    /// What is had with no item, and with all followed kinds off.
    assumed: Inventory,
    /// The items that may open a gate.
    opening: u32,
    /// For each kind with several keys among the items: those, and by their number the first ones that open as much.
    counted: Vec<(u32, Vec<u32>)>,
}

/// What a pattern takes the walker to have.
pub struct Abstract {
    inventory: Inventory,
    surely_on: KindSet,
}

impl Abstract {
    pub fn meets(&self, lock: &Lock) -> bool {
        !lock.shut_by.intersects(self.surely_on) && first_unmet_part(lock, &self.inventory).is_none()
    }
}

impl<'a> Pattern<'a> {
    pub fn new(task: &'a Task<'a>, items: &[PatternItem], meter: &mut Meter) -> Metered<Self> {
        let settings = Settings::of(task, MOST_FOLLOWED);
        let mut assumed = Inventory { keys: task.held, switched_on: task.kinds.set_on };
        meter.tick(task.sites.len() * (1 + items.len() / 4))?;
        for (_, fact, kind) in task.keys() {
            assumed.keys[kind.index()] +=
                u32::from(items.iter().all(|item| item.gain != Gain::Key(fact, kind)));
        }
        let switched = items
            .iter()
            .filter_map(|item| if let Gain::SwitchedOn(kind) = item.gain { Some(kind) } else { None });
        assumed.switched_on &= !(switched.collect::<KindSet>() | settings.kinds());
        let mut pattern =
            Self { task, items: items.to_vec(), settings, assumed, opening: 0, counted: Vec::new() };
        pattern.opening = pattern.set_where(|item| !matches!(item.gain, Gain::Payment(_)));
        for kind in task.kinds.counted.iter() {
            let keys = pattern.set_where(|item| matches!(item.gain, Gain::Key(_, own) if own == kind));
            if keys != 0 {
                meter.tick(task.gates.len() + task.sites.len())?;
                pattern.counted.push((keys, pattern.least_alike(kind, keys)));
            }
        }
        Ok(pattern)
    }

    /// By the number of some `keys` that are had, as many of the first as the largest need that this meets.
    fn least_alike(&self, kind: Kind, keys: u32) -> Vec<u32> {
        let assumed = self.assumed.keys(kind);
        let mut is_needed = vec![false; keys.count_ones() as usize + 1];
        is_needed[1] = self.task.goal == Goal::Collect;
        for part in self.task.locks().flat_map(|lock| &lock.parts).filter(|part| part.kind == kind) {
            is_needed
                .get_mut(part.needs.saturating_sub(assumed) as usize)
                .into_iter()
                .for_each(|is| *is = true);
        }
        let mut rest = keys;
        let mut alike = vec![0];
        for &is_needed in &is_needed[1..] {
            rest &= rest - 1;
            alike.push(if is_needed { keys & !rest } else { alike[alike.len() - 1] });
        }
        alike
    }

    #[inline]
    pub fn set_where(&self, holds: impl Fn(&PatternItem) -> bool) -> u32 {
        self.items.iter().enumerate().fold(0, |set, (bit, item)| set | u32::from(holds(item)) << bit)
    }

    /// The items that a state has, and its place.
    #[inline]
    pub fn project(&self, state: &State) -> (u32, u32) {
        let on = state.switched_on();
        let set = self.set_where(|item| match item.gain {
            Gain::Key(fact, _) | Gain::Payment(fact) => state.has(fact),
            Gain::SwitchedOn(kind) => on.has(kind),
        });
        (set, self.settings.place(state.place(0), self.settings.with_on(on)))
    }

    /// The one set of items that stands for all those with which the same locks are met.
    #[inline]
    pub fn representative(&self, set: u32) -> u32 {
        self.counted.iter().fold(set & self.opening, |set, (keys, alike)| {
            set & !keys | alike[(set & keys).count_ones() as usize]
        })
    }

    /// At most so many sets are a representative.
    pub fn representatives(&self) -> u64 {
        let alone =
            self.opening.count_ones() - self.counted.iter().map(|group| group.0.count_ones()).sum::<u32>();
        self.counted.iter().map(|group| group.1.chunk_by(PartialEq::eq).count() as u64).product::<u64>()
            << alone
    }

    pub fn holdings(&self, set: u32, setting: u32) -> Abstract {
        let mut inventory = self.assumed.clone();
        for item in bits(set.into()).map(|bit| &self.items[bit]) {
            match item.gain {
                Gain::Key(_, kind) => inventory.keys[kind.index()] += 1,
                Gain::SwitchedOn(kind) => inventory.switched_on.insert(kind),
                Gain::Payment(_) => {}
            }
        }
        let surely_on = self.settings.kinds_on(setting);
        inventory.switched_on |= surely_on;
        Abstract { inventory, surely_on }
    }

    /// Whether a set of items may meet a goal that is to collect.
    pub fn has_collected(&self, set: u32) -> bool {
        let had = self.holdings(set, 0).inventory;
        self.task.goal == Goal::Collect
            && self.task.kinds_to_collect.iter().all(|kind| had.keys(kind) > self.task.held[kind.index()])
    }
}
