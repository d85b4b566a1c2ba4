//! The few shapes of which every graphic form is made.

use tiny_skia::{Path, PathBuilder, Rect};

use super::colour::{self, Colour};
use super::font;
use super::look::{Look, Outline};

pub type Point = (f32, f32);

#[derive(Clone)]
pub enum Shape {
    Fill(Path, Colour),
    Stroke(Path, Colour, f32),
    Text(Text),
}

#[derive(Clone)]
pub struct Text {
    /// The left end of the baseline.
    pub at: Point,
    pub size: f32,
    pub colour: Colour,
    pub is_bold: bool,
    pub text: String,
}

/// Text whose left edge and middle are at a point.
pub fn text((x, y): Point, size: f32, colour: Colour, is_bold: bool, text: &str) -> Shape {
    Shape::Text(Text { at: (x, y + size * font::CAP_HEIGHT / 2.0), size, colour, is_bold, text: text.into() })
}

pub fn label((x, y): Point, size: f32, colour: Colour, label: &str) -> Shape {
    text((x - font::width(label, size) / 2.0, y), size, colour, true, label)
}

pub fn rectangle((x, y): Point, width: f32, height: f32) -> Option<Path> {
    Rect::from_xywh(x, y, width, height).map(PathBuilder::from_rect)
}

pub fn add_polygon(path: &mut PathBuilder, corners: &[Point]) {
    path.move_to(corners[0].0, corners[0].1);
    corners[1..].iter().for_each(|&(x, y)| path.line_to(x, y));
    path.close();
}

/// An outline that is `size` across.
pub fn outline(outline: Outline, (x, y): Point, size: f32) -> Option<Path> {
    let (half, mut path) = (size / 2.0, PathBuilder::new());
    match outline {
        Outline::Disc => path.push_circle(x, y, half),
        Outline::Square => return rectangle((x - half, y - half), size, size),
        Outline::Diamond => add_polygon(
            &mut path,
            &[(x, y - half * 1.2), (x + half * 1.2, y), (x, y + half * 1.2), (x - half * 1.2, y)],
        ),
        Outline::Bare => {}
    }
    path.finish()
}

pub fn marker(look: &Look, centre: Point, size: f32) -> Vec<Shape> {
    let mut shapes = Vec::new();
    if let Some(path) = outline(look.outline, centre, size) {
        let rim = if look.colour == colour::INK { colour::PAPER } else { colour::INK };
        shapes.extend([
            Shape::Fill(path.clone(), look.colour),
            Shape::Stroke(path, rim, (size / 18.0).max(0.8)),
        ]);
    }
    let ink = if look.outline == Outline::Bare { look.colour } else { look.colour.contrast() };
    // Where a terminal needs two characters, a picture has a sign.
    let sign = [("^^", "▲"), ("vv", "▼"), ("<<", "◀"), (">>", "▶"), (">|", "◎"), ("$-", "$")]
        .into_iter()
        .find(|pair| pair.0 == look.text);
    let text = sign.map_or(look.text.as_str(), |pair| pair.1);
    let share = if sign.is_some() && text != "$" {
        1.05
    } else if text.chars().count() > 1 {
        0.6
    } else {
        0.8
    };
    shapes.extend((size >= 7.0).then(|| label(centre, size * share, ink, text)));
    shapes
}

/// A ring around a cell that stops the walker.
pub fn alarm(centre: Point, size: f32) -> Option<Shape> {
    outline(Outline::Disc, centre, size * 1.6)
        .map(|path| Shape::Stroke(path, colour::ALARM, (size / 7.0).max(1.5)))
}

/// A pick-up's number.
pub fn badge(number: usize, centre: Point, size: f32, colour: Colour) -> Vec<Shape> {
    let (digits, path) = (number.to_string(), outline(Outline::Disc, centre, size));
    let disc = path
        .into_iter()
        .flat_map(|path| [Shape::Fill(path.clone(), colour::PAPER), Shape::Stroke(path, colour, size / 9.0)]);
    disc.chain([label(
        centre,
        size * if digits.len() > 1 { 1.25 / digits.len() as f32 } else { 0.78 },
        colour::INK,
        &digits,
    )])
    .collect()
}
