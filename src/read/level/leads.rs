//! *Leads*: things whose properties name another map, and the rules that would join the two.

use rustc_hash::FxHashSet;

use super::map_files::{MapFiles, MapId, NamedIn, NoMap};
use super::quoting::quoted;
use super::suggest::{self, kind_field};
use crate::budget::{Meter, Metered};
use crate::maze::order;
use crate::read::builtin::{self, Purpose, hints};
use crate::read::raw::{RawLevel, Thing};
use crate::read::rules::{Role, folded};

/// No more names are looked for than this, from one file.
const MOST_NAMES: usize = 200;
const LONGEST_NAME: usize = 200;

pub struct Lead {
    /// The other map, as its property names it.
    pub map: String,
    pub property: String,

    pub rule: String,
    pub is_locked: bool,
}

/// What keeps a thing locked once it is a teleporter: a condition of `match`, and fields of the rule.
#[derive(Default)]
struct KeptLock<'t> {
    label: Option<&'t String>,
    property: Option<String>,
    fields: Vec<String>,
}

#[derive(Default)]
pub struct LeadFinder {
    /// The titles and properties that have given a lead, and the values that have not.
    found: FxHashSet<(String, String)>,
    idle: FxHashSet<(MapId, String)>,
}

impl LeadFinder {
    pub fn lead(
        &mut self,
        thing: &Thing,
        role: Option<Role>,
        has_switches: bool,
        from: MapId,
        files: &mut MapFiles,
        meter: &mut Meter,
    ) -> Metered<Option<Lead>> {
        if !matches!(role, None | Some(Role::Exit | Role::Door | Role::Teleport)) || thing.symbol.is_some() {
            return Ok(None);
        }
        let name = Some(("name", &thing.name))
            .filter(|_| !thing.class.is_empty() && !thing.properties.contains_key("name"));
        let named =
            thing.referred_levels.iter().chain(&thing.properties).map(|(name, value)| (name.as_str(), value));
        // Beside a property "map", an entrance that shares a map's name is only an entrance.
        let is_plain = |property: &str, value: &str| {
            hints::speaks_of_a_map(property) && hints::may_name_a_map(thing, role, property, value)
        };
        meter.tick(100 * thing.properties.len())?;
        let has_plain = named.clone().any(|(property, value)| is_plain(property, value));
        for (property, value) in
            named.chain(name).filter(|(property, _)| !has_plain || hints::speaks_of_a_map(property))
        {
            meter.tick(100)?;

            let is_likely =
                value.len() <= LONGEST_NAME && hints::may_name_a_map(thing, role, property, value);
            if !is_likely {
                continue;
            }
            let lock = kept_lock(thing, role, has_switches, value);
            let key = (thing.labels_or_layer()[0].clone() + &lock.fields.concat(), property.to_owned());
            if self.found.contains(&key)
                || self.idle.contains(&(from, value.clone()))
                || self.idle.len() > MOST_NAMES
            {
                continue;
            }
            match other_map(property, value, from, files, meter)? {
                Some((id, place)) => {
                    self.found.insert(key);
                    let other =
                        id.filter(|_| !thing.referred_levels.contains_key(property)).map(|id| files.raw(id));
                    return Ok(Some(lead_to(other, &place, lock, thing, (property, value), meter)?));
                }
                None => _ = self.idle.insert((from, value.clone())),
            }
        }
        Ok(None)
    }
}

/// The map that a value names, unless that is the thing's own, and the field of a `target` that names it.
fn other_map(
    property: &str,
    value: &str,
    from: MapId,
    files: &mut MapFiles,
    meter: &mut Meter,
) -> Metered<Option<(Option<MapId>, String)>> {
    if let Some(id) = files.level_named(from.file, value, meter)? {
        return Ok(
            (id != from).then(|| (Some(id), format!("level = {}", quoted(&format!("{{{property}}}")))))
        );
    }
    if files.raw(from).other_levels.iter().any(|name| name == value) {
        return Ok(Some((None, format!("level = {}", quoted(&format!("{{{property}}}"))))));
    }
    // Some games keep each map in a folder of its name.
    for template in ["*", "../*/*"] {
        let place = format!("file = {}", quoted(&template.replace('*', &format!("{{{property}}}"))));
        match files.find(Some(&template.replace('*', value)), None, from, NamedIn::Property, meter) {
            Ok(id) => return Ok((id != from).then_some((Some(id), place))),
            Err(NoMap::Unreadable(_, error)) if let Some(reason) = error.stop_reason() => return Err(reason),
            // It may be a grid that has no rules yet, or no level at all.
            Err(NoMap::Unreadable(path, _) | NoMap::Tie(_, path))
                if path.extension() == files.files[from.file].path.extension() =>
            {
                return Ok(Some((None, place)));
            }
            Err(_) => {}
        }
    }
    Ok(None)
}

