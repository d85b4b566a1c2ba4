//! Doubts about the things that were read by a weak label.

use super::doubter::Doubter;
use super::element::Element;
use super::guesses::{Change, Matters};

use super::suggest;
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
        self.of_several_starts()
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
        let elements = self.elements;
        let has_rivals = |role| {
            let mut titles =
                elements.iter().filter(|other| other.is(role)).map(|other| other.thing.labels_or_layer());
            let first = titles.next();
            titles.any(|title| Some(title) != first)
        };
        let has_other_exits = has_rivals(Role::Exit);
        let has_other_keys = has_rivals(Role::Key);
        let has_keys = elements.iter().any(|key| key.is(Role::Key));
        // The rest of its name was taken as its kind, which is all that locks it, and nothing has that kind.
        let is_locked_by_name = |door: &Element| {
            let is_unsure = |kind: &str| {
                lacking.contains(kind)
                    && (weakness(door).is_some() || (!has_keys && !builtin::is_sure_kind(kind)))
            };
            door.kind.as_deref().is_some_and(is_unsure)
                && builtin::is_locked(&door.thing).is_none()
                && builtin::kind_by_property(&door.thing).is_none()
                && (door.thing.labels.is_empty() || !has_other_doubts)
        };
        let is_weak = |element: &Element| match (element.role, weakness(element)) {
            _ if element.rule.is_some() || element.thing.symbol.is_some() => false,
            (Some(Role::Exit), None) => has_other_exits && builtin::names_stairs(&element.thing),
            (Some(Role::Exit), Some(Weakness::Modifier)) => has_other_exits,
            (Some(Role::Start | Role::Exit), Some(_)) | (Some(Role::Key), Some(Weakness::Class)) => true,
            (Some(Role::Key), Some(weakness)) => {
                element.kind.is_none() && (weakness != Weakness::Modifier || has_other_keys)
            }
            (Some(Role::Door), Some(Weakness::Class)) => element.has_lock() && element.switches.is_empty(),
            (Some(Role::Door), _) => is_locked_by_name(element),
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
}
