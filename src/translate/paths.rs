//! The ways between neighbouring sites: breadth-first search over the plain floor around one.

use std::ops::ControlFlow;

use super::graph::Translation;
use super::grid::Step;
use crate::budget::{Meter, Metered};
use crate::maze::{Direction, code};
use crate::task::{Distances, Hop, Transition};

/// A cell's mark. Below these, it is the direction in which the search under way entered a plain cell.
const UNSEEN: u8 = 4;
const WALL: u8 = 5;
/// A site or a teleporter.
const OTHER: u8 = 6;

pub struct Paths<'a> {
    translation: &'a Translation<'a>,
    marks: Vec<u8>,
    /// The cells of the search under way.
    queue: Vec<u32>,
}

impl<'a> Paths<'a> {
    pub fn new(translation: &'a Translation<'a>, meter: &mut Meter) -> Metered<Self> {
        let maze = translation.grid.maze;
        let mut marks = meter.zeroed(translation.node_at.len())?;
        for (mark, &byte) in marks.iter_mut().zip(&maze.codes) {
            *mark = if byte == code::WALL { WALL } else { UNSEEN };
        }
        for &cell in translation.cells.iter().chain(maze.teleporters.keys()) {
            marks[cell] = OTHER;
        }
        Ok(Self { translation, marks, queue: Vec::new() })
    }

    pub fn measure(&mut self, meter: &mut Meter) -> Metered<Distances> {
        let sites = self.translation.cells.len();
        let mut hops = Vec::new();
        let mut found = Vec::new();
        for site in 0..sites as u32 {
            self.search(site, meter, |_, hop, _| {
                found.push(hop);
                ControlFlow::Continue(())
            })?;
            found.sort_unstable();
            found.dedup_by_key(|hop| hop.transition);
            meter.grow(&mut hops, found.len())?;
            hops.append(&mut found);
        }
        let distances = Distances::new(sites, &hops, meter);
        meter.release(hops.capacity() * size_of::<Hop>());
        distances
    }

    /// Appends the moves of a hop.
    pub fn walk(&mut self, wanted: Transition, moves: &mut Vec<Direction>, meter: &mut Meter) -> Metered<()> {
        let maze = self.translation.grid.maze;
        let before = moves.len();
        self.search(wanted.from, meter, |marks, hop, last| {
            if hop.transition != wanted {
                return ControlFlow::Continue(());
            }
            moves.push(last.direction);
            let mut cell = last.from;
            while marks[cell] < UNSEEN {
                let direction = Direction::from_index(marks[cell]);
                moves.push(direction);
                cell = maze.beside(cell, direction.opposite());
            }
            ControlFlow::Break(())
        })?;
        moves[before..].reverse();
        Ok(())
    }

    /// Tells `meet` of each step on to a site, nearest first, with the marks so far.
    fn search(
        &mut self,
        site: u32,
        meter: &mut Meter,
        mut meet: impl FnMut(&[u8], Hop, Step) -> ControlFlow<()>,
    ) -> Metered<()> {
        let Translation { grid, node_at, cells, .. } = self.translation;
        let marks = self.marks.as_mut_slice();
        let has_edges = !grid.maze.edges.is_empty();
        meter.push(&mut self.queue, cells[site as usize] as u32)?;
        let mut next = 0;
        let mut length = 0;
        let mut next_level = 0;
        'search: while let Some(&cell) = self.queue.get(next) {
            let cell = cell as usize;
            let is_first = next == 0;
            if next == next_level {
                length += 1;
                next_level = self.queue.len();
                meter.tick(2 * (next_level - next))?;
            }
            next += 1;
            for direction in Direction::ALL {
                let side = grid.maze.beside(cell, direction);
                // Between two plain cells, only an edge can be in the way.
                if marks[side] == UNSEEN && (!(is_first || has_edges) || grid.step(cell, direction).is_some())
                {
                    marks[side] = direction as u8;
                    meter.push(&mut self.queue, side as u32)?;
                } else if marks[side] == OTHER
                    && let Some(step) =
                        grid.step(cell, direction).filter(|step| node_at[step.to] != site || is_first)
                    && meet(marks, Hop { transition: self.translation.transition(site, step), length }, step)
                        .is_break()
                {
                    break 'search;
                }
            }
        }
        for cell in self.queue.drain(..).skip(1) {
            marks[cell as usize] = UNSEEN;
        }
        Ok(())
    }
}
