//! Bellman and Ford's method over all key sets at once, for one walker and few keys in a small graph.
//!
//! Each node has a lane for each set, and a key moves distances from lane to lane. That takes less time than the
//! analysis which the other searches begin with.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u16x32};

use super::graph::Graph;
use super::lanes::{LANES, Lacking, Lanes, OUT_OF_RANGE};
use crate::budget::{Meter, Metered};
use crate::maze::{Goal, Route, Solution, bits};
use crate::search::Bounds;
use crate::solve::planes::Planes;
use crate::task::{Features, features};

/// The sets of so many keys fill two vectors.
const MOST_KEYS: u32 = 6;
const MOST_NODES: usize = u128::BITS as usize;

/// A distance for each key set, or a mask of them.
type BySet = [Lanes; 2];

/// A node, with its keys numbered from 0.
#[derive(Clone, Copy)]
struct RankedNode {
    gives: usize,
    gate: usize,
    is_end: bool,
}

pub struct AllSets {
    nodes: Vec<RankedNode>,
    /// What doors need, as keys of the maze. The first gate is open.
    gates: Vec<u64>,
    keys: u64,
    /// The keys with which a walk may end.
    wanted: usize,
    /// By node, the time of the first step on to it, by the set before that step.
    times: Vec<BySet>,
}

impl AllSets {
    pub const ACCEPTS: Features = features! {
        CountedKeys, CompoundLocks, LockedExits, SharedCells, Edges, Stairs,
    };

    /// `None` if the graph does not suit.
    pub fn new(planes: &Planes, graph: &Graph) -> Option<Self> {
        (graph.nodes.len() <= MOST_NODES).then_some(())?;
        let is_collect = planes.maze.goal() == Goal::Collect;
        let needed = graph.nodes.iter().fold(0, |keys, node| keys | node.needs);
        let keys = graph.nodes.iter().fold(0, |keys, node| keys | node.gives)
            & if is_collect { u64::MAX } else { needed };
        // No edge is walked twice between one key and the next.
        let length = || graph.edge_lengths().map(u64::from).sum::<u64>() * u64::from(MOST_KEYS + 1);
        (keys.count_ones() <= MOST_KEYS && length() < OUT_OF_RANGE.into()).then_some(())?;
        let mut gates = Vec::with_capacity(16);
        gates.push(0);
        let nodes = graph.nodes.iter().map(|node| RankedNode {
            gives: usize::from(node.gives & keys != 0) << (keys & node.gives.wrapping_sub(1)).count_ones(),
            gate: gates.iter().position(|&gate| gate == node.needs).unwrap_or_else(|| {
                gates.push(node.needs);
                gates.len() - 1
            }),
            is_end: node.is_exit || (is_collect && (node.gives != 0 || node.is_start)),
        });
        let nodes = nodes.collect();
        let wanted = if is_collect { (1 << keys.count_ones()) - 1 } else { 0 };
        Some(Self { nodes, gates, keys, wanted, times: vec![[Lanes::FAR; 2]; graph.nodes.len()] })
    }

    /// Offers the best solution, if there is any.
    pub fn solve(
        mut self,
        planes: &Planes,
        graph: &mut Graph,
        wants_route: bool,
        bounds: &mut Bounds<Solution>,
        meter: &mut Meter,
    ) -> Metered<()> {
        let Some((moves, end)) = dispatch!(planes.simd, simd => self.spread(simd, graph)) else {
            return Ok(());
        };
        if !wants_route {
            bounds.offer(moves.into(), || Solution::counting(moves.into()), meter);
            return Ok(());
        }
        let maze = planes.maze;
        let mut route = Route::default();
        let leg = route.extend_from(maze.position(maze.starts[0]), false);
        meter.grow(leg, moves.into())?;
        for (from, edge) in self.trace(graph, end, moves) {
            graph.walk(maze, from, edge, leg, meter)?;
        }
        bounds.offer_route(route.without_empty_legs(), meter);
        Ok(())
    }

