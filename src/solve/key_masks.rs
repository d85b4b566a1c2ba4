//! Keys and locks compiled to bit masks: a key gives one bit, and a lock is met by all of some.
//!
//! A kind of which any one key is enough has one bit. A kind of which locks need every key has a bit for each.

use rustc_hash::FxHashMap;

use super::planes::Planes;
use crate::maze::{Goal, Kind, Lock, Maze, Part, WORD_BITS, bits, code};
use crate::task::{Feature, Features, features};

pub struct KeyMasks<'a> {
    maze: &'a Maze,
    held_kinds: u64,
    /// If some lock needs more than one key of a kind.
    counted: Option<Box<CountedKeys>>,
}

struct CountedKeys {
    held: [u32; Kind::COUNT],
    lying: [u32; Kind::COUNT],
    /// By kind, the bits of its keys.
    of_kind: [u64; WORD_BITS],
    /// By cell, the bits of the keys that have one each.
    of_cell: FxHashMap<usize, u64>,
    /// The kinds whose keys have.
    split_kinds: u64,
    /// A bit that no key gives.
    never: u64,
}

impl<'a> KeyMasks<'a> {
    /// A set of keys that only grows cannot tell of anything that is lost or shut.
    const ACCEPTS: Features = features! {
        SeveralWalkers, CountedKeys, CompoundLocks, LockedExits, SharedCells, Edges, OneWayCells, Stairs,
        Teleporters,
    };

    /// `None` also if a lock needs some but not all of a kind's keys, or if the bits run out.
    pub fn of(planes: &Planes<'a>, features: Features) -> Option<Self> {
        let maze = planes.maze;
        features.are_within(Self::ACCEPTS).then_some(())?;
        let counted =
            if features.has(Feature::CountedKeys) { Some(CountedKeys::of(planes)?.into()) } else { None };
        Some(Self { maze, held_kinds: maze.held.iter().fold(0, |kinds, kind| kinds | kind.bit()), counted })
    }

    /// The bit of each key on a cell.
    pub fn keys_at(&self, cell: usize) -> impl Iterator<Item = u64> {
        bits(self.given_at(cell)).map(|bit| 1 << bit)
    }

    /// The bits of all keys on a cell.
    #[inline]
    pub fn given_at(&self, cell: usize) -> u64 {
        let byte = self.maze.codes[cell];
        let kinds = match self.maze.special_items.get(&cell) {
            Some(items) => {
                items.iter().filter_map(|item| item.kind()).fold(0, |kinds, kind| kinds | kind.bit())
            }
            None => u64::from(code::is_key(byte)) << code::kind(byte).index(),
        };
        let Some(counted) = &self.counted else { return kinds };
        kinds & !counted.split_kinds | counted.of_cell.get(&cell).unwrap_or(&0)
    }

    /// What it takes to step on a cell.
    #[inline]
    pub fn to_enter(&self, cell: usize) -> u64 {
        let maze = self.maze;
        let byte = self.maze.codes[cell];
        match byte {
            code::EXIT => maze
                .locked_exits
                .get(&cell)
                .filter(|exit| exit.blocks)
                .map_or(0, |exit| self.of_lock(&exit.lock)),
            _ if !code::is_door(byte) => 0,
            _ if maze.special_doors.is_empty() && self.counted.is_none() => {
                code::kind(byte).bit() & !self.held_kinds
            }
            _ => self.of_lock(maze.door(cell).lock),
        }
    }

    /// What it takes to meet the goal on a cell; `None` unless it is an exit, and the goal is to escape.
    #[inline]
    pub fn to_leave(&self, cell: usize) -> Option<u64> {
        let lock = || self.maze.locked_exits.get(&cell).map_or(0, |exit| self.of_lock(&exit.lock));
        (self.maze.codes[cell] == code::EXIT && self.maze.goal() == Goal::Escape).then(lock)
    }

    pub fn of_lock(&self, lock: &Lock) -> u64 {
        let of_part = |part: &Part| match &self.counted {
            Some(counted) => match counted.lacking(part) {
                0 => 0,
                lacking if lacking > counted.lying[part.kind.index()] => counted.never,
                _ => counted.of_kind[part.kind.index()],
            },
            None if part.needs == 0 => 0,
            None => part.kind.bit() & !self.held_kinds,
        };
        lock.parts.iter().fold(0, |mask, part| mask | of_part(part))
    }

    /// The bits that a search must keep track of.
    pub fn tracked(&self, planes: &Planes) -> u64 {
        if self.maze.goal() == Goal::Collect {
            return planes.key_kinds;
        }
        let of_exits = self.maze.locked_exits.values().map(|exit| &exit.lock);
        let of_locks = of_exits.chain(self.maze.edges.values().flatten()).map(|lock| self.of_lock(lock));
        planes.doors.cells().map(|cell| self.to_enter(cell)).chain(of_locks).fold(0, |all, mask| all | mask)
            & self.given(planes)
    }

    /// The bits that some key gives.
    fn given(&self, planes: &Planes) -> u64 {
        self.counted
            .as_ref()
            .map_or(planes.key_kinds, |counted| counted.of_kind.iter().fold(0, |all, mask| all | mask))
    }
}

impl CountedKeys {
    fn of(planes: &Planes) -> Option<Self> {
        let maze = planes.maze;
        let held = maze.held_counts();
        let lying = maze.key_counts();
        let of_kind = [0; WORD_BITS];
        let mut this = Self { held, lying, of_kind, of_cell: FxHashMap::default(), split_kinds: 0, never: 0 };
        let mut any_one = if maze.goal() == Goal::Collect { u64::MAX } else { 0 };
        let locks = planes.doors.cells().map(|cell| maze.door(cell).lock).chain(maze.special_locks());
        for part in locks.flat_map(|lock| &lock.parts) {
            match (this.lacking(part), lying[part.kind.index()]) {
                (0, _) => {}
                (lacking, lying) if lacking > lying => {}
                (1, _) => any_one |= part.kind.bit(),
                (lacking, lying) if lacking == lying => this.split_kinds |= part.kind.bit(),
                _ => return None,
            }
        }
        (any_one & this.split_kinds == 0).then_some(())?;
        let mut spare = bits(!planes.key_kinds | this.split_kinds).map(|bit| 1u64 << bit);
        this.never = spare.next()?;
        for (cell, kind) in maze.keys() {
            let is_split = this.split_kinds & kind.bit() != 0;
            let bit = if is_split { spare.next()? } else { kind.bit() };
            this.of_kind[kind.index()] |= bit;
            if is_split {
                *this.of_cell.entry(cell).or_default() |= bit;
            }
        }
        Some(this)
    }

    /// How many keys must be picked up to meet a part.
    fn lacking(&self, part: &Part) -> u32 {
        part.needs.saturating_sub(self.held[part.kind.index()])
    }
}
