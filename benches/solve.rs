//! keydoor against the textbook search, on seeded mazes. Each figure is the least of several runs.

use std::collections::VecDeque;
use std::hint::black_box;
use std::time::{Duration, Instant};

use keydoor::{Budget, Cell, Direction, Format, Generator, Goal, Kind, Maze, MazeBuilder, Outcome, Style};

fn main() {
    println!("{:<34}{:>12}{:>12}{:>8}", "read and solve", "keydoor", "textbook", "ratio");
    for (name, format, side, style, keys, loops, count) in [
        ("50 x 50 open, 6 keys", Format::Boj1194, 50, Style::Open, 6, 0, 20),
        ("50 x 50 rooms, 6 keys", Format::Boj1194, 50, Style::Rooms, 6, 3, 20),
        ("50 x 50 corridors, 6 keys", Format::Boj1194, 50, Style::Corridors, 6, 15, 20),
        ("81 x 81 corridors, collect 12", Format::Grid, 81, Style::Corridors, 12, 20, 5),
        ("512 x 512 open, 6 keys", Format::Boj1194, 512, Style::Open, 6, 0, 2),
        ("512 x 512 corridors, 10 keys", Format::Boj1194, 512, Style::Corridors, 10, 10, 2),
    ] {
        let generator =
            |seed| Generator::new(format, seed).size(side, side).style(style).keys(keys).loops(loops);
        let texts: Vec<String> = (0..count).map(|seed| generator(seed).generate().unwrap().text()).collect();
        let run = |solve: fn(&Maze) -> Option<u64>| {
            timed(|| texts.iter().map(|text| solve(&keydoor::parse(text).unwrap())).collect::<Vec<_>>())
        };
        let ((ours, answers), (plain, expected)) = (run(|maze| keydoor::solve(maze).answer()), run(textbook));
        assert_eq!(answers, expected, "{name}");
        println!(
            "{name:<34}{:>12.1?}{:>12.1?}{:>8.1}",
            ours / count as u32,
            plain / count as u32,
            plain.div_duration_f64(ours)
        );
    }
    println!("\ncheck, 256 x 256 with 16 spent keys and 16 doors");
    for (name, maze, has_softlock) in [
        ("a dungeon of rooms", rooms(), false),
        ("one hall, all doors in a row", hall(16, 16), false),
        ("one hall, 15 closets", hall(1, 16), false),
        ("16 cellars, two drops", cellars(), false),
        ("one hall, 15 closets, 9 keys", hall(1, 9), true),
    ] {
        let (time, report) = timed(|| keydoor::check(&maze, &mut Budget::new()));
        let best = report.par().and_then(Outcome::best).unwrap();
        assert!(maze.replay(best.route().unwrap()).is_ok(), "{name}");
        assert_eq!((report.is_complete(), report.has_softlock()), (true, Some(has_softlock)), "{name}");
        println!("{name:<34}{time:>12.1?}    par {}", best.answer());
    }
}

fn timed<T>(work: impl Fn() -> T) -> (Duration, T) {
    let (began, mut least) = (Instant::now(), Duration::MAX);
    loop {
        let start = Instant::now();
        let result = black_box(work());
        least = least.min(start.elapsed());
        if began.elapsed() > Duration::from_millis(500) {
            return (least, result);
        }
    }
}

/// Breadth-first search over cell and key set.
fn textbook(maze: &Maze) -> Option<u64> {
    let (width, kinds) = (maze.width() + 2, maze.kinds().count());
    let content = |cell: usize| {
        maze.get(((cell / width).wrapping_sub(1), (cell % width).wrapping_sub(1))).unwrap_or(Cell::Wall)
    };
    let cells: Vec<Cell> = (0..width * (maze.height() + 2)).map(content).collect();
    let start = maze.starts().next().map(|at| (at.row + 1) * width + at.column + 1)?;
    let (mut seen, mut queue) =
        (vec![0u64; (cells.len() << kinds).div_ceil(64)], VecDeque::from([(start, 0usize, 0)]));
    while let Some((cell, keys, moves)) = queue.pop_front() {
        if cells[cell] == Cell::Exit || (maze.goal() == Goal::Collect && keys.count_ones() as usize == kinds)
        {
            return Some(moves);
        }
        for next in [cell - width, cell + width, cell - 1, cell + 1] {
            let keys = match cells[next] {
                Cell::Wall => continue,
                Cell::Door(kind) if keys >> kind.index() & 1 == 0 => continue,
                Cell::Key(kind) => keys | 1 << kind.index(),
                _ => keys,
            };
            let state = keys * cells.len() + next;
            if seen[state / 64] >> (state % 64) & 1 == 0 {
                seen[state / 64] |= 1 << (state % 64);
                queue.push_back((next, keys, moves + 1));
            }
        }
    }
    None
}

fn small_key() -> Kind {
    Kind::new(0).unwrap()
}

/// A generated dungeon in which any key fits any door.
fn rooms() -> Maze {
    let generator = Generator::new(Format::Boj1194, 1).size(256, 256).style(Style::Rooms).keys(16).loops(8);
    let one_kind = |symbol: char| {
        if symbol.is_ascii_lowercase() {
            'a'
        } else if symbol.is_ascii_uppercase() {
            'A'
        } else {
            symbol
        }
    };
    let mut maze =
        keydoor::parse(generator.generate().unwrap().text().chars().map(one_kind).collect::<String>())
            .unwrap();
    maze.spend(small_key());
    maze
}

/// Sixteen cellars in a row, each with a key and a locked closet; the last closet holds the exit.
/// Two of the ways between them are drops with no return.
fn cellars() -> Maze {
    let mut builder = MazeBuilder::new(256, 256);
    (0..512).for_each(|cell| _ = builder.set((cell / 256, cell % 256), Cell::Wall));
    for index in 0..16 {
        let (left, is_drop) = (16 * index, index % 6 == 0 && index > 0);
        (0..256).for_each(|row| _ = builder.set((row, left), Cell::Wall));
        builder
            .set(
                (10 + index * 53 % 241, left),
                if is_drop { Cell::OneWay(Direction::Right) } else { Cell::Floor },
            )
            .set((1, left + 8), Cell::Door(small_key()))
            .set((0, left + 8), if index == 15 { Cell::Exit } else { Cell::Treasure });
        builder.set((10 + index * 89 % 241, left + 5), Cell::Key(small_key()));
    }
    builder.start((128, 8)).spend(small_key()).build().unwrap()
}

/// The worst case: all keys lie in one hall. `in_a_row` doors guard the exit, and the rest each guard a closet.
fn hall(in_a_row: usize, keys: usize) -> Maze {
    let mut builder = MazeBuilder::new(256, 256);
    (0..512).for_each(|cell| _ = builder.set((cell / 256, cell % 256), Cell::Wall));
    for index in 0..16 {
        if index < keys {
            builder.set((10 + index * 89 % 241, index * index * 37 % 251), Cell::Key(small_key()));
        }
        if index < in_a_row {
            builder.set((0, 1 + index), Cell::Door(small_key()));
        } else {
            builder.set((1, 15 * index), Cell::Door(small_key())).set((0, 15 * index), Cell::Treasure);
        }
    }
    builder
        .set((0, 0), Cell::Exit)
        .set((1, in_a_row), Cell::Floor)
        .start((128, 128))
        .spend(small_key())
        .build()
        .unwrap()
}
