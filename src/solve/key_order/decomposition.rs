//! Core-and-tree decomposition. It gives the trips that a walker can make from one waypoint to the next: to a
//! key that is still missing, or to an exit.
//!
//! The graph is split into a *core* (its loops, its starts, and what joins them) and trees that hang from it.
//! A trip climbs to its *anchor* in the core, crosses the core, and descends. Only the crossing needs a search:
//! the climb is open, since the walker came down it, and the descent has one way. A trip never passes another
//! missing key, because the two trips by way of that key are as short.

use std::ops::Range;

use super::graph::{Graph, HalfEdge};
use super::landmarks::Landmarks;
use crate::budget::{Meter, Metered};
use crate::search::{Dijkstra, FAR, Label};

/// The distances across the core are kept for as many anchors as fit in so many labels.
const MOST_KEPT_LABELS: usize = 1 << 20;

/// One walker's way from its waypoint to another.
#[derive(Clone, Copy, Default)]
pub struct Trip {
    pub from: u32,
    pub to: u32,
}

/// A start, a key or an exit. Waypoints are numbered component by component, and depth first in each tree.
#[derive(Clone, Copy)]
pub struct Waypoint {
    pub node: u32,
    /// An index into [`Decomposition::core`].
    pub anchor: u32,
    pub depth: u32,
    /// The depth at which its way from the anchor parts from that of the waypoint before it.
    fork: u32,
    pub component: u32,
    pub is_exit: bool,
    pub gives: u64,
    /// The doors and the other keys from its anchor down.
    pub gate: u64,
}

/// A node of a hanging tree, with the edge above it.
#[derive(Clone)]
pub struct TreeEdge {
    pub node: u32,
    pub up: HalfEdge,
    /// The waypoints at or below it.
    pub waypoints: Range<u32>,
}

/// Waypoints that a walker can get to, if doors allow.
pub struct Component {
    pub waypoints: Range<u32>,
    pub tree_edges: Range<usize>,
    pub walkers: usize,
}

pub struct Decomposition {
    pub waypoints: Vec<Waypoint>,
    pub components: Vec<Component>,
    /// Parents come before their children.
    pub tree_edges: Vec<TreeEdge>,
    /// The core's nodes, breadth first from the starts.
    pub core: Vec<u32>,
    /// The waypoint of each walker that has somewhere to go.
    pub walkers: Vec<u32>,
    /// By node, its link towards the anchor; `to` is `FAR` in the core.
    up: Vec<HalfEdge>,
    /// By core index: the links between core indices, and what the node gives and needs.
    core_links: Vec<HalfEdge>,
    core_offsets: Vec<u32>,
    core_locks: Vec<(u64, u64)>,
    crossings: Vec<CoreDistances>,
    /// Working space: the ends of trips, and the depth down to which each shares the way from the anchor.
    open: Vec<(u32, u32)>,

    search: Dijkstra,
}

/// The distances across the core from one anchor. They hold for all key sets that agree on `asked`.
#[derive(Clone, Default)]
struct CoreDistances {
    anchor: u32,
    asked: u64,
    held: u64,
    /// By core index.
    reached: Vec<Label>,
}

