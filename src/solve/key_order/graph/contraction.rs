//! Node contraction: drops nodes that are only passed through, where that adds no links.
//!
//! A plain node is replaced by links between its neighbours, so no distance changes. A door goes only if its
//! neighbours are already linked at least as well without it, so that no shortest route needs it.

use super::contracted::{EdgePath, Graph, GraphEdge, HalfEdge};
use crate::budget::{Meter, Metered};
use crate::task::{Features, features};

/// A shortcut can be walked both ways, and passing a node changes nothing.
const ACCEPTS: Features = features! {
    SeveralWalkers, CountedKeys, CompoundLocks, LockedExits, SharedCells, Edges, Stairs,
};

/// Nodes with more neighbours than this stay: testing one takes time cubic in their number.
const MOST_NEIGHBOURS: usize = 14;

/// Returns whether a door was dropped, which may leave keys without a use.
pub fn contract_nodes(graph: &mut Graph, features: Features, meter: &mut Meter) -> Metered<bool> {
    if !features.are_within(ACCEPTS) {
        return Ok(false);
    }
    let mut around: Vec<Vec<HalfEdge>> = vec![Vec::new(); graph.nodes.len()];
    for (node, links) in around.iter_mut().enumerate() {
        meter.tick(8 + graph.links(node as u32).len())?;
        links.extend_from_slice(graph.links(node as u32));
        links.sort_unstable_by_key(|link| (link.to, link.length));
        links.dedup_by_key(|link| link.to);
    }
    // Among corridors, dropping a junction would turn a tree into triangles, which the bounds see less well.
    let most_neighbours = if graph.has_rooms() { MOST_NEIGHBOURS } else { 2 };
    let mut pending: Vec<u32> = (0..graph.nodes.len() as u32).collect();
    let mut dropped_a_door = false;
    while let Some(middle) = pending.pop() {
        let node = graph.nodes[middle as usize];
        let links = &around[middle as usize];
        if node.is_waypoint() || links.is_empty() || links.len() > most_neighbours {
            continue;
        }
        meter.tick(links.len().pow(3))?;
        let direct = |a: &HalfEdge, b: &HalfEdge| {
            around[a.to as usize].iter().find(|link| link.to == b.to).map(|link| link.length)
        };
        let pairs =
            links.iter().enumerate().flat_map(|(index, a)| links[..index].iter().map(move |b| (*a, *b)));
        let shortcuts: Vec<_> =
            pairs.filter(|(a, b)| direct(a, b).is_none_or(|length| length > a.length + b.length)).collect();
        if shortcuts.len() > if node.needs == 0 { links.len() } else { 0 } {
            continue;
        }
        dropped_a_door |= node.needs != 0;
        for link in std::mem::take(&mut around[middle as usize]) {
            around[link.to as usize].retain(|back| back.to != middle);
            pending.push(link.to);
        }
        for (a, b) in shortcuts {
            let edge = graph.edges.len() as u32;
            let length = a.length + b.length;
            let path = EdgePath::Joined { first: a.edge, middle, second: b.edge };
            meter.push(&mut graph.edges, GraphEdge { ends: [a.to, b.to], length, path })?;
            for (from, to) in [(a.to, b.to), (b.to, a.to)] {
                around[from as usize].retain(|link| link.to != to);
                around[from as usize].push(HalfEdge { to, length, edge });
            }
        }
    }
    let forward =
        around.iter().zip(0..).flat_map(|(links, from)| links.iter().filter(move |link| link.to > from));
    graph.live = forward.map(|link| link.edge).collect();
    graph.index();
    Ok(dropped_a_door)
}
