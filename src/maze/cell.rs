//! Positions, directions, kinds of key, and what a cell can hold.

use std::fmt;

use super::bits::bits;

/// A place in a maze, counted from 0 at the top left. It prints as `[row, column]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Position {
    /// Rows below the top one.
    pub row: usize,
    /// Columns right of the leftmost one.
    pub column: usize,
}

impl From<(usize, usize)> for Position {
    fn from((row, column): (usize, usize)) -> Self {
        Self { row, column }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}, {}]", self.row, self.column)
    }
}

/// One step. It prints as `U`, `D`, `L` or `R`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Towards row 0.
    Up,
    /// Away from row 0.
    Down,
    /// Towards column 0.
    Left,
    /// Away from column 0.
    Right,
}

impl Direction {
    pub(crate) const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The direction written `U`, `D`, `L` or `R`, in either case.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.letter() == letter.to_ascii_uppercase())
    }

    pub(crate) fn letter(self) -> char {
        char::from(b"UDLR"[self as usize])
    }

    /// By the low two bits. Unlike a lookup in `ALL`, this compiles to nothing, so loops over it vectorise.
    pub(crate) fn from_index(index: u8) -> Self {
        match index & 3 {
            0 => Self::Up,
            1 => Self::Down,
            2 => Self::Left,
            _ => Self::Right,
        }
    }

    /// How it changes the column and the row.
    #[cfg(any(feature = "editors", feature = "pictures"))]
    pub(crate) fn offset<T: From<i8>>(self) -> (T, T) {
        let (x, y) = [(0, -1), (0, 1), (-1, 0), (1, 0)][self as usize];
        (T::from(x), T::from(y))
    }

    pub(crate) fn opposite(self) -> Self {
        Self::from_index(self as u8 ^ 1)
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Write::write_char(f, self.letter())
    }
}

/// What ties keys and switches to their doors. In text, kinds 0 to 25 are the letters `a` to `z`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Kind(pub(crate) u8);

impl Kind {
    pub(crate) const COUNT: usize = 256;

    /// The kind with this index, or `None` past the limit of 256 kinds.
    pub fn new(index: usize) -> Option<Self> {
        (index < Self::COUNT).then_some(Self(index as u8))
    }

    /// The kind of an ASCII letter, in either case.
    pub fn from_letter(letter: char) -> Option<Self> {
        letter.is_ascii_alphabetic().then(|| Self(letter.to_ascii_lowercase() as u8 - b'a'))
    }

    /// The number that [`Kind::new`] takes.
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    /// For one of the first 64 kinds, which are all that a mask of one word can hold.
    pub(crate) fn bit(self) -> u64 {
        1 << self.0
    }
}

/// The kinds in a mask.
pub(crate) fn kinds_in(set: u64) -> impl Iterator<Item = Kind> + Clone {
    bits(set).map(|index| Kind(index as u8))
}

/// What a cell holds. Starts and switches lie on top of a cell, and are not cells themselves.
///
/// Where several things share a cell, this is its door, exit or one-way cell, or else its first key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cell {
    /// Free to walk on.
    Floor,
    /// Never entered.
    Wall,
    /// Meets [`Goal::Escape`](crate::Goal::Escape); floor for the other goals.
    Exit,
    /// Counted by [`Goal::Loot`](crate::Goal::Loot); floor for the other goals.
    Treasure,
    /// Picked up, once, by stepping on it.
    Key(Kind),
    /// Entered only while its [`Lock`](crate::Lock) is met. This is the lock's first kind.
    Door(Kind),
    /// Entered and left only in this direction.
    OneWay(Direction),
    /// Puts the walker on this position in the same move. A door that is added on its cell locks it.
    Teleporter(Position),
}

/// The byte that stores a cell. Vector code tells classes of cell apart by comparing ranges.
pub(crate) mod code {
    use super::Kind;

    pub const FLOOR: u8 = 0;
    pub const WALL: u8 = 1;
    pub const EXIT: u8 = 2;
    pub const TREASURE: u8 = 3;
    pub const TELEPORTER: u8 = 4;
    /// Plus the direction.
    pub const ONE_WAY: u8 = 8;
    /// The kinds that a byte can tell. The side tables hold the keys and doors of all others.
    pub const KINDS: usize = 64;
    /// Plus the kind.
    pub const KEY: u8 = 64;
    /// Plus the kind.
    pub const DOOR: u8 = 128;
    pub const LAST_DOOR: u8 = DOOR + (KINDS - 1) as u8;

    pub fn of_key(kind: Kind) -> u8 {
        KEY + kind.0 % KINDS as u8
    }

    pub fn of_door(kind: Kind) -> u8 {
        DOOR + kind.0 % KINDS as u8
    }

    pub fn can_tell(kind: Kind) -> bool {
        kind.index() < KINDS
    }

    pub fn is_key(code: u8) -> bool {
        code & 0xC0 == KEY
    }

    pub fn is_door(code: u8) -> bool {
        code >= DOOR
    }

    pub fn is_one_way(code: u8) -> bool {
        code & !3 == ONE_WAY
    }

    /// The kind of a key or a door that is in no side table.
    pub fn kind(code: u8) -> Kind {
        Kind(code & 63)
    }
}
