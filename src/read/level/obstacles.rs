//! The things that were not understood, as the walls that they may be.

use rustc_hash::FxHashSet;

use super::element::{Element, indices_of};
use super::guesses::PossibleWall;
use super::layout::Layout;
use super::suggest::{self, Labels};
use crate::budget::{Meter, Metered};
use crate::maze::{Maze, Position, code};
use crate::read::builtin::{self, Weakness, hints};
use crate::read::raw::{Coord, Oddity, Thing};
use crate::read::rules::Role;
use crate::read::sorted_map::SortedMap;

pub struct Finder<'a> {
    pub elements: &'a [Element<'a>],
    pub labels: &'a Labels,
    pub maze: &'a Maze,
    pub layout: &'a Layout,
    /// The cells that hold more than ground, which a walker must be able to stand on.
    pub occupied: &'a FxHashSet<Position>,
}

/// As in a layer "ground_water".
fn is_weak_floor(element: &Element) -> bool {
    element.is(Role::Floor)
        && element.rule.is_none()
        && !builtin::is_marked_passable(&element.thing)
        && builtin::weakness(&element.thing, Role::Floor) == Some(Weakness::Head)
}

impl Finder<'_> {
    pub fn obstacles(&self, meter: &mut Meter) -> Metered<Vec<PossibleWall>> {
        let starts: FxHashSet<Position> = self.maze.starts().collect();
        let replaced =
            self.elements.iter().filter(|element| element.was_under_start && element.thing.map == 0);
        let replaced: FxHashSet<usize> = replaced.map(|element| element.thing.order).collect();
        let is_on_start = |thing: &&Thing| {
            let mut places = thing.cells.iter().filter_map(|&cell| self.layout.position(thing.map, cell));
            (thing.map == 0 && replaced.contains(&thing.order)) || places.any(|at| starts.contains(&at))
        };
        // By what a rule can match at once: those without a collision shape, and those with one.
        let mut by_title = SortedMap::<(String, Result<String, usize>), [Vec<&Thing>; 2]>::default();
        let may_block = |element: &Element| {
            (element.role.is_none() || is_weak_floor(element))
                && !element.is_arrival
                && !hints::is_no_obstacle(&element.thing)
        };
        for index in indices_of(self.elements, meter, may_block)? {
            let Element { thing, work, .. } = &self.elements[index];
            meter.tick(work + thing.cells.len())?;
            let has_shape = thing.properties.contains_key(Thing::COLLISION_SHAPE);
            by_title.get_or_default((thing.title(), self.labels.general(thing).ok_or(thing.map)))
                [usize::from(has_shape)]
            .push(thing);
        }
        let mut obstacles = Vec::new();
        for ((title, _), groups) in by_title {
            for things in &groups {
                if !things.is_empty() && !things.iter().any(is_on_start) {
                    let matcher = self.labels.matcher(things, self.layout);
                    obstacles.push(self.obstacle(title.clone(), &matcher, things, meter)?);
                }
            }
        }
        let first = self.layout.bounds(0);
        let is_inside = !starts.iter().any(|at| first.is_on_border(first.coord([at.row, at.column])));
        for (_, tiles) in self.layers_of_everything(meter)? {
            let (under, others): (Vec<&Thing>, Vec<&Thing>) = tiles.into_iter().partition(is_on_start);
            if !under.is_empty() && is_inside && self.border_cells(&others) > self.border_cells(&under) {
                let title = format!("each tile of layer \"{}\" but the one under the start", others[0].layer);
                let matcher = suggest::by_tiles_of_map(&others, self.layout).unwrap_or_default();
                obstacles.push(self.obstacle(title, &matcher, &others, meter)?);
            }
        }
        obstacles.retain(|obstacle| !obstacle.cells.is_empty() || !obstacle.edges.is_empty());
        Ok(obstacles)
    }

    /// If nothing at all was read as a wall, the layers of unlabelled tiles, which may hold both floor and walls.
    fn layers_of_everything(&self, meter: &mut Meter) -> Metered<SortedMap<String, Vec<&Thing>>> {
        let mut by_layer = SortedMap::<String, Vec<&Thing>>::default();
        if !self.elements.iter().any(|element| element.is(Role::Wall)) {
            for Element { thing, role, rule, work, .. } in self.elements {
                meter.tick(work + 2 * thing.cells.len())?;
                let is_plain_tile = thing.gid.is_some() && thing.centre.is_none() && thing.labels.is_empty();
                let is_guessed = rule.is_none() && !role.is_some_and(Role::is_active);
                if is_plain_tile && is_guessed && !builtin::is_marked_passable(thing) {
                    by_layer.get_or_default(thing.layer.clone()).push(thing);
                }
            }
        }
        Ok(by_layer)
    }

    fn border_cells(&self, things: &[&Thing]) -> usize {
        let of_one = |thing: &&Thing| {
            thing.cells.iter().filter(|&&cell| self.layout.bounds(thing.map).is_on_border(cell)).count()
        };
        things.iter().map(of_one).sum()
    }

    fn obstacle(
        &self,
        title: String,
        matcher: &str,
        things: &[&Thing],
        meter: &mut Meter,
    ) -> Metered<PossibleWall> {
        let mut cells = Vec::new();
        let mut edges = Vec::new();
        for thing in things {
            let position = |coord: Coord| self.layout.position(thing.map, coord);
            let cell = |coord| position(coord).map(|at| self.maze.cell(at));
            meter.tick(1 + thing.solid_edges().len())?;
            let covered =
                if thing.oddity == Some(Oddity::Small) { &thing.cells } else { thing.solid_cells() };
            for &coord in covered
                .iter()
                .filter(|&&coord| position(coord).is_some_and(|at| !self.occupied.contains(&at)))
            {
                meter.tick(4)?;
                if let Some(cell) = cell(coord).filter(|&cell| self.maze.codes[cell] == code::FLOOR) {
                    meter.push(&mut cells, cell)?;
                }
            }
            for edge in thing.solid_edges().iter().filter_map(|&(a, b)| cell(a).zip(cell(b))) {
                meter.push(&mut edges, edge)?;
            }
        }
        Ok(PossibleWall { title, rule: suggest::rule(matcher, Role::Wall, &[]), cells, edges })
    }
}
