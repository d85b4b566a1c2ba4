//! The graph of a maze of open rooms: its nodes are starts, keys, doors, exits and doorways, and a wave from
//! each node measures the way to the nodes around it.
//!
//! Any cell may be made a node without changing a distance. Doorways are chosen only to keep the waves small.

use rustc_hash::FxHashMap;

use super::contracted::{EdgePath, Graph, GraphEdge, LONGEST_UNSTORED, Node, stair_cells};

use crate::budget::{Meter, Metered};
use crate::maze::{Direction, Maze, bits, code};
use crate::search::Partition;
use crate::solve::bitgrid::{Board, Flood, TileWave, Wave};
use crate::solve::key_masks::KeyMasks;
use crate::solve::planes::Planes;
use crate::task::{Features, features};

/// A room with more doorways than this is cheaper to measure together with its neighbours.
const MOST_DOORWAYS: usize = 12;
const MOST_BOARD_SIZE: usize = 64;
/// The moves of long edges are kept while there is so much room.
const CELLS_BY_STORED_MOVE: usize = 8;

pub struct Rooms {
    nodes: Vec<usize>,
    /// By node, at least the number of earlier nodes that its wave can find.
    earlier: Vec<usize>,
    /// About how many cells the waves will visit, and how many links they will find.
    pub work: u64,
    pub links: u64,
    /// Whether the largest room holds all keys, so that no door decides their order.
    pub has_keys_in_one_room: bool,
}

/// The floor between some closed cells.
struct RoomLabels {
    /// By room, its number of cells.
    sizes: Vec<u64>,
    /// The room of each cell beside a closed one.
    room_at: FxHashMap<usize, usize>,
}

impl RoomLabels {
    fn around(&self, maze: &Maze, cell: usize) -> Vec<usize> {
        let mut rooms: Vec<usize> = Direction::ALL
            .iter()
            .filter_map(|&way| self.room_at.get(&maze.beside(cell, way)).copied())
            .collect();
        rooms.sort_unstable();
        rooms.dedup();
        rooms
    }

    /// Makes floor of some closed cells, which joins the rooms around each.
    fn open(&mut self, maze: &Maze, cells: &[usize], meter: &mut Meter) -> Metered<()> {
        meter.reserve((self.sizes.len() + cells.len()) * size_of::<usize>())?;
        let mut rooms = Partition::new(self.sizes.len() + cells.len());
        for &cell in cells {
            meter.tick(16)?;
            let new = self.sizes.len();
            meter.push(&mut self.sizes, 1)?;
            for room in self.around(maze, cell) {
                if let Some([kept, gone]) = rooms.join([room, new]) {
                    self.sizes[kept] += std::mem::take(&mut self.sizes[gone]);
                }
            }
            self.room_at.insert(cell, new);
        }
        meter.tick(self.room_at.len())?;
        self.room_at.values_mut().for_each(|room| *room = rooms.find(*room));
        Ok(())
    }
}

impl Rooms {
    /// A wave knows nothing of edges.
    pub const ACCEPTS: Features = features! {
        SeveralWalkers, CountedKeys, CompoundLocks, LockedExits, SharedCells, Stairs,
    };

