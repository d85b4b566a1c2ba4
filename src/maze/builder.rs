//! Making a maze cell by cell.

use super::{Cell, Direction, Door, Goal, Kind, MAX_CELLS, Maze, Position, code};

/// Why a maze cannot be made or changed as asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MazeError {
    /// A side is 0, or there are more than 2^28 cells.
    #[error("a maze has at least 1 cell and at most 2^28 (268435456)")]
    Size,
    /// A position is not in the maze.
    #[error("{0} is outside the maze")]
    OutOfBounds(Position),
    /// There is no walker.
    #[error("the maze has no start")]
    NoStart,
    /// A start lies on a wall or a door.
    #[error("the start at {0} is on a wall or a door")]
    BlockedStart(Position),
    /// A walker starts outside, and the goal is not loot or there are other walkers.
    #[error("a walker who starts outside goes alone, and only with the goal `loot`")]
    OutsideNeedsLoot,
    /// The teleporter at this position leads to a wall, a door or a one-way cell.
    #[error("the teleporter at {0} leads to a wall, a door or a one-way cell")]
    TeleporterTarget(Position),
    /// The door at this position needs no key.
    #[error("the door at {0} must need at least one key")]
    NeedsNoKey(Position),
    /// See [`Maze::split_start`].
    #[error("the start can be split only if there is one, with plain floor on all eight sides")]
    CannotSplit,
}

/// Makes a [`Maze`] cell by cell. All cells begin as floor; [`build`](Self::build) reports the first mistake.
///
/// ```
/// use keydoor::{Cell, Kind, MazeBuilder};
///
/// let gold = Kind::from_letter('g').unwrap();
/// let maze = MazeBuilder::new(1, 4)
///     .set((0, 0), Cell::Key(gold))
///     .start((0, 1))
///     .set((0, 2), Cell::Door(gold))
///     .set((0, 3), Cell::Exit)
///     .build()?;
/// assert_eq!(keydoor::solve(&maze).answer(), Some(4));
/// # Ok::<(), keydoor::MazeError>(())
/// ```
#[derive(Clone, Debug)]
pub struct MazeBuilder {
    maze: Maze,
    goal: Option<Goal>,
    outside: bool,
    mistake: Option<MazeError>,
}

impl MazeBuilder {
    /// Begins a maze of `height` rows and `width` columns.
    pub fn new(height: usize, width: usize) -> Self {
        let fits = (1..=MAX_CELLS).contains(&height.saturating_mul(width));
        let (height, width) = if fits { (height, width) } else { (1, 1) };
        let mut codes = vec![code::WALL; Maze::framed_len(height, width)];
        for row in codes.chunks_exact_mut(width + 1).skip(1).take(height) {
            row[..width].fill(code::FLOOR);
        }
        let maze = Maze::from_codes(height, width, codes, Goal::Escape);
        Self { maze, goal: None, outside: false, mistake: (!fits).then_some(MazeError::Size) }
    }

    /// Replaces what lies at a position. A [`Cell::Door`] is a door of one cell that needs one key.
    pub fn set(&mut self, at: impl Into<Position>, content: Cell) -> &mut Self {
        let Some(cell) = self.locate(at.into()) else { return self };
        if self.maze.codes[cell] != code::FLOOR {
            self.clear(cell);
        }
        self.maze.codes[cell] = match content {
            Cell::Floor => code::FLOOR,
            Cell::Wall => code::WALL,
            Cell::Exit => code::EXIT,
            Cell::Treasure => code::TREASURE,
            Cell::Key(kind) => code::KEY + kind.0,
            Cell::Door(kind) => code::DOOR + kind.0,
            Cell::OneWay(direction) => code::ONE_WAY + direction as u8,
            Cell::Teleporter(target) => {
                let target = self.locate(target).unwrap_or(cell);
                self.maze.teleporters.insert(cell, target);
                code::TELEPORTER
            }
        };
        self
    }

    /// Places one door that covers `cells`, opens as one, and needs `needs` keys of its kind.
    pub fn door<P: Into<Position>>(
        &mut self,
        kind: Kind,
        needs: u32,
        cells: impl IntoIterator<Item = P>,
    ) -> &mut Self {
        let cells: Vec<Position> = cells.into_iter().map(Into::into).collect();
        self.linked_door(kind, needs, 0, &cells)
    }

    /// Places a door that the switches of the kinds in `links` also open.
    pub(crate) fn linked_door(
        &mut self,
        kind: Kind,
        needs: u32,
        links: u64,
        cells: &[Position],
    ) -> &mut Self {
        let Some(&first) = cells.iter().min() else { return self };
        if needs == 0 {
            self.mistake.get_or_insert(MazeError::NeedsNoKey(first));
        }
        for &at in cells {
            self.set(at, Cell::Door(kind));
        }
        if self.mistake.is_none() && (cells.len() > 1 || needs > 1 || links != 0) {
            let door = Door { id: self.maze.cell(first), kind, needs, switches: links | kind.bit() };
            for &at in cells {
                self.maze.special_doors.insert(self.maze.cell(at), door);
            }
        }
        self
    }

