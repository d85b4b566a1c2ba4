//! What the finders of doubts share.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::element::{Element, indices_of};
use super::guesses::{Doubt, Matters};
use super::layout::Layout;
use super::suggest::{self, Labels};
use crate::budget::{Meter, Metered};
use crate::maze::Maze;
use crate::read::builtin;
use crate::read::raw::{Thing, bytes_of_note};
use crate::read::rules::Role;
use crate::read::sorted_map::SortedMap;

/// A doubt suggests no more rules than this.
const MOST_RULES: usize = 8;
/// Each doubt costs a search, so past so many titles, the rest are one doubt.
pub const MOST_TITLES: usize = 24;

pub struct Doubter<'a, 'm, 'b> {
    pub meter: &'a mut Meter<'m, 'b>,
    pub elements: &'a [Element<'a>],
    pub labels: &'a Labels,
    pub maze: &'a Maze,
    pub layout: &'a Layout,
    /// The kinds of the locks for which there is no key and no switch.
    pub lacking: &'a BTreeSet<&'a str>,
    pub by_claim: SortedMap<String, Doubt>,
}

/// Some elements with one title.
pub type Alike<'a> = Vec<&'a Element<'a>>;

impl<'a> Doubter<'a, '_, '_> {
    /// Of several doubts with one claim, the first counts.
    pub fn add(&mut self, thing: &Thing, matters: Matters, claim: String, remedy: String) -> Metered<()> {
        let at = self.layout.position_of(thing);
        if !self.by_claim.contains_key(&claim) {
            self.meter.reserve(bytes_of_note(&claim) + bytes_of_note(&remedy))?;
            self.by_claim.get_or_insert_with(claim.clone(), || Doubt { at, claim, remedy, matters });
        }
        Ok(())
    }

    pub fn rule(&self, thing: &Thing, role: Role, fields: &[String]) -> String {
        suggest::rule(&self.labels.matcher(&[thing], self.layout), role, fields)
    }

    /// The rules for those of some elements that have none.
    pub fn rules(&mut self, elements: &[&Element], role: Role, fields: &[String]) -> Metered<String> {
        let mut rules = Vec::new();
        for element in elements.iter().filter(|element| element.rule.is_none()) {
            self.meter.tick(element.work)?;
            let rule = self.rule(&element.thing, role, fields);
            rules.extend((rules.len() < MOST_RULES && !rules.contains(&rule)).then_some(rule));
        }
        Ok(rules.join("\n"))
    }

    pub fn all(&mut self, test: &dyn Fn(&Element) -> bool) -> Metered<Vec<&'a Element<'a>>> {
        let elements = self.elements;
        Ok(indices_of(elements, self.meter, test)?.into_iter().map(|index| &elements[index]).collect())
    }

    /// The elements that pass a test, by title.
    pub fn alike(&mut self, test: &dyn Fn(&Element) -> bool) -> Metered<Vec<Alike<'a>>> {
        let mut by_title = SortedMap::<String, Alike>::default();
        for element in self.all(test)? {
            by_title.get_or_default(element.thing.title()).push(element);
        }
        let mut groups = Vec::<Alike>::new();
        for (index, (_, mut alike)) in by_title.into_iter().enumerate() {
            match groups.last_mut().filter(|_| index > MOST_TITLES) {
                Some(rest) => rest.append(&mut alike),
                None => groups.push(alike),
            }
        }
        Ok(groups)
    }

    /// The doors that some switches are linked to, or share a kind with.
    pub fn doors_of(&mut self, switches: &Alike) -> Metered<Vec<&'a Element<'a>>> {
        let elements = self.elements;
        let title = switches[0].thing.title();
        let kinds: FxHashSet<String> = switches
            .iter()
            .filter_map(|switch| switch.kind.clone().or_else(|| builtin::kind_by_property(&switch.thing)))
            .collect();
        self.all(&|door| {
            let mut linked = door.switches.iter().chain(&door.referents);
            door.is(Role::Door)
                && (door.kinds().any(|kind| kinds.contains(kind))
                    || linked.any(|&other| elements[other].thing.title() == title))
        })
    }

    /// The maze's cells on which some elements lie.
    pub fn cells(&mut self, elements: &[&Element]) -> Metered<Vec<usize>> {
        let mut cells = Vec::new();
        for element in elements {
            for at in
                element.coords().iter().filter_map(|&coord| self.layout.position(element.thing.map, coord))
            {
                self.meter.tick(2)?;
                self.meter.push(&mut cells, self.maze.cell(at))?;
            }
        }
        Ok(cells)
    }
}
