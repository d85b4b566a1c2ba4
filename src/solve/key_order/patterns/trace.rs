//! The best walk of a forward pass, found again from its end.

use super::abstraction::Abstraction;
use super::diagram::{Arrival, Diagram};
use crate::budget::{Meter, Metered};
use crate::search::Dijkstra;
use crate::solve::key_order::instance::Instance;
use crate::solve::key_order::lanes::stored;

pub struct Walk {
    /// The start, each key of the pattern as it is taken, and the end.
    pub waypoints: Vec<u32>,
    /// Every node on the way, if that was asked for.
    pub nodes: Vec<u32>,
}

pub struct Tracer {
    search: Dijkstra,
}

impl Tracer {
    pub fn new(instance: &Instance, meter: &mut Meter) -> Metered<Self> {
        Ok(Self { search: Dijkstra::new(instance.graph.nodes.len(), meter)? })
    }

    /// The abstraction must still be set to the diagram's pattern.
    pub fn walk(
        &mut self,
        instance: &Instance,
        abstraction: &Abstraction,
        diagram: &Diagram,
        mut end: Arrival,
        with_nodes: bool,
        meter: &mut Meter,
    ) -> Metered<Walk> {
        let waypoint = instance.decomposition.walkers[0];
        let time = stored(abstraction.start_time());
        let mut walk = Walk { waypoints: vec![end.waypoint], nodes: Vec::new() };
        let mut sources = Vec::new();
        let mut size = diagram.sets[end.from as usize].count_ones() as usize;
        loop {
            sources.clear();
            match size.checked_sub(1).map(|before| &diagram.arrivals[diagram.layers[before].clone()]) {
                Some(arrivals) => sources.extend(arrivals.iter().filter(|arrival| arrival.to == end.from)),
                None => sources.push(Arrival { from: 0, to: 0, waypoint, time }),
            }
            let source = match sources[..] {
                [only] if !with_nodes => only,
                _ => {
                    self.leg(instance, abstraction, diagram.sets[end.from as usize], end, &sources, meter)?
                }
            };
            if with_nodes {
                let first = walk.nodes.len();
                let mut node = instance.decomposition.waypoints[source.waypoint as usize].node;
                while walk.nodes[first..].last() != Some(&node) {
                    meter.push(&mut walk.nodes, node)?;
                    node = self.search.labels()[node as usize].parent;
                }
                walk.nodes[first..].reverse();
            }
            walk.waypoints.push(source.waypoint);
            let Some(before) = size.checked_sub(1) else { break };
            end = source;
            size = before;
        }
        walk.waypoints.reverse();
        walk.waypoints.dedup();
        walk.nodes.reverse();
        Ok(walk)
    }

    /// Searches from `end` with the keys `held`, until it meets one of the `sources` just in time.
    fn leg(
        &mut self,
        instance: &Instance,
        abstraction: &Abstraction,
        held: u64,
        end: Arrival,
        sources: &[Arrival],
        meter: &mut Meter,
    ) -> Metered<Arrival> {
        let node_of = |arrival: &Arrival| instance.decomposition.waypoints[arrival.waypoint as usize].node;
        let lacking = abstraction.pattern.keys & !held;
        self.search.restart([node_of(&end)]);
        loop {
            let (node, distance) = self.search.settle_next().expect("the pass came this way");
            meter.tick(8)?;
            if instance.graph.nodes[node as usize].is_waypoint() {
                let is_in_time = |source: &&Arrival| u32::from(source.time) + distance == u32::from(end.time);
                if let Some(&source) =
                    sources.iter().filter(is_in_time).find(|source| node_of(source) == node)
                {
                    return Ok(source);
                }
            }
            for link in instance.graph.links(node) {
                if abstraction.needs[link.to as usize] & lacking == 0 {
                    self.search.relax(node, link.to, distance + abstraction.lengths[link.edge as usize]);
                }
            }
        }
    }
}
