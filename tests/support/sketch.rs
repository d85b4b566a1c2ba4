//! A maze as the tests describe it, and the library's maze for that.

use keydoor::{Cell, Direction, Goal, Kind, Lock, Maze, MazeBuilder, SwitchMode};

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
    /// A door that is open while this kind is off.
    Shutter(usize),
    OneWay(Direction),
    Teleporter(usize),
}

/// One part of a lock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ask {
    Keys(usize, u32),
    Every(usize),
    Off(usize),
    /// A key of the kind, or all the kinds of a mask on. Only a level's file can say this.
    KeyOrSwitches(usize, u64),
}

/// What lies on top of the squares, or between them.
#[derive(Clone, Debug, Default)]
pub struct Extras {
    /// The square, the kind, and the kinds that it drops.
    pub keys: Vec<(usize, usize, Vec<usize>)>,
    pub treasures: Vec<usize>,
    /// A second door on a door's square, or the lock of a teleporter.
    pub doors: Vec<(usize, Ask)>,
    /// An exit on a floor, exit or door square: its lock, and whether it blocks.
    pub exits: Vec<(usize, Vec<Ask>, bool)>,
    /// The lower square, the higher, and a door's lock; none for a wall.
    pub edges: Vec<(usize, usize, Vec<Ask>)>,
    /// The library's kinds lie this much further apart than those here.
    pub kind_gap: usize,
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
    pub switches: Vec<(usize, usize, SwitchMode)>,
    pub extras: Extras,
    pub goal: Goal,
}

impl Sketch {
    /// All floor, and no walker yet.
    pub fn blank(height: usize, width: usize, goal: Goal) -> Self {
        Self {
            height,
            width,
            squares: vec![Square::Floor; height * width],
            starts: Vec::new(),
            held: Default::default(),
            spent: Default::default(),
            switches: Vec::new(),
            extras: Default::default(),
            goal,
        }
    }

    pub fn maze(&self) -> Maze {
        let mut builder = MazeBuilder::new(self.height, self.width);
        let at = |square: usize| (square / self.width, square % self.width);
        let kind = |index: usize| Kind::new(index * (1 + self.extras.kind_gap)).unwrap();
        let part = |ask: &Ask| match *ask {
            Ask::Keys(number, count) => Lock::keys(kind(number), count),
            Ask::Every(number) => Lock::every_key(kind(number)),
            Ask::Off(number) => Lock::while_off(kind(number)),
            Ask::KeyOrSwitches(..) => panic!("the builder has no such lock"),
        };
        let lock = |asks: &[Ask]| asks.iter().map(part).reduce(Lock::and);
        for (index, &square) in self.squares.iter().enumerate() {
            match square {
                Square::Floor => &mut builder,
                Square::Wall => builder.set(at(index), Cell::Wall),
                Square::Exit => builder.set(at(index), Cell::Exit),
                Square::Treasure => builder.set(at(index), Cell::Treasure),
                Square::Key(key) => builder.set(at(index), Cell::Key(kind(key))),
                Square::OneWay(direction) => builder.set(at(index), Cell::OneWay(direction)),
                Square::Teleporter(to) => builder.set(at(index), Cell::Teleporter(at(to).into())),
                Square::Shutter(number) => builder.add_door(Lock::while_off(kind(number)), [at(index)]),
                Square::Door { kind: number, needs, .. } => builder.door(
                    kind(number),
                    needs,
                    (0..=index).filter(|&other| self.squares[other] == square).map(at),
                ),
            };
        }
        for (square, key, drops) in &self.extras.keys {
            builder.add_key(at(*square), kind(*key), &drops.iter().copied().map(kind).collect::<Vec<_>>());
        }
        for (square, asks, blocks) in &self.extras.exits {
            match lock(asks) {
                Some(lock) => builder.add_locked_exit(at(*square), lock, *blocks),
                None => builder.add_exit(at(*square)),
            };
        }
        for (a, b, asks) in &self.extras.edges {
            match lock(asks) {
                Some(lock) => builder.door_between(at(*b), at(*a), lock),
                None => builder.wall_between(at(*a), at(*b)),
            };
        }
        self.extras
            .doors
            .iter()
            .for_each(|&(square, ask)| _ = builder.add_door(lock(&[ask]).unwrap(), [at(square)]));
        self.extras.treasures.iter().for_each(|&square| _ = builder.add_treasure(at(square)));
        self.starts.iter().for_each(|&start| _ = builder.start(at(start)));
        self.held.iter().for_each(|&key| _ = builder.hold(kind(key)));
        self.spent.iter().for_each(|&key| _ = builder.spend(kind(key)));
        self.switches
            .iter()
            .for_each(|&(square, key, mode)| _ = builder.add_switch(at(square), kind(key), mode));
        if self.starts.is_empty() {
            builder.start_outside();
        }
        builder.goal(self.goal).build().unwrap()
    }

    /// All that is needed to make it again, for the message of a test that fails.
    pub fn describe(&self) -> String {
        let Self { starts, held, spent, switches, extras, goal, .. } = self;
        let doors: Vec<_> = self
            .squares
            .iter()
            .enumerate()
            .filter(|(_, square)| {
                matches!(square, Square::Door { .. } | Square::Shutter(_) | Square::Teleporter(_))
            })
            .collect();
        format!(
            "{}\n{goal} from {starts:?}, held {held:?}, spent {spent:?}\n{switches:?}\n{extras:?}\n{doors:?}",
            self.rows().join("\n")
        )
    }

    /// The rows in the symbols of the `grid` format, with arrows and `%` for what that lacks.
    pub fn rows(&self) -> Vec<String> {
        let symbol = |(index, square): (usize, &Square)| match *square {
            _ if self.starts.contains(&index) => '@',
            Square::Floor => '.',
            Square::Wall => '#',
            Square::Exit => '1',
            Square::Treasure => '$',
            Square::Key(kind) => char::from(b'a' + kind as u8 % 26),
            Square::Door { kind, .. } => char::from(b'A' + kind as u8 % 26),
            Square::Shutter(_) => '/',
            Square::OneWay(direction) => ['^', 'v', '<', '>'][direction as usize],
            Square::Teleporter(_) => '%',
        };
        let symbols: Vec<char> = self.squares.iter().enumerate().map(symbol).collect();
        symbols.chunks(self.width).map(String::from_iter).collect()
    }

    pub fn beside(&self, square: usize, direction: Direction) -> Option<usize> {
        let row = square / self.width;
        let column = square % self.width;
        match direction {
            Direction::Up => (row > 0).then(|| square - self.width),
            Direction::Down => (row + 1 < self.height).then(|| square + self.width),
            Direction::Left => (column > 0).then(|| square - 1),
            Direction::Right => (column + 1 < self.width).then(|| square + 1),
        }
    }
}
