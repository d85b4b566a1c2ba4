//! Which features a maze uses.

use crate::maze::{Edge, Item, Kind, Maze, SwitchMode, code, kinds_in};
use crate::task::{Feature, Features};

/// Looks at no cell, unless keys are spent.
pub fn features_of(maze: &Maze) -> Features {
    // No `..` here: a new field of a maze must not compile until it has its feature.
    let Maze {
        height: _,
        width: _,
        goal: _,
        held: _,
        names: _,
        unknown_cells: _,
        special_doors: _,
        codes,
        starts,
        spent,
        locked_exits,
        special_items,
        edges,
        teleporters,
        has_one_ways,
        switches,
    } = maze;
    let (spent, scarce) =
        if *spent == 0 { (0, 0) } else { (spent & maze.door_kinds(), spent & scarce_kinds(maze)) };
    let mut features = Features::NONE
        .with(Feature::SeveralWalkers, starts.len() > 1)
        .with(Feature::LockedExits, !locked_exits.is_empty())
        .with(Feature::Edges, !edges.is_empty())
        .with(Feature::Switches, !switches.is_empty())
        .with(Feature::SwitchesOff, switches.iter().any(|switch| switch.mode != SwitchMode::On))
        .with(Feature::OneWayCells, *has_one_ways)
        .with(Feature::Teleporters, !teleporters.is_empty())
        .with(Feature::SpentExitKeys, locked_exits.values().any(|exit| exit.lock.kinds() & spent != 0));
    for lock in maze.special_locks() {
        features = features
            .with(Feature::CountedKeys, lock.parts.iter().any(|part| part.needs > 1))
            .with(Feature::CompoundLocks, lock.parts.len() > 1)
            .with(Feature::ShuttingLocks, lock.shut_by != 0);
    }
    for (&cell, items) in special_items {
        features = features
            .with(Feature::SharedCells, items.len() > 1 || !code::is_key(codes[cell]))
            .with(Feature::DroppedKeys, items.iter().copied().any(|item| Item::drops(item) != 0));
    }
    // A paid door stays open, which only differs from a kept key's door if something can be lost.
    features.with(
        Feature::SpentKeys,
        if features.are_within(Features::MONOTONE) { scarce != 0 } else { spent != 0 },
    )
}

/// The kinds of which a key that is spent could be missed: those of several doors, unless there are keys in hand for
/// them all.
fn scarce_kinds(maze: &Maze) -> u64 {
    let mut first_door = [None; Kind::COUNT];
    let mut owed = [0u64; Kind::COUNT];
    let mut shared = 0;
    let on_cells = maze.cells().filter(|&cell| code::is_door(maze.codes[cell])).map(|cell| maze.door(cell));
    let on_edge =
        |&(a, b): &(usize, usize)| if let Edge::Door(door) = maze.edge(a, b)? { Some(door) } else { None };
    for door in on_cells.chain(maze.edges.keys().filter_map(on_edge)) {
        for part in &door.lock.parts {
            owed[part.kind.index()] += u64::from(part.needs);
            shared |= if *first_door[part.kind.index()].get_or_insert(door.id) == door.id {
                0
            } else {
                part.kind.bit()
            };
        }
    }
    let held = maze.held_counts();
    kinds_in(shared)
        .filter(|kind| owed[kind.index()] > held[kind.index()].into())
        .fold(0, |kinds, kind| kinds | kind.bit())
}
