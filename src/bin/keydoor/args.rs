//! The options that several subcommands share.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use keydoor::{Format, Goal, LoadOptions, Loader, Problem, Setting};

use crate::disk::Disk;

/// How to read a maze.
#[derive(Args)]
#[command(next_help_heading = "Reading")]
pub struct ReadingArgs {
    /// The text format, if detection is not wanted
    #[arg(long, value_parser = format_parser(), ignore_case = true)]
    format: Option<Format>,
    /// What to ask, if not the format's own goal
    #[arg(long, value_parser = goal_parser())]
    goal: Option<Goal>,
    /// Turn a lone start into four, as in part 2 of Advent of Code 2019, day 18
    #[arg(long)]
    split_start: bool,
    /// What a level's symbols and labels mean [default: keydoor.toml beside the level]
    #[arg(long, value_name = "FILE")]
    pub rules: Option<PathBuf>,
    /// Read only this level of an LDtk project
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// Doors of this kind use up their keys; `*` for all kinds
    #[arg(long, value_name = "KIND", value_delimiter = ',')]
    spend: Vec<String>,
}

impl ReadingArgs {
    pub fn loader(&self) -> Loader {
        let mut options = LoadOptions::default();
        options.format = self.format;
        options.goal = self.goal;
        options.split_start = self.split_start;
        options.rules.clone_from(&self.rules);
        options.level.clone_from(&self.level);
        options.spend.clone_from(&self.spend);
        options.spelling = Setting::flag;
        options.locale = crate::language::locale();
        Loader::new(Disk, options)
    }
}

fn format_names() -> PossibleValuesParser {
    let names = Format::ALL.iter().map(|&format| PossibleValue::new(format.name()).aliases(format.alias()));
    PossibleValuesParser::new(names)
}

pub fn format_parser() -> impl TypedValueParser<Value = Format> {
    format_names().try_map(|name| Format::from_name(&name).ok_or("no such format"))
}

pub fn problem_parser() -> impl TypedValueParser<Value = Problem> {
    format_names().try_map(|name| Problem::from_name(&name).ok_or("no such format"))
}

fn goal_parser() -> impl TypedValueParser<Value = Goal> {
    let named = |name: String| Goal::ALL.iter().copied().find(|goal| goal.to_string() == name);
    PossibleValuesParser::new(["escape", "collect", "loot"])
        .try_map(move |name| named(name).ok_or("no such goal"))
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let number = text.strip_suffix('s').unwrap_or(text).parse().ok();
    number
        .and_then(|number| Duration::try_from_secs_f64(number).ok())
        .ok_or("give a number of seconds, such as 10 or 0.5")
}

pub fn thread_count(asked: Option<u16>) -> usize {
    asked.map_or_else(|| std::thread::available_parallelism().map_or(1, Into::into), Into::into)
}
