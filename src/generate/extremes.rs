//! The largest sizes, the most states, the longest answers and the longest chains that a judge's limits allow.

use super::draft::{Draft, EXIT, FLOOR, START, TREASURE, WALL, door, key};
use super::rng::Rng;
use super::{locks, terrain};

pub const COUNT: usize = 10;

/// What each extreme checks.
pub const LABELS: [&str; COUNT] = [
    "an empty room of the largest size",
    "the longest corridor",
    "the longest route, back and forth for each key",
    "every set of keys at every cell, and no way to the goal",
    "the largest room, with the goal behind every door",
    "many copies of each key in the largest room",
    "a chain of keys, each behind the door before it",
    "a chain of keys, against the order of reading",
    "a thing on every cell",
    "the longest single row",
];

/// The extreme number `which`, for `letters` kinds in a square of `side`.
pub fn extreme(which: usize, side: usize, letters: usize, is_loot: bool, rng: &mut Rng) -> Draft {
    let mut draft = Draft::filled(side, side, FLOOR);
    let last = side * side - 1;
    match which % COUNT {
        0 => (draft.cells[0], draft.cells[last]) = (START, EXIT),
        1 | 2 => {
            // A long serpentine, with and without keys.
            let (serpentine, path) =
                terrain::serpentine(side - 2 * usize::from(is_loot), side - 2 * usize::from(is_loot), true);
            draft = serpentine;
            locks::chain(&mut draft, &path, EXIT, letters * (which % COUNT - 1), !is_loot);
            if is_loot {
                draft = terrain::framed(&draft);
                draft.cells[1] = FLOOR;
            }
        }
        3..=5 => {
            // Every set of keys at every cell, with the exit walled in or behind every door.
            let copies = if which % COUNT == 4 { 1 } else { side / 2 };
            for index in 0..letters * copies {
                draft.cells[2 * side + rng.below(last - 2 * side)] = key(index % letters);
            }
            draft.cells[side..=side + letters.min(side - 2)].fill(WALL);
            for rank in 0..letters.min(side - 2) {
                draft.cells[1 + rank] = if which % COUNT == 3 { WALL } else { door(rank) };
            }
            draft.cells[0] = EXIT;
            draft.cells[side * (side / 2) + side / 2] = START;
        }
        6 | 7 => {
            // An open floor on which each key is ringed by the doors of the one before, in and against reading order.
            let across = (side - 1) / 3;
            for rank in 0..=letters.min(across * across - 1) {
                let cell = (2 + rank / across * 3) * side + 2 + rank % across * 3;
                draft.cells[cell] = if rank == letters { EXIT } else { key(rank) };
                if rank > 0 {
                    for beside in draft.around(cell) {
                        draft.cells[beside] = door(rank - 1);
                    }
                }
            }
            draft.cells[0] = START;
            draft = draft.oriented(if which % COUNT == 6 { 0 } else { 3 });
        }
        8 => {
            let symbol = |rng: &mut Rng| {
                if is_loot {
                    TREASURE
                } else if rng.percent(50) {
                    key(rng.below(letters))
                } else {
                    door(rng.below(letters))
                }
            };
            draft = draft.with_cells(side, side, |_, _| symbol(rng));
            draft.cells[0] = if is_loot { TREASURE } else { START };
            draft.cells[last] = EXIT;
        }
        _ => {
            let (line, path) = terrain::serpentine(1, side, false);
            draft = line;
            locks::chain(&mut draft, &path, EXIT, letters.min(side / 2 - 1), true);
        }
    }
    draft
}
