//! The *quotient* of a task: a smaller one with the same wins and dead ends, for the searches that ignore distance.
//!
//! For a lone walker, the switches that can hurt are [unfolded](super::unfolding), and what cannot be reached is left out.
//! Then the nodes that are alike become one, if the walker can go from each to each: plain floor, or the cells of one lock.
//! A gate that costs nothing and leads nowhere is taken for the floor around it. Last, the ways over a site go if the floor leads around it.

use rustc_hash::FxHashMap;

use super::components::strong_components;
use super::features::{Feature, Features, features};
use super::graph::{GateId, Site, Task, Transition};

use super::rules::Holdings;
use super::state::State;
use super::unfolding::{Residue, Unfolding};
use crate::budget::{Meter, Metered};
use crate::maze::Lock;
use crate::search::BreadthFirst;

/// Only the walker's own moves change the state, and only on sites with effects and at gates that are paid for.
const ACCEPTS: Features = features! {
    CountedKeys, CompoundLocks, LockedExits, SharedCells, Edges, Switches, SwitchSets, ManyKinds, OneWayCells, Stairs,
    Teleporters, LockedTeleporters, SpentKeys, SpentExitKeys, DroppedKeys, SwitchesOff, ShuttingLocks,
};

const NOWHERE: u32 = u32::MAX;

pub struct Quotient<'a> {
    pub task: Task<'a>,
    pub(super) unfolding: Unfolding,
    /// By place, its node.
    pub(super) nodes: Vec<u32>,
}

/// What nodes must share to become one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Likeness<'a> {
    Plain,
    Lock(&'a Lock),
    PaidGate(GateId),
    /// Something can happen there.
    Place(u32),
}

impl<'a> Quotient<'a> {
    pub fn of(task: &Task<'a>, meter: &mut Meter) -> Metered<Option<Self>> {
        if !task.features.are_within(ACCEPTS) {
            return Ok(None);
        }
        let unfolding = Unfolding::of(task, meter)?;
        let start = unfolding.settings.arrive(task, task.starts[0], 0);
        let mut nodes = meter.filled(NOWHERE, task.node_count() * unfolding.settings.count() as usize)?;
        let before = meter.progress.memory;
        let (places, mut transitions) = reach(task, &unfolding, start, meter)?;
        let likeness = likenesses(task, &unfolding, &places, meter)?;
        let mut roots = merge(&likeness, &transitions, meter)?;
        absorb_leaves(&mut roots, &likeness, &transitions, meter)?;
        let scratch = meter.progress.memory - before;

        // The sites come first.
        let mut sites = Vec::new();
        let mut count = 0;
        for is_zone in [false, true] {
            for &place in places.iter().filter(|&&place| roots[place as usize] == place) {
                meter.tick(4)?;
                if is_zone == (likeness[place as usize] == Some(Likeness::Plain)) {
                    nodes[place as usize] = count;
                    count += 1;
                    if !is_zone {
                        let site = unfolding.site(task, place);
                        meter.reserve(site.heap_bytes())?;
                        meter.push(&mut sites, site)?;
                    }
                }
            }
        }
        for &place in &places {
            nodes[place as usize] = nodes[roots[place as usize] as usize];
        }
        let is_plain_or_gate = |place: u32| !matches!(likeness[place as usize], Some(Likeness::Place(_)));
        transitions.retain_mut(|way| {
            let is_idle = way.gate.is_none() && is_plain_or_gate(way.to);
            *way = Transition { from: nodes[way.from as usize], to: nodes[way.to as usize], ..*way };
            way.from != way.to || !is_idle
        });
        drop_needless_ways(&sites, &mut transitions, meter)?;
        let start = nodes[start as usize];
        let mut task =
            task.with_graph(unfolding.settings.kinds(), sites, count as usize, &transitions, start, meter)?;
        meter.release(scratch);
        task.features = features_left(&task, meter)?;
        Ok(Some(Self { task, unfolding, nodes }))
    }

    /// Makes `projected` the state that stands for one of the whole task.
    pub fn project(&self, state: &State, projected: &mut State) {
        projected.load(state.words());
        projected.switch_off(self.unfolding.settings.kinds());
        projected.set_place(0, self.nodes[self.place(state) as usize]);
    }

