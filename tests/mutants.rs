//! The tests are tested: each mutant of a right solution that a stress test catches must fail the judge's suite too.
//!
//! The solutions ask a [`Mutator`] for each comparison, constant, bound and reset. A mutant changes one of them, by rule.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, VecDeque};
use std::panic::Location;

use keydoor::{Format, Trials};

/// More steps than any right run takes.
const FUEL: u64 = 30_000_000;
const STRESS_RUNS: usize = 2000;

/// The line and the column of a place in this file.
type Site = (u32, u32);

/// `None` stands for a crash or an endless loop.
type Solution = fn(&Mutator, &str) -> Option<Vec<i64>>;

#[derive(Default)]
struct Mutator {
    mutant: Option<(Site, usize)>,
    /// Without a mutant: by site, how many it has.
    sites: RefCell<BTreeMap<Site, usize>>,
    steps: Cell<u64>,
}

impl Mutator {
    /// The first of the choices, unless this site is the mutated one.
    #[track_caller]
    #[inline]
    fn choose<T: Copy, const N: usize>(&self, choices: [T; N]) -> T {
        let site = (Location::caller().line(), Location::caller().column());
        match self.mutant {
            Some((mutated, choice)) => choices[if mutated == site { choice } else { 0 }],
            None => {
                self.sites.borrow_mut().insert(site, N);
                choices[0]
            }
        }
    }

    #[track_caller]
    #[inline]
    fn less(&self, a: i64, b: i64) -> bool {
        self.choose([a < b, a <= b, a < b - 1, a != b, true])
    }

    #[track_caller]
    #[inline]
    fn number(&self, number: i64) -> i64 {
        self.choose([number, number + 1, number - 1])
    }

    /// A size, or a limit on repeats.
    #[track_caller]
    fn bound(&self, bound: i64) -> i64 {
        self.choose([
            bound,
            bound - 1,
            bound - 2,
            bound * 9 / 10,
            bound * 3 / 4,
            bound / 2,
            bound / 3,
            bound / 10,
            bound / 64,
        ])
    }

    #[track_caller]
    #[inline]
    fn holds(&self, condition: bool) -> bool {
        self.choose([condition, true, false])
    }

    /// Whether a statement, such as a reset, is run.
    #[track_caller]
    #[inline]
    fn does(&self) -> bool {
        self.choose([true, false])
    }

    #[track_caller]
    #[inline]
    fn with(&self, keys: i64, bit: i64) -> i64 {
        self.choose([keys | bit, keys + bit, keys ^ bit, bit, keys])
    }

    #[track_caller]
    #[inline]
    fn is_between(&self, symbol: u8, first: u8, last: u8) -> bool {
        let (first, last) = self.choose([(first, last), (first + 1, last), (first, last - 1)]);
        (first..=last).contains(&symbol)
    }

    fn step(&self) -> Option<()> {
        self.steps.set(self.steps.get() + 1);
        (self.steps.get() < FUEL).then_some(())
    }

    #[inline]
    fn neighbours(&self, (row, column): (i64, i64)) -> impl Iterator<Item = (i64, i64)> {
        let steps = [(self.number(-1), 0), (self.number(1), 0), (0, self.number(-1)), (self.number(0), 1)];
        steps.into_iter().map(move |(down, right)| (row + down, column + right))
    }
}

fn at<T>(items: &mut [T], index: i64) -> Option<&mut T> {
    items.get_mut(usize::try_from(index).ok()?)
}

