//! The rules file that an author starts from.

use rustc_hash::FxHashSet;

use super::layout::Places;
use super::leads::LeadFinder;
use super::map_files::{MapFiles, MapId};
use super::quoting::quoted;
use super::starter_text::{Paragraph, StarterText, Topic};
use super::suggest::{self, Labels};
use crate::budget::{Meter, Metered};
use crate::maze::{Position, order};
use crate::read::builtin::{self, hints};
use crate::read::raw::{RawLevel, Thing};
use crate::read::rules::Role;
use crate::read::sorted_map::SortedMap;
use crate::read::text::printable;

/// Longer values of properties are cut, and so are longer lists of them.
const LONGEST_VALUE: usize = 40;
const MOST_PROPERTIES: usize = 8;
const MOST_LIKELY_STARTS: usize = 2;
const WORK_PER_PARAGRAPH: usize = 5000;

/// Things that nothing tells apart.
struct Sort {
    count: usize,
    at: Option<Position>,
    level: String,
}

/// By topic and rule, and then by what tells them apart.
type Sorts = SortedMap<(Topic, String), SortedMap<String, Sort>>;

/// Adds to a starter's text the things of the file that was given, as far as it does not list them yet.
pub fn extend(so_far: &str, files: &mut MapFiles, meter: &mut Meter) -> Metered<String> {
    meter.tick(so_far.len())?;
    meter.reserve(4 * so_far.len())?;
    let mut text = StarterText::parse(so_far);
    let file = files.file_name(0);
    let mut sorts = Sorts::default();
    let mut leads = LeadFinder::default();
    for level in 0..files.files[0].levels.len() {
        let raw = files.files[0].levels[level].take();
        let switches = raw
            .things
            .iter()
            .filter(|thing| !thing.references.is_empty() && builtin::role(thing) == Some(Role::Switch));
        let switched: FxHashSet<&String> = switches.flat_map(|switch| switch.references.ids()).collect();
        for thing in raw.things.iter().filter(|thing| !thing.cells.is_empty()) {
            meter.tick(thing.bytes())?;
            if let Some(lead) = leads.lead(
                thing,
                builtin::role(thing),
                thing.id.as_ref().is_some_and(|id| switched.contains(id)),
                MapId { file: 0, level },
                files,
                meter,
            )? {
                add(
                    &mut sorts,
                    if lead.is_locked { Topic::LockedLink } else { Topic::Link },
                    lead.rule,
                    thing,
                    &raw,
                );
            }
        }
        files.files[0].levels[level] = raw;
    }
    let raw_levels = &files.files[0].levels;
    let mut labels = Labels::default();
    for thing in raw_levels.iter().flat_map(|raw| &raw.things) {
        meter.tick(2 * thing.bytes())?;
        labels.add(thing, builtin::role(thing), false);
    }
    for raw in raw_levels {
        for thing in raw.things.iter().filter(|thing| !thing.cells.is_empty()) {
            meter.tick(4 * thing.bytes())?;
            let (topic, rule) = reading(thing, &labels, raw, &file);
            if topic == Topic::Read(Role::Start) {
                text.add_start(quoted(if thing.level.is_empty() { &file } else { &thing.level }));
            }
            add(&mut sorts, topic, rule, thing, raw);
        }
    }
    let has_exit = text.has(Topic::Read(Role::Exit)) || sorts.any_key(|key| key.0 == Topic::Read(Role::Exit));
    for (topic, is_there) in [(Topic::Start, text.has_start()), (Topic::Exit, has_exit)] {
        if is_there {
            text.settle(topic);
        } else if let Some(raw) = raw_levels.first().filter(|_| !text.has(topic)) {
            suggest_missing(&mut sorts, topic, raw, &file, &labels, meter)?;
        }
    }
    for ((topic, rule), sorts) in sorts {
        meter.tick(WORK_PER_PARAGRAPH)?;
        let mut sorts = Vec::from_iter(sorts);
        order::sort_by_key(&mut sorts, |sort| usize::MAX - sort.1.count);
        let samples = sorts.into_iter().take(4).map(|(marks, sort)| sample(&marks, &sort, &file)).collect();
        text.add(Paragraph { topic, samples, rule });
    }
    Ok(text.text())
}

