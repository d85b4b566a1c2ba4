//! The inputs that a program is tested on: a labelled suite, and then as many more as are wanted.

use std::sync::Arc;

use super::conform::{conform, has_items, is_loot, limits};
use super::draft::{Draft, TREASURE};
use super::input::TestInput;
use super::rng::Rng;
use super::{edge_trials, extremes, items, random, shaped};
use crate::read::judges::Format;
use crate::read::judges::spec::{InputLimits, Layout};

/// A problem that does not bound its cases gets at most so many, and so many of them large.
const MOST_CASES: usize = 10;
const MOST_LARGE_CASES: usize = 2;
/// So many items make a case large, since many right programs try all their orders.
const MANY_ITEMS: usize = 8;
/// Where the judge allows a hundred cases, so many are of full size. That fails a search that begins again for each
/// key and scans the border at each step, but not one that does only one of the two.
const FULL_SIZE_CASES: usize = 40;
/// The ways to turn and mirror a grid.
const TURNS: usize = 8;
/// After the suite, one input in so many is an extreme.
const EXTREME_EVERY: usize = 100;
/// Random cases grow over so many inputs, and then begin small again.
const GROWTH: usize = 2000;

const RANDOM: &str = "a random maze";
const RANDOM_CASES: &str = "random mazes";
const MIXED: &str = "several cases in one file: nothing may be left over from the one before";

/// A numbered series of valid inputs for a judge. Its first [`SUITE`](Self::SUITE) all differ, and hold every
/// hand-shaped case and the worst that the judge's limits allow.
///
/// One seed gives one series within a release; later releases may give a better one.
///
/// ```
/// let trials = keydoor::Trials::new(keydoor::Format::Boj1194, 1, 100);
/// let wrong = |input: &keydoor::TestInput| input.expected() == "-1\n";
/// let failing = (0..100).map(|index| trials.get(index)).find(wrong).unwrap();
/// assert_eq!(failing.shrink(wrong).cells(), 3);
/// ```
#[derive(Clone, Debug)]
pub struct Trials {
    maker: Maker,
    seed: u64,
    suite: Arc<[(Recipe, TestInput)]>,
}

/// How one input is made.
#[derive(Clone, Copy, Debug)]
enum Recipe {
    /// A shaped case in one orientation.
    Shaped {
        which: usize,
        turn: usize,
    },
    /// A shaped case in all, as the cases of one file.
    Turned {
        which: usize,
    },
    /// The shaped cases from this one on, in one file.
    Mixed {
        first: usize,
    },
    Random {
        size_percent: usize,
    },
    Extreme {
        which: usize,
    },
    /// As many cases as the judge allows, some of them an extreme.
    Full {
        which: usize,
    },
}

impl Trials {
    /// How many inputs the suite has.
    pub const SUITE: usize = 100;

    /// The series for a seed. `_count` does not change it, so a longer test tries all that a shorter one does.
    pub fn new(format: Format, seed: u64, _count: usize) -> Self {
        let maker = Maker(format);
        let mut suite = Vec::new();
        let mut stream = 0..;
        let mut add = |suite: &mut Vec<(Recipe, TestInput)>, recipe: Recipe| {
            // Only the random inputs follow the seed.
            let seed = if matches!(recipe, Recipe::Random { .. }) { seed } else { 0 };
            let input = maker.make(recipe, &mut Rng::new(seed, u64::MAX - stream.next().unwrap_or(0)));
            let is_new = |input: &TestInput| suite.iter().all(|(_, old)| !old.reads_as(input));
            if let Some(input) = input.filter(is_new) {
                suite.push((recipe, input));
            }
        };
        for recipe in maker.opening() {
            add(&mut suite, recipe);
        }
        let opening = suite.len();
        for recipe in maker.closing() {
            add(&mut suite, recipe);
        }
        let closing = suite.len() - opening;
        while suite.len() < Self::SUITE {
            let size_percent = 90 * (suite.len() - opening - closing) / (Self::SUITE - opening - closing);
            add(&mut suite, Recipe::Random { size_percent });
        }
        suite[opening..].rotate_left(closing);
        Self { maker, seed, suite: suite.into() }
    }

