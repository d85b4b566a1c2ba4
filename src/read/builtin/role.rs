//! What a thing is.

use super::properties::{Purpose, flag, purpose, truth, values};
use super::words::role_of_label;
use crate::read::raw::Thing;
use crate::read::rules::Role;

pub fn of_symbol(symbol: char) -> Option<Role> {
    Some(match symbol {
        '.' => Role::Floor,
        '#' => Role::Wall,
        '@' | '0' => Role::Start,
        '1' => Role::Exit,
        '$' => Role::Treasure,
        'a'..='z' => Role::Key,
        'A'..='Z' => Role::Door,
        _ => return None,
    })
}

pub fn role(thing: &Thing) -> Option<Role> {
    if let Some(symbol) = thing.symbol {
        return of_symbol(symbol);
    }
    let by_solidity = is_solid(thing).map(|is_solid| if is_solid { Role::Wall } else { Role::Floor });
    let by_value = || values(thing, Purpose::Label).find_map(role_of_label);
    // A picture with a collision shape is not mere ground, whatever its layer is called.
    let is_believed =
        |&role: &Role| role != Role::Floor || !thing.properties.contains_key(Thing::COLLISION_SHAPE);
    role_by_name(thing)
        .or_else(|| role_by_properties(thing))
        .or(by_solidity)
        .or_else(|| role_by_label(thing).or(role_by_layer(thing)).or_else(by_value).filter(is_believed))
}

/// The role, other than ground, that a thing's labels or its layer give it.
pub fn role_by_name(thing: &Thing) -> Option<Role> {
    let is_active = |role: &Role| role.is_active();
    role_by_label(thing).filter(is_active).or_else(|| role_by_layer(thing).filter(is_active))
}

fn role_by_label(thing: &Thing) -> Option<Role> {
    thing.labels.iter().find_map(|label| role_of_label(label))
}

/// A layer of walls makes walls of what it holds; any other layer speaks only for things without a label.
fn role_by_layer(thing: &Thing) -> Option<Role> {
    role_of_label(&thing.layer)
        .filter(|&role| !thing.is_unnamed_value && (thing.labels.is_empty() || role == Role::Wall))
}

fn role_by_properties(thing: &Thing) -> Option<Role> {
    let flagged = thing.properties.iter().filter_map(|(name, value)| match purpose(thing, name) {
        Some(Purpose::Flag(role)) if truth(value) == Some(true) => Some(role),
        _ => None,
    });
    let named = values(thing, Purpose::Label).filter_map(role_of_label).filter(|role| role.is_active());
    let roles: Vec<Role> = flagged.chain(named).collect();
    // `key = true` on a door says that it needs one.
    let by_precedence = [Role::Exit, Role::Door].into_iter().find(|role| roles.contains(role));
    let is_set = |name: &str| thing.properties.get(name).is_some_and(|value| super::lock::is_set(value));
    let by_kind = || (thing.labels.is_empty() && is_set("provides")).then_some(Role::Key);
    by_precedence.or(roles.first().copied()).or_else(by_kind)
}

fn is_solid(thing: &Thing) -> Option<bool> {
    flag(thing, Purpose::Solid).or_else(|| flag(thing, Purpose::Passable).map(|is_passable| !is_passable))
}

pub fn is_marked_solid(thing: &Thing) -> bool {
    is_solid(thing) == Some(true)
}

pub fn is_marked_passable(thing: &Thing) -> bool {
    is_solid(thing) == Some(false)
}

/// Whether a tile is part of a wall, whatever else it is.
pub fn is_wall_tile(thing: &Thing) -> bool {
    thing.centre.is_none()
        && is_solid(thing).unwrap_or_else(|| role_of_label(&thing.layer) == Some(Role::Wall))
}

/// Whether a thing's own label makes floor of it in a layer of walls.
pub fn is_floor_among_walls(thing: &Thing) -> bool {
    role_of_label(&thing.layer) == Some(Role::Wall) && role(thing) == Some(Role::Floor)
}
