//! The forward pass: dynamic programming over the key sets of an abstraction, from the start on.
//!
//! A *layer* has the sets of one size. They depend only on the layer before, so 32 of them are solved at once. A step on
//! a missing key is an *arrival*, and is dropped if the database of a smaller pattern, the *guide*, shows that it
//! is on no route below the limit. The bound for that is the time so far, the guide's distance, and what is due of
//! the detours that only the guide uses. Each detour that both use is in the time from the start.
//!
//! A pass may also keep only the most promising arrivals of each layer. It is then a beam search.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, mask16x32, u16x32};
use rustc_hash::FxHashMap;

use super::abstraction::Abstraction;
use super::database::PatternDatabase;
use super::diagram::{Arrival, Diagram, ENDED};
use crate::budget::{Meter, Metered, StopReason};
use crate::maze::bits;
use crate::solve::key_order::instance::Instance;
use crate::solve::key_order::lanes::{LANES, Lacking, Lanes, OUT_OF_RANGE, stored};

#[derive(Clone, Copy)]
pub struct ForwardPass<'a> {
    pub guide: Option<&'a PatternDatabase>,
    /// Only shorter routes are of use.
    pub limit: u16,
    /// The most arrivals to keep in a layer, if only the best walk is wanted.
    pub width: Option<usize>,
}

/// A waypoint with a key of the pattern.
struct PatternKey {
    waypoint: usize,
    key: u64,
    /// By how much the sum of the time, the guide's distance and the detours due overstates a bound there.
    excess: u16,
}

/// The steps on one pick-up, from the sets of one block.
struct StepBlock {
    times: Lanes,
    /// No route by way of them is shorter.
    totals: Lanes,
    /// Lower is more promising; out of range if the total is not below the limit.
    scores: Lanes,
    first_set: u32,
    waypoint: u32,
}

struct Sweep<'a> {
    instance: &'a Instance<'a>,
    abstraction: &'a mut Abstraction,
    pass: ForwardPass<'a>,
    pickups: Vec<PatternKey>,
    /// The detours that only the guide uses.
    detours: u64,
    diagram: Diagram,
    // For one layer.
    /// By block of 32 sets, then by waypoint: the times at which the sets were completed there.
    seeds: Vec<Lanes>,
    steps: Vec<StepBlock>,
    numbers: FxHashMap<u64, u32>,
    /// By waypoint, the guide's distances for one block.
    onward: Vec<[Lanes; LANES]>,
}

impl ForwardPass<'_> {
    /// Runs on the pattern to which the abstraction is set.
    pub fn run(
        self,
        instance: &Instance,
        abstraction: &mut Abstraction,
        meter: &mut Meter,
    ) -> Metered<Diagram> {
        let pattern = abstraction.pattern;
        let waypoints = &instance.decomposition.waypoints;
        let guides = self.guide.map_or(pattern, |guide| guide.pattern);
        let partition = &abstraction.partition;
        let detours = guides.detours & !pattern.detours;
        let pickup = |waypoint: usize| PatternKey {
            waypoint,
            key: waypoints[waypoint].gives,
            excess: stored(
                partition.length(partition.inside[waypoint] & detours) + guides.most_refund
                    - pattern.most_refund,
            ),
        };
        let mut pickups = Vec::with_capacity(waypoints.len());
        pickups.extend(
            (0..waypoints.len()).filter(|&index| waypoints[index].gives & pattern.keys != 0).map(pickup),
        );
        let diagram = meter.scoped(|meter| {
            let sets = Vec::with_capacity(128);
            let arrivals = Vec::with_capacity(128);
            let layers = Vec::with_capacity(32);
            let diagram =
                Diagram { sets, arrivals, layers, best: None, length: self.limit, bound: self.limit };
            let seeds = meter.filled(Lanes::FAR, waypoints.len())?;
            let steps = Vec::with_capacity(pickups.len().min(64));
            let numbers = FxHashMap::default();
            let onward = meter.filled([Lanes([0; LANES]); LANES], waypoints.len().div_ceil(LANES))?;
            let mut search = Sweep {
                instance,
                abstraction,
                pass: self,
                pickups,
                detours,
                diagram,
                seeds,
                steps,
                numbers,
                onward,
            };
            dispatch!(instance.simd, simd => search.run(simd, meter)).map(|()| search.diagram)
        })?;
        meter.reserve(diagram.memory())?;
        Ok(diagram)
    }
}

