//! `keydoor gen`

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use keydoor::{Generator, Problem};

use crate::args::problem_parser;
use crate::failure::Failure;
use crate::{console, output};

const EXAMPLES: &str = "Examples:
  keydoor gen --format boj1194 --seed 7
  keydoor gen --format grid --seed 1 --size 81x81 --keys 26 --loops 20
  keydoor gen --format boj9328 --seed 1 --suite tests
  keydoor gen --format boj1194 --suite moon --layout kattis";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct GenArgs {
    /// The format to write
    #[arg(long, value_parser = problem_parser(), ignore_case = true)]
    format: Problem,
    /// The same seed and options give the same maze, on every machine and in every release
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Rows x columns, or one number for a square [default: the judge's largest]
    #[arg(long, value_name = "HxW", value_parser = size)]
    size: Option<(usize, usize)>,
    /// How many kinds, each with one key and one door, or how many items [default: up to 6, or the judge's most items]
    #[arg(long, value_name = "N")]
    keys: Option<usize>,
    /// How the walls lie
    #[arg(long, default_value = "corridors")]
    style: StyleArg,
    /// How many loops to open among corridors or rooms
    #[arg(long, value_name = "N", default_value_t = 0)]
    loops: usize,
    /// Make the goal impossible
    #[arg(long)]
    unsolvable: bool,
    /// Make the goal possible, as is the default
    #[arg(long, conflicts_with = "unsolvable")]
    solvable: bool,
    /// How many cases, for the formats that hold many
    #[arg(long, value_name = "N", default_value_t = 1)]
    cases: usize,
    /// Write the tests of `keydoor judge`, numbered and with their answers, into this folder
    #[arg(long, value_name = "DIR", conflicts_with_all = ["size", "keys", "style", "loops", "unsolvable", "solvable", "cases"])]
    suite: Option<PathBuf>,
    /// How the suite's files lie
    #[arg(long, default_value = "plain", requires = "suite")]
    layout: SuiteLayout,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum SuiteLayout {
    /// 001.in, 001.out and so on
    Plain,
    /// A problem package for Kattis and DOMjudge
    Kattis,
}

#[derive(Clone, Copy, ValueEnum)]
enum StyleArg {
    Corridors,
    Rooms,
    Open,
    Chain,
    Quadrants,
}

fn size(text: &str) -> Result<(usize, usize), &'static str> {
    let (height, width) = text.split_once(['x', 'X', ',']).unwrap_or((text, text));
    height.trim().parse().ok().zip(width.trim().parse().ok()).ok_or("give rows and columns, such as 20x30")
}

pub fn run(options: &GenArgs) -> Result<(), Failure> {
    if let Some(folder) = &options.suite {
        return write_suite(folder, options);
    }
    let style = match options.style {
        StyleArg::Corridors => keydoor::Style::Corridors,
        StyleArg::Rooms => keydoor::Style::Rooms,
        StyleArg::Open => keydoor::Style::Open,
        StyleArg::Chain => keydoor::Style::Chain,
        StyleArg::Quadrants => keydoor::Style::Quadrants,
    };
    let generator = Generator::new(options.format.format(), options.seed).style(style).loops(options.loops);
    let generator =
        options.size.into_iter().fold(generator, |generator, (height, width)| generator.size(height, width));
    let generator = options.keys.into_iter().fold(generator, Generator::keys);
    let text =
        generator.solvable(!options.unsolvable).cases(options.cases).generate().map_err(Failure::new)?.text();
    console::print(&text);
    if let Some(violation) = keydoor::validate(text.as_bytes(), options.format.format()).first() {
        console::tell(&format!("note: this is past the judge's limits: {}\n", violation.message()));
    }
    Ok(())
}

fn write_suite(folder: &Path, options: &GenArgs) -> Result<(), Failure> {
    let GenArgs { format: problem, seed, .. } = *options;
    let files = match options.layout {
        SuiteLayout::Plain => plain_suite(problem, seed),
        SuiteLayout::Kattis => problem.kattis_package(seed),
    };
    let tests = files.iter().filter(|(name, _)| name.ends_with(".in")).count();
    let files: Vec<(PathBuf, String)> =
        files.into_iter().map(|(name, text)| (folder.join(name), text)).collect();
    output::create_all(files.iter().map(|(path, text)| (path.as_path(), text.as_bytes())))?;
    let tell = |message: &str| console::tell(&console::note(&folder.to_string_lossy(), message));
    if options.layout == SuiteLayout::Plain {
        tell(&format!("wrote {tests} tests, 001.in to {tests:03}.out"));
        return Ok(());
    }
    tell(&format!("wrote a problem package with {tests} tests"));
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    if !name.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit()) {
        tell("Kattis wants a package's folder to be named with a-z and 0-9 alone");
    }
    Ok(())
}

fn plain_suite(problem: Problem, seed: u64) -> Vec<(String, String)> {
    let mut files = Vec::new();
    for (number, test) in (1..).zip(problem.suite(seed)) {
        files.extend([(format!("{number:03}.in"), test.input), (format!("{number:03}.out"), test.expected)]);
    }
    files
}
