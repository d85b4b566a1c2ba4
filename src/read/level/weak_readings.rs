//! Doubts about the things that were read by a weak label, or by one of several ways to read their links.

use super::doubter::Doubter;
use super::element::Element;
use super::guesses::{Change, Matters};
use super::suggest::{self, kind_field};
use crate::budget::Metered;
use crate::check::words;
use crate::maze::code;
use crate::read::builtin::{self, Weakness, hints};
use crate::read::rules::Role;

/// Of an element without a rule.
fn weakness(element: &Element) -> Option<Weakness> {
    builtin::weakness(&element.thing, element.role.filter(|_| element.rule.is_none())?)
}

impl Doubter<'_, '_, '_> {
    pub fn of_weak_readings(&mut self) -> Metered<()> {
        self.of_weak_walls()?;
        self.of_weak_things()?;
        self.of_lesser_exits()?;
        self.of_several_starts()?;
        self.of_several_switches()?;
        self.of_bypassed_locks()?;
        self.of_idle_switches()
    }

    /// A qualifier sets a wall apart only if there are other walls, unless it says that the wall may be passed.
    fn of_weak_walls(&mut self) -> Metered<()> {
        let is_weak = |wall: &Element| {
            weakness(wall).is_some() && !wall.is_shaped && !hints::suggests_scenery(&wall.thing)
        };
        let groups = self.alike(&|wall| wall.is(Role::Wall) && is_weak(wall))?;
        if groups.is_empty() {
            return Ok(());
        }
        let sure = self.all(&|wall| wall.is(Role::Wall) && !is_weak(wall))?;
        let mut is_sure = self.meter.filled(false, self.maze.codes.len())?;
        let cells = self.cells(&sure)?;
        cells.iter().for_each(|&cell| is_sure[cell] = true);
        self.meter.free(cells);
        for walls in &groups {
            let first = walls[0];
            let mut cells = self.cells(walls)?;
            cells.retain(|&cell| !is_sure[cell] && self.maze.codes[cell] == code::WALL);
            let matters = match weakness(first) {
                _ if cells.is_empty() => continue,
                Some(Weakness::Passable) => Matters::IfItChanges(vec![Change::Clear(cells)]),
                _ if !sure.is_empty() => Matters::IfItChanges(vec![Change::Clear(cells)]),
                _ if groups.len() > 1 => Matters::IfInTheWay(cells),
                _ => continue,
            };
            let rules = self.rules(walls, Role::Floor, &[])?;
            let remedy = format!(
                "If it does not stop the player, add this; if it does, the same with \"wall\":\n{rules}"
            );
            self.add(
                &first.thing,
                matters,
                format!("{} is read as a wall, by one word of its name", first.thing.title()),
                remedy,
            )?;
        }
        self.meter.free(is_sure);
        Ok(())
    }

    fn of_weak_things(&mut self) -> Metered<()> {
        let lacking = self.lacking;
        let has_other_doubts = self.by_claim.any_value(|doubt| doubt.remedy.starts_with("A lock has no key"));
        let is_weak = |element: &Element| match (element.role, weakness(element)) {
            (_, None) => false,
            (Some(Role::Start | Role::Exit), _) => true,
            (Some(Role::Key), Some(weakness)) => weakness == Weakness::Class || element.kind.is_none(),
            (Some(Role::Door), Some(Weakness::Class)) => element.has_lock() && element.switches.is_empty(),
            // The qualifier was taken as its kind, which is all that locks it, and nothing has that kind.
            (Some(Role::Door), _) => {
                element.kind.as_deref().is_some_and(|kind| lacking.contains(kind))
                    && builtin::is_locked(&element.thing).is_none()
                    && builtin::kind_by_property(&element.thing).is_none()
                    && (element.thing.labels.is_empty() || !has_other_doubts)
            }
            _ => false,
        };
        for alike in self.alike(&is_weak)? {
            let first = alike[0];
            let role = first.role.unwrap_or_default().name();
            let reason = match weakness(first) {
                Some(Weakness::Class) => format!("though its class is \"{}\"", first.thing.class),
                _ => "by one word of its name".into(),
            };
            let article = if role == "exit" { "an" } else { "a" };
            let claim = format!("{} is read as {article} {role}, {reason}", first.thing.title());
            let is_only = |role| {
                first.is(role) && self.elements.iter().filter(|other| other.is(role)).count() == alike.len()
            };
            let remedy = if is_only(Role::Start) || is_only(Role::Exit) {
                format!(
                    "If that is right, add this; if not, the same for the true {role}:\n{}",
                    self.rules(&alike, first.role.unwrap_or_default(), &[])?
                )
            } else {
                format!(
                    "If it is none, add this; if it is one, the same with \"{role}\":\n{}",
                    self.rules(&alike, Role::Floor, &[])?
                )
            };
            let matters = Matters::IfItChanges(vec![Change::Clear(self.cells(&alike)?)]);
            self.add(&first.thing, matters, claim, remedy)?;
        }
        Ok(())
    }

    fn of_lesser_exits(&mut self) -> Metered<()> {
        for alike in self.alike(&|element| element.lost_role == Some(Role::Exit))? {
            let thing = &alike[0].thing;
            let claim =
                format!("{} is not read as an exit, since its class is \"{}\"", thing.title(), thing.class);
            let remedy = format!(
                "If it is one, add this; if not, the same with \"floor\":\n{}",
                self.rules(&alike, Role::Exit, &[])?
            );
            let matters = Matters::IfItChanges(vec![Change::MakeExits(self.cells(&alike)?)]);
            self.add(thing, matters, claim, remedy)?;
        }
        Ok(())
    }

    /// Several places to appear are as a rule for several ways in, and not for several walkers.
    fn of_several_starts(&mut self) -> Metered<()> {
        let is_unsure = |start: &Element| {
            start.rule.is_none() && start.thing.symbol.is_none() && !builtin::names_player(&start.thing)
        };
        let starts = self.all(&|element| element.is(Role::Start) && is_unsure(element))?;
        let Some(first) = starts.first().filter(|_| self.maze.starts.len() > 1) else { return Ok(()) };
        let claim = format!(
            "{} are read as walkers who play together",
            words::count(self.maze.starts.len() as u64, "start")
        );
        let rule = suggest::rule(&self.layout.matcher(0, first.thing.first_cell()), Role::Start, &[]);
        self.add(&first.thing, Matters::Always, claim, format!("If the one player begins here, add:\n{rule}"))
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

    /// A switch that is linked to a door opens it without the keys that a rule or a property asks for.
    fn of_bypassed_locks(&mut self) -> Metered<()> {
        let elements = self.elements;
        let lacking = self.lacking;
        let has_keys = |door: &Element| {
            elements.iter().any(|key| key.is(Role::Key) && key.kind.is_some() && key.kind == door.kind)
        };
        let is_stated = |door: &Element| match door.rule {
            Some(rule) => rule.gives_kind() && rule.switches.is_none() && !rule.is_open_while_off(),
            None => {
                builtin::asks_for_keys(&door.thing) && door.kinds().all(|kind| !lacking.contains(&**kind))
            }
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
}
