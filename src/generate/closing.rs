//! Keeps the distances from a start true while cells are closed, at a cost that follows what changes.

use std::collections::VecDeque;

use super::draft::{Draft, UNREACHED, WALL};

/// Takes out a cell that has become a wall or a door. Returns the cells that changed, with their old distances.
pub fn close(draft: &Draft, distances: &mut [u32], cell: usize) -> Vec<(usize, u32)> {
    let changed = cut_off(draft, distances, cell);
    let is_open = |cell: usize| draft.cells[cell] != WALL && !draft.cells[cell].is_ascii_uppercase();
    let way_around = |cell: usize| {
        let nearest =
            draft.around(cell).map(|side| distances[side]).min().filter(|&distance| distance != UNREACHED)?;
        is_open(cell).then_some((nearest + 1, cell))
    };
    let mut entries: Vec<(u32, usize)> = changed.iter().filter_map(|&(cell, _)| way_around(cell)).collect();
    entries.sort_unstable();
    // Breadth-first search, which the entries join when their turn comes.
    let mut entries = VecDeque::from(entries);
    let mut queue = VecDeque::new();
    loop {
        let is_entry_next =
            entries.front().is_some_and(|entry| queue.front().is_none_or(|queued| entry < queued));
        let Some((distance, cell)) = (if is_entry_next { entries.pop_front() } else { queue.pop_front() })
        else {
            return changed;
        };
        if distances[cell] == UNREACHED {
            distances[cell] = distance;
            let onward = draft.around(cell).filter(|&side| distances[side] == UNREACHED && is_open(side));
            queue.extend(onward.map(|side| (distance + 1, side)));
        }
    }
}

/// Forgets the distance of a cell, and of all whose every shortest way passes it.
fn cut_off(draft: &Draft, distances: &mut [u32], cell: usize) -> Vec<(usize, u32)> {
    let mut changed = Vec::new();
    let mut next = 0;
    if distances[cell] != UNREACHED {
        changed.push((cell, std::mem::replace(&mut distances[cell], UNREACHED)));
    }
    while let Some(&(cell, distance)) = changed.get(next) {
        next += 1;
        for side in draft.around(cell) {
            if distances[side] == distance + 1 && draft.around(side).all(|other| distances[other] != distance)
            {
                changed.push((side, std::mem::replace(&mut distances[side], UNREACHED)));
            }
        }
    }
    changed
}

#[cfg(test)]
mod tests {
    use super::super::rng::Rng;
    use super::super::terrain;
    use super::*;

    #[test]
    fn it_gives_what_a_new_search_gives() {
        for seed in 0..100 {
            let rng = &mut Rng::new(seed, 0);
            let mut draft = terrain::open(9, 12, rng);
            draft.cells[0] = b'@';
            let mut distances = draft.distances(0, |_| true);
            for _ in 0..10 {
                let cells = [(); 3].map(|()| 1 + rng.below(draft.cells.len() - 1));
                cells.iter().for_each(|&cell| draft.cells[cell] = WALL);
                cells.iter().for_each(|&cell| drop(close(&draft, &mut distances, cell)));
                assert_eq!(distances, draft.distances(0, |_| true), "seed {seed}");
            }
        }
    }
}
