//! A maze to a [`Task`]: a site for each cell where something may happen, and a zone for each stretch of floor.

use super::features::features_of;
use super::grid::{Grid, Step};
use crate::budget::{Meter, Metered};
use crate::maze::{Direction, KindSet, Lock, Maze, Position, bits, code};
use crate::search::BreadthFirst;
use crate::task::{Features, KindUse, Site, Task, TaskBuilder, Transition};

/// The node of a cell on which nobody can stand.
const NOWHERE: u32 = u32::MAX;
/// While the nodes are being found: a cell of some zone, and a cell that must be a site.
const UNLABELLED: u32 = u32::MAX - 1;
const MARKED: u32 = u32::MAX - 2;
/// So many cells are gone over between two looks at the budget.
const BATCH: usize = 1 << 14;
/// The search over cells has a class for each, and needs some for keys.
const MOST_PLAIN_KINDS: usize = 32;

/// A task, and where its nodes lie in the maze.
pub struct Translation<'a> {
    pub grid: Grid<'a>,
    pub task: Task<'a>,
    pub node_at: Vec<u32>,
    /// By site.
    pub cells: Vec<usize>,
    /// By zone, how many cells it has.
    pub zone_sizes: Vec<u32>,
    /// If it is only [of the sites](Self::of_sites): the kinds whose plain doors are none, and how many such doors and one-way cells there are.
    pub plain_kinds: KindSet,
    pub plain_obstacles: usize,
}

impl<'a> Translation<'a> {
    pub fn new(maze: &'a Maze, meter: &mut Meter) -> Metered<Self> {
        Self::make(maze, features_of(maze), true, meter)
    }

    /// All floor is one zone, with the doors and one-way cells that their bytes tell all about, and the task lists no transitions. That is enough for a search that steps over the grid
    /// itself, and much quicker to make.
    pub fn of_sites(maze: &'a Maze, features: Features, meter: &mut Meter) -> Metered<Self> {
        Self::make(maze, features, false, meter)
    }

    fn make(maze: &'a Maze, features: Features, is_whole: bool, meter: &mut Meter) -> Metered<Self> {
        let grid = Grid::within(maze, meter)?;
        let door_kinds = maze.plain_door_kinds();
        let plain_kinds =
            (door_kinds & !maze.spent).iter().take(if is_whole { 0 } else { MOST_PLAIN_KINDS }).collect();
        let mut nodes = Nodes {
            builder: TaskBuilder::new(maze.goal(), kind_use(&grid, door_kinds)),
            node_at: meter.filled(NOWHERE, maze.codes.len())?,
            cells: Vec::new(),
            grid: &grid,
        };
        let plain_obstacles = nodes.find_sites((!is_whole).then_some(plain_kinds), meter)?;
        let zone_sizes = if is_whole { nodes.find_zones(meter)? } else { nodes.make_one_zone() };
        let outside = (nodes.cells.len() + zone_sizes.len()) as u32;
        let transitions = if is_whole {
            nodes.find_transitions(outside, meter)?
        } else {
            nodes.add_step_gates(meter).map(|()| Vec::new())?
        };
        let Nodes { builder, node_at, cells, .. } = nodes;
        let mut starts: Vec<u32> = maze.starts.iter().map(|&cell| node_at[cell]).collect();
        starts.extend(maze.starts_outside().then_some(outside));
        let task =
            builder.finish(features, outside as usize + 1, transitions, starts, maze.held_counts(), meter)?;
        Ok(Self { grid, task, node_at, cells, zone_sizes, plain_kinds, plain_obstacles })
    }

    /// The transition of a way from a site that ends with a step on to another.
    #[inline]
    pub fn transition(&self, from: u32, last: Step) -> Transition {
        let gate = self.grid.step_gate(last).and_then(|gate| self.task.gate_id(&gate));
        Transition { from, to: self.node_at[last.to], gate }
    }

    pub fn position(&self, site: u32) -> Position {
        self.grid.maze.position(self.cells[site as usize])
    }
}

