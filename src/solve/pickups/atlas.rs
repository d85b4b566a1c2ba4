//! The trips that a walker can make from one stop to the next: to a key that is still missing, or to an exit.
//!
//! The graph is split into a *core* (its loops, its starts, and what joins them) and trees that hang from it.
//! A trip climbs to its *anchor* in the core, crosses the core, and descends. Only the crossing needs a search:
//! the climb is open, since the walker came down it, and the descent has one way. A trip never passes another
//! missing key, because the two trips by way of that key are as short.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use crate::budget::{Meter, Metered};
use crate::solve::graph::{FAR, Graph, Link, Order};

/// A start, a key or an exit. Stops are numbered region by region, and depth first in each tree.
#[derive(Clone, Copy)]
pub struct Stop {
    pub node: u32,
    /// An index into [`Atlas::core`].
    pub anchor: u32,
    pub depth: u32,
    /// The depth at which its way from the anchor parts from that of the stop before it.
    fork: u32,
    pub region: u32,
    pub is_exit: bool,
    pub gives: u64,
    /// The doors and the other keys from its anchor down.
    gate: u64,
}

/// A node of a hanging tree.
#[derive(Clone)]
pub struct Twig {
    pub node: u32,
    pub up: Link,
    /// The stops at or below it.
    pub stops: Range<u32>,
}

/// Stops that a walker can get to, if doors allow.
pub struct Region {
    pub stops: Range<u32>,
    pub twigs: Range<usize>,
    pub walkers: usize,
}

pub struct Atlas {
    pub stops: Vec<Stop>,
    pub regions: Vec<Region>,
    /// Parents come before their children.
    pub twigs: Vec<Twig>,
    /// The core's nodes, breadth first from the starts.
    pub core: Vec<u32>,
    /// The stop of each walker that has somewhere to go.
    pub walkers: Vec<u32>,
    /// By node, its link towards the anchor; `to` is `FAR` in the core.
    up: Vec<Link>,
    /// By core index: the links between core indices, and what the node gives and needs.
    core_links: Vec<Link>,
    core_offsets: Vec<u32>,
    core_locks: Vec<(u64, u64)>,
    crossings: Vec<Crossing>,
    heap: BinaryHeap<Reverse<u64>>,
}

/// The distances across the core from one anchor. They hold for all key sets that agree on `asked`.
#[derive(Clone, Default)]
struct Crossing {
    anchor: u32,
    asked: u64,
    held: u64,
    /// By core index: the distance, and the link back.
    reached: Vec<(u32, u32)>,
}

impl Atlas {
    pub fn new(graph: &Graph, meter: &mut Meter) -> Metered<Self> {
        let up = hang_trees(graph);
        let mut atlas = Self {
            stops: Vec::with_capacity(32),
            regions: Vec::new(),
            twigs: Vec::with_capacity(graph.link_count() / 2),
            core: Vec::with_capacity(16),
            walkers: Vec::new(),
            up,
            core_links: Vec::with_capacity(32),
            core_offsets: vec![0],
            core_locks: Vec::with_capacity(16),
            crossings: Vec::new(),
            heap: BinaryHeap::new(),
        };
        let mut core_index = vec![FAR; graph.nodes.len()];
        for &start in &graph.starts {
            if core_index[start as usize] == FAR {
                atlas.add_region(graph, start, &mut core_index, meter)?;
            }
        }
        for &start in &graph.starts {
            let stop = atlas.stops.partition_point(|stop| stop.anchor < core_index[start as usize]);
            let region = &mut atlas.regions[atlas.stops[stop].region as usize];
            if region.stops.len() > 1 || atlas.stops[stop].is_exit {
                region.walkers += 1;
                atlas.walkers.push(stop as u32);
            }
        }
        let slots = ((1 << 20) / atlas.core.len()).clamp(1, atlas.core.len());
        meter.reserve(slots * atlas.core.len() * 8)?;
        atlas.crossings = vec![Crossing::default(); slots];
        Ok(atlas)
    }

    fn add_region(
        &mut self,
        graph: &Graph,
        start: u32,
        core_index: &mut [u32],
        meter: &mut Meter,
    ) -> Metered<()> {
        let (first_stop, first_twig, mut anchor) =
            (self.stops.len() as u32, self.twigs.len(), self.core.len());
        core_index[start as usize] = anchor as u32;
        self.core.push(start);
        let mut path = Vec::new();
        while let Some(&node) = self.core.get(anchor) {
            meter.tick(4)?;
            for link in graph.links(node).iter().filter(|link| self.up[link.to as usize].to == FAR) {
                if core_index[link.to as usize] == FAR {
                    core_index[link.to as usize] = self.core.len() as u32;
                    self.core.push(link.to);
                }
                self.core_links.push(Link { to: core_index[link.to as usize], ..*link });
            }
            self.core_offsets.push(self.core_links.len() as u32);
            self.core_locks.push((graph.nodes[node as usize].gives, graph.nodes[node as usize].needs));
            self.add_tree(graph, anchor as u32, &mut path);
            anchor += 1;
        }
        let stops = first_stop..self.stops.len() as u32;
        self.regions.push(Region { stops, twigs: first_twig..self.twigs.len(), walkers: 0 });
        Ok(())
    }

