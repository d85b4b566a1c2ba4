//! Strongly connected components, by Kosaraju's algorithm.

use std::mem::replace;

use super::adjacency::Adjacency;
use crate::budget::{Meter, Metered};

/// By node, one that stands for all those that it can visit and come back from. An arc is its two ends.
pub fn strong_components(nodes: usize, arcs: &[(u32, u32)], meter: &mut Meter) -> Metered<Vec<u32>> {
    const UNLABELLED: u32 = u32::MAX;
    let mut components = meter.filled(UNLABELLED, nodes)?;
    meter.scoped(|meter| {
        let finished = meter.scoped(|meter| finishing_order(nodes, arcs, meter))?;
        meter.reserve(size_of_val(finished.as_slice()))?;
        let backward = Adjacency::new(nodes, arcs, |arc| arc.1, meter)?;
        let mut stack = Vec::new();
        for &root in finished.iter().rev() {
            meter.push(&mut stack, root)?;
            while let Some(node) = stack.pop() {
                meter.tick(2)?;
                if components[node as usize] == UNLABELLED {
                    components[node as usize] = root;
                    meter.grow(&mut stack, backward.of(node).len())?;
                    stack.extend(backward.of(node).iter().map(|arc| arc.0));
                }
            }
        }
        Ok(components)
    })
}

/// The order in which a depth-first search is done with the nodes.
fn finishing_order(nodes: usize, arcs: &[(u32, u32)], meter: &mut Meter) -> Metered<Vec<u32>> {
    let onward = Adjacency::new(nodes, arcs, |arc| arc.0, meter)?;
    let mut is_seen: Vec<bool> = meter.zeroed(nodes)?;
    let mut finished = Vec::new();
    let mut path = Vec::new();
    meter.grow(&mut finished, nodes)?;
    for root in 0..nodes as u32 {
        if !replace(&mut is_seen[root as usize], true) {
            meter.push(&mut path, (root, 0))?;
        }
        while let Some((node, next)) = path.pop() {
            meter.tick(2)?;
            let Some(&(_, to)) = onward.of(node).get(next as usize) else {
                finished.push(node);
                continue;
            };
            path.push((node, next + 1u32));
            if !replace(&mut is_seen[to as usize], true) {
                meter.push(&mut path, (to, 0))?;
            }
        }
    }
    Ok(finished)
}
