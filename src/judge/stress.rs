//! The test of a program, as a state machine: it hands out jobs, and is told how they ran.

use std::time::Duration;

use super::job::{InputOrigin, Job, Terms, is_small};
use super::limits::RunLimits;
use super::problem::Problem;
use super::report::{FailedTest, StressReport};
use super::run::{Run, Verdict};
use super::search::{FailedRun, FailureSearch};
use super::series::Series;
use super::shrinking::Shrinking;

/// How long the program's runs may take in all while one failure is shrunk.
const JUDGE_SHRINKING_TIME: Duration = Duration::from_secs(15);
const STRESS_SHRINKING_TIME: Duration = Duration::from_secs(60);
/// A failure that cannot be shrunk to so many cells needs a large input.
const MOST_CELLS_TO_TRACE: usize = 64;

/// Looks for an input on which a program fails, runs it again alone to be sure, and shrinks it.
///
/// A caller that can wait for the program calls [`finish`](Self::finish). One that cannot, or that has threads,
/// takes jobs from [`next_job`](Self::next_job) and [`record`](Self::record)s every one, in any order. One seed
/// gives one result either way, as long as no run is close to a limit.
///
/// ```
/// use std::time::Duration;
///
/// use keydoor::{Ending, Format, Run, Stress, Verdict};
///
/// let stress = Stress::new(Format::Boj1194, 1, 2000, Duration::from_secs(4));
/// let report = stress.finish(|job| {
///     let without_doors = job.input().replace(char::is_uppercase, ".");
///     let answer = keydoor::solve(&keydoor::parse(without_doors).unwrap()).answer();
///     Run::new(Ending::Finished, answer.map_or("-1".into(), |moves| moves.to_string()), Duration::ZERO)
/// });
/// assert_eq!(report.verdict(), Verdict::WrongAnswer);
/// assert_eq!(report.failures[0].input, "1 3\n0A1\n");
/// ```
#[derive(Debug)]
pub struct Stress {
    seed: u64,
    is_judge: bool,
    search: FailureSearch,
    /// The failures being shrunk once the search is over, each with its index in the series.
    shrinking: Vec<(usize, Shrinking)>,
    /// Which of them has a job out.
    awaited: Option<usize>,
    is_cancelled: bool,
}

impl Stress {
    /// A stress test of `runs` inputs, each of which may take `timeout`.
    pub fn new(problem: impl Into<Problem>, seed: u64, runs: usize, timeout: Duration) -> Self {
        Self::within(problem.into(), seed, runs, RunLimits::timeout(timeout))
    }

    /// A stress test of `runs` inputs. It sets a slow run apart, and goes on to look for a wrong one.
    pub fn within(problem: Problem, seed: u64, runs: usize, limits: RunLimits) -> Self {
        Self::of(problem, seed, Some(runs), limits)
    }

    /// The judge: it runs the problem's [`suite`](Problem::suite), and its report is a verdict on the program.
    /// [`Problem::limits`] gives the usual limits.
    pub fn judge(problem: Problem, limits: RunLimits) -> Self {
        Self::of(problem, 1, None, limits)
    }

    fn of(problem: Problem, seed: u64, runs: Option<usize>, limits: RunLimits) -> Self {
        let series = Series::new(problem, seed);
        let is_judge = runs.is_none();
        let total = runs.unwrap_or(series.suite_len());
        let search =
            FailureSearch::new(series, total, Terms { problem, limits, time_on_small: None }, !is_judge);
        Self { seed, is_judge, search, shrinking: Vec::new(), awaited: None, is_cancelled: false }
    }

    /// Whether it still looks for a failure. Until then many jobs may be out at once, and after that, one.
    pub fn is_searching(&self) -> bool {
        !self.search.is_over() && !self.is_cancelled
    }

    /// Whether a job's result still counts. If not, its run can be cancelled, though it must still be recorded.
    pub fn needs(&self, job: &Job) -> bool {
        match job.source {
            _ if self.is_cancelled => false,
            InputOrigin::Series { round, .. } => self.search.is_current(round),
            InputOrigin::Shrunk(_) => true,
        }
    }

    /// The next run to make. `None` means that the test is over, unless a job is still to be recorded.
    pub fn next_job(&mut self) -> Option<Job> {
        if self.is_searching() {
            return self.search.next_job();
        }
        if self.is_cancelled || self.awaited.is_some() || self.search.has_jobs_out() {
            return None;
        }
        let mut shrinking = self.shrinking.iter_mut().enumerate();
        let (index, job) = shrinking.find_map(|(index, (_, failure))| Some((index, failure.next_job()?)))?;
        self.awaited = Some(index);
        Some(job)
    }

