//! Built-in readings that depend on what else is in the level.

use rustc_hash::FxHashSet;

use super::element::{Element, indices_of};
use super::layout::MapCell;
use crate::budget::{Meter, Metered};
use crate::read::builtin::{self, Weakness, hints};
use crate::read::raw::{Coord, Notes};
use crate::read::rules::Role;

/// What a cell takes in a set that is growing, and the work of a look into a large one.
const BYTES_PER_CELL: usize = 32;
const WORK_PER_CELL: usize = 16;

pub fn revise(elements: &mut [Element], notes: &mut Notes, meter: &mut Meter) -> Metered<()> {
    drop_lesser_starts(elements, notes, meter)?;
    drop_lesser_exits(elements, meter)?;
    meter.scoped(|meter| drop_pictures_of_links(elements, meter))?;
    meter.scoped(|meter| make_walls_of_shapes(elements, notes, meter))?;
    lead_teleporters_to_arrival(elements, notes, meter)?;
    warn_of_pictured_keys(elements, notes, meter)
}

/// How sure it is that a start is the player's, the least first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum StartRank {
    /// Its label is weak; or it has only a property such as `player = true`, which may also say whom a thing is for.
    Weak,
    /// Something appears there.
    Spawn,
    Player,
}

fn start_rank(start: &Element) -> StartRank {
    let thing = &start.thing;
    if start.rule.is_some() || thing.symbol.is_some() {
        StartRank::Player
    } else if builtin::role_by_name(thing) != Some(Role::Start)
        || builtin::weakness(thing, Role::Start).is_some()
    {
        StartRank::Weak
    } else if builtin::names_player(thing) {
        StartRank::Player
    } else {
        StartRank::Spawn
    }
}

/// Only the surest starts count.
fn drop_lesser_starts(elements: &mut [Element], notes: &mut Notes, meter: &mut Meter) -> Metered<()> {
    let mut ranks = Vec::new();
    for index in indices_of(elements, meter, |element| element.is(Role::Start))? {
        meter.tick(elements[index].work)?;
        ranks.push((start_rank(&elements[index]), index));
    }
    let best = ranks.iter().map(|ranked| ranked.0).max();
    for (rank, index) in ranks.into_iter().filter(|ranked| Some(ranked.0) < best) {
        let Element { thing, role, .. } = &mut elements[index];
        *role = (rank == StartRank::Spawn).then_some(Role::Floor);
        notes.assumed.extend(
            role.map(|_| format!("{} is no start, since something else is the player", thing.title())),
        );
    }
    Ok(())
}

/// A class outranks a name, unless there would be no exit left.
fn drop_lesser_exits(elements: &mut [Element], meter: &mut Meter) -> Metered<()> {
    let lesser = indices_of(elements, meter, |exit| {
        exit.is(Role::Exit)
            && exit.rule.is_none()
            && builtin::weakness(&exit.thing, Role::Exit) == Some(Weakness::Class)
    })?;
    if count(elements, Role::Exit) > lesser.len() {
        for index in lesser {
            elements[index].lost_role = elements[index].role.take();
        }
    }
    Ok(())
}

/// A tile of stairs under a teleporter with a `target` is only its picture.
fn drop_pictures_of_links(elements: &mut [Element], meter: &mut Meter) -> Metered<()> {
    let mut linked = FxHashSet::default();
    for &coord in elements.iter().filter(|element| element.has_target_rule()).flat_map(Element::coords) {
        meter.tick(WORK_PER_CELL)?;
        meter.reserve(BYTES_PER_CELL)?;
        linked.insert(coord);
    }
    let is_picture = |tile: &&mut Element| {
        !linked.is_empty()
            && tile.rule.is_none()
            && tile.thing.gid.is_some()
            && tile.thing.centre.is_none()
            && (tile.is(Role::Exit) || tile.is(Role::Teleport))
    };
    for tile in elements.iter_mut().filter(is_picture) {
        meter.tick(WORK_PER_CELL * tile.thing.cells.len())?;
        tile.thing.cells.retain(|cell| !linked.contains(cell));
        if tile.thing.cells.is_empty() {
            tile.role = Some(Role::Floor);
        }
    }
    Ok(())
}

