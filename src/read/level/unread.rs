//! The properties of doors, keys and exits that had no part in the reading.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};

use super::element::Element;
use super::guesses::{Doubt, Matters};
use super::layout::Layout;
use super::quoting::quoted;
use super::suggest::{self, Labels};
use crate::budget::{Meter, Metered};
use crate::read::builtin::{self, Purpose, hints};
use crate::read::raw::{Thing, bytes_of_note};
use crate::read::rules::{Needs, Role};
use crate::read::sorted_map::SortedMap;

const WORK_PER_PROPERTY: usize = 500;
/// The smallest table of values, and its entry.
const BYTES_PER_TABLE: usize = 320;

pub struct Unread<'a> {
    element: &'a Element<'a>,
    name: &'a str,
    value: &'a str,
}

pub fn properties<'a>(elements: &'a [Element], meter: &mut Meter) -> Metered<Vec<Unread<'a>>> {
    let mut unread = Vec::new();
    for element in elements.iter().filter(|element| {
        matches!(element.role, Some(Role::Door | Role::Key | Role::Exit)) && !element.locks_teleporter
    }) {
        let of_rule = element.rule.map_or(0, |rule| rule.matcher.work(WORK_PER_PROPERTY));
        for (name, value) in &element.thing.properties {
            meter.tick(WORK_PER_PROPERTY + of_rule + name.len() + value.len())?;
            if !is_read(element, name, value) {
                unread.push(Unread { element, name, value });
            }
        }
    }
    // Only its rule locks a teleporter.
    for element in elements.iter().filter(|element| element.is(Role::Teleport)) {
        let Some(rule) = element.rule.filter(|rule| !rule.locks()) else { continue };
        meter.tick(element.work)?;
        let asks = |(name, _): &(&String, &String)| {
            !rule.reads(name)
                && matches!(builtin::purpose(&element.thing, name), Some(Purpose::Asks | Purpose::Locked))
        };
        let property =
            element.thing.properties.iter().find(asks).filter(|_| builtin::is_locked_exit(&element.thing));
        unread.extend(property.map(|(name, value)| Unread { element, name, value }));
    }
    Ok(unread)
}

fn is_read(element: &Element, name: &str, value: &str) -> bool {
    if [Thing::COLLISION_SHAPE, Thing::TILE_IMAGE].contains(&name)
        || element.rule.is_some_and(|rule| rule.reads(name))
    {
        return true;
    }
    let is_marked_open = element.rule.is_none() && element.is_locked == Some(false);
    let has_effect = element.has_lock() || element.is(Role::Key);
    match builtin::purpose(&element.thing, name) {
        None => false,
        Some(Purpose::Solid | Purpose::Passable) => true,
        Some(Purpose::Label) => {
            element.thing.labels.iter().any(|label| label == value)
                || builtin::is_label_of(value, element.role)
        }
        Some(Purpose::Flag(role)) => {
            element.is(role)
                || builtin::truth(value) == Some(false)
                || (role == Role::Door && element.is(Role::Exit))
        }
        Some(Purpose::Locked) => {
            builtin::truth(value).is_some_and(|is_locked| is_locked == element.has_lock())
        }
        Some(Purpose::Asks) => {
            is_marked_open || (has_effect && !element.is(Role::Key) && gives_its_kinds(element, value))
        }
        Some(Purpose::Names) => {
            (is_marked_open && element.is(Role::Door)) || (has_effect && gives_its_kinds(element, value))
        }
        Some(Purpose::Needs | Purpose::Count) => {
            let number = if element.is(Role::Key) { Needs::Keys(element.copies) } else { element.needs };
            has_effect && Needs::from_text(value) == Some(number)
        }
    }
}

fn gives_its_kinds(element: &Element, value: &str) -> bool {
    let is_its_kind = |kind: String| element.kinds().any(|known| *known == kind);
    value == "true"
        || builtin::kind_name(value).is_none_or(is_its_kind)
        || value.split(',').filter_map(builtin::kind_name).all(is_its_kind)
}

/// A line for each title, such as `"Door": sound and tint`.
pub fn lines(unread: &[Unread], meter: &mut Meter) -> Metered<Vec<String>> {
    let mut by_title = SortedMap::<String, BTreeSet<&str>>::default();
    for Unread { element, name, .. } in unread {
        let title = element.thing.title();
        meter.tick(WORK_PER_PROPERTY + title.len())?;
        by_title.get_or_default(title).insert(name);
    }
    let line = |(title, names)| format!("{title}: {}", Vec::from_iter(names).join(", "));
    Ok(by_title.into_iter().map(line).collect())
}

