//! Doubts about crates, plates that must be held, and timed switches, which no rule can state.

use rustc_hash::{FxHashMap, FxHashSet};

use super::doubter::{Alike, Doubter};
use super::element::Element;
use super::guesses::{Change, Matters};
use crate::budget::Metered;
use crate::maze::{Direction, WORK_PER_ENTRY, code};
use crate::read::builtin;
use crate::read::rules::Role;

fn is_pushable(element: &Element) -> bool {
    let thing = &element.thing;
    element.rule.is_none()
        && matches!(element.role, None | Some(Role::Wall))
        && element.lost_role.is_none()
        && (builtin::is_pushed(thing) || builtin::is_crate(thing))
}

fn is_switch(element: &Element) -> bool {
    element.rule.is_none() && (element.is(Role::Switch) || element.lost_role == Some(Role::Switch))
}

impl<'a> Doubter<'a, '_, '_> {
    /// Returns the titles of the plates, which must not be suggested as switches or keys.
    pub fn of_unmodelled(&mut self) -> Metered<FxHashSet<String>> {
        let crates = self.alike(&is_pushable)?;
        // A crate that is solid and not said to move is scenery, unless there is something to push it on to.
        let has_crates =
            crates.iter().any(|alike| alike[0].role.is_none() || builtin::is_pushed(&alike[0].thing));
        let is_plate = |element: &Element| {
            let thing = &element.thing;
            let is_named_so = element.rule.is_none() && element.role.is_none() && builtin::is_plate(thing);
            is_named_so
                || (is_switch(element)
                    && (builtin::is_held(thing) || (has_crates && builtin::can_bear_a_crate(thing))))
        };
        let plates = self.alike(&is_plate)?;
        for alike in &crates {
            self.of_crates(alike, !plates.is_empty())?;
        }
        for alike in &plates {
            self.of_plates(alike, !crates.is_empty())?;
        }
        let elements = self.elements;
        let has_timer = |switch: &Element| {
            builtin::is_timed(&switch.thing)
                || switch
                    .referents
                    .iter()
                    .any(|&other| elements[other].rule.is_none() && builtin::is_timed(&elements[other].thing))
        };
        for alike in self.alike(&|switch| is_switch(switch) && !is_plate(switch) && has_timer(switch))? {
            self.of_timers(&alike, Role::Switch)?;
        }
        let is_timed_door =
            |door: &Element| door.rule.is_none() && door.is(Role::Door) && builtin::is_timed(&door.thing);
        let has_switches = elements.iter().any(|element| element.is(Role::Switch));
        for alike in self.alike(&|door| has_switches && is_timed_door(door) && door.has_lock())? {
            self.of_timers(&alike, Role::Door)?;
        }
        Ok(plates.iter().map(|alike| alike[0].thing.title()).collect())
    }

    /// Nothing depends on a crate if the result is the same with it gone, and with walls wherever it could be pushed.
    fn of_crates(&mut self, crates: &Alike, has_plates: bool) -> Metered<()> {
        let first = crates[0];
        let cells = self.cells(crates)?;
        let mut changes = Vec::new();
        if first.role.is_none() || has_plates || builtin::is_pushed(&first.thing) {
            changes.push(Change::Fill(self.within_pushing(&cells)?));
        }
        let read_as = if first.is(Role::Wall) { "a wall" } else { "floor" };
        if first.is(Role::Wall) {
            changes.push(Change::Clear(cells));
        }
        let claim =
            format!("{} may be pushed, which is not modelled, and is read as {read_as}", first.thing.title());
        let rules = self.rules(crates, Role::Wall, &[])?;
        let remedy = format!(
            "If it never moves, add this; to check the level without it, the same with \"floor\":\n{rules}"
        );
        self.add(&first.thing, Matters::IfItChanges(changes), claim, remedy)
    }

    /// The cells to which something could be pushed from these, if the walker could get anywhere.
    fn within_pushing(&mut self, from: &[usize]) -> Metered<Vec<usize>> {
        let maze = self.maze;
        let mut cells = self.meter.collect(from.iter().copied())?;
        let mut seen = FxHashMap::default();
        self.meter.grow_map(&mut seen, from.len())?;
        seen.extend(from.iter().map(|&cell| (cell, ())));
        let mut next = 0;
        while let Some(&cell) = cells.get(next) {
            self.meter.tick(4 * WORK_PER_ENTRY)?;
            next += 1;
            for direction in Direction::ALL {
                let to = maze.beside(cell, direction);
                let behind = maze.beside(cell, direction.opposite());
                if maze.codes[to] != code::WALL && maze.codes[behind] != code::WALL && !seen.contains_key(&to)
                {
                    self.meter.grow_map(&mut seen, 1)?;
                    seen.insert(to, ());
                    self.meter.push(&mut cells, to)?;
                }
            }
        }
        self.meter.release(crate::budget::Meter::size_of_map(&seen));
        Ok(cells)
    }

    fn of_plates(&mut self, plates: &Alike, has_crates: bool) -> Metered<()> {
        let first = plates[0];
        let mut doors = self.doors_of(plates)?;
        if doors.is_empty() {
            let lacking = self.lacking;
            let lacks_opener = |door: &Element| {
                door.has_lock()
                    && door.switches.is_empty()
                    && door.kinds_or_unnamed().any(|kind| lacking.contains(kind))
            };
            doors = self.all(&|door| door.is(Role::Door) && (door.is_bare_door() || lacks_opener(door)))?;
        }
        let matters = match doors[..] {
            // Then the exit may open once the crates are in place.
            [] if has_crates && builtin::is_plate(&first.thing) => Matters::IfNear(self.cells(plates)?),
            [] => return Ok(()),
            _ => Matters::IfItChanges(vec![
                Change::Fill(self.cells(&doors)?),
                Change::Clear(self.cells(&doors)?),
            ]),
        };
        let claim = format!("{} may have to be held down, which is not modelled", first.thing.title());
        let mut rules = self.rules(plates, Role::Floor, &[])?;
        rules.extend(["\n", &self.rules(&doors, Role::Floor, &[])?]);
        let remedy = format!(
            "To check the rest of the level as if that puzzle were solved, add:\n{}",
            rules.trim_end()
        );
        self.add(&first.thing, matters, claim, remedy)
    }

    /// A door that shuts again can trap a walker even in a room that no win needs.
    fn of_timers(&mut self, timed: &Alike, role: Role) -> Metered<()> {
        let first = timed[0];
        let doors = if role == Role::Door { timed.clone() } else { self.doors_of(timed)? };
        if doors.is_empty() {
            return Ok(());
        }
        let claim = format!("{} may run on a timer, which is not modelled", first.called());
        let remedy = format!(
            "If there is always time enough, and the way back is never shut, add:\n{}",
            self.rules(timed, role, &[])?
        );
        let matters = Matters::IfNear(self.cells(&doors)?);
        self.add(&first.thing, matters, claim, remedy)
    }
}
