//! The description of a format that reading, printing, validating and generating share.

use std::ops::RangeInclusive;

use crate::maze::{Goal, code};
use crate::message;
use crate::message::Message;

/// What a symbol table gives for an item, a start, and a byte that is no symbol. No cell has these codes.
pub const ITEM: u8 = 0xFD;
pub const START: u8 = 0xFE;
pub const UNKNOWN: u8 = 0xFF;

pub struct Spec {
    pub name: &'static str,
    pub alias: Option<&'static str>,
    pub layout: Layout,
    /// Whether a header gives the width before the height.
    pub is_width_first: bool,
    /// Whether the judge's files have a blank line between cases.
    pub parts_cases: bool,
    pub symbols: Symbols,
    pub walkers: Walkers,
    /// `None`: escape if there is an exit, else collect.
    pub goal: Option<Goal>,
    pub doors_need_every_key: bool,
    pub answer_style: AnswerStyle,
    pub limits: Option<InputLimits>,
}

impl Spec {
    /// The key letters that the judge allows.
    pub fn letters(&self) -> &'static str {
        self.limits.as_ref().map_or("abcdefghijklmnopqrstuvwxyz", |limits| limits.letters)
    }

    /// Whether the judge's own files may hold a symbol.
    pub fn is_in_alphabet(&self, symbol: u8) -> bool {
        match self.symbols.code(symbol) {
            UNKNOWN => false,
            code::KEY..ITEM => self.letters().as_bytes().contains(&symbol.to_ascii_lowercase()),
            _ => true,
        }
    }

    /// A height and a width in the order of the header, or the other way round.
    pub fn in_header_order<T>(&self, [first, second]: [T; 2]) -> [T; 2] {
        if self.is_width_first { [second, first] } else { [first, second] }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// Rows alone.
    Rows,
    /// A JSON array of rows.
    Array,
    /// `height width`, and rows.
    Single,
    /// The number of cases; for each, `height width`, rows, and the keys held.
    Counted,
    /// Cases of `height width` and rows, until `0 0`.
    Terminated,
    /// Cases of `height width deadline` and rows, until the end of the file.
    Timed,
    /// Cases of `height width kinds`, a list of walls and doors between cells, and a list of keys.
    EdgeList,
}

impl Layout {
    /// How many numbers the first line holds.
    pub fn first_numbers(self) -> usize {
        match self {
            Self::Rows | Self::Array => 0,
            Self::Counted => 1,
            Self::Single | Self::Terminated => 2,
            Self::Timed | Self::EdgeList => 3,
        }
    }

