//! The dual simplex method on a dense tableau, for variables and rows that all have finite bounds.
//!
//! Its arithmetic is inexact, so nothing that it finds is trusted. A bound is worked out afresh from the row
//! multipliers (weak duality), and any multipliers give a true one. So does a claim that there is no solution.

use crate::budget::{Meter, Metered};

const FEASIBLE: f64 = 1e-7;
const LEAST_PIVOT: f64 = 1e-6;
const NEGLIGIBLE: f64 = 1e-11;

/// `low <= sum of coefficient * variable <= high`.
pub struct Constraint {
    pub terms: Vec<(u32, f32)>,
    pub low: f64,
    pub high: f64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Basis {
    /// In this line of the tableau.
    Basic(u32),
    /// In this column.
    Nonbasic(u32),
    /// A variable that is 0 for good, or a row that was dropped.
    Gone,
}

/// One of the problem's variables, or the value of a row.
#[derive(Clone, Copy)]
struct Variable {
    low: f64,
    high: f64,
    value: f64,
    basis: Basis,
}

/// A basic variable, as a sum over the nonbasic ones.
struct TableauRow {
    variable: usize,
    coefficients: Vec<f64>,
    /// For Devex pricing.
    weight: f64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Termination {
    Optimal,
    /// The objective has passed the cutoff.
    CutOff,
    /// Proven.
    Infeasible,
    /// Rounding errors or cycling have made the tableau useless.
    Failed,
}

/// A proven bound on the objective, and by variable how much it rises for each unit above its lower bound.
pub struct Certificate {
    pub bound: f64,
    pub reduced_costs: Vec<f64>,
}

pub struct Simplex {
    costs: Vec<f64>,
    /// The problem's variables, and then one for each of `rows`.
    variables: Vec<Variable>,
    rows: Vec<Constraint>,
    spare_rows: Vec<usize>,
    lines: Vec<TableauRow>,
    /// By column, its variable and its reduced cost.
    nonbasic: Vec<usize>,
    reduced: Vec<f64>,
}

impl Simplex {
    /// Minimises the cost of variables that lie between 0 and 1.
    pub fn new(costs: Vec<f64>) -> Self {
        let variable = |column| Variable { low: 0.0, high: 1.0, value: 0.0, basis: Basis::Nonbasic(column) };
        // Whole costs tie so often that the method would stall. This changes only which multipliers it finds.
        let noise = |index: usize| (1 + index.wrapping_mul(0x9E37_79B9) % 1021) as f64 * 1e-7;
        Self {
            variables: (0..costs.len() as u32).map(variable).collect(),
            rows: Vec::new(),
            spare_rows: Vec::new(),
            lines: Vec::new(),
            nonbasic: (0..costs.len()).collect(),
            reduced: costs.iter().enumerate().map(|(index, cost)| cost + noise(index)).collect(),
            costs,
        }
    }

    pub fn value(&self, variable: usize) -> f64 {
        self.variables[variable].value
    }

    pub fn cost(&self, variable: usize) -> f64 {
        self.costs[variable]
    }

    pub fn is_gone(&self, variable: usize) -> bool {
        self.variables[variable].basis == Basis::Gone
    }

    pub fn row_count(&self) -> usize {
        self.lines.len()
    }

    pub fn memory(&self) -> usize {
        8 * (self.lines.len() * self.nonbasic.len()
            + self.rows.iter().map(|row| row.terms.len()).sum::<usize>())
    }

    pub fn set_bounds(&mut self, variable: usize, low: f64, high: f64) {
        self.variables[variable].low = low;
        self.variables[variable].high = high;
    }

    pub fn add_row(&mut self, mut row: Constraint, meter: &mut Meter) -> Metered<()> {
        row.terms.retain(|term| !self.is_gone(term.0 as usize));
        let mut coefficients = vec![0.0; self.nonbasic.len()];
        let mut value = 0.0;
        for &(variable, factor) in &row.terms {
            let term = self.variables[variable as usize];
            let factor = f64::from(factor);
            value += factor * term.value;
            match term.basis {
                Basis::Nonbasic(column) => coefficients[column as usize] += factor,
                Basis::Basic(line) => {
                    meter.tick(coefficients.len() / 8)?;
                    add_multiple(&mut coefficients, factor, &self.lines[line as usize].coefficients);
                }
                Basis::Gone => {}
            }
        }
        let slack =
            Variable { low: row.low, high: row.high, value, basis: Basis::Basic(self.lines.len() as u32) };
        let index = self.spare_rows.pop().unwrap_or(self.rows.len());
        if index == self.rows.len() {
            self.rows.push(row);
            self.variables.push(slack);
        } else {
            self.rows[index] = row;
            self.variables[self.costs.len() + index] = slack;
        }
        self.lines.push(TableauRow { variable: self.costs.len() + index, coefficients, weight: 1.0 });
        Ok(())
    }

