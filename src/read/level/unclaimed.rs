//! The things that no rule has taken yet, with an index of those on the cells that rules name.

use rustc_hash::{FxHashMap, FxHashSet};

use super::element::Element;
use crate::budget::{Meter, Metered};
use crate::read::builtin;
use crate::read::raw::{Coord, Thing};
use crate::read::rules::{Role, Rule};

const WORK_PER_CELL: usize = 4;

pub struct Unclaimed {
    things: Vec<Option<Thing>>,
    named: FxHashMap<Coord, NamedCell>,
    /// By thing, the tiles that rules have taken from it. They leave its list of cells in one pass.
    lost_cells: FxHashMap<usize, FxHashSet<Coord>>,
}

/// A cell that some `at` names.
#[derive(Default)]
struct NamedCell {
    things: Vec<usize>,
    /// Whether more than ground has been put on it by a rule that names only a place, and by any other rule.
    is_claimed_by_place: bool,
    is_claimed_by_match: bool,
}

impl Unclaimed {
    pub fn new(things: Vec<Thing>, places: impl Iterator<Item = Coord>, meter: &mut Meter) -> Metered<Self> {
        let mut named = FxHashMap::default();
        for at in places {
            meter.tick(WORK_PER_CELL)?;
            meter.grow_map(&mut named, 1)?;
            named.insert(at, NamedCell::default());
        }
        for (index, thing) in things.iter().enumerate() {
            for_named(&mut named, &thing.cells, meter, |cell, meter| match cell.things.last() {
                Some(&last) if last == index => Ok(()),
                _ => meter.push(&mut cell.things, index),
            })?;
        }
        Ok(Self { things: things.into_iter().map(Some).collect(), named, lost_cells: FxHashMap::default() })
    }

    /// What is left of a thing, by its place in the raw level.
    pub fn take(&mut self, index: usize) -> Option<Thing> {
        let mut thing = self.things[index].take()?;
        if let Some(lost) = self.lost_cells.remove(&index) {
            thing.cells.retain(|cell| !lost.contains(cell));
        }
        Some(thing)
    }

    /// Notes what a rule has made, for the rules after it.
    pub fn claim(&mut self, element: &Element, meter: &mut Meter) -> Metered<()> {
        let Some(rule) = element.rule.filter(|rule| rule.is.is_active()) else { return Ok(()) };
        for_named(&mut self.named, &element.thing.cells, meter, |cell, _| {
            cell.is_claimed_by_place |= rule.matcher.is_place();
            cell.is_claimed_by_match |= !rule.matcher.is_place();
            Ok(())
        })
    }

    /// What a rule with `at` is about.
    pub fn match_at(&mut self, rule: &Rule, at: Coord, meter: &mut Meter) -> Metered<Vec<Thing>> {
        let cell = &self.named[&at];
        // Rules that name only a place may put several things there.
        let is_claimed = cell.is_claimed_by_match || (cell.is_claimed_by_place && !rule.is.is_active());
        let taken = self.take_at(rule, at, meter)?;
        if !rule.matcher.is_place() || (is_claimed && !matches!(rule.is, Role::Start | Role::Switch)) {
            return Ok(taken);
        }
        // One thing stands for the rule, on an empty cell too.
        match taken.into_iter().find(|thing| thing.centre.is_some() || thing.symbol.is_some()) {
            // A wall fills the cell, whatever the shape of what it replaces.
            Some(object) if rule.is == Role::Wall => Ok(vec![Thing { footprint: None, ..object }]),
            Some(object) => Ok(vec![object]),
            None => Ok(vec![on_one_cell(Thing::default(), at, meter)?]),
        }
    }

    /// Takes what fits a rule at one cell: objects whole, and then of tiles that cell only.
    fn take_at(&mut self, rule: &Rule, at: Coord, meter: &mut Meter) -> Metered<Vec<Thing>> {
        let mut objects = Vec::new();
        let mut tiles = Vec::new();
        let on_cell = &mut self.named.entry(at).or_default().things;
        for index in std::mem::take(on_cell) {
            let Some(thing) = &mut self.things[index] else { continue };
            meter.tick(thing.bytes() + rule.matcher.work(thing.bytes()))?;
            if !is_meant(thing, rule) {
                on_cell.push(index);
            } else if thing.centre.is_some() {
                objects.extend(self.things[index].take());
            } else {
                let all_cells = std::mem::take(&mut thing.cells);
                let tile = thing.clone();
                thing.cells = all_cells;
                tiles.push(on_one_cell(tile, at, meter)?);
                self.lost_cells.entry(index).or_default().insert(at);
            }
        }
        objects.append(&mut tiles);
        Ok(objects)
    }
}

fn for_named(
    named: &mut FxHashMap<Coord, NamedCell>,
    coords: &[Coord],
    meter: &mut Meter,
    mut visit: impl FnMut(&mut NamedCell, &mut Meter) -> Metered<()>,
) -> Metered<()> {
    if named.is_empty() {
        return Ok(());
    }
    for coord in coords {
        meter.tick(WORK_PER_CELL)?;
        if let Some(cell) = named.get_mut(coord) {
            visit(cell, meter)?;
        }
    }
    Ok(())
}

fn on_one_cell(thing: Thing, at: Coord, meter: &mut Meter) -> Metered<Thing> {
    let shapes = thing.footprint.as_ref();
    let of_shapes = shapes.map_or(0, |shapes| size_of_val(&*shapes.cells) + size_of_val(&*shapes.edges));
    meter.tick(of_shapes / 8)?;
    meter.reserve(thing.bytes() + of_shapes)?;
    Ok(Thing { cells: vec![at], ..thing })
}

/// A rule that names only a place leaves large walls and scenery alone, and a switch leaves the wall that it sits in.
fn is_meant(thing: &Thing, rule: &Rule) -> bool {
    if !rule.matcher.is_place() {
        return rule.matcher.fits(thing);
    }
    match builtin::role(thing) {
        Some(Role::Wall) if rule.is == Role::Switch => false,
        role => thing.centre.is_none() || thing.cells.len() == 1 || role.is_some_and(Role::is_active),
    }
}
