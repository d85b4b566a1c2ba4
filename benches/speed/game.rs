//! Reading and checking games of twenty maps of 100 x 100, beside the same rooms on one map.

use std::collections::BTreeMap;
use std::fmt;
use std::hint::black_box;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use divan::Bencher;
use keydoor::{Budget, CheckReport, LoadOptions, Loader};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::flood;
use crate::medians::{self, Medians};

const MAPS: usize = 20;
const SIDE: usize = 100;
/// A room and one of its walls.
const PITCH: usize = 11;

#[derive(Clone, Copy)]
struct Game {
    name: &'static str,
    /// If there are none, the goal is to collect 26 kept keys.
    spent_keys: usize,
    closets: usize,
    has_softlock: bool,
}

const GAMES: [Game; 3] = [
    Game { name: "15 spent keys, 15 doors on the way", spent_keys: 15, closets: 0, has_softlock: false },
    Game {
        name: "15 spent keys, 10 doors on the way, 5 closets",
        spent_keys: 15,
        closets: 5,
        has_softlock: true,
    },
    Game {
        name: "26 kept keys to collect, 13 doors on the way",
        spent_keys: 0,
        closets: 0,
        has_softlock: false,
    },
];

#[derive(Clone, Copy)]
struct Run {
    game: Game,
    is_one_map: bool,
}

impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.game.name, if self.is_one_map { "one map" } else { "game" })
    }
}

type Floor = Vec<Vec<u8>>;

/// Nine rooms by nine, with a doorway in each wall between two.
fn floor(rng: &mut Pcg64Mcg) -> Floor {
    let is_wall = |line: usize| line.is_multiple_of(PITCH);
    let row =
        |row| (0..SIDE).map(|column| if is_wall(row) || is_wall(column) { b'#' } else { b'.' }).collect();
    let mut floor: Floor = (0..SIDE).map(row).collect();
    for wall in (PITCH..SIDE - 1).step_by(PITCH) {
        for room in (0..SIDE - 1).step_by(PITCH) {
            floor[wall][room + rng.random_range(1..PITCH)] = b'.';
            floor[room + rng.random_range(1..PITCH)][wall] = b'.';
        }
    }
    floor
}

/// Puts a symbol where floor lies all around it, and returns its row and column.
fn put(floor: &mut Floor, symbol: u8, rng: &mut Pcg64Mcg) -> (usize, usize) {
    loop {
        let row = rng.random_range(2..SIDE - 2);
        let column = rng.random_range(2..SIDE - 2);
        if floor[row - 2..=row + 2].iter().all(|cells| cells[column - 2..=column + 2] == [b'.'; 5]) {
            floor[row][column] = symbol;
            return (row, column);
        }
    }
}

/// The floors lie in a row, and each has stairs in its right wall, some behind a door.
fn floors(game: Game) -> Vec<Floor> {
    let rng = &mut Pcg64Mcg::seed_from_u64(1);
    let mut floors: Vec<Floor> = (0..MAPS).map(|_| floor(rng)).collect();
    let doors = if game.spent_keys == 0 { 13 } else { game.spent_keys - game.closets };
    let letter = |index: usize| b'a' + if game.spent_keys == 0 { index as u8 } else { 0 };
    for map in 0..MAPS - 1 {
        let row = PITCH * rng.random_range(0..9) + 5;
        floors[map][row][SIDE - 1] = b'>';
        floors[map + 1][row][0] = b'<';
        if let Some(door) = (map + doors).checked_sub(MAPS - 1) {
            floors[map][row - 1][SIDE - 2] = b'#';
            floors[map][row + 1][SIDE - 2] = b'#';
            floors[map][row][SIDE - 3] = letter(door).to_ascii_uppercase();
            floors[map][row - 1][SIDE - 3] = b'#';
            floors[map][row + 1][SIDE - 3] = b'#';
            put(&mut floors[rng.random_range(0..=map)], letter(door), rng);
        }
    }
    for index in doors..if game.spent_keys == 0 { 26 } else { game.spent_keys } {
        // A key beyond the last door is of no help, so the closets can then use up too many.
        let map = if game.closets > 0 && index == doors { MAPS - 1 } else { rng.random_range(0..MAPS) };
        put(&mut floors[map], letter(index), rng);
    }
    for _ in 0..game.closets {
        let floor = &mut floors[rng.random_range(0..MAPS / 2)];
        let (row, column) = put(floor, b'$', rng);
        floor[row - 1][column] = b'#';
        floor[row][column - 1] = b'#';
        floor[row][column + 1] = b'#';
        floor[row + 1][column] = b'A';
    }
    put(&mut floors[0], b'@', rng);
    if game.spent_keys > 0 {
        put(&mut floors[MAPS - 1], b'1', rng);
    }
    floors
}

