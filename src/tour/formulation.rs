//! What branch and cut needs of an integer program for a tour problem. All its variables are 0 or 1.

use super::problem::{Tour, TourProblem};
use super::simplex::{Constraint, Simplex};
use crate::budget::{Meter, Metered};

/// A program before any cut.
pub struct Program {
    pub costs: Vec<f64>,
    pub rows: Vec<Constraint>,
    /// The variables that are 1 in every solution.
    pub required: Vec<usize>,
    /// So many of the first variables are branched on before the others.
    pub leading: usize,
    pub formulation: Box<dyn Formulation>,
}

/// For every tour it has a solution that costs no more.
pub trait Formulation {
    /// Rows that the present solution violates. There is one if that is whole, and yet describes no walks.
    fn cuts(&self, problem: &TourProblem, simplex: &Simplex, meter: &mut Meter) -> Metered<Vec<Constraint>>;

    /// The tour of a solution in whole numbers; `None` if it is none.
    fn tour(&self, problem: &TourProblem, simplex: &Simplex) -> Option<Tour>;
}
