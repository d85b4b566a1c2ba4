//! Mazes without doors, in which every item must be visited.

use super::conform::{conform, limits};
use super::draft::{Draft, EXIT, FLOOR, START, TREASURE, UNREACHED, WALL};
use super::rng::Rng;
use super::{locks, terrain};
use crate::read::judges::Format;
use crate::read::judges::spec::InputLimits;

/// Puts the start, the exit if the format has one, and the items within reach. `None` if the room runs out.
pub fn place(draft: &mut Draft, limits: &InputLimits, items: usize, rng: &mut Rng) -> Option<()> {
    let start = rng.pick(&draft.cells_of(FLOOR))?;
    draft.cells[start] = START;
    let distances = draft.distances(start, |_| true);
    if limits.is_walled_in {
        let is_beside_reach = |cell: usize| draft.around(cell).any(|side| distances[side] != UNREACHED);
        let mut walls = draft.cells_of(WALL);
        walls.retain(|&cell| draft.is_on_border(cell) && is_beside_reach(cell));
        draft.cells[rng.pick(&walls)?] = EXIT;
    } else if *limits.exits.end() > 0 {
        let exit = locks::far_cell(draft, &distances, 3, rng)?;
        draft.cells[exit] = EXIT;
    }
    for _ in 0..items {
        let cell = locks::far_cell(draft, &distances, 2, rng)?;
        draft.cells[cell] = TREASURE;
    }
    Some(())
}

/// Turns the floor around one item, or else around the exit, into wall.
pub fn wall_in_one(draft: &mut Draft, rng: &mut Rng) -> Option<()> {
    let cell = rng.pick(&draft.cells_of(TREASURE)).or(draft.find(EXIT))?;
    for side in draft.around(cell) {
        if draft.cells[side] == FLOOR {
            draft.cells[side] = WALL;
        }
    }
    Some(())
}

/// A valid case, which is larger as `size_percent` goes from 0 to 100.
pub fn random(format: Format, size_percent: usize, rng: &mut Rng) -> Draft {
    let limits = limits(format);
    let least = *limits.sides.start();
    let largest = *limits.sides.end();
    loop {
        let most = if size_percent > 90 && rng.percent(20) {
            largest
        } else {
            largest.min(least + 4 + size_percent / 10)
        };
        let frame = 2 * usize::from(limits.is_walled_in);
        let height = rng.between(least, most) - frame;
        let width = rng.between(least, most) - frame;
        let walls = rng.below(35);
        let scattered = Draft::filled(0, 0, FLOOR)
            .with_cells(height, width, |_, _| if rng.percent(walls) { WALL } else { FLOOR });
        let corridors = terrain::rooms(height, width, 1, rng.below(4), rng).filter(|_| rng.percent(30));
        let mut draft = corridors.unwrap_or(scattered);
        if limits.is_walled_in {
            draft = terrain::framed(&draft);
        }
        let items = rng.between((*limits.items.start()).max(1), *limits.items.end());
        if place(&mut draft, limits, items, rng).is_none() {
            continue;
        }
        // A few more walls may cut something off.
        for _ in 0..rng.below(3) {
            if let Some(cell) = rng.pick(&draft.cells_of(FLOOR)) {
                draft.cells[cell] = WALL;
            }
        }
        if let Some(draft) = conform(format, draft.oriented(rng.below(8)), rng) {
            return draft;
        }
    }
}

/// What each extreme checks.
pub const EXTREMES: [&str; 6] = [
    "the longest corridor",
    "the largest room, with the most to visit",
    "the largest maze of corridors",
    "the most rows, and the fewest columns",
    "the most columns, and the fewest rows",
    "the largest room, with something out of reach",
];

/// `None` if the judge's limits rule it out.
pub fn extreme(format: Format, which: usize, rng: &mut Rng) -> Option<Draft> {
    let limits = limits(format);
    let frame = 2 * usize::from(limits.is_walled_in);
    let least = *limits.sides.start() - frame;
    let most = *limits.sides.end() - frame;
    let (serpentine, path) = terrain::serpentine(most, most, true);
    let mut draft = match which {
        0 => serpentine,
        2 => terrain::rooms(most, most, 1, most, rng)?,
        3 => Draft::filled(most, least, FLOOR),
        4 => Draft::filled(least, most, FLOOR),
        _ => Draft::filled(most, most, FLOOR),
    };
    if which == 0 {
        // From one end to the other, and back to the exit or to an item.
        let has_exit = *limits.exits.end() > 0;
        let last = path.len() - 1;
        draft.cells[path[last]] = TREASURE;
        draft.cells[path[if has_exit { 1 } else { last / 2 }]] = START;
        draft.cells[path[0]] = if has_exit { EXIT } else { TREASURE };
    }
    if limits.is_walled_in {
        draft = terrain::framed(&draft);
    }
    match draft.find(EXIT) {
        Some(exit) if limits.is_walled_in => (draft.cells[exit - 1], draft.cells[exit]) = (EXIT, FLOOR),
        _ if which == 0 => {}
        _ => place(&mut draft, limits, *limits.items.end(), rng)?,
    }
    if which == 5 {
        wall_in_one(&mut draft, rng)?;
    }
    conform(format, draft, rng)
}
