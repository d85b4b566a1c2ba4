//! The pixels of a rectangle of a page, and the painting of cells and shapes on them.

use rustc_hash::FxHashMap;
use tiny_skia::{FillRule, IntRect, LineCap, LineJoin, Paint, Path, Pixmap, Stroke, Transform};

use crate::budget::{Meter, Metered, StopReason};
use crate::maze::Position;
use crate::render::colour::{self, Colour};
use crate::render::page::shape::{PageShape, Text};
use crate::render::page::{FillGrid, Page, font};

const PIXELS_IN_A_BAND: u32 = 1 << 19;

pub struct Canvas {
    area: IntRect,
    pixmap: Pixmap,
    letters: FxHashMap<char, Option<Path>>,
}

/// Cuts an area into bands of whole rows, from the top, so that all its pixels need not be held at once.
pub fn bands(area: IntRect) -> impl Iterator<Item = IntRect> {
    let rows = (PIXELS_IN_A_BAND / area.width()).max(1);
    let band = move |top| IntRect::from_xywh(area.x(), top, area.width(), rows)?.intersect(&area);
    (area.top()..area.bottom()).step_by(rows as usize).filter_map(band)
}

/// The whole of a page, up to `longest_side` pixels a side.
pub fn area_of(page: &Page, longest_side: u32) -> IntRect {
    IntRect::from_xywh(0, 0, page.width.min(longest_side), page.height.min(longest_side))
        .expect("a page has a size")
}

impl Canvas {
    /// An area of the page with its cells, and nothing on them. It stays on the account.
    pub fn of(page: &Page, area: IntRect, meter: &mut Meter) -> Metered<Self> {
        let mut data = allocate(area, meter)?;
        for band in bands(area) {
            let bytes = 4 * (band.width() * band.height()) as usize;
            meter.tick(bytes / 16)?;
            data.resize(data.len() + bytes, colour::BACKGROUND.0[0]);
        }
        let mut canvas = Self::new(area, data)?;
        meter.tick(page.grids.len())?;
        for grid in &page.grids {
            canvas.fill_grid(page, grid, meter)?;
        }
        Ok(canvas)
    }

    /// A copy of an area that lies within this one.
    pub fn part(&self, area: IntRect, meter: &mut Meter) -> Metered<Self> {
        let mut data = allocate(area, meter)?;
        let left = (area.x() - self.area.x()) as usize;
        let top = (area.y() - self.area.y()) as usize;
        for row in
            self.pixmap.data().chunks(4 * self.area.width() as usize).skip(top).take(area.height() as usize)
        {
            data.extend_from_slice(&row[4 * left..][..4 * area.width() as usize]);
        }
        Self::new(area, data)
    }

    fn new(area: IntRect, data: Vec<u8>) -> Metered<Self> {
        let pixmap = Pixmap::from_vec(data, area.size()).ok_or(StopReason::Memory)?;
        Ok(Self { area, pixmap, letters: FxHashMap::default() })
    }

    /// Row by row.
    pub fn pixels(&self) -> impl Iterator<Item = Colour> {
        self.pixmap.data().as_chunks::<4>().0.iter().map(|&[red, green, blue, _]| Colour([red, green, blue]))
    }

    fn fill_grid(&mut self, page: &Page, grid: &FillGrid, meter: &mut Meter) -> Metered<()> {
        let side = page.cell_size as usize;
        let row_at = |y: i32| (y as usize).saturating_sub(grid.corner.1 as usize) / side;
        let rows = row_at(self.area.top())..=row_at(self.area.bottom());
        for (row, fills) in rows.clone().zip(grid.fills.chunks(grid.columns).skip(*rows.start())) {
            meter.tick(fills.len() * side)?;
            for (column, &fill) in fills.iter().enumerate() {
                self.fill_cell(page, grid, Position { row, column }, page.palette[usize::from(fill)]);
            }
        }
        Ok(())
    }

    #[inline]
    pub fn fill_cell(
        &mut self,
        page: &Page,
        grid: &FillGrid,
        at: Position,
        Colour([red, green, blue]): Colour,
    ) {
        let side = page.cell_size as usize;
        let width = self.area.width() as usize;
        // The pixels of a cell that are on the canvas, along one axis.
        let span = |start: usize, origin: i32, length: usize| {
            let clip = |place: usize| place.saturating_sub(origin as usize).min(length);
            clip(start)..clip(start + side)
        };
        let columns = span(grid.corner.0 as usize + at.column * side, self.area.x(), width);
        let rows = span(grid.corner.1 as usize + at.row * side, self.area.y(), self.area.height() as usize);
        let pixels = self.pixmap.data_mut().as_chunks_mut::<4>().0;
        for y in rows {
            pixels[y * width..][columns.clone()].fill([red, green, blue, 255]);
        }
    }

    pub fn draw<'a>(
        &mut self,
        shapes: impl IntoIterator<Item = &'a PageShape>,
        meter: &mut Meter,
    ) -> Metered<()> {
        let area = self.area.to_rect();
        let view = Transform::from_translate(-self.area.x() as f32, -self.area.y() as f32);
        for shape in shapes {
            meter.tick(4)?;
            if shape.bounds().is_some_and(|bounds| bounds.intersect(&area).is_none()) {
                continue;
            }
            match shape {
                PageShape::Fill(path, colour) => {
                    meter.tick(work(path))?;
                    self.pixmap.fill_path(path, &paint(*colour), FillRule::Winding, view, None);
                }
                PageShape::Stroke(path, colour, width) => {
                    meter.tick(work(path))?;
                    self.pixmap.stroke_path(path, &paint(*colour), &stroke(*width), view, None);
                }
                PageShape::Text(text) => self.draw_text(text, view, meter)?,
            }
        }
        Ok(())
    }

    fn draw_text(&mut self, text: &Text, view: Transform, meter: &mut Meter) -> Metered<()> {
        let paint = paint(text.colour);
        let scale = text.size / font::UNITS;
        for (index, character) in text.text.chars().enumerate() {
            let Some(path) = self.letters.entry(character).or_insert_with(|| font::outline(character)) else {
                continue;
            };
            meter.tick(work(path))?;
            let x = text.at.0 + index as f32 * font::ADVANCE * text.size;
            let place = view.pre_translate(x, text.at.1).pre_scale(scale, scale);
            self.pixmap.fill_path(path, &paint, FillRule::Winding, place, None);
            if text.is_bold {
                self.pixmap.stroke_path(path, &paint, &stroke(font::BOLD), place, None);
            }
        }
        Ok(())
    }
}

/// An empty vector with room for the pixels of an area.
fn allocate(area: IntRect, meter: &mut Meter) -> Metered<Vec<u8>> {
    let length = (4 * area.width() as usize).checked_mul(area.height() as usize).ok_or(StopReason::Memory)?;
    let mut data = Vec::new();
    meter.grow(&mut data, length)?;
    Ok(data)
}

fn work(path: &Path) -> usize {
    200 + 100 * path.len()
}

fn paint(Colour([red, green, blue]): Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, 255);
    paint
}

fn stroke(width: f32) -> Stroke {
    Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() }
}
