//! The search of a series for a failure that repeats.

use std::time::Duration;

use rustc_hash::FxHashMap;

use super::job::{InputOrigin, Job, Judged, Terms, is_small};
use super::run::{Run, Verdict};
use super::series::Series;

/// If the first so many runs all hang, there is no wrong answer to find.
const HOPELESS: usize = 6;
const HOPELESS_FOR_JUDGE: usize = 2;

#[derive(Debug)]
pub struct FailedRun {
    pub index: usize,
    pub judged: Judged,
}

/// Runs count in the order of the series, so that the result does not depend on which came back first.
#[derive(Debug)]
pub struct FailureSearch {
    pub series: Series,
    pub total: usize,
    terms: Terms,
    /// The judge has little patience: after a slow run, it looks for a wrong one on small inputs only.
    pub is_judge: bool,
    /// The index of the next input to hand out, and of the next to count.
    next: usize,
    turn: usize,
    /// A failure ends a round: the runs that are still out no longer count.
    round: usize,
    jobs_out: usize,
    /// By index, the runs that came back before their turn.
    early: FxHashMap<usize, Judged>,
    /// The verdict of the input whose turn it is, while it waits to be run again.
    unconfirmed: Option<Verdict>,
    is_over: bool,
    pub has_passed_one: bool,
    /// Whether the program has hung on a small input, and its slowest other run on one.
    has_hung: bool,
    slowest_on_small: Duration,
    pub found: SeriesResults,
}

#[derive(Debug, Default)]
pub struct SeriesResults {
    pub runs: usize,
    pub most_time: Duration,
    pub most_memory: Option<u64>,
    /// One on a large input gives way to a later one on a small input.
    pub failure: Option<FailedRun>,
    /// A slow run is set apart, since a wrong one tells more. Here too a large input gives way to a small one.
    pub slow: Option<FailedRun>,
    /// The index and the verdict of each failure that did not repeat.
    pub unrepeated: Vec<(usize, Verdict)>,
}

impl FailureSearch {
    pub fn new(series: Series, total: usize, terms: Terms, is_judge: bool) -> Self {
        Self {
            series,
            total,
            terms,
            is_judge,
            next: 0,
            turn: 0,
            round: 0,
            jobs_out: 0,
            early: FxHashMap::default(),
            unconfirmed: None,
            is_over: total == 0,
            has_passed_one: false,
            has_hung: false,
            slowest_on_small: Duration::ZERO,
            found: SeriesResults::default(),
        }
    }

    pub fn is_over(&self) -> bool {
        self.is_over
    }

    pub fn has_hung(&self) -> bool {
        self.has_hung
    }

    pub fn is_confirming(&self) -> bool {
        self.unconfirmed.is_some()
    }

    pub fn has_jobs_out(&self) -> bool {
        self.jobs_out > 0
    }

    pub fn is_current(&self, round: usize) -> bool {
        round == self.round && !self.is_over
    }

    pub fn terms(&self) -> Terms {
        if self.has_hung { self.terms.after_a_hang(self.slowest_on_small) } else { self.terms }
    }

    pub fn next_job(&mut self) -> Option<Job> {
        let must_run_alone = self.is_confirming() || !self.found.unrepeated.is_empty();
        if self.is_over || self.next >= self.end() || (must_run_alone && self.has_jobs_out()) {
            return None;
        }
        let source = InputOrigin::Series { series: self.series.clone(), index: self.next, round: self.round };
        self.next = self.after(self.next);
        self.jobs_out += 1;
        Some(Job::new(source, self.terms()))
    }

    /// Returns false if a run that counts was cancelled.
    pub fn record(&mut self, index: usize, round: usize, job: Job, run: Run) -> bool {
        self.jobs_out = self.jobs_out.saturating_sub(1);
        if !self.is_current(round) {
            return true;
        }
        let Some(judged) = job.judge(run) else { return false };
        self.early.insert(index, judged);
        while let Some(judged) = self.early.remove(&self.turn).filter(|_| !self.is_over) {
            self.take_turn(judged);
        }
        true
    }

    fn take_turn(&mut self, judged: Judged) {
        let is_slow_again =
            judged.verdict == Verdict::TimeLimitExceeded && !self.would_be_best_slow_run(&judged);
        let is_news = judged.verdict != Verdict::Accepted && !is_slow_again;
        let first_verdict = self.unconfirmed.take();
        match first_verdict {
            None if is_news => {
                self.unconfirmed = Some(judged.verdict);
                self.round += 1;
                self.next = self.turn;
                self.early.clear();
                return;
            }
            Some(verdict) if !is_news => self.found.unrepeated.push((self.turn, verdict)),
            _ => {}
        }
        self.count(judged);
        self.turn = self.after(self.turn);
        if first_verdict.is_some() {
            self.next = self.turn;
        }
        let has_small_failure =
            self.found.failure.as_ref().is_some_and(|failure| !self.series.is_large(failure.index));
        let is_hopeless = !self.has_passed_one
            && self.found.runs >= if self.is_judge { HOPELESS_FOR_JUDGE } else { HOPELESS };
        self.is_over = has_small_failure || is_hopeless || self.turn >= self.end();
    }

    fn is_on_small(&self, judged: &Judged) -> bool {
        is_small(&judged.test.input) && !self.series.is_large(self.turn)
    }

    fn would_be_best_slow_run(&self, judged: &Judged) -> bool {
        self.found.slow.is_none() || (!self.has_hung && self.is_on_small(judged))
    }

    fn count(&mut self, judged: Judged) {
        let index = self.turn;
        let is_small = self.is_on_small(&judged);
        let is_best_slow_run = self.would_be_best_slow_run(&judged);
        let found = &mut self.found;
        found.runs += 1;
        found.most_time = found.most_time.max(judged.run.time);
        found.most_memory = found.most_memory.max(judged.run.memory);
        self.has_hung |= is_small && judged.verdict == Verdict::TimeLimitExceeded;
        match judged.verdict {
            Verdict::Accepted => {
                self.has_passed_one = true;
                if is_small {
                    self.slowest_on_small = self.slowest_on_small.max(judged.run.time);
                }
            }
            Verdict::TimeLimitExceeded if is_best_slow_run => found.slow = Some(FailedRun { index, judged }),
            Verdict::TimeLimitExceeded => {}
            _ => found.failure = Some(FailedRun { index, judged }),
        }
    }

    /// After a failure on a large input, only the small ones of the suite are still worth trying.
    fn end(&self) -> usize {
        if self.found.failure.is_some() { self.total.min(self.series.suite_len()) } else { self.total }
    }

    fn after(&self, index: usize) -> usize {
        let wants_large = self.found.failure.is_none() && !(self.is_judge && self.found.slow.is_some());
        let is_wanted = |&next: &usize| wants_large || !self.series.is_large(next);
        (index + 1..self.end()).find(is_wanted).unwrap_or(self.total)
    }
}
