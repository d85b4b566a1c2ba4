//! An inverted index of rules, so that a thing is tested only against those that name something that it has.

use std::hash::{BuildHasher, Hash};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::patterns::folded;
use crate::budget::{Meter, Metered};

/// What a term takes in the tables while they grow.
const BYTES_PER_TERM: usize = 192;
const WORK_PER_TERM: usize = 64;

/// The hash of a field of `match` and one value of it. A collision only adds a rule to test.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Term(u64);

impl Term {
    pub fn new(field: &str, value: impl Hash) -> Self {
        Self(FxBuildHasher.hash_one((field, value)))
    }

    pub fn of_name(field: &str, name: &str) -> Self {
        Self::new(field, folded(name))
    }

    /// All spellings of a number are one term.
    pub fn of_property(name: &str, value: &str) -> Self {
        match value.parse::<f64>() {
            // Adding 0 makes 0 of -0.
            Ok(number) if !number.is_nan() => Self::new(name, (number + 0.0).to_bits()),
            _ => Self::of_name(name, value),
        }
    }
}

/// For some fields of a rule, the terms of which a thing must have one.
pub type Conditions = Vec<Vec<Term>>;

/// Lists of the numbers of rules, each in order.
#[derive(Clone, Debug, Default)]
pub struct RuleIndex {
    by_term: FxHashMap<Term, Vec<usize>>,
    unconditional: Vec<usize>,
}

impl RuleIndex {
    /// Lists each rule under the field whose terms the fewest other rules share.
    pub fn new(rules: &[(usize, Conditions)], meter: &mut Meter) -> Metered<Self> {
        let mut shares = FxHashMap::<Term, usize>::default();
        for &term in rules.iter().flat_map(|(_, conditions)| conditions).flatten() {
            meter.tick(WORK_PER_TERM)?;
            meter.reserve(BYTES_PER_TERM)?;
            *shares.entry(term).or_default() += 1;
        }
        let mut index = Self::default();
        for (number, conditions) in rules {
            match conditions.iter().min_by_key(|terms| terms.iter().map(|term| shares[term]).max()) {
                None => index.unconditional.push(*number),
                Some(terms) => {
                    meter.tick(terms.len() * WORK_PER_TERM)?;
                    terms.iter().for_each(|&term| index.by_term.entry(term).or_default().push(*number));
                }
            }
        }
        Ok(index)
    }

    /// Lists that together hold every rule whose conditions these terms meet.
    pub fn candidates(&self, terms: impl IntoIterator<Item = Term>) -> impl Iterator<Item = &[usize]> {
        let listed = terms.into_iter().filter_map(|term| self.by_term.get(&term));
        listed.chain([&self.unconditional]).map(Vec::as_slice)
    }
}
