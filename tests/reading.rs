//! Mazes as people really have them: the same answer, or a clear refusal.

mod support;

use std::io::Read;

use keydoor::ParseErrorKind::{Ambiguous, Layout, Limit, NotText, Start, Symbol};
use keydoor::{Format, ParseError, ParseErrorKind, Puzzle, Reader, Trials};
use rand::Rng;

/// Gives a few bytes at a time, as a pipe may.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let count = buffer.len().min(1 + self.0.len() % 3);
        self.0.read(&mut buffer[..count])
    }
}

fn read(bytes: &[u8]) -> Result<Vec<Puzzle>, ParseError> {
    let whole = Reader::new(bytes).collect();
    assert_eq!(whole, Reader::new(Trickle(bytes)).collect());
    whole
}

fn forms(text: &str, format: Format) -> Vec<(&'static str, Vec<u8>)> {
    let lines =
        |change: &dyn Fn(&str) -> String| text.lines().map(|line| change(line) + "\n").collect::<String>();
    let is_header = |line: &str| line.contains(' ');
    let spaced = |line: &str| line.chars().map(String::from).collect::<Vec<_>>().join(" ");
    let utf16 = |unit: fn(u16) -> [u8; 2]| {
        format!("\u{FEFF}{text}").replace('\n', "\r\n").encode_utf16().flat_map(unit).collect()
    };
    let mut texts = vec![
        ("CRLF", text.replace('\n', "\r\n")),
        ("CR", text.replace('\n', "\r")),
        ("byte-order mark", format!("\u{FEFF}{text}")),
        ("no last newline", text.trim_end().into()),
        ("Ctrl-Z", format!("{text}\u{1A}")),
        ("Ctrl-Z on the last line", format!("{}\u{1A}", text.trim_end())),
        ("blank lines", lines(&|line| format!("\n \n{line}\n"))),
        ("outer blanks", lines(&|line| format!("\t {line}  "))),
        ("web spaces", lines(&|line| format!("\u{200B}{}\u{A0}\u{200B}", line.replace(' ', "\u{A0}")))),
        ("tabs", text.replace(' ', "\t")),
        ("commas", text.replace(' ', ", ")),
        ("fence", format!("```text\n{text}```\n")),
        ("title", format!("Sample Input 1\n{text}")),
        ("Korean title in a fence", format!("```\n예제 입력 1 복사\n{text}```")),
        ("heading before a fence", format!("## Example:\n\n```\n{text}```")),
        ("no terminator", text.strip_suffix("0 0\n").unwrap_or(text).into()),
    ];
    if matches!(format, Format::Leetcode864 | Format::Programmers159993) {
        texts.push((
            "example",
            format!("Example 1:\n\nInput: grid = {text}Output: 8\nExplanation: all keys,\nnot locks.\n"),
        ));
        texts.push(("example without a name", format!("Input: {} Output: 8", text.trim_end())));
        texts.push(("assignment", format!("Input: grid = {text}")));
        texts.push(("Python", text.replace('"', "'").replace(',', ",\n    ").replace(']', ",\n]")));
    } else {
        let is_count =
            |line: &str| matches!(format, Format::Boj9328 | Format::Luogu4011) && line.parse::<u32>().is_ok();
        texts.push((
            "spaced cells",
            lines(&|line| if is_header(line) || is_count(line) { line.into() } else { spaced(line) }),
        ));
    }
    let mut forms: Vec<_> = texts.into_iter().map(|(name, text)| (name, text.into_bytes())).collect();
    forms.extend([("UTF-16LE", utf16(u16::to_le_bytes)), ("UTF-16BE", utf16(u16::to_be_bytes))]);
    forms.push(("CP949 title", [b"\xBF\xB9\xC1\xA6 \xC0\xD4\xB7\xC2 1\r\n", text.as_bytes()].concat()));
    forms
}

#[test]
fn every_form_reads_as_the_clean_file() {
    for &format in Format::ALL {
        let trials = Trials::new(format, 4, 500);
        for text in (0..480).step_by(3).map(|index| trials.get(index).text()) {
            let clean: Vec<Puzzle> =
                Reader::new(text.as_bytes()).format(format).map(Result::unwrap).collect();
            for (name, bytes) in forms(&text, format) {
                assert_eq!(read(&bytes).as_ref(), Ok(&clean), "{name}:\n{}", String::from_utf8_lossy(&bytes));
            }
        }
    }
}

