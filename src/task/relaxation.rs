//! The delete relaxation: play in which nothing is ever spent, dropped, set off or shut.
//!
//! All that real play can reach is reached here too, and with harmless features only, no more. A search for it is
//! one flood in which each locked door *waits* for what it lacks. This keeps the inventory and the waiting doors;
//! the caller floods.

use super::rules::{Inventory, Switching, first_unmet_part};
use crate::budget::{Meter, Metered};
use crate::maze::{Kind, KindSet, Lock};

const END: u32 = u32::MAX;

/// `T` says where a flood goes on once a door opens.
pub struct Relaxation<T> {
    pub inventory: Inventory,
    /// Linked lists of what waits: one for each kind, and the one that is being woken.
    entries: Vec<(T, u32)>,
    first: [u32; Kind::COUNT],
    waking: u32,
    /// By kind, the fewest keys that any of its list waits for.
    least: [u32; Kind::COUNT],
    /// The kinds whose lists are not empty, and those whose lists are worth testing again.
    awaited: KindSet,
    due: KindSet,
}

impl<T: Copy> Relaxation<T> {
    pub fn new(held: [u32; Kind::COUNT]) -> Self {
        let inventory = Inventory { keys: held, switched_on: KindSet::NONE };
        let first = [END; Kind::COUNT];
        Self {
            inventory,
            entries: Vec::new(),
            first,
            waking: END,
            least: [u32::MAX; Kind::COUNT],
            awaited: KindSet::NONE,
            due: KindSet::NONE,
        }
    }

    pub fn reserve(&mut self, doors: usize, meter: &mut Meter) -> Metered<()> {
        meter.grow(&mut self.entries, doors)
    }

    pub fn meets(&self, lock: &Lock) -> bool {
        first_unmet_part(lock, &self.inventory).is_none()
    }

    /// Whether a lock is met. If not, `entry` waits.
    #[inline]
    pub fn admits(&mut self, lock: &Lock, entry: T, meter: &mut Meter) -> Metered<bool> {
        let Some(part) = first_unmet_part(lock, &self.inventory) else { return Ok(true) };
        self.wait_for(part.kind, part.needs, entry, meter).map(|()| false)
    }

    #[inline]
    pub fn wait_for(&mut self, kind: Kind, needs: u32, entry: T, meter: &mut Meter) -> Metered<()> {
        let first = &mut self.first[kind.index()];
        let least = &mut self.least[kind.index()];
        *least = needs.min(*least);
        self.awaited.insert(kind);
        let next = std::mem::replace(first, self.entries.len() as u32);
        meter.push(&mut self.entries, (entry, next))
    }

    #[inline]
    pub fn take_key(&mut self, kind: Kind) {
        let keys = &mut self.inventory.keys[kind.index()];
        *keys += 1;
        if *keys >= self.least[kind.index()] {
            self.due.insert(kind);
        }
    }

    /// Returns the kinds that this sets on for the first time.
    #[inline]
    pub fn step_on(&mut self, switching: &Switching) -> KindSet {
        let new = switching.may_set_on() & !self.inventory.switched_on;
        if !new.is_empty() {
            // An editor can link a switch to a door of any kind.
            self.inventory.switched_on |= new;
            self.due = self.awaited;
        }
        new
    }

    /// Something that waited, and whose lock may now be met.
    #[inline]
    pub fn wake(&mut self) -> Option<T> {
        while self.waking == END {
            let kind = self.due.first()?;
            self.due.remove(kind);
            self.awaited.remove(kind);
            self.least[kind.index()] = u32::MAX;
            self.waking = std::mem::replace(&mut self.first[kind.index()], END);
        }
        let (entry, next) = self.entries[self.waking as usize];
        self.waking = next;
        Some(entry)
    }

    /// All that still waits.
    pub fn waiting(&self) -> impl Iterator<Item = T> {
        let entry = |index: u32| self.entries.get(index as usize);
        let lists = self
            .first
            .iter()
            .map(move |&first| std::iter::successors(entry(first), move |&&(_, next)| entry(next)));
        lists.flatten().map(|&(waiting, _)| waiting)
    }
}
