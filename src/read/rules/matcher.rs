//! A rule's `match`: which things it is about.

use std::hash::Hash;

use super::index::{Conditions, Term};
use super::patterns::{NamePatterns, ValuePattern};
use super::tree::{Misfit, TableSchema, TomlValue};
use super::values::Choices;
use crate::read::raw::Thing;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Matcher {
    pub(super) symbol: Option<Choices<char>>,
    pub(super) label: Option<NamePatterns>,
    pub(super) layer: Option<NamePatterns>,
    pub(super) value: Option<Choices<i64>>,
    pub(super) gid: Option<Choices<u32>>,
    file: Option<NamePatterns>,
    level: Option<NamePatterns>,
    pub(super) property: Option<Vec<(String, ValuePattern)>>,
    pub at: Option<[usize; 2]>,
}

impl Matcher {
    pub(super) const SCHEMA: TableSchema = TableSchema {
        name: "struct Matcher",
        fields: &["char", "label", "layer", "value", "gid", "file", "level", "property", "at"],
        required: &[],
        least_items: 9,
    };

    pub(super) fn read(table: TomlValue) -> Result<Self, Misfit> {
        let mut matcher = Self::default();
        table.fields(&Self::SCHEMA, &mut |name, value| {
            match name {
                "char" => matcher.symbol = Some(value.read()?),
                "label" => matcher.label = Some(value.read()?),
                "layer" => matcher.layer = Some(value.read()?),
                "value" => matcher.value = Some(value.read()?),
                "gid" => matcher.gid = Some(value.read()?),
                "file" => matcher.file = Some(value.read()?),
                "level" => matcher.level = Some(value.read()?),
                "property" => matcher.property = Some(value.entries()?),
                "at" => matcher.at = Some(value.read()?),
                _ => unreachable!("the schema has no other field"),
            }
            Ok(())
        })?;
        Ok(matcher)
    }

    fn properties(&self) -> &[(String, ValuePattern)] {
        self.property.as_deref().unwrap_or_default()
    }

    pub(super) fn mistake(&self) -> Option<&'static str> {
        let has_empty_list = is_empty(&self.symbol)
            || is_empty(&self.value)
            || is_empty(&self.gid)
            || [&self.label, &self.layer, &self.file, &self.level]
                .into_iter()
                .flatten()
                .any(NamePatterns::is_empty);
        if has_empty_list {
            Some("a list in this rule's `match` is empty")
        } else if *self == Self::default() {
            Some("this rule's `match` is empty")
        } else if self.at.is_none() && !self.describes_things() {
            Some(
                "`file` and `level` only say where a rule applies; add what it matches, such as a `label` or `at`",
            )
        } else {
            None
        }
    }

    fn describes_things(&self) -> bool {
        self.symbol.is_some()
            || self.label.is_some()
            || self.layer.is_some()
            || self.value.is_some()
            || self.gid.is_some()
            || self.property.is_some()
    }

    /// Whether it names a cell, and nothing that must lie there.
    pub fn is_place(&self) -> bool {
        self.at.is_some() && !self.describes_things()
    }

    pub fn symbols(&self) -> impl Iterator<Item = char> {
        self.symbol.iter().flat_map(|choices| &choices.0).copied()
    }

    pub(super) fn property_names(&self) -> impl Iterator<Item = &String> {
        self.properties().iter().map(|(name, _)| name)
    }

    pub fn names_level(&self) -> bool {
        self.level.is_some()
    }

    /// Whether it picks a thing by its picture, so that a direction is that of the picture before any turn.
    pub fn names_picture(&self, thing: &Thing) -> bool {
        let is_by_tile = (self.label.is_some() && !thing.labels.is_empty()) || self.property.is_some();
        self.gid.is_some() || (is_by_tile && thing.centre.is_none())
    }

    pub(super) fn fits_file(&self, name: &str) -> bool {
        is_named(&self.file, [name])
    }

    pub(super) fn fits_level(&self, name: &str) -> bool {
        is_named(&self.level, [name])
    }

    /// Whether all fields but `at` and `file` hold.
    pub fn fits(&self, thing: &Thing) -> bool {
        let has = |(name, wanted): &(String, ValuePattern)| {
            thing.properties.get(&name.to_lowercase()).is_some_and(|value| wanted.matches(value))
        };
        is_among(&self.symbol, thing.symbol)
            && is_among(&self.value, thing.value)
            && is_among(&self.gid, thing.gid)
            && is_named(&self.label, thing.labels_or_layer().iter().map(String::as_str))
            && self.layer.as_ref().is_none_or(|patterns| layers(thing).any(|name| patterns.matches(name)))
            && self.fits_level(&thing.level)
            && self.properties().iter().all(has)
    }

    /// The units of work in [`fits`](Self::fits), for a thing of this size.
    pub fn work(&self, thing_bytes: usize) -> usize {
        let names = [&self.label, &self.layer, &self.level, &self.file].into_iter().flatten();
        let passes: usize = names.map(NamePatterns::wildcard_count).sum();
        (1 + passes + self.properties().len()).saturating_mul(thing_bytes / 16)
    }

    /// What `file` and `level` ask, where they have no wildcards.
    pub(super) fn scope_conditions(&self) -> Conditions {
        let mut conditions = Conditions::new();
        conditions.extend(name_terms("file", &self.file));
        conditions.extend(name_terms("level", &self.level));
        conditions
    }

    /// What all fields but `at` ask, where they have no wildcards. [`terms`] is the other side.
    pub(super) fn conditions(&self) -> Conditions {
        let fields = [
            choice_terms("char", &self.symbol),
            choice_terms("value", &self.value),
            choice_terms("gid", &self.gid),
            name_terms("label", &self.label),
            name_terms("layer", &self.layer),
        ];
        let mut conditions = Conditions::new();
        for field in fields {
            conditions.extend(field);
        }
        for (name, wanted) in self.properties() {
            if let Some(values) = wanted.text.names() {
                conditions.push(values.map(|value| Term::of_property(&name.to_lowercase(), value)).collect());
            }
        }
        conditions.append(&mut self.scope_conditions());
        conditions
    }
}

