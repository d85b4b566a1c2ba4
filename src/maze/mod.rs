//! The model: a maze, a route through it, and the one definition of a legal move.

mod builder;
mod cell;
mod outcome;
mod route;
mod walk;

use std::borrow::Cow;
use std::fmt;

use rustc_hash::FxHashMap;

pub use builder::{MazeBuilder, MazeError};
pub(crate) use cell::code;
pub use cell::{Cell, Direction, Kind, Position};
pub use outcome::{Outcome, Solution, Stopped};
pub use route::{Leg, Route};
pub(crate) use walk::Walk;
pub use walk::{Action, Event, Obstacle, RouteError};

/// The most cells that a maze may have.
pub(crate) const MAX_CELLS: usize = 1 << 28;
/// Wall bytes after the frame, so that a vector load may start at any cell.
pub(crate) const SLACK: usize = 128;

/// What is asked of a maze. It prints as `escape`, `collect` or `loot`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// Fewest moves until a walker stands on an exit.
    Escape,
    /// Fewest moves until a key of every kind that lies in the maze has been picked up.
    Collect,
    /// Most treasures that can be picked up.
    Loot,
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Escape => "escape",
            Self::Collect => "collect",
            Self::Loot => "loot",
        })
    }
}

/// A door, which may cover several cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Door {
    /// Its first cell, which identifies it.
    pub id: usize,
    pub kind: Kind,
    pub needs: u32,
    /// The kinds of switch that open it: its own, and any that an editor links to it.
    pub switches: u64,
}

impl Door {
    /// Whether a walker can pass with these keys in hand and these kinds of switch fired.
    pub fn yields_to(self, keys: &[u32; Kind::COUNT], fired: u64) -> bool {
        fired & self.switches != 0 || keys[self.kind.index()] >= self.needs
    }
}

/// A grid with its walkers, its rules and its goal.
///
/// Make one with [`parse`](crate::parse), a [`Reader`](crate::Reader) or a [`MazeBuilder`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maze {
    height: usize,
    width: usize,
    /// One [`code`] a cell. A row of walls lies above and below, and one wall ends each row, so a step
    /// needs no bounds test. Inside the crate, a "cell" is an index into this.
    pub(crate) codes: Vec<u8>,
    goal: Goal,
    /// Empty when the walker starts outside.
    pub(crate) starts: Vec<usize>,
    pub(crate) held: Vec<Kind>,
    /// The kinds that doors use up.
    pub(crate) spent: u64,
    /// By cell, the doors that are more than one cell needing one key.
    pub(crate) special_doors: FxHashMap<usize, Door>,
    pub(crate) teleporters: FxHashMap<usize, usize>,
    has_one_ways: bool,
    pub(crate) switches: Vec<(usize, Kind)>,
    /// By cell, the kinds of switch that fire when a walker stands there.
    pub(crate) triggers: FxHashMap<usize, u64>,
    names: FxHashMap<Kind, String>,
}

impl Maze {
    /// Takes framed `codes` that hold no teleporter or one-way cell.
    pub(crate) fn from_codes(height: usize, width: usize, codes: Vec<u8>, goal: Goal) -> Self {
        debug_assert_eq!(codes.len(), Self::framed_len(height, width));
        Self {
            height,
            width,
            codes,
            goal,
            starts: Vec::new(),
            held: Vec::new(),
            spent: 0,
            special_doors: FxHashMap::default(),
            teleporters: FxHashMap::default(),
            has_one_ways: false,
            switches: Vec::new(),
            triggers: FxHashMap::default(),
            names: FxHashMap::default(),
        }
    }

