//! Random cases for a stress test, in most of which keys matter.

use super::conform::{conform, has_items, is_loot, limits};
use super::draft::{Draft, EXIT, FLOOR, START, TREASURE, WALL, door, key};
use super::generator::{Generator, Style};
use super::input::puzzle;
use super::rng::Rng;
use super::{items, terrain};
use crate::budget::Budget;
use crate::read::judges::Format;
use crate::solve::{is_solvable, solve};

/// A valid case, which is larger as `size_percent` goes from 0 to 100. Most are made again until keys matter.
pub fn case(format: Format, size_percent: usize, rng: &mut Rng) -> Draft {
    if has_items(format) {
        return items::random(format, size_percent, rng);
    }
    let largest = *limits(format).sides.end();
    let method = rng.below(10);
    let mut retries = if rng.percent(80) { 30 } else { 0 };
    loop {
        let most =
            if size_percent > 90 && rng.percent(20) { largest } else { largest.min(4 + size_percent / 10) };
        let height = if rng.percent(15) { 1 } else { rng.between(2, most) };
        let width = rng.between(2, most + 2).min(largest);
        let letters = limits(format).letters.len();
        let kinds = if rng.percent(25) { letters } else { rng.between(1, letters.min(4)) };
        let draft = match method {
            0..=4 => Some(uniform(format, height, width, kinds, rng)),
            5 | 6 => Some(keys_before_doors(format, height, width, kinds, rng)),
            _ => generated(format, height, width, kinds, rng),
        };
        let mut ranks: Vec<usize> = (0..letters).collect();
        rng.shuffle(&mut ranks);
        let draft = draft
            .map(|draft| vary(format, draft, kinds, rng).renamed(|rank| ranks[rank]).oriented(rng.below(8)));
        match draft.and_then(|draft| conform(format, draft, rng)) {
            Some(draft) if retries == 0 || do_keys_matter(format, &draft) => return draft,
            Some(_) => retries -= 1,
            None => {}
        }
    }
}

/// Every cell by chance.
fn uniform(format: Format, height: usize, width: usize, kinds: usize, rng: &mut Rng) -> Draft {
    let walls = rng.below(45);
    let keys = rng.between(2, 25);
    let doors = rng.between(5, 45);
    let border_walls = if is_loot(format) { rng.between(40, 100) } else { 0 };
    let mut draft = Draft::filled(0, 0, FLOOR).with_cells(height, width, |row, column| match () {
        () if (row == 0 || column == 0 || row == height - 1 || column == width - 1)
            && rng.percent(border_walls) =>
        {
            WALL
        }
        () if rng.percent(walls) => WALL,
        () if rng.percent(doors) => door(rng.below(kinds)),
        () if rng.percent(keys) => key(rng.below(kinds)),
        () if is_loot(format) && rng.percent(40) => TREASURE,
        () => FLOOR,
    });
    for symbol in [EXIT, START] {
        draft.cells[rng.below(height * width)] = symbol;
    }
    draft
}

/// A room of keys, and then a row of doors before the exit.
fn keys_before_doors(format: Format, height: usize, width: usize, kinds: usize, rng: &mut Rng) -> Draft {
    let doors = rng.between(1, kinds.min(8));
    let room = terrain::open(height, width, rng);
    let passage = |step: usize| if step == doors { EXIT } else { door(step) };
    let mut draft = room.with_cells(height, width + doors + 1, |row, column| {
        if row == 0 && column >= width { passage(column - width) } else { room.at(row, column) }
    });
    for symbol in (0..doors + rng.below(3)).map(|index| key(index % kinds)).chain([START]) {
        draft.cells[rng.below(height) * draft.width + rng.below(width)] = symbol;
    }
    if is_loot(format) {
        draft = terrain::framed(&draft);
        draft.cells[1 + rng.below(width)] = FLOOR;
    }
    draft
}

fn generated(format: Format, height: usize, width: usize, kinds: usize, rng: &mut Rng) -> Option<Draft> {
    let style = rng.pick(&[Style::Corridors, Style::Corridors, Style::Rooms, Style::Open, Style::Chain])?;
    let loops = if style == Style::Corridors { rng.below(1 + (height / 3) * (width / 3)) } else { 0 };
    let generator = Generator::new(format, 0).size(height, width).keys(kinds.min(height * width / 8).max(1));
    generator.style(style).loops(loops).solvable(rng.percent(85)).draft(rng).ok()
}

/// Adds repeated keys and doors, more exits, keys held, and a deadline near the answer.
fn vary(format: Format, mut draft: Draft, kinds: usize, rng: &mut Rng) -> Draft {
    for _ in 0..rng.below(4) {
        let cell = rng.below(draft.cells.len());
        let rank = rng.below(kinds);
        if matches!(draft.cells[cell], FLOOR | WALL) {
            draft.cells[cell] = rng.pick(&[key(rank), key(rank), door(rank), EXIT]).unwrap_or(FLOOR);
        }
    }
    if is_loot(format) && rng.percent(50) {
        draft.held = (0..rng.between(1, kinds.min(8) + 1)).map(|_| key(rng.below(kinds))).collect();
    }
    draft.slack = rng.pick(&[-1, 0, 0, 1, 1, 2, 50]).unwrap_or(1);
    draft
}

/// Whether the answer differs from that with no keys at all, or with no doors.
fn do_keys_matter(format: Format, draft: &Draft) -> bool {
    let answer = |draft: &Draft| {
        let puzzle = puzzle(format, draft)?;
        if puzzle.asks_yes_or_no() {
            is_solvable(puzzle.maze(), &mut Budget::new())?.then_some(0)
        } else {
            solve(puzzle.maze()).answer()
        }
    };
    let with_doors_as = |symbol: u8| {
        answer(&draft.with_cells(draft.height, draft.width, |row, column| {
            Some(draft.at(row, column)).filter(|present| !present.is_ascii_uppercase()).unwrap_or(symbol)
        }))
    };
    let real = answer(draft);
    real != with_doors_as(WALL) || (real.is_some() && real != with_doors_as(FLOOR))
}
