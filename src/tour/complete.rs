//! A tour problem as an integer program on the complete graph, after Dantzig, Fulkerson and Johnson.
//!
//! A variable says whether a target is visited, and one whether an edge is taken: from a start to a target, between
//! two targets, or from a target to the end. A target that is visited has two edges. Where the two directions
//! between targets differ, each is a variable, and a target has one edge in.

use super::formulation::{Formulation, Program};
use super::network::{Network, WORTHWHILE};
use super::problem::{NO_WAY, Tour, TourProblem};
use super::simplex::{Constraint, Simplex};
use crate::budget::{Meter, Metered};

/// An edge that leads to this node ends a walk.
const END: usize = usize::MAX;

#[derive(Clone, Copy)]
struct TourEdge {
    from: usize,
    to: usize,
}

/// A set of targets whose constraint is violated.
enum Cut {
    /// If this target is visited, a walk enters the set and leaves it or ends there. `None` if some walk must.
    Subtour { set: Vec<bool>, visited: Option<usize> },
    /// No more walks end in the set than come into it.
    Ends { set: Vec<bool> },
}

/// The variables are the targets, and then the edges.
pub struct Complete {
    targets: usize,
    edges: Vec<TourEdge>,
    is_symmetric: bool,
}

impl Complete {
    pub fn program(problem: &TourProblem) -> Program {
        let targets = problem.targets;
        let is_symmetric = problem.is_symmetric();
        let mut edges = Vec::new();
        let mut costs = vec![0.0; targets];
        for from in 0..targets + problem.walkers {
            let is_wanted = |&to: &usize| to != from && (!is_symmetric || to < from);
            for to in (0..targets).filter(is_wanted).chain((from < targets).then_some(END)) {
                let length = problem.length(from, to.min(targets));
                if length < NO_WAY {
                    edges.push(TourEdge { from, to });
                    costs.push(length as f64);
                }
            }
        }
        let formulation = Box::new(Self { targets, edges, is_symmetric });
        Program {
            costs,
            rows: formulation.rows(problem),
            required: problem.required(),
            leading: targets,
            formulation,
        }
    }

    /// The rows that every solution needs from the first.
    fn rows(&self, problem: &TourProblem) -> Vec<Constraint> {
        let exactly = |terms, value: f64| Constraint { terms, low: value, high: value };
        let mut rows = Vec::new();
        for target in 0..self.targets {
            let mut terms = self.terms(|edge| f32::from(edge.from == target || edge.to == target));
            terms.push((target as u32, -2.0));
            rows.push(exactly(terms, 0.0));
            if !self.is_symmetric {
                let mut terms = self.terms(|edge| f32::from(edge.to == target));
                terms.push((target as u32, -1.0));
                rows.push(exactly(terms, 0.0));
            }
        }
        for start in self.targets..self.targets + problem.walkers {
            let low = f64::from(problem.walkers == 1);
            rows.push(Constraint { terms: self.terms(|edge| f32::from(edge.from == start)), low, high: 1.0 });
        }
        rows.push(exactly(
            self.terms(|edge| f32::from(edge.from >= self.targets) - f32::from(edge.to == END)),
            0.0,
        ));
        for quota in problem.quotas.iter().filter(|quota| quota.least < quota.members.len()) {
            let terms = quota.members.iter().map(|&target| (target as u32, 1.0)).collect();
            rows.push(Constraint { terms, low: quota.least as f64, high: quota.members.len() as f64 });
        }
        rows
    }

    fn row_of(&self, cut: &Cut, simplex: &Simplex) -> Constraint {
        let (Cut::Subtour { set, .. } | Cut::Ends { set }) = cut;
        let has = |node: usize| set.get(node) == Some(&true);
        let members = || (0..self.targets).filter(|&target| set[target]);
        let size = members().count() as f64;
        let live = |factor: &dyn Fn(TourEdge) -> f32| -> Vec<(u32, f32)> {
            let edges =
                self.edges.iter().zip(self.targets..).filter(|&(_, variable)| !simplex.is_gone(variable));
            edges
                .map(|(&edge, variable)| (variable as u32, factor(edge)))
                .filter(|term| term.1 != 0.0)
                .collect()
        };
        // Given the degrees, the edges that cross a set and those inside it say the same. The latter are fewer.
        let counts_ends = matches!(cut, Cut::Ends { .. });
        let mut terms =
            live(&|edge| -f32::from(has(edge.from) && (has(edge.to) || (counts_ends && edge.to == END))));
        let (spared, low) = match cut {
            Cut::Subtour { visited: None, .. } => (None, 1.0),
            Cut::Subtour { visited, .. } => (*visited, 0.0),
            Cut::Ends { .. } => (None, 0.0),
        };
        terms.extend(members().filter(|&target| Some(target) != spared).map(|target| (target as u32, 1.0)));
        Constraint { terms, low, high: size + 1.0 }
    }

