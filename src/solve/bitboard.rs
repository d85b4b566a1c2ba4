//! Breadth-first search on bitboards, for one walker in a maze of at most 128 cells.
//!
//! Each key set has one word for the cells that it has reached, and one for each direction that tells from where a
//! step is open. So a wall or a door on an edge costs nothing more than one on a cell, and there is no graph to build.

use rustc_hash::FxHashMap;

use super::key_masks::KeyMasks;
use crate::budget::{Meter, Metered};
use crate::maze::{Direction, Goal, Maze, Position, Route, Solution, code};
use crate::search::Bounds;
use crate::task::{Features, features};

/// A set of cells, row by row.
type Cells = u128;
/// Cells for each direction of a step, and last for a jump from a teleporter.
type Entrances = [Cells; 5];
const JUMP: usize = 4;

pub const ACCEPTS: Features = features! {
    CountedKeys, CompoundLocks, LockedExits, SharedCells, Edges, OneWayCells, Stairs, Teleporters,
};

/// A row must also be shorter than the word, to be a distance by which it can be shifted.
pub fn fits(maze: &Maze) -> bool {
    maze.height() * maze.width() <= Cells::BITS as usize && maze.width() < Cells::BITS as usize
}

/// Offers the best route, if there is any. Keys outside `tracked` are floor.
pub fn fewest_moves(
    maze: &Maze,
    masks: &KeyMasks,
    tracked: u64,
    bounds: &mut Bounds<Solution>,
    meter: &mut Meter,
) -> Metered<()> {
    let board = Bitboard::of(maze, masks, tracked);
    let start = index_of(maze, maze.position(maze.starts[0]));
    let mut search = BitboardSearch {
        board,
        layers: Vec::new(),
        numbers: FxHashMap::default(),
        fronts: Vec::new(),
        levels: vec![0],
    };
    meter.grow(&mut search.fronts, 256)?;
    let mut end = search.arrive(0, start, meter)?;
    while end.is_none() {
        let level = search.levels[search.levels.len() - 1]..search.fronts.len();
        if level.is_empty() {
            break;
        }
        bounds.raise(search.levels.len() as u64, meter);
        meter.tick(2 * level.len())?;
        search.levels.push(level.end);
        for front in level {
            end = search.advance(search.fronts[front], meter)?;
            if end.is_some() {
                break;
            }
        }
    }
    if let Some((keys, cell)) = end {
        bounds.offer_route(search.trace(maze, keys, cell), meter);
    }
    Ok(())
}

fn index_of(maze: &Maze, at: Position) -> usize {
    at.row * maze.width() + at.column
}

struct Bitboard {
    width: usize,
    /// The cells that may be entered if no door is in the way.
    enterable: Entrances,
    /// For each set of keys that some gate needs, the steps that it bars.
    gates: Vec<(u64, Entrances)>,
    /// The teleporters, and each with where it leads.
    teleporters: Cells,
    jumps: Vec<(usize, usize)>,
    /// Each cell with keys, and each exit with what it needs.
    keys: Vec<(usize, u64)>,
    exits: Vec<(usize, u64)>,
    gives: [u64; Cells::BITS as usize],
    /// The keys that meet the goal, if it is to collect them.
    collected: Option<u64>,
}