    /// Numbers the stops and twigs at and below an anchor.
    fn add_tree(&mut self, graph: &Graph, anchor: u32, path: &mut Vec<Visit>) {
        let (region, mut fork) = (self.regions.len() as u32, 0);
        let mut entering =
            Some(Visit { node: self.core[anchor as usize], next_link: 0, depth: 0, gate: 0, twig: None });
        loop {
            if let Some(mut visit) = entering.take() {
                let (Visit { node, depth, gate, .. }, place) = (visit, &graph.nodes[visit.node as usize]);
                if place.is_stop() {
                    self.stops.push(Stop {
                        node,
                        anchor,
                        depth,
                        fork,
                        region,
                        is_exit: place.is_exit,
                        gives: place.gives,
                        gate,
                    });
                    fork = depth;
                }
                visit.gate |= place.gives;
                path.push(visit);
            }
            let Some(visit) = path.last_mut() else { return };
            fork = fork.min(visit.depth);
            match graph.links(visit.node).get(visit.next_link) {
                Some(link) if self.up[link.to as usize].to == visit.node => {
                    let (gate, first) =
                        (visit.gate | graph.nodes[link.to as usize].needs, self.stops.len() as u32);
                    let twig = Some(self.twigs.len());
                    entering = Some(Visit {
                        node: link.to,
                        next_link: 0,
                        depth: visit.depth + link.length,
                        gate,
                        twig,
                    });
                    self.twigs.push(Twig {
                        node: link.to,
                        up: self.up[link.to as usize],
                        stops: first..first,
                    });
                    visit.next_link += 1;
                }
                Some(_) => visit.next_link += 1,
                None => {
                    if let Some(twig) = path.pop().and_then(|visit| visit.twig) {
                        self.twigs[twig].stops.end = self.stops.len() as u32;
                    }
                }
            }
        }
    }

    #[inline]
    pub fn core_links(&self, index: usize) -> &[Link] {
        &self.core_links[self.core_offsets[index] as usize..self.core_offsets[index + 1] as usize]
    }

    /// The length of the core's edges.
    pub fn core_length(&self) -> u64 {
        self.core_links.iter().map(|link| u64::from(link.length)).sum::<u64>() / 2
    }

    /// Whether loops are so short that the cuts are nearly exact.
    pub fn is_tree_like(&self) -> bool {
        let trees: u64 = self.twigs.iter().map(|twig| u64::from(twig.up.length)).sum();
        self.core_length() * 8 <= trees && self.regions.iter().all(|region| region.walkers <= 1)
    }

    /// The stops whose key every solution takes, there being no other copy.
    pub fn targets(&self, order: &Order) -> Vec<u32> {
        let (_, repeated) = self
            .stops
            .iter()
            .fold((0, 0), |(seen, twice), stop| (seen | stop.gives, twice | seen & stop.gives));
        let wanted = order.required & !order.initial & !repeated;
        (0..self.stops.len() as u32).filter(|&stop| self.stops[stop as usize].gives & wanted != 0).collect()
    }

