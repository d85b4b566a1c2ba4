//! A scene laid out in pixels: heading, panels, legend and story.

use std::ops::Range;

use tiny_skia::PathBuilder;

use super::colour::{self, Colour};
use super::font;
use super::look::Look;
use super::scene::{FIRST_SHADE, Mark, OUT_OF_REACH, Panel, Scene, WALL};
use super::shape::{self, Point, Shape};
use super::story::Stretch;
use crate::maze::{Direction, Maze};

const MARGIN: f32 = 20.0;
const TEXT: f32 = 14.0;
const LINE: f32 = 22.0;
const LEAST_WIDTH: f32 = 520.0;
/// With smaller cells than this, the route is painted on the ground, cell by cell.
const LEAST_CELL_FOR_LINES: f32 = 4.0;
/// More marks than this are only painted on the ground too.
const MOST_MARKERS: usize = 12_000;

/// The ground of one panel: a colour for each cell, row by row.
pub struct Ground {
    pub corner: Point,
    pub columns: usize,
    pub cells: Vec<u8>,
}

/// A mark's shapes, before and after its key is taken or its door opened.
pub struct Sprite {
    pub centre: Point,
    pub gone_at: Option<u64>,
    pub before: Vec<Shape>,
    pub after: Vec<Shape>,
}

pub struct Page {
    pub width: u32,
    pub height: u32,
    /// The side of a cell, and of a marker.
    pub cell: f32,
    pub marker: f32,
    pub palette: Vec<Colour>,
    pub grounds: Vec<Ground>,
    /// From the bottom up: the route, the marks, and all else.
    pub trails: Vec<Shape>,
    pub sprites: Vec<Sprite>,
    pub captions: Vec<Shape>,
    /// Whether the route is left out, for an animation to draw.
    pub is_animated: bool,
}

impl Page {
    pub fn of(scene: &Scene, may_animate: bool) -> Self {
        let (maze, count) = (scene.maze, scene.panels.len());
        let (rows, columns) = (maze.height() as f32, maze.width() as f32);
        let across = ((count as f32 * rows / columns * 1.5).sqrt().round() as usize).clamp(1, count);
        let down = count.div_ceil(across);
        let longest = (columns * across as f32).max(rows * down as f32);
        let ample = if longest > 400.0 && !may_animate { 2400.0 } else { 1300.0 };
        let cell = (ample / longest).floor().clamp(
            1.0,
            if count > 1 {
                24.0
            } else if longest > 40.0 {
                20.0
            } else {
                32.0
            },
        );
        let is_crowded = scene.marks.len() * count > 400 || count > 1;
        let marker = if cell >= 14.0 || is_crowded {
            (cell * 0.9).max(if is_crowded && scene.marks.len() < 100 { 9.0 } else { 0.0 })
        } else {
            14.0 * (longest * cell / 1100.0).max(1.0)
        };
        let is_animated = may_animate && count == 1 && scene.story.moves > 0;
        let (palette, grounds, trails, sprites, captions) =
            (scene.grounds.clone(), Vec::new(), Vec::new(), Vec::new(), Vec::new());
        let mut page = Self {
            width: 0,
            height: 0,
            cell,
            marker,
            palette,
            grounds,
            trails,
            sprites,
            captions,
            is_animated,
        };
        if !page.has_lines() && scene.scale.is_none() {
            // Pale walls let a route of single pixels stand out.
            page.palette[usize::from(WALL)] = colour::WALL.mixed(colour::FLOOR, 0.6);
        }
        let pitch = (
            (columns * cell).max(if count > 1 { 150.0 } else { 0.0 }) + MARGIN,
            rows * cell + if count > 1 { LINE + 12.0 } else { 0.0 },
        );
        let width = (MARGIN + pitch.0 * across as f32).max(LEAST_WIDTH);
        let mut y = MARGIN + 6.0;
        for (words, size, colour) in
            [(&scene.title, TEXT, colour::FAINT_INK), (&scene.headline, 18.0, colour::INK)]
        {
            y = page.paragraph(words, (MARGIN, y), width - 2.0 * MARGIN, size, colour);
        }
        for (index, panel) in scene.panels.iter().enumerate() {
            let (left, top) =
                (MARGIN + pitch.0 * (index % across) as f32, y + 4.0 + pitch.1 * (index / across) as f32);
            if count > 1 {
                let size = (TEXT - 1.0).min((pitch.0 - 8.0) / font::width(&panel.caption, 1.0));
                page.captions.push(shape::text((left, top + 10.0), size, colour::INK, false, &panel.caption));
            }
            page.add_panel(scene, panel, (left, (top + if count > 1 { LINE } else { 0.0 }).round()));
        }
        y = page.add_legend(scene, y + pitch.1 * down as f32 + LINE + 6.0, width);
        y = page.add_lines(scene, y + 6.0, width);
        (page.width, page.height) = (width.ceil() as u32, (y + 4.0).ceil() as u32);
        page
    }

