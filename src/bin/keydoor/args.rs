//! The command line, and the options that several subcommands share.

use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand};
use keydoor::{Format, Goal};

use crate::{check, generate, show, solve, stress, validate, verify};

const EXAMPLES: &str = "Examples:
  keydoor solve maze.txt                                the answer, as the judge expects it
  keydoor show maze.txt -o route.png                    a picture of the route
  keydoor stress --format boj1194 -- python3 mine.py    a small input that breaks a program
  keydoor check levels/*.tmx                            whether a player can get stuck

Exit codes: 0 done, 1 what was examined is at fault, 2 bad usage or input, 3 stopped before a proof.";

/// Solves and checks mazes with keys and doors, exactly.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Print the answer of each maze, as its judge expects it
    Solve(solve::Options),
    /// Replay a route, and print its length or its first illegal move
    Verify(verify::Options),
    /// Draw a maze and its route, or why there is none
    Show(show::Options),
    /// Tell whether levels can be beaten, and whether a player can get stuck
    Check(check::Options),
    /// Write a maze, or a suite of tests
    Gen(generate::Options),
    /// Check files strictly against a judge's format and limits
    Validate(validate::Options),
    /// Find a small input on which a program is wrong
    Stress(stress::Options),
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  keydoor completions bash > ~/.local/share/bash-completion/completions/keydoor"
    )]
    Completions { shell: clap_complete::Shell },
}

/// How to read a maze.
#[derive(Args)]
#[command(next_help_heading = "Reading")]
pub struct Reading {
    /// The text format, if detection is not wanted
    #[arg(long, value_parser = format_parser(), ignore_case = true)]
    pub format: Option<Format>,
    /// What to ask, if not the format's own goal
    #[arg(long, value_parser = goal_parser())]
    pub goal: Option<Goal>,
    /// Turn a lone start into four, as in part 2 of Advent of Code 2019, day 18
    #[arg(long)]
    pub split_start: bool,
    /// What a level's symbols and labels mean [default: keydoor.toml beside the level]
    #[arg(long, value_name = "FILE")]
    pub rules: Option<PathBuf>,
    /// Read only this level of an LDtk project
    #[arg(long, value_name = "NAME")]
    pub level: Option<String>,
    /// Doors of this kind use up their keys; `*` for all kinds
    #[arg(long, value_name = "KIND", value_delimiter = ',')]
    pub spend: Vec<String>,
}

/// How much a search may take.
#[derive(Args)]
#[command(next_help_heading = "Limits")]
pub struct Limits {
    /// Stop the search of each maze after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
    /// The most memory for the process, such as 512M
    #[arg(long, value_name = "SIZE", default_value = "4G", value_parser = size)]
    pub memory_limit: usize,
    /// How many mazes to work on at once [default: the number of cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    pub threads: Option<u16>,
}

pub fn format_parser() -> impl TypedValueParser<Value = Format> {
    let aliases = |format| (format == Format::Grid).then_some("aoc2019");
    let names = Format::ALL.iter().map(|&format| PossibleValue::new(format.name()).aliases(aliases(format)));
    PossibleValuesParser::new(names).try_map(|name| Format::from_name(&name).ok_or("no such format"))
}

fn goal_parser() -> impl TypedValueParser<Value = Goal> {
    let named = |name: String| {
        [Goal::Escape, Goal::Collect, Goal::Loot].into_iter().find(|goal| goal.to_string() == name)
    };
    PossibleValuesParser::new(["escape", "collect", "loot"])
        .try_map(move |name| named(name).ok_or("no such goal"))
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let number = text.strip_suffix('s').unwrap_or(text).parse().ok();
    number
        .and_then(|number| Duration::try_from_secs_f64(number).ok())
        .ok_or("give a number of seconds, such as 10 or 0.5")
}

fn size(text: &str) -> Result<usize, &'static str> {
    let text = text.to_ascii_uppercase();
    let text = text.trim_end_matches('B').trim_end_matches('I');
    let power = text.chars().last().and_then(|unit| "KMGT".find(unit)).map_or(0, |index| index as i32 + 1);
    let number: f64 = text[..text.len() - usize::from(power > 0)].trim().parse().unwrap_or(f64::NAN);
    match number * 1024f64.powi(power) {
        bytes if bytes >= 1024.0 * 1024.0 => Ok(bytes as usize),
        _ => Err("give a size of at least 1M, such as 512M or 4G"),
    }
}

pub fn thread_count(asked: Option<u16>) -> usize {
    asked.map_or_else(|| std::thread::available_parallelism().map_or(1, Into::into), Into::into)
}

/// The files named, or standard input if there is none.
pub fn files_or_stdin(files: &[PathBuf]) -> std::borrow::Cow<'_, [PathBuf]> {
    if files.is_empty() { vec![PathBuf::from("-")].into() } else { files.into() }
}
