//! The walk as a GIF. Each frame holds only the pixels that changed.

use rustc_hash::FxHashMap;
use tiny_skia::{IntRect, Rect, Transform};

use super::colour::{self, Colour};
use super::look::Outline;
use super::page::Page;
use super::raster::{self, Canvas};
use super::scene::Scene;
use super::shape::{self, Point, Shape};

const MOST_FRAMES: u64 = 240;
const MOST_FRAMES_IF_LARGE: u64 = 80;
const TRANSPARENT: u8 = 255;
/// In hundredths of a second.
const PAUSE: u16 = 250;

struct Film<'a> {
    scene: &'a Scene<'a>,
    page: &'a Page,
    /// The ground and the trail so far.
    canvas: Canvas,
    walkers: Vec<Point>,
    time: u64,
}

pub fn gif(scene: &Scene, page: &Page) -> Vec<u8> {
    let whole = IntRect::from_xywh(0, 0, page.width, page.height).expect("a page has a size");
    let moves = if page.is_animated { scene.story.moves } else { 0 };
    let frames = moves.min(if page.has_lines() { MOST_FRAMES } else { MOST_FRAMES_IF_LARGE });
    let mut last = Film::new(scene, page);
    let first = last.frame(whole);
    last.advance(moves);
    let mut palette = Palette::of(&[first, last.frame(whole)], scene);
    let (mut film, mut file, mut shown) =
        (Film::new(scene, page), Vec::new(), vec![TRANSPARENT; (page.width * page.height) as usize]);
    let mut encoder = gif::Encoder::new(&mut file, page.width as u16, page.height as u16, &palette.table())
        .expect("memory can be written");
    let _ = encoder.set_repeat(gif::Repeat::Infinite);
    for number in 0..=frames {
        let area = if number == 0 { Some(whole) } else { film.advance(moves * number / frames) };
        let area = area.and_then(|area| area.intersect(&whole)).unwrap_or(whole);
        let (pixels, mut changes) = (film.frame(area), Vec::new());
        for (row, y) in pixels.chunks(area.width() as usize).zip(area.y() as usize..) {
            let old = &mut shown[y * page.width as usize + area.x() as usize..];
            let change = |(&pixel, old): (&Colour, &mut u8)| {
                Some(palette.index(pixel))
                    .filter(|&new| std::mem::replace(old, new) != new)
                    .unwrap_or(TRANSPARENT)
            };
            changes.extend(row.iter().zip(old).map(change));
        }
        let delay = if number == frames {
            PAUSE
        } else if number == 0 {
            PAUSE / 3
        } else {
            (1000 / frames).clamp(5, 25) as u16
        };
        let (left, top, width, height) =
            (area.x() as u16, area.y() as u16, area.width() as u16, area.height() as u16);
        let frame = gif::Frame {
            delay,
            left,
            top,
            width,
            height,
            transparent: Some(TRANSPARENT),
            buffer: changes.into(),
            ..gif::Frame::default()
        };
        encoder.write_frame(&frame).expect("the frame fits the picture");
    }
    drop(encoder);
    file
}

impl<'a> Film<'a> {
    fn new(scene: &'a Scene, page: &'a Page) -> Self {
        let mut canvas = Canvas::of(page);
        canvas.draw(&page.trails, Transform::identity());
        let starts = scene.maze.starts.iter().filter(|_| page.is_animated);
        Self {
            scene,
            page,
            canvas,
            walkers: starts.map(|&cell| page.centre(scene.maze, page.grounds[0].corner, cell)).collect(),
            time: 0,
        }
    }

    /// Walks on to a time, and returns the area that this changes.
    fn advance(&mut self, time: u64) -> Option<IntRect> {
        let (scene, page, ground, mut points) = (self.scene, self.page, &self.page.grounds[0], Vec::new());
        for stretch in &scene.story.stretches {
            let own = |time: u64| (time.saturating_sub(stretch.first_move) as usize).min(stretch.steps.len());
            let moves = own(self.time)..own(time);
            for &(direction, cell) in &stretch.steps[moves.clone()] {
                let (from, to) = (self.walkers[stretch.walker], page.centre(scene.maze, ground.corner, cell));
                let ahead = direction.offset::<f32>();
                points.extend([from, (from.0 + ahead.0 * page.cell, from.1 + ahead.1 * page.cell), to]);
                self.walkers[stretch.walker] = to;
                if !page.has_lines() {
                    let at = scene.maze.position(cell);
                    self.canvas.fill_cell(page, ground, (at.row, at.column), stretch.colour);
                }
            }
            if page.has_lines() && !moves.is_empty() {
                self.canvas.draw(&page.trail(scene, ground.corner, stretch, moves), Transform::identity());
            }
        }
        points.extend(
            page.sprites
                .iter()
                .filter(|sprite| sprite.gone_at.is_some_and(|gone| (self.time + 1..=time).contains(&gone)))
                .map(|sprite| sprite.centre),
        );
        self.time = time;
        let (points, reach): (Vec<tiny_skia::Point>, _) =
            (points.into_iter().map(Into::into).collect(), page.marker.max(page.cell).max(12.0));
        Rect::from_points(&points)?.outset(reach, reach)?.round_out()
    }

