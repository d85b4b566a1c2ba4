//! Why a goal cannot be met, followed from the goal down to its root.

use std::collections::VecDeque;

use super::spheres::{Spheres, UNREACHED};
use super::words;
use crate::budget::{Meter, Metered};
use crate::maze::{Direction, Door, Goal, Kind, Maze, Position, code, kinds_in};
use crate::solve::general;

/// The place of the root cause, if it has one, and the whole chain in words.
pub fn of(maze: &Maze, spheres: &Spheres, meter: &mut Meter) -> Metered<(Option<Position>, String)> {
    if spheres.meet_goal(maze) {
        return Ok((None, of_lost_play(maze, meter)?));
    }
    let barriers = Barriers::of(maze, spheres, meter)?;
    let unreached = |byte: u8| maze.cells_of(byte).filter(|&cell| !spheres.reach(cell)).collect::<Vec<_>>();
    let mut kinds: Vec<Kind> =
        spheres.missing_kinds(maze).take(usize::from(maze.goal() == Goal::Collect)).collect();
    let (mut subject, mut cells) = match kinds.first() {
        Some(&kind) => (words::key(maze, kind), unreached(code::KEY + kind.0)),
        None if maze.goal() == Goal::Escape => ("the exit".into(), unreached(code::EXIT)),
        None => {
            let first: Vec<usize> = unreached(code::TREASURE).into_iter().take(1).collect();
            (format!("the treasure at {}", maze.position(first[0])), first)
        }
    };
    if cells.is_empty() {
        return Ok((None, "there is no exit".into()));
    }
    // A clause for each subject. The last ones are those of `kinds`.
    let mut clauses = Vec::new();
    let (at, last) = loop {
        let Some((cell, door)) = barriers.before(maze, &cells) else {
            let obstacles = if maze.is_directed() { "walls, one-way cells or teleporters" } else { "walls" };
            break (cells[0], format!("{obstacles} cut off {subject}"));
        };
        let (kind, name) = (door.kind, words::door(maze, door.kind));
        if let Some(first) = kinds.iter().position(|&known| known == kind) {
            clauses.truncate(clauses.len() + first + 1 - kinds.len());
            if kinds.len() - first == 2 {
                kinds[first..].sort_unstable();
            }
            let names = words::list(kinds[first..].iter().map(|&kind| maze.kind_name(kind)));
            break match kinds.len() - first {
                1 => (cell, format!("{subject} is behind its own door")),
                2 => (cell, format!("keys {names} are each behind the other's door")),
                _ => (cell, format!("keys {names} are each behind the next one's door, in a ring")),
            };
        }
        clauses.push(format!("{subject} is behind {name}"));
        kinds.push(kind);
        let (had, missed) = (spheres.keys[kind.index()], unreached(code::KEY + kind.0));
        let switches: Vec<usize> = maze
            .triggers
            .iter()
            .filter(|trigger| trigger.1 & door.switches != 0)
            .map(|trigger| *trigger.0)
            .collect();
        (subject, cells) = match had + missed.len() as u32 {
            all if all >= door.needs && door.needs > 1 => {
                (format!("one of the {} keys that it needs", door.needs), missed)
            }
            all if all >= door.needs => (words::key(maze, kind), missed),
            _ if !switches.is_empty() => (words::switch(maze, kind), switches),
            _ if maze.switch_kinds() & door.switches != 0 => {
                break (door.id, "walls cut off its switch".into());
            }
            0 => {
                break (
                    door.id,
                    format!("there is no {}", words::key(maze, kind).trim_start_matches("the ")),
                );
            }
            all => break (door.id, format!("it needs {} keys, and the level has only {all}", door.needs)),
        };
        cells.sort_unstable();
    };
    clauses.push(last);
    Ok((Some(maze.position(at)), clauses.join("; ")))
}

/// The spheres reach the goal, so it is spending or a lack of a way back that loses.
fn of_lost_play(maze: &Maze, meter: &mut Meter) -> Metered<String> {
    meter.reserve(maze.codes.len())?;
    let mut easier = maze.clone();
    let mut can_be_won = |spent: u64| {
        easier.spent = spent;
        meter.scoped(|meter| general::can_be_won(&easier, meter))
    };
    if !can_be_won(0)? {
        return Ok("all that the goal needs can be reached, but not in one play: one-way cells or teleporters leave no way back".into());
    }
    let mut spent = maze.spent;
    for kind in kinds_in(maze.spent) {
        if !can_be_won(spent & !kind.bit())? {
            spent &= !kind.bit();
        }
    }
    let names = kinds_in(spent).map(|kind| maze.kind_name(kind)).filter(|name| name != words::UNNAMED);
    let of_kind =
        Some(words::list(names)).filter(|names| !names.is_empty()).map(|names| format!(" of kind {names}"));
    Ok(format!(
        "the keys{} run out: every way to the goal spends more of them than can be had by then",
        of_kind.unwrap_or_default()
    ))
}

/// For each cell, the way to it through the fewest doors that never open: that number, and the last such door.
struct Barriers(Vec<(u32, u32)>);

impl Barriers {
    fn of(maze: &Maze, spheres: &Spheres, meter: &mut Meter) -> Metered<Self> {
        let (mut ways, mut queue) = (meter.filled((UNREACHED, 0), maze.codes.len())?, VecDeque::new());
        let offer =
            |cell: usize, (count, door): (u32, u32), ways: &mut [(u32, u32)], queue: &mut VecDeque<usize>| {
                let is_shut = code::is_door(maze.codes[cell]) && !spheres.opens(maze.door(cell));
                let way = if is_shut { (count + 1, cell as u32) } else { (count, door) };
                if way.0 < ways[cell].0 {
                    ways[cell] = way;
                    if is_shut { queue.push_back(cell) } else { queue.push_front(cell) }
                }
            };
        maze.entrances().for_each(|cell| offer(cell, (0, 0), &mut ways, &mut queue));
        while let Some(cell) = queue.pop_front() {
            meter.tick(4)?;
            for (_, next) in Direction::ALL.into_iter().filter_map(|way| maze.step(cell, way).ok()) {
                offer(next, ways[cell], &mut ways, &mut queue);
            }
        }
        Ok(Self(ways))
    }

    /// Of some cells out of reach, the one behind the fewest doors, and the door nearest to it.
    fn before(&self, maze: &Maze, cells: &[usize]) -> Option<(usize, Door)> {
        let cell = cells
            .iter()
            .copied()
            .filter(|&cell| (1..UNREACHED).contains(&self.0[cell].0))
            .min_by_key(|&cell| self.0[cell].0)?;
        Some((cell, maze.door(self.0[cell].1 as usize)))
    }
}
