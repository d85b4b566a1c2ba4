//! The textbook search over cells and key sets, with one mistake.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::case::{ORDERS, PlainCase, Square, steps};

/// A search that takes more states than this is not followed to its end.
const MOST_STATES: usize = 20_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SearchFault {
    MarksCellOnly,
    MarksKeyCount,
    MarksOutliveCase,
    /// The rows of its table are one list, or the cells of each row are.
    MarksLineOnly {
        is_row: bool,
    },
    /// It folds the masks into a table of half the size.
    MarksHalfMask,
    /// Doors ask one set for all routes. The marks go by that set, by the route's own, by none, or are wiped at each new key.
    SharedKeys(Marks),
    /// A key that one neighbour gives stays in the variable for the later neighbours.
    KeyLeaks,
    RestartsAtKey,
    KeyConsumed,
    KeyTakenOffMap,
    DoorTakenOffMap,
    AddsKey,
    TogglesKey,
    ComparesWithOne,
    /// In C, `mask & bit != 0` is `mask & 1`.
    TestsFirstBit,
    IgnoresDoors,
    IgnoresLastKey {
        and_door: bool,
    },
    TableTooSmall {
        by_half: bool,
    },
    StartIsWall,
    OneExit {
        is_last: bool,
    },
    ExitIgnoresItems,
    ExitBlocks,
    DepthFirst {
        goes_on: bool,
    },
    Wraps(Wrap),
    RowRunsOn,
    Diagonals,
    CountsCells,
    CountsTooFew,
    DeadlineInclusive,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marks {
    Shared,
    Own,
    Cell,
    Wiped,
}

/// What becomes of a negative index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wrap {
    /// It is turned into the positive one.
    Turned,
    /// It stays negative, and below the length's negative it fails or is skipped. Marks in a table wrap too; those in a
    /// set do not.
    Kept { in_table: bool, fails: bool },
}

impl SearchFault {
    pub const ALL: &[Self] = &[
        Self::MarksCellOnly,
        Self::MarksKeyCount,
        Self::MarksOutliveCase,
        Self::MarksLineOnly { is_row: true },
        Self::MarksLineOnly { is_row: false },
        Self::MarksHalfMask,
        Self::SharedKeys(Marks::Cell),
        Self::SharedKeys(Marks::Shared),
        Self::SharedKeys(Marks::Own),
        Self::SharedKeys(Marks::Wiped),
        Self::KeyLeaks,
        Self::RestartsAtKey,
        Self::KeyConsumed,
        Self::KeyTakenOffMap,
        Self::DoorTakenOffMap,
        Self::AddsKey,
        Self::TogglesKey,
        Self::ComparesWithOne,
        Self::TestsFirstBit,
        Self::IgnoresDoors,
        Self::IgnoresLastKey { and_door: false },
        Self::IgnoresLastKey { and_door: true },
        Self::TableTooSmall { by_half: true },
        Self::TableTooSmall { by_half: false },
        Self::StartIsWall,
        Self::OneExit { is_last: false },
        Self::OneExit { is_last: true },
        Self::ExitIgnoresItems,
        Self::ExitBlocks,
        Self::DepthFirst { goes_on: false },
        Self::DepthFirst { goes_on: true },
        Self::Wraps(Wrap::Turned),
        Self::Wraps(Wrap::Kept { in_table: true, fails: true }),
        Self::Wraps(Wrap::Kept { in_table: true, fails: false }),
        Self::Wraps(Wrap::Kept { in_table: false, fails: true }),
        Self::Wraps(Wrap::Kept { in_table: false, fails: false }),
        Self::RowRunsOn,
        Self::Diagonals,
        Self::CountsCells,
        Self::CountsTooFew,
        Self::DeadlineInclusive,
    ];

    /// Without doors, what these would print is also what a program prints that does something else altogether.
    pub fn needs_doors(self) -> bool {
        matches!(self, Self::SharedKeys(_))
    }

