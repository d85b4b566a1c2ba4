//! Shrinking a failure, one run at a time.
//!
//! [`TestInput::shrink`] asks its questions through a closure, which a caller that runs programs asynchronously
//! cannot answer. But it is deterministic, so it is replayed with the answers so far to learn its next questions.

use std::collections::VecDeque;
use std::time::Duration;

use super::job::{InputOrigin, Job, Judged, Terms};
use super::run::{Run, Verdict};
use crate::generate::TestInput;

/// One replay learns this many candidates, on the guess that the program passes each.
const LOOK_AHEAD: usize = 32;

#[derive(Debug)]
pub struct Shrinking {
    original: Judged,
    smallest: Option<Judged>,
    terms: Terms,
    /// What the runs of further candidates may take in all.
    time_left: Duration,
    /// For each candidate so far, whether it failed as the original did.
    answers: Vec<bool>,
    candidates: VecDeque<TestInput>,
    stage: ShrinkingStage,
    pub has_passed_one: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum ShrinkingStage {
    Trying,
    /// The smallest failure must repeat; and if it was found under a short timeout, outlast the full one.
    Confirming,
    Done,
}

impl Shrinking {
    pub fn new(original: Judged, terms: Terms, time_left: Duration) -> Self {
        let stage = if time_left.is_zero() { ShrinkingStage::Done } else { ShrinkingStage::Trying };
        Self {
            original,
            smallest: None,
            terms,
            time_left,
            answers: Vec::new(),
            candidates: VecDeque::new(),
            stage,
            has_passed_one: false,
        }
    }

    /// `None` once it is done.
    pub fn next_job(&mut self) -> Option<Job> {
        if self.stage == ShrinkingStage::Trying && self.candidates.is_empty() {
            self.replay();
        }
        match self.stage {
            ShrinkingStage::Trying => self.candidates.pop_front().map(|input| self.job(input)),
            ShrinkingStage::Confirming => {
                let full = Terms { time_on_small: None, ..self.terms };
                Some(Job::new(InputOrigin::Shrunk(self.smallest.as_ref()?.test.input.clone()), full))
            }
            ShrinkingStage::Done => None,
        }
    }

    pub fn record(&mut self, judged: Judged) {
        self.time_left = self.time_left.saturating_sub(judged.run.time);
        if judged.verdict == Verdict::Accepted && self.is_hang() && self.terms.time_on_small.is_none() {
            self.terms = self.terms.after_a_hang(judged.run.time);
        }
        self.has_passed_one |= judged.verdict == Verdict::Accepted;
        let same = Some(judged).filter(|judged| judged.verdict == self.original.verdict);
        if self.stage == ShrinkingStage::Confirming {
            self.smallest = same;
            self.stage = ShrinkingStage::Done;
            return;
        }
        self.answers.push(same.is_some());
        if same.is_some() {
            self.smallest = same;
            self.candidates.clear();
        }
        if self.time_left.is_zero() {
            self.end_trying();
        }
    }

    /// Tries all candidates through a runner that answers at once, which needs no replay. Returns false if a run
    /// was cancelled.
    pub fn try_all(&mut self, runner: &mut dyn FnMut(&Job) -> Run) -> bool {
        if self.stage != ShrinkingStage::Trying {
            return true;
        }
        let mut asked = 0;
        let mut is_cancelled = false;
        let _ = self.original.test.input.clone().shrink(|input| {
            if asked == self.answers.len() && !is_cancelled && self.stage == ShrinkingStage::Trying {
                let job = self.job(input.clone());
                let run = runner(&job);
                match job.judge(run) {
                    Some(judged) => self.record(judged),
                    None => is_cancelled = true,
                }
            }
            asked += 1;
            self.answers.get(asked - 1).copied().unwrap_or(true)
        });
        self.end_trying();
        !is_cancelled
    }

    /// The verdict and the size of the smallest failure so far.
    pub fn progress(&self) -> (Verdict, usize) {
        (self.original.verdict, self.smallest.as_ref().unwrap_or(&self.original).test.input.cells())
    }

    /// The smallest input that is known to fail.
    pub fn result(&self) -> &Judged {
        let is_sure = self.stage == ShrinkingStage::Done || !self.is_hang();
        self.smallest.as_ref().filter(|_| is_sure).unwrap_or(&self.original)
    }

    fn is_hang(&self) -> bool {
        self.original.verdict == Verdict::TimeLimitExceeded
    }

    fn job(&self, input: TestInput) -> Job {
        Job::new(InputOrigin::Shrunk(input), self.terms)
    }

    fn replay(&mut self) {
        let mut answers = self.answers.iter().copied();
        let _ = self.original.test.input.shrink(|input| {
            answers.next().unwrap_or_else(|| {
                // Once every change is kept, the input soon has nothing left, and the replay ends.
                let has_enough = self.candidates.len() == LOOK_AHEAD;
                if !has_enough {
                    self.candidates.push_back(input.clone());
                }
                has_enough
            })
        });
        if self.candidates.is_empty() {
            self.end_trying();
        }
    }

    fn end_trying(&mut self) {
        self.stage = if self.smallest.is_some() { ShrinkingStage::Confirming } else { ShrinkingStage::Done };
    }
}
