//! A maze that is given as lists: of the walls and doors between its cells, and of its keys.

use std::io::Read;

use rustc_hash::FxHashMap;

use super::header;
use crate::budget::Meter;
use crate::maze::{Kind, Lock, Maze, MazeBuilder, Position, WORK_PER_ENTRY, bits, code};
use crate::message;
use crate::read::text::{InputLine, Lines, ParseError, ParseErrorKind};

/// What the tables of edges, or of keys that share a cell, take for each entry while they grow.
const BYTES_PER_ENTRY: usize = 320;
/// The most entries for which a table is made ready on the word of a count.
const MOST_RESERVED: u64 = 1024;

/// Reads the case that begins at the current line, and goes to the line after it.
pub fn read<R: Read>(lines: &mut Lines<R>, meter: &mut Meter) -> Result<Maze, ParseError> {
    let line = lines.line().ok_or_else(super::rows::no_maze)?;
    let [height, width, _] = numbers(&line, ["field-height", "field-width", "field-kinds"], "add-header")?;
    let (height, width) = header::size(&line, height, width)?;
    let mut lists = Lists { height, width, edges: FxHashMap::default(), keys: Vec::new(), kinds: 0 };

    let count = read_count(lines, "field-edges", meter)?;
    lists.edges.reserve(count.min(MOST_RESERVED) as usize);
    for found in 0..count {
        lists.add_edge(&next_entry(lines, found, count, "listed-edges", meter)?)?;
    }
    let count = read_count(lines, "field-keys", meter)?;
    for found in 0..count {
        lists.add_key(&next_entry(lines, found, count, "listed-keys", meter)?)?;
    }

    lines.advance(meter)?;
    if let Some(line) = lines.line().filter(|line| header::count(line) != Some(3)) {
        let error = line.error(0, ParseErrorKind::Layout, message!("after-keys"));
        return Err(error.with_remedy(message!("delete-or-begin")));
    }
    check_next_header(lines, meter)?;
    lists.into_maze(meter)
}

/// A key too many looks like the header of another case, but no count follows it.
fn check_next_header<R: Read>(lines: &mut Lines<R>, meter: &mut Meter) -> Result<(), ParseError> {
    if lines.line().is_none() {
        return Ok(());
    }
    lines.mark();
    lines.advance(meter)?;
    let has_count = lines.line().is_some_and(|line| header::count(&line) == Some(1));
    lines.rewind(meter)?;
    match lines.line().filter(|_| !has_count) {
        Some(line) => Err(line
            .error(0, ParseErrorKind::Layout, message!("key-too-many"))
            .with_remedy(message!("key-too-many-remedy"))),
        None => Ok(()),
    }
}

fn numbers<const N: usize>(
    line: &InputLine,
    names: [&'static str; N],
    remedy: &'static str,
) -> Result<[u64; N], ParseError> {
    header::numbers(line, names)
        .map_err(|error| if error.remedy().is_none() { error.with_remedy(message!(remedy)) } else { error })
}

fn read_count<R: Read>(
    lines: &mut Lines<R>,
    name: &'static str,
    meter: &mut Meter,
) -> Result<u64, ParseError> {
    lines.advance(meter)?;
    let Some(line) = lines.line() else {
        let error =
            lines.error_at_end(ParseErrorKind::Layout, message!("count-missing", name = message!(name)));
        return Err(error.with_remedy(message!("count-missing-remedy")));
    };
    let [count] = numbers(&line, [name], "count-remedy")?;
    Ok(count)
}

fn next_entry<'a, R: Read>(
    lines: &'a mut Lines<R>,
    found: u64,
    count: u64,
    what: &'static str,
    meter: &mut Meter,
) -> Result<InputLine<'a>, ParseError> {
    meter.reserve(BYTES_PER_ENTRY)?;
    lines.advance(meter)?;
    lines.line().ok_or_else(|| {
        let message = message!("list-short", found, count, what = message!(what));
        lines.error_at_end(ParseErrorKind::Layout, message).with_remedy(message!("list-short-remedy"))
    })
}

