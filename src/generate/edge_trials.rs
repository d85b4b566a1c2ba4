//! Shaped, random and extreme edge lists for a stress test.

use super::draft::Draft;
use super::edges::{EdgeDraft, ListedEdge, ListedKey, WALL_KIND};
use super::generator::{Generator, Style};
use super::rng::Rng;
use super::terrain;
use crate::maze::Position;
use crate::read::judges::{Format, MOST_EDGES};

const SIDE: usize = 10;
const KINDS: usize = 10;
const MOST_KEYS: usize = 14;

/// A shaped case. Its `turn` says whether it is transposed, which kinds it uses, and which end of an edge is first.
pub fn shaped(notation: &str, turn: usize) -> EdgeDraft {
    let mut draft = EdgeDraft::of_doubled(&Draft::parse(notation));
    if turn % 2 == 1 {
        draft.kinds = KINDS;
        draft.rename(|kind| KINDS + 1 - kind);
    }
    for edge in draft.edges.iter_mut().filter(|_| turn & 2 != 0) {
        edge.ends.reverse();
    }
    if turn & 4 != 0 {
        draft.transpose();
    }
    draft
}

/// A valid case, which is larger as `size_percent` goes from 0 to 100. Most are made again until keys matter.
pub fn random(size_percent: usize, rng: &mut Rng) -> EdgeDraft {
    let mut retries = if rng.percent(80) { 30 } else { 0 };
    loop {
        let most = SIDE.min(4 + size_percent / 12);
        let height = rng.between(1, most);
        let width = rng.between(2, most);
        let kinds = if rng.percent(25) { KINDS } else { rng.between(1, 4) };
        let mut draft = match rng.percent(30) {
            true => generated(height, width, kinds.min(height * width / 4), Style::Corridors, rng),
            false => None,
        }
        .unwrap_or_else(|| uniform(height, width, kinds, rng));
        rng.shuffle(&mut draft.edges);
        for edge in &mut draft.edges {
            if rng.percent(50) {
                edge.ends.reverse();
            }
        }
        let without_keys = EdgeDraft { keys: Vec::new(), ..draft.clone() };
        if retries == 0 || draft.answer() != without_keys.answer() {
            return draft;
        }
        retries -= 1;
    }
}

fn generated(height: usize, width: usize, kinds: usize, style: Style, rng: &mut Rng) -> Option<EdgeDraft> {
    Generator::new(Format::Luogu4011, 0).size(height, width).keys(kinds).style(style).edge_draft(rng).ok()
}

/// Every edge by chance.
fn uniform(height: usize, width: usize, kinds: usize, rng: &mut Rng) -> EdgeDraft {
    let mut draft = EdgeDraft::empty(height, width, kinds);
    let walls = rng.below(35);
    let doors = rng.between(15, 70);
    for ends in draft.pairs() {
        if rng.percent(walls) {
            draft.edges.push(ListedEdge { ends, kind: WALL_KIND });
        } else if rng.percent(doors) {
            draft.edges.push(ListedEdge { ends, kind: rng.between(1, kinds) });
        }
    }
    draft.edges.truncate(MOST_EDGES);
    for _ in 0..rng.between(1, MOST_KEYS.min(2 * kinds + 1)) {
        let at = Position { row: rng.below(height), column: rng.below(width) };
        draft.keys.push(ListedKey { at, kind: rng.between(1, kinds) });
    }
    draft
}

/// What each extreme checks.
pub const EXTREMES: [&str; 6] = [
    "the longest route, back and forth for each key",
    "every set of keys at every cell, and no way to the goal",
    "an empty room of the largest size",
    "the largest room, with the goal behind every door",
    "the most walls, doors and keys",
    "the largest maze of corridors",
];

pub fn extreme(which: usize, rng: &mut Rng) -> EdgeDraft {
    match which {
        0 => longest_route(),
        1 | 3 => keys_in_a_room(which == 3, rng),
        2 => EdgeDraft::empty(SIDE, SIDE, KINDS),
        4 => {
            let mut draft = keys_in_a_room(true, rng);
            let mut pairs = draft.pairs();
            pairs.retain(|&[a, b]| a.row > 0 && !draft.edges.iter().any(|edge| edge.joins(a, b)));
            rng.shuffle(&mut pairs);
            pairs.truncate(MOST_EDGES - draft.edges.len());
            draft
                .edges
                .extend(pairs.into_iter().map(|ends| ListedEdge { ends, kind: rng.between(1, KINDS) }));
            for (key, column) in draft.keys.iter_mut().zip(1..SIDE) {
                key.at = Position { row: 0, column };
            }
            draft
        }
        _ => generated(SIDE, SIDE, KINDS, Style::Corridors, rng)
            .unwrap_or_else(|| uniform(SIDE, SIDE, KINDS, rng)),
    }
}

/// All keys lie in the open. The last row is a passage to the exit, with a door of each kind or with a wall.
fn keys_in_a_room(is_solvable: bool, rng: &mut Rng) -> EdgeDraft {
    let mut draft = EdgeDraft::empty(SIDE, SIDE, KINDS);
    let last = SIDE - 1;
    draft.set((last - 1, 0).into(), (last, 0).into(), if is_solvable { KINDS } else { WALL_KIND });
    for column in 1..SIDE {
        draft.set((last - 1, column).into(), (last, column).into(), WALL_KIND);
        draft.set((last, column - 1).into(), (last, column).into(), column);
    }
    for index in 0..MOST_KEYS {
        let at = Position { row: rng.below(last), column: rng.below(SIDE) };
        draft.keys.push(ListedKey { at, kind: index % KINDS + 1 });
    }
    draft
}

/// One corridor winds through the rows and forks at its end, and each key lies at the other end from the last.
fn longest_route() -> EdgeDraft {
    let mut draft = EdgeDraft::of_doubled(&terrain::serpentine(2 * SIDE - 1, 2 * SIDE - 1, true).0);
    let last = SIDE - 1;
    draft.kinds = KINDS;
    // The first column becomes a passage of its own, and the corridor keeps to the others.
    draft.edges.retain(|edge| edge.ends[0].column > 0);
    for row in 1..SIDE {
        draft.set((row, 0).into(), (row, 1).into(), WALL_KIND);
        if row % 2 == 0 {
            draft.edges.retain(|edge| !edge.joins((row - 1, 1).into(), (row, 1).into()));
        }
    }
    draft.keys.push(ListedKey { at: (last - 1, last).into(), kind: 1 });
    // From the last row but one, the way down is at the left, so that the exit is the corridor's end.
    draft.set((last - 1, last).into(), (last, last).into(), WALL_KIND);
    draft.edges.retain(|edge| !edge.joins((last - 1, 1).into(), (last, 1).into()));
    for stage in 1..=KINDS / 2 {
        draft.set((stage - 1, 0).into(), (stage, 0).into(), 2 * stage - 1);
        draft.keys.push(ListedKey { at: (stage, 0).into(), kind: 2 * stage });
        draft.set((last, stage).into(), (last, stage + 1).into(), 2 * stage);
        draft.keys.extend(
            (2 * stage < KINDS).then_some(ListedKey { at: (last, stage + 1).into(), kind: 2 * stage + 1 }),
        );
    }
    draft
}
