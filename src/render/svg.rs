//! A page as SVG.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use base64::Engine;
use tiny_skia::{Path, PathSegment, Point};

use super::page::{Ground, Page};
use super::scene::Scene;
use super::shape::{Shape, Text};
use super::{colour, font, raster};

/// A ground of more runs of one colour than this is smaller, and quicker to show, as an image.
const MOST_RUNS: usize = 20_000;

/// Text that stays text in XML and in HTML.
pub fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

pub fn file(scene: &Scene, page: &Page) -> String {
    let mut writer = Writer::default();
    page.grounds.iter().for_each(|ground| writer.ground(page, ground));
    writer.shapes(&page.trails);
    writer.body += if page.is_animated { "<g id=\"trails\"></g>\n" } else { "" };
    for sprite in &page.sprites {
        let Some(gone) = sprite.gone_at.filter(|_| page.is_animated) else {
            writer.shapes(&sprite.before);
            continue;
        };
        for (shapes, when) in [(&sprite.before, "until"), (&sprite.after, "from")] {
            let _ = write!(writer.body, "<g data-{when}=\"{gone}\">");
            writer.shapes(shapes);
            writer.body += "</g>";
        }
    }
    writer.shapes(&page.captions);
    writer.body += if page.is_animated { "<g id=\"walkers\"></g>\n" } else { "" };
    let letter = |&character: &char| {
        Some(format!("<path id=\"c{}\" d=\"{}\"/>", u32::from(character), data(&font::outline(character)?)))
    };
    let story: Vec<&str> = scene.lines.iter().map(|line| line.text.as_str()).collect();
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" width=\"{0}\" height=\"{1}\" viewBox=\"0 0 {0} {1}\" \
         role=\"img\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n<title>{2}</title>\n<desc>{3}</desc>\n<defs>{4}</defs>\n\
         <rect width=\"{0}\" height=\"{1}\" fill=\"{5}\"/>\n{6}</svg>\n",
        page.width,
        page.height,
        escaped(format!("{}: {}", scene.title, scene.headline).trim_start_matches(": ")),
        escaped(&story.join("; ")),
        writer.letters.iter().filter_map(letter).collect::<String>(),
        colour::PAPER,
        writer.body,
    )
}

#[derive(Default)]
struct Writer {
    body: String,
    letters: BTreeSet<char>,
}

impl Writer {
    fn ground(&mut self, page: &Page, ground: &Ground) {
        let (Ground { corner: (x, y), columns, cells }, rows) = (ground, ground.cells.len() / ground.columns);
        let _ = write!(
            self.body,
            "<g transform=\"translate({x} {y}) scale({})\" shape-rendering=\"crispEdges\">",
            page.cell
        );
        if cells.chunk_by(|a, b| a == b).count() * page.grounds.len() > MOST_RUNS {
            let image = base64::engine::general_purpose::STANDARD.encode(raster::encode(
                (*columns as u32, rows as u32),
                Some(&page.palette),
                cells,
            ));
            let style = "image-rendering=\"optimizeSpeed\" style=\"image-rendering:pixelated\"";
            let _ = write!(
                self.body,
                "<image width=\"{columns}\" height=\"{rows}\" {style} xlink:href=\"data:image/png;base64,{image}\"/>"
            );
        } else {
            let mut paths = BTreeMap::<u8, String>::new();
            for (y, row) in cells.chunks(*columns).enumerate() {
                row.chunk_by(|a, b| a == b).fold(0, |x, run| {
                    let _ = write!(paths.entry(run[0]).or_default(), "M{x} {y}h{0}v1h-{0}z", run.len());
                    x + run.len()
                });
            }
            paths.iter().for_each(|(&shade, path)| {
                _ = write!(self.body, "<path fill=\"{}\" d=\"{path}\"/>", page.palette[usize::from(shade)])
            });
        }
        self.body += "</g>\n";
    }

    fn shapes(&mut self, shapes: &[Shape]) {
        for shape in shapes {
            let _ = match shape {
                Shape::Fill(path, colour) => {
                    writeln!(self.body, "<path fill=\"{colour}\" d=\"{}\"/>", data(path))
                }
                Shape::Stroke(path, colour, width) => writeln!(
                    self.body,
                    "<path fill=\"none\" stroke=\"{colour}\" stroke-width=\"{width:.1}\" d=\"{}\"/>",
                    data(path)
                ),
                Shape::Text(text) => self.text(text),
            };
        }
    }

    fn text(&mut self, Text { at: (x, y), size, colour, is_bold, text }: &Text) -> std::fmt::Result {
        let bold = if *is_bold {
            format!(" stroke=\"{colour}\" stroke-width=\"{}\"", raster::BOLD)
        } else {
            String::new()
        };
        write!(
            self.body,
            "<g aria-label=\"{}\" fill=\"{colour}\"{bold} transform=\"translate({x:.1} {y:.1}) scale({:.4})\">",
            escaped(text),
            size / font::UNITS
        )?;
        for (index, character) in
            text.chars().enumerate().filter(|&(_, character)| !character.is_whitespace())
        {
            self.letters.insert(character);
            write!(
                self.body,
                "<use xlink:href=\"#c{}\" x=\"{:.0}\"/>",
                u32::from(character),
                index as f32 * font::ADVANCE * font::UNITS
            )?;
        }
        writeln!(self.body, "</g>")
    }
}

fn data(path: &Path) -> String {
    let point =
        |point: Point| format!("{} {}", (point.x * 10.0).round() / 10.0, (point.y * 10.0).round() / 10.0);
    let segment = |segment| match segment {
        PathSegment::MoveTo(to) => format!("M{}", point(to)),
        PathSegment::LineTo(to) => format!("L{}", point(to)),
        PathSegment::QuadTo(a, to) => format!("Q{} {}", point(a), point(to)),
        PathSegment::CubicTo(a, b, to) => format!("C{} {} {}", point(a), point(b), point(to)),
        PathSegment::Close => "z".into(),
    };
    path.segments().map(segment).collect()
}
