//! A bound for a search that is stopped before it has one.
//!
//! Some walker must get to an exit, or to a key of each kind. Without teleporters that takes at least the Manhattan
//! distance. With them, it takes at least that to the first teleporter, and that from where the last one leads.

use crate::budget::{Meter, Metered};
use crate::maze::{Goal, Kind, Maze, code};
use crate::task::{Features, features};

/// Only a teleporter takes a walker further than one cell.
pub const ACCEPTS: Features = features! {
    SeveralWalkers, CountedKeys, CompoundLocks, LockedExits, SharedCells, Edges, Switches, SwitchSets,
    ManyKinds, OneWayCells, Stairs, Teleporters, LockedTeleporters, SpentKeys, SpentExitKeys, DroppedKeys,
    SwitchesOff, ShuttingLocks,
};

/// More starts or teleporters than this are not gone through for each cell.
const MOST_SOURCES: usize = 16;

pub fn least_moves(maze: &Maze, meter: &mut Meter) -> Metered<u64> {
    let between = |a: usize, b: usize| {
        let a = maze.position(a);
        let b = maze.position(b);
        (a.row.abs_diff(b.row) + a.column.abs_diff(b.column)) as u64
    };
    let from_starts = |cell: usize| match maze.starts.len() {
        ..=MOST_SOURCES => maze.starts.iter().map(|&start| between(start, cell)).min().unwrap_or(0),
        _ => 0,
    };
    meter.tick(MOST_SOURCES * maze.teleporters.len())?;
    let to_teleporter = maze.teleporters.keys().map(|&cell| from_starts(cell)).min();
    let from_landings = |cell: usize| match maze.teleporters.len() {
        ..=MOST_SOURCES => {
            maze.teleporters.values().map(|&landing| between(landing, cell)).min().unwrap_or(0)
        }
        _ => 0,
    };
    let to = |cell: usize| {
        from_starts(cell).min(to_teleporter.map_or(u64::MAX, |first| first + from_landings(cell)))
    };
    // By kind; the exits count as one.
    let mut nearest = [None::<u64>; Kind::COUNT];
    let mut offer = |index: usize, cell: usize| {
        nearest[index] = Some(to(cell).min(nearest[index].unwrap_or(u64::MAX)));
        meter.tick(MOST_SOURCES)
    };
    match maze.goal() {
        Goal::Escape => maze.cells_of(code::EXIT).try_for_each(|cell| offer(0, cell))?,
        _ => maze.keys().try_for_each(|(cell, kind)| offer(kind.index(), cell))?,
    }
    Ok(nearest.into_iter().flatten().max().unwrap_or(0))
}
