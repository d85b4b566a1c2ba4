//! The options that say which program is tested, on which problem, and within which limits.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use keydoor::{Language, Problem, RunLimits};

use super::languages::{self, Toolchain};
use crate::args::{problem_parser, seconds};
use crate::console;
use crate::failure::Failure;
use crate::limits::size;

#[derive(Args)]
pub struct ProgramArgs {
    /// A program in Python, C, C++, Java, JavaScript, Rust or Go
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    pub source: Option<PathBuf>,
    /// The problem that the program is written for [default: the one whose number is in the source's path]
    #[arg(long, value_parser = problem_parser(), ignore_case = true, required_unless_present = "source")]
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
    /// Print the result as one JSON object
    #[arg(long)]
    pub json: bool,
    /// In place of a source: a program, and its arguments
    #[arg(last = true)]
    pub command: Vec<OsString>,
}

/// A bare number is in megabytes, as judges state it.
fn memory(text: &str) -> Result<u64, &'static str> {
    let unit = if text.parse::<f64>().is_ok() { "M" } else { "" };
    size(&format!("{text}{unit}")).map(|bytes| bytes as u64)
}

impl ProgramArgs {
    pub fn problem(&self) -> Result<Problem, Failure> {
        let problem = match (self.format, &self.source) {
            (Some(problem), _) => problem,
            (None, source) => named_by(source.as_deref().unwrap_or(Path::new("")))?,
        };
        match self.split_start {
            true => problem.with_split_start().ok_or_else(|| {
                Failure::new(format!("{problem} has no second part"))
                    .with_remedy("`--split-start` is for `--format aoc2019`")
            }),
            false => Ok(problem),
        }
    }

    /// That of the source, or of the interpreter that the command names.
    pub fn toolchain(&self) -> Result<Option<&'static Toolchain>, Failure> {
        match &self.source {
            Some(source) => languages::of_source(source).map(Some),
            None => Ok(languages::of_command(&self.command)),
        }
    }

    pub fn language(&self) -> Result<Language, Failure> {
        Ok(self.toolchain()?.map_or(Language::Native, |toolchain| toolchain.language))
    }

    pub fn overriding(&self, mut limits: RunLimits) -> RunLimits {
        limits.time = self.timeout.unwrap_or(limits.time);
        limits.memory = self.memory.or(limits.memory);
        limits
    }

    /// These options as a shell would take them, but for the format.
    pub fn arguments(&self, limits: RunLimits) -> String {
        let mut words = vec!["--timeout".into(), limits.time.as_secs_f64().to_string()];
        words.extend(
            self.memory.into_iter().flat_map(|bytes| ["--memory".into(), format!("{}K", bytes >> 10)]),
        );
        words.extend(self.split_start.then(|| "--split-start".into()));
        words.push(self.source.as_ref().map_or("--".into(), |source| source.display().to_string()));
        words.extend(self.command.iter().map(|word| word.to_string_lossy().into_owned()));
        // Only a NUL cannot be quoted, and no argument holds one.
        shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default()
    }
}

fn named_by(source: &Path) -> Result<Problem, Failure> {
    let whole = source
        .canonicalize()
        .map_err(|error| Failure::in_file(source, &format!("cannot be read: {error}")))?;
    let problem = Problem::from_path(source).or_else(|| Problem::from_path(&whole)).ok_or_else(|| {
        Failure::in_file(source, "its path does not tell the problem")
            .with_remedy("name it, as in `--format boj1194`; or put its number in the file's name")
    })?;
    let message = format!("taken to be for {problem}, by its path; `--format` names another problem");
    console::tell(&console::note(&source.to_string_lossy(), &message));
    Ok(problem)
}
