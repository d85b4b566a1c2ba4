//! `Generator`, `Trials` and `validate`.

use std::collections::HashSet;

use keydoor::{Cell, Format, Generator, Goal, Puzzle, Reader, Style, Trials, validate};

const STYLES: [Style; 4] = [Style::Corridors, Style::Rooms, Style::Open, Style::Chain];
const RELEASED_FORMATS: [Format; 7] = [
    Format::Boj1194,
    Format::Boj9328,
    Format::Grid,
    Format::Leetcode864,
    Format::Keytask,
    Format::Hdu1429,
    Format::Poj2157,
];

fn digest(text: &str) -> u64 {
    text.bytes()
        .fold(0xCBF2_9CE4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3))
}

fn count(text: &str, symbol: char) -> u64 {
    text.matches(symbol).count() as u64
}

#[test]
fn seeds_give_the_same_mazes_in_every_release() {
    let mut all = String::new();
    for (&format, style, seed) in RELEASED_FORMATS
        .iter()
        .flat_map(|format| STYLES.map(|style| [1, u64::MAX].map(|seed| (format, style, seed))))
        .flatten()
    {
        let generator = Generator::new(format, seed).style(style);
        let loops = if matches!(style, Style::Corridors | Style::Rooms) { 2 } else { 0 };
        all += &generator.generate().unwrap().text();
        all += &generator.size(13, 17).keys(3).loops(loops).solvable(seed == 1).generate().unwrap().text();
    }
    all += &Generator::new(Format::Boj9328, 3).size(4, 5).cases(9).generate().unwrap().text();
    assert_eq!(digest(&all), 14_192_893_634_677_572_011);
}

#[test]
fn the_related_formats_are_valid_as_asked_and_the_same_in_every_release() {
    let mut all = String::new();
    let formats = [Format::Boj4991, Format::Boj17244, Format::Programmers159993, Format::Luogu4011];
    for (format, style) in formats.into_iter().flat_map(|format| STYLES.map(|style| (format, style))) {
        all += &Generator::new(format, 1).style(style).generate().unwrap().text();
        for seed in 0..12 {
            let height = 7 + seed % 4;
            let width = 10 - seed % 3;
            let solvable = seed % 3 != 0;
            let keys = if format == Format::Programmers159993 { 1 } else { 1 + seed % 4 };
            let generator = Generator::new(format, seed as u64).size(height, width).keys(keys).style(style);
            let text = generator.solvable(solvable).generate().unwrap().text();
            assert_eq!(
                validate(text.as_bytes(), format).is_empty(),
                solvable || format != Format::Boj17244,
                "{text}"
            );
            let puzzle = Reader::new(text.as_bytes()).next().unwrap().unwrap();
            let maze = puzzle.maze();
            assert_eq!(
                (puzzle.format(), maze.height(), maze.width(), maze.kinds().count()),
                (format, height, width, keys)
            );
            assert_eq!(keydoor::solve(maze).answer().is_some(), solvable, "{text}");
            all += &text;
        }
    }
    all += &Generator::new(Format::Grid, 1).style(Style::Quadrants).generate().unwrap().text();
    assert_eq!(digest(&all), 8_613_208_591_192_884_577);
}

#[test]
fn quadrants_are_trees_that_can_each_be_solved_alone() {
    let answer = |text: &str| keydoor::solve(&keydoor::parse(text).unwrap()).answer().unwrap();
    for seed in 0..8 {
        let text = Generator::new(Format::Grid, seed).style(Style::Quadrants).generate().unwrap().text();
        assert!(('a'..='z').chain('A'..='Z').all(|letter| count(&text, letter) == 1));
        // A tree of 400 nodes has 799 cells, and the centre adds 5.
        assert_eq!(81 * 81 - count(&text, '#'), 4 * 799 + 5);
        let rows: Vec<&str> = text.lines().collect();
        let mut alone = 0;
        for (top, left) in [(0, 0), (0, 41), (41, 0), (41, 41)] {
            let mut part: Vec<String> =
                rows[top..top + 40].iter().map(|row| row[left..left + 40].into()).collect();
            let row = if top == 0 { 39 } else { 0 };
            let column = if left == 0 { 39 } else { 0 };
            part[row].replace_range(column..=column, "@");
            let part = part.join("\n");
            alone +=
                answer(&part.replace(
                    |door: char| door.is_uppercase() && !part.contains(door.to_ascii_lowercase()),
                    ".",
                ));
        }
        let mut maze = keydoor::parse(&text).unwrap();
        maze.split_start().unwrap();
        assert_eq!(keydoor::solve(&maze).answer(), Some(alone));
    }
}

