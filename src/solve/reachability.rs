//! All that can be reached where no move can hurt: the delete relaxation, flooded a tile at a time.
//!
//! A walker may then as well visit everything in reach, again and again. One flood does that: each key opens its
//! doors once, and the flood goes on wherever it was waiting. The time is linear in the cells, whatever the number
//! of keys.

use super::bitgrid::Flood;
use super::planes::Planes;
use crate::budget::{Meter, Metered};
use crate::maze::{Goal, Item, Position, code};
use crate::task::{Features, Holdings, Relaxation, features};
use crate::translate::Grid;

/// A flood of tiles knows nothing of edges. It crosses stairs as floor, which a walker can do by going up and back.
pub const ACCEPTS: Features = features! {
    SeveralWalkers, CountedKeys, CompoundLocks, LockedExits, SharedCells, Switches, Stairs,
};

pub struct Reachability<'a> {
    planes: &'a Planes<'a>,
    grid: Grid<'a>,
    flood: Flood,
    /// The gates that wait, each as its row and column.
    relaxation: Relaxation<(u32, u32)>,
    picked: u64,
}

impl<'a> Reachability<'a> {
    pub fn of(planes: &'a Planes<'a>, meter: &mut Meter) -> Metered<Self> {
        let maze = planes.maze;
        let flood = Flood::new(maze, &[&planes.walls, &planes.doors], meter)?;
        let relaxation = Relaxation::new(maze.held_counts());
        let mut this = Self { planes, grid: Grid::within(maze, meter)?, flood, relaxation, picked: 0 };
        this.close_gates(meter)?;
        planes.keys.for_each_position(maze, meter, |at, _, _| {
            this.flood.watch(at);
            Ok(())
        })?;
        for &cell in
            this.grid.switchings.keys().chain(maze.special_items.keys()).chain(maze.teleporters.keys())
        {
            this.flood.watch(maze.position(cell));
        }
        for at in maze.starts() {
            this.flood.touch(at);
        }
        if maze.starts_outside() {
            this.flood.touch_border(maze);
        }
        this.run(meter)?;
        Ok(this)
    }

    fn close_gates(&mut self, meter: &mut Meter) -> Metered<()> {
        let maze = self.planes.maze;
        self.relaxation.reserve(self.planes.doors.count(), meter)?;
        if maze.special_doors.is_empty() {
            self.planes.doors.for_each_position(maze, meter, |at, cell, meter| {
                let kind = code::kind(maze.codes[cell]);
                if self.relaxation.inventory.keys(kind) > 0 {
                    self.flood.open(at);
                    return Ok(());
                }
                self.relaxation.wait_for(kind, 1, (at.row as u32, at.column as u32), meter)
            })?;
        } else {
            self.planes.doors.for_each_position(maze, meter, |at, _, meter| self.try_gate(at, meter))?;
        }
        for at in maze.locked_exits.keys().map(|&cell| maze.position(cell)) {
            self.flood.close(at);
            self.try_gate(at, meter)?;
        }
        Ok(())
    }

    /// Opens a cell if its lock is met, and else lets it wait.
    fn try_gate(&mut self, at: Position, meter: &mut Meter) -> Metered<()> {
        meter.tick(8)?;
        let gate = self.grid.cell_gate(self.planes.maze.cell(at));
        let entry = (at.row as u32, at.column as u32);
        if gate.map_or(Ok(true), |gate| self.relaxation.admits(gate.lock, entry, meter))? {
            self.flood.open(at);
        }
        Ok(())
    }

    fn run(&mut self, meter: &mut Meter) -> Metered<()> {
        let maze = self.planes.maze;
        let mut hits = Vec::new();
        // A door that needs one key is woken by nothing but that key.
        let is_plain = maze.special_locks().next().is_none() && maze.switches.is_empty();
        loop {
            self.flood.run(&mut hits, meter)?;
            if hits.is_empty() {
                return Ok(());
            }
            meter.tick(4 * hits.len())?;
            for cell in hits.drain(..).map(|at| maze.cell(at)) {
                for kind in maze.items(cell).iter().filter_map(|item| item.kind()) {
                    self.picked |= kind.bit();
                    self.relaxation.take_key(kind);
                }
                if let Some(switching) = self.grid.switching(cell) {
                    self.relaxation.step_on(switching);
                }
                if maze.codes[cell] == code::TELEPORTER {
                    self.flood.touch(maze.position(maze.teleporters[&cell]));
                }
            }
            while let Some((row, column)) = self.relaxation.wake() {
                meter.tick(1)?;
                let at = Position { row: row as usize, column: column as usize };
                if is_plain { self.flood.open(at) } else { self.try_gate(at, meter)? }
            }
        }
    }

    /// Whether an escape or a collect goal can be met.
    pub fn meets_goal(&self, meter: &mut Meter) -> Metered<bool> {
        let maze = self.planes.maze;
        if maze.goal() == Goal::Collect {
            return Ok(self.picked == self.planes.key_kinds);
        }
        let is_open = |cell| self.grid.exit(cell).is_some_and(|lock| self.relaxation.meets(lock));
        let exits = self.planes.plane_of(code::EXIT, meter)?;
        Ok(exits.cells().any(|cell| self.flood.has_reached(maze.position(cell)) && is_open(cell)))
    }

    pub fn treasure_count(&self, meter: &mut Meter) -> Metered<u64> {
        if !self.planes.maze.special_items.is_empty() {
            return Ok(self.treasures(meter)?.len() as u64);
        }
        Ok(self.flood.count_reached(self.planes.maze, &self.planes.plane_of(code::TREASURE, meter)?))
    }

    /// Row by row.
    pub fn treasures(&self, meter: &mut Meter) -> Metered<Vec<Position>> {
        let maze = self.planes.maze;
        let plain = self.planes.plane_of(code::TREASURE, meter)?;
        let mut taken = Vec::new();
        meter.grow(&mut taken, plain.count())?;
        plain.for_each_position(maze, meter, |at, _, _| {
            taken.extend(self.flood.has_reached(at).then_some(at));
            Ok(())
        })?;
        if !maze.special_items.is_empty() {
            taken.retain(|&at| !maze.special_items.contains_key(&maze.cell(at)));
            for (&cell, items) in &maze.special_items {
                let count = items.iter().filter(|&&item| item == Item::Treasure).count();
                let at = maze.position(cell);
                meter.grow(&mut taken, count)?;
                taken.extend(std::iter::repeat_n(at, count).filter(|&at| self.flood.has_reached(at)));
            }
            taken.sort_unstable();
        }
        Ok(taken)
    }
}
