//! One bit for each framed cell, made from the bytes 64 at a time.

use std::ops::RangeInclusive;

use fearless_simd::prelude::*;
use fearless_simd::{Level as SimdLevel, dispatch, u8x64};

use crate::budget::{Meter, Metered};
use crate::maze::{Maze, Position, bits};

pub struct Plane(Vec<u64>);

impl Plane {
    /// The places of the bytes in a range. The last `SLACK` bytes of a maze are not all looked at.
    pub fn of(level: SimdLevel, bytes: &[u8], range: RangeInclusive<u8>, meter: &mut Meter) -> Metered<Self> {
        let mut words = meter.zeroed(bytes.len() / 64 + 1)?;
        dispatch!(level, simd => compare(simd, bytes, *range.start(), *range.end(), &mut words));
        meter.tick(words.len())?;
        Ok(Self(words))
    }

    pub fn free(self, meter: &mut Meter) {
        meter.free(self.0);
    }

    pub fn count(&self) -> usize {
        self.0.iter().filter(|&&word| word != 0).map(|word| word.count_ones() as usize).sum()
    }

    pub fn cells(&self) -> impl Iterator<Item = usize> {
        self.0.iter().enumerate().flat_map(|(index, &word)| bits(word).map(move |bit| index * 64 + bit))
    }

    /// Up to 64 cells of a row, from `column` on.
    #[inline]
    pub fn row(&self, maze: &Maze, row: usize, column: usize) -> u64 {
        let cell = maze.cell(Position { row, column });
        let pair = u128::from(self.0[cell / 64]) | u128::from(self.0[cell / 64 + 1]) << 64;
        (pair >> (cell % 64)) as u64 & Self::inside(maze, column)
    }

    /// Up to 64 cells of a row that are in none of `planes`.
    #[inline]
    pub fn outside_of(planes: &[&Self], maze: &Maze, row: usize, column: usize) -> u64 {
        planes.iter().fold(Self::inside(maze, column), |rest, plane| rest & !plane.row(maze, row, column))
    }

    /// Which of the 64 columns from `column` on are in the maze.
    #[inline]
    fn inside(maze: &Maze, column: usize) -> u64 {
        u64::MAX >> (64 - (maze.width() - column).min(64))
    }

    /// Visits the cells row by row.
    #[inline]
    pub fn for_each_position(
        &self,
        maze: &Maze,
        meter: &mut Meter,
        mut visit: impl FnMut(Position, usize, &mut Meter) -> Metered<()>,
    ) -> Metered<()> {
        for (index, &word) in self.0.iter().enumerate().filter(|(_, word)| **word != 0) {
            meter.tick(word.count_ones() as usize)?;
            for cell in bits(word).map(|bit| index * 64 + bit) {
                visit(maze.position(cell), cell, meter)?;
            }
        }
        Ok(())
    }
}

#[inline(always)]
fn compare<S: Simd>(simd: S, bytes: &[u8], low: u8, high: u8, words: &mut [u64]) {
    let span = u8x64::splat(simd, high - low);
    let low = u8x64::splat(simd, low);
    for (word, chunk) in words.iter_mut().zip(bytes.as_chunks::<64>().0) {
        *word = (u8x64::from_slice(simd, chunk) - low).simd_le(span).to_bitmask();
    }
}
