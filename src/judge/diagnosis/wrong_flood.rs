//! The flood in which doors wait for their keys, with one mistake.

use std::collections::VecDeque;

use super::case::{PlainCase, steps};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FloodFault {
    DoorNotRetried,
    OneDoorWaits,
    /// It floods afresh for new keys, but only so often.
    FewRounds,
    OneKeyOpens,
    IgnoresDoors,
    IgnoresLastKey {
        and_door: bool,
    },
    BorderDoorNotRetried,
    BorderDoorOpen,
    EntersByFloorOnly,
    RefusesHeldKey,
    BorderKeyNotTaken,
    /// It enters there, or else does not.
    BorderTreasureMissed {
        enters: bool,
    },
    BorderTreasureTwice(Twice),
    KeysOutliveCase,
    CountOutlivesCase,
    /// The line for no keys gives this one, or else a crash.
    ZeroIsKey(Option<u8>),
    Diagonals,
}

/// Which treasures of the border are counted again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Twice {
    Corners,
    SeenAlready,
    All,
}

impl FloodFault {
    pub const ALL: &[Self] = &[
        Self::DoorNotRetried,
        Self::OneDoorWaits,
        Self::FewRounds,
        Self::OneKeyOpens,
        Self::IgnoresDoors,
        Self::IgnoresLastKey { and_door: false },
        Self::IgnoresLastKey { and_door: true },
        Self::BorderDoorNotRetried,
        Self::BorderDoorOpen,
        Self::EntersByFloorOnly,
        Self::RefusesHeldKey,
        Self::BorderKeyNotTaken,
        Self::BorderTreasureMissed { enters: true },
        Self::BorderTreasureMissed { enters: false },
        Self::BorderTreasureTwice(Twice::Corners),
        Self::BorderTreasureTwice(Twice::SeenAlready),
        Self::BorderTreasureTwice(Twice::All),
        Self::KeysOutliveCase,
        Self::CountOutlivesCase,
        // `'0' - 'a'` is 15 modulo 32, and 3 modulo 26.
        Self::ZeroIsKey(Some(15)),
        Self::ZeroIsKey(Some(3)),
        Self::ZeroIsKey(None),
        Self::Diagonals,
    ];

    pub fn code(self) -> &'static str {
        match self {
            Self::DoorNotRetried => "door-not-retried",
            Self::OneDoorWaits => "one-waiting-door",
            Self::FewRounds => "too-few-rounds",
            Self::OneKeyOpens => "one-key-opens",
            Self::IgnoresLastKey { .. } => "last-letter-ignored",
            Self::BorderDoorNotRetried => "border-door-later",
            Self::BorderDoorOpen => "border-door-free",
            Self::EntersByFloorOnly => "border-only-dots",
            Self::RefusesHeldKey => "border-held-key",
            Self::BorderKeyNotTaken => "border-key-not-taken",
            Self::BorderTreasureMissed { .. } => "border-doc-missed",
            Self::BorderTreasureTwice(_) => "corner-doc-twice",
            Self::IgnoresDoors => "doors-ignored",
            Self::CountOutlivesCase => "count-not-reset",
            Self::KeysOutliveCase => "keys-not-reset",
            Self::ZeroIsKey(_) => "zero-key-line",
            Self::Diagonals => "diagonal-moves",
        }
    }
}

/// The choices that make no difference to a right flood, but do to a wrong one.
#[derive(Clone, Copy)]
struct Variant {
    order: usize,
    is_stack: bool,
    /// With a stack, this is the order of recursion.
    enters_on_pop: bool,
    /// Whether each entrance is flooded before the next is tried.
    is_one_by_one: bool,
    is_scan_reversed: bool,
    /// Whether it does as badly as its mistake allows: it comes to each key last, has two rounds, and tries the border
    /// with only the first keys.
    is_worst: bool,
}

