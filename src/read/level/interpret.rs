//! Gives each thing its meaning: that of the first rule that matches it, or else the built-in one.

use rustc_hash::{FxHashMap, FxHashSet};

use super::element::{Element, NamedPart};
use super::layout::MapCell;
use super::unclaimed::Unclaimed;
use super::usage::RuleUsage;
use crate::budget::{Meter, Metered};
use crate::maze::order;
use crate::read::builtin::{self, given_kind};
use crate::read::raw::{Area, Coord, RawLevel, Thing};
use crate::read::rules::{Needs, Role, Rule, RulesInForce};
use crate::read::text::{ParseError, ParseErrorKind};
use crate::setting::Setting;

/// What a thing is, but for the rules that name a place.
pub fn role(thing: &Thing, rules: RulesInForce, meter: &mut Meter) -> Metered<Option<Role>> {
    meter.tick(thing.bytes())?;
    Ok(rules.first_for(thing, meter)?.map(|rule| rule.is).or_else(|| builtin::role(thing)))
}

pub fn has_start(raw: &RawLevel, rules: RulesInForce, meter: &mut Meter) -> Metered<bool> {
    let places_start = |rule: &Rule| rule.is == Role::Start && rule.matcher.is_place();
    for name in &raw.area_names {
        if rules.places_in(Some(name), meter)?.into_iter().any(places_start) {
            return Ok(true);
        }
    }
    for thing in &raw.things {
        if role(thing, rules, meter)? == Some(Role::Start) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// A rule's bid for a thing or a cell. An earlier rule may get there first.
struct Claim<'a> {
    rule: &'a Rule,
    /// The area from whose corner the rule counts its positions: a level that it names, or else the whole.
    scope: Area,
    claimed: Claimed,
}

#[derive(Clone, Copy)]
enum Claimed {
    Thing(usize),
    Cell(Coord),
}

/// In the order of the rules.
fn claims<'a>(raw: &RawLevel, rules: RulesInForce<'a, '_>, meter: &mut Meter) -> Metered<Vec<Claim<'a>>> {
    let bounds = raw.bounds();
    let levels = || raw.area_names.iter().map(String::as_str).zip(raw.areas.iter().copied());
    // Of two levels with one name, the first counts.
    let areas: FxHashMap<&str, Area> = levels().rev().collect();
    let mut claims = Vec::new();
    for (index, thing) in raw.things.iter().enumerate() {
        if let Some(rule) = rules.first_for(thing, meter)? {
            let scope = if rule.matcher.names_level() { areas[thing.level.as_str()] } else { bounds };
            meter.push(&mut claims, Claim { rule, scope, claimed: Claimed::Thing(index) })?;
        }
    }
    for (level, scope) in levels().map(|(name, area)| (Some(name), area)).chain([(None, bounds)]) {
        for rule in rules.places_in(level, meter)? {
            if let Some(at) = rule.matcher.at.map(|at| scope.coord(at)).filter(|&at| scope.contains(at)) {
                meter.push(&mut claims, Claim { rule, scope, claimed: Claimed::Cell(at) })?;
            }
        }
    }
    order::sort_by_key(&mut claims, |claim| claim.rule.index);
    Ok(claims)
}

pub fn elements<'a>(
    raw: &mut RawLevel,
    map: usize,
    rules: RulesInForce<'a, '_>,
    usage: &mut RuleUsage,
    meter: &mut Meter,
) -> Result<Vec<Element<'a>>, ParseError> {
    let claims = claims(raw, rules, meter)?;
    let places = claims.iter().filter_map(|claim| match claim.claimed {
        Claimed::Cell(at) => Some(at),
        Claimed::Thing(_) => None,
    });
    let under_starts = under_placed_starts(raw, &claims, meter)?;
    let thing_count = raw.things.len();
    for (order, thing) in raw.things.iter_mut().enumerate() {
        thing.map = map;
        thing.order = order;
    }
    let mut unclaimed = Unclaimed::new(std::mem::take(&mut raw.things), places, meter)?;
    let mut elements = Vec::new();
    for Claim { rule, scope, claimed } in claims {
        let matched = match claimed {
            Claimed::Thing(index) => Vec::from_iter(unclaimed.take(index)),
            Claimed::Cell(at) => unclaimed.match_at(rule, at, meter)?,
        };
        for thing in matched {
            usage.rules.insert(rule.index);
            meter.reserve(rule.kind_bytes())?;
            let thing = Thing { map, ..thing };
            let lock = (rule.is == Role::Teleport && rule.locks()).then(|| thing.clone());
            let element = by_rule(thing, rule, scope)?;
            meter.tick(element.work)?;
            unclaimed.claim(&element, meter)?;
            elements.push(element);
            // A teleporter's lock is a door on its cells.
            if let Some(thing) = lock {
                meter.reserve(thing.bytes() + size_of_val(&*thing.cells))?;
                elements.push(Element {
                    role: Some(Role::Door),
                    target: None,
                    locks_teleporter: true,
                    ..by_rule(thing, rule, scope)?
                });
            }
        }
    }
    let rest = (0..thing_count).filter_map(|index| unclaimed.take(index));
    for thing in rest.filter(|thing| !thing.cells.is_empty()) {
        let element = Element { was_under_start: under_starts.contains(&thing.order), ..built_in(thing)? };
        meter.tick(element.work)?;
        elements.push(element);
    }
    Ok(elements)
}

