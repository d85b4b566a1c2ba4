//! The one definition of a legal move. It shares no code with the solver, so it can check the solver.

use rustc_hash::FxHashSet;

use super::{Cell, Direction, Goal, Kind, Maze, Position, Route, code, kinds_in};

/// Something that happens on a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Event {
    /// How many moves have been made, by all walkers, when it happens.
    pub moves: u64,
    /// Which walker, as an index into [`Maze::starts`].
    pub walker: usize,
    /// Where the walker stands.
    pub at: Position,
    /// What happens.
    pub action: Action,
}

/// What an [`Event`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// A key is picked up.
    KeyTaken(Kind),
    /// A closed door uses up keys. [`Action::DoorPassed`] follows.
    KeysSpent(Kind),
    /// A door cell is entered.
    DoorPassed(Kind),
    /// The first switch of a kind fires.
    SwitchFired(Kind),
    /// A teleporter has put the walker here.
    Teleported,
    /// A treasure is picked up.
    TreasureTaken,
    /// An exit is stepped on.
    ExitReached,
}

/// What makes a move illegal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Obstacle {
    /// The move leaves the maze.
    #[error("leaves the maze")]
    Edge,
    /// The move enters a wall.
    #[error("runs into a wall")]
    Wall,
    /// The move enters a door without enough keys of this kind.
    #[error("enters a locked door")]
    Door(Kind),
    /// The move enters or leaves a one-way cell in another direction than its own.
    #[error("goes against a one-way cell")]
    OneWay,
}

/// Why [`Maze::replay`] rejects a route.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RouteError {
    /// A leg begins where no walker stands.
    #[error("leg {leg} begins at {from}, where no walker stands")]
    #[non_exhaustive]
    NoWalker {
        /// The leg's number, from 1.
        leg: usize,
        /// Where it begins.
        from: Position,
    },
    /// A move breaks the rules.
    #[error("move {number} ({direction} from {from}) {obstacle}")]
    #[non_exhaustive]
    IllegalMove {
        /// The move's number in the whole route, from 1.
        number: u64,
        /// Where the walker stands.
        from: Position,
        /// Where it tries to go.
        direction: Direction,
        /// What stops it.
        obstacle: Obstacle,
    },
    /// Every move is legal, but the goal is never met.
    #[error("the route is legal but unfinished: {}", match .0 {
        Goal::Escape => "it reaches no exit",
        Goal::Collect => "it leaves a kind of key behind",
        Goal::Loot => "it leaves a treasure behind",
    })]
    Unfinished(Goal),
}

impl Maze {
    /// Walks a route by the rules, and lists what happens. It does not search, so a legal route that is
    /// longer than the best passes. For loot, the route must take every treasure.
    ///
    /// # Errors
    /// The first illegal move, or [`RouteError::Unfinished`] if the goal is met at no point.
    ///
    /// ```
    /// use keydoor::{Direction::Right, Leg, Route};
    ///
    /// let maze = keydoor::parse("a@A1")?;
    /// let route: Route = [Leg::new((0, 1), vec![Right, Right])].into_iter().collect();
    /// let error = maze.replay(&route).unwrap_err();
    /// assert_eq!(error.to_string(), "move 1 (R from [0, 1]) enters a locked door");
    /// # Ok::<(), keydoor::ParseError>(())
    /// ```
    pub fn replay(&self, route: &Route) -> Result<Vec<Event>, RouteError> {
        let mut walk = Walk::new(self);
        walk.follow(route, |_, _| {})?;
        if walk.has_met_goal() { Ok(walk.events) } else { Err(RouteError::Unfinished(self.goal())) }
    }

    /// Where a step leads, whatever the doors say: the cell entered, and the cell that the walker ends on.
    pub(crate) fn step(&self, from: usize, direction: Direction) -> Result<(usize, usize), Obstacle> {
        let entered = self.beside(from, direction);
        if self.codes[entered] == code::WALL {
            return Err(Obstacle::Wall);
        }
        if !self.lets_pass(from, direction) || !self.lets_pass(entered, direction) {
            return Err(Obstacle::OneWay);
        }
        Ok((entered, self.landing(entered)))
    }

    /// Whether a cell is no one-way cell of another direction.
    pub(crate) fn lets_pass(&self, cell: usize, direction: Direction) -> bool {
        let byte = self.codes[cell];
        byte & !3 != code::ONE_WAY || byte == code::ONE_WAY + direction as u8
    }

    /// Where a walker who steps on a cell ends the move.
    pub(crate) fn landing(&self, entered: usize) -> usize {
        if self.codes[entered] == code::TELEPORTER { self.teleporters[&entered] } else { entered }
    }

    /// The starts, or the cells on which a walker from outside can land.
    pub(crate) fn entrances(&self) -> impl Iterator<Item = usize> {
        let border =
            self.border().filter(|_| self.starts_outside()).map(|(at, inward)| (self.cell(at), inward));
        let open =
            border.filter(|&(cell, inward)| self.codes[cell] != code::WALL && self.lets_pass(cell, inward));
        self.starts.iter().copied().chain(open.map(|(cell, _)| self.landing(cell)))
    }
}