fn kind_use(grid: &Grid, plain_doors: KindSet) -> KindUse {
    let maze = grid.maze;
    let doors = || plain_doors.iter().map(Lock::one_key).chain(maze.special_door_locks());
    let exits = maze.locked_exits.values().map(|exit| &exit.lock);
    let drops = maze.dropped_kinds();
    KindUse::of(maze.goal(), doors, exits, maze.spent, drops, grid.switchings.values().copied())
}

struct Nodes<'g, 'a> {
    grid: &'g Grid<'a>,
    builder: TaskBuilder<'a>,
    node_at: Vec<u32>,
    cells: Vec<usize>,
}

impl<'a> Nodes<'_, 'a> {
    /// Returns how many cells it has left out, for `plain_kinds`.
    fn find_sites(&mut self, plain_kinds: Option<KindSet>, meter: &mut Meter) -> Metered<usize> {
        let mut left_out = 0;
        let grid = self.grid;
        let maze = self.grid.maze;
        let mut things = 0;
        let mut is_floor = [false; 256];
        is_floor[usize::from(code::FLOOR)] = true;
        if let Some(kinds) = plain_kinds {
            is_floor[code::ONE_WAY.into()..][..Direction::ALL.len()].fill(true);
            kinds.iter().for_each(|kind| is_floor[usize::from(code::of_door(kind))] = true);
        }
        for (nodes, codes) in self.node_at.chunks_mut(BATCH).zip(maze.codes.chunks(BATCH)) {
            meter.tick(codes.len())?;
            for (node, &byte) in nodes.iter_mut().zip(codes) {
                let is_floor = is_floor[usize::from(byte)];
                *node = if is_floor { UNLABELLED } else { NOWHERE };
                things += usize::from((byte > code::WALL) & !is_floor);
                left_out += usize::from((byte > code::WALL) & is_floor);
            }
        }
        for &cell in maze.special_doors.keys().chain(maze.special_items.keys()) {
            meter.tick(4)?;
            self.node_at[cell] = NOWHERE;
        }
        // Most of these are sites, unless there are very many.
        let things = things.min(BATCH) + 4;
        self.builder.reserve(things, meter)?;
        meter.grow(&mut self.cells, things)?;
        self.mark_landings();
        for &cell in grid.switchings.keys() {
            self.node_at[cell] = MARKED;
        }
        for cell in maze.cells() {
            // One test, which seldom holds: walls and floor alternate at random.
            if (self.node_at[cell] == UNLABELLED) | (maze.codes[cell] == code::WALL) {
                continue;
            }
            meter.tick(8)?;
            let byte = maze.codes[cell];
            let is_marked = self.node_at[cell] == MARKED;
            if byte == code::TELEPORTER && !is_marked {
                continue;
            }

            let site = if grid.may_have_effect(cell) {
                self.builder.site(
                    grid.cell_gate(cell),
                    maze.items(cell),
                    grid.switching(cell).copied(),
                    grid.exit(cell),
                    meter,
                )?
            } else {
                None
            };
            match site.or_else(|| (is_marked || code::is_one_way(byte)).then(Site::default)) {
                Some(site) => self.add_site(cell, site, meter)?,
                None => self.node_at[cell] = UNLABELLED,
            }
        }
        for site in (0..self.cells.len()).take_while(|_| plain_kinds.is_none()) {
            meter.tick(2)?;
            if self.builder.sites[site].is_hard_to_reenter() {
                for step in grid.steps(self.cells[site]) {
                    if self.node_at[step.to] == UNLABELLED {
                        self.add_site(step.to, Site::default(), meter)?;
                    }
                }
            }
        }
        Ok(left_out)
    }

    fn add_site(&mut self, cell: usize, site: Site<'a>, meter: &mut Meter) -> Metered<()> {
        self.node_at[cell] = self.cells.len() as u32;
        meter.push(&mut self.builder.sites, site)?;
        meter.push(&mut self.cells, cell)
    }

    /// Marks the starts, the teleporters' targets, the cells on to which a walker steps off a teleporter, and
    /// those on either side of a door on an edge, and beside a locked teleporter.
    fn mark_landings(&mut self) {
        let grid = self.grid;
        let maze = self.grid.maze;
        for &cell in maze.starts.iter().chain(maze.teleporters.values()) {
            self.node_at[cell] = MARKED;
            for step in grid.steps(cell).filter(|_| maze.codes[cell] == code::TELEPORTER) {
                self.node_at[step.to] = MARKED;
            }
        }
        let beside_doors = maze.edges.iter().filter(|edge| edge.1.is_some()).flat_map(|(&(a, b), _)| [a, b]);
        let around = |cell| Direction::ALL.map(|side| maze.beside(cell, side));
        let beside_doors = beside_doors.chain(maze.locked_teleporters().flat_map(around));
        for cell in beside_doors.filter(|&cell| !matches!(maze.codes[cell], code::WALL | code::TELEPORTER)) {
            self.node_at[cell] = MARKED;
        }
    }

    /// Returns their sizes.
    fn find_zones(&mut self, meter: &mut Meter) -> Metered<Vec<u32>> {
        let maze = self.grid.maze;
        let mut sizes = Vec::new();
        let mut search = BreadthFirst::new(maze.codes.len(), meter)?.without_history();
        search.exclude(&self.node_at, |&node| node != UNLABELLED, meter)?;
        for first in maze.cells() {
            if search.has_reached(first as u32) {
                continue;
            }
            let zone = (self.cells.len() + sizes.len()) as u32;
            let mut size = 0;
            search.reach(first as u32, (), meter)?;
            while let Some((cell, ())) = search.pop() {
                let cell = cell as usize;
                meter.tick(2)?;
                self.node_at[cell] = zone;
                size += 1;
                let sides = Direction::ALL.map(|direction| maze.beside(cell, direction));
                for side in bits(search.unreached(sides)).map(|side| sides[side]) {
                    if maze.edge(cell, side).is_none() {
                        search.reach(side as u32, (), meter)?;
                    }
                }
            }
            meter.push(&mut sizes, size)?;
        }
        search.free(meter);
        Ok(sizes)
    }

    fn make_one_zone(&mut self) -> Vec<u32> {
        let zone = self.cells.len() as u32;
        let mut size = 0;
        for node in &mut self.node_at {
            size += u32::from(*node == UNLABELLED);
            *node = if *node == UNLABELLED { zone } else { *node };
        }
        vec![size]
    }

    fn add_step_gates(&mut self, meter: &mut Meter) -> Metered<()> {
        let grid = self.grid;
        for &(from, to) in grid.maze.edges.keys() {
            let direction = if to == from + 1 { Direction::Right } else { Direction::Down };
            meter.tick(16)?;
            self.transition(0, Step { from, direction, to }, meter)?;
        }
        for gate in grid.maze.locked_teleporters().filter_map(|cell| grid.teleporter_gate(cell)) {
            meter.tick(16)?;
            self.builder.gate(gate, meter)?;
        }
        Ok(())
    }

    fn find_transitions(&mut self, outside: u32, meter: &mut Meter) -> Metered<Vec<Transition>> {
        let grid = self.grid;
        let maze = self.grid.maze;
        let mut transitions = Vec::new();
        for cell in maze.cells() {
            let from = self.node_at[cell];
            if from == NOWHERE {
                continue;
            }
            meter.tick(3)?;
            for step in grid.steps(cell) {
                // A teleporter can put a walker back on its site, and so set off a switch there again.
                if self.node_at[step.to] != from || (step.to == cell && (from as usize) < self.cells.len()) {
                    let transition = self.transition(from, step, meter)?;
                    meter.push(&mut transitions, transition)?;
                }
            }
        }
        for step in grid.entrances() {
            let transition = self.transition(outside, step, meter)?;
            meter.push(&mut transitions, transition)?;
        }
        for (at, inward) in maze.border().filter(|_| maze.starts_outside()) {
            let from = self.node_at[maze.cell(at)];
            if from != NOWHERE && grid.lets_pass(maze.cell(at), inward.opposite()) {
                meter.push(&mut transitions, Transition { from, to: outside, gate: None })?;
            }
        }
        Ok(transitions)
    }

    fn transition(&mut self, from: u32, step: Step, meter: &mut Meter) -> Metered<Transition> {
        let gate = self.grid.step_gate(step).map(|gate| self.builder.gate(gate, meter)).transpose()?;
        Ok(Transition { from, to: self.node_at[step.to], gate })
    }
}
