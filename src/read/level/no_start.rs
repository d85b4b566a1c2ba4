//! What to suggest for a level that has no start, as many have whose game places the player in code.

use super::draft::LevelDraft;
use super::element::Element;
use super::map_files::GameMap;
use super::quoting::quoted;
use super::suggest::{self, Labels};
use crate::budget::Metered;
use crate::maze::order;
use crate::read::builtin::hints;
use crate::read::rules::Role;
use crate::read::text::{ParseError, ParseErrorKind, printable};
use crate::setting::Setting;

const MOST_CANDIDATES: usize = 3;

/// `other` is a later map of the game that has a start.
pub fn error(draft: &mut LevelDraft, elements: &[Element], other: Option<&GameMap>) -> Metered<ParseError> {
    let error = ParseError::new(ParseErrorKind::Start, "the level has no start");
    if let Some(map) = other {
        let name = map.raw.area_names.first().unwrap_or(&map.file_name);
        let remedy = format!(
            "if the game begins in {}, put this at the top of the rules file:\nfirst_map = {}",
            printable(name),
            quoted(name)
        );
        return Ok(error.with_remedy(remedy));
    }
    let layout = draft.layout;
    let labels = Labels::of(elements, draft.meter)?;
    let mut ranked = Vec::new();
    for element in elements
        .iter()
        .filter(|element| element.thing.map == 0 && element.rule.is_none() && element.role.is_none())
    {
        draft.meter.tick(element.work)?;
        let thing = &element.thing;
        if let (Some(rank), Some(at)) = (hints::rank_as_start(thing), layout.position_of(thing))
            && !draft.builder.is_wall(at)
        {
            ranked.push((rank, thing, at));
        }
    }
    order::sort_by_key(&mut ranked, |candidate| candidate.0);
    let mut rules = String::new();
    for &(_, thing, at) in ranked.iter().take(MOST_CANDIDATES) {
        let is_alone =
            elements.iter().filter(|other| other.thing.labels_or_layer() == thing.labels_or_layer()).count()
                == 1;
        let matcher = labels
            .general(thing)
            .filter(|_| is_alone)
            .unwrap_or_else(|| layout.matcher(0, thing.first_cell()));
        let title = printable(&thing.title()).replace("{}", "{ }");
        rules += &format!(
            "\n# {title} at {}\n{}",
            layout.maps.locate(at),
            suggest::rule(&matcher, Role::Start, &[])
        );
    }
    if let Some(coord) = draft.free_cell()? {
        rules += &format!(
            "\n# any cell, as [row, column]\n{}",
            suggest::rule(&layout.matcher(0, coord), Role::Start, &[])
        );
    }
    let advice = "label something player, hero, spawn or start; or add one of these rules to the rules file, which {} writes:";
    Ok(error.with_advice(format!("{advice}{rules}"), Setting::StarterRules))
}
