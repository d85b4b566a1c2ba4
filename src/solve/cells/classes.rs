//! Classes of cells that the rules treat alike, so that the search over cells seldom has to ask them.

use crate::budget::{Meter, Metered};
use crate::maze::{Direction, Kind, Lock, code};
use crate::task::{Fact, Site, Task};
use crate::translate::Translation;

pub const FLOOR: u8 = 0;
const WALL: u8 = 1;
/// The rules must be asked.
pub const OTHER: u8 = 2;
/// A set of classes is one word.
const MOST_CLASSES: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Class {
    /// One of the three above.
    Fixed,
    /// Needs one key, and keeps nothing.
    Door(Kind),
    /// Copies of a key, with nothing else on their cells.
    Key(Fact),
}

pub struct Classes {
    /// By number.
    pub all: Vec<Class>,
    pub of_cell: Vec<u8>,
    /// By cell, a bit for each direction in which there is no step, whatever the cell beside it is.
    pub barred: Vec<u8>,
}

impl Classes {
    pub fn of(translation: &Translation, meter: &mut Meter) -> Metered<Self> {
        let Translation { grid, task, cells, .. } = translation;
        let maze = grid.maze;
        let mut all = Vec::with_capacity(24);
        all.extend([Class::Fixed; 3]);
        let mut of_cell = meter.zeroed(maze.codes.len())?;
        let mut barred = meter.zeroed(maze.codes.len())?;
        for (class, &byte) in of_cell.iter_mut().zip(&maze.codes) {
            *class = if byte == code::WALL { WALL } else { FLOOR };
        }
        for (site, &cell) in task.sites.iter().zip(cells) {
            of_cell[cell] = match class_of(task, site, maze.codes[cell]) {
                None => OTHER,
                Some(Class::Fixed) => FLOOR,
                Some(class) => {
                    let number = all.iter().position(|&known| known == class).unwrap_or(all.len());
                    all.extend((number == all.len() && number < MOST_CLASSES).then_some(class));
                    if number < MOST_CLASSES { number as u8 } else { OTHER }
                }
            };
        }
        let one_ways = cells.iter().copied().filter(|&cell| code::is_one_way(maze.codes[cell]));
        for cell in one_ways.chain(maze.edges.keys().map(|edge| edge.0)) {
            for direction in Direction::ALL {
                let beside = maze.beside(cell, direction);
                barred[cell] |= u8::from(grid.step(cell, direction).is_none()) << direction as u8;
                barred[beside] |=
                    u8::from(grid.step(beside, direction.opposite()).is_none()) << direction.opposite() as u8;
            }
        }
        let beside_doors = maze.edges.iter().filter(|edge| edge.1.is_some()).flat_map(|(&(a, b), _)| [a, b]);
        for cell in beside_doors.chain(maze.teleporters.keys().copied()) {
            of_cell[cell] = OTHER;
        }
        Ok(Self { all, of_cell, barred })
    }
}

/// `Fixed` for a site that is as good as floor.
fn class_of(task: &Task, site: &Site, byte: u8) -> Option<Class> {
    (site.exit.is_none() && site.switching.is_none()).then_some(())?;
    match (site.gate.map(|gate| &task.gates[gate as usize]), &site.pickups[..]) {
        (None, []) => Some(Class::Fixed),
        (None, [key]) if !site.is_volatile => Some(Class::Key(key.fact)),
        (Some(door), []) if door.paid.is_none() && door.gate.lock == Lock::one_key(code::kind(byte)) => {
            Some(Class::Door(code::kind(byte)))
        }
        _ => None,
    }
}
