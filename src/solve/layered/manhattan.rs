//! The Manhattan bound, for one walker and few kinds: the best route if there were no walls at all.
//!
//! A real route visits a key of each required kind and then, to escape, the box around the exits. No leg of it
//! is shorter than on an open grid, so the best such tour, tabled for each key and each set of kinds, is a bound.
//! For the last leg, the way with all doors open may be measured instead; no real leg is shorter than that either.

use fearless_simd::{Level as SimdLevel, dispatch};

use crate::budget::{Meter, Metered};
use crate::maze::{Kind, Position, bits};
use crate::task::{Features, features};

/// One walker makes the whole tour, a cell at a time.
pub const ACCEPTS: Features = features! { CountedKeys, CompoundLocks, LockedExits };

const MOST_KINDS: u32 = 12;
const MOST_KEYS: usize = 1024;

pub struct ManhattanBound {
    /// The keys of the tracked kinds; empty if there are too many to table.
    keys: Vec<(Position, Kind)>,
    required: u64,
    /// By key, its kind's bit in a set of required kinds.
    gains: Vec<usize>,
    /// The corners of the box around the exits.
    exits: Option<(Position, Position)>,
    /// By set of required kinds held, then by key. Sums stop at `i16::MAX`, which only weakens the bound.
    table: Vec<[i16; 8]>,
}

impl ManhattanBound {
    /// Whether a row of the table costs less than the layer that it may save.
    pub fn can_table(keys: usize, kinds: u64, cells: usize) -> bool {
        keys <= (64 * cells).isqrt().clamp(64, MOST_KEYS) && kinds.count_ones() <= MOST_KINDS
    }

    /// `ways_out` is empty, or has for each key a bound on the moves from it to an exit.
    pub fn new(
        keys: Vec<(Position, Kind)>,
        ways_out: &[u64],
        required: u64,
        exits: &[Position],
        simd: SimdLevel,
        meter: &mut Meter,
    ) -> Metered<Self> {
        let corner = |pick: fn(usize, usize) -> usize| {
            exits.iter().copied().reduce(|a, b| (pick(a.row, b.row), pick(a.column, b.column)).into())
        };
        let mut bound = Self {
            keys,
            required,
            gains: Vec::new(),
            exits: corner(usize::min).zip(corner(usize::max)),
            table: Vec::new(),
        };
        let blocks = bound.keys.len().div_ceil(8);
        let all = bound.set_of(required);
        bound.gains = bound.keys.iter().map(|key| bound.set_of(key.1.bit())).collect();
        let row = |blocks: &mut [[i16; 8]], length: &dyn Fn(Position) -> u64| {
            let values = blocks.as_flattened_mut().iter_mut().zip(&bound.keys);
            values.for_each(|(value, key)| *value = length(key.0).min(i16::MAX as u64) as i16);
        };
        let mut between = meter.filled([0; 8], bound.keys.len() * blocks)?;
        let mut table = meter.filled([i16::MAX; 8], (all + 1) * blocks)?;
        let mut members = vec![[0u64; MOST_KINDS as usize]; bound.keys.len().div_ceil(64)];
        for (index, key) in bound.keys.iter().enumerate().filter(|&(index, _)| bound.gains[index] != 0) {
            row(&mut between[index * blocks..], &|at| distance(at, key.0));
            members[index / 64][bound.gains[index].trailing_zeros() as usize] |= 1 << (index % 64);
        }
        row(&mut table[all * blocks..], &|at| bound.to_exit(at));
        for (value, &way_out) in table[all * blocks..].as_flattened_mut().iter_mut().zip(ways_out) {
            *value = (way_out.min(i16::MAX as u64) as i16).max(*value);
        }
        dispatch!(simd, _ => bound.fill(&mut table, &between, &members, meter))?;
        bound.table = table;
        Ok(bound)
    }

