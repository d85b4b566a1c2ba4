//! Rows of a format's own symbols, straight to the cell codes of a maze.

use fearless_simd::prelude::*;
use fearless_simd::{Level as SimdLevel, dispatch, u8x64};

use super::rows::{GridShape, InputRow, RowStore};
use super::spec::quoted;
use super::spec::{ITEM, ItemSymbol, START, Spec, UNKNOWN, Walkers};
use crate::budget::{Meter, Metered};
use crate::maze::{Goal, Kind, Lock, MAX_CELLS, Maze, MazeBuilder, WORK_PER_ENTRY, code};
use crate::message;
use crate::message::Message;
use crate::read::text::{ParseError, ParseErrorKind};
use crate::setting::Setting;

/// What a locked exit takes beside the parts of its lock: their block, and its entry in a table that is growing.
const BYTES_PER_EXIT: usize = 256;

/// Room is cleared for no more rows than fit in this, since the next may well not be plain.
const MOST_BYTES_AT_ONCE: usize = 8 << 10;

pub struct Codes {
    spec: &'static Spec,
    codes: Vec<u8>,
    starts: Vec<usize>,
    items: usize,
    /// Whether the format is only the nearest to a file that may fit none.
    is_guess: bool,
}

impl RowStore for Codes {
    fn width_of(symbols: &[u8]) -> usize {
        symbols.len()
    }

    fn store_plain(
        &mut self,
        text: &[u8],
        most: usize,
        &GridShape { height, width, .. }: &GridShape,
    ) -> (usize, usize) {
        let ending: &[u8] = if text.get(width) == Some(&b'\r') { b"\r\n" } else { b"\n" };
        let first = self.codes.len();
        let length = width + ending.len();
        // A vector may reach past the end of a row, on both sides.
        let room = self.codes.capacity().saturating_sub(Maze::framed_len(height, width)) / (width + 1);
        let most =
            most.min(room).min(text.len().saturating_sub(64) / length).min(MOST_BYTES_AT_ONCE / length + 1);
        self.codes.resize(first + most * (width + 1) + 64, code::WALL);
        let table = &self.spec.symbols.table;
        let codes = &mut self.codes[first..];
        let count = dispatch!(SimdLevel::new(), simd => translate_rows(simd, table, text, ending, (most, width), codes));
        self.codes.truncate(first + count * (width + 1));
        (count, length)
    }

    fn unknown_symbol(&self, row: &InputRow, symbols: &[u8], _: &GridShape) -> Option<ParseError> {
        let cell = symbols.iter().position(|&symbol| self.spec.symbols.code(symbol) == UNKNOWN)?;
        let symbol = symbols[cell..].utf8_chunks().next()?.valid().chars().next()?;
        let message = message!("unknown-symbol", symbol = format!("{symbol:?}"), format = self.spec.name);
        let name = self.spec.name;
        let legend = self.spec.symbols.legend();
        let remedy = match self.is_guess {
            true => {
                message!("fits-no-format", name, legend)
            }
            false => message!("unknown-symbol-remedy", legend),
        };
        Some(row.error(cell, ParseErrorKind::Symbol, message).with_advice(remedy, Setting::Format))
    }

    #[inline]
    fn store(
        &mut self,
        row: &InputRow,
        symbols: &[u8],
        shape: &GridShape,
        meter: &mut Meter,
    ) -> Result<(), ParseError> {
        if Maze::framed_len(shape.height + 1, shape.width) > self.codes.capacity() {
            self.make_room(row, shape, meter)?;
        }
        let first = self.codes.len();
        let table = &self.spec.symbols.table;
        self.codes.extend(symbols.iter().map(|&symbol| table[usize::from(symbol)]));
        self.codes.push(code::WALL);
        if self.codes[first..].iter().fold(0, |most, &byte| most.max(byte)) < ITEM {
            return Ok(());
        }
        if self.codes[first..].contains(&UNKNOWN) {
            return self.unknown_symbol(row, symbols, shape).map_or(Ok(()), Err);
        }
        if let Some(item) = self.spec.symbols.item {
            self.take_items(item, row, first)?;
        }
        self.take_starts(row, first, meter)
    }
}

