//! The strict reading: exactly the layout, the alphabet and the limits that a judge promises.

mod edge_list;

use std::ops::RangeInclusive;

use super::format::Format;
use super::reader::Reader;
use super::spec::quoted;
use super::spec::{ITEM, InputLimits, Layout, START, Spec, Walkers};
use crate::budget::Budget;
use crate::maze::{code, order};
use crate::message;
use crate::message::Message;
use crate::read::text::{ParseError, ParseErrorKind};
use crate::solve::is_solvable;

const MOST_VIOLATIONS: usize = 100;

/// Lists where a file departs from a judge's format, up to 100 places. [`Format::Grid`] has no limits to check.
///
/// ```
/// use keydoor::Format;
///
/// assert!(keydoor::validate(b"1 4\n0aA1\n", Format::Boj1194).is_empty());
/// assert_eq!(keydoor::validate(b"1 4\n0gA1\n", Format::Boj1194)[0].place(), Some((2, 2)));
/// ```
pub fn validate(text: &[u8], format: Format) -> Vec<ParseError> {
    let mut validator = Validator {
        spec: format.spec(),
        rest: text,
        line: Span::default(),
        found: Vec::new(),
        has_seen_return: false,
    };
    if let Some(rest) = text.strip_prefix(b"\xEF\xBB\xBF") {
        validator.report(Span::default(), 0, ParseErrorKind::Symbol, message!("byte-order-mark"));
        validator.rest = rest;
    }
    if text.contains(&0) {
        validator.report(Span::default(), 0, ParseErrorKind::NotText, message!("not-ascii"));
    } else if validator.file().is_some()
        && !validator.rest.is_empty()
        && validator.next_line("".into()).is_some()
    {
        validator.report(validator.line, 0, ParseErrorKind::Layout, message!("after-last-case"));
    }
    if validator.found.is_empty() && breaks_promise_of_a_route(text, format) {
        let message = message!("always-solvable", format = format.name());
        validator.report(validator.line, 0, ParseErrorKind::Limit, message);
    }
    order::sort_by_key(&mut validator.found, ParseError::place);
    validator.found
}

fn breaks_promise_of_a_route(text: &[u8], format: Format) -> bool {
    format.spec().limits.as_ref().is_some_and(|limits| limits.is_always_solvable)
        && (Reader::new(text).format(format).flatten())
            .any(|puzzle| is_solvable(puzzle.maze(), &mut Budget::new()) == Some(false))
}

/// A line, or a row within one.
#[derive(Clone, Copy, Default)]
struct Span<'a> {
    number: usize,
    line: &'a [u8],
    offset: usize,
    text: &'a [u8],
}

/// Its methods return `None` once the layout is too broken to go on.
struct Validator<'a> {
    spec: &'static Spec,
    rest: &'a [u8],
    line: Span<'a>,
    found: Vec<ParseError>,
    has_seen_return: bool,
}

impl<'a> Validator<'a> {
    fn report(&mut self, span: Span, index: usize, kind: ParseErrorKind, message: Message) {
        if self.found.len() < MOST_VIOLATIONS {
            let column = String::from_utf8_lossy(&span.line[..span.line.len().min(span.offset + index)])
                .chars()
                .count()
                + 1;
            self.found.push(ParseError::new(kind, message).at(
                span.number.max(1),
                column,
                String::from_utf8_lossy(span.line).chars(),
            ));
        }
    }

    fn next_line(&mut self, expected: Message) -> Option<Span<'a>> {
        if self.rest.is_empty() {
            self.report(
                self.line,
                self.line.line.len(),
                ParseErrorKind::Layout,
                message!("ends-early", expected),
            );
            return None;
        }
        let end = memchr::memchr(b'\n', self.rest);
        let (line, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        let bare = line.strip_suffix(b"\r").unwrap_or(line);
        let text = line.trim_ascii_end();
        self.rest = rest.get(1..).unwrap_or_default();
        self.line = Span { number: self.line.number + 1, line, offset: 0, text };
        if text.len() < bare.len() {
            self.report(self.line, text.len(), ParseErrorKind::Layout, message!("trailing-blanks"));
        }
        if bare.len() < line.len() && !std::mem::replace(&mut self.has_seen_return, true) {
            self.report(self.line, bare.len(), ParseErrorKind::Layout, message!("crlf"));
        }
        if end.is_none() {
            self.report(self.line, line.len(), ParseErrorKind::Layout, message!("no-last-newline"));
        }
        Some(self.line)
    }

