//! Where keys run out, in a task that cannot be solved.

use std::ops::ControlFlow;

use crate::budget::{Meter, Metered};
use crate::maze::{Kind, KindSet};
use crate::planner::{Opening, Solvability};
use crate::search::Dijkstra;
use crate::task::{Gate, Task, first_unmet_part};

/// A gate or an exit at which the play that gets farthest lacks keys.
pub struct Shortage<'a> {
    /// The gate; or if it is `None`, the site of an exit.
    pub gate: Option<Gate<'a>>,
    pub site: u32,
    pub kind: Kind,
    /// The sites of the keys of that kind which the play has not picked up.
    pub keys_left: Vec<u32>,
}

/// Looks among the locks that lack one of `kinds`. Of those, it prefers one on the way to the goal.
pub fn shortage<'a>(task: &'a Task<'a>, kinds: KindSet, meter: &mut Meter) -> Metered<Option<Shortage<'a>>> {
    let to_goal = gates_to_goal(task, meter)?;
    let mut best: Option<((u32, usize), Shortage)> = None;
    Solvability::explore(task, &Opening::of(task, meter)?.state, meter, |saturated| {
        let state = saturated.state;
        let nodes = saturated.nodes;
        let onward = nodes.iter().flat_map(|&node| task.transitions_from(node));
        let gates = onward.flat_map(|&way| {
            task.gates_on(way)
                .filter(|gate| !state.is_paid(gate))
                .map(move |gate| (way.to, Some(gate.gate), gate.gate.lock))
        });
        let exits = nodes.iter().filter_map(|&node| Some((node, None, task.site(node)?.exit?)));
        for (site, gate, lock) in gates.chain(exits) {
            let Some(part) = first_unmet_part(lock, state).filter(|part| kinds.has(part.kind)) else {
                continue;
            };
            let rank = (to_goal[site as usize], usize::MAX - nodes.len());
            if best.as_ref().is_none_or(|known| rank < known.0) {
                let left = task.keys().filter(|&(_, fact, kind)| kind == part.kind && !state.has(fact));
                best = Some((
                    rank,
                    Shortage { gate, site, kind: part.kind, keys_left: left.map(|key| key.0).collect() },
                ));
            }
        }
        ControlFlow::Continue(())
    })?;
    Ok(best.map(|best| best.1))
}

/// By node, the fewest gates between it and an exit; 0 everywhere if the goal is no exit.
fn gates_to_goal(task: &Task, meter: &mut Meter) -> Metered<Vec<u32>> {
    if task.exits().next().is_none() {
        return meter.zeroed(task.node_count());
    }
    let back =
        |node| task.transitions_to(node).iter().map(|&way| (way.from, task.gates_on(way).count() as u32));
    Dijkstra::new(task.node_count(), meter)?.distances(task.exits(), back, meter)
}
