//! Where on its map each teleporter with a `target` puts a walker.

use std::collections::BTreeSet;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::element::{Element, Link};
use super::layout::{Layout, MapCell};
use super::map_files::GameMap;
use crate::budget::{Meter, Metered};
use crate::maze::WORK_PER_ENTRY;
use crate::read::raw::{Coord, Notes, Thing};
use crate::read::rules::{Destination, Role, ThingIndex, folded};

struct Arrival {
    coord: Coord,
    /// The element, if it is an object.
    object: Option<usize>,
}

/// Gives each its target, or breaks its link.
pub fn resolve(
    elements: &mut [Element],
    maps: &[GameMap],
    layout: &Layout,
    notes: &mut Notes,
    meter: &mut Meter,
) -> Metered<()> {
    let mut finder = ArrivalFinder { elements, maps, layout, notes, indexes: FxHashMap::default() };
    let mut found = Vec::new();
    for (index, element) in elements.iter().enumerate() {
        if let Link::To(map, destination) = &element.link {
            found.push((index, *map, finder.arrival(element, *map, destination, meter)?));
        }
    }
    for (index, map, arrival) in found {
        match arrival {
            Ok(Arrival { coord, object }) => {
                elements[index].target = Some(MapCell { map, coord });
                object.into_iter().for_each(|object| elements[object].is_arrival = true);
            }
            Err(cause) => elements[index].link = Link::Broken(cause),
        }
    }
    Ok(())
}

struct ArrivalFinder<'e, 'a> {
    elements: &'e [Element<'a>],
    maps: &'e [GameMap],
    layout: &'e Layout,
    notes: &'e mut Notes,
    /// By map.
    indexes: FxHashMap<usize, ThingIndex>,
}

/// The error is a clause whose subject is the target.
type Found = Metered<Result<Arrival, String>>;

impl ArrivalFinder<'_, '_> {
    fn arrival(
        &mut self,
        teleporter: &Element,
        map: usize,
        destination: &Destination,
        meter: &mut Meter,
    ) -> Found {
        let Destination { matcher, text, level, .. } = destination;
        let raw = &self.maps[map].raw;
        let area = level
            .as_ref()
            .and_then(|level| raw.area_names.iter().position(|name| folded(name) == folded(level)));
        let scope = area.map_or(self.layout.bounds(map), |area| raw.areas[area]);
        let is_in_level = |thing: &Thing| area.is_none_or(|area| thing.level == raw.area_names[area]);
        let name = area.map_or_else(|| self.maps[map].name(), |area| raw.area_names[area].as_str().into());
        let at = matcher.at.map(|at| scope.coord(at));
        if at.is_some_and(|at| !scope.contains(at)) {
            return Ok(Err(format!("has {text}, which lies outside {name}")));
        }
        if let Some(coord) = at.filter(|_| matcher.is_place()) {
            return Ok(Ok(Arrival { coord, object: None }));
        }
        let elements = self.elements;
        let mut fits = Vec::new();
        let text = if text.is_empty() {
            let (what, found) = self.by_default(teleporter, map, &is_in_level, meter)?;
            fits = found;
            self.notes.assumed.push(format!(
                "{} arrives on {what}, since its target names only a map",
                teleporter.thing.title()
            ));
            what
        } else {
            if !self.indexes.contains_key(&map) {
                let things = self.on_map(map).map(|index| (index, &elements[index].thing));
                self.indexes.insert(map, ThingIndex::new(things, meter)?);
            }
            for index in self.indexes[&map].candidates(matcher) {
                let thing = &elements[index].thing;
                meter.tick(matcher.work(thing.bytes()) + at.map_or(0, |_| thing.cells.len()))?;
                if matcher.fits(thing) && is_in_level(thing) && at.is_none_or(|at| thing.cells.contains(&at))
                {
                    fits.push(index);
                }
            }
            text
        };
        Ok(match self.first_of(&fits, at, meter)? {
            Ok(arrival) if self.layout.bounds(map).contains(arrival.coord) => Ok(arrival),
            Ok(_) => Err(format!("fits a thing that lies outside {name} ({text})")),
            Err(0) => Err(format!("fits nothing in {name} ({text})")),
            Err(_) => Err(format!("fits several things that lie apart in {name} ({text})")),
        })
    }

