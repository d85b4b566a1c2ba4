//! The inputs on which a program's mistake is told from every other. `tests/diagnosis.rs` shows that they suffice.

use super::conform::{conform, has_items, is_loot, limits};
use super::draft::{Draft, EXIT, FLOOR, START, TREASURE, WALL, door, key};
use super::edges::EdgeDraft;
use super::input::TestInput;
use super::rng::Rng;
use super::{edge_trials, random, shaped, terrain};
use crate::read::judges::Format;
use crate::read::judges::spec::Layout;

/// Random mazes expose a second mistake, or one that only looks like a known one on the shaped cases.
const RANDOM_CASES: usize = 16;
const MOST_RANDOM_CELLS: usize = 50;
/// Where all must be picked up, many wrong choices of order agree on most mazes.
const ORDER_CASES: usize = 12;

/// Each of the first is wrong for its mistake whichever neighbour is tried first.
const WITH_A_START: &[&str] = &[
    "a.A1/#@##",
    "@a.B1/##b##",
    "a..@b/###A#/###1#",
    "a.@...A1",
    "#@###/a.A.#/###.#/#1B.b",
    "..c.@a...b/##########/ABC######1",
    "@bB1",
    "@aB1",
    "@abB1",
    "1@.1",
    "1.@#1",
    "1#@",
    "@/#/1",
    "#####/#@.1#/#####",
    "######/#a@A1#/######",
    "#####/#@#1#/#####",
    "@.../..../...1",
    "1.../..../...@",
    "..../.@../..../.1..",
    ".1../..../..@./....",
    "...../1.@../.....",
    "...../..@.1/.....",
];

/// On these, to go to the nearest item is worse than what some other wrong searches do.
const WITH_ITEMS: &[&str] = &["$....$./......./...$.../......./..@..../.....$./.......", "..$.@$...$"];

const FROM_OUTSIDE: &[&str] = &[
    "###.#######.###/#$A...a#b...B$#/###############",
    "#A#.#.#B#/#$#.#.#$#/###a#b###/#########",
    "###.###/#$A.A$#/###.###/###.###/###a###/#######",
    "#######/###a###/###.###/###.###/#$A.A$#/###.###",
    "#a#/#A#/#$#/###",
    "#.#/#a#/#A#/#$#/###",
    "#.#/#z#/#Z#/#$#/###",
    "#Z#/#$#/###",
    "#P#/#$#/###",
    "#D#/#$#/###",
    "#$#/###",
    "#.$#/####",
    "###/$##/###",
    "###/##$",
];

/// Why a probe is run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Rules,
    /// An empty room, crossed from corner to corner.
    Room,
    /// A large room in which every cell is reached with every set of its keys.
    Capacity,
}

pub type Probe = (Purpose, TestInput);

/// All are small.
pub fn small(format: Format) -> Vec<Probe> {
    let rng = &mut Rng::new(0, 0);
    let least = 3.max(*limits(format).sides.start());
    let sizes = [(0, 0), (2, 2), (4, 4), (0, 2), (2, 0), (1, 4), (4, 1)];
    let rooms = sizes.map(|(higher, wider)| room(format, least + higher, least + wider, rng));
    let rules =
        if format.spec().layout == Layout::EdgeList { of_edges(format, rng) } else { of_cells(format, rng) };
    let rooms = rooms.into_iter().flatten().map(|input| (Purpose::Room, input));
    let mut probes: Vec<Probe> = Vec::new();
    for probe in rules.into_iter().map(|input| (Purpose::Rules, input)).chain(rooms) {
        if probes.iter().all(|old| old.0 != probe.0 || old.1 != probe.1) {
            probes.push(probe);
        }
    }
    probes
}

fn of_edges(format: Format, rng: &mut Rng) -> Vec<TestInput> {
    let shapes = shaped::of(format).iter();
    let mut drafts: Vec<EdgeDraft> =
        shapes.flat_map(|shape| [0, 7].map(|turn| edge_trials::shaped(shape.notation, turn))).collect();
    drafts.extend((0..2 * RANDOM_CASES).map(|_| edge_trials::random(40, rng)));
    drafts.into_iter().map(|draft| TestInput::of_edges(format, vec![draft])).collect()
}