impl Bitboard {
    fn of(maze: &Maze, masks: &KeyMasks, tracked: u64) -> Self {
        let width = maze.width();
        let collected = (maze.goal() == Goal::Collect).then_some(tracked);
        let gates = Vec::with_capacity(16);
        let keys = Vec::with_capacity(16);
        let exits = Vec::new();
        let index = |cell: &usize| index_of(maze, maze.position(*cell));
        let jumps: Vec<_> = maze.teleporters.iter().map(|(from, to)| (index(from), index(to))).collect();
        let teleporters = jumps.iter().fold(0, |cells, jump| cells | 1 << jump.0);
        let mut board = Self {
            width,
            enterable: [0; _],
            teleporters,
            jumps,
            gates,
            keys,
            exits,
            gives: [0; _],
            collected,
        };
        let mut floor = 0;
        let mut first_column = 0;
        for row in 0..maze.height() {
            first_column |= 1 << (row * width);
            for (cell, index) in (maze.cell((row, 0).into())..).zip(row * width..(row + 1) * width) {
                floor |= Cells::from(maze.codes[cell] != code::WALL) << index;
                if !matches!(maze.codes[cell], code::WALL | code::FLOOR) {
                    board.add_cell(masks, cell, index, tracked);
                }
            }
        }
        // A shift by one would carry a cell over from the row beside.
        board.enterable =
            [floor, floor, floor & !(first_column << (width - 1)), floor & !first_column, floor];
        for cell in maze.cells().filter(|&cell| maze.has_one_ways && code::is_one_way(maze.codes[cell])) {
            for direction in
                Direction::ALL.into_iter().filter(|&way| maze.codes[cell] != code::ONE_WAY + way as u8)
            {
                for entered in [cell, maze.beside(cell, direction)]
                    .iter()
                    .filter(|&&side| maze.codes[side] != code::WALL)
                {
                    board.enterable[direction as usize] &= !(1 << index(entered));
                }
            }
        }
        for (&(first, second), lock) in &maze.edges {
            let onward = if second == first + 1 { Direction::Right } else { Direction::Down };
            let needs = lock.as_ref().map(|lock| masks.of_lock(lock));
            for (cell, direction) in [(second, onward), (first, onward.opposite())] {
                let cell = 1 << index_of(maze, maze.position(cell));
                match needs {
                    Some(needs) => board.barred_by(needs)[direction as usize] |= cell,
                    None => board.enterable[direction as usize] &= !cell,
                }
            }
        }
        board
    }

    fn add_cell(&mut self, masks: &KeyMasks, cell: usize, index: usize, tracked: u64) {
        self.gives[index] = masks.given_at(cell) & tracked;
        self.keys.extend((self.gives[index] != 0).then_some((index, self.gives[index])));
        self.exits.extend(masks.to_leave(cell).map(|needs| (index, needs)));
        if let needs @ 1.. = masks.to_enter(cell) {
            for cells in self.barred_by(needs) {
                *cells |= 1 << index;
            }
        }
    }

    fn barred_by(&mut self, needs: u64) -> &mut Entrances {
        let slot = self.gates.iter().position(|gate| gate.0 == needs).unwrap_or_else(|| {
            self.gates.push((needs, [0; _]));
            self.gates.len() - 1
        });
        &mut self.gates[slot].1
    }

    fn layer(&self, keys: u64) -> WordLayer {
        let mut enterable = self.enterable;
        for (_, barred) in self.gates.iter().filter(|gate| gate.0 & !keys != 0) {
            enterable = std::array::from_fn(|direction| enterable[direction] & !barred[direction]);
        }
        let exits =
            self.exits.iter().filter(|exit| exit.1 & !keys == 0).fold(0, |cells, exit| cells | 1 << exit.0);
        let watched =
            self.keys.iter().filter(|key| key.1 & !keys != 0).fold(exits, |cells, key| cells | 1 << key.0);
        WordLayer { keys, enterable, exits, watched, reached: 0, last_front: usize::MAX }
    }

    /// By direction, what one step from `cells` enters.
    #[inline]
    fn step(&self, layer: &WordLayer, cells: Cells) -> [Cells; 4] {
        let shifted = [cells >> self.width, cells << self.width, cells >> 1, cells << 1];
        std::array::from_fn(|direction| shifted[direction] & layer.enterable[direction])
    }

    /// Where the steps end that enter `cells`.
    #[inline]
    fn land(&self, layer: &WordLayer, cells: Cells) -> Cells {
        if cells & self.teleporters == 0 {
            return cells;
        }
        let landings =
            self.jumps.iter().fold(0, |landings, &(from, to)| landings | (cells >> from & 1) << to);
        cells & !self.teleporters | landings & layer.enterable[JUMP]
    }
}