    /// The input with this index, from 0.
    pub fn get(&self, index: usize) -> TestInput {
        if let Some((_, input)) = self.suite.get(index) {
            return input.clone();
        }
        let rng = &mut Rng::new(self.seed, index as u64);
        self.maker.make(self.recipe(index), rng).unwrap_or_else(|| self.maker.random(0, rng))
    }

    /// What the input with this index checks, in a few words.
    pub fn label(&self, index: usize) -> String {
        let Maker(format) = self.maker;
        match self.recipe(index) {
            Recipe::Shaped { which, turn: 0 } => shaped::of(format)[which].label.into(),
            Recipe::Shaped { which, .. } => format!("{}, turned", shaped::of(format)[which].label),
            Recipe::Turned { which } => format!("{}, turned every way", shaped::of(format)[which].label),
            Recipe::Mixed { .. } => MIXED.into(),
            Recipe::Random { .. } => if self.maker.most_cases() > 1 { RANDOM_CASES } else { RANDOM }.into(),
            Recipe::Extreme { which } => self.maker.extremes()[which].into(),
            Recipe::Full { which } => format!("the most cases, among them {}", self.maker.extremes()[which]),
        }
    }

    /// Whether the input with this index is at the judge's limits.
    #[cfg(feature = "reports")]
    pub(crate) fn is_extreme(&self, index: usize) -> bool {
        matches!(self.recipe(index), Recipe::Extreme { .. } | Recipe::Full { .. })
    }

    fn recipe(&self, index: usize) -> Recipe {
        if let Some(&(recipe, _)) = self.suite.get(index) {
            return recipe;
        }
        let rank = index - Self::SUITE;
        let shapes = shaped::of(self.maker.0).len();
        if rank % EXTREME_EVERY == EXTREME_EVERY - 1 {
            Recipe::Extreme { which: rank / EXTREME_EVERY % self.maker.extremes().len() }
        } else if rank < (TURNS - 1) * shapes {
            Recipe::Shaped { which: rank % shapes, turn: 1 + rank / shapes }
        } else {
            Recipe::Random { size_percent: 100 * (index % GROWTH) / GROWTH }
        }
    }
}

/// Makes the inputs of one format.
#[derive(Clone, Copy, Debug)]
struct Maker(Format);

impl Maker {
    fn has_edges(self) -> bool {
        self.0.spec().layout == Layout::EdgeList
    }

    fn most_cases(self) -> usize {
        match *limits(self.0).cases.end() {
            _ if self.has_edges() => 1,
            usize::MAX => MOST_CASES,
            most => most,
        }
    }