/// A game in progress.
pub(crate) struct Walk<'a> {
    maze: &'a Maze,
    pub places: Vec<usize>,
    pub keys: [u32; Kind::COUNT],
    /// The cells whose key or treasure is gone.
    pub taken: FxHashSet<usize>,
    /// The doors on which keys were spent.
    pub opened: FxHashSet<usize>,
    pub fired: u64,
    pub moves: u64,
    pub events: Vec<Event>,
}

impl<'a> Walk<'a> {
    pub fn new(maze: &'a Maze) -> Self {
        let mut walk = Self {
            maze,
            places: maze.starts.clone(),
            keys: maze.held_counts(),
            taken: FxHashSet::default(),
            opened: FxHashSet::default(),
            fired: 0,
            moves: 0,
            events: Vec::new(),
        };
        (0..maze.starts.len()).for_each(|walker| walk.arrive(walker));
        walk
    }

    /// Makes every move of a route, and calls `after_move` with the walker who made it.
    pub fn follow(
        &mut self,
        route: &Route,
        mut after_move: impl FnMut(&Self, usize),
    ) -> Result<(), RouteError> {
        for (index, leg) in route.legs().iter().enumerate() {
            let cell = self.maze.checked_cell(leg.from());
            let Some(walker) = self.places.iter().position(|&place| Some(place) == cell) else {
                return Err(RouteError::NoWalker { leg: index + 1, from: leg.from() });
            };
            for &direction in leg.moves() {
                self.advance(walker, direction)
                    .map_err(|obstacle| self.refusal(walker, direction, obstacle))?;
                after_move(self, walker);
            }
        }
        Ok(())
    }

    fn refusal(&self, walker: usize, direction: Direction, obstacle: Obstacle) -> RouteError {
        let place = self.maze.position(self.places[walker]);
        let leaves =
            obstacle == Obstacle::Wall && self.maze.border().any(|way| way == (place, direction.opposite()));
        RouteError::IllegalMove {
            number: self.moves + 1,
            from: place,
            direction,
            obstacle: if leaves { Obstacle::Edge } else { obstacle },
        }
    }

    fn advance(&mut self, walker: usize, direction: Direction) -> Result<(), Obstacle> {
        let (entered, landed) = self.maze.step(self.places[walker], direction)?;
        let spent = if code::is_door(self.maze.codes[entered]) { self.unlock(entered)? } else { None };
        self.moves += 1;
        self.places[walker] = landed;
        if let Some(kind) = spent {
            self.record(walker, Action::KeysSpent(kind));
        }
        if landed != entered {
            self.record(walker, Action::Teleported);
        }
        self.arrive(walker);
        Ok(())
    }

    /// Lets a walker into a door cell, and tells which kind of key that used up, if any.
    fn unlock(&mut self, cell: usize) -> Result<Option<Kind>, Obstacle> {
        let door = self.maze.door(cell);
        if self.fired & door.switches != 0 || self.opened.contains(&door.id) {
            return Ok(None);
        }
        let keys = &mut self.keys[door.kind.index()];
        if *keys < door.needs {
            return Err(Obstacle::Door(door.kind));
        }
        if self.maze.spent & door.kind.bit() == 0 {
            return Ok(None);
        }
        *keys -= door.needs;
        self.opened.insert(door.id);
        Ok(Some(door.kind))
    }

    fn arrive(&mut self, walker: usize) {
        let cell = self.places[walker];
        match self.maze.content(cell) {
            Cell::Key(kind) if self.taken.insert(cell) => {
                self.keys[kind.index()] += 1;
                self.record(walker, Action::KeyTaken(kind));
            }
            Cell::Treasure if self.taken.insert(cell) => self.record(walker, Action::TreasureTaken),
            Cell::Door(kind) => self.record(walker, Action::DoorPassed(kind)),
            Cell::Exit => self.record(walker, Action::ExitReached),
            _ => {}
        }
        for kind in kinds_in(self.maze.trigger(cell) & !self.fired) {
            self.fired |= kind.bit();
            self.record(walker, Action::SwitchFired(kind));
        }
    }

    fn record(&mut self, walker: usize, action: Action) {
        self.events.push(Event {
            moves: self.moves,
            walker,
            at: self.maze.position(self.places[walker]),
            action,
        });
    }

    fn has_met_goal(&self) -> bool {
        let (maze, mut actions) = (self.maze, self.events.iter().map(|event| event.action));
        match maze.goal() {
            Goal::Escape => actions.any(|action| action == Action::ExitReached),
            Goal::Collect => {
                let picked = |action| if let Action::KeyTaken(kind) = action { kind.bit() } else { 0 };
                actions.fold(0, |kinds, action| kinds | picked(action)) == maze.key_kinds()
            }
            Goal::Loot => {
                let treasures = maze.codes.iter().filter(|&&byte| byte == code::TREASURE).count();
                actions.filter(|&action| action == Action::TreasureTaken).count() == treasures
            }
        }
    }
}
