//! Lines of numbers.

use crate::maze::MAX_CELLS;
use crate::message;
use crate::message::Message;
use crate::read::text::{InputLine, ParseError, ParseErrorKind};
use crate::setting::Setting;

fn fields<'a>(line: &InputLine<'a>) -> impl Iterator<Item = &'a [u8]> + use<'a> {
    line.text.split(|byte| matches!(byte, b' ' | b',')).filter(|field| !field.is_empty())
}

/// How many numbers a line holds, if it holds nothing else.
pub fn number_count(line: &InputLine) -> Option<usize> {
    let is_numeric = line.text.iter().all(|byte| matches!(byte, b'0'..=b'9' | b' ' | b','));
    is_numeric.then(|| fields(line).count())
}

/// How many numbers a line holds, if it could be a header.
pub fn count(line: &InputLine) -> Option<usize> {
    number_count(line).filter(|count| (1..=3).contains(count))
}

/// The rank among the line's visible characters at which a number begins.
pub fn place_of(line: &InputLine, number: usize) -> usize {
    let visible = line.text.iter().enumerate().filter(|&(_, &byte)| byte != b' ').enumerate();
    let begins =
        |at: usize| line.text[at].is_ascii_digit() && (at == 0 || !line.text[at - 1].is_ascii_digit());
    visible.filter(|&(_, (at, _))| begins(at)).nth(number).map_or(0, |(rank, _)| rank)
}

/// Reads a line that must hold some numbers, whose `names` are entries of the catalogue.
pub fn numbers<const N: usize>(line: &InputLine, names: [&'static str; N]) -> Result<[u64; N], ParseError> {
    if number_count(line) != Some(N) {
        let message = message!(
            "expected-numbers",
            names = Message::joined(names.map(|name| message!(name)), message!("between-fields"))
        );
        return Err(line.error(0, ParseErrorKind::Layout, message));
    }
    let mut numbers = [0; N];
    for ((number, field), name) in numbers.iter_mut().zip(fields(line)).zip(names) {
        let add_digit = |sum: u64, digit: &u8| sum.checked_mul(10)?.checked_add(u64::from(digit - b'0'));
        *number = field.iter().try_fold(0, add_digit).ok_or_else(|| {
            line.error(0, ParseErrorKind::Limit, message!("number-too-large", name = message!(name)))
                .with_remedy(message!("number-too-large-remedy"))
        })?;
    }
    Ok(numbers)
}

/// Checks the size that a header line gives.
pub fn size(line: &InputLine, height: u64, width: u64) -> Result<(usize, usize), ParseError> {
    match height.saturating_mul(width) {
        0 => Err(line
            .error(0, ParseErrorKind::Layout, message!("no-cells", height, width))
            .with_advice(message!("no-cells-remedy"), Setting::GridFormat)),
        cells if cells > MAX_CELLS as u64 => Err(line
            .error(0, ParseErrorKind::Limit, message!("header-too-large", height, width))
            .with_remedy(message!("header-too-large-remedy"))),
        _ => Ok((height as usize, width as usize)),
    }
}
