//! A rule's `match`: which things it is about.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::values::{AnyText, OneOrMany};
use crate::read::raw::Thing;

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Matcher {
    #[serde(rename = "char")]
    symbol: Option<OneOrMany<char>>,
    label: Option<OneOrMany<String>>,
    layer: Option<OneOrMany<String>>,
    value: Option<OneOrMany<i64>>,
    gid: Option<OneOrMany<u32>>,
    file: Option<OneOrMany<String>>,
    level: Option<OneOrMany<String>>,
    property: Option<BTreeMap<String, AnyText>>,
    pub at: Option<[usize; 2]>,
}

impl Matcher {
    pub(super) fn mistake(&self) -> Option<&'static str> {
        let has_empty_list = is_empty(&self.symbol)
            || is_empty(&self.value)
            || is_empty(&self.gid)
            || [&self.label, &self.layer, &self.file, &self.level].into_iter().any(is_empty);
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

    pub fn symbols(&self) -> &[char] {
        self.symbol.as_ref().map_or(&[], |list| &list.0)
    }

    pub(super) fn property_names(&self) -> impl Iterator<Item = &String> {
        self.property.iter().flat_map(BTreeMap::keys)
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
        holds(&self.file, |pattern| is_named(pattern, name))
    }

    pub fn fits_level(&self, name: &str) -> bool {
        holds(&self.level, |pattern| is_named(pattern, name))
    }

    /// Whether all fields but `at` and `file` hold.
    pub fn fits(&self, thing: &Thing) -> bool {
        let has = |(name, AnyText(wanted)): (&String, &AnyText)| {
            thing.properties.get(&name.to_lowercase()).is_some_and(|value| {
                let number = |text: &str| text.parse::<f64>().ok();
                glob(wanted, value) || number(value).is_some_and(|value| number(wanted) == Some(value))
            })
        };
        let layers = || thing.within.iter().chain([&thing.layer]);
        holds(&self.symbol, |&symbol| thing.symbol == Some(symbol))
            && holds(&self.value, |&value| thing.value == Some(value))
            && holds(&self.gid, |&gid| thing.gid == Some(gid))
            && holds(&self.label, |pattern| {
                thing.labels_or_layer().iter().any(|label| is_named(pattern, label))
            })
            && holds(&self.layer, |pattern| layers().any(|name| glob(pattern, name)))
            && self.fits_level(&thing.level)
            && self.property.iter().flatten().all(has)
    }

    /// How many patterns [`fits`](Self::fits) may try.
    pub fn pattern_count(&self) -> usize {
        [&self.label, &self.layer, &self.level].into_iter().flatten().map(|list| list.0.len()).sum()
    }
}

/// Whether a field is left out, or one of its values passes.
fn holds<T>(field: &Option<OneOrMany<T>>, test: impl FnMut(&T) -> bool) -> bool {
    field.as_ref().is_none_or(|list| list.0.iter().any(test))
}

fn is_empty<T>(field: &Option<OneOrMany<T>>) -> bool {
    field.as_ref().is_some_and(|list| list.0.is_empty())
}

fn is_named(pattern: &str, name: &str) -> bool {
    !name.is_empty() && glob(pattern, name)
}

/// `*` stands for any text and `?` for any character. Case does not matter.
fn glob(pattern: &str, text: &str) -> bool {
    wildmatch::WildMatch::new_case_insensitive(pattern).matches(text)
}