    fn extremes(self) -> &'static [&'static str] {
        match () {
            () if self.has_edges() => &edge_trials::EXTREMES,
            () if has_items(self.0) => &items::EXTREMES,
            () => &extremes::LABELS,
        }
    }

    /// The two extremes that come early: the longest route, and the most states.
    fn early_extremes(self) -> [usize; 2] {
        if self.has_edges() || has_items(self.0) { [0, 1] } else { [2, 3] }
    }

    /// What the suite holds before its random inputs.
    fn opening(self) -> Vec<Recipe> {
        let shapes = 0..shaped::of(self.0).len();
        let mut recipes: Vec<Recipe> =
            shapes.clone().map(|which| Recipe::Shaped { which, turn: 0 }).collect();
        recipes.extend(self.early_extremes().map(|which| Recipe::Extreme { which }));
        if self.most_cases() > 1 {
            recipes.extend(shapes.clone().step_by(MOST_CASES - 1).map(|first| Recipe::Mixed { first }));
            recipes.extend(shapes.map(|which| Recipe::Turned { which }));
        } else {
            recipes.extend(shapes.map(|which| Recipe::Shaped { which, turn: TURNS - 1 }));
        }
        recipes
    }

    /// What it holds after them.
    fn closing(self) -> Vec<Recipe> {
        let later = (0..self.extremes().len()).filter(|which| !self.early_extremes().contains(which));
        let full: &[usize] = match () {
            () if self.most_cases() == 1 => &[],
            () if is_loot(self.0) => &[7],
            () if has_items(self.0) => &[1],
            () => &[3],
        };
        later
            .map(|which| Recipe::Extreme { which })
            .chain(full.iter().map(|&which| Recipe::Full { which }))
            .collect()
    }

    /// `None` if the judge's limits rule it out.
    fn make(self, recipe: Recipe, rng: &mut Rng) -> Option<TestInput> {
        let Self(format) = self;
        let shapes = shaped::of(self.0);
        let of_edges = |draft| Some(TestInput::of_edges(format, vec![draft]));
        let drafts: Vec<Draft> = match recipe {
            Recipe::Random { size_percent } => return Some(self.random(size_percent, rng)),
            Recipe::Shaped { which, turn } if self.has_edges() => {
                return of_edges(edge_trials::shaped(shapes[which].notation, turn));
            }
            Recipe::Extreme { which } if self.has_edges() => {
                return of_edges(edge_trials::extreme(which, rng));
            }
            Recipe::Shaped { which, turn } => vec![self.shaped(which, turn, rng)?],
            Recipe::Turned { which } => (0..TURNS).filter_map(|turn| self.shaped(which, turn, rng)).collect(),
            Recipe::Mixed { first } => (first..shapes.len())
                .take(MOST_CASES)
                .filter_map(|which| self.shaped(which, 0, rng))
                .collect(),
            Recipe::Extreme { which } => vec![self.extreme(which, rng)?],
            Recipe::Full { which } => {
                let large = if self.most_cases() > MOST_CASES { FULL_SIZE_CASES } else { MOST_LARGE_CASES };
                let case = |index: usize| match index < large {
                    true => self.extreme(which, rng),
                    false => self.shaped(index % shapes.len(), index % TURNS, rng),
                };
                (0..self.most_cases()).filter_map(case).collect()
            }
        };
        (!drafts.is_empty()).then(|| self.with_few_large_cases(drafts))
    }

    fn with_few_large_cases(self, mut drafts: Vec<Draft>) -> TestInput {
        let mut allowed = 0..MOST_LARGE_CASES;
        if has_items(self.0) {
            drafts.retain(|draft| draft.cells_of(TREASURE).len() < MANY_ITEMS || allowed.next().is_some());
        }
        TestInput::of_cells(self.0, drafts)
    }

    fn random(self, size_percent: usize, rng: &mut Rng) -> TestInput {
        if self.has_edges() {
            return TestInput::of_edges(self.0, vec![edge_trials::random(size_percent, rng)]);
        }
        let most = if size_percent > 90 { MOST_LARGE_CASES } else { MOST_CASES };
        let count = rng.between(1, self.most_cases().min(most));
        self.with_few_large_cases((0..count).map(|_| random::case(self.0, size_percent, rng)).collect())
    }

    /// Each turn has another orientation, and other letters.
    fn shaped(self, which: usize, turn: usize, rng: &mut Rng) -> Option<Draft> {
        let letters = limits(self.0).letters.len().max(2);
        let shift = [0, 3, letters - 2, 1, 2, letters / 2, 15, letters - 1][turn];
        let draft = Draft::parse(shaped::of(self.0)[which].notation).renamed(|rank| (rank + shift) % letters);
        conform(self.0, Draft { slack: 1 - turn as i64 % 2, ..draft.oriented(turn) }, rng)
    }

    fn extreme(self, which: usize, rng: &mut Rng) -> Option<Draft> {
        let Self(format) = self;
        if has_items(format) {
            return items::extreme(format, which, rng);
        }
        let InputLimits { sides, letters, exits, .. } = limits(format);
        // Without exits, the last key takes the exit's place.
        let letters = letters.len() - usize::from(*exits.end() == 0 && !is_loot(format));
        conform(format, extremes::extreme(which, *sides.end(), letters, is_loot(format), rng), rng)
    }
}
