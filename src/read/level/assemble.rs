//! A raw level to a maze, step by step.

use super::assembled::Level;
use super::draft::LevelDraft;
use super::element::Element;
use super::guesses::Guesses;
use super::usage::RuleUsage;
use super::{context, doors, doubts, ground, interpret, links, placing, reading_notes};
use crate::budget::Meter;
use crate::maze::{Maze, MazeError};
use crate::read::raw::{Area, RawLevel};
use crate::read::rules::{Role, Rules};
use crate::read::text::{ParseError, ParseErrorKind};
use crate::setting::Setting;

/// What a cell that holds more than ground takes in the tables here and in the maze, or as a warning; its title aside.
const BYTES_PER_PLACED_CELL: usize = 256;

pub fn level(
    mut raw: RawLevel,
    rules: &Rules,
    usage: &mut RuleUsage,
    meter: &mut Meter,
) -> Result<Level, ParseError> {
    let prefix = raw.name.as_ref().map(|name| format!("level \"{name}\": ")).unwrap_or_default();
    let (maze, guesses) = read(&mut raw, rules, usage, meter).map_err(|error| error.prefixed(&prefix))?;
    Ok(Level { maze, name: raw.name, format: raw.format, notes: raw.notes, guesses: Box::new(guesses) })
}

fn read(
    raw: &mut RawLevel,
    rules: &Rules,
    usage: &mut RuleUsage,
    meter: &mut Meter,
) -> Result<(Maze, Guesses), ParseError> {
    let bounds = raw.bounds();
    let (height, width) = bounds.size()?;
    let mut elements = interpret::elements(raw, rules, usage, meter)?;
    context::revise(&mut elements, &mut raw.notes);
    links::follow(&mut elements, &mut raw.notes, meter)?;
    links::settle_locks(&mut elements, &mut raw.notes);
    meter.reserve(Maze::framed_len(height, width))?;
    for element in elements.iter().filter(|element| element.role.is_some_and(Role::is_active)) {
        let parts = 1 + element.more_parts.len() + element.held_kinds().count() + element.copies as usize / 8;
        let bytes = parts * BYTES_PER_PLACED_CELL + element.thing.title().len();
        meter.reserve(element.thing.cells.len().saturating_mul(bytes))?;
    }
    let occupied = ground::occupied(&elements, meter)?;
    let mut draft = LevelDraft::new(bounds, &mut raw.notes, meter)?;
    ground::lay(&mut draft, &raw.areas, &elements, &occupied)?;
    draft.number_keys(&elements)?;
    let wiring = doors::place_locks(&mut draft, &elements)?;
    placing::place_rest(&mut draft, &mut elements, &wiring)?;
    draft.spend(rules.spend.as_deref().unwrap_or_default());
    usage.kinds.extend(draft.kind_names());
    let mut maze = draft.builder.finish().map_err(|error| explained(&error, &elements, bounds))?;
    // A teleporter or a switch may have lost its role since.
    let occupied = ground::occupied(&elements, meter)?;
    let guesses = doubts::guesses(&elements, &maze, bounds, &occupied, &mut raw.notes, meter)?;
    for obstacle in &guesses.obstacles {
        meter.grow(&mut maze.unknown_cells, obstacle.cells.len())?;
        maze.unknown_cells.extend(&obstacle.cells);
    }
    reading_notes::write(&elements, &maze, raw);
    Ok((maze, guesses))
}

fn explained(error: &MazeError, elements: &[Element], bounds: Area) -> ParseError {
    let blocker = match error {
        MazeError::NoStart => {
            return ParseError::new(ParseErrorKind::Start, "the level has no start").with_advice(
                "label something player, hero, spawn or start; or run {} and add a rule with `is = \"start\"`",
                Setting::StarterRules,
            );
        }
        MazeError::BlockedStart(at) => {
            let coord = bounds.coord([at.row, at.column]);
            let is_solid = |element: &&Element| element.is(Role::Wall) || element.has_lock();
            elements.iter().filter(is_solid).find(|element| element.thing.solid_cells().contains(&coord))
        }
        _ => None,
    };
    let cause = blocker.map(|element| format!(", read from {}", element.thing.title())).unwrap_or_default();
    ParseError::new(ParseErrorKind::Layout, format!("{error}{cause}"))
        .with_remedy("move it in the editor, or mend the rules file")
}
