//! The rules of movement written out a second time, and an exhaustive search, cell by cell, with no shortcut.

use std::collections::HashMap;

use keydoor::{Cell, Direction, Goal, Kind, Maze, MazeBuilder};

pub const DIRECTIONS: [Direction; 4] = [Direction::Up, Direction::Down, Direction::Left, Direction::Right];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Square {
    Floor,
    Wall,
    Exit,
    Treasure,
    Key(usize),
    /// Squares with the same `id` are one door.
    Door {
        kind: usize,
        needs: u32,
        id: usize,
    },
    OneWay(Direction),
    Teleporter(usize),
}

#[derive(Clone, Debug)]
pub struct Sketch {
    pub height: usize,
    pub width: usize,
    pub squares: Vec<Square>,
    /// None: the walker starts outside.
    pub starts: Vec<usize>,
    pub held: Vec<usize>,
    pub spent: Vec<usize>,
    pub switches: Vec<(usize, usize)>,
    pub goal: Goal,
}

const OUTSIDE: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    places: [u32; 4],
    /// A bit for each key or treasure taken, and each door paid for.
    done: u128,
    fired: u64,
}

/// Every state that play can reach, in breadth-first order.
struct Space {
    states: Vec<State>,
    distances: Vec<u64>,
    before: Vec<Vec<usize>>,
}

fn kind(index: usize) -> Kind {
    Kind::new(index).unwrap()
}

impl Sketch {
    pub fn maze(&self) -> Maze {
        let mut builder = MazeBuilder::new(self.height, self.width);
        let at = |square: usize| (square / self.width, square % self.width);
        for (index, &square) in self.squares.iter().enumerate() {
            match square {
                Square::Floor => &mut builder,
                Square::Wall => builder.set(at(index), Cell::Wall),
                Square::Exit => builder.set(at(index), Cell::Exit),
                Square::Treasure => builder.set(at(index), Cell::Treasure),
                Square::Key(key) => builder.set(at(index), Cell::Key(kind(key))),
                Square::OneWay(direction) => builder.set(at(index), Cell::OneWay(direction)),
                Square::Teleporter(to) => builder.set(at(index), Cell::Teleporter(at(to).into())),
                Square::Door { kind: own, needs, .. } => builder.door(
                    kind(own),
                    needs,
                    (0..=index).filter(|&other| self.squares[other] == square).map(at),
                ),
            };
        }
        self.starts.iter().for_each(|&start| _ = builder.start(at(start)));
        self.held.iter().for_each(|&key| _ = builder.hold(kind(key)));
        self.spent.iter().for_each(|&key| _ = builder.spend(kind(key)));
        self.switches.iter().for_each(|&(square, key)| _ = builder.switch(at(square), kind(key)));
        if self.starts.is_empty() {
            builder.start_outside();
        }
        builder.goal(self.goal).build().unwrap()
    }

    /// The rows in the symbols of the `grid` format, with arrows and `T` for what that lacks.
    pub fn rows(&self) -> Vec<String> {
        let symbol = |(index, square): (usize, &Square)| match *square {
            _ if self.starts.contains(&index) => '@',
            Square::Floor => '.',
            Square::Wall => '#',
            Square::Exit => '1',
            Square::Treasure => '$',
            Square::Key(kind) => char::from(b'a' + kind as u8 % 26),
            Square::Door { kind, .. } => char::from(b'A' + kind as u8 % 26),
            Square::OneWay(direction) => ['^', 'v', '<', '>'][direction as usize],
            Square::Teleporter(_) => '%',
        };
        let symbols: Vec<char> = self.squares.iter().enumerate().map(symbol).collect();
        symbols.chunks(self.width).map(String::from_iter).collect()
    }

    /// The fewest moves, or for loot the most treasures.
    pub fn answer(&self) -> Option<u64> {
        let rules = Rules::new(self);
        let space = rules.explore(self.goal != Goal::Loot);
        if self.goal == Goal::Loot {
            return space
                .states
                .iter()
                .map(|state| u64::from((state.done & rules.treasures).count_ones()))
                .max();
        }
        space.states.iter().position(|state| rules.is_won(state)).map(|index| space.distances[index])
    }

    /// Whether the goal can be met, and if so the fewest moves to a state from which it no longer can.
    pub fn shortest_softlock(&self) -> (bool, Option<u64>) {
        let rules = Rules::new(self);
        let space = rules.explore(false);
        let mut can_win = vec![false; space.states.len()];
        let mut stack: Vec<usize> =
            (0..can_win.len()).filter(|&index| rules.is_won(&space.states[index])).collect();
        while let Some(index) = stack.pop() {
            if !std::mem::replace(&mut can_win[index], true) {
                stack.extend(&space.before[index]);
            }
        }
        (
            can_win[0],
            can_win.iter().position(|&can| !can).filter(|_| can_win[0]).map(|index| space.distances[index]),
        )
    }

    pub fn beside(&self, square: usize, direction: Direction) -> Option<usize> {
        let (row, column) = (square / self.width, square % self.width);
        match direction {
            Direction::Up => (row > 0).then(|| square - self.width),
            Direction::Down => (row + 1 < self.height).then(|| square + self.width),
            Direction::Left => (column > 0).then(|| square - 1),
            Direction::Right => (column + 1 < self.width).then(|| square + 1),
        }
    }
}

struct Rules<'a> {
    sketch: &'a Sketch,
    /// By square, its bit in `State::done`, or 0.
    bits: Vec<u128>,
    /// By kind, the bits of its keys, and the bits and prices of its doors.
    keys: Vec<u128>,
    doors: Vec<Vec<(u128, u32)>>,
    treasures: u128,
}