    /// Adds wrapped text, and returns where the next line's middle is.
    fn paragraph(&mut self, words: &str, (x, mut y): Point, width: f32, size: f32, colour: Colour) -> f32 {
        let (most, characters) =
            ((width / font::width("m", size)) as usize, words.chars().take(2000).collect::<Vec<_>>());
        let mut rest = characters.as_slice();
        while !rest.is_empty() {
            let end = if rest.len() <= most {
                rest.len()
            } else {
                rest[..most].iter().rposition(|&character| character == ' ').map_or(most, |blank| blank + 1)
            };
            self.captions.push(shape::text(
                (x, y),
                size,
                colour,
                size > TEXT,
                String::from_iter(&rest[..end]).trim_end(),
            ));
            (rest, y) = (&rest[end..], y + LINE);
        }
        y
    }

    pub fn centre(&self, maze: &Maze, corner: Point, cell: usize) -> Point {
        let at = maze.position(cell);
        (corner.0 + (at.column as f32 + 0.5) * self.cell, corner.1 + (at.row as f32 + 0.5) * self.cell)
    }

    pub fn has_lines(&self) -> bool {
        self.cell >= LEAST_CELL_FOR_LINES
    }

    fn shade(&mut self, colour: Colour) -> u8 {
        self.palette.iter().position(|&known| known == colour).unwrap_or_else(|| {
            self.palette.push(colour);
            self.palette.len() - 1
        }) as u8
    }

    fn add_panel(&mut self, scene: &Scene, panel: &Panel, corner: Point) {
        let (maze, mut ground) = (scene.maze, panel.ground.clone());
        for stretch in scene.story.stretches[panel.stretches.clone()]
            .iter()
            .filter(|_| !self.is_animated)
            .collect::<Vec<_>>()
        {
            if self.has_lines() {
                self.trails.extend(self.trail(scene, corner, stretch, 0..stretch.steps.len()));
            } else {
                let shade = self.shade(stretch.colour);
                stretch.cells().for_each(|cell| ground[cell] = shade);
            }
        }
        let has_markers = scene.marks.len() * scene.panels.len() <= MOST_MARKERS && self.marker >= 3.0;
        for mark in scene.marks_in(panel) {
            if has_markers || mark.look.meaning == "start" {
                self.sprites.push(self.sprite(scene, panel, corner, mark));
            } else {
                ground[mark.cell] =
                    self.shade(if mark.is_alarming { colour::ALARM } else { mark.look.colour });
            }
        }
        for stretch in scene.story.stretches[panel.stretches.clone()]
            .iter()
            .filter(|_| self.marker >= 9.0 && scene.panels.len() == 1)
        {
            let ((x, y), size) = (self.centre(maze, corner, stretch.end()), (self.marker * 0.6).max(13.0));
            let offset = (self.marker + size) * 0.32;
            self.captions.extend(
                stretch
                    .pickup
                    .into_iter()
                    .flat_map(|number| shape::badge(number, (x + offset, y - offset), size, stretch.colour)),
            );
        }
        let cells = ground[maze.cells()]
            .chunks(maze.stride())
            .flat_map(|row| &row[..maze.width()])
            .copied()
            .collect();
        self.grounds.push(Ground { corner, columns: maze.width(), cells });
        let frame =
            shape::rectangle(corner, maze.width() as f32 * self.cell, maze.height() as f32 * self.cell);
        self.trails.extend(frame.map(|path| Shape::Stroke(path, colour::WALL, 1.0)));
    }

