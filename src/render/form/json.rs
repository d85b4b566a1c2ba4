//! A picture as JSON, for the web page's canvas: the `Drawing` that `web/src/board/drawing.ts` declares.

use base64::display::Base64Display;
use base64::engine::general_purpose::STANDARD;
use rustc_hash::FxHashMap;
use tiny_skia::Path;

use super::buffer::Buffer;
use super::html::{write_list, write_walk};
use crate::budget::{Meter, Metered};
use crate::maze::order;
use crate::render::escape::script_string;
use crate::render::page::shape::{self, PageShape, Text};
use crate::render::page::{Page, font};
use crate::render::scene::Scene;

pub fn file(scene: &Scene, page: &Page, meter: &mut Meter) -> Metered<Vec<u8>> {
    let mut out = Buffer::new(meter);
    let maze = scene.maze;
    let fills = Base64Display::new(&page.grids[0].fills, &STANDARD);
    write!(out, r#"{{"height":{},"width":{},"fills":"{fills}","palette":["#, maze.height(), maze.width())?;
    write_list(&mut out, &page.palette, |out, colour| write!(out, r#""{colour}""#))?;
    out.push(r#"],"edges":"#)?;
    write_look(&mut out, &page.trails, (0.0, 0.0))?;
    out.push(r#","badges":"#)?;
    write_look(&mut out, &page.captions, (0.0, 0.0))?;
    write_sprites(&mut out, page)?;
    out.push(r#","legend":["#)?;
    write_list(&mut out, scene.marks.legend(), |out, icon| {
        write!(out, r#"{{"meaning":{},"look":"#, script_string(&icon.meaning))?;
        write_look(out, &shape::icon(icon, (0.0, 0.0), page.icon_size), (0.0, 0.0))?;
        out.push("}")
    })?;
    out.push(r#"],"lines":["#)?;
    write_list(&mut out, &scene.lines, |out, line| {
        let colour = line.swatch.map_or("null".into(), |colour| format!(r#""{colour}""#));
        write!(out, r#"{{"colour":{colour},"text":{}}}"#, script_string(&line.text))
    })?;
    out.push(r#"],"walk":"#)?;
    write_walk(&mut out, scene, page)?;
    out.push("}")?;
    Ok(out.bytes)
}

/// A maze has many sprites but few looks, so each look is written once.
fn write_sprites(out: &mut Buffer, page: &Page) -> Metered<()> {
    let mut known = FxHashMap::<Vec<u8>, usize>::default();
    out.push(r#","sprites":["#)?;
    write_list(out, &page.sprites, |out, sprite| {
        let mut number = |shapes: &[PageShape]| {
            let start = out.bytes.len();
            let next = known.len();
            write_look(out, shapes, sprite.centre)?;
            Ok(*known.entry(out.bytes.split_off(start)).or_insert(next))
        };
        let before = number(&sprite.before)?;
        let after = number(&sprite.after)?;
        let (x, y) = sprite.centre;
        let flips = sprite.timeline.flips();
        write!(out, r#"{{"at":[{x},{y}],"before":{before},"after":{after},"flips":{flips:?}}}"#)
    })?;
    let mut looks: Vec<_> = known.into_iter().collect();
    order::sort_by_key(&mut looks, |&(_, number)| number);
    out.push(r#"],"looks":["#)?;
    write_list(out, looks, |out, (look, _)| out.push(&String::from_utf8_lossy(&look)))?;
    out.push("]")
}

/// Lengths are in whole tenths of a pixel from `origin`, as integers are much quicker to print.
fn write_look(out: &mut Buffer, shapes: &[PageShape], origin: shape::PagePoint) -> Metered<()> {
    out.push("[")?;
    write_list(out, shapes, |out, shape| match shape {
        PageShape::Fill(path, colour) => {
            write!(out, r#"{{"colour":"{colour}""#)?;
            write_path(out, path, origin)
        }
        PageShape::Stroke(path, colour, width) => {
            write!(out, r#"{{"colour":"{colour}","width":{}"#, tenths(*width))?;
            write_path(out, path, origin)
        }
        PageShape::Text(Text { at, size, colour, text, .. }) => {
            let middle = at.0 + font::width(text, *size) / 2.0;
            let x = tenths(middle - origin.0);
            let y = tenths(at.1 - origin.1);
            let size = tenths(*size);
            write!(
                out,
                r#"{{"colour":"{colour}","at":[{x},{y}],"size":{size},"text":{}}}"#,
                script_string(text)
            )
        }
    })?;
    out.push("]")
}

/// The last field of a shape, and its end.
fn write_path(out: &mut Buffer, path: &Path, origin: shape::PagePoint) -> Metered<()> {
    out.push(r#","path":""#)?;
    shape::for_each_command(path, |command, points| {
        out.push(command)?;
        for point in points {
            write!(out, " {} {}", tenths(point.x - origin.0), tenths(point.y - origin.1))?;
        }
        Ok(())
    })?;
    out.push("\"}")
}

fn tenths(pixels: f32) -> i32 {
    (pixels * 10.0).round() as i32
}
