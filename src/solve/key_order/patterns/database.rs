//! A pattern database: an abstraction's distance to the end, by key set and waypoint.
//!
//! The backward pass makes it from the arrivals of a forward pass, and keeps only those that are on a walk below the
//! limit. A real route below the limit is such a walk, so the distances are bounds along every such route. From a set
//! that is left out, no route is of use.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use rustc_hash::FxHashMap;

use super::abstraction::{Abstraction, Pattern};
use super::diagram::{Diagram, ENDED};
use super::distances::LaneDistances;
use crate::budget::{Meter, Metered};
use crate::search::DEAD_END;
use crate::solve::key_order::instance::Instance;
use crate::solve::key_order::lanes::{LANES, Lacking, Lanes, OUT_OF_RANGE, stored, transpose};

pub struct PatternDatabase {
    pub pattern: Pattern,
    /// The row of each set that is kept. Row 0 is out of range everywhere.
    rows: FxHashMap<u64, u32>,
    /// By row, then by 32 waypoints. Here the lanes are waypoints, so that a set's distances lie together.
    table: Vec<Lanes>,
    row_length: usize,
}

impl PatternDatabase {
    /// The abstraction must still be set to the diagram's pattern.
    pub fn new(
        instance: &Instance,
        abstraction: &mut Abstraction,
        diagram: &Diagram,
        limit: u16,
        meter: &mut Meter,
    ) -> Metered<Self> {
        let width = instance.decomposition.waypoints.len();
        let row_length = width.div_ceil(LANES);
        let mut endings = meter.zeroed(width)?;
        for end in &abstraction.ends {
            endings[end.waypoint] = stored(end.cost);
        }
        let rows = FxHashMap::default();
        let table = meter.filled(Lanes::FAR, row_length)?;
        let mut this = Self { pattern: abstraction.pattern, rows, table, row_length };
        meter.grow_map(&mut this.rows, diagram.sets.len().min(1024))?;
        meter.grow(&mut this.table, row_length * diagram.sets.len().min(1024))?;
        // By set of the diagram; and for one layer, the sets that are kept, and by block of them each waypoint's seeds.
        let mut row_of = meter.zeroed::<u32>(diagram.sets.len())?;
        let mut kept = Vec::new();
        let mut seeds = Vec::new();
        for layer in diagram.layers.iter().rev() {
            let first_row = this.table.len() / row_length;
            kept.clear();
            seeds.clear();
            for arrival in &diagram.arrivals[layer.clone()] {
                meter.tick(2)?;
                let from = arrival.from as usize;
                let waypoint = arrival.waypoint as usize;
                let onward = if arrival.to == ENDED {
                    endings[waypoint]
                } else {
                    this.distance(row_of[arrival.to as usize], waypoint)
                };
                if arrival.time.saturating_add(onward) >= limit {
                    continue;
                }
                if row_of[from] == 0 {
                    if kept.len().is_multiple_of(LANES) {
                        meter.grow(&mut seeds, width)?;
                        seeds.resize(seeds.len() + width, Lanes::FAR);
                    }
                    row_of[from] = (first_row + kept.len()) as u32;
                    meter.push(&mut kept, diagram.sets[from])?;
                }
                let slot = row_of[from] as usize - first_row;
                seeds[slot / LANES * width + waypoint].0[slot % LANES] = onward;
            }
            for (sets, seeds) in kept.chunks(LANES).zip(seeds.chunks(width)) {
                dispatch!(instance.simd, simd => this.add_rows(simd, &mut abstraction.distances, sets, seeds, meter))?;
            }
        }
        Ok(this)
    }

    #[inline(always)]
    fn add_rows<S: Simd>(
        &mut self,
        simd: S,
        distances: &mut LaneDistances,
        sets: &[u64],
        seeds: &[Lanes],
        meter: &mut Meter,
    ) -> Metered<()> {
        distances.spread(simd, &Lacking::new(simd, sets, self.pattern.keys), seeds, meter)?;
        let first = self.table.len();
        meter.tick(4 * sets.len() + LANES * self.row_length)?;
        meter.grow_map(&mut self.rows, sets.len())?;
        self.rows.extend(sets.iter().copied().zip((first / self.row_length) as u32..));
        meter.grow(&mut self.table, sets.len() * self.row_length)?;
        self.table.resize(first + sets.len() * self.row_length, Lanes::FAR);
        for part in 0..self.row_length {
            let mut square = [Lanes::FAR; LANES];
            for (lanes, waypoint) in square.iter_mut().zip(part * LANES..seeds.len()) {
                *lanes = *distances.at_waypoint(waypoint);
            }
            transpose(simd, &mut square);
            for (row, lanes) in self.table[first..].chunks_mut(self.row_length).zip(&square) {
                row[part] = *lanes;
            }
        }
        Ok(())
    }

    pub fn memory(&self) -> usize {
        self.table.capacity() * size_of::<Lanes>() + Meter::size_of_map(&self.rows)
    }

    #[inline]
    fn row(&self, held: u64) -> u32 {
        self.rows.get(&(held & self.pattern.keys)).copied().unwrap_or(0)
    }

    #[inline]
    fn distance(&self, row: u32, waypoint: usize) -> u16 {
        self.table[row as usize * self.row_length + waypoint / LANES].0[waypoint % LANES]
    }

    /// Fills `distances`, which go by waypoint, with a lane for each of up to 32 sets.
    #[inline(always)]
    pub fn look_up<S: Simd>(&self, simd: S, sets: &[u64], distances: &mut [[Lanes; LANES]]) {
        for (lane, &set) in sets.iter().enumerate() {
            let row = &self.table[self.row(set) as usize * self.row_length..];
            for (square, lanes) in distances.iter_mut().zip(row) {
                square[lane] = *lanes;
            }
        }
        for square in distances {
            transpose(simd, square);
        }
    }

    /// In moves.
    #[inline]
    pub fn estimate(&self, abstraction: &Abstraction, waypoint: u32, held: u64) -> u64 {
        match self.distance(self.row(held), waypoint as usize) {
            OUT_OF_RANGE => DEAD_END,
            distance => {
                let due = abstraction.partition.due(self.pattern.detours, waypoint, held);
                u64::from((u32::from(distance) + due).saturating_sub(self.pattern.most_refund))
                    * u64::from(abstraction.unit)
            }
        }
    }
}