    pub(crate) fn framed_len(height: usize, width: usize) -> usize {
        (height + 2) * (width + 1) + SLACK
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// What [`solve`](crate::solve) answers.
    pub fn goal(&self) -> Goal {
        self.goal
    }

    /// Asks another question of the maze.
    ///
    /// # Errors
    /// [`MazeError::OutsideNeedsLoot`] if the walker starts outside and `goal` counts moves.
    pub fn set_goal(&mut self, goal: Goal) -> Result<(), MazeError> {
        if self.starts_outside() && goal != Goal::Loot {
            return Err(MazeError::OutsideNeedsLoot);
        }
        self.goal = goal;
        Ok(())
    }

    /// What lies at a position, or `None` outside the maze.
    pub fn get(&self, at: impl Into<Position>) -> Option<Cell> {
        self.checked_cell(at.into()).map(|cell| self.content(cell))
    }

    /// Where the walkers start. There is none if the walker starts outside.
    pub fn starts(&self) -> impl ExactSizeIterator<Item = Position> {
        self.starts.iter().map(|&cell| self.position(cell))
    }

    /// The name of a kind: the one that it was given, else its letter, else its index.
    pub fn kind_name(&self, kind: Kind) -> Cow<'_, str> {
        match self.names.get(&kind) {
            Some(name) => name.into(),
            None if kind.0 < 26 => char::from(b'a' + kind.0).to_string().into(),
            None => kind.0.to_string().into(),
        }
    }

    /// The kinds of the keys, doors and switches in the maze, in order. Takes time linear in the cells.
    pub fn kinds(&self) -> impl Iterator<Item = Kind> + use<> {
        let lettered = self.codes.iter().filter(|&&byte| byte >= code::KEY).map(|&byte| code::kind(byte));
        let all = lettered.chain(self.switches.iter().map(|switch| switch.1));
        kinds_in(all.fold(0, |set, kind| set | kind.bit()))
    }

    /// Makes the doors of a kind use up their keys, and then stay open.
    pub fn spend(&mut self, kind: Kind) {
        self.spent |= kind.bit();
    }

    /// Whether the doors of a kind use up their keys.
    pub fn is_spent(&self, kind: Kind) -> bool {
        self.spent & kind.bit() != 0
    }

    /// Turns the 3 x 3 floor around a lone start into four starts with a cross of walls between them, as
    /// part 2 of Advent of Code 2019, day 18 does.
    ///
    /// # Errors
    /// [`MazeError::CannotSplit`] unless there is one start, with plain floor all around it.
    pub fn split_start(&mut self) -> Result<(), MazeError> {
        let (&[centre], stride) = (self.starts.as_slice(), self.stride()) else {
            return Err(MazeError::CannotSplit);
        };
        let is_plain = |cell: usize| {
            self.codes[cell] == code::FLOOR
                && !self.triggers.contains_key(&cell)
                && !self.teleporters.values().any(|&target| target == cell)
        };
        let rows = [centre - stride, centre, centre + stride];
        if !rows.iter().all(|&middle| is_plain(middle) && is_plain(middle - 1) && is_plain(middle + 1)) {
            return Err(MazeError::CannotSplit);
        }
        for cell in rows.into_iter().chain([centre - 1, centre + 1]) {
            self.codes[cell] = code::WALL;
        }
        self.starts = vec![rows[0] - 1, rows[0] + 1, rows[2] - 1, rows[2] + 1];
        Ok(())
    }

    pub(crate) fn starts_outside(&self) -> bool {
        self.starts.is_empty()
    }

    pub(crate) fn stride(&self) -> usize {
        self.width + 1
    }

    pub(crate) fn cell(&self, at: Position) -> usize {
        (at.row + 1) * self.stride() + at.column
    }

    pub(crate) fn checked_cell(&self, at: Position) -> Option<usize> {
        (at.row < self.height && at.column < self.width).then(|| self.cell(at))
    }

    pub(crate) fn position(&self, cell: usize) -> Position {
        let (cell, stride) = (cell as u32, self.stride() as u32);
        Position { row: (cell / stride - 1) as usize, column: (cell % stride) as usize }
    }

    /// The cells from the first of the top row to the last of the bottom row, with the walls between rows.
    pub(crate) fn cells(&self) -> std::ops::Range<usize> {
        self.stride()..(self.height + 1) * self.stride()
    }

