//! The walk as a GIF. Each frame holds only the pixels that changed.

use tiny_skia::IntRect;
use weezl::encode::Encoder as LzwEncoder;

use super::animation::Animation;
use super::buffer::Buffer;
use super::canvas::{self, Canvas};
use super::quantise::{Histogram, Quantiser};
use crate::budget::{Meter, Metered, StopReason};
use crate::render::colour;
use crate::render::page::Page;
use crate::render::scene::Scene;

const LONGEST_SIDE: u32 = u16::MAX as u32;
const MOST_FRAMES: u64 = 240;
const MOST_FRAMES_IF_LARGE: u64 = 80;
const TRANSPARENT: u8 = 255;
const INDEX_BITS: u8 = 8;
/// In hundredths of a second.
const PAUSE: u16 = 250;

pub fn fits(page: &Page) -> bool {
    page.width.max(page.height) <= LONGEST_SIDE
}

pub fn file(scene: &Scene, page: &Page, meter: &mut Meter) -> Metered<Vec<u8>> {
    let whole = canvas::area_of(page, LONGEST_SIDE);
    let moves = if page.is_animated { scene.story.moves } else { 0 };
    let last = moves.min(if page.has_trails() { MOST_FRAMES } else { MOST_FRAMES_IF_LARGE });
    let quantiser = meter.scoped(|meter| choose_colours(scene, page, whole, moves, meter))?;
    let mut table = colour::bytes_of(&quantiser.colours);
    table.resize(3 * 256, 0);
    let mut animation = Animation::new(scene, page, whole, meter)?;
    let mut screen = Screen::new(whole, quantiser, meter)?;

    // The frames fit the picture, so the encoder fails only for lack of memory.
    let out_of_memory = |_| StopReason::Memory;
    let mut encoder =
        gif::Encoder::new(Buffer::new(meter), whole.width() as u16, whole.height() as u16, &table)
            .map_err(out_of_memory)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(out_of_memory)?;
    for number in 0..=last {
        let meter = &mut *encoder.get_mut().meter;
        let changed = if number == 0 { None } else { animation.advance(moves * number / last, meter)? };
        let area = changed.and_then(|area| area.intersect(&whole)).unwrap_or(whole);
        let frame = gif::Frame {
            delay: delay(number, last),
            left: area.x() as u16,
            top: area.y() as u16,
            width: area.width() as u16,
            height: area.height() as u16,
            transparent: Some(TRANSPARENT),
            buffer: screen.update(&animation, area, meter)?.into(),
            ..gif::Frame::default()
        };
        encoder.write_lzw_pre_encoded_frame(&frame).map_err(out_of_memory)?;
    }
    Ok(encoder.into_inner().map_err(out_of_memory)?.bytes)
}

fn delay(frame: u64, last: u64) -> u16 {
    match frame {
        _ if frame == last => PAUSE,
        0 => PAUSE / 3,
        _ => (1000 / last).clamp(5, 25) as u16,
    }
}

/// The scene's own colours, then the commonest others of the first and the last frame.
fn choose_colours(
    scene: &Scene,
    page: &Page,
    whole: IntRect,
    moves: u64,
    meter: &mut Meter,
) -> Metered<Quantiser> {
    let mut animation = Animation::new(scene, page, whole, meter)?;
    let mut histogram = Histogram::default();
    let mut count = |_, band: &Canvas, _: &mut Meter| {
        histogram.count(band.pixels());
        Ok(())
    };
    animation.paint(whole, meter, &mut count)?;
    if moves > 0 {
        animation.advance(moves, meter)?;
        animation.paint(whole, meter, &mut count)?;
    }
    let icons = scene.marks.examples().map(|mark| scene.marks.icon(mark).colour);
    let stretches = scene.story.stretches.iter().map(|stretch| stretch.colour);
    let required = icons.chain(stretches).chain([colour::BACKGROUND, colour::TEXT, colour::HIGHLIGHT]);
    Ok(Quantiser::new(histogram, required, TRANSPARENT))
}

/// What a viewer shows after the frames so far.
struct Screen {
    width: usize,
    shown: Vec<u8>,
    /// Of one band.
    changes: Vec<u8>,
    frame: Vec<u8>,
    quantiser: Quantiser,
}

impl Screen {
    fn new(whole: IntRect, quantiser: Quantiser, meter: &mut Meter) -> Metered<Self> {
        let width = whole.width() as usize;
        let shown = meter.filled(TRANSPARENT, width * whole.height() as usize)?;
        Ok(Self { width, shown, changes: Vec::new(), frame: Vec::new(), quantiser })
    }

    /// The frame that brings an area up to date. It is compressed a band at a time, since the GIF encoder could
    /// not be stopped within a frame.
    fn update(&mut self, animation: &Animation, area: IntRect, meter: &mut Meter) -> Metered<&[u8]> {
        let mut lzw = LzwEncoder::new(weezl::BitOrder::Lsb, INDEX_BITS);
        self.frame.clear();
        self.frame.push(INDEX_BITS);
        animation.paint(area, meter, |band, canvas, meter| {
            self.find_changes(band, canvas, meter)?;
            if band.bottom() == area.bottom() {
                lzw.finish();
            }
            compress(&mut lzw, &self.changes, &mut self.frame, meter)
        })?;
        Ok(&self.frame)
    }

    fn find_changes(&mut self, band: IntRect, canvas: &Canvas, meter: &mut Meter) -> Metered<()> {
        self.changes.clear();
        meter.grow(&mut self.changes, (band.width() * band.height()) as usize)?;
        let mut pixels = canvas.pixels();
        for y in band.top() as usize..band.bottom() as usize {
            let row = &mut self.shown[y * self.width + band.x() as usize..][..band.width() as usize];
            for (shown, pixel) in row.iter_mut().zip(&mut pixels) {
                let index = self.quantiser.index(pixel);
                self.changes.push(if *shown == index { TRANSPARENT } else { index });
                *shown = index;
            }
        }
        Ok(())
    }
}

fn compress(lzw: &mut LzwEncoder, mut indices: &[u8], out: &mut Vec<u8>, meter: &mut Meter) -> Metered<()> {
    let mut block = [0; 4096];
    loop {
        let result = lzw.encode_bytes(indices, &mut block);
        if result.consumed_in == 0 && result.consumed_out == 0 {
            return Ok(());
        }
        indices = &indices[result.consumed_in..];
        meter.grow(out, result.consumed_out)?;
        out.extend_from_slice(&block[..result.consumed_out]);
    }
}
