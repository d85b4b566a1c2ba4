//! A small grid as a bit for each cell, stepped whole in vectors.
//!
//! The grid is cut into *strips* of 64 columns, each `n` vectors long. Row `r` of a strip is lane `r / n` of vector
//! `r % n`. The rows above and below a vector are then the vectors before and after it, and only the first and the last
//! need their lanes moved.

use fearless_simd::prelude::*;
use fearless_simd::{Level as SimdLevel, dispatch, u64x8};

use super::plane::Plane;
use super::wave::{Wave, descend_by};
use crate::budget::{Meter, Metered};
use crate::maze::{Direction, Maze, Position, bits};

/// A wave is asked whether it still gains cells after this many steps.
const BURST: u64 = 16;
/// One that begins behind a shut door dies at once.
const FIRST_BURST: u64 = 4;
/// A board of one strip with this many vectors has code apart, without loops.
const SMALL: usize = 8;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Words([u64; 8]);

impl Words {
    #[inline(always)]
    fn load<S: Simd>(&self, simd: S) -> u64x8<S> {
        u64x8::from_slice(simd, &self.0)
    }
}

/// A set of cells, strip after strip.
#[derive(Clone)]
pub struct BitRows(Vec<Words>);

/// A [`Wave`] that goes on through watched cells.
pub struct Board {
    level: SimdLevel,
    /// The vectors in a strip.
    length: usize,
    /// By row, its vector in a strip, times 8, plus its lane.
    rows: Vec<u16>,
    open: BitRows,
    /// Watched, and not reached yet.
    awaited: BitRows,
    reached: BitRows,
    /// What was reached one step earlier.
    earlier: BitRows,
    /// If [`Wave::descend`] is wanted: flipped for all reached cells at every odd time.
    phase: Option<BitRows>,
    time: u64,
}

impl Board {
    /// How many vectors each step goes over.
    pub fn size(maze: &Maze) -> usize {
        maze.height().div_ceil(8) * maze.width().div_ceil(64)
    }

    pub fn new(maze: &Maze, level: SimdLevel) -> Self {
        let strips = maze.width().div_ceil(64);
        let length = maze.height().div_ceil(8);
        let length = if strips == 1 && length > SMALL / 2 { length.max(SMALL) } else { length };
        let none = BitRows(vec![Words::default(); strips * length]);
        let mut rows = Vec::with_capacity(8 * length);
        for lane in 0..8 {
            rows.extend((0..length).map(|index| (index * 8 + lane) as u16));
        }
        let [open, awaited, reached] = [(); 3].map(|()| none.clone());
        Self { level, length, rows, open, awaited, reached, earlier: none, phase: None, time: 0 }
    }

    pub fn no_cells(&self) -> BitRows {
        BitRows(vec![Words::default(); self.open.0.len()])
    }

    /// The cells that are in none of `planes`.
    pub fn outside_of(&self, maze: &Maze, planes: &[&Plane]) -> BitRows {
        let mut cells = self.no_cells();
        for (strip, left) in cells.0.chunks_mut(self.length).zip((0..).step_by(64)) {
            for (row, &slot) in self.rows[..maze.height()].iter().enumerate() {
                strip[usize::from(slot / 8)].0[usize::from(slot % 8)] =
                    Plane::outside_of(planes, maze, row, left);
            }
        }
        cells
    }

    /// A cell's vector, its lane, and its bit.
    #[inline]
    fn locate(&self, at: Position) -> (usize, usize, u64) {
        let slot = usize::from(self.rows[at.row]);
        (at.column / 64 * self.length + slot / 8, slot % 8, 1 << (at.column % 64))
    }

    #[inline]
    pub fn put(&self, cells: &mut BitRows, at: Position, is_in: bool) {
        cells.put(self.locate(at), is_in);
    }