impl Sweep<'_> {
    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, meter: &mut Meter) -> Metered<()> {
        self.seeds[self.instance.decomposition.walkers[0] as usize].0[0] =
            stored(self.abstraction.start_time());
        self.diagram.sets.push(0);
        let mut layer = 0..1;
        let width = self.seeds.len();
        while !layer.is_empty() {
            let first = self.diagram.arrivals.len();
            for (index, block) in layer.clone().step_by(LANES).enumerate() {
                self.expand(
                    simd,
                    block..layer.end.min(block + LANES),
                    index * width..(index + 1) * width,
                    meter,
                )?;
            }
            self.take_steps(simd, meter)?;
            self.enter_sets(first, meter)?;
            self.diagram.layers.push(first..self.diagram.arrivals.len());
            layer = layer.end..self.diagram.sets.len();
        }
        Ok(())
    }

    /// Finds the steps that leave up to 32 sets.
    #[inline(always)]
    fn expand<S: Simd>(
        &mut self,
        simd: S,
        block: Range<usize>,
        seeds: Range<usize>,
        meter: &mut Meter,
    ) -> Metered<()> {
        let Abstraction { distances, pattern, partition, .. } = &mut *self.abstraction;
        let sets = &self.diagram.sets[block.clone()];
        let lacking = Lacking::new(simd, sets, pattern.keys);
        distances.spread(simd, &lacking, &self.seeds[seeds], meter)?;
        if let Some(guide) = self.pass.guide {
            guide.look_up(simd, sets, &mut self.onward);
        }
        let mut due = u16x32::splat(simd, 0);
        for index in bits(self.detours) {
            let detour = &partition.detours[index];
            due = due.saturating_add(lacking.any_of(simd, detour.due_for) & stored(2 * detour.length));
        }
        meter.tick(2 * (sets.len() + self.pickups.len()) + LANES * self.onward.len())?;
        meter.grow(&mut self.steps, self.pickups.len())?;
        for &PatternKey { waypoint, key, excess } in &self.pickups {
            let times = distances.entering(waypoint).load(simd) | !lacking.any_of(simd, key);
            let onward = self.onward[waypoint / LANES][waypoint % LANES].load(simd);
            let totals = times.saturating_add(onward).saturating_add(due).saturating_sub(excess).max(times);
            let totals = onward.simd_eq(OUT_OF_RANGE).select(onward, totals);
            let is_of_use = totals.simd_lt(self.pass.limit);
            if is_of_use.any_true() {
                // The guide does not see a key outside its pattern that is left behind, but the time does.
                let scores = is_of_use.select((totals >> 1) + (times >> 3), Lanes::FAR.load(simd));
                let [times, totals, scores] = [times, totals, scores].map(|vector| Lanes(vector.to_array()));
                self.steps.push(StepBlock {
                    times,
                    totals,
                    scores,
                    first_set: block.start as u32,
                    waypoint: waypoint as u32,
                });
            }
        }
        let unfinished = lacking.any_of(simd, self.instance.landmarks.required);
        self.end_walks(simd, block.start, unfinished, meter)
    }

    /// Adds the ends of the walks in the lanes that have every key that they must.
    #[inline(always)]
    fn end_walks<S: Simd>(
        &mut self,
        simd: S,
        first_set: usize,
        unfinished: u16x32<S>,
        meter: &mut Meter,
    ) -> Metered<()> {
        if unfinished.simd_eq(OUT_OF_RANGE).all_true() {
            return Ok(());
        }
        let Abstraction { distances, ends, .. } = &*self.abstraction;
        let diagram = &mut self.diagram;
        for end in ends {
            let times = distances.at_waypoint(end.waypoint).load(simd) | unfinished;
            let totals = times.saturating_add(stored(end.cost));
            for lane in bits(totals.simd_lt(self.pass.limit).to_bitmask()) {
                let from = (first_set + lane) as u32;
                let waypoint = end.waypoint as u32;
                let arrival = Arrival { from, to: ENDED, waypoint, time: times[lane] };
                if totals[lane] < diagram.length {
                    diagram.best = Some(arrival);
                    diagram.length = totals[lane];
                    diagram.bound = diagram.bound.min(diagram.length);
                }
                match self.pass.width {
                    Some(_) => self.pass.limit = diagram.length,
                    None => meter.push(&mut diagram.arrivals, arrival)?,
                }
            }
        }
        Ok(())
    }

    /// Makes arrivals of the layer's steps: all that are below the limit, or the most promising that the width allows.
    #[inline(always)]
    fn take_steps<S: Simd>(&mut self, simd: S, meter: &mut Meter) -> Metered<()> {
        let width = self.pass.width.unwrap_or(usize::MAX);
        let mut below = OUT_OF_RANGE;
        let mut count = self.count_below(simd, below);
        let mut ties = 0;
        if count > width {
            meter.tick(4 * self.steps.len())?;
            let mut too_many = std::mem::take(&mut below);
            while too_many - below > 1 {
                let middle = below.midpoint(too_many);
                *if self.count_below(simd, middle) > width { &mut too_many } else { &mut below } = middle;
            }
            count = width;
            ties = width - self.count_below(simd, below);
        }
        meter.grow(&mut self.diagram.arrivals, count)?;
        let mut least_dropped = Lanes::FAR.load(simd);
        for StepBlock { times, totals, scores, first_set, waypoint } in self.steps.drain(..) {
            let mut lanes = scores.load(simd).simd_lt(below).to_bitmask();
            if ties > 0 {
                for lane in bits(scores.load(simd).simd_eq(below).to_bitmask()).take(ties) {
                    lanes |= 1 << lane;
                    ties -= 1;
                }
            }
            least_dropped = mask16x32::from_bitmask(simd, lanes)
                .select(least_dropped, least_dropped.min(totals.load(simd)));
            for lane in bits(lanes) {
                let arrival =
                    Arrival { from: first_set + lane as u32, to: 0, waypoint, time: times.0[lane % LANES] };
                self.diagram.arrivals.push(arrival);
            }
        }
        self.diagram.bound = self.diagram.bound.min(least_dropped.reduce_min());
        Ok(())
    }

    #[inline(always)]
    fn count_below<S: Simd>(&self, simd: S, score: u16) -> usize {
        let mut count = 0;
        for steps in &self.steps {
            count += steps.scores.load(simd).simd_lt(score).to_bitmask().count_ones() as usize;
        }
        count
    }

    /// Numbers the sets to which the arrivals from `first` on lead, and replaces the seeds by theirs.
    fn enter_sets(&mut self, first: usize, meter: &mut Meter) -> Metered<()> {
        let Diagram { sets, arrivals, .. } = &mut self.diagram;
        let waypoints = &self.instance.decomposition.waypoints;
        let first_set = sets.len();
        self.seeds.clear();
        self.numbers.clear();
        for arrivals in arrivals[first..].chunks_mut(1024) {
            meter.tick(4 * arrivals.len())?;
            meter.grow(sets, arrivals.len())?;
            meter.grow_map(&mut self.numbers, arrivals.len())?;
            u32::try_from(sets.capacity()).map_err(|_| StopReason::Memory)?;
            for arrival in arrivals.iter_mut().filter(|arrival| arrival.to != ENDED) {
                let set = sets[arrival.from as usize] | waypoints[arrival.waypoint as usize].gives;
                arrival.to = *self.numbers.entry(set).or_insert_with(|| {
                    sets.push(set);
                    sets.len() as u32 - 1
                });
                let slot = arrival.to as usize - first_set;
                let row = slot / LANES * waypoints.len();
                if row == self.seeds.len() {
                    meter.grow(&mut self.seeds, waypoints.len())?;
                    self.seeds.resize(row + waypoints.len(), Lanes::FAR);
                }
                self.seeds[row + arrival.waypoint as usize].0[slot % LANES] = arrival.time;
            }
        }
        Ok(())
    }
}
