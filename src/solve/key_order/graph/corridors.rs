//! The graph of a maze of corridors: dead ends are filled, and each stretch between junctions is one edge.
//!
//! A dead end without a start, a key or an exit is on no shortest route, so filling it loses nothing.

use std::hint::select_unpredictable;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x64};

use super::contracted::{EdgePath, Graph, GraphEdge, Node, stair_cells};
use crate::budget::{Meter, Metered};
use crate::maze::{Direction, Goal, Maze, code};
use crate::solve::key_masks::KeyMasks;
use crate::solve::planes::Planes;
use crate::task::{Features, features};

/// Below these flags, a cell's byte has a bit for each [`Direction`] in which it has an open neighbour.
const KEPT: u8 = 0x10;
const DOOR: u8 = 0x20;
const SIDES: u8 = 0x0F;

/// Dead ends are filled this many cells' worth at a time, which keeps the work in the cache.
const BATCH: usize = 1 << 16;

pub struct Corridors {
    sides: Vec<u8>,
    /// Junctions, doors, and cells that are kept.
    nodes: Vec<u64>,
    /// How many cells have three or four open neighbours.
    pub junctions: usize,
    pub node_count: usize,
}

impl Corridors {
    /// An edge can be walked both ways.
    pub const ACCEPTS: Features = features! {
        SeveralWalkers, CountedKeys, CompoundLocks, LockedExits, SharedCells, Edges, Stairs,
    };

    pub fn of(planes: &Planes, meter: &mut Meter) -> Metered<Self> {
        let maze = planes.maze;
        let mut sides = meter.zeroed(maze.codes.len())?;
        let exit = if maze.goal() == Goal::Escape { code::EXIT } else { code::KEY };
        for first in maze.cells().step_by(BATCH) {
            let cells = first..maze.cells().end.min(first + BATCH);
            meter.tick(cells.len() / 8)?;
            dispatch!(planes.simd, simd => find_sides(simd, &maze.codes, maze.stride(), exit, cells, &mut sides));
        }
        mark_side_tables(maze, &mut sides);
        let offsets = offsets(maze.stride());
        let mut ends = Vec::with_capacity(512);
        for first in maze.cells().step_by(BATCH) {
            let cells = first..maze.cells().end.min(first + BATCH);
            meter.tick(cells.len() / 64)?;
            dispatch!(planes.simd, simd => find_dead_ends(simd, &sides, cells, &mut ends));
            while !ends.is_empty() {
                meter.tick(ends.len())?;
                shorten_each(&mut sides, &offsets, &mut ends);
            }
        }
        let mut nodes = meter.zeroed(sides.len() / 64)?;
        let (junctions, node_count) = dispatch!(planes.simd, simd => find_nodes(simd, &sides, &mut nodes));
        Ok(Self { sides, nodes, junctions, node_count })
    }

    pub fn free(self, meter: &mut Meter) {
        meter.release(self.sides.len() + 8 * self.nodes.len());
    }

    pub fn into_graph(mut self, planes: &Planes, masks: &KeyMasks, meter: &mut Meter) -> Metered<Graph> {
        let mut nodes = Vec::new();
        let mut edges = Vec::new();
        let mut moves = Vec::new();
        meter.grow(&mut nodes, self.node_count)?;
        meter.grow(&mut edges, self.node_count + self.junctions)?;
        let mut ranks = meter.zeroed(self.nodes.len())?;
        let mut cells = meter.zeroed::<u32>(self.node_count + 2)?;
        let mut count = 0;
        for (index, (rank, &word)) in ranks.iter_mut().zip(&self.nodes).enumerate() {
            *rank = count as u32;
            count = list_bits(word, index * 64, &mut cells, count);
        }
        for cells in cells[..count].chunks(4096) {
            meter.tick(cells.len())?;
            nodes.extend(cells.iter().map(|&cell| Node::at(planes.maze, masks, cell as usize)));
        }
        meter.release(4 * cells.len());
        nodes.iter().for_each(|node| self.sides[node.cell as usize] |= KEPT);
        let stride = planes.maze.stride();
        let mut stored = 0;
        for (from, node) in nodes.iter().enumerate() {
            while let sides @ 1.. = self.sides[node.cell as usize] & SIDES {
                let offset = stored;
                let mut walker = (node.cell as usize, sides & sides.wrapping_neg());
                self.sides[walker.0] &= !walker.1;
                let end = loop {
                    if stored + 2 > moves.len() {
                        meter.grow(&mut moves, 2048)?;
                        moves.resize(moves.len() + 2048, Direction::Up);
                    }
                    let (count, has_ended) = self.follow(&mut walker, stride, &mut moves[stored..]);
                    stored += count;
                    meter.tick(4 + count)?;
                    if has_ended {
                        break walker.0;
                    }
                };
                let to = ranks[end / 64] + (self.nodes[end / 64] & ((1 << (end % 64)) - 1)).count_ones();
                if to != from as u32 {
                    let length = (stored - offset) as u32;
                    meter.push(
                        &mut edges,
                        GraphEdge { ends: [from as u32, to], length, path: EdgePath::Stored(offset as u32) },
                    )?;
                }
            }
        }
        moves.truncate(stored);
        self.free(meter);
        Graph::new(planes.maze, masks, nodes, edges, moves, meter)
    }

