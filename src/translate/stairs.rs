//! *Stairs*: teleporters that lead both ways, and so are no more than edges between the cells beside their ends.
//!
//! A walker who is put on another teleporter can only step off it. So a step on and a step off are one *flight* of two
//! moves, and nothing is lost by leaving the teleporters' cells out. A teleporter to any other cell is a flight of one.
//! Teleporters are stairs if each flight has one as long that leads back, and if a walker can always step off.

use crate::maze::{Direction, Maze, code};

/// A maze with more is left to the engines that take any teleporter, since this is no work on a meter.
const MOST_TELEPORTERS: usize = 1 << 12;

#[derive(Clone, Copy)]
struct Flight {
    from: usize,
    to: usize,
    length: u32,
    /// The first `length` count.
    moves: [Direction; 2],
}

/// Two flights that undo one another.
pub struct Staircase {
    pub ends: [usize; 2],
    pub length: u32,
    /// From each end.
    pub moves: [[Direction; 2]; 2],
}

/// Whether all teleporters are stairs.
pub fn are_stairs(maze: &Maze) -> bool {
    let is_paired = |(cell, target): (&usize, &usize)| maze.teleporters.get(target) == Some(cell);
    maze.teleporters.is_empty()
        || (maze.teleporters.len() <= MOST_TELEPORTERS
            && if maze.teleporters.iter().all(is_paired) {
                are_bare(maze)
            } else {
                staircases(maze).is_some()
            })
}

/// `None` unless all teleporters are stairs.
pub fn staircases(maze: &Maze) -> Option<Vec<Staircase>> {
    if maze.teleporters.is_empty() {
        return Some(Vec::new());
    }
    (maze.teleporters.len() <= MOST_TELEPORTERS && are_bare(maze)).then_some(())?;
    let mut flights = Vec::new();
    for (&cell, &target) in &maze.teleporters {
        for (outward, from) in open_sides(maze, cell) {
            let on = outward.opposite();
            if maze.codes[target] == code::TELEPORTER {
                for (off, to) in open_sides(maze, target) {
                    flights.push(Flight { from, to, length: 2, moves: [on, off] });
                }
            } else {
                flights.push(Flight { from, to: target, length: 1, moves: [on; 2] });
            }
        }
    }
    let key = |flight: &Flight| (flight.from, flight.to, flight.length);
    crate::maze::order::sort_by_key(&mut flights, |flight| (key(flight), flight.moves[0] as u8));
    let mut staircases = Vec::new();
    for &Flight { from, to, length, moves } in &flights {
        let back = flights.get(flights.partition_point(|flight| key(flight) < (to, from, length)))?;
        (key(back) == (to, from, length)).then_some(())?;
        if from < to {
            staircases.push(Staircase { ends: [from, to], length, moves: [moves, back.moves] });
        }
    }
    Some(staircases)
}

/// Whether nothing happens on or around any teleporter but the jump, and each that is a target has plain floor beside it.
fn are_bare(maze: &Maze) -> bool {
    let is_teleporter = |cell: usize| maze.codes[cell] == code::TELEPORTER;
    let is_near = |cell: usize| Direction::ALL.iter().any(|&side| is_teleporter(maze.beside(cell, side)));
    let is_plain = |byte: u8| matches!(byte, code::FLOOR | code::TREASURE) || code::is_key(byte);

    let is_bare = |&cell: &usize| {
        !is_near(cell)
            && !maze.special_doors.contains_key(&cell)
            && Direction::ALL.iter().all(|&side| maze.edge(cell, maze.beside(cell, side)).is_none())
    };
    let fires_on_one = |cell: usize| is_teleporter(cell) || (maze.codes[cell] == code::WALL && is_near(cell));
    let can_step_off = |&cell: &usize| {
        !is_teleporter(cell) || open_sides(maze, cell).any(|side| is_plain(maze.codes[side.1]))
    };
    maze.teleporters.keys().all(is_bare)
        && maze.teleporters.values().all(can_step_off)
        && !maze.starts_outside()
        && !maze.starts.iter().any(|&start| is_teleporter(start))
        && !maze.switches.iter().any(|switch| fires_on_one(switch.cell))
}

fn open_sides(maze: &Maze, cell: usize) -> impl Iterator<Item = (Direction, usize)> {
    let sides = Direction::ALL.into_iter().map(move |side| (side, maze.beside(cell, side)));
    sides.filter(|side| maze.codes[side.1] != code::WALL)
}
