//! Why no play meets the goal, although all that it needs lies in some sphere.
//!
//! The rules that can hurt are taken out one by one, as long as the level stays unbeatable. Those that are left
//! are the cause.

use std::sync::Arc;

use super::shortage::{Shortage, shortage};
use super::words;
use crate::budget::{Meter, Metered};
use crate::maze::{Item, KindSet, Maze, Position, SwitchMode, order};
use crate::message;
use crate::message::Message;
use crate::solve::Solvable;
use crate::translate::Translation;

pub fn cause(maze: &Maze, meter: &mut Meter) -> Metered<(Option<Position>, Message)> {
    meter.reserve(2 * maze.codes.len())?;
    let mut least = maze.clone();
    let mut take_out = |rule: &dyn Fn(&mut Maze)| {
        let mut easier = least.clone();
        rule(&mut easier);
        if easier != least && meter.scoped(|meter| Solvable::of(&easier, meter))?.is_none() {
            least = easier;
        }
        Ok(())
    };
    take_out(&|maze| maze.spent = KindSet::NONE)?;
    take_out(&never_shut)?;
    take_out(&never_drop)?;
    for kind in (maze.spent & maze.door_kinds()).iter() {
        take_out(&|maze| maze.spent.remove(kind))?;
    }
    let translation = Translation::new(&least, meter)?;
    let kinds = translation.task.kinds;
    let task = &translation.task;
    let lost = kinds.spent | kinds.dropped;
    let shortage = if lost.is_empty() { None } else { shortage(task, lost, meter)? };
    Ok(match shortage {
        Some(shortage) => of_shortage(&translation, &shortage),
        None if !kinds.volatile_switches.is_empty() => of_switches(&least, kinds.volatile_switches),
        None if !lost.is_empty() => {
            (None, "the keys run out: every way to the goal loses more of them than can be had by then".into())
        }
        None => (
            None,
            "all that the goal needs can be reached, but not in one play: one-way cells or teleporters leave no way back".into(),
        ),
    })
}

fn never_shut(maze: &mut Maze) {
    maze.switches.retain(|switch| switch.mode != SwitchMode::Off);
    for switch in &mut maze.switches {
        switch.mode = SwitchMode::On;
    }
    let doors = maze
        .special_doors
        .values_mut()
        .filter(|door| !door.lock.shut_by.is_empty())
        .map(|door| Arc::make_mut(&mut door.lock));
    let exits = maze.locked_exits.values_mut().map(|exit| &mut exit.lock);
    for lock in doors.chain(exits).chain(maze.edges.values_mut().flatten()) {
        lock.shut_by = KindSet::NONE;
    }
}

fn never_drop(maze: &mut Maze) {
    for item in maze.special_items.values_mut().flatten() {
        if let Item::Key { drops, .. } = item {
            *drops = KindSet::NONE;
        }
    }
}

fn of_shortage(translation: &Translation, shortage: &Shortage) -> (Option<Position>, Message) {
    let maze = translation.grid.maze;
    let kind = shortage.kind;
    let (noun, cell) = match shortage.gate {
        Some(gate) => (if gate.is_exit { "the-exit" } else { "the-plain-door" }, gate.place),
        None => ("the-exit", translation.cells[shortage.site as usize]),
    };
    let keys = match &*maze.kind_name(kind) {
        words::UNNAMED => message!("all-the-keys"),
        name => message!("keys-of-kind", name),
    };
    let mut droppers = Vec::new();
    for (&cell, items) in &maze.special_items {
        let kinds = items.iter().filter(|item| item.drops().has(kind)).filter_map(|item| item.kind());
        droppers.extend(kinds.map(|dropper| (cell, dropper)));
    }
    order::sort_by(&mut droppers, Ord::cmp);
    let named =
        Message::list(droppers.iter().map(|&(cell, key)| words::at(words::key(maze, key), maze, cell)));
    let how = message!("how-keys-are-lost", count = droppers.len(), droppers = named);
    let left =
        shortage.keys_left.iter().map(|&site| maze.place(translation.cells[site as usize]).to_string());
    let rest = message!("keys-left", count = shortage.keys_left.len(), places = Message::list(left));
    let gate = words::at(message!(noun), maze, cell);
    (Some(maze.position(cell)), message!("keys-run-out", keys, gate, rest, how))
}

fn of_switches(maze: &Maze, kinds: KindSet) -> (Option<Position>, Message) {
    let volatile = maze.switches.iter().filter(|switch| kinds.has(switch.kind));
    let mut places: Vec<Position> = volatile.map(|switch| maze.position(switch.cell)).collect();
    places.sort_unstable();
    places.dedup();
    let listed = Message::list(places.iter().map(|&at| maze.maps.locate(at).to_string()));
    let words = message!("switches-never-suit", count = places.len(), places = listed);
    (places.first().copied(), words)
}
