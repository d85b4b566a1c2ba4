//! An inverted index of things, so that a target is tested only against those that have something that it names.

use rustc_hash::FxHashMap;

use super::index::Term;
use super::matcher::{Matcher, terms};
use crate::budget::{Meter, Metered};
use crate::read::raw::Thing;

const BYTES_PER_TERM: usize = 128;

#[derive(Default)]
pub struct ThingIndex {
    all: Vec<usize>,
    by_term: FxHashMap<Term, Vec<usize>>,
}

impl ThingIndex {
    /// Each thing comes with its number.
    pub fn new<'t>(things: impl Iterator<Item = (usize, &'t Thing)>, meter: &mut Meter) -> Metered<Self> {
        let mut index = Self::default();
        for (number, thing) in things {
            meter.tick(thing.bytes())?;
            meter.push(&mut index.all, number)?;
            for term in terms(thing, "") {
                meter.reserve(BYTES_PER_TERM)?;
                index.by_term.entry(term).or_default().push(number);
            }
        }
        Ok(index)
    }

    /// The numbers of all things that may fit.
    pub fn candidates(&self, matcher: &Matcher) -> Vec<usize> {
        let having = |term: &Term| self.by_term.get(term).map_or(&[][..], Vec::as_slice);
        let count = |terms: &Vec<Term>| terms.iter().map(|term| having(term).len()).sum::<usize>();
        match matcher.conditions().into_iter().min_by_key(count) {
            Some(terms) => terms.iter().flat_map(having).copied().collect(),
            None => self.all.clone(),
        }
    }
}
