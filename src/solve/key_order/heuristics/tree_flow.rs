//! The tree-flow bound, for walkers who share a component: their exact cost on a tree without doors.
//!
//! Each part of the graph that loops hold together is replaced by a star. Its *ports* are the nodes where a walk can
//! begin, end, enter or leave, and each port's spoke is half its distance to the nearest other. That leaves a tree and
//! makes no walk longer. Once it is known how many walkers end below an edge, so is the net flow over it, and the edge
//! is walked at least that often. With no net flow it is walked twice or not at all, and each missing key must be joined
//! to a walker by walked edges. One pass from the leaves up finds the cheapest choice, for 32 states at once.

use fearless_simd::prelude::*;
use fearless_simd::{Level as SimdLevel, dispatch, u16x32};

use crate::budget::{Meter, Metered};
use crate::search::{Dijkstra, Successor};
use crate::solve::key_order::decomposition::{Component, Decomposition, Trip};
use crate::solve::key_order::instance::Instance;
use crate::solve::key_order::lanes::{LANES, Lanes, OUT_OF_RANGE};
use crate::task::{Features, features};

/// An edge is as long one way as the other.
const ACCEPTS: Features = features! {
    SeveralWalkers, CountedKeys, CompoundLocks, LockedExits, SharedCells, Edges, Stairs,
};

const MOST_WALKERS: usize = 7;
const MOST_CORE: usize = 4096;
/// Edges are measured in units so coarse that together they are no longer than this, which keeps sums within 16 bits.
const MOST_LENGTH: u64 = 30_000;

/// A cost for each number of walkers that end in a subtree.
type Costs = [Lanes; MOST_WALKERS + 1];

#[derive(Clone, Copy)]
struct Subtree {
    /// If its root is joined to a walker from above, if it is joined to one below, and if it is never visited.
    helped: Costs,
    manned: Costs,
    unvisited: Costs,
    /// No more walkers need end in it, since each may as well end where it stands or at its last key. The costs for more are
    /// not kept.
    most: usize,
}

/// A node of the tree that is more than passed through.
#[derive(Clone, Copy)]
struct Fork {
    /// It comes before this one.
    parent: usize,
    length: u16,
    /// The keys that must be taken here.
    keys: u64,
}

pub struct TreeFlowBound {
    waypoints: std::ops::Range<u32>,
    walkers: usize,
    unit: u32,
    points: Vec<Fork>,
    point_of_waypoint: Vec<usize>,
    // By point, for the states under way.
    subtrees: Vec<Subtree>,
    /// How many walkers stand there; after its subtree is done, at or below it.
    standing: Vec<Lanes>,
    /// Whether its subtree has been begun. It never is if no state has anything to do there.
    is_busy: Vec<bool>,
    simd: SimdLevel,
}

impl TreeFlowBound {
    /// `None` if the component has too many walkers, or too large a core, for this to pay.
    pub fn new(instance: &Instance, component: &Component, meter: &mut Meter) -> Metered<Option<Self>> {
        let decomposition = &instance.decomposition;
        let is_affordable = component.walkers <= MOST_WALKERS && decomposition.core.len() <= MOST_CORE;
        if component.walkers < 2 || !is_affordable || !instance.features.are_within(ACCEPTS) {
            return Ok(None);
        }
        let mut tree = meter.scoped(|meter| core_tree(instance, component, meter))?;
        let tree_edges = decomposition.tree_edges[component.tree_edges.clone()].iter();
        tree.extend(tree_edges.map(|edge| (edge.node as usize, edge.up.to as usize, edge.up.length)));
        let unit = (tree.iter().map(|edge| u64::from(edge.2)).sum::<u64>() / MOST_LENGTH + 1) as u32;
        let nodes = &instance.graph.nodes;
        meter.tick(nodes.len())?;
        let mut children = vec![0; 2 * instance.graph.nodes.len()];
        tree.iter().for_each(|&(_, parent, _)| children[parent] += 1);
        // By node: its point, and how far below that it lies if it is only passed through.
        let mut places = vec![(0, 0); children.len()];
        let mut points = vec![Fork { parent: 0, length: 0, keys: 0 }];
        for (node, parent, length) in tree {
            let above = places[parent].0;
            let length = places[parent].1 + length;
            places[node] = (above, length);
            if nodes.get(node).is_some_and(|node| node.is_waypoint()) || children[node] > 1 {
                places[node] = (if length < unit { above } else { points.len() }, 0);
                points.extend((length >= unit).then_some(Fork {
                    parent: above,
                    length: (length / unit) as u16,
                    keys: 0,
                }));
            }
        }
        let point_of = |waypoint: u32| places[decomposition.waypoints[waypoint as usize].node as usize].0;
        for &waypoint in instance.targets.iter().filter(|waypoint| component.waypoints.contains(waypoint)) {
            points[point_of(waypoint)].keys |= decomposition.waypoints[waypoint as usize].gives;
        }
        let far = [Lanes::FAR; MOST_WALKERS + 1];
        Ok(Some(Self {
            waypoints: component.waypoints.clone(),
            walkers: component.walkers,
            unit,
            point_of_waypoint: component.waypoints.clone().map(point_of).collect(),
            subtrees: meter
                .filled(Subtree { helped: far, manned: far, unvisited: far, most: 0 }, points.len())?,
            standing: meter.filled(Lanes::FAR, points.len())?,
            is_busy: vec![false; points.len()],
            points,
            simd: instance.simd,
        }))
    }