    /// Takes the result of a job.
    pub fn record(&mut self, job: Job, run: Run) {
        match job.source {
            InputOrigin::Series { .. } if self.is_cancelled => {}
            InputOrigin::Series { index, round, .. } => {
                self.is_cancelled = !self.search.record(index, round, job, run);
                if self.search.is_over() {
                    self.begin_shrinking();
                }
            }
            InputOrigin::Shrunk(_) => match self.awaited.take().zip(job.judge(run)) {
                Some((index, judged)) => self.shrinking[index].1.record(judged),
                None => self.is_cancelled = true,
            },
        }
    }

    /// How many inputs have been tried, and how many there are.
    pub fn runs(&self) -> (usize, usize) {
        (self.search.found.runs, self.search.total)
    }

    /// How it stands, in a few words.
    pub fn progress(&self) -> String {
        let (done, total) = self.runs();
        let noun = if self.is_judge { "test" } else { "run" };
        match self.shrinking.get(self.awaited.unwrap_or(0)) {
            Some((_, failure)) => {
                let (verdict, cells) = failure.progress();
                format!("shrinking the {verdict} from {cells} cells")
            }
            None if self.search.is_confirming() => format!("a {noun} failed; trying it again alone"),
            None if self.search.found.slow.is_some() => format!("{noun} {done} of {total}, one was too slow"),
            None => format!("{noun} {done} of {total}"),
        }
    }

    /// Makes all the remaining runs through `runner`, and reports.
    pub fn finish(mut self, mut runner: impl FnMut(&Job) -> Run) -> StressReport {
        while self.is_searching() && self.run_next(&mut runner) {}
        for (_, failure) in &mut self.shrinking {
            self.is_cancelled = self.is_cancelled || !failure.try_all(&mut runner);
        }
        while self.run_next(&mut runner) {}
        self.report()
    }

    /// The report on a program that did not compile, with the compiler's words.
    pub fn compile_error(self, words: impl Into<String>) -> StressReport {
        StressReport { compile_error: Some(words.into()), is_complete: true, ..self.report() }
    }

    /// What has been found so far.
    pub fn report(mut self) -> StressReport {
        self.begin_shrinking();
        let Self { seed, is_judge, search, shrinking, .. } = self;
        let Terms { problem, limits, .. } = search.terms();
        let has_tried_small_inputs = search.is_over() && !problem.is_advent() && shrinking.len() == 1;
        let failed = |(index, failure): (usize, Shrinking)| {
            let judged = failure.into_result();
            let is_large = search.series.is_large(index) && judged.test.input.cells() > MOST_CELLS_TO_TRACE;
            FailedTest::new(index + 1, search.series.label(index), is_large && has_tried_small_inputs, judged)
        };
        let failures: Vec<FailedTest> = shrinking.into_iter().map(failed).collect();
        let noun = if is_judge { "test" } else { "run" };
        let warning = |&(index, verdict): &(usize, Verdict)| {
            let number = index + 1;
            format!(
                "{noun} {number} gave {verdict} once, but not when run again alone; the rest ran one at a time"
            )
        };
        StressReport {
            format: problem.format(),
            problem,
            limits,
            seed,
            runs: search.found.runs,
            most_time: search.found.most_time,
            most_memory: search.found.most_memory,
            is_complete: !failures.is_empty() || search.is_over(),
            failures,
            compile_error: None,
            warnings: search.found.unrepeated.iter().map(warning).collect(),
            repeat: None,
            is_judge,
        }
    }

    fn run_next(&mut self, runner: &mut dyn FnMut(&Job) -> Run) -> bool {
        let Some(job) = self.next_job() else { return false };
        let run = runner(&job);
        self.record(job, run);
        true
    }

    fn begin_shrinking(&mut self) {
        let terms = self.search.terms();
        let found = &mut self.search.found;
        for FailedRun { index, judged } in found.failure.take().into_iter().chain(found.slow.take()) {
            // An input that is merely slow stays as it is, since every smaller one would be quicker. So does
            // Advent of Code's, on whose shape a right program may rely.
            let is_large = self.search.series.is_large(index) || !is_small(&judged.test.input);
            let time = match judged.verdict {
                _ if terms.problem.is_advent() => Duration::ZERO,
                Verdict::TimeLimitExceeded if is_large => Duration::ZERO,
                _ if self.is_judge => JUDGE_SHRINKING_TIME,
                _ => STRESS_SHRINKING_TIME,
            };
            self.shrinking.push((index, Shrinking::new(judged, terms, time)));
        }
    }
}
