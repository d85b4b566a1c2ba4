//! Where a maze's walls, keys, doors and exits are, and how keys fit doors.

use fearless_simd::Level;
use rustc_hash::FxHashMap;

use super::bitgrid::Plane;
use crate::budget::{Meter, Metered};
use crate::maze::{Goal, Kind, Maze, code};

pub struct Survey<'a> {
    pub maze: &'a Maze,
    /// The vector instructions to use.
    pub level: Level,
    pub walls: Plane,
    pub keys: Plane,
    pub doors: Plane,
    /// The kinds of the keys in the maze.
    pub key_kinds: u64,
}

impl<'a> Survey<'a> {
    pub fn new(maze: &'a Maze, level: Level, meter: &mut Meter) -> Metered<Self> {
        let keys = Plane::of(level, &maze.codes, code::KEY..=code::DOOR - 1, meter)?;
        let key_kinds = keys.cells().fold(0, |kinds, cell| kinds | code::kind(maze.codes[cell]).bit());
        let walls = Plane::of(level, &maze.codes, code::WALL..=code::WALL, meter)?;
        let doors = Plane::of(level, &maze.codes, code::DOOR..=u8::MAX, meter)?;
        Ok(Self { maze, level, walls, keys, doors, key_kinds })
    }

    pub fn plane_of(&self, byte: u8, meter: &mut Meter) -> Metered<Plane> {
        Plane::of(self.level, &self.maze.codes, byte..=byte, meter)
    }

    pub fn is_goal_exit(&self, cell: usize) -> bool {
        self.maze.codes[cell] == code::EXIT && self.maze.goal() == Goal::Escape
    }
}

/// A maze's keys and doors as bits: a key gives one, and a door needs all of some.
pub enum Locks {
    /// A bit for each kind. Doors of the kinds `held` from the start need nothing.
    ByKind { held: u64 },
    /// A bit for each key, for doors that need every key of their kind.
    ByKey { keys: FxHashMap<usize, u64>, kinds: Vec<u64> },
}

impl Locks {
    /// `None` if a move can hurt, or if what opens a door is more than a set of keys.
    pub fn of(survey: &Survey) -> Option<Self> {
        let maze = survey.maze;
        if !maze.is_reversible() || !maze.triggers.is_empty() {
            return None;
        }
        if maze.special_doors.values().all(|door| door.needs == 1) {
            return Some(Self::ByKind { held: maze.held.iter().fold(0, |held, kind| held | kind.bit()) });
        }
        let counts = maze.key_counts();
        let needs_all = |cell| maze.door(cell).needs == counts[maze.door(cell).kind.index()].max(1);
        let fits = maze.goal() == Goal::Escape && maze.held.is_empty() && survey.keys.count() < 64;
        if !fits || !survey.doors.cells().all(needs_all) {
            return None;
        }
        let keys: FxHashMap<usize, u64> =
            survey.keys.cells().zip(0..).map(|(cell, bit)| (cell, 1 << bit)).collect();
        // No key gives the last bit.
        let mut kinds: Vec<u64> = (0..Kind::COUNT).map(|kind| u64::from(counts[kind] == 0) << 63).collect();
        keys.iter().for_each(|(&cell, bit)| kinds[code::kind(maze.codes[cell]).index()] |= bit);
        Some(Self::ByKey { keys, kinds })
    }

    /// What a cell gives, and what it needs.
    #[inline]
    pub fn at(&self, maze: &Maze, cell: usize) -> (u64, u64) {
        let byte = maze.codes[cell];
        let kind = code::kind(byte);
        match self {
            _ if byte < code::KEY => (0, 0),
            Self::ByKind { .. } if code::is_key(byte) => (kind.bit(), 0),
            Self::ByKind { held } => (0, kind.bit() & !held),
            Self::ByKey { keys, .. } if code::is_key(byte) => (keys[&cell], 0),
            Self::ByKey { kinds, .. } => (0, kinds[kind.index()]),
        }
    }
}