    /// Forgets all that was reached or watched, and opens just the `floor` and the `gates`.
    pub fn restart<'a>(
        &mut self,
        floor: &BitRows,
        gates: impl Iterator<Item = &'a BitRows>,
        is_tracing: bool,
    ) {
        dispatch!(self.level, simd => self.clear(simd, floor, gates));
        self.phase = is_tracing.then(|| self.no_cells());
        self.time = 0;
    }

    #[inline(always)]
    fn clear<'a, S: Simd>(&mut self, simd: S, floor: &BitRows, gates: impl Iterator<Item = &'a BitRows>) {
        let sets = self.open.0.iter_mut().zip(&mut self.awaited.0).zip(&mut self.reached.0);
        for (((open, awaited), reached), floor) in sets.zip(&floor.0) {
            *open = *floor;
            *awaited = Words::default();
            *reached = Words::default();
        }
        for gate in gates {
            for (open, gate) in self.open.0.iter_mut().zip(&gate.0) {
                (open.load(simd) | gate.load(simd)).store_slice(&mut open.0);
            }
        }
    }

    pub fn watch(&mut self, at: Position) {
        self.awaited.put(self.locate(at), true);
    }

    /// Makes one step, and tells whether it reached a watched cell.
    #[inline(always)]
    fn step<S: Simd, const IS_SMALL: bool>(&mut self, simd: S) -> bool {
        std::mem::swap(&mut self.reached, &mut self.earlier);
        let none = u64x8::splat(simd, 0);
        let length = if IS_SMALL { SMALL } else { self.length };
        let all = if IS_SMALL { &self.earlier.0[..SMALL] } else { self.earlier.0.as_slice() };
        let mut hit = none;
        let mut first = 0;
        while first < all.len() {
            let strip = &all[first..][..length];
            let next = &mut self.reached.0[first..][..length];
            let open = &self.open.0[first..][..length];
            let awaited = &self.awaited.0[first..][..length];
            let (left, from_left) =
                if first > 0 { (&all[first - length..][..length], 1) } else { (strip, 0) };
            let (right, from_right) = if first + length < all.len() {
                (&all[first + length..][..length], 1 << 63)
            } else {
                (strip, 0)
            };
            let mut above = none.slide::<7>(strip[length - 1].load(simd));
            let mut here = strip[0].load(simd);
            let last_below = here.slide::<1>(none);
            for index in 0..length {
                let below = if index + 1 < length { strip[index + 1].load(simd) } else { last_below };
                let mut beside = (here + here) | here >> 1 | above | below;
                if !IS_SMALL {
                    beside |=
                        left[index].load(simd) >> 63 & from_left | right[index].load(simd) << 63 & from_right;
                }
                let reached = here | beside & open[index].load(simd);
                reached.store_slice(&mut next[index].0);
                hit |= reached & awaited[index].load(simd);
                above = here;
                here = below;
            }
            first += length;
        }
        !hit.simd_eq(none).all_true()
    }

    #[inline(always)]
    fn run<S: Simd, const IS_SMALL: bool>(
        &mut self,
        simd: S,
        limit: u64,
        hits: &mut Vec<Position>,
    ) -> Option<u64> {
        for steps in 1..=limit {
            let has_hit = self.step::<S, IS_SMALL>(simd);
            self.time += 1;
            if let Some(phase) = self.phase.as_mut().filter(|_| self.time % 2 == 1) {
                for (phase, reached) in phase.0.iter_mut().zip(&self.reached.0) {
                    (phase.load(simd) ^ reached.load(simd)).store_slice(&mut phase.0);
                }
            }
            if has_hit {
                self.take_hits(simd, hits);
                return Some(steps);
            }
            if (steps == FIRST_BURST || steps % BURST == 0) && !self.has_gained(simd) {
                return None;
            }
        }
        Some(limit)
    }

    #[inline(always)]
    fn has_gained<S: Simd>(&self, simd: S) -> bool {
        let mut gained = u64x8::splat(simd, 0);
        for (now, before) in self.reached.0.iter().zip(&self.earlier.0) {
            gained |= now.load(simd) ^ before.load(simd);
        }
        !gained.simd_eq(0).all_true()
    }

    #[inline(always)]
    fn take_hits<S: Simd>(&mut self, simd: S, hits: &mut Vec<Position>) {
        for first in (0..self.reached.0.len()).step_by(8) {
            let mut struck = 0;
            for (index, (reached, awaited)) in
                self.reached.0[first..].iter().zip(&self.awaited.0[first..]).take(8).enumerate()
            {
                struck |= (reached.load(simd) & awaited.load(simd)).simd_ne(0).to_bitmask() << (8 * index);
            }
            for (vector, lane) in bits(struck).map(|word| (first + word / 8, word % 8)) {
                let found = self.reached.0[vector].0[lane] & self.awaited.0[vector].0[lane];
                self.awaited.0[vector].0[lane] ^= found;
                let row = lane * self.length + vector % self.length;
                let left = vector / self.length * 64;
                hits.extend(bits(found).map(|bit| Position { row, column: left + bit }));
            }
        }
    }
}

impl BitRows {
    #[inline]
    fn put(&mut self, (vector, lane, bit): (usize, usize, u64), is_in: bool) {
        let word = &mut self.0[vector].0[lane];
        *word = if is_in { *word | bit } else { *word & !bit };
    }

    fn has(&self, (vector, lane, bit): (usize, usize, u64)) -> bool {
        self.0[vector].0[lane] & bit != 0
    }
}

impl Wave for Board {
    fn add(&mut self, at: Position) {
        self.reached.put(self.locate(at), true);
    }

    fn advance(&mut self, limit: u64, hits: &mut Vec<Position>, meter: &mut Meter) -> Metered<Option<u64>> {
        let before = self.time;
        let steps = match (self.length, self.open.0.len()) == (SMALL, SMALL) {
            true => dispatch!(self.level, simd => self.run::<_, true>(simd, limit, hits)),
            false => dispatch!(self.level, simd => self.run::<_, false>(simd, limit, hits)),
        };
        meter.tick((self.time - before) as usize * (1 + self.open.0.len() / 3))?;
        Ok(steps)
    }

    fn pass_through(&mut self, _: Position) {}

    fn end_at(&mut self, at: Position) {
        self.reached.put(self.locate(at), false);
        self.open.put(self.locate(at), false);
    }

    fn descend(&self, maze: &Maze, from: Position, steps: u64, moves: &mut Vec<Direction>) {
        let phase = self.phase.as_ref().expect("the wave is tracing");
        descend_by(maze, from, steps, moves, |at, time| {
            let odd_times_since = self.time.div_ceil(2) - time / 2;
            self.reached.has(self.locate(at)) && phase.has(self.locate(at)) == (odd_times_since % 2 == 1)
        });
    }
}
