//! What an editor's references mean, and which doors are locked.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::element::Element;
use super::layout::MapCell;
use super::map_files::GameMap;
use crate::budget::{Meter, Metered};
use crate::check::words;
use crate::read::builtin;
use crate::read::raw::{Coord, Notes, Thing, bytes_of_text};
use crate::read::rules::Role;

/// Turns references into switches, teleporters' targets, and pairs of a key and its doors.
pub fn follow(
    elements: &mut [Element],
    maps: &[GameMap],
    notes: &mut Notes,
    meter: &mut Meter,
) -> Metered<()> {
    let (mut targets, is_referred) = resolve(elements, maps, notes, meter)?;
    link_through_relays(elements, &mut targets, meter)?;
    // Each is a door and one of its keys.
    let mut links = BTreeSet::<(usize, usize)>::new();
    for (index, referents) in targets.iter().enumerate() {
        meter.tick(elements[index].work)?;
        match elements[index].role {
            Some(Role::Teleport) if !elements[index].has_target_rule() => {
                let cell =
                    |thing: &Thing, coord: Option<Coord>| Some(MapCell { map: thing.map, coord: coord? });
                let referent = referents
                    .first()
                    .and_then(|&other| cell(&elements[other].thing, elements[other].thing.centre));
                let Element { thing, target, .. } = &mut elements[index];
                *target = target.or(referent).or(cell(thing, thing.point));
            }
            // What refers to a door opens it, whatever its layer is called.
            Some(Role::Wall)
                if elements[index].rule.is_none()
                    && !is_referred[index]
                    && referents.iter().any(|&other| elements[other].is(Role::Door)) =>
            {
                elements[index].role = None;
                elements[index].is_in_wall = true;
                wire(elements, &targets, index, notes, meter)?;
                elements[index].role.get_or_insert(Role::Wall);
            }
            Some(Role::Key) => {
                for &door in referents.iter().filter(|&&other| elements[other].is(Role::Door)) {
                    links.insert((door, index));
                }
            }
            Some(Role::Door) => {
                for &other in referents {
                    if elements[other].is(Role::Key) {
                        links.insert((index, other));
                    } else if elements[other].is(Role::Switch) {
                        elements[index].switches.push(other);
                    }
                }
            }
            // What is only set off by something else is a relay, and no switch itself.
            None if is_referred[index] => {}
            Some(Role::Switch) | None => wire(elements, &targets, index, notes, meter)?,
            _ => {}
        }
    }
    while let Some(&(door, _)) = links.first() {
        let needs_all = is_asking(elements, &targets, door);
        let mut kinds = Vec::new();
        while let Some(&(_, key)) = links.first().filter(|link| link.0 == door) {
            links.pop_first();
            let kind = pair(elements, key, door, !needs_all);
            meter.tick(bytes_of_text(&kind))?;
            meter.reserve(bytes_of_text(&kind))?;
            kinds.push(kind);
        }
        if needs_all {
            elements[door].require_each(kinds);
        }
    }
    for (element, referents) in elements.iter_mut().zip(targets) {
        element.referents = referents;
    }
    Ok(())
}

/// By element, those that it refers to, and whether any refers to it.
fn resolve(
    elements: &[Element],
    maps: &[GameMap],
    notes: &mut Notes,
    meter: &mut Meter,
) -> Metered<(Vec<Vec<usize>>, Vec<bool>)> {
    // An id means something only in its own file.
    let file_of = |element: &Element| maps[element.thing.map].id.file;
    let mut by_id = FxHashMap::default();
    for (index, element) in elements.iter().enumerate() {
        meter.tick(element.work)?;
        by_id.extend(element.thing.id.as_ref().map(|id| ((file_of(element), id), index)));
    }
    let mut targets = Vec::new();
    let mut is_referred = vec![false; elements.len()];
    for element in elements {
        meter.tick(element.work)?;
        let ids = element.thing.references.ids();
        let referents: Vec<usize> =
            ids.iter().filter_map(|&id| by_id.get(&(file_of(element), id)).copied()).collect();
        if referents.len() < ids.len()
            && element.role.is_some_and(Role::is_active)
            && element.rule.is_none_or(|rule| rule.target.is_none())
        {
            let title = element.thing.title();
            notes.warnings.push(format!("{title} refers to something that is not in the level as read"));
        }
        referents.iter().for_each(|&referent| is_referred[referent] = true);
        targets.push(referents);
    }
    Ok((targets, is_referred))
}

/// A door whose rule speaks of its `switches` has also those that it refers to through relays, and those that refer to such
/// a relay.
fn link_through_relays(
    elements: &mut [Element],
    targets: &mut [Vec<usize>],
    meter: &mut Meter,
) -> Metered<()> {
    for door in 0..elements.len() {
        if !elements[door].is(Role::Door) || elements[door].rule.is_none_or(|rule| rule.switches.is_none()) {
            continue;
        }
        let mut pending = targets[door].clone();
        let mut seen = FxHashSet::default();
        while let Some(index) = pending.pop() {
            meter.tick(16)?;
            match elements[index].role {
                _ if !seen.insert(index) => {}
                Some(Role::Switch) => meter.push(&mut elements[door].switches, index)?,
                None => {
                    pending.extend(&targets[index]);
                    meter.push(&mut targets[index], door)?;
                }
                _ => {}
            }
        }
    }
    Ok(())
}

