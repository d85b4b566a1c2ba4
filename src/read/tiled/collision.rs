//! The shapes that Tiled's collision editor gives a tile.

use serde_json::Value;

use super::geometry::Geometry;
use super::tilesets::TilesetTile;
use crate::budget::Meter;
use crate::read::json::Lenient;
use crate::read::raw::{Footprint, Point, RawLevel, rasterise};
use crate::read::text::ParseError;

const WORK_PER_POINT: usize = 32;

/// What the shapes of a tile in a layer block, if it lies on the cell `(0, 0)`. `number` has its flips.
pub fn footprint(
    tile: &TilesetTile,
    number: u32,
    grid: Geometry,
    raw: &mut RawLevel,
    meter: &mut Meter,
) -> Result<Footprint, ParseError> {
    let mut all = Footprint::default();
    for shape in tile.shapes() {
        let size = (shape.number("width"), shape.number("height"));
        let (outline, is_closed) = Geometry::PIXELS.shape_outline(size, shape, shape.number("rotation"));
        meter.tick(WORK_PER_POINT * outline.len())?;
        if outline.iter().all(|&point| point == outline[0]) {
            continue;
        }
        if grid.is_isometric {
            // The shape outlines a picture that stands upright, and not the ground under it.
            return Ok(Footprint { cells: vec![(0, 0)], edges: Vec::new() });
        }
        let place = |point: Point| in_cell(point, shape, tile, number, grid);
        all.add(rasterise(&outline.into_iter().map(place).collect::<Vec<_>>(), is_closed, raw, meter)?);
    }
    all.tidy();
    Ok(all)
}

/// A picture stands on the bottom left corner of its cell.
fn in_cell((x, y): Point, shape: &Value, tile: &TilesetTile, number: u32, grid: Geometry) -> Point {
    let has_flag = |bit: u32| number >> bit & 1 == 1;
    let or_grid = |of_tile: f64, of_grid: f64| if of_tile > 0.0 { of_tile } else { of_grid };
    let mut x = x + shape.number("x");
    let mut y = y + shape.number("y");
    let mut width = or_grid(tile.size().0, grid.tile.0);
    let mut height = or_grid(tile.size().1, grid.tile.1);
    if has_flag(29) {
        (x, y, width, height) = (y, x, height, width);
    }
    let x = if has_flag(31) { width - x } else { x };
    let y = if has_flag(30) { height - y } else { y };
    if tile.set.text("tilerendersize") == "grid" {
        return (x / width, y / height);
    }
    (x / grid.tile.0, 1.0 + (y - height) / grid.tile.1)
}
