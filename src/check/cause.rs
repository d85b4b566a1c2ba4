//! Why a goal cannot be met, followed from the goal down to its root.

use super::spheres::Spheres;
use super::{lost_play, words};
use crate::budget::{Meter, Metered};
use crate::maze::{Direction, Goal, Kind, KindSet, Maze, Part, Position, code};
use crate::message;
use crate::message::Message;
use crate::search::BreadthFirst;
use crate::task::{Feature, Gate, Holdings, first_unmet_part};
use crate::translate::{Grid, Step, features_of};

/// The place of the root cause, if it has one, and the whole chain in words.
pub fn of(maze: &Maze, spheres: &Spheres, meter: &mut Meter) -> Metered<(Option<Position>, Message)> {
    if spheres.meet_goal(maze) {
        return lost_play::cause(maze, meter);
    }
    let grid = Grid::within(maze, meter)?;
    let mut chain = Chain {
        maze,
        spheres,
        barriers: Barriers::of(&grid, spheres, meter)?,
        kinds: Vec::new(),
        clauses: Vec::new(),
    };
    let Some(mut wanted) = chain.goal() else { return Ok((None, message!("no-exit"))) };
    let (cell, last) = loop {
        match chain.follow(&wanted) {
            Ok(next) => wanted = next,
            Err(root) => break root,
        }
    };
    chain.clauses.push(last);
    Ok((Some(maze.position(cell)), Message::joined(chain.clauses, message!("between-clauses"))))
}

/// Something that is needed, any of whose cells would do.
struct Wanted {
    name: Message,
    cells: Vec<usize>,
    is_exit: bool,
}

/// The cell at which a chain ends, and its last clause.
type Root = (usize, Message);

struct Chain<'a> {
    maze: &'a Maze,
    spheres: &'a Spheres,
    barriers: Barriers<'a>,
    /// The kinds that have been wanted so far, each with the number of clauses before its own and its cell.
    kinds: Vec<(Kind, usize, usize)>,
    clauses: Vec<Message>,
}

impl Chain<'_> {
    fn goal(&mut self) -> Option<Wanted> {
        let maze = self.maze;
        let (name, cells) = match maze.goal() {
            Goal::Escape => (message!("the-exit"), maze.cells_of(code::EXIT).collect()),
            Goal::Collect => {
                let kind = self.spheres.missing_kinds(maze).next()?;
                let cells = self.missed_keys(kind);
                self.kinds.push((kind, 0, cells[0]));
                (words::key(maze, kind), cells)
            }
            Goal::Loot => (
                message!("the-treasure"),
                maze.treasures().filter(|&cell| !self.spheres.reach(cell)).min().into_iter().collect(),
            ),
        };
        Some(Wanted { name, cells, is_exit: maze.goal() == Goal::Escape })
            .filter(|wanted| !wanted.cells.is_empty())
    }

    fn missed_keys(&self, kind: Kind) -> Vec<usize> {
        let missed = self.maze.keys().filter(|&(cell, other)| other == kind && !self.spheres.reach(cell));
        let mut cells: Vec<usize> = missed.map(|key| key.0).collect();
        cells.sort_unstable();
        cells
    }

    /// Adds the clause that says what keeps `wanted` out of reach, and returns what that needs in turn.
    fn follow(&mut self, wanted: &Wanted) -> Result<Wanted, Root> {
        let maze = self.maze;
        let thing_at = |cell| words::at(wanted.name.clone(), maze, cell);
        let Some(Barrier { cell, gate, part }) = self.barriers.before(wanted) else {
            let features = features_of(maze);
            let is_directed = features.has(Feature::OneWayCells) || features.has(Feature::Teleporters);
            return Err((
                wanted.cells[0],
                message!("cut-off", thing = thing_at(wanted.cells[0]), is_directed),
            ));
        };
        let thing = thing_at(cell);
        if let Some(last) = self.kinds.last_mut() {
            last.2 = cell;
        }
        if let Some(first) = self.kinds.iter().position(|known| known.0 == part.kind) {
            self.clauses.truncate(self.kinds[first].1);
            let ring = &mut self.kinds[first..];
            if ring.len() == 2 && ring[1] < ring[0] {
                ring.swap(0, 1);
            }
            let keys = Message::list(
                ring.iter().map(|&(kind, _, cell)| words::at(maze.kind_name(kind), maze, cell)),
            );
            return Err((
                cell,
                match ring.len() {
                    1 if gate.is_exit => message!("behind-that-exit", thing),
                    1 if cell == gate.place => message!("on-own-door", thing),
                    1 => message!("behind-own-door", thing, place = maze.place(gate.place).to_string()),
                    2 => message!("behind-each-other", keys),
                    _ => message!("behind-in-ring", keys),
                },
            ));
        }
        self.clauses.push(match (gate.is_exit, wanted.is_exit && gate.place == cell) {
            (true, true) => message!("thing-needs", thing, keys = words::keys(maze, part.kind, part.needs)),
            (true, false) => {
                message!("behind", thing, gate = words::at(message!("locked-exit"), maze, gate.place))
            }
            (false, _) => {
                message!("behind", thing, gate = words::at(words::lock(maze, gate.lock), maze, gate.place))
            }
        });
        self.kinds.push((part.kind, self.clauses.len(), cell));
        self.opener(part, gate.place)
    }

    /// What would meet a part of the lock at a cell.
    fn opener(&self, part: Part, cell: usize) -> Result<Wanted, Root> {
        let maze = self.maze;
        let Part { kind, needs, .. } = part;
        let switches = part.switches & !self.spheres.inventory.switched_on;
        let missed = self.missed_keys(kind);
        let grid = self.barriers.grid;
        let sets_on =
            grid.switchings.iter().filter(|switching| switching.1.may_set_on().intersects(switches));
        let mut switch_cells: Vec<usize> = sets_on.map(|switching| *switching.0).collect();
        switch_cells.sort_unstable();
        let (name, cells) = match self.spheres.inventory.keys(kind) + missed.len() as u32 {
            all if all >= needs && needs > 1 => (message!("one-of-its-keys", needs), missed),
            all if all >= needs => (words::key(maze, kind), missed),
            _ if !switch_cells.is_empty() && part.needs_all_switches => {
                (message!("one-of-its-switches"), switch_cells)
            }
            _ if !switch_cells.is_empty() => (words::switch(maze, kind), switch_cells),
            _ if maze
                .switches
                .iter()
                .any(|switch| switches.has(switch.kind) && maze.codes[switch.cell] == code::WALL) =>
            {
                return Err((cell, message!("switch-cut-off")));
            }
            0 if maze.kind_name(kind) == words::UNNAMED => return Err((cell, message!("no-key"))),
            0 => return Err((cell, message!("no-key-named", name = maze.kind_name(kind)))),
            all => return Err((cell, message!("too-few-keys", needs, all))),
        };
        Ok(Wanted { name, cells, is_exit: false })
    }
}

