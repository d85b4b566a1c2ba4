//! The Held-Karp bound, from spanning trees, for open rooms and for walkers who share a component.
//!
//! The walkers' paths through the missing keys form a forest that hangs from the walkers, so they are no
//! shorter than the least such forest, measured with all doors open. On the paths, every key has two
//! neighbours and every walker one, less one at each path's end. So a *penalty* may be added to all edges at
//! a key and taken off again twice, without changing the paths' length. Any penalties give a bound; good
//! ones push the least forest into the shape of paths.

use fearless_simd::prelude::*;
use fearless_simd::{Level as SimdLevel, dispatch, i32x16, mask32x16};

use super::open_distances::OpenDistances;
use crate::budget::{Meter, Metered};
use crate::maze::bits;
use crate::search::FAR;
use crate::solve::key_order::decomposition::Waypoint;
use crate::solve::key_order::instance::Instance;
use crate::task::{Features, features};

/// A forest has no directions, so each way must be as long as the way back.
const ACCEPTS: Features = features! {
    SeveralWalkers, CountedKeys, CompoundLocks, LockedExits, SharedCells, Edges, Stairs,
};

/// There are no more targets than keys, and no more walkers than this either.
const MOST: usize = 64;
/// An edge is one number, so that the least of some edges tells which it is: its length, above its first end (a target,
/// or `MOST` plus a walker), above its target.
const LENGTH_SHIFT: u32 = 13;
/// Lengths are scaled to stay below this, and rounded down. Penalties can then be finer than a move.
const LONGEST: i32 = 1 << 14;
/// The length of an edge that no walker can take.
const BARRED: i32 = 4 * LONGEST;

/// A number for each target.
type ByTarget = [i32; MOST];

/// For the targets, and for the walkers.
#[derive(Clone)]
pub struct Penalties([ByTarget; 2]);

pub struct HeldKarpBound {
    /// By target: its waypoint, its key, and the keys of the targets that come before it.
    pub targets: Vec<(u32, u64, u64)>,
    /// Units in a move.
    scale: f64,
    /// Edges, by waypoint and by target.
    from_waypoint: Vec<ByTarget>,
    between: Vec<ByTarget>,
    /// What it costs to end at each target, as an edge.
    endings: ByTarget,
    /// By waypoint, its target if it is one.
    target_at: Vec<Option<u8>>,
    /// As tuned for the first state.
    pub penalties: Penalties,
    simd: SimdLevel,
}

/// What is left to do in a state, as sets of targets.
#[derive(Clone, Copy)]
pub struct Remainder<'a> {
    pub walkers: &'a [u32],
    pub missing: u64,
    /// Those that a walker can take next.
    pub next: u64,
}

impl HeldKarpBound {
    /// Tunes the penalties for so many `rounds` for each target. `None` if there are too many walkers.
    pub fn new(
        instance: &Instance,
        open: &OpenDistances,
        rounds: usize,
        meter: &mut Meter,
    ) -> Metered<Option<Self>> {
        let Instance { decomposition, landmarks, .. } = instance;
        let waypoints = &decomposition.waypoints;
        let is_alone = decomposition.walkers.len() == 1;
        if decomposition.walkers.len() > MOST || !instance.features.are_within(ACCEPTS) {
            return Ok(None);
        }
        meter.tick(waypoints.len() * instance.targets.len())?;
        let keys = instance.targets.iter().fold(0, |keys, &target| keys | waypoints[target as usize].gives);
        let target = |&waypoint: &u32| {
            let Waypoint { node, gives, .. } = waypoints[waypoint as usize];
            (waypoint, gives, landmarks.must[node as usize] & !gives & keys)
        };
        let targets: Vec<_> = instance.targets.iter().map(target).collect();
        let distance = |node: u32, to: usize| open.key(targets[to].1.trailing_zeros() as usize, node);
        let ways_out = waypoints.iter().map(|waypoint| open.exit(waypoint.node));
        let ways =
            waypoints.iter().flat_map(|waypoint| (0..targets.len()).map(|to| distance(waypoint.node, to)));
        let farthest = ways.chain(ways_out).filter(|&length| length != FAR).max().unwrap_or(0);
        // A power of two, so that no product is rounded.
        let scale = f64::from(LONGEST) / f64::from((farthest + 1).next_power_of_two());
        let scaled = |length: u32| if length == FAR { BARRED } else { (f64::from(length) * scale) as i32 };
        let mut from_waypoint = meter.filled([0; MOST], waypoints.len())?;
        let mut target_at = vec![None; waypoints.len()];
        for (row, waypoint) in from_waypoint.iter_mut().zip(waypoints) {
            for (to, length) in row.iter_mut().enumerate().take(targets.len()) {
                *length = edge(scaled(distance(waypoint.node, to)), 0, to);
            }
        }
        let mut between = vec![[0; MOST]; targets.len()];
        let mut endings = [0; MOST];
        let not_last = targets.iter().fold(0, |set, target| set | target.2);
        for (from, &(waypoint, key, _)) in targets.iter().enumerate() {
            let node = waypoints[waypoint as usize].node;
            for (to, length) in between[from].iter_mut().enumerate().take(targets.len()) {
                *length = edge(scaled(distance(node, to)), from, to);
            }
            let onward = if is_alone && landmarks.is_escape { scaled(open.exit(node)) } else { 0 };
            endings[from] = edge(if is_alone && not_last & key != 0 { BARRED } else { onward }, 0, from);
            target_at[waypoint as usize] = Some(from as u8);
        }
        let mut penalties = Penalties([[0; MOST]; 2]);
        let simd = instance.simd;
        let mut this = Self {
            targets,
            scale,
            from_waypoint,
            between,
            endings,
            target_at,
            penalties: penalties.clone(),
            simd,
        };
        let all = this.remainder(&decomposition.walkers, landmarks.initial);
        let first = this.tune(all, &mut penalties, u64::MAX, 1, meter)?;
        this.tune(all, &mut penalties, first + first / 4, rounds * this.targets.len(), meter)?;
        this.penalties = penalties;
        Ok(Some(this))
    }