/// The maze as it looks with one set of keys.
struct WordLayer {
    keys: u64,
    enterable: Entrances,
    exits: Cells,
    /// Those exits, and the keys that it lacks.
    watched: Cells,
    reached: Cells,
    last_front: usize,
}

/// The cells that a layer first reached with one number of moves.
#[derive(Clone, Copy)]
struct Front {
    layer: usize,
    cells: Cells,
}

struct BitboardSearch {
    board: Bitboard,
    layers: Vec<WordLayer>,
    numbers: FxHashMap<u64, usize>,
    fronts: Vec<Front>,
    /// By number of moves, its first front.
    levels: Vec<usize>,
}

impl BitboardSearch {
    /// Returns the keys and the cell with which the goal is met, if it is.
    #[inline]
    fn advance(&mut self, front: Front, meter: &mut Meter) -> Metered<Option<(u64, usize)>> {
        let layer = &mut self.layers[front.layer];
        let entered = self.board.step(layer, front.cells).into_iter().fold(0, |all, cells| all | cells);
        let new = self.board.land(layer, entered) & !layer.reached;
        let keys = layer.keys;
        let mut hits = new & layer.watched;
        layer.reached |= hits;
        self.reach(front.layer, new & !hits, meter)?;
        while hits != 0 {
            if let Some(end) = self.arrive(keys, hits.trailing_zeros() as usize, meter)? {
                return Ok(Some(end));
            }
            hits &= hits - 1;
        }
        Ok(None)
    }

    fn arrive(&mut self, keys: u64, cell: usize, meter: &mut Meter) -> Metered<Option<(u64, usize)>> {
        let keys = keys | self.board.gives[cell];
        let number = *self.numbers.entry(keys).or_insert(self.layers.len());
        if number == self.layers.len() {
            meter.reserve(32)?;
            meter.push(&mut self.layers, self.board.layer(keys))?;
        }
        if self.layers[number].exits >> cell & 1 == 1 || self.board.collected == Some(keys) {
            return Ok(Some((keys, cell)));
        }
        self.reach(number, 1 << cell & !self.layers[number].reached, meter).map(|()| None)
    }

    /// Adds cells to a layer's front of the newest level.
    #[inline]
    fn reach(&mut self, number: usize, cells: Cells, meter: &mut Meter) -> Metered<()> {
        let layer = &mut self.layers[number];
        let level = self.levels[self.levels.len() - 1];
        layer.reached |= cells;
        if (level..self.fronts.len()).contains(&layer.last_front) {
            self.fronts[layer.last_front].cells |= cells;
        } else if cells != 0 {
            layer.last_front = self.fronts.len();
            meter.push(&mut self.fronts, Front { layer: number, cells })?;
        }
        Ok(())
    }

    fn trace(&self, maze: &Maze, mut keys: u64, mut cell: usize) -> Route {
        let mut route = Route::default();
        let width = self.board.width;
        let moves = route.extend_from(maze.position(maze.starts[0]), false);
        for level in self.levels.windows(2).rev() {
            let step_from = |front: &Front| {
                let layer = Some(&self.layers[front.layer])
                    .filter(|layer| layer.keys | self.board.gives[cell] == keys)?;
                let steps = self.board.step(layer, front.cells);
                let lands_here = |entered: Cells| self.board.land(layer, entered) >> cell & 1 == 1;
                let direction = steps.iter().position(|&entered| lands_here(entered))?;
                let mut ways_in = self.board.jumps.iter().map(|jump| jump.0).chain([cell]);
                Some((
                    layer.keys,
                    direction,
                    ways_in.find(|&way_in| lands_here(steps[direction] & 1 << way_in))?,
                ))
            };
            let (before, direction, entered) = self.fronts[level[0]..level[1]]
                .iter()
                .find_map(step_from)
                .expect("a reached cell has a predecessor");
            moves.push(Direction::ALL[direction]);
            keys = before;
            cell = [entered + width, entered.wrapping_sub(width), entered + 1, entered.wrapping_sub(1)]
                [direction];
        }
        moves.reverse();
        route.without_empty_legs()
    }
}
