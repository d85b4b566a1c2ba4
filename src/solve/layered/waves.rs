//! Setting up a wave for the maze as it looks with one set of keys.

use super::fixtures::{Fixture, Fixtures};
use crate::budget::{Meter, Metered};
use crate::maze::Position;
use crate::solve::bitgrid::{BitRows, Board, TileWave, Wave};
use crate::solve::planes::Planes;

/// A wave that can be set up for a layer.
pub trait LayerWave {
    type Wave: Wave;

    fn wave(&mut self) -> &mut Self::Wave;

    /// Restarts with the keys `held`, watching some cells that are open with them. Only if it `is_tracing` does
    /// `descend` work.
    fn begin(&mut self, held: u64, watched: impl Iterator<Item = Position>, is_tracing: bool);
}

/// For a small maze.
pub struct BoardLayers {
    board: Board,
    floor: BitRows,
    /// The gates, grouped by what they need.
    needs: Vec<u64>,
    gates: Vec<BitRows>,
}

impl BoardLayers {
    pub fn new(planes: &Planes, fixtures: &Fixtures, tracked: u64) -> Self {
        let maze = planes.maze;
        let board = Board::new(planes.maze, planes.simd);
        let mut floor = board.outside_of(maze, &[&planes.walls, &planes.doors]);
        for &cell in maze.locked_exits.keys() {
            board.put(&mut floor, maze.position(cell), false);
        }
        // Most masks have one bit, so the group that last had the same lowest bit is the one to try first.
        let mut needs = Vec::with_capacity(8);
        let mut gates = Vec::with_capacity(8);
        let mut recent = [0u16; 65];
        for &Fixture { at, mask } in fixtures.gates.iter().filter(|gate| gate.mask & !tracked == 0) {
            let slot = &mut recent[mask.trailing_zeros() as usize];
            if needs.get(usize::from(*slot)) != Some(&mask) {
                *slot = needs.iter().position(|&known| known == mask).unwrap_or_else(|| {
                    needs.push(mask);
                    gates.push(board.no_cells());
                    needs.len() - 1
                }) as u16;
            }
            board.put(&mut gates[usize::from(*slot)], at, true);
        }
        Self { board, floor, needs, gates }
    }
}

impl LayerWave for BoardLayers {
    type Wave = Board;

    fn wave(&mut self) -> &mut Board {
        &mut self.board
    }

    fn begin(&mut self, held: u64, watched: impl Iterator<Item = Position>, is_tracing: bool) {
        let open = self.gates.iter().zip(&self.needs).filter(|(_, needs)| *needs & !held == 0);
        self.board.restart(&self.floor, open.map(|gate| gate.0), is_tracing);
        watched.for_each(|at| self.board.watch(at));
    }
}

/// For a maze of any size.
pub struct TileLayers<'a> {
    wave: TileWave,
    gates: &'a [Fixture],
    held: u64,
    watched: Vec<Position>,
}

impl<'a> TileLayers<'a> {
    pub fn new(planes: &Planes, fixtures: &'a Fixtures, meter: &mut Meter) -> Metered<Self> {
        let mut wave = TileWave::new(planes.maze, &[&planes.walls], meter)?;
        for gate in &fixtures.gates {
            wave.set_open(gate.at, gate.mask == 0);
        }
        meter.reserve((fixtures.keys.len() + fixtures.exits.len()) * size_of::<Position>())?;
        Ok(Self { wave, gates: &fixtures.gates, held: 0, watched: Vec::new() })
    }
}

impl LayerWave for TileLayers<'_> {
    type Wave = TileWave;

    fn wave(&mut self) -> &mut TileWave {
        &mut self.wave
    }

    fn begin(&mut self, held: u64, watched: impl Iterator<Item = Position>, _: bool) {
        self.wave.restart();
        for gate in self.gates.iter().filter(|gate| gate.mask & (held ^ self.held) != 0) {
            self.wave.set_open(gate.at, gate.mask & !held == 0);
        }
        self.held = held;
        self.watched.drain(..).for_each(|at| self.wave.set_watched(at, false));
        self.watched.extend(watched);
        self.watched.iter().for_each(|&at| self.wave.set_watched(at, true));
    }
}
