//! Setting up a wave for the maze as it looks with one set of keys.

use super::bitgrid::{Board, Rows, TileWave, Wave};
use super::survey::Survey;
use crate::budget::{Meter, Metered};
use crate::maze::{Goal, Kind, Maze, Position, bits, code};

/// A wave that can be set up for a layer.
pub trait Stage {
    fn wave(&mut self) -> &mut impl Wave;

    /// Restarts with the doors of `open` kinds open, watching the exits and the keys of `wanted` kinds.
    fn set_search(&mut self, open: u64, wanted: u64);

    /// Restarts with the doors of `open` kinds open, watching `ends` only, so that `descend` works.
    fn set_trace(&mut self, open: u64, ends: impl Iterator<Item = Position>);
}

pub struct BoardStage {
    board: Board,
    floor: Rows,
    exits: Rows,
    /// By kind, an index into `lettered`.
    slots: [Option<u8>; Kind::COUNT],
    /// Keys, and doors.
    lettered: Vec<(Rows, Rows)>,
}

impl BoardStage {
    pub fn new(survey: &Survey, exit_cells: &[Position]) -> Self {
        let (maze, mut floor, mut exits) = (survey.maze, Rows::default(), Rows::default());
        let inside = u64::MAX >> (64 - maze.width());
        for row in 0..maze.height() {
            *floor.row_mut(row) = inside & !survey.walls.row(maze, row, 0) & !survey.doors.row(maze, row, 0);
        }
        exit_cells.iter().for_each(|&at| exits.insert(at));
        let (mut slots, mut lettered) = ([None; Kind::COUNT], Vec::<(Rows, Rows)>::with_capacity(8));
        for plane in [&survey.keys, &survey.doors] {
            plane.for_each_position(maze, |at, cell| {
                let slot = *slots[code::kind(maze.codes[cell]).index()].get_or_insert_with(|| {
                    lettered.push(Default::default());
                    lettered.len() as u8 - 1
                });
                let (keys, doors) = &mut lettered[usize::from(slot)];
                if code::is_key(maze.codes[cell]) { keys } else { doors }.insert(at);
            });
        }
        Self { board: Board::new(survey.level), floor, exits, slots, lettered }
    }

    fn open_doors(&mut self, kinds: u64) {
        self.board.open = self.floor;
        for slot in bits(kinds).filter_map(|kind| self.slots[kind]) {
            self.board.open.merge(&self.lettered[usize::from(slot)].1, |a, b| a | b);
        }
    }
}

impl Stage for BoardStage {
    fn wave(&mut self) -> &mut impl Wave {
        &mut self.board
    }

    fn set_search(&mut self, open: u64, wanted: u64) {
        self.open_doors(open);
        self.board.watched = self.exits;
        self.board.is_tracing = false;
        for slot in bits(wanted).filter_map(|kind| self.slots[kind]) {
            self.board.watched.merge(&self.lettered[usize::from(slot)].0, |a, b| a | b);
        }
        self.board.restart();
    }

    fn set_trace(&mut self, open: u64, ends: impl Iterator<Item = Position>) {
        self.open_doors(open);
        self.board.watched = Rows::default();
        ends.for_each(|end| self.board.watched.insert(end));
        self.board.is_tracing = true;
        self.board.restart();
    }
}

pub struct TileStage<'a> {
    maze: &'a Maze,
    wave: TileWave,
    /// The start, and every key, door and exit.
    special: Vec<u32>,
}

impl<'a> TileStage<'a> {
    pub fn new(survey: &Survey<'a>, exits: &[Position], meter: &mut Meter) -> Metered<Self> {
        let (maze, exits, mut special) =
            (survey.maze, exits.iter().map(|&at| survey.maze.cell(at)), Vec::new());
        for cell in survey.keys.cells().chain(survey.doors.cells()).chain(exits).chain([maze.starts[0]]) {
            meter.push(&mut special, cell as u32)?;
        }
        Ok(Self { maze, wave: TileWave::new(maze, &[&survey.walls], meter)?, special })
    }

    fn set(&mut self, open: u64, is_watched: impl Fn(u8) -> bool) {
        self.wave.restart();
        for &cell in &self.special {
            let byte = self.maze.codes[cell as usize];
            let is_open = !code::is_door(byte) || open & code::kind(byte).bit() != 0;
            self.wave.set(self.maze.position(cell as usize), is_open, is_watched(byte));
        }
    }
}

impl Stage for TileStage<'_> {
    fn wave(&mut self) -> &mut impl Wave {
        &mut self.wave
    }

    fn set_search(&mut self, open: u64, wanted: u64) {
        let is_escape = self.maze.goal() == Goal::Escape;
        self.set(open, |byte| {
            if code::is_key(byte) {
                wanted & code::kind(byte).bit() != 0
            } else {
                byte == code::EXIT && is_escape
            }
        });
    }

    fn set_trace(&mut self, open: u64, ends: impl Iterator<Item = Position>) {
        self.set(open, |_| false);
        ends.for_each(|end| self.wave.set(end, true, true));
    }
}
