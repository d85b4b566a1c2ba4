//! Where Tiled's objects lie on the grid, and which way its tiles face.

use std::f64::consts::TAU;

use serde_json::Value;

use crate::read::json::Lenient;
use crate::read::raw::{Orientation, Point, outline};

/// How a map's cells lie on the screen.
#[derive(Clone, Copy)]
pub struct Geometry {
    /// A cell's width and height on the screen.
    pub tile: Point,
    pub is_isometric: bool,
    /// In an oblique map, the pixels by which each row is moved right, and each column down.
    pub skew: Point,
}

impl Geometry {
    /// That of the shapes within a tile.
    pub const PIXELS: Self = Self { tile: (1.0, 1.0), is_isometric: false, skew: (0.0, 0.0) };

    /// From the units of objects to cells.
    pub fn in_cells(self, (x, y): Point) -> Point {
        (x / if self.is_isometric { self.tile.1 } else { self.tile.0 }, y / self.tile.1)
    }

    fn project(self, (x, y): Point) -> Point {
        let (x, y) = if self.is_isometric { ((x - y) / 2.0, (x + y) / 2.0) } else { (x, y) };
        (x * self.tile.0, y * self.tile.1)
    }

    /// From pixels on the screen to cells.
    fn unproject(self, (x, y): Point) -> Point {
        let x = x / self.tile.0;
        let y = y / self.tile.1;
        if self.is_isometric { (y + x, y - x) } else { (x, y) }
    }

    /// A layer's offset, which is on the screen, in cells.
    pub fn offset_in_cells(self, (x, y): Point) -> Point {
        let (width, height) = self.tile;
        let (right, down) = self.skew;
        let determinant = width * height - right * down;
        if self.skew == (0.0, 0.0) || determinant == 0.0 {
            return self.unproject((x, y));
        }
        ((x * height - y * right) / determinant, (y * width - x * down) / determinant)
    }

    /// What becomes of a tile's directions under the flags of its number, and a rotation in degrees.
    pub fn orientation(self, tile: u32, rotation: f64) -> Orientation {
        let square = Self { tile: (1.0, 1.0), ..self };
        let sign = |bit: u32| 1.0 - 2.0 * f64::from(tile >> bit & 1);
        Orientation::new(|way| {
            let (x, y) = square.project(way);
            let (x, y) = if tile >> 29 & 1 == 1 { (y, x) } else { (x, y) };
            square.unproject(rotated((x * sign(31), y * sign(30)), rotation))
        })
    }

    /// A tile object's outline, in cells from its position.
    pub fn tile_outline(self, size: Point, alignment: &str, rotation: f64) -> Vec<Point> {
        let share = |low: &str, high: &str| match (alignment.contains(low), alignment.contains(high)) {
            (true, _) => 0.0,
            (_, true) => 1.0,
            _ => 0.5,
        };
        let anchor = match alignment {
            "" | "unspecified" => (if self.is_isometric { 0.5 } else { 0.0 }, 1.0),
            _ => (share("left", "right"), share("top", "bottom")),
        };
        let corner = (-anchor.0 * size.0, -anchor.1 * size.1);
        let place = |point: Point| self.unproject(rotated(point, rotation));
        if self.is_isometric {
            // The picture stands upright on the cell at its foot, whatever its size.
            let (x, y) = place((corner.0 + size.0 / 2.0, corner.1 + size.1 - self.tile.1 / 2.0));
            outline::rectangle((x - 0.5, y - 0.5), (1.0, 1.0))
        } else {
            outline::rectangle(corner, size).into_iter().map(place).collect()
        }
    }

    /// Any other object's outline, in cells from its position, and whether it is closed.
    pub fn shape_outline(self, size: Point, object: &Value, rotation: f64) -> (Vec<Point>, bool) {
        let points = |name: &str| -> Vec<Point> {
            let list = object.list(name).iter();
            list.map(|point| (point.number("x"), point.number("y"))).collect()
        };
        let (shape, is_closed) = match (points("polygon"), points("polyline")) {
            (polygon, _) if !polygon.is_empty() => (polygon, true),
            (_, line) if !line.is_empty() => (line, false),
            _ if has_shape(object, "ellipse") => (rounded(size, size), true),
            _ if has_shape(object, "capsule") => {
                (rounded(size, (size.0.min(size.1), size.0.min(size.1))), true)
            }
            _ => (outline::rectangle((0.0, 0.0), size), true),
        };
        let place = |point: Point| match self.in_cells(point) {
            cells if rotation == 0.0 => cells,
            cells => self.unproject(rotated(self.project(cells), rotation)),
        };
        (shape.into_iter().map(place).collect(), is_closed)
    }
}

pub fn has_shape(object: &Value, name: &str) -> bool {
    !matches!(object[name], Value::Null | Value::Bool(false))
}

fn rotated((x, y): Point, degrees: f64) -> Point {
    let (sin, cos) = degrees.to_radians().sin_cos();
    (x * cos - y * sin, x * sin + y * cos)
}

/// A rectangle whose corners are the quarters of an ellipse of the size `round`.
fn rounded(size: Point, round: Point) -> Vec<Point> {
    let along =
        |side: f64, round: f64, share: f64| (side + (side - round).copysign(share) + round * share) / 2.0;
    let on_circle = (0..48).map(|step| ((f64::from(step) + 0.5) / 48.0 * TAU).sin_cos());
    on_circle.map(|(x, y)| (along(size.0, round.0, x), along(size.1, round.1, y))).collect()
}
