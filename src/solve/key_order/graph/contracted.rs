//! A maze contracted to the places that matter, as an undirected graph.
//!
//! A node has one key, one lock or one exit. So a locked exit, and each key that shares its cell, is a leaf at
//! distance 0 from that cell's node; and a door on an edge is a node one move from its first cell, and none from
//! its second. Stairs are edges between the cells beside them.

use crate::budget::{Meter, Metered};
use crate::maze::{Direction, Maze, code};
use crate::solve::bitgrid::{TileWave, Wave};
use crate::solve::key_masks::KeyMasks;
use crate::translate::{Staircase, staircases};

/// For the tables by node that the landmarks, the decomposition and the bounds keep.
const BYTES_BY_NODE: usize = 192;
/// To find the moves of a longer edge across a room again takes a large wave (`large-open`).
pub(super) const LONGEST_UNSTORED: u32 = 128;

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
    #[inline]
    pub(super) fn at(maze: &Maze, masks: &KeyMasks, cell: usize) -> Self {
        let is_plain = !maze.special_items.contains_key(&cell);
        Self {
            gives: if is_plain { masks.given_at(cell) } else { 0 },
            needs: masks.to_enter(cell),
            is_exit: masks.to_leave(cell).is_some() && !maze.locked_exits.contains_key(&cell),
            ..Self::bare(cell)
        }
    }

    fn bare(cell: usize) -> Self {
        Self { gives: 0, needs: 0, cell: cell as u32, is_start: false, is_exit: false }
    }

    /// Whether a walker may begin or end a trip here.
    pub fn is_waypoint(&self) -> bool {
        self.gives != 0 || self.is_start || self.is_exit
    }
}

#[derive(Clone, Copy)]
pub(super) struct GraphEdge {
    pub ends: [u32; 2],
    pub length: u32,
    pub path: EdgePath,
}

/// How to find an edge's moves again, from its first end to its second.
#[derive(Clone, Copy)]
pub(super) enum EdgePath {
    /// They are stored from this offset on.
    Stored(u32),
    /// They are these, or for the way back those.
    Stairs([[Direction; 2]; 2]),
    /// A wave finds them.
    AcrossRoom,
    /// They are those of two edges that meet at a dropped node.
    Joined { first: u32, middle: u32, second: u32 },
}

/// An edge as seen from one end.
#[derive(Clone, Copy, Default)]
pub struct HalfEdge {
    pub to: u32,
    pub length: u32,
    pub edge: u32,
}

pub struct Graph {
    pub nodes: Vec<Node>,
    /// A node for each walker.
    pub starts: Vec<u32>,
    pub(super) edges: Vec<GraphEdge>,
    /// The edges still in use.
    pub(super) live: Vec<u32>,
    pub(super) offsets: Vec<u32>,
    pub(super) links: Vec<HalfEdge>,
    pub(super) stored_moves: Vec<Direction>,
    pub(super) wave: Option<TileWave>,
}

impl Graph {
    /// Takes nodes in the order of their cells.
    pub(super) fn new(
        maze: &Maze,
        masks: &KeyMasks,
        nodes: Vec<Node>,
        edges: Vec<GraphEdge>,
        stored_moves: Vec<Direction>,
        meter: &mut Meter,
    ) -> Metered<Self> {
        let starts: Vec<u32> = maze.starts.iter().map(|&cell| node_at(&nodes, cell)).collect();
        let mut graph = Self {
            nodes,
            starts,
            edges,
            live: Vec::new(),
            offsets: Vec::new(),
            links: Vec::new(),
            stored_moves,
            wave: None,
        };
        for &start in &graph.starts {
            graph.nodes[start as usize].is_start = true;
        }
        graph.add_stairs(maze, meter)?;
        graph.add_side_tables(maze, masks, meter)?;

        meter.reserve(graph.edges.len() * 2 * size_of::<HalfEdge>() + graph.nodes.len() * BYTES_BY_NODE)?;
        meter.grow(&mut graph.live, graph.edges.len())?;
        meter.grow(&mut graph.links, 2 * graph.edges.len())?;
        graph.live.extend(0..graph.edges.len() as u32);
        graph.index();
        Ok(graph)
    }

    /// Puts staircases in the place of the edges to teleporters, which nobody walks over.
    fn add_stairs(&mut self, maze: &Maze, meter: &mut Meter) -> Metered<()> {
        if maze.teleporters.is_empty() {
            return Ok(());
        }
        meter.tick(self.edges.len())?;
        let is_teleporter =
            |node: u32| maze.codes[self.nodes[node as usize].cell as usize] == code::TELEPORTER;
        self.edges.retain(|edge| !edge.ends.into_iter().any(is_teleporter));
        for Staircase { ends, length, moves } in
            staircases(maze).expect("a graph accepts no other teleporters")
        {
            let ends = ends.map(|cell| node_at(&self.nodes, cell));
            meter.push(&mut self.edges, GraphEdge { ends, length, path: EdgePath::Stairs(moves) })?;
        }
        Ok(())
    }