    pub fn code(self) -> &'static str {
        match self {
            Self::MarksCellOnly => "visited-no-mask",
            Self::MarksKeyCount => "visited-key-count",
            Self::MarksOutliveCase => "visited-not-reset",
            Self::SharedKeys(_) => "global-keys",
            Self::KeyLeaks => "key-leaks-to-neighbours",
            Self::RestartsAtKey => "nearest-first",
            Self::KeyConsumed => "key-consumed",
            Self::KeyTakenOffMap => "key-taken-off-the-map",
            Self::DoorTakenOffMap => "door-opened-for-all",
            Self::AddsKey => "add-key",
            Self::TogglesKey => "toggle-key",
            Self::ComparesWithOne => "mask-equals-one",
            Self::IgnoresDoors => "doors-ignored",
            Self::IgnoresLastKey { .. } => "last-letter-ignored",
            Self::MarksLineOnly { .. } => "table-rows-shared",
            Self::TestsFirstBit => "mask-precedence",
            Self::CountsTooFew => "counts-too-few",
            Self::TableTooSmall { .. } | Self::MarksHalfMask => "mask-array-32",
            Self::StartIsWall => "start-not-walkable",
            Self::OneExit { .. } => "first-exit-only",
            Self::ExitIgnoresItems => "exit-too-early",
            Self::ExitBlocks => "exit-not-walkable",
            Self::DepthFirst { .. } => "stack-not-queue",
            Self::Wraps(_) => "negative-index-wrap",
            Self::RowRunsOn => "row-runs-on",
            Self::Diagonals => "diagonal-moves",
            Self::CountsCells => "counts-cells",
            Self::DeadlineInclusive => "deadline-inclusive",
        }
    }
}

/// The choices that make no difference to a right search, but do to a wrong one.
#[derive(Clone, Copy)]
struct Variant {
    order: usize,
    marks_start: bool,
    marks_on_pop: bool,
    takes_on_pop: bool,
    ends_on_push: bool,
}

pub const VARIANTS: usize = 16 * ORDERS;

impl Variant {
    fn numbered(number: usize) -> Self {
        let has = |bit: usize| (number / ORDERS) >> bit & 1 == 1;
        Self {
            order: number % ORDERS,
            marks_start: !has(2),
            marks_on_pop: has(3),
            takes_on_pop: has(1),
            ends_on_push: has(0),
        }
    }
}

/// Why a search prints no answer that can be foretold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mishap {
    Crash,
    Unknown,
}

type Place = (isize, isize);

/// The lines that one variant of the search prints for a file.
pub fn output(cases: &[PlainCase], fault: SearchFault, variant: usize) -> Result<Vec<String>, Mishap> {
    let mut seen = FxHashSet::default();
    let line = |case: &PlainCase| {
        if fault != SearchFault::MarksOutliveCase {
            seen.clear();
        }
        let variant = Variant::numbered(variant);
        let squares = case.squares.clone();
        let search =
            Search { case, fault, variant, squares, seen: &mut seen, shared: 0, queue: VecDeque::new() };
        let line_for = |moves| case.puzzle.judge_line(moves);
        Ok(match (fault, search.run()?) {
            (SearchFault::CountsCells, Some(moves)) => line_for(Some(moves + 1)),
            (SearchFault::CountsTooFew, Some(moves)) => line_for(moves.checked_sub(1)),
            (SearchFault::DeadlineInclusive, Some(moves)) if case.puzzle.deadline() == Some(moves) => {
                moves.to_string()
            }
            (_, moves) => line_for(moves),
        })
    };
    cases.iter().map(line).collect()
}

struct Search<'a> {
    case: &'a PlainCase,
    fault: SearchFault,
    variant: Variant,
    squares: Vec<Square>,
    seen: &'a mut FxHashSet<(Place, u64)>,
    /// The keys that any route has taken.
    shared: u64,
    queue: VecDeque<(Place, u64, u64)>,
}

