//! One case of an input, as plainly as a learner's program holds it.

use rustc_hash::FxHashMap;

use crate::maze::{Cell, Goal, Kind, Lock, Position};
use crate::read::judges::spec::Layout;
use crate::read::judges::{Format, Puzzle, Reader};

/// Sets of keys have a bit for each, by its rank in the problem's alphabet.
#[derive(Clone, Copy, Debug, Default)]
pub struct Square {
    pub is_wall: bool,
    pub is_exit: bool,
    pub is_treasure: bool,
    pub gives: u64,
    /// To step here; for an exit, to leave by it.
    pub needs: u64,
}

#[derive(Debug)]
pub struct PlainCase {
    pub puzzle: Puzzle,
    pub height: usize,
    pub width: usize,
    /// Row by row.
    pub squares: Vec<Square>,
    /// By pair of squares, the lower first: what it takes to go between them.
    pub edges: FxHashMap<(usize, usize), u64>,
    /// `None` for a walker who comes from outside.
    pub start: Option<usize>,
    pub held: u64,
    /// If the goal is to collect keys, those.
    pub wanted: Option<u64>,
    /// The key that comes last in the problem's alphabet.
    pub last_key: u64,
}

impl PlainCase {
    pub fn all_of(format: Format, input: &str) -> Vec<Self> {
        Reader::new(input.as_bytes()).format(format).flatten().map(Self::of).collect()
    }

    fn of(puzzle: Puzzle) -> Self {
        let maze = puzzle.maze();
        let spec = puzzle.format().spec();
        let is_lettered = has_letters(puzzle.format());
        let bit = |kind: Kind| {
            let rank = spec.letters().bytes().position(|letter| usize::from(letter - b'a') == kind.index());
            1u64 << rank.filter(|_| is_lettered).unwrap_or(kind.index())
        };
        let needs = |lock: &Lock| lock.kinds().iter().fold(0, |keys, kind| keys | bit(kind));
        let index = |at: Position| at.row * maze.width() + at.column;
        let square = |index: usize| {
            let cell = maze.cell((index / maze.width(), index % maze.width()).into());
            let content = maze.content(cell);
            Square {
                is_wall: content == Cell::Wall,
                is_exit: content == Cell::Exit,
                is_treasure: content == Cell::Treasure,
                gives: maze
                    .items(cell)
                    .iter()
                    .filter_map(|item| item.kind())
                    .fold(0, |keys, kind| keys | bit(kind)),
                needs: match content {
                    Cell::Door(kind) => bit(kind),
                    _ => maze.locked_exits.get(&cell).map_or(0, |exit| needs(&exit.lock)),
                },
            }
        };
        let squares: Vec<Square> = (0..maze.height() * maze.width()).map(square).collect();
        let edges = maze
            .edges
            .iter()
            .map(|(&(a, b), lock)| {
                ((index(maze.position(a)), index(maze.position(b))), lock.as_ref().map_or(u64::MAX, needs))
            })
            .collect();
        let start = maze.starts().next().map(index);
        let most_items = spec.limits.as_ref().map_or(1, |limits| *limits.items.end());
        let kinds = if spec.symbols.item.is_some() { most_items } else { spec.letters().len() };
        Self {
            height: maze.height(),
            width: maze.width(),
            edges,
            start,
            held: maze.held.iter().fold(0, |keys, &kind| keys | bit(kind)),
            wanted: (maze.goal() == Goal::Collect)
                .then(|| squares.iter().fold(0, |keys, square| keys | square.gives)),
            last_key: 1 << (kinds - 1),
            squares,
            puzzle,
        }
    }

    /// The square at a row and a column, if there is one.
    pub fn square_at(&self, (row, column): (isize, isize)) -> Option<usize> {
        let is_inside =
            (0..self.height as isize).contains(&row) && (0..self.width as isize).contains(&column);
        is_inside.then(|| row as usize * self.width + column as usize)
    }

    pub fn most_states(&self) -> usize {
        let keys = self.squares.iter().fold(0, |keys, square| keys | square.gives);
        self.squares.len().saturating_mul(2usize.saturating_pow(keys.count_ones()))
    }

    pub fn place_of(&self, square: usize) -> (isize, isize) {
        ((square / self.width) as isize, (square % self.width) as isize)
    }
}

pub fn has_letters(format: Format) -> bool {
    format.spec().symbols.item.is_none() && format.spec().layout != Layout::EdgeList
}

/// The steps to the four neighbours, in one of their 24 orders, and then any diagonal ones.
pub fn steps(order: usize, has_diagonals: bool) -> impl Iterator<Item = (isize, isize)> {
    let mut steps = [(-1, 0), (1, 0), (0, -1), (0, 1)];
    steps.swap(0, order % 4);
    steps.swap(1, 1 + order / 4 % 3);
    steps.swap(2, 2 + order / 12 % 2);
    let diagonals = [(-1, -1), (-1, 1), (1, -1), (1, 1)];
    steps.into_iter().chain(diagonals.into_iter().filter(move |_| has_diagonals))
}

pub const ORDERS: usize = 24;
