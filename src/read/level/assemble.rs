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
use crate::read::rules::{Role, RulesInForce};
use crate::read::text::{ParseError, ParseErrorKind};
use crate::setting::Setting;

/// What a cell that holds more than ground takes in the tables here and in the maze, while they grow.
const BYTES_PER_PLACED_CELL: usize = 288;
/// The same for a door or an exit, whose lock is kept by cell.
const BYTES_PER_LOCKED_CELL: usize = 448;
/// What a key, or a part of a lock, takes in a list that grows by doubling.
const BYTES_PER_ITEM: usize = 32;
/// The most keys for which those of a level that have a `count` may stand.
const MOST_COUNTED_KEYS: usize = 1 << 22;

pub fn level(
    mut raw: RawLevel,
    rules: RulesInForce,
    usage: &mut RuleUsage,
    meter: &mut Meter,
) -> Result<Level, ParseError> {
    let prefix = raw.name.as_ref().map(|name| format!("level \"{name}\": ")).unwrap_or_default();
    let (maze, guesses) = read(&mut raw, rules, usage, meter).map_err(|error| error.prefixed(&prefix))?;
    Ok(Level { maze, name: raw.name, format: raw.format, notes: raw.notes, guesses: Box::new(guesses) })
}

fn read(
    raw: &mut RawLevel,
    rules: RulesInForce,
    usage: &mut RuleUsage,
    meter: &mut Meter,
) -> Result<(Maze, Guesses), ParseError> {
    let bounds = raw.bounds();
    bounds.size()?;
    let mut elements = interpret::elements(raw, rules, usage, meter)?;
    context::revise(&mut elements, &mut raw.notes, meter)?;
    links::follow(&mut elements, &mut raw.notes, meter)?;
    links::settle_locks(&mut elements, &mut raw.notes, meter)?;
    reserve_cells(&elements, meter)?;
    let mut draft = LevelDraft::new(bounds, &mut raw.notes, meter)?;
    ground::lay_areas(&mut draft, &raw.areas, &raw.area_names)?;
    ground::lay_walls(&mut draft, &elements)?;
    draft.number_keys(&elements)?;
    let wiring = doors::place_locks(&mut draft, &elements)?;
    placing::place_rest(&mut draft, &mut elements, &wiring)?;
    draft.spend(rules.all.spend.as_deref().unwrap_or_default())?;
    usage.kinds.extend(draft.kind_names());
    let mut maze = draft.finish()?.map_err(|error| explained(&error, &elements, bounds))?;
    // A teleporter or a switch may have lost its role since the walls were laid.
    let occupied = ground::occupied(&elements, meter)?;
    let guesses = doubts::guesses(&elements, &maze, bounds, &occupied, &mut raw.notes, meter)?;
    for obstacle in &guesses.obstacles {
        meter.grow(&mut maze.unknown_cells, obstacle.cells.len())?;
        maze.unknown_cells.extend(&obstacle.cells);
    }
    reading_notes::write(&elements, &maze, raw, meter)?;
    Ok((maze, guesses))
}

/// Puts on the account what the cells of all that is more than ground will take.
fn reserve_cells(elements: &[Element], meter: &mut Meter) -> Result<(), ParseError> {
    let mut counted_keys = 0usize;
    for element in elements.iter().filter(|element| element.role.is_some_and(Role::is_active)) {
        meter.tick(element.work)?;
        let cells = element.coords().len();
        let copies = element.copies as usize;
        if copies > 1 {
            counted_keys = counted_keys.saturating_add(cells.saturating_mul(copies));
        }
        if counted_keys > MOST_COUNTED_KEYS {
            let message = format!(
                "with the `count` of {}, the level's keys stand for more than the limit of 2^22 ({MOST_COUNTED_KEYS})",
                element.called()
            );
            return Err(ParseError::new(ParseErrorKind::Limit, message).with_remedy("lower the count"));
        }
        let takes_lock = element.role.is_some_and(Role::takes_lock);
        let base = if takes_lock { BYTES_PER_LOCKED_CELL } else { BYTES_PER_PLACED_CELL };
        let items = element.more_parts.len() + element.held_kinds().count() + copies.saturating_sub(1);
        meter.reserve(cells.saturating_mul(base + items.saturating_mul(BYTES_PER_ITEM)))?;
    }
    Ok(())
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