fn of_cells(format: Format, rng: &mut Rng) -> Vec<TestInput> {
    let extra = match () {
        () if is_loot(format) => FROM_OUTSIDE,
        () if has_items(format) => WITH_ITEMS,
        () => WITH_A_START,
    };
    let notations = extra.iter().copied().chain(shaped::of(format).iter().map(|shape| shape.notation));
    let mut drafts: Vec<Draft> = notations.map(Draft::parse).collect();
    let last = limits(format).letters.len().saturating_sub(1);
    if is_loot(format) {
        // A program that cannot read the line for no keys is still to be seen at work.
        let without_keys = drafts.iter().filter(|draft| draft.held.is_empty()).step_by(2);
        drafts.extend(
            without_keys
                .map(|draft| Draft { held: vec![key(last - 1)], ..draft.clone() })
                .collect::<Vec<_>>(),
        );
        drafts.push(Draft::parse(shaped::LONGEST_CHAIN).oriented(1));
    } else if has_items(format) {
        drafts.extend(drafts.iter().map(|draft| draft.oriented(7)).collect::<Vec<_>>());
    } else {
        drafts.extend(["@aA1", "@A1", "@a1"].map(|notation| Draft::parse(notation).renamed(|_| last)));
        drafts.extend(["@.1", "a@A1"].map(|notation| Draft { slack: 0, ..Draft::parse(notation) }));
    }
    // Many right programs try every order of the items.
    drafts.retain(|draft| !has_items(format) || draft.cells_of(TREASURE).len() <= 5);
    let mut drafts: Vec<Draft> = drafts.into_iter().filter_map(|draft| conform(format, draft, rng)).collect();
    if *limits(format).exits.end() == 0 || has_items(format) {
        drafts.extend((0..ORDER_CASES).filter_map(|_| with_free_order(format, rng)));
    }
    let mut files: Vec<Vec<Draft>> = Vec::new();
    if *limits(format).cases.end() > 1 {
        files.extend(drafts.chunks(4).take(5).map(|cases| [cases, cases].concat()));
    }
    let random = std::iter::repeat_with(|| random::case(format, 10, rng));
    drafts.extend(random.filter(|draft| draft.cells.len() <= MOST_RANDOM_CELLS).take(RANDOM_CASES));
    let files = drafts.into_iter().map(|draft| vec![draft]).chain(files);
    files.map(|cases| TestInput::of_cells(format, cases)).collect()
}

/// Four things on open floor, which may be taken in any order.
fn with_free_order(format: Format, rng: &mut Rng) -> Option<Draft> {
    let mut draft = Draft::filled(3, 9, FLOOR);
    let mut cells: Vec<usize> = (0..draft.cells.len()).collect();
    rng.shuffle(&mut cells);
    draft.cells[cells[4]] = START;
    for (rank, &cell) in cells[..4].iter().enumerate() {
        draft.cells[cell] = if has_items(format) { TREASURE } else { key(rank) };
    }
    // Any door that the problem demands goes into the wall.
    draft = terrain::framed(&draft);
    if format.spec().symbols.exit.is_some() {
        draft.cells[1] = EXIT;
    }
    conform(format, draft, rng)
}

fn room(format: Format, height: usize, width: usize, rng: &mut Rng) -> Option<TestInput> {
    if format.spec().layout == Layout::EdgeList {
        return Some(TestInput::of_edges(format, vec![EdgeDraft::empty(height, width, 1)]));
    }
    let mut draft = Draft::filled(height, width, if is_loot(format) { TREASURE } else { FLOOR });
    // With these two corners, to swap the sides changes the answer however the cells are read.
    draft.cells[width - 1] = START;
    draft.cells[(height - 1) * width] = if has_items(format) { TREASURE } else { EXIT };
    if limits(format).is_walled_in {
        draft = terrain::framed(&draft);
    }
    if has_items(format) && format.spec().symbols.exit.is_some() {
        draft.cells[1] = EXIT;
    }
    Some(TestInput::of_cells(format, vec![conform(format, draft, rng)?]))
}

/// Rooms with more and more states: some large with few kinds, and some small with all. Empty unless keys open doors
/// on the way of one walker.
pub fn capacity(format: Format) -> Vec<Probe> {
    if is_loot(format) || has_items(format) || format.spec().layout == Layout::EdgeList {
        return Vec::new();
    }
    let side = *limits(format).sides.end();
    // Without exits, the last key takes the exit's place.
    let all = limits(format).letters.len() - usize::from(*limits(format).exits.end() == 0);
    let small = [all + 2, side / 2, side * 3 / 4].map(|side| (side.max(all + 2), all));
    let mut sizes: Vec<(usize, usize)> = (0..=all).map(|kinds| (side, kinds)).chain(small).collect();
    sizes.sort_unstable_by_key(|&(side, kinds)| (side * side) << kinds);
    let rng = &mut Rng::new(0, 0);
    let probe = |(side, kinds): (usize, usize)| {
        let mut draft = Draft::filled(side, side, FLOOR);
        let last = side * side - 1;
        draft.cells[0] = START;
        draft.cells[last] = EXIT;
        draft.cells[last - side - kinds..=last - side].fill(WALL);
        for rank in 0..kinds {
            draft.cells[side + 1 + rank] = key(rank);
            draft.cells[last - 1 - rank] = door(rank);
        }
        Some((Purpose::Capacity, TestInput::of_cells(format, vec![conform(format, draft, rng)?])))
    };
    sizes.into_iter().filter_map(probe).collect()
}