/// Orders that begin in each direction, with each two in either order.
const ORDERS: [usize; 6] = [0, 2, 7, 13, 15, 21];
pub const VARIANTS: usize = 32 * ORDERS.len();
const MOST_ROUNDS: usize = 26;

/// By case, the treasures that one variant of the flood counts, or 1 if it finds the exit. `None` for a crash.
pub fn counts(cases: &[PlainCase], fault: FloodFault, variant: usize) -> Option<Vec<u64>> {
    let has = |bit: usize| variant >> bit & 1 == 1;
    let variant = Variant {
        order: ORDERS[variant / 32],
        is_stack: has(0),
        enters_on_pop: has(1),
        is_one_by_one: has(2),
        is_scan_reversed: has(3),
        is_worst: has(4),
    };
    let mut keys = 0;
    let mut total = 0;
    let count = |case: &PlainCase| {
        keys = case.held | if fault == FloodFault::KeysOutliveCase { keys } else { 0 };
        if let (FloodFault::ZeroIsKey(rank), 0, None) = (fault, case.held, case.start) {
            keys = 1 << rank?;
        }
        let rounds = if variant.is_worst { 2 } else { MOST_ROUNDS };
        for round in 1.. {
            let before = keys;
            let found = Flood::new(case, fault, variant, &mut keys).run();
            if fault != FloodFault::FewRounds || round == rounds || keys == before {
                total += found;
                return Some(if fault == FloodFault::CountOutlivesCase && case.start.is_none() {
                    total
                } else {
                    found
                });
            }
        }
        None
    };
    cases.iter().map(count).collect()
}

struct Flood<'a> {
    case: &'a PlainCase,
    fault: FloodFault,
    variant: Variant,
    keys: &'a mut u64,
    is_seen: Vec<bool>,
    waiting: Vec<usize>,
    late_keys: Vec<(usize, bool)>,
    /// Each with whether it is still to be entered, and if so whether from outside.
    pending: VecDeque<(usize, Option<bool>)>,
    found: u64,
}

impl<'a> Flood<'a> {
    fn new(case: &'a PlainCase, fault: FloodFault, variant: Variant, keys: &'a mut u64) -> Self {
        let is_seen = vec![false; case.squares.len()];
        Self {
            case,
            fault,
            variant,
            keys,
            is_seen,
            waiting: Vec::new(),
            late_keys: Vec::new(),
            pending: VecDeque::new(),
            found: 0,
        }
    }

    fn run(mut self) -> u64 {
        let mut entrances = self.entrances();
        if self.variant.is_scan_reversed {
            entrances.reverse();
        }
        for square in entrances {
            self.offer(square, self.case.start.is_none());
            if self.variant.is_one_by_one {
                self.drain();
            }
        }
        self.drain();
        while let Some((square, is_from_outside)) = self.late_keys.pop() {
            self.pending.push_back((square, Some(is_from_outside)));
            self.drain();
        }
        if self.case.start.is_some() { self.found.min(1) } else { self.found }
    }

    /// The start; or the border, with each corner twice.
    fn entrances(&self) -> Vec<usize> {
        let PlainCase { height, width, start, .. } = *self.case;
        let rows = [0, height - 1].into_iter().flat_map(|row| row * width..(row + 1) * width);
        let columns = (0..height).flat_map(|row| [row * width, (row + 1) * width - 1]);
        start.map_or_else(|| rows.chain(columns).collect(), |start| vec![start])
    }

    fn offer(&mut self, square: usize, is_from_outside: bool) {
        if self.variant.is_worst && self.case.squares[square].gives != 0 {
            self.late_keys.push((square, is_from_outside));
        } else if self.variant.enters_on_pop {
            self.pending.push_back((square, Some(is_from_outside)));
        } else if self.enter(square, is_from_outside) {
            self.pending.push_back((square, None));
        }
    }

