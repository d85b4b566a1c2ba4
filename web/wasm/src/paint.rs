//! Painting cells in a maze's text. Only their symbols change, so a title, blanks and other cases stay as typed.

use keydoor::web::{SymbolRole, symbol_role, usual_symbols};
use keydoor::{Cell, Format, Kind, Maze, Position, Puzzle};
use serde::Serialize;

/// A symbol of a format, and what it makes.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Brush {
    #[cfg_attr(test, ts(type = "SymbolRole"))]
    role: SymbolRole,
    symbol: char,
}

/// A text, with where the cells of one of its mazes stand.
pub struct Sheet {
    text: Vec<u8>,
    format: Format,
    /// By row and column.
    offsets: Vec<Vec<usize>>,
}

impl Sheet {
    /// For the last of `puzzles`, which are the text's first. `None` if its cells are not symbols in the text.
    pub fn new(text: &str, puzzles: &[&Puzzle]) -> Option<Self> {
        let last = puzzles.last()?;
        let format = last.format();
        let mut fields = fields(text);
        let mut offsets = Vec::new();
        for puzzle in puzzles {
            offsets = find_rows(text.as_bytes(), &mut fields, format, puzzle.maze())?;
            if format == Format::Boj9328 {
                // The keys held, which could pass for a row.
                fields.next();
            }
        }
        let sheet = Self { text: text.into(), format, offsets };
        let has_start = sheet.starts().next().is_some();
        (has_start || last.maze().starts().len() == 0).then_some(sheet)
    }

    /// One for each meaning, with the judge's letters only.
    pub fn brushes(&self) -> Vec<Brush> {
        let brush = |symbol| Some(Brush { role: symbol_role(self.format, symbol)?, symbol: symbol.into() });
        usual_symbols(self.format).filter_map(brush).collect()
    }

    /// Paints a cell. A lone start is moved, and is never painted over, since a maze needs one.
    pub fn paint(&mut self, at: Position, symbol: char) {
        let Some(&offset) = self.offsets.get(at.row).and_then(|row| row.get(at.column)) else { return };
        let Some(symbol) =
            u8::try_from(symbol).ok().filter(|&symbol| symbol_role(self.format, symbol).is_some())
        else {
            return;
        };
        if (self.makes(symbol, SymbolRole::Start) || self.makes(self.text[offset], SymbolRole::Start))
            && let Some(start) = self.lone_start()
        {
            if start == offset {
                return;
            }
            let floor = usual_symbols(self.format).find(|&symbol| self.makes(symbol, SymbolRole::Floor));
            self.text[start] = floor.expect("every format has floor");
        }
        self.text[offset] = symbol;
    }

    fn makes(&self, symbol: u8, role: SymbolRole) -> bool {
        symbol_role(self.format, symbol) == Some(role)
    }

    fn starts(&self) -> impl Iterator<Item = usize> {
        self.offsets
            .iter()
            .flatten()
            .copied()
            .filter(|&offset| self.makes(self.text[offset], SymbolRole::Start))
    }

    fn lone_start(&self) -> Option<usize> {
        let mut starts = self.starts();
        starts.next().filter(|_| starts.next().is_none())
    }

    /// The text as painted.
    pub fn into_text(self) -> String {
        String::from_utf8(self.text).expect("only ASCII took the place of ASCII")
    }
}

/// The offsets of the symbols of each line, or of each string of an array.
fn fields(text: &str) -> impl Iterator<Item = Vec<usize>> {
    let mut start = 0;
    let offsets = move |field: &str| {
        let first = start;
        start += field.len() + 1;
        let symbols = field.bytes().enumerate().filter(|(_, byte)| byte.is_ascii_graphic() && *byte != b',');
        symbols.map(|(offset, _)| first + offset).collect::<Vec<_>>()
    };
    text.split(['\n', '\r', '"', '\'']).map(offsets).filter(|field| !field.is_empty())
}

fn stands_for(format: Format, symbol: u8, cell: Cell) -> bool {
    symbol_role(format, symbol).is_some_and(|role| match role {
        SymbolRole::Floor | SymbolRole::Start => cell == Cell::Floor,
        SymbolRole::Wall => cell == Cell::Wall,
        SymbolRole::Exit => cell == Cell::Exit,
        SymbolRole::Treasure => cell == Cell::Treasure,
        SymbolRole::Key => Some(cell) == Kind::from_letter(symbol.into()).map(Cell::Key),
        SymbolRole::Door | SymbolRole::Item => !matches!(cell, Cell::Floor | Cell::Wall),
    })
}

/// The next fields that spell the maze's rows, one after another.
fn find_rows(
    text: &[u8],
    fields: &mut impl Iterator<Item = Vec<usize>>,
    format: Format,
    maze: &Maze,
) -> Option<Vec<Vec<usize>>> {
    let spells = |field: &[usize], row: usize| {
        let fits = |(column, &offset): (usize, &usize)| {
            maze.get((row, column)).is_some_and(|cell| stands_for(format, text[offset], cell))
        };
        field.len() == maze.width() && field.iter().enumerate().all(fits)
    };
    let mut rows = Vec::new();
    while rows.len() < maze.height() {
        let field = fields.next()?;
        if !spells(&field, rows.len()) {
            rows.clear();
        }
        if spells(&field, rows.len()) {
            rows.push(field);
        }
    }
    Some(rows)
}
