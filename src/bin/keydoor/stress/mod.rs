//! `keydoor stress`

mod program;
mod report;

use std::ffi::OsString;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use clap::Args;
use keydoor::{Format, TestInput, Trials};
use serde_json::json;

use self::program::{Run, Verdict};
use crate::args::{format_parser, seconds, thread_count};
use crate::failure::{Failure, Status};
use crate::{batch, console, interrupt, json};

const EXAMPLES: &str = "Examples:
  keydoor stress --format boj1194 -- python3 mine.py
  keydoor stress --format boj9328 --timeout 1 -- ./a.out

The program runs with your rights: this is not a sandbox.";

/// On an input of at most this many cells, a slow program is taken to hang.
const SMALL: usize = 1000;
/// If the first so many runs all hang, there is no wrong answer to find.
const HOPELESS: usize = 6;

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    /// The judge that the program is written for
    #[arg(long, value_parser = format_parser(), ignore_case = true)]
    format: Format,
    /// One seed gives one result
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How many inputs to try
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// How long one run may take
    #[arg(long, value_name = "SECONDS", default_value = "4", value_parser = seconds)]
    timeout: Duration,
    /// How many runs at once [default: the number of cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    threads: Option<u16>,
    /// Where a failing input and its right output are saved
    #[arg(long, value_name = "DIR", default_value = "test")]
    save: PathBuf,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    /// The program, and its arguments
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

/// A run that was not accepted.
struct Finding {
    number: usize,
    input: TestInput,
    run: Run,
}

struct Session<'a> {
    options: &'a Options,
    is_over: AtomicBool,
    /// Whether the program has hung on a small input, and the microseconds of its slowest other run on one.
    has_hung: AtomicBool,
    slowest: AtomicU64,
}

pub fn run(options: &Options) -> Result<Status, Failure> {
    let _guard = interrupt::Guard::also_for_termination();
    let session = Session { options, is_over: false.into(), has_hung: false.into(), slowest: 0.into() };
    let (runs, wrong, slow) = session.search()?;
    session.is_over.store(false, Relaxed);
    let findings: Vec<Finding> =
        wrong.into_iter().chain(slow).map(|finding| session.shrink(finding)).collect();
    let saved: Vec<Option<PathBuf>> = findings
        .iter()
        .map(|finding| {
            report::save(&finding.run, &options.save).inspect_err(|failure| _ = failure.report()).ok()
        })
        .collect();
    let is_cut_short = findings.is_empty() && runs < options.runs as usize;
    if options.json {
        console::print(&as_json(options, runs, &findings, &saved, is_cut_short));
    } else if findings.is_empty() {
        let verdict = if is_cut_short { "Stopped" } else { "AC" };
        console::print(&format!("{verdict}: no failure in {runs} runs (seed {})\n", options.seed));
    } else {
        console::print(&in_words(options, runs, &findings, &saved));
    }
    Ok(if is_cut_short {
        Status::Stopped
    } else if findings.is_empty() {
        Status::Done
    } else {
        Status::AtFault
    })
}