    fn sprite(&self, scene: &Scene, panel: &Panel, corner: Point, mark: &Mark) -> Sprite {
        let (centre, size) = (
            self.centre(scene.maze, corner, mark.cell),
            if mark.look.meaning == "start" { self.marker.max(9.0) } else { self.marker },
        );
        let mut before = shape::marker(&mark.look, centre, size);
        before.extend(mark.is_alarming.then(|| shape::alarm(centre, size)).flatten());
        // A door leaves its frame behind.
        let frame = shape::outline(mark.look.outline, centre, size)
            .filter(|_| crate::maze::code::is_door(scene.maze.codes[mark.cell]));
        let after =
            Vec::from_iter(frame.map(|path| Shape::Stroke(path, mark.look.colour, (size / 8.0).max(1.0))));
        let is_open = mark.gone_at.zip(panel.time).is_some_and(|(gone, now)| gone <= now);
        Sprite {
            centre,
            gone_at: mark.gone_at.filter(|_| !mark.is_alarming),
            before: if is_open { after.clone() } else { before },
            after,
        }
    }

    /// How far a stretch's lane is from the middle of its cells, down and to the right, and how wide its line is.
    pub fn lane(&self, scene: &Scene, stretch: &Stretch) -> (f32, f32) {
        let (lane, lanes) = if scene.panels.len() > 1 || !self.has_lines() {
            (0.0, 1.0)
        } else {
            (stretch.lane as f32, scene.story.lanes as f32)
        };
        let pitch = self.cell * 0.84 / lanes.max(3.0);
        ((lane - (lanes - 1.0) / 2.0) * pitch, (pitch * 0.66).max(if lanes > 3.0 { 1.0 } else { 1.5 }))
    }

    /// Some moves of a stretch, with arrowheads. A teleporter's jump is a thin line.
    pub fn trail(&self, scene: &Scene, corner: Point, stretch: &Stretch, moves: Range<usize>) -> Vec<Shape> {
        let (maze, (offset, width)) = (scene.maze, self.lane(scene, stretch));
        let point = |cell: usize| self.centre(maze, (corner.0 + offset, corner.1 + offset), cell);
        let [mut line, mut heads, mut jumps] = [(); 3].map(|()| PathBuilder::new());
        let mut from = moves.start.checked_sub(1).map_or(stretch.start, |before| stretch.steps[before].1);
        line.move_to(point(from).0, point(from).1);
        let every = (110.0 / self.cell) as usize;
        for index in moves.clone() {
            let (direction, to) = stretch.steps[index];
            let (a, b, is_jump) =
                (point(from), point(maze.beside(from, direction)), maze.beside(from, direction) != to);
            if is_jump || index + 1 == moves.end || stretch.steps[index + 1].0 != direction {
                line.line_to(b.0, b.1);
            }
            if is_jump {
                jumps.move_to(b.0, b.1);
                jumps.line_to(point(to).0, point(to).1);
                line.move_to(point(to).0, point(to).1);
            }
            if index % every == (1 + stretch.lane as usize).min(stretch.steps.len() / 2) % every {
                add_arrowhead(
                    &mut heads,
                    (a.0.midpoint(b.0), a.1.midpoint(b.1)),
                    direction,
                    (width * 1.25).max(3.0),
                );
            }
            from = to;
        }
        let strokes = [(line, width), (jumps, 1.0)]
            .into_iter()
            .filter_map(|(path, width)| Some(Shape::Stroke(path.finish()?, stretch.colour, width)));
        strokes.chain(heads.finish().map(|path| Shape::Fill(path, stretch.colour))).collect()
    }

