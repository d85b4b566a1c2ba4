//! A page as SVG.

use base64::display::Base64Display;
use base64::engine::general_purpose::STANDARD;
use rustc_hash::FxHashSet;
use tiny_skia::Path;

use super::buffer::Buffer;
use super::png;
use crate::budget::{Meter, Metered};
use crate::maze::order;
use crate::render::page::shape::{self, PageShape, Text};
use crate::render::page::{FillGrid, Page, Sprite, font};
use crate::render::scene::Scene;
use crate::render::{colour, escape};

/// A grid of more runs of one colour than this is smaller, and quicker to show, as an image.
const MOST_RUNS: usize = 20_000;

pub fn file(scene: &Scene, page: &Page, meter: &mut Meter) -> Metered<Vec<u8>> {
    let mut out = Buffer::new(meter);
    write(&mut out, scene, page)?;
    Ok(out.bytes)
}

pub fn write(out: &mut Buffer, scene: &Scene, page: &Page) -> Metered<()> {
    write_head(out, scene, page)?;
    for grid in &page.grids {
        write_grid(out, page, grid)?;
    }
    write_shapes(out, &page.trails)?;
    out.push(if page.is_animated { "<g id=\"trails\"></g>\n" } else { "" })?;
    for sprite in &page.sprites {
        write_sprite(out, sprite)?;
    }
    write_shapes(out, &page.captions)?;
    out.push(if page.is_animated { "<g id=\"walkers\"></g>\n" } else { "" })?;
    out.push("</svg>\n")
}

/// The player hides a group at the first move in its `data-flips`, shows it at the next, and so on.
fn write_sprite(out: &mut Buffer, sprite: &Sprite) -> Metered<()> {
    let Some((first, rest)) = sprite.timeline.flips().split_first() else {
        return write_shapes(out, &sprite.before);
    };
    for (shapes, at_first) in [(&sprite.before, ""), (&sprite.after, "0 ")] {
        write!(out, "<g data-flips=\"{at_first}{first}")?;
        for flip in rest {
            write!(out, " {flip}")?;
        }
        out.push("\">")?;
        write_shapes(out, shapes)?;
        out.push("</g>")?;
    }
    Ok(())
}

fn write_head(out: &mut Buffer, scene: &Scene, page: &Page) -> Metered<()> {
    let width = page.width;
    let height = page.height;
    let title = escape::markup(format!("{}: {}", scene.title, scene.headline).trim_start_matches(": "));
    let lines: Vec<&str> = scene.lines.iter().map(|line| line.text.as_str()).collect();
    let description = escape::markup(&lines.join("; "));
    write!(
        out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" \
         width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         role=\"img\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n\
         <title>{title}</title>\n<desc>{description}</desc>\n<defs>"
    )?;
    let mut letters = FxHashSet::default();
    for shape in page.shapes().chain(page.sprites.iter().flat_map(|sprite| &sprite.after)) {
        if let PageShape::Text(text) = shape {
            letters.extend(text.text.chars().filter(|character| !character.is_whitespace()));
        }
    }
    let mut letters = Vec::from_iter(letters);
    order::sort_by(&mut letters, char::cmp);
    for letter in letters {
        if let Some(outline) = font::outline(letter) {
            write!(out, "<path id=\"c{}\"", u32::from(letter))?;
            write_data(out, &outline)?;
        }
    }
    writeln!(out, "</defs>\n<rect width=\"{width}\" height=\"{height}\" fill=\"{}\"/>", colour::BACKGROUND)
}

fn write_grid(out: &mut Buffer, page: &Page, grid: &FillGrid) -> Metered<()> {
    let (x, y) = grid.corner;
    let scale = page.cell_size;
    write!(out, "<g transform=\"translate({x} {y}) scale({scale})\" shape-rendering=\"crispEdges\">")?;
    out.meter.tick(grid.fills.len())?;
    if grid.fills.chunk_by(|a, b| a == b).count() * page.grids.len() > MOST_RUNS {
        let image = png::of_grid(page, grid, out.meter)?;
        write!(
            out,
            "<image width=\"{}\" height=\"{}\" image-rendering=\"optimizeSpeed\" \
             style=\"image-rendering:pixelated\" xlink:href=\"data:image/png;base64,{}\"/>",
            grid.columns,
            grid.fills.len() / grid.columns,
            Base64Display::new(&image, &STANDARD)
        )?;
        out.meter.release(image.capacity());
    } else {
        write_runs(out, page, grid)?;
    }
    out.push("</g>\n")
}

/// Cells of one fill in a row.
struct FillRun {
    fill: u8,
    x: usize,
    y: usize,
    length: usize,
}

/// A path for each fill.
fn write_runs(out: &mut Buffer, page: &Page, grid: &FillGrid) -> Metered<()> {
    let mut runs = Vec::new();
    for (y, row) in grid.fills.chunks(grid.columns).enumerate() {
        let mut x = 0;
        for run in row.chunk_by(|a, b| a == b) {
            out.meter.push(&mut runs, FillRun { fill: run[0], x, y, length: run.len() })?;
            x += run.len();
        }
    }
    runs.sort_unstable_by_key(|run| (run.fill, run.y, run.x));
    for runs in runs.chunk_by(|a, b| a.fill == b.fill) {
        write!(out, "<path fill=\"{}\" d=\"", page.palette[usize::from(runs[0].fill)])?;
        for FillRun { x, y, length, .. } in runs {
            write!(out, "M{x} {y}h{length}v1h-{length}z")?;
        }
        out.push("\"/>")?;
    }
    out.meter.release(runs.capacity() * size_of::<FillRun>());
    Ok(())
}

fn write_shapes(out: &mut Buffer, shapes: &[PageShape]) -> Metered<()> {
    for shape in shapes {
        match shape {
            PageShape::Fill(path, colour) => {
                write!(out, "<path fill=\"{colour}\"")?;
                write_data(out, path)?;
            }
            PageShape::Stroke(path, colour, width) => {
                write!(out, "<path fill=\"none\" stroke=\"{colour}\" stroke-width=\"{width:.1}\"")?;
                write_data(out, path)?;
            }
            PageShape::Text(text) => write_text(out, text)?,
        }
        out.push("\n")?;
    }
    Ok(())
}

fn write_text(out: &mut Buffer, Text { at: (x, y), size, colour, is_bold, text }: &Text) -> Metered<()> {
    write!(out, "<g aria-label=\"{}\" fill=\"{colour}\"", escape::markup(text))?;
    if *is_bold {
        write!(out, " stroke=\"{colour}\" stroke-width=\"{}\"", font::BOLD)?;
    }
    write!(out, " transform=\"translate({x:.1} {y:.1}) scale({:.4})\">", size / font::UNITS)?;
    for (index, character) in text.chars().enumerate().filter(|(_, character)| !character.is_whitespace()) {
        let x = index as f32 * font::ADVANCE * font::UNITS;
        write!(out, "<use xlink:href=\"#c{}\" x=\"{x:.0}\"/>", u32::from(character))?;
    }
    out.push("</g>")
}

/// The last attribute of a `path` element, and its end.
fn write_data(out: &mut Buffer, path: &Path) -> Metered<()> {
    out.push(" d=\"")?;
    shape::for_each_command(path, |command, points| {
        out.push(command)?;
        for (index, point) in points.iter().enumerate() {
            let [x, y] = [point.x, point.y].map(|value| (value * 10.0).round() / 10.0);
            write!(out, "{}{x} {y}", if index == 0 { "" } else { " " })?;
        }
        Ok(())
    })?;
    out.push("\"/>")
}
