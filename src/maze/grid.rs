//! A maze as data: a byte for each cell, and side tables for all that a byte cannot say.

use std::borrow::Cow;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::cell::{Cell, Direction, Kind, Position, code};
use super::error::MazeError;
use super::goal::Goal;
use super::item::{Item, Switch};
use super::kind_set::KindSet;
use super::lock::Lock;
use super::maps::{MapPosition, Maps};
use crate::budget::{Meter, Metered};

/// The most cells that a maze may have.
pub(crate) const MAX_CELLS: usize = 1 << 28;
/// The units of work in adding an entry to a large side table.
pub(crate) const WORK_PER_ENTRY: usize = 64;
/// Wall bytes after the frame, so that a vector load may start at any cell.
const SLACK: usize = 128;

/// A door, which may cover several cells or lie on an edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Door<'a> {
    /// No other door of the maze has it.
    pub id: usize,
    /// Its first cell; on an edge, the one above it or to its left.
    pub cell: usize,
    pub lock: &'a Lock,
}

/// What lies between two neighbouring cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Edge<'a> {
    Wall,
    Door(Door<'a>),
}

/// One cell of a door that its byte cannot tell. On a teleporter, it is that one's lock.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct DoorCell {
    pub first: usize,
    pub lock: Arc<Lock>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct LockedExit {
    pub lock: Lock,
    pub blocks: bool,
}

