//! Whether the first line of a text is a title.

use std::io::Read;

use super::format::Format;
use super::rows::{character_count, symbols_of};
use super::spec::Layout;
use super::{array, header};
use crate::budget::Meter;
use crate::message;
use crate::read::text::{InputLine, Lines, ParseError, ParseErrorKind};
use crate::setting::Setting;

/// In bytes. A longer line is not searched for words, which no observer could stop.
const LONGEST_TITLE: usize = 64 << 10;

/// The symbols that a row of a grid may hold.
pub struct Legend<'a> {
    pub knows_all: &'a dyn Fn(&[u8]) -> bool,
    /// Under rules, any letters may be terrain, so a line that reads as words may well be a row.
    pub has_rules: bool,
}

impl Legend<'_> {
    pub const BUILT_IN: Legend<'static> =
        Legend { knows_all: &|symbols| Format::Grid.spec().symbols.knows_all(symbols), has_rules: false };

    /// The width of a line that is a valid row of a grid.
    pub fn row_width(&self, line: &InputLine) -> Option<usize> {
        let symbols = symbols_of(line.text, line.has_blanks).ok()?;
        (self.knows_all)(&symbols).then(|| character_count(&symbols))
    }
}

/// What a line would be as a row.
struct AsRow {
    cells: usize,
    is_valid: bool,
    opens_maze: bool,
}

impl AsRow {
    fn of(line: &InputLine, legend: &Legend) -> Self {
        let cells = character_count(&symbols_of(line.text, line.has_blanks).unwrap_or(line.text.into()));
        Self { cells, is_valid: legend.row_width(line).is_some(), opens_maze: opens_maze(line) }
    }
}

/// Steps over the current line if it is a title, and returns it.
pub fn skip<R: Read>(
    lines: &mut Lines<R>,
    forced: Option<Format>,
    legend: &Legend,
    meter: &mut Meter,
) -> Result<Option<String>, ParseError> {
    let Some(line) = lines.line().filter(|line| !opens_maze(line) && could_be_title(line.as_str())) else {
        return Ok(None);
    };
    let title = line.as_str().to_owned();
    let first = AsRow::of(&line, legend);
    lines.mark();
    lines.advance(meter)?;
    let below = lines.line().map(|line| AsRow::of(&line, legend));
    lines.rewind(meter)?;
    let (Some(line), Some(below)) = (lines.line(), below) else { return Ok(None) };
    let is_rows = forced.is_none_or(|format| format.spec().layout == Layout::Rows);
    let is_title = if legend.has_rules {
        !first.is_valid && first.cells != below.cells
    } else if is_rows && first.is_valid && below.is_valid && first.cells == below.cells {
        if forced.is_none() && is_prose(&title) {
            return Err(line
                .error(0, ParseErrorKind::Ambiguous, message!("title-or-row"))
                .with_advice(message!("title-or-row-remedy"), Setting::GridFormat));
        }
        false
    } else if below.opens_maze {
        !first.is_valid || is_prose(&title)
    } else {
        is_prose(&title) && !(below.is_valid && is_damaged_row(&title, below.cells, legend))
    };
    if is_title {
        lines.advance(meter)?;
    }
    Ok(is_title.then_some(title))
}

/// Whether a line is more likely a row with a typing mistake, or with stray bytes of another encoding.
fn is_damaged_row(text: &str, width: usize, legend: &Legend) -> bool {
    let decoded = text.replace([char::REPLACEMENT_CHARACTER, ' '], "");
    let is_row_but_for_bytes = text.contains(char::REPLACEMENT_CHARACTER)
        && decoded.len() == width
        && (legend.knows_all)(decoded.as_bytes());
    is_row_but_for_bytes || (text.chars().count() == width && undecorated(text).contains('#'))
}

fn opens_maze(line: &InputLine) -> bool {
    header::count(line).is_some() || array::opening(line).is_some()
}

/// A quick test that spares most first rows the look ahead.
fn could_be_title(text: &str) -> bool {
    text.len() <= LONGEST_TITLE && !text.bytes().all(|byte| matches!(byte, b'#' | b'.'))
}

/// Without Markdown's marks for a heading or for bold text.
fn undecorated(text: &str) -> &str {
    text.trim_start_matches('#').strip_prefix(' ').unwrap_or(text).trim_matches('*')
}

/// Whether a line reads as words, and not as keys and doors that happen to lie side by side.
fn is_prose(text: &str) -> bool {
    let text = undecorated(text);
    let is_letter = |character: char| character.is_alphabetic() || character == char::REPLACEMENT_CHARACTER;
    let is_no_row = !Format::Grid.spec().symbols.knows_all(text.as_bytes());
    let is_word = |word: &str| {
        let in_one_case =
            word.bytes().skip(1).all(|byte| byte.is_ascii_lowercase()) || word == word.to_uppercase();
        let has_vowel = word.contains(|character: char| "aeiouy".contains(character.to_ascii_lowercase()));
        // Three keys and doors look like a word too often, unless something else shows that this is no row.
        let is_long = word.len() >= 4
            || (word.len() == 3 && (is_no_row || ["map", "day"].contains(&&*word.to_lowercase())));
        let stutters = word
            .as_bytes()
            .windows(3)
            .any(|run| run.iter().all(|letter| letter.eq_ignore_ascii_case(&run[0])));
        !word.is_ascii() || (is_long && in_one_case && has_vowel && !stutters)
    };
    let terrain = text.matches(['#', '.', '*']).count();
    let is_spaced_prose = text.contains(' ') && text.split(' ').any(|token| token.chars().count() > 1);
    text.split(|character| !is_letter(character)).any(is_word)
        && text.matches(is_letter).count() > terrain
        && (is_spaced_prose || !text.is_ascii() || (terrain <= 1 && !text.contains(['@', '$', '#'])))
}
