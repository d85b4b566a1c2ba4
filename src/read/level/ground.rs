//! Lays the walls and the floor.

use rustc_hash::FxHashSet;

use super::draft::LevelDraft;
use super::element::{Element, indices_of};
use super::layout::Layout;
use super::map_files::GameMap;
use crate::budget::{Meter, Metered};
use crate::maze::{Cell, Position};
use crate::read::builtin;
use crate::read::raw::CellPair;
use crate::read::rules::Role;

/// What an edge takes in the tables here and in the maze.
const BYTES_PER_EDGE: usize = 256;
const WORK_PER_CELL: usize = 16;

/// The cells that hold more than ground, or that a teleporter leads to.
pub fn occupied(elements: &[Element], layout: &Layout, meter: &mut Meter) -> Metered<FxHashSet<Position>> {
    let mut cells = FxHashSet::default();
    for element in elements.iter().filter(|element| element.role.is_some_and(Role::is_active)) {
        for &coord in element.coords() {
            meter.tick(WORK_PER_CELL)?;
            cells.extend(layout.position(element.thing.map, coord));
        }
        cells.extend(element.target.and_then(|target| layout.position(target.map, target.coord)));
    }
    Ok(cells)
}

/// Makes wall of all that lies between the maps of a game, and between the levels of a world.
pub fn lay_areas(draft: &mut LevelDraft, maps: &[GameMap]) -> Metered<()> {
    if maps.len() == 1 && maps[0].raw.areas.len() < 2 {
        return Ok(());
    }
    for row in 0..draft.layout.height {
        for column in 0..draft.layout.width {
            draft.meter.tick(1)?;
            draft.builder.set((row, column), Cell::Wall);
        }
    }
    for (number, GameMap { raw, .. }) in maps.iter().enumerate() {
        for (index, area) in raw.areas.iter().enumerate() {
            let mut overlaps = false;
            for at in area.coords().filter_map(|coord| draft.layout.position(number, coord)) {
                draft.meter.tick(2)?;
                overlaps |= !draft.builder.is_wall(at);
                draft.builder.set(at, Cell::Floor);
            }
            if overlaps {
                draft.warn(format!(
                    "the level \"{}\" overlaps another, and the walls of both count",
                    raw.area_names[index]
                ))?;
            }
        }
    }
    Ok(())
}

pub fn lay_walls(draft: &mut LevelDraft, elements: &[Element]) -> Metered<()> {
    let layout = draft.layout;
    let occupied = occupied(elements, layout, draft.meter)?;
    let is_wall_switch = |element: &Element| {
        element.is(Role::Switch)
            && element.rule.is_none()
            && (element.is_in_wall || builtin::is_wall_tile(&element.thing))
    };
    for index in
        indices_of(elements, draft.meter, |element| element.is(Role::Wall) || is_wall_switch(element))?
    {
        let wall = &elements[index];
        let map = wall.thing.map;
        // A key on a table can be reached, though the table has a collision shape.
        let is_kept_free =
            |coord| wall.is_shaped && layout.position(map, coord).is_some_and(|at| occupied.contains(&at));
        draft.paint(map, &mut wall.wall_cells().filter(|&coord| !is_kept_free(coord)), Cell::Wall)?;
    }
    lay_thin_walls(draft, elements)?;
    // What a rule puts at one place takes the place of a wall too.
    let is_placed = |element: &Element| {
        element
            .rule
            .is_some_and(|rule| rule.matcher.is_place() && !matches!(rule.is, Role::Wall | Role::Switch))
    };
    for element in elements.iter().filter(|element| is_gap(element) || is_placed(element)) {
        draft.paint(element.thing.map, &mut element.thing.cells.iter().copied(), Cell::Floor)?;
        if let Some(target) = element.target.filter(|_| element.has_target_rule()) {
            draft.paint(target.map, &mut [target.coord].into_iter(), Cell::Floor)?;
        }
    }
    Ok(())
}

/// A door is a gap in a wall, even if it is not locked, and so is each end of a teleporter with a `target`.
fn is_gap(element: &Element) -> bool {
    element.is(Role::Door) || element.has_target_rule() || element.is_arrival
}

fn lay_thin_walls(draft: &mut LevelDraft, elements: &[Element]) -> Metered<()> {
    let walls = elements.iter().filter(|element| element.is(Role::Wall));
    let mut edges = walls.flat_map(|wall| wall.wall_edges().map(|edge| (wall.thing.map, edge))).peekable();
    if edges.peek().is_none() {
        return Ok(());
    }
    let gaps = gaps(elements, draft.meter)?;
    for (map, (a, b)) in edges {
        draft.meter.tick(WORK_PER_CELL)?;
        let (Some(from), Some(to)) = (draft.layout.position(map, a), draft.layout.position(map, b)) else {
            continue;
        };
        if !gaps.contains(&(map, (a, b))) && !draft.builder.is_wall(from) && !draft.builder.is_wall(to) {
            draft.meter.reserve(BYTES_PER_EDGE)?;
            draft.builder.wall_between(from, to);
            draft.has_thin_walls = true;
        }
    }
    Ok(())
}

/// The steps that cross a thin door, or that lie within a wide one, each with its map.
fn gaps(elements: &[Element], meter: &mut Meter) -> Metered<FxHashSet<(usize, CellPair)>> {
    let mut gaps = FxHashSet::default();
    for Element { thing, .. } in
        elements.iter().filter(|element| is_gap(element) && element.thing.centre.is_some())
    {
        let cells = thing.solid_cells();
        let edges = thing.solid_edges();
        meter.reserve((2 * cells.len() + edges.len()) * 2 * size_of::<(usize, CellPair)>())?;
        gaps.extend(edges.iter().map(|&edge| (thing.map, edge)));
        for &(row, column) in cells {
            meter.tick(4 * WORK_PER_CELL)?;
            let inside = [(row + 1, column), (row, column + 1)]
                .into_iter()
                .filter(|next| cells.binary_search(next).is_ok());
            gaps.extend(inside.map(|next| (thing.map, ((row, column), next))));
        }
    }
    Ok(gaps)
}
