//! Some legal route, in linear time, when keys are kept and moves are reversible.
//!
//! A breadth-first flood in which doors wait for their keys leaves a tree for each walker, and an order of
//! finds. Every door on the tree's way to a find was opened by earlier finds, so walking the tree from find
//! to find, in that order, is legal. Finds that the goal does not depend on are left out.

use std::collections::VecDeque;

use crate::budget::{Meter, Metered};
use crate::maze::{Direction, Goal, Kind, Maze, Route, bits, code};

/// In the tree, a cell holds one of these, or `ENTERED` plus the direction that entered it.
const UNSEEN: u8 = 0;
const ROOT: u8 = 1;
const ENTERED: u8 = 4;

/// A cell where a key was picked up or a switch fired, and the kinds that this may have opened.
struct Find {
    cell: usize,
    kinds: u64,
}

/// `None` if the goal cannot be met.
pub fn any_route(maze: &Maze, meter: &mut Meter) -> Metered<Option<Route>> {
    let mut tree = meter.filled(UNSEEN, maze.codes.len())?;
    let Some(finds) = explore(maze, &mut tree, meter)? else { return Ok(None) };
    let mut wanted = if maze.goal() == Goal::Collect { u64::MAX } else { 0 };
    let mut visits = Vec::new();
    for find in finds.iter().rev() {
        if visits.is_empty() || find.kinds & wanted != 0 {
            let (root, way) = way_from_root(maze, &tree, find.cell, &mut wanted, meter)?;
            visits.push((root, way));
        }
    }
    // By walker: the way from its start to where it stands, and that place.
    let mut stands: Vec<(&[Direction], usize)> = maze.starts.iter().map(|&start| (&[][..], start)).collect();
    let (mut route, mut last_walker) = (Route::default(), None);
    for (walker, way) in visits.iter().rev() {
        let (before, place) = stands[*walker];
        let shared = before.iter().zip(way).take_while(|(a, b)| a == b).count();
        if shared < before.len().max(way.len()) {
            let moves =
                route.extend_from(maze.position(place), last_walker.replace(*walker) == Some(*walker));
            meter.grow(moves, before.len() + way.len() - 2 * shared)?;
            moves.extend(
                before[shared..]
                    .iter()
                    .rev()
                    .map(|direction| direction.opposite())
                    .chain(way[shared..].iter().copied()),
            );
        }
        stands[*walker] =
            (way, way.iter().fold(maze.starts[*walker], |cell, &direction| maze.beside(cell, direction)));
    }
    Ok(Some(route))
}

/// The finds in order, up to the one that meets the goal.
fn explore(maze: &Maze, tree: &mut [u8], meter: &mut Meter) -> Metered<Option<Vec<Find>>> {
    let (is_escape, mut missing) = (maze.goal() == Goal::Escape, maze.key_kinds());
    let most_needed = maze.special_doors.values().map(|door| door.needs).max().unwrap_or(1);
    let (mut keys, mut fired, mut finds) = (maze.held_counts(), 0, Vec::new());
    let mut waiting: Vec<Vec<u32>> = vec![Vec::new(); Kind::COUNT];
    let is_new = |&start: &usize| std::mem::replace(&mut tree[start], ROOT) == UNSEEN;
    let mut queue: VecDeque<u32> =
        maze.starts.iter().copied().filter(is_new).map(|start| start as u32).collect();
    while (is_escape || missing != 0)
        && let Some(cell) = queue.pop_front()
    {
        meter.tick(2)?;
        let (cell, byte) = (cell as usize, maze.codes[cell as usize]);
        if code::is_door(byte) {
            let door = maze.door(cell);
            if !door.yields_to(&keys, fired) {
                meter.push(&mut waiting[door.kind.index()], cell as u32)?;
                continue;
            }
        }
        let mut kinds = maze.trigger(cell) & !fired;
        fired |= kinds;
        let mut wakes = if kinds == 0 { 0 } else { u64::MAX };
        if code::is_key(byte) {
            let kind = code::kind(byte);
            if keys[kind.index()] < most_needed || missing & kind.bit() != 0 {
                (kinds, wakes, missing) = (kinds | kind.bit(), wakes | kind.bit(), missing & !kind.bit());
                keys[kind.index()] += 1;
            }
        }
        if kinds != 0 || (is_escape && byte == code::EXIT) {
            meter.push(&mut finds, Find { cell, kinds })?;
            if is_escape && byte == code::EXIT {
                return Ok(Some(finds));
            }
            bits(wakes).for_each(|kind| queue.extend(waiting[kind].drain(..)));
        }
        for direction in Direction::ALL {
            let next = maze.beside(cell, direction);
            if maze.codes[next] != code::WALL && tree[next] == UNSEEN {
                tree[next] = ENTERED + direction as u8;
                queue.push_back(next as u32);
            }
        }
    }
    Ok((!is_escape && missing == 0).then_some(finds))
}

/// The walker whose tree holds a cell, and the moves from its start. Adds the doors on the way to `wanted`.
fn way_from_root(
    maze: &Maze,
    tree: &[u8],
    mut cell: usize,
    wanted: &mut u64,
    meter: &mut Meter,
) -> Metered<(usize, Vec<Direction>)> {
    let mut way = Vec::new();
    while tree[cell] != ROOT {
        if code::is_door(maze.codes[cell]) {
            *wanted |= maze.door(cell).switches;
        }
        let direction = Direction::ALL[usize::from(tree[cell] - ENTERED)];
        meter.tick(1)?;
        meter.push(&mut way, direction)?;
        cell = maze.beside(cell, direction.opposite());
    }
    way.reverse();
    Ok((maze.starts.iter().position(|&start| start == cell).unwrap_or(0), way))
}
