//! Keys and doors among edges, placed so that they matter.

use super::draft::{EdgeDraft, ListedKey, WALL_KIND};
use crate::generate::draft::{Draft, FLOOR, UNREACHED, WALL};
use crate::generate::rng::Rng;
use crate::maze::{Position, order};

/// Puts a door on the way to the exit, a door on the way to its key, and so on. `None` if the room runs out.
pub fn with_locks(mut draft: EdgeDraft, keys: usize, is_solvable: bool, rng: &mut Rng) -> Option<EdgeDraft> {
    let mut target = draft.exit();
    draft.kinds = keys.max(1);
    for kind in 1..=keys {
        let way = Reach::of(&draft).way_from(target)?;
        let step = rng.below((way.len() - 1) / (keys + 1));
        let earlier = draft.clone();
        draft.set(way[step], *way.get(step + 1)?, kind);
        if Reach::of(&draft).distance(target) != UNREACHED {
            // There is a way around the door, so the target gets doors on all its open sides.
            draft = earlier;
            for [a, b] in draft.pairs().into_iter().filter(|pair| pair.contains(&target)) {
                if !draft.edges.iter().any(|edge| edge.joins(a, b)) {
                    draft.set(a, b, kind);
                }
            }
        }
        let reach = Reach::of(&draft);
        let free: Vec<Position> = draft.cells().filter(|&at| reach.distance(at) != UNREACHED).collect();
        target = (0..3).filter_map(|_| rng.pick(&free)).max_by_key(|&at| reach.distance(at))?;
        draft.keys.push(ListedKey { at: target, kind });
    }
    if !is_solvable {
        shut_exit(&mut draft, rng);
    }
    order::sort_by_key(&mut draft.edges, |edge| edge.ends);
    Some(draft)
}

/// Moves a key to the exit, which is behind its door; or else walls the exit in.
fn shut_exit(draft: &mut EdgeDraft, rng: &mut Rng) {
    let exit = draft.exit();
    let chosen = rng.below(draft.keys.len());
    if let Some(key) = draft.keys.get_mut(chosen) {
        key.at = exit;
        return;
    }
    for [a, b] in draft.pairs().into_iter().filter(|pair| pair.contains(&exit)) {
        draft.set(a, b, WALL_KIND);
    }
}

/// The distances from the start through no door, on the grid of cells and edges.
struct Reach {
    doubled: Draft,
    distances: Vec<u32>,
}

impl Reach {
    fn of(draft: &EdgeDraft) -> Self {
        let corner_or_floor =
            |row: usize, column: usize| if row % 2 == 1 && column % 2 == 1 { WALL } else { FLOOR };
        let mut doubled =
            Draft::filled(0, 0, FLOOR).with_cells(2 * draft.height - 1, 2 * draft.width - 1, corner_or_floor);
        for edge in &draft.edges {
            let [a, b] = edge.ends;
            doubled.cells[(a.row + b.row) * doubled.width + a.column + b.column] = WALL;
        }
        Self { distances: doubled.distances(0, |_| true), doubled }
    }

    fn cell(&self, at: Position) -> usize {
        2 * (at.row * self.doubled.width + at.column)
    }

    fn distance(&self, at: Position) -> u32 {
        self.distances[self.cell(at)]
    }

    /// The cells of a shortest way back to the start.
    fn way_from(&self, at: Position) -> Option<Vec<Position>> {
        let width = self.doubled.width;
        let nearer = |&cell: &usize| {
            self.doubled.around(cell).find(|&side| self.distances[side] < self.distances[cell])
        };
        let cells = std::iter::successors(Some(self.cell(at)), nearer).step_by(2);
        let way = cells.map(|cell| Position { row: cell / width / 2, column: cell % width / 2 });
        (self.distance(at) != UNREACHED).then(|| way.collect())
    }
}
