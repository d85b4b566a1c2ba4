//! The *abstraction* of a maze for a pattern: only the pattern's keys count.
//!
//! The other keys are not wanted, and their doors are open, but for the pattern keys that must come before them. Every
//! real walk is a walk there too, and no longer, so the abstraction's distances are bounds. With all keys in the
//! pattern, and units of one move, it is the maze itself.

use super::cost_partitioning::CostPartition;
use super::distances::LaneDistances;
use crate::budget::{Meter, Metered};
use crate::maze::bits;
use crate::solve::key_order::instance::Instance;

/// The longest route, in units, that leaves room in 16 bits.
pub const MOST_UNITS: u64 = 60_000;

/// A pattern, and what follows from it for the detours.
#[derive(Clone, Copy)]
pub struct Pattern {
    pub keys: u64,
    /// The detours that are in use.
    pub detours: u64,
    /// No end is refunded more. The abstraction adds this to every end, to keep its distances positive.
    pub most_refund: u32,
}

/// A waypoint at which a walk may end.
#[derive(Clone, Copy)]
pub struct End {
    pub waypoint: usize,
    pub cost: u32,
}

/// Can be set to one pattern after another.
pub struct Abstraction {
    /// Distances are in units of this many moves, rounded down on each edge.
    pub unit: u32,
    pub partition: CostPartition,
    pub distances: LaneDistances,
    /// By node, the keys that a walker holds once it stands there.
    pub needs: Vec<u64>,
    // For the pattern that is set.
    pub pattern: Pattern,
    /// By edge.
    pub lengths: Vec<u32>,
    pub ends: Vec<End>,
}

impl Abstraction {
    pub fn new(instance: &Instance, unit: u32, meter: &mut Meter) -> Metered<Self> {
        let Instance { graph, decomposition, landmarks, .. } = instance;
        let mut needs = meter.zeroed(graph.nodes.len())?;
        for (needs, node) in needs.iter_mut().zip(&graph.nodes) {
            *needs = bits(node.needs | node.gives).fold(0, |keys, bit| keys | landmarks.before[bit])
                | node.needs
                | node.gives;
        }
        let mut lengths = Vec::new();
        meter.grow(&mut lengths, graph.edge_lengths().len())?;
        lengths.extend(graph.edge_lengths().map(|length| length / unit));
        let distances = LaneDistances::new(instance, &needs, unit, meter)?;
        let never_last = bits(landmarks.required)
            .fold(landmarks.initial, |set, bit| set | landmarks.before[bit] & !(1 << bit));
        let is_end = |waypoint: &usize| {
            let waypoint = &decomposition.waypoints[*waypoint];
            if landmarks.is_escape { waypoint.is_exit } else { waypoint.gives & !never_last != 0 }
        };
        let ends = (0..decomposition.waypoints.len())
            .filter(is_end)
            .map(|waypoint| End { waypoint, cost: 0 })
            .collect();
        let partition = CostPartition::new(instance, unit);
        let pattern = Pattern { keys: 0, detours: 0, most_refund: 0 };
        Ok(Self { unit, partition, distances, needs, pattern, lengths, ends })
    }

    pub fn set_pattern(&mut self, instance: &Instance, keys: u64) {
        let partition = &self.partition;
        let tree_edges = &instance.decomposition.tree_edges;
        let detours = partition.in_use(keys);
        let refund = |end: &End| partition.length(partition.inside[end.waypoint] & detours);
        let most_refund = self.ends.iter().map(refund).max().unwrap_or(0);
        for end in &mut self.ends {
            end.cost = most_refund - refund(end);
        }
        for (tree_edge, &(detour, share)) in tree_edges.iter().zip(&partition.shares) {
            let moved = if detour & detours == 0 { 0 } else { share };
            self.lengths[tree_edge.up.edge as usize] = tree_edge.up.length / self.unit - moved;
        }
        self.distances
            .set_tree_lengths(tree_edges.iter().map(|tree_edge| self.lengths[tree_edge.up.edge as usize]));
        self.pattern = Pattern { keys, detours, most_refund };
    }

    /// The time at which a walk begins, so that it has paid for all detours when it ends.
    pub fn start_time(&self) -> u32 {
        2 * self.partition.length(self.pattern.detours) - self.pattern.most_refund
    }
}
