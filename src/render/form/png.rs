//! A page as PNG, painted and compressed a band at a time.

use std::cell::RefCell;
use std::io::{self, Write};

use tiny_skia::IntRect;

use super::buffer::Buffer;
use super::canvas::{self, Canvas};
use crate::budget::{Meter, Metered, StopReason};
use crate::render::colour::{self, Colour};
use crate::render::page::{FillGrid, Page};

pub fn file(page: &Page, meter: &mut Meter) -> Metered<Vec<u8>> {
    let area = canvas::area_of(page, u32::MAX);
    encode(area, None, meter, &mut |band, data, meter| {
        let mut canvas = Canvas::of(page, band, meter)?;
        canvas.draw(page.shapes(), meter)?;
        data.extend(canvas.pixels().flat_map(|pixel| pixel.0));
        Ok(())
    })
}

/// A grid alone, with a pixel for each cell.
pub fn of_grid(page: &Page, grid: &FillGrid, meter: &mut Meter) -> Metered<Vec<u8>> {
    let columns = grid.columns;
    let rows = grid.fills.len() / grid.columns;
    let area = IntRect::from_xywh(0, 0, columns as u32, rows as u32).expect("a maze has a cell");
    encode(area, Some(&page.palette), meter, &mut |band, data, _| {
        data.extend_from_slice(&grid.fills[band.top() as usize * columns..band.bottom() as usize * columns]);
        Ok(())
    })
}

/// Appends a band's RGB pixels, or its indices into the palette, to a vector that has room for them.
type BandPainter<'a> = dyn FnMut(IntRect, &mut Vec<u8>, &mut Meter) -> Metered<()> + 'a;

fn encode(
    area: IntRect,
    palette: Option<&[Colour]>,
    meter: &mut Meter,
    paint: &mut BandPainter,
) -> Metered<Vec<u8>> {
    let row_length = area.width() as usize * if palette.is_some() { 1 } else { 3 };
    // The encoder keeps three rows.
    meter.reserve(3 * row_length)?;
    let file = RefCell::new(Buffer::new(meter));
    let mut data = Vec::new();
    let mut encoder = png::Encoder::new(SharedWriter(&file), area.width(), area.height());
    encoder.set_color(if palette.is_some() { png::ColorType::Indexed } else { png::ColorType::Rgb });
    if let Some(palette) = palette {
        encoder.set_palette(colour::bytes_of(palette));
    }
    // Flat colours pack best as they are.
    encoder.set_deflate_compression(png::DeflateCompression::Level(4));
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header().map_err(out_of_memory)?;
    let mut stream = writer.stream_writer_with_size(1 << 16).map_err(out_of_memory)?;
    for band in canvas::bands(area) {
        data.clear();
        {
            let meter = &mut *file.borrow_mut().meter;
            meter.grow(&mut data, row_length * band.height() as usize)?;
            meter.scoped(|meter| paint(band, &mut data, meter))?;
            meter.tick(data.len())?;
        }
        stream.write_all(&data).map_err(out_of_memory)?;
    }
    stream.finish().map_err(out_of_memory)?;
    writer.finish().map_err(out_of_memory)?;
    let file = file.into_inner();
    file.meter.release(data.capacity() + 3 * row_length);
    Ok(file.bytes)
}

/// The data fits the header, so the encoder fails only if the buffer does.
fn out_of_memory<E>(_: E) -> StopReason {
    StopReason::Memory
}

/// Lets the encoder keep the buffer, while the painting of each band needs the buffer's meter.
struct SharedWriter<'a, W>(&'a RefCell<W>);

impl<W: Write> Write for SharedWriter<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.borrow_mut().flush()
    }
}
