//! Kinds, and what a door or an exit asks for.

use super::properties::{Purpose, flag, values};
use super::vocabulary::is_one_of;
use super::words::{kind_name, role_of_label, words_of_all};
use crate::check::words::UNNAMED;
use crate::read::raw::Thing;
use crate::read::rules::{Needs, Role};

/// Whether a value is more than an editor's default.
pub(super) fn is_set(value: &str) -> bool {
    !matches!(&*value.trim().to_lowercase(), "" | "none" | "null" | "nil" | "false" | "no")
}

fn asked(thing: &Thing) -> impl Iterator<Item = &str> {
    values(thing, Purpose::Asks).filter(|value| is_set(value))
}

pub fn asks_for_keys(thing: &Thing) -> bool {
    asked(thing).next().is_some()
}

/// The kinds in a lock's list, such as `requires = "red,blue"`.
pub fn asked_kinds(thing: &Thing) -> Vec<String> {
    let Some(list) = asked(thing).next() else { return Vec::new() };
    let items = list.split(',').filter(|item| is_set(item));
    items.map(|item| kind_name(item).unwrap_or(UNNAMED.into())).collect()
}

pub fn kind_by_property(thing: &Thing) -> Option<String> {
    let asked = asked(thing).filter(|&value| value != "true");
    asked.chain(values(thing, Purpose::Names)).find_map(kind_name)
}

pub fn kind(thing: &Thing) -> Option<String> {
    if let Some(symbol) = thing.symbol {
        return symbol.is_ascii_alphabetic().then(|| symbol.to_ascii_lowercase().into());
    }
    let has_kind =
        |label: &&String| matches!(role_of_label(label), Some(Role::Key | Role::Door | Role::Switch));
    let by_name = || thing.labels_or_layer().iter().filter(has_kind).find_map(|label| kind_name(label));
    kind_by_property(thing).or_else(by_name)
}

pub fn needs(thing: &Thing) -> Option<Needs> {
    values(thing, Purpose::Needs).find_map(Needs::from_text)
}

pub fn count(thing: &Thing) -> Option<u32> {
    match values(thing, Purpose::Count).find_map(Needs::from_text)? {
        Needs::Keys(count) => Some(count),
        Needs::All => None,
    }
}

/// Only a property locks an exit, and never its name or its colour.
pub fn is_locked_exit(thing: &Thing) -> bool {
    flag(thing, Purpose::Locked).unwrap_or_else(|| asks_for_keys(thing))
}

/// Whether a door is marked as locked or as not; `None` if it is bare.
pub fn is_locked(thing: &Thing) -> Option<bool> {
    let words = words_of_all(thing.labels_or_layer());
    let says = |stems: &[&str]| words.iter().any(|word| is_one_of(word, stems));
    let by_name = if says(&["unlocked", "open"]) {
        Some(false)
    } else {
        (asks_for_keys(thing) || says(&["locked", "lock"])).then_some(true)
    };
    flag(thing, Purpose::Locked).or(by_name)
}
