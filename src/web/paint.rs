//! Painting cells in a maze's text. Only their symbols change, so a title, blanks and other cases stay as typed.

use serde::Serialize;

use crate::maze::{Maze, Position, code};
use crate::read::judges::Puzzle;
use crate::read::judges::spec::{Layout, START, Spec, UNKNOWN};

/// A symbol of a format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Brush {
    /// What it makes: `floor`, `wall`, `start`, `exit`, `treasure`, `key`, `door` or `item`.
    pub role: &'static str,
    /// The symbol.
    pub symbol: char,
}

/// A text, with where the cells of one of its mazes stand.
pub struct Sheet {
    text: Vec<u8>,
    spec: &'static Spec,
    /// By row and column.
    offsets: Vec<Vec<usize>>,
}

impl Sheet {
    /// For the last of `puzzles`, which are the text's first. `None` if its cells are not symbols in the text.
    pub fn new(text: &str, puzzles: &[&Puzzle]) -> Option<Self> {
        let spec = puzzles.last()?.format().spec();
        let mut fields = fields(text);
        let mut offsets = Vec::new();
        for puzzle in puzzles {
            offsets = find_rows(text.as_bytes(), &mut fields, spec, puzzle.maze())?;
            if spec.layout == Layout::Counted {
                // The keys held, which could pass for a row.
                fields.next();
            }
        }
        let has_start = offsets.iter().flatten().any(|&at| spec.symbols.code(text.as_bytes()[at]) == START);
        (has_start || puzzles.last()?.maze().starts().len() == 0).then(|| Self {
            text: text.into(),
            spec,
            offsets,
        })
    }

    /// One for each meaning, with the judge's letters only.
    pub fn brushes(&self) -> Vec<Brush> {
        let symbols = &self.spec.symbols;
        let brush = |symbol: u8| {
            let is_judged = self.spec.letters().as_bytes().contains(&symbol.to_ascii_lowercase());
            let role = match symbols.code(symbol) {
                code::FLOOR => "floor",
                code::WALL => "wall",
                code::EXIT => "exit",
                code::TREASURE => "treasure",
                START => (symbols.starts.first() == Some(&symbol)).then_some("start")?,
                UNKNOWN => return None,
                own if code::is_key(own) => is_judged.then_some("key")?,
                _ if symbols.is_door(symbol) => is_judged.then_some("door")?,
                _ => "item",
            };
            Some(Brush { role, symbol: symbol.into() })
        };
        (b'!'..=b'~').filter_map(brush).collect()
    }

    /// Paints a cell. A lone start is moved, and is never painted over, since a maze needs one.
    pub fn paint(&mut self, at: Position, symbol: char) {
        let symbols = &self.spec.symbols;
        let offset = self.offsets.get(at.row).and_then(|row| row.get(at.column));
        let symbol = u8::try_from(symbol).ok().filter(|&symbol| symbols.code(symbol) != UNKNOWN);
        let (Some(&offset), Some(symbol)) = (offset, symbol) else { return };
        if [symbol, self.text[offset]].iter().any(|&own| symbols.code(own) == START)
            && let Some(start) = self.lone_start()
        {
            if start == offset {
                return;
            }
            let floor = (0..=u8::MAX).find(|&own| symbols.code(own) == code::FLOOR);
            self.text[start] = floor.expect("every format has floor");
        }
        self.text[offset] = symbol;
    }

    fn lone_start(&self) -> Option<usize> {
        let is_start = |&&offset: &&usize| self.spec.symbols.code(self.text[offset]) == START;
        let mut starts = self.offsets.iter().flatten().filter(is_start);
        starts.next().copied().filter(|_| starts.next().is_none())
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

/// The next fields that spell the maze's rows, one after another.
fn find_rows(
    text: &[u8],
    fields: &mut impl Iterator<Item = Vec<usize>>,
    spec: &Spec,
    maze: &Maze,
) -> Option<Vec<Vec<usize>>> {
    let spells = |field: &[usize], row: usize| {
        let cells = &maze.codes[maze.cell((row, 0).into())..][..maze.width()];
        let fits = |(&offset, &cell): (&usize, &u8)| match spec.symbols.code(text[offset]) {
            UNKNOWN => false,
            START => cell == code::FLOOR,
            own if own < code::DOOR => own == cell,
            _ => cell > code::WALL,
        };
        field.len() == cells.len() && field.iter().zip(cells).all(fits)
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
