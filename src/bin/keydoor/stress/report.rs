//! Telling the user about a failing input, and saving it.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use keydoor::{Format, Reader};

use super::program::{Run, Verdict, judged_lines};
use crate::console::printable;
use crate::failure::Failure;
use crate::{output, show};

const MOST_LINES: usize = 60;
const MOST_COLUMNS: usize = 200;

/// Saves the input and the right output as `NAME.in` and `NAME.out`, under a name that is free or holds just these.
pub fn save(run: &Run, folder: &Path) -> Result<PathBuf, Failure> {
    let mut number = 0;
    loop {
        number += 1;
        let input = folder.join(format!("stress-{}-{number}.in", run.verdict.code().to_lowercase()));
        let files = [(input.clone(), &run.input), (input.with_extension("out"), &run.expected)];
        if files.iter().all(|(path, text)| std::fs::read(path).is_ok_and(|old| old == text.as_bytes())) {
            return Ok(input);
        }
        if files.iter().all(|(path, _)| path.symlink_metadata().is_err()) {
            return output::create_all(files.iter().map(|(path, text)| (path.as_path(), text.as_bytes())))
                .map(|()| input);
        }
    }
}

pub fn describe(run: &Run, format: Format, number: usize) -> String {
    let headline = match run.verdict {
        Verdict::RuntimeError => format!("the program failed ({})", run.status),
        Verdict::TooSlow => format!("the program was ended after {:.1} s", run.time.as_secs_f64()),
        Verdict::TooMuchOutput => "the program printed far too much".into(),
        _ => "wrong answer".into(),
    };
    let mut text = format!("{}: {headline}, on run {number}\n", run.verdict.code());
    section(&mut text, "Input", run.input.lines());
    if run.verdict == Verdict::TooSlow {
        return text;
    }
    section(&mut text, "Expected", run.expected.lines());
    section(&mut text, "Actual", run.actual.lines());
    if !run.errors.trim().is_empty() {
        let count = run.errors.lines().count();
        section(&mut text, "Standard error", run.errors.lines().skip(count.saturating_sub(MOST_LINES / 2)));
    }
    let (mut actual, count) = (judged_lines(&run.actual), run.expected.lines().count());
    let case = judged_lines(&run.expected).position(|line| actual.next() != Some(line)).unwrap_or(count - 1);
    if let Some(Ok(puzzle)) = Reader::new(run.input.as_bytes()).format(format).nth(case) {
        let which = if count > 1 { format!(" to case {}", case + 1) } else { String::new() };
        let _ = write!(text, "\nThe right answer{which}:\n{}", show::sketch(puzzle.maze()));
    }
    if run.verdict == Verdict::WrongAnswer && run.actual.trim().is_empty() {
        text += "\nHint: the program printed nothing. It must read the maze from standard input, and print the answer on standard output.\n";
    }
    text
}

fn section<'a>(text: &mut String, title: &str, mut lines: impl Iterator<Item = &'a str>) {
    let _ = writeln!(text, "\n{title}:");
    let before = text.len();
    for line in lines.by_ref().take(MOST_LINES) {
        let cut = line.char_indices().nth(MOST_COLUMNS).map_or(line.len(), |(offset, _)| offset);
        let _ = writeln!(
            text,
            "{}{}",
            printable(&line[..cut].replace('\t', "    ")),
            if cut < line.len() { "..." } else { "" }
        );
    }
    match lines.count() {
        0 if text.len() == before => text.push_str("(nothing)\n"),
        0 => {}
        more => _ = writeln!(text, "... and {more} more lines"),
    }
}

/// A word as a POSIX shell must be given it.
pub fn quoted(word: &str) -> String {
    let is_plain = |character: char| character.is_alphanumeric() || "-_./=:+,@%".contains(character);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.into()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