/// With arrays of fixed sizes, as in C.
fn boj1194(mutator: &Mutator, input: &str) -> Option<Vec<i64>> {
    let mut words = input.split_whitespace();
    let [height, width] = [(); 2].map(|()| words.next().unwrap().parse::<i64>().unwrap());
    let mut rows: Vec<Vec<u8>> = words.map(Into::into).collect();
    let most_rows = mutator.bound(50);
    let most_columns = mutator.bound(50);
    let most_masks = mutator.bound(64);
    let most_queued = mutator.bound(160_000);
    let infinity = mutator.bound(10_000);
    let mut is_seen = vec![false; (height * width * 64) as usize];
    let mut mark = |(row, column): (i64, i64), keys: i64| {
        (row < most_rows && column < most_columns && keys < most_masks).then_some(())?;
        Some(!std::mem::replace(at(&mut is_seen, (row * width + column) * 64 + keys)?, true))
    };
    let start = rows.concat().iter().position(|&symbol| symbol == b'0')? as i64;
    let mut queue = vec![((start / width, start % width), mutator.number(0).max(0), mutator.number(0))];
    if mutator.does() {
        mark(queue[0].0, 0)?;
    }
    for head in 0.. {
        let Some(&(place, keys, moves)) = queue.get(head) else { break };
        mutator.step()?;
        for (row, column) in mutator.neighbours(place) {
            if !(mutator.less(-1, row)
                && mutator.less(row, height)
                && mutator.less(-1, column)
                && mutator.less(column, width))
            {
                continue;
            }
            let symbol = *at(at(&mut rows, row)?, column)?;
            let bit = |first: u8| 1i64.checked_shl(u32::from(symbol.wrapping_sub(first)));
            if mutator.holds(symbol == b'#')
                || (mutator.is_between(symbol, b'A', b'F') && mutator.holds(keys & bit(b'A')? == 0))
            {
                continue;
            }
            if mutator.holds(symbol == b'1') && moves < infinity {
                return Some(vec![moves + mutator.number(1)]);
            }
            let keys =
                if mutator.is_between(symbol, b'a', b'f') { mutator.with(keys, bit(b'a')?) } else { keys };
            if mark((row, column), mutator.choose([keys, 0, keys & 31, keys >> 1, keys.count_ones().into()]))?
            {
                ((queue.len() as i64) < most_queued).then_some(())?;
                queue.push(((row, column), keys, moves + mutator.number(1)));
            }
        }
    }
    Some(vec![mutator.number(-1)])
}

/// Its doors wait for their keys, or else it floods again while it finds new ones. All its arrays outlive a case.
fn boj9328<const WAITS: bool>(mutator: &Mutator, input: &str) -> Option<Vec<i64>> {
    let mut words = input.split_whitespace();
    let cases = words.next()?.parse::<i64>().ok()?.min(mutator.bound(100));
    let most_rows = mutator.bound(102);
    let most_columns = mutator.bound(102);
    let mut grid = vec![b'.'; 104 * 104];
    let mut is_seen = vec![false; 104 * 104];
    let mut waiting = vec![Vec::new(); mutator.bound(26) as usize];
    let mut keys = 0;
    let mut found = 0;
    let mut answers = Vec::new();
    for _ in 0..cases {
        let [height, width] = [(); 2].map(|()| words.next().unwrap().parse::<i64>().unwrap());
        (height + 2 <= most_rows && width + 2 <= most_columns).then_some(())?;
        if mutator.does() {
            grid.fill(b'.');
        }
        for (row, text) in (1..=height).zip(words.by_ref()) {
            grid[row as usize * 104 + 1..][..text.len()].copy_from_slice(text.as_bytes());
        }
        keys = if mutator.does() { 0 } else { keys };
        let held = words.next()?.bytes().take(mutator.bound(26) as usize);
        for symbol in held.filter(|&symbol| mutator.holds(symbol != b'0')) {
            keys = mutator.with(keys, 1 << (symbol.wrapping_sub(b'a') % 32));
        }
        waiting.iter_mut().take(mutator.bound(26) as usize).for_each(Vec::clear);
        for _ in 0..if WAITS { 1 } else { mutator.bound(27) } {
            let before = keys;
            found = if mutator.does() { 0 } else { found };
            let rows_cleared = mutator.choose([104, height + 1, height, 100]);
            is_seen[..rows_cleared as usize * 104].fill(false);
            let most_queued = mutator.bound(102 * 102);
            let mut queued = 0;
            let mut queue = VecDeque::from([(0, 0)]);
            while let Some(place) = queue.pop_front() {
                mutator.step()?;
                for (row, column) in mutator.neighbours(place) {
                    if !(mutator.less(-1, row)
                        && mutator.less(row, height + 2)
                        && mutator.less(-1, column)
                        && mutator.less(column, width + 2))
                    {
                        continue;
                    }
                    let symbol = *at(&mut grid, row * 104 + column)?;
                    let is_seen = at(&mut is_seen, row * 104 + column)?;
                    if mutator.holds(symbol == b'*') || std::mem::replace(is_seen, true) {
                        continue;
                    }
                    let letter = i64::from(symbol.to_ascii_lowercase().wrapping_sub(b'a') % 32);
                    if mutator.is_between(symbol, b'A', b'Z') && mutator.holds(keys >> letter & 1 == 0) {
                        let doors = at(&mut waiting, letter)?;
                        if WAITS && (doors.len() as i64) < mutator.bound(10_000) {
                            doors.push((row, column));
                        }
                        continue;
                    }
                    if mutator.is_between(symbol, b'a', b'z') {
                        keys = mutator.with(keys, 1 << letter);
                        queue.extend(at(&mut waiting, letter)?.drain(..));
                    }
                    found = (found + i64::from(symbol == b'$')) % mutator.bound(10_001);
                    queued += 1;
                    (queued <= most_queued).then_some(())?;
                    queue.push_back((row, column));
                }
            }
            if mutator.holds(keys == before) {
                break;
            }
        }
        answers.push(found);
    }
    Some(answers)
}