    /// For each 32 trips.
    pub fn work(&self) -> usize {
        self.points.len() * (self.walkers + 4)
    }

    /// Adds to the estimate of each trip the bound after it. A trip to where it begins leaves the state as it is.
    pub fn add_estimates(&mut self, walkers: &[u32], held: u64, trips: &mut [Successor<Trip>]) {
        for trips in trips.chunks_mut(LANES) {
            let point_of = |waypoint: u32| {
                self.point_of_waypoint.get(waypoint.wrapping_sub(self.waypoints.start) as usize)
            };
            self.standing.fill(Lanes([0; LANES]));
            for (busy, point) in self.is_busy.iter_mut().zip(&self.points) {
                *busy = point.keys & !held != 0;
            }
            for &point in walkers.iter().filter_map(|&waypoint| point_of(waypoint)) {
                self.standing[point] = Lanes([self.standing[point].0[0] + 1; LANES]);
                self.is_busy[point] = true;
            }
            for (lane, trip) in trips.iter().enumerate() {
                if let (Some(&from), Some(&to)) = (point_of(trip.action.from), point_of(trip.action.to)) {
                    self.standing[from].0[lane] -= 1;
                    self.standing[to].0[lane] += 1;
                    self.is_busy[to] = true;
                }
            }
            let costs = dispatch!(self.simd, simd => self.least_costs(simd, held));
            for (trip, cost) in trips.iter_mut().zip(costs.0) {
                trip.estimate += u64::from(cost) * u64::from(self.unit);
            }
        }
    }

    /// A key that a trip takes still counts as missing, which costs nothing, since its walker stands there.
    #[inline(always)]
    fn least_costs<S: Simd>(&mut self, simd: S, held: u64) -> Lanes {
        for (index, point) in self.points.iter().enumerate().filter(|&(index, _)| self.is_busy[index]) {
            let standing = self.standing[index].load(simd);
            let has_key = point.keys & !held != 0;
            let most = usize::from(standing.reduce_max()).max(has_key.into());
            self.subtrees[index].begin(simd, standing, has_key, most);
        }
        for (index, &Fork { parent, length, .. }) in self.points.iter().enumerate().skip(1).rev() {
            if !self.is_busy[index] {
                continue;
            }
            let (above, below) = self.subtrees.split_at_mut(index);
            let standing = self.standing[index].load(simd);
            if !std::mem::replace(&mut self.is_busy[parent], true) {
                above[parent].begin(simd, u16x32::splat(simd, 0), false, 0);
            }
            above[parent].attach(simd, &below[0], standing, length, self.walkers);
            (self.standing[parent].load(simd) + standing).store_slice(&mut self.standing[parent].0);
        }
        let root = &self.subtrees[0];
        Lanes(root.manned[self.walkers].load(simd).min(root.unvisited[self.walkers].load(simd)).to_array())
    }
}

impl Subtree {
    /// A point alone. Walkers may end there for nothing; the flows pay for bringing them.
    #[inline(always)]
    fn begin<S: Simd>(&mut self, simd: S, standing: u16x32<S>, has_key: bool, most: usize) {
        let zero = u16x32::splat(simd, 0);
        let far = u16x32::splat(simd, OUT_OF_RANGE);
        let manned = standing.simd_eq(0).select(far, zero);
        self.most = most;
        for ends in 0..=most {
            zero.store_slice(&mut self.helped[ends].0);
            manned.store_slice(&mut self.manned[ends].0);
            (if ends == 0 && !has_key { !manned } else { far }).store_slice(&mut self.unvisited[ends].0);
        }
    }