    /// Works out each row but the last from those of larger sets. `members` has a bit for each key, by kind.
    #[inline(always)]
    fn fill(
        &self,
        table: &mut [[i16; 8]],
        between: &[[i16; 8]],
        members: &[[u64; MOST_KINDS as usize]],
        meter: &mut Meter,
    ) -> Metered<()> {
        let blocks = self.keys.len().div_ceil(8);
        let all = self.set_of(self.required);
        for set in (0..all).rev() {
            let (row, larger) = table[set * blocks..].split_at_mut(blocks);
            meter.tick(self.keys.len() * blocks / 16)?;
            for (members, first) in members.iter().zip((0..).step_by(64)) {
                for next in bits(bits((all & !set) as u64).fold(0, |keys, rank| keys | members[rank]))
                    .map(|bit| first + bit)
                {
                    let onward = larger[(self.gains[next] - 1) * blocks + next / 8][next % 8];
                    let (wide, narrow) = row.as_flattened_mut().as_chunks_mut::<32>();
                    let (wide_legs, narrow_legs) =
                        between[next * blocks..][..blocks].as_flattened().as_chunks();
                    relax(wide, wide_legs, onward);
                    relax::<8>(narrow.as_chunks_mut().0, narrow_legs.as_chunks().0, onward);
                }
            }
        }
        Ok(())
    }

    /// About what an estimate costs.
    pub fn work(&self) -> usize {
        self.keys.len()
    }

    fn after(&self, key: usize, set: usize) -> u64 {
        self.table[(set | self.gains[key]) * self.keys.len().div_ceil(8) + key / 8][key % 8] as u64
    }

    /// By key, the bound for a walker who steps on it with the kinds `held`. It is empty if there is no table.
    pub fn after_each(&self, held: u64) -> impl Iterator<Item = u64> {
        let set = self.set_of(held);
        (0..self.keys.len()).map(move |key| self.after(key, set))
    }

    pub fn has_required(&self, held: u64) -> bool {
        self.required & !held == 0
    }

    fn set_of(&self, kinds: u64) -> usize {
        bits(self.required)
            .enumerate()
            .fold(0, |set, (rank, bit)| set | ((kinds >> bit & 1) as usize) << rank)
    }

    pub fn to_exit(&self, at: Position) -> u64 {
        let nearest = |(low, high): (Position, Position)| {
            (at.row.clamp(low.row, high.row), at.column.clamp(low.column, high.column))
        };
        self.exits.map_or(0, |corners| distance(at, nearest(corners).into()))
    }

    /// The bound for a walker who holds the kinds `held`.
    pub fn estimate(&self, at: Position, held: u64) -> u64 {
        if self.has_required(held) {
            return self.to_exit(at);
        }
        let set = self.set_of(held);
        let by_way_of = |key: usize| distance(at, self.keys[key].0) + self.after(key, set);
        (0..self.keys.len()).filter(|&key| self.gains[key] & !set != 0).map(by_way_of).min().unwrap_or(0)
    }
}

#[inline(always)]
fn relax<const LANES: usize>(values: &mut [[i16; LANES]], legs: &[[i16; LANES]], onward: i16) {
    for (values, legs) in values.iter_mut().zip(legs) {
        let mut lowered = *values;
        for (value, leg) in lowered.iter_mut().zip(legs) {
            *value = leg.saturating_add(onward).min(*value);
        }
        *values = lowered;
    }
}

pub fn distance(a: Position, b: Position) -> u64 {
    (a.row.abs_diff(b.row) + a.column.abs_diff(b.column)) as u64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::Goal;
    use crate::support::{Shape, Square, rng};

    #[test]
    fn it_is_exact_without_walls_and_never_more_with_them() {
        for seed in 0..200 {
            let rng = &mut rng(seed);
            let mut sketch = Shape { goal: Goal::Collect, ..Shape::random(rng, (9, 9), 4) }.draw(rng);
            let at = |square: usize| Position::from((square / 9, square % 9));
            let key = |(index, square): (usize, &Square)| {
                if let Square::Key(kind) = *square { Some((at(index), Kind(kind as u8))) } else { None }
            };
            let keys: Vec<_> = sketch.squares.iter().enumerate().filter_map(key).collect();
            let kinds = keys.iter().fold(0, |kinds, key| kinds | key.1.bit());
            let bound = ManhattanBound::new(
                keys,
                &[],
                kinds,
                &[],
                SimdLevel::new(),
                &mut Meter::new(&mut crate::Budget::new()),
            )
            .unwrap()
            .estimate(at(sketch.starts[0]), 0);
            assert!(sketch.answer().is_none_or(|answer| bound <= answer), "seed {seed}");
            sketch
                .squares
                .iter_mut()
                .filter(|square| !matches!(square, Square::Key(_)))
                .for_each(|square| *square = Square::Floor);
            assert_eq!(sketch.answer(), Some(bound), "seed {seed}");
        }
    }
}