#[test]
fn a_refusal_gives_the_place_the_cause_and_a_remedy() {
    let cases: &[(&str, ParseErrorKind, (usize, usize), &str)] = &[
        ("2 3\n0.1\n..\n", Layout, (3, 3), "add the missing cells"),
        ("2 3\n0.1\n  ....\n", Layout, (3, 6), "remove the extra"),
        ("3 3\n0.1\n...\n", Layout, (3, 4), "2 of the 3 rows"),
        ("1 3\n0.1\n...\n", Layout, (3, 1), "more rows"),
        ("3 2\n0.1\n...\n", Layout, (2, 3), "swapped"),
        ("1 3\n..1\n", Start, (2, 4), "no start"),
        ("1 3\n0 0 1\n", Start, (2, 3), "second start"),
        ("1 3\n0?1\n", Symbol, (2, 2), "'?'"),
        ("1 3\n0é1\n", Symbol, (2, 2), "'é'"),
        ("1 3\n0\u{1B}1\n", Symbol, (2, 2), "\\u{1b}"),
        ("1 3\n0.1\n2\n", Layout, (3, 1), "left over"),
        ("1 4\n0. .1\n", Symbol, (2, 4), "blank inside"),
        ("2\n2 2\n..\n..\n0\n", Layout, (5, 2), "1 of the 2 cases"),
        ("1\n2 2\n..\n..\n0\n2 2\n..\n..\n0\n", Layout, (6, 1), "more cases"),
        ("2\n2 2\n..\n..\n2 2\n..\n..\n0\n", Layout, (5, 1), "keys held is missing"),
        ("1\n2 2\n..\n..\n", Layout, (4, 3), "keys held is missing"),
        ("1\n2 2\n..\n..\n..\n0\n", Layout, (5, 1), "more rows"),
        ("2 2\n*X\n0 0\n", Layout, (3, 1), "1 of the 2 rows"),
        ("1 2\n*X\n0 0\n1 2\n*X\n", Layout, (4, 1), "left over"),
        ("Input\n@...a\n", Ambiguous, (1, 1), "the format `grid`"),
        ("####\n@...a\n", Layout, (2, 5), "first row has 4"),
        ("#?###\n@...a\n", Symbol, (1, 2), "'?'"),
        ("ab.c\n@...a\n", Layout, (2, 5), "first row has 4"),
        ("Bba\n@...\n", Layout, (2, 4), "first row has 3"),
        ("01\n", Layout, (1, 3), "the format `grid`"),
        ("```\n@a\n```\n```\n@a\n```\n", Layout, (5, 1), "left over"),
        ("[\"@a\",\".\"]", Layout, (1, 9), "1 cell"),
        ("[\"@a\"", Layout, (1, 6), "not closed"),
        ("[[[[[[[[[[", Layout, (1, 2), "nested"),
        ("99999999999999999999999 1\n0\n", Limit, (1, 1), "too large"),
        ("20000 20000\n0\n", Limit, (1, 1), "2^28"),
        ("16000 16000\n0\n", Layout, (2, 2), "1 cell"),
        ("[\"@a\"]\nOutput: 1\nInput: grid = [\"a@\"]", Layout, (3, 15), "second example"),
        ("4 3\n####\n#S?X\n#E##\n", Symbol, (3, 3), "nearest is boj17244"),
        ("4 3\n####\n#.XX\n#E##\n", Start, (4, 5), "mark the start with `S`"),
        ("3 4\n####\n#SX#\n#E##\n", Layout, (2, 4), "the header would be `4 3`"),
        ("3 2\no.*\n0 0\n", Layout, (3, 1), "second number, which is the height"),
        ("3 1\n*.*\n0 0\n", Start, (2, 4), "mark the start with `o`"),
        ("[\"SOO.L\",\"XXXXE\"]", Symbol, (1, 6), "`O` floor"),
        ("[\"SOOOE\"]", Layout, (1, 10), "no lever"),
        ("[\"SOLLE\"]", Limit, (1, 6), "second lever"),
        ("2 2 1\n", Layout, (1, 6), "0 of the 2 rows"),
        ("2 2 1\n1\n1 1 2 2 0\n0\n", Layout, (3, 1), "not neighbours"),
        ("2 2 1\n1\n1 2 1 3 0\n0\n", Layout, (3, 5), "count from 1"),
        ("2 2 1\n2\n1 1 1 2 0\n1 2 1 1 1\n0\n", Ambiguous, (4, 1), "keep one"),
        ("2 2 1\n2\n1 1 1 2 0\n0\n", Layout, (4, 1), "number of walls and doors"),
        ("2 2 1\n0\n", Layout, (2, 2), "number of keys is missing"),
        ("2 2 1\n0\n2\n1 1 1\n", Layout, (4, 6), "1 of the 2 keys"),
        ("2 2 1\n0\n1\n1 1 1\n1 2 1\n", Layout, (5, 1), "a key too many"),
        ("2 2 1\n0\n1\n1 1 65\n", Limit, (4, 5), "from 1 to 64"),
        (" \n\n", NotText, (1, 1), "empty"),
        ("\u{7F}ELF\u{2}\0\0", NotText, (1, 6), "binary"),
    ];
    for &(text, kind, place, words) in cases {
        let error = read(text.as_bytes()).unwrap_err();
        let said = format!("{}; {}", error.message(), error.remedy().unwrap());
        assert!(
            (error.kind(), error.place()) == (kind, Some(place)) && said.contains(words),
            "{text:?}: {error}; {said}"
        );
    }
}

