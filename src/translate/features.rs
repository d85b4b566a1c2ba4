//! Which features a maze uses.

use super::stairs::are_stairs;
use crate::maze::{Edge, Kind, KindSet, Maze, SwitchMode, code};
use crate::task::{Feature, Features};

/// Looks at no cell, unless keys are spent.
pub fn features_of(maze: &Maze) -> Features {
    // No `..` here: a new field of a maze must not compile until it has its feature.
    let Maze {
        height: _,
        width: _,
        goal: _,
        maps: _,
        names: _,
        unknown_cells: _,
        special_doors: _,
        codes,
        starts,
        held,
        spent,
        locked_exits,
        special_items,
        edges,
        teleporters,
        has_one_ways,
        switches,
    } = maze;
    let spent = if spent.is_empty() { *spent } else { *spent & maze.door_kinds() };
    let scarce = if spent.is_empty() { spent } else { spent & scarce_kinds(maze) };
    let has_only_stairs = are_stairs(maze);
    let mut kinds: KindSet = held.iter().copied().chain(switches.iter().map(|switch| switch.kind)).collect();
    let mut features = Features::NONE
        .with(Feature::SeveralWalkers, starts.len() > 1)
        .with(Feature::LockedExits, !locked_exits.is_empty())
        .with(Feature::Edges, !edges.is_empty())
        .with(Feature::Switches, !switches.is_empty())
        .with(Feature::SwitchesOff, switches.iter().any(|switch| switch.mode != SwitchMode::On))
        .with(Feature::OneWayCells, *has_one_ways)
        .with(Feature::Stairs, has_only_stairs && !teleporters.is_empty())
        .with(Feature::Teleporters, !has_only_stairs)
        .with(Feature::LockedTeleporters, maze.locked_teleporters().next().is_some())
        .with(Feature::SpentExitKeys, locked_exits.values().any(|exit| exit.lock.kinds().intersects(spent)));
    for lock in maze.special_locks() {
        kinds |= lock.kinds();
        features = features
            .with(Feature::CountedKeys, lock.parts.iter().any(|part| part.needs > 1))
            .with(Feature::CompoundLocks, lock.parts.len() > 1)
            .with(Feature::SwitchSets, lock.parts.iter().any(|part| part.needs_all_switches))
            .with(Feature::ShuttingLocks, !lock.shut_by.is_empty());
    }
    for (&cell, items) in special_items {
        kinds |= items.iter().filter_map(|item| item.kind()).collect();
        features = features
            .with(Feature::SharedCells, items.len() > 1 || !code::is_key(codes[cell]))
            .with(Feature::DroppedKeys, items.iter().any(|item| !item.drops().is_empty()));
    }
    features = features.with(Feature::ManyKinds, !kinds.fits_in_mask());
    // A paid door stays open, which only differs from a kept key's door if something can be lost.
    let missed = if features.are_within(Features::MONOTONE) { scarce } else { spent };
    features.with(Feature::SpentKeys, !missed.is_empty())
}

/// The kinds of which a key that is spent could be missed: those of several doors, unless there are keys in hand for
/// them all.
fn scarce_kinds(maze: &Maze) -> KindSet {
    let mut first_door = [None; Kind::COUNT];
    let mut owed = [0u64; Kind::COUNT];
    let mut shared = KindSet::NONE;
    let on_cells = maze.cells().filter(|&cell| maze.has_door(cell)).map(|cell| maze.door(cell));
    let on_edge =
        |&(a, b): &(usize, usize)| if let Edge::Door(door) = maze.edge(a, b)? { Some(door) } else { None };
    for door in on_cells.chain(maze.edges.keys().filter_map(on_edge)) {
        for part in &door.lock.parts {
            owed[part.kind.index()] += u64::from(part.needs);
            if *first_door[part.kind.index()].get_or_insert(door.id) != door.id {
                shared.insert(part.kind);
            }
        }
    }
    let held = maze.held_counts();
    shared.iter().filter(|kind| owed[kind.index()] > held[kind.index()].into()).collect()
}