impl Decomposition {
    pub fn new(graph: &Graph, meter: &mut Meter) -> Metered<Self> {
        let up = hang_trees(graph);
        let mut decomposition = Self {
            waypoints: Vec::with_capacity(32),
            components: Vec::new(),
            tree_edges: Vec::with_capacity(graph.link_count() / 2),
            core: Vec::with_capacity(16),
            walkers: Vec::new(),
            up,
            core_links: Vec::with_capacity(32),
            core_offsets: Vec::with_capacity(17),
            core_locks: Vec::with_capacity(16),
            crossings: Vec::new(),
            open: Vec::new(),
            search: Dijkstra::default(),
        };
        let mut core_index = vec![FAR; graph.nodes.len()];
        let mut path = Vec::with_capacity(24);
        decomposition.core_offsets.push(0);
        for &start in &graph.starts {
            if core_index[start as usize] == FAR {
                decomposition.add_component(graph, start, &mut core_index, &mut path, meter)?;
            }
        }
        for &start in &graph.starts {
            let waypoint = decomposition
                .waypoints
                .partition_point(|waypoint| waypoint.anchor < core_index[start as usize]);
            let component =
                &mut decomposition.components[decomposition.waypoints[waypoint].component as usize];
            if component.waypoints.len() > 1 || decomposition.waypoints[waypoint].is_exit {
                component.walkers += 1;
                decomposition.walkers.push(waypoint as u32);
            }
        }
        let slots = (MOST_KEPT_LABELS / decomposition.core.len()).clamp(1, decomposition.core.len());
        meter.reserve(slots * decomposition.core.len() * 8)?;
        decomposition.crossings = vec![CoreDistances::default(); slots];
        decomposition.search = Dijkstra::new(decomposition.core.len(), meter)?;
        Ok(decomposition)
    }

    fn add_component(
        &mut self,
        graph: &Graph,
        start: u32,
        core_index: &mut [u32],
        path: &mut Vec<Descent>,
        meter: &mut Meter,
    ) -> Metered<()> {
        let first_waypoint = self.waypoints.len() as u32;
        let first_tree_edge = self.tree_edges.len();
        let mut anchor = self.core.len();
        core_index[start as usize] = anchor as u32;
        self.core.push(start);
        while let Some(&node) = self.core.get(anchor) {
            meter.tick(4)?;
            for link in graph.links(node).iter().filter(|link| self.up[link.to as usize].to == FAR) {
                if core_index[link.to as usize] == FAR {
                    core_index[link.to as usize] = self.core.len() as u32;
                    self.core.push(link.to);
                }
                self.core_links.push(HalfEdge { to: core_index[link.to as usize], ..*link });
            }
            self.core_offsets.push(self.core_links.len() as u32);
            self.core_locks.push((graph.nodes[node as usize].gives, graph.nodes[node as usize].needs));
            self.add_tree(graph, anchor as u32, path, meter)?;
            anchor += 1;
        }
        let waypoints = first_waypoint..self.waypoints.len() as u32;
        self.components.push(Component {
            waypoints,
            tree_edges: first_tree_edge..self.tree_edges.len(),
            walkers: 0,
        });
        Ok(())
    }

    /// Numbers the waypoints and tree edges at and below an anchor.
    fn add_tree(
        &mut self,
        graph: &Graph,
        anchor: u32,
        path: &mut Vec<Descent>,
        meter: &mut Meter,
    ) -> Metered<()> {
        let component = self.components.len() as u32;
        let mut fork = 0;
        let mut entering = Some(Descent {
            node: self.core[anchor as usize],
            next_link: 0,
            depth: 0,
            gate: 0,
            tree_edge: None,
        });
        loop {
            if let Some(mut visit) = entering.take() {
                let Descent { node, depth, gate, .. } = visit;
                let place = &graph.nodes[visit.node as usize];
                if place.is_waypoint() {
                    self.waypoints.push(Waypoint {
                        node,
                        anchor,
                        depth,
                        fork,
                        component,
                        is_exit: place.is_exit,
                        gives: place.gives,
                        gate,
                    });
                    fork = depth;
                }
                visit.gate |= place.gives;
                path.push(visit);
            }
            let Some(visit) = path.last_mut() else { return Ok(()) };
            meter.tick(1)?;
            fork = fork.min(visit.depth);
            match graph.links(visit.node).get(visit.next_link) {
                Some(link) if self.up[link.to as usize].to == visit.node => {
                    let gate = visit.gate | graph.nodes[link.to as usize].needs;
                    let first = self.waypoints.len() as u32;
                    let tree_edge = Some(self.tree_edges.len());
                    entering = Some(Descent {
                        node: link.to,
                        next_link: 0,
                        depth: visit.depth + link.length,
                        gate,
                        tree_edge,
                    });
                    self.tree_edges.push(TreeEdge {
                        node: link.to,
                        up: self.up[link.to as usize],
                        waypoints: first..first,
                    });
                    visit.next_link += 1;
                }
                Some(_) => visit.next_link += 1,
                None => {
                    if let Some(tree_edge) = path.pop().and_then(|visit| visit.tree_edge) {
                        self.tree_edges[tree_edge].waypoints.end = self.waypoints.len() as u32;
                    }
                }
            }
        }
    }

