//! The findings that do not by themselves spoil a level.

use std::collections::BTreeSet;

use super::finding::{Code, Finding};
use super::spheres::Spheres;
use super::words;
use crate::budget::{Meter, Metered};
use crate::maze::{Direction, Edge, Goal, Kind, KindSet, Lock, Maze, code};
use crate::translate::{Assumption, Grid};

/// Also for sorting and printing it, which follows any stop.
const WORK_BY_FINDING: usize = 64;
/// For a lock in a map and in a list, with its cells.
const BYTES_BY_LOCK: usize = 256;

/// A door or a locked exit.
struct Locked<'a> {
    lock: &'a Lock,
    /// In order. For a door on an edge, the two on either side.
    cells: Vec<usize>,
    thing: LockedThing,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum LockedThing {
    Door,
    EdgeDoor,
    Teleporter,
    Exit,
}

struct Warnings<'a> {
    maze: &'a Maze,
    findings: &'a mut Vec<Finding>,
}

pub fn find(maze: &Maze, spheres: &Spheres, findings: &mut Vec<Finding>, meter: &mut Meter) -> Metered<()> {
    let before = meter.progress.memory;
    let locks = locks(maze, meter)?;
    let bytes_of_locks = meter.progress.memory - before;
    let mut warnings = Warnings { maze, findings };
    warnings.of_keys(spheres, &locks, meter)?;
    warnings.of_missing_keys(&locks, meter)?;
    warnings.of_bypassed_doors(&locks, meter)?;
    for cell in maze.treasures().filter(|&cell| !spheres.reach(cell)) {
        warnings.add(Code::UnreachableTreasure, cell, "this treasure cannot be reached".into(), meter)?;
    }
    meter.release(bytes_of_locks);
    Ok(())
}

fn locks<'a>(maze: &'a Maze, meter: &mut Meter) -> Metered<Vec<Locked<'a>>> {
    // The id of the door, and the cell.
    let mut door_cells = BTreeSet::<(usize, usize)>::new();
    for cell in maze.cells().filter(|&cell| maze.has_door(cell)) {
        meter.tick(16)?;
        meter.reserve(BYTES_BY_LOCK)?;
        door_cells.insert((maze.door(cell).id, cell));
    }
    let mut locks: Vec<Locked> = Vec::new();
    let mut current = None;
    for &(id, cell) in &door_cells {
        meter.tick(16)?;
        match locks.last_mut() {
            Some(door) if current == Some(id) => door.cells.push(cell),
            _ => {
                let thing =
                    if code::is_door(maze.codes[cell]) { LockedThing::Door } else { LockedThing::Teleporter };
                locks.push(Locked { lock: maze.door(cell).lock, cells: vec![cell], thing })
            }
        }
        current = Some(id);
    }
    meter.reserve((maze.edges.values().flatten().count() + maze.locked_exits.len()) * BYTES_BY_LOCK)?;
    for (&(a, b), lock) in &maze.edges {
        meter.tick(16)?;
        if let Some(lock) = lock {
            locks.push(Locked { lock, cells: vec![a, b], thing: LockedThing::EdgeDoor });
        }
    }
    for (&cell, exit) in &maze.locked_exits {
        meter.tick(16 + exit.lock.parts.len())?;
        locks.push(Locked { lock: &exit.lock, cells: vec![cell], thing: LockedThing::Exit });
    }
    Ok(locks)
}

