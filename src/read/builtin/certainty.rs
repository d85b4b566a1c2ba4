//! How sure the reading of a label is.
//!
//! A role is named by one word. The reading is *weak* if the thing's class says something else, or if another word, a
//! *qualifier*, may change the meaning. No list can hold all qualifiers, so any word is one that is not known to be harmless.

use super::vocabulary::{
    ABSTRACT_WALLS, CHARACTERS, COLOURS, GENERIC, GROUNDS, MATERIALS, OF_BUILDINGS, OF_EXITS, PASSABLE,
    PLAYERS,
};
use super::words::{role_of_label, role_of_word, words};
use crate::read::raw::Thing;
use crate::read::rules::Role;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weakness {
    /// Only its name has the role.
    Class,
    /// The last word of a label says what a thing is, and here that is not the role's, as in `exit_banner`.
    Head,
    /// A word before the role's says whose or what it is, as in `tree_collision`.
    Modifier,
    /// As in `fake_wall`.
    Passable,
}

/// `None` also if no label gives the thing this role.
pub fn weakness(thing: &Thing, role: Role) -> Option<Weakness> {
    let label = thing.labels.iter().chain([&thing.layer]).find(|label| role_of_label(label) == Some(role))?;
    let is_qualifier = |word: &String| !is_harmless(word, role);
    if *label == thing.name && role != Role::Wall && words(&thing.class).iter().any(is_qualifier) {
        return Some(Weakness::Class);
    }
    // As a chest is that is named for what appears there.
    let picture = thing
        .properties
        .get(Thing::TILE_IMAGE)
        .and_then(|name| name.rsplit_once('.'))
        .map(|(stem, _)| words(stem))
        .unwrap_or_default();
    if role == Role::Start
        && !names_player(thing)
        && !CHARACTERS.has_any(&picture)
        && picture.iter().any(is_qualifier)
    {
        return Some(Weakness::Head);
    }
    let words = words(label);
    let head = words.iter().rposition(|word| role_of_word(word) == Some(role))?;
    if matches!(role, Role::Wall | Role::Key) && PASSABLE.has_any(&words) {
        Some(Weakness::Passable)
    } else if words[head + 1..].iter().any(is_qualifier) {
        Some(Weakness::Head)
    } else {
        let may_be_modified = !matches!(role, Role::Wall | Role::Start) || ABSTRACT_WALLS.has(&words[head]);
        (may_be_modified && words[..head].iter().any(is_qualifier)).then_some(Weakness::Modifier)
    }
}

fn is_harmless(word: &str, role: Role) -> bool {
    let is_for_role = match role {
        Role::Exit => OF_EXITS.has(word),
        Role::Floor => OF_BUILDINGS.has(word) || GROUNDS.has(word),
        Role::Wall | Role::Door => OF_BUILDINGS.has(word),
        _ => false,
    };
    // An exit that is also where something appears is as a rule a way in.
    let is_other_role = role_of_word(word).is_some_and(|other| role != Role::Exit || other != Role::Start);
    is_for_role || is_other_role || is_usual_kind(word) || GENERIC.has(word)
}

/// Whether a kind's name is a letter or a colour, which only a kind would be.
pub fn is_sure_kind(name: &str) -> bool {
    name.split('-').all(|word| word.parse::<char>().is_ok_and(char::is_alphabetic) || COLOURS.has(word))
}

/// The same, or a number or a material.
pub fn is_usual_kind(name: &str) -> bool {
    name.split('-').all(|word| is_sure_kind(word) || word.parse::<u32>().is_ok() || MATERIALS.has(word))
}

/// Stairs end a level only for want of another exit.
pub fn names_stairs(thing: &Thing) -> bool {
    thing.labels_or_layer().iter().any(|label| words(label).iter().any(|word| word.starts_with("stair")))
}

/// Whether a label says that this is the player, and not just where something appears.
pub fn names_player(thing: &Thing) -> bool {
    thing.labels_or_layer().iter().any(|label| PLAYERS.has_any(&words(label)))
}
