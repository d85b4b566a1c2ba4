//! Gives each thing its meaning: that of the first rule that matches it, or else the built-in one.

use super::element::{Element, NamedPart};
use super::usage::RuleUsage;
use crate::budget::Meter;
use crate::read::builtin::{self, given_kind};
use crate::read::raw::{Area, Coord, RawLevel, Thing};
use crate::read::rules::{Needs, Role, Rule, Rules};
use crate::read::text::{ParseError, ParseErrorKind};
use crate::setting::Setting;

/// The units of work in matching one thing against a pattern, and in its built-in reading.
const WORK_PER_MATCH: usize = 50;
const WORK_PER_READING: usize = 3000;

/// What a thing is, but for the rules that name a place.
pub fn role(thing: &Thing, rules: &Rules) -> Option<Role> {
    let fits = |rule: &&Rule| rule.matcher.at.is_none() && rule.matcher.fits(thing);
    rules.list.iter().find(fits).map(|rule| rule.is).or_else(|| builtin::role(thing))
}

pub fn has_start(raw: &RawLevel, rules: &Rules) -> bool {
    let places_start = |rule: &Rule| {
        rule.is == Role::Start
            && rule.matcher.is_place()
            && rule.matcher.names_level()
            && !scopes(raw, rule).is_empty()
    };
    rules.list.iter().any(places_start)
        || raw.things.iter().any(|thing| role(thing, rules) == Some(Role::Start))
}

/// The areas from whose corners a rule counts its positions: the levels that it names, or else the whole.
fn scopes(raw: &RawLevel, rule: &Rule) -> Vec<Area> {
    if !rule.matcher.names_level() {
        return vec![raw.bounds()];
    }
    let named = raw.area_names.iter().zip(&raw.areas);
    named.filter(|(name, _)| rule.matcher.fits_level(name)).map(|(_, &area)| area).collect()
}

pub fn elements<'a>(
    raw: &mut RawLevel,
    rules: &'a Rules,
    usage: &mut RuleUsage,
    meter: &mut Meter,
) -> Result<Vec<Element<'a>>, ParseError> {
    let mut things = std::mem::take(&mut raw.things);
    let mut elements = Vec::<Element>::new();
    for rule in &rules.list {
        for scope in scopes(raw, rule) {
            let at = rule.matcher.at.map(|at| scope.coord(at));
            let work = WORK_PER_MATCH * (1 + rule.matcher.pattern_count());
            meter.tick(things.iter().map(|thing| work + at.map_or(0, |_| thing.cells.len() / 4)).sum())?;
            let is_in_scope =
                |thing: &Thing| !rule.matcher.names_level() || raw.area_of(thing) == Some(scope);
            let matched = match at {
                None => {
                    things.extract_if(.., |thing| rule.matcher.fits(thing) && is_in_scope(thing)).collect()
                }
                Some(at) if scope.contains(at) => match_at(&mut things, &elements, rule, at),
                Some(_) => continue,
            };
            usage.rules.extend(matched.first().map(|_| rule.index));
            for thing in matched {
                meter.tick(WORK_PER_READING)?;
                elements.push(by_rule(thing, rule, scope)?);
            }
        }
    }
    for thing in things.into_iter().filter(|thing| !thing.cells.is_empty()) {
        meter.tick(WORK_PER_READING)?;
        elements.push(built_in(thing)?);
    }
    Ok(elements)
}

/// What a rule with `at` is about. `elements` are those of the rules before it.
fn match_at(things: &mut Vec<Thing>, elements: &[Element], rule: &Rule, at: Coord) -> Vec<Thing> {
    let is_claimed = elements.iter().any(|element| {
        element.role.is_some_and(Role::is_active)
            && element.thing.cells.contains(&at)
            // Rules that name only a place may put several things there.
            && !(rule.is.is_active() && element.rule.is_some_and(|earlier| earlier.matcher.is_place()))
    });
    let taken = take_at(things, rule, at);
    if !rule.matcher.is_place() || (is_claimed && !matches!(rule.is, Role::Start | Role::Switch)) {
        return taken;
    }
    // One thing stands for the rule, on an empty cell too.
    let object = taken.into_iter().find(|thing| thing.centre.is_some() || thing.symbol.is_some());
    vec![object.unwrap_or(Thing { cells: vec![at], ..Thing::default() })]
}

/// Takes what fits a rule at one cell: objects whole, and of tiles that cell only.
/// A rule that names only a place leaves large walls and scenery alone, and a switch leaves the wall that it sits in.
fn take_at(things: &mut Vec<Thing>, rule: &Rule, at: Coord) -> Vec<Thing> {
    let is_meant = |thing: &Thing| match (rule.matcher.is_place(), builtin::role(thing)) {
        (false, _) => rule.matcher.fits(thing),
        (true, Some(Role::Wall)) if rule.is == Role::Switch => false,
        (true, role) => thing.centre.is_none() || thing.cells.len() == 1 || role.is_some_and(Role::is_active),
    };
    let mut taken: Vec<Thing> = things
        .extract_if(.., |thing| thing.centre.is_some() && thing.cells.contains(&at) && is_meant(thing))
        .collect();
    for tiles in things
        .iter_mut()
        .filter(|thing| thing.centre.is_none() && thing.cells.contains(&at) && is_meant(thing))
    {
        let mut rest = std::mem::replace(&mut tiles.cells, vec![at]);
        taken.push(tiles.clone());
        rest.retain(|&cell| cell != at);
        tiles.cells = rest;
    }
    taken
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
    element.target = rule.to.map(|to| scope.coord(to));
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
    let parts = rule.requires.iter().flatten();
    element.set_parts(parts.map(|(kind, &needs)| NamedPart { kind: given_kind(kind), needs }));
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
