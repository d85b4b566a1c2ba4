//! Finds the subtour constraints that a fractional solution violates, by maximum flows over the edges that it uses.

use super::formulation::{Cut, END, Formulation};
use super::problem::TourProblem;
use super::simplex::Simplex;
use crate::budget::{Meter, Metered};
use crate::search::BreadthFirst;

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
    let mut network = Network::of(formulation, simplex, meter)?;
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
struct FlowArc {
    to: usize,
    /// The index of its opposite among the arcs from `to`.
    opposite: usize,
    capacity: f64,
    left: f64,
}

/// The targets, one node for all starts, and the end.
struct Network {
    arcs: Vec<Vec<FlowArc>>,
    /// Its notes are the visit before, and the arc from there.
    search: BreadthFirst<(u32, usize)>,
}

impl Network {
    fn of(formulation: &Formulation, simplex: &Simplex, meter: &mut Meter) -> Metered<Self> {
        let targets = formulation.targets;
        let mut arcs = vec![Vec::new(); targets + 2];
        for (edge, variable) in formulation.edges.iter().zip(targets..) {
            let capacity = simplex.value(variable);
            if capacity > UNUSED {
                let from = edge.from.min(targets);
                let to = if edge.to == END { targets + 1 } else { edge.to };
                let forward = arcs[from].len();
                let back = arcs[to].len();
                arcs[from].push(FlowArc { to, opposite: back, capacity, left: 0.0 });
                arcs[to].push(FlowArc { to: from, opposite: forward, capacity, left: 0.0 });
            }
        }
        Ok(Self { arcs, search: BreadthFirst::new(targets + 2, meter)? })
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
            let has_way = self.find_way(source, sinks, meter)?;
            let visits = self.search.visits();
            meter.tick(self.arcs.len() / 2 + 3 * visits.len())?;
            if !has_way {
                let targets = 0..self.arcs.len() as u32 - 2;
                return Ok(Some(targets.map(|target| self.search.has_reached(target)).collect()));
            }
            let way = || {
                let notes = self.search.way_back(visits.len() as u32 - 1, |(parent, _)| parent);
                notes.map(|(parent, arc)| (visits[parent as usize].0 as usize, arc))
            };
            let amount = way().fold(f64::MAX, |least, (node, arc)| least.min(self.arcs[node][arc].left));
            for (node, arc) in way() {
                self.arcs[node][arc].left -= amount;
                let FlowArc { to, opposite, .. } = self.arcs[node][arc];
                self.arcs[to][opposite].left += amount;
            }
            wanted -= amount;
        }
        Ok(None)
    }

    /// Searches along arcs with room left, and tells whether its last visit is to a sink.
    fn find_way(&mut self, source: usize, sinks: &[usize], meter: &mut Meter) -> Metered<bool> {
        self.search.restart();
        self.search.reach(source as u32, (0, 0), meter)?;
        while let Some((node, _)) = self.search.pop() {
            for (index, arc) in
                self.arcs[node as usize].iter().enumerate().filter(|(_, arc)| arc.left > UNUSED)
            {
                self.search.reach(arc.to as u32, (self.search.current(), index), meter)?;
                if sinks.contains(&arc.to) {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}
