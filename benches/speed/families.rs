//! Seeded families of mazes. Each maze can be solved.

use keydoor::{Format, Generator, Style};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::grid::{FLOOR, Grid, START, WALL};

pub struct Family {
    pub name: &'static str,
    pub description: &'static str,
    /// How many are timed together; their seeds count from 0.
    pub files: u32,
    /// Whether there are few enough keys for the textbook search.
    pub suits_textbook: bool,
    pub make: fn(u64) -> String,
}

pub static FAMILIES: [Family; 14] = [
    Family {
        name: "judge-open",
        description: "BOJ 1194 at 50 x 50: an open room, all 6 keys needed",
        files: 40,
        suits_textbook: true,
        make: |seed| open_room(seed, 0, 1),
    },
    Family {
        name: "judge-crowded",
        description: "The same with 240 more doors, and 4 of each key",
        files: 40,
        suits_textbook: true,
        make: |seed| open_room(seed, 240, 4),
    },
    Family {
        name: "judge-corridors",
        description: "Corridors with 15 loops",
        files: 40,
        suits_textbook: true,
        make: |seed| text(escape(seed, 50, Style::Corridors, 6).loops(15)),
    },
    Family {
        name: "judge-loot",
        description: "BOJ 9328: 100 cases of 100 x 100",
        files: 1,
        suits_textbook: false,
        make: |seed| text(Generator::new(Format::Boj9328, seed).style(Style::Rooms).keys(26).cases(100)),
    },
    Family {
        name: "collect-few",
        description: "81 x 81 corridors with 20 loops, 12 keys in a chain",
        files: 8,
        suits_textbook: true,
        make: |seed| text(Generator::new(Format::Grid, seed).size(81, 81).keys(12).loops(20)),
    },
    Family {
        name: "collect-tree",
        description: "81 x 81, 26 keys: four trees around an open centre",
        files: 24,
        suits_textbook: false,
        make: |seed| quadrants(seed, 0).rows(),
    },
    Family {
        name: "collect-walkers",
        description: "The same with a walker in each tree",
        files: 24,
        suits_textbook: false,
        make: |seed| with_four_walkers(quadrants(seed, 0)).rows(),
    },
    Family {
        name: "collect-loops",
        description: "One walker, and 40 loops",
        files: 24,
        suits_textbook: false,
        make: |seed| quadrants(seed, 10).rows(),
    },
    Family {
        name: "collect-open",
        description: "81 x 81, 26 keys in an open room",
        files: 24,
        suits_textbook: false,
        make: |seed| scattered_keys(seed, 0),
    },
    Family {
        name: "collect-open-doors",
        description: "The same with 13 doors",
        files: 24,
        suits_textbook: false,
        make: |seed| scattered_keys(seed, 13),
    },
    Family {
        name: "medium-corridors",
        description: "512 x 512 corridors with 10 loops, 10 keys",
        files: 2,
        suits_textbook: true,
        make: |seed| text(escape(seed, 512, Style::Corridors, 10).loops(10)),
    },
    Family {
        name: "large-corridors",
        description: "1025 x 1025 corridors with 20 loops, 26 keys",
        files: 2,
        suits_textbook: false,
        make: |seed| text(escape(seed, 1025, Style::Corridors, 26).loops(20)),
    },
    Family {
        name: "large-rooms",
        description: "The same as rooms",
        files: 2,
        suits_textbook: false,
        make: |seed| text(escape(seed, 1025, Style::Rooms, 26).loops(20)),
    },
    Family {
        name: "large-open",
        description: "An open field of that size, 6 keys",
        files: 2,
        suits_textbook: true,
        make: |seed| text(escape(seed, 1025, Style::Open, 6)),
    },
];

pub fn escape(seed: u64, side: usize, style: Style, keys: usize) -> Generator {
    Generator::new(Format::Boj1194, seed).size(side, side).style(style).keys(keys)
}

pub fn text(generator: Generator) -> String {
    generator.generate().unwrap().text()
}

/// The first grid that `make` gives that can be solved.
fn solvable(seed: u64, make: impl Fn(&mut Pcg64Mcg) -> Grid) -> Grid {
    let mut rng = Pcg64Mcg::seed_from_u64(seed);
    std::iter::repeat_with(|| make(&mut rng)).find(Grid::is_solvable).unwrap()
}

/// The exit lies in a corner, behind a row of all six doors.
fn open_room(seed: u64, doors: usize, copies: usize) -> String {
    let grid = solvable(seed, |rng| {
        let mut grid = Grid::open(50, rng);
        grid.cells[..8].copy_from_slice(b"1ABCDEF.");
        grid.cells[50..57].fill(WALL);
        grid.scatter([START], rng);
        grid.scatter(b"abcdef".repeat(copies), rng);
        grid.scatter((b'A'..=b'F').cycle().take(doors), rng);
        grid
    });
    format!("50 50\n{}", grid.rows().replace('@', "0"))
}

fn scattered_keys(seed: u64, doors: usize) -> String {
    let grid = solvable(seed, |rng| {
        let mut grid = Grid::open(81, rng);
        grid.scatter((b'a'..=b'z').chain([START]).chain((b'A'..).take(doors)), rng);
        grid
    });
    grid.rows()
}

const SIDE: usize = 81;
const CENTRE: usize = SIDE * SIDE / 2;

/// Shaped like Advent of Code 2019, day 18: keys in dead ends, and each door on the way to a key.
fn quadrants(seed: u64, loops_in_each: usize) -> Grid {
    let rng = &mut Pcg64Mcg::seed_from_u64(seed);
    let mut grid = Grid { side: SIDE, cells: vec![WALL; SIDE * SIDE] };
    for corner in [0, 40, 40 * SIDE, CENTRE] {
        let quadrant = text(escape(rng.random(), 41, Style::Corridors, 0).loops(loops_in_each));
        for (row, line) in quadrant.lines().skip(1).enumerate() {
            for (column, _) in line.bytes().enumerate().filter(|&(_, symbol)| symbol != WALL) {
                grid.cells[corner + row * SIDE + column] = FLOOR;
            }
        }
    }
    set_centre(&mut grid, [b"...", b".@.", b"..."]);
    let mut keys = grid.dead_ends();
    keys.shuffle(rng);
    keys.truncate(26);
    for (&cell, key) in keys.iter().zip(b'a'..) {
        grid.cells[cell] = key;
    }
    let ways = grid.shortest_ways(CENTRE, &keys);
    // A door that would make the maze impossible wherever it is tried is left out.
    for door in b'A'..=b'Z' {
        for _ in 0..20 {
            let cell = *ways.choose(rng).unwrap().choose(rng).unwrap();
            let is_central = (cell / SIDE).abs_diff(40) <= 1 && (cell % SIDE).abs_diff(40) <= 1;
            if grid.cells[cell] == FLOOR && !is_central {
                grid.cells[cell] = door;
                if grid.is_solvable() {
                    break;
                }
                grid.cells[cell] = FLOOR;
            }
        }
    }
    grid
}

fn with_four_walkers(mut grid: Grid) -> Grid {
    set_centre(&mut grid, [b"@#@", b"###", b"@#@"]);
    grid
}

fn set_centre(grid: &mut Grid, rows: [&[u8; 3]; 3]) {
    for (row, symbols) in rows.into_iter().enumerate() {
        grid.cells[CENTRE - SIDE - 1 + row * SIDE..][..3].copy_from_slice(symbols);
    }
}