impl Codes {
    pub fn new(spec: &'static Spec, is_guess: bool) -> Self {
        Self { spec, codes: Vec::new(), starts: Vec::new(), items: 0, is_guess }
    }

    fn make_room(&mut self, row: &InputRow, shape: &GridShape, meter: &Meter) -> Result<(), ParseError> {
        if (shape.height + 1) * shape.width > MAX_CELLS {
            return Err(row.error(0, ParseErrorKind::Limit, message!("maze-too-large")));
        }
        let needed = Maze::framed_len(shape.height + 1, shape.width);
        let tallest = shape.promised.unwrap_or(MAX_CELLS / shape.width);
        let ample = (needed * 2).max(if shape.promised.is_some() { 2 << 20 } else { 8 << 10 });
        // The other half is for the text.
        let room = ample.min(Maze::framed_len(tallest, shape.width)).min(meter.spare_memory() / 2);
        if room < needed || self.codes.try_reserve_exact(room - self.codes.len()).is_err() {
            return Err(row.error(0, ParseErrorKind::Memory, message!("maze-past-memory")));
        }
        if shape.height == 0 {
            self.codes.resize(shape.width + 1, code::WALL);
        }
        Ok(())
    }

    fn take_starts(&mut self, row: &InputRow, first: usize, meter: &mut Meter) -> Result<(), ParseError> {
        let mut cell = first;
        while let Some(skip) = memchr::memchr(START, &self.codes[cell..]) {
            cell += skip;
            if self.spec.walkers == Walkers::One && !self.starts.is_empty() {
                let message = message!("second-thing", name = message!("start"), format = self.spec.name);
                let remedy = message!("keep-one", symbol = self.spec.symbols.start_names());
                return Err(row.error(cell - first, ParseErrorKind::Start, message).with_remedy(remedy));
            }
            self.codes[cell] = code::FLOOR;
            meter.tick(4)?;
            meter.push(&mut self.starts, cell)?;
        }
        Ok(())
    }

    /// Once the kinds run out, the items share the last. Only an exit can ask for all of those.
    fn take_items(&mut self, item: ItemSymbol, row: &InputRow, first: usize) -> Result<(), ParseError> {
        let mut cell = first;
        while let Some(skip) = memchr::memchr(ITEM, &self.codes[cell..]) {
            cell += skip;
            let refuse = |message, remedy: Message| {
                Err(row.error(cell - first, ParseErrorKind::Limit, message).with_remedy(remedy))
            };
            if item.is_single && self.items == 1 {
                let message = message!("second-thing", name = item.name(), format = self.spec.name);
                return refuse(message, message!("keep-one", symbol = quoted(item.symbol)));
            }
            if self.items == code::KINDS && self.spec.symbols.exit.is_none() {
                let message = message!("item-too-many", name = item.name(), most = code::KINDS);
                return refuse(message, message!("item-too-many-remedy"));
            }
            self.codes[cell] = code::KEY + self.items.min(code::KINDS - 1) as u8;
            self.items += 1;
        }
        Ok(())
    }

