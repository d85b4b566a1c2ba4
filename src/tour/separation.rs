//! Finds the subtour constraints that a fractional solution violates, by maximum flows over the edges that it uses.

use super::formulation::{Cut, END, Formulation};
use super::problem::TourProblem;
use super::simplex::Simplex;
use crate::budget::{Meter, Metered};

const UNUSED: f64 = 1e-6;
/// Constraints that are violated by less are not worth a row.
const WORTHWHILE: f64 = 0.02;

pub fn violated_cuts(
    problem: &TourProblem,
    formulation: &Formulation,
    simplex: &Simplex,
    meter: &mut Meter,
) -> Metered<Vec<Cut>> {
    let targets = problem.targets;
    let mut network = Network::of(formulation, simplex);
    let mut cuts = Vec::new();
    let starts = targets;
    let end = targets + 1;
    meter.tick(formulation.edges.len() / 2)?;
    let ending: f64 = network.arcs[end].iter().map(|arc| arc.capacity).sum();
    if let Some(set) = network.cut_below(ending - WORTHWHILE, end, &[starts], meter)? {
        cuts.push(Cut::Ends { set });
    }
    let mut in_turn: Vec<usize> = (0..targets).filter(|&target| simplex.value(target) > WORTHWHILE).collect();
    in_turn.sort_by(|&a, &b| simplex.value(b).total_cmp(&simplex.value(a)));
    let mut is_covered = vec![false; targets];
    for target in in_turn {
        if is_covered[target] {
            continue;
        }
        let Some(set) =
            network.cut_below(2.0 * simplex.value(target) - WORTHWHILE, target, &[starts, end], meter)?
        else {
            continue;
        };
        is_covered.iter_mut().zip(&set).for_each(|(is_covered, is_in)| *is_covered |= is_in);
        let outside = |members: &[usize]| members.iter().filter(|&&member| !set[member]).count();
        let is_needed = problem.quotas.iter().any(|quota| outside(&quota.members) < quota.least);
        cuts.push(Cut::Subtour { set, visited: (!is_needed).then_some(target) });
    }
    Ok(cuts)
}

#[derive(Clone, Copy)]
struct Arc {
    to: usize,
    /// The index of its opposite among the arcs from `to`.
    opposite: usize,
    capacity: f64,
    left: f64,
}

/// The targets, one node for all starts, and the end.
struct Network {
    arcs: Vec<Vec<Arc>>,
    /// By node, the node and the arc by which the last search came.
    came_by: Vec<Option<(usize, usize)>>,
    queue: Vec<usize>,
}

impl Network {
    fn of(formulation: &Formulation, simplex: &Simplex) -> Self {
        let targets = formulation.targets;
        let mut arcs = vec![Vec::new(); targets + 2];
        for (edge, variable) in formulation.edges.iter().zip(targets..) {
            let capacity = simplex.value(variable);
            if capacity > UNUSED {
                let from = edge.from.min(targets);
                let to = if edge.to == END { targets + 1 } else { edge.to };
                let forward = arcs[from].len();
                let back = arcs[to].len();
                arcs[from].push(Arc { to, opposite: back, capacity, left: 0.0 });
                arcs[to].push(Arc { to: from, opposite: forward, capacity, left: 0.0 });
            }
        }
        Self { arcs, came_by: vec![None; targets + 2], queue: Vec::new() }
    }

    /// If less than `wanted` can flow from a node to the sinks, the targets on its side of a least cut.
    /// Edmonds and Karp's algorithm.
    fn cut_below(
        &mut self,
        mut wanted: f64,
        source: usize,
        sinks: &[usize],
        meter: &mut Meter,
    ) -> Metered<Option<Vec<bool>>> {
        self.arcs.iter_mut().flatten().for_each(|arc| arc.left = arc.capacity);
        while wanted > 0.0 {
            let sink = self.search(source, sinks);
            meter.tick(self.arcs.len() / 2 + 3 * self.queue.len())?;
            let Some(sink) = sink else {
                return Ok(Some(self.came_by[..self.arcs.len() - 2].iter().map(Option::is_some).collect()));
            };
            let way = std::iter::successors(self.came_by[sink], |&(node, _)| {
                self.came_by[node].filter(|_| node != source)
            });
            let amount =
                way.clone().fold(f64::MAX, |least, (node, arc)| least.min(self.arcs[node][arc].left));
            for (node, arc) in way {
                self.arcs[node][arc].left -= amount;
                let Arc { to, opposite, .. } = self.arcs[node][arc];
                self.arcs[to][opposite].left += amount;
            }
            wanted -= amount;
        }
        Ok(None)
    }

    /// The nearest sink along arcs with room left.
    fn search(&mut self, source: usize, sinks: &[usize]) -> Option<usize> {
        self.came_by.fill(None);
        self.came_by[source] = Some((source, 0));
        self.queue.clear();
        self.queue.push(source);
        let mut next = 0;
        while let Some(&node) = self.queue.get(next) {
            next += 1;
            for (index, arc) in self.arcs[node].iter().enumerate() {
                if arc.left > UNUSED && self.came_by[arc.to].is_none() {
                    self.came_by[arc.to] = Some((node, index));
                    if sinks.contains(&arc.to) {
                        return Some(arc.to);
                    }
                    self.queue.push(arc.to);
                }
            }
        }
        None
    }
}
