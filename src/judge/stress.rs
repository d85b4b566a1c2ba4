//! The test of a program, as a state machine: it hands out jobs, and is told how they ran.

use std::time::Duration;

use super::diagnosis::{Background, Diagnosis};
use super::job::{InputOrigin, Job, Terms, is_small};
use super::limits::RunLimits;
use super::problem::Problem;
use super::report::{FailedTest, StressReport, noun};
use super::run::{Run, Verdict};
use super::search::{FailedRun, FailureSearch};
use super::series::Series;
use super::shrinking::Shrinking;
use crate::message;
use crate::message::Locale;
use crate::read::text::ParseError;

/// How long the program's runs may take in all while one failure is shrunk.
const JUDGE_SHRINKING_TIME: Duration = Duration::from_secs(15);
const STRESS_SHRINKING_TIME: Duration = Duration::from_secs(60);
/// A failure that cannot be shrunk to so many cells needs a large input.
const MOST_CELLS_TO_TRACE: usize = 64;

/// Looks for an input on which a program fails, runs it again alone to be sure, shrinks it, and names the mistake.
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
/// assert_eq!(report.mistake.unwrap().code, "doors-ignored");
/// ```
#[derive(Debug)]
pub struct Stress {
    seed: u64,
    search: FailureSearch,
    /// The failures being shrunk once the search is over, each with its index in the series.
    shrinking: Vec<(usize, Shrinking)>,
    /// That of the first, once all are shrunk.
    diagnosis: Option<Diagnosis>,
    /// Which failure has a job out.
    awaited: Option<usize>,
    source: String,
    is_cancelled: bool,
}

impl Stress {
    /// A stress test of `runs` inputs, each of which may take `timeout`.
    pub fn new(problem: impl Into<Problem>, seed: u64, runs: usize, timeout: Duration) -> Self {
        Self::within(problem.into(), seed, runs, RunLimits::timeout(timeout))
    }

    /// A stress test of `runs` inputs. It sets a slow run apart, and goes on to look for a wrong one.
    pub fn within(problem: Problem, seed: u64, runs: usize, limits: RunLimits) -> Self {
        Self::of(problem, Series::new(problem, seed), seed, Some(runs), limits)
    }

    /// The judge: it runs the problem's [`suite`](Problem::suite), and its report is a verdict on the program.
    /// [`Problem::limits`] gives the usual limits.
    pub fn judge(problem: Problem, limits: RunLimits) -> Self {
        Self::of(problem, Series::new(problem, 1), 1, None, limits)
    }

    /// The judge, with the text of one file in the place of the suite.
    ///
    /// # Errors
    /// If that is no valid input of the problem. Line ends, blanks and the encoding do not matter.
    pub fn judge_on(
        problem: Problem,
        limits: RunLimits,
        input: impl AsRef<[u8]>,
    ) -> Result<Self, ParseError> {
        Ok(Self::of(problem, Series::given(problem, input.as_ref())?, 1, None, limits))
    }

    fn of(problem: Problem, series: Series, seed: u64, runs: Option<usize>, limits: RunLimits) -> Self {
        let is_judge = runs.is_none();
        let total = runs.unwrap_or(series.suite_len());
        Self {
            seed,
            search: FailureSearch::new(
                series,
                total,
                Terms { problem, limits, time_on_small: None },
                is_judge,
            ),
            shrinking: Vec::new(),
            diagnosis: None,
            awaited: None,
            source: String::new(),
            is_cancelled: false,
        }
    }

