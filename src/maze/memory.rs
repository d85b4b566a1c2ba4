//! How much memory a maze holds.

use std::sync::Arc;

use super::grid::{DoorCell, Maze};
use super::lock::Lock;
use crate::budget::Meter;

/// What the allocator adds to a block.
const BYTES_PER_BLOCK: usize = 16;

/// The bytes of a maze's grid and of all its side tables.
pub fn bytes_of(maze: &Maze) -> usize {
    // No `..`, so that a new table cannot be forgotten.
    let Maze {
        height: _,
        width: _,
        goal: _,
        spent: _,
        has_one_ways: _,
        maps,
        codes,
        starts,
        held,
        special_doors,
        locked_exits,
        special_items,
        edges,
        teleporters,
        switches,
        names,
        unknown_cells,
    } = maze;
    let lists = [block(codes), block(starts), block(held), block(switches), block(unknown_cells)];
    let tables = [
        maps.of_game().iter().map(|map| size_of_val(map) + map.path.len() + map.name.len()).sum(),
        Meter::size_of_map(special_doors) + special_doors.values().map(share_of_lock).sum::<usize>(),
        Meter::size_of_map(locked_exits) + locked_exits.values().map(|exit| parts(&exit.lock)).sum::<usize>(),
        Meter::size_of_map(special_items) + special_items.values().map(with_room).sum::<usize>(),
        Meter::size_of_map(edges) + edges.values().flatten().map(parts).sum::<usize>(),
        Meter::size_of_map(teleporters),
        Meter::size_of_map(names) + names.values().map(|name| block(name.as_bytes())).sum::<usize>(),
    ];
    lists.into_iter().chain(tables).sum()
}

/// The spare room of a long list is never written, so the system gives it no memory.
fn block<T>(items: &[T]) -> usize {
    size_of_val(items) + BYTES_PER_BLOCK
}

fn with_room<T>(items: &Vec<T>) -> usize {
    items.capacity() * size_of::<T>() + BYTES_PER_BLOCK
}

fn parts(lock: &Lock) -> usize {
    with_room(&lock.parts)
}

/// The cells of a door share its lock, which lies in a block with two counts.
fn share_of_lock(door: &DoorCell) -> usize {
    let whole = size_of::<(Lock, [usize; 2])>() + BYTES_PER_BLOCK + parts(&door.lock);
    whole.div_ceil(Arc::strong_count(&door.lock))
}