/// A grid with its walkers, its rules and its goal.
///
/// Take one from a [`Case`](crate::Case), or make one with [`parse`](crate::parse) or a [`MazeBuilder`](crate::MazeBuilder).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maze {
    pub(crate) height: usize,
    pub(crate) width: usize,
    /// One [`code`] a cell. A row of walls lies above and below, and one wall ends each row, so a step
    /// needs no bounds test. Inside the crate, a "cell" is an index into this.
    pub(crate) codes: Vec<u8>,
    pub(crate) goal: Goal,
    /// Empty when the walker starts outside.
    pub(crate) starts: Vec<usize>,
    pub(crate) held: Vec<Kind>,
    /// The kinds that doors use up.
    pub(crate) spent: KindSet,
    pub(crate) special_doors: FxHashMap<usize, DoorCell>,
    pub(crate) locked_exits: FxHashMap<usize, LockedExit>,
    /// By cell, all its keys and treasures, wherever its byte does not tell them.
    pub(crate) special_items: FxHashMap<usize, Vec<Item>>,
    /// By pair of cells, the lower first: a door's lock, or `None` for a wall.
    pub(crate) edges: FxHashMap<(usize, usize), Option<Lock>>,
    pub(crate) teleporters: FxHashMap<usize, usize>,
    pub(crate) has_one_ways: bool,
    pub(crate) switches: Vec<Switch>,
    pub(crate) names: FxHashMap<Kind, String>,
    /// The cells on which a reader found something that it did not understand. Only pictures look at them.
    pub(crate) unknown_cells: Vec<usize>,
    pub(crate) maps: Maps,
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
            spent: KindSet::NONE,
            special_doors: FxHashMap::default(),
            locked_exits: FxHashMap::default(),
            special_items: FxHashMap::default(),
            edges: FxHashMap::default(),
            teleporters: FxHashMap::default(),
            has_one_ways: false,
            switches: Vec::new(),
            names: FxHashMap::default(),
            unknown_cells: Vec::new(),
            maps: Maps::default(),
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

    /// The kinds of the keys, locks and switches in the maze, in order. Takes time linear in the cells.
    pub fn kinds(&self) -> impl Iterator<Item = Kind> + use<> {
        let of_exits = self.locked_exits.values().map(|exit| exit.lock.kinds()).collect();
        (self.key_kinds() | self.door_kinds() | of_exits | self.switch_kinds()).iter()
    }

    /// The maps of a game, the first one first: each as its file, or as its name in LDtk. Any other maze has none.
    ///
    /// A game's maps lie in one maze with walls between them, and the first at the top left. All positions in this crate's
    /// types are those of the whole maze, and [`locate`](Self::locate) makes them those of a map, as reports give them.
    pub fn maps(&self) -> impl ExactSizeIterator<Item = &str> {
        self.maps.of_game().iter().map(|map| map.path.as_str())
    }

    /// Which of the [`maps`](Self::maps) holds a position, if there are any, and the position within it.
    pub fn locate(&self, at: impl Into<Position>) -> (Option<&str>, Position) {
        let MapPosition { at, map, .. } = self.maps.locate(at.into());
        (map.map(|map| map.path.as_str()), at)
    }

    /// A cell as reports name it.
    pub(crate) fn place(&self, cell: usize) -> MapPosition<'_> {
        self.maps.locate(self.position(cell))
    }

    /// Makes the doors of a kind use up their keys, and then stay open.
    pub fn spend(&mut self, kind: Kind) {
        self.spent.insert(kind);
    }

    /// Whether the doors of a kind use up their keys.
    pub fn is_spent(&self, kind: Kind) -> bool {
        self.spent.has(kind)
    }

    /// Turns the 3 x 3 floor around a lone start into four starts with a cross of walls between them, as
    /// part 2 of Advent of Code 2019, day 18 does.
    ///
    /// # Errors
    /// [`MazeError::CannotSplit`] unless there is one start, with plain floor all around it.
    pub fn split_start(&mut self) -> Result<(), MazeError> {
        let stride = self.stride();
        let &[centre] = self.starts.as_slice() else {
            return Err(MazeError::CannotSplit);
        };
        let is_plain = |cell: usize| {
            if self.codes[cell] != code::FLOOR {
                return false;
            }
            let around = Direction::ALL.map(|direction| self.beside(cell, direction));
            let is_near = |switch: &Switch| {
                switch.cell == cell
                    || (self.codes[switch.cell] == code::WALL && around.contains(&switch.cell))
            };
            !self.switches.iter().any(is_near) && !self.teleporters.values().any(|&target| target == cell)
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
        let cell = cell as u32;
        let stride = self.stride() as u32;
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
            byte if code::is_one_way(byte) => Cell::OneWay(Direction::from_index(byte)),
            byte @ code::KEY..code::DOOR => {
                Cell::Key(self.items(cell).iter().find_map(|item| item.kind()).unwrap_or(code::kind(byte)))
            }
            code::DOOR..=code::LAST_DOOR => Cell::Door(self.door(cell).lock.first_kind()),
            byte => unreachable!("no cell has the code {byte}"),
        }
    }

    /// Whether a door covers a cell, which may be a teleporter's.
    #[inline]
    pub(crate) fn has_door(&self, cell: usize) -> bool {
        let byte = self.codes[cell];
        code::is_door(byte) || (byte == code::TELEPORTER && self.special_doors.contains_key(&cell))
    }

    pub(crate) fn locked_teleporters(&self) -> impl Iterator<Item = usize> {
        let teleporters = (!self.special_doors.is_empty()).then(|| self.teleporters.keys().copied());
        teleporters.into_iter().flatten().filter(|&cell| self.has_door(cell))
    }

    /// The door of a cell that [has one](Self::has_door).
    #[inline]
    pub(crate) fn door(&self, cell: usize) -> Door<'_> {
        match self.special_doors.get(&cell) {
            Some(door) => Door { id: door.first, cell: door.first, lock: &door.lock },
            None => Door { id: cell, cell, lock: Lock::one_key(code::kind(self.codes[cell])) },
        }
    }

    /// What lies between two neighbouring cells, if anything.
    #[inline]
    pub(crate) fn edge(&self, a: usize, b: usize) -> Option<Edge<'_>> {
        if self.edges.is_empty() {
            return None;
        }
        let cell = a.min(b);
        let other = a.max(b);
        let id = self.codes.len() + 2 * cell + usize::from(other == cell + 1);
        Some(
            self.edges
                .get(&(cell, other))?
                .as_ref()
                .map_or(Edge::Wall, |lock| Edge::Door(Door { id, cell, lock })),
        )
    }

    /// The keys and treasures on a cell.
    #[inline]
    pub(crate) fn items(&self, cell: usize) -> &[Item] {
        self.special_items.get(&cell).map_or_else(|| Item::of_code(self.codes[cell]), Vec::as_slice)
    }

    /// Makes each door need every key of its kind, and at least one.
    pub(crate) fn require_every_key(&mut self, meter: &mut Meter) -> Metered<()> {
        let counts = self.key_counts();
        let mut locks = FxHashMap::default();
        for cell in self.cells().filter(|&cell| code::is_door(self.codes[cell])) {
            meter.tick(WORK_PER_ENTRY)?;
            let kind = code::kind(self.codes[cell]);
            if let needs @ 2.. = counts[kind.index()] {
                let lock = locks.entry(kind).or_insert_with(|| Arc::new(Lock::keys(kind, needs)));
                meter.grow_map(&mut self.special_doors, 1)?;
                self.special_doors.insert(cell, DoorCell { first: cell, lock: Arc::clone(lock) });
            }
        }
        Ok(())
    }

    /// How many keys of each kind are held at the start.
    pub(crate) fn held_counts(&self) -> [u32; Kind::COUNT] {
        count_kinds(self.held.iter().copied())
    }

    /// The cell and the kind of every key that lies in the maze, in no order.
    pub(crate) fn keys(&self) -> impl Iterator<Item = (usize, Kind)> {
        let plain = (self.codes.iter().enumerate())
            .filter(|&(cell, &byte)| code::is_key(byte) && !self.special_items.contains_key(&cell));
        plain.map(|(cell, &byte)| (cell, code::kind(byte))).chain(self.special_keys())
    }

    /// The keys that the side table holds.
    pub(crate) fn special_keys(&self) -> impl Iterator<Item = (usize, Kind)> {
        (self.special_items.iter())
            .flat_map(|(&cell, items)| items.iter().filter_map(move |item| Some((cell, item.kind()?))))
    }

    /// The cell of every treasure, in no order.
    pub(crate) fn treasures(&self) -> impl Iterator<Item = usize> {
        let plain = self.cells_of(code::TREASURE).filter(|cell| !self.special_items.contains_key(cell));
        plain.chain(self.special_items.iter().flat_map(|(&cell, items)| {
            items.iter().filter(|&&item| item == Item::Treasure).map(move |_| cell)
        }))
    }

    /// How many keys of each kind lie in the maze.
    pub(crate) fn key_counts(&self) -> [u32; Kind::COUNT] {
        count_kinds(self.keys().map(|key| key.1))
    }

    /// The kinds of the keys that lie in the maze.
    pub(crate) fn key_kinds(&self) -> KindSet {
        self.keys().map(|key| key.1).collect()
    }

    /// The kinds in the locks of doors.
    pub(crate) fn door_kinds(&self) -> KindSet {
        self.plain_door_kinds() | self.special_door_locks().map(Lock::kinds).collect()
    }

    /// The kinds of the doors that are in no side table.
    pub(crate) fn plain_door_kinds(&self) -> KindSet {
        if self.special_doors.is_empty() {
            let bit = |&byte: &u8| u64::from(code::is_door(byte)) << code::kind(byte).index();
            return KindSet::of_mask(self.codes.iter().map(bit).fold(0, |kinds, bit| kinds | bit));
        }
        let is_plain =
            |&(cell, &byte): &(usize, &u8)| code::is_door(byte) && !self.special_doors.contains_key(&cell);
        self.codes.iter().enumerate().filter(is_plain).map(|(_, &byte)| code::kind(byte)).collect()
    }

    /// By kind, the most keys that one lock needs, and at least 1.
    pub(crate) fn largest_needs(&self) -> [u32; Kind::COUNT] {
        let mut needs = [1; Kind::COUNT];
        for part in self.special_locks().flat_map(|lock| &lock.parts) {
            needs[part.kind.index()] = needs[part.kind.index()].max(part.needs);
        }
        needs
    }

    /// The kinds that have a switch.
    pub(crate) fn switch_kinds(&self) -> KindSet {
        self.switches.iter().map(|switch| switch.kind).collect()
    }

    /// The kinds that some key drops.
    pub(crate) fn dropped_kinds(&self) -> KindSet {
        self.special_items.values().flatten().map(|item| item.drops()).collect()
    }

    /// The kinds that shut some lock while they are on.
    pub(crate) fn shutting_kinds(&self) -> KindSet {
        self.special_locks().map(|lock| lock.shut_by).collect()
    }

    /// The locks that the side tables hold, some more than once. All others need one key.
    pub(crate) fn special_locks(&self) -> impl Iterator<Item = &Lock> {
        self.special_door_locks().chain(self.locked_exits.values().map(|exit| &exit.lock))
    }

    pub(crate) fn special_door_locks(&self) -> impl Iterator<Item = &Lock> {
        self.special_doors.values().map(|door| &*door.lock).chain(self.edges.values().flatten())
    }
}

fn count_kinds(kinds: impl Iterator<Item = Kind>) -> [u32; Kind::COUNT] {
    let mut counts = [0; Kind::COUNT];
    for kind in kinds {
        counts[kind.index()] += 1;
    }
    counts
}
