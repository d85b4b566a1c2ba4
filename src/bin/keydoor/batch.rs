//! Works on many things at once, and delivers the results in order.

use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

/// How far the threads may run ahead of a slow job: in jobs, and in the bytes of the results that wait.
const MOST_JOBS_AHEAD: usize = 1024;
pub const MOST_BYTES_AHEAD: usize = 1 << 20;

/// Takes one result of a job. It breaks when no more are wanted.
pub type Emit<'a, R> = &'a mut dyn FnMut(R) -> ControlFlow<()>;

/// Runs `work` on each job, and calls `deliver` with what it emits, in the order of the jobs, until it breaks.
/// `work` is also told how many threads there are; a lone job starts none. `bytes` gives a result's size.
pub fn in_order<J: Send, R: Send>(
    jobs: impl Iterator<Item = J> + Send,
    threads: impl FnOnce() -> usize,
    work: impl Fn(J, usize, Emit<R>) -> ControlFlow<()> + Sync,
    bytes: fn(&R) -> usize,
    mut deliver: impl FnMut(R) -> ControlFlow<()> + Send,
) {
    let mut jobs = jobs.fuse().peekable();
    let first = jobs.next();
    let threads = if jobs.peek().is_some() { threads() } else { 1 };
    let mut jobs = first.into_iter().chain(jobs);
    if threads == 1 {
        let _ = jobs.try_for_each(|job| work(job, 1, &mut deliver));
        return;
    }
    let jobs = Mutex::new(jobs.enumerate());
    let next_job = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
    let order =
        Order { turn: 0, ahead: FxHashMap::default(), bytes_ahead: 0, sleepers: 0, is_over: false, deliver };
    let queue = Queue { order: Mutex::new(order), moved: Condvar::new(), bytes };
    let worker = || {
        while let Some((index, job)) = next_job() {
            let _ = work(job, threads, &mut |result| queue.emit(index, result));
            if queue.finish(index).is_break() {
                break;
            }
        }
    };
    on_threads(threads, &worker);
}

/// Not generic, so that the code that starts threads is compiled once.
fn on_threads(threads: usize, worker: &(dyn Fn() + Sync)) {
    std::thread::scope(|scope| {
        for _ in 1..threads {
            // If the system refuses a thread, the others do its share.
            let _ = std::thread::Builder::new().spawn_scoped(scope, worker);
        }
        worker();
    });
}

struct Queue<R, D> {
    order: Mutex<Order<R, D>>,
    moved: Condvar,
    bytes: fn(&R) -> usize,
}

struct Order<R, D> {
    /// The job whose results are delivered as they come.
    turn: usize,
    ahead: FxHashMap<usize, Waiting<R>>,
    bytes_ahead: usize,
    /// Waking threads costs a system call even if there are none.
    sleepers: usize,
    is_over: bool,
    deliver: D,
}

struct Waiting<R> {
    results: Vec<R>,
    is_finished: bool,
}

impl<R, D: FnMut(R) -> ControlFlow<()>> Order<R, D> {
    fn deliver(&mut self, result: R) {
        self.is_over = self.is_over || (self.deliver)(result).is_break();
    }

    fn waiting(&mut self, index: usize) -> &mut Waiting<R> {
        self.ahead.entry(index).or_insert(Waiting { results: Vec::new(), is_finished: false })
    }
}

impl<R, D: FnMut(R) -> ControlFlow<()>> Queue<R, D> {
    fn emit(&self, index: usize, result: R) -> ControlFlow<()> {
        let mut order = self.order.lock().unwrap_or_else(PoisonError::into_inner);
        if index == order.turn {
            order.deliver(result);
        } else {
            order.bytes_ahead += (self.bytes)(&result);
            order.waiting(index).results.push(result);
        }
        self.wait_while(order, |order| index != order.turn && order.bytes_ahead > MOST_BYTES_AHEAD)
    }

    fn finish(&self, index: usize) -> ControlFlow<()> {
        let mut order = self.order.lock().unwrap_or_else(PoisonError::into_inner);
        if index == order.turn {
            self.pass_turn(&mut order);
        } else {
            order.waiting(index).is_finished = true;
        }
        self.wait_while(order, |order| order.ahead.len() >= MOST_JOBS_AHEAD)
    }

    /// Delivers what the following jobs have emitted, up to the first that is not finished.
    fn pass_turn(&self, order: &mut Order<R, D>) {
        loop {
            order.turn += 1;
            let Some(waiting) = order.ahead.remove(&order.turn) else { break };
            for result in waiting.results {
                order.bytes_ahead -= (self.bytes)(&result);
                order.deliver(result);
            }
            if !waiting.is_finished {
                break;
            }
        }
        if order.sleepers > 0 {
            self.moved.notify_all();
        }
    }

    fn wait_while(
        &self,
        mut order: MutexGuard<Order<R, D>>,
        is_too_far_ahead: impl Fn(&Order<R, D>) -> bool,
    ) -> ControlFlow<()> {
        while !order.is_over && is_too_far_ahead(&order) {
            order.sleepers += 1;
            order = self.moved.wait(order).unwrap_or_else(PoisonError::into_inner);
            order.sleepers -= 1;
        }
        if order.is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
