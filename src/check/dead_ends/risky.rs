//! The nodes on which a lone walker may be stuck.
//!
//! A node is *safe* if the goal can be met from it without passing a gate. The rest fall into connected parts. A walker who has come
//! into one can go back out if every move there has an opposite, and if no gate there can shut meanwhile. All others are *risky*.

use super::irreversible::{free_components, has_opposite, nodes_before};
use crate::budget::{Meter, Metered};
use crate::maze::{Goal, Item, KindSet};
use crate::task::{Features, Task, TaskGate, Transition, features, strong_components};

/// What has been collected stays so, and a lock changes only by the walker's own effects and payments.
const ACCEPTS: Features = features! {
    CountedKeys, CompoundLocks, LockedExits, SharedCells, Edges, Switches, SwitchSets, ManyKinds, OneWayCells, Stairs,
    Teleporters, LockedTeleporters, SpentKeys, SpentExitKeys, DroppedKeys, SwitchesOff, ShuttingLocks,
};

/// What a part has.
#[derive(Clone, Copy, Default)]
struct Part {
    lacks_way_back: bool,
    has_gate_that_may_shut: bool,
    has_volatile_effect: bool,
}

/// By node.
pub fn risky_nodes(task: &Task, meter: &mut Meter) -> Metered<Vec<bool>> {
    let mut is_risky = meter.filled(true, task.node_count())?;
    if !task.features.are_within(ACCEPTS) {
        return Ok(is_risky);
    }
    meter.scoped(|meter| {
        let is_safe = safe_nodes(task, meter)?;
        let is_inside = |way: &&Transition| !is_safe[way.from as usize] && !is_safe[way.to as usize];
        let inside = task.transitions().iter().filter(is_inside);
        let arcs = meter.collect(inside.flat_map(|way| [(way.from, way.to), (way.to, way.from)]))?;
        let part_of = strong_components(task.node_count(), &arcs, meter)?;
        let mut parts = meter.filled(Part::default(), task.node_count())?;
        parts[part_of[task.starts[0] as usize] as usize].lacks_way_back = true;
        for &way in task.transitions() {
            meter.tick(8)?;
            let part = &mut parts[part_of[way.to as usize] as usize];
            part.lacks_way_back |= !has_opposite(task, way);
            part.has_volatile_effect |=
                task.site(way.to).is_some_and(|site| site.is_volatile && site.has_effects());
            // On the way back, a walker passes the gate of the node that it came from.
            let behind =
                task.site(way.from).and_then(|site| site.gate).map(|gate| &task.gates[gate as usize]);
            for gate in task.gates_on(way).chain(behind).filter(|gate| may_shut(task, gate)) {
                part.has_gate_that_may_shut = true;
                part.lacks_way_back |= gate.gate.is_exit;
            }
            part.lacks_way_back |= task
                .site(way.from)
                .is_some_and(|site| site.is_volatile && site.has_effects() && site.gate.is_some());
        }
        for (node, is_risky) in is_risky.iter_mut().enumerate() {
            let part = parts[part_of[node] as usize];
            *is_risky = !is_safe[node]
                && (part.lacks_way_back || (part.has_gate_that_may_shut && part.has_volatile_effect));
        }
        Ok(())
    })?;
    Ok(is_risky)
}

/// A gate that has been passed is paid for, unless a switch has spared that.
fn may_shut(task: &Task, gate: &TaskGate) -> bool {
    let lock = gate.gate.lock;
    let switches: KindSet = lock.shut_by | lock.parts.iter().map(|part| part.switches).collect();
    gate.is_volatile && (gate.paid.is_none() || switches.intersects(task.kinds.set_on))
}

fn safe_nodes(task: &Task, meter: &mut Meter) -> Metered<Vec<bool>> {
    if task.goal == Goal::Escape {
        return nodes_before(task, task.exits().filter(|&exit| task.is_open_exit(exit)), meter);
    }
    // By component, the kinds and the number of treasures that lie in it. Of a treasure's copies in a quotient, the first counts.
    let components = free_components(task, meter)?;
    let mut found = meter.filled((KindSet::NONE, 0), task.node_count())?;
    let mut is_counted: Vec<bool> = meter.zeroed(task.layout.facts)?;
    for (site, &component) in task.sites.iter().zip(&components).filter(|(site, _)| site.gate.is_none()) {
        meter.tick(4)?;
        for pickup in &site.pickups {
            let (kinds, treasures) = &mut found[component as usize];
            match pickup.item {
                Item::Key { kind, .. } => kinds.insert(kind),
                Item::Treasure => {
                    *treasures +=
                        usize::from(!std::mem::replace(&mut is_counted[pickup.fact.0 as usize], true))
                }
            }
        }
    }
    let has_all = |&node: &u32| {
        let (kinds, treasures) = found[components[node as usize] as usize];
        kinds.includes(task.kinds_to_collect) && treasures == task.treasures
    };
    nodes_before(task, (0..task.node_count() as u32).filter(has_all), meter)
}
