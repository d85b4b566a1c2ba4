//! What a lone walker must have done to get stuck, as the target of a pattern database.
//!
//! The dead-end search lists the payments of every first dead end. A play that gets stuck has made all those of one, with as many
//! keys as they cost from among those that could be had by then. If its last move was irreversible, it stands where that ends.

use std::ops::ControlFlow;

use rustc_hash::FxHashSet;

use super::exhaustive::Exhaustive;
use super::hazards::Hazards;
use super::payments::{Event, Flood, Payments};
use crate::budget::{Meter, Metered};
use crate::maze::{Kind, bits};
use crate::planner::{Aim, Gain, Pattern, PatternItem, Target, gating_items};
use crate::task::{DecisionTask, Fact, State, Task, Transition};

/// A quota is left out if it can be met in more ways within a pattern.
const MOST_WAYS: usize = 1 << 9;

/// A gate's payment, and how many keys of a kind it takes.
type Price = (Fact, Kind, u32);

#[derive(PartialEq, Eq, Hash)]
struct Requirement {
    /// The gates that are paid for, and the spent keys that could be had.
    facts: Vec<u64>,
    is_at_end: bool,
}

pub struct Requirements<'a> {
    task: &'a Task<'a>,
    list: FxHashSet<Requirement>,
    /// By node, whether a move on to it may be the irreversible one that loses the goal.
    ends: Vec<bool>,
}

impl<'a> Requirements<'a> {
    /// Without a list, all that is known is where a walker may be stuck.
    pub fn at_least(decision: DecisionTask<'a>, hazards: &Hazards, meter: &mut Meter) -> Metered<Self> {
        let task = decision.whole;
        let list = FxHashSet::from_iter([Requirement { facts: vec![0; task.layout.words], is_at_end: true }]);
        Ok(Self { task, list, ends: decision.entries(&hazards.risky, meter)? })
    }

    /// `None` if that takes more than about `effort` units of work.
    pub fn of(
        decision: DecisionTask<'a>,
        hazards: &'a Hazards,
        effort: u64,
        meter: &mut Meter,
    ) -> Metered<Option<Self>> {
        let task = decision.whole;
        let mut mask = vec![0; task.layout.words];
        let spent_keys = task.keys().filter(|key| task.kinds.spent.has(key.2)).map(|key| key.1);
        spent_keys
            .chain(task.gates.iter().filter_map(|gate| gate.paid))
            .for_each(|fact| fact.set(&mut mask, true));
        let mut list = FxHashSet::default();
        let mut ends = vec![false; hazards.irreversible.len()];
        let bytes = 3 * size_of::<Requirement>() + size_of_val(&*mask);
        let mut add = |state: &[u64], is_at_end: bool, meter: &mut Meter| {
            meter.tick(32)?;
            let facts = state.iter().zip(&mask).map(|(word, mask)| word & mask).collect();
            meter.reserve(if list.insert(Requirement { facts, is_at_end }) { bytes } else { 0 })?;
            Ok(ControlFlow::Continue(()))
        };
        let small = decision.task();
        let before = meter.progress.memory;
        let listed = meter.within_effort(effort, |meter| {
            if !hazards.are_only_payments() {
                let mut search = Exhaustive::new(small, hazards, meter)?;
                return search
                    .search(false, meter, |reached, meter| {
                        reached.by.into_iter().for_each(|node| ends[node as usize] = true);
                        add(reached.at_best.words(), reached.by.is_some(), meter)
                    })
                    .map(drop);
            }
            Payments::new(small, meter)?
                .search(&State::initial(small), meter, &mut |event, meter| match event {
                    Event::FirstDeadEnd { before, payment } => {
                        add(&needed_for(before, payment, small), false, meter)
                    }
                    Event::Stuck { .. } => Ok(ControlFlow::Continue(())),
                })
                .map(drop)
        })?;
        if listed.is_none() {
            return Ok(None);
        }
        meter.release(meter.progress.memory - before - list.len() * bytes);
        Ok(Some(Self { task, list, ends: decision.entries(&ends, meter)? }))
    }

    /// How many of the keys of a kind that could be had may have been left lying.
    fn spare_keys(
        &self,
        requirement: &Requirement,
        kind: Kind,
        keys: &[(Fact, Kind)],
        prices: &[Price],
    ) -> u32 {
        let had = keys.iter().filter(|key| key.1 == kind && key.0.is_in(&requirement.facts)).count() as u32;
        let paid: u32 = prices
            .iter()
            .filter(|price| price.1 == kind && price.0.is_in(&requirement.facts))
            .map(|price| price.2)
            .sum();
        (had + self.task.held[kind.index()]).saturating_sub(paid)
    }

    /// The spent keys, and each part of a price that no switch can spare.
    fn keys_and_prices(&self) -> (Vec<(Fact, Kind)>, Vec<Price>) {
        let task = self.task;
        let keys = task.keys().filter(|key| task.kinds.spent.has(key.2)).map(|key| (key.1, key.2));
        let payable = task.gates.iter().filter_map(|gate| Some((gate.paid?, &gate.gate)));
        let parts = payable.flat_map(|(paid, gate)| gate.price().map(move |part| (paid, part)));
        let certain = parts.filter(|(_, part)| !part.switches.intersects(task.kinds.set_on));
        (keys.collect(), certain.map(|(paid, part)| (paid, part.kind, part.needs)).collect())
    }
}