#[test]
fn the_manual_s_examples_print_what_it_says() {
    let manual = std::fs::read_to_string("docs/formats.md").unwrap();
    let examples: Vec<&str> = manual.split("\n**`").skip(1).collect();
    assert_eq!(examples.len(), Format::ALL.len());
    for example in examples {
        let between =
            |start: &str, end: &str| example.split_once(start).unwrap().1.split_once(end).unwrap().0;
        let puzzle = read(between("```text\n", "```").as_bytes()).unwrap().remove(0);
        assert!(example.starts_with(puzzle.format().name()));
        assert_eq!(
            puzzle.judge_line(keydoor::solve(puzzle.maze()).answer()),
            between("rints `", "`"),
            "{example}"
        );
    }
}

#[test]
fn of_two_formats_that_fit_the_one_whose_alphabet_is_kept_wins_and_else_the_released_one() {
    for (text, format) in [
        ("2 2\no*\nx.\n0 0\n", Format::Boj4991),
        ("1 3\no*x\n0 0\n", Format::Keytask),
        ("2 2\no*\no.\n0 0\n", Format::Keytask),
        ("2 2\nSX\n.E\n", Format::Poj2157),
        ("3 1\nSXE\n", Format::Boj17244),
        ("2 2\nS#\n.E\n", Format::Boj17244),
        ("[\"SOL@E\"]", Format::Leetcode864),
    ] {
        assert_eq!(read(text.as_bytes()).unwrap()[0].format(), format, "{text}");
    }
    assert_eq!(["hdu1885", "POJ2688"].map(Format::from_name), [Some(Format::Keytask), Some(Format::Boj4991)]);
}

#[test]
fn the_related_formats_are_answered_past_the_judges_limits() {
    let answer = |text: &str| keydoor::parse(text).map(|maze| keydoor::solve(&maze).answer());
    assert_eq!(answer("1 1\no\n0 0\n"), Ok(Some(0)));
    assert_eq!(answer(&format!("65 1\no{}\n", "*".repeat(64))), Ok(Some(64)));
    assert_eq!(answer(&format!("66 1\no{}\n", "*".repeat(65))).unwrap_err().kind(), Limit);
    assert_eq!(answer(&format!("72 1\nSE{}\n", "X".repeat(70))), Ok(Some(141)));
    assert_eq!(answer("1 1 1\n0\n0\n"), Ok(Some(0)));
    assert_eq!(answer("1 50 1\n2\n1 1 1 2 64\n1 2 1 1 64\n2\n1 1 64\n1 50 3\n"), Ok(Some(49)));
}

#[test]
fn a_named_format_settles_what_detection_cannot() {
    let height = |text: &str| {
        Reader::new(text.as_bytes()).format(Format::Grid).next().unwrap().unwrap().maze().height()
    };
    assert_eq!((height("Input\n@...a\n"), height("01\n")), (2, 1));
}

#[test]
fn a_skipped_title_is_told() {
    let mut reader = Reader::new("예제 입력 1\n1 2\n01\n".as_bytes());
    assert!(reader.next().unwrap().is_ok());
    assert_eq!(reader.title(), Some("예제 입력 1"));
}

#[test]
fn rows_that_are_read_many_at_once_give_what_single_ones_do() {
    let rng = &mut support::rng(2);
    let mut accepted = 0;
    for turn in 0..600 {
        let width = [5, 63, 64, 65, 128, 200][turn % 6];
        let ending = ["\n", "\r\n"][turn / 6 % 2];
        let format = [Format::Boj1194, Format::Grid][turn / 12 % 2];
        let input = keydoor::Generator::new(format, turn as u64).size(60, width).keys(3).generate().unwrap();
        let mut bytes = input.text().replace('\n', ending).into_bytes();
        let at = rng.random_range(0..bytes.len());
        let junk = b"\n\r .#0@\xAE\xE1";
        bytes.splice(at..at + rng.random_range(0..2), [junk[rng.random_range(0..junk.len())]]);
        accepted += usize::from(read(&bytes).is_ok());
    }
    assert!((50..550).contains(&accepted), "{accepted}");
}

#[test]
fn damaged_files_never_panic() {
    let rng = &mut support::rng(1);
    let mut refused = 0;
    for &format in Format::ALL {
        let trials = Trials::new(format, 2, 400);
        for index in (0..380).cycle().take(1500) {
            let mut bytes = trials.get(index).text().into_bytes();
            for _ in 0..rng.random_range(1..4) {
                let at = rng.random_range(0..bytes.len());
                let junk = b"\n\r 019@*#[]\",`\x1A\xFF\xC3Sa";
                bytes.splice(at..at + rng.random_range(0..2), [junk[rng.random_range(0..junk.len())]]);
            }
            let is_valid = keydoor::validate(&bytes, format).is_empty();
            assert!(
                !is_valid || Reader::new(&bytes[..]).format(format).all(|puzzle| puzzle.is_ok()),
                "{bytes:?}"
            );
            refused += usize::from(read(&bytes).is_err());
        }
    }
    assert!(refused > 5000, "{refused}");
}
