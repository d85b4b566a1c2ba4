//! Finds where a reading may be wrong.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::doubter::Doubter;
use super::element::Element;
use super::ground;
use super::guesses::{Doubt, Guesses, LikelyExit, Matters, PossibleWall};
use super::layout::Layout;
use super::leads::{Lead, LeadFinder};
use super::map_files::{GameMap, MapFiles};
use super::obstacles::Finder;
use super::quoting::quoted;
use super::suggest::{self, Labels, kind_field};
use super::unread;
use crate::budget::{Meter, Metered};
use crate::check::words::UNNAMED;
use crate::maze::{Maze, code};
use crate::read::builtin::{self, hints};
use crate::read::raw::{Coord, Notes, Oddity, Thing, bytes_of_note};
use crate::read::rules::Role;
use crate::read::sorted_map::SortedMap;

/// `free_cell` is one of the first map.
pub fn guesses(
    elements: &[Element],
    maze: &Maze,
    layout: &Layout,
    free_cell: Option<Coord>,
    notes: &mut Notes,
    meter: &mut Meter,
) -> Metered<Guesses> {
    let labels = &Labels::of(elements, meter)?;
    let unread = unread::properties(elements, meter)?;
    notes.unread = unread::lines(&unread, meter)?;
    // A teleporter or a switch may have lost its role since the walls were laid.
    let occupied = &ground::occupied(elements, layout, meter)?;
    let obstacles = Finder { elements, labels, maze, layout, occupied }.obstacles(meter)?;
    let lacking = &lacking_kinds(elements, meter)?;
    let mut doubts = unread::doubts(&unread, labels, layout, meter)?;
    let mut doubter =
        Doubter { meter, elements, labels, maze, layout, lacking, by_claim: SortedMap::default() };
    let plates = &doubter.of_unmodelled()?;
    for element in
        elements.iter().filter(|element| element.rule.is_none() && !plates.contains(&element.thing.title()))
    {
        doubter.meter.tick(element.work)?;
        doubter.of_oddity(element)?;
        doubter.of_references(element, plates)?;
        doubter.of_lost_role(element)?;
    }
    doubter.of_missing_keys(plates)?;
    doubter.of_walls()?;
    doubter.of_weak_readings()?;
    doubter.of_doors()?;
    let likely_exit = doubter.likely_exit()?;
    let exit_lock = doubter.exit_lock();
    for (_, doubt) in doubter.by_claim {
        doubts.push(doubt);
    }
    let placed_exit = free_cell.map(|coord| suggest::rule(&layout.matcher(0, coord), Role::Exit, &[]));
    let is_long = |obstacle: &PossibleWall| {
        obstacle.cells.len() + obstacle.edges.len() >= layout.height.max(layout.width)
    };
    let lacks_its_walls =
        !elements.iter().any(|element| element.is(Role::Wall)) && obstacles.iter().any(is_long);
    Ok(Guesses {
        obstacles,
        lacks_its_walls,
        doubts,
        likely_exit,
        exit_lock,
        placed_exit,
        ..Guesses::default()
    })
}

/// Adds a doubt for each sort of thing that may lead to another map. It takes the place of any other about that thing.
pub fn add_leads(
    guesses: &mut Guesses,
    elements: &[Element],
    maps: &[GameMap],
    layout: &Layout,
    files: &mut MapFiles,
    meter: &mut Meter,
) -> Metered<()> {
    let mut finder = LeadFinder::default();
    let mut doubts = Vec::new();
    for element in elements
        .iter()
        .filter(|element| element.rule.is_none() && element.referents.is_empty() && element.target.is_none())
    {
        let thing = &element.thing;
        let Some(Lead { map, property, rule, is_locked }) = finder.lead(
            thing,
            element.role.or(element.lost_role),
            !element.switches.is_empty(),
            maps[thing.map].id,
            files,
            meter,
        )?
        else {
            continue;
        };
        let at = layout.position_of(thing);
        let claim = format!(
            "the property \"{property}\" of {} names the map \"{map}\", which is not joined to this one",
            thing.title()
        );
        let role = element.role.filter(|&role| role == Role::Exit).unwrap_or_default().name();
        let remedy = format!(
            "If it leads there, add this rule; if not, the same with \"{role}\" and nothing after that:\n{rule}"
        );
        meter.reserve(bytes_of_note(&claim) + bytes_of_note(&remedy))?;
        meter.tick(guesses.doubts.len())?;
        guesses.doubts.retain(|doubt| doubt.at != at);
        // Of two rules, the one with a lock must come first.
        doubts.insert(
            if is_locked { 0 } else { doubts.len() },
            Doubt { at, claim, remedy, matters: Matters::Always },
        );
    }
    guesses.first_lead = (!doubts.is_empty()).then_some(0);
    guesses.doubts.splice(..0, doubts);
    Ok(())
}

