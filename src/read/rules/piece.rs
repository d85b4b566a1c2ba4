//! A rules file in pieces that are each TOML by themselves, since the parser cannot be stopped within one.

use std::ops::Range;

use crate::read::text::{ParseError, ParseErrorKind};

/// A piece ends before the first rule after this many bytes.
const LEAST_BYTES: usize = 16 << 10;
/// What the parser takes for a byte that is no comment, and for a table or an array.
const BYTES_PER_BYTE: usize = 96;
const BYTES_PER_TABLE: usize = 1280;

pub struct TomlPiece<'a> {
    whole: &'a str,
    range: Range<usize>,
    /// From 1.
    pub first_line: usize,
}

impl<'a> TomlPiece<'a> {
    pub fn all_of(whole: &'a str) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(Self::new(whole, 0, 1)), move |last| {
            let first_line = last.first_line + last.text().matches('\n').count();
            (last.range.end < whole.len()).then(|| Self::new(whole, last.range.end, first_line))
        })
    }

    fn new(whole: &'a str, start: usize, first_line: usize) -> Self {
        let least = whole.len().min(start + LEAST_BYTES);
        let line_end = memchr::memmem::find(&whole.as_bytes()[least..], b"\n[[rule]]");
        Self { whole, range: start..line_end.map_or(whole.len(), |offset| least + offset + 1), first_line }
    }

    pub fn text(&self) -> &'a str {
        &self.whole[self.range.clone()]
    }

    /// An estimate from above of the memory that the parser takes for it.
    pub fn parser_bytes(&self) -> usize {
        let of_line = |line: &str| match line.starts_with('#') {
            true => 2 * BYTES_PER_BYTE,
            false => (line.len() + 1)
                .saturating_mul(BYTES_PER_BYTE)
                .saturating_add(line.matches(['{', '[', '.']).count().saturating_mul(BYTES_PER_TABLE)),
        };
        self.text().lines().map(of_line).fold(0, usize::saturating_add)
    }

    /// `span` counts from the start of the piece.
    pub fn error_at(&self, span: Range<usize>, message: &str) -> ParseError {
        let message = message.trim().replace('\n', "; ");
        ParseError::new(ParseErrorKind::Layout, message).at_offset(self.whole, self.range.start + span.start)
    }
}