    pub fn holds_many(self) -> bool {
        matches!(self, Self::Counted | Self::Terminated | Self::Timed | Self::EdgeList)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Walkers {
    One,
    Several,
    Outside,
}

/// The line that a judge expects.
#[derive(Clone, Copy)]
pub enum AnswerStyle {
    /// The answer, or `-1`.
    Number,
    /// `YES` or `NO`.
    YesOrNo,
    /// A sentence about the answer.
    Words(fn(Option<u64>) -> String),
}

/// What a judge promises of its input.
pub struct InputLimits {
    pub sides: RangeInclusive<usize>,
    /// The key letters.
    pub letters: &'static str,
    pub exits: RangeInclusive<usize>,
    pub cases: RangeInclusive<usize>,
    /// Whether the maze holds the first few letters, each as one key and one door.
    pub paired_letters: bool,
    /// How many items there are; or in an edge list, how many keys.
    pub items: RangeInclusive<usize>,
    /// Whether the border is all wall, but for the exit.
    pub is_walled_in: bool,
    pub is_always_solvable: bool,
}

impl InputLimits {
    /// One case with one exit, and nothing else promised.
    pub const USUAL: Self = Self {
        sides: 1..=usize::MAX,
        letters: "",
        exits: 1..=1,
        cases: 1..=1,
        paired_letters: false,
        items: 0..=usize::MAX,
        is_walled_in: false,
        is_always_solvable: false,
    };
}

/// Something that must be visited, in a format that has no doors. Each is read as a key of a kind of its own, and
/// the exit as needing them all.
#[derive(Clone, Copy)]
pub struct ItemSymbol {
    pub symbol: u8,
    /// An entry of the catalogue.
    pub entry: &'static str,
    /// Whether a maze has exactly one.
    pub is_single: bool,
}

impl ItemSymbol {
    pub fn name(self) -> Message {
        message!(self.entry)
    }
}

/// Unless there are items, letters are keys and doors where they are not named here.
pub struct Symbols {
    pub floor: u8,
    pub wall: u8,
    pub starts: &'static [u8],
    pub exit: Option<u8>,
    pub treasure: Option<u8>,
    pub item: Option<ItemSymbol>,
    /// The cell code of each byte.
    pub table: [u8; 256],
}

impl Symbols {
    pub const fn new(wall: u8, starts: &'static [u8], exit: Option<u8>, treasure: Option<u8>) -> Self {
        let mut table = [UNKNOWN; 256];
        let mut kind = 0;
        while kind < 26 {
            table[(b'a' + kind) as usize] = code::KEY + kind;
            table[(b'A' + kind) as usize] = code::DOOR + kind;
            kind += 1;
        }
        table[b'.' as usize] = code::FLOOR;
        table[wall as usize] = code::WALL;
        let mut start = 0;
        while start < starts.len() {
            table[starts[start] as usize] = START;
            start += 1;
        }
        if let Some(exit) = exit {
            table[exit as usize] = code::EXIT;
        }
        if let Some(treasure) = treasure {
            table[treasure as usize] = code::TREASURE;
        }
        Self { floor: b'.', wall, starts, exit, treasure, item: None, table }
    }

    pub const fn with_items(
        floor: u8,
        wall: u8,
        start: &'static [u8; 1],
        exit: Option<u8>,
        item: ItemSymbol,
    ) -> Self {
        let mut table = [UNKNOWN; 256];
        table[floor as usize] = code::FLOOR;
        table[wall as usize] = code::WALL;
        table[start[0] as usize] = START;
        table[item.symbol as usize] = ITEM;
        if let Some(exit) = exit {
            table[exit as usize] = code::EXIT;
        }
        Self { floor, wall, starts: start, exit, treasure: None, item: Some(item), table }
    }

    pub fn code(&self, symbol: u8) -> u8 {
        self.table[usize::from(symbol)]
    }

    pub fn is_door(&self, symbol: u8) -> bool {
        (code::DOOR..ITEM).contains(&self.code(symbol))
    }

    pub fn knows_all(&self, row: &[u8]) -> bool {
        row.iter().all(|&symbol| self.code(symbol) != UNKNOWN)
    }

    /// The start symbols in words, such as "`@` or `0`".
    pub fn start_names(&self) -> Message {
        Message::joined(self.starts.iter().map(|&symbol| quoted(symbol)), message!("or"))
    }

    /// All symbols in words.
    pub fn legend(&self) -> Message {
        let named =
            |symbols: Option<Message>, name| symbols.map(|symbols| Message::joined([symbols, name], " "));
        let parts = [
            named(Some(quoted(self.floor)), message!("floor")),
            named(Some(quoted(self.wall)), message!("wall")),
            named((!self.starts.is_empty()).then(|| self.start_names()), message!("start")),
            named(self.exit.map(quoted), message!("exit")),
            named(self.treasure.map(quoted), message!("treasure")),
            self.item.map_or(Some(message!("letters-legend")), |item| {
                named(Some(quoted(item.symbol)), item.name())
            }),
        ];
        Message::joined(parts.into_iter().flatten(), ", ")
    }
}

pub fn quoted(symbol: u8) -> Message {
    format!("`{}`", symbol.escape_ascii()).into()
}