    /// The pixels of an area now, row by row.
    fn frame(&mut self, area: IntRect) -> Vec<Colour> {
        let Some(part) = self.canvas.pixels.clone_rect(area) else { return Vec::new() };
        let (page, view) = (self.page, Transform::from_translate(-area.x() as f32, -area.y() as f32));
        let base = std::mem::replace(&mut self.canvas.pixels, part);
        let is_near = |(x, y): Point| {
            let reach = 2.0 * page.marker.max(12.0);
            x > area.left() as f32 - reach
                && x < area.right() as f32 + reach
                && y > area.top() as f32 - reach
                && y < area.bottom() as f32 + reach
        };
        for sprite in page.sprites.iter().filter(|sprite| is_near(sprite.centre)) {
            self.canvas.draw(
                if page.is_animated && sprite.gone_at.is_some_and(|gone| gone <= self.time) {
                    &sprite.after
                } else {
                    &sprite.before
                },
                view,
            );
        }
        let is_seen = |shape: &&Shape| match shape {
            Shape::Text(text) => area.width() == page.width || is_near(text.at),
            Shape::Fill(path, _) | Shape::Stroke(path, ..) => is_near((path.bounds().x(), path.bounds().y())),
        };
        self.canvas.draw(page.captions.iter().filter(is_seen), view);
        for (walker, &centre) in self.walkers.iter().enumerate() {
            let (size, colour) =
                (page.marker.max(12.0) * 0.75, colour::of_walker(walker, self.walkers.len()));
            let disc = shape::outline(Outline::Disc, centre, size).into_iter();
            self.canvas.draw(
                &Vec::from_iter(disc.flat_map(|path| {
                    [Shape::Fill(path.clone(), colour), Shape::Stroke(path, colour::PAPER, size / 7.0)]
                })),
                view,
            );
        }
        let part = std::mem::replace(&mut self.canvas.pixels, base);
        raster::opaque(&part).map(Colour).collect()
    }
}

/// The scene's own colours, then the commonest others of the first and the last frame.
struct Palette {
    colours: Vec<Colour>,
    nearest: FxHashMap<Colour, u8>,
    last: (Colour, u8),
}

impl Palette {
    fn of(frames: &[Vec<Colour>], scene: &Scene) -> Self {
        let mut counts = FxHashMap::<Colour, usize>::default();
        frames
            .iter()
            .flat_map(|frame| frame.chunk_by(|a, b| a == b))
            .for_each(|run| *counts.entry(run[0]).or_default() += run.len());
        let own = scene
            .marks
            .iter()
            .map(|mark| mark.look.colour)
            .chain(scene.story.stretches.iter().map(|stretch| stretch.colour));
        counts.extend(
            own.chain([colour::PAPER, colour::INK, colour::ALARM]).map(|colour| (colour, usize::MAX)),
        );
        let mut colours: Vec<Colour> = counts.keys().copied().collect();
        colours.sort_unstable_by_key(|colour| (std::cmp::Reverse(counts[colour]), *colour));
        colours.truncate(TRANSPARENT.into());
        Self { last: (colours[0], 0), colours, nearest: FxHashMap::default() }
    }

    fn table(&self) -> Vec<u8> {
        self.colours.iter().flat_map(|colour| colour.0).chain(std::iter::repeat(0)).take(3 * 256).collect()
    }

    #[inline]
    fn index(&mut self, colour: Colour) -> u8 {
        let distance = |other: &Colour| {
            other.0.iter().zip(colour.0).map(|(&a, b)| u32::from(a.abs_diff(b)).pow(2)).sum::<u32>()
        };
        if self.last.0 != colour {
            let search = || {
                self.colours
                    .iter()
                    .zip(0..=u8::MAX)
                    .min_by_key(|(other, _)| distance(other))
                    .map_or(0, |found| found.1)
            };
            self.last = (colour, *self.nearest.entry(colour).or_insert_with(search));
        }
        self.last.1
    }
}