    /// Drops the rows from `first` on that do not bind.
    pub fn drop_slack_rows(&mut self, first: usize) {
        let variables = &mut self.variables;
        let offset = self.costs.len();
        self.lines.retain(|line| {
            let basic = &mut variables[line.variable];
            let is_slack = line.variable >= offset + first
                && (basic.low + 0.01..basic.high - 0.01).contains(&basic.value);
            if is_slack {
                basic.basis = Basis::Gone;
                self.rows[line.variable - offset].terms = Vec::new();
                self.spare_rows.push(line.variable - offset);
            }
            !is_slack
        });
        for (line, index) in self.lines.iter().zip(0..) {
            variables[line.variable].basis = Basis::Basic(index);
        }
    }

    /// Takes out of the problem those nonbasic variables that are 0 and `is_needless`.
    pub fn drop_variables(&mut self, is_needless: impl Fn(usize) -> bool) {
        let stays = |&variable: &usize| {
            variable >= self.costs.len() || self.variables[variable].value != 0.0 || !is_needless(variable)
        };
        let stays: Vec<bool> = self.nonbasic.iter().map(stays).collect();
        for line in &mut self.lines {
            keep_columns(&mut line.coefficients, &stays);
        }
        for &variable in &self.nonbasic {
            self.variables[variable].basis = Basis::Gone;
        }
        keep_columns(&mut self.reduced, &stays);
        keep_columns(&mut self.nonbasic, &stays);
        for (&variable, column) in self.nonbasic.iter().zip(0..) {
            self.variables[variable].basis = Basis::Nonbasic(column);
        }
        for row in &mut self.rows {
            row.terms.retain(|term| self.variables[term.0 as usize].basis != Basis::Gone);
        }
    }

    pub fn solve(&mut self, cutoff: f64, meter: &mut Meter) -> Metered<Termination> {
        self.restore_dual_feasibility(meter)?;
        let mut candidates = Vec::new();
        for round in 0..50 * self.lines.len() + 1000 {
            let Some((line, target)) = self.leaving() else { return Ok(Termination::Optimal) };
            if round % 4 == 0 && self.objective() > cutoff {
                return Ok(Termination::CutOff);
            }
            let Some(column) = self.entering(line, target, &mut candidates) else {
                return Ok(if self.proves_infeasible(line) {
                    Termination::Infeasible
                } else {
                    Termination::Failed
                });
            };
            let updated = self.pivot(line, column, target);
            meter.tick(self.lines.len() + (updated + 8) * self.nonbasic.len() / 10)?;
        }
        Ok(Termination::Failed)
    }

    /// Puts each nonbasic variable at the bound that its reduced cost asks for.
    fn restore_dual_feasibility(&mut self, meter: &mut Meter) -> Metered<()> {
        for column in 0..self.nonbasic.len() {
            let variable = self.variables[self.nonbasic[column]];
            let reduced = self.reduced[column];
            let is_high = if reduced.abs() < 1e-9 { variable.value >= variable.high } else { reduced < 0.0 };
            self.shift(column, if is_high { variable.high } else { variable.low });
        }
        for line in &mut self.lines {
            line.weight = 1.0;
        }
        meter.tick(self.nonbasic.len())
    }

    #[inline]
    fn shift(&mut self, column: usize, value: f64) {
        let change = value - std::mem::replace(&mut self.variables[self.nonbasic[column]].value, value);
        if change != 0.0 {
            for line in &self.lines {
                self.variables[line.variable].value += change * line.coefficients[column];
            }
        }
    }

    fn objective(&self) -> f64 {
        self.nonbasic
            .iter()
            .zip(&self.reduced)
            .map(|(&variable, reduced)| self.variables[variable].value * reduced)
            .sum()
    }

    /// The line that is most out of bounds, and the bound that it must come to.
    fn leaving(&self) -> Option<(usize, f64)> {
        let mut worst = 0.0;
        let mut found = None;
        for (index, line) in self.lines.iter().enumerate() {
            let Variable { low, high, value, .. } = self.variables[line.variable];
            let target = value.max(low).min(high);
            let score = (value - target).powi(2) / line.weight;
            if (value - target).abs() > FEASIBLE && score > worst {
                worst = score;
                found = Some((index, target));
            }
        }
        found
    }