    fn numbers(&mut self, count: usize, what: Message) -> Option<Vec<usize>> {
        let span = self.next_line(what.clone())?;
        let number = |field: &[u8]| {
            std::str::from_utf8(field)
                .ok()?
                .parse()
                .ok()
                .filter(|number: &usize| number.to_string().as_bytes() == field)
        };
        let numbers = span
            .text
            .split(|&byte| byte == b' ')
            .map(number)
            .collect::<Option<Vec<_>>>()
            .filter(|all| all.len() == count);
        if numbers.is_none() {
            self.report(span, 0, ParseErrorKind::Layout, message!("expected-plain-numbers", what));
        }
        numbers
    }

    fn within(
        &mut self,
        span: Span,
        index: usize,
        name: Message,
        value: usize,
        range: fn(&InputLimits) -> &RangeInclusive<usize>,
    ) {
        if let Some(limits) = &self.spec.limits {
            self.within_range(span, index, name, value, range(limits));
        }
    }

    fn within_range(
        &mut self,
        span: Span,
        index: usize,
        name: Message,
        value: usize,
        range: &RangeInclusive<usize>,
    ) {
        if !range.contains(&value) {
            let allowed = match (*range.start(), *range.end()) {
                (least, usize::MAX) => message!("at-least", least),
                (least, most) if least == most => message!("exactly", least),
                (least, most) => message!("between", least, most),
            };
            self.report(
                span,
                index,
                ParseErrorKind::Limit,
                message!("out-of-range", name, value, format = self.spec.name, allowed),
            );
        }
    }

    fn file(&mut self) -> Option<()> {
        match self.spec.layout {
            Layout::Single => self.case().map(drop),
            Layout::EdgeList => self.edge_lists(),
            Layout::Counted => {
                let count = self.numbers(1, message!("the-field", name = message!("field-cases")))?[0];
                self.within(self.line, 0, message!("field-cases"), count, |limits| &limits.cases);
                (0..count).try_for_each(|_| self.case().and_then(|_| self.held_keys()))
            }
            Layout::Terminated | Layout::Timed => {
                while self.case()? {
                    self.rest = self
                        .rest
                        .strip_prefix(b"\n")
                        .filter(|_| self.spec.parts_cases)
                        .inspect(|_| self.line.number += 1)
                        .unwrap_or(self.rest);
                    if self.spec.layout == Layout::Timed && self.rest.is_empty() {
                        break;
                    }
                }
                Some(())
            }
            Layout::Rows | Layout::Array => {
                let rows = if self.spec.layout == Layout::Rows { self.all_lines()? } else { self.array()? };
                self.within(rows[0], 0, message!("field-height"), rows.len(), |limits| &limits.sides);
                self.within(rows[0], 0, message!("field-width"), rows[0].text.len(), |limits| &limits.sides);
                self.maze(rows[0], &rows, rows[0].text.len());
                Some(())
            }
        }
    }

