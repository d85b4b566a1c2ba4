//! Doubts about what opens a door.

use rustc_hash::FxHashSet;

use super::doubter::Doubter;
use super::element::Element;
use super::guesses::{Change, Matters};
use super::suggest::{self, kind_field};
use crate::budget::Metered;
use crate::read::builtin::{self, hints};
use crate::read::rules::Role;

impl Doubter<'_, '_, '_> {
    pub fn of_doors(&mut self) -> Metered<()> {
        self.of_several_switches()?;
        self.of_bypassed_locks()?;
        self.of_unsure_switches()?;
        self.of_idle_switches()?;
        self.of_idle_keys()?;
        self.of_switched_ways_out()?;
        self.of_longer_kinds()?;
        self.of_doors_by_property()?;
        self.of_one_way_doors()
    }

    fn of_several_switches(&mut self) -> Metered<()> {
        let elements = self.elements;
        let has_several = |door: &Element| {
            let mut kinds = door.switches.iter().map(|&switch| elements[switch].switch_kind().ok_or(switch));
            let first = kinds.next();
            door.has_lock()
                && door.rule.is_none_or(|rule| rule.switches.is_none() && !rule.is_open_while_off())
                && kinds.any(|kind| Some(kind) != first)
        };
        for doors in self.alike(&has_several)? {
            let first = doors[0];
            let remedy = match first.rule {
                Some(rule) => format!(
                    "Add `switches = \"all\"` or `switches = \"any\"` to the rule at line {}",
                    rule.line
                ),
                None => {
                    let rules = self.rules(&doors, Role::Door, &["switches = \"all\"".into()])?;
                    format!("If it needs them all, add this; if not, the same with \"any\":\n{rules}")
                }
            };
            let claim = format!("{} has several switches, and any one is taken to open it", first.called());
            let matters = Matters::IfItChanges(vec![Change::Fill(self.cells(&doors)?)]);
            self.add(&first.thing, matters, claim, remedy)?;
        }
        Ok(())
    }

    /// A switch that is linked to a door opens it without the keys that it asks for.
    fn of_bypassed_locks(&mut self) -> Metered<()> {
        let elements = self.elements;
        let lacking = self.lacking;
        let has_keys = |door: &Element| {
            elements.iter().any(|key| key.is(Role::Key) && key.kind.is_some() && key.kind == door.kind)
        };
        let is_stated = |door: &Element| match door.rule {
            Some(rule) => rule.gives_kind() && rule.switches.is_none() && !rule.is_open_while_off(),
            None => door.kind.is_some() && door.kinds().all(|kind| !lacking.contains(&**kind)),
        };
        let other_switch = |door: &Element| {
            door.switches
                .iter()
                .map(|&switch| &elements[switch])
                .find(|switch| switch.kind.is_none() || switch.kind != door.kind)
        };
        for doors in self.alike(&|door| door.has_lock() && is_stated(door) && other_switch(door).is_some())? {
            let first = doors[0];
            self.meter.tick(elements.len())?;
            let Some(switch) = other_switch(first).filter(|_| first.rule.is_some() || has_keys(first)) else {
                continue;
            };
            let claim = format!("{} is taken to open {} without a key", switch.thing.title(), first.called());
            let remedy = match first.rule {
                None => format!(
                    "If it does, add:\n{}",
                    self.rules(&doors, Role::Door, &["switches = \"any\"".into()])?
                ),
                Some(rule) => {
                    let switches: Vec<&Element> = doors
                        .iter()
                        .flat_map(|door| &door.switches)
                        .map(|&switch| &elements[switch])
                        .collect();
                    let confirm =
                        format!("If it does, add `switches = \"any\"` to the rule at line {}", rule.line);
                    match self.rules(&switches, Role::Floor, &[])? {
                        rules if rules.is_empty() => confirm,
                        rules => format!("{confirm}. If not, add:\n{rules}"),
                    }
                }
            };
            let matters = Matters::IfItChanges(vec![Change::Fill(self.cells(&doors)?)]);
            self.add(&first.thing, matters, claim, remedy)?;
        }
        Ok(())
    }

    fn of_unsure_switches(&mut self) -> Metered<()> {
        let is_unsure = |switch: &Element| {
            switch.rule.is_none()
                && switch.is(Role::Switch)
                && !switch.referents.is_empty()
                && hints::may_not_open(&switch.thing)
        };
        for switches in self.alike(&is_unsure)? {
            let thing = &switches[0].thing;
            let claim =
                format!("{} refers to a door, and is taken to open it when stepped on", thing.title());
            let remedy = format!(
                "If it does nothing, add this; if that is right, the same with \"switch\":\n{}",
                self.rules(&switches, Role::Floor, &[])?
            );
            let doors = self.doors_of(&switches)?;
            let cells = self.cells(&doors)?;
            self.add(
                thing,
                Matters::IfItChanges(vec![Change::Fill(cells.clone()), Change::Clear(cells)]),
                claim,
                remedy,
            )?;
        }
        Ok(())
    }

    /// A switch that opens nothing and a door that nothing locks may belong together.
    fn of_idle_switches(&mut self) -> Metered<()> {
        let is_idle =
            |switch: &Element| switch.lost_role == Some(Role::Switch) && !builtin::is_held(&switch.thing);
        let switches = self.all(&is_idle)?;
        let doors = self.all(&|door| door.is_bare_door())?;
        let (Some(switch), Some(door)) = (switches.first(), doors.first()) else { return Ok(()) };
        let kind = [kind_field(Some("switch"))];
        let rules =
            [self.rules(&switches, Role::Switch, &kind)?, self.rules(&doors, Role::Door, &kind)?].join("\n");
        let claim =
            format!("nothing locks {}, and nothing says what {} opens", door.called(), switch.thing.title());
        let remedy = format!(
            "If it opens that door, add these; if the door is always open, its rule with \"floor\" and no kind:\n{rules}"
        );
        let matters = Matters::IfItChanges(vec![Change::Fill(self.cells(&doors)?)]);
        self.add(&door.thing, matters, claim, remedy)
    }

    /// A key that fits no lock and a door that nothing locks may belong together.
    fn of_idle_keys(&mut self) -> Metered<()> {
        let locks = self.all(&|lock| lock.has_lock())?;
        let asked: FxHashSet<&str> = locks.iter().flat_map(|lock| lock.kinds_or_unnamed()).collect();
        let keys =
            self.all(&|key| key.is(Role::Key) && key.kinds_or_unnamed().all(|kind| !asked.contains(kind)))?;
        let doors = self.all(&|door| door.is_bare_door())?;
        let (Some(key), Some(door)) = (keys.first(), doors.first()) else { return Ok(()) };
        let claim = format!("nothing locks {}, and {} fits no lock", door.called(), key.called());
        let rules = self.rules(&doors, Role::Door, &[kind_field(key.kind.as_deref())])?;
        let remedy = format!(
            "If it opens that door, add this; if the door is always open, the same with \"floor\" and no kind:\n{rules}"
        );
        let matters = Matters::IfItChanges(vec![Change::Fill(self.cells(&doors)?)]);
        self.add(&door.thing, matters, claim, remedy)
    }

    /// A reference makes a lock only of a door, so one that a rule makes an exit or a teleporter would lose its switch.
    fn of_switched_ways_out(&mut self) -> Metered<()> {
        let elements = self.elements;
        let is_open = |way: &Element| {
            (way.is(Role::Exit) && !way.has_lock())
                || (way.has_target_rule() && way.rule.is_some_and(|rule| !rule.locks()))
        };
        let is_switch = |other: &Element| other.is(Role::Switch) || other.lost_role == Some(Role::Switch);
        for from in self.all(&|from| !from.referents.is_empty() && (is_open(from) || is_switch(from)))? {
            for to in from.referents.iter().map(|&index| &elements[index]) {
                self.meter.tick(from.work + to.work)?;
                let (way, switch) = if is_open(from) { (from, to) } else { (to, from) };
                if !is_open(way) || !is_switch(switch) {
                    continue;
                }
                let claim = format!(
                    "the reference between {} and {} was not read",
                    way.called(),
                    switch.thing.title()
                );
                let lock = if way.is(Role::Exit) {
                    "give both the same `kind` by rules"
                } else {
                    "add `switches = \"any\"` to the teleporter's rule"
                };
                let remedy = match self.rules(&[switch], Role::Floor, &[])? {
                    rules if rules.is_empty() => format!("If a press opens it for good, {lock}"),
                    rules => {
                        format!("If a press opens it for good, {lock}. If it is always open, add:\n{rules}")
                    }
                };
                self.add(&way.thing, Matters::Always, claim, remedy)?;
            }
        }
        Ok(())
    }

    /// In `blue_door_straight`, more than the kind is left of the name.
    fn of_longer_kinds(&mut self) -> Metered<()> {
        let lacking = self.lacking;
        let keys = self.all(&|key| key.is(Role::Key))?;
        let kinds: FxHashSet<&str> = keys.iter().filter_map(|key| key.kind.as_deref()).collect();
        let shorter = |door: &Element| {
            let kind = door
                .kind
                .as_deref()
                .filter(|kind| lacking.contains(kind) && !builtin::is_usual_kind(kind))?;
            kind.split('-').find_map(|word| kinds.get(word).copied())
        };
        for doors in self.alike(&|door| {
            door.rule.is_none() && door.is(Role::Door) && door.has_lock() && shorter(door).is_some()
        })? {
            let first = doors[0];
            let kind = shorter(first);
            let claim =
                format!("the key {} is taken not to open {}", kind.unwrap_or_default(), first.called());
            let remedy =
                format!("If it does, add:\n{}", self.rules(&doors, Role::Door, &[kind_field(kind)])?);
            let matters = Matters::IfItChanges(vec![Change::Clear(self.cells(&doors)?)]);
            self.add(&first.thing, matters, claim, remedy)?;
        }
        Ok(())
    }

    fn of_doors_by_property(&mut self) -> Metered<()> {
        let is_door = |tile: &Element| {
            matches!(hints::role_by_property_name(&tile.thing), Some((Role::Door, _)))
                && tile.rule.is_none()
                && matches!(tile.role, None | Some(Role::Floor))
        };
        for doors in self.alike(&is_door)? {
            let thing = &doors[0].thing;
            let Some((role, name)) = hints::role_by_property_name(thing) else { continue };
            let rule = self.rule(thing, role, suggest::kind_from(thing, role, name).as_slice());
            let claim =
                format!("the property \"{name}\" of {} was not read, so that is floor", thing.title());
            let remedy =
                format!("If it makes a door, add this; if not, the same with \"floor\" and no kind:\n{rule}");
            let matters = Matters::IfItChanges(vec![Change::Fill(self.cells(&doors)?)]);
            self.add(thing, matters, claim, remedy)?;
        }
        Ok(())
    }

    fn of_one_way_doors(&mut self) -> Metered<()> {
        let is_one_way = |door: &Element| {
            door.rule.is_none()
                && matches!(door.role, None | Some(Role::Door))
                && hints::suggests_one_way(&door.thing)
        };
        for doors in self.alike(&is_one_way)? {
            let thing = &doors[0].thing;
            let rules = self.rules(&doors, Role::OneWay, &["direction = \"right\"".into()])?;
            let claim = format!("{} may lead one way only, and is read as leading both", thing.title());
            let matters = Matters::IfNear(self.cells(&doors)?);
            self.add(thing, matters, claim, format!("If so, add this, with its direction:\n{rules}"))?;
        }
        Ok(())
    }
}
