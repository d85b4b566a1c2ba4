//! The labelled inputs of a problem, and their answers.

use std::sync::Arc;

use super::problem::Problem;
use crate::generate::{Generator, Style, TestInput, Trials};
use crate::read::judges::parse;
use crate::read::text::ParseError;
use crate::solve::solve;

const ADVENT_SUITE: usize = 3;
/// Seeds lie so far apart that the mazes of one are not those of the next.
const ADVENT_STRIDE: u64 = 1 << 32;

/// One test of a problem's suite.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SuiteTest {
    /// What it checks, in a few words.
    pub label: String,
    /// The input.
    pub input: String,
    /// The right output.
    pub expected: String,
}

impl Problem {
    /// The tests that [`Stress::judge`](crate::Stress::judge) runs, which are those of seed 1. Another seed changes
    /// only the random ones.
    pub fn suite(self, seed: u64) -> Vec<SuiteTest> {
        let series = Series::new(self, seed);
        let test = |index: usize| {
            let Test { text, expected, .. } = series.test(self, index);
            SuiteTest { label: series.label(index), input: text, expected }
        };
        (0..series.suite_len()).map(test).collect()
    }
}

#[derive(Clone, Debug)]
pub enum Series {
    Trials(Trials),
    Advent(u64),
    /// One input that the user has brought.
    Given(Arc<Test>),
}

impl Series {
    pub fn new(problem: Problem, seed: u64) -> Self {
        match problem.is_advent() {
            true => Self::Advent(seed),
            false => Self::Trials(Trials::new(problem.format(), seed, Trials::SUITE)),
        }
    }

    pub fn suite_len(&self) -> usize {
        match self {
            Self::Trials(_) => Trials::SUITE,
            Self::Advent(_) => ADVENT_SUITE,
            Self::Given(_) => 1,
        }
    }

    pub fn given(problem: Problem, file: &[u8]) -> Result<Self, ParseError> {
        let (input, text) = TestInput::given(problem.format(), file)?;
        Ok(Self::Given(Arc::new(Test { text, ..Test::new(problem, input) })))
    }

    pub fn test(&self, problem: Problem, index: usize) -> Test {
        match self {
            Self::Trials(trials) => Test::new(problem, trials.get(index)),
            Self::Advent(seed) => {
                let seed = seed.wrapping_mul(ADVENT_STRIDE).wrapping_add(index as u64);
                let generator = Generator::new(problem.format(), seed).style(Style::Quadrants);
                Test::new(problem, generator.generate().expect("the style's own size has room for its keys"))
            }
            Self::Given(test) => Test::clone(test),
        }
    }

    fn label(&self, index: usize) -> String {
        match self {
            Self::Trials(trials) => trials.label(index),
            Self::Advent(_) | Self::Given(_) => "a maze shaped like the real puzzle".into(),
        }
    }

    /// Whether an input is at the problem's limits.
    pub fn is_large(&self, index: usize) -> bool {
        match self {
            Self::Trials(trials) => trials.is_extreme(index),
            Self::Advent(_) => true,
            Self::Given(_) => false,
        }
    }
}

/// An input with its texts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Test {
    pub input: TestInput,
    pub text: String,
    pub expected: String,
}

impl Test {
    pub fn new(problem: Problem, input: TestInput) -> Self {
        let text = input.text();
        let mut expected = input.expected();
        if problem.splits_start() {
            expected.extend(second_part(&text).map(|moves| format!("{moves}\n")));
        }
        Self { input, text, expected }
    }
}

fn second_part(text: &str) -> Option<u64> {
    let mut maze = parse(text).ok()?;
    maze.split_start().ok()?;
    solve(&maze).answer()
}
