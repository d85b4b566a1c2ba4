//! The options that say which program is tested, on which problem, and within which limits.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use clap::Args;
use keydoor::message;
use keydoor::{Language, Problem, RunLimits};

use super::languages;
use crate::args::{problem_parser, seconds};
use crate::console;
use crate::failure::Failure;
use crate::language::say;
use crate::limits::size;

#[derive(Args)]
pub struct ProgramArgs {
    /// The problem that the program is written for [default: the one whose number is in the source's path]
    #[arg(long, value_parser = problem_parser(), ignore_case = true)]
    format: Option<Problem>,
    /// For aoc2019: also look for the answer of part 2
    #[arg(long)]
    split_start: bool,
    /// How long one run may take [default: the problem's limit; for `stress -- COMMAND`, 4]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// How much memory one run may take, in MB or such as 1G [default: the problem's limit; for `stress -- COMMAND`, any]
    #[arg(long, value_name = "SIZE", value_parser = memory)]
    memory: Option<u64>,
    /// How many runs at once [default: the number of cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    pub threads: Option<u16>,
    /// Print a JSON object for each program
    #[arg(long)]
    pub json: bool,
    /// In place of a source: a program, and its arguments
    #[arg(last = true, requires = "format")]
    pub command: Vec<OsString>,
}

/// A bare number is in megabytes, as judges state it.
fn memory(text: &str) -> Result<u64, &'static str> {
    let unit = if text.parse::<f64>().is_ok() { "M" } else { "" };
    size(&format!("{text}{unit}")).map(|bytes| bytes as u64)
}

impl ProgramArgs {
    pub fn overriding(&self, mut limits: RunLimits) -> RunLimits {
        limits.time = self.timeout.unwrap_or(limits.time);
        limits.memory = self.memory.or(limits.memory);
        limits
    }
}

/// One program: a source, or else the command of the options.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub source: Option<&'a Path>,
    pub args: &'a ProgramArgs,
}

impl Subject<'_> {
    pub fn problem(self) -> Result<Problem, Failure> {
        let problem = match self.args.format {
            Some(problem) => problem,
            None => named_by(self.source.unwrap_or(Path::new("")))?,
        };
        match self.args.split_start {
            true => problem.with_split_start().ok_or_else(|| {
                Failure::new(say(message!("no-second-part", problem = problem.to_string())))
                    .with_remedy(message!("no-second-part-remedy"))
            }),
            false => Ok(problem),
        }
    }

    pub fn tell_if_guessed(self, problem: Problem) {
        if let Some(source) = self.source.filter(|_| self.args.format.is_none()) {
            let words = say(message!("problem-by-path", problem = problem.to_string()));
            console::tell(&console::note(&source.to_string_lossy(), &words));
        }
    }

    /// That of the source, or of the interpreter that the command names.
    pub fn language(self) -> Result<Language, Failure> {
        let toolchain = match self.source {
            Some(source) => Some(languages::of_source(source)?),
            None => languages::of_command(&self.args.command),
        };
        Ok(toolchain.map_or(Language::Native, |toolchain| toolchain.language))
    }

    /// The options as a shell would take them, but for the format.
    pub fn arguments(self, limits: RunLimits) -> String {
        let args = self.args;
        let mut words = vec!["--timeout".into(), limits.time.as_secs_f64().to_string()];
        words.extend(
            args.memory.into_iter().flat_map(|bytes| ["--memory".into(), format!("{}K", bytes >> 10)]),
        );
        words.extend(args.split_start.then(|| "--split-start".into()));
        words.push(self.source.map_or("--".into(), |source| source.display().to_string()));
        words.extend(args.command.iter().map(|word| word.to_string_lossy().into_owned()));
        // Only a NUL cannot be quoted, and no argument holds one.
        shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default()
    }
}

fn named_by(source: &Path) -> Result<Problem, Failure> {
    let whole = source
        .canonicalize()
        .map_err(|error| Failure::in_file(source, message!("unreadable", error = error.to_string())))?;
    Problem::from_path(source).or_else(|| Problem::from_path(&whole)).ok_or_else(|| {
        Failure::in_file(source, message!("problem-unknown")).with_remedy(message!("problem-unknown-remedy"))
    })
}
