//! The cells that differ from layer to layer.

use crate::budget::{Meter, Metered};
use crate::maze::{Goal, Position, code};
use crate::solve::key_masks::KeyMasks;
use crate::solve::planes::Planes;

/// A key with its bit, or a gate or an exit with the bits that it needs.
#[derive(Clone, Copy)]
pub struct Fixture {
    pub at: Position,
    pub mask: u64,
}

/// Each list is in the order of the cells, but for exits that block.
pub struct Fixtures {
    /// Only those that are tracked.
    pub keys: Vec<Fixture>,
    pub gates: Vec<Fixture>,
    pub exits: Vec<Fixture>,
}

impl Fixtures {
    pub fn of(planes: &Planes, masks: &KeyMasks, tracked: u64, meter: &mut Meter) -> Metered<Self> {
        let maze = planes.maze;
        let mut keys = Vec::new();
        meter.grow(&mut keys, planes.keys.count())?;
        planes.keys.for_each_position(maze, meter, |at, cell, _| {
            keys.extend(
                Some(Fixture { at, mask: masks.given_at(cell) }).filter(|key| key.mask & tracked != 0),
            );
            Ok(())
        })?;
        let mut gates = Vec::new();
        let gate = |at, cell| Fixture { at, mask: masks.to_enter(cell) };
        meter.grow(&mut gates, planes.doors.count() + maze.locked_exits.len())?;
        planes
            .doors
            .for_each_position(maze, meter, |at, cell, meter| meter.push(&mut gates, gate(at, cell)))?;
        gates.extend(maze.locked_exits.keys().map(|&cell| gate(maze.position(cell), cell)));
        let mut exits = Vec::new();
        if maze.goal() == Goal::Escape {
            planes.plane_of(code::EXIT, meter)?.for_each_position(maze, meter, |at, cell, meter| {
                masks.to_leave(cell).map_or(Ok(()), |mask| meter.push(&mut exits, Fixture { at, mask }))
            })?;
        }
        Ok(Self { keys, gates, exits })
    }
}
