//! What a lock asks for, what a door costs, and what a switch does.

use crate::maze::{Kind, Lock, Part, SwitchMode};

/// What the walkers have, as far as a lock can tell.
pub trait Holdings {
    fn keys(&self, kind: Kind) -> u32;
    fn switched_on(&self) -> u64;

    #[inline]
    fn meets_part(&self, part: &Part) -> bool {
        self.switched_on() & part.switches != 0 || self.keys(part.kind) >= part.needs
    }

    #[inline]
    fn meets(&self, lock: &Lock) -> bool {
        self.switched_on() & lock.shut_by == 0 && lock.parts.iter().all(|part| self.meets_part(part))
    }
}

/// Holdings that are not part of a [`State`](super::State).
#[derive(Clone)]
pub struct Inventory {
    pub keys: [u32; Kind::COUNT],
    pub switched_on: u64,
}

impl Holdings for Inventory {
    #[inline]
    fn keys(&self, kind: Kind) -> u32 {
        self.keys[kind.index()]
    }

    #[inline]
    fn switched_on(&self) -> u64 {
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
    pub spends: u64,
    pub is_exit: bool,
}

impl Gate<'_> {
    /// A gate that `is_paid` asks for no key again.
    #[inline]
    pub fn passage(&self, holdings: &impl Holdings, is_paid: bool) -> Passage {
        let on = holdings.switched_on();
        let mut passage = Passage::Free;
        if on & self.lock.shut_by != 0 {
            return Passage::Shut;
        }
        for part in self.lock.parts.iter().filter(|_| !is_paid) {
            if !holdings.meets_part(part) {
                return Passage::Shut;
            }
            if self.charges(part, on) {
                passage = Passage::Costs;
            }
        }
        passage
    }

    /// The parts whose keys it uses up while these kinds are on.
    pub fn price(&self, switched_on: u64) -> impl Iterator<Item = &Part> + Clone {
        self.lock.parts.iter().filter(move |part| self.charges(part, switched_on))
    }

    #[inline]
    fn charges(&self, part: &Part, switched_on: u64) -> bool {
        self.spends & part.kind.bit() != 0 && switched_on & part.switches == 0 && part.needs > 0
    }
}

/// What all the switches of one place do together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Switching {
    /// The kinds that are first set off, and those that are then set the other way.
    clears: u64,
    flips: u64,
}

impl Switching {
    /// This, and then one more switch.
    pub fn then(self, kind: Kind, mode: SwitchMode) -> Self {
        let Self { clears, flips } = self;
        let bit = kind.bit();
        match mode {
            SwitchMode::On => Self { clears: clears | bit, flips: flips | bit },
            SwitchMode::Off => Self { clears: clears | bit, flips: flips & !bit },
            SwitchMode::Toggle => Self { clears, flips: flips ^ bit },
        }
    }

    #[inline]
    pub fn apply(self, switched_on: u64) -> u64 {
        switched_on & !self.clears ^ self.flips
    }

    pub fn may_set_on(self) -> u64 {
        self.apply(0)
    }

    pub fn may_set_off(self) -> u64 {
        !self.apply(u64::MAX)
    }

    pub fn touches(self) -> u64 {
        self.clears | self.flips
    }
}