/// The things that lie where a rule puts a start.
fn under_placed_starts(raw: &RawLevel, claims: &[Claim], meter: &mut Meter) -> Metered<FxHashSet<usize>> {
    let start = |claim: &Claim| match claim.claimed {
        Claimed::Cell(at) if claim.rule.is == Role::Start => Some(at),
        _ => None,
    };
    let starts: FxHashSet<Coord> = claims.iter().filter_map(start).collect();
    let mut under = FxHashSet::default();
    for (index, thing) in raw.things.iter().enumerate().filter(|_| !starts.is_empty()) {
        meter.tick(1 + 2 * thing.cells.len())?;
        under.extend(thing.cells.iter().any(|cell| starts.contains(cell)).then_some(index));
    }
    Ok(under)
}

fn built_in<'a>(thing: Thing) -> Result<Element<'a>, ParseError> {
    if thing.is_unnamed_value {
        let message =
            format!("{} has no name, and the layer has other values, so it cannot be guessed", thing.title());
        return Err(ParseError::new(ParseErrorKind::Ambiguous, message).with_advice(
            "name the values in LDtk, or run {} and say in the rules file which is wall",
            Setting::StarterRules,
        ));
    }
    let role = builtin::role(&thing);
    let mut element = Element::new(thing, role, None);
    element.is_locked = match role {
        Some(Role::Exit) => Some(builtin::is_locked_exit(&element.thing)),
        _ => builtin::is_locked(&element.thing),
    };
    read_kinds(&mut element);
    match builtin::count(&element.thing) {
        Some(count) if element.is(Role::Key) => element.copies = count,
        Some(count) if element.needs == Needs::ONE && element.more_parts.is_empty() => {
            element.needs = Needs::Keys(count)
        }
        _ => {}
    }
    Ok(element)
}

/// Sets the kind, or the lock, that a thing's own name and properties give it.
fn read_kinds(element: &mut Element) {
    if element.is(Role::Exit) && !element.has_lock() {
        return;
    }
    element.kind = builtin::kind(&element.thing);
    element.needs = builtin::needs(&element.thing).unwrap_or(Needs::ONE);
    let asked = builtin::asked_kinds(&element.thing);
    if asked.len() > 1 && element.role.is_some_and(Role::takes_lock) {
        element.require_each(asked);
    }
}

fn by_rule(thing: Thing, rule: &Rule, scope: Area) -> Result<Element<'_>, ParseError> {
    let mut element = Element::new(thing, Some(rule.is), Some(rule));
    element.is_locked = Some(rule.is != Role::Exit || rule.locks());
    element.target = rule.to.map(|to| MapCell { map: element.thing.map, coord: scope.coord(to) });
    if rule.gives_kind() {
        element.needs = builtin::needs(&element.thing).unwrap_or(Needs::ONE);
    } else {
        read_kinds(&mut element);
    }
    if let Some(kind) = rule.kind() {
        element.kind = Some(given_kind(kind));
    }
    if let Some(name) = &rule.kind_from {
        element.kind = Some(given_kind(property(&element.thing, name, "kind", rule)?));
    }
    if let Some(name) = &rule.needs_from {
        let text = property(&element.thing, name, "number of keys", rule)?;
        match Needs::from_text(text) {
            Some(needs) => element.needs = needs,
            None if text.trim().parse() == Ok(0.0) => element.is_locked = Some(false),
            None => return Err(no_number(&element.thing, name, text, rule)),
        }
    }
    element.needs = rule.needs.unwrap_or(element.needs);
    let parts = rule.requires.as_deref().unwrap_or_default().iter();
    element.set_parts(parts.map(|(kind, needs)| NamedPart { kind: given_kind(kind), needs: *needs }));
    Ok(element)
}

/// The value of the property that a rule takes `what` from.
fn property<'t>(thing: &'t Thing, name: &str, what: &str, rule: &Rule) -> Result<&'t str, ParseError> {
    thing.properties.get(&name.to_lowercase()).map(String::as_str).ok_or_else(|| {
        let title = thing.title();
        let line = rule.line;
        let message = format!(
            "{title} has no property \"{name}\", which the rule at line {line} takes its {what} from"
        );
        ParseError::new(ParseErrorKind::Layout, message)
            .with_remedy(format!("set it, or add `property = {{ {name} = \"*\" }}` to the rule's `match`"))
    })
}

fn no_number(thing: &Thing, name: &str, text: &str, rule: &Rule) -> ParseError {
    let title = thing.title();
    let line = rule.line;
    let message = format!(
        "the property \"{name}\" of {title} is \"{text}\", but the rule at line {line} takes a number of keys from it"
    );
    ParseError::new(ParseErrorKind::Layout, message).with_remedy("set it to a whole number, or to \"all\"")
}
