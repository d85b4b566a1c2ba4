//! What can be asked of one maze.

use keydoor::{Case, Figure, Form, Setting, View};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::convert::{self, RouteError};
use crate::limits::{PyLimits, detached};

#[pyclass(frozen, name = "Case", module = "keydoor._native")]
pub struct PyCase(pub Case);

impl PyCase {
    /// Its reports are exactly the command's, so they name flags where its errors have named keywords.
    pub fn new(case: Case) -> Self {
        Self(case.spelled(Setting::flag))
    }
}

#[pymethods]
impl PyCase {
    #[getter]
    fn file(&self) -> &str {
        self.0.file()
    }

    #[getter]
    fn number(&self) -> usize {
        self.0.number()
    }

    #[getter]
    fn level(&self) -> Option<&str> {
        self.0.level_name()
    }

    #[getter]
    fn format(&self) -> &str {
        self.0.format_name()
    }

    #[getter]
    fn goal(&self) -> String {
        self.0.maze().goal().to_string()
    }

    #[getter]
    fn maps(&self) -> Vec<&str> {
        self.0.maze().maps().collect()
    }

    #[getter]
    fn shape(&self) -> (usize, usize) {
        (self.0.maze().height(), self.0.maze().width())
    }

    fn has_same_maze(&self, other: &Self) -> bool {
        self.0.maze() == other.0.maze()
    }

    fn verify(&self, py: Python, route: &str) -> PyResult<u64> {
        let report = detached(py, || self.0.verify("route", route))?;
        let report = report.map_err(|error| convert::file_error(&error))?;
        report.moves().map_err(|_| RouteError::new_err(report.to_string()))
    }

    /// Draws what `subject` of a `Solved` or a `Checked` has returned.
    fn draw(&self, py: Python, subject: &str, view: &str, form: &str, title: &str) -> PyResult<Vec<u8>> {
        let view = convert::named("view", view, View::ALL)?;
        let form = form_named(form)?;
        let drawn = PyLimits::default().run(py, |budget| {
            let figure = Figure::restore(self.0.clone(), subject, view)?;
            Some(figure.titled(title).draw(form, budget))
        })?;
        let drawn =
            drawn.ok_or_else(|| PyValueError::new_err("another version of keydoor made this result"))?;
        drawn.map_err(|error| PyValueError::new_err(error.cause().message().to_owned()))
    }
}

fn form_named(name: &str) -> PyResult<Form> {
    match name {
        "txt" => Ok(Form::Terminal { columns: None, has_colour: false }),
        _ => Form::from_extension(name).ok_or_else(|| {
            let all: Vec<&str> = Form::extensions().chain(["txt"]).collect();
            convert::no_such("form of picture", name, &all)
        }),
    }
}
