//! Places all but the ground, the teleporters, the doors and the exits.

use super::doors::Wiring;
use super::draft::LevelDraft;
use super::element::Element;
use crate::budget::Metered;
use crate::check::words::UNNAMED;
use crate::maze::{Cell, Direction, Kind, SwitchMode, WORK_PER_ENTRY};
use crate::read::rules::{Role, Rule};
use crate::read::text::ParseError;

/// In a list that grows by doubling.
const BYTES_PER_SWITCH: usize = 32;

/// A switch that sets nothing loses its role.
pub fn place_rest(
    draft: &mut LevelDraft,
    elements: &mut [Element],
    wiring: &Wiring,
) -> Result<(), ParseError> {
    // What fills a cell comes before what lies on top of it.
    for element in elements.iter().filter(|element| element.is(Role::OneWay)) {
        one_way(draft, element)?;
    }
    for (index, element) in elements.iter_mut().enumerate() {
        match element.role {
            Some(Role::Key) => key(draft, element)?,
            Some(Role::Switch) => switch(draft, element, index, wiring)?,
            Some(Role::Treasure) => {
                for at in draft.occupy(element, Role::Treasure)? {
                    draft.meter.tick(WORK_PER_ENTRY)?;
                    draft.builder.add_treasure(at);
                }
            }
            Some(Role::Start) => start(draft, element)?,
            _ => {}
        }
    }
    Ok(())
}

fn start(draft: &mut LevelDraft, element: &Element) -> Result<(), ParseError> {
    for at in draft.positions(element)? {
        draft.builder.start(at);
        draft.has_start = true;
        // A key would make an opening, and hide the fault.
        let is_in_wall = draft.builder.is_wall(at);
        for name in element.held_kinds().filter(|_| !is_in_wall) {
            draft.meter.tick(WORK_PER_ENTRY + name.len())?;
            let kind = draft.kind(&name)?;
            draft.builder.add_key(at, kind, &[]);
        }
    }
    Ok(())
}

fn one_way(draft: &mut LevelDraft, element: &Element) -> Result<(), ParseError> {
    let content = direction(draft, element)?.map_or(Cell::Floor, Cell::OneWay);
    for at in draft.occupy(element, Role::OneWay)? {
        draft.builder.set(at, content);
    }
    Ok(())
}

/// The way through a one-way cell.
fn direction(draft: &mut LevelDraft, element: &Element) -> Metered<Option<Direction>> {
    let Some((rule, given)) = element.rule.and_then(|rule| Some((rule, rule.direction()?))) else {
        return Ok(None);
    };
    let title = element.thing.title();
    let turned = element.thing.orientation.of(given);
    if given == turned || rule.matcher.at.is_some() {
        Ok(Some(given))
    } else if rule.matcher.names_picture(&element.thing) {
        draft.notes.assumed.push(format!("where {title} is flipped or rotated, its direction turns with it"));
        Ok(Some(turned))
    } else {
        draft.warn(format!(
            "{title} is flipped or rotated, but keeps the direction of the rule at line {}; match it by `gid` to turn that too",
            rule.line
        ))?;
        Ok(Some(given))
    }
}

fn key(draft: &mut LevelDraft, element: &Element) -> Result<(), ParseError> {
    let kind = draft.kind(element.kind.as_deref().unwrap_or(UNNAMED))?;
    let named = draft.kinds_named(element.rule.into_iter().flat_map(Rule::drops))?;
    let drops: Vec<Kind> = (named & draft.key_kinds).iter().collect();
    for at in draft.occupy(element, Role::Key)? {
        for _ in 0..element.copies {
            draft.meter.tick(WORK_PER_ENTRY)?;
            draft.builder.add_key(at, kind, &drops);
        }
    }
    Ok(())
}

fn switch(
    draft: &mut LevelDraft,
    element: &mut Element,
    index: usize,
    wiring: &Wiring,
) -> Result<(), ParseError> {
    let mut kinds = wiring.by_switch.get(&index).cloned().unwrap_or_default();
    let named = element.kind.as_deref().or(element.rule.map(|_| UNNAMED));
    if let Some(name) =
        named.filter(|_| !wiring.linked.contains(&index) || element.rule.and_then(Rule::kind).is_some())
    {
        kinds.push(draft.kind(name)?);
    }
    let given = element.rule.map_or(SwitchMode::On, Rule::switch_mode);
    for at in draft.positions(element)? {
        let mode = if draft.builder.is_wall(at) { SwitchMode::On } else { given };
        if mode != given {
            let title = element.thing.title();
            let at = draft.layout.maps.locate(at);
            draft.warn(format!("the switch {title} at {at} is in a wall, where it only sets its kind on"))?;
        }
        draft.meter.tick(4 * (1 + kinds.len()))?;
        draft.meter.reserve(kinds.len() * BYTES_PER_SWITCH)?;
        for &kind in &kinds {
            draft.builder.add_switch(at, kind, mode);
        }
    }
    if kinds.is_empty() {
        element.lost_role = element.role.take();
    }
    Ok(())
}
