//! Cost partitioning: what the keys outside a pattern are certain to cost: the way into their dead ends, and out again.
//!
//! Lengths are moved from tree edges into *detours*, and the abstraction of the pattern keeps only what is left,
//! so no move is counted twice. While a detour's key is missing, the walker pays it twice; from inside, it pays
//! once, to get out. Only a walk that ends inside is spared one payment, and the abstraction refunds that at
//! its ends. A key with copies has one detour, no longer than the private dead end of any copy. A detour is
//! *in use* for the patterns that have none of the keys inside it.

use std::ops::Range;

use crate::maze::bits;
use crate::solve::key_order::instance::Instance;

/// A set of detours is one word.
const MOST_DETOURS: usize = 64;

#[derive(Clone, Copy)]
pub struct Detour {
    /// It is due while any of these is missing.
    pub due_for: u64,
    holds: u64,
    pub length: u32,
}

pub struct CostPartition {
    pub detours: Vec<Detour>,
    /// By waypoint, the detours that it is inside of.
    pub inside: Vec<u64>,
    /// By tree edge: the bit of its detour, if any, and how much of its length that takes.
    pub shares: Vec<(u64, u32)>,
}

impl CostPartition {
    /// Lengths are in `unit`s of moves, rounded down on each edge.
    pub fn new(instance: &Instance, unit: u32) -> Self {
        let Instance { decomposition, landmarks, targets, .. } = instance;
        let waypoints = &decomposition.waypoints;
        let tree_edges = &decomposition.tree_edges;
        let inside = vec![0; waypoints.len()];
        let shares = vec![(0, 0); tree_edges.len()];
        let mut this = Self { detours: Vec::with_capacity(32), inside, shares };
        let unique = targets.iter().fold(0, |keys, &target| keys | waypoints[target as usize].gives);
        let length_of = |edge: usize| tree_edges[edge].up.length / unit;
        // Tree edges in a row with the same waypoints below them are one stretch of dead end.
        let mut private = vec![0..0; waypoints.len()];
        let mut first = 0;
        for stretch in tree_edges.chunk_by(|a, b| a.waypoints == b.waypoints) {
            let edges = first..first + stretch.len();
            let below = &stretch[0].waypoints;
            let below = below.start as usize..below.end as usize;
            first = edges.end;
            if below.len() > 64 || waypoints[below.clone()].iter().any(|waypoint| waypoint.is_exit) {
                continue;
            }
            let holds = waypoints[below.clone()].iter().fold(0, |keys, waypoint| keys | waypoint.gives);
            if holds & unique != 0 {
                let detour =
                    Detour { due_for: holds & unique, holds, length: edges.clone().map(length_of).sum() };
                this.add(detour, below, [edges].into_iter(), length_of);
            } else if below.len() == 1 {
                private[below.start] = edges;
            }
        }
        for key in bits(landmarks.required & !landmarks.initial & !unique).map(|bit| 1 << bit) {
            let copies = (0..waypoints.len()).filter(|&waypoint| waypoints[waypoint].gives == key);
            let dead_ends = copies.clone().map(|copy| private[copy].clone());
            let length = dead_ends.clone().map(|edges| edges.map(length_of).sum()).min().unwrap_or(0);
            this.add(Detour { due_for: key, holds: key, length }, copies, dead_ends, length_of);
        }
        this
    }

    /// Takes the detour's length from each of its `dead_ends`.
    fn add(
        &mut self,
        detour: Detour,
        inside: impl Iterator<Item = usize>,
        dead_ends: impl Iterator<Item = Range<usize>>,
        length_of: impl Fn(usize) -> u32,
    ) {
        if detour.length == 0 || self.detours.len() == MOST_DETOURS {
            return;
        }
        let bit = 1 << self.detours.len();
        self.detours.push(detour);
        for waypoint in inside {
            self.inside[waypoint] |= bit;
        }
        for edges in dead_ends {
            let mut owed = detour.length;
            for edge in edges {
                self.shares[edge] = (bit, owed.min(length_of(edge)));
                owed -= self.shares[edge].1;
            }
        }
    }

    pub fn in_use(&self, pattern: u64) -> u64 {
        self.detours.iter().rev().fold(0, |set, detour| set << 1 | u64::from(detour.holds & pattern == 0))
    }

    pub fn length(&self, detours: u64) -> u32 {
        bits(detours).map(|index| self.detours[index].length).sum()
    }

    /// What a walker at a waypoint must still pay of some detours.
    #[inline]
    pub fn due(&self, detours: u64, waypoint: u32, held: u64) -> u32 {
        let inside = self.inside[waypoint as usize];
        let payments = |index: usize| {
            if inside >> index & 1 == 1 { 1 } else { 2 * u32::from(self.detours[index].due_for & !held != 0) }
        };
        bits(detours).map(|index| payments(index) * self.detours[index].length).sum()
    }
}