/// Whether a door needs all the keys that it is linked to. It does if it refers to them itself; keys that refer to
/// a door each open it.
fn is_asking(elements: &[Element], targets: &[Vec<usize>], door: usize) -> bool {
    elements[door].rule.is_none()
        && targets[door].iter().filter(|&&key| elements[key].is(Role::Key)).count() > 1
}

/// Gives a key a kind, and its door the same if `is_sufficient`.
fn pair(elements: &mut [Element], key: usize, door: usize, is_sufficient: bool) -> String {
    let of_door = elements[door].kind.clone().filter(|_| is_sufficient);
    let kind = elements[key].kind.clone().or(of_door).unwrap_or_else(|| format!("linked-{key}"));
    elements[key].kind = Some(kind.clone());
    if is_sufficient && elements[door].rule.is_none_or(|rule| rule.requires.is_none()) {
        elements[door].kind = Some(kind.clone());
    }
    kind
}

/// Makes an element the switch of the doors and walls that it refers to, directly or through relays.
fn wire(
    elements: &mut [Element],
    targets: &[Vec<usize>],
    switch: usize,
    notes: &mut Notes,
    meter: &mut Meter,
) -> Metered<()> {
    let mut pending = targets[switch].clone();
    let mut seen = FxHashSet::from_iter([switch]);
    while let Some(index) = pending.pop() {
        meter.tick(16)?;
        match elements[index].role {
            _ if !seen.insert(index) || elements[index].is_locked == Some(false) => {}
            Some(Role::Door | Role::Wall)
                if elements[index].role == Some(Role::Door) || elements[index].rule.is_none() =>
            {
                elements[index].role = Some(Role::Door);
                meter.push(&mut elements[index].switches, switch)?;
                if elements[switch].role.replace(Role::Switch).is_none() {
                    notes.assumed.push(format!(
                        "{} refers to a door, so it is a switch that fires when stepped on",
                        elements[switch].thing.title()
                    ));
                }
            }
            None => pending.extend(&targets[index]),
            _ => {}
        }
    }
    Ok(())
}

/// Decides for each door whether it is locked.
pub fn settle_locks(elements: &mut [Element], notes: &mut Notes, meter: &mut Meter) -> Metered<()> {
    let openers = elements.iter().filter(|element| matches!(element.role, Some(Role::Key | Role::Switch)));
    let at_start = || elements.iter().filter(|element| element.is(Role::Start)).flat_map(Element::held_kinds);
    let kinds: FxHashSet<String> =
        openers.filter_map(|element| element.kind.clone()).chain(at_start()).collect();
    for door in elements.iter_mut().filter(|element| element.role == Some(Role::Door)) {
        meter.tick(door.work)?;
        if door.rule.is_none_or(|rule| !rule.gives_kind()) {
            door.kind = door.kind.take().and_then(|kind| fitting_kind(kind, &door.thing, &kinds));
        }
        door.is_locked =
            door.is_locked.or((door.kind.is_some() || !door.switches.is_empty()).then_some(true));
    }
    ignore_unasked_key_types(elements);
    let locks_bare = elements.iter().any(|key| key.is(Role::Key)) && !elements.iter().any(Element::has_lock);
    let mut bare: Vec<String> = Vec::new();
    let mut titles = FxHashSet::default();
    for door in
        elements.iter_mut().filter(|element| element.role == Some(Role::Door) && element.is_locked.is_none())
    {
        door.is_locked = Some(locks_bare);
        meter.tick(door.work)?;
        bare.extend(Some(door.thing.title()).filter(|title| titles.insert(title.clone())));
    }
    if bare.is_empty() {
        return Ok(());
    }
    if locks_bare {
        elements
            .iter_mut()
            .filter(|element| element.role == Some(Role::Key) && element.rule.is_none())
            .for_each(|key| key.kind = None);
        notes.assumed.push(format!(
            "{} is locked and any key opens it, since there are keys and no door is marked as locked",
            words::list(bare)
        ));
    } else {
        notes
            .assumed
            .push(format!("{} is open where it has no kind, no lock and no switch", words::list(bare)));
    }
    Ok(())
}

/// A door's kind as it was read, if some key or switch has it, and else without the words that need be no part of it.
fn fitting_kind(kind: String, door: &Thing, kinds: &FxHashSet<String>) -> Option<String> {
    if kinds.contains(&kind) {
        return Some(kind);
    }
    // As in a "FinalDoor" that asks for "Key".
    let is_mere_name = builtin::asks_for_keys(door) && builtin::kind_by_property(door).is_none();
    builtin::without_facing(&kind).filter(|kind| !is_mere_name || kinds.contains(kind))
}

/// Rules that name no kind for a key or its door make them fit, whatever `key_type` the key has.
fn ignore_unasked_key_types(elements: &mut [Element]) {
    let locks = || elements.iter().filter(|element| element.has_lock());
    if !locks().any(|lock| lock.kind.is_none() && lock.switches.is_empty()) {
        return;
    }
    let mut asked = FxHashSet::default();
    for lock in locks() {
        for kind in lock.kinds() {
            asked.insert(kind.clone());
        }
    }
    for key in
        elements.iter_mut().filter(|key| key.is(Role::Key) && key.rule.is_some_and(|rule| !rule.gives_kind()))
    {
        if key.thing.properties.contains_key("key_type") {
            key.kind = key.kind.take().filter(|kind| asked.contains(kind));
        }
    }
}
