//! Places and rectangles in an editor's own coordinates, which may be negative.

use crate::maze::{MAX_CELLS, Position};
use crate::read::text::{ParseError, ParseErrorKind, malformed};

/// A row and a column.
pub type Coord = (i32, i32);
/// An `x` and a `y`.
pub type Point = (f64, f64);

/// No coordinate is further from 0 than this, so that sums of two cannot overflow.
const FARTHEST: f64 = (1 << 29) as f64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    pub top: i32,
    pub left: i32,
    pub bottom: i32,
    pub right: i32,
}

impl Area {
    pub fn of(coord: Coord) -> Self {
        Self { top: coord.0, left: coord.1, bottom: coord.0 + 1, right: coord.1 + 1 }
    }

    pub fn with(self, other: Self) -> Self {
        let Self { top, left, bottom, right } = self;
        Self {
            top: top.min(other.top),
            left: left.min(other.left),
            bottom: bottom.max(other.bottom),
            right: right.max(other.right),
        }
    }

    pub fn contains(self, (row, column): Coord) -> bool {
        (self.top..self.bottom).contains(&row) && (self.left..self.right).contains(&column)
    }

    /// A place's position, counted from the top left corner; `None` outside.
    pub fn position(self, coord: Coord) -> Option<Position> {
        self.contains(coord).then(|| ((coord.0 - self.top) as usize, (coord.1 - self.left) as usize).into())
    }

    /// The place at a row and a column from the top left corner.
    pub fn coord(self, [row, column]: [usize; 2]) -> Coord {
        (self.top + whole(row as f64), self.left + whole(column as f64))
    }

    pub fn coords(self) -> impl Iterator<Item = Coord> {
        (self.top..self.bottom).flat_map(move |row| (self.left..self.right).map(move |column| (row, column)))
    }

    pub fn is_on_border(self, (row, column): Coord) -> bool {
        row == self.top || row == self.bottom - 1 || column == self.left || column == self.right - 1
    }

    /// The height and the width, if a maze may have them.
    pub fn size(self) -> Result<(usize, usize), ParseError> {
        let height = (self.bottom - self.top).max(0) as usize;
        let width = (self.right - self.left).max(0) as usize;
        match height.saturating_mul(width) {
            0 => Err(malformed("the level has no cells")),
            1..=MAX_CELLS => Ok((height, width)),
            _ => Err(ParseError::new(
                ParseErrorKind::Limit,
                format!("a level of {height} x {width} is past the limit of 2^28 cells"),
            )
            .with_remedy("look for something placed far from the rest, or check one level at a time")),
        }
    }
}

/// The whole number of cells below a coordinate.
pub fn whole(cells: f64) -> i32 {
    cells.floor().clamp(-FARTHEST, FARTHEST) as i32
}
