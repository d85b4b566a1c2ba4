//! Keys and doors, placed so that they matter.

use super::dice::Dice;
use super::sheet::{FLOOR, START, Sheet, UNREACHED, WALL, door, key};

/// Puts `prize` far from the start and behind a door, that door's key behind another, and so on.
/// `None` if the maze runs out of room.
pub fn lock_away(sheet: &mut Sheet, start: usize, prize: u8, keys: usize, dice: &mut Dice) -> Option<()> {
    let mut depths = sheet.depths(start, |_| true);
    let mut target = far_cell(sheet, &depths, 8, dice)?;
    sheet.cells[target] = prize;
    for rank in 0..keys {
        let nearer = |&cell: &usize| sheet.around(cell).find(|&side| depths[side] < depths[cell]);
        let way: Vec<usize> = std::iter::successors(Some(target), nearer)
            .skip(1)
            .filter(|&cell| sheet.cells[cell] == FLOOR)
            .collect();
        let is_narrow =
            |&cell: &usize| sheet.around(cell).filter(|&side| sheet.cells[side] != WALL).count() <= 2;
        let narrows: Vec<usize> =
            way[..way.len().div_ceil(keys + 1)].iter().copied().filter(is_narrow).collect();
        let gate = dice.pick(&narrows).or(way.first().copied())?;
        sheet.cells[gate] = door(rank);
        depths = sheet.depths(start, |symbol| !symbol.is_ascii_uppercase());
        if depths[target] != UNREACHED {
            // There is a way around the door, so the target gets a cell of its own.
            sheet.cells[gate] = FLOOR;
            sheet
                .around(target)
                .filter(|&side| sheet.cells[side] == FLOOR)
                .collect::<Vec<_>>()
                .into_iter()
                .for_each(|side| sheet.cells[side] = WALL);
            sheet.cells[way[0]] = door(rank);
            depths = sheet.depths(start, |symbol| !symbol.is_ascii_uppercase());
        }
        target = far_cell(sheet, &depths, 3, dice)?;
        sheet.cells[target] = key(rank);
    }
    Some(())
}

/// The farthest of a few floor cells in reach, chosen at random.
pub fn far_cell(sheet: &Sheet, depths: &[u32], tries: usize, dice: &mut Dice) -> Option<usize> {
    let free = || (0..depths.len()).filter(|&cell| depths[cell] != UNREACHED && sheet.cells[cell] == FLOOR);
    let count = free().count();
    let mut chosen: Vec<usize> = (0..tries).map(|_| dice.below(count)).collect();
    chosen.sort_unstable();
    let picked = free()
        .enumerate()
        .take(chosen[tries - 1] + 1)
        .filter(|(index, _)| chosen.binary_search(index).is_ok());
    picked.map(|(_, cell)| cell).max_by_key(|&cell| depths[cell])
}

/// Lays a chain along a corridor: each key lies behind the door before it, and the prize behind the last.
/// With `swings`, the start is in the middle and the keys lie at the two ends in turn, which makes the longest route.
pub fn chain(sheet: &mut Sheet, path: &[usize], prize: u8, keys: usize, swings: bool) -> Option<()> {
    if path.len() < 2 * keys + 2 {
        return None;
    }
    let mut ends = [0, path.len()];
    for stage in (0..=keys).rev() {
        let symbols = [Some(if stage == keys { prize } else { key(stage) }), stage.checked_sub(1).map(door)];
        for symbol in symbols.into_iter().flatten() {
            let is_far_end = !swings || (keys - stage).is_multiple_of(2);
            ends = if is_far_end { [ends[0], ends[1] - 1] } else { [ends[0] + 1, ends[1]] };
            sheet.cells[path[if is_far_end { ends[1] } else { ends[0] - 1 }]] = symbol;
        }
    }
    sheet.cells[path[if swings { ends[0].midpoint(ends[1]) } else { 0 }]] = START;
    Some(())
}

/// Moves a key behind its own door, or else walls in `prize`.
pub fn spoil(sheet: &mut Sheet, start: usize, prize: u8, keys: usize, dice: &mut Dice) -> Option<()> {
    let rank = dice.below(keys);
    let (mut depths, before) =
        (sheet.depths(start, |_| true), sheet.depths(start, |symbol| symbol != door(rank)));
    depths
        .iter_mut()
        .zip(before)
        .filter(|(_, before)| *before != UNREACHED)
        .for_each(|(depth, _)| *depth = UNREACHED);
    if let Some(old) = sheet.find(key(rank)) {
        if let Some(new) = far_cell(sheet, &depths, 1, dice) {
            sheet.cells.swap(old, new);
        } else {
            // With no floor behind it, the door steps forward and the key takes its place.
            let gate = sheet.find(door(rank))?;
            let ahead = sheet.around(gate).find(|&side| side == old || sheet.cells[side] == FLOOR)?;
            sheet.cells[old] = FLOOR;
            (sheet.cells[ahead], sheet.cells[gate]) = (door(rank), key(rank));
        }
        return Some(());
    }
    for side in sheet.around(sheet.find(prize)?).filter(|&side| side != start) {
        sheet.cells[side] = WALL;
    }
    Some(())
}