struct Lists {
    height: usize,
    width: usize,
    /// By pair of cells, the lower first: a door's kind, or `None` for a wall.
    edges: FxHashMap<(Position, Position), Option<Kind>>,
    keys: Vec<(Position, Kind)>,
    /// The kinds that were named.
    kinds: u64,
}

impl Lists {
    fn add_edge(&mut self, line: &InputLine) -> Result<(), ParseError> {
        let [row_1, column_1, row_2, column_2, kind] = numbers(
            line,
            ["field-row", "field-column", "field-other-row", "field-other-column", "field-kind"],
            "edge-line-remedy",
        )?;
        let a = self.cell(line, 0, row_1, column_1)?;
        let b = self.cell(line, 2, row_2, column_2)?;
        if a.row.abs_diff(b.row) + a.column.abs_diff(b.column) != 1 {
            let error = line.error(0, ParseErrorKind::Layout, message!("not-neighbours"));
            return Err(error.with_remedy(message!("not-neighbours-remedy")));
        }
        let kind = if kind == 0 { None } else { Some(self.kind(line, 4, kind)?) };
        if self.edges.insert((a.min(b), a.max(b)), kind).is_some_and(|earlier| earlier != kind) {
            let message = message!("edge-conflict");
            return Err(line
                .error(0, ParseErrorKind::Ambiguous, message)
                .with_remedy(message!("edge-conflict-remedy")));
        }
        Ok(())
    }

    fn add_key(&mut self, line: &InputLine) -> Result<(), ParseError> {
        let [row, column, kind] =
            numbers(line, ["field-row", "field-column", "field-kind"], "key-line-remedy")?;
        let key = (self.cell(line, 0, row, column)?, self.kind(line, 2, kind)?);
        self.keys.push(key);
        Ok(())
    }

    /// `field` is the rank of the row among the line's numbers.
    fn cell(&self, line: &InputLine, field: usize, row: u64, column: u64) -> Result<Position, ParseError> {
        let Self { height, width, .. } = *self;
        if (1..=height as u64).contains(&row) && (1..=width as u64).contains(&column) {
            return Ok(Position { row: row as usize - 1, column: column as usize - 1 });
        }
        let message = message!("cell-outside", row, column, height, width);
        let error = line.error(header::place_of(line, field), ParseErrorKind::Layout, message);
        Err(error.with_remedy(message!("cell-outside-remedy")))
    }

    fn kind(&mut self, line: &InputLine, field: usize, number: u64) -> Result<Kind, ParseError> {
        if !(1..=code::KINDS as u64).contains(&number) {
            let error = line.error(
                header::place_of(line, field),
                ParseErrorKind::Limit,
                message!("no-such-kind", number),
            );
            return Err(error.with_remedy(message!("no-such-kind-remedy", most = code::KINDS)));
        }
        let kind = Kind(number as u8 - 1);
        self.kinds |= kind.bit();
        Ok(kind)
    }

    fn into_maze(self, meter: &mut Meter) -> Result<Maze, ParseError> {
        let mut builder = MazeBuilder::within(self.height, self.width, meter)?;
        builder.start((0, 0)).add_exit((self.height - 1, self.width - 1));
        for ((a, b), kind) in self.edges {
            meter.tick(WORK_PER_ENTRY)?;
            match kind {
                Some(kind) => builder.door_between(a, b, Lock::keys(kind, 1)),
                None => builder.wall_between(a, b),
            };
        }
        for (at, kind) in self.keys {
            meter.tick(WORK_PER_ENTRY)?;
            builder.add_key(at, kind, &[]);
        }
        for index in bits(self.kinds) {
            builder.name(Kind(index as u8), (index + 1).to_string());
        }
        builder.finish(meter)?.map_err(|mistake| ParseError::new(ParseErrorKind::Layout, mistake.to_string()))
    }
}
