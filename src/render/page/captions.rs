//! Sets the words above and below the panels. There are few, whatever the size of the maze.

use super::shape::{self, PagePoint, PageShape};
use super::{LINE_HEIGHT, MARGIN, TEXT_SIZE, font};
use crate::message;
use crate::render::colour::{self, Colour};
use crate::render::scene::{FIRST_SHADE, OUT_OF_REACH, Scene};

const SAMPLE_WIDTH: f32 = 18.0;

pub struct Captions {
    pub shapes: Vec<PageShape>,
    page_width: f32,
    /// Where the next entry of the legend begins.
    x: f32,
    /// The middle of the next line.
    pub y: f32,
}

impl Captions {
    pub fn new(page_width: f32, y: f32) -> Self {
        Self { shapes: Vec::new(), page_width, x: MARGIN, y }
    }

    pub fn add_heading(&mut self, scene: &Scene) {
        self.add_paragraph(&scene.title, 0.0, MARGIN, TEXT_SIZE, colour::FAINT_TEXT);
        self.add_paragraph(&scene.headline, 0.0, MARGIN, 18.0, colour::TEXT);
        if let Some(caption) = scene.window.caption(scene.maze) {
            self.add_paragraph(&scene.say(&caption), 0.0, MARGIN, TEXT_SIZE, colour::FAINT_TEXT);
        }
    }

    pub fn add_legend(&mut self, scene: &Scene) {
        for icon in scene.marks.legend() {
            self.add_entry(&icon.meaning, SAMPLE_WIDTH, |at| shape::icon(icon, at, 20.0));
        }
        if scene.story.stretches.iter().any(|stretch| stretch.pickup.is_some()) && scene.panels.len() == 1 {
            self.add_entry("pick-up", SAMPLE_WIDTH, |at| shape::badge(1, at, 16.0, colour::of_stretch(0)));
        }
        if scene.marks.has_highlight() {
            self.add_entry(&scene.say(&message!("stops-walker")), SAMPLE_WIDTH, |at| {
                shape::highlight(at, 10.0)
            });
        }
        if scene.has_fill(OUT_OF_REACH) {
            self.add_entry(&scene.say(&message!("out-of-reach")), SAMPLE_WIDTH, |at| {
                swatch(at, 16.0, colour::OUT_OF_REACH)
            });
        }
        if let Some(ramp) = scene.ramp {
            let shades = &scene.palette[usize::from(FIRST_SHADE)..];
            let step = (48.0 / shades.len() as f32).min(16.0);
            self.add_entry(
                &scene.say(&message!(ramp.meaning)),
                step * shades.len() as f32 + 2.0,
                |(x, y)| {
                    let place =
                        move |(index, &shade)| swatch((x + index as f32 * step, y), step + 0.5, shade);
                    shades.iter().enumerate().filter_map(place)
                },
            );
        }
        self.y += LINE_HEIGHT + 10.0;
    }

    /// The lines with a swatch, in as many columns as fit; the others run across the page below them.
    pub fn add_lines(&mut self, scene: &Scene) {
        let listed: Vec<_> = scene.lines.iter().filter_map(|line| Some((line, line.swatch?))).collect();
        let has_route = scene.story.moves > 0;
        let indent = if has_route { 48.0 } else { 26.0 };
        let widths = listed.iter().map(|(line, _)| font::width(&line.text, TEXT_SIZE) + indent + 24.0);
        let widest = widths.fold(1.0, f32::max);
        let across =
            (((self.page_width - 2.0 * MARGIN) / widest) as usize).clamp(1, listed.len().div_ceil(4).max(1));
        let top = self.y;
        let mut bottom = self.y;
        for (column, lines) in listed.chunks(listed.len().div_ceil(across).max(1)).enumerate() {
            let x = MARGIN + column as f32 * widest;
            self.y = top;
            for &(line, colour) in lines {
                self.shapes.extend(if has_route {
                    shape::rectangle((x, self.y - 2.5), 18.0, 5.0).map(|path| PageShape::Fill(path, colour))
                } else {
                    swatch((x + 9.0, self.y), 16.0, colour)
                });
                if let Some(number) = line.number {
                    self.shapes.extend(shape::badge(number, (x + 32.0, self.y), 17.0, colour));
                }
                self.add_paragraph(&line.text, indent, x, TEXT_SIZE, colour::TEXT);
            }
            bottom = bottom.max(self.y);
        }
        self.y = bottom;
        for line in scene.lines.iter().filter(|line| line.swatch.is_none()) {
            self.y += 4.0;
            self.add_paragraph(&line.text, 0.0, MARGIN, TEXT_SIZE, colour::TEXT);
        }
    }

    fn add_entry<S>(&mut self, meaning: &str, sample_width: f32, sample: impl FnOnce(PagePoint) -> S)
    where
        S: IntoIterator<Item = PageShape>,
    {
        let meaning: String = meaning.chars().take(200).collect();
        let length = sample_width + 6.0 + font::width(&meaning, TEXT_SIZE);
        if self.x + length > self.page_width - MARGIN && self.x > MARGIN {
            self.x = MARGIN;
            self.y = self.y + LINE_HEIGHT + 4.0;
        }
        self.shapes.extend(sample((self.x + 9.0, self.y)));
        self.add_paragraph(&meaning, sample_width + 6.0, self.x, TEXT_SIZE, colour::TEXT);
        self.y -= LINE_HEIGHT;
        self.x += length + 18.0;
    }

    /// Text that is wrapped to the page's width, less `indent`.
    fn add_paragraph(&mut self, words: &str, indent: f32, left: f32, size: f32, colour: Colour) {
        let most = ((self.page_width - 2.0 * MARGIN - indent) / font::width("m", size)) as usize;
        let characters: Vec<char> = words.chars().take(2000).collect();
        let mut rest = characters.as_slice();
        while !rest.is_empty() {
            let end = if rest.len() <= most {
                rest.len()
            } else {
                rest[..most].iter().rposition(|&character| character == ' ').map_or(most, |blank| blank + 1)
            };
            let line = String::from_iter(&rest[..end]);
            self.shapes.push(shape::text(
                (left + indent, self.y),
                size,
                colour,
                size > TEXT_SIZE,
                line.trim_end(),
            ));
            rest = &rest[end..];
            self.y += LINE_HEIGHT;
        }
    }
}

fn swatch((x, y): PagePoint, width: f32, colour: Colour) -> Option<PageShape> {
    shape::rectangle((x - 8.0, y - 8.0), width, 16.0).map(|path| PageShape::Fill(path, colour))
}