    /// Takes a walker, which is a cell and the side by which to leave it, towards the next node, as far as there is room
    /// for its moves. Returns their number, and whether it got there; that node is then unlinked from the corridor.
    #[inline]
    fn follow(&mut self, walker: &mut (usize, u8), stride: usize, moves: &mut [Direction]) -> (usize, bool) {
        let sides = self.sides.as_mut_slice();
        let (mut cell, mut side) = *walker;
        let mut count = 0;
        while let Some(two) = moves.get_mut(count..count + 2) {
            two.fill(Direction::from_index(side.trailing_zeros() as u8));
            // Each step waits for the last, and choosing among the four is quicker than looking one up.
            let vertical = select_unpredictable(side & 1 != 0, stride.wrapping_neg(), stride);
            let offset = select_unpredictable(
                side & 3 != 0,
                vertical,
                select_unpredictable(side & 4 != 0, usize::MAX, 1),
            );
            let is_double;
            (cell, side, is_double) = go_straight(sides, cell, side, offset);
            count += 1 + usize::from(is_double);
            if side & KEPT != 0 {
                sides[cell] = side;
                *walker = (cell, side);
                return (count, true);
            }
        }
        *walker = (cell, side);
        (count, false)
    }
}

/// Leaves a cell by a side, and goes on over the next if that is a straight piece of corridor, as every other one is in
/// most mazes. Returns where that ends, its byte without the way back, and whether it took two moves.
#[inline(always)]
fn go_straight(sides: &[u8], cell: usize, side: u8, offset: usize) -> (usize, u8, bool) {
    let near = cell.wrapping_add(offset);
    let far = cell.wrapping_add(offset.wrapping_mul(2));
    let back = opposite(side);
    let at_near = sides[near];
    let at_far = sides[far];
    let is_double = at_near == side | back;
    (
        select_unpredictable(is_double, far, near),
        select_unpredictable(is_double, at_far, at_near) & !back,
        is_double,
    )
}

/// Writes the places of a word's bits into `list` from `count` on, and returns the new count. The first two are written
/// whether they are there or not, which saves most of the branches, and needs that much room.
#[inline(always)]
fn list_bits(mut word: u64, first: usize, list: &mut [u32], mut count: usize) -> usize {
    loop {
        for _ in 0..2 {
            list[count] = first as u32 + word.trailing_zeros();
            count += usize::from(word != 0);
            word = word & word.wrapping_sub(1);
        }
        if word == 0 {
            return count;
        }
    }
}

/// Keeps the cells whose bytes do not tell that they matter, and cuts every edge that holds something.
/// The graph joins those with a door again.
fn mark_side_tables(maze: &Maze, sides: &mut [u8]) {
    for &cell in maze.starts.iter().chain(maze.special_items.keys()).chain(maze.locked_exits.keys()) {
        sides[cell] |= KEPT;
    }
    stair_cells(maze).for_each(|cell| sides[cell] |= KEPT);
    for (&(first, second), lock) in &maze.edges {
        let side = 1 << if second == first + 1 { Direction::Right } else { Direction::Down } as u8;
        let kept = if lock.is_some() && sides[first] & side != 0 { KEPT } else { 0 };
        sides[first] = sides[first] & !side | kept;
        sides[second] = sides[second] & !opposite(side) | kept;
    }
}

