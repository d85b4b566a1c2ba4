//! Rules for a user to paste, as TOML.

use rustc_hash::FxHashMap;

use super::element::Element;
use super::layout::Layout;
use super::quoting::quoted;
use crate::budget::{Meter, Metered};
use crate::check::words::UNNAMED;
use crate::read::builtin::{self, hints};
use crate::read::raw::Thing;
use crate::read::rules::{Role, folded};

/// `matcher` is the inside of `match`, and `fields` are whole lines.
pub fn rule(matcher: &str, role: Role, fields: &[String]) -> String {
    let head = format!("[[rule]]\nmatch = {{ {matcher} }}\nis = \"{}\"", role.name());
    fields.iter().fold(head, |text, field| text + "\n" + field)
}

pub fn kind_field(kind: Option<&str>) -> String {
    format!("kind = {}", quoted(kind.unwrap_or(UNNAMED)))
}

/// The field that takes the kind of a key or a door from a property, if its value can be one.
pub fn kind_from(thing: &Thing, role: Role, name: &str) -> Option<String> {
    let value = &thing.properties[name];
    let is_kind =
        matches!(role, Role::Key | Role::Door | Role::Switch) && !value.is_empty() && value != "true";
    is_kind.then(|| format!("kind_from = {}", quoted(name)))
}

/// Which labels are on things of one role only, so that a rule for the label changes no other reading.
#[derive(Default)]
pub struct Labels {
    /// In lower case, as rules compare them. Each with whether it is locked; `None` if they differ.
    roles: FxHashMap<String, Option<(Option<Role>, bool)>>,
}

impl Labels {
    pub fn add(&mut self, thing: &Thing, role: Option<Role>, is_locked: bool) {
        let role = (role, is_locked);
        for label in thing.labels_or_layer() {
            let known = self.roles.entry(folded(label)).or_insert(Some(role));
            *known = known.filter(|&known| known == role);
        }
    }

    /// Of the things that no rule has matched, since a rule that is added comes last.
    pub fn of(elements: &[Element], meter: &mut Meter) -> Metered<Self> {
        let mut labels = Self::default();
        for element in elements.iter().filter(|element| element.rule.is_none()) {
            meter.tick(element.work)?;
            labels.add(&element.thing, element.role, element.has_lock());
        }
        Ok(labels)
    }

    /// A `match` for a thing and its like, if a label or a value sets them apart.
    pub fn general(&self, thing: &Thing) -> Option<String> {
        let is_distinct =
            |label: &&String| !label.is_empty() && self.roles.get(&folded(label)) != Some(&None);
        match (thing.symbol, thing.value) {
            (Some(symbol), _) => Some(format!("char = {}", quoted(&symbol.to_string()))),
            (_, Some(value)) if thing.labels.is_empty() => {
                Some(format!("layer = {}, value = {value}", quoted(&thing.layer)))
            }
            _ if let Some((_, name)) = hints::role_by_property_name(thing) => Some(by_property(name, thing)),
            _ => thing
                .labels_or_layer()
                .iter()
                .rfind(is_distinct)
                .map(|label| format!("label = {}", quoted(label))),
        }
    }

    /// A `match` for some things of one title.
    pub fn matcher(&self, things: &[&Thing], layout: &Layout) -> String {
        let by_place = || layout.matcher(things[0].map, things[0].first_cell());
        self.general(things[0]).or_else(|| by_tiles_of_map(things, layout)).unwrap_or_else(by_place)
    }
}

/// A `match` for the things that have a property, and its value too if that is true or false.
fn by_property(name: &str, thing: &Thing) -> String {
    let value = Some(&*thing.properties[name]).filter(|value| builtin::truth(value).is_some());
    format!("property = {{ {} = {} }}", quoted(name), quoted(value.unwrap_or("*")))
}

/// The same as [`by_tiles`], for those that lie on the first one's map.
pub fn by_tiles_of_map(things: &[&Thing], layout: &Layout) -> Option<String> {
    let map = things[0].map;
    let on_map: Vec<&Thing> = things.iter().copied().filter(|thing| thing.map == map).collect();
    Some(by_tiles(&on_map)? + layout.scope_in_game(map))
}

/// A `match` for some tiles of one layer.
pub fn by_tiles(things: &[&Thing]) -> Option<String> {
    let mut gids: Vec<u32> = things.iter().map(|thing| thing.gid).collect::<Option<_>>()?;
    gids.sort_unstable();
    gids.dedup();
    let gids = if let [gid] = gids[..] { gid.to_string() } else { format!("{gids:?}") };
    Some(format!("layer = {}, gid = {gids}", quoted(&things[0].layer)))
}
