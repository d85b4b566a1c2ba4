//! The findings that do not by themselves spoil a level.

use std::collections::BTreeMap;

use super::spheres::Spheres;
use super::{Code, Finding, words};
use crate::budget::{Meter, Metered};
use crate::maze::{Direction, Goal, Kind, Maze, code};

pub fn find(maze: &Maze, spheres: &Spheres, findings: &mut Vec<Finding>, meter: &mut Meter) -> Metered<()> {
    // By kind: the cells of its keys, and those of each of its doors.
    let mut kinds = BTreeMap::<Kind, (Vec<usize>, BTreeMap<usize, Vec<usize>>)>::new();
    for cell in maze.cells().filter(|&cell| maze.codes[cell] >= code::KEY) {
        meter.tick(16)?;
        meter.reserve(256)?;
        let (keys, doors) = kinds.entry(code::kind(maze.codes[cell])).or_default();
        if code::is_key(maze.codes[cell]) { keys } else { doors.entry(maze.door(cell).id).or_default() }
            .push(cell);
    }
    let mut report = |code: Code, cell: usize, message: String| {
        findings.push(Finding::new(code, Some(maze.position(cell)), message))
    };
    let switches = maze.switch_kinds();
    for (kind, (keys, doors)) in kinds {
        let (key, door, count) = (
            words::key(maze, kind),
            words::door(maze, kind),
            keys.len() as u32 + maze.held_counts()[kind.index()],
        );
        let lost: Vec<usize> = keys.iter().copied().filter(|&cell| !spheres.reach(cell)).collect();
        lost.iter().for_each(|&cell| report(Code::UnreachableKey, cell, format!("{key} cannot be reached")));
        if doors.is_empty() {
            keys.iter()
                .filter(|_| maze.goal() != Goal::Collect)
                .for_each(|&cell| report(Code::UnusedKey, cell, format!("{key} opens no door")));
            continue;
        }
        if !lost.is_empty() {
            let opened = meter.scoped(|meter| Spheres::supposing(maze, kind.bit(), 0, meter))?;
            let behind = lost.iter().filter(|&&cell| opened.reach(cell));
            behind.for_each(|&cell| {
                report(Code::KeyBehindOwnDoor, cell, format!("{key} is behind a door that needs it"))
            });
        }
        let sealed = meter.scoped(|meter| Spheres::supposing(maze, 0, kind.bit(), meter))?;
        for (first, cells) in doors {
            let needs = maze.door(first).needs;
            if count < needs && maze.door(first).switches & switches == 0 {
                let lack = if count == 0 {
                    "has no key".into()
                } else {
                    format!("needs {needs} keys, and the level has only {count}")
                };
                report(Code::DoorWithoutKey, first, format!("{door} {lack}"));
            }
            if is_bypassed(maze, &sealed, &cells) {
                report(
                    Code::BypassedDoor,
                    first,
                    format!("both sides of {door} can be reached without its key"),
                );
            }
        }
    }
    for cell in maze.cells_of(code::TREASURE).filter(|&cell| !spheres.reach(cell)) {
        meter.reserve(128)?;
        report(Code::UnreachableTreasure, cell, "this treasure cannot be reached".into());
    }
    Ok(())
}

/// Whether a door has open cells on more than one side, and all are reached while its kind is sealed.
/// A door in line behind it counts as a side; one that only widens it does not.
fn is_bypassed(maze: &Maze, sealed: &Spheres, cells: &[usize]) -> bool {
    let mut sides = [false; 4];
    for (cell, way) in cells.iter().flat_map(|&cell| Direction::ALL.map(|way| (cell, way))) {
        let beside = maze.beside(cell, way);
        if maze.codes[beside] == code::WALL || maze.codes[beside] == maze.codes[cell] {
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
