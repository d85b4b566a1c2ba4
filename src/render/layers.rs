//! The view of layers: a copy of the maze for each stretch, shaded by distance from where the stretch begins.

use rustc_hash::FxHashSet;

use super::error::DrawError;
use super::escape::printable;
use super::scene::{self, FIRST_SHADE, OUT_OF_REACH, Panel, Ramp, Scene};
use super::story::Stretch;
use crate::budget::{Meter, Metered};
use crate::maze::Maze;
use crate::message;
use crate::message::Message;
use crate::task::{Gate, Passage};
use crate::translate::Grid;

const SHADES: usize = 10;
/// Each shade has a fill for each last digit of the distance.
const RAMP: Ramp =
    Ramp { fills_per_shade: 10, meaning: "distance-legend", digit_meaning: "distance-digit-legend" };

pub fn show(scene: &mut Scene, meter: &mut Meter) -> Result<(), DrawError> {
    let maze = scene.maze;
    let stretches = &scene.story.stretches;
    scene::check_size(maze, stretches.len())?;
    for panel in scene.panels.drain(..) {
        meter.release(panel.fills.capacity());
    }
    let grid = Grid::new(maze);
    let largest_needs = maze.largest_needs();
    let longest = stretches.iter().map(|stretch| stretch.steps.len()).max().unwrap_or(1);
    let mut crossings = scene.story.crossings.iter().filter(|crossing| crossing.is_paid).peekable();
    let mut paid_doors = FxHashSet::default();
    for (index, stretch) in stretches.iter().enumerate() {
        while let Some(crossing) = crossings.next_if(|crossing| crossing.moves <= stretch.first_move) {
            meter.tick(8)?;
            if paid_doors.insert(crossing.gate) {
                meter.reserve(3 * size_of::<usize>())?;
            }
        }
        let mut fills = scene::walls(maze, OUT_OF_REACH, meter)?;
        meter.scoped(|meter| distances(&grid, stretch, &paid_doors, longest, &mut fills, meter))?;
        let caption = printable(&caption(maze, &largest_needs, stretch).text(scene.locale));
        meter.reserve(caption.capacity())?;
        let panel = Panel { caption, fills, stretches: index..index + 1, time: Some(stretch.first_move) };
        meter.push(&mut scene.panels, panel)?;
    }
    scene.add_ramp(SHADES, RAMP);
    Ok(())
}

fn caption(maze: &Maze, largest_needs: &[u32], stretch: &Stretch) -> Message {
    let mut held = Vec::new();
    for &(kind, count) in &stretch.keys {
        let is_counted = maze.is_spent(kind) || largest_needs[kind.index()] > 1;
        match count {
            2.. if is_counted => held.push(format!("{}x{count}", maze.kind_name(kind))),
            _ => held.push(maze.kind_name(kind).into()),
        }
    }
    let on: Vec<_> = stretch.switched_on.iter().map(|kind| maze.kind_name(kind).into_owned()).collect();
    let held = format!("{{{}}}", held.join(" "));
    message!("layer", held, count = on.len(), on = on.join(" "), first = stretch.first_move)
}

/// Shades the cells by a breadth-first search from a stretch's start, with the keys held there.
fn distances(
    grid: &Grid,
    stretch: &Stretch,
    paid_doors: &FxHashSet<usize>,
    longest: usize,
    fills: &mut [u8],
    meter: &mut Meter,
) -> Metered<()> {
    let mut frontier = vec![stretch.start];
    let mut next_frontier = Vec::new();
    let mut moves = 0;
    let inventory = stretch.inventory();
    let is_open = |gate: Gate| gate.passage(&inventory, paid_doors.contains(&gate.id)) != Passage::Shut;
    fills[stretch.start] = FIRST_SHADE;
    while !frontier.is_empty() {
        moves += 1;
        let shade = (moves * SHADES / longest.max(SHADES)).min(SHADES - 1) as u8;
        let fill = FIRST_SHADE + shade * RAMP.fills_per_shade + (moves % 10) as u8;
        for cell in frontier.drain(..) {
            meter.tick(4)?;
            for step in grid.steps(cell) {
                if fills[step.to] == OUT_OF_REACH && grid.gates(step).all(is_open) {
                    fills[step.to] = fill;
                    meter.push(&mut next_frontier, step.to)?;
                }
            }
        }
        std::mem::swap(&mut frontier, &mut next_frontier);
    }
    Ok(())
}