fn kept_lock<'t>(thing: &'t Thing, role: Option<Role>, has_switches: bool, map: &str) -> KeptLock<'t> {
    let mut lock = KeptLock {
        fields: Vec::from_iter(has_switches.then(|| "switches = \"any\"".into())),
        ..KeptLock::default()
    };
    let is_door = role == Some(Role::Door);
    let is_marked = if is_door { builtin::is_locked(thing) } else { Some(builtin::is_locked_exit(thing)) };
    let with_purpose = |purpose| {
        thing.properties.iter().find(|(name, value)| {
            builtin::purpose(thing, name) == Some(purpose)
                && builtin::truth(value) != Some(false)
                && !value.is_empty()
        })
    };
    let naming = [Purpose::Asks, Purpose::Names]
        .into_iter()
        .find_map(with_purpose)
        .filter(|_| builtin::kind_by_property(thing).is_some());
    // In "CaveDoor", which leads to a cave, the rest of the name is no kind.
    let by_name = builtin::kind(thing)
        .and_then(|kind| builtin::without_facing(&kind))
        .filter(|kind| is_door && !folded(map).contains(kind.as_str()));
    match (is_marked, naming, by_name) {
        (Some(false), ..) | (None, None, None) => {}
        (_, Some((name, _)), _) => {
            lock.property = Some(format!("{} = \"?*\"", quoted(name)));
            lock.fields.push(format!("kind_from = {}", quoted(name)));
        }
        (_, None, kind) => {
            lock.label = thing
                .labels_or_layer()
                .iter()
                .find(|label| kind.is_some() && builtin::kind_name(label) == builtin::kind(thing));
            lock.property = [Purpose::Locked, Purpose::Asks]
                .into_iter()
                .find_map(with_purpose)
                .map(|(name, value)| format!("{} = {}", quoted(name), quoted(value)));
            lock.fields.push(kind_field(kind.as_deref()));
        }
    }
    lock
}

/// `other` is the map, if its things can tell where the walker arrives. `place` is the field that names it.
fn lead_to(
    other: Option<&RawLevel>,
    place: &str,
    lock: KeptLock,
    thing: &Thing,
    (property, value): (&str, &str),
    meter: &mut Meter,
) -> Metered<Lead> {
    let arrival = other.map(|other| arrival(thing, property, other, meter)).transpose()?.flatten();
    let (used, fields) =
        arrival.map_or((Vec::new(), String::new()), |(used, field)| (used, format!(", {field}")));
    let own = [property].into_iter().chain(used).filter(|name| thing.properties.contains_key(*name));
    let mut conditions: Vec<String> = own.map(|name| format!("{} = \"?*\"", quoted(name))).collect();
    conditions.extend(lock.property.filter(|condition| !conditions.contains(condition)));
    // A name is as a rule one thing's alone.
    let label = lock
        .label
        .or(thing.labels_or_layer().iter().find(|label| **label != thing.name && !label.is_empty()));
    let mut matcher = Vec::from_iter(label.map(|label| format!("label = {}", quoted(label))));
    matcher.extend((!conditions.is_empty()).then(|| format!("property = {{ {} }}", conditions.join(", "))));
    let is_locked = !lock.fields.is_empty();
    let fields = [vec![format!("target = {{ {place}{fields} }}")], lock.fields].concat();
    Ok(Lead {
        map: value.into(),
        property: property.into(),
        rule: suggest::rule(&matcher.join(", "), Role::Teleport, &fields),
        is_locked,
    })
}

/// The properties of a thing that say where on the other map it arrives, and the field of a `target` that uses them.
fn arrival<'t>(
    thing: &'t Thing,
    naming_map: &str,
    other: &RawLevel,
    meter: &mut Meter,
) -> Metered<Option<(Vec<&'t str>, String)>> {
    let usable = |(name, value): &(&String, &String)| {
        *name != naming_map && !value.is_empty() && !hints::is_about_looks(name)
    };
    let mut properties: Vec<(&String, &String)> = thing.properties.iter().filter(usable).collect();
    order::sort_by_key(&mut properties, |(name, _)| !hints::may_name_an_arrival(name));
    if let Some(found) = by_coordinates(&properties, other) {
        return Ok(Some(found));
    }
    for (name, value) in properties {
        let wanted = folded(value);
        let placeholder = quoted(&format!("{{{name}}}"));
        // Each field of a `target` that fits some object, once for each such object.
        let mut fields = Vec::new();
        for object in other.things.iter().filter(|object| object.centre.is_some()) {
            meter.tick(object.bytes() / 4)?;
            if object.labels.iter().any(|label| folded(label) == wanted) {
                fields.push((0, format!("label = {placeholder}")));
            }
            for (other_name, _) in
                object.properties.iter().filter(|(_, other_value)| folded(other_value) == wanted)
            {
                let rank = if other_name.ends_with("id") || other_name.ends_with("name") { 1 } else { 3 }
                    + usize::from(other_name == name);
                fields.push((rank, format!("property = {{ {} = {placeholder} }}", quoted(other_name))));
            }
        }
        order::sort_by(&mut fields, Ord::cmp);
        let is_telling = hints::may_name_an_arrival(name) || name.ends_with("id");
        if let Some([(_, field)]) =
            fields.chunk_by(|a, b| a == b).find(|same| same.len() == 1).filter(|_| is_telling)
        {
            return Ok(Some((vec![name], field.clone())));
        }
    }
    Ok(None)
}

/// As `toX` and `toY` are, if they name a cell of the other map.
fn by_coordinates<'t>(
    properties: &[(&'t String, &String)],
    other: &RawLevel,
) -> Option<(Vec<&'t str>, String)> {
    let bounds = other.bounds();
    let coordinate = |name: &str, end: i32| {
        let &(name, value) = properties.iter().find(|property| property.0 == name)?;
        value
            .parse::<f64>()
            .is_ok_and(|number| number.fract() == 0.0 && (0.0..end.into()).contains(&number))
            .then_some(name.as_str())
    };
    (bounds.top == 0 && bounds.left == 0).then_some(())?;
    properties.iter().find_map(|(name, _)| {
        let stem = name.strip_suffix('x')?;
        let column = coordinate(name, bounds.right)?;
        let row = coordinate(&format!("{stem}y"), bounds.bottom)?;
        let [y, x] = [row, column].map(|name| quoted(&format!("{{{name}}}")));
        Some((vec![column, row], format!("at = [{y}, {x}]")))
    })
}