impl Doubter<'_, '_, '_> {
    fn of_oddity(&mut self, element: &Element) -> Metered<()> {
        let thing = &element.thing;
        let role = element.role.unwrap_or(Role::Floor);
        match thing.oddity {
            Some(Oddity::NotInTileset) => {
                let rule = suggest::rule(
                    &suggest::by_tiles_of_map(&[thing], self.layout).unwrap_or_default(),
                    role,
                    &[],
                );
                let claim = format!("{} in layer \"{}\" is not in its tileset", thing.tile_name, thing.layer);
                let remedy = format!("Mend the map or the tileset, or say what it is:\n{rule}");
                self.add(thing, Matters::Always, claim, remedy)?;
            }
            Some(Oddity::Raised) if role != Role::Floor => {
                let rule = self.rule(thing, role, &[]);
                let claim =
                    format!("the upward offset of {} is taken as height, which moves no cell", thing.title());
                let remedy = format!(
                    "If that is wrong, move its tiles in place of its layer. If it is right, add:\n{rule}"
                );
                self.add(thing, Matters::Always, claim, remedy)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn of_references(&mut self, element: &Element, plates: &FxHashSet<String>) -> Metered<()> {
        let thing = &element.thing;
        let Some(role @ (Role::Door | Role::Exit)) = element.role else { return Ok(()) };
        for other in element.referents.iter().map(|&index| &self.elements[index]) {
            self.meter.tick(other.work + element.thing.title().len())?;
            let claim =
                format!("the reference from {} to {} was not read", element.called(), other.thing.title());
            match other.role {
                None if role == Role::Door && !plates.contains(&other.thing.title()) => {
                    let rule = self.rule(&other.thing, Role::Switch, &[]);
                    let remedy =
                        format!("If that opens it, add this rule; if not, the same with \"floor\":\n{rule}");
                    self.add(thing, Matters::Always, claim, remedy)?;
                }
                Some(Role::Key) if role == Role::Exit && !element.has_lock() => {
                    let rule = self.rule(thing, role, &[kind_field(other.kind.as_deref())]);
                    self.add(thing, Matters::Always, claim, format!("If the exit needs that, add:\n{rule}"))?;
                }
                Some(other_role)
                    if other_role == role
                        && other.thing.map == thing.map
                        && other.thing.first_cell() != thing.first_cell() =>
                {
                    let rule =
                        [self.teleporter_to(thing, &other.thing), self.teleporter_to(&other.thing, thing)]
                            .join("\n");
                    self.add(
                        thing,
                        if role == Role::Door { Matters::IfUnbeatable } else { Matters::Always },
                        claim,
                        format!("If each leads to the other, add:\n{rule}"),
                    )?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn teleporter_to(&self, from: &Thing, to: &Thing) -> String {
        let at = self.layout.bounds(from.map).position(to.first_cell()).unwrap_or((0, 0).into());
        suggest::rule(
            &self.layout.matcher(from.map, from.first_cell()),
            Role::Teleport,
            &[format!("to = {at}")],
        )
    }

    fn of_lost_role(&mut self, element: &Element) -> Metered<()> {
        let thing = &element.thing;
        let title = element.thing.title();
        let at = self.layout.position_of(thing);
        let (claim, remedy) = match element.lost_role {
            Some(Role::Teleport) => {
                if self
                    .by_claim
                    .contains_key(&format!("{title} is read as floor, since nothing says where it leads"))
                {
                    return Ok(());
                }
                // Two that lead nowhere most likely lead to each other.
                let alike = self.all(&|other| {
                    other.lost_role == Some(Role::Teleport)
                        && other.thing.map == thing.map
                        && other.thing.title() == title
                })?;
                let ends = alike.iter().zip(alike.iter().cycle().skip(1)).take(8);
                let rule = ends
                    .map(|(from, to)| self.teleporter_to(&from.thing, &to.thing))
                    .collect::<Vec<_>>()
                    .join("\n");
                (
                    format!("{title} is read as floor, since nothing says where it leads"),
                    format!("Add this, with the row and column that each leads to:\n{rule}"),
                )
            }
            Some(Role::Switch) => {
                let rule = self.rule(thing, Role::Switch, &[kind_field(self.lacking.first().copied())]);
                (
                    format!("{title} is read as floor, since nothing says what it opens"),
                    format!("Add this rule, with the kind of its doors:\n{rule}"),
                )
            }
            _ => match at.filter(|&at| self.maze.codes[self.maze.cell(at)] == code::WALL) {
                Some(_) if element.is(Role::Key) => {
                    let rule = suggest::rule(
                        &self.layout.matcher(thing.map, thing.first_cell()),
                        Role::Key,
                        &[kind_field(element.kind.as_deref())],
                    );
                    (
                        format!("{} is left out, since it is inside a wall", element.called()),
                        format!("If it can be taken, add:\n{rule}"),
                    )
                }
                _ if element.is(Role::Wall) && builtin::is_locked_exit(thing) => {
                    let rule = self.rule(thing, Role::Door, &[]);
                    (
                        format!("{title} is read as a wall, though it has a lock"),
                        format!("If it is a door, add:\n{rule}"),
                    )
                }
                _ => return Ok(()),
            },
        };
        self.add(thing, Matters::IfUnbeatable, claim, remedy)
    }

    fn of_missing_keys(&mut self, plates: &FxHashSet<String>) -> Metered<()> {
        let elements = self.elements;
        let lacking = self.lacking;
        let Some(&first) = lacking.first() else { return Ok(()) };
        let asked = kinds_of(elements, &|lock| lock.has_lock());
        for element in elements.iter().filter(|element| element.rule.is_none_or(|rule| !rule.gives_kind())) {
            self.meter.tick(element.work)?;
            let thing = &element.thing;
            let title = element.thing.title();
            let key_kind = element.kind.as_deref().unwrap_or(UNNAMED);
            let (claim, kind) = if element.role.is_none() && !plates.contains(&title) {
                let named = hints::possible_kinds(thing).find_map(|kind| lacking.get(&*kind).copied());
                let Some(kind) = named.or_else(|| hints::may_hold_key(thing).then_some(first)) else {
                    continue;
                };
                (format!("{title} is read as neither a key nor a switch"), kind)
            } else if element.is(Role::Key)
                && !asked.contains(key_kind)
                && (key_kind == UNNAMED || lacking.contains(UNNAMED))
            {
                (
                    format!("{} fits no lock, since their kinds have other names", element.called()),
                    if key_kind == UNNAMED { first } else { UNNAMED },
                )
            } else {
                continue;
            };
            let rule = self.rule(thing, Role::Key, &[kind_field(Some(kind))]);
            self.add(
                thing,
                Matters::IfUnbeatable,
                claim,
                format!("A lock has no key. If this opens it, add:\n{rule}"),
            )?;
        }
        Ok(())
    }

    fn likely_exit(&mut self) -> Metered<Option<LikelyExit>> {
        let is_idle = |element: &&Element| {
            element.role.is_none() || (element.is(Role::Door) && !element.thing.labels.is_empty())
        };
        let mut ranked = Vec::new();
        for element in self.elements.iter().filter(is_idle).filter(|element| element.rule.is_none()) {
            self.meter.tick(element.work)?;
            ranked.extend(hints::rank_as_exit(&element.thing).map(|rank| (rank, &element.thing)));
        }
        Ok(ranked.into_iter().min_by_key(|&(rank, _)| rank).map(|(_, thing)| {
            let at = self.layout.position_of(thing);
            LikelyExit { title: thing.title(), at, rule: self.rule(thing, Role::Exit, &[]) }
        }))
    }

    fn exit_lock(&self) -> Option<String> {
        let exit = self.elements.iter().find(|element| element.is(Role::Exit))?;
        let kinds = kinds_of(self.elements, &|element| element.is(Role::Key));
        if kinds.is_empty() || self.elements.iter().any(Element::has_lock) {
            return None;
        }
        let parts: Vec<String> = kinds.iter().map(|kind| format!("{} = \"all\"", quoted(kind))).collect();
        Some(self.rule(&exit.thing, Role::Exit, &[format!("requires = {{ {} }}", parts.join(", "))]))
    }
}

/// The kinds of the locks for which there is no key and no switch.
fn lacking_kinds<'a>(elements: &'a [Element], meter: &mut Meter) -> Metered<BTreeSet<&'a str>> {
    let present = kinds_of(elements, &|element| element.is(Role::Key) || element.is(Role::Switch));
    let mut held = FxHashSet::default();
    for element in elements {
        meter.tick(element.work)?;
        held.extend(element.held_kinds());
    }
    let mut lacking = BTreeSet::new();
    for kind in kinds_of(elements, &|lock| lock.has_lock() && lock.switches.is_empty()) {
        if !present.contains(kind) && !held.contains(kind) {
            lacking.insert(kind);
        }
    }
    Ok(lacking)
}

fn kinds_of<'a>(elements: &'a [Element], is_wanted: &dyn Fn(&Element) -> bool) -> BTreeSet<&'a str> {
    let mut kinds = BTreeSet::new();
    for element in elements {
        if is_wanted(element) {
            kinds.extend(element.kinds_or_unnamed());
        }
    }
    kinds
}
