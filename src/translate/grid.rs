//! The moves of a maze, and the conditions and effects of its cells.

use rustc_hash::FxHashMap;

use crate::budget::{Meter, Metered};
use crate::maze::{Direction, Door, Edge, KindSet, Lock, Maze, SwitchMode, code};
use crate::task::{Gate, Switching};

/// The work of a look into one of the maze's side tables, which as a rule misses the cache if there are many looks.
pub const WORK_BY_LOOKUP: usize = 32;

/// One move, whatever the gates say.
#[derive(Clone, Copy)]
pub struct Step {
    /// A wall of the frame, if the walker comes from outside.
    pub from: usize,
    pub direction: Direction,
    /// The cell on which it ends, after any teleporter.
    pub to: usize,
}

pub struct Grid<'a> {
    pub maze: &'a Maze,
    /// By cell, what the switches do when a walker arrives there.
    pub switchings: FxHashMap<usize, Switching>,
    has_locked_teleporters: bool,
}

impl<'a> Grid<'a> {
    /// As `new`, on the account.
    pub fn within(maze: &'a Maze, meter: &mut Meter) -> Metered<Self> {
        let cells_of = |cell: usize| if maze.codes[cell] == code::WALL { Direction::ALL.len() } else { 1 };
        let cells: usize = maze.switches.iter().map(|switch| cells_of(switch.cell)).sum();
        // While it grows, a table has room for up to three times its entries.
        meter.reserve(3 * cells * size_of::<(usize, Switching)>())?;
        meter.tick(8 * cells)?;
        Ok(Self::new(maze))
    }

    pub fn new(maze: &'a Maze) -> Self {
        let mut switchings = FxHashMap::<usize, Switching>::default();
        for switch in &maze.switches {
            let sides = Direction::ALL.map(|direction| maze.beside(switch.cell, direction));
            let (cells, mode) = match maze.codes[switch.cell] {
                code::WALL => (&sides[..], SwitchMode::On),
                _ => (std::slice::from_ref(&switch.cell), switch.mode),
            };
            for &cell in cells.iter().filter(|&&cell| maze.codes[cell] != code::WALL) {
                let switching = switchings.entry(cell).or_default();
                *switching = switching.then(switch.kind, mode);
            }
        }
        Self { maze, switchings, has_locked_teleporters: maze.locked_teleporters().next().is_some() }
    }

    #[inline(always)]
    pub fn step(&self, from: usize, direction: Direction) -> Option<Step> {
        let maze = self.maze;
        let entered = self.maze.beside(from, direction);
        let byte = maze.codes[entered];
        let is_possible = byte != code::WALL
            && (!maze.has_one_ways
                || (self.lets_pass(from, direction) && self.lets_pass(entered, direction)))
            && !matches!(maze.edge(from, entered), Some(Edge::Wall));
        let to = || if byte == code::TELEPORTER { maze.teleporters[&entered] } else { entered };
        is_possible.then(|| Step { from, direction, to: to() })
    }

    #[inline(always)]
    pub fn steps(&self, from: usize) -> impl Iterator<Item = Step> {
        Direction::ALL.into_iter().filter_map(move |direction| self.step(from, direction))
    }

    /// The work of asking for a cell's [`steps`](Self::steps).
    #[inline]
    pub fn work_of_steps(&self) -> usize {
        if self.maze.edges.is_empty() { 4 } else { 2 * WORK_BY_LOOKUP }
    }

    /// Whether a cell is no one-way cell of another direction.
    #[inline]
    pub fn lets_pass(&self, cell: usize, direction: Direction) -> bool {
        let byte = self.maze.codes[cell];
        !code::is_one_way(byte) || byte == code::ONE_WAY + direction as u8
    }

    /// The steps by which a walker who starts outside comes in.
    pub fn entrances(&self) -> impl Iterator<Item = Step> {
        let border = self.maze.border().filter(|_| self.maze.starts_outside());
        border.filter_map(|(at, inward)| {
            self.step(self.maze.beside(self.maze.cell(at), inward.opposite()), inward)
        })
    }

    /// The door on the edge that a step crosses.
    #[inline]
    pub fn edge_gate(&self, step: Step) -> Option<Gate<'a>> {
        match self.maze.edge(step.from, self.maze.beside(step.from, step.direction))? {
            Edge::Door(door) => Some(self.gate_of(door)),
            Edge::Wall => None,
        }
    }

    /// The door of a teleporter, if it has one.
    #[inline]
    pub fn teleporter_gate(&self, cell: usize) -> Option<Gate<'a>> {
        let is_locked = self.has_locked_teleporters
            && self.maze.codes[cell] == code::TELEPORTER
            && self.maze.has_door(cell);
        is_locked.then(|| self.gate_of(self.maze.door(cell)))
    }

    /// The door that a step passes before the cell on which it ends. A maze never has both of these on one step.
    #[inline]
    pub fn step_gate(&self, step: Step) -> Option<Gate<'a>> {
        self.edge_gate(step).or_else(|| self.teleporter_gate(self.maze.beside(step.from, step.direction)))
    }

    /// The condition on entering a cell.
    #[inline]
    pub fn cell_gate(&self, cell: usize) -> Option<Gate<'a>> {
        match self.maze.codes[cell] {
            code::EXIT => {
                let exit = self.maze.locked_exits.get(&cell).filter(|exit| exit.blocks)?;
                Some(Gate {
                    id: Self::exit_id(cell),
                    place: cell,
                    lock: &exit.lock,
                    spends: &KindSet::NONE,
                    is_exit: true,
                })
            }
            byte => code::is_door(byte).then(|| self.gate_of(self.maze.door(cell))),
        }
    }

    /// The id of an exit's gate. A door's is its first cell, which an exit may have taken over.
    #[inline]
    pub fn exit_id(cell: usize) -> usize {
        !cell
    }

    /// The gates that a step passes, in order.
    #[inline]
    pub fn gates(&self, step: Step) -> impl Iterator<Item = Gate<'a>> + use<'a> {
        self.step_gate(step).into_iter().chain(self.cell_gate(step.to))
    }

    /// False if a step surely passes no gate.
    #[inline(always)]
    pub fn may_have_gates(&self, step: Step) -> bool {
        let byte = self.maze.codes[step.to];
        code::is_door(byte)
            || byte == code::EXIT
            || !self.maze.edges.is_empty()
            || self.has_locked_teleporters
    }

    /// False if a cell is surely no exit, and has no item or switch.
    #[inline(always)]
    pub fn may_have_effect(&self, cell: usize) -> bool {
        self.maze.codes[cell] != code::FLOOR || self.switchings.contains_key(&cell)
    }

    /// The lock of an exit, which is empty if it has none.
    #[inline]
    pub fn exit(&self, cell: usize) -> Option<&'a Lock> {
        let lock = || self.maze.locked_exits.get(&cell).map_or(Lock::NONE, |exit| &exit.lock);
        (self.maze.codes[cell] == code::EXIT).then(lock)
    }

    #[inline]
    pub fn switching(&self, cell: usize) -> Option<&Switching> {
        self.switchings.get(&cell)
    }

    #[inline]
    fn gate_of(&self, door: Door<'a>) -> Gate<'a> {
        Gate { id: door.id, place: door.cell, lock: door.lock, spends: &self.maze.spent, is_exit: false }
    }
}
