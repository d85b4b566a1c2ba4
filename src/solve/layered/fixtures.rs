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
        let [mut keys, mut gates, mut exits] = [const { Vec::new() }; 3];
        meter.grow(&mut keys, planes.keys.count())?;
        meter.grow(&mut gates, planes.doors.count() + maze.locked_exits.len())?;
        planes.keys.for_each_position(maze, |at, cell| keys.push(Fixture { at, mask: masks.given_at(cell) }));
        keys.retain(|key| key.mask & tracked != 0);
        planes
            .doors
            .for_each_position(maze, |at, cell| gates.push(Fixture { at, mask: masks.to_enter(cell) }));
        gates.extend(
            maze.locked_exits
                .keys()
                .map(|&cell| Fixture { at: maze.position(cell), mask: masks.to_enter(cell) }),
        );
        if maze.goal() == Goal::Escape {
            let plane = planes.plane_of(code::EXIT, meter)?;
            meter.grow(&mut exits, plane.count())?;
            plane.for_each_position(maze, |at, cell| {
                exits.extend(masks.to_leave(cell).map(|mask| Fixture { at, mask }))
            });
        }
        Ok(Self { keys, gates, exits })
    }
}