impl Session<'_> {
    /// Once the program has hung, small inputs get only a multiple of the time that it needs for the others.
    fn timeout(&self, input: &TestInput) -> Duration {
        let slowest = Duration::from_micros(self.slowest.load(Relaxed));
        if input.cells() <= SMALL && self.has_hung.load(Relaxed) && !slowest.is_zero() {
            return self.options.timeout.min(4 * slowest + Duration::from_millis(50));
        }
        self.options.timeout
    }

    fn run(&self, input: &TestInput, timeout: Duration) -> Result<Run, Failure> {
        program::run(&self.options.command, input, timeout, &|| {
            self.is_over.load(Relaxed) || interrupt::is_raised()
        })
    }

    /// The number of runs made, the first wrong one, and the first slow one.
    fn search(&self) -> Result<(usize, Option<Finding>, Option<Finding>), Failure> {
        let total = self.options.runs as usize;
        let trials = Trials::new(self.options.format, self.options.seed, total);
        let (mut runs, mut finished, mut wrong, mut slow) = (0, 0, Ok(None), None);
        let work = |index: usize, _| {
            let input = trials.get(index);
            self.run(&input, self.timeout(&input)).map(|run| Finding { number: index + 1, input, run })
        };
        let deliver = |result: Result<Finding, Failure>| {
            if interrupt::is_raised() {
                return ControlFlow::Break(());
            }
            runs += 1;
            match result {
                Ok(finding) if finding.run.verdict == Verdict::TooSlow => {
                    self.has_hung.fetch_or(finding.input.cells() <= SMALL, Relaxed);
                    slow.get_or_insert(finding);
                }
                Ok(Finding { run, input, .. }) if run.verdict == Verdict::Accepted => {
                    finished += 1;
                    self.slowest.fetch_max(
                        if input.cells() <= SMALL { run.time.as_micros() as u64 } else { 0 },
                        Relaxed,
                    );
                }
                result => wrong = result.map(Some),
            }
            if runs % 16 == 0 || runs + 32 > total {
                console::show_progress(&format!(
                    "run {runs} of {total}{}",
                    if slow.is_some() { ", one was too slow" } else { "" }
                ));
            }
            let is_over = !matches!(wrong, Ok(None)) || (finished == 0 && runs >= HOPELESS);
            self.is_over.store(is_over, Relaxed);
            if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let jobs = (0..total).take_while(|_| !interrupt::is_raised());
        batch::in_order(jobs, || thread_count(self.options.threads), work, deliver);
        Ok((runs, wrong?, slow))
    }

    /// A large input that is merely slow stays as it is: every smaller one would be quicker.
    fn shrink(&self, finding: Finding) -> Finding {
        let (verdict, mut last) = (finding.run.verdict, None);
        if verdict == Verdict::TooSlow && self.timeout(&finding.input) == self.options.timeout {
            return finding;
        }
        let input = finding.input.shrink(|input| {
            console::show_progress(&format!(
                "shrinking the {}: trying {} cells",
                verdict.code(),
                input.cells()
            ));
            let run = (!interrupt::is_raised()).then(|| self.run(input, self.timeout(input)).ok()).flatten();
            run.filter(|run| run.verdict == verdict && !interrupt::is_raised())
                .map(|run| last = Some(run))
                .is_some()
        });
        if verdict == Verdict::TooSlow && last.is_some() {
            last = self
                .run(&input, self.options.timeout)
                .ok()
                .filter(|run| run.verdict == verdict && !interrupt::is_raised());
        }
        match last {
            Some(run) => Finding { input, run, ..finding },
            None => finding,
        }
    }
}

fn repeat_command(options: &Options) -> String {
    let Options { format, seed, runs, timeout, .. } = options;
    let words: Vec<String> =
        options.command.iter().map(|word| report::quoted(&word.to_string_lossy())).collect();
    format!(
        "keydoor stress --format {format} --seed {seed} --runs {runs} --timeout {} -- {}",
        timeout.as_secs_f64(),
        words.join(" ")
    )
}

fn in_words(options: &Options, runs: usize, findings: &[Finding], saved: &[Option<PathBuf>]) -> String {
    let mut text = String::new();
    for (finding, path) in findings.iter().zip(saved) {
        text += &report::describe(&finding.run, options.format, finding.number);
        if let Some(path) = path {
            let names = format!("{} and {}", path.display(), path.with_extension("out").display());
            text += &format!("\nSaved as {}\n", console::printable(&names));
        }
        text.push('\n');
    }
    if findings[0].run.verdict == Verdict::TooSlow {
        text += &format!("No wrong answer was found in {runs} runs.\n");
    }
    text + &format!("To repeat this: {}\n", console::printable(&repeat_command(options)))
}

fn as_json(
    options: &Options,
    runs: usize,
    findings: &[Finding],
    saved: &[Option<PathBuf>],
    is_cut_short: bool,
) -> String {
    let verdict = findings.first().map_or(Verdict::Accepted, |finding| finding.run.verdict);
    let mut object =
        json!({"verdict": verdict.code(), "runs": runs, "seed": options.seed, "complete": !is_cut_short});
    let name = |path: &Option<PathBuf>| path.as_ref().map(|path| path.to_string_lossy().into_owned());
    if let Some(Finding { run, .. }) = findings.first() {
        let texts = [
            ("input", &run.input),
            ("expected", &run.expected),
            ("actual", &run.actual),
            ("stderr", &run.errors),
        ];
        texts.into_iter().for_each(|(field, text)| object[field] = json!(text));
        (object["saved"], object["repeat"]) = (json!(name(&saved[0])), json!(repeat_command(options)));
    }
    if let Some(slow) = findings.get(1) {
        object["slow"] = json!({"input": slow.run.input, "saved": name(&saved[1])});
    }
    json::line(&object)
}