    /// Returns the length of the best walk, and the node at which it ends.
    #[inline(always)]
    fn spread<S: Simd>(&mut self, simd: S, graph: &Graph) -> Option<(u16, usize)> {
        let mut sets = [0; 2 * LANES];
        for (rank, bit) in bits(self.keys).enumerate() {
            let (without, with) = sets.split_at_mut(1 << rank);
            with.iter_mut().zip(without).for_each(|(with, without)| *with = *without | 1 << bit);
        }
        let needed = self.gates.iter().fold(0, |keys, gate| keys | gate);
        let lacking =
            [Lacking::new(simd, &sets[..LANES], needed), Lacking::new(simd, &sets[LANES..], needed)];
        let mut shut = Vec::with_capacity(self.gates.len());
        for &gate in &self.gates {
            shut.push([lacking[0].any_of(simd, gate), lacking[1].any_of(simd, gate)]);
        }
        self.times[graph.starts[0] as usize][0].0[0] = 0;
        let mut next = 1u128 << graph.starts[0];
        let mut best = (OUT_OF_RANGE, 0);
        while next != 0 {
            let mut round = std::mem::take(&mut next);
            while round != 0 {
                let from = round.trailing_zeros() as usize;
                round = round & (round - 1);
                next &= !(1 << from);
                let leaving = take_key(simd, &self.times[from], self.nodes[from].gives);
                if self.nodes[from].is_end {
                    let any = || leaving[0].min(leaving[1]).reduce_min();
                    let time = if self.wanted == 0 {
                        any()
                    } else {
                        leaving[self.wanted / LANES][self.wanted % LANES]
                    };
                    best = best.min((time, from));
                }
                for link in graph.links(from as u32) {
                    let times = &mut self.times[link.to as usize];
                    let shut = &shut[self.nodes[link.to as usize].gate];
                    let mut gains = u16x32::splat(simd, 0);
                    for half in 0..2 {
                        let old = times[half].load(simd);
                        let offer = leaving[half].saturating_add(link.length as u16) | shut[half];
                        old.min(offer).store_slice(&mut times[half].0);
                        gains |= old.min(best.0).saturating_sub(offer);
                    }
                    next |= u128::from(!gains.simd_eq(0).all_true()) << link.to;
                }
            }
        }
        (best.0 < OUT_OF_RANGE).then_some(best)
    }

    fn time(&self, node: usize, set: usize) -> u16 {
        self.times[node][set / LANES].0[set % LANES]
    }

    /// The edges of the best walk, each with the node that it leaves. Edges of length 0 make this a depth-first search.
    fn trace(&self, graph: &Graph, end: usize, moves: u16) -> Vec<(u32, u32)> {
        let ends_so =
            |set: &usize| self.wanted & !(set | self.nodes[end].gives) == 0 && self.time(end, *set) == moves;
        let set = (0..2 * LANES).find(ends_so).expect("the best walk has a set");
        let mut path = Vec::with_capacity(64);
        let mut seen = [0u64; MOST_NODES];
        path.push((end, set, 0));
        while let Some(&(node, set, _)) =
            path.last().filter(|step| (step.0, step.1) != (graph.starts[0] as usize, 0))
        {
            seen[node] |= 1 << set;
            let before = graph.links(node as u32).iter().find_map(|link| {
                let from = link.to as usize;
                let time = self.time(node, set).checked_sub(link.length as u16)?;
                let gives = self.nodes[from].gives;
                let leads_here = |&earlier: &usize| {
                    earlier | gives == set
                        && self.time(from, earlier) == time
                        && seen[from] >> earlier & 1 == 0
                };
                [set & !gives, set].into_iter().find(leads_here).map(|earlier| (from, earlier, link.edge))
            });
            match before {
                Some(step) => path.push(step),
                None => drop(path.pop()),
            }
        }
        path[1..].iter().rev().map(|&(node, _, edge)| (node as u32, edge)).collect()
    }
}

/// The times by the set after a key, from those by the set before it.
#[inline(always)]
fn take_key<S: Simd>(simd: S, times: &BySet, key: usize) -> [u16x32<S>; 2] {
    let mut halves = [times[0].load(simd), times[1].load(simd)];
    let far = Lanes::FAR.load(simd);
    match key {
        0 => halves,
        LANES => [far, halves[0].min(halves[1])],
        _ => {
            let lacks = (Lanes::NUMBERS.load(simd) & key as u16).simd_eq(0);
            for half in &mut halves {
                let without = match key {
                    1 => far.slide::<31>(*half),
                    2 => far.slide::<30>(*half),
                    4 => far.slide::<28>(*half),
                    8 => far.slide::<24>(*half),
                    _ => far.slide::<16>(*half),
                };
                *half = lacks.select(far, half.min(without));
            }
            halves
        }
    }
}
