//! A tour problem as an integer program, after Dantzig, Fulkerson and Johnson.
//!
//! A variable says whether a target is visited, and one whether an edge is taken: from a start to a target, between
//! two targets, or from a target to the end. A target that is visited has two edges. Where the two directions
//! between targets differ, each is a variable, and a target has one edge in.

use super::problem::{NO_WAY, Quota, Tour, TourProblem};
use super::simplex::{Constraint, Simplex};

/// An edge that leads to this node ends a walk.
pub const END: usize = usize::MAX;

#[derive(Clone, Copy)]
pub struct TourEdge {
    pub from: usize,
    pub to: usize,
}

/// A set of targets whose constraint is violated.
pub enum Cut {
    /// If this target is visited, a walk enters the set and leaves it or ends there. `None` if some walk must.
    Subtour { set: Vec<bool>, visited: Option<usize> },
    /// No more walks end in the set than come into it.
    Ends { set: Vec<bool> },
}

/// The variables are the targets, and then the edges.
pub struct Formulation {
    pub targets: usize,
    pub edges: Vec<TourEdge>,
    is_symmetric: bool,
}

impl Formulation {
    pub fn of(problem: &TourProblem) -> (Self, Vec<f64>) {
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
        (Self { targets, edges, is_symmetric }, costs)
    }

    /// The rows that every solution needs from the first.
    pub fn rows(&self, problem: &TourProblem) -> Vec<Constraint> {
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

    pub fn row_of(&self, cut: &Cut, simplex: &Simplex) -> Constraint {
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

    /// The tour of a solution in whole numbers; `None` if it is none.
    pub fn tour(&self, problem: &TourProblem, simplex: &Simplex) -> Option<Tour> {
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
        let is_met = |quota: &Quota| {
            quota.members.iter().filter(|member| nodes.contains(member)).count() >= quota.least
        };
        problem.quotas.iter().all(is_met).then(|| problem.tour(nodes))
    }
}