    pub(crate) fn cells_of(&self, byte: u8) -> impl Iterator<Item = usize> {
        memchr::memchr_iter(byte, &self.codes)
    }

    pub(crate) fn beside(&self, cell: usize, direction: Direction) -> usize {
        match direction {
            Direction::Up => cell - self.stride(),
            Direction::Down => cell + self.stride(),
            Direction::Left => cell - 1,
            Direction::Right => cell + 1,
        }
    }

    /// Each way in from outside: a border cell, and the direction that enters it.
    pub(crate) fn border(&self) -> impl Iterator<Item = (Position, Direction)> {
        let cell = |row, column| Position { row, column };
        let ends =
            move |row| [(cell(row, 0), Direction::Right), (cell(row, self.width - 1), Direction::Left)];
        let caps = move |column| {
            [(cell(0, column), Direction::Down), (cell(self.height - 1, column), Direction::Up)]
        };
        (0..self.height).flat_map(ends).chain((0..self.width).flat_map(caps))
    }

    pub(crate) fn content(&self, cell: usize) -> Cell {
        match self.codes[cell] {
            code::FLOOR => Cell::Floor,
            code::WALL => Cell::Wall,
            code::EXIT => Cell::Exit,
            code::TREASURE => Cell::Treasure,
            code::TELEPORTER => Cell::Teleporter(self.position(self.teleporters[&cell])),
            byte if code::is_door(byte) => Cell::Door(code::kind(byte)),
            byte if code::is_key(byte) => Cell::Key(code::kind(byte)),
            byte => Cell::OneWay(Direction::ALL[usize::from(byte & 3)]),
        }
    }

    /// The door that covers a door cell.
    pub(crate) fn door(&self, cell: usize) -> Door {
        let kind = code::kind(self.codes[cell]);
        let plain = Door { id: cell, kind, needs: 1, switches: kind.bit() };
        self.special_doors.get(&cell).copied().unwrap_or(plain)
    }

    /// The kinds of switch that fire when a walker stands on a cell.
    pub(crate) fn trigger(&self, cell: usize) -> u64 {
        self.triggers.get(&cell).copied().unwrap_or(0)
    }

    /// How many keys of each kind are held at the start.
    pub(crate) fn held_counts(&self) -> [u32; Kind::COUNT] {
        let mut counts = [0; Kind::COUNT];
        self.held.iter().for_each(|kind| counts[kind.index()] += 1);
        counts
    }

    /// How many keys of each kind lie in the maze.
    pub(crate) fn key_counts(&self) -> [u32; Kind::COUNT] {
        let mut counts = [0; Kind::COUNT];
        for &byte in self.codes.iter().filter(|&&byte| code::is_key(byte)) {
            counts[code::kind(byte).index()] += 1;
        }
        counts
    }

    /// The kinds of the keys that lie in the maze.
    pub(crate) fn key_kinds(&self) -> u64 {
        self.codes
            .iter()
            .filter(|&&byte| code::is_key(byte))
            .fold(0, |set, &byte| set | code::kind(byte).bit())
    }

    /// A bit for each kind that has a switch.
    pub(crate) fn switch_kinds(&self) -> u64 {
        self.switches.iter().fold(0, |kinds, switch| kinds | switch.1.bit())
    }

    /// Whether some move may have no opposite.
    pub(crate) fn is_directed(&self) -> bool {
        self.has_one_ways || !self.teleporters.is_empty()
    }

    /// Whether keys are kept and every move can be taken back, so that nothing a walker does can hurt.
    pub(crate) fn is_reversible(&self) -> bool {
        self.spent == 0 && !self.is_directed()
    }
}

/// The indices of the set bits, lowest first.
pub(crate) fn bits(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

pub(crate) fn kinds_in(set: u64) -> impl Iterator<Item = Kind> {
    bits(set).map(|index| Kind(index as u8))
}