    #[inline]
    pub fn core_links(&self, index: usize) -> &[HalfEdge] {
        &self.core_links[self.core_offsets[index] as usize..self.core_offsets[index + 1] as usize]
    }

    /// The length of all edges.
    pub fn length(&self) -> u64 {
        self.core_length()
            + self.tree_edges.iter().map(|tree_edge| u64::from(tree_edge.up.length)).sum::<u64>()
    }

    fn core_length(&self) -> u64 {
        self.core_links.iter().map(|link| u64::from(link.length)).sum::<u64>() / 2
    }

    /// Whether loops are so short that the cuts are nearly exact.
    pub fn is_tree_like(&self) -> bool {
        self.core_length() * 9 <= self.length()
            && self.components.iter().all(|component| component.walkers <= 1)
    }

    /// The waypoints whose key every solution takes, there being no other copy.
    pub fn targets(&self, landmarks: &Landmarks) -> Vec<u32> {
        let (_, repeated) = self
            .waypoints
            .iter()
            .fold((0, 0), |(seen, twice), waypoint| (seen | waypoint.gives, twice | seen & waypoint.gives));
        let wanted = landmarks.required & !landmarks.initial & !repeated;
        let mut targets = Vec::with_capacity(wanted.count_ones() as usize);
        let all = 0..self.waypoints.len() as u32;
        targets.extend(all.filter(|&waypoint| self.waypoints[waypoint as usize].gives & wanted != 0));
        targets
    }

    /// Calls `visit` with the end and the length of each trip from a waypoint.
    #[inline]
    pub fn trips(
        &mut self,
        from: u32,
        held: u64,
        meter: &mut Meter,
        mut visit: impl FnMut(u32, &Waypoint, u32),
    ) -> Metered<()> {
        let here = self.waypoints[from as usize];
        let slot = self.cross(here.anchor, held, meter)?;
        let reached = &self.crossings[slot].reached;
        let waypoints = self.components[here.component as usize].waypoints.clone();
        meter.tick(waypoints.len() / 2)?;
        // Most waypoints are out of reach or done, and which is hard to predict, so the others are listed first.
        self.open.resize(waypoints.len(), (0, 0));
        let open = self.open.as_mut_slice();
        let mut count = 0;
        let mut offer = |index: u32, waypoint: &Waypoint, shared: u32| {
            open[count] = (index, shared);
            count += usize::from(
                ((waypoint.gives & !held != 0) | waypoint.is_exit) & (waypoint.gate & !held == 0),
            );
        };
        let mut shared = here.depth;
        for index in from + 1..waypoints.end {
            shared = shared.min(self.waypoints[index as usize].fork);
            offer(index, &self.waypoints[index as usize], shared);
        }
        shared = here.fork;
        for index in (waypoints.start..from).rev() {
            offer(index, &self.waypoints[index as usize], shared);
            shared = shared.min(self.waypoints[index as usize].fork);
        }
        for &(index, shared) in &self.open[..count] {
            let waypoint = &self.waypoints[index as usize];
            let across = reached[waypoint.anchor as usize].distance;
            if across != FAR {
                visit(index, waypoint, here.depth + across + waypoint.depth - 2 * shared);
            }
        }
        Ok(())
    }

