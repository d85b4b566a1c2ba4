//! Fits a draft to a judge's limits.

use super::draft::{Draft, EXIT, FLOOR, START, TREASURE, WALL, door, key};
use super::input::TestInput;
use super::rng::Rng;
use crate::maze::Goal;
use crate::read::judges::Format;
use crate::read::judges::spec::InputLimits;

/// `grid` has no judge, so its trials keep to what any sound program can do.
static GRID_LIMITS: InputLimits =
    InputLimits { sides: 1..=30, letters: "abcdefgh", exits: 0..=0, ..InputLimits::USUAL };

pub fn limits(format: Format) -> &'static InputLimits {
    format.spec().limits.as_ref().unwrap_or(&GRID_LIMITS)
}

pub fn is_loot(format: Format) -> bool {
    format.spec().goal == Some(Goal::Loot)
}

pub fn has_items(format: Format) -> bool {
    format.spec().symbols.item.is_some()
}

/// The draft, changed as the judge's limits demand; `None` if it cannot be.
pub fn conform(format: Format, draft: Draft, rng: &mut Rng) -> Option<Draft> {
    let limits = limits(format);
    let least = *limits.sides.start();
    let mut draft = draft
        .with_cells(draft.height.max(least), draft.width.max(least), |row, column| draft.at(row, column));
    if is_loot(format) {
        draft.replace(START, FLOOR);
        draft.replace(EXIT, TREASURE);
        let held = std::mem::take(&mut draft.held);
        for key in held {
            if !draft.held.contains(&key) {
                draft.held.push(key);
            }
        }
    } else if *limits.exits.end() == 0 {
        let unused = (0..limits.letters.len()).find(|rank| !draft.ranks().contains(rank));
        draft.replace(EXIT, unused.map_or(FLOOR, key));
    } else if *limits.exits.end() == 1 {
        keep_one(&mut draft, EXIT);
    }
    if limits.paired_letters {
        let ranks = draft.ranks();
        draft = draft.renamed(|old| ranks.partition_point(|&rank| rank < old));
        for symbol in (0..ranks.len()).flat_map(|rank| [key(rank), door(rank)]) {
            if !keep_one(&mut draft, symbol) {
                draft = with_symbol(draft, symbol, rng);
            }
        }
    }
    if format.spec().doors_need_every_key {
        for rank in draft.ranks() {
            keep_one(&mut draft, door(rank));
            if draft.find(key(rank)).is_none() {
                draft.replace(door(rank), WALL);
            }
        }
    }
    TestInput::of_cells(format, vec![draft.clone()]).is_valid().then_some(draft)
}

/// Turns all but the first of a symbol into floor, and tells whether there is one.
fn keep_one(draft: &mut Draft, symbol: u8) -> bool {
    let first = draft.find(symbol);
    draft.replace(symbol, FLOOR);
    first.map(|cell| draft.cells[cell] = symbol).is_some()
}

/// Puts a symbol in the place of a wall, or of floor, or else in a new row of walls.
fn with_symbol(mut draft: Draft, symbol: u8, rng: &mut Rng) -> Draft {
    let spare = rng
        .pick(&draft.cells_of(WALL))
        .or_else(|| rng.pick(&draft.cells_of(FLOOR)).filter(|_| draft.height > 1));
    let cell = spare.unwrap_or(draft.cells.len());
    if spare.is_none() {
        draft = draft.with_cells(draft.height + 1, draft.width, |row, column| draft.at(row, column));
    }
    draft.cells[cell] = symbol;
    draft
}
