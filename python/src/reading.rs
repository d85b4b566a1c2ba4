//! A text or a file to cases.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use keydoor::{Budget, Cases, FileError, Goal, LoadOptions, Loader};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::case::PyCase;
use crate::convert;
use crate::files::Snapshot;
use crate::limits::PyLimits;

/// What the command calls a text that is no file.
const TEXT_NAME: &str = "-";

/// How to read.
#[pyclass(frozen, name = "Options", module = "keydoor._native")]
pub struct PyLoadOptions(LoadOptions);

#[pymethods]
impl PyLoadOptions {
    #[new]
    fn new(
        format: Option<&str>,
        goal: Option<&str>,
        spend: Vec<String>,
        rules: Option<PathBuf>,
        level: Option<String>,
        split_start: bool,
    ) -> PyResult<Self> {
        let mut options = LoadOptions::default();
        options.format = format.map(convert::format).transpose()?;
        options.goal = goal.map(|name| convert::named("goal", name, Goal::ALL)).transpose()?;
        options.spend = spend;
        options.rules = rules;
        options.level = level;
        options.split_start = split_start;
        options.spelling = convert::keyword;
        Ok(Self(options))
    }
}

/// A note or a warning: whether it is the latter, its file and its words.
type NoticeTuple = (bool, Option<String>, String);

/// Reads a text, given as bytes, or the file at a path. It takes every case, or else one as the command picks it.
#[pyfunction]
pub fn read(
    input: &Bound<PyAny>,
    files: Option<Py<PyAny>>,
    options: &PyLoadOptions,
    takes_all: bool,
    case: Option<usize>,
) -> PyResult<(Vec<PyCase>, Vec<NoticeTuple>)> {
    let py = input.py();
    let raised = Arc::new(OnceLock::new());
    let loader = Loader::new(Snapshot { object: files, raised: Arc::clone(&raised) }, options.0.clone());
    let path: PathBuf;
    let mut cases = match input.cast::<PyBytes>() {
        Ok(text) => loader.stream(TEXT_NAME, text.as_bytes()),
        Err(_) => {
            path = input.extract()?;
            loader.open(&path)
        }
    };
    let read = PyLimits::default().run(py, |budget| match takes_all {
        true => all(&mut cases, budget),
        false => cases.pick(case, budget).map(|case| vec![PyCase::new(case)]),
    })?;
    if let Some(error) = raised.get() {
        return Err(error.clone_ref(py));
    }
    let notices = cases.take_notices().into_iter().chain(loader.warnings());
    let notices = notices.map(|notice| (notice.is_warning, notice.file, notice.message)).collect();
    Ok((read.map_err(|error| convert::file_error(&error))?, notices))
}

fn all(cases: &mut Cases, budget: &mut Budget) -> Result<Vec<PyCase>, FileError> {
    std::iter::from_fn(|| cases.read(budget)).map(|case| case.map(PyCase::new)).collect()
}
