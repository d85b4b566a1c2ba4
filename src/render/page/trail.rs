//! The line that a stretch draws through its cells.

use std::ops::Range;

use tiny_skia::PathBuilder;

use super::Page;
use super::shape::{self, PagePoint, PageShape};
use crate::maze::Direction;
use crate::render::scene::Scene;
use crate::render::story::Stretch;

/// Stroking a path takes memory by its length, and cannot be stopped.
const MOST_MOVES_IN_A_PATH: usize = 512;

pub struct Lane {
    /// From the middle of a cell, down and to the right.
    pub offset: f32,
    /// Of the trail.
    pub width: f32,
}

pub fn lane(page: &Page, scene: &Scene, stretch: &Stretch) -> Lane {
    let (lane, lanes) = if scene.panels.len() > 1 || !page.has_trails() {
        (0.0, 1.0)
    } else {
        (stretch.lane as f32, scene.story.lanes as f32)
    };
    // Walls on edges take some of each cell.
    let room = if scene.maze.edges.is_empty() { 0.84 } else { 0.62 };
    let pitch = page.cell_size * room / lanes.max(3.0);
    let least_width = if lanes > 3.0 { 1.0 } else { 1.5 };
    Lane { offset: (lane - (lanes - 1.0) / 2.0) * pitch, width: (pitch * 0.66).max(least_width) }
}

/// Cuts a range of moves into those to give to [`shapes`] at a time.
pub fn pieces(moves: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let end = moves.end;
    moves.step_by(MOST_MOVES_IN_A_PATH).map(move |start| start..end.min(start + MOST_MOVES_IN_A_PATH))
}

/// Some moves of a stretch, with arrowheads. A teleporter's jump is a thin line.
pub fn shapes(
    page: &Page,
    scene: &Scene,
    corner: PagePoint,
    stretch: &Stretch,
    moves: Range<usize>,
) -> Vec<PageShape> {
    let maze = scene.maze;
    let Lane { offset, width } = lane(page, scene, stretch);
    let point = |cell: usize| page.centre(maze, (corner.0 + offset, corner.1 + offset), cell);
    let [mut line, mut heads, mut jumps] = [(); 3].map(|()| PathBuilder::new());
    let mut from = moves.start.checked_sub(1).map_or(stretch.start, |before| stretch.steps[before].to());
    line.move_to(point(from).0, point(from).1);
    let between_heads = (110.0 / page.cell_size) as usize;
    let first_head = (1 + stretch.lane as usize).min(stretch.steps.len() / 2) % between_heads;
    for index in moves.clone() {
        let direction = stretch.steps[index].direction;
        let to = stretch.steps[index].to();
        let entered = maze.beside(from, direction);
        let a = point(from);
        let b = point(entered);
        if entered != to || index + 1 == moves.end || stretch.steps[index + 1].direction != direction {
            line.line_to(b.0, b.1);
        }
        if entered != to {
            jumps.move_to(b.0, b.1);
            jumps.line_to(point(to).0, point(to).1);
            line.move_to(point(to).0, point(to).1);
        }
        if index % between_heads == first_head {
            let middle = (a.0.midpoint(b.0), a.1.midpoint(b.1));
            add_arrowhead(&mut heads, middle, direction, (width * 1.25).max(3.0));
        }
        from = to;
    }
    let shapes = [
        line.finish().map(|path| PageShape::Stroke(path, stretch.colour, width)),
        jumps.finish().map(|path| PageShape::Stroke(path, stretch.colour, 1.0)),
        heads.finish().map(|path| PageShape::Fill(path, stretch.colour)),
    ];
    shapes.into_iter().flatten().collect()
}

/// Only a stretch's jumps from one map of a game to another, for a page without trails.
pub fn jumps(page: &Page, scene: &Scene, corner: PagePoint, stretch: &Stretch) -> Option<PageShape> {
    let maze = scene.maze;
    let mut path = PathBuilder::new();
    for (from, step) in stretch
        .cells()
        .zip(&stretch.steps)
        .filter(|(from, step)| maze.beside(*from, step.direction) != step.to())
    {
        if maze.place(from).map != maze.place(step.to()).map {
            let [a, b] = [from, step.to()].map(|cell| page.centre(maze, corner, cell));
            path.move_to(a.0, a.1);
            path.line_to(b.0, b.1);
        }
    }
    path.finish().map(|path| PageShape::Stroke(path, stretch.colour, 1.0))
}

fn add_arrowhead(path: &mut PathBuilder, (x, y): PagePoint, direction: Direction, size: f32) {
    let (dx, dy) = direction.offset::<f32>();
    let dx = dx * size;
    let dy = dy * size;
    shape::add_polygon(path, &[(x + dx, y + dy), (x - dx + dy, y - dy + dx), (x - dx - dy, y - dy - dx)]);
}
