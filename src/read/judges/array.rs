//! An array of quoted rows, as LeetCode, JSON and Python write it, on one line or many.

use std::io::Read;

use super::rows::{InputRow, RowStore, Rows};
use crate::budget::Meter;
use crate::message;
use crate::message::Message;
use crate::read::text::{InputLine, Lines, ParseError, ParseErrorKind};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Expect {
    Opening,
    RowOrClosing,
    CommaOrClosing,
    Nothing,
    /// The output and the explanation of a pasted example.
    Prose,
}

/// Where the `[` of an array stands in a line that opens one, alone or after `grid =` or `Input: grid =`.
pub fn opening(line: &InputLine) -> Option<usize> {
    let bracket = memchr::memchr(b'[', line.text)?;
    let before = line.text[..bracket].trim_ascii();
    let after = line.text[bracket + 1..].trim_ascii();
    // "[Sample 1]" is a title.
    let is_prose = after.first().is_some_and(|byte| byte.is_ascii_alphanumeric() || *byte > 0xE2);
    let is_labelled = before.ends_with(b"=") || (before.starts_with(b"Input") && after.starts_with(b"\""));
    ((before.is_empty() && !is_prose) || is_labelled).then_some(bracket)
}

/// Whether a text begins what LeetCode writes below an example's input.
fn is_output(text: &str) -> bool {
    let text = text.trim_start_matches(['*', '>', ' ']);
    text.starts_with("Output") || text.starts_with("输出")
}

/// Reads to the end of the input.
pub fn read<R: Read>(
    lines: &mut Lines<R>,
    rows: &mut Rows<impl RowStore>,
    meter: &mut Meter,
) -> Result<(), ParseError> {
    let mut expect = Expect::Opening;
    while let Some(line) = lines.line() {
        expect = read_line(line, expect, rows, meter)?;
        lines.advance(meter)?;
    }
    if matches!(expect, Expect::Nothing | Expect::Prose) {
        return Ok(());
    }
    Err(lines
        .error_at_end(ParseErrorKind::Layout, message!("array-unclosed"))
        .with_remedy(message!("array-unclosed-remedy")))
}

fn read_line(
    line: InputLine,
    mut expect: Expect,
    rows: &mut Rows<impl RowStore>,
    meter: &mut Meter,
) -> Result<Expect, ParseError> {
    if expect == Expect::Prose {
        let Some(bracket) = opening(&line) else { return Ok(expect) };
        let error = line.error(
            visible(&line.as_str()[..bracket]),
            ParseErrorKind::Layout,
            message!("second-example"),
        );
        return Err(error.with_remedy(message!("second-example-remedy")));
    }
    let skip = if expect == Expect::Opening { opening(&line).unwrap_or(0) } else { 0 };
    let (prefix, mut rest) = line.as_str().split_at(skip);
    let mut offset = visible(prefix);
    while let Some(character) = rest.chars().next() {
        let fail = |message: Message, remedy: Message| {
            Err(line.error(offset, ParseErrorKind::Layout, message).with_remedy(remedy))
        };
        let mut length = character.len_utf8();
        expect = match (expect, character, closing_quote(character)) {
            (_, ' ', _) | (Expect::Nothing, ';', _) => expect,
            (Expect::Nothing, ..) if is_output(rest) => return Ok(Expect::Prose),
            (Expect::Opening, '[', _) | (Expect::CommaOrClosing, ',', _) => Expect::RowOrClosing,
            (Expect::RowOrClosing, ']', _) if rows.shape.height == 0 => {
                return fail(message!("array-empty"), message!("array-example"));
            }
            (Expect::RowOrClosing | Expect::CommaOrClosing, ']', _) => Expect::Nothing,
            (Expect::RowOrClosing, _, Some(quote)) => {
                let Some((text, _)) = rest[length..].split_once(quote) else {
                    return fail(message!("quote-unclosed"), message!("quote-unclosed-remedy"));
                };
                rows.push(&InputRow { line, text: text.as_bytes(), offset: offset + 1 }, meter)?;
                length += text.len() + quote.len_utf8();
                Expect::CommaOrClosing
            }
            (Expect::Opening, ..) => return fail(message!("expected-bracket"), message!("array-example")),
            (Expect::RowOrClosing, '[', _) => {
                return fail(message!("array-nested"), message!("array-example"));
            }
            (Expect::RowOrClosing, ..) => {
                return fail(message!("expected-quoted-row"), message!("array-example"));
            }
            (Expect::CommaOrClosing, ..) => {
                return fail(message!("expected-comma"), message!("array-example"));
            }
            (Expect::Nothing | Expect::Prose, ..) => {
                return fail(message!("after-array"), message!("delete-it"));
            }
        };
        meter.tick(length)?;
        offset += visible(&rest[..length]);
        rest = &rest[length..];
    }
    Ok(expect)
}

fn visible(text: &str) -> usize {
    if text.is_ascii() && !text.contains(' ') {
        return text.len();
    }
    text.chars().filter(|&character| character != ' ').count()
}

fn closing_quote(opening: char) -> Option<char> {
    match opening {
        '"' | '\'' => Some(opening),
        '“' => Some('”'),
        '‘' => Some('’'),
        _ => None,
    }
}
