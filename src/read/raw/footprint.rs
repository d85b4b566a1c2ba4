//! What a solid shape takes from a walker, who steps from the centre of one cell to that of the next.

use super::area::Coord;

/// Two neighbouring cells: a cell, and the one below it or to its right.
pub type CellPair = (Coord, Coord);

#[derive(Clone, Debug, Default)]
pub struct Footprint {
    /// The cells whose centres it holds, in order.
    pub cells: Vec<Coord>,
    /// The steps between other cells that cross it.
    pub edges: Vec<CellPair>,
}

impl Footprint {
    pub fn is_empty(&self) -> bool {
        self.cells.is_empty() && self.edges.is_empty()
    }

    pub fn add(&mut self, other: Self) {
        self.cells.extend(other.cells);
        self.edges.extend(other.edges);
    }

    /// Drops repeats, and the steps into its own cells.
    pub fn tidy(&mut self) {
        self.cells.sort_unstable();
        self.cells.dedup();
        let is_free = |cell: &Coord| self.cells.binary_search(cell).is_err();
        self.edges.retain(|(a, b)| is_free(a) && is_free(b));
        self.edges.sort_unstable();
        self.edges.dedup();
    }
}
