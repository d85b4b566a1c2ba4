//! Some legal route where no move can hurt. For one walker, the time is linear in the cells and the route.
//!
//! A breadth-first flood in which doors wait for their keys leaves a tree for each walker, and an order of
//! finds. Every door on the tree's way to a find was opened by earlier finds, so walking the tree from find
//! to find, in that order, is legal. Finds that the goal does not depend on are left out.

use rustc_hash::FxHashMap;

use crate::budget::{Meter, Metered};
use crate::maze::{Direction, Goal, Kind, KindSet, Lock, Route};
use crate::task::{Features, Holdings, features};
use crate::translate::{Assumption, Grid, RelaxedFlood, Step, WORK_BY_LOOKUP};

/// Every step must have a way back, and every gate stay open.
pub const ACCEPTS: Features = features! {
    SeveralWalkers, CountedKeys, CompoundLocks, LockedExits, SharedCells, Edges, Switches, SwitchSets,
    ManyKinds,
};

/// In the tree, a cell that is no start has this, and the direction that entered it.
const ENTERED: u8 = 4;
/// It is on the way to a find that is needed.
const NEEDED: u8 = 8;
/// It is on the way to where its walker stands.
const TRODDEN: u8 = 16;

/// A cell where a key was picked up or a switch fired, and the kinds that this may have opened.
struct Find {
    cell: usize,
    kinds: KindSet,
}

pub fn exists(grid: &Grid, meter: &mut Meter) -> Metered<bool> {
    Ok(explore(grid, &mut meter.zeroed(grid.maze.codes.len())?, meter)?.is_some())
}

/// `None` if the goal cannot be met.
pub fn first_route(grid: &Grid, meter: &mut Meter) -> Metered<Option<Route>> {
    let maze = grid.maze;
    let mut tree = meter.zeroed(grid.maze.codes.len())?;
    let Some(mut finds) = explore(grid, &mut tree, meter)? else { return Ok(None) };
    keep_needed(grid, &mut tree, &mut finds, meter)?;
    // By start, where its walker stands if it has moved.
    let mut places = FxHashMap::default();
    let mut route = Route::default();
    let mut last_start = None;
    let mut descent = Vec::new();
    for Find { cell, .. } in finds {
        let mut fork = cell;
        while let Some(step) = step_into(grid, &tree, fork).filter(|_| tree[fork] & TRODDEN == 0) {
            meter.push(&mut descent, step.direction)?;
            tree[fork] |= TRODDEN;
            fork = step.from;
        }
        let mut start = if let [only] = maze.starts[..] { only } else { fork };
        while let Some(step) = step_into(grid, &tree, start) {
            meter.tick(1)?;
            start = step.from;
        }
        meter.grow_map(&mut places, 1)?;
        let mut place = places.insert(start, cell).unwrap_or(start);
        let moves = route.extend_from(maze.position(place), last_start.replace(start) == Some(start));
        let before = moves.len();
        while let Some(step) = step_into(grid, &tree, place).filter(|_| place != fork) {
            meter.push(moves, step.direction.opposite())?;
            tree[place] &= !TRODDEN;
            place = step.from;
        }
        meter.grow(moves, descent.len())?;
        moves.extend(descent.drain(..).rev());
        meter.tick(4 + moves.len() - before)?;
    }
    Ok(Some(route.without_empty_legs()))
}

/// Keeps the last find, and each that may have opened a gate on the way to one that is kept.
fn keep_needed(grid: &Grid, tree: &mut [u8], finds: &mut Vec<Find>, meter: &mut Meter) -> Metered<()> {
    let openers = |lock: &Lock| {
        lock.parts.iter().map(|part| part.switches | KindSet::of(part.kind)).collect::<KindSet>()
    };
    let mut wanted = match grid.maze.goal() {
        Goal::Collect => KindSet::ALL,
        _ => finds.last().and_then(|last| grid.exit(last.cell)).map_or(KindSet::NONE, openers),
    };
    let mut kept = Vec::new();
    while let Some(find) = finds.pop() {
        if !kept.is_empty() && !find.kinds.intersects(wanted) {
            continue;
        }
        let mut cell = find.cell;
        while let Some(step) = step_into(grid, tree, cell).filter(|_| tree[cell] & NEEDED == 0) {
            meter.tick(1)?;
            if grid.may_have_gates(step) {
                meter.tick(WORK_BY_LOOKUP)?;
                wanted |= grid.gates(step).map(|gate| openers(gate.lock)).collect();
            }
            tree[cell] |= NEEDED;
            cell = step.from;
        }
        meter.push(&mut kept, find)?;
    }
    finds.extend(kept.into_iter().rev());
    Ok(())
}

/// `None` for a start.
fn step_into(grid: &Grid, tree: &[u8], cell: usize) -> Option<Step> {
    let direction = Direction::from_index(tree[cell] % ENTERED);
    (tree[cell] & ENTERED != 0).then(|| Step {
        from: grid.maze.beside(cell, direction.opposite()),
        direction,
        to: cell,
    })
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
    while (is_escape || !missing.is_empty())
        && let Some((cell, entered_by)) = flood.next(meter)?
    {
        tree[cell] = entered_by.map_or(0, |direction| ENTERED + direction as u8);
        if !grid.may_have_effect(cell) {
            continue;
        }
        let is_news = |kind: &Kind| {
            flood.relaxation.inventory.keys(*kind) < most_needed[kind.index()] || missing.has(*kind)
        };
        let keys = maze.items(cell).iter().filter_map(|item| item.kind()).filter(is_news);
        let keys: KindSet = keys.collect();
        let kinds = keys | flood.take(cell);
        let is_exit = is_escape && grid.exit(cell).is_some();
        missing &= !keys;
        if !kinds.is_empty() {
            meter.push(&mut finds, Find { cell, kinds })?;
            flood.try_gates(meter)?;
        }
        if is_exit {
            meter.push(&mut exits, cell)?;
        }
        // Only a find can open an exit that was reached before.
        let to_try = &exits[if kinds.is_empty() { exits.len() - usize::from(is_exit) } else { 0 }..];
        meter.tick(WORK_BY_LOOKUP * (1 + to_try.len()))?;
        if let Some(&cell) =
            to_try.iter().find(|&&exit| grid.exit(exit).is_some_and(|lock| flood.relaxation.meets(lock)))
        {
            meter.push(&mut finds, Find { cell, kinds: KindSet::NONE })?;
            return Ok(Some(finds));
        }
    }
    Ok((!is_escape && missing.is_empty()).then_some(finds))
}
