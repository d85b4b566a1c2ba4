//! Doubts about what stops a walker, other than those from a weak label.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::doubter::{Doubter, MOST_TITLES};
use super::element::Element;
use super::guesses::{Change, Matters};
use super::quoting::quoted;
use super::suggest;
use crate::budget::Metered;
use crate::check::words;
use crate::maze::{WORK_PER_ENTRY, code};
use crate::read::builtin::{self, hints};
use crate::read::raw::{Coord, Oddity, Thing};
use crate::read::rules::Role;
use crate::read::sorted_map::SortedMap;

/// Of a cell in a tree, with its rule.
const BYTES_PER_SMALL_WALL: usize = 256;

impl Doubter<'_, '_, '_> {
    pub fn of_walls(&mut self) -> Metered<()> {
        self.of_scenery()?;
        self.of_shapeless_tiles()?;
        self.of_small_walls()?;
        self.of_odd_solidity()
    }

    /// Walls that may be only pictures, where no other wall lies.
    fn of_scenery(&mut self) -> Metered<()> {
        let is_scenery = |wall: &Element| {
            let is_hit_box = wall.is_shaped && !wall.thing.labels.is_empty();
            wall.rule.is_none() && (is_hit_box || hints::suggests_scenery(&wall.thing))
        };
        let mut scenery = Vec::new();
        let mut solid = Vec::new();
        for wall in self.elements.iter().filter(|element| element.is(Role::Wall)) {
            self.meter.tick(wall.work)?;
            if is_scenery(wall) { &mut scenery } else { &mut solid }.push(wall);
        }
        if scenery.is_empty() {
            return Ok(());
        }
        let cell = |wall: &Element, coord: Coord| {
            self.layout.position(wall.thing.map, coord).map(|at| self.maze.cell(at))
        };
        let mut is_solid = self.meter.filled(false, self.maze.codes.len())?;
        for wall in solid {
            for cell in wall.wall_cells().filter_map(|coord| cell(wall, coord)) {
                self.meter.tick(1)?;
                is_solid[cell] = true;
            }
        }
        let mut cells = Vec::new();
        let mut by_label = SortedMap::default();
        for wall in &scenery {
            let before = cells.len();
            for cell in wall.wall_cells().filter_map(|coord| cell(wall, coord)) {
                self.meter.tick(2)?;
                if !is_solid[cell] && self.maze.codes[cell] == code::WALL {
                    self.meter.push(&mut cells, cell)?;
                }
            }
            if cells.len() > before {
                by_label.get_or_insert_with(wall.thing.labels_or_layer()[0].clone(), || &wall.thing);
            }
        }
        self.meter.release(is_solid.len());
        let things: Vec<&Thing> = by_label.into_iter().map(|(_, thing)| thing).collect();
        if let Some(&first) = things.first() {
            let titles = words::list(things.iter().map(|thing| thing.title()));
            let rules: Vec<String> = things.iter().map(|thing| self.rule(thing, Role::Floor, &[])).collect();
            let remedy = format!(
                "If a walker can pass there, add this; if not, the same with \"wall\":\n{}",
                rules.join("\n")
            );
            self.add(first, Matters::IfInTheWay(cells), format!("walls are read from {titles}"), remedy)?;
        }
        Ok(())
    }

    /// Where some tiles of a layer of walls have collision shapes, the others may be only pictures.
    fn of_shapeless_tiles(&mut self) -> Metered<()> {
        let is_tile =
            |wall: &Element| wall.is(Role::Wall) && wall.rule.is_none() && wall.thing.centre.is_none();
        let has_shape = |wall: &Element| wall.thing.properties.contains_key(Thing::COLLISION_SHAPE);
        let shaped = self.all(&|wall| is_tile(wall) && has_shape(wall))?;
        let layers: FxHashSet<(usize, &str)> =
            shaped.iter().map(|wall| (wall.thing.map, &*wall.thing.layer)).collect();
        let is_unsure = |wall: &Element| {
            is_tile(wall)
                && !has_shape(wall)
                && wall.thing.labels.is_empty()
                && !builtin::is_marked_solid(&wall.thing)
                && layers.contains(&(wall.thing.map, &*wall.thing.layer))
        };
        for walls in self.alike(&is_unsure)? {
            let things: Vec<&Thing> = walls.iter().map(|wall| &wall.thing).collect();
            let rule = |on_map: &[&Thing]| {
                Some(suggest::rule(&suggest::by_tiles_of_map(on_map, self.layout)?, Role::Floor, &[]))
            };
            let rules: Vec<String> = things.chunk_by(|a, b| a.map == b.map).filter_map(rule).collect();
            let claim = format!(
                "the tiles of {} that have no collision shape are read as walls, like the others",
                things[0].title()
            );
            let remedy = format!(
                "If only the shapes stop the player, add this; if not, the same with \"wall\":\n{}",
                rules.join("\n")
            );
            let matters = Matters::IfItChanges(vec![Change::Clear(self.cells(&walls)?)]);
            self.add(things[0], matters, claim, remedy)?;
        }
        Ok(())
    }

    /// A walker slips between small objects, where a player may be too wide.
    fn of_small_walls(&mut self) -> Metered<()> {
        let is_small = |wall: &Element| wall.is(Role::Wall) && wall.thing.oddity == Some(Oddity::Small);
        let small = self.all(&is_small)?;
        let placed = self
            .all(&|element| !small.is_empty() && element.rule.is_some_and(|rule| rule.matcher.is_place()))?;
        let settled = FxHashSet::from_iter(self.cells(&placed)?);
        let mut by_place = BTreeMap::new();
        for Element { thing, .. } in small {
            self.meter.tick(WORK_PER_ENTRY)?;
            let cell = self.layout.position(thing.map, thing.first_cell()).map(|at| self.maze.cell(at));
            let is_open = |cell: &usize| {
                self.maze.codes[*cell] == code::FLOOR
                    && !settled.contains(cell)
                    && !self.maze.starts.contains(cell)
            };
            if let Some(cell) = cell.filter(is_open) {
                self.meter.reserve(BYTES_PER_SMALL_WALL)?;
                by_place.insert((thing.map, thing.first_cell()), (thing, cell));
            }
        }
        for number in 0..=MOST_TITLES {
            let row = if number < MOST_TITLES {
                take_touching(&mut by_place)
            } else {
                std::mem::take(&mut by_place).into_values().collect()
            };
            let Some(&(first, _)) = row.first() else { break };
            self.meter.tick(8 * WORK_PER_ENTRY * row.len())?;
            let rule = |(thing, _): &(&Thing, usize)| {
                suggest::rule(&self.layout.matcher(thing.map, thing.first_cell()), Role::Wall, &[])
            };
            let rules: Vec<String> = row.iter().take(MOST_TITLES).map(rule).collect();
            let at = self.layout.maps.locate(self.maze.position(row[0].1));
            let claim =
                format!("the walls of {} around {at} are too small to fill their cells", first.title());
            let remedy = format!(
                "If they stop the player, add this; if not, the same with \"floor\":\n{}",
                rules.join("\n")
            );
            let cells = row.iter().map(|&(_, cell)| cell).collect();
            self.add(first, Matters::IfItChanges(vec![Change::Fill(cells)]), claim, remedy)?;
        }
        Ok(())
    }

    /// Each property that may make a wall, unless the tile under the start has it too.
    fn of_odd_solidity(&mut self) -> Metered<()> {
        let mut by_property = SortedMap::<(&String, &String), Vec<&Element>>::default();
        let is_floor =
            |element: &Element| element.rule.is_none() && matches!(element.role, None | Some(Role::Floor));
        for element in self.all(&is_floor)? {
            if let Some(property) = hints::odd_solidity(&element.thing) {
                by_property.get_or_default(property).push(element);
            }
        }
        for ((name, value), alike) in by_property {
            let cells = self.cells(&alike)?;
            if cells.iter().all(|cell| Some(cell) != self.maze.starts.first()) {
                let matcher = format!("property = {{ {} = {} }}", quoted(name), quoted(value));
                let claim = format!(
                    "the property \"{name}\" of {} was not read, so that is floor",
                    alike[0].thing.title()
                );
                let remedy = format!(
                    "If it makes a wall, add this; if not, the same with \"floor\":\n{}",
                    suggest::rule(&matcher, Role::Wall, &[])
                );
                self.add(&alike[0].thing, Matters::IfItChanges(vec![Change::Fill(cells)]), claim, remedy)?;
            }
        }
        Ok(())
    }
}

/// Takes out the first value, and those that are joined to it by sides or corners.
fn take_touching<T>(by_place: &mut BTreeMap<(usize, Coord), T>) -> Vec<T> {
    let mut taken = Vec::from_iter(by_place.pop_first());
    let mut next = 0;
    while let Some(&((map, (row, column)), _)) = taken.get(next) {
        let around = (-1..=1).flat_map(|down| (-1..=1).map(move |right| (map, (row + down, column + right))));
        taken.extend(around.filter_map(|place| by_place.remove_entry(&place)));
        next += 1;
    }
    taken.into_iter().map(|(_, value)| value).collect()
}
