//! Running the library without the GIL: its limits, Ctrl-C, and panics.

use std::any::Any;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use keydoor::Budget;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::convert::InternalError;

/// Each look at Python's signals must wait for the GIL, so it is not made at every chance.
pub const BETWEEN_SIGNAL_CHECKS: Duration = Duration::from_millis(20);

/// What the work on one maze may take.
#[pyclass(frozen, name = "Limits", module = "keydoor._native")]
#[derive(Default)]
pub struct PyLimits {
    time: Option<Duration>,
    memory: Option<usize>,
}

#[pymethods]
impl PyLimits {
    #[new]
    fn new(time_limit: Option<f64>, memory_limit: Option<i64>) -> PyResult<Self> {
        let time = time_limit.map(|time| seconds("time_limit", time)).transpose()?;
        if memory_limit.is_some_and(|bytes| bytes <= 0) {
            return Err(PyValueError::new_err("memory_limit must be a positive number of bytes"));
        }
        Ok(Self { time, memory: memory_limit.map(|bytes| usize::try_from(bytes).unwrap_or(usize::MAX)) })
    }
}

impl PyLimits {
    /// A budget whose time begins now, and which also ends when `is_cancelled`.
    pub fn budget<'a>(&self, mut is_cancelled: impl FnMut() -> bool + 'a) -> Budget<'a> {
        let deadline = self.time.and_then(|time| Instant::now().checked_add(time));
        let budget = self.memory.map_or_else(Budget::new, |bytes| Budget::new().memory(bytes));
        budget.observer(move |_| {
            if is_cancelled() || deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        })
    }

    /// Runs `work` without the GIL. What a signal's handler raises stops it, and is the result.
    pub fn run<T: Send>(&self, py: Python, work: impl FnOnce(&mut Budget) -> T + Send) -> PyResult<T> {
        detached(py, || {
            let mut signals = Signals::default();
            let result = work(&mut self.budget(|| signals.have_raised()));
            signals.raised.map_or(Ok(result), Err)
        })?
    }
}

pub fn seconds(name: &str, seconds: f64) -> PyResult<Duration> {
    if seconds.is_nan() || seconds < 0.0 {
        return Err(PyValueError::new_err(format!("{name} must be 0 or more seconds, not {seconds}")));
    }
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

#[derive(Default)]
struct Signals {
    last_check: Option<Instant>,
    raised: Option<PyErr>,
}

impl Signals {
    fn have_raised(&mut self) -> bool {
        let last_check = self.last_check.get_or_insert_with(Instant::now);
        if self.raised.is_none() && last_check.elapsed() >= BETWEEN_SIGNAL_CHECKS {
            self.raised = check_signals().err();
            *last_check = Instant::now();
        }
        self.raised.is_some()
    }
}

/// Runs Python's signal handlers, from a thread that does not hold the GIL.
pub fn check_signals() -> PyResult<()> {
    Python::try_attach(|py| py.check_signals()).unwrap_or(Ok(()))
}

/// Runs `work` without the GIL. PyO3's own exception for a panic would pass `except Exception`.
pub fn detached<T: Send>(py: Python, work: impl FnOnce() -> T + Send) -> PyResult<T> {
    py.detach(|| catch_unwind(AssertUnwindSafe(work))).map_err(|panic| internal_error(&*panic))
}

pub fn internal_error(panic: &dyn Any) -> PyErr {
    let words = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
    InternalError::new_err(format!("this is a fault in keydoor: {}", words.unwrap_or("a panic")))
}

/// Panics, so that a test can show that the build at hand survives it.
#[pyfunction]
pub fn panic(py: Python) -> PyResult<()> {
    detached(py, || panic!("a test asked for this panic"))
}
