//! The four related problems at full size, each beside a plain search that reads the same text.

use std::collections::VecDeque;
use std::fmt;
use std::hint::black_box;

use divan::Bencher;
use keydoor::{Format, Generator, Style};

use crate::medians::{self, Medians};

const FILES: u32 = 20;
const STYLES: [Style; 2] = [Style::Open, Style::Corridors];

struct Problem {
    format: Format,
    /// The most that the judge allows.
    keys: usize,
    plain: fn(&str) -> Option<u64>,
}

static PROBLEMS: [Problem; 4] = [
    Problem { format: Format::Boj4991, keys: 10, plain: |text| tour(&rows_under_header(text), b"xo*") },
    Problem { format: Format::Boj17244, keys: 5, plain: |text| tour(&rows_under_header(text), b"#SX") },
    Problem { format: Format::Programmers159993, keys: 1, plain: |text| tour(&rows_of_array(text), b"XSL") },
    Problem { format: Format::Luogu4011, keys: 10, plain: edge_list },
];

#[derive(Clone, Copy)]
struct Run {
    problem: &'static Problem,
    style: Style,
    is_plain: bool,
}

impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} {:?}: {}",
            self.problem.format,
            self.style,
            if self.is_plain { "Plain" } else { "Keydoor" }
        )
    }
}

fn rows() -> impl Iterator<Item = Run> {
    PROBLEMS.iter().flat_map(|problem| STYLES.map(|style| Run { problem, style, is_plain: false }))
}

#[divan::bench(args = rows().flat_map(|run| [run, Run { is_plain: true, ..run }]))]
fn related(bencher: Bencher, Run { problem, style, is_plain }: Run) {
    let loops = if style == Style::Corridors { 10 } else { 0 };
    let generator =
        |seed: u32| Generator::new(problem.format, seed.into()).style(style).keys(problem.keys).loops(loops);
    let files: Vec<String> = (0..FILES).map(|seed| generator(seed).generate().unwrap().text()).collect();
    let answers =
        |solve: fn(&str) -> Option<u64>| files.iter().map(|file| solve(black_box(file))).collect::<Vec<_>>();
    let keydoor = |text: &str| keydoor::solve(&keydoor::parse(text).unwrap()).answer();
    assert_eq!(answers(keydoor), answers(problem.plain));
    bencher.bench_local(|| answers(if is_plain { problem.plain } else { keydoor }));
}

pub fn print_table(medians: &Medians) {
    let row = |run: Run| {
        Some([
            format!("`{}`", run.problem.format),
            format!("{:?}", run.style).to_lowercase(),
            medians::time(medians.get(run)? / FILES),
            medians::ratio(medians.get(Run { is_plain: true, ..run }), medians.get(run)),
        ])
    };
    medians::print_table(
        ["Format", "Style", "A file", "Times faster than the plain search"],
        rows().filter_map(row),
    );
}

fn rows_under_header(text: &str) -> Vec<&str> {
    text.lines().skip(1).take_while(|&line| line != "0 0").collect()
}

fn rows_of_array(text: &str) -> Vec<&str> {
    text.split('"').skip(1).step_by(2).collect()
}

/// No set of keys holds this bit.
const WALL: u32 = 1 << 31;

/// Breadth-first, over cell and key set. `needs` gives the keys for a step from a cell in a direction.
fn search(
    start: usize,
    stride: usize,
    gives: &[u32],
    needs: impl Fn(usize, usize, usize) -> u32,
    is_goal: impl Fn(usize, u32) -> bool,
) -> Option<u64> {
    let sets = gives.iter().fold(0, |all, keys| all | keys) as usize + 1;
    let mut seen = vec![false; gives.len() * sets];
    let mut queue = VecDeque::from([(start, gives[start], 0)]);
    while let Some((cell, keys, moves)) = queue.pop_front() {
        if is_goal(cell, keys) {
            return Some(moves);
        }
        for (direction, next) in [cell - stride, cell + stride, cell - 1, cell + 1].into_iter().enumerate() {
            if needs(cell, direction, next) & !keys != 0 {
                continue;
            }
            let keys = keys | gives[next];
            if !std::mem::replace(&mut seen[keys as usize * gives.len() + next], true) {
                queue.push_back((next, keys, moves + 1));
            }
        }
    }
    None
}

fn tour(rows: &[&str], &[wall, start, item]: &[u8; 3]) -> Option<u64> {
    let stride = rows[0].len() + 1;
    let mut cells = vec![wall; stride * (rows.len() + 2)];
    for (row, symbols) in rows.iter().enumerate() {
        cells[(row + 1) * stride..][..symbols.len()].copy_from_slice(symbols.as_bytes());
    }
    let mut gives = vec![0; cells.len()];
    let mut wanted = 0;
    for cell in (0..cells.len()).filter(|&cell| cells[cell] == item) {
        gives[cell] = wanted + 1;
        wanted |= gives[cell];
    }
    let has_exit = cells.contains(&b'E');
    search(
        cells.iter().position(|&symbol| symbol == start)?,
        stride,
        &gives,
        |_, _, next| if cells[next] == wall { WALL } else { 0 },
        |cell, keys| keys == wanted && (!has_exit || cells[cell] == b'E'),
    )
}

fn edge_list(text: &str) -> Option<u64> {
    let mut numbers = text.split_ascii_whitespace().map(|word| word.parse::<usize>().unwrap());
    let mut next = || numbers.next().unwrap();
    let height = next();
    let width = next();
    let _ = next();
    let stride = width + 1;
    let mut needs = vec![[0; 4]; stride * (height + 2)];
    let mut gives = vec![0; stride * (height + 2)];
    for _ in 0..next() {
        let a = next() * stride + next();
        let b = next() * stride + next();
        let kind = next();
        let keys = if kind == 0 { WALL } else { 1 << (kind - 1) };
        let backward = if a.abs_diff(b) == 1 { 2 } else { 0 };
        needs[a.max(b)][backward] = keys;
        needs[a.min(b)][backward + 1] = keys;
    }
    for _ in 0..next() {
        let cell = next() * stride + next();
        gives[cell] |= 1 << (next() - 1);
    }
    let is_inside: Vec<bool> =
        (0..gives.len()).map(|cell| (1..=height).contains(&(cell / stride)) && cell % stride > 0).collect();
    search(
        stride + 1,
        stride,
        &gives,
        |cell, direction, next| if is_inside[next] { needs[cell][direction] } else { WALL },
        |cell, _| cell == height * stride + width,
    )
}