impl Search<'_> {
    fn run(mut self) -> Result<Option<u64>, Mishap> {
        let Self { case, fault, variant, .. } = self;
        let start = case.start.ok_or(Mishap::Unknown)?;
        self.alter_map();
        let keys = if variant.takes_on_pop { 0 } else { self.take(start, 0)? };
        if variant.marks_start && !variant.marks_on_pop {
            self.mark(case.place_of(start), keys)?;
        }
        self.queue.push_back((case.place_of(start), keys, 0));
        let mut best = None;
        for _ in 0..MOST_STATES {
            let is_stack = matches!(fault, SearchFault::DepthFirst { .. });
            let Some(state) = (if is_stack { self.queue.pop_back() } else { self.queue.pop_front() }) else {
                return Ok(best);
            };
            best = best.into_iter().chain(self.expand(state)?).min();
            if best.is_some() && fault != (SearchFault::DepthFirst { goes_on: true }) {
                return Ok(best);
            }
        }
        Err(Mishap::Unknown)
    }

    /// The mistakes that amount to seeing another maze.
    fn alter_map(&mut self) {
        let case = self.case;
        let exits = || (0..case.squares.len()).filter(|&square| case.squares[square].is_exit);
        for (index, square) in self.squares.iter_mut().enumerate() {
            match self.fault {
                SearchFault::StartIsWall => square.is_wall |= Some(index) == case.start,
                SearchFault::OneExit { is_last } => {
                    square.is_exit &=
                        Some(index) == if is_last { exits().next_back() } else { exits().next() }
                }
                SearchFault::ExitIgnoresItems if square.is_exit => square.needs = 0,
                SearchFault::IgnoresLastKey { and_door } => {
                    square.gives &= !case.last_key;
                    square.needs &= if and_door { !case.last_key } else { u64::MAX };
                }
                _ => {}
            }
        }
    }

    /// The moves to the goal, if this state meets it or leads to it.
    fn expand(&mut self, (at, mut keys, moves): (Place, u64, u64)) -> Result<Option<u64>, Mishap> {
        let Self { fault, variant, .. } = *self;
        let here = self.wrapped(at).ok_or(Mishap::Unknown)?;
        if variant.takes_on_pop {
            keys = self.take(here, keys)?;
        }
        if variant.marks_on_pop && !self.mark(at, keys)? {
            return Ok(None);
        }
        if self.is_goal(here, keys) {
            return Ok(Some(moves));
        }
        for (down, right) in steps(variant.order, fault == SearchFault::Diagonals) {
            let Some(next) = self.step((at.0 + down, at.1 + right))? else { continue };
            let there = self.wrapped(next).ok_or(Mishap::Unknown)?;
            let Some(mut held) = self.enter(here, there, keys) else { continue };
            let before = self.shared;
            if !variant.takes_on_pop {
                held = self.take(there, held)?;
            }
            if fault == SearchFault::KeyLeaks {
                keys = held;
            }
            if variant.ends_on_push && self.is_goal(there, held) {
                return Ok(Some(moves + 1));
            }
            if variant.marks_on_pop || self.mark(next, held)? {
                self.queue.push_back((next, held, moves + 1));
            }
            if fault == SearchFault::RestartsAtKey && self.shared != before {
                break;
            }
        }
        Ok(None)
    }

    /// Where the program takes a step to lead; `None` if it skips that.
    fn step(&self, (row, column): Place) -> Result<Option<Place>, Mishap> {
        let case = self.case;
        Ok(match self.fault {
            SearchFault::RowRunsOn => {
                let index = usize::try_from(row * case.width as isize + column).ok();
                index.filter(|&index| index < case.squares.len()).map(|index| case.place_of(index))
            }
            SearchFault::Wraps(_) if row >= case.height as isize || column >= case.width as isize => None,
            SearchFault::Wraps(wrap) => match (wrap, self.wrapped((row, column))) {
                (Wrap::Kept { fails: true, .. }, None) => return Err(Mishap::Crash),
                (Wrap::Turned, square) => square.map(|square| case.place_of(square)),
                (Wrap::Kept { .. }, square) => square.map(|_| (row, column)),
            },
            _ => case.square_at((row, column)).map(|_| (row, column)),
        })
    }

    fn wrapped(&self, (row, column): Place) -> Option<usize> {
        let turned = |index: isize, length: usize| if index < 0 { index + length as isize } else { index };
        self.case.square_at((turned(row, self.case.height), turned(column, self.case.width)))
    }

    /// The keys that are held on a square, if the program lets the walker step there.
    fn enter(&mut self, from: usize, to: usize, keys: u64) -> Option<u64> {
        let square = self.squares[to];
        let edge = self.case.edges.get(&(from.min(to), from.max(to))).copied().unwrap_or(0);
        let is_door = !square.is_exit || self.fault == SearchFault::ExitBlocks;
        let needs = edge | if is_door { square.needs } else { 0 };
        let usable = match self.fault {
            SearchFault::SharedKeys(_) => self.shared,
            SearchFault::ComparesWithOne => keys & 1,
            SearchFault::TestsFirstBit => needs * (keys & 1),
            SearchFault::IgnoresDoors => needs,
            _ => keys,
        };
        if square.is_wall || edge == u64::MAX || needs & !usable != 0 {
            return None;
        }
        if self.fault == SearchFault::DoorTakenOffMap && is_door {
            self.squares[to].needs = 0;
        }
        Some(if self.fault == SearchFault::KeyConsumed { keys & !needs } else { keys })
    }

    fn take(&mut self, square: usize, keys: u64) -> Result<u64, Mishap> {
        let gives = self.squares[square].gives;
        let is_new = gives & !self.shared != 0;
        self.shared |= gives;
        match self.fault {
            SearchFault::KeyTakenOffMap => self.squares[square].gives = 0,
            SearchFault::SharedKeys(Marks::Wiped) if is_new => self.seen.clear(),
            SearchFault::RestartsAtKey if is_new => self.queue.clear(),
            _ => {}
        }
        match self.fault {
            // A table would be overrun, and a set would grow without end.
            SearchFault::AddsKey if keys + gives >= 2 * self.case.last_key => Err(Mishap::Unknown),
            SearchFault::AddsKey => Ok(keys + gives),
            SearchFault::TogglesKey => Ok(keys ^ gives),
            SearchFault::SharedKeys(Marks::Shared | Marks::Wiped) => Ok(self.shared),
            _ => Ok(keys | gives),
        }
    }

    /// Tells whether the state is new.
    fn mark(&mut self, at: Place, keys: u64) -> Result<bool, Mishap> {
        let last_key = self.case.last_key;
        let mark = match self.fault {
            SearchFault::TableTooSmall { by_half }
                if keys >= if by_half { last_key } else { 2 * last_key - 1 } =>
            {
                return Err(Mishap::Crash);
            }
            SearchFault::MarksCellOnly | SearchFault::SharedKeys(Marks::Cell | Marks::Wiped) => (at, 0),
            SearchFault::MarksLineOnly { is_row } => (if is_row { (at.0, 0) } else { (0, at.1) }, keys),
            SearchFault::MarksHalfMask => (at, keys % last_key),
            SearchFault::MarksKeyCount => (at, keys.count_ones().into()),
            SearchFault::Wraps(Wrap::Kept { in_table: true, .. }) => {
                (self.wrapped(at).map_or(at, |square| self.case.place_of(square)), keys)
            }
            _ => (at, keys),
        };
        Ok(self.seen.insert(mark))
    }

    fn is_goal(&self, square: usize, keys: u64) -> bool {
        let Square { is_exit, needs, .. } = self.squares[square];
        self.case.wanted.map_or(is_exit && needs & !keys == 0, |wanted| keys == wanted)
    }
}
