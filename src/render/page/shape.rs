//! The few shapes of which every graphic form is made.

use tiny_skia::{Path, PathBuilder, PathSegment, Rect};

use super::font;
use crate::budget::{Meter, Metered};
use crate::render::colour::{self, Colour};
use crate::render::icon::{Backdrop, Icon};

pub type PagePoint = (f32, f32);

#[derive(Clone)]
pub enum PageShape {
    Fill(Path, Colour),
    Stroke(Path, Colour, f32),
    Text(Text),
}

#[derive(Clone)]
pub struct Text {
    /// The left end of the baseline.
    pub at: PagePoint,
    pub size: f32,
    pub colour: Colour,
    pub is_bold: bool,
    pub text: String,
}

impl PageShape {
    /// A rectangle outside of which it paints nothing.
    pub fn bounds(&self) -> Option<Rect> {
        match self {
            Self::Fill(path, _) => path.bounds().outset(1.0, 1.0),
            Self::Stroke(path, _, width) => path.bounds().outset(width + 1.0, width + 1.0),
            Self::Text(Text { at: (x, y), size, text, .. }) => {
                Rect::from_ltrb(*x, y - size, x + font::width(text, *size), *y)?.outset(*size, *size)
            }
        }
    }

    /// Counts what it has on the heap, with the room that its vectors may have to spare.
    pub fn charge(&self, meter: &mut Meter) -> Metered<()> {
        let bytes = match self {
            Self::Fill(path, _) | Self::Stroke(path, ..) => {
                64 + 2 * (size_of_val(path.points()) + path.len())
            }
            Self::Text(text) => 32 + text.text.len(),
        };
        meter.tick(bytes / 4)?;
        meter.reserve(bytes)
    }
}

/// Appends shapes to a list, on the account.
pub fn add(
    list: &mut Vec<PageShape>,
    shapes: impl IntoIterator<Item = PageShape>,
    meter: &mut Meter,
) -> Metered<()> {
    for shape in shapes {
        shape.charge(meter)?;
        meter.push(list, shape)?;
    }
    Ok(())
}

/// Text whose left edge and middle are at a point.
pub fn text((x, y): PagePoint, size: f32, colour: Colour, is_bold: bool, text: &str) -> PageShape {
    PageShape::Text(Text {
        at: (x, y + size * font::CAP_HEIGHT / 2.0),
        size,
        colour,
        is_bold,
        text: text.into(),
    })
}

pub fn label((x, y): PagePoint, size: f32, colour: Colour, label: &str) -> PageShape {
    text((x - font::width(label, size) / 2.0, y), size, colour, true, label)
}

pub fn rectangle((x, y): PagePoint, width: f32, height: f32) -> Option<Path> {
    Rect::from_xywh(x, y, width, height).map(path_of)
}

pub fn path_of(rectangle: Rect) -> Path {
    PathBuilder::from_rect(rectangle)
}

pub fn add_polygon(path: &mut PathBuilder, corners: &[PagePoint]) {
    path.move_to(corners[0].0, corners[0].1);
    for &(x, y) in &corners[1..] {
        path.line_to(x, y);
    }
    path.close();
}

/// The outline of a backdrop that is `size` across.
pub fn outline(backdrop: Backdrop, (x, y): PagePoint, size: f32) -> Option<Path> {
    let half = size / 2.0;
    let mut path = PathBuilder::new();
    match backdrop {
        Backdrop::Disc => path.push_circle(x, y, half),
        Backdrop::Square => return rectangle((x - half, y - half), size, size),
        Backdrop::Diamond => add_polygon(
            &mut path,
            &[(x, y - half * 1.2), (x + half * 1.2, y), (x, y + half * 1.2), (x - half * 1.2, y)],
        ),
        Backdrop::None => {}
    }
    path.finish()
}

pub fn icon(icon: &Icon, (x, y): PagePoint, size: f32) -> Vec<PageShape> {
    let mut shapes = Vec::new();
    let band_height = if icon.band.is_empty() { 0.0 } else { size * 0.26 };
    if let Some(path) = outline(icon.backdrop, (x, y), size) {
        shapes.push(PageShape::Fill(path.clone(), icon.colour));
        let left = x - size / 2.0;
        let top = y + size / 2.0 - band_height;
        let width = size / icon.band.len() as f32;
        for (index, &colour) in icon.band.iter().enumerate() {
            let part = rectangle((left + index as f32 * width, top), width, band_height);
            shapes.extend(part.map(|path| PageShape::Fill(path, colour)));
        }
        let is_dark = icon.colour.distance(colour::TEXT) < 64 * 64;
        let rim = if is_dark { colour::BACKGROUND } else { colour::TEXT };
        shapes.push(PageShape::Stroke(path, rim, (size / 18.0).max(0.8)));
    }
    let text_colour = if icon.backdrop == Backdrop::None { icon.colour } else { icon.colour.contrast() };
    let share = match icon.label.chars().count() {
        1 if icon.label.is_ascii() => 0.8,
        1 => 1.05,
        2 => 0.6,
        count => 1.5 / count as f32,
    };
    shapes.extend(
        (size >= 7.0).then(|| label((x, y - band_height / 2.0), size * share, text_colour, &icon.label)),
    );
    shapes
}

/// A ring around a cell that stops the walker.
pub fn highlight(centre: PagePoint, size: f32) -> Option<PageShape> {
    outline(Backdrop::Disc, centre, size * 1.6)
        .map(|path| PageShape::Stroke(path, colour::HIGHLIGHT, (size / 7.0).max(1.5)))
}

/// A pick-up's number.
pub fn badge(number: usize, centre: PagePoint, size: f32, colour: Colour) -> Vec<PageShape> {
    let digits = number.to_string();
    let path = outline(Backdrop::Disc, centre, size);
    let disc = path.into_iter().flat_map(|path| {
        [PageShape::Fill(path.clone(), colour::BACKGROUND), PageShape::Stroke(path, colour, size / 9.0)]
    });
    disc.chain([label(
        centre,
        size * if digits.len() > 1 { 1.25 / digits.len() as f32 } else { 0.78 },
        colour::TEXT,
        &digits,
    )])
    .collect()
}

/// Calls `write` with each command of a path, as SVG spells it, and with its points.
pub fn for_each_command(
    path: &Path,
    mut write: impl FnMut(&str, &[tiny_skia::Point]) -> Metered<()>,
) -> Metered<()> {
    path.segments().try_for_each(|segment| match segment {
        PathSegment::MoveTo(to) => write("M", &[to]),
        PathSegment::LineTo(to) => write("L", &[to]),
        PathSegment::QuadTo(a, to) => write("Q", &[a, to]),
        PathSegment::CubicTo(a, b, to) => write("C", &[a, b, to]),
        PathSegment::Close => write("z", &[]),
    })
}
