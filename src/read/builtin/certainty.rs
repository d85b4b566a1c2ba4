//! How sure the reading of a label is.
//!
//! A role is named by one word. The reading is *weak* if the thing's class says something else, or if another word, a
//! *qualifier*, may change the meaning. No list can hold all qualifiers, so any word is one that is not known to be harmless.

use super::vocabulary::{ABSTRACT_WALLS, GENERIC, MATERIALS, PASSABLE, PLAYERS};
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
    let is_qualifier = |word: &String| !is_harmless(word) && role_of_word(word).is_none();
    if *label == thing.name && role != Role::Wall && words(&thing.class).iter().any(is_qualifier) {
        return Some(Weakness::Class);
    }
    let words = words(label);
    let head = words.iter().rposition(|word| role_of_word(word) == Some(role))?;
    if role == Role::Wall && PASSABLE.has_any(&words) {
        Some(Weakness::Passable)
    } else if words[head + 1..].iter().any(is_qualifier) {
        Some(Weakness::Head)
    } else {
        let may_be_modified = role == Role::Door || ABSTRACT_WALLS.has(&words[head]);
        (may_be_modified && words[..head].iter().any(is_qualifier)).then_some(Weakness::Modifier)
    }
}

fn is_harmless(word: &str) -> bool {
    is_usual_kind(word) || GENERIC.has(word)
}

/// Whether a kind's name is one that only a kind would have: a letter, a number, a colour or a material.
pub fn is_usual_kind(name: &str) -> bool {
    name.split('-')
        .all(|word| word.chars().count() == 1 || word.parse::<u32>().is_ok() || MATERIALS.has(word))
}

/// Whether a label says that this is the player, and not just where something appears.
pub fn names_player(thing: &Thing) -> bool {
    thing.labels_or_layer().iter().any(|label| PLAYERS.has_any(&words(label)))
}
