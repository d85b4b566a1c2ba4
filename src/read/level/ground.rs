//! Lays the walls and the floor.

use rustc_hash::FxHashSet;

use super::draft::LevelDraft;
use super::element::{Element, indices_of};
use crate::budget::{Meter, Metered};
use crate::maze::Cell;
use crate::read::builtin;
use crate::read::raw::{Area, CellPair, Coord};
use crate::read::rules::Role;
use crate::read::text::ParseError;

/// What an edge takes in the tables here and in the maze.
const BYTES_PER_EDGE: usize = 160;
const WORK_PER_CELL: usize = 16;

/// The cells that hold more than ground, or that a teleporter leads to.
pub fn occupied(elements: &[Element], meter: &mut Meter) -> Metered<FxHashSet<Coord>> {
    let mut cells = FxHashSet::default();
    for element in elements.iter().filter(|element| element.role.is_some_and(Role::is_active)) {
        for coord in element.coords().iter().copied().chain(element.target) {
            meter.tick(WORK_PER_CELL)?;
            cells.insert(coord);
        }
    }
    Ok(cells)
}

/// Makes wall of all that lies between the levels of a world.
pub fn lay_areas(draft: &mut LevelDraft, areas: &[Area], names: &[String]) -> Result<(), ParseError> {
    if areas.len() < 2 {
        return Ok(());
    }
    draft.paint(draft.bounds.coords(), Cell::Wall)?;
    for (area, name) in areas.iter().zip(names) {
        let mut overlaps = false;
        for at in area.coords().filter_map(|coord| draft.bounds.position(coord)) {
            draft.meter.tick(2)?;
            overlaps |= !draft.builder.is_wall(at);
            draft.builder.set(at, Cell::Floor);
        }
        if overlaps {
            draft.warn(format!("the level \"{name}\" overlaps another, and the walls of both count"))?;
        }
    }
    Ok(())
}

pub fn lay_walls(draft: &mut LevelDraft, elements: &[Element]) -> Result<(), ParseError> {
    let occupied = occupied(elements, draft.meter)?;
    let is_wall_switch = |element: &Element| {
        element.is(Role::Switch) && element.rule.is_none() && builtin::is_wall_tile(&element.thing)
    };
    for index in
        indices_of(elements, draft.meter, |element| element.is(Role::Wall) || is_wall_switch(element))?
    {
        let wall = &elements[index];
        // A key on a table can be reached, though the table has a collision shape.
        let is_kept_free = |coord: &Coord| wall.is_shaped && occupied.contains(coord);
        draft.paint(wall.wall_cells().filter(|coord| !is_kept_free(coord)), Cell::Wall)?;
    }
    lay_thin_walls(draft, elements)?;
    // A door is a gap in a wall, even if it is not locked; so is what a rule puts at one place.
    let clears = |element: &&Element| match element.rule.filter(|rule| rule.matcher.is_place()) {
        Some(rule) if !element.is(Role::Door) => !matches!(rule.is, Role::Wall | Role::Switch),
        _ => element.is(Role::Door),
    };
    for element in elements.iter().filter(clears) {
        draft.paint(element.thing.cells.iter().copied(), Cell::Floor)?;
    }
    Ok(())
}

fn lay_thin_walls(draft: &mut LevelDraft, elements: &[Element]) -> Result<(), ParseError> {
    let walls = elements.iter().filter(|element| element.is(Role::Wall));
    let mut edges = walls.flat_map(Element::wall_edges).peekable();
    if edges.peek().is_none() {
        return Ok(());
    }
    let gaps = gaps(elements, draft.meter)?;
    for (a, b) in edges {
        draft.meter.tick(WORK_PER_CELL)?;
        let (Some(from), Some(to)) = (draft.bounds.position(a), draft.bounds.position(b)) else { continue };
        if !gaps.contains(&(a, b)) && !draft.builder.is_wall(from) && !draft.builder.is_wall(to) {
            draft.meter.reserve(BYTES_PER_EDGE)?;
            draft.builder.wall_between(from, to);
            draft.has_thin_walls = true;
        }
    }
    Ok(())
}

/// The steps that cross a thin door, or that lie within a wide one.
fn gaps(elements: &[Element], meter: &mut Meter) -> Metered<FxHashSet<CellPair>> {
    let mut gaps = FxHashSet::default();
    for door in elements.iter().filter(|element| element.is(Role::Door) && element.thing.centre.is_some()) {
        let cells = door.thing.solid_cells();
        let edges = door.thing.solid_edges();
        meter.reserve((2 * cells.len() + edges.len()) * 2 * size_of::<CellPair>())?;
        gaps.extend(edges);
        for &(row, column) in cells {
            meter.tick(4 * WORK_PER_CELL)?;
            let inside = [(row + 1, column), (row, column + 1)]
                .into_iter()
                .filter(|next| cells.binary_search(next).is_ok());
            gaps.extend(inside.map(|next| ((row, column), next)));
        }
    }
    Ok(gaps)
}
