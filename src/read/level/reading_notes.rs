//! The notes that say what each element was taken as, and what is doubtful.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashSet;

use super::element::{Element, indices_of};
use super::layout::Layout;
use super::map_files::GameMap;
use crate::budget::{Meter, Metered};
use crate::check::words;
use crate::maze::{Goal, Maze, SwitchMode};
use crate::read::builtin::{self, hints};
use crate::read::raw::{Notes, RawLevel, Thing, bytes_of_note};
use crate::read::rules::{Needs, Role, Rule, SwitchesNeeded};
use crate::read::sorted_map::SortedMap;

/// The notes that the maps have so far. In a game, each warning says which map it is about.
pub fn of_maps(maps: &mut [GameMap], layout: &Layout) -> Notes {
    let mut all = Notes::default();
    for (index, map) in maps.iter_mut().enumerate() {
        let mut notes = std::mem::take(&mut map.raw.notes);
        if let Some(frame) = layout.maps.of_game().get(index) {
            notes.warnings.retain(|warning| warning != RawLevel::OF_DEPTHS);
            notes
                .warnings
                .iter_mut()
                .for_each(|warning| warning.insert_str(0, &format!("in {}, ", frame.name)));
        }
        all.append(notes);
    }
    all
}

pub fn write(
    elements: &[Element],
    maze: &Maze,
    format: &str,
    notes: &mut Notes,
    meter: &mut Meter,
) -> Metered<()> {
    let mut groups = SortedMap::<(Option<Role>, String), BTreeMap<String, usize>>::default();
    for element in elements.iter().filter(|element| !matches!(element.role, Some(Role::Floor | Role::Ignore)))
    {
        meter.tick(element.work)?;
        let detail = detail(element);
        *groups.get_or_default((element.role, detail)).entry(element.thing.title()).or_default() +=
            element.thing.count() * element.copies as usize;
        if let Some(mechanic) = hints::not_modelled(&element.thing).filter(|_| element.rule.is_none()) {
            notes
                .warnings
                .push(format!("{} suggests {mechanic}, which is not modelled", element.thing.title()));
        }
        if element.rule.is_none() && hints::suggests_toggling(&element.thing) {
            let title = element.thing.title();
            notes.warnings.push(format!(
                "{title} suggests a switch that toggles; if so, give it a rule with `sets = \"toggle\"`"
            ));
        }
        if element.role.is_none() && element.thing.properties.contains_key(Thing::COLLISION_SHAPE) {
            notes.warnings.push(format!("tiles of {} have collision shapes, but are read as floor; a rule can match `property = {{ \"collision shape\" = true }}`", element.thing.title()));
        }
    }
    let is_odd_floor =
        |element: &Element| element.rule.is_none() && builtin::is_floor_among_walls(&element.thing);
    for index in indices_of(elements, meter, is_odd_floor)? {
        let element = &elements[index];
        notes.warnings.push(format!(
            "{} is read as floor, though it lies in the layer \"{}\"",
            element.thing.title(),
            element.thing.layer
        ));
    }
    let groups = Vec::from_iter(groups);
    let mut exits = BTreeSet::new();
    for ((role, _), titles) in &groups {
        if *role == Some(Role::Exit) {
            exits.extend(titles.keys().map(String::as_str));
        }
    }
    if exits.len() > 1 && elements.iter().any(|element| element.is(Role::Exit) && element.rule.is_none()) {
        notes.warnings.push(format!(
            "{} are all read as exits, and any one of them ends the level",
            words::list(exits)
        ));
    }

    let has_walls = groups.iter().any(|((role, _), _)| *role == Some(Role::Wall));
    for ((role, detail), titles) in groups {
        let titles = titles.into_iter().map(|(title, count)| format!("{title} x {count}"));
        match role {
            Some(role) => notes.taken_as.push(format!(
                "{}{detail}: {}",
                role.name(),
                titles.collect::<Vec<_>>().join(", ")
            )),
            None => notes.not_understood.extend(titles),
        }
    }
    if format != "grid" {
        notes.warnings.extend((!has_walls).then(|| "nothing was read as a wall".into()));
        notes
            .warnings
            .extend((maze.goal() == Goal::Collect).then(|| {
                "nothing was read as an exit, so the goal is to collect a key of every kind".into()
            }));
        notes.warnings.extend((maze.starts.len() > 1).then(|| {
            format!(
                "there are {}, read as walkers who play together",
                words::count(maze.starts.len() as u64, "start")
            )
        }));
        notes
            .assumed
            .push("the level is seen from above, an empty cell is floor, and enemies are no obstacle".into());
    }
    drop_repeats(&mut notes.assumed, meter)?;
    drop_repeats(&mut notes.warnings, meter)
}

fn drop_repeats(notes: &mut Vec<String>, meter: &mut Meter) -> Metered<()> {
    let mut seen = FxHashSet::default();
    for note in std::mem::take(notes) {
        meter.tick(bytes_of_note(&note))?;
        if seen.insert(note.clone()) {
            notes.push(note);
        }
    }
    Ok(())
}

/// What follows an element's role under "read as".
fn detail(element: &Element) -> String {
    let kind = element.kind.as_ref().map(|kind| format!(" {kind}")).unwrap_or_default();
    let mut detail = match element.role {
        Some(Role::Door) if !element.has_lock() => " (open)".into(),
        Some(Role::Door) if element.kind.is_none() && !element.switches.is_empty() => " (by switch)".into(),
        Some(Role::Door) if element.needs == Needs::ONE && element.more_parts.is_empty() => kind,
        Some(Role::Door | Role::Exit) if element.rule.is_some_and(Rule::is_open_while_off) => kind,
        Some(Role::Door | Role::Exit) if element.has_lock() => format!(" (needs {})", lock(element)),
        Some(Role::Key | Role::Switch) => kind,
        _ => String::new(),
    };
    for remark in element.rule.into_iter().flat_map(remarks) {
        detail += &format!(" ({remark})");
    }
    detail
}

fn lock(element: &Element) -> String {
    let first = (element.kind.as_deref().unwrap_or(words::UNNAMED), element.needs);
    let rest = element.more_parts.iter().map(|part| (part.kind.as_str(), part.needs));
    words::list([first].into_iter().chain(rest).map(|(kind, needs)| match needs {
        Needs::ONE => kind.into(),
        Needs::Keys(count) => format!("{count} of {kind}"),
        Needs::All => format!("all of {kind}"),
    }))
}

fn remarks(rule: &Rule) -> impl Iterator<Item = String> {
    let listed = |verb: &str, kinds: String| (!kinds.is_empty()).then(|| format!("{verb} {kinds}"));
    let sets = match rule.switch_mode() {
        SwitchMode::On => None,
        SwitchMode::Off => Some("sets it off".into()),
        SwitchMode::Toggle => Some("toggles".into()),
    };
    let remarks = [
        rule.is_open_while_off().then(|| "open while off".into()),
        (rule.switches == Some(SwitchesNeeded::All)).then(|| "needs all its switches".into()),
        rule.blocks().then(|| "blocks".into()),
        listed("holds", words::list(rule.holds())),
        listed("drops", words::list(rule.drops())),
        sets,
    ];
    remarks.into_iter().flatten()
}
