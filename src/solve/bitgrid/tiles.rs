//! A grid of any size as 8 x 8 tiles, a word each, and a wave that touches only the tiles on its front.

use super::plane::Plane;
use super::wave::{Wave, descend_by};
use crate::budget::{Meter, Metered};
use crate::maze::{Direction, Maze, Position, bits};

pub const TOP_ROW: u64 = 0xFF;
pub const LEFT_COLUMN: u64 = 0x0101_0101_0101_0101;
const RIGHT_COLUMN: u64 = LEFT_COLUMN << 7;

/// Where each cell's bit lies. Like a maze's cells, the tiles have an empty frame.
#[derive(Clone, Copy)]
pub struct Tiling {
    stride: usize,
    pub count: usize,
}

impl Tiling {
    pub fn of(maze: &Maze) -> Self {
        let stride = maze.width().div_ceil(8) + 1;
        Self { stride, count: stride * (maze.height().div_ceil(8) + 2) }
    }

    #[inline]
    pub fn locate(self, at: Position) -> (usize, u64) {
        ((at.row / 8 + 1) * self.stride + at.column / 8, 1 << (at.row % 8 * 8 + at.column % 8))
    }

    pub fn positions(self, tile: usize, cells: u64) -> impl Iterator<Item = Position> {
        let top = (tile / self.stride - 1) * 8;
        let left = tile % self.stride * 8;
        bits(cells).map(move |bit| Position { row: top + bit / 8, column: left + bit % 8 })
    }

    /// Calls `store` with each tile of the cells that are in none of `planes`.
    pub fn outside_of(self, maze: &Maze, planes: &[&Plane], mut store: impl FnMut(usize, u64)) {
        for top in (0..maze.height()).step_by(8) {
            for left in (0..maze.width()).step_by(64) {
                let mut words = [0; 8];
                for (word, row) in words.iter_mut().zip(top..maze.height()) {
                    *word = Plane::outside_of(planes, maze, row, left);
                }
                transpose_bytes(&mut words);
                let first = self.locate(Position { row: top, column: left }).0;
                let tiles = first..first + (maze.width() - left).div_ceil(8);
                tiles.zip(words).for_each(|(tile, cells)| store(tile, cells));
            }
        }
    }

    /// What one step from `cells` reaches in the four tiles around.
    #[inline(always)]
    pub fn spill(self, tile: usize, cells: u64) -> [(usize, u64); 4] {
        [
            (tile - 1, (cells & LEFT_COLUMN) << 7),
            (tile + 1, (cells & RIGHT_COLUMN) >> 7),
            (tile - self.stride, cells << 56),
            (tile + self.stride, cells >> 56),
        ]
    }
}

/// What one step from `cells` reaches within their tile.
#[inline(always)]
pub fn spread(cells: u64) -> u64 {
    (cells << 1 & !LEFT_COLUMN) | (cells >> 1 & !RIGHT_COLUMN) | cells << 8 | cells >> 8
}

fn transpose_bytes(words: &mut [u64; 8]) {
    for (gap, low) in [(4, 0x0000_0000_FFFF_FFFF), (2, 0x0000_FFFF_0000_FFFF), (1, 0x00FF_00FF_00FF_00FF)] {
        for first in (0..8).filter(|index| index & gap == 0) {
            let swapped = (words[first] >> (8 * gap) ^ words[first + gap]) & low;
            words[first] ^= swapped << (8 * gap);
            words[first + gap] ^= swapped;
        }
    }
}

/// What a step looks at in each tile around its front.
#[derive(Clone, Copy, Default)]
struct Vacancy {
    /// Open, and not reached yet.
    free: u64,
    /// Reached by the step under way.
    incoming: u64,
}

#[derive(Clone, Copy, Default)]
struct WaveTile {
    open: u64,
    watched: u64,
    /// Bit 1 of the time at which each cell was reached.
    phase: u64,
}

/// A [`Wave`] that ends at watched cells.
pub struct TileWave {
    tiling: Tiling,
    vacancies: Vec<Vacancy>,
    tiles: Vec<WaveTile>,
    front: Vec<(u32, u64)>,
    entered: Vec<u32>,
    /// The tiles to clean at a restart are the first `used_count`.
    used: Vec<u32>,
    used_count: usize,
    time: u64,
}

impl TileWave {
    /// A wave to which all cells are open but those in `closed`.
    pub fn new(maze: &Maze, closed: &[&Plane], meter: &mut Meter) -> Metered<Self> {
        let tiling = Tiling::of(maze);
        let mut vacancies = meter.filled(Vacancy::default(), tiling.count)?;
        let mut tiles = meter.filled(WaveTile::default(), tiling.count)?;
        meter.reserve(tiling.count * size_of::<(u32, u64)>())?;
        tiling.outside_of(maze, closed, |tile, open| (tiles[tile].open, vacancies[tile].free) = (open, open));
        let entered = meter.zeroed(tiling.count + 1)?;
        let used = meter.zeroed(tiling.count + 1)?;
        Ok(Self { tiling, vacancies, tiles, front: Vec::new(), entered, used, used_count: 0, time: 0 })
    }

