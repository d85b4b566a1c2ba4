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
        let Translation { grid, task, cells, plain_kinds, .. } = translation;
        let maze = grid.maze;
        let mut all = Vec::with_capacity(24);
        all.extend([Class::Fixed; 3]);
        let mut of_cell = meter.zeroed(maze.codes.len())?;
        let mut barred = meter.zeroed(maze.codes.len())?;
        let mut of_byte = [FLOOR; 256];
        of_byte[usize::from(code::WALL)] = WALL;
        for kind in plain_kinds.iter() {
            of_byte[usize::from(code::of_door(kind))] = all.len() as u8;
            all.push(Class::Door(kind));
        }
        for (class, &byte) in of_cell.iter_mut().zip(&maze.codes) {
            *class = of_byte[usize::from(byte)];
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
        for direction in Direction::ALL.into_iter().filter(|_| maze.has_one_ways) {
            for cell in maze.cells_of(code::ONE_WAY + direction as u8) {
                meter.tick(4)?;
                for other in Direction::ALL.into_iter().filter(|&other| other != direction) {
                    barred[cell] |= 1 << other as u8;
                    barred[maze.beside(cell, other.opposite())] |= 1 << other as u8;
                }
            }
        }
        for cell in maze.edges.keys().map(|edge| edge.0) {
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
