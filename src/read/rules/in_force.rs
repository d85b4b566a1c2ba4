//! The rules that apply to one file, and which of them a thing takes.

use super::file::Rules;
use super::matcher::{scope_terms, terms};
use super::rule::Rule;
use crate::budget::{Meter, Metered};
use crate::maze::order;
use crate::read::raw::Thing;

const WORK_PER_PLACE: usize = 64;

#[derive(Clone, Copy)]
pub struct RulesInForce<'a, 'f> {
    pub all: &'a Rules,
    /// Without its folder; empty if it has no name.
    pub file: &'f str,
}

impl<'a> RulesInForce<'a, '_> {
    pub fn iter(self) -> impl Iterator<Item = &'a Rule> {
        self.all.list.iter().filter(move |rule| rule.matcher.fits_file(self.file))
    }

    /// The first rule without `at` that matches a thing.
    pub fn first_for(self, thing: &Thing, meter: &mut Meter) -> Metered<Option<&'a Rule>> {
        if self.all.list.is_empty() {
            return Ok(None);
        }
        let bytes = thing.bytes();
        let mut first = usize::MAX;
        for candidates in self.all.of_things.candidates(terms(thing, self.file)) {
            for &number in &candidates[..candidates.partition_point(|&number| number < first)] {
                let matcher = &self.all.list[number].matcher;
                meter.tick(matcher.work(bytes))?;
                if matcher.fits_file(self.file) && matcher.fits(thing) {
                    first = number;
                    break;
                }
            }
        }
        Ok(self.all.list.get(first))
    }

    /// The rules with `at` that name this LDtk level; or, for `None`, those that name no level.
    pub fn places_in(self, level: Option<&str>, meter: &mut Meter) -> Metered<Vec<&'a Rule>> {
        let index = if level.is_some() { &self.all.of_places_in_levels } else { &self.all.of_places };
        let level = level.unwrap_or_default();
        let mut rules = Vec::new();
        for &number in index.candidates(scope_terms(self.file, level)).flatten() {
            let rule = &self.all.list[number];
            meter.tick(WORK_PER_PLACE + rule.matcher.work(16 * level.len()))?;
            if rule.matcher.fits_file(self.file) && rule.matcher.fits_level(level) {
                rules.push(rule);
            }
        }
        // A rule is listed once for each of its terms, and two of those may collide.
        order::sort_by_key(&mut rules, |rule| rule.index);
        rules.dedup_by_key(|rule| rule.index);
        Ok(rules)
    }
}
