//! A breadth-first flood of the cells under the delete relaxation. Linear in the cells.

use super::grid::{Grid, Step, WORK_BY_LOOKUP};
use crate::budget::{Meter, Metered};
use crate::maze::{Direction, KindSet, bits, code};
use crate::search::BreadthFirst;
use crate::task::{Features, Relaxation, features};

/// It must reach all that some play can, and it does so by ignoring whatever takes away or shuts.
const ACCEPTS: Features = features! {
    SeveralWalkers, CountedKeys, CompoundLocks, LockedExits, SharedCells, Edges, Switches, SwitchSets,
    ManyKinds, OneWayCells, Stairs, Teleporters, LockedTeleporters, SpentKeys, SpentExitKeys, DroppedKeys,
    SwitchesOff, ShuttingLocks,
};
const _: () = ACCEPTS.assert_complete();

/// What to suppose of the locks of some kinds, in order to see what they keep closed.
#[derive(Clone, Copy, Default)]
pub struct Assumption {
    /// Their parts of every lock are met.
    pub met: KindSet,
    /// No gate that has one of them ever opens.
    pub sealed: KindSet,
}

/// The caller says when what it has come to is taken, and when the doors are tried again.
pub struct RelaxedFlood<'a> {
    grid: &'a Grid<'a>,
    sealed: KindSet,
    /// The steps that wait, each as its cell and direction.
    pub relaxation: Relaxation<(u32, Direction)>,
    /// Its notes are the directions in which cells were entered. Walls count as reached.
    search: BreadthFirst<Option<Direction>>,
    /// Whether every step that is not into a wall can be made, and ends on the cell that it enters.
    has_plain_steps: bool,
}

impl<'a> RelaxedFlood<'a> {
    pub fn new(grid: &'a Grid<'a>, assumption: Assumption, meter: &mut Meter) -> Metered<Self> {
        let mut relaxation = Relaxation::new(grid.maze.held_counts());
        relaxation.inventory.switched_on = assumption.met;
        let mut search = BreadthFirst::new(grid.maze.codes.len(), meter)?.without_history();
        search.exclude(&grid.maze.codes, |&byte| byte == code::WALL, meter)?;
        for &start in &grid.maze.starts {
            search.reach(start as u32, None, meter)?;
        }
        let has_plain_steps =
            !grid.maze.has_one_ways && grid.maze.edges.is_empty() && grid.maze.teleporters.is_empty();
        let mut flood = Self { grid, sealed: assumption.sealed, relaxation, search, has_plain_steps };
        for step in grid.entrances() {
            flood.offer(step, meter)?;
        }
        Ok(flood)
    }

    /// The next cell in reach and, unless it is a start, the direction that entered it. `None` if there is no more until
    /// some door opens.
    #[inline(always)]
    pub fn next(&mut self, meter: &mut Meter) -> Metered<Option<(usize, Option<Direction>)>> {
        let Some((cell, entered_by)) = self.search.pop() else { return Ok(None) };
        meter.tick(if self.has_plain_steps { 3 } else { self.grid.work_of_steps() })?;
        let maze = self.grid.maze;
        let cell = cell as usize;
        let sides = Direction::ALL.map(|direction| maze.beside(cell, direction));
        for side in bits(if self.has_plain_steps { self.search.unreached(sides) } else { 0b1111 }) {
            let direction = Direction::from_index(side as u8);
            if self.has_plain_steps && maze.codes[sides[side]] == code::FLOOR {
                self.search.reach(sides[side] as u32, Some(direction), meter)?;
            } else {
                self.try_step(cell, direction, meter)?;
            }
        }
        Ok(Some((cell, entered_by)))
    }

    /// Takes the keys and sets the switches of a cell. Returns the kinds that come on.
    pub fn take(&mut self, cell: usize) -> KindSet {
        for kind in self.grid.maze.items(cell).iter().filter_map(|item| item.kind()) {
            self.relaxation.take_key(kind);
        }
        self.grid.switching(cell).map_or(KindSet::NONE, |switching| self.relaxation.step_on(switching))
    }

    /// Goes on through the gates that have opened.
    pub fn try_gates(&mut self, meter: &mut Meter) -> Metered<()> {
        while let Some((from, direction)) = self.relaxation.wake() {
            meter.tick(4)?;
            self.try_step(from as usize, direction, meter)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn try_step(&mut self, from: usize, direction: Direction, meter: &mut Meter) -> Metered<()> {
        self.grid.step(from, direction).map_or(Ok(()), |step| self.offer(step, meter))
    }

    /// The ids of the gates that the flood has come up to, but not through.
    pub fn shut_gates(&self, meter: &mut Meter) -> Metered<Vec<usize>> {
        let mut shut = Vec::new();
        for (from, direction) in self.relaxation.waiting() {
            meter.tick(WORK_BY_LOOKUP)?;
            if let Some(step) =
                self.grid.step(from as usize, direction).filter(|step| !self.has_seen(step.to))
                && let Some(gate) = self.grid.gates(step).find(|gate| !self.relaxation.meets(gate.lock))
            {
                meter.push(&mut shut, gate.id)?;
            }
        }
        Ok(shut)
    }

    #[inline(always)]
    fn has_seen(&self, cell: usize) -> bool {
        self.search.has_reached(cell as u32)
    }

    #[inline(always)]
    fn offer(&mut self, step: Step, meter: &mut Meter) -> Metered<()> {
        if self.has_seen(step.to) || (self.grid.may_have_gates(step) && !self.passes_gates(step, meter)?) {
            return Ok(());
        }
        self.search.reach(step.to as u32, Some(step.direction), meter)
    }

    fn passes_gates(&mut self, step: Step, meter: &mut Meter) -> Metered<bool> {
        for gate in self.grid.gates(step) {
            meter.tick(WORK_BY_LOOKUP)?;
            if gate.lock.kinds().intersects(self.sealed)
                || !self.relaxation.admits(gate.lock, (step.from as u32, step.direction), meter)?
            {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
