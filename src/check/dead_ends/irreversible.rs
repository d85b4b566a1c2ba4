//! Irreversible moves: those that can lead to a dead end although they use up no key.
//!
//! A move is safe if it can be undone. In a monotone task it is also safe if an open exit follows by ways without
//! gates; and it can be undone if such ways lead back, or lead to a node that the walker has stood on before: a
//! gate that it has passed stays open, so from there it can walk the same way again. The latter is certain if those
//! nodes cut every way from a start to where the move begins. A ledge that drops back into an earlier room is the
//! usual case.

use std::mem::replace;

use crate::budget::{Meter, Metered};
use crate::search::BreadthFirst;
use crate::task::{Features, Site, Task, Transition, features, strong_components};

/// Where more can hurt, every move near something volatile counts as irreversible.
const ACCEPTS: Features = features! {
    SeveralWalkers, CountedKeys, CompoundLocks, LockedExits, SharedCells, Edges, Switches, SwitchSets,
    ManyKinds, OneWayCells, Stairs, Teleporters, LockedTeleporters, SpentKeys, SpentExitKeys, DroppedKeys,
    SwitchesOff, ShuttingLocks,
};
const _: () = ACCEPTS.assert_complete();
const WAY_BACK_ACCEPTS: Features = features! {
    SeveralWalkers, CountedKeys, CompoundLocks, LockedExits, SharedCells, Edges, Switches, SwitchSets,
    ManyKinds, OneWayCells, Stairs, Teleporters, LockedTeleporters, SpentKeys,
};

/// The most nodes visited in search of cuts. Moves left unexamined count as irreversible, which only costs time.
const EFFORT: usize = 1 << 24;

/// By node, whether some move on to it may be irreversible, apart from what is picked up there.
pub fn irreversible_targets(task: &Task, meter: &mut Meter) -> Metered<Vec<bool>> {
    let mut targets = vec![false; task.node_count()];
    meter.tick(task.transitions().len())?;
    if task.features.are_within(WAY_BACK_ACCEPTS) {
        mark_without_way_back(task, &mut targets, meter)?;
    } else {
        for &way in task.transitions() {
            let is_volatile = if task.starts.len() > 1 {
                task.is_volatile(way) || task.site(way.from).is_some_and(|site| site.is_volatile)
            } else {
                // A lone walker's locks change only by its own effects, and by paying.
                let has_switch = |site: &Site| site.is_volatile && site.switching.is_some();
                let may_shut = |site: &Site| {
                    site.is_volatile && site.gate.is_some() && (site.has_effects() || site.exit.is_some())
                };
                task.site(way.to).is_some_and(has_switch)
                    || task.site(way.from).is_some_and(|site| has_switch(site) || may_shut(site))
            };
            targets[way.to as usize] |= is_volatile || !has_opposite(task, way);
        }
    }
    // Play ends if another walker meets the lock of the exit on which one stands, but not once that has stepped off.
    for &way in task.transitions().iter().filter(|_| task.starts.len() > 1) {
        targets[way.to as usize] |= task.site(way.from).is_some_and(|site| site.is_hard_to_reenter());
    }
    Ok(targets)
}

/// Whether a transition leads straight back, through no other gate on its edge.
pub fn has_opposite(task: &Task, transition: Transition) -> bool {
    let onward = task.transitions_from(transition.to);
    let back = onward[onward.partition_point(|way| way.to < transition.from)..].iter();
    back.take_while(|way| way.to == transition.from)
        .any(|way| way.gate.is_none() || way.gate == transition.gate)
}

/// Whether a walker can always make a move, and play goes on.
fn is_free(task: &Task, transition: Transition) -> bool {
    task.gates_on(transition).next().is_none() && !task.is_open_exit(transition.to)
}

fn mark_without_way_back(task: &Task, targets: &mut [bool], meter: &mut Meter) -> Metered<()> {
    let count = task.node_count();
    let component = free_components(task, meter)?;
    let leads_out = nodes_before(task, task.exits().filter(|&exit| task.is_open_exit(exit)), meter)?;
    let mut cuts_left = EFFORT / count;
    for to in (0..count).filter(|&to| !leads_out[to]) {
        let has_no_way_back =
            |way: &&Transition| !has_opposite(task, **way) && component[way.from as usize] != component[to];
        let mut doubtful = task.transitions_to(to as u32).iter().filter(has_no_way_back).peekable();
        targets[to] = doubtful.peek().is_some();
        if targets[to] && cuts_left > 0 {
            cuts_left -= 1;
            meter.tick(count + task.transitions().len())?;
            let is_reached = reached_around(task, to as u32);
            targets[to] = doubtful.any(|way| is_reached[way.from as usize]);
        }
    }
    Ok(())
}

/// By node, whether a walker can get there without standing on any node that is free to reach from `landing`.
fn reached_around(task: &Task, landing: u32) -> Vec<bool> {
    let mut is_cut = vec![false; task.node_count()];
    let mut is_followed = is_cut.clone();
    let mut stack = vec![landing];
    is_cut[landing as usize] = true;
    is_followed[landing as usize] = true;
    while let Some(node) = stack.pop() {
        // A walker who has stood on a site can pass that site's gate again, but not any gate on an edge before it.
        for &way in task.transitions_from(node).iter().filter(|way| way.gate.is_none()) {
            is_cut[way.to as usize] = true;
            if is_free(task, way) && !replace(&mut is_followed[way.to as usize], true) {
                stack.push(way.to);
            }
        }
    }
    let mut is_reached = vec![false; task.node_count()];
    stack.extend(&task.starts);
    while let Some(node) = stack.pop() {
        if !is_cut[node as usize]
            && !task.is_open_exit(node)
            && !replace(&mut is_reached[node as usize], true)
        {
            stack.extend(task.transitions_from(node).iter().map(|way| way.to));
        }
    }
    is_reached
}

/// By node, one that stands for those that it can visit and return from without gates.
pub fn free_components(task: &Task, meter: &mut Meter) -> Metered<Vec<u32>> {
    let ungated = task.transitions().iter().filter(|&&way| task.gates_on(way).next().is_none());
    let arcs = meter.collect(ungated.map(|way| (way.from, way.to)))?;
    let components = strong_components(task.node_count(), &arcs, meter);
    meter.free(arcs);
    components
}

/// By node, whether it leads to one of some `ends` by ways without gates.
pub fn nodes_before(task: &Task, ends: impl Iterator<Item = u32>, meter: &mut Meter) -> Metered<Vec<bool>> {
    let mut search = BreadthFirst::new(task.node_count(), meter)?.without_history();
    for end in ends {
        search.reach(end, (), meter)?;
    }
    while let Some((node, ())) = search.pop() {
        meter.tick(1 + 2 * task.transitions_to(node).len())?;
        for way in task.transitions_to(node).iter().filter(|&&way| task.gates_on(way).next().is_none()) {
            search.reach(way.from, (), meter)?;
        }
    }
    let leads = meter.collect((0..task.node_count() as u32).map(|node| search.has_reached(node)));
    search.free(meter);
    leads
}