/// Of one side.
#[inline]
fn opposite(side: u8) -> u8 {
    const OPPOSITES: [u8; 16] = [0, 2, 1, 0, 8, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0, 0];
    OPPOSITES[usize::from(side & SIDES)]
}

/// The step to the neighbour, by a byte with one side set.
fn offsets(stride: usize) -> [usize; 16] {
    let mut offsets = [0; 16];
    offsets[1] = stride.wrapping_neg();
    offsets[2] = stride;
    offsets[4] = usize::MAX;
    offsets[8] = 1;
    offsets
}

/// Fills each dead end's last cell, or two. Many advance side by side and none branches, so the processor overlaps them.
fn shorten_each(sides: &mut [u8], offsets: &[usize; 16], ends: &mut Vec<u32>) {
    const ONE_SIDE: u32 = 1 << 1 | 1 << 2 | 1 << 4 | 1 << 8;
    let mut count = 0;
    for index in 0..ends.len() {
        let cell = ends[index] as usize;
        let side = std::mem::take(&mut sides[cell]) & SIDES;
        let offset = offsets[usize::from(side)];
        let (next, left, _) = go_straight(sides, cell, side, offset);
        sides[cell.wrapping_add(offset)] = 0;
        sides[next] = left;
        ends[count] = next as u32;
        count += (ONE_SIDE >> (left & (SIDES | KEPT)) & 1) as usize;
    }
    ends.truncate(count);
}

#[inline(always)]
fn find_sides<S: Simd>(
    simd: S,
    codes: &[u8],
    stride: usize,
    exit: u8,
    cells: std::ops::Range<usize>,
    sides: &mut [u8],
) {
    let none = u8x64::splat(simd, 0);
    let wall = u8x64::splat(simd, code::WALL);
    for first in cells.step_by(64) {
        let here = u8x64::from_slice(simd, &codes[first..][..64]);
        let is_door = here.simd_ge(u8x64::splat(simd, code::DOOR));
        let is_kept = here.simd_ge(u8x64::splat(simd, code::KEY)) | here.simd_eq(u8x64::splat(simd, exit));
        let mut byte =
            is_door.select(u8x64::splat(simd, DOOR), is_kept.select(u8x64::splat(simd, KEPT), none));
        for (bit, beside) in [(1, first - stride), (2, first + stride), (4, first - 1), (8, first + 1)] {
            byte |= u8x64::from_slice(simd, &codes[beside..][..64])
                .simd_eq(wall)
                .select(none, u8x64::splat(simd, bit));
        }
        here.simd_eq(wall).select(none, byte).store_slice(&mut sides[first..][..64]);
    }
}

#[inline(always)]
fn find_dead_ends<S: Simd>(simd: S, sides: &[u8], cells: std::ops::Range<usize>, ends: &mut Vec<u32>) {
    let none = u8x64::splat(simd, 0);
    let one = u8x64::splat(simd, 1);
    for first in cells.step_by(64) {
        let byte = u8x64::from_slice(simd, &sides[first..][..64]) & u8x64::splat(simd, SIDES | KEPT);
        let is_end = (byte & (byte - one)).simd_eq(none) & (byte - one).simd_lt(u8x64::splat(simd, 8));
        ends.extend(crate::maze::bits(is_end.to_bitmask()).map(|bit| (first + bit) as u32));
    }
}

/// Marks the nodes, and counts the junctions and the nodes.
#[inline(always)]
fn find_nodes<S: Simd>(simd: S, sides: &[u8], nodes: &mut [u64]) -> (usize, usize) {
    let none = u8x64::splat(simd, 0);
    let one = u8x64::splat(simd, 1);
    let mut counts = (0, 0);
    for (word, chunk) in nodes.iter_mut().zip(sides.as_chunks::<64>().0) {
        let byte = u8x64::from_slice(simd, chunk);
        let open = byte & u8x64::splat(simd, SIDES);
        let but_one = open & (open - one);
        let junctions = !(but_one & (but_one - one)).simd_eq(none).to_bitmask();
        *word = junctions | byte.simd_gt(open).to_bitmask();
        counts = (counts.0 + junctions.count_ones() as usize, counts.1 + word.count_ones() as usize);
    }
    counts
}
