//! One case of an edge list while it is being made or shrunk.

use crate::generate::draft::{Draft, FLOOR, WALL, rank};
use crate::maze::Position;

/// Kinds count from 1, as in the file.
pub const WALL_KIND: usize = 0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ListedEdge {
    pub ends: [Position; 2],
    pub kind: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ListedKey {
    pub at: Position,
    pub kind: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct EdgeDraft {
    pub height: usize,
    pub width: usize,
    /// How many kinds the header names.
    pub kinds: usize,
    pub edges: Vec<ListedEdge>,
    pub keys: Vec<ListedKey>,
}

impl ListedEdge {
    pub fn joins(&self, a: Position, b: Position) -> bool {
        self.ends == [a, b] || self.ends == [b, a]
    }
}

impl EdgeDraft {
    pub fn empty(height: usize, width: usize, kinds: usize) -> Self {
        Self { height, width, kinds, edges: Vec::new(), keys: Vec::new() }
    }

    /// From a grid whose even rows and columns are the cells, with the edges between them. The keys that it
    /// holds from the start lie with the first of the others.
    pub fn of_doubled(doubled: &Draft) -> Self {
        let kinds = doubled.ranks().last().map_or(1, |rank| rank + 1);
        let mut draft = Self::empty(doubled.height.div_ceil(2), doubled.width.div_ceil(2), kinds);
        for [a, b] in draft.pairs() {
            let row = a.row + b.row;
            let column = a.column + b.column;
            // A doorway may have been put where edges meet; the edge before it takes its place.
            let down = b.column - a.column;
            let right = b.row - a.row;
            let is_doorway = doubled.at(row + down, column + right) == FLOOR
                && doubled.at(row + 2 * down, column + 2 * right) == WALL;
            match (doubled.at(row, column), rank(doubled.at(row, column))) {
                (WALL, _) if !is_doorway => draft.edges.push(ListedEdge { ends: [a, b], kind: WALL_KIND }),
                (_, Some(rank)) => draft.edges.push(ListedEdge { ends: [a, b], kind: rank + 1 }),
                _ => {}
            }
        }
        let key = |at: Position, symbol: u8| Some(ListedKey { at, kind: rank(symbol)? + 1 });
        draft.keys = draft.cells().filter_map(|at| key(at, doubled.at(2 * at.row, 2 * at.column))).collect();
        if let Some(&first) = draft.keys.first() {
            draft.keys.extend(doubled.held.iter().filter_map(|&symbol| key(first.at, symbol)));
        }
        draft
    }

    pub fn cells(&self) -> impl Iterator<Item = Position> + use<> {
        let width = self.width;
        (0..self.height * width).map(move |cell| Position { row: cell / width, column: cell % width })
    }

    /// Each two neighbours, the upper or left one first.
    pub fn pairs(&self) -> Vec<[Position; 2]> {
        let after =
            |at: Position| [(at.row, at.column + 1), (at.row + 1, at.column)].map(|next| [at, next.into()]);
        self.cells()
            .flat_map(after)
            .filter(|[_, next]| next.row < self.height && next.column < self.width)
            .collect()
    }

    pub fn exit(&self) -> Position {
        Position { row: self.height - 1, column: self.width - 1 }
    }

    /// Puts a wall or a door between two cells, in place of what is there.
    pub fn set(&mut self, a: Position, b: Position, kind: usize) {
        self.edges.retain(|edge| !edge.joins(a, b));
        self.edges.push(ListedEdge { ends: [a, b], kind });
    }

    pub fn transpose(&mut self) {
        (self.height, self.width) = (self.width, self.height);
        self.move_cells(|at| Position { row: at.column, column: at.row });
    }

    /// Lays a row over the one above it. Of two edges that fall together, the first stays.
    pub fn merge_rows(&mut self, lower: usize) {
        self.height -= 1;
        self.move_cells(|at| Position { row: at.row - usize::from(at.row >= lower), ..at });
        for edge @ ListedEdge { ends: [a, b], .. } in std::mem::take(&mut self.edges) {
            if a != b && !self.edges.iter().any(|kept| kept.joins(a, b)) {
                self.edges.push(edge);
            }
        }
    }

    fn move_cells(&mut self, moved: impl Fn(Position) -> Position) {
        for edge in &mut self.edges {
            edge.ends = edge.ends.map(&moved);
        }
        for key in &mut self.keys {
            key.at = moved(key.at);
        }
    }

    pub fn rename(&mut self, renamed: impl Fn(usize) -> usize) {
        let doors = self.edges.iter_mut().map(|edge| &mut edge.kind).filter(|kind| **kind != WALL_KIND);
        for kind in doors.chain(self.keys.iter_mut().map(|key| &mut key.kind)) {
            *kind = renamed(*kind);
        }
    }

    pub fn text(&self) -> String {
        let cell = |at: Position| format!("{} {}", at.row + 1, at.column + 1);
        let mut text = format!("{} {} {}\n{}\n", self.height, self.width, self.kinds, self.edges.len());
        for ListedEdge { ends: [a, b], kind } in &self.edges {
            text += &format!("{} {} {kind}\n", cell(*a), cell(*b));
        }
        text += &format!("{}\n", self.keys.len());
        for ListedKey { at, kind } in &self.keys {
            text += &format!("{} {kind}\n", cell(*at));
        }
        text
    }

    pub fn answer(&self) -> Option<u64> {
        crate::solve::solve(&crate::read::judges::parse(self.text()).ok()?).answer()
    }

    pub fn is_solvable(&self) -> bool {
        let maze = crate::read::judges::parse(self.text());
        maze.is_ok_and(|maze| {
            crate::solve::is_solvable(&maze, &mut crate::budget::Budget::new()) == Some(true)
        })
    }
}