    /// Adds the nodes that share a cell with another.
    fn add_side_tables(&mut self, maze: &Maze, masks: &KeyMasks, meter: &mut Meter) -> Metered<()> {
        let in_cells = self.nodes.len();
        for &cell in maze.special_items.keys() {
            for gives in masks.keys_at(cell) {
                self.attach(
                    node_at(&self.nodes[..in_cells], cell),
                    Node { gives, ..Node::bare(cell) },
                    meter,
                )?;
            }
        }
        for &cell in maze.locked_exits.keys() {
            if let Some(needs) = masks.to_leave(cell) {
                let exit = Node { needs, is_exit: true, ..Node::bare(cell) };
                self.attach(node_at(&self.nodes[..in_cells], cell), exit, meter)?;
            }
        }
        for (&(first, second), lock) in &maze.edges {
            let Some(lock) =
                lock.as_ref().filter(|_| maze.codes[first] != code::WALL && maze.codes[second] != code::WALL)
            else {
                continue;
            };
            let [from, to] = [first, second].map(|cell| node_at(&self.nodes[..in_cells], cell));
            let door = self.attach(to, Node { needs: masks.of_lock(lock), ..Node::bare(second) }, meter)?;
            let path = EdgePath::Stored(self.stored_moves.len() as u32);
            meter.push(
                &mut self.stored_moves,
                if second == first + 1 { Direction::Right } else { Direction::Down },
            )?;
            meter.push(&mut self.edges, GraphEdge { ends: [from, door], length: 1, path })?;
        }
        Ok(())
    }

    /// Adds a node at distance 0 from another.
    fn attach(&mut self, to: u32, node: Node, meter: &mut Meter) -> Metered<u32> {
        meter.tick(16)?;
        let new = self.nodes.len() as u32;
        meter.push(&mut self.nodes, node)?;
        meter.push(&mut self.edges, GraphEdge { ends: [to, new], length: 0, path: EdgePath::Stored(0) })?;
        Ok(new)
    }

    /// Drops the edges of the nodes that are not live.
    pub fn keep_nodes(&mut self, is_live: &[bool]) {
        let edges = &self.edges;
        self.live.retain(|&edge| edges[edge as usize].ends.iter().all(|&end| is_live[end as usize]));
        self.index();
    }

    /// Rebuilds the links from the live edges.
    pub(super) fn index(&mut self) {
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
        self.links.resize(total as usize, HalfEdge::default());
        for &edge in &self.live {
            let GraphEdge { ends: [a, b], length, .. } = self.edges[edge as usize];
            for (from, to) in [(a, b), (b, a)] {
                self.offsets[from as usize] -= 1;
                self.links[self.offsets[from as usize] as usize] = HalfEdge { to, length, edge };
            }
        }
    }

    #[inline]
    pub fn links(&self, node: u32) -> &[HalfEdge] {
        &self.links[self.offsets[node as usize] as usize..self.offsets[node as usize + 1] as usize]
    }

    /// By edge, also for those that are no longer in use.
    pub fn edge_lengths(&self) -> impl ExactSizeIterator<Item = u32> {
        self.edges.iter().map(|edge| edge.length)
    }

    pub fn edge_length(&self, edge: u32) -> u32 {
        self.edges[edge as usize].length
    }

    pub fn link_count(&self) -> usize {
        self.links.len()
    }

    pub fn has_rooms(&self) -> bool {
        self.wave.is_some()
    }

    pub fn has_long_crossings(&self) -> bool {
        self.edges
            .iter()
            .any(|edge| matches!(edge.path, EdgePath::AcrossRoom) && edge.length > LONGEST_UNSTORED)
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
        let mut next = Some((from, edge));
        let mut later = Vec::new();
        while let Some((from, edge)) = next.take().or_else(|| later.pop()) {
            let GraphEdge { ends, length, path } = self.edges[edge as usize];
            let is_forward = from == ends[0];
            meter.tick(1 + length as usize / 8)?;
            meter.grow(moves, length as usize)?;
            match path {
                EdgePath::Stored(offset) => {
                    let stored = &self.stored_moves[offset as usize..][..length as usize];
                    if is_forward {
                        moves.extend_from_slice(stored);
                    } else {
                        moves.extend(stored.iter().rev().map(|direction| direction.opposite()));
                    }
                }
                EdgePath::Stairs(flights) => {
                    moves.extend(&flights[usize::from(!is_forward)][..length as usize])
                }
                EdgePath::AcrossRoom => {
                    let [from, to] = [from, ends[usize::from(is_forward)]]
                        .map(|node| self.nodes[node as usize].cell as usize);
                    let wave = self.wave.as_mut().expect("a graph of rooms keeps its wave");
                    cross_room(maze, wave, (from, to), length, moves, meter)?;
                }
                EdgePath::Joined { first, middle, second } => {
                    let (first, second) = if is_forward { (first, second) } else { (second, first) };
                    next = Some((from, first));
                    later.push((middle, second));
                }
            }
        }
        Ok(())
    }
}

/// The cells that must be nodes for the sake of stairs: their own, and the ends of their flights.
pub(super) fn stair_cells(maze: &Maze) -> impl Iterator<Item = usize> {
    let around = maze.teleporters.keys().flat_map(|&cell| Direction::ALL.map(|side| maze.beside(cell, side)));
    let ends = maze.teleporters.iter().flat_map(|(&cell, &target)| [cell, target]);
    around.filter(|&cell| maze.codes[cell] != code::WALL).chain(ends)
}

fn node_at(nodes: &[Node], cell: usize) -> u32 {
    nodes.partition_point(|node| (node.cell as usize) < cell) as u32
}

/// Appends the moves between two nodes of a room that are `length` apart.
fn cross_room(
    maze: &Maze,
    wave: &mut TileWave,
    (from, to): (usize, usize),
    length: u32,
    moves: &mut Vec<Direction>,
    meter: &mut Meter,
) -> Metered<()> {
    wave.restart();
    wave.add(maze.position(to));
    let mut left = u64::from(length);
    while left > 0 {
        left -= wave.advance(left, &mut Vec::new(), meter)?.expect("the edge was measured by this wave");
    }
    wave.descend(maze, maze.position(from), length.into(), moves);
    Ok(())
}
