//! An input that someone else has written, as drafts that can be shrunk.

use super::draft::{Draft, EXIT, FLOOR, START, TREASURE, WALL, door, key};
use super::edges::{EdgeDraft, ListedEdge, ListedKey};
use super::input::{TestInput, alphabet};
use crate::maze::{Cell, Kind, Position};
use crate::message;
use crate::read::judges::spec::Layout;
use crate::read::judges::{Format, Puzzle, Reader, validate};
use crate::read::text::{ParseError, ParseErrorKind, decode_text};
use crate::solve::solve;

impl TestInput {
    /// The input that a file holds, and its text in the judge's layout. The file may be pasted or saved in any way that
    /// a [`Reader`] takes, but must keep to the judge's limits.
    pub(crate) fn given(format: Format, file: &[u8]) -> Result<(Self, String), ParseError> {
        let puzzles: Vec<Puzzle> = Reader::new(file).format(format).collect::<Result<_, _>>()?;
        let tidy: String = decode_text(file).trim().lines().flat_map(|line| [line.trim(), "\n"]).collect();
        let first_violation = |text: &str| validate(text.as_bytes(), format).into_iter().next();
        let violation = first_violation(&tidy);
        let input = match format.spec().layout {
            Layout::EdgeList => edge_drafts(&tidy).map(|drafts| Self::of_edges(format, drafts)),
            _ => {
                puzzles.iter().map(draft).collect::<Option<_>>().map(|drafts| Self::of_cells(format, drafts))
            }
        };
        match (input, violation) {
            (Some(input), None) if input.is_valid() => Ok((input, tidy)),
            (Some(input), Some(_)) if input.is_valid() => Ok((input.clone(), input.text())),
            // What is wrong with the rewritten text is more than its layout.
            (input, Some(violation)) => {
                let is_in_layout = violation.kind() == ParseErrorKind::Layout;
                let rewritten =
                    input.filter(|_| is_in_layout).and_then(|input| first_violation(&input.text()));
                Err(rewritten.unwrap_or(violation))
            }
            (_, None) => Err(ParseError::new(ParseErrorKind::Limit, message!("disputed-input"))),
        }
    }
}

/// `None` if it has a letter that the format's drafts lack.
fn draft(puzzle: &Puzzle) -> Option<Draft> {
    let maze = puzzle.maze();
    let letters = alphabet(puzzle.format());
    let rank = |kind: Kind| letters.iter().position(|&letter| usize::from(letter - b'a') == kind.index());
    let mut draft = Draft::filled(maze.height(), maze.width(), FLOOR);
    for (index, symbol) in draft.cells.iter_mut().enumerate() {
        *symbol = match maze.get((index / maze.width(), index % maze.width()))? {
            Cell::Wall => WALL,
            Cell::Exit => EXIT,
            Cell::Treasure => TREASURE,
            Cell::Key(_) if puzzle.format().spec().symbols.item.is_some() => TREASURE,
            Cell::Key(kind) => key(rank(kind)?),
            Cell::Door(kind) => door(rank(kind)?),
            Cell::Floor | Cell::OneWay(_) | Cell::Teleporter(_) => FLOOR,
        };
    }
    for start in maze.starts() {
        draft.cells[start.row * maze.width() + start.column] = START;
    }
    draft.held = maze.held.iter().map(|&kind| rank(kind).map(key)).collect::<Option<_>>()?;
    if let Some(deadline) = puzzle.deadline() {
        draft.slack = solve(maze).answer().and_then(|moves| deadline.checked_signed_diff(moves)).unwrap_or(1);
    }
    Some(draft)
}

/// From the numbers themselves, since a maze forgets the order of its edges and of their ends.
fn edge_drafts(text: &str) -> Option<Vec<EdgeDraft>> {
    let mut numbers = text.split_whitespace().map(|word| word.parse::<usize>().ok()).peekable();
    let mut drafts = Vec::new();
    while numbers.peek().is_some() {
        let mut next = || numbers.next().flatten();
        let cell =
            |row: usize, column: usize| Some(Position::from((row.checked_sub(1)?, column.checked_sub(1)?)));
        let mut draft = EdgeDraft::empty(next()?, next()?, next()?);
        for _ in 0..next()? {
            let ends = [cell(next()?, next()?)?, cell(next()?, next()?)?];
            draft.edges.push(ListedEdge { ends, kind: next()? });
        }
        for _ in 0..next()? {
            draft.keys.push(ListedKey { at: cell(next()?, next()?)?, kind: next()? });
        }
        drafts.push(draft);
    }
    Some(drafts)
}
