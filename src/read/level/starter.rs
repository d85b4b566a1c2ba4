//! The rules file that an author starts from.

use std::borrow::Cow;
use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::suggest::{self, Labels, quoted};
use crate::budget::{Meter, Metered};
use crate::maze::Position;
use crate::read::builtin;
use crate::read::raw::{Area, RawLevel, Thing};
use crate::read::rules::Role;
use crate::read::sorted_map::SortedMap;
use crate::read::text::printable;

const HEAD: &str = r#"# What the symbols and labels of these levels mean. Each thing takes the first rule that matches it,
# and the built-in reading if none does. To change a reading, take the `# ` off its three lines and edit `is`:
# floor, wall, start, exit, key, door, switch, treasure, one-way, teleport or ignore.
# Above each rule stands what it matches. To match only some of that, add a `gid` or a `property` to `match`.

# spend = []             # the kinds of key that doors use up: ["*"] for all, [] for none
# allow = []             # findings that are intended, such as "unused-key"
# deny = ["uncertain"]   # findings that are errors

## A start that only the game's code knows:
# [[rule]]
# match = { at = [0, 0] }
# is = "start"
"#;
/// Longer values of properties are cut.
const LONGEST_VALUE: usize = 40;
const WORK_PER_LINE: usize = 500;

/// Things that nothing tells apart.
struct Sort {
    count: usize,
    at: Option<Position>,
    level: String,
}

/// A commented rule, and all the text between it and the one before.
struct Section<'a> {
    above: Cow<'a, str>,
    rule: Cow<'a, str>,
}

/// The last has no rule.
fn sections(text: &str) -> impl Iterator<Item = Section<'_>> {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let text = rest?;
        let (above, below) = text.split_at(text.find("# [[rule]]\n").unwrap_or(text.len()));
        let (rule, after) = below.split_at(below.split_inclusive('\n').take(3).map(str::len).sum());
        rest = (!rule.is_empty()).then_some(after);
        Some(Section { above: above.into(), rule: rule.into() })
    })
}

/// Adds to a starter's text the things of a file's levels that it does not list yet.
pub fn extend(so_far: &str, file: &str, raw_levels: &[RawLevel], meter: &mut Meter) -> Metered<String> {
    // The caller's text, the new one, and the index.
    meter.reserve(4 * so_far.len())?;
    let mut all = Vec::new();
    let mut by_rule = FxHashMap::default();
    for section in sections(if so_far.is_empty() { HEAD } else { so_far }) {
        meter.tick(section.above.len())?;
        by_rule.entry(section.rule.clone()).or_insert(all.len());
        all.push(section);
    }
    for ((role, matcher), sorts) in sorts_by_rule(raw_levels, meter)? {
        let rule = suggest::rule(&matcher, role.unwrap_or(Role::Floor), &[]).replace('\n', "\n# ");
        let index = *by_rule.entry(format!("# {rule}\n").into()).or_insert_with_key(|rule| {
            let reading = role.map_or("Not understood".into(), |role| format!("Read as {}", role.name()));
            all.push(Section { above: format!("\n## {reading}:\n").into(), rule: rule.clone() });
            all.len() - 1
        });
        let lines = new_lines(&all[index].above, sorts, file, meter)?;
        meter.reserve(3 * (rule.len() + lines.len()))?;
        all[index].above.to_mut().push_str(&lines);
    }
    let mut text = String::new();
    for section in &all {
        text += &section.above;
        text += &section.rule;
    }
    Ok(text)
}

/// A line for each sort that the last paragraph above a rule does not list.
fn new_lines(above: &str, sorts: SortedMap<String, Sort>, file: &str, meter: &mut Meter) -> Metered<String> {
    meter.tick(above.len())?;
    let mut listed = BTreeSet::new();
    listed.extend(above.rsplit("\n\n").next().unwrap_or_default().lines());
    let mut lines = String::new();
    for (marks, Sort { count, at, level }) in sorts {
        meter.tick(WORK_PER_LINE + marks.len())?;
        let opening = format!("##   {marks} - ");
        if !listed.range(opening.as_str()..).next().is_some_and(|line| line.starts_with(&opening)) {
            let at = at.map(|at| format!(", as at {at}")).unwrap_or_default();
            let names = [file, &level].into_iter().filter(|name| !name.is_empty());
            let place: String = names.map(|name| format!(" in {}", printable(name))).collect();
            lines += &format!("{opening}{count}{place}{at}\n");
        }
    }
    Ok(lines)
}

type SortsByRule = SortedMap<(Option<Role>, String), SortedMap<String, Sort>>;

fn sorts_by_rule(raw_levels: &[RawLevel], meter: &mut Meter) -> Metered<SortsByRule> {
    let mut labels = Labels::default();
    let mut found = SortsByRule::default();
    for thing in raw_levels.iter().flat_map(|raw| &raw.things) {
        meter.tick(2 * thing.bytes())?;
        labels.add(thing, builtin::role(thing));
    }
    for raw in raw_levels {
        let bounds = raw.bounds();
        for thing in raw.things.iter().filter(|thing| !thing.cells.is_empty()) {
            meter.tick(2 * thing.bytes())?;
            let sorts = found.get_or_default((builtin::role(thing), labels.matcher(&[thing], bounds)));
            sorts.get_or_insert_with(marks(thing), || sort(thing, bounds)).count += thing.count();
        }
    }
    Ok(found)
}

fn sort(thing: &Thing, bounds: Area) -> Sort {
    Sort { count: 0, at: bounds.position(thing.first_cell()), level: thing.level.clone() }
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
    let properties: Vec<String> = thing.properties.iter().map(property).collect();
    marks.extend((!properties.is_empty()).then(|| format!("property = {{ {} }}", properties.join(", "))));
    printable(&marks.join(", ")).into()
}