    /// Harris's ratio test: of the columns that nearly tie for the least ratio, the one with the largest pivot.
    fn entering(&self, line: usize, target: f64, candidates: &mut Vec<(usize, f64, f64)>) -> Option<usize> {
        let sign = (target - self.variables[self.lines[line].variable].value).signum();
        let mut most = f64::MAX;
        candidates.clear();
        for (column, (&coefficient, reduced)) in
            self.lines[line].coefficients.iter().zip(&self.reduced).enumerate()
        {
            let size = coefficient.abs();
            let reduced = reduced.abs();
            if size < LEAST_PIVOT || reduced > most * size {
                continue;
            }
            let variable = &self.variables[self.nonbasic[column]];
            if if coefficient * sign > 0.0 {
                variable.value < variable.high
            } else {
                variable.value > variable.low
            } {
                most = most.min((reduced + 1e-9) / size);
                candidates.push((column, reduced, size));
            }
        }
        let tied = candidates.iter().filter(|&&(_, reduced, size)| reduced <= most * size);
        tied.max_by(|a, b| a.2.total_cmp(&b.2)).map(|best| best.0)
    }

    /// Exchanges a line's variable with a column's, and returns how many lines that changed.
    fn pivot(&mut self, index: usize, column: usize, target: f64) -> usize {
        let leaving = self.lines[index].variable;
        let entering = self.nonbasic[column];
        let pivot = self.lines[index].coefficients[column];
        self.shift(column, self.variables[entering].value + (target - self.variables[leaving].value) / pivot);
        let mut solved = std::mem::take(&mut self.lines[index].coefficients);
        solved[column] = -1.0;
        for coefficient in &mut solved {
            *coefficient = if coefficient.abs() < NEGLIGIBLE { 0.0 } else { *coefficient / -pivot };
        }
        let weight = self.lines[index].weight / (pivot * pivot);
        let mut updated = 0;
        for line in self.lines.iter_mut().filter(|line| line.variable != leaving) {
            let factor = std::mem::take(&mut line.coefficients[column]);
            if factor.abs() > NEGLIGIBLE {
                add_multiple(&mut line.coefficients, factor, &solved);
                line.weight = line.weight.max(factor * factor * weight);
                updated += 1;
            }
        }
        let factor = std::mem::take(&mut self.reduced[column]);
        add_multiple(&mut self.reduced, factor, &solved);
        self.lines[index] = TableauRow { variable: entering, coefficients: solved, weight: weight.max(1.0) };
        self.nonbasic[column] = leaving;
        self.variables[entering].basis = Basis::Basic(index as u32);
        self.variables[leaving].basis = Basis::Nonbasic(column as u32);
        self.variables[leaving].value = target;
        updated
    }

    /// A true lower bound on the objective within the present bounds.
    pub fn certificate(&self, meter: &mut Meter) -> Metered<Certificate> {
        meter.tick(self.costs.len() + self.memory() / 256)?;
        let multipliers = self.nonbasic.iter().copied().zip(self.reduced.iter().copied());
        Ok(self.lagrangian(self.costs.clone(), multipliers))
    }

    /// By Farkas's lemma, with the multipliers that a line of the tableau suggests.
    fn proves_infeasible(&self, index: usize) -> bool {
        let line = &self.lines[index];
        [1.0, -1.0].into_iter().any(|sign| {
            let multipliers = self
                .nonbasic
                .iter()
                .zip(&line.coefficients)
                .map(|(&variable, coefficient)| (variable, sign * coefficient));
            self.lagrangian(vec![0.0; self.costs.len()], multipliers.chain([(line.variable, -sign)])).bound
                > 0.0
        })
    }

    /// The least of `costs` with the rows moved into the objective, less a margin for the rounding in this sum.
    fn lagrangian(
        &self,
        mut costs: Vec<f64>,
        multipliers: impl Iterator<Item = (usize, f64)>,
    ) -> Certificate {
        let mut bound = 0.0;
        let mut magnitude = 1.0;
        for (variable, multiplier) in
            multipliers.filter(|&(variable, multiplier)| variable >= self.costs.len() && multiplier != 0.0)
        {
            let row = &self.rows[variable - self.costs.len()];
            bound += (multiplier * row.low).min(multiplier * row.high);
            magnitude += multiplier.abs() * (row.low.abs() + row.high.abs() + 2.0 * row.terms.len() as f64);
            for &(term, factor) in &row.terms {
                costs[term as usize] -= multiplier * f64::from(factor);
            }
        }
        for (cost, variable) in
            costs.iter().zip(&self.variables).filter(|(_, variable)| variable.basis != Basis::Gone)
        {
            bound += (cost * variable.low).min(cost * variable.high);
            magnitude += cost.abs();
        }
        let bound = bound - 1e-6 - magnitude * 1e-11;
        Certificate { bound: if bound.is_finite() { bound } else { f64::MIN }, reduced_costs: costs }
    }
}

#[inline]
fn add_multiple(sum: &mut [f64], factor: f64, terms: &[f64]) {
    for (sum, term) in sum.iter_mut().zip(terms) {
        *sum += factor * term;
    }
}

fn keep_columns<T>(line: &mut Vec<T>, stays: &[bool]) {
    let mut stays = stays.iter();
    line.retain(|_| stays.next() == Some(&true));
    line.shrink_to_fit();
}
