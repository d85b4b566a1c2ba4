//! What a lock asks for, what a door costs, and what a switch does.

use crate::maze::{Kind, KindSet, Lock, Part, SwitchMode};

/// What the walkers have, as far as a lock can tell.
pub trait Holdings {
    fn keys(&self, kind: Kind) -> u32;
    fn switched_on(&self) -> KindSet;

    #[inline]
    fn has_any_on(&self, kinds: &KindSet) -> bool {
        self.switched_on().intersects(*kinds)
    }

    #[inline]
    fn meets_by_switches(&self, part: &Part) -> bool {
        self.has_any_on(&part.switches)
            && (!part.needs_all_switches || self.switched_on().includes(part.switches))
    }

    #[inline]
    fn meets_part(&self, part: &Part) -> bool {
        self.keys(part.kind) >= part.needs || self.meets_by_switches(part)
    }

    #[inline]
    fn meets(&self, lock: &Lock) -> bool {
        !self.has_any_on(&lock.shut_by) && lock.parts.iter().all(|part| self.meets_part(part))
    }
}

/// Holdings that are not part of a [`State`](super::State).
#[derive(Clone)]
pub struct Inventory {
    pub keys: [u32; Kind::COUNT],
    pub switched_on: KindSet,
}

impl Holdings for Inventory {
    #[inline]
    fn keys(&self, kind: Kind) -> u32 {
        self.keys[kind.index()]
    }

    #[inline]
    fn switched_on(&self) -> KindSet {
        self.switched_on
    }
}

#[inline]
pub fn first_unmet_part(lock: &Lock, holdings: &impl Holdings) -> Option<Part> {
    lock.parts.iter().find(|part| !holdings.meets_part(part)).copied()
}

/// Whether a walker can go through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passage {
    Free,
    /// It can, and that uses up keys.
    Costs,
    Shut,
}

/// The condition on a move: a door, or an exit that blocks.
#[derive(Clone, Copy, Debug)]
pub struct Gate<'a> {
    /// All parts of one door have the same.
    pub id: usize,
    /// Where it is, in the translator's terms.
    pub place: usize,
    pub lock: &'a Lock,
    /// The kinds that it uses up, if its lock has them.
    pub spends: &'a KindSet,
    pub is_exit: bool,
}

impl Gate<'_> {
    /// A gate that `is_paid` asks for no key again.
    #[inline]
    pub fn passage(&self, holdings: &impl Holdings, is_paid: bool) -> Passage {
        let mut passage = Passage::Free;
        if holdings.has_any_on(&self.lock.shut_by) {
            return Passage::Shut;
        }
        for part in self.lock.parts.iter().filter(|_| !is_paid) {
            if !holdings.meets_part(part) {
                return Passage::Shut;
            }
            if self.charges(part) && !holdings.meets_by_switches(part) {
                passage = Passage::Costs;
            }
        }
        passage
    }

    /// The parts whose keys it uses up unless switches meet them.
    pub fn price(&self) -> impl Iterator<Item = &Part> + Clone {
        self.lock.parts.iter().filter(move |part| self.charges(part))
    }

    #[inline]
    fn charges(&self, part: &Part) -> bool {
        self.spends.has(part.kind) && part.needs > 0
    }
}

/// What all the switches of one place do together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Switching {
    /// The kinds that are first set off, and those that are then set the other way.
    clears: KindSet,
    flips: KindSet,
}

impl Switching {
    /// This, and then one more switch.
    pub fn then(self, kind: Kind, mode: SwitchMode) -> Self {
        let Self { clears, flips } = self;
        let bit = KindSet::of(kind);
        match mode {
            SwitchMode::On => Self { clears: clears | bit, flips: flips | bit },
            SwitchMode::Off => Self { clears: clears | bit, flips: flips & !bit },
            SwitchMode::Toggle => Self { clears, flips: flips ^ bit },
        }
    }

    /// What it does to all other kinds.
    pub fn without(self, kinds: KindSet) -> Self {
        Self { clears: self.clears & !kinds, flips: self.flips & !kinds }
    }

    #[inline]
    pub fn apply(self, switched_on: KindSet) -> KindSet {
        switched_on & !self.clears ^ self.flips
    }

    pub fn may_set_on(self) -> KindSet {
        self.apply(KindSet::NONE)
    }

    pub fn may_set_off(self) -> KindSet {
        !self.apply(KindSet::ALL)
    }

    pub fn touches(self) -> KindSet {
        self.clears | self.flips
    }
}