impl Aim for Requirements<'_> {
    /// First come the doors and keys that most dead ends need, and what opens the other gates.
    fn items(&self, task: &Task, meter: &mut Meter) -> Metered<Vec<PatternItem>> {
        let (keys, prices) = self.keys_and_prices();
        // By fact, in how many requirements it is, and how many of those leave no choice of it.
        let mut counts: Vec<[usize; 2]> = meter.zeroed(task.layout.facts)?;
        for requirement in &self.list {
            meter.tick((1 + task.kinds.spent.len()) * (keys.len() + prices.len()))?;
            let mut count = |fact: Fact, is_needed: bool| {
                if fact.is_in(&requirement.facts) {
                    counts[fact.0 as usize][0] += 1;
                    counts[fact.0 as usize][1] += usize::from(is_needed);
                }
            };
            prices.iter().for_each(|price| count(price.0, true));
            for kind in task.kinds.spent.iter() {
                let is_needed = self.spare_keys(requirement, kind, &keys, &prices) == 0;
                keys.iter().filter(|key| key.1 == kind).for_each(|key| count(key.0, is_needed));
            }
        }
        let rank = |fact: Fact| match counts[fact.0 as usize] {
            [0, _] => None,
            [_, needed] => Some(
                u32::from(needed < self.list.len())
                    + u32::from(2 * needed < self.list.len())
                    + u32::from(needed == 0),
            ),
        };
        let gates = task.gates.iter().filter(|gate| !gate.gate.is_exit).map(|gate| gate.gate.lock);
        let mut items = gating_items(task, gates, task.kinds.spent, meter)?;
        for (site, fact, kind) in task.keys().filter(|key| task.kinds.spent.has(key.2)) {
            if let Some(rank) = rank(fact) {
                meter
                    .push(&mut items, PatternItem { gain: Gain::Key(fact, kind), sites: vec![site], rank })?;
            }
        }
        let mut entries = Vec::new();
        for &way in task.transitions() {
            meter.tick(4)?;
            for paid in task.gates_on(way).filter_map(|gate| gate.paid) {
                meter.push(&mut entries, (paid, way.to))?;
            }
        }
        entries.sort_unstable();
        entries.dedup();
        for door in entries.chunk_by(|a, b| a.0 == b.0) {
            if let Some(rank) = rank(door[0].0) {
                let sites = door.iter().map(|entry| entry.1).collect();
                meter.push(&mut items, PatternItem { gain: Gain::Payment(door[0].0), sites, rank })?;
            }
        }
        Ok(items)
    }

    fn target(&self, pattern: &Pattern, meter: &mut Meter) -> Metered<Target> {
        let (keys, prices) = self.keys_and_prices();
        let mut sets: Vec<u8> = meter.zeroed(1 << pattern.items.len())?;
        for requirement in &self.list {
            let has = |fact: Fact| fact.is_in(&requirement.facts);
            let mut ways =
                vec![pattern.set_where(|item| matches!(item.gain, Gain::Payment(fact) if has(fact)))];
            for kind in self.task.kinds.spent.iter() {
                meter.tick(keys.len() + prices.len() + ways.len())?;
                let tracked = pattern
                    .set_where(|item| matches!(item.gain, Gain::Key(fact, own) if own == kind && has(fact)));
                let least =
                    tracked.count_ones().saturating_sub(self.spare_keys(requirement, kind, &keys, &prices));
                if let Some(subsets) = subsets(tracked, least, MOST_WAYS / ways.len()) {
                    ways =
                        ways.iter().flat_map(|way| subsets.iter().map(move |subset| way | subset)).collect();
                }
            }
            meter.tick(4 * ways.len())?;
            for way in ways {
                sets[way as usize] |= if requirement.is_at_end { Target::AT_END } else { Target::ANYWHERE };
            }
        }
        for bit in 0..pattern.items.len() {
            meter.tick(sets.len() / if bit < 4 { 2 } else { 32 })?;
            for pair in sets.chunks_exact_mut(2 << bit) {
                let (without, with) = pair.split_at_mut(1 << bit);
                with.iter_mut().zip(without).for_each(|(with, without)| *with |= *without);
            }
        }
        Ok(Target::Sets { sets, ends: meter.collect(self.ends.iter().copied())? })
    }
}

/// The words of the state after a payment, without the payments that were made only since their keys are plentiful.
fn needed_for(before: &Flood, payment: Transition, task: &Task) -> Vec<u64> {
    let mut words = before.state.words().to_vec();
    for gate in task.gates.iter().filter(|_| !before.plentiful.is_empty()) {
        if let Some(paid) =
            gate.paid.filter(|_| gate.gate.price().all(|part| before.plentiful.has(part.kind)))
        {
            paid.set(&mut words, false);
        }
    }
    let mut after = before.state.clone();
    after.apply(0, payment);
    task.gates_on(payment)
        .filter_map(|gate| gate.paid)
        .filter(|&paid| after.has(paid) && !before.state.has(paid))
        .for_each(|paid| paid.set(&mut words, true));
    words
}

/// Those with so many members; `None` if there are more than `most`.
fn subsets(set: u32, members: u32, most: usize) -> Option<Vec<u32>> {
    let mut subsets = vec![0u32];
    for (bit, left) in bits(set.into()).zip((0..set.count_ones()).rev()) {
        let both = subsets.iter().flat_map(|subset| [*subset, subset | 1 << bit]);
        subsets = both
            .filter(|subset| (subset.count_ones()..=subset.count_ones() + left).contains(&members))
            .collect();
        (subsets.len() <= most).then_some(())?;
    }
    Some(subsets)
}