    fn terms(&self, factor: impl Fn(TourEdge) -> f32) -> Vec<(u32, f32)> {
        let terms =
            self.edges.iter().zip(self.targets as u32..).map(|(&edge, variable)| (variable, factor(edge)));
        terms.filter(|term| term.1 != 0.0).collect()
    }

    /// By maximum flows. The network has the targets, one node for all starts, and the end.
    fn violated_cuts(
        &self,
        problem: &TourProblem,
        simplex: &Simplex,
        meter: &mut Meter,
    ) -> Metered<Vec<Cut>> {
        let targets = self.targets;
        let end = targets + 1;
        let edge = |(edge, variable): (&TourEdge, usize)| {
            (edge.from.min(targets), edge.to.min(end), simplex.value(variable))
        };
        let mut network = Network::new(targets + 2, self.edges.iter().zip(targets..).map(edge), meter)?;
        let of_targets = |mut set: Vec<bool>| {
            set.truncate(targets);
            set
        };
        meter.tick(self.edges.len() / 2)?;
        network.is_sink[targets] = true;
        let ends = network.cut_below(network.capacity_at(end) - WORTHWHILE, end, meter)?;
        let mut cuts = Vec::from_iter(ends.map(|set| Cut::Ends { set: of_targets(set) }));
        network.is_sink[end] = true;
        let mut in_turn: Vec<usize> =
            (0..targets).filter(|&target| simplex.value(target) > WORTHWHILE).collect();
        in_turn.sort_by(|&a, &b| simplex.value(b).total_cmp(&simplex.value(a)));
        let mut is_covered = vec![false; targets];
        for target in in_turn {
            if is_covered[target] {
                continue;
            }
            let Some(set) =
                network.cut_below(2.0 * simplex.value(target) - WORTHWHILE, target, meter)?.map(of_targets)
            else {
                // No set with it is violated for a later target either.
                network.is_sink[target] = true;
                continue;
            };
            is_covered.iter_mut().zip(&set).for_each(|(is_covered, is_in)| *is_covered |= is_in);
            let outside = |members: &[usize]| members.iter().filter(|&&member| !set[member]).count();
            let is_needed = problem.quotas.iter().any(|quota| outside(&quota.members) < quota.least);
            cuts.push(Cut::Subtour { set, visited: (!is_needed).then_some(target) });
        }
        Ok(cuts)
    }
}

impl Formulation for Complete {
    fn cuts(&self, problem: &TourProblem, simplex: &Simplex, meter: &mut Meter) -> Metered<Vec<Constraint>> {
        let cuts = self.violated_cuts(problem, simplex, meter)?;
        meter.tick(cuts.len() * self.edges.len() / 2)?;
        Ok(cuts.iter().map(|cut| self.row_of(cut, simplex)).collect())
    }

    fn tour(&self, problem: &TourProblem, simplex: &Simplex) -> Option<Tour> {
        let taken =
            self.edges.iter().zip(self.targets..).filter(|&(_, variable)| simplex.value(variable) > 0.5);
        let mut left: Vec<TourEdge> = taken.map(|(&edge, _)| edge).collect();
        let mut nodes = Vec::new();
        for start in self.targets..self.targets + problem.walkers {
            let mut node = start;
            while node != END {
                nodes.push(node);
                let onward =
                    left.iter().position(|edge| edge.from == node || (self.is_symmetric && edge.to == node));
                node = match onward.map(|index| left.swap_remove(index)) {
                    Some(edge) if edge.from == node => edge.to,
                    Some(edge) if edge.from < self.targets => edge.from,
                    None if node == start => END,
                    _ => return None,
                };
            }
        }
        problem.is_met_by(&nodes).then(|| problem.tour(nodes))
    }
}
