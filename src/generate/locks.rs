//! Keys and doors, placed so that they matter.

use super::closing::close;
use super::draft::{Draft, FLOOR, START, UNREACHED, WALL, door, key};
use super::rng::Rng;

/// Puts the `goal` symbol far from the start and behind a door, that door's key behind another, and so on.
/// The draft has no door yet. `None` if it runs out of room.
pub fn place(draft: &mut Draft, start: usize, goal: u8, keys: usize, rng: &mut Rng) -> Option<()> {
    let mut distances = draft.distances(start, |_| true);
    let mut target = far_cell(draft, &distances, 8, rng)?;
    draft.cells[target] = goal;
    for rank in 0..keys {
        let nearer = |&cell: &usize| draft.around(cell).find(|&side| distances[side] < distances[cell]);
        let way: Vec<usize> = std::iter::successors(Some(target), nearer)
            .skip(1)
            .filter(|&cell| draft.cells[cell] == FLOOR)
            .collect();
        let is_narrow =
            |&cell: &usize| draft.around(cell).filter(|&side| draft.cells[side] != WALL).count() <= 2;
        let narrows: Vec<usize> =
            way[..way.len().div_ceil(keys + 1)].iter().copied().filter(is_narrow).collect();
        let door_cell = rng.pick(&narrows).or(way.first().copied())?;
        draft.cells[door_cell] = door(rank);
        let changed = close(draft, &mut distances, door_cell);
        if distances[target] != UNREACHED {
            // There is a way around the door, so the target gets a cell of its own.
            draft.cells[door_cell] = FLOOR;
            for (cell, distance) in changed {
                distances[cell] = distance;
            }
            for side in draft.around(target) {
                if draft.cells[side] == FLOOR {
                    draft.cells[side] = WALL;
                    close(draft, &mut distances, side);
                }
            }
            draft.cells[way[0]] = door(rank);
            close(draft, &mut distances, way[0]);
        }
        target = far_cell(draft, &distances, 3, rng)?;
        draft.cells[target] = key(rank);
    }
    Some(())
}

/// The farthest of a few floor cells in reach, chosen at random.
pub fn far_cell(draft: &Draft, distances: &[u32], tries: usize, rng: &mut Rng) -> Option<usize> {
    // Counting a block's cells is quick, so only the blocks of the chosen ones are gone through one by one.
    const BLOCK: usize = 1024;
    let is_free = |(&distance, &symbol): (&u32, &u8)| (distance != UNREACHED) & (symbol == FLOOR);
    let mut count = 0;
    let blocks = distances.chunks(BLOCK).zip(draft.cells.chunks(BLOCK));
    let mut free_before = Vec::new();
    for (distances, symbols) in blocks {
        free_before.push(count);
        count += distances.iter().zip(symbols).map(|cell| u32::from(is_free(cell))).sum::<u32>() as usize;
    }
    let mut chosen: Vec<usize> = (0..tries).map(|_| rng.below(count)).collect();
    chosen.sort_unstable();
    let cell_of = |rank: usize| {
        let block = free_before.partition_point(|&before| before <= rank) - 1;
        let mut free =
            (block * BLOCK..distances.len()).filter(|&cell| is_free((&distances[cell], &draft.cells[cell])));
        free.nth(rank - free_before[block])
    };
    chosen.into_iter().filter_map(cell_of).max_by_key(|&cell| distances[cell])
}

/// Lays a chain along a corridor: each key lies behind the door before it, and the goal behind the last.
/// With `alternates`, the start is in the middle and the keys lie at the two ends in turn, which makes the longest route.
pub fn chain(draft: &mut Draft, path: &[usize], goal: u8, keys: usize, alternates: bool) -> Option<()> {
    if path.len() < 2 * keys + 2 {
        return None;
    }
    let mut ends = [0, path.len()];
    for stage in (0..=keys).rev() {
        let symbols = [Some(if stage == keys { goal } else { key(stage) }), stage.checked_sub(1).map(door)];
        for symbol in symbols.into_iter().flatten() {
            let is_far_end = !alternates || (keys - stage).is_multiple_of(2);
            ends = if is_far_end { [ends[0], ends[1] - 1] } else { [ends[0] + 1, ends[1]] };
            draft.cells[path[if is_far_end { ends[1] } else { ends[0] - 1 }]] = symbol;
        }
    }
    draft.cells[path[if alternates { ends[0].midpoint(ends[1]) } else { 0 }]] = START;
    Some(())
}

/// Moves a key behind its own door, or else walls in the `goal` symbol.
pub fn make_unsolvable(draft: &mut Draft, start: usize, goal: u8, keys: usize, rng: &mut Rng) -> Option<()> {
    let rank = rng.below(keys);
    let mut distances = draft.distances(start, |_| true);
    let before = draft.distances(start, |symbol| symbol != door(rank));
    for (distance, before) in distances.iter_mut().zip(before) {
        if before != UNREACHED {
            *distance = UNREACHED;
        }
    }
    if let Some(old) = draft.find(key(rank)) {
        if let Some(new) = far_cell(draft, &distances, 1, rng) {
            draft.cells.swap(old, new);
        } else {
            // With no floor behind it, the door steps forward and the key takes its place.
            let door_cell = draft.find(door(rank))?;
            let ahead = draft.around(door_cell).find(|&side| side == old || draft.cells[side] == FLOOR)?;
            draft.cells[old] = FLOOR;
            draft.cells[ahead] = door(rank);
            draft.cells[door_cell] = key(rank);
        }
        return Some(());
    }
    for side in draft.around(draft.find(goal)?).filter(|&side| side != start) {
        draft.cells[side] = WALL;
    }
    Some(())
}