fn reading(thing: &Thing, labels: &Labels, raw: &RawLevel, file: &str) -> (Topic, String) {
    let rule = |role| {
        let matcher = labels.general(thing).or_else(|| suggest::by_tiles(&[thing]));
        suggest::rule(&matcher.unwrap_or_else(|| place(thing, raw, file)), role, &[])
    };
    match (builtin::role(thing), hints::role_by_picture(thing)) {
        (None | Some(Role::Floor), Some((role, pattern))) if role != Role::Floor => {
            let matcher = format!("property = {{ {} = {} }}", quoted(Thing::TILE_IMAGE), quoted(&pattern));
            (Topic::Pictured, suggest::rule(&matcher, role, &[]))
        }
        (Some(role), _) => (Topic::of(role), rule(role)),
        (None, _) if let Some((role, name)) = hints::role_by_property_name(thing) => (
            Topic::Pictured,
            rule(role)
                + &suggest::kind_from(thing, role, name)
                    .map(|field| format!("\n{field}"))
                    .unwrap_or_default(),
        ),
        (None, _) if hints::is_no_obstacle(thing) => (Topic::Harmless, rule(Role::Floor)),
        (None, _) => (Topic::Unknown, rule(Role::Floor)),
    }
}

fn place(thing: &Thing, raw: &RawLevel, file: &str) -> String {
    Places::of(raw, file).matcher(thing.first_cell())
}

fn suggest_missing(
    sorts: &mut Sorts,
    topic: Topic,
    raw: &RawLevel,
    file: &str,
    labels: &Labels,
    meter: &mut Meter,
) -> Metered<()> {
    let is_start = topic == Topic::Start;
    let mut ranked = Vec::new();
    for thing in raw.things.iter().filter(|thing| !thing.cells.is_empty()) {
        meter.tick(2 * thing.bytes())?;
        let rank = if is_start { hints::rank_as_start(thing) } else { hints::rank_as_exit(thing) };
        ranked.extend(rank.filter(|_| builtin::role(thing).is_none()).map(|rank| (rank, thing)));
    }
    order::sort_by_key(&mut ranked, |candidate| candidate.0);
    let role = if is_start { Role::Start } else { Role::Exit };
    for (_, thing) in ranked.into_iter().take(if is_start { MOST_LIKELY_STARTS } else { 1 }) {
        let is_alone =
            raw.things.iter().filter(|other| other.labels_or_layer() == thing.labels_or_layer()).count() == 1;
        let matcher = labels
            .general(thing)
            .filter(|_| is_alone || !is_start)
            .unwrap_or_else(|| place(thing, raw, file));
        add(sorts, topic, suggest::rule(&matcher, role, &[]), thing, raw);
    }
    if is_start {
        let area = raw.areas.first().copied().unwrap_or(raw.bounds());
        let (height, width) = area.size().unwrap_or_default();
        let matcher = Places::of(raw, file).matcher(area.coord([height / 2, width / 2]));
        let sort = Sort { count: 1, at: None, level: String::new() };
        let marks = "a cell, as [row, column], that only the game's code knows".into();
        sorts.get_or_default((topic, suggest::rule(&matcher, role, &[]))).get_or_insert_with(marks, || sort);
    }
    Ok(())
}

fn add(sorts: &mut Sorts, topic: Topic, rule: String, thing: &Thing, raw: &RawLevel) {
    let sort = || {
        let level = raw.area_names.iter().position(|name| *name == thing.level);
        let area = level.map_or_else(|| raw.bounds(), |level| raw.areas[level]);
        Sort { count: 0, at: area.position(thing.first_cell()), level: thing.level.clone() }
    };
    sorts.get_or_default((topic, rule)).get_or_insert_with(marks(thing), sort).count += thing.count();
}

fn sample(marks: &str, Sort { count, at, level }: &Sort, file: &str) -> String {
    let at = at.map(|at| format!(", as at {at}")).unwrap_or_default();
    let within = |name: &str| {
        if name.is_empty() { String::new() } else { format!(" in {}", printable(name).replace(" - ", " ")) }
    };
    format!("{marks} - {count}{}{at}{}", within(file), within(level))
}

/// All that tells a thing from others, on one line.
fn marks(thing: &Thing) -> String {
    let mut marks: Vec<String> = thing.symbol.iter().map(|symbol| quoted(&symbol.to_string())).collect();
    marks.extend(thing.labels.iter().map(|label| quoted(label)));
    marks.extend((!thing.layer.is_empty()).then(|| format!("layer = {}", quoted(&thing.layer))));
    marks.extend(thing.value.map(|value| format!("value = {value}")));
    marks.extend(thing.gid.map(|gid| format!("gid = {gid} ({})", thing.tile_name)));
    let property = |(name, value): (&String, &String)| {
        let cut: String = value.chars().take(LONGEST_VALUE).collect();
        format!("{} = {}", quoted(name), quoted(&if cut.len() < value.len() { cut + "*" } else { cut }))
    };
    let properties: Vec<String> = thing.properties.iter().take(MOST_PROPERTIES).map(property).collect();
    marks.extend((!properties.is_empty()).then(|| format!("property = {{ {} }}", properties.join(", "))));
    printable(&marks.join(", ")).into()
}