    pub fn of(planes: &Planes, meter: &mut Meter) -> Metered<Self> {
        let maze = planes.maze;
        let exits = planes.plane_of(code::EXIT, meter)?;
        let things = planes.keys.cells().chain(planes.doors.cells()).chain(exits.cells());
        let mut nodes = meter.collect(things.chain(maze.starts.iter().copied()).chain(stair_cells(maze)))?;
        exits.free(meter);
        nodes.sort_unstable();
        nodes.dedup();
        let mut doorways = doorways(planes, meter)?;
        doorways.retain(|cell| nodes.binary_search(cell).is_err());
        let mut labels = meter.scoped(|meter| label(planes, &nodes, &doorways, meter))?;
        let mut counts = vec![0; labels.sizes.len()];
        let mut sides = Vec::new();
        let mut dropped = Vec::new();
        for &cell in &doorways {
            meter.tick(16)?;
            if let [a, b] = labels.around(maze, cell)[..] {
                counts[a] += 1;
                counts[b] += 1;
                meter.push(&mut sides, (cell, a, b))?;
            } else {
                meter.push(&mut dropped, cell)?;
            }
        }
        for (cell, a, b) in sides {
            meter.push(
                if counts[a].max(counts[b]) <= MOST_DOORWAYS { &mut nodes } else { &mut dropped },
                cell,
            )?;
        }
        labels.open(maze, &dropped, meter)?;
        nodes.sort_unstable();
        let mut counts = vec![0; labels.sizes.len()];
        let mut earlier = meter.zeroed(nodes.len())?;
        let mut in_order = meter.collect(nodes.iter().map(|&cell| wave_order(maze, cell)))?;
        in_order.sort_unstable();
        for (distance, cell) in in_order {
            meter.tick(16)?;
            let node = nodes.partition_point(|&other| other < cell);

            let is_earlier = |beside: &usize| {
                nodes.binary_search(beside).is_ok() && wave_order(maze, *beside) < (distance, cell)
            };
            earlier[node] =
                Direction::ALL.map(|way| maze.beside(cell, way)).into_iter().filter(is_earlier).count();
            for room in labels.around(maze, cell) {
                earlier[node] += counts[room];
                counts[room] += 1;
            }
        }
        let work = counts.iter().zip(&labels.sizes).map(|(&count, size)| count as u64 * size).sum();
        let largest = (0..counts.len()).max_by_key(|&room| labels.sizes[room]).unwrap_or(0);
        let has_keys_in_one_room =
            planes.keys.cells().all(|cell| labels.around(maze, cell).contains(&largest));
        Ok(Self {
            nodes,
            earlier,
            work,
            has_keys_in_one_room,
            links: counts.iter().map(|&count| (count as u64).pow(2)).sum(),
        })
    }

    pub fn into_graph(self, planes: &Planes, masks: &KeyMasks, meter: &mut Meter) -> Metered<Graph> {
        let maze = planes.maze;
        let mut wave = TileWave::new(maze, &[&planes.walls], meter)?;
        self.nodes.iter().for_each(|&cell| wave.set_watched(maze.position(cell), true));
        let size = Board::size(maze);
        let mut moves = Vec::new();
        // A step of a board costs by the maze's size, and one of tiles by the side of the room.
        let edges = if size <= MOST_BOARD_SIZE && (size * size * self.nodes.len()) as u64 <= self.work {
            let mut board = Board::new(maze, planes.simd);
            let floor = board.outside_of(maze, &[&planes.walls]);
            let restart = |board: &mut Board| {
                board.restart(&floor, std::iter::empty(), false);
                self.nodes.iter().for_each(|&cell| board.watch(maze.position(cell)));
            };
            self.measure(maze, &mut board, restart, None, meter)?
        } else {
            self.measure(maze, &mut wave, TileWave::restart, Some(&mut moves), meter)?
        };
        meter.reserve(self.nodes.len() * size_of::<Node>())?;
        let nodes = self.nodes.iter().map(|&cell| Node::at(maze, masks, cell)).collect();
        Ok(Graph { wave: Some(wave), ..Graph::new(maze, masks, nodes, edges, moves, meter)? })
    }

    /// Finds each edge by a wave from its second end, which stops once it has found all earlier nodes.
    fn measure<W: Wave>(
        &self,
        maze: &Maze,
        wave: &mut W,
        restart: impl Fn(&mut W),
        mut stored: Option<&mut Vec<Direction>>,

        meter: &mut Meter,
    ) -> Metered<Vec<GraphEdge>> {
        let mut edges = Vec::new();
        let mut hits = Vec::new();
        for (to, &cell) in self.nodes.iter().enumerate().filter(|&(to, _)| self.earlier[to] > 0) {
            restart(wave);
            wave.add(maze.position(cell));
            let mut length = 0;
            let all_found = edges.len() + self.earlier[to];
            while edges.len() < all_found
                && let Some(steps) = wave.advance(u64::MAX, &mut hits, meter)?
            {
                length += steps as u32;
                for at in hits.drain(..).filter(|&at| maze.cell(at) != cell) {
                    wave.end_at(at);
                    if wave_order(maze, maze.cell(at)) > wave_order(maze, cell) {
                        continue;
                    }
                    meter.tick(8)?;
                    let from = self.nodes.partition_point(|&node| node < maze.cell(at));
                    let mut path = EdgePath::AcrossRoom;
                    if let Some(moves) = stored.as_mut()
                        && length > LONGEST_UNSTORED
                        && moves.len() < maze.codes.len() / CELLS_BY_STORED_MOVE
                    {
                        path = EdgePath::Stored(moves.len() as u32);
                        meter.tick(length as usize)?;
                        meter.grow(moves, length as usize)?;
                        wave.descend(maze, at, length.into(), moves);
                    }
                    meter.push(&mut edges, GraphEdge { ends: [from as u32, to as u32], length, path })?;
                }
            }
        }
        Ok(edges)
    }
}

