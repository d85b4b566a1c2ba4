//! Cases written out in a format, and what its judge expects for them.

use super::draft::{self, Draft, EXIT, FLOOR, START, TREASURE, WALL, door, key};
use super::edges::EdgeDraft;
use crate::budget::Budget;
use crate::read::judges::spec::Layout;
use crate::read::judges::{Format, Puzzle, Reader, validate};
use crate::solve::{is_solvable, solve};

/// One input file for a judge, made by a [`Generator`](crate::Generator) or by [`Trials`](crate::Trials).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TestInput {
    pub(super) format: Format,
    pub(super) drafts: Drafts,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Drafts {
    Cells(Vec<Draft>),
    Edges(Vec<EdgeDraft>),
}

impl TestInput {
    pub(super) fn of_cells(format: Format, drafts: Vec<Draft>) -> Self {
        Self { format, drafts: Drafts::Cells(drafts) }
    }

    pub(super) fn of_edges(format: Format, drafts: Vec<EdgeDraft>) -> Self {
        Self { format, drafts: Drafts::Edges(drafts) }
    }

    /// The file.
    pub fn text(&self) -> String {
        self.write(&|draft| {
            let answer = puzzle(self.format, draft).and_then(|puzzle| solve(puzzle.maze()).answer());
            answer.map_or(1000, |moves| moves.saturating_add_signed(draft.slack).max(1))
        })
    }

    /// What the judge expects, a line a case.
    pub fn expected(&self) -> String {
        let line = |puzzle: Puzzle| match puzzle.asks_yes_or_no() {
            true => {
                puzzle.judge_line((is_solvable(puzzle.maze(), &mut Budget::new()) == Some(true)).then_some(0))
                    + "\n"
            }
            false => puzzle.judge_line(solve(puzzle.maze()).answer()) + "\n",
        };
        Reader::new(self.text().as_bytes()).format(self.format).flatten().map(line).collect()
    }

    /// The number of cells, of all cases together.
    pub fn cells(&self) -> usize {
        match &self.drafts {
            Drafts::Cells(drafts) => drafts.iter().map(|draft| draft.cells.len()).sum(),
            Drafts::Edges(drafts) => drafts.iter().map(|draft| draft.height * draft.width).sum(),
        }
    }

    /// Drafts that differ may still be written alike.
    pub(super) fn reads_as(&self, other: &Self) -> bool {
        self.cells() == other.cells() && self.text() == other.text()
    }

    /// Whether a program may be tested on it.
    pub(super) fn is_valid(&self) -> bool {
        let is_fair = match &self.drafts {
            Drafts::Cells(drafts) => {
                drafts.iter().all(|draft| !draft.cells.is_empty() && is_undisputed(self.format, draft))
            }
            // Accepted programs disagree on a start that is the exit.
            Drafts::Edges(drafts) => drafts.iter().all(|draft| draft.height * draft.width > 1),
        };
        if !is_fair || self.cells() == 0 {
            return false;
        }
        let text = self.write(&|_| 1);
        validate(text.as_bytes(), self.format).is_empty()
            && reader(&text, self.format).next().is_some_and(|case| case.is_ok())
    }

    fn write(&self, deadline: &dyn Fn(&Draft) -> u64) -> String {
        let drafts = match &self.drafts {
            Drafts::Cells(drafts) => drafts,
            Drafts::Edges(drafts) => return drafts.iter().map(EdgeDraft::text).collect(),
        };
        let spec = self.format.spec();
        let letters = alphabet(self.format);
        let spell = |symbol: u8| match (symbol, draft::rank(symbol)) {
            (_, Some(rank)) if symbol.is_ascii_lowercase() => letters[rank],
            (_, Some(rank)) => letters[rank].to_ascii_uppercase(),
            (FLOOR, _) => spec.symbols.floor,
            (TREASURE, _) if let Some(item) = spec.symbols.item => item.symbol,
            (WALL, _) => spec.symbols.wall,
            (START, _) => spec.symbols.starts.first().copied().unwrap_or(b'.'),
            (EXIT | TREASURE, _) => {
                spec.symbols.exit.filter(|_| symbol == EXIT).or(spec.symbols.treasure).unwrap_or(b'.')
            }
            _ => symbol,
        };
        let spelled =
            |symbols: &[u8]| symbols.iter().map(|&symbol| char::from(spell(symbol))).collect::<String>();
        let mut text =
            if spec.layout == Layout::Counted { format!("{}\n", drafts.len()) } else { String::new() };
        for (index, draft) in drafts.iter().enumerate() {
            let rows = draft.cells.chunks(draft.width).map(spelled);
            let Draft { height, width, .. } = draft;
            match spec.layout {
                Layout::Array => return format!("[\"{}\"]\n", rows.collect::<Vec<_>>().join("\",\"")),
                Layout::Rows => {}
                Layout::Timed => {
                    text += &format!(
                        "{}{height} {width} {}\n",
                        if index > 0 { "\n" } else { "" },
                        deadline(draft)
                    )
                }
                _ if spec.is_width_first => text += &format!("{width} {height}\n"),
                _ => text += &format!("{height} {width}\n"),
            }
            rows.for_each(|row| text.extend([&row, "\n"]));
            match spec.layout {
                Layout::Counted => {
                    text += &format!(
                        "{}\n",
                        if draft.held.is_empty() { "0".into() } else { spelled(&draft.held) }
                    )
                }
                Layout::Terminated if spec.parts_cases => text.push('\n'),
                _ => {}
            }
        }
        text + if spec.layout == Layout::Terminated { "0 0\n" } else { "" }
    }
}

/// False where a judge's data may hold such a case, but its statement rules it out, or is silent while accepted
/// programs disagree. No program is tested on it.
fn is_undisputed(format: Format, draft: &Draft) -> bool {
    match format {
        Format::Boj4991 => draft.find(TREASURE).is_some(),
        Format::Boj17244 => draft.find(EXIT).is_some_and(|exit| draft.is_on_border(exit)),
        Format::Poj2157 => draft
            .ranks()
            .into_iter()
            .all(|rank| draft.cells_of(door(rank)).len() <= usize::from(draft.find(key(rank)).is_some())),
        _ => true,
    }
}

/// A format's key letters: the judge's, then the others whose doors are not symbols of its own.
pub fn alphabet(format: Format) -> Vec<u8> {
    let spec = format.spec();
    let is_spare = |letter: &u8| {
        !spec.letters().contains(char::from(*letter)) && spec.symbols.is_door(letter.to_ascii_uppercase())
    };
    spec.letters().bytes().chain((b'a'..=b'z').filter(is_spare)).collect()
}

/// The draft as its format reads it, without a deadline.
pub fn puzzle(format: Format, draft: &Draft) -> Option<Puzzle> {
    let text = TestInput::of_cells(format, vec![draft.clone()]).write(&|_| u64::MAX);
    reader(&text, format).next()?.ok()
}

/// Only a grid can be mistaken for something else, so it must be readable without its name.
fn reader(text: &str, format: Format) -> Reader<&[u8]> {
    let reader = Reader::new(text.as_bytes());
    if format == Format::Grid { reader } else { reader.format(format) }
}