pub fn scope_terms(file: &str, level: &str) -> [Term; 2] {
    [Term::of_name("file", file), Term::of_name("level", level)]
}

/// All that a rule could ask of a thing in a file.
pub fn terms(thing: &Thing, file: &str) -> Vec<Term> {
    let mut terms = Vec::from(scope_terms(file, &thing.level));
    terms.extend(thing.symbol.map(|symbol| Term::new("char", symbol)));
    terms.extend(thing.value.map(|value| Term::new("value", value)));
    terms.extend(thing.gid.map(|gid| Term::new("gid", gid)));
    terms.extend(thing.labels_or_layer().iter().map(|label| Term::of_name("label", label)));
    terms.extend(layers(thing).map(|layer| Term::of_name("layer", layer)));
    terms.extend(thing.properties.iter().map(|(name, value)| Term::of_property(name, value)));
    terms
}

fn choice_terms<T: Hash>(field: &str, choices: &Option<Choices<T>>) -> Option<Vec<Term>> {
    Some(choices.as_ref()?.0.iter().map(|value| Term::new(field, value)).collect())
}

fn name_terms(field: &str, patterns: &Option<NamePatterns>) -> Option<Vec<Term>> {
    Some(patterns.as_ref()?.names()?.map(|name| Term::of_name(field, name)).collect())
}

fn layers(thing: &Thing) -> impl Iterator<Item = &String> {
    thing.within.iter().chain([&thing.layer])
}

fn is_empty<T>(field: &Option<Choices<T>>) -> bool {
    field.as_ref().is_some_and(|choices| choices.0.is_empty())
}

/// Whether a field is left out, or lists the value.
fn is_among<T: Ord>(field: &Option<Choices<T>>, value: Option<T>) -> bool {
    field.as_ref().is_none_or(|choices| value.is_some_and(|value| choices.0.binary_search(&value).is_ok()))
}

/// Whether a field is left out, or matches one of the names. Nothing matches an empty name.
fn is_named<'a>(field: &Option<NamePatterns>, names: impl IntoIterator<Item = &'a str>) -> bool {
    field
        .as_ref()
        .is_none_or(|patterns| names.into_iter().any(|name| !name.is_empty() && patterns.matches(name)))
}
