//! Checking levels in which keys are spent, or are very many.

use std::fmt;

use divan::Bencher;
use keydoor::{Budget, Maze, Outcome};

use crate::levels;
use crate::medians::{self, Medians};

#[derive(Clone, Copy)]
struct Level {
    name: &'static str,
    make: fn() -> Maze,
    has_softlock: bool,
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

const LEVELS: [Level; 8] = [
    Level {
        name: "Corridors full of dots",
        make: || crate::support::all_needed(1, 25, 4).maze(),
        has_softlock: false,
    },
    Level {
        name: "A room full of coins",
        make: || crate::support::all_needed(1, 14, 1).maze(),
        has_softlock: false,
    },
    Level { name: "A dungeon of rooms", make: levels::rooms, has_softlock: false },
    Level {
        name: "All keys in one hall, all doors in a row",
        make: || levels::hall(16, 16),
        has_softlock: false,
    },
    Level { name: "All keys in one hall, 15 closets", make: || levels::hall(1, 16), has_softlock: false },
    Level {
        name: "16 cellars in a row, with two drops of no return",
        make: levels::cellars,
        has_softlock: false,
    },
    Level {
        name: "The 15 closets, and a ledge back into the hall",
        make: levels::ledge,
        has_softlock: false,
    },
    Level {
        name: "9 keys in one hall, 15 closets: a softlock",
        make: || levels::hall(1, 9),
        has_softlock: true,
    },
];

#[divan::bench(args = LEVELS)]
fn level(bencher: Bencher, level: Level) {
    let maze = (level.make)();
    let report = keydoor::check(&maze, &mut Budget::new());
    assert!(maze.replay(report.par().and_then(Outcome::best).unwrap().route().unwrap()).is_ok());
    assert_eq!((report.is_complete(), report.has_softlock()), (true, Some(level.has_softlock)));
    bencher.bench_local(|| keydoor::check(&maze, &mut Budget::new()));
}

pub fn print_table(medians: &Medians) {
    let row = |level: Level| Some([level.name.into(), medians::time(medians.get(level)?)]);
    medians::print_table(["Level", "Time"], LEVELS.into_iter().filter_map(row));
}
