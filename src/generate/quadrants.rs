//! The shape of Advent of Code 2019, day 18: four trees around an open centre, with keys mostly locked in chains.
//!
//! Many programs for its second part solve each quadrant alone, as if the other quadrants' doors were open. That is
//! right for the real inputs, so it is made right here: the keys can be taken in each tree's own best order.

use super::draft::{Draft, FLOOR, START, WALL, door, key};
use super::rng::Rng;
use super::terrain;
use crate::maze::order;

/// So many keys lie behind no door of their own.
const CHAINS: usize = 3;

pub fn walls(height: usize, width: usize, rng: &mut Rng) -> Option<Draft> {
    let mut draft = Draft::filled(height, width, WALL);
    let rows = height / 2 - 1;
    let columns = width / 2 - 1;
    for (top, left) in [(1, 1), (1, columns + 2), (rows + 2, 1), (rows + 2, columns + 2)] {
        let tree = terrain::rooms(rows, columns, 1, 0, rng)?;
        for (row, cells) in tree.cells.chunks(columns).enumerate() {
            draft.cells[(top + row) * width + left..][..columns].copy_from_slice(cells);
        }
    }
    Some(draft)
}

/// Puts the keys, the doors and the start. `None` if the room runs out.
pub fn populate(mut draft: Draft, keys: usize, is_solvable: bool, rng: &mut Rng) -> Option<Draft> {
    let centre = draft.cells.len() / 2;
    let width = draft.width;
    let roots = [centre - width - 1, centre - width + 1, centre + width - 1, centre + width + 1];
    let mut trees: Vec<Vec<Vec<usize>>> = (0..4)
        .map(|tree| ways_to_keys(&draft, roots[tree], (keys + 3 - tree) / 4, rng))
        .collect::<Option<_>>()?;
    let mut ranks: Vec<usize> = (0..keys).collect();
    rng.shuffle(&mut ranks);
    let mut is_walked = vec![false; draft.cells.len()];
    let mut spare_doors = Vec::new();
    for &rank in &ranks {
        trees.retain(|ways| !ways.is_empty());
        let tree = rng.below(trees.len());
        let way = trees[tree].remove(0);
        let mut fresh: Vec<usize> =
            way.iter().copied().filter(|&cell| !is_walked[cell] && is_doorway(&draft, cell)).collect();
        // An early door also stands before many later keys, as in the real inputs.
        fresh.truncate(fresh.len().div_ceil(2));
        if spare_doors.len() >= CHAINS {
            draft.cells[rng.pick(&fresh)?] = door(spare_doors.swap_remove(rng.below(spare_doors.len())));
        }
        draft.cells[way[way.len() - 1]] = key(rank);
        spare_doors.push(rank);
        for cell in way {
            is_walked[cell] = true;
        }
    }
    for rank in spare_doors {
        let mut unused = draft.cells_of(FLOOR);
        unused.retain(|&cell| {
            !is_walked[cell]
                && is_doorway(&draft, cell)
                && draft.around(cell).all(|side| !roots.contains(&side))
        });
        draft.cells[rng.pick(&unused)?] = door(rank);
    }
    for side in draft.around(centre) {
        draft.cells[side] = FLOOR;
    }
    draft.cells[centre] = START;
    if !is_solvable {
        super::locks::make_unsolvable(&mut draft, centre, FLOOR, keys, rng)?;
    }
    Some(draft)
}

/// Whether a cell of a tree lies between two of its nodes.
fn is_doorway(draft: &Draft, cell: usize) -> bool {
    (cell / draft.width + cell % draft.width) % 2 == 1
}

/// The ways from a tree's root to some of its nodes, in an order that visits them all in the fewest moves.
fn ways_to_keys(draft: &Draft, root: usize, count: usize, rng: &mut Rng) -> Option<Vec<Vec<usize>>> {
    let distances = draft.distances(root, |_| true);
    let mut nodes = draft.cells_of(FLOOR);
    nodes.retain(|&cell| (2..u32::MAX).contains(&distances[cell]) && !is_doorway(draft, cell));
    rng.shuffle(&mut nodes);
    // Most keys of the real inputs lie in dead ends.
    let is_dead_end = |cell: usize| draft.around(cell).filter(|&side| draft.cells[side] != WALL).count() == 1;
    let (mut chosen, others): (Vec<usize>, Vec<usize>) =
        nodes.into_iter().partition(|&cell| is_dead_end(cell));
    chosen.truncate(count - count / 3);
    chosen.extend(others);
    let way_to = |&node: &usize| {
        let nearer = |&cell: &usize| draft.around(cell).find(|&side| distances[side] < distances[cell]);
        let mut way: Vec<usize> = std::iter::successors(Some(node), nearer).collect();
        // The root and the cell after it stay plain, for the start to be split.
        way.truncate((way.len() - 2).max(1));
        way.reverse();
        way
    };
    let mut ways: Vec<Vec<usize>> = chosen.get(..count)?.iter().map(way_to).collect();
    let longest = ways.iter().max_by_key(|way| way.len()).cloned().unwrap_or_default();
    // Depth first, and at each fork the branch to the farthest key last.
    order::sort_by(&mut ways, |a, b| match a.iter().zip(b).find(|(a, b)| a != b) {
        Some((a, b)) => (longest.contains(a), a).cmp(&(longest.contains(b), b)),
        None => a.len().cmp(&b.len()),
    });
    Some(ways)
}
