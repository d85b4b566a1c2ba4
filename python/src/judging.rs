//! A judge's tests: making them, checking them, and running a function on them.

use std::time::{Duration, Instant};

use keydoor::{Ending, Generator, Job, Locale, Problem, Run, Stress, Style};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::convert;
use crate::limits::{detached, seconds};

/// The settings that every generated input has.
#[pyclass(frozen, module = "keydoor._native")]
pub struct Generation(Generator);

#[pymethods]
impl Generation {
    #[new]
    fn new(
        format: &str,
        seed: u64,
        style: &str,
        loops: usize,
        solvable: bool,
        cases: usize,
    ) -> PyResult<Self> {
        let format = convert::format(format)?;
        let style = convert::named("style", style, Style::ALL)?;
        Ok(Self(Generator::new(format, seed).style(style).loops(loops).solvable(solvable).cases(cases)))
    }

    fn text(&self, py: Python, size: Option<(usize, usize)>, keys: Option<usize>) -> PyResult<String> {
        let mut generator = self.0.clone();
        if let Some((height, width)) = size {
            generator = generator.size(height, width);
        }
        if let Some(keys) = keys {
            generator = generator.keys(keys);
        }
        let text = detached(py, || generator.generate().map(|input| input.text()))?;
        text.map_err(|error| PyValueError::new_err(error.to_string()))
    }
}

#[pyfunction]
pub fn validate(py: Python, text: &[u8], format: &str) -> PyResult<Vec<PyErr>> {
    let format = convert::format(format)?;
    let violations = detached(py, || keydoor::validate(text, format))?;
    Ok(violations.iter().map(|violation| convert::parse_error(violation, None)).collect())
}

/// A `keydoor._stress.Call`.
#[derive(FromPyObject)]
struct Call {
    output: String,
    exception: Option<String>,
    traceback: String,
    timed_out: bool,
}

/// `call` gets an input and a timeout. If there is a failure, this returns the report as JSON and in words.
#[pyfunction]
pub fn stress(
    py: Python,
    call: Py<PyAny>,
    format: &str,
    seed: u64,
    runs: usize,
    timeout: f64,
    lang: &str,
) -> PyResult<Option<(String, String)>> {
    let locale = convert::named("lang", lang, Locale::ALL)?;
    let plain = convert::format(format)?;
    let problem = Problem::from_name(format).unwrap_or(plain.into());
    let stress = Stress::new(problem, seed, runs, seconds("timeout", timeout)?);
    let mut raised = None;
    let report = detached(py, || {
        stress.finish(|job| {
            run(&call, job).unwrap_or_else(|error| {
                raised = Some(error);
                Run::new(Ending::Cancelled, "", Duration::ZERO)
            })
        })
    })?;
    let report = report.in_locale(locale);
    match raised {
        Some(error) => Err(error),
        None if report.failures.is_empty() => Ok(None),
        None => Ok(Some((convert::json(&report)?, report.to_string()))),
    }
}

fn run(call: &Py<PyAny>, job: &Job) -> PyResult<Run> {
    let input = job.input();
    let timeout = job.timeout();
    let start = Instant::now();
    let call: Call = Python::attach(|py| call.bind(py).call1((input, timeout.as_secs_f64()))?.extract())?;
    let ending = match call.exception {
        _ if call.timed_out => Ending::TimedOut,
        Some(name) => Ending::Failed(name),
        None => Ending::Finished,
    };
    let mut run = Run::new(ending, call.output, start.elapsed());
    run.errors = call.traceback;
    Ok(run)
}