    /// Adds a switch that opens the doors of a kind for good. On a wall, it fires from the cells beside it.
    pub fn switch(&mut self, at: impl Into<Position>, kind: Kind) -> &mut Self {
        if let Some(cell) = self.locate(at.into()) {
            self.maze.switches.push((cell, kind));
        }
        self
    }

    /// Adds a walker. What lies under a start counts as stepped on.
    pub fn start(&mut self, at: impl Into<Position>) -> &mut Self {
        if let Some(cell) = self.locate(at.into()) {
            self.maze.starts.push(cell);
        }
        self
    }

    /// Starts the walker outside, with the run of the whole border. This goes with [`Goal::Loot`] only.
    pub fn start_outside(&mut self) -> &mut Self {
        self.outside = true;
        self
    }

    /// Gives the walkers one key from the start.
    pub fn hold(&mut self, kind: Kind) -> &mut Self {
        self.maze.held.push(kind);
        self
    }

    /// Makes the doors of a kind use up their keys, and then stay open.
    pub fn spend(&mut self, kind: Kind) -> &mut Self {
        self.maze.spend(kind);
        self
    }

    /// Names a kind, for reports and pictures.
    pub fn name(&mut self, kind: Kind, name: impl Into<String>) -> &mut Self {
        self.maze.names.insert(kind, name.into());
        self
    }

    /// Sets the goal. The default is loot from outside, escape if there is an exit, and else collect.
    pub fn goal(&mut self, goal: Goal) -> &mut Self {
        self.goal = Some(goal);
        self
    }

    /// Makes the maze.
    ///
    /// # Errors
    /// The first [`MazeError`] among the calls so far.
    pub fn build(&self) -> Result<Maze, MazeError> {
        self.clone().finish()
    }

    pub(crate) fn finish(self) -> Result<Maze, MazeError> {
        let Self { mut maze, goal, outside, mistake } = self;
        if let Some(mistake) = mistake {
            return Err(mistake);
        }
        match (outside, maze.starts.is_empty()) {
            (false, true) => return Err(MazeError::NoStart),
            (true, false) => return Err(MazeError::OutsideNeedsLoot),
            _ => {}
        }
        let is_solid = |cell: usize| matches!(maze.content(cell), Cell::Wall | Cell::Door(_));
        let is_one_way = |byte: u8| byte & !3 == code::ONE_WAY;
        if let Some(&cell) = maze.starts.iter().find(|&&cell| is_solid(cell)) {
            return Err(MazeError::BlockedStart(maze.position(cell)));
        }
        let astray = maze.teleporters.iter().filter(|&(_, &to)| is_solid(to) || is_one_way(maze.codes[to]));
        if let Some((&cell, _)) = astray.min() {
            return Err(MazeError::TeleporterTarget(maze.position(cell)));
        }
        maze.has_one_ways = maze.codes.iter().any(|&byte| is_one_way(byte));
        wire_switches(&mut maze);
        let natural = if maze.codes.contains(&code::EXIT) { Goal::Escape } else { Goal::Collect };
        maze.set_goal(goal.unwrap_or(if outside { Goal::Loot } else { natural }))?;
        Ok(maze)
    }

    #[cfg(feature = "editors")]
    pub(crate) fn is_wall(&self, at: Position) -> bool {
        self.maze.get(at) == Some(Cell::Wall)
    }

    fn locate(&mut self, at: Position) -> Option<usize> {
        let cell = self.maze.checked_cell(at);
        if cell.is_none() {
            self.mistake.get_or_insert(MazeError::OutOfBounds(at));
        }
        cell
    }

    /// Forgets what the side tables say of a cell. A door that loses its first cell gets a new identity.
    fn clear(&mut self, cell: usize) {
        self.maze.teleporters.remove(&cell);
        let doors = &mut self.maze.special_doors;
        if doors.remove(&cell).is_some_and(|door| door.id == cell) {
            let first = doors.iter().filter(|(_, door)| door.id == cell).map(|(&other, _)| other).min();
            doors
                .values_mut()
                .filter(|door| door.id == cell)
                .for_each(|door| door.id = first.unwrap_or(cell));
        }
    }
}

fn wire_switches(maze: &mut Maze) {
    for (cell, kind) in maze.switches.clone() {
        let sides = Direction::ALL.map(|direction| maze.beside(cell, direction));
        let spots = if maze.codes[cell] == code::WALL { &sides[..] } else { &[cell] };
        for &spot in spots.iter().filter(|&&spot| maze.codes[spot] != code::WALL) {
            *maze.triggers.entry(spot).or_default() |= kind.bit();
        }
    }
}
