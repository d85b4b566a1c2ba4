//! A square of symbols, for the families that `keydoor::Generator` does not make.

use std::collections::VecDeque;

use keydoor::Budget;
use rand::Rng;

pub const FLOOR: u8 = b'.';
pub const WALL: u8 = b'#';
pub const START: u8 = b'@';

pub struct Grid {
    pub side: usize,
    pub cells: Vec<u8>,
}

impl Grid {
    /// A tenth of the cells are walls.
    pub fn open(side: usize, rng: &mut impl Rng) -> Self {
        Self {
            side,
            cells: (0..side * side).map(|_| if rng.random_bool(0.1) { WALL } else { FLOOR }).collect(),
        }
    }

    /// Puts each symbol on a random floor cell.
    pub fn scatter(&mut self, symbols: impl IntoIterator<Item = u8>, rng: &mut impl Rng) {
        for symbol in symbols {
            let mut cells = std::iter::repeat_with(|| rng.random_range(0..self.cells.len()));
            let cell = cells.find(|&cell| self.cells[cell] == FLOOR).unwrap();
            self.cells[cell] = symbol;
        }
    }

    pub fn rows(&self) -> String {
        self.cells.chunks(self.side).flat_map(|row| [str::from_utf8(row).unwrap(), "\n"]).collect()
    }

    pub fn is_solvable(&self) -> bool {
        keydoor::is_solvable(&keydoor::parse(self.rows()).unwrap(), &mut Budget::new()) == Some(true)
    }

    /// In a grid with an outer wall.
    pub fn dead_ends(&self) -> Vec<usize> {
        (0..self.cells.len())
            .filter(|&cell| self.cells[cell] == FLOOR && self.neighbours(cell).count() == 1)
            .collect()
    }

    /// The cells of a shortest way to each target, whatever the doors, in a grid with an outer wall.
    pub fn shortest_ways(&self, start: usize, targets: &[usize]) -> Vec<Vec<usize>> {
        let mut parents = vec![None; self.cells.len()];
        let mut queue = VecDeque::from([start]);
        while let Some(cell) = queue.pop_front() {
            for next in self.neighbours(cell) {
                if next != start && parents[next].is_none() {
                    parents[next] = Some(cell);
                    queue.push_back(next);
                }
            }
        }
        targets
            .iter()
            .map(|&target| std::iter::successors(Some(target), |&cell| parents[cell]).collect())
            .collect()
    }

    fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> {
        [cell - self.side, cell + self.side, cell - 1, cell + 1]
            .into_iter()
            .filter(|&next| self.cells[next] != WALL)
    }
}
