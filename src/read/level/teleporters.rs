//! Places the teleporters, and makes floor of those whose links are broken.

use rustc_hash::{FxHashMap, FxHashSet};

use super::doors::edge_of;
use super::draft::LevelDraft;
use super::element::{Element, Link};
use crate::budget::Metered;
use crate::maze::{Cell, Position, WORK_PER_ENTRY};
use crate::read::rules::{Role, Rule};
use crate::read::text::{ParseError, ParseErrorKind};

/// A teleporter that leads nowhere loses its role. Returns the place of each broken link, and what is wrong with it.
pub fn place(
    draft: &mut LevelDraft,
    elements: &mut [Element],
) -> Result<Vec<(Option<Position>, String)>, ParseError> {
    if !elements.iter().any(|element| element.is(Role::Teleport)) {
        return Ok(Vec::new());
    }
    let mut broken = Vec::new();
    // A door is no longer a teleporter's lock once that is floor, so one broken link can break another.
    loop {
        for index in 0..elements.len() {
            if let Link::Broken(cause) = std::mem::take(&mut elements[index].link) {
                let element = &elements[index];
                let line = element.rule.map_or(0, |rule| rule.line);
                let message = format!(
                    "the teleporter {} is read as floor, since its target (rule at line {line}) {cause}",
                    element.thing.title()
                );
                draft.account_for(&message)?;
                broken.push((draft.layout.position_of(&element.thing), message));
                for element in elements[index..]
                    .iter_mut()
                    .enumerate()
                    .take_while(|(offset, next)| *offset == 0 || next.locks_teleporter)
                {
                    element.1.role = Some(Role::Floor);
                    element.1.target = None;
                }
            }
        }
        if !break_blocked_links(draft, elements)? {
            break;
        }
    }
    for element in elements.iter_mut().filter(|element| element.is(Role::Teleport)) {
        place_one(draft, element)?;
    }
    Ok(broken)
}

/// Breaks the links that arrive where no walker can be put, and tells whether there were any. Notes the locked
/// teleporters in the draft.
fn break_blocked_links(draft: &mut LevelDraft, elements: &mut [Element]) -> Metered<bool> {
    let mut teleporters = FxHashSet::default();
    let mut blocked = FxHashMap::default();
    for element in elements.iter() {
        let obstacle = match element.role {
            Some(Role::Teleport) => None,
            Some(Role::OneWay) => Some("a one-way cell"),
            Some(Role::Door) if element.has_lock() && edge_of(draft, element).is_none() => {
                Some("a locked door")
            }
            Some(Role::Exit) if element.has_lock() && element.rule.is_some_and(Rule::blocks) => {
                Some("an exit that blocks")
            }
            _ => continue,
        };
        for at in element.coords().iter().filter_map(|&coord| draft.layout.position(element.thing.map, coord))
        {
            draft.meter.tick(WORK_PER_ENTRY)?;
            match obstacle {
                Some(obstacle) => _ = blocked.insert(at, obstacle),
                None => _ = teleporters.insert(at),
            }
        }
    }
    let mut has_broken = false;
    for element in elements.iter_mut().filter(|element| element.has_target_rule()) {
        let target = element.target.and_then(|target| draft.layout.position(target.map, target.coord));
        if let Some(at) = target.filter(|at| !teleporters.contains(at))
            && let Some(obstacle) = blocked.get(&at)
        {
            element.link = Link::Broken(format!("arrives on {obstacle} at {}", draft.layout.maps.locate(at)));
            has_broken = true;
        }
    }
    teleporters.retain(|at| blocked.contains_key(at));
    draft.locked_teleporters = teleporters;
    Ok(has_broken)
}

fn place_one(draft: &mut LevelDraft, element: &mut Element) -> Result<(), ParseError> {
    match element.target.and_then(|target| draft.layout.position(target.map, target.coord)) {
        Some(target) => {
            for at in draft.occupy(element, Role::Teleport)? {
                draft.meter.tick(WORK_PER_ENTRY)?;
                draft.builder.set(at, Cell::Teleporter(target));
            }
        }
        None if element.rule.is_none() => element.lost_role = element.role.take(),
        None => {
            let message = format!("the teleport {} leads to no cell of the level", element.thing.title());
            return Err(ParseError::new(ParseErrorKind::Layout, message)
                .with_remedy("give its rule a `to = [row, column]` inside the level, or a `target`"));
        }
    }
    Ok(())
}
