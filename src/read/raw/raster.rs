//! Rasterises an outline into its footprint. Points are `(x, y)`, in cells.

use std::ops::Range;

use super::area::{Coord, Point, whole};
use super::footprint::{CellPair, Footprint};
use super::level::RawLevel;
use crate::budget::Meter;
use crate::maze::order;
use crate::read::text::ParseError;

/// Steps are tested this far from the centres, so that none passes through a corner or slips along a line.
const NUDGE: Point = (1.0e-6, 1.7e-7);
/// A line that passes this near to a centre runs through it.
const TOLERANCE: f64 = 1e-4;
const WORK_PER_SEGMENT: usize = 16;

pub fn rasterise(
    outline: &[Point],
    is_closed: bool,
    raw: &mut RawLevel,
    meter: &mut Meter,
) -> Result<Footprint, ParseError> {
    let mut footprint = Footprint::default();
    if is_closed {
        footprint.cells = centres_inside(outline, raw, meter)?;
    }
    for (a, b) in segments(outline, is_closed) {
        let nudged = |(x, y): Point| (x - NUDGE.0, y - NUDGE.1);
        let a = nudged(a);
        let b = nudged(b);
        let count = centres((a.0, b.0)).len() + centres((a.1, b.1)).len();
        meter.tick(WORK_PER_SEGMENT)?;
        raw.count_placed(count, meter)?;
        meter.grow(&mut footprint.edges, count)?;
        for (row, x) in crossings(a, b) {
            let left = whole(x - 0.5);
            footprint.edges.push(((row, left), (row, left + 1)));
        }
        for (column, y) in crossings((a.1, a.0), (b.1, b.0)) {
            let above = whole(y - 0.5);
            footprint.edges.push(((above, column), (above + 1, column)));
        }
        if !is_closed {
            let on_rows = crossings(a, b).map(|(row, x)| (x, f64::from(row) + 0.5));
            let on_columns =
                crossings((a.1, a.0), (b.1, b.0)).map(|(column, y)| (f64::from(column) + 0.5, y));
            meter.grow(&mut footprint.cells, count + 2)?;
            footprint.cells.extend(on_rows.chain(on_columns).chain([a, b]).filter_map(cell_centred_at));
        }
    }
    footprint.tidy();
    meter.release((footprint.edges.capacity() - footprint.edges.len()) * size_of::<CellPair>());
    footprint.edges.shrink_to_fit();
    Ok(footprint)
}

pub fn segments(outline: &[Point], is_closed: bool) -> impl Iterator<Item = (Point, Point)> {
    let count = outline.len().saturating_sub(usize::from(!is_closed));
    outline.iter().copied().zip(outline.iter().copied().cycle().skip(1)).take(count)
}

/// The least and the greatest of one coordinate.
pub fn extent(outline: &[Point], axis: fn(&Point) -> f64) -> Point {
    outline
        .iter()
        .map(axis)
        .fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)))
}

/// The rows or columns whose centres lie from the lower of two coordinates up to, but not at, the higher.
pub fn centres((a, b): Point) -> Range<i32> {
    whole((a.min(b) - 0.5).ceil())..whole((a.max(b) - 0.5).ceil())
}

/// Each row whose centre line a segment crosses, with the `x` at which it does.
fn crossings(a: Point, b: Point) -> impl Iterator<Item = (i32, f64)> {
    centres((a.1, b.1)).map(move |row| (row, a.0 + (f64::from(row) + 0.5 - a.1) / (b.1 - a.1) * (b.0 - a.0)))
}

fn cell_centred_at((x, y): Point) -> Option<Coord> {
    let is_central = |value: f64| (value - value.floor() - 0.5).abs() < TOLERANCE;
    (is_central(x) && is_central(y)).then(|| (whole(y), whole(x)))
}

/// A scanline fill by the even-odd rule.
fn centres_inside(
    outline: &[Point],
    raw: &mut RawLevel,
    meter: &mut Meter,
) -> Result<Vec<Coord>, ParseError> {
    let rows = centres(extent(outline, |point| point.1));
    let columns = centres(extent(outline, |point| point.0));
    raw.count_placed((rows.len() + 1).saturating_mul(columns.len() + outline.len()), meter)?;
    let mut cells = Vec::new();
    meter.grow(&mut cells, rows.len() * columns.len())?;
    for (row, y) in rows.map(|row| (row, f64::from(row) + 0.5)) {
        meter.tick(columns.len() + outline.len())?;
        let crossing = segments(outline, true).filter(|(a, b)| (a.1 <= y) != (b.1 <= y));
        let mut xs: Vec<f64> = crossing.map(|(a, b)| a.0 + (y - a.1) / (b.1 - a.1) * (b.0 - a.0)).collect();
        order::sort_by(&mut xs, f64::total_cmp);
        for span in xs.chunks_exact(2).map(|pair| centres((pair[0], pair[1]))) {
            cells.extend(
                (span.start.max(columns.start)..span.end.min(columns.end)).map(|column| (row, column)),
            );
        }
    }
    Ok(cells)
}
