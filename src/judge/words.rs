//! The report of a stress test or of the judge, in words.

use std::fmt;

use super::report::{FailedTest, StressReport, megabytes};
use super::run::{Ending, Verdict};
use crate::read::judges::{Format, Reader};
use crate::read::text::printable;
use crate::render::{Picture, View};
use crate::solve::solve;

const MOST_LINES: usize = 60;
const ERROR_LINES: usize = 12;
const MOST_COLUMNS: usize = 200;

impl fmt::Display for StressReport {
    /// Without a last newline.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.terminal(None, false).trim_end())
    }
}

impl StressReport {
    /// The report for a terminal that is `columns` wide, with or without ANSI colours in its pictures.
    /// It leaves out the [`warnings`](Self::warnings).
    pub fn terminal(&self, columns: Option<usize>, has_colour: bool) -> String {
        if let Some(words) = &self.compile_error {
            return format!(
                "CE: the program does not compile\n{}",
                section("The compiler says", words.lines())
            );
        }
        if self.failures.is_empty() {
            return self.without_failure();
        }
        let mut text = String::new();
        for failure in &self.failures {
            text += &self.describe(failure, &|picture| picture.terminal(columns, has_colour));
            if let Some(path) = &failure.saved {
                let names = format!("{} and {}", path.display(), path.with_extension("out").display());
                text += &format!("\nSaved as {}\n", printable(&names));
            }
            if !self.is_judge {
                text.push('\n');
            }
        }
        if self.verdict() == Verdict::TimeLimitExceeded && !self.is_judge {
            text += &format!("No wrong answer was found in {} runs.\n", self.runs);
        }
        if let Some(repeat) = &self.repeat {
            text += &format!("To repeat this: {}\n", printable(repeat));
        }
        text
    }

    fn without_failure(&self) -> String {
        let Self { runs, seed, limits, .. } = self;
        let verdict = if self.is_complete { "AC" } else { "Stopped" };
        if !self.is_judge {
            return format!("{verdict}: no failure in {runs} runs (seed {seed})\n");
        }
        let time = self.most_time.as_secs_f64();
        let most = limits.time.as_secs_f64();
        let memory = match (self.most_memory.map(megabytes), limits.memory.map(megabytes)) {
            (Some(taken), Some(most)) => format!(", peak memory {taken:.0} of {most} MB"),
            (Some(taken), None) => format!(", peak memory {taken:.0} MB"),
            (None, _) => String::new(),
        };
        format!("{verdict}: passed {runs} tests; slowest {time:.2} of {most} s{memory}\n")
    }

    fn headline(&self, FailedTest { verdict, run, .. }: &FailedTest) -> String {
        let time = self.limits.time.as_secs_f64();
        let limits = self.limits;
        match (verdict, &run.ending, limits.memory) {
            (Verdict::TimeLimitExceeded, ..) if limits.is_cpu_time => {
                format!("the program took more than {time} s")
            }
            (Verdict::TimeLimitExceeded, ..) => {
                format!("the program was ended after {:.1} s", run.time.as_secs_f64())
            }
            (Verdict::MemoryLimitExceeded, _, Some(most)) => {
                format!("the program took more than {} MB", megabytes(most))
            }
            (Verdict::MemoryLimitExceeded, ..) => "the program ran out of memory".into(),
            (Verdict::OutputLimitExceeded, ..) => "the program printed far too much".into(),
            (_, Ending::Failed(cause), _) => format!("the program failed ({})", printable(cause)),
            _ => "wrong answer".into(),
        }
    }

    fn describe(&self, failure: &FailedTest, draw: &dyn Fn(&Picture) -> String) -> String {
        let FailedTest { verdict, number, label, run, .. } = failure;
        let noun = if self.is_judge { "test" } else { "run" };
        let mut text =
            format!("{verdict}: {}, on {noun} {number}\nIt checks: {label}\n", self.headline(failure));
        if failure.needs_large_input {
            text += &format!("\nOnly large inputs fail. Likely causes: {}.\n", likely_causes(*verdict));
        }
        text += &section("Input", failure.input.lines());
        if matches!(verdict, Verdict::TimeLimitExceeded | Verdict::MemoryLimitExceeded) {
            return text;
        }
        let expected =
            if self.problem.is_advent() { "Expected among the numbers printed" } else { "Expected" };
        text += &section(expected, failure.expected.lines());
        text += &section("Actual", run.output.lines());
        if !run.errors.trim().is_empty() {
            text += &section("Standard error", ends_of(&run.errors).into_iter());
        }
        if !self.problem.is_advent() {
            text += &right_answer(failure, self.format, draw).unwrap_or_default();
        }
        if *verdict == Verdict::WrongAnswer && run.output.trim().is_empty() {
            text += "\nHint: the program printed nothing. It must read the maze from standard input, \
                     and print the answer on standard output";
            text += &self.problem.function().map_or(".\n".into(), |name| format!(", or define `{name}`.\n"));
        }
        text
    }
}

fn likely_causes(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::TimeLimitExceeded => {
            "a state is marked as seen when it leaves the queue and not when it enters; the search begins \
             again for each key; every order of the keys is tried; each step scans a list; input is read slowly"
        }
        Verdict::MemoryLimitExceeded => {
            "a state enters the queue many times; each state holds a copy of the maze or of its route; \
             the recursion is deep"
        }
        Verdict::RuntimeError => "an array or a queue is too small for the limits; the recursion is too deep",
        Verdict::OutputLimitExceeded => "debugging output is left in",
        _ => {
            "an array or a queue is too small for the limits; a distance overflows its type, or passes the \
             value that stands for infinity"
        }
    }
}

/// The first and the last lines: some languages put an error's cause above its trace, and some below.
fn ends_of(errors: &str) -> Vec<&str> {
    let mut lines: Vec<&str> = errors.lines().collect();
    if lines.len() > 2 * ERROR_LINES {
        lines.splice(ERROR_LINES..lines.len() - ERROR_LINES, ["..."]);
    }
    lines
}

/// A picture of the first case whose line is wrong, or else of the last.
fn right_answer(failure: &FailedTest, format: Format, draw: &dyn Fn(&Picture) -> String) -> Option<String> {
    let case = failure.wrong_case()?;
    let count = failure.expected.lines().count();
    let puzzle = Reader::new(failure.input.as_bytes()).format(format).nth(case)?.ok()?;
    let picture = Picture::new(puzzle.maze(), &solve(puzzle.maze()), View::Route).ok()?;
    let which = if count > 1 { format!(" to case {}", case + 1) } else { String::new() };
    let held: Vec<_> =
        puzzle.maze().held.iter().map(|&kind| puzzle.maze().kind_name(kind).into_owned()).collect();
    let held =
        if held.is_empty() { String::new() } else { format!(", holding {} from the start", held.join(", ")) };
    Some(format!("\nThe right answer{which}{held}:\n{}", draw(&picture)))
}

fn section<'a>(title: &str, mut lines: impl Iterator<Item = &'a str>) -> String {
    let mut body = String::new();
    for line in lines.by_ref().take(MOST_LINES) {
        let cut = line.char_indices().nth(MOST_COLUMNS).map_or(line.len(), |(offset, _)| offset);
        body += &printable(&line[..cut].replace('\t', "    "));
        body += if cut < line.len() { "...\n" } else { "\n" };
    }
    match lines.count() {
        0 if body.is_empty() => body += "(nothing)\n",
        0 => {}
        more => body += &format!("... and {more} more lines\n"),
    }
    format!("\n{title}:\n{body}")
}
