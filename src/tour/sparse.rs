//! A lone walker's required targets as a sparse graph, on which a walk may come by a target again.
//!
//! An edge is left out if a way over another target is no longer, so a corridor of dots is a path and a room of coins a grid. A
//! path between two junctions is then one *link*. Where the two directions of an edge differ, the shorter counts.

use super::problem::{NO_WAY, TourProblem};
use crate::budget::{Meter, Metered};

pub struct Link {
    /// Junctions.
    pub ends: [usize; 2],
    /// Its targets in order, with those at its ends. For the start and the end, it has the start's node.
    pub path: Vec<usize>,
    pub length: i64,
    /// Its longest edge, as the index of the target before it, and its length.
    pub gap: (usize, i64),
}

/// The last two junctions are the start and the end. One link leaves each.
pub struct SparseGraph {
    pub junctions: usize,
    pub links: Vec<Link>,
}

impl SparseGraph {
    /// `None` if it would have more than `most_edges`.
    pub fn of(
        problem: &TourProblem,
        targets: &[usize],
        most_edges: usize,
        meter: &mut Meter,
    ) -> Metered<Option<Self>> {
        let start = problem.targets;
        let between = |a: usize, b: usize| problem.length(a, b).min(problem.length(b, a));
        let from_start = nearest(targets, |target| problem.length(start, target), between, meter)?;
        let to_end = nearest(targets, |target| problem.length(target, start), between, meter)?;
        let mut neighbours = vec![Vec::new(); problem.targets];
        let mut edges = from_start.len() + to_end.len();
        for &from in targets {
            let length = |to: usize| if to == from { NO_WAY } else { between(from, to) };
            for to in nearest(targets, length, between, meter)? {
                if !neighbours[from].contains(&to) {
                    neighbours[from].push(to);
                    neighbours[to].push(from);
                    edges += 1;
                }
            }
            if edges > most_edges {
                return Ok(None);
            }
        }
        meter.reserve(edges * 2 * size_of::<Link>())?;
        let is_junction = |target: &&usize| {
            neighbours[**target].len() != 2 || from_start.contains(target) || to_end.contains(target)
        };
        let mut numbers = vec![None; problem.targets];
        let mut junctions = 0;
        for &target in targets.iter().filter(is_junction) {
            numbers[target] = Some(junctions);
            junctions += 1;
        }
        let mut links = Vec::new();
        for (&first, from) in targets.iter().filter_map(|target| Some((target, numbers[*target]?))) {
            for &second in &neighbours[first] {
                let mut path = vec![first, second];
                while let [.., before, last] = path[..]
                    && numbers[last].is_none()
                {
                    path.push(neighbours[last][usize::from(neighbours[last][0] == before)]);
                }
                let last = path[path.len() - 1];
                // Each is found from both its ends.
                if (first, second) < (last, path[path.len() - 2]) {
                    links.push(Link::along([from, numbers[last].expect("it is a junction")], path, between));
                }
            }
        }
        let number = |target: usize| numbers[target].expect("it is a junction");
        let length = |from, to| problem.length(from, to);
        links.extend(
            from_start.iter().map(|&to| Link::along([junctions, number(to)], vec![start, to], length)),
        );
        links.extend(
            to_end.iter().map(|&from| Link::along([number(from), junctions + 1], vec![from, start], length)),
        );
        Ok(Some(Self { junctions: junctions + 2, links }))
    }

    /// Whether a link joins two targets.
    pub fn is_inner(&self, link: &Link) -> bool {
        link.ends.iter().all(|&end| end < self.junctions - 2)
    }
}

impl Link {
    fn along(ends: [usize; 2], path: Vec<usize>, length: impl Fn(usize, usize) -> i64) -> Self {
        let lengths = path.windows(2).map(|pair| length(pair[0], pair[1]));
        let gap = lengths.clone().enumerate().max_by_key(|edge| edge.1).expect("a link has an edge");
        Self { ends, length: lengths.sum(), gap, path }
    }
}

/// The targets to which no way over another is as short as their `length`.
fn nearest(
    targets: &[usize],
    length: impl Fn(usize) -> i64,
    between: impl Fn(usize, usize) -> i64,
    meter: &mut Meter,
) -> Metered<Vec<usize>> {
    let mut left: Vec<(i64, usize)> =
        targets.iter().map(|&target| (length(target), target)).filter(|way| way.0 < NO_WAY).collect();
    let mut kept = Vec::new();
    while let Some(&(first, by)) = left.iter().min() {
        meter.tick(2 * left.len())?;
        kept.push(by);
        left.retain(|&(length, to)| {
            to != by && (first == 0 || between(by, to) == 0 || first + between(by, to) > length)
        });
    }
    Ok(kept)
}
