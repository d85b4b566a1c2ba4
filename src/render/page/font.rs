//! Letters as outlines, from the typeface Hack, so that no picture depends on an installed font.

use std::sync::LazyLock;

use tiny_skia::{Path, PathBuilder, Transform};
use ttf_parser::{Face, OutlineBuilder};

/// Every letter is this wide, and capitals this tall, as shares of the size.
pub const ADVANCE: f32 = 0.602;
pub const CAP_HEIGHT: f32 = 0.72;
/// Outlines are this many units to the size.
pub const UNITS: f32 = 200.0;
/// The width of the line around a bold letter, in those units.
pub const BOLD: f32 = 7.0;

static FACE: LazyLock<Option<Face<'static>>> =
    LazyLock::new(|| Face::parse(epaint_default_fonts::HACK_REGULAR, 0).ok());

struct Pen(PathBuilder);

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}

/// A letter's outline from the left end of its baseline; `?` if the typeface lacks it, and `None` for a blank.
pub fn outline(character: char) -> Option<Path> {
    let face = FACE.as_ref()?;
    let mut pen = Pen(PathBuilder::new());
    face.outline_glyph(face.glyph_index(character).or_else(|| face.glyph_index('?'))?, &mut pen)?;
    let scale = UNITS / f32::from(face.units_per_em());
    pen.0.finish()?.transform(Transform::from_scale(scale, -scale))
}

pub fn width(text: &str, size: f32) -> f32 {
    text.chars().count() as f32 * ADVANCE * size
}