    /// Gives the program's source, in which the name of a file that it reads in vain can be found.
    #[must_use]
    pub fn source(self, source: impl Into<String>) -> Self {
        Self { source: source.into(), ..self }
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
            InputOrigin::Shrunk(_) | InputOrigin::Probe(_) => true,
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
        let next = shrinking.find_map(|(index, (_, failure))| Some((index, failure.next_job()?)));
        let (index, job) = next.or_else(|| Some((0, self.diagnosis()?.next_job()?)))?;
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
            InputOrigin::Probe(_) => {
                match self.awaited.take().and(self.diagnosis.as_mut()).zip(job.judge(run)) {
                    Some((diagnosis, judged)) => diagnosis.record(judged),
                    None => self.is_cancelled = true,
                }
            }
        }
    }

    /// How many inputs have been tried, and how many there are.
    pub fn runs(&self) -> (usize, usize) {
        (self.search.found.runs, self.search.total)
    }

    /// How it stands, in a few words.
    pub fn progress(&self) -> String {
        self.progress_in(Locale::English)
    }

    /// [`progress`](Self::progress) in a language.
    pub fn progress_in(&self, locale: Locale) -> String {
        let (done, total) = self.runs();
        let noun = noun(self.search.is_judge);
        let words = match self.shrinking.get(self.awaited.unwrap_or(0)) {
            Some(_) if self.diagnosis.is_some() => message!("progress-probing"),
            Some((_, failure)) => {
                let (verdict, cells) = failure.progress();
                message!("progress-shrinking", verdict = verdict.to_string(), cells)
            }
            None if self.search.is_confirming() => message!("progress-confirming", noun),
            None => {
                message!("progress-running", noun, done, total, has_slow = self.search.found.slow.is_some())
            }
        };
        words.text(locale)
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
        self.diagnosis();
        let Terms { problem, limits, .. } = self.search.terms();
        let failed = |(index, failure): &(usize, Shrinking)| {
            FailedTest::new(
                problem,
                index + 1,
                self.needs_large_input(*index, failure),
                failure.result().clone(),
            )
        };
        let failures: Vec<FailedTest> = self.shrinking.iter().map(failed).collect();
        let found = &self.search.found;
        let report = StressReport {
            format: problem.format(),
            problem,
            limits,
            seed: self.seed,
            runs: found.runs,
            most_time: found.most_time,
            most_memory: found.most_memory,
            is_complete: !failures.is_empty() || self.search.is_over(),
            failures,
            mistake: self.diagnosis.and_then(Diagnosis::into_mistake),
            compile_error: None,
            warnings: Vec::new(),
            repeat: None,
            unrepeated: found.unrepeated.clone(),
            is_judge: self.search.is_judge,
            locale: Locale::English,
        };
        report.in_locale(Locale::English)
    }

    fn needs_large_input(&self, index: usize, failure: &Shrinking) -> bool {
        let search = &self.search;
        let has_tried_small_inputs =
            search.is_over() && !search.terms().problem.is_advent() && !search.has_hung();
        has_tried_small_inputs
            && self.shrinking.len() == 1
            && search.series.is_large(index)
            && failure.result().test.input.cells() > MOST_CELLS_TO_TRACE
    }

    /// It begins when it is first asked for, if there is a failure.
    fn diagnosis(&mut self) -> Option<&Diagnosis> {
        let (index, failure) = self.shrinking.first()?;
        let background = Background {
            source: &self.source,
            has_passed_one: self.search.has_passed_one || failure.has_passed_one,
            needs_large_input: self.needs_large_input(*index, failure),
        };
        let terms = Terms { time_on_small: None, ..self.search.terms() };
        Some(
            self.diagnosis.get_or_insert_with(|| Diagnosis::new(failure.result().clone(), terms, background)),
        )
    }

    fn run_next(&mut self, runner: &mut dyn FnMut(&Job) -> Run) -> bool {
        let Some(job) = self.next_job() else { return false };
        let run = runner(&job);
        self.record(job, run);
        true
    }

    fn begin_shrinking(&mut self) {
        let terms = self.search.terms();
        let mut failures = [self.search.found.failure.take(), self.search.found.slow.take()];
        if self.search.is_judge
            && let [Some(wrong), Some(_)] = &failures
        {
            // The judge shows one: the wrong run, unless that needs a large input and a small one hangs.
            let is_hang_better = self.search.has_hung() && self.search.series.is_large(wrong.index);
            failures[usize::from(!is_hang_better)] = None;
        }
        for FailedRun { index, judged } in failures.into_iter().flatten() {
            // An input that is merely slow stays as it is, since every smaller one would be quicker. So does
            // Advent of Code's, on whose shape a right program may rely.
            let is_large = self.search.series.is_large(index) || !is_small(&judged.test.input);
            let time = match judged.verdict {
                _ if terms.problem.is_advent() => Duration::ZERO,
                Verdict::TimeLimitExceeded if is_large => Duration::ZERO,
                _ if self.search.is_judge => JUDGE_SHRINKING_TIME,
                _ => STRESS_SHRINKING_TIME,
            };
            self.shrinking.push((index, Shrinking::new(judged, terms, time)));
        }
    }
}
