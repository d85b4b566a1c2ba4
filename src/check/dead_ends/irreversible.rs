//! Irreversible moves: those that can lead to a dead end although they use up no key.
//!
//! A move is safe if it can be undone. In a monotone task it is also safe if an open exit follows by ways without
//! gates; and it can be undone if such ways lead back, or lead to a node that the walker has stood on before: a
//! gate that it has passed stays open, so from there it can walk the same way again. The latter is certain if those
//! nodes cut every way from a start to where the move begins. A ledge that drops back into an earlier room is the
//! usual case.

use std::mem::replace;

use crate::budget::{Meter, Metered};
use crate::maze::KindSet;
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
const UNLABELLED: u32 = u32::MAX;

/// For taking all that is in reach, once every move can be undone. A goal that can be met without paying then stays so.
const SATURATION_ACCEPTS: Features = features! {
    SeveralWalkers, CountedKeys, CompoundLocks, LockedExits, SharedCells, Edges, Switches, SwitchSets, ManyKinds,
    OneWayCells, Stairs, Teleporters, LockedTeleporters, SpentKeys, DroppedKeys, SwitchesOff, ShuttingLocks,
};

/// What, beside paying, can lead to a dead end.
pub struct Hazards {
    /// By node, whether some move on to it may be irreversible.
    pub irreversible: Vec<bool>,
    /// By node, whether that still holds once what lies there has been picked up.
    pub lasting: Vec<bool>,
    /// Whether, among moves that can be undone, it hides no dead end to take all in reach. It may if a switch can save a key.
    pub allows_saturation: bool,
}

impl Hazards {
    pub fn of(task: &Task, meter: &mut Meter) -> Metered<Self> {
        let held = task.kinds.spent.iter().filter(|kind| task.held[kind.index()] > 0);
        let at_hand: KindSet = held.chain(task.keys().map(|key| key.2)).collect();
        let mut prices = task.gates.iter().flat_map(|gate| gate.gate.price());
        let allows_saturation = task.features.are_within(SATURATION_ACCEPTS)
            && !prices.any(|part| part.switches.intersects(task.kinds.set_on) && at_hand.has(part.kind));
        let lasting = irreversible_targets(task, meter)?;
        let mut irreversible = meter.collect(lasting.iter().copied())?;
        for (site, is_irreversible) in task.sites.iter().zip(&mut irreversible) {
            *is_irreversible |= site.pickups.iter().any(|pickup| task.kinds.is_volatile_item(pickup.item));
        }
        Ok(Self { irreversible, lasting, allows_saturation })
    }

    /// Whether only the payments decide what is a dead end.
    pub fn are_only_payments(&self) -> bool {
        self.allows_saturation && !self.irreversible.contains(&true)
    }
}

/// Apart from picking up.
fn irreversible_targets(task: &Task, meter: &mut Meter) -> Metered<Vec<bool>> {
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
fn has_opposite(task: &Task, transition: Transition) -> bool {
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
    let component = meter.scoped(|meter| {
        let ungated = task.transitions().iter().filter(|&&way| task.gates_on(way).next().is_none());
        let arcs = meter.collect(ungated.map(|way| (way.from, way.to)))?;
        strong_components(count, &arcs, meter)
    })?;
    let mut leads_out = vec![UNLABELLED; count];
    for exit in (0..count as u32).filter(|&node| task.is_open_exit(node)) {
        label_backwards(task, exit, &mut leads_out);
    }
    let mut cuts_left = EFFORT / count;
    for to in (0..count).filter(|&to| leads_out[to] == UNLABELLED) {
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

/// Gives `root` as a label to all unlabelled nodes that lead to it by ways without gates.
fn label_backwards(task: &Task, root: u32, labels: &mut [u32]) {
    let mut stack = Vec::from_iter((labels[root as usize] == UNLABELLED).then_some(root));
    while let Some(node) = stack.pop() {
        labels[node as usize] = root;
        let ungated = task.transitions_to(node).iter().filter(|&&way| task.gates_on(way).next().is_none());
        stack.extend(ungated.map(|way| way.from).filter(|&from| labels[from as usize] == UNLABELLED));
    }
}
