//! Branch and cut: a best-first search over fixed variables, bounded by the linear relaxation with subtour cuts.
//!
//! Every tour lies in some open subproblem, or is no shorter than one that is known. So the least bound of an open
//! subproblem is a bound on the best tour.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::formulation::{Formulation, Program};
use super::problem::{Tour, TourProblem};

use super::simplex::{Certificate, Simplex, Termination};
use crate::budget::{Meter, Metered};

/// Rounds of cuts in a subproblem, once it has a fraction to branch on.
const ROUNDS: usize = 4;
/// Cuts that do not bind are dropped once there are so many rows for each that there was at first.
const ROWS_BY_FIRST_ROW: usize = 3;
const WHOLE: f64 = 1e-5;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Subproblem {
    bound: Reverse<i64>,
    /// Among equal bounds the latest comes first, since the tableau is nearest to it.
    number: usize,
    fixed: Vec<(u32, bool)>,
}

pub struct BranchAndCut {
    formulation: Box<dyn Formulation>,
    leading: usize,

    simplex: Simplex,
    first_cut: usize,
    parity: Option<i64>,
    /// By variable, its value in every tour that is still of interest.
    settled: Vec<Option<bool>>,
    /// The bound of the whole problem, by which variables are settled as the best tour improves.
    root: Option<Certificate>,
    settled_for: i64,
    open: BinaryHeap<Subproblem>,
    /// The variables that the last subproblem fixed.
    fixed: Vec<(u32, bool)>,
    made: usize,
    /// The least bound of the subproblems that had to be given up.
    given_up: i64,
    /// What is on the meter's account for the tableau.
    memory: usize,
}

impl BranchAndCut {
    pub fn new(problem: &TourProblem, program: Program, meter: &mut Meter) -> Metered<Self> {
        let Program { costs, rows, required, leading, formulation } = program;
        let mut settled = vec![None; costs.len()];
        let mut simplex = Simplex::new(costs);
        let memory = 8 * rows.len() * settled.len();
        meter.reserve(memory + 128 * settled.len())?;
        let first_cut = rows.len();
        for row in rows {
            simplex.add_row(row, meter)?;
        }
        for variable in required {
            settled[variable] = Some(true);
            simplex.set_bounds(variable, 1.0, 1.0);
        }
        Ok(Self {
            formulation,
            leading,

            simplex,
            first_cut,
            parity: problem.parity(),
            settled,
            root: None,
            settled_for: i64::MAX,
            open: BinaryHeap::from([Subproblem { bound: Reverse(0), number: 0, fixed: Vec::new() }]),
            fixed: Vec::new(),
            made: 0,
            given_up: i64::MAX,
            memory,
        })
    }

    /// No tour is shorter than the least of this and all lengths that were given as `shortest`, or found.
    pub fn bound(&self) -> i64 {
        self.open.peek().map_or(i64::MAX, |first| first.bound.0).min(self.given_up)
    }

    /// Whether there is nothing more to do about tours shorter than `shortest`.
    pub fn is_done(&self, shortest: i64) -> bool {
        self.open.peek().is_none_or(|first| first.bound.0 >= shortest.min(self.given_up))
    }

