//! Works on many things at once, and delivers the results in order.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, PoisonError};

/// How far the threads may run ahead of a slow job.
const WINDOW: usize = 1024;

struct Order<R, D> {
    next: usize,
    finished: BTreeMap<usize, R>,
    deliver: D,
    is_over: bool,
}

/// Runs `work` on each job, and calls `deliver` with the results in the order of the jobs, until it breaks.
/// `work` is also told how many threads there are. A lone job starts none.
pub fn in_order<J: Send, R: Send>(
    jobs: impl Iterator<Item = J> + Send,
    threads: impl FnOnce() -> usize,
    work: impl Fn(J, usize) -> R + Sync,
    mut deliver: impl FnMut(R) -> ControlFlow<()> + Send,
) {
    let mut jobs = jobs.fuse().peekable();
    let first = jobs.next();
    let threads = if jobs.peek().is_some() { threads() } else { 1 };
    let mut jobs = first.into_iter().chain(jobs);
    if threads == 1 {
        let _ = jobs.try_for_each(|job| deliver(work(job, 1)));
        return;
    }
    let (jobs, moved) = (Mutex::new(jobs.enumerate()), Condvar::new());
    let order = Mutex::new(Order { next: 0, finished: BTreeMap::new(), deliver, is_over: false });
    let next_job = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
    let worker = || {
        while let Some((index, job)) = next_job() {
            let result = work(job, threads);
            let mut guard = order.lock().unwrap_or_else(PoisonError::into_inner);
            let order = &mut *guard;
            let was_full = order.finished.len() >= WINDOW;
            order.finished.insert(index, result);
            while !order.is_over
                && let Some(result) = order.finished.remove(&order.next)
            {
                order.next += 1;
                order.is_over = (order.deliver)(result).is_break();
            }
            if was_full {
                moved.notify_all();
            }
            let order = moved.wait_while(guard, |order| !order.is_over && order.finished.len() >= WINDOW);
            if order.unwrap_or_else(PoisonError::into_inner).is_over {
                break;
            }
        }
    };
    std::thread::scope(|scope| {
        // If the system refuses a thread, the others do its share.
        (1..threads).for_each(|_| drop(std::thread::Builder::new().spawn_scoped(scope, worker)));
        worker();
    });
}