fn files(Run { game, is_one_map }: Run) -> BTreeMap<PathBuf, Vec<u8>> {
    let floors = floors(game);
    let mut rules = format!("spend = [{}]\n", if game.spent_keys == 0 { "" } else { "'a'" });
    let mut files = BTreeMap::new();
    if is_one_map {
        let row = |row: usize| floors.iter().flat_map(|floor| floor[row].clone()).collect();
        files.insert("0.txt".into(), (0..SIDE).map(row).collect::<Floor>().join(&b'\n'));
        rules += "[[rule]]\nmatch = { char = ['<', '>'] }\nis = 'floor'\n";
    } else {
        for (map, floor) in floors.iter().enumerate() {
            files.insert(format!("{map}.txt").into(), floor.join(&b'\n'));
            for (stairs, back, to) in [('>', '<', map + 1), ('<', '>', map.wrapping_sub(1))] {
                rules += &format!(
                    "[[rule]]\nmatch = {{ file = '{map}.txt', char = '{stairs}' }}\nis = 'teleport'\n"
                );
                rules += &format!("target = {{ file = '{to}', char = '{back}' }}\n");
            }
        }
    }
    files.insert("keydoor.toml".into(), rules.into());
    files
}

fn check(files: BTreeMap<PathBuf, Vec<u8>>) -> CheckReport {
    let budget = &mut Budget::new();
    let loader = Loader::new(files, LoadOptions::default());
    loader.open("0.txt".as_ref()).pick(None, budget).unwrap().check(&[], &[], budget)
}

#[divan::bench(args = GAMES.iter().flat_map(|&game| [false, true].map(|is_one_map| Run { game, is_one_map })))]
fn game(bencher: Bencher, run: Run) {
    let checked = check(files(run));
    let report = checked.report();
    assert_eq!(
        (report.is_complete(), report.is_beatable(), report.has_softlock()),
        (true, Some(true), Some(run.game.has_softlock))
    );
    bencher.with_inputs(|| files(run)).bench_local_values(check);
}

/// The time of the flood of an open field of 1024 x 1024: the least of a few.
pub fn megaflood() -> Duration {
    let field = format!("{}\n", ".".repeat(1024)).repeat(1024).replacen('.', "@", 1);
    let time = |_| {
        let began = Instant::now();
        black_box(flood::cells_visited(&field));
        began.elapsed()
    };
    (0..10).map(time).min().unwrap_or_default()
}

pub fn print_table(medians: &Medians) {
    let megaflood = megaflood();
    let row = |game: Game| {
        let [time, on_one_map] = [false, true].map(|is_one_map| medians.get(Run { game, is_one_map }));
        Some([
            game.name.into(),
            medians::time(time?),
            medians::ratio(time, Some(megaflood)),
            medians::ratio(time, on_one_map),
        ])
    };
    medians::print_table(
        ["Game", "Time", "Megafloods", "Times as long as on one map"],
        GAMES.into_iter().filter_map(row),
    );
    println!("A megaflood takes {}.\n", medians::time(megaflood));
}