    /// Calls `visit` with the end and the length of each trip from a stop.
    #[inline]
    pub fn trips(
        &mut self,
        from: u32,
        held: u64,
        meter: &mut Meter,
        mut visit: impl FnMut(u32, u32),
    ) -> Metered<()> {
        let here = self.stops[from as usize];
        let slot = self.cross(here.anchor, held, meter)?;
        let (reached, stops) =
            (&self.crossings[slot].reached, self.regions[here.region as usize].stops.clone());
        meter.tick(stops.len() / 2)?;
        let mut offer = |index: u32, stop: &Stop, shared: u32| {
            let across = reached[stop.anchor as usize].0;
            if ((stop.gives & !held != 0) | stop.is_exit) & (stop.gate & !held == 0) & (across != FAR) {
                visit(index, here.depth + across + stop.depth - 2 * shared);
            }
        };
        let mut shared = here.depth;
        for index in from + 1..stops.end {
            shared = shared.min(self.stops[index as usize].fork);
            offer(index, &self.stops[index as usize], shared);
        }
        shared = here.fork;
        for index in (stops.start..from).rev() {
            offer(index, &self.stops[index as usize], shared);
            shared = shared.min(self.stops[index as usize].fork);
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
        mut reached: Vec<(u32, u32)>,
        meter: &mut Meter,
    ) -> Metered<Crossing> {
        reached.clear();
        reached.resize(self.core.len(), (FAR, FAR));
        reached[anchor as usize].0 = 0;
        if self.core.len() <= 128 {
            let asked = self.relax_small_core(anchor, held, &mut reached);
            meter.tick(3 * self.core.len())?;
            return Ok(Crossing { anchor, asked, held: held & asked, reached });
        }
        self.heap.clear();
        self.heap.push(Reverse(anchor.into()));
        let mut asked = 0;
        while let Some(Reverse(entry)) = self.heap.pop() {
            let (distance, from) = ((entry >> 32) as u32, entry as u32 as usize);
            if distance > reached[from].0 {
                continue;
            }
            let links =
                &self.core_links[self.core_offsets[from] as usize..self.core_offsets[from + 1] as usize];
            meter.tick(4 + links.len() / 2)?;
            for link in links {
                let ((gives, needs), further) = (self.core_locks[link.to as usize], distance + link.length);
                asked |= gives | needs;
                if further < reached[link.to as usize].0 && needs & !held == 0 {
                    reached[link.to as usize] = (further, from as u32);
                    if gives & !held == 0 {
                        self.heap.push(Reverse(u64::from(further) << 32 | u64::from(link.to)));
                    }
                }
            }
        }
        Ok(Crossing { anchor, asked, held: held & asked, reached })
    }

    /// In a small core, visiting some nodes twice is cheaper than a heap's unpredictable branches.
    fn relax_small_core(&self, anchor: u32, held: u64, reached: &mut [(u32, u32)]) -> u64 {
        let (mut asked, mut next) = (0, 1u128 << anchor);
        while next != 0 {
            let mut round = std::mem::take(&mut next);
            while round != 0 {
                let from = round.trailing_zeros();
                round &= round - 1;
                for link in self.core_links(from as usize) {
                    let ((gives, needs), known) =
                        (self.core_locks[link.to as usize], reached[link.to as usize]);
                    let further = reached[from as usize].0 + link.length;
                    let is_better = (further < known.0) & (needs & !held == 0);
                    asked |= gives | needs;
                    reached[link.to as usize] =
                        std::hint::select_unpredictable(is_better, (further, from), known);
                    next |= u128::from(is_better & (gives & !held == 0)) << link.to;
                }
            }
        }
        asked
    }

    /// Replaces `way` by a trip's edges, each with the node that it leaves.
    pub fn edges(
        &mut self,
        (from, to): (u32, u32),
        held: u64,
        way: &mut Vec<(u32, u32)>,
        meter: &mut Meter,
    ) -> Metered<()> {
        let (from, to) = (self.stops[from as usize], self.stops[to as usize]);
        let slot = self.cross(from.anchor, held, meter)?;
        let ((mut climber, mut height), (mut target, mut depth)) =
            ((from.node, from.depth), (to.node, to.depth));
        let mut backwards = Vec::with_capacity(32);
        way.clear();
        while climber != target && height + depth > 0 {
            if height >= depth {
                let up = self.up[climber as usize];
                way.push((climber, up.edge));
                (climber, height) = (up.to, height - up.length);
            } else {
                let up = self.up[target as usize];
                backwards.push((up.to, up.edge));
                (target, depth) = (up.to, depth - up.length);
            }
        }
        let (reached, mut at) = (&self.crossings[slot].reached, to.anchor);
        while at != from.anchor {
            let back = reached[at as usize].1;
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
struct Visit {
    node: u32,
    next_link: usize,
    depth: u32,
    gate: u64,
    twig: Option<usize>,
}

/// Peels leaves until only the core is left, and returns each peeled node's link towards it.
fn hang_trees(graph: &Graph) -> Vec<Link> {
    let count = graph.nodes.len() as u32;
    let mut up = vec![Link { to: FAR, length: 0, edge: 0 }; count as usize];
    let mut degrees: Vec<u32> = (0..count).map(|node| graph.links(node).len() as u32).collect();
    for mut node in 0..count {
        while degrees[node as usize] == 1 && !graph.nodes[node as usize].is_start {
            let Some(&link) = graph.links(node).iter().find(|link| up[link.to as usize].to == FAR) else {
                break;
            };
            (up[node as usize], degrees[node as usize]) = (link, 0);
            node = link.to;
            degrees[node as usize] -= 1;
        }
    }
    up
}
