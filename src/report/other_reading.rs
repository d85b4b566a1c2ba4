//! The maze that a level would be under another reading.

use rustc_hash::FxHashSet;

use crate::maze::{Maze, code};
use crate::read::level::guesses::Change;

/// False if that leaves no start.
pub fn apply(change: &Change, maze: &mut Maze) -> bool {
    let landings: FxHashSet<usize> = maze.starts.iter().chain(maze.teleporters.values()).copied().collect();
    for &cell in change.cells() {
        let byte = maze.codes[cell];
        maze.codes[cell] = match change {
            Change::Clear(_) if byte != code::TELEPORTER && !code::is_one_way(byte) => code::FLOOR,
            Change::Fill(_) if (byte == code::FLOOR || code::is_door(byte)) && !landings.contains(&cell) => {
                code::WALL
            }
            Change::MakeExits(_) if matches!(byte, code::FLOOR | code::WALL) => code::EXIT,
            _ => continue,
        };
        maze.special_doors.remove(&cell);
        maze.special_items.remove(&cell);
        maze.locked_exits.remove(&cell);
    }
    if let Change::Clear(cells) = change {
        let cells: FxHashSet<usize> = cells.iter().copied().collect();
        maze.starts.retain(|start| !cells.contains(start));
        maze.edges.retain(|(a, b), lock| lock.is_none() || !(cells.contains(a) || cells.contains(b)));
    }
    !maze.starts.is_empty()
}
