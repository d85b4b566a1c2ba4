//! Bit-parallel breadth-first search, and the way back down one.

use crate::budget::{Meter, Metered};
use crate::maze::{Direction, Maze, Position};

/// A breadth-first search in which all cells of the front step together.
pub trait Wave {
    /// Whether [`prune`](Self::prune) does anything.
    const PRUNES: bool = false;

    /// May drop the parts of the front that are not `wanted`. Each is given by a cell, and how far from that it reaches.
    fn prune(&mut self, _wanted: impl Fn(Position, u64) -> bool) {}

    /// Reaches a cell now.
    fn add(&mut self, at: Position);

    /// Steps until a watched cell is reached, at most `limit` times, and appends the watched cells of the last
    /// step to `hits`. Returns the steps made, or `None` if the wave died out first. The wave may or may
    /// not go on through a watched cell.
    fn advance(&mut self, limit: u64, hits: &mut Vec<Position>, meter: &mut Meter) -> Metered<Option<u64>>;

    /// Makes sure that the wave goes on through a watched cell that its last step reached.
    fn pass_through(&mut self, at: Position);

    /// Makes sure that it does not.
    fn end_at(&mut self, at: Position);

    /// The way from a cell of the last step back to the one cell that was added, `steps` away.
    /// Any later, the wave may have come around behind a watched cell, and the way could not be told.
    fn descend(&self, maze: &Maze, from: Position, steps: u64, moves: &mut Vec<Direction>);
}

/// Walks downhill from a cell `steps` from the source, given a test of whether a cell was reached at a time.
///
/// A grid is two-coloured like a chessboard, so the times of two neighbours differ by exactly one.
/// The test therefore only has to tell `t - 1` from `t + 1`, for which one stored bit a cell is enough.
pub fn descend_by(
    maze: &Maze,
    mut at: Position,
    steps: u64,
    moves: &mut Vec<Direction>,
    was_reached_at: impl Fn(Position, u64) -> bool,
) {
    for time in (0..steps).rev() {
        let Position { row, column } = at;
        let sides = [
            (row.wrapping_sub(1), column),
            (row + 1, column),
            (row, column.wrapping_sub(1)),
            (row, column + 1),
        ];
        let is_downhill = |side: Position| maze.checked_cell(side).is_some() && was_reached_at(side, time);
        let side = sides
            .iter()
            .position(|&side| is_downhill(side.into()))
            .expect("a reached cell has a predecessor");
        moves.push(Direction::ALL[side]);
        at = sides[side].into();
    }
}
