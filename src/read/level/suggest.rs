//! Rules for a user to paste, as TOML.

use rustc_hash::FxHashMap;

use super::element::Element;
use crate::budget::{Meter, Metered};
use crate::maze::Position;
use crate::read::raw::{Area, Thing};
use crate::read::rules::Role;

/// JSON's strings are TOML's too, and stay on one line.
pub fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace('\u{7F}', "\\u007f")
}

/// `matcher` is the inside of `match`, and `fields` are whole lines.
pub fn rule(matcher: &str, role: Role, fields: &[String]) -> String {
    let head = format!("[[rule]]\nmatch = {{ {matcher} }}\nis = \"{}\"", role.name());
    fields.iter().fold(head, |text, field| text + "\n" + field)
}

pub fn place(at: Position) -> String {
    format!("at = {at}")
}

/// Which labels are on things of one role only, so that a rule for the label changes no other reading.
#[derive(Default)]
pub struct Labels<'a> {
    roles: FxHashMap<&'a str, Option<Option<Role>>>,
}

impl<'a> Labels<'a> {
    pub fn add(&mut self, thing: &'a Thing, role: Option<Role>) {
        for label in thing.labels_or_layer() {
            let known = self.roles.entry(label).or_insert(Some(role));
            *known = known.filter(|&known| known == role);
        }
    }

    /// Of the things that no rule has matched, since a rule that is added comes last.
    pub fn of(elements: &'a [Element], meter: &mut Meter) -> Metered<Self> {
        let mut labels = Self::default();
        for element in elements.iter().filter(|element| element.rule.is_none()) {
            meter.tick(element.work)?;
            labels.add(&element.thing, element.role);
        }
        Ok(labels)
    }

    /// A `match` for a thing and its like, if a label or a value sets them apart.
    pub fn general(&self, thing: &Thing) -> Option<String> {
        let is_distinct =
            |label: &&String| !label.is_empty() && self.roles.get(label.as_str()) != Some(&None);
        match (thing.symbol, thing.value) {
            (Some(symbol), _) => Some(format!("char = {}", quoted(&symbol.to_string()))),
            (_, Some(value)) if thing.labels.is_empty() => {
                Some(format!("layer = {}, value = {value}", quoted(&thing.layer)))
            }
            _ => thing
                .labels_or_layer()
                .iter()
                .rfind(is_distinct)
                .map(|label| format!("label = {}", quoted(label))),
        }
    }

    /// A `match` for some things of one title.
    pub fn matcher(&self, things: &[&Thing], bounds: Area) -> String {
        let by_place = || place(bounds.position(things[0].first_cell()).unwrap_or((0, 0).into()));
        self.general(things[0]).or_else(|| by_tiles(things)).unwrap_or_else(by_place)
    }
}

/// A `match` for some tiles of one layer.
pub fn by_tiles(things: &[&Thing]) -> Option<String> {
    let mut gids: Vec<u32> = things.iter().map(|thing| thing.gid).collect::<Option<_>>()?;
    gids.sort_unstable();
    gids.dedup();
    let gids = if let [gid] = gids[..] { gid.to_string() } else { format!("{gids:?}") };
    Some(format!("layer = {}, gid = {gids}", quoted(&things[0].layer)))
}
