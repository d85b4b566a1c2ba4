//! A lower bound for a lone walker's way into a dead end: the walk to the doors that it must first waste keys on.
//!
//! Every first dead end is listed, as the set of doors paid for in it. A play that gets stuck pays for all the doors
//! of one of these sets, so it is no shorter than the best tour of them with all gates open, which Held and Karp's
//! table gives. A door that the table has no room for is left out of every set, and that only weakens the bound.
//! The play also picks up as many spent keys as some dead end has, which the [`SpanningTreeBound`] bounds.

use std::ops::ControlFlow;

use super::exhaustive::search_dead_ends;
use super::spanning_tree::SpanningTreeBound;
use crate::budget::{Meter, Metered, StopReason};
use crate::maze::bits;
use crate::search::{DEAD_END, FAR};
use crate::task::{Distances, Fact, Features, State, Task, features};

const MOST_DOORS: usize = 18;
/// The work after which the list of dead ends is given up, and the bound with it.
const EFFORT: u64 = 1 << 29;

/// More never hurts, and a door is paid for on arriving at one of its sites.
const ACCEPTS: Features = features! {
    CountedKeys, CompoundLocks, LockedExits, SharedCells, Edges, Switches, SwitchSets, ManyKinds, OneWayCells,
    Stairs, Teleporters, LockedTeleporters, SpentKeys,
};

struct PaidDoor {
    fact: Fact,
    sites: Vec<u32>,
    /// By site, the distance to it.
    distances: Vec<u32>,
}

pub struct DeadEndHeuristic {
    doors: Vec<PaidDoor>,
    /// By the set of doors paid for, whether it holds all those of a dead end.
    may_be_dead_end: Vec<bool>,
    /// By the set of doors paid for and the last of them, the moves still needed.
    table: Vec<u32>,
    spanning_tree: Option<SpanningTreeBound>,
}

impl DeadEndHeuristic {
    /// `None` where the bound does not apply, or costs too much.
    pub fn new(
        task: &Task,
        distances: &Distances,
        irreversible: &[bool],
        meter: &mut Meter,
    ) -> Metered<Option<Self>> {
        let paid = task.gates.iter().zip(0..).filter_map(|(gate, id)| Some((gate.paid?, id)));
        let (facts, gates): (Vec<Fact>, Vec<u32>) = paid.take(MOST_DOORS).unzip();
        let count = facts.len();
        let sets = 1 << facts.len();
        if !task.features.are_within(ACCEPTS) || count == 0 || 8 * (count + 1) * sets > meter.spare_memory() {
            return Ok(None);
        }
        let mut may_be_dead_end = meter.zeroed(sets)?;
        let Some(least_keys) = list_dead_ends(task, irreversible, &facts, &mut may_be_dead_end, meter)?
        else {
            return Ok(None);
        };
        for set in 1..sets {
            meter.tick(count / 4)?;
            may_be_dead_end[set] |= bits(set as u64).any(|door| may_be_dead_end[set ^ 1 << door]);
        }
        // By gate, the sites on which a move through it ends.
        let mut behind = vec![Vec::new(); task.gates.len()];
        for &way in task.transitions() {
            meter.tick(2)?;
            task.gate_ids_on(way).for_each(|gate| behind[gate as usize].push(way.to));
        }
        let sites: Vec<Vec<u32>> = gates.iter().map(|&gate| behind[gate as usize].clone()).collect();
        let to_doors = distances.to_nearest(&sites, meter)?;
        let doors = facts.into_iter().zip(sites).zip(to_doors);
        let doors = doors.map(|((fact, sites), distances)| PaidDoor { fact, sites, distances }).collect();
        let mut last_sites = behind.concat();
        last_sites.extend((0..task.sites.len() as u32).filter(|&site| irreversible[site as usize]));
        let to_end = distances.to_nearest(&[last_sites], meter)?;
        let spanning_tree = SpanningTreeBound::taking(least_keys, task, distances, &to_end[0], meter)?;
        let mut heuristic =
            Self { doors, may_be_dead_end, table: meter.zeroed(sets * count)?, spanning_tree };
        heuristic.fill_table(meter)?;
        Ok(Some(heuristic))
    }

    fn fill_table(&mut self, meter: &mut Meter) -> Metered<()> {
        let count = self.doors.len();
        let from_door = |from: &PaidDoor| -> Vec<u32> {
            let nearest = |to: &PaidDoor| {
                from.sites.iter().map(|&site| to.distances[site as usize]).min().unwrap_or(FAR)
            };
            self.doors.iter().map(nearest).collect()
        };
        let between: Vec<Vec<u32>> = self.doors.iter().map(from_door).collect();
        for set in (0..self.may_be_dead_end.len()).rev() {
            meter.tick(count.pow(2) / 8)?;
            for last in bits(set as u64) {
                self.table[set * count + last] = self.onward(set, |door| between[last][door]);
            }
        }
        Ok(())
    }

    /// A tour too long for the table counts as one move short of [`FAR`], which is still a bound.
    fn onward(&self, set: usize, distance_to: impl Fn(usize) -> u32) -> u32 {
        let count = self.doors.len();
        let by_way_of = |door: usize| match (distance_to(door), self.table[(set | 1 << door) * count + door])
        {
            (FAR, _) | (_, FAR) => FAR,
            (first, rest) => first.saturating_add(rest).min(FAR - 1),
        };
        let unpaid = bits(!set as u64 & ((1 << count) - 1));
        if self.may_be_dead_end[set] { 0 } else { unpaid.map(by_way_of).min().unwrap_or(FAR) }
    }

    /// [`DEAD_END`] only if the walker can no longer get stuck.
    pub fn estimate(&mut self, state: &State, meter: &mut Meter) -> Metered<u64> {
        let set = paid_set(self.doors.iter().map(|door| door.fact), state);
        let place = state.place(0) as usize;
        match self.onward(set, |door| self.doors[door].distances[place]) {
            FAR => Ok(DEAD_END),
            by_doors => {
                let by_keys =
                    self.spanning_tree.as_mut().map_or(Ok(0), |bound| bound.estimate(state, meter))?;
                Ok(by_keys.max(by_doors.into()))
            }
        }
    }
}

/// Marks the set of each first dead end, and returns the fewest spent keys that one has picked up. `None` if the
/// list is too long, or would give no bound.
fn list_dead_ends(
    task: &Task,
    irreversible: &[bool],
    facts: &[Fact],
    is_listed: &mut [bool],
    meter: &mut Meter,
) -> Metered<Option<usize>> {
    let spent: Vec<Fact> = task.keys().filter(|key| task.kinds.spent.has(key.2)).map(|key| key.1).collect();
    let deadline = meter.work + EFFORT;
    let mut least_keys = usize::MAX;
    let is_complete = meter.scoped(|meter| {
        search_dead_ends(task, irreversible, None, meter, |reached| {
            if reached.is_dead_end {
                is_listed[paid_set(facts.iter().copied(), reached.state)] = true;
                least_keys = least_keys.min(spent.iter().filter(|&&fact| reached.state.has(fact)).count());
            }
            if reached.work < deadline { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })
    });
    match is_complete {
        Ok(true) if !is_listed[0] => Ok(Some(least_keys.min(spent.len()))),
        Ok(_) | Err(StopReason::Memory) => Ok(None),
        Err(reason) => Err(reason),
    }
}

fn paid_set(facts: impl Iterator<Item = Fact>, state: &State) -> usize {
    facts.enumerate().fold(0, |set, (index, fact)| set | usize::from(state.has(fact)) << index)
}
