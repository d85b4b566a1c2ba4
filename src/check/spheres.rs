//! The order in which a maze opens under the delete relaxation, and if there were always a way back.

use crate::budget::{Meter, Metered};
use crate::maze::{Goal, Kind, KindSet, Maze, Position, code};
use crate::task::{Features, Inventory};
use crate::translate::{Assumption, Grid, RelaxedFlood, WORK_BY_LOOKUP, features_of};

/// Whether some play reaches all that the spheres hold, and none can go wrong.
pub fn are_exact(maze: &Maze) -> bool {
    features_of(maze).are_within(Features::HARMLESS)
}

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
    /// One more than the number of each cell's sphere; 0 if it is in none.
    by_cell: Vec<u32>,
    /// The ids of the gates beside what is reached that never open, and of the exits reached that never do.
    #[cfg_attr(not(feature = "pictures"), expect(dead_code, reason = "only pictures show them"))]
    pub shut: Vec<usize>,
    /// All that the spheres hold.
    pub inventory: Inventory,
    has_open_exit: bool,
}

impl Spheres {
    pub fn of(maze: &Maze, meter: &mut Meter) -> Metered<Self> {
        Self::assuming(maze, Assumption::default(), meter)
    }

    pub fn assuming(maze: &Maze, assumption: Assumption, meter: &mut Meter) -> Metered<Self> {
        let grid = Grid::within(maze, meter)?;
        let mut by_cell = meter.zeroed(maze.codes.len())?;
        let mut flood = RelaxedFlood::new(&grid, assumption, meter)?;
        let mut list = Vec::new();
        let mut with_effects = Vec::new();
        loop {
            let mut sphere = Sphere::default();
            while let Some((cell, _)) = flood.next(meter)? {
                by_cell[cell] = list.len() as u32 + 1;
                sphere.cells += 1;
                if grid.may_have_effect(cell) {
                    meter.push(&mut with_effects, cell as u32)?;
                }
            }
            if sphere.cells == 0 && !list.is_empty() {
                break;
            }
            with_effects.sort_unstable();
            for cell in with_effects.drain(..).map(|cell| cell as usize) {
                meter.tick(16)?;
                flood.take(cell);
                for kind in maze.items(cell).iter().filter_map(|item| item.kind()) {
                    meter.push(&mut sphere.keys, (kind, maze.position(cell)))?;
                }
            }
            meter.push(&mut list, sphere)?;
            flood.try_gates(meter)?;
        }
        let inventory = flood.relaxation.inventory.clone();
        let mut shut = flood.shut_gates(meter)?;
        let mut has_open_exit = false;
        for cell in maze.cells_of(code::EXIT).filter(|&cell| by_cell[cell] != 0) {
            meter.tick(WORK_BY_LOOKUP)?;
            if grid.exit(cell).is_some_and(|lock| flood.relaxation.meets(lock)) {
                has_open_exit = true;
            } else {
                meter.push(&mut shut, Grid::exit_id(cell))?;
            }
        }
        Ok(Self { list, by_cell, shut, inventory, has_open_exit })
    }

    pub fn into_list(self, meter: &mut Meter) -> Vec<Sphere> {
        meter.free(self.by_cell);
        self.list
    }

    #[cfg(feature = "pictures")]
    pub fn number(&self, cell: usize) -> Option<usize> {
        (self.by_cell[cell] as usize).checked_sub(1)
    }

    pub fn reach(&self, cell: usize) -> bool {
        self.by_cell[cell] != 0
    }

    /// The kinds that lie in the maze, but in no sphere.
    pub fn missing_kinds(&self, maze: &Maze) -> impl Iterator<Item = Kind> + use<> {
        let found: KindSet = self.list.iter().flat_map(|sphere| &sphere.keys).map(|key| key.0).collect();
        (maze.key_kinds() & !found).iter()
    }

    /// If not, no play does.
    pub fn meet_goal(&self, maze: &Maze) -> bool {
        match maze.goal() {
            Goal::Escape => self.has_open_exit,
            Goal::Collect => self.missing_kinds(maze).next().is_none(),
            Goal::Loot => maze.treasures().all(|cell| self.reach(cell)),
        }
    }
}