#[test]
fn a_suite_has_no_two_tests_alike_and_sends_nothing_disputed() {
    for &format in Format::ALL {
        let trials = Trials::new(format, 1, 500);
        let texts: Vec<String> = (0..500).map(|index| trials.get(index).text()).collect();
        assert_eq!(texts[..Trials::SUITE].iter().collect::<HashSet<_>>().len(), Trials::SUITE, "{format}");
        for text in &texts {
            assert_eq!(validate(text.as_bytes(), format), [], "{text}");
            let puzzles: Vec<_> = Reader::new(text.as_bytes()).map(Result::unwrap).collect();
            let most = match format {
                Format::Boj9328 => 100,
                Format::Luogu4011 => 1,
                _ => 10,
            };
            assert!(puzzles.len() <= most && puzzles[0].format() == format, "{text}");
            for maze in puzzles.iter().map(Puzzle::maze) {
                let height = maze.height();
                let width = maze.width();
                let places = || (0..height).flat_map(|row| (0..width).map(move |column| (row, column)));
                let all = |cell| places().filter(move |&at| maze.get(at) == Some(cell));
                let is_undisputed = match format {
                    Format::Boj4991 => maze.kinds().count() > 0,
                    Format::Boj17244 => all(Cell::Exit)
                        .all(|(row, column)| row % (height - 1) == 0 || column % (width - 1) == 0),
                    Format::Poj2157 => maze
                        .kinds()
                        .all(|kind| all(Cell::Door(kind)).count() <= all(Cell::Key(kind)).count().min(1)),
                    _ => true,
                };
                assert!(is_undisputed, "{text}");
            }
        }
    }
}

#[test]
fn mazes_are_valid_and_as_asked() {
    for (&format, style) in RELEASED_FORMATS.iter().flat_map(|format| STYLES.map(|style| (format, style))) {
        for seed in 0..24 {
            let height = 7 + seed % 9;
            let width = 19 - seed % 11;
            let keys = 1 + seed % 4;
            let solvable = seed % 3 != 0;
            let generator = Generator::new(format, seed as u64)
                .size(height, width)
                .keys(keys)
                .style(style)
                .solvable(solvable);
            let text = generator
                .generate()
                .unwrap_or_else(|error| panic!("{format} {style:?} {seed}: {error}"))
                .text();
            assert_eq!(validate(text.as_bytes(), format), [], "{text}");
            let puzzle = Reader::new(text.as_bytes()).next().unwrap().unwrap();
            let maze = puzzle.maze();
            let answer = keydoor::solve(puzzle.maze()).answer();
            assert_eq!(
                (puzzle.format(), maze.height(), maze.width(), maze.kinds().count()),
                (format, height, width, keys)
            );
            assert_eq!(
                if maze.goal() == Goal::Loot { answer == Some(count(&text, '$')) } else { answer.is_some() },
                solvable,
                "{text}"
            );
        }
    }
}

#[test]
fn what_is_written_is_what_is_read() {
    for format in RELEASED_FORMATS {
        let trials = Trials::new(format, 9, 700);
        for index in 0..690 {
            let text = trials.get(index).text();
            assert_eq!(validate(text.as_bytes(), format), [], "{format} {index}\n{text}");
            let mut written = text.split(['\n', '"']).filter(|row| !row.is_empty());
            for puzzle in Reader::new(text.as_bytes()).format(format).map(Result::unwrap) {
                let maze = puzzle.maze();
                let fits = |row: usize, symbols: &str| {
                    symbols.len() == maze.width()
                        && symbols.chars().enumerate().all(|(column, symbol)| {
                            match maze.get((row, column)).unwrap() {
                                Cell::Key(kind) => maze.kind_name(kind) == symbol.to_string(),
                                Cell::Door(kind) => maze.kind_name(kind).to_uppercase() == symbol.to_string(),
                                Cell::Wall => "#*X".contains(symbol),
                                Cell::Exit => "1X^G".contains(symbol),
                                Cell::Treasure => symbol == '$',
                                _ => {
                                    (symbol == '.')
                                        != maze.starts().any(|start| start == (row, column).into())
                                }
                            }
                        })
                };
                assert!((0..maze.height()).all(|row| written.any(|symbols| fits(row, symbols))), "{text}");
            }
        }
    }
}

