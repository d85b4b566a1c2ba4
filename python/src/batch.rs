//! Solving many mazes on several threads.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;

use keydoor::SolveReport;
use pyo3::prelude::*;

use crate::case::PyCase;
use crate::limits::{BETWEEN_SIGNAL_CHECKS, PyLimits, check_signals, detached, internal_error};
use crate::reports::PySolved;

/// The results are in the order of the cases.
#[pyfunction]
pub fn solve_many(
    py: Python,
    cases: Vec<Py<PyCase>>,
    limits: &PyLimits,
    threads: Option<usize>,
) -> PyResult<Vec<PySolved>> {
    let threads = threads.unwrap_or_else(|| thread::available_parallelism().map_or(1, Into::into));
    let batch = Batch { cases: &cases, limits, next: 0.into(), is_cancelled: false.into() };
    detached(py, || batch.run(threads.min(cases.len())))?
}

struct Batch<'a> {
    cases: &'a [Py<PyCase>],
    limits: &'a PyLimits,
    next: AtomicUsize,
    is_cancelled: AtomicBool,
}

impl Batch<'_> {
    /// The calling thread only watches for signals, which Python handles on no other.
    fn run(&self, threads: usize) -> PyResult<Vec<PySolved>> {
        thread::scope(|scope| {
            // Nothing is sent: the channel closes when the last worker ends.
            let (sender, receiver) = mpsc::channel::<()>();
            let spawn = |sender| {
                scope.spawn(move || {
                    let _sender = sender;
                    self.work()
                })
            };
            let workers: Vec<_> = std::iter::repeat_n(sender, threads).map(spawn).collect();
            while receiver.recv_timeout(BETWEEN_SIGNAL_CHECKS) == Err(RecvTimeoutError::Timeout) {
                check_signals().inspect_err(|_| self.is_cancelled.store(true, Relaxed))?;
            }
            let mut results: Vec<Option<PySolved>> = self.cases.iter().map(|_| None).collect();
            for worker in workers {
                for (index, report) in worker.join().map_err(|panic| internal_error(&*panic))? {
                    results[index] = Some(PySolved(report));
                }
            }
            Ok(results.into_iter().flatten().collect())
        })
    }

    fn work(&self) -> Vec<(usize, SolveReport)> {
        let mut reports = Vec::new();
        let is_cancelled = || self.is_cancelled.load(Relaxed);
        while !is_cancelled() {
            let index = self.next.fetch_add(1, Relaxed);
            let Some(case) = self.cases.get(index) else { break };
            reports.push((index, case.get().0.solve(&mut self.limits.budget(is_cancelled))));
        }
        reports
    }
}
