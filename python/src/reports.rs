//! Solving and checking, and their results.

use keydoor::{CheckReport, Figure, Solution, SolveReport, View};
use pyo3::prelude::*;

use crate::case::PyCase;
use crate::convert;
use crate::limits::{PyLimits, detached};

#[pyfunction]
pub fn solve(py: Python, case: &PyCase, limits: &PyLimits) -> PyResult<PySolved> {
    limits.run(py, |budget| PySolved(case.0.solve(budget)))
}

#[pyfunction]
pub fn check(
    py: Python,
    case: &PyCase,
    allow: Vec<String>,
    deny: Vec<String>,
    limits: &PyLimits,
) -> PyResult<PyChecked> {
    let allow = convert::codes(&allow)?;
    let deny = convert::codes(&deny)?;
    limits.run(py, |budget| PyChecked(case.0.check(&allow, &deny, budget)))
}

#[pyclass(frozen, name = "Solved", module = "keydoor._native")]
pub struct PySolved(pub SolveReport);

#[pymethods]
impl PySolved {
    /// This and `answer` are in the JSON too, which takes longer to write than a small maze to solve.
    #[getter]
    fn status(&self) -> &str {
        self.0.status()
    }

    #[getter]
    fn answer(&self) -> Option<u64> {
        self.0.outcome().best().map(Solution::answer)
    }

    fn json(&self) -> PyResult<String> {
        convert::json(&self.0)
    }

    fn subject(&self, py: Python, case: &PyCase) -> PyResult<String> {
        detached(py, || Figure::new(case.0.clone(), self.0.outcome().clone(), View::Route).subject())
    }
}

#[pyclass(frozen, name = "Checked", module = "keydoor._native")]
pub struct PyChecked(pub CheckReport);

#[pymethods]
impl PyChecked {
    #[getter]
    fn has_error(&self) -> bool {
        self.0.has_error()
    }

    fn json(&self) -> PyResult<String> {
        convert::json(&self.0)
    }

    fn words(&self) -> String {
        self.0.to_string()
    }

    /// A report without a route to show takes one more search.
    fn subject(&self, py: Python, case: &PyCase, limits: &PyLimits) -> PyResult<String> {
        limits.run(py, |budget| Figure::of_check(case.0.clone(), self.0.report(), budget).subject())
    }
}