    fn all_lines(&mut self) -> Option<Vec<Span<'a>>> {
        let mut rows = vec![self.next_line(message!("a-row"))?];
        while !self.rest.is_empty() {
            rows.push(self.next_line(message!("a-row"))?);
        }
        Some(rows)
    }

    /// Checks a header and its rows; false if it is the terminator.
    fn case(&mut self) -> Option<bool> {
        let [first, second] = self.spec.in_header_order(["field-height", "field-width"]);
        let [first, second] = [message!(first), message!(second)];
        let numbers = match self.spec.layout {
            Layout::Timed => self.numbers(3, message!("timed-header"))?,
            Layout::Terminated => {
                self.numbers(2, message!("sides-or-zeros", first = first.clone(), second = second.clone()))?
            }
            _ => self.numbers(2, message!("sides", first = first.clone(), second = second.clone()))?,
        };
        let header = self.line;
        let [height, width] = self.spec.in_header_order([numbers[0], numbers[1]]);
        if self.spec.layout == Layout::Terminated && (height, width) == (0, 0) && header.number > 1 {
            return Some(false);
        }
        self.within(header, 0, first, numbers[0], |limits| &limits.sides);
        self.within(header, numbers[0].to_string().len() + 1, second, numbers[1], |limits| &limits.sides);
        if numbers.get(2) == Some(&0) {
            self.report(header, header.text.len() - 1, ParseErrorKind::Limit, message!("deadline-zero"));
        }
        let rows = (0..height).map(|_| self.next_line(message!("a-row"))).collect::<Option<Vec<_>>>()?;
        self.maze(header, &rows, width);
        Some(true)
    }

    fn held_keys(&mut self) -> Option<()> {
        let span = self.next_line(message!("held-line"))?;
        let stray = span
            .text
            .iter()
            .position(|byte| !byte.is_ascii_lowercase())
            .or(span.text.is_empty().then_some(0));
        if let Some(index) = stray.filter(|_| span.text != b"0") {
            self.report(span, index, ParseErrorKind::Symbol, message!("held-letters"));
        } else if let Some(index) =
            (0..span.text.len()).find(|&index| span.text[..index].contains(&span.text[index]))
        {
            let message = message!("held-twice", symbol = quoted(span.text[index]));
            self.report(span, index, ParseErrorKind::Limit, message);
        }
        Some(())
    }

    fn array(&mut self) -> Option<Vec<Span<'a>>> {
        let span = self.next_line(message!("an-array"))?;
        let mut rows = Vec::new();
        let mut at = 0;
        loop {
            let openers: &[&[u8]] = if rows.is_empty() { &[b"[\""] } else { &[b",\"", b", \""] };
            let offset = openers
                .iter()
                .find(|opener| span.text[at..].starts_with(opener))
                .map(|opener| at + opener.len());
            let Some((offset, length)) =
                offset.and_then(|offset| Some((offset, memchr::memchr(b'"', &span.text[offset..])?)))
            else {
                break;
            };
            rows.push(Span { offset, text: &span.text[offset..offset + length], ..span });
            at = offset + length + 1;
        }
        if rows.is_empty() || span.text[at..] != *b"]" {
            self.report(span, at, ParseErrorKind::Layout, message!("expected-array-line"));
            return None;
        }
        Some(rows)
    }

    fn border(&mut self, rows: &[Span]) {
        for (number, &row) in rows.iter().enumerate() {
            for (index, &symbol) in row.text.iter().enumerate() {
                let is_border =
                    number == 0 || number + 1 == rows.len() || index == 0 || index + 1 == row.text.len();
                if is_border && !matches!(self.spec.symbols.code(symbol), code::WALL | code::EXIT) {
                    let message = message!("open-border");
                    self.report(row, index, ParseErrorKind::Limit, message);
                }
            }
        }
    }

    fn maze(&mut self, head: Span, rows: &[Span], width: usize) {
        let spec = self.spec;
        let mut counts = [0; 256];
        let is_paired = spec.limits.as_ref().is_some_and(|limits| limits.paired_letters);
        for &row in rows {
            if row.text.len() != width {
                self.report(
                    row,
                    row.text.len().min(width),
                    ParseErrorKind::Layout,
                    message!("row-length", length = row.text.len(), width),
                );
            }
            for (index, &symbol) in row.text.iter().enumerate() {
                let byte = spec.symbols.code(symbol);

                counts[usize::from(byte)] += 1;
                let is_letter = (code::KEY..ITEM).contains(&byte);
                let is_again = counts[usize::from(byte)] > 1;
                if !spec.is_in_alphabet(symbol) {
                    self.report(
                        row,
                        index,
                        ParseErrorKind::Symbol,
                        message!("not-in-alphabet", symbol = quoted(symbol), format = spec.name),
                    );
                } else if is_again && byte == START && spec.walkers == Walkers::One {
                    self.report(row, index, ParseErrorKind::Start, message!("second-start"));
                } else if is_again && is_letter && is_paired {
                    self.report(
                        row,
                        index,
                        ParseErrorKind::Limit,
                        message!("letter-twice", symbol = quoted(symbol)),
                    );
                }
            }
        }
        if counts[usize::from(START)] == 0 && spec.walkers != Walkers::Outside {
            self.report(
                head,
                0,
                ParseErrorKind::Start,
                message!("no-start", symbol = spec.symbols.start_names()),
            );
        }
        self.within(head, 0, message!("field-exits"), counts[usize::from(code::EXIT)], |limits| {
            &limits.exits
        });
        if let Some(item) = spec.symbols.item {
            let name = message!("field-items", name = item.name());
            self.within(head, 0, name, counts[usize::from(ITEM)], |limits| &limits.items);
        }
        if spec.limits.as_ref().is_some_and(|limits| limits.is_walled_in) {
            self.border(rows);
        }
        let has = |symbol: u8| counts[usize::from(spec.symbols.code(symbol))] > 0;
        let used = spec
            .letters()
            .bytes()
            .rposition(|key| has(key) || has(key.to_ascii_uppercase()))
            .map_or(1, |last| last + 1);
        for key in spec.letters().bytes().take(if is_paired { used } else { 0 }) {
            for symbol in [key, key.to_ascii_uppercase()].into_iter().filter(|&symbol| !has(symbol)) {
                let message = message!("letter-missing", symbol = quoted(symbol));
                self.report(head, 0, ParseErrorKind::Limit, message);
            }
        }
    }
}