/// The order of the nodes, from the middle outwards, so that only the waves of the outermost have to run far.
fn wave_order(maze: &Maze, cell: usize) -> (usize, usize) {
    let at = maze.position(cell);
    (at.row.abs_diff(maze.height() / 2) + at.column.abs_diff(maze.width() / 2), cell)
}

/// Gaps of one cell in a straight wall, with open floor on at least one side.
fn doorways(planes: &Planes, meter: &mut Meter) -> Metered<Vec<usize>> {
    let maze = planes.maze;
    let mut found = Vec::new();
    let is_wall = |cell: usize| maze.codes.get(cell).is_none_or(|&byte| byte == code::WALL);
    let is_gap = |cell: usize, along: usize, across: usize| {
        let is_roomy =
            |side: usize| [side - along, side + along, 2 * side - cell].iter().all(|&near| !is_wall(near));
        maze.codes[cell] == code::FLOOR
            && is_wall(cell + 2 * along)
            && is_wall(cell - 2 * along)
            && (is_roomy(cell + across) || is_roomy(cell - across))
    };
    for row in 2..maze.height().saturating_sub(2) {
        meter.tick(maze.width() / 8)?;
        // Windows overlap, so that each cell is once away from the edges of one.
        for left in (0..maze.width()).step_by(62) {
            let [above, here, below] = [row - 1, row, row + 1].map(|row| planes.walls.row(maze, row, left));
            let inner = !here & u64::MAX >> 1 & !1;
            let in_row_wall = inner & here << 1 & here >> 1 & !above & !below;
            let in_column_wall = inner & above & below & !(here << 1) & !(here >> 1);
            for (gaps, along, across) in [(in_row_wall, 1, maze.stride()), (in_column_wall, maze.stride(), 1)]
            {
                for cell in bits(gaps).map(|bit| maze.cell((row, left + bit).into())) {
                    if is_gap(cell, along, across) {
                        meter.push(&mut found, cell)?;
                    }
                }
            }
        }
    }
    Ok(found)
}

fn label(planes: &Planes, nodes: &[usize], doorways: &[usize], meter: &mut Meter) -> Metered<RoomLabels> {
    let maze = planes.maze;
    meter.reserve((nodes.len() + doorways.len()) * 4 * 48)?;
    let mut flood = Flood::new(maze, &[&planes.walls], meter)?;
    nodes.iter().chain(doorways).for_each(|&cell| flood.close(maze.position(cell)));
    let beside =
        nodes.iter().chain(doorways).flat_map(|&cell| Direction::ALL.map(|way| maze.beside(cell, way)));
    let beside = beside.filter(|&cell| maze.codes[cell] != code::WALL).map(|cell| maze.position(cell));
    beside.clone().for_each(|at| flood.watch(at));
    let mut sizes = Vec::new();
    let mut room_at = FxHashMap::default();
    let mut hits = Vec::new();
    for at in beside {
        meter.tick(8)?;
        let before = flood.size;
        flood.touch(at);
        flood.run(&mut hits, meter)?;
        while !hits.is_empty() {
            room_at.extend(hits.drain(..).map(|at| (maze.cell(at), sizes.len())));
            flood.run(&mut hits, meter)?;
        }
        if flood.size > before {
            sizes.push((flood.size - before) as u64);
        }
    }
    Ok(RoomLabels { sizes, room_at })
}
