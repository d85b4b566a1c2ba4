//! The page as it looks at each time of the walk.

use tiny_skia::{IntRect, Rect};

use super::canvas::{self, Canvas};
use crate::budget::{Meter, Metered};
use crate::render::colour;
use crate::render::icon::Backdrop;
use crate::render::page::shape::{self, PagePoint, PageShape};
use crate::render::page::{Page, trail};
use crate::render::scene::Scene;

pub struct Animation<'a> {
    scene: &'a Scene<'a>,
    page: &'a Page,
    /// The cells, and the trails so far.
    background: Canvas,
    walkers: Vec<PagePoint>,
    time: u64,
}

impl<'a> Animation<'a> {
    /// Before the first move.
    pub fn new(scene: &'a Scene, page: &'a Page, area: IntRect, meter: &mut Meter) -> Metered<Self> {
        let mut background = Canvas::of(page, area, meter)?;
        background.draw(&page.trails, meter)?;
        let starts = scene.maze.starts.iter().filter(|_| page.is_animated);
        let walkers = starts.map(|&cell| page.centre(scene.maze, page.grids[0].corner, cell)).collect();
        Ok(Self { scene, page, background, walkers, time: 0 })
    }

    /// Walks on to a time, and returns the area that this changes.
    pub fn advance(&mut self, time: u64, meter: &mut Meter) -> Metered<Option<IntRect>> {
        let scene = self.scene;
        let page = self.page;
        let grid = &self.page.grids[0];
        let mut changed = None;
        for stretch in &scene.story.stretches {
            let made =
                |time: u64| (time.saturating_sub(stretch.first_move) as usize).min(stretch.steps.len());
            let moves = made(self.time)..made(time);
            meter.tick(1 + 8 * moves.len())?;
            for step in &stretch.steps[moves.clone()] {
                let from = self.walkers[stretch.walker];
                let (dx, dy) = step.direction.offset::<f32>();
                let entered = (from.0 + dx * page.cell_size, from.1 + dy * page.cell_size);
                let to = page.centre(scene.maze, grid.corner, step.to());
                changed = [from, entered, to].into_iter().fold(changed, enclosing);
                self.walkers[stretch.walker] = to;
                if !page.has_trails() {
                    let at = page.window.local(scene.maze.position(step.to()));
                    self.background.fill_cell(page, grid, at, stretch.colour);
                }
            }
            if page.has_trails() {
                for moves in trail::pieces(moves) {
                    self.background.draw(&trail::shapes(page, scene, grid.corner, stretch, moves), meter)?;
                }
            }
        }
        for sprite in &page.sprites {
            if sprite.timeline.holds_at(self.time) != sprite.timeline.holds_at(time) {
                changed = enclosing(changed, sprite.centre);
            }
        }
        self.time = time;
        let reach = page.icon_size.max(page.cell_size).max(12.0);
        Ok(changed.and_then(|changed| changed.outset(reach, reach)?.round_out()))
    }

    /// Gives `visit` an area as it looks now, a band at a time.
    pub fn paint(
        &self,
        area: IntRect,
        meter: &mut Meter,
        mut visit: impl FnMut(IntRect, &Canvas, &mut Meter) -> Metered<()>,
    ) -> Metered<()> {
        for band in canvas::bands(area) {
            meter.tick((band.width() * band.height()) as usize)?;
            let canvas = meter.scoped(|meter| self.paint_band(band, meter))?;
            visit(band, &canvas, meter)?;
        }
        Ok(())
    }

    fn paint_band(&self, band: IntRect, meter: &mut Meter) -> Metered<Canvas> {
        let page = self.page;
        let mut canvas = self.background.part(band, meter)?;
        let sprites = page.sprites.iter().flat_map(|sprite| {
            if sprite.timeline.holds_at(self.time) { &sprite.after } else { &sprite.before }
        });
        canvas.draw(sprites.chain(&page.captions), meter)?;
        let size = page.icon_size.max(12.0) * 0.75;
        for (walker, &centre) in self.walkers.iter().enumerate() {
            if let Some(path) = shape::outline(Backdrop::Disc, centre, size) {
                let disc = PageShape::Fill(path.clone(), colour::of_walker(walker, self.walkers.len()));
                canvas.draw(&[disc, PageShape::Stroke(path, colour::BACKGROUND, size / 7.0)], meter)?;
            }
        }
        Ok(canvas)
    }
}

/// The least rectangle that holds another and a point.
fn enclosing(area: Option<Rect>, (x, y): PagePoint) -> Option<Rect> {
    let Some(area) = area else { return Rect::from_ltrb(x, y, x, y) };
    Rect::from_ltrb(area.left().min(x), area.top().min(y), area.right().max(x), area.bottom().max(y))
}
