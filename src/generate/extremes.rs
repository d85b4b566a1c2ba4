//! The largest sizes, the most states, the longest answers and the longest chains that a judge's limits allow.

use super::dice::Dice;
use super::sheet::{EXIT, FLOOR, START, Sheet, TREASURE, WALL, door, key};
use super::{locks, terrain};

pub const COUNT: usize = 10;

/// The extreme number `which`, for `letters` kinds in a square of `side`.
pub fn extreme(which: usize, side: usize, letters: usize, is_loot: bool, dice: &mut Dice) -> Sheet {
    let (mut sheet, last) = (Sheet::filled(side, side, FLOOR), side * side - 1);
    match which % COUNT {
        0 => (sheet.cells[0], sheet.cells[last]) = (START, EXIT),
        1 | 2 => {
            // A long snake, with and without keys.
            let (snake, path) =
                terrain::snake(side - 2 * usize::from(is_loot), side - 2 * usize::from(is_loot), true);
            sheet = snake;
            locks::chain(&mut sheet, &path, EXIT, letters * (which % COUNT - 1), !is_loot);
            if is_loot {
                sheet = terrain::framed(&sheet);
                sheet.cells[1] = FLOOR;
            }
        }
        3..=5 => {
            // Every set of keys at every cell, with the exit walled in or behind every door.
            let copies = if which % COUNT == 4 { 1 } else { side / 2 };
            (0..letters * copies)
                .for_each(|index| sheet.cells[2 * side + dice.below(last - 2 * side)] = key(index % letters));
            sheet.cells[side..=side + letters.min(side - 2)].fill(WALL);
            (0..letters.min(side - 2))
                .for_each(|rank| sheet.cells[1 + rank] = if which % COUNT == 3 { WALL } else { door(rank) });
            (sheet.cells[0], sheet.cells[side * (side / 2) + side / 2]) = (EXIT, START);
        }
        6 | 7 => {
            // An open floor on which each key is ringed by the doors of the one before, in and against reading order.
            let across = (side - 1) / 3;
            for rank in 0..=letters.min(across * across - 1) {
                let cell = (2 + rank / across * 3) * side + 2 + rank % across * 3;
                sheet.cells[cell] = if rank == letters { EXIT } else { key(rank) };
                sheet
                    .around(cell)
                    .filter(|_| rank > 0)
                    .for_each(|beside| sheet.cells[beside] = door(rank - 1));
            }
            sheet.cells[0] = START;
            sheet = sheet.oriented(if which % COUNT == 6 { 0 } else { 3 });
        }
        8 => {
            let symbol = |dice: &mut Dice| {
                if is_loot {
                    TREASURE
                } else if dice.percent(50) {
                    key(dice.below(letters))
                } else {
                    door(dice.below(letters))
                }
            };
            sheet = sheet.redrawn(side, side, |_, _| symbol(dice));
            (sheet.cells[0], sheet.cells[last]) = (if is_loot { TREASURE } else { START }, EXIT);
        }
        _ => {
            let (line, path) = terrain::snake(1, side, false);
            sheet = line;
            locks::chain(&mut sheet, &path, EXIT, letters.min(side / 2 - 1), true);
        }
    }
    sheet
}