    fn add_legend(&mut self, scene: &Scene, y: f32, width: f32) -> f32 {
        let (mut x, mut y) = (MARGIN, y);
        let mut entry = |page: &mut Self,
                         icon_width: f32,
                         meaning: &str,
                         icon: &dyn Fn(Point) -> Vec<Shape>| {
            let meaning: String = meaning.chars().take(44).collect();
            let length = icon_width + 6.0 + font::width(&meaning, TEXT);
            if x + length > width - MARGIN && x > MARGIN {
                (x, y) = (MARGIN, y + LINE + 4.0);
            }
            page.captions.extend(icon((x + 9.0, y)));
            page.captions.push(shape::text((x + icon_width + 6.0, y), TEXT, colour::INK, false, &meaning));
            x += length + 18.0;
        };
        scene
            .legend()
            .into_iter()
            .for_each(|look: &Look| entry(self, 18.0, &look.meaning, &|at| shape::marker(look, at, 17.0)));
        if scene.story.stretches.iter().any(|stretch| stretch.pickup.is_some()) && scene.panels.len() == 1 {
            entry(self, 18.0, "pick-up", &|at| shape::badge(1, at, 16.0, colour::of_stretch(0)));
        }
        if scene.marks.iter().any(|mark| mark.is_alarming) {
            entry(self, 18.0, "stops the walker", &|at| Vec::from_iter(shape::alarm(at, 10.0)));
        }
        if scene.has_ground(OUT_OF_REACH) {
            entry(self, 18.0, "out of reach", &|at| Vec::from_iter(swatch(at, 16.0, colour::OUT_OF_REACH)));
        }
        if let Some(scale) = scene.scale {
            let shades = &scene.grounds[usize::from(FIRST_SHADE)..];
            let step = (48.0 / shades.len() as f32).min(16.0);
            let ramp = |(x, y): Point| {
                shades
                    .iter()
                    .zip(0u8..)
                    .filter_map(|(&shade, index)| swatch((x + f32::from(index) * step, y), step + 0.5, shade))
                    .collect()
            };
            entry(self, step * shades.len() as f32 + 2.0, scale, &ramp);
        }
        y + LINE + 4.0
    }

    /// The story, in as many columns as fit; sentences without a swatch run across the page below it.
    fn add_lines(&mut self, scene: &Scene, top: f32, width: f32) -> f32 {
        let (listed, prose): (Vec<_>, Vec<_>) = scene.lines.iter().partition(|line| line.swatch.is_some());
        let (room, indent) = (width - 2.0 * MARGIN, if scene.story.moves > 0 { 48.0 } else { 26.0 });
        let widest =
            listed.iter().map(|line| font::width(&line.text, TEXT) + indent + 24.0).fold(1.0, f32::max);
        let across = ((room / widest) as usize).clamp(1, listed.len().div_ceil(4).max(1));
        let mut bottom = top;
        for (column, lines) in listed.chunks(listed.len().div_ceil(across).max(1)).enumerate() {
            let (x, mut y) = (MARGIN + column as f32 * widest, top);
            for (line, colour) in lines.iter().filter_map(|line| Some((line, line.swatch?))) {
                let bar = shape::rectangle((x, y - 2.5), 18.0, 5.0).map(|path| Shape::Fill(path, colour));
                self.captions.extend(if scene.story.moves > 0 {
                    bar
                } else {
                    swatch((x + 9.0, y), 16.0, colour)
                });
                self.captions.extend(
                    line.number
                        .into_iter()
                        .flat_map(|number| shape::badge(number, (x + 32.0, y), 17.0, colour)),
                );
                y = self.paragraph(&line.text, (x + indent, y), room - indent, TEXT, colour::INK);
            }
            bottom = bottom.max(y);
        }
        prose
            .iter()
            .fold(bottom, |y, line| self.paragraph(&line.text, (MARGIN, y + 4.0), room, TEXT, colour::INK))
    }
}

fn swatch((x, y): Point, width: f32, colour: Colour) -> Option<Shape> {
    shape::rectangle((x - 8.0, y - 8.0), width, 16.0).map(|path| Shape::Fill(path, colour))
}

fn add_arrowhead(path: &mut PathBuilder, (x, y): Point, direction: Direction, size: f32) {
    let (dx, dy) = direction.offset::<f32>();
    let (dx, dy) = (dx * size, dy * size);
    shape::add_polygon(path, &[(x + dx, y + dy), (x - dx + dy, y - dy + dx), (x - dx - dy, y - dy - dx)]);
}
