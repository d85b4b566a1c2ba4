//! Built-in readings that depend on what else is in the level.

use rustc_hash::FxHashSet;

use super::element::Element;
use crate::read::builtin::{self, hints};
use crate::read::raw::{Coord, Notes};
use crate::read::rules::Role;

pub fn revise(elements: &mut [Element], notes: &mut Notes) {
    drop_lesser_starts(elements);
    make_walls_of_shapes(elements, notes);
    lead_teleporters_to_arrival(elements, notes);
    warn_of_pictured_keys(elements, notes);
}

/// A property such as `player = true` may also say whom a thing is for, so it marks the start only if nothing else does.
fn drop_lesser_starts(elements: &mut [Element]) {
    let is_lesser = |start: &Element| {
        start.rule.is_none()
            && start.thing.symbol.is_none()
            && builtin::role_by_name(&start.thing) != Some(Role::Start)
    };
    if elements.iter().any(|element| element.is(Role::Start) && !is_lesser(element)) {
        for element in elements.iter_mut().filter(|element| element.is(Role::Start) && is_lesser(element)) {
            element.role = None;
        }
    }
}

/// A tile's collision shapes are walls, unless a walker starts inside them.
fn make_walls_of_shapes(elements: &mut [Element], notes: &mut Notes) {
    let starts = elements.iter().filter(|element| element.is(Role::Start));
    let starts: FxHashSet<Coord> = starts.flat_map(Element::coords).copied().collect();
    for element in
        elements.iter_mut().filter(|element| element.role.is_none() && element.thing.centre.is_none())
    {
        let thing = &element.thing;
        let Some(footprint) = &thing.footprint else { continue };
        if !(footprint.cells.contains(&(0, 0)) && thing.cells.iter().any(|cell| starts.contains(cell))) {
            notes.assumed.push(format!("the collision shapes of the tiles of {} are walls", thing.title()));
            element.role = Some(Role::Wall);
            element.is_shaped = true;
        }
    }
}

fn lead_teleporters_to_arrival(elements: &mut [Element], notes: &mut Notes) {
    let is_arrival =
        |exit: &Element| exit.is(Role::Exit) && exit.rule.is_none() && hints::suggests_arrival(&exit.thing);
    if elements.iter().all(|element| !element.is(Role::Exit) || is_arrival(element)) {
        return;
    }
    let mut arrivals = Vec::new();
    for element in elements.iter_mut().filter(|element| is_arrival(element)) {
        element.role = Some(Role::Floor);
        arrivals.extend(
            element
                .thing
                .centre
                .map_or(element.thing.cells.iter().take(2).copied().collect(), |centre| vec![centre]),
        );
        notes.assumed.push(format!("{} is where a teleporter leads, and no exit", element.thing.title()));
    }
    if let [arrival] = arrivals[..] {
        // Tiles under an object are only its picture.
        let has_object =
            elements.iter().any(|element| element.is(Role::Teleport) && element.thing.centre.is_some());
        let is_unled = |element: &&mut Element| {
            element.is(Role::Teleport)
                && element.thing.centre.is_some() == has_object
                && element.target.or(element.thing.point).is_none()
                && element.thing.references.is_empty()
        };
        for teleporter in elements.iter_mut().filter(is_unled) {
            teleporter.target = Some(arrival);
        }
    }
}

/// Games often draw a key as a tile, and mark it with an object.
fn warn_of_pictured_keys(elements: &[Element], notes: &mut Notes) {
    let keys = || elements.iter().filter(|element| element.is(Role::Key));
    let objects: FxHashSet<Coord> = keys().filter_map(|key| key.thing.centre).collect();
    for tiles in keys().filter(|key| key.rule.is_none() && key.thing.centre.is_none()) {
        if let Some(gid) =
            tiles.thing.gid.filter(|_| tiles.thing.cells.iter().any(|cell| objects.contains(cell)))
        {
            notes.warnings.push(format!(
                "{} shares a cell with a key object, and both count; if it is only a picture, ignore `gid = {gid}` by a rule",
                tiles.called()
            ));
        }
    }
}