    /// Only between a restart and the next cell that is added.
    pub fn set_open(&mut self, at: Position, is_open: bool) {
        let (index, bit) = self.tiling.locate(at);
        let tile = &mut self.tiles[index];
        tile.open = tile.open & !bit | if is_open { bit } else { 0 };
        self.vacancies[index].free = tile.open;
    }

    pub fn set_watched(&mut self, at: Position, is_watched: bool) {
        let (index, bit) = self.tiling.locate(at);
        let tile = &mut self.tiles[index];
        tile.watched = tile.watched & !bit | if is_watched { bit } else { 0 };
    }

    /// Forgets all that was reached. Open and watched cells stay so.
    pub fn restart(&mut self) {
        let clean = |index: usize| {
            (self.vacancies[index].free, self.tiles[index].phase) = (self.tiles[index].open, 0)
        };
        match std::mem::take(&mut self.used_count) {
            // In order, the memory is quicker to go through.
            count if count > self.tiling.count / 4 => (0..self.tiling.count).for_each(clean),
            count => self.used[..count].iter().map(|&index| index as usize).for_each(clean),
        }
        self.front.clear();
        self.time = 0;
    }

    /// Marks what the front's next step reaches, and returns how many tiles that enters.
    #[inline]
    fn step(&mut self) -> usize {
        let vacancies = self.vacancies.as_mut_slice();
        let entered = self.entered.as_mut_slice();
        let mut count = 0;
        let mut offer = |index: usize, cells: u64| {
            let tile = &mut vacancies[index];
            let new = cells & tile.free;
            entered[count] = index as u32;
            count += usize::from((tile.incoming == 0) & (new != 0));
            tile.incoming |= new;
        };
        for &(index, cells) in &self.front {
            offer(index as usize, spread(cells));
            for (beside, spilled) in self.tiling.spill(index as usize, cells) {
                offer(beside, spilled);
            }
        }
        count
    }

    /// Makes the next front of the first `count` tiles that were entered.
    #[inline]
    fn enter(&mut self, count: usize, hits: &mut Vec<Position>) {
        let phase = if self.time & 2 == 0 { 0 } else { u64::MAX };
        let mut used_count = self.used_count;
        let vacancies = self.vacancies.as_mut_slice();
        let tiles = self.tiles.as_mut_slice();
        let used = self.used.as_mut_slice();
        self.front.resize(count, (0, 0));
        for (front, &index) in self.front.iter_mut().zip(&self.entered) {
            let vacancy = &mut vacancies[index as usize];
            let tile = &mut tiles[index as usize];
            let new = std::mem::take(&mut vacancy.incoming);
            used[used_count] = index;
            used_count += usize::from(vacancy.free == tile.open);
            vacancy.free ^= new;
            tile.phase |= new & phase;
            *front = (index, new & !tile.watched);
            if new & tile.watched != 0 {
                hits.extend(self.tiling.positions(index as usize, new & tile.watched));
            }
        }
        self.used_count = used_count;
    }
}

impl Wave for TileWave {
    const PRUNES: bool = true;

    fn prune(&mut self, wanted: impl Fn(Position, u64) -> bool) {
        const MIDDLE: u64 = 1 << (8 * 4 + 4);
        self.front.retain(|&(tile, _)| {
            self.tiling.positions(tile as usize, MIDDLE).any(|middle| wanted(middle, 8))
        });
    }

    fn add(&mut self, at: Position) {
        let (index, bit) = self.tiling.locate(at);
        let free = &mut self.vacancies[index].free;
        self.used[self.used_count] = index as u32;
        self.used_count += usize::from(*free == self.tiles[index].open && *free & bit != 0);
        *free &= !bit;
        self.front.push((index as u32, bit));
    }

    fn advance(&mut self, limit: u64, hits: &mut Vec<Position>, meter: &mut Meter) -> Metered<Option<u64>> {
        for steps in 1..=limit {
            let count = self.step();
            self.time += 1;
            self.enter(count, hits);
            meter.tick(count + 1)?;
            if count == 0 {
                return Ok(None);
            }
            if !hits.is_empty() {
                return Ok(Some(steps));
            }
        }
        Ok(Some(limit))
    }

    fn pass_through(&mut self, at: Position) {
        let (index, bit) = self.tiling.locate(at);
        self.tiles[index].watched &= !bit;
        self.front.push((index as u32, bit));
    }

    fn end_at(&mut self, _: Position) {}

    fn descend(&self, maze: &Maze, from: Position, steps: u64, moves: &mut Vec<Direction>) {
        descend_by(maze, from, steps, moves, |at, time| {
            let (index, bit) = self.tiling.locate(at);
            let tile = &self.tiles[index];
            let free = self.vacancies[index].free;
            // A watched cell led nowhere. The source may be one; it is the only cell with phase 0 beside time 1.
            let leads_on = tile.watched & bit == 0 || time == 0;
            tile.open & !free & bit != 0 && leads_on && (tile.phase & bit != 0) == (time & 2 != 0)
        });
    }
}
