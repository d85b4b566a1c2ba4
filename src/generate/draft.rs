//! A draft grid: one case while it is being made or shrunk, in symbols that belong to no format.

use crate::budget::{Budget, Meter, Metered};
use crate::search::BreadthFirst;

pub const FLOOR: u8 = b'.';
pub const WALL: u8 = b'#';
pub const START: u8 = b'@';
pub const EXIT: u8 = b'1';
/// In a format of items, this is an item.
pub const TREASURE: u8 = b'$';
pub const UNREACHED: u32 = u32::MAX;

/// A format's first letter is `a` here, its second `b`, and so on.
pub fn key(rank: usize) -> u8 {
    b'a' + rank as u8
}

pub fn door(rank: usize) -> u8 {
    b'A' + rank as u8
}

pub fn rank(symbol: u8) -> Option<usize> {
    symbol.is_ascii_alphabetic().then(|| usize::from(symbol.to_ascii_lowercase() - b'a'))
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Draft {
    pub height: usize,
    pub width: usize,
    pub cells: Vec<u8>,
    pub held: Vec<u8>,
    /// Where there is a deadline, it is the answer plus this. It follows the answer as the case shrinks.
    pub slack: i64,
}

impl Draft {
    pub fn filled(height: usize, width: usize, symbol: u8) -> Self {
        Self { height, width, cells: vec![symbol; height * width], held: Vec::new(), slack: 1 }
    }

    /// Rows parted by `/`, then a space and the keys held, if any.
    pub fn parse(notation: &str) -> Self {
        let (rows, held) = notation.split_once(' ').unwrap_or((notation, ""));
        let height = rows.split('/').count();
        let cells = rows.replace('/', "").into_bytes();
        Self { height, width: cells.len() / height, cells, held: held.into(), slack: 1 }
    }

    /// A draft of another size, with each cell taken from `at(row, column)`.
    pub fn with_cells(&self, height: usize, width: usize, mut at: impl FnMut(usize, usize) -> u8) -> Self {
        let mut cells = Vec::with_capacity(height * width);
        for row in 0..height {
            cells.extend((0..width).map(|column| at(row, column)));
        }
        Self { height, width, cells, held: self.held.clone(), slack: self.slack }
    }

    pub fn at(&self, row: usize, column: usize) -> u8 {
        if row < self.height && column < self.width { self.cells[row * self.width + column] } else { WALL }
    }

    pub fn transposed(&self) -> Self {
        self.with_cells(self.width, self.height, |row, column| self.at(column, row))
    }

    /// One of the eight ways to turn and mirror it.
    pub fn oriented(&self, way: usize) -> Self {
        let flip =
            |index: usize, size: usize, bit: usize| if way & bit == 0 { index } else { size - 1 - index };
        let flipped = self.with_cells(self.height, self.width, |row, column| {
            self.at(flip(row, self.height, 2), flip(column, self.width, 1))
        });
        if way & 4 == 0 { flipped } else { flipped.transposed() }
    }

    pub fn renamed(mut self, new_rank: impl Fn(usize) -> usize) -> Self {
        for symbol in self.cells.iter_mut().chain(&mut self.held) {
            if let Some(old) = rank(*symbol) {
                *symbol = if symbol.is_ascii_lowercase() { key(new_rank(old)) } else { door(new_rank(old)) };
            }
        }
        self
    }

    pub fn replace(&mut self, old: u8, new: u8) {
        for cell in &mut self.cells {
            if *cell == old {
                *cell = new;
            }
        }
    }

    /// The ranks of the letters in use, in order.
    pub fn ranks(&self) -> Vec<usize> {
        let used = self
            .cells
            .iter()
            .chain(&self.held)
            .filter_map(|&symbol| rank(symbol))
            .fold(0, |set, rank| set | 1 << rank);
        crate::maze::bits(used).collect()
    }

    pub fn find(&self, symbol: u8) -> Option<usize> {
        memchr::memchr(symbol, &self.cells)
    }

    pub fn cells_of(&self, symbol: u8) -> Vec<usize> {
        memchr::memchr_iter(symbol, &self.cells).collect()
    }

    pub fn is_on_border(&self, cell: usize) -> bool {
        self.around(cell).count() < 4
    }

    pub fn around(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        let column = (cell as u32 % self.width as u32) as usize;
        let width = self.width;
        let sides = [
            (cell >= width, cell.wrapping_sub(width)),
            (cell + width < self.cells.len(), cell + width),
            (column > 0, cell.wrapping_sub(1)),
            (column + 1 < width, cell + 1),
        ];
        sides.into_iter().filter_map(|(is_inside, side)| is_inside.then_some(side))
    }

    /// Each cell's distance from one, through the symbols that `is_open`.
    pub fn distances(&self, from: usize, is_open: impl Fn(u8) -> bool) -> Vec<u32> {
        let mut budget = Budget::new().memory(usize::MAX);
        self.distances_within(from, is_open, &mut Meter::new(&mut budget)).expect("the budget has no limit")
    }

    fn distances_within(
        &self,
        from: usize,
        is_open: impl Fn(u8) -> bool,
        meter: &mut Meter,
    ) -> Metered<Vec<u32>> {
        let mut distances = vec![UNREACHED; self.cells.len()];
        let mut search = BreadthFirst::new(self.cells.len(), meter)?.without_history();
        search.reach(from as u32, 0, meter)?;
        while let Some((cell, distance)) = search.pop() {
            distances[cell as usize] = distance;
            for side in self.around(cell as usize) {
                if self.cells[side] != WALL && is_open(self.cells[side]) {
                    search.reach(side as u32, distance + 1, meter)?;
                }
            }
        }
        Ok(distances)
    }
}