/// The last gate that never opens on the way to a cell, and what it lacks.
struct Barrier<'a> {
    cell: usize,
    gate: Gate<'a>,
    part: Part,
}

/// The way to a cell through the fewest gates that never open: that number, and the step into the last of them.
#[derive(Clone, Copy)]
struct Way {
    barriers: u32,
    from: u32,
    direction: Direction,
}

struct Barriers<'a> {
    grid: &'a Grid<'a>,
    spheres: &'a Spheres,
    ways: Vec<Way>,
}

impl<'a> Barriers<'a> {
    /// A breadth-first search, which passes one more gate that never opens each time that it has run dry.
    fn of(grid: &'a Grid<'a>, spheres: &'a Spheres, meter: &mut Meter) -> Metered<Self> {
        let open = Way { barriers: 0, from: 0, direction: Direction::Up };
        let ways = meter.filled(Way { barriers: u32::MAX, ..open }, grid.maze.codes.len())?;
        let mut this = Self { grid, spheres, ways };
        let mut search = BreadthFirst::new(grid.maze.codes.len(), meter)?.without_history();
        let mut barred = Vec::new();
        for &start in &grid.maze.starts {
            search.reach(start as u32, open, meter)?;
        }
        for step in grid.entrances() {
            this.offer(step, open, &mut search, &mut barred, meter)?;
        }
        loop {
            while let Some((cell, way)) = search.pop() {
                meter.tick(4)?;
                this.ways[cell as usize] = way;
                for step in grid.steps(cell as usize) {
                    this.offer(step, way, &mut search, &mut barred, meter)?;
                }
            }
            if barred.is_empty() {
                return Ok(this);
            }
            for (cell, way) in barred.drain(..) {
                search.reach(cell, way, meter)?;
            }
        }
    }

    fn offer(
        &self,
        step: Step,
        before: Way,
        search: &mut BreadthFirst<Way>,
        barred: &mut Vec<(u32, Way)>,
        meter: &mut Meter,
    ) -> Metered<()> {
        if self.grid.may_have_gates(step) && self.shut_gate(step).is_some() {
            let way =
                Way { barriers: before.barriers + 1, from: step.from as u32, direction: step.direction };
            return meter.push(barred, (step.to as u32, way));
        }
        search.reach(step.to as u32, before, meter)
    }

    fn shut_gate(&self, step: Step) -> Option<(Gate<'a>, Part)> {
        self.grid
            .gates(step)
            .find_map(|gate| Some((gate, first_unmet_part(gate.lock, &self.spheres.inventory)?)))
    }

    /// Of the cells wanted, the one behind the fewest gates. An exit in reach is its own barrier.
    fn before(&self, wanted: &Wanted) -> Option<Barrier<'a>> {
        let ways = wanted.cells.iter().map(|&cell| (cell, self.ways[cell]));
        let (cell, way) = ways.filter(|way| way.1.barriers != u32::MAX).min_by_key(|way| way.1.barriers)?;
        let (gate, part) = if way.barriers == 0 {
            let gate = Gate {
                id: cell,
                place: cell,
                lock: self.grid.exit(cell)?,
                spends: &KindSet::NONE,
                is_exit: true,
            };
            (gate, first_unmet_part(gate.lock, &self.spheres.inventory)?)
        } else {
            self.shut_gate(self.grid.step(way.from as usize, way.direction)?)?
        };
        Some(Barrier { cell, gate, part })
    }
}