fn count(elements: &[Element], role: Role) -> usize {
    elements.iter().filter(|element| element.is(role)).count()
}

/// A tile's collision shapes are walls, unless a walker starts inside them.
fn make_walls_of_shapes(elements: &mut [Element], notes: &mut Notes, meter: &mut Meter) -> Metered<()> {
    let mut starts = FxHashSet::default();
    for &coord in elements.iter().filter(|element| element.is(Role::Start)).flat_map(Element::coords) {
        meter.tick(WORK_PER_CELL)?;
        meter.reserve(BYTES_PER_CELL)?;
        starts.insert(coord);
    }
    for element in
        elements.iter_mut().filter(|element| element.role.is_none() && element.thing.centre.is_none())
    {
        let thing = &element.thing;
        let Some(footprint) = &thing.footprint else { continue };
        meter.tick(element.work + thing.cells.len())?;
        if !(footprint.cells.contains(&(0, 0)) && thing.cells.iter().any(|cell| starts.contains(cell))) {
            notes.assumed.push(format!("the collision shapes of the tiles of {} are walls", thing.title()));
            element.role = Some(Role::Wall);
            element.is_shaped = true;
        }
    }
    Ok(())
}

fn lead_teleporters_to_arrival(
    elements: &mut [Element],
    notes: &mut Notes,
    meter: &mut Meter,
) -> Metered<()> {
    let is_arrival =
        |exit: &Element| exit.is(Role::Exit) && exit.rule.is_none() && hints::suggests_arrival(&exit.thing);
    let indices = indices_of(elements, meter, is_arrival)?;
    if count(elements, Role::Exit) == indices.len() {
        return Ok(());
    }
    let mut arrivals = Vec::new();
    for index in indices {
        let Element { thing, role, .. } = &mut elements[index];
        *role = Some(Role::Floor);
        arrivals.extend(
            thing.centre.map_or(thing.cells.iter().take(2).copied().collect(), |centre| vec![centre]),
        );
        notes.assumed.push(format!("{} is where a teleporter leads, and no exit", thing.title()));
    }
    if let [arrival] = arrivals[..] {
        // Tiles under an object are only its picture.
        let has_object =
            elements.iter().any(|element| element.is(Role::Teleport) && element.thing.centre.is_some());
        let is_unled = |element: &&mut Element| {
            element.is(Role::Teleport)
                && element.thing.centre.is_some() == has_object
                && element.target.is_none()
                && element.thing.point.is_none()
                && !element.has_target_rule()
                && element.thing.references.is_empty()
        };
        for teleporter in elements.iter_mut().filter(is_unled) {
            teleporter.target = Some(MapCell { map: teleporter.thing.map, coord: arrival });
        }
    }
    Ok(())
}

/// Games often draw a key as a tile, and mark it with an object.
fn warn_of_pictured_keys(elements: &[Element], notes: &mut Notes, meter: &mut Meter) -> Metered<()> {
    let keys = || elements.iter().filter(|element| element.is(Role::Key));
    let objects: FxHashSet<Coord> = keys().filter_map(|key| key.thing.centre).collect();
    for tiles in keys().filter(|key| key.rule.is_none() && key.thing.centre.is_none()) {
        meter.tick(tiles.work + tiles.thing.cells.len())?;
        if let Some(gid) =
            tiles.thing.gid.filter(|_| tiles.thing.cells.iter().any(|cell| objects.contains(cell)))
        {
            notes.warnings.push(format!(
                "{} shares a cell with a key object, and both count; if it is only a picture, ignore `gid = {gid}` by a rule",
                tiles.called()
            ));
        }
    }
    Ok(())
}
