//! The cells that an object's outline covers. All coordinates here are `(x, y)`, in cells.

use std::ops::Range;

use super::area::{Coord, Point, whole};
use super::level::RawLevel;
use super::raster::{centres, extent, rasterise, segments};
use super::thing::{Oddity, Thing};
use crate::budget::Meter;
use crate::read::text::ParseError;

pub fn rectangle((x, y): Point, (width, height): Point) -> Vec<Point> {
    vec![(x, y), (x + width, y), (x + width, y + height), (x, y + height)]
}

/// Sets an object's cells to those whose centres are inside an outline. Where it is too thin to hold any,
/// or is an open line, they are those that it runs through.
pub fn cover(
    thing: &mut Thing,
    outline: &[Point],
    is_closed: bool,
    raw: &mut RawLevel,
    meter: &mut Meter,
) -> Result<(), ParseError> {
    let across = extent(outline, |point| point.0);
    let down = extent(outline, |point| point.1);
    let centre = (whole(down.0.midpoint(down.1)), whole(across.0.midpoint(across.1)));
    let footprint = rasterise(outline, is_closed, raw, meter)?;
    let rows = centres(down);
    let columns = centres(across);
    thing.centre = Some(centre);
    if is_closed && !footprint.cells.is_empty() {
        if footprint.edges.is_empty() {
            thing.cells = footprint.cells;
            return Ok(());
        }
        meter.grow(&mut thing.cells, footprint.cells.len())?;
        thing.cells.extend(&footprint.cells);
    } else if is_closed && (rows.is_empty() || columns.is_empty()) {
        let or_middle =
            |range: Range<i32>, middle: i32| if range.is_empty() { middle..middle + 1 } else { range };
        let rows = or_middle(rows, centre.0);
        let columns = or_middle(columns, centre.1);
        meter.grow(&mut thing.cells, rows.len() * columns.len())?;
        thing.cells.extend(rows.flat_map(|row| columns.clone().map(move |column| (row, column))));
    } else {
        thing.cells = cells_along(outline, is_closed, raw, meter)?;
    }
    if thing.cells.is_empty() {
        thing.cells.push(centre);
    }
    let is_short = |(low, high): Point| high - low < 0.5;
    if footprint.cells.is_empty()
        && !footprint.edges.is_empty()
        && is_short(extent(outline, |point| point.0))
        && is_short(extent(outline, |point| point.1))
    {
        thing.oddity.get_or_insert(Oddity::Small);
    }
    thing.footprint = Some(footprint).filter(|footprint| !footprint.is_empty());
    Ok(())
}

fn cells_along(
    outline: &[Point],
    is_closed: bool,
    raw: &mut RawLevel,
    meter: &mut Meter,
) -> Result<Vec<Coord>, ParseError> {
    let mut cells = Vec::new();
    for (a, b) in segments(outline, is_closed) {
        let steps = (2.0 * (b.0 - a.0).abs().max((b.1 - a.1).abs())).ceil().max(1.0);
        raw.count_placed(steps as usize, meter)?;
        meter.grow(&mut cells, steps as usize + 1)?;
        let along = (0..=steps as usize).map(|step| step as f64 / steps);
        cells.extend(along.map(|share| (whole(a.1 + share * (b.1 - a.1)), whole(a.0 + share * (b.0 - a.0)))));
    }
    cells.sort_unstable();
    cells.dedup();
    Ok(cells)
}