/// One for each title and property that may be part of a lock.
pub fn doubts(unread: &[Unread], labels: &Labels, layout: &Layout, meter: &mut Meter) -> Metered<Vec<Doubt>> {
    let pairing = pairing_properties(unread, meter)?;
    let mut doubts = BTreeMap::new();
    for property in unread {
        let title = property.element.thing.title();
        meter.tick(WORK_PER_PROPERTY + title.len())?;
        if property.is_doubtful(pairing.contains(property.name))
            && let Entry::Vacant(new) = doubts.entry((title, property.name))
        {
            let doubt = new.insert(property.doubt(labels, layout));
            meter.reserve(bytes_of_note(&doubt.claim) + bytes_of_note(&doubt.remedy))?;
        }
    }
    Ok(doubts.into_values().collect())
}

/// The properties that have several values, one of which is on both a key and a door.
fn pairing_properties<'a>(unread: &[Unread<'a>], meter: &mut Meter) -> Metered<FxHashSet<&'a str>> {
    let mut sides = FxHashMap::<&str, FxHashMap<&str, [bool; 2]>>::default();
    for &Unread { element, name, value } in unread {
        meter.tick(WORK_PER_PROPERTY)?;
        if !element.is(Role::Exit) && !hints::is_about_looks(name) {
            if !sides.contains_key(name) {
                meter.reserve(BYTES_PER_TABLE)?;
            }
            let on = sides.entry(name).or_default().entry(value).or_default();
            on[usize::from(element.is(Role::Key))] = true;
        }
    }
    let mut pairing = FxHashSet::default();
    for (&name, by_value) in &sides {
        if by_value.len() > 1 && by_value.iter().any(|(value, on)| !value.is_empty() && *on == [true; 2]) {
            pairing.insert(name);
        }
    }
    Ok(pairing)
}

impl Unread<'_> {
    fn is_doubtful(&self, may_pair: bool) -> bool {
        let Self { element, name, value } = *self;
        match element.rule {
            // Its author has said which keys open it, but perhaps not how many.
            Some(rule) if rule.gives_kind() => {
                let is_counted = rule.gives_needs() || rule.requires.is_some() || rule.is_open_while_off();
                element.has_lock() && !is_counted && hints::looks_like_number_of_keys(name, value)
            }
            _ if element.is(Role::Teleport) => true,
            _ if !element.is(Role::Key) && !element.has_lock() && hints::says_shut(name, value) => true,
            _ => hints::looks_like_lock(name, value) || (may_pair && element.kind.is_none()),
        }
    }

    fn doubt(&self, labels: &Labels, layout: &Layout) -> Doubt {
        let Self { element, name, value } = *self;
        let thing = &element.thing;
        let role = element.role.unwrap_or(Role::Door);
        let is_flag = matches!(value, "true" | "false") || hints::says_shut(name, value);
        let is_number = hints::looks_like_number_of_keys(name, value);
        let (pattern, field) = match role {
            Role::Exit if is_flag => (value, Some("needs = 1".into())),
            _ if is_flag => (value, None),
            Role::Key if is_number => ("*", None),
            _ if is_number => ("*", Some(format!("needs_from = {}", quoted(name)))),
            _ => ("*", Some(format!("kind_from = {}", quoted(name)))),
        };
        let matcher = format!(
            "{}, property = {{ {} = {} }}",
            labels.matcher(&[thing], layout),
            quoted(name),
            quoted(pattern)
        );
        let place =
            element.rule.map(|rule| format!(", above the one at line {}", rule.line)).unwrap_or_default();
        let choice = if field.is_some() { "; if it means nothing, leave out the last line" } else { "" };
        let remedy = match element.rule.filter(|_| role == Role::Teleport) {
            Some(rule) => format!(
                "If it locks that, copy the rule at line {} above itself, with this property in `match`, and add a `kind`",
                rule.line
            ),
            None => format!(
                "It is {}, and may be part of a lock. Add this rule{place}{choice}:\n{}",
                quoted(value),
                suggest::rule(&matcher, role, field.as_slice())
            ),
        };
        Doubt {
            at: layout.position_of(thing),
            claim: format!("the property \"{name}\" of {} was not read", element.called()),
            remedy,
            matters: Matters::Always,
        }
    }
}
