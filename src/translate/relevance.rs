//! Takes out of a maze the rules that no play can meet, or that change nothing, so that they cost no engine its speed.

use std::sync::Arc;

use super::features::features_of;
use super::flood::{Assumption, RelaxedFlood};
use super::grid::{Grid, WORK_BY_LOOKUP};
use crate::budget::{Meter, Metered};
use crate::maze::{Direction, Goal, Item, KindSet, Lock, Maze, SwitchMode, bytes_of, code};

/// A maze with the same plays and fewer features, on the account. `None` if there is none, or if the goal needs something
/// out of reach.
pub fn without_idle_rules(maze: &Maze, meter: &mut Meter) -> Metered<Option<Maze>> {
    let simpler = meter.scoped(|meter| {
        let is_used = cells_in_use(maze, meter)?;
        meter.tick(4 * maze.codes.len() + bytes_of(maze) / 4)?;
        let kinds: KindSet = maze.keys().filter(|key| is_used[key.0]).map(|key| key.1).collect();
        let is_in_reach = match maze.goal() {
            Goal::Escape => true,
            Goal::Collect => kinds == maze.key_kinds(),
            Goal::Loot => maze.treasures().all(|cell| is_used[cell]),
        };
        if !is_in_reach || bytes_of(maze) > meter.spare_memory() / 4 {
            return Ok(None);
        }
        let mut simpler = maze.clone();
        wall_up(&mut simpler, &is_used);
        drop_idle_effects(&mut simpler, kinds);
        Ok((features_of(&simpler) != features_of(maze)).then_some(simpler))
    })?;

    meter.reserve(simpler.as_ref().map_or(0, bytes_of))?;
    Ok(simpler)
}

/// By cell, whether a walker may stand on it, or be teleported from it.
fn cells_in_use(maze: &Maze, meter: &mut Meter) -> Metered<Vec<bool>> {
    let grid = Grid::within(maze, meter)?;
    let mut is_used: Vec<bool> = meter.zeroed(maze.codes.len())?;
    let mut flood = RelaxedFlood::new(&grid, Assumption::default(), meter)?;
    while let Some((cell, _)) = flood.next(meter)? {
        is_used[cell] = true;
        if grid.may_have_effect(cell) {
            meter.tick(16)?;
            flood.take(cell);
            flood.try_gates(meter)?;
        }
    }
    meter.tick(4 * WORK_BY_LOOKUP * maze.teleporters.len())?;
    let is_entered = |&cell: &usize| {
        let is_beside = Direction::ALL.iter().any(|&side| is_used[maze.beside(cell, side)]);
        let may_open = grid.teleporter_gate(cell).is_none_or(|gate| flood.relaxation.meets(gate.lock));
        (is_beside || maze.starts_outside()) && may_open && is_used[maze.teleporters[&cell]]
    };
    for cell in meter.collect(maze.teleporters.keys().copied().filter(is_entered))? {
        is_used[cell] = true;
    }
    // One that is only landed on keeps its way out, which must lead to a cell.
    let lacks_target = |(&cell, &target): (&usize, &usize)| is_used[cell] && !is_used[target];
    if maze.teleporters.iter().any(lacks_target) {
        is_used.fill(true);
    }
    Ok(is_used)
}

fn wall_up(maze: &mut Maze, is_used: &[bool]) {
    let mut switches = std::mem::take(&mut maze.switches);
    switches.retain(|switch| match maze.codes[switch.cell] {
        code::WALL => Direction::ALL.iter().any(|&side| is_used[maze.beside(switch.cell, side)]),
        _ => is_used[switch.cell],
    });
    maze.switches = switches;
    for (byte, &is_used) in maze.codes.iter_mut().zip(is_used) {
        *byte = if is_used { *byte } else { code::WALL };
    }
    maze.has_one_ways = maze.has_one_ways && maze.codes.iter().any(|&byte| code::is_one_way(byte));
    maze.special_doors.retain(|&cell, _| is_used[cell]);
    maze.special_items.retain(|&cell, _| is_used[cell]);
    maze.locked_exits.retain(|&cell, _| is_used[cell]);
    maze.teleporters.retain(|&cell, _| is_used[cell]);
    maze.edges.retain(|&(a, b), _| is_used[a] && is_used[b]);
}

/// The switches that no lock heeds, the locks' conditions that always hold, and the drops of what no lock wants or nobody has.
fn drop_idle_effects(maze: &mut Maze, lying: KindSet) {
    if maze.goal() != Goal::Escape {
        maze.locked_exits.retain(|_, exit| exit.blocks);
    }
    let plain = maze.plain_door_kinds();
    let parts = || maze.special_locks().flat_map(|lock| &lock.parts);
    let heeded = plain | maze.shutting_kinds() | parts().map(|part| part.switches).collect();
    let wanted = plain | parts().map(|part| part.kind).collect();
    let may_be_on = maze
        .switches
        .iter()
        .filter(|switch| switch.mode != SwitchMode::Off || maze.codes[switch.cell] == code::WALL);
    let set_on: KindSet = may_be_on.map(|switch| switch.kind).collect();
    maze.switches.retain(|switch| (heeded & set_on).has(switch.kind));

    let had = lying | maze.held.iter().copied().collect();
    for item in maze.special_items.values_mut().flatten() {
        if let Item::Key { drops, .. } = item {
            *drops &= wanted & had;
        }
    }

    let is_idle = |lock: &mut Lock| {
        lock.shut_by &= set_on;
        lock == Lock::NONE
    };
    maze.edges.retain(|_, lock| !lock.as_mut().is_some_and(is_idle));
    maze.locked_exits.retain(|_, exit| !is_idle(&mut exit.lock));
    let Maze { special_doors, special_items, codes, .. } = maze;
    special_doors.retain(|&cell, door| {
        let is_gone = !door.lock.shut_by.is_empty() && is_idle(Arc::make_mut(&mut door.lock));
        if is_gone && codes[cell] != code::TELEPORTER {
            let items = special_items.get(&cell).map_or(&[][..], Vec::as_slice);
            let key = items.iter().find_map(|item| item.kind()).map(code::of_key);
            codes[cell] = key.unwrap_or(if items.is_empty() { code::FLOOR } else { code::TREASURE });
        }
        !is_gone
    });
}
