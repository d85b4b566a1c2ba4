//! Least cuts among the edges that a fractional solution uses.

use crate::budget::{Meter, Metered};
use crate::search::BreadthFirst;

const UNUSED: f64 = 1e-6;
/// Constraints that are violated by less are not worth a row.
pub const WORTHWHILE: f64 = 0.02;

#[derive(Clone, Copy)]
struct FlowArc {
    to: usize,
    /// The index of its opposite among the arcs from `to`.
    opposite: usize,
    capacity: f64,
    left: f64,
}

pub struct Network {
    arcs: Vec<Vec<FlowArc>>,
    pub is_sink: Vec<bool>,
    /// The arcs whose room the last flow has changed, each as its node and index.
    used: Vec<(usize, usize)>,
    /// Its notes are the visit before, and the arc from there.
    search: BreadthFirst<(u32, usize)>,
}

impl Network {
    /// An edge is its two ends and its capacity.
    pub fn new(
        nodes: usize,
        edges: impl Iterator<Item = (usize, usize, f64)>,
        meter: &mut Meter,
    ) -> Metered<Self> {
        let mut arcs = vec![Vec::new(); nodes];
        for (from, to, capacity) in edges.filter(|edge| edge.2 > UNUSED && edge.0 != edge.1) {
            let forward = arcs[from].len();
            let back = arcs[to].len();
            arcs[from].push(FlowArc { to, opposite: back, capacity, left: capacity });
            arcs[to].push(FlowArc { to: from, opposite: forward, capacity, left: capacity });
        }
        meter.tick(16 * nodes)?;
        Ok(Self {
            arcs,
            is_sink: vec![false; nodes],
            used: Vec::new(),
            search: BreadthFirst::new(nodes, meter)?,
        })
    }

    pub fn capacity_at(&self, node: usize) -> f64 {
        self.arcs[node].iter().map(|arc| arc.capacity).sum()
    }

    /// If less than `wanted` can flow from a node to the sinks, the nodes on its side of a least cut.
    /// Edmonds and Karp's algorithm.
    pub fn cut_below(
        &mut self,
        mut wanted: f64,
        source: usize,
        meter: &mut Meter,
    ) -> Metered<Option<Vec<bool>>> {
        for (node, arc) in self.used.drain(..) {
            self.arcs[node][arc].left = self.arcs[node][arc].capacity;
        }
        while wanted > 0.0 {
            let has_way = self.find_way(source, meter)?;
            let visits = self.search.visits();
            meter.tick(8 + 3 * visits.len())?;
            if !has_way {
                meter.tick(self.arcs.len())?;
                return Ok(Some(
                    (0..self.arcs.len() as u32).map(|node| self.search.has_reached(node)).collect(),
                ));
            }
            let way = || {
                let notes = self.search.way_back(visits.len() as u32 - 1, |(parent, _)| parent);
                notes.map(|(parent, arc)| (visits[parent as usize].0 as usize, arc))
            };
            let amount = way().fold(f64::MAX, |least, (node, arc)| least.min(self.arcs[node][arc].left));
            for (node, arc) in way() {
                self.arcs[node][arc].left -= amount;
                let FlowArc { to, opposite, .. } = self.arcs[node][arc];
                self.arcs[to][opposite].left += amount;
                self.used.extend([(node, arc), (to, opposite)]);
            }
            wanted -= amount;
        }
        Ok(None)
    }

    /// Searches along arcs with room left, and tells whether its last visit is to a sink.
    fn find_way(&mut self, source: usize, meter: &mut Meter) -> Metered<bool> {
        self.search.restart();
        self.search.reach(source as u32, (0, 0), meter)?;
        while let Some((node, _)) = self.search.pop() {
            for (index, arc) in
                self.arcs[node as usize].iter().enumerate().filter(|(_, arc)| arc.left > UNUSED)
            {
                self.search.reach(arc.to as u32, (self.search.current(), index), meter)?;
                if self.is_sink[arc.to] {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}
