//! Which keys every win must pick up, as quotas for the tour.
//!
//! A node's *need* is the fewest keys of a kind that must have been picked up before a walker stands there: the
//! largest count on the best way if the kind is kept, and the sum of the prices if it is spent. If the goal's need is
//! `n`, then for each `r` up to `n` the first `r` keys taken lie on nodes whose need is below `r`. A part that a
//! switch may meet, and a door that a way could enter twice because it has several cells, count as free.

use crate::budget::{Meter, Metered};
use crate::maze::{Goal, Kind, Lock};
use crate::search::{Dijkstra, FAR};
use crate::task::{Features, Holdings, State, Task, Transition, features};
use crate::tour::{MOST_TARGETS, Quota};

/// Keys come only from sites, and a gate opens only for its keys or a switch.
const ACCEPTS: Features = features! {
    SeveralWalkers, CountedKeys, CompoundLocks, LockedExits, SharedCells, Edges, Switches, SwitchSets,
    ManyKinds, OneWayCells, Stairs, Teleporters, LockedTeleporters, SpentKeys, SpentExitKeys, DroppedKeys,
    SwitchesOff, ShuttingLocks,
};

/// The sites that some quota counts, and the quotas, whose members are indices into those. `None` if there are no
/// such sites, or too many for a tour.
pub fn quotas(task: &Task, meter: &mut Meter) -> Metered<Option<(Vec<u32>, Vec<Quota>)>> {
    if !task.features.are_within(ACCEPTS) {
        return Ok(None);
    }
    let initial = State::initial(task);
    let mut of_sites = Vec::<(Vec<u32>, usize)>::new();
    let lying = |kind: Kind| -> Vec<u32> {
        task.keys().filter(|key| key.2 == kind && !initial.has(key.1)).map(|key| key.0).collect()
    };
    let to_collect = task.kinds_to_collect & !initial.picked();
    let ends: Vec<Vec<u32>> = match task.goal {
        Goal::Collect => to_collect.iter().map(lying).collect(),
        _ => vec![task.exits().collect()],
    };
    let mut search = NeedSearch::new(task, meter)?;
    for kind in task.kinds.wanted.iter() {
        meter.tick(task.sites.len())?;
        let sites = lying(kind);
        // A tour counts a site once, however many keys lie there.
        if sites.is_empty() || sites.windows(2).any(|pair| pair[0] == pair[1]) {
            continue;
        }
        search.run(kind, meter)?;
        let lacking = |need: u32| need.saturating_sub(initial.keys(kind)) as usize;
        let of_end = |sites: &Vec<u32>| sites.iter().map(|&site| search.need_to_end_at(site, kind)).min();
        let most =
            lacking(ends.iter().filter_map(of_end).max().unwrap_or(0)).max(usize::from(to_collect.has(kind)));
        let mut least = most.min(sites.len());
        while least > 0 {
            let need = |site: u32| lacking(search.need(site));
            let members: Vec<u32> = sites.iter().copied().filter(|&site| need(site) < least).collect();
            if members.len() > MOST_TARGETS {
                return Ok(None);
            }
            meter.tick(sites.len())?;
            meter.reserve(members.len() * (size_of::<u32>() + 2 * size_of::<usize>()))?;
            let next = members.iter().map(|&site| need(site)).max().unwrap_or(0);
            of_sites.extend((members.len() >= least).then_some((members, least)));
            least = next;
        }
    }
    let mut sites: Vec<u32> = of_sites.iter().flat_map(|quota| quota.0.iter().copied()).collect();
    sites.sort_unstable();
    sites.dedup();
    let quota = |(members, least): (Vec<u32>, usize)| Quota {
        members: members.iter().map(|site| sites.partition_point(|other| other < site)).collect(),
        least,
    };
    let quotas = of_sites.into_iter().map(quota).collect();
    Ok((1..=MOST_TARGETS).contains(&sites.len()).then_some((sites, quotas)))
}

struct NeedSearch<'a> {
    task: &'a Task<'a>,
    search: Dijkstra,
    /// By gate, how many sites and edges it lies on.
    places: Vec<u32>,
}

impl<'a> NeedSearch<'a> {
    fn new(task: &'a Task<'a>, meter: &mut Meter) -> Metered<Self> {
        Ok(Self { task, search: Dijkstra::new(task.node_count(), meter)?, places: places_of_gates(task) })
    }

    fn run(&mut self, kind: Kind, meter: &mut Meter) -> Metered<()> {
        self.search.restart(self.task.starts.iter().copied());
        while let Some((node, need)) = self.search.settle_next() {
            let transitions = self.task.transitions_from(node);
            meter.tick(4 + 2 * transitions.len())?;
            for &transition in transitions {
                self.search.relax(node, transition.to, self.need_after(need, transition, kind));
            }
        }
        Ok(())
    }

    fn need_after(&self, before: u32, transition: Transition, kind: Kind) -> u32 {
        let task = self.task;
        let mut need = before;
        for id in task.gate_ids_on(transition) {
            let gate = &task.gates[id as usize].gate;
            if !self.is_spent(kind) {
                need = need.max(self.asked(gate.lock, kind));
            } else if !gate.is_exit && self.places[id as usize] == 1 {
                need = need.saturating_add(self.asked(gate.lock, kind)).min(FAR - 1);
            }
        }
        need
    }

    fn need(&self, node: u32) -> u32 {
        self.search.labels()[node as usize].distance
    }

    fn need_to_end_at(&self, site: u32, kind: Kind) -> u32 {
        let asked = self.task.sites[site as usize].exit.map_or(0, |lock| self.asked(lock, kind));
        if self.is_spent(kind) { self.need(site).saturating_add(asked) } else { self.need(site).max(asked) }
    }

    fn is_spent(&self, kind: Kind) -> bool {
        self.task.kinds.spent.has(kind)
    }

    fn asked(&self, lock: &Lock, kind: Kind) -> u32 {
        let parts = lock
            .parts
            .iter()
            .filter(|part| part.kind == kind && !part.switches.intersects(self.task.kinds.set_on));
        parts.map(|part| part.needs).max().unwrap_or(0)
    }
}

/// By gate, on how many sites and edges it lies.
fn places_of_gates(task: &Task) -> Vec<u32> {
    let ends = |way: &Transition| {
        Some(Transition { from: way.from.min(way.to), to: way.from.max(way.to), gate: Some(way.gate?) })
    };
    let mut edges: Vec<_> = task.transitions().iter().filter_map(ends).collect();
    edges.sort_unstable();
    edges.dedup();
    let mut places = vec![0; task.gates.len()];
    for gate in
        task.sites.iter().filter_map(|site| site.gate).chain(edges.iter().filter_map(|edge| edge.gate))
    {
        places[gate as usize] += 1;
    }
    places
}
