//! The rules of movement written out once more, and an exhaustive search, cell by cell, with no shortcut.

use std::collections::HashMap;

use keydoor::{Direction, Goal, SwitchMode};

use super::sketch::{Ask, DIRECTIONS, Sketch, Square};

const OUTSIDE: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    places: [u32; 4],
    /// A bit for each key or treasure taken, and each door paid for.
    done: u128,
    /// By kind, how many keys were spent or dropped.
    lost: [u8; 8],
    on: u64,
}

/// Every state that play can reach, in breadth-first order.
struct Space {
    states: Vec<State>,
    distances: Vec<u64>,
    before: Vec<Vec<usize>>,
}

impl Sketch {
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
}

#[derive(Clone, Default)]
struct Lock {
    /// Kinds and numbers of keys.
    needs: Vec<(usize, u32)>,
    off: Vec<usize>,
    /// If there are any, the kinds that together stand in for the keys, which no other switch then does.
    switches: u64,
    /// The bit of `State::done` that says that it is paid for.
    paid: u128,
}

impl Lock {
    fn is_switched(&self, kind: usize, on: u64) -> bool {
        if self.switches == 0 { on >> kind & 1 == 1 } else { self.switches & !on == 0 }
    }
}

/// What lies on a square.
#[derive(Clone, Default)]
struct Place {
    /// The bits of its items, and each key's bit with the kinds that it drops.
    items: u128,
    drops: Vec<(u128, usize)>,
    door: Option<Lock>,
    exit: Option<Lock>,
    exit_blocks: bool,
}

struct Rules<'a> {
    sketch: &'a Sketch,
    places: Vec<Place>,
    /// `None` for a wall.
    edges: HashMap<(usize, usize), Option<Lock>>,
    /// By kind, the bits of its keys.
    keys: Vec<u128>,
    treasures: u128,
}

impl<'a> Rules<'a> {
    fn new(sketch: &'a Sketch) -> Self {
        let extras = &sketch.extras;
        let squares = || sketch.squares.iter().copied().enumerate();
        let plain_keys = squares().filter_map(|(at, square)| {
            if let Square::Key(key) = square { Some((at, key, Vec::new())) } else { None }
        });
        let keys: Vec<(usize, usize, Vec<usize>)> = plain_keys.chain(extras.keys.iter().cloned()).collect();
        let mut unused = (0..128).map(|bit| 1u128 << bit);
        let mut lock = |asks: &[Ask]| {
            let mut lock = Lock::default();
            for &ask in asks {
                let (kind, count) = match ask {
                    Ask::Keys(kind, count) => (kind, count),
                    Ask::Every(kind) => (kind, keys.iter().filter(|key| key.1 == kind).count() as u32),
                    Ask::KeyOrSwitches(kind, switches) => {
                        lock.switches = switches;
                        (kind, 1)
                    }
                    Ask::Off(kind) => {
                        lock.off.push(kind);
                        continue;
                    }
                };
                match lock.needs.iter_mut().find(|known| known.0 == kind) {
                    Some(known) => known.1 = known.1.max(count),
                    None => lock.needs.push((kind, count)),
                }
            }
            lock.paid = if lock.needs.iter().any(|part| sketch.spent.contains(&part.0)) {
                unused.next().unwrap()
            } else {
                0
            };
            lock
        };
        let door_asks = |at: usize| -> Vec<Ask> {
            let is_same_door = |other: usize| {
                other == at
                    || (matches!(sketch.squares[at], Square::Door { .. })
                        && sketch.squares[other] == sketch.squares[at])
            };
            let plain = match sketch.squares[at] {
                Square::Door { kind, needs, .. } => Ask::Keys(kind, needs),
                Square::Shutter(kind) => Ask::Off(kind),
                _ => return extras.doors.iter().filter(|door| door.0 == at).map(|door| door.1).collect(),
            };
            extras
                .doors
                .iter()
                .filter(|door| is_same_door(door.0))
                .map(|door| door.1)
                .chain([plain])
                .collect()
        };
        let mut places = vec![Place::default(); sketch.squares.len()];
        for (at, square) in squares() {
            let is_door = matches!(square, Square::Door { .. });
            let twin = squares().take(if is_door { at } else { 0 }).find(|other| other.1 == square);
            places[at].door = match (twin, door_asks(at)) {
                (Some((other, _)), _) => places[other].door.clone(),
                (None, asks) => (!asks.is_empty()).then(|| lock(&asks)),
            };
        }
        for (at, square) in squares() {
            let added = || extras.exits.iter().filter(|exit| exit.0 == at);
            if square == Square::Exit || added().next().is_some() {
                let asks: Vec<Ask> = added().flat_map(|exit| exit.1.clone()).chain(door_asks(at)).collect();
                places[at].exit_blocks = places[at].door.take().is_some() || added().any(|exit| exit.2);
                places[at].exit = Some(lock(&asks));
            }
        }
        let edges: HashMap<_, _> = extras
            .edges
            .iter()
            .map(|(a, b, asks)| ((*a, *b), (!asks.is_empty()).then(|| lock(asks))))
            .collect();
        let all_locks =
            places.iter().flat_map(|place| [&place.door, &place.exit]).chain(edges.values()).flatten();
        let counted: Vec<usize> =
            all_locks.flat_map(|lock| &lock.needs).filter(|part| part.1 > 1).map(|part| part.0).collect();
        let mut rules = Self { sketch, places, edges, keys: vec![0; 64], treasures: 0 };
        for (at, kind, drops) in &keys {
            // Where one key is as good as many, they share a bit, to keep the search small.
            let is_counted = sketch.spent.contains(kind)
                || counted.contains(kind)
                || keys.iter().any(|key| !key.2.is_empty());
            let bit = Some(rules.keys[*kind])
                .filter(|&bit| bit != 0 && !is_counted)
                .or_else(|| unused.next())
                .unwrap();
            rules.keys[*kind] |= bit;
            rules.places[*at].items |= bit;
            rules.places[*at].drops.extend(drops.iter().map(|&dropped| (bit, dropped)));
        }
        let treasures = squares()
            .filter(|&(_, square)| square == Square::Treasure)
            .map(|(at, _)| at)
            .chain(extras.treasures.iter().copied());
        for (at, bit) in treasures.filter(|_| sketch.goal == Goal::Loot).zip(unused) {
            rules.treasures |= bit;
            rules.places[at].items |= bit;
        }
        rules
    }

