//! A sweep of sizes, kinds, copies, doors and rules, for the mazes on which keydoor does worst beside the textbook search.

use std::fmt;
use std::hint::black_box;
use std::time::{Duration, Instant};

use keydoor::{Cell, Goal, Kind, Maze, MazeBuilder};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::medians;
use crate::textbook::{self, DIRECTIONS};

const SIDES: [usize; 5] = [10, 16, 32, 100, 256];
/// Kinds, and copies of each.
const KEYS: [(usize, usize); 6] = [(1, 1), (2, 8), (4, 1), (6, 4), (9, 1), (9, 20)];
const DOOR_PERCENTS: [usize; 3] = [0, 2, 15];
const MAZES: u64 = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Rule {
    Plain,
    Teleporters,
    OneWays,
}

#[derive(Clone, Copy)]
struct Point {
    side: usize,
    kinds: usize,
    copies: usize,
    door_percent: usize,
    goal: Goal,
    rule: Rule,
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { kinds, copies, door_percent, goal, .. } = self;
        write!(f, "{goal:?}, {kinds} x {copies} keys, {door_percent}% doors")
    }
}

impl Point {
    /// A field with a fifth of walls, to be crossed from corner to corner.
    fn maze(self, seed: u64) -> Maze {
        let side = self.side;
        let rng = &mut Pcg64Mcg::seed_from_u64(seed);
        let mut builder = MazeBuilder::new(side, side);
        let kind = |index: usize| Kind::from_letter((b'a' + index as u8).into()).unwrap();
        let anywhere = |rng: &mut Pcg64Mcg| (rng.random_range(0..side), rng.random_range(0..side));
        for _ in 0..side * side / 5 {
            builder.set(anywhere(rng), Cell::Wall);
        }
        for _ in 0..side * side * self.door_percent / 100 {
            builder.set(anywhere(rng), Cell::Door(kind(rng.random_range(0..self.kinds))));
        }
        for _ in 0..if self.rule == Rule::OneWays { side } else { 0 } {
            builder.set(anywhere(rng), Cell::OneWay(DIRECTIONS[rng.random_range(0..4)]));
        }
        for key in 0..self.kinds * self.copies {
            builder.set(anywhere(rng), Cell::Key(kind(key % self.kinds)));
        }
        if self.rule == Rule::Teleporters {
            let a = (side / 4, side / 2);
            let b = (side / 2, side / 4);
            builder.set(a, Cell::Teleporter(b.into())).set(b, Cell::Teleporter(a.into()));
        }
        for corner in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            builder.set(corner, Cell::Floor).set((side - 1 - corner.0, side - 1 - corner.1), Cell::Floor);
        }
        builder.set((side - 1, side - 1), Cell::Exit).start((0, 0)).goal(self.goal).build().unwrap()
    }

    /// The times of keydoor and of the textbook search.
    fn measure(self, rounds: usize) -> [Duration; 2] {
        let mazes: Vec<Maze> = (0..MAZES).map(|seed| self.maze(seed)).collect();
        let solvers: [fn(&Maze) -> Option<u64>; 2] =
            [|maze| keydoor::solve(maze).answer(), textbook::fewest_moves];
        let mut least = [Duration::MAX; 2];
        for _ in 0..rounds {
            let answers = [0, 1].map(|solver| {
                let began = Instant::now();
                let answers: Vec<_> = mazes.iter().map(|maze| solvers[solver](black_box(maze))).collect();
                least[solver] = least[solver].min(began.elapsed() / MAZES as u32);
                answers
            });
            assert_eq!(answers[0], answers[1], "side {}, {:?}, {self}", self.side, self.rule);
        }
        least
    }
}

fn points(side: usize, rule: Rule) -> impl Iterator<Item = Point> {
    let keys = KEYS.into_iter().filter(move |(kinds, copies)| 4 * kinds * copies <= side * side);
    keys.flat_map(move |(kinds, copies)| {
        let of_goal = move |goal| {
            DOOR_PERCENTS.map(|door_percent| Point { side, kinds, copies, door_percent, goal, rule })
        };
        [Goal::Escape, Goal::Collect].into_iter().flat_map(of_goal)
    })
}

/// Hundreds of points are too many for a benchmark each, so each time here is the least of a few.
pub fn print_table() {
    let row = |(side, rule): (usize, Rule)| {
        let mut measured: Vec<_> =
            points(side, rule).map(|point| (point, point.measure(300 / side))).collect();
        let ratio = |[ours, theirs]: [Duration; 2]| ours.div_duration_f64(theirs);
        measured.sort_by(|a, b| ratio(a.1).total_cmp(&ratio(b.1)));
        let (_, middle) = measured[measured.len() / 2];
        let (point, worst) = measured[measured.len() - 1];
        let [middle, worst_ratio] =
            [middle, worst].map(|[ours, theirs]| medians::ratio(Some(ours), Some(theirs)));
        [
            side.to_string(),
            format!("{rule:?}"),
            middle,
            worst_ratio,
            point.to_string(),
            medians::time(worst[0]),
        ]
    };
    let groups = SIDES
        .into_iter()
        .flat_map(|side| [Rule::Plain, Rule::Teleporters, Rule::OneWays].map(|rule| (side, rule)));
    medians::print_table(["Side", "Rule", "Median", "Worst", "Where", "Time there"], groups.map(row));
}

/// Compares the answers at the smaller sizes.
pub fn verify() {
    for rule in [Rule::Plain, Rule::Teleporters, Rule::OneWays] {
        for point in SIDES[..3].iter().flat_map(|&side| points(side, rule)) {
            point.measure(1);
        }
    }
}