    pub(super) fn place(&self, state: &State) -> u32 {
        let settings = &self.unfolding.settings;
        settings.place(state.place(0), settings.with_on(state.switched_on()))
    }

    /// Each transition of the `whole` task in each setting that can be reached, with the node that it is from.
    fn copies<'s>(&'s self, whole: &'s Task) -> impl Iterator<Item = (u32, Transition, u32)> {
        let reached = self.nodes.iter().zip(0..).filter(|&(&node, _)| node != NOWHERE);
        reached.flat_map(|(&from, place)| {
            let (node, setting) = self.unfolding.settings.split(place);
            whole.transitions_from(node).iter().map(move |&transition| (from, transition, setting))
        })
    }

    /// By node of the whole task, whether a move on to it can enter one of the nodes that are `marked` here.
    pub fn entries(&self, whole: &Task, marked: &[bool], meter: &mut Meter) -> Metered<Vec<bool>> {
        let mut entries = meter.zeroed(whole.node_count())?;
        for (from, transition, setting) in self.copies(whole) {
            meter.tick(4)?;
            if let Some(copy) = self.unfolding.transition(whole, transition, setting) {
                let to = self.nodes[copy.to as usize];
                let is_idle = to == from
                    && copy.gate.is_none()
                    && self.task.site(to).is_none_or(|site| !site.has_effects());
                // A way that is gone is as good as two by way of a zone.
                let is_gone =
                    self.task.transitions_from(from).binary_search(&Transition { from, to, ..copy }).is_err();
                let is_by_marked = || {
                    self.task
                        .transitions_from(from)
                        .iter()
                        .any(|way| way.to as usize >= self.task.sites.len() && marked[way.to as usize])
                };
                entries[transition.to as usize] |=
                    !is_idle && (marked[to as usize] || (is_gone && is_by_marked()));
            }
        }
        Ok(entries)
    }

    /// The gates that are gone, as far as a walker comes to them: from which node, and whether they are open there.
    pub fn settled_gates<'s>(&'s self, whole: &'s Task) -> impl Iterator<Item = (u32, GateId, bool)> {
        self.copies(whole).flat_map(move |(from, transition, setting)| {
            let residues =
                whole.gate_ids_on(transition).map(move |gate| (gate, self.unfolding.residue(gate, setting)));
            let mut is_behind = false;
            residues.filter_map(move |(gate, residue)| {
                let is_first = !std::mem::replace(&mut is_behind, residue != Residue::Open);
                (residue == Residue::Open || (is_first && residue == Residue::Shut)).then_some((
                    from,
                    gate,
                    residue == Residue::Open,
                ))
            })
        })
    }
}

/// The places that can be reached if every gate that is left is open, and the transitions from them.
fn reach(
    task: &Task,
    unfolding: &Unfolding,
    start: u32,
    meter: &mut Meter,
) -> Metered<(Vec<u32>, Vec<Transition>)> {
    let mut search = BreadthFirst::new(task.node_count() * unfolding.settings.count() as usize, meter)?;
    let mut transitions = Vec::new();
    search.reach(start, (), meter)?;
    while let Some((place, ())) = search.pop() {
        let (node, setting) = unfolding.settings.split(place);
        for &transition in task.transitions_from(node) {
            meter.tick(4)?;
            if let Some(copy) = unfolding.transition(task, transition, setting) {
                meter.push(&mut transitions, copy)?;
                search.reach(copy.to, (), meter)?;
            }
        }
    }
    Ok((meter.collect(search.visits().iter().map(|visit| visit.0))?, transitions))
}

/// By place.
fn likenesses<'a>(
    task: &Task<'a>,
    unfolding: &Unfolding,
    places: &[u32],
    meter: &mut Meter,
) -> Metered<Vec<Option<Likeness<'a>>>> {
    let mut likenesses = meter.filled(None, task.node_count() * unfolding.settings.count() as usize)?;
    for &place in places {
        meter.tick(8)?;
        let site: Site = unfolding.site(task, place);
        likenesses[place as usize] = Some(match site.gate.map(|gate| (gate, &task.gates[gate as usize])) {
            _ if site.has_effects() || site.exit.is_some() => Likeness::Place(place),
            None => Likeness::Plain,
            Some((id, gate)) if gate.paid.is_some() => Likeness::PaidGate(id),
            Some((_, gate)) => Likeness::Lock(gate.gate.lock),
        });
    }
    Ok(likenesses)
}