    pub fn remainder<'a>(&self, walkers: &'a [u32], held: u64) -> Remainder<'a> {
        let mut missing = 0;
        let mut next = 0;
        for (index, &(_, key, after)) in self.targets.iter().enumerate() {
            missing |= u64::from(key & held == 0) << index;
            next |= u64::from(after & !held == 0 || walkers.len() > 1) << index;
        }
        Remainder { walkers, missing, next: next & missing }
    }

    /// The bound, after up to `rounds` tries at raising it to `enough`.
    pub fn estimate(
        &self,
        walkers: &[u32],
        held: u64,
        enough: u64,
        rounds: usize,
        meter: &mut Meter,
    ) -> Metered<u64> {
        let mut penalties = self.penalties.clone();
        for (walker, &waypoint) in walkers.iter().enumerate() {
            let under = self.target_at[waypoint as usize];
            penalties.0[1][walker] = under.map_or(0, |target| self.penalties.0[0][usize::from(target)]);
        }
        self.tune(self.remainder(walkers, held), &mut penalties, enough, rounds, meter)
    }

    /// As `estimate`, from some penalties, which it replaces by those of the bound.
    pub fn tune(
        &self,
        rest: Remainder,
        penalties: &mut Penalties,
        enough: u64,
        rounds: usize,
        meter: &mut Meter,
    ) -> Metered<u64> {
        if rest.missing == 0 {
            return Ok(0);
        }
        let value = match self.targets.len() {
            ..=32 => {
                dispatch!(self.simd, simd => self.ascend::<_, 2>(simd, rest, penalties, enough, rounds, meter))
            }
            _ => {
                dispatch!(self.simd, simd => self.ascend::<_, 4>(simd, rest, penalties, enough, rounds, meter))
            }
        };
        value.map(|value| self.in_moves(value))
    }

    fn in_moves(&self, value: i32) -> u64 {
        (f64::from(value.max(0)) / self.scale).ceil() as u64
    }

    /// For a walker who is alone, by each target that it can take next: how much higher the bound is by way of that.
    pub fn surcharges(&self, rest: Remainder, penalties: &Penalties) -> impl Iterator<Item = (u64, usize)> {
        let row = &self.from_waypoint[rest.walkers[0] as usize];
        let length = |target: usize| (row[target] >> LENGTH_SHIFT) + penalties.0[0][target];
        let least = bits(rest.next).map(length).min().unwrap_or(0);
        bits(rest.next).map(move |target| ((f64::from(length(target) - least) / self.scale) as u64, target))
    }

    /// Subgradient ascent: each round raises the penalties where the forest branches, and lowers them at its leaves.
    #[inline(always)]
    fn ascend<S: Simd, const PARTS: usize>(
        &self,
        simd: S,
        rest: Remainder,
        penalties: &mut Penalties,
        enough: u64,
        rounds: usize,
        meter: &mut Meter,
    ) -> Metered<i32> {
        let mut trial = penalties.clone();
        let mut best = i32::MIN;
        let mut pace = 1.5;
        let aim = enough as f64 * self.scale;
        let walkers = if rest.walkers.len() > 1 { MOST } else { 0 };
        for round in 1..=rounds {
            meter.tick(8 + 2 * PARTS * rest.missing.count_ones() as usize)?;
            let (value, excess) = self.least_forest::<S, PARTS>(simd, rest, &trial);
            if value > best {
                best = value;
                penalties.clone_from(&trial);
            } else {
                pace *= 0.92;
            }
            let slope: i32 = excess[0][..16 * PARTS]
                .iter()
                .chain(&excess[1][..walkers])
                .map(|excess| excess * excess)
                .sum();
            if f64::from(best) > aim - self.scale || slope == 0 || round == rounds {
                break;
            }
            let step = (pace * (aim - f64::from(value)) / f64::from(slope)).clamp(1.0, LONGEST.into()) as i32;
            for (side, count) in [16 * PARTS, walkers].into_iter().enumerate() {
                for (penalty, excess) in trial.0[side][..count].iter_mut().zip(&excess[side]) {
                    *penalty = (*penalty + step * excess).clamp(-LONGEST, LONGEST);
                }
            }
        }
        Ok(best)
    }

    /// Prim's algorithm under some penalties. Also tells how far each degree is from that on paths.
    #[inline(always)]
    fn least_forest<S: Simd, const PARTS: usize>(
        &self,
        simd: S,
        rest: Remainder,
        penalties: &Penalties,
    ) -> (i32, [ByTarget; 2]) {
        let none = i32x16::splat(simd, i32::MAX);
        let [of_targets, of_walkers] = &penalties.0;
        let mut excess = [[0; MOST]; 2];
        let mut total = 0;
        let mut raised = [none; PARTS];
        let mut links = [none; PARTS];
        for index in 0..PARTS {
            let penalty = part(simd, of_targets, index);
            let zero = i32x16::splat(simd, 0);
            let is_missing = mask32x16::from_bitmask(simd, rest.missing >> (16 * index));
            is_missing.select(zero - 2, zero).store_slice(&mut excess[0][16 * index..][..16]);
            total -= 2 * is_missing.select(penalty, zero).reduce_sum();
            raised[index] = penalty << LENGTH_SHIFT;
        }
        for (walker, &waypoint) in rest.walkers.iter().enumerate() {
            excess[1][walker] = -1;
            total -= of_walkers[walker];
            let row = &self.from_waypoint[waypoint as usize];
            offer(simd, &mut links, row, &raised, edge(of_walkers[walker], MOST + walker, 0));
        }
        let mut outside = rest.missing;
        let mut joinable = if rest.next == 0 { rest.missing } else { rest.next };
        while outside != 0 {
            let joined = least(simd, &links, joinable);
            let from = joined as usize / MOST % (2 * MOST);
            let to = joined as usize % MOST;
            if rest.walkers.len() == 1 && from >= MOST {
                // One walker leaves its place once.
                links = [none; PARTS];
            }
            total += joined >> LENGTH_SHIFT;
            outside &= !(1 << to);
            excess.as_flattened_mut()[from] += 1;
            excess[0][to] += 1;
            offer(simd, &mut links, &self.between[to], &raised, edge(of_targets[to], 0, 0));
            joinable = outside;
        }
        // Each path ends somewhere: at a key, or at a walker who stays put.
        links = [none; PARTS];
        offer(simd, &mut links, &self.endings, &raised, 0);
        let mut keys = rest.missing;
        let mut walkers = if rest.walkers.len() > 1 { u64::MAX >> (64 - rest.walkers.len()) } else { 0 };
        for _ in rest.walkers {
            let at_key = least(simd, &links, keys);
            match bits(walkers).min_by_key(|&walker| of_walkers[walker]) {
                Some(walker) if keys == 0 || of_walkers[walker] < at_key >> LENGTH_SHIFT => {
                    total += of_walkers[walker];
                    walkers &= !(1 << walker);
                    excess[1][walker] += 1;
                }
                _ => {
                    total += at_key >> LENGTH_SHIFT;
                    keys &= !(1 << (at_key as usize % MOST));
                    excess[0][at_key as usize % MOST] += 1;
                }
            }
        }
        (total, excess)
    }
}

fn edge(length: i32, from: usize, to: usize) -> i32 {
    (length << LENGTH_SHIFT) + (from * MOST + to) as i32
}

#[inline(always)]
fn part<S: Simd>(simd: S, row: &ByTarget, index: usize) -> i32x16<S> {
    i32x16::from_slice(simd, &row[16 * index..][..16])
}

/// Lowers each target's link to its edge in a row, with the target's penalty and that of the row's end.
#[inline(always)]
fn offer<S: Simd, const PARTS: usize>(
    simd: S,
    links: &mut [i32x16<S>; PARTS],
    row: &ByTarget,
    raised: &[i32x16<S>; PARTS],
    more: i32,
) {
    for index in 0..PARTS {
        links[index] = links[index].min(part(simd, row, index) + raised[index] + more);
    }
}

/// The least link of some targets.
#[inline(always)]
fn least<S: Simd, const PARTS: usize>(simd: S, links: &[i32x16<S>; PARTS], targets: u64) -> i32 {
    let mut least = i32x16::splat(simd, i32::MAX);
    for (index, &links) in links.iter().enumerate() {
        least = mask32x16::from_bitmask(simd, targets >> (16 * index)).select(least.min(links), least);
    }
    least.reduce_min()
}