    /// Makes sure that a slot of `crossings` is for this anchor and these keys.
    #[inline]
    fn cross(&mut self, anchor: u32, held: u64, meter: &mut Meter) -> Metered<usize> {
        let slot = (anchor % self.crossings.len() as u32) as usize;
        let known = &self.crossings[slot];
        if known.reached.is_empty() || known.anchor != anchor || held & known.asked != known.held {
            let reached = std::mem::take(&mut self.crossings[slot].reached);
            self.crossings[slot] = self.search_core(anchor, held, reached, meter)?;
        }
        Ok(slot)
    }

    fn search_core(
        &mut self,
        anchor: u32,
        held: u64,
        mut reached: Vec<Label>,
        meter: &mut Meter,
    ) -> Metered<CoreDistances> {
        reached.clear();
        let mut asked = 0;
        self.search.restart([anchor]);
        while let Some((from, distance)) = self.search.settle_next() {
            if from != anchor && self.core_locks[from as usize].0 & !held != 0 {
                continue;
            }
            let first = self.core_offsets[from as usize];
            let end = self.core_offsets[from as usize + 1];
            meter.tick(4 + (end - first) as usize / 2)?;
            for link in &self.core_links[first as usize..end as usize] {
                let (gives, needs) = self.core_locks[link.to as usize];
                asked |= gives | needs;
                if needs & !held == 0 {
                    self.search.relax(from, link.to, distance + link.length);
                }
            }
        }
        meter.tick(self.core.len() / 8)?;
        reached.extend_from_slice(self.search.labels());
        Ok(CoreDistances { anchor, asked, held: held & asked, reached })
    }

    /// Replaces `way` by a trip's edges, each with the node that it leaves.
    pub fn edges(
        &mut self,
        Trip { from, to }: Trip,
        held: u64,
        way: &mut Vec<(u32, u32)>,
        meter: &mut Meter,
    ) -> Metered<()> {
        let from = self.waypoints[from as usize];
        let to = self.waypoints[to as usize];
        let slot = self.cross(from.anchor, held, meter)?;
        let mut climber = from.node;
        let mut height = from.depth;
        let mut target = to.node;
        let mut depth = to.depth;
        let mut backwards = Vec::with_capacity(32);
        way.clear();
        while climber != target && height + depth > 0 {
            // At one depth, an edge of length 0 may still lie between them.
            if height > depth || (height == depth && self.up[target as usize].length > 0) {
                let up = self.up[climber as usize];
                way.push((climber, up.edge));
                climber = up.to;
                height -= up.length;
            } else {
                let up = self.up[target as usize];
                backwards.push((up.to, up.edge));
                target = up.to;
                depth -= up.length;
            }
        }
        let reached = &self.crossings[slot].reached;
        let mut at = to.anchor;
        while at != from.anchor {
            let back = reached[at as usize].parent;
            let shortest = self
                .core_links(back as usize)
                .iter()
                .filter(|link| link.to == at)
                .min_by_key(|link| link.length);
            backwards.extend(shortest.map(|link| (self.core[back as usize], link.edge)));
            at = back;
        }
        way.extend(backwards.iter().rev());
        Ok(())
    }
}

#[derive(Clone, Copy)]
struct Descent {
    node: u32,
    next_link: usize,
    depth: u32,
    gate: u64,
    tree_edge: Option<usize>,
}

/// Peels leaves until only the core is left, and returns each peeled node's link towards it.
fn hang_trees(graph: &Graph) -> Vec<HalfEdge> {
    let count = graph.nodes.len() as u32;
    let mut up = vec![HalfEdge { to: FAR, length: 0, edge: 0 }; count as usize];
    let mut degrees: Vec<u32> = (0..count).map(|node| graph.links(node).len() as u32).collect();
    for mut node in 0..count {
        while degrees[node as usize] == 1 && !graph.nodes[node as usize].is_start {
            let Some(&link) = graph.links(node).iter().find(|link| up[link.to as usize].to == FAR) else {
                break;
            };
            up[node as usize] = link;
            degrees[node as usize] = 0;
            node = link.to;
            degrees[node as usize] -= 1;
        }
    }
    up
}