    fn in_hand(&self, state: &State, kind: usize) -> u32 {
        let had = (state.done & self.keys[kind]).count_ones()
            + self.sketch.held.iter().filter(|&&key| key == kind).count() as u32;
        had - state.lost.get(kind).map_or(0, |&lost| u32::from(lost))
    }

    fn is_met(&self, state: &State, lock: &Lock) -> bool {
        lock.off.iter().all(|kind| state.on >> kind & 1 == 0)
            && lock
                .needs
                .iter()
                .all(|&(kind, count)| lock.is_switched(kind, state.on) || self.in_hand(state, kind) >= count)
    }

    fn is_won(&self, state: &State) -> bool {
        match self.sketch.goal {
            Goal::Escape => state.places[..self.sketch.starts.len()].iter().any(|&at| {
                self.places[at as usize].exit.as_ref().is_some_and(|lock| self.is_met(state, lock))
            }),
            Goal::Collect => self.keys.iter().all(|&keys| keys == 0 || keys & state.done != 0),
            _ => self.treasures & !state.done == 0,
        }
    }

    fn stand(&self, mut state: State, walker: usize, at: usize) -> State {
        state.places[walker] = at as u32;
        for &(key, kind) in &self.places[at].drops {
            if state.done & key == 0 {
                state.lost[kind] += self.in_hand(&state, kind) as u8;
            }
        }
        state.done |= self.places[at].items;
        for &(switch, kind, mode) in &self.sketch.switches {
            if self.sketch.squares[switch] == Square::Wall {
                let is_beside =
                    DIRECTIONS.iter().any(|&direction| self.sketch.beside(at, direction) == Some(switch));
                state.on |= u64::from(is_beside) << kind;
            } else if switch == at {
                let is_on =
                    mode == SwitchMode::On || (mode == SwitchMode::Toggle && state.on >> kind & 1 == 0);
                state.on = state.on & !(1 << kind) | u64::from(is_on) << kind;
            }
        }
        state
    }

    fn pass(&self, mut state: State, door: &Lock) -> Option<State> {
        if state.done & door.paid != 0 {
            return door.off.iter().all(|kind| state.on >> kind & 1 == 0).then_some(state);
        }
        self.is_met(&state, door).then_some(())?;
        for &(kind, count) in &door.needs {
            if self.sketch.spent.contains(&kind) && !door.is_switched(kind, state.on) && count > 0 {
                state.lost[kind] += count as u8;
                state.done |= door.paid;
            }
        }
        Some(state)
    }

    fn cross(&self, state: State, from: usize, to: usize) -> Option<State> {
        match self.edges.get(&(from.min(to), from.max(to))) {
            None => Some(state),
            Some(door) => self.pass(state, door.as_ref()?),
        }
    }

    fn enter(&self, state: State, walker: usize, at: usize, direction: Direction) -> Option<State> {
        let state = match (self.sketch.squares[at], &self.places[at]) {
            (Square::Wall, _) => return None,
            (Square::OneWay(way), _) if way != direction => return None,
            (Square::Teleporter(to), Place { door, .. }) => {
                let state = door.as_ref().map_or(Some(state), |door| self.pass(state, door))?;
                return Some(self.stand(state, walker, to));
            }
            (_, Place { exit: Some(lock), exit_blocks: true, .. }) if !self.is_met(&state, lock) => {
                return None;
            }
            (_, Place { door: Some(door), .. }) => self.pass(state, door)?,
            _ => state,
        };
        Some(self.stand(state, walker, at))
    }

    fn successors(&self, state: State) -> Vec<State> {
        let sketch = self.sketch;
        let mut found = Vec::new();
        for walker in 0..sketch.starts.len().max(1) {
            let at = state.places[walker] as usize;
            for (index, direction) in DIRECTIONS.into_iter().enumerate() {
                if state.places[walker] == OUTSIDE {
                    let border = (0..sketch.squares.len())
                        .filter(|&square| sketch.beside(square, DIRECTIONS[index ^ 1]).is_none());
                    found.extend(border.filter_map(|square| self.enter(state, walker, square, direction)));
                } else if !matches!(sketch.squares[at], Square::OneWay(way) if way != direction) {
                    found.extend(match sketch.beside(at, direction) {
                        Some(next) => self
                            .cross(state, at, next)
                            .and_then(|state| self.enter(state, walker, next, direction)),
                        None => sketch.starts.is_empty().then_some(State { places: [OUTSIDE; 4], ..state }),
                    });
                }
            }
        }
        found
    }

    fn explore(&self, until_won: bool) -> Space {
        let outside = State { places: [OUTSIDE; 4], done: 0, lost: [0; 8], on: 0 };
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
