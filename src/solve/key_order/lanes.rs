//! A distance for each of 32 key sets, one in each lane of a vector.

use fearless_simd::prelude::*;
use fearless_simd::u16x32;

pub const LANES: usize = 32;
/// Too far to store, or no way at all.
pub const OUT_OF_RANGE: u16 = u16::MAX;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Lanes(pub [u16; LANES]);

impl Lanes {
    pub const FAR: Self = Self([OUT_OF_RANGE; LANES]);
    /// The number of each lane.
    pub const NUMBERS: Self = {
        let mut lanes = [0; LANES];
        let mut lane = 0;
        while lane < LANES {
            lanes[lane] = lane as u16;
            lane += 1;
        }
        Self(lanes)
    };

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> u16x32<S> {
        u16x32::from_slice(simd, &self.0)
    }
}

/// Key sets, one in each lane, as the keys that they lack: 16 in each vector.
pub struct Lacking<S: Simd> {
    parts: [u16x32<S>; 4],
    used: usize,
}

impl<S: Simd> Lacking<S> {
    /// Only the keys of `pattern` can be lacking. There may be fewer sets than lanes.
    #[inline(always)]
    pub fn new(simd: S, sets: &[u64], pattern: u64) -> Self {
        let used = (64 - pattern.leading_zeros() as usize).div_ceil(16);
        let mut all = [0; LANES];
        all[..sets.len()].copy_from_slice(sets);
        let mut parts = [u16x32::splat(simd, 0); 4];
        for (index, part) in parts.iter_mut().enumerate().take(used) {
            let mut lanes = [0; LANES];
            for (lane, set) in lanes.iter_mut().zip(&all) {
                *lane = ((pattern & !set) >> (16 * index)) as u16;
            }
            *part = u16x32::from_slice(simd, &lanes);
        }
        Self { parts, used }
    }

    /// All ones in the lanes that lack any of some keys.
    #[inline(always)]
    pub fn any_of(&self, simd: S, keys: u64) -> u16x32<S> {
        let mut found = self.parts[0] & keys as u16 | self.parts[1] & (keys >> 16) as u16;
        if self.used > 2 {
            found |= self.parts[2] & (keys >> 32) as u16 | self.parts[3] & (keys >> 48) as u16;
        }
        found.simd_eq(0).select(u16x32::splat(simd, 0), u16x32::splat(simd, OUT_OF_RANGE))
    }
}

pub fn stored(length: u32) -> u16 {
    length.min(OUT_OF_RANGE.into()) as u16
}

/// Swaps rows and lanes, by five perfect shuffles.
#[inline(always)]
pub fn transpose<S: Simd>(simd: S, square: &mut [Lanes; LANES]) {
    let mut rows = [u16x32::splat(simd, 0); LANES];
    for (row, lanes) in rows.iter_mut().zip(&*square) {
        *row = lanes.load(simd);
    }
    for _ in 0..LANES.ilog2() {
        let before = rows;
        for index in 0..LANES / 2 {
            (rows[2 * index], rows[2 * index + 1]) = before[index].interleave(before[index + LANES / 2]);
        }
    }
    for (row, lanes) in rows.iter().zip(square) {
        row.store_slice(&mut lanes.0);
    }
}
