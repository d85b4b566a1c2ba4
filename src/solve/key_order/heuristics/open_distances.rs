//! Distances with all doors open.

use crate::budget::{Meter, Metered};
use crate::maze::{WORD_BITS, bits};
use crate::search::Dijkstra;
use crate::solve::key_order::instance::Instance;

/// Each node's distance to the nearest copy of each key, and to the nearest exit, with all doors open.
pub struct OpenDistances {
    keys: Vec<Vec<u32>>,
    exit: Vec<u32>,
}

impl OpenDistances {
    pub fn new(instance: &Instance, meter: &mut Meter) -> Metered<Self> {
        let mut search = Dijkstra::new(instance.graph.nodes.len(), meter)?;
        let arcs = |node| instance.graph.links(node).iter().map(|link| (link.to, link.length));
        let waypoints = instance.decomposition.waypoints.iter();
        let mut keys = vec![Vec::new(); WORD_BITS];
        for bit in bits(waypoints.clone().fold(0, |all, waypoint| all | waypoint.gives)) {
            let copies = waypoints.clone().filter(|waypoint| waypoint.gives == 1 << bit);
            keys[bit] = search.distances(copies.map(|waypoint| waypoint.node), arcs, meter)?;
        }
        let exits = waypoints.filter(|waypoint| waypoint.is_exit).map(|waypoint| waypoint.node);
        let exit = search.distances(exits, arcs, meter)?;
        search.free(meter);
        Ok(Self { keys, exit })
    }

    pub fn key(&self, bit: usize, node: u32) -> u32 {
        self.keys[bit][node as usize]
    }

    pub fn exit(&self, node: u32) -> u32 {
        self.exit[node as usize]
    }
}