/// By place, the one that stands for it.
fn merge(likeness: &[Option<Likeness>], transitions: &[Transition], meter: &mut Meter) -> Metered<Vec<u32>> {
    let joins_alike =
        |way: &&Transition| way.gate.is_none() && likeness[way.from as usize] == likeness[way.to as usize];
    meter.tick(2 * transitions.len())?;
    let arcs = meter.collect(transitions.iter().filter(joins_alike).map(|way| (way.from, way.to)))?;
    strong_components(likeness.len(), &arcs, meter)
}

/// Makes each merged lock a part of the floor, if all its ways lead to that and back.
fn absorb_leaves(
    roots: &mut [u32],
    likeness: &[Option<Likeness>],
    transitions: &[Transition],
    meter: &mut Meter,
) -> Metered<()> {
    // By root of a lock: its one neighbour, and whether a way leads there.
    let mut leaves = FxHashMap::<u32, Option<(u32, bool)>>::default();
    for way in transitions {
        meter.tick(8)?;
        let from = roots[way.from as usize];
        let to = roots[way.to as usize];
        for (lock, other) in [(from, to), (to, from)] {
            if matches!(likeness[lock as usize], Some(Likeness::Lock(_)))
                && (from != to || way.gate.is_some())
            {
                meter.grow_map(&mut leaves, 1)?;
                let leaf = leaves.entry(lock).or_insert(Some((other, false)));
                let is_floor = way.gate.is_none() && likeness[other as usize] == Some(Likeness::Plain);
                *leaf = leaf
                    .filter(|leaf| is_floor && leaf.0 == other)
                    .map(|leaf| (other, leaf.1 || lock == from));
            }
        }
    }
    meter.tick(4 * roots.len())?;
    for root in roots {
        if let Some(&Some((floor, true))) = leaves.get(root) {
            *root = floor;
        }
    }
    Ok(())
}

/// Where a site with no gate lies on the floor of a zone, drops its ways to and from whatever that zone has the same way with.
fn drop_needless_ways(sites: &[Site], transitions: &mut Vec<Transition>, meter: &mut Meter) -> Metered<()> {
    let before = meter.progress.memory;
    let mut all = FxHashMap::default();
    for &way in transitions.iter() {
        meter.tick(8)?;
        meter.grow_map(&mut all, 1)?;
        all.insert(way, ());
    }
    let has = |way: Transition| all.contains_key(&way);
    let mut floors = meter.filled(None, sites.len())?;
    for way in transitions.iter().filter(|way| way.gate.is_none() && way.to as usize >= sites.len()) {
        meter.tick(8)?;
        let is_free = sites.get(way.from as usize).is_some_and(|site| site.gate.is_none());
        if is_free && has(Transition { from: way.to, to: way.from, gate: None }) {
            floors[way.from as usize].get_or_insert(way.to);
        }
    }
    meter.tick(16 * transitions.len())?;
    let floor = |node: u32| floors.get(node as usize).copied().flatten();
    // Each way that goes is matched by one with a zone at that end, and those to a site's own floor stay.
    transitions.retain(|&way| {
        let by_floor_before =
            floor(way.from).is_some_and(|from| from != way.to && has(Transition { from, ..way }));
        let by_floor_after = floor(way.to)
            .is_some_and(|to| to != way.from && way.gate.is_none() && has(Transition { to, ..way }));
        !by_floor_before && !by_floor_after
    });
    meter.release(meter.progress.memory - before);
    Ok(())
}

fn features_left(task: &Task, meter: &mut Meter) -> Metered<Features> {
    meter.tick(4 * task.transitions().len())?;
    let has_way_back = |way: &Transition| {
        task.transitions_from(way.to)
            .binary_search(&Transition { from: way.to, to: way.from, gate: way.gate })
            .is_ok()
    };
    let mut features =
        task.features.without(Feature::OneWayCells).without(Feature::Stairs).without(Feature::Teleporters);
    if !task.kinds.volatile_switches.intersects(task.kinds.set_on) {
        features = features.without(Feature::SwitchesOff).without(Feature::ShuttingLocks);
    }
    Ok(features.with(Feature::Teleporters, !task.transitions().iter().all(has_way_back)))
}
