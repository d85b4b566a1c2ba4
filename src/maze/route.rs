//! A route: who moves, and where to.

use std::fmt;

use super::cell::{Direction, Position};

/// Moves that one walker makes in a row. It prints as `row,column MOVES`, such as `0,1 LRRR`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Leg {
    from: Position,
    moves: Vec<Direction>,
}

impl Leg {
    /// The leg in which the walker standing at `from` makes `moves`.
    pub fn new(from: impl Into<Position>, moves: Vec<Direction>) -> Self {
        Self { from: from.into(), moves }
    }

    /// Where the walker stands before the leg.
    pub fn from(&self) -> Position {
        self.from
    }

    /// The moves, in order.
    pub fn moves(&self) -> &[Direction] {
        &self.moves
    }
}

impl fmt::Display for Leg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // As bytes they are mapped in vectors.
        let letters: Vec<u8> = self.moves.iter().map(|direction| direction.letter() as u8).collect();
        let letters = str::from_utf8(&letters).map_err(|_| fmt::Error)?;
        write!(f, "{},{} {letters}", self.from.row, self.from.column)
    }
}

/// Legs in time order. Collect one from [`Leg`]s; [`Maze::replay`](crate::Maze::replay) tells what happens on it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Route {
    legs: Vec<Leg>,
}

impl Route {
    /// The legs, in time order. A route of no moves has none.
    pub fn legs(&self) -> &[Leg] {
        &self.legs
    }

    /// The number of moves, of all walkers together.
    pub fn moves(&self) -> u64 {
        self.legs.iter().map(|leg| leg.moves.len() as u64).sum()
    }

    /// Where to append the moves of the walker at `from`: the last leg if it `continues`, else a new one.
    pub(crate) fn extend_from(&mut self, from: Position, continues: bool) -> &mut Vec<Direction> {
        if !continues || self.legs.is_empty() {
            self.legs.push(Leg::new(from, Vec::new()));
        }
        let last = self.legs.len() - 1;
        &mut self.legs[last].moves
    }

    /// Drops the legs to which no move was appended.
    pub(crate) fn without_empty_legs(mut self) -> Self {
        self.legs.retain(|leg| !leg.moves.is_empty());
        self
    }
}

impl FromIterator<Leg> for Route {
    fn from_iter<I: IntoIterator<Item = Leg>>(legs: I) -> Self {
        Self { legs: legs.into_iter().filter(|leg| !leg.moves.is_empty()).collect() }
    }
}

impl fmt::Display for Route {
    /// A line for each leg, without a last newline.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, leg) in self.legs.iter().enumerate() {
            write!(f, "{}{leg}", if index == 0 { "" } else { "\n" })?;
        }
        Ok(())
    }
}