#[test]
fn a_maze_with_no_cell_to_spare_is_still_made() {
    for style in STYLES {
        assert_ne!(
            Generator::new(Format::Boj1194, 1).size(2, 7).keys(6).style(style).generate().unwrap().expected(),
            "-1\n"
        );
    }
}

#[test]
fn impossible_requests_are_refused_with_the_reason() {
    let reason = |generator: Generator| generator.generate().unwrap_err().to_string();
    let boj = || Generator::new(Format::Boj1194, 1);
    assert!(reason(boj().size(2, 3).keys(6)).contains("need 14 cells"));
    assert!(reason(boj().keys(27)).contains("26 kinds"));
    assert!(reason(boj().cases(2)).contains("one maze"));
    assert!(reason(boj().size(0, 3)).contains("at least 1 cell"));
    assert!(reason(boj().size(5, 5).loops(50)).contains("no room for 50 loops"));
    assert!(reason(boj().size(1, 2).solvable(false)).contains("no unsolvable maze"));
}

#[test]
fn each_violation_is_located() {
    let cases: [(Format, &str, &[_]); 25] = [
        (Format::Boj1194, "1 3\n0g1\n", &[(2, 2)]),
        (Format::Boj1194, "1 3\r\n0.1\r\n", &[(1, 4)]),
        (Format::Boj1194, "\u{FEFF}1 3\n0.1 \n", &[(1, 1), (2, 4)]),
        (Format::Boj1194, "1 3\n0.1", &[(2, 4)]),
        (Format::Boj1194, "1  3\n0.1\n", &[(1, 1)]),
        (Format::Boj1194, "2 2\n00\n.\n\n", &[(1, 1), (2, 2), (3, 2), (4, 1)]),
        (Format::Boj1194, "", &[(1, 1)]),
        (Format::Boj9328, "1\n1 2\n..\nA\n", &[(2, 1), (4, 1)]),
        (Format::Boj9328, "99999999999\n", &[(1, 1), (1, 12)]),
        (Format::Keytask, "1 2\n*X\n", &[(2, 3)]),
        (Format::Hdu1429, "2 2 0\n@^\n^.\n", &[(1, 1), (1, 5)]),
        (Format::Poj2157, "2 2\nSG\nf.\n0 0\n", &[(3, 1)]),
        (Format::Leetcode864, "[\"@bB\"]\n", &[(1, 3), (1, 3)]),
        (Format::Leetcode864, "['@aA']\n", &[(1, 1)]),
        (Format::Boj9328, "1\n2 2\n..\n..\naba\n", &[(5, 3)]),
        (Format::Boj4991, "21 1\no*...................\n0 0\n", &[(1, 1)]),
        (Format::Boj4991, "12 1\no***********\n0 0\n", &[(1, 1)]),
        (Format::Boj17244, "4 3\n####\n#SX.\n#E##\n", &[(3, 4)]),
        (Format::Boj17244, "5 3\n#####\n#S#X#\n#E###\n", &[(4, 1)]),
        (Format::Boj17244, "5 3\n#####\n#SEX#\n#####\n", &[]),
        (Format::Programmers159993, "[\"SLLE.\"]\n", &[(1, 3), (1, 3), (1, 7)]),
        (Format::Luogu4011, "2 11 1\n0\n0\n", &[(1, 3)]),
        (Format::Luogu4011, "2 2 1\n3\n1 1 2 2 0\n1 1 1 2 2\n1 2 1 1 0\n0\n", &[(3, 1), (4, 9), (5, 1)]),
        (Format::Luogu4011, "2 2 1\n0\n2\n3 1 1\n1 1 0\n", &[(4, 1), (5, 5)]),
        (Format::Luogu4011, "1 2 1\n0\n0\n1 2 1\n0\n0\n", &[]),
    ];
    for (format, text, places) in cases {
        assert_eq!(
            validate(text.as_bytes(), format).iter().map(|error| error.place().unwrap()).collect::<Vec<_>>(),
            places,
            "{text:?}"
        );
    }
}
