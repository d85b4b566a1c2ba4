//! The order in which a maze opens, if keys were never spent and there were always a way back.

use std::collections::VecDeque;

use crate::budget::{Meter, Metered};
use crate::maze::{Direction, Door, Goal, Kind, Maze, Position, bits, code, kinds_in};

pub const UNREACHED: u32 = u32::MAX;
const WAITING: u32 = u32::MAX - 1;

/// Sphere 0 is what can be reached with no key found; each next one is what the keys and switches so far add.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sphere {
    cells: usize,
    keys: Vec<(Kind, Position)>,
}

impl Sphere {
    /// How many cells it adds.
    pub fn cells(&self) -> usize {
        self.cells
    }

    /// The keys in it, row by row.
    pub fn keys(&self) -> &[(Kind, Position)] {
        &self.keys
    }
}

pub struct Spheres {
    pub list: Vec<Sphere>,
    by_cell: Vec<u32>,
    /// The door cells beside what is reached that never open.
    pub shut: Vec<usize>,
    pub keys: [u32; Kind::COUNT],
    fired: u64,
}

impl Spheres {
    pub fn of(maze: &Maze, meter: &mut Meter) -> Metered<Self> {
        Self::supposing(maze, 0, 0, meter)
    }

    /// The spheres if the doors of the kinds `open` needed nothing, and those of the kinds `sealed` never opened.
    pub fn supposing(maze: &Maze, open: u64, sealed: u64, meter: &mut Meter) -> Metered<Self> {
        let by_cell = meter.filled(UNREACHED, maze.codes.len())?;
        let mut this =
            Self { list: Vec::new(), by_cell, shut: Vec::new(), keys: maze.held_counts(), fired: 0 };
        let (mut queue, mut waiting) = (VecDeque::from_iter(maze.entrances()), vec![Vec::new(); Kind::COUNT]);
        queue.retain(|&cell| std::mem::replace(&mut this.by_cell[cell], WAITING) == UNREACHED);
        loop {
            let (mut sphere, mut fired) = (Sphere::default(), 0);
            while let Some(cell) = queue.pop_front() {
                meter.tick(4)?;
                let (byte, kind) = (maze.codes[cell], code::kind(maze.codes[cell]));
                if code::is_door(byte)
                    && open & kind.bit() == 0
                    && (sealed & kind.bit() != 0 || !this.opens(maze.door(cell)))
                {
                    meter.push(&mut waiting[kind.index()], cell)?;
                    continue;
                }
                this.by_cell[cell] = this.list.len() as u32;
                sphere.cells += 1;
                fired |= maze.trigger(cell);
                if code::is_key(byte) {
                    meter.push(&mut sphere.keys, (kind, maze.position(cell)))?;
                }
                for (_, next) in Direction::ALL.into_iter().filter_map(|way| maze.step(cell, way).ok()) {
                    if this.by_cell[next] == UNREACHED {
                        this.by_cell[next] = WAITING;
                        queue.push_back(next);
                    }
                }
            }
            if sphere.cells == 0 && !this.list.is_empty() {
                this.shut = waiting.concat();
                return Ok(this);
            }
            let mut news = if fired & !this.fired != 0 { u64::MAX } else { 0 };
            this.fired |= fired;
            for &(kind, _) in &sphere.keys {
                this.keys[kind.index()] += 1;
                news |= kind.bit();
            }
            bits(news).for_each(|kind| queue.extend(waiting[kind].drain(..)));
            sphere.keys.sort_unstable_by_key(|key| key.1);
            meter.push(&mut this.list, sphere)?;
        }
    }

    pub fn opens(&self, door: Door) -> bool {
        door.yields_to(&self.keys, self.fired)
    }

    #[cfg(feature = "pictures")]
    pub fn number(&self, cell: usize) -> Option<usize> {
        self.reach(cell).then(|| self.by_cell[cell] as usize)
    }

    pub fn reach(&self, cell: usize) -> bool {
        self.by_cell[cell] < WAITING
    }

    /// The kinds that lie in the maze, but in no sphere.
    pub fn missing_kinds(&self, maze: &Maze) -> impl Iterator<Item = Kind> + use<> {
        kinds_in(
            self.list
                .iter()
                .flat_map(|sphere| &sphere.keys)
                .fold(maze.key_kinds(), |kinds, key| kinds & !key.0.bit()),
        )
    }

    /// If not, no play does.
    pub fn meet_goal(&self, maze: &Maze) -> bool {
        match maze.goal() {
            Goal::Escape => maze.cells_of(code::EXIT).any(|cell| self.reach(cell)),
            Goal::Collect => self.missing_kinds(maze).next().is_none(),
            Goal::Loot => maze.cells_of(code::TREASURE).all(|cell| self.reach(cell)),
        }
    }
}
