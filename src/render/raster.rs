//! Shapes to pixels, and pixels to PNG.

use rustc_hash::FxHashMap;
use tiny_skia::{FillRule, LineCap, LineJoin, Paint, Path, Pixmap, Stroke, Transform};

use super::colour::{self, Colour};
use super::font;
use super::page::{Ground, Page};
use super::shape::{Shape, Text};

pub struct Canvas {
    pub pixels: Pixmap,
    letters: FxHashMap<char, Option<Path>>,
}

impl Canvas {
    /// The page with its ground, and nothing on it.
    pub fn of(page: &Page) -> Self {
        let mut pixels =
            Pixmap::new(page.width, page.height).expect("a page has a size, and is within the limit");
        pixels.data_mut().fill(colour::PAPER.0[0]);
        let mut canvas = Self { pixels, letters: FxHashMap::default() };
        for ground in &page.grounds {
            for (index, &shade) in ground.cells.iter().enumerate() {
                canvas.fill_cell(
                    page,
                    ground,
                    (index / ground.columns, index % ground.columns),
                    page.palette[usize::from(shade)],
                );
            }
        }
        canvas
    }

    #[inline]
    pub fn fill_cell(
        &mut self,
        page: &Page,
        ground: &Ground,
        (row, column): (usize, usize),
        Colour([red, green, blue]): Colour,
    ) {
        let (side, pixels) = (page.cell as usize, self.pixels.data_mut().as_chunks_mut::<4>().0);
        let (left, top) = (ground.corner.0 as usize + column * side, ground.corner.1 as usize + row * side);
        (top..top + side)
            .for_each(|y| pixels[y * page.width as usize + left..][..side].fill([red, green, blue, 255]));
    }

    pub fn draw<'a>(&mut self, shapes: impl IntoIterator<Item = &'a Shape>, view: Transform) {
        let paint = |Colour([red, green, blue]): Colour| {
            let mut paint = Paint::default();
            paint.set_color_rgba8(red, green, blue, 255);
            paint
        };
        let pen = |width: f32| Stroke {
            width,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        for shape in shapes {
            match shape {
                Shape::Fill(path, colour) => {
                    self.pixels.fill_path(path, &paint(*colour), FillRule::Winding, view, None)
                }
                Shape::Stroke(path, colour, width) => {
                    self.pixels.stroke_path(path, &paint(*colour), &pen(*width), view, None)
                }
                Shape::Text(Text { at, size, colour, is_bold, text }) => {
                    for (index, character) in text.chars().enumerate() {
                        let Some(path) =
                            self.letters.entry(character).or_insert_with(|| font::outline(character))
                        else {
                            continue;
                        };
                        let scale = size / font::UNITS;
                        let place = view
                            .pre_translate(at.0 + index as f32 * font::ADVANCE * size, at.1)
                            .pre_scale(scale, scale);
                        self.pixels.fill_path(path, &paint(*colour), FillRule::Winding, place, None);
                        if *is_bold {
                            self.pixels.stroke_path(path, &paint(*colour), &pen(BOLD), place, None);
                        }
                    }
                }
            }
        }
    }
}

/// The width of the line around a bold letter, in the font's units.
pub const BOLD: f32 = 7.0;

/// Red, green and blue of each pixel, row by row.
pub fn opaque(pixels: &Pixmap) -> impl Iterator<Item = [u8; 3]> {
    pixels.data().as_chunks::<4>().0.iter().map(|&[red, green, blue, _]| [red, green, blue])
}

pub fn png(page: &Page) -> Vec<u8> {
    let mut canvas = Canvas::of(page);
    canvas.draw(
        page.trails.iter().chain(page.sprites.iter().flat_map(|sprite| &sprite.before)).chain(&page.captions),
        Transform::identity(),
    );
    let rgb: Vec<[u8; 3]> = opaque(&canvas.pixels).collect();
    encode((page.width, page.height), None, rgb.as_flattened())
}

/// A PNG of RGB pixels, or of indices into a palette.
pub fn encode((width, height): (u32, u32), palette: Option<&[Colour]>, data: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(if palette.is_some() { png::ColorType::Indexed } else { png::ColorType::Rgb });
    if let Some(palette) = palette {
        encoder.set_palette(palette.iter().flat_map(|colour| colour.0).collect::<Vec<u8>>());
    }
    // Flat colours pack best as they are.
    encoder.set_deflate_compression(png::DeflateCompression::Level(4));
    encoder.set_filter(png::Filter::NoFilter);
    encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(data))
        .expect("the data fits the size");
    file
}
