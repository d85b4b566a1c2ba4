//! Making a failing input small, by changes that are kept if it still fails.

mod cells;
mod edges;

use std::hash::BuildHasher;
use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::input::{Drafts, TestInput};
use crate::read::judges::Format;

/// A failure that needs a large input has many cells that cannot go; this bounds the search for those that can.
const MOST_TRIES: usize = 3000;
const MOST_TRIES_ON_LARGE_INPUTS: usize = 400;
const LARGE: usize = 200;

impl TestInput {
    /// The smallest input that can be reached from this one through valid inputs for which `fails` holds.
    #[must_use]
    pub fn shrink(&self, mut fails: impl FnMut(&Self) -> bool) -> Self {
        match self.drafts.clone() {
            Drafts::Cells(drafts) => {
                Shrinker::new(self, drafts, Self::of_cells, &mut fails).run(Shrinker::shrink_cells)
            }
            Drafts::Edges(drafts) => {
                Shrinker::new(self, drafts, Self::of_edges, &mut fails).run(Shrinker::shrink_edges)
            }
        }
    }
}

/// `D` is the sort of draft.
struct Shrinker<'a, D> {
    best: Vec<D>,
    best_cells: usize,
    format: Format,
    input_of: fn(Format, Vec<D>) -> TestInput,
    fails: &'a mut dyn FnMut(&TestInput) -> bool,
    tried: FxHashSet<u64>,
    large_tries: usize,
}

impl<'a, D: Clone + PartialEq> Shrinker<'a, D> {
    fn new(
        original: &TestInput,
        best: Vec<D>,
        input_of: fn(Format, Vec<D>) -> TestInput,
        fails: &'a mut dyn FnMut(&TestInput) -> bool,
    ) -> Self {
        let best_cells = original.cells();
        let format = original.format;
        Self { best, best_cells, format, input_of, fails, tried: FxHashSet::default(), large_tries: 0 }
    }

    /// Drops cases and shrinks the others, until neither helps.
    fn run(mut self, shrink_cases: fn(&mut Self)) -> TestInput {
        loop {
            let before = self.best.clone();
            self.in_chunks(Vec::len, |drafts, cases| drop(drafts.drain(cases)));
            shrink_cases(&mut self);
            if self.best == before {
                return (self.input_of)(self.format, before);
            }
        }
    }

    /// Keeps a change if the input is still valid and still fails.
    fn attempt(&mut self, change: impl FnOnce(&mut Vec<D>)) -> bool {
        if self.tried.len() >= MOST_TRIES
            || (self.best_cells > LARGE && self.large_tries >= MOST_TRIES_ON_LARGE_INPUTS)
        {
            return false;
        }
        let mut drafts = self.best.clone();
        change(&mut drafts);
        if drafts == self.best {
            return false;
        }
        let input = (self.input_of)(self.format, drafts.clone());
        if !input.is_valid() || !self.tried.insert(FxBuildHasher.hash_one(&input)) {
            return false;
        }
        self.large_tries += usize::from(input.cells() > LARGE);
        let is_kept = (self.fails)(&input);
        if is_kept {
            self.best = drafts;
            self.best_cells = input.cells();
        }
        is_kept
    }

    /// Tries a change on halves of something, then on quarters, and so on down to single items.
    fn in_chunks(&mut self, length: impl Fn(&Vec<D>) -> usize, change: impl Fn(&mut Vec<D>, Range<usize>)) {
        let mut size = length(&self.best).next_power_of_two();
        while size > 0 {
            let mut end = length(&self.best);
            while end > 0 {
                let start = end.saturating_sub(size);
                self.attempt(|drafts| change(drafts, start..end));
                end = start;
            }
            size /= 2;
        }
    }
}
