//! Which format a text is in. For a text that fits none it is the nearest, so that the error names the right cause.

use std::io::Read;

use super::format::Format;
use super::rows::character_count;
use super::spec::{Spec, UNKNOWN};
use super::title::Legend;
use super::{array, header};
use crate::budget::Meter;
use crate::read::text::{InputLine, Lines, ParseError};

/// So much of a line tells which floor and walls an array has.
const SAMPLE_BYTES: usize = 128;

/// The format of the maze that begins at the current line, which stays current.
pub fn format<R: Read>(lines: &mut Lines<R>, meter: &mut Meter) -> Result<Format, ParseError> {
    let Some(line) = lines.line() else { return Ok(Format::Grid) };
    match header::count(&line) {
        Some(1) => Ok(Format::Boj9328),
        Some(2) => {
            let [first, second] = header::numbers(&line, ["field-height", "field-width"])?;
            let size = header::size(&line, first, second)?.into();
            if looking_ahead(lines, meter, |lines, meter| has_zero(lines, size, meter))? {
                return Ok(Format::Boj1194);
            }
            Ok(looking_ahead(lines, meter, |lines, meter| Census::of(lines, size, meter))?.nearest())
        }
        Some(_) => looking_ahead(lines, meter, |lines, meter| {
            lines.advance(meter)?;
            let has_count = lines.line().is_some_and(|line| header::number_count(&line).is_some());
            Ok(if has_count { Format::Luogu4011 } else { Format::Hdu1429 })
        }),
        None if array::opening(&line).is_some() => looking_ahead(lines, meter, of_array),
        None => Ok(Format::Grid),
    }
}

fn looking_ahead<R: Read, T>(
    lines: &mut Lines<R>,
    meter: &mut Meter,
    look: impl FnOnce(&mut Lines<R>, &mut Meter) -> Result<T, ParseError>,
) -> Result<T, ParseError> {
    lines.mark();
    let found = look(lines, meter)?;
    lines.rewind(meter)?;
    Ok(found)
}

/// Only `leetcode864` has `@`, and needs one. Without it, the commoner floor and walls decide.
fn of_array<R: Read>(lines: &mut Lines<R>, meter: &mut Meter) -> Result<Format, ParseError> {
    let mut leetcode = 0;
    let mut programmers = 0;
    while let Some(line) = lines.line() {
        if memchr::memchr(b'@', line.text).is_some() {
            return Ok(Format::Leetcode864);
        }
        for symbol in line.text.iter().take(SAMPLE_BYTES) {
            leetcode += usize::from(matches!(symbol, b'.' | b'#'));
            programmers += usize::from(matches!(symbol, b'O' | b'X' | b'S' | b'L'));
        }
        lines.advance(meter)?;
    }
    Ok(if programmers > leetcode { Format::Programmers159993 } else { Format::Leetcode864 })
}

/// Only `boj1194` has `0`, so most of its files need no census.
fn has_zero<R: Read>(
    lines: &mut Lines<R>,
    [height, width]: [usize; 2],
    meter: &mut Meter,
) -> Result<bool, ParseError> {
    for _ in 0..height {
        lines.advance(meter)?;
        let Some(line) = lines.line().filter(|line| is_row(line, width)) else { break };
        if memchr::memchr(b'0', line.text).is_some() {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The header of the next case holds digits too, and must not count as a row.
fn is_row(line: &InputLine, width: usize) -> bool {
    header::count(line).is_none() || (Legend::BUILT_IN.row_width(line) == Some(width) && line.text != b"0 0")
}

/// The size and the symbols of the rows under a header of two numbers.
struct Census {
    header: [usize; 2],
    /// The height, and the width of the first row.
    size: [usize; 2],
    counts: [usize; 256],
}

impl Census {
    fn of<R: Read>(lines: &mut Lines<R>, header: [usize; 2], meter: &mut Meter) -> Result<Self, ParseError> {
        let mut height = 0;
        let mut width = 0;
        let mut counts = [0; 256];
        while height < header[0].max(header[1]) {
            lines.advance(meter)?;
            let Some(line) = lines.line().filter(|line| is_row(line, header[1])) else { break };
            meter.tick(line.text.len())?;
            for &symbol in line.text {
                counts[usize::from(symbol)] += 1;
            }
            if height == 0 {
                width = character_count(line.text) - counts[usize::from(b' ')];
            }
            height += 1;
        }
        counts[usize::from(b' ')] = 0;
        Ok(Self { header, size: [height, width], counts })
    }

    fn nearest(&self) -> Format {
        let candidates =
            Format::ALL.iter().copied().filter(|format| format.spec().layout.first_numbers() == 2);
        candidates.min_by_key(|format| self.distance(format.spec())).unwrap_or(Format::Grid)
    }

    /// 0 if the rows fit a format and keep its judge's alphabet, 1 if they only fit, and more with each fault.
    fn distance(&self, spec: &Spec) -> usize {
        let count = |symbol: u8| self.counts[usize::from(symbol)];
        let present = || (0..=u8::MAX).filter(|&symbol| count(symbol) > 0);
        let foreign: usize = present().filter(|&symbol| !spec.is_in_alphabet(symbol)).map(count).sum();
        let starts: usize = spec.symbols.starts.iter().copied().map(count).sum();
        let has_size = spec.in_header_order(self.header) == self.size;
        let goal = spec.symbols.exit.or(spec.symbols.item.map(|item| item.symbol));
        let lacks_goal = goal.is_some_and(|goal| count(goal) == 0);
        let fits = has_size
            && starts == 1
            && present().all(|symbol| spec.symbols.code(symbol) != UNKNOWN)
            && !(lacks_goal && spec.symbols.item.is_some());
        if fits {
            return usize::from(foreign > 0);
        }
        2 + foreign + starts.abs_diff(1) + usize::from(!has_size) + usize::from(lacks_goal)
    }
}