    fn drain(&mut self) {
        while let Some((square, entry)) =
            if self.variant.is_stack { self.pending.pop_back() } else { self.pending.pop_front() }
        {
            if entry.is_some_and(|is_from_outside| !self.enter(square, is_from_outside)) {
                continue;
            }
            let (row, column) = self.case.place_of(square);
            for (down, right) in steps(self.variant.order, self.fault == FloodFault::Diagonals) {
                if let Some(next) = self.case.square_at((row + down, column + right)) {
                    self.offer(next, false);
                }
            }
        }
    }

    /// Tells whether the flood goes on from there.
    fn enter(&mut self, index: usize, is_from_outside: bool) -> bool {
        let square = self.case.squares[index];
        let is_at = |fault: FloodFault| is_from_outside && self.fault == fault;
        let twice = |twice| square.is_treasure && is_at(FloodFault::BorderTreasureTwice(twice));
        let (row, column) = self.case.place_of(index);
        let is_corner = [0, self.case.height as isize - 1].contains(&row)
            && [0, self.case.width as isize - 1].contains(&column);
        let first_keys = if self.variant.is_worst { self.case.held } else { *self.keys };
        let is_counted_again = (twice(Twice::SeenAlready) && self.is_seen[index]) || twice(Twice::All);
        let is_corner_twice = is_corner && self.fault == FloodFault::BorderTreasureTwice(Twice::Corners);
        let is_refused = (is_at(FloodFault::EntersByFloorOnly)
            && (square.is_treasure || square.gives | square.needs != 0))
            || (is_at(FloodFault::RefusesHeldKey) && square.gives & first_keys != 0)
            || (is_at(FloodFault::BorderDoorNotRetried) && square.needs & !first_keys != 0)
            || (is_at(FloodFault::BorderTreasureMissed { enters: false }) && square.is_treasure);
        let is_counted = !is_at(FloodFault::BorderTreasureMissed { enters: true });
        let takes_key = !is_at(FloodFault::BorderKeyNotTaken);
        let is_open = is_at(FloodFault::BorderDoorOpen)
            || self.fault == FloodFault::IgnoresDoors
            || self.opens(square.needs);
        self.found += u64::from(is_counted_again);
        if square.is_wall || is_refused || self.is_seen[index] {
            return false;
        }
        if !is_open {
            self.wait(index);
            return false;
        }
        self.is_seen[index] = true;
        self.found +=
            u64::from(square.is_exit || (square.is_treasure && is_counted)) << u8::from(is_corner_twice);
        if takes_key {
            self.take(square.gives);
        }
        true
    }

    fn opens(&self, needs: u64) -> bool {
        let case = self.case;
        let is_left = |index: usize| case.squares[index].gives & needs != 0 && !self.is_seen[index];
        let needs_all =
            case.puzzle.format().spec().doors_need_every_key && self.fault != FloodFault::OneKeyOpens;
        let is_floor = needs == case.last_key && self.fault == FloodFault::IgnoresLastKey { and_door: true };
        needs == 0
            || is_floor
            || (needs & *self.keys != 0 && !(needs_all && (0..case.squares.len()).any(is_left)))
    }

    fn wait(&mut self, door: usize) {
        let squares = &self.case.squares;
        match self.fault {
            FloodFault::DoorNotRetried | FloodFault::FewRounds => return,
            FloodFault::OneDoorWaits => {
                self.waiting.retain(|&other| squares[other].needs != squares[door].needs)
            }
            _ => {}
        }
        self.waiting.push(door);
    }

    fn take(&mut self, gives: u64) {
        if gives == 0
            || (gives == self.case.last_key && matches!(self.fault, FloodFault::IgnoresLastKey { .. }))
        {
            return;
        }
        *self.keys |= gives;
        let squares = &self.case.squares;
        let woken = self.waiting.extract_if(.., |door| squares[*door].needs == gives);
        self.pending.extend(woken.map(|door| (door, Some(false))));
    }
}
