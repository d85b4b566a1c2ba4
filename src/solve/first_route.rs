//! Some legal route, in linear time, where no move can hurt.
//!
//! A breadth-first flood in which doors wait for their keys leaves a tree for each walker, and an order of
//! finds. Every door on the tree's way to a find was opened by earlier finds, so walking the tree from find
//! to find, in that order, is legal. Finds that the goal does not depend on are left out.

use crate::budget::{Meter, Metered};
use crate::maze::{Direction, Goal, Kind, Route};
use crate::task::{Feature, Holdings};
use crate::translate::{Assumption, Grid, RelaxedFlood, Step};

pub const fn supports(feature: Feature) -> bool {
    feature.is_harmless()
}

/// In the tree, a cell holds this, or `ENTERED` plus the direction that entered it.
const ROOT: u8 = 0;
const ENTERED: u8 = 4;

/// A cell where a key was picked up or a switch fired, and the kinds that this may have opened.
struct Find {
    cell: usize,
    kinds: u64,
}

/// `None` if the goal cannot be met.
pub fn first_route(grid: &Grid, meter: &mut Meter) -> Metered<Option<Route>> {
    let maze = grid.maze;
    let mut tree = meter.zeroed(grid.maze.codes.len())?;
    let Some(finds) = explore(grid, &mut tree, meter)? else { return Ok(None) };
    let mut wanted = if maze.goal() == Goal::Collect { u64::MAX } else { 0 };
    if let Some(lock) = finds.last().and_then(|last| grid.exit(last.cell)) {
        wanted |= lock.parts.iter().fold(0, |kinds, part| kinds | part.switches);
    }
    let mut visits = Vec::new();
    for find in finds.iter().rev() {
        if visits.is_empty() || find.kinds & wanted != 0 {
            let (root, way) = way_from_root(grid, &tree, find.cell, &mut wanted, meter)?;
            visits.push((root, way));
        }
    }
    // By walker: the way from its start to where it stands, and that place.
    let mut stands: Vec<(&[Direction], usize)> = maze.starts.iter().map(|&start| (&[][..], start)).collect();
    let mut route = Route::default();
    let mut last_walker = None;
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
fn explore(grid: &Grid, tree: &mut [u8], meter: &mut Meter) -> Metered<Option<Vec<Find>>> {
    let maze = grid.maze;
    let mut flood = RelaxedFlood::new(grid, Assumption::default(), meter)?;
    let is_escape = maze.goal() == Goal::Escape;
    let mut missing = maze.key_kinds();
    let most_needed = maze.largest_needs();
    let mut finds = Vec::new();
    let mut exits = Vec::new();
    while (is_escape || missing != 0)
        && let Some(arrival) = flood.next(meter)?
    {
        let cell = arrival.cell as usize;
        tree[cell] = arrival.by.map_or(ROOT, |direction| ENTERED + direction as u8);
        if !grid.may_have_effect(cell) {
            continue;
        }
        let is_news = |kind: &Kind| {
            flood.relaxation.inventory.keys(*kind) < most_needed[kind.index()] || missing & kind.bit() != 0
        };
        let keys = maze.items(cell).iter().filter_map(|item| item.kind()).filter(is_news);
        let keys = keys.fold(0, |kinds, kind| kinds | kind.bit());
        let kinds = keys | flood.take(cell);
        let is_exit = is_escape && grid.exit(cell).is_some();
        missing &= !keys;
        if kinds != 0 {
            meter.push(&mut finds, Find { cell, kinds })?;
            flood.try_gates(meter)?;
        }
        if is_exit {
            meter.push(&mut exits, cell)?;
        }
        // Only a find can open an exit that was reached before.
        let to_try = &exits[if kinds != 0 { 0 } else { exits.len() - usize::from(is_exit) }..];
        meter.tick(to_try.len())?;
        if let Some(&cell) =
            to_try.iter().find(|&&exit| grid.exit(exit).is_some_and(|lock| flood.relaxation.meets(lock)))
        {
            meter.push(&mut finds, Find { cell, kinds: 0 })?;
            return Ok(Some(finds));
        }
    }
    Ok((!is_escape && missing == 0).then_some(finds))
}

/// The walker whose tree holds a cell, and the moves from its start. Adds the doors on the way to `wanted`.
fn way_from_root(
    grid: &Grid,
    tree: &[u8],
    mut cell: usize,
    wanted: &mut u64,
    meter: &mut Meter,
) -> Metered<(usize, Vec<Direction>)> {
    let maze = grid.maze;
    let mut way = Vec::new();
    while tree[cell] != ROOT {
        let direction = Direction::from_index(tree[cell] - ENTERED);
        let step = Step { from: maze.beside(cell, direction.opposite()), direction, to: cell };
        if grid.may_have_gates(step) {
            *wanted |= grid
                .gates(step)
                .flat_map(|gate| &gate.lock.parts)
                .fold(0, |kinds, part| kinds | part.switches);
        }
        meter.tick(1)?;
        meter.push(&mut way, direction)?;
        cell = step.from;
    }
    way.reverse();
    Ok((maze.starts.iter().position(|&start| start == cell).unwrap_or(0), way))
}