    fn on_map(&self, map: usize) -> Range<usize> {
        let before = |map: usize| self.elements.partition_point(|element| element.thing.map < map);
        before(map)..before(map + 1)
    }

    /// For a target that names only a map: what it arrives on in words, and those elements.
    fn by_default(
        &self,
        teleporter: &Element,
        map: usize,
        is_in_level: &dyn Fn(&Thing) -> bool,
        meter: &mut Meter,
    ) -> Metered<(&'static str, Vec<usize>)> {
        let from = &teleporter.thing;
        let is_same_file = self.maps[map].id.file == self.maps[from.map].id.file;
        let ids = from.references.ids();
        let is_referred =
            |other: &Element| is_same_file && other.thing.id.as_ref().is_some_and(|id| ids.contains(&id));
        let leads_back = |other: &Element| match &other.link {
            Link::To(back, destination) if *back == from.map && !std::ptr::eq(other, teleporter) => {
                map != from.map
                    || destination.level.as_ref().is_some_and(|level| folded(level) == folded(&from.level))
            }
            _ => false,
        };
        let tests = [
            ("what it refers to", &is_referred as &dyn Fn(&Element) -> bool),
            ("the teleporter that leads back", &leads_back),
            ("the start there", &|other| other.is(Role::Start)),
        ];
        for (what, test) in tests {
            meter.tick((4 + ids.len()) * self.on_map(map).len())?;
            let is_fit =
                |&index: &usize| test(&self.elements[index]) && is_in_level(&self.elements[index].thing);
            let fits: Vec<usize> = self.on_map(map).filter(is_fit).collect();
            if !fits.is_empty() {
                return Ok((what, fits));
            }
        }
        Ok(("a teleporter that leads back, or a start", Vec::new()))
    }

    /// The first in the file, if all touch; or else the number of their cells.
    fn first_of(
        &self,
        fits: &[usize],
        at: Option<Coord>,
        meter: &mut Meter,
    ) -> Metered<Result<Arrival, usize>> {
        let things = || {
            fits.iter()
                .map(|&index| (index, &self.elements[index].thing))
                .filter(|(_, thing)| !thing.cells.is_empty())
        };
        let Some((index, first)) = things().min_by_key(|(_, thing)| thing.order) else { return Ok(Err(0)) };
        let is_one_object = first.centre.is_some() && things().all(|(_, thing)| thing.order == first.order);
        if at.is_none()
            && !is_one_object
            && !meter.scoped(|meter| are_touching(&mut things().map(|fit| fit.1), meter))?
        {
            return Ok(Err(things().count()));
        }
        // The tiles of a layer are in the file row by row, whatever their pictures.
        let tiles = things().filter(|(_, thing)| thing.centre.is_none() && thing.layer == first.layer);
        let first_tile = || tiles.flat_map(|(_, thing)| thing.cells.iter().copied()).min();
        let coord = at.or(first.centre).or_else(first_tile).unwrap_or_default();
        Ok(Ok(Arrival { coord, object: first.centre.map(|_| index) }))
    }
}

fn are_touching(things: &mut dyn Iterator<Item = &Thing>, meter: &mut Meter) -> Metered<bool> {
    let mut cells = BTreeSet::new();
    for &cell in things.flat_map(|thing| &thing.cells) {
        meter.tick(WORK_PER_ENTRY)?;
        meter.reserve(4 * size_of::<Coord>())?;
        cells.insert(cell);
    }
    let mut pending = Vec::from_iter(cells.pop_first());
    while let Some((row, column)) = pending.pop() {
        meter.tick(4 * WORK_PER_ENTRY)?;
        let sides = [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)];
        pending.extend(sides.into_iter().filter(|side| cells.remove(side)));
    }
    Ok(cells.is_empty())
}