    /// A min-plus convolution over the number of walkers that end in the child, where so many are `standing` now.
    #[inline(always)]
    fn attach<S: Simd>(&mut self, simd: S, child: &Self, standing: u16x32<S>, length: u16, walkers: usize) {
        let far = u16x32::splat(simd, OUT_OF_RANGE);
        let most_flow = OUT_OF_RANGE / length.max(1);
        // What the child costs if it may lean on this root, if it sends a walker here, and if it is left alone.
        let [mut leaning, mut sending, mut alone] = [[far; MOST_WALKERS + 1]; 3];
        for ends in 0..child.most.min(MOST_WALKERS) + 1 {
            let helped = child.helped[ends].load(simd);
            let manned = child.manned[ends].load(simd);
            let flow = standing.max(ends as u16) - standing.min(ends as u16);
            let is_even = flow.simd_eq(0);
            let flowing = helped.saturating_add(flow.min(most_flow) * length);
            alone[ends] = is_even.select(manned.min(child.unvisited[ends].load(simd)), far);
            leaning[ends] = is_even.select(alone[ends].min(helped.saturating_add(2 * length)), flowing);
            sending[ends] = is_even.select(manned.saturating_add(2 * length), flowing);
        }
        let most_before = self.most;
        self.most = (most_before + child.most).min(walkers);
        for total in (0..self.most.min(MOST_WALKERS) + 1).rev() {
            let mut helped = far;
            let mut manned = far;
            let mut unvisited = far;
            for ends in total.saturating_sub(most_before)..total.min(child.most) + 1 {
                let helped_before = self.helped[total - ends].load(simd);
                helped = helped.min(helped_before.saturating_add(leaning[ends]));
                manned = manned.min(self.manned[total - ends].load(simd).saturating_add(leaning[ends]));
                manned = manned.min(helped_before.saturating_add(sending[ends]));
                unvisited =
                    unvisited.min(self.unvisited[total - ends].load(simd).saturating_add(alone[ends]));
            }
            helped.store_slice(&mut self.helped[total].0);
            manned.store_slice(&mut self.manned[total].0);
            unvisited.store_slice(&mut self.unvisited[total].0);
        }
    }
}

/// A component's core as a tree, parents first: node, parent and length. The centre of a star is numbered as the first
/// node of its part, plus the number of nodes.
fn core_tree(
    instance: &Instance,
    component: &Component,
    meter: &mut Meter,
) -> Metered<Vec<(usize, usize, u32)>> {
    let decomposition = &instance.decomposition;
    let count = instance.graph.nodes.len();
    let waypoints =
        &decomposition.waypoints[component.waypoints.start as usize..component.waypoints.end as usize];
    let root = waypoints[0].anchor as usize;
    let node = |index: usize| decomposition.core[index] as usize;
    let ups = spanning_tree(decomposition, root);
    let mut is_port = vec![false; decomposition.core.len()];
    waypoints.iter().for_each(|waypoint| is_port[waypoint.anchor as usize] = true);
    for (up, index) in ups.iter().zip(root..).skip(1).filter(|(up, _)| up.is_bridge) {
        is_port[index] = true;
        is_port[up.parent] = true;
    }
    let mut search = Dijkstra::new(is_port.len(), meter)?;
    let mut centres = vec![0; is_port.len()];
    let mut tree = Vec::new();
    for (up, index) in ups.iter().zip(root..) {
        let spoke = if is_port[index] {
            nearest_port(decomposition, &is_port, index, &mut search, meter)? / 2
        } else {
            0
        };
        if index != root && !up.is_bridge {
            centres[index] = centres[up.parent];
            tree.push((node(index), centres[index], spoke));
            continue;
        }
        centres[index] = count + node(index);
        tree.extend((index != root).then_some((node(index), node(up.parent), up.length)));
        tree.push((centres[index], node(index), spoke));
    }
    Ok(tree)
}

/// A node's edge towards the root.
#[derive(Clone, Copy)]
struct Up {
    parent: usize,
    length: u32,
    edge: u32,
    is_bridge: bool,
}

/// For the nodes of the core from `root` on that are in its component.
fn spanning_tree(decomposition: &Decomposition, root: usize) -> Vec<Up> {
    // The core is numbered breadth first, so a parent's number is lower than its child's.
    let mut ups = vec![Up { parent: root, length: 0, edge: u32::MAX, is_bridge: false }];
    let mut from = root;
    while from < root + ups.len() {
        for link in decomposition.core_links(from) {
            let to = link.to as usize;
            if to >= root + ups.len() {
                ups.push(Up { parent: from, length: link.length, edge: link.edge, is_bridge: true });
            } else if to > from && ups[to - root].edge != link.edge {
                let mut a = from;
                let mut b = to;
                while a != b {
                    let deeper = if a > b { &mut a } else { &mut b };
                    ups[*deeper - root].is_bridge = false;
                    *deeper = ups[*deeper - root].parent;
                }
            }
        }
        from += 1;
    }
    ups
}

/// The distance from a port to another; 0 if there is none.
fn nearest_port(
    decomposition: &Decomposition,
    is_port: &[bool],
    from: usize,
    search: &mut Dijkstra,
    meter: &mut Meter,
) -> Metered<u32> {
    search.restart([from as u32]);
    while let Some((index, distance)) = search.settle_next() {
        if is_port[index as usize] && index as usize != from {
            return Ok(distance);
        }
        meter.tick(4 + decomposition.core_links(index as usize).len())?;
        for link in decomposition.core_links(index as usize) {
            search.relax(index, link.to, distance + link.length);
        }
    }
    Ok(0)
}
