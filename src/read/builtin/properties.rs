//! The properties that the built-in reading knows. Case and punctuation in their names do not matter.

use super::words::{role_of_word, words};
use crate::maze::order;
use crate::read::raw::Thing;
use crate::read::rules::Role;

/// What a known property is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// Its value says what the thing is.
    Label,
    /// If true, the thing has this role.
    Flag(Role),
    Solid,
    Passable,
    Locked,
    /// The kinds that a lock asks for.
    Asks,
    /// The kind of a key, or of a lock.
    Names,
    Needs,
    /// How many keys a lock needs, or a key stands for.
    Count,
}

/// Where a thing has several of one purpose, the first counts.
const KNOWN: &[(Purpose, &[&str])] = &[
    (Purpose::Asks, &["lockedwith", "requires", "requiredkey", "requiredkeys"]),
    (Purpose::Names, &["provides", "keytype", "color", "colour"]),
    (Purpose::Needs, &["needs"]),
    (Purpose::Count, &["count"]),
    (Purpose::Locked, &["locked"]),
    (
        Purpose::Solid,
        &[
            "solid",
            "collide",
            "collision",
            "wall",
            "collidable",
            "collider",
            "block",
            "blocker",
            "obstacle",
            "impassable",
            "unwalkable",
        ],
    ),
    (Purpose::Passable, &["walkable", "passable"]),
    (
        Purpose::Label,
        &[
            "type",
            "entity",
            "tile",
            "objtype",
            "objecttype",
            "entitytype",
            "tiletype",
            "item",
            "itemtype",
            "pickuptype",
            "class",
            "category",
            "role",
        ],
    ),
];

pub(super) fn squashed(name: &str) -> String {
    name.chars().filter(|character| character.is_alphanumeric()).collect()
}

/// A property's purpose, and its rank among those of that purpose.
fn look_up(thing: &Thing, name: &str) -> Option<(Purpose, usize)> {
    let whole = squashed(name);
    let bare = whole.strip_prefix("is").unwrap_or(&whole);
    let rank = |purpose: Purpose, names: &[&str]| {
        names.iter().position(
            |&known| if purpose == Purpose::Solid { is_form_of(bare, known) } else { known == bare },
        )
    };
    let known = KNOWN.iter().find_map(|&(purpose, names)| Some((purpose, rank(purpose, names)?)));
    // The colour of a key's light, say, is not the key's.
    let is_general = matches!(bare, "color" | "colour" | "count");
    if is_general && thing.holders.get(name).is_some_and(|holder| !is_about_locks(holder)) {
        return None;
    }
    let is_flag = |role: &Role| role.is_active() && (bare != whole || thing.properties[name] == "true");
    known.or_else(|| Some((Purpose::Flag(role_of_word(bare).filter(is_flag)?), 0)))
}

/// Whether a name says what a word does, as `walls`, `blocking`, `hasCollision` and `blocksMovement` do.
fn is_form_of(name: &str, word: &str) -> bool {
    let name = name.strip_prefix("has").unwrap_or(name);
    let name = ["movement", "move", "player", "path", "walking"]
        .iter()
        .find_map(|object| name.strip_suffix(object))
        .unwrap_or(name);
    let stem = word.strip_suffix('e').unwrap_or(word);
    name.strip_prefix(stem).is_some_and(|ending| matches!(ending, "" | "e" | "s" | "es" | "ed" | "ing"))
}

fn is_about_locks(path: &str) -> bool {
    words(path).iter().any(|word| matches!(role_of_word(word), Some(Role::Key | Role::Door)))
}

/// `name` is one of the thing's properties.
pub fn purpose(thing: &Thing, name: &str) -> Option<Purpose> {
    look_up(thing, name).map(|known| known.0)
}

/// The values of a thing's properties of one purpose, those that count most first.
pub(super) fn values(thing: &Thing, purpose: Purpose) -> impl Iterator<Item = &str> {
    let ranked = thing.properties.iter().filter_map(|(name, value)| {
        look_up(thing, name).filter(|known| known.0 == purpose).map(|known| (known.1, value.as_str()))
    });
    let mut ranked: Vec<(usize, &str)> = ranked.collect();
    order::sort_by_key(&mut ranked, |entry| entry.0);
    ranked.into_iter().map(|entry| entry.1)
}

pub(super) fn flag(thing: &Thing, purpose: Purpose) -> Option<bool> {
    values(thing, purpose).find_map(truth)
}

pub fn truth(value: &str) -> Option<bool> {
    match value.to_lowercase().as_str() {
        "true" | "1" | "yes" => Some(true),
        "false" | "0" | "no" => Some(false),
        _ => None,
    }
}