fn assert_suite_is_as_strong_as_stress(format: Format, solution: Solution) {
    let trials = Trials::new(format, 1, STRESS_RUNS);
    let numbers = |text: String| text.lines().map(|line| line.parse().unwrap()).collect::<Vec<i64>>();
    let mut tests: Vec<_> = (0..STRESS_RUNS)
        .map(|index| trials.get(index))
        .map(|input| (input.text(), numbers(input.expected())))
        .collect();
    tests[..Trials::SUITE].sort_by_key(|test| test.0.len());
    let first_failure = |mutator: &Mutator, tests: &[(String, Vec<i64>)]| {
        tests.iter().position(|(input, expected)| {
            mutator.steps.set(0);
            solution(mutator, input).as_ref() != Some(expected)
        })
    };
    let original = Mutator::default();
    assert_eq!(first_failure(&original, &tests[..Trials::SUITE / 2]), None);
    assert_eq!(first_failure(&Mutator { mutant: Some(((0, 0), 0)), ..Mutator::default() }, &tests), None);
    let mutants: Vec<_> = original
        .sites
        .take()
        .into_iter()
        .flat_map(|(site, count)| (1..count).map(move |choice| (site, choice)))
        .collect();
    let caught: Vec<_> = (mutants.iter())
        .filter_map(|&mutant| {
            Some((mutant, first_failure(&Mutator { mutant: Some(mutant), ..Mutator::default() }, &tests)?))
        })
        .collect();
    let missed: Vec<_> = caught.iter().filter(|caught| caught.1 >= Trials::SUITE).collect();
    assert!(missed.is_empty(), "only stress catches these, by line, column, choice and run: {missed:?}");
    assert!(caught.len() * 3 > mutants.len() * 2, "{} of {}", caught.len(), mutants.len());
}

#[test]
fn the_suite_of_boj_1194_misses_no_mutant() {
    assert_suite_is_as_strong_as_stress(Format::Boj1194, boj1194);
}

#[test]
fn the_suite_of_boj_9328_misses_no_mutant_whose_doors_wait() {
    assert_suite_is_as_strong_as_stress(Format::Boj9328, boj9328::<true>);
}

#[test]
fn the_suite_of_boj_9328_misses_no_mutant_that_floods_again() {
    assert_suite_is_as_strong_as_stress(Format::Boj9328, boj9328::<false>);
}