impl Warnings<'_> {
    fn add(&mut self, code: Code, cell: usize, message: String, meter: &mut Meter) -> Metered<()> {
        meter.tick(WORK_BY_FINDING)?;
        meter.reserve(message.capacity() + 2 * size_of::<Finding>())?;
        meter.push(self.findings, Finding::new(code, Some(self.maze.position(cell)), message))
    }

    fn of_keys(&mut self, spheres: &Spheres, locks: &[Locked], meter: &mut Meter) -> Metered<()> {
        let maze = self.maze;
        let mut missed = [const { Vec::new() }; Kind::COUNT];
        let mut in_locks = KindSet::NONE;
        for locked in locks {
            meter.tick(16)?;
            in_locks |= locked.lock.parts.iter().map(|part| part.kind).collect();
        }
        for (cell, kind) in maze.keys() {
            meter.tick(16)?;
            if !spheres.reach(cell) {
                self.add(
                    Code::UnreachableKey,
                    cell,
                    format!("{} cannot be reached", words::key(maze, kind)),
                    meter,
                )?;
                meter.push(&mut missed[kind.index()], cell)?;
            }
            let drops =
                maze.items(cell).iter().any(|item| item.kind() == Some(kind) && !item.drops().is_empty());
            if !in_locks.has(kind) && maze.goal() != Goal::Collect && !drops {
                self.add(Code::UnusedKey, cell, format!("{} opens no door", words::key(maze, kind)), meter)?;
            }
        }
        for kind in in_locks.iter().filter(|kind| !missed[kind.index()].is_empty()) {
            let opened = meter.scoped(|meter| {
                Spheres::assuming(maze, Assumption { met: KindSet::of(kind), sealed: KindSet::NONE }, meter)
            })?;
            for &cell in missed[kind.index()].iter().filter(|&&cell| opened.reach(cell)) {
                self.add(
                    Code::KeyBehindOwnDoor,
                    cell,
                    format!("{} is behind a door that needs it", words::key(maze, kind)),
                    meter,
                )?;
            }
        }
        Ok(())
    }

    fn of_missing_keys(&mut self, locks: &[Locked], meter: &mut Meter) -> Metered<()> {
        let maze = self.maze;
        let lying = maze.key_counts();
        let held = maze.held_counts();
        let in_walls = maze
            .switches
            .iter()
            .filter(|switch| maze.codes[switch.cell] == code::WALL)
            .map(|switch| KindSet::of(switch.kind));
        let grid = Grid::within(maze, meter)?;
        let set_on: KindSet =
            grid.switchings.values().map(|switching| switching.may_set_on()).chain(in_walls).collect();
        for Locked { lock, cells, thing } in locks {
            meter.tick(16 + lock.parts.len())?;
            for part in &lock.parts {
                let needs = part.needs;
                let count = lying[part.kind.index()] + held[part.kind.index()];
                if count >= needs || part.switches.intersects(set_on) {
                    continue;
                }
                let name =
                    if *thing == LockedThing::Exit { "the exit".into() } else { words::lock(maze, lock) };
                let lack = match (count, lock.parts.len()) {
                    (0, 1) if *thing != LockedThing::Exit => "has no key".into(),
                    (0, _) => {
                        format!("needs {}, and the level has none", words::keys(maze, part.kind, needs))
                    }
                    _ => format!(
                        "needs {}, and the level has only {count}",
                        words::keys(maze, part.kind, needs)
                    ),
                };
                self.add(Code::DoorWithoutKey, cells[0], format!("{name} {lack}"), meter)?;
            }
        }
        Ok(())
    }

    fn of_bypassed_doors(&mut self, locks: &[Locked], meter: &mut Meter) -> Metered<()> {
        let maze = self.maze;
        let doors = || {
            locks.iter().filter(|locked| {
                matches!(locked.thing, LockedThing::Door | LockedThing::EdgeDoor)
                    && !locked.lock.parts.is_empty()
            })
        };
        for kind in doors().map(|door| door.lock.first_kind()).collect::<KindSet>().iter() {
            let sealed = meter.scoped(|meter| {
                Spheres::assuming(maze, Assumption { met: KindSet::NONE, sealed: KindSet::of(kind) }, meter)
            })?;
            let mut first = None;
            let mut count = 0;
            for Locked { lock, cells, thing } in doors().filter(|door| door.lock.first_kind() == kind) {
                meter.tick(16 * cells.len())?;
                let has_both_sides = if *thing == LockedThing::EdgeDoor {
                    cells.iter().all(|&cell| sealed.reach(cell))
                } else {
                    is_bypassed(maze, &sealed, cells)
                };
                if has_both_sides {
                    first.get_or_insert((lock, cells[0]));
                    count += 1;
                }
            }
            if let Some((lock, cell)) = first {
                let more = if count > 1 {
                    format!(", and so can those of {} of its kind", words::count(count - 1, "more door"))
                } else {
                    String::new()
                };
                let message =
                    format!("both sides of {} can be reached without its key{more}", words::lock(maze, lock));
                self.add(Code::BypassedDoor, cell, message, meter)?;
            }
        }
        Ok(())
    }
}

/// Whether a door has open cells on more than one side, and all are reached while its kind is sealed.
/// A door in line behind it counts as a side; one that only widens it does not.
fn is_bypassed(maze: &Maze, sealed: &Spheres, cells: &[usize]) -> bool {
    let mut sides = [false; 4];
    for (cell, way) in cells.iter().flat_map(|&cell| Direction::ALL.map(|way| (cell, way))) {
        let beside = maze.beside(cell, way);
        let is_wall = maze.codes[beside] == code::WALL || maze.edge(cell, beside) == Some(Edge::Wall);
        if is_wall || maze.codes[beside] == maze.codes[cell] {
            continue;
        }
        if !sealed.reach(beside) {
            return false;
        }
        sides[way as usize] = true;
    }
    let is_alone = cells.iter().all(|&cell| {
        Direction::ALL
            .iter()
            .map(|&way| maze.beside(cell, way))
            .all(|beside| maze.codes[beside] != maze.codes[cell] || cells.binary_search(&beside).is_ok())
    });
    (sides[0] && sides[1])
        || (sides[2] && sides[3])
        || (is_alone && sides.iter().filter(|&&side| side).count() > 1)
}