impl<'a> Rules<'a> {
    fn new(sketch: &'a Sketch) -> Self {
        let is_counted = |key: usize| {
            let needs_many =
                |square: &Square| matches!(*square, Square::Door { kind, needs: 2.., .. } if kind == key);
            sketch.spent.contains(&key) || sketch.squares.iter().any(needs_many)
        };
        let mut rules =
            Self { sketch, bits: Vec::new(), keys: vec![0; 64], doors: vec![Vec::new(); 64], treasures: 0 };
        let mut unused = (0..128).map(|bit| 1u128 << bit);
        for (index, &square) in sketch.squares.iter().enumerate() {
            let twin = || {
                sketch.squares[..index]
                    .iter()
                    .position(|&other| other == square)
                    .map(|other| rules.bits[other])
            };
            let bit = match square {
                Square::Key(key) if !is_counted(key) => twin().or_else(|| unused.next()).unwrap(),
                Square::Door { kind, .. } if sketch.spent.contains(&kind) => {
                    twin().or_else(|| unused.next()).unwrap()
                }
                Square::Key(_) => unused.next().unwrap(),
                Square::Treasure if sketch.goal == Goal::Loot => unused.next().unwrap(),
                _ => 0,
            };
            match square {
                Square::Key(key) => rules.keys[key] |= bit,
                Square::Treasure => rules.treasures |= bit,
                Square::Door { kind, needs, .. } if bit != 0 && !rules.bits.contains(&bit) => {
                    rules.doors[kind].push((bit, needs))
                }
                _ => {}
            }
            rules.bits.push(bit);
        }
        rules
    }

    fn is_won(&self, state: &State) -> bool {
        match self.sketch.goal {
            Goal::Escape => state.places[..self.sketch.starts.len()]
                .iter()
                .any(|&at| self.sketch.squares[at as usize] == Square::Exit),
            Goal::Collect => self.keys.iter().all(|&keys| keys == 0 || keys & state.done != 0),
            _ => self.treasures & !state.done == 0,
        }
    }

    fn stand(&self, mut state: State, walker: usize, at: usize) -> State {
        state.places[walker] = at as u32;
        if matches!(self.sketch.squares[at], Square::Key(_) | Square::Treasure) {
            state.done |= self.bits[at];
        }
        for &(switch, kind) in &self.sketch.switches {
            let is_beside =
                DIRECTIONS.iter().any(|&direction| self.sketch.beside(at, direction) == Some(switch));
            if switch == at || (is_beside && self.sketch.squares[switch] == Square::Wall) {
                state.fired |= 1 << kind;
            }
        }
        state
    }

    fn enter(&self, mut state: State, walker: usize, at: usize, direction: Direction) -> Option<State> {
        match self.sketch.squares[at] {
            Square::Wall => return None,
            Square::OneWay(own) if own != direction => return None,
            Square::Teleporter(to) => return Some(self.stand(state, walker, to)),
            Square::Door { kind, needs, .. }
                if state.fired >> kind & 1 == 0 && state.done & self.bits[at] == 0 =>
            {
                let had = (state.done & self.keys[kind]).count_ones()
                    + self.sketch.held.iter().filter(|&&key| key == kind).count() as u32;
                let paid: u32 =
                    self.doors[kind].iter().filter(|door| state.done & door.0 != 0).map(|door| door.1).sum();
                if had - paid < needs {
                    return None;
                }
                state.done |= self.bits[at];
            }
            _ => {}
        }
        Some(self.stand(state, walker, at))
    }

    fn successors(&self, state: State) -> Vec<State> {
        let (sketch, mut found) = (self.sketch, Vec::new());
        for walker in 0..sketch.starts.len().max(1) {
            let at = state.places[walker] as usize;
            for (index, direction) in DIRECTIONS.into_iter().enumerate() {
                if state.places[walker] == OUTSIDE {
                    let border = (0..sketch.squares.len())
                        .filter(|&square| sketch.beside(square, DIRECTIONS[index ^ 1]).is_none());
                    found.extend(border.filter_map(|square| self.enter(state, walker, square, direction)));
                } else if !matches!(sketch.squares[at], Square::OneWay(own) if own != direction) {
                    found.extend(match sketch.beside(at, direction) {
                        Some(next) => self.enter(state, walker, next, direction),
                        None => sketch.starts.is_empty().then_some(State { places: [OUTSIDE; 4], ..state }),
                    });
                }
            }
        }
        found
    }

    fn explore(&self, until_won: bool) -> Space {
        let outside = State { places: [OUTSIDE; 4], done: 0, fired: 0 };
        let first = self
            .sketch
            .starts
            .iter()
            .enumerate()
            .fold(outside, |state, (walker, &at)| self.stand(state, walker, at));
        let mut space = Space { states: vec![first], distances: vec![0], before: vec![Vec::new()] };
        let mut numbers = HashMap::with_hasher(rustc_hash::FxBuildHasher);
        numbers.insert(first, 0);
        for index in 0.. {
            let Some(&state) = space.states.get(index).filter(|state| !(until_won && self.is_won(state)))
            else {
                break;
            };
            for next in if self.is_won(&state) { Vec::new() } else { self.successors(state) } {
                let number = *numbers.entry(next).or_insert(space.states.len());
                if number == space.states.len() {
                    space.states.push(next);
                    space.distances.push(space.distances[index] + 1);
                    space.before.push(Vec::new());
                }
                if !until_won {
                    space.before[number].push(index);
                }
            }
        }
        space
    }
}
