//! A bound for a search that is stopped before it has one of its own.
//!
//! Some walker must get to an exit, or to a key of each kind. Without teleporters that takes at least the Manhattan
//! distance. With them, it takes at least that to the first teleporter, and that from where the last one leads.

use crate::maze::{Goal, Kind, Maze, code};

/// More starts or teleporters than this are not gone through for each cell.
const MOST_SOURCES: usize = 16;

pub fn least_moves(maze: &Maze) -> u64 {
    let between = |a: usize, b: usize| {
        let a = maze.position(a);
        let b = maze.position(b);
        (a.row.abs_diff(b.row) + a.column.abs_diff(b.column)) as u64
    };
    let from_starts = |cell: usize| match maze.starts.len() {
        ..=MOST_SOURCES => maze.starts.iter().map(|&start| between(start, cell)).min().unwrap_or(0),
        _ => 0,
    };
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
    if maze.goal() == Goal::Escape {
        let exits = maze.codes.iter().enumerate().filter(|(_, byte)| **byte == code::EXIT);
        return exits.map(|(cell, _)| to(cell)).min().unwrap_or(0);
    }
    let mut nearest = [None::<u64>; Kind::COUNT];
    for (cell, kind) in maze.keys() {
        nearest[kind.index()] = Some(to(cell).min(nearest[kind.index()].unwrap_or(u64::MAX)));
    }
    nearest.into_iter().flatten().max().unwrap_or(0)
}
