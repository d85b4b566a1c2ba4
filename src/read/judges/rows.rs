//! The rows of a text grid: how a line splits into symbols, and that all rows are equally long.

use std::borrow::Cow;
use std::io::Read;

use crate::budget::Meter;
use crate::message;
use crate::message::Message;
use crate::read::text::{InputLine, Lines, ParseError, ParseErrorKind};

/// The symbols of a row. Blanks may part all its cells or none; else this gives the cell after the first blank.
#[inline]
pub fn symbols_of(text: &[u8], has_blanks: bool) -> Result<Cow<'_, [u8]>, usize> {
    if !has_blanks {
        return Ok(text.into());
    }
    let cells = || text.split(|&byte| byte == b' ').filter(|cell| !cell.is_empty());
    if cells().all(|cell| character_count(cell) == 1) || cells().count() == 1 {
        Ok(cells().flatten().copied().collect())
    } else {
        Err(cells().next().map_or(0, character_count))
    }
}

pub fn character_count(utf8: &[u8]) -> usize {
    utf8.iter().filter(|&&byte| byte & 0xC0 != 0x80).count()
}

/// A row, and where it stands for the sake of errors.
pub struct InputRow<'a> {
    pub line: InputLine<'a>,
    pub text: &'a [u8],
    /// How many visible characters of the line come before it.
    pub offset: usize,
}

impl<'a> From<InputLine<'a>> for InputRow<'a> {
    fn from(line: InputLine<'a>) -> Self {
        Self { line, text: line.text, offset: 0 }
    }
}

impl InputRow<'_> {
    pub fn error(&self, cell: usize, kind: ParseErrorKind, message: Message) -> ParseError {
        self.line.error(self.offset + cell, kind, message)
    }
}

/// The size of a grid, as far as it has been read.
pub struct GridShape {
    pub height: usize,
    pub width: usize,
    /// The height that a header gave, if there is one.
    pub promised: Option<usize>,
    /// Whether that header gave the width first.
    pub is_width_first: bool,
}

/// What knows the symbols of a grid, and keeps its rows.
pub trait RowStore {
    /// The number of cells in a row.
    fn width_of(symbols: &[u8]) -> usize;

    fn takes_any_width(&self) -> bool {
        false
    }

    /// May keep up to `most` rows from the start of a text, if each is plain and ends as the first does. Returns how
    /// many, and the bytes that each takes.
    fn store_plain(&mut self, _text: &[u8], _most: usize, _: &GridShape) -> (usize, usize) {
        (0, 0)
    }

    /// The error for the first symbol that means nothing, if there is one.
    fn unknown_symbol(&self, row: &InputRow, symbols: &[u8], shape: &GridShape) -> Option<ParseError>;

    /// Keeps a row, which `shape` does not count yet, or refuses one of its symbols.
    fn store(
        &mut self,
        row: &InputRow,
        symbols: &[u8],
        shape: &GridShape,
        meter: &mut Meter,
    ) -> Result<(), ParseError>;
}

/// A grid that grows a row at a time, so that a false header allocates nothing large.
pub struct Rows<S> {
    pub shape: GridShape,
    pub store: S,
}

impl<S: RowStore> Rows<S> {
    /// `size` is the height and the width that a header gave.
    pub fn new(store: S, size: Option<(usize, usize)>) -> Self {
        let (promised, width) = size.unzip();
        Self {
            shape: GridShape { height: 0, width: width.unwrap_or(0), promised, is_width_first: false },
            store,
        }
    }

    /// Takes the current line and all after it as rows.
    pub fn read_to_end<R: Read>(
        &mut self,
        lines: &mut Lines<R>,
        meter: &mut Meter,
    ) -> Result<(), ParseError> {
        while let Some(line) = lines.line() {
            self.push(&line.into(), meter)?;
            self.push_plain(lines);
            lines.advance(meter)?;
        }
        Ok(())
    }

    /// After a row, takes those that follow it and need no care, all at once. The last becomes the current line.
    pub fn push_plain<R: Read>(&mut self, lines: &mut Lines<R>) {
        let most = self.shape.promised.map_or(usize::MAX, |height| height - self.shape.height);
        if let (count @ 1.., length) = self.store.store_plain(lines.ahead(), most, &self.shape) {
            let last = (count - 1) * length;
            lines.pass(count, last..last + self.shape.width, count * length);
            self.shape.height += count;
        }
    }

    #[inline]
    pub fn push(&mut self, row: &InputRow, meter: &mut Meter) -> Result<(), ParseError> {
        let symbols = symbols_of(row.text, row.line.has_blanks).map_err(|cell| {
            row.error(cell, ParseErrorKind::Symbol, message!("blank-in-row"))
                .with_remedy(message!("blank-in-row-remedy"))
        })?;
        let shape = &mut self.shape;
        let width = S::width_of(&symbols);
        if shape.height == 0 && shape.promised.is_none() {
            shape.width = width;
        }
        let stored = if (width == shape.width && width > 0) || self.store.takes_any_width() {
            self.store.store(row, &symbols, shape, meter)
        } else {
            Err(self
                .store
                .unknown_symbol(row, &symbols, shape)
                .unwrap_or_else(|| shape.wrong_width(row, width)))
        };
        shape.height += 1;
        stored.map_err(|error| blame_encoding(error, &symbols))
    }
}

pub fn no_maze() -> ParseError {
    ParseError::new(ParseErrorKind::NotText, message!("empty-input"))
        .at(1, 1, "".chars())
        .with_remedy(message!("empty-input-remedy"))
}

/// Names the likely cause of a symbol that is no character.
#[cold]
fn blame_encoding(error: ParseError, symbols: &[u8]) -> ParseError {
    let has_bad_bytes = String::from_utf8_lossy(symbols).contains(char::REPLACEMENT_CHARACTER);
    if error.kind() == ParseErrorKind::Symbol && has_bad_bytes {
        return error.with_remedy(message!("other-encoding"));
    }
    error
}

impl GridShape {
    fn wrong_width(&self, row: &InputRow, found: usize) -> ParseError {
        let width = self.width;
        let message = match self.promised {
            _ if found == 0 => message!("row-empty"),
            Some(_) => message!("row-against-header", cells = message!("cells", count = found), width),
            None => message!("row-against-first", cells = message!("cells", count = found), width),
        };
        let remedy = match self.promised {
            Some(height) if self.height == 0 && height == found => {
                let first = if self.is_width_first { height } else { self.width };
                let second = if self.is_width_first { self.width } else { height };
                message!("header-swapped", first, second)
            }
            Some(_) if self.height == 0 => {
                let place = message!(if self.is_width_first { "first-number" } else { "second-number" });
                message!("mend-width", place)
            }
            _ if found < self.width || found == 0 => message!("add-cells"),
            _ => message!("remove-cells"),
        };
        row.error(found.min(self.width), ParseErrorKind::Layout, message).with_remedy(remedy)
    }
}