    /// The maze; or, if it lacks a start, the error that `locate` makes of a message.
    pub fn finish(
        mut self,
        shape: &GridShape,
        locate: impl FnOnce(ParseErrorKind, Message) -> ParseError,
        meter: &mut Meter,
    ) -> Result<Maze, ParseError> {
        let spec = self.spec;
        if self.starts.is_empty() && spec.walkers != Walkers::Outside {
            let remedy = message!("mark-start", symbol = spec.symbols.start_names());
            let message = message!("thing-missing", name = message!("start"), format = spec.name);
            return Err(locate(ParseErrorKind::Start, message).with_remedy(remedy));
        }
        if let Some(item) = spec.symbols.item.filter(|item| item.is_single && self.items == 0) {
            let message = message!("thing-missing", name = item.name(), format = spec.name);
            let remedy = message!("mark-it", symbol = quoted(item.symbol));
            return Err(locate(ParseErrorKind::Layout, message).with_remedy(remedy));
        }
        self.codes.resize(Maze::framed_len(shape.height, shape.width), code::WALL);
        let natural =
            || if memchr::memchr(code::EXIT, &self.codes).is_some() { Goal::Escape } else { Goal::Collect };
        let goal = spec.goal.unwrap_or_else(natural);
        let mut maze = Maze::from_codes(shape.height, shape.width, self.codes, goal);
        maze.starts = self.starts;
        if spec.doors_need_every_key {
            reserve_grid_and_text(&maze, meter)?;
            maze.require_every_key(meter)?;
        }
        match spec.symbols.item {
            Some(item) if goal == Goal::Escape && self.items > 0 => {
                with_locked_exits(maze, item, self.items, meter)
            }
            _ => Ok(maze),
        }
    }
}

/// Returns how many rows there were before the first that has another length, a start, an item or an unknown symbol.
#[inline(always)]
fn translate_rows<S: Simd>(
    simd: S,
    table: &[u8; 256],
    text: &[u8],
    ending: &[u8],
    (most, width): (usize, usize),
    codes: &mut [u8],
) -> usize {
    let low = u8x64::from_slice(simd, &table[..64]);
    let high = u8x64::from_slice(simd, &table[64..128]);
    for row in 0..most {
        let text = &text[row * (width + ending.len())..];
        let codes = &mut codes[row * (width + 1)..];
        let mut is_plain = text[width] == ending[0] && text[width + ending.len() - 1] == b'\n';
        for first in (0..width).step_by(64) {
            let symbols = u8x64::from_slice(simd, &text[first..][..64]);
            let translated = low.concat_swizzle_dyn(high, symbols & 0x7F);
            translated.store_slice(&mut codes[first..][..64]);
            let others = (translated.simd_ge(ITEM) | symbols.simd_ge(0x80)).to_bitmask();
            is_plain &= others << 64usize.saturating_sub(width - first) == 0;
        }
        codes[width] = code::WALL;
        if !is_plain {
            return row;
        }
    }
    most
}

/// Each may have taken half of the memory without an entry in the account, so this comes before any side table.
pub fn reserve_grid_and_text(maze: &Maze, meter: &mut Meter) -> Metered<()> {
    meter.reserve(2 * maze.height() * maze.width())
}

/// Makes each exit floor until all items are taken.
fn with_locked_exits(
    maze: Maze,
    item: ItemSymbol,
    items: usize,
    meter: &mut Meter,
) -> Result<Maze, ParseError> {
    let mut lock = Lock::NONE.clone();
    for index in 0..items.min(code::KINDS) {
        let count = if index == code::KINDS - 1 { items - index } else { 1 };
        lock = lock.and(Lock::keys(Kind(index as u8), count as u32));
    }
    reserve_grid_and_text(&maze, meter)?;
    let mut exits = Vec::new();
    for cell in maze.cells_of(code::EXIT) {
        meter.reserve(BYTES_PER_EXIT + size_of_val(lock.parts.as_slice()))?;
        exits.push(maze.position(cell));
    }
    let mut builder = MazeBuilder::editing(maze);
    for exit in exits {
        meter.tick(WORK_PER_ENTRY + lock.parts.len())?;
        builder.add_locked_exit(exit, lock.clone(), false);
    }
    if item.is_single {
        builder.name(Kind(0), item.name().to_string());
    }
    builder.goal(Goal::Escape);
    builder.finish(meter)?.map_err(|mistake| ParseError::new(ParseErrorKind::Layout, mistake.to_string()))
}
