//! A maze contracted to the places that matter, for kept keys and reversible moves.

mod corridors;
mod focus;
mod rooms;
mod thin;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

pub use corridors::Corridors;
pub use focus::{Order, focus};
pub use rooms::Rooms;
pub use thin::thin;

use super::bitgrid::TileWave;
use super::survey::{Locks, Survey};
use crate::budget::{Meter, Metered};
use crate::maze::{Direction, Maze};

pub const FAR: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub struct Node {
    /// The key bit that stepping here gives, and those that it needs.
    pub gives: u64,
    pub needs: u64,
    pub cell: u32,
    pub is_start: bool,
    pub is_exit: bool,
}

impl Node {
    fn at(survey: &Survey, locks: &Locks, cell: usize) -> Self {
        let (gives, needs) = locks.at(survey.maze, cell);
        Self { gives, needs, cell: cell as u32, is_start: false, is_exit: survey.is_goal_exit(cell) }
    }

    /// Whether a walker may begin or end a trip here.
    pub fn is_stop(&self) -> bool {
        self.gives != 0 || self.is_start || self.is_exit
    }
}

#[derive(Clone, Copy)]
struct Edge {
    ends: [u32; 2],
    length: u32,
    trail: Trail,
}

/// How to find an edge's moves again, from its first end to its second.
#[derive(Clone, Copy)]
enum Trail {
    /// They are stored from this offset on.
    Stored(u32),
    /// A wave finds them.
    AcrossRoom,
    /// They are those of two edges that meet at a dropped node.
    Joined { first: u32, middle: u32, second: u32 },
}

/// An edge as seen from one end.
#[derive(Clone, Copy, Default)]
pub struct Link {
    pub to: u32,
    pub length: u32,
    pub edge: u32,
}

pub struct Graph {
    pub nodes: Vec<Node>,
    /// A node for each walker.
    pub starts: Vec<u32>,
    edges: Vec<Edge>,
    /// The edges still in use.
    live: Vec<u32>,
    offsets: Vec<u32>,
    links: Vec<Link>,
    stored_moves: Vec<Direction>,
    wave: Option<TileWave>,
}

impl Graph {
    /// Takes nodes in the order of their cells.
    fn new(maze: &Maze, mut nodes: Vec<Node>, edges: Vec<Edge>, meter: &mut Meter) -> Metered<Self> {
        // Besides the links, this stands for the tables by node that focusing and the atlas keep.
        meter.reserve(edges.len() * (4 + 4 * size_of::<Link>()) + nodes.len() * 96)?;
        let node_at = |&cell: &usize| nodes.partition_point(|node| (node.cell as usize) < cell) as u32;
        let starts: Vec<u32> = maze.starts.iter().map(node_at).collect();
        starts.iter().for_each(|&start| nodes[start as usize].is_start = true);
        let (live, offsets, links) = ((0..edges.len() as u32).collect(), Vec::new(), Vec::new());
        let mut graph =
            Self { nodes, starts, edges, live, offsets, links, stored_moves: Vec::new(), wave: None };
        graph.index();
        Ok(graph)
    }

    /// Rebuilds the links from the live edges.
    fn index(&mut self) {
        self.offsets.clear();
        self.offsets.resize(self.nodes.len() + 1, 0);
        for end in self.live.iter().flat_map(|&edge| self.edges[edge as usize].ends) {
            self.offsets[end as usize] += 1;
        }
        let mut total = 0;
        for offset in &mut self.offsets {
            total += *offset;
            *offset = total;
        }
        self.links.resize(total as usize, Link::default());
        for &edge in &self.live {
            let Edge { ends: [a, b], length, .. } = self.edges[edge as usize];
            for (from, to) in [(a, b), (b, a)] {
                self.offsets[from as usize] -= 1;
                self.links[self.offsets[from as usize] as usize] = Link { to, length, edge };
            }
        }
    }

    #[inline]
    pub fn links(&self, node: u32) -> &[Link] {
        &self.links[self.offsets[node as usize] as usize..self.offsets[node as usize + 1] as usize]
    }

    pub fn link_count(&self) -> usize {
        self.links.len()
    }

    pub fn has_rooms(&self) -> bool {
        self.wave.is_some()
    }

    /// Each node's distance from the nearest of `sources`, with all doors open.
    pub fn distances(&self, sources: impl Iterator<Item = u32>, meter: &mut Meter) -> Metered<Vec<u32>> {
        let mut distances = meter.filled(FAR, self.nodes.len())?;
        let mut heap: BinaryHeap<_> = sources.map(|node| Reverse(u64::from(node))).collect();
        heap.iter().for_each(|entry| distances[entry.0 as usize] = 0);
        while let Some(Reverse(entry)) = heap.pop() {
            let (distance, node) = ((entry >> 32) as u32, entry as u32);
            if distance > distances[node as usize] {
                continue;
            }
            meter.tick(4 + self.links(node).len())?;
            for link in self.links(node) {
                let further = distance + link.length;
                if further < distances[link.to as usize] {
                    distances[link.to as usize] = further;
                    heap.push(Reverse(u64::from(further) << 32 | u64::from(link.to)));
                }
            }
        }
        Ok(distances)
    }

    /// Appends the moves along an edge, leaving its end `from`.
    pub fn walk(
        &mut self,
        maze: &Maze,
        from: u32,
        edge: u32,
        moves: &mut Vec<Direction>,
        meter: &mut Meter,
    ) -> Metered<()> {
        let (mut next, mut later) = (Some((from, edge)), Vec::new());
        while let Some((from, edge)) = next.take().or_else(|| later.pop()) {
            let Edge { ends, length, trail } = self.edges[edge as usize];
            let is_forward = from == ends[0];
            meter.grow(moves, length as usize)?;
            match trail {
                Trail::Stored(offset) => {
                    let stored = &self.stored_moves[offset as usize..][..length as usize];
                    if is_forward {
                        moves.extend_from_slice(stored);
                    } else {
                        moves.extend(stored.iter().rev().map(|direction| direction.opposite()));
                    }
                }
                Trail::AcrossRoom => {
                    let [from, to] = [from, ends[usize::from(is_forward)]]
                        .map(|node| self.nodes[node as usize].cell as usize);
                    let wave = self.wave.as_mut().expect("a graph of rooms keeps its wave");
                    rooms::cross(maze, wave, (from, to), length, moves, meter)?;
                }
                Trail::Joined { first, middle, second } => {
                    let (first, second) = if is_forward { (first, second) } else { (second, first) };
                    next = Some((from, first));
                    later.push((middle, second));
                }
            }
        }
        Ok(())
    }
}