    /// Works for about `effort` units, or until it finds a tour shorter than `shortest`.
    pub fn run(
        &mut self,
        problem: &TourProblem,
        shortest: i64,
        effort: u64,
        meter: &mut Meter,
    ) -> Metered<Option<Tour>> {
        let until = meter.work + effort;
        while meter.work < until && !self.is_done(shortest) {
            let subproblem = self.open.pop().expect("it is not done");
            // A stop must not lose the subproblem's bound.
            let given_up = self.given_up;
            let bound = subproblem.bound.0;
            self.given_up = given_up.min(bound);
            self.settle_variables(shortest);
            let (found, is_settled) = self.examine(problem, subproblem, shortest, until, meter)?;
            self.given_up = if is_settled { given_up } else { given_up.min(bound) };
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }

    /// The least length that a tour can have, given a bound.
    fn round_up(&self, bound: f64) -> i64 {
        let whole = bound.ceil().clamp(0.0, 1e15) as i64;
        whole + self.parity.map_or(0, |parity| (whole + parity) % 2)
    }

    /// The objective past which no tour is shorter than `shortest`.
    fn cutoff(&self, shortest: i64) -> f64 {
        (shortest - if self.parity == Some(shortest % 2) { 2 } else { 1 }) as f64
    }

    /// Reduced-cost fixing: a variable is settled if its other value alone would lift the bound past the cutoff.
    fn settle_variables(&mut self, shortest: i64) {
        let Some(root) = self.root.as_ref().filter(|_| shortest < self.settled_for) else { return };
        let room = self.cutoff(shortest) - root.bound;
        for (variable, &cost) in root.reduced_costs.iter().enumerate() {
            if self.settled[variable].is_none() && cost.abs() > room {
                self.settled[variable] = Some(cost < 0.0);
                self.simplex.set_bounds(variable, f64::from(cost < 0.0), f64::from(cost < 0.0));
            }
        }
        self.simplex.drop_variables(|variable| self.settled[variable] == Some(false));
        self.settled_for = shortest;
    }

    /// Sets the bounds of a subproblem, and tells whether it agrees with what is settled.
    fn enter(&mut self, fixed: &[(u32, bool)]) -> bool {
        for (variable, _) in
            self.fixed.drain(..).filter(|&(variable, _)| self.settled[variable as usize].is_none())
        {
            self.simplex.set_bounds(variable as usize, 0.0, 1.0);
        }
        self.fixed.extend_from_slice(fixed);
        for &(variable, value) in fixed {
            match self.settled[variable as usize] {
                None => self.simplex.set_bounds(variable as usize, value.into(), value.into()),
                Some(settled) if settled != value => return false,
                Some(_) => {}
            }
        }
        true
    }

    /// Bounds a subproblem, and splits it or leaves it open if it may hold a shorter tour. Returns any such tour
    /// that turned up, and false if the subproblem had to be given up.
    fn examine(
        &mut self,
        problem: &TourProblem,
        Subproblem { bound: Reverse(mut bound), fixed, .. }: Subproblem,
        shortest: i64,
        until: u64,
        meter: &mut Meter,
    ) -> Metered<(Option<Tour>, bool)> {
        if !self.enter(&fixed) {
            return Ok((None, true));
        }
        let is_root = fixed.is_empty();
        let mut cutoff = self.cutoff(shortest) + 0.02;
        let mut rounds = 0;
        let (certificate, branch) = loop {
            let status = self.simplex.solve(cutoff, meter)?;
            if matches!(status, Termination::Infeasible | Termination::Failed) {
                return Ok((None, status == Termination::Infeasible));
            }
            let certificate = self.simplex.certificate(meter)?;
            bound = bound.max(self.round_up(certificate.bound));

            if bound >= shortest {
                return Ok((None, true));
            }
            if status == Termination::CutOff {
                cutoff = f64::MAX;
                continue;
            }
            let branch = self.branching_variable();
            rounds += 1;
            if (!is_root && rounds > ROUNDS && branch.is_some())
                || rounds > 1000
                || !self.add_cuts(problem, meter)?
            {
                break (certificate, branch);
            }
            if is_root {
                // Any bound of the root settles variables, and a narrower tableau makes the next rounds quicker.
                self.root = Some(certificate);
                self.settled_for = i64::MAX;
                self.settle_variables(shortest);
                if meter.work >= until {
                    return self.reopen(bound, fixed, meter).map(|()| (None, true));
                }
            }
        };
        let Some(variable) = branch else {
            let tour = self.formulation.tour(problem, &self.simplex);
            let is_settled = tour.as_ref().is_some_and(|tour| tour.length <= bound);
            return Ok((tour.filter(|tour| tour.length < shortest), is_settled));
        };
        self.split(variable, bound, fixed, certificate, shortest, meter).map(|()| (None, true))
    }

    fn split(
        &mut self,
        variable: usize,
        bound: i64,
        mut fixed: Vec<(u32, bool)>,
        certificate: Certificate,
        shortest: i64,
        meter: &mut Meter,
    ) -> Metered<()> {
        if fixed.is_empty() {
            self.root = Some(certificate);
            self.settled_for = i64::MAX;
        } else {
            let room = self.cutoff(shortest) - certificate.bound;
            let is_free = |target: &usize| {
                self.settled[*target].is_none()
                    && fixed.iter().all(|&(variable, _)| variable as usize != *target)
            };
            let costs =
                (0..self.leading).filter(is_free).map(|target| (target, certificate.reduced_costs[target]));
            let implied: Vec<_> = costs
                .filter(|(_, cost)| cost.abs() > room)
                .map(|(target, cost)| (target as u32, cost < 0.0))
                .collect();
            fixed.extend(implied);
        }
        for value in [false, true] {
            self.reopen(bound, fixed.iter().copied().chain([(variable as u32, value)]).collect(), meter)?;
        }
        Ok(())
    }

    fn reopen(&mut self, bound: i64, fixed: Vec<(u32, bool)>, meter: &mut Meter) -> Metered<()> {
        meter.reserve(2 * size_of::<Subproblem>() + size_of_val(fixed.as_slice()))?;
        self.made += 1;
        self.open.push(Subproblem { bound: Reverse(bound), number: self.made, fixed });
        Ok(())
    }

    /// Tells whether there was any.
    fn add_cuts(&mut self, problem: &TourProblem, meter: &mut Meter) -> Metered<bool> {
        let cuts = meter.scoped(|meter| self.formulation.cuts(problem, &self.simplex, meter))?;
        if !cuts.is_empty() && self.simplex.row_count() > ROWS_BY_FIRST_ROW * self.first_cut {
            self.simplex.drop_slack_rows(self.first_cut);
        }
        let has_cuts = !cuts.is_empty();
        meter.scoped(|meter| meter.reserve(cuts.len() * 8 * self.settled.len()))?;
        for cut in cuts {
            self.simplex.add_row(cut, meter)?;
        }
        meter.reserve(self.simplex.memory())?;
        meter.release(std::mem::replace(&mut self.memory, self.simplex.memory()));
        Ok(has_cuts)
    }

    /// A variable with a fraction, and a leading one if there is any. The costlier it is and the nearer to a half, the better.
    fn branching_variable(&self) -> Option<usize> {
        let doubt = |variable: usize| 0.5 - (self.simplex.value(variable) - 0.5).abs();
        let merit = |variable: usize| doubt(variable) * (1.0 + self.simplex.cost(variable).abs());
        let best = |variables: std::ops::Range<usize>| {
            variables
                .filter(|&variable| doubt(variable) > WHOLE)
                .max_by(|&a, &b| merit(a).total_cmp(&merit(b)))
        };
        best(0..self.leading).or_else(|| best(self.leading..self.settled.len()))
    }
}
