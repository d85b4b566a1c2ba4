//! Places the doors and the exits, with their locks.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};

use super::draft::LevelDraft;
use super::element::{Element, NamedPart};
use crate::budget::{Meter, Metered};
use crate::check::words::UNNAMED;
use crate::maze::{Kind, KindSet, Lock, Position, WORK_PER_ENTRY};
use crate::read::rules::{Grouping, Needs, Role, Rule, SwitchesNeeded};
use crate::read::text::ParseError;

/// What a switch takes in the tables for each of its circuits.
const BYTES_PER_WIRE: usize = 32;
/// A larger door is added in parts, between which the observer is called.
const CELLS_AT_ONCE: usize = 4096;

/// The kinds that stand for an editor's references from switches to doors.
#[derive(Default)]
pub struct Wiring {
    /// By element, the kinds that it must set as a switch.
    pub by_switch: FxHashMap<usize, Vec<Kind>>,
    /// The switches that are linked to a door.
    pub linked: FxHashSet<usize>,
    /// The doors that have the same switches share a kind for them.
    circuits: FxHashMap<Vec<usize>, Kind>,
}

impl Wiring {
    /// The kinds that stand for a door's switches: one for all of them, or if it needs all, one for each kind of them.
    fn circuits(
        &mut self,
        draft: &mut LevelDraft,
        door: &Element,
        elements: &[Element],
    ) -> Result<Vec<Kind>, ParseError> {
        draft.meter.tick(door.work + WORK_PER_ENTRY * door.switches.len())?;
        self.linked.extend(&door.switches);
        if !needs_all(door) {
            return Ok(Vec::from_iter(self.circuit(draft, door.switches.clone())?));
        }
        let mut circuits = Vec::new();
        for &switch in &door.switches {
            let alike = match elements[switch].switch_kind() {
                None => vec![switch],
                kind => {
                    draft.meter.tick(4 * elements.len())?;
                    (0..elements.len())
                        .filter(|&other| {
                            elements[other].is(Role::Switch) && elements[other].kind.as_deref() == kind
                        })
                        .collect()
                }
            };
            circuits.extend(self.circuit(draft, alike)?);
        }
        Ok(circuits)
    }

    fn circuit(
        &mut self,
        draft: &mut LevelDraft,
        mut switches: Vec<usize>,
    ) -> Result<Option<Kind>, ParseError> {
        switches.sort_unstable();
        switches.dedup();
        if !switches.is_empty() && !self.circuits.contains_key(&switches) {
            let kind = draft.kind(&format!("s{}", self.circuits.len() + 1))?;
            for &switch in &switches {
                self.by_switch.entry(switch).or_default().push(kind);
            }
            draft.meter.reserve(switches.len() * BYTES_PER_WIRE)?;
            self.circuits.insert(switches.clone(), kind);
        }
        Ok(self.circuits.get(&switches).copied())
    }
}

fn needs_all(door: &Element) -> bool {
    door.rule.is_some_and(|rule| rule.switches == Some(SwitchesNeeded::All))
}

/// What door cells must share to open as one where they touch.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Likeness<'a> {
    /// The index of a rule that groups its doors, or that makes them unlike other doors.
    rule: Option<usize>,
    layer: Option<&'a str>,
    kind: &'a str,
    needs: Needs,
    more_parts: &'a [NamedPart],
    switches: &'a [usize],
}

struct DoorGroup<'a> {
    first: &'a Element<'a>,
    lock: Lock,
    /// The row and the column of each.
    cells: BTreeSet<(usize, usize)>,
}

pub fn place_locks(draft: &mut LevelDraft, elements: &[Element]) -> Result<Wiring, ParseError> {
    let mut wiring = Wiring::default();
    let mut groups = BTreeMap::<Likeness, DoorGroup>::new();
    for door in elements.iter().filter(|element| element.is(Role::Door) && element.has_lock()) {
        let lock = lock(draft, door, elements, &mut wiring)?;
        if let Some((from, to)) = edge_of(draft, door) {
            draft.builder.door_between(from, to, lock);
            continue;
        }
        let cells = draft.occupy(door, Role::Door)?;
        match grouping(door) {
            None => add_door(draft, door, &lock, &cells)?,
            Some(Grouping::Each) => {
                for at in cells {
                    add_door(draft, door, &lock, &[at])?;
                }
            }
            Some(Grouping::Touching) => {
                let new = DoorGroup { first: door, lock, cells: BTreeSet::new() };
                let group = groups.entry(likeness(door)).or_insert(new);
                for at in cells {
                    draft.meter.tick(WORK_PER_ENTRY)?;
                    group.cells.insert((at.row, at.column));
                }
            }
        }
    }
    for DoorGroup { first, lock, mut cells } in groups.into_values() {
        while let Some(component) = take_component(&mut cells, draft.meter)? {
            add_door(draft, first, &lock, &component)?;
        }
    }
    for chest in elements.iter().filter(|element| element.is(Role::Door) && !element.has_lock()) {
        if chest.held_kinds().next().is_some() {
            let cells = draft.occupy(chest, Role::Key)?;
            fill_chest(draft, chest, &cells)?;
        }
    }
    for exit in elements.iter().filter(|element| element.is(Role::Exit)) {
        let lock =
            if exit.has_lock() { lock(draft, exit, elements, &mut wiring)? } else { Lock::NONE.clone() };
        for at in draft.occupy(exit, Role::Exit)? {
            draft.meter.tick(WORK_PER_ENTRY + lock.parts.len())?;
            draft.builder.add_locked_exit(
                at,
                lock.clone(),
                exit.has_lock() && exit.rule.is_some_and(Rule::blocks),
            );
        }
    }
    Ok(wiring)
}

/// Among thin walls, a door that is as thin, and crosses one step, lies on that edge, unless that is a locked teleporter's.
pub fn edge_of(draft: &LevelDraft, door: &Element) -> Option<(Position, Position)> {
    let is_plain = grouping(door).is_none() && !door.locks_teleporter && door.held_kinds().next().is_none();
    match (door.thing.solid_cells(), door.thing.solid_edges()) {
        ([], &[(a, b)]) if draft.has_thin_walls && is_plain => {
            let [a, b] = [a, b].map(|coord| {
                draft
                    .layout
                    .position(door.thing.map, coord)
                    .filter(|at| !draft.locked_teleporters.contains(at))
            });
            a.zip(b)
        }
        _ => None,
    }
}

/// `None` if all of an element's cells are one door.
fn grouping(door: &Element) -> Option<Grouping> {
    let thing = &door.thing;
    let is_chest = door.held_kinds().next().is_some();
    let is_placed = door.rule.is_some_and(|rule| rule.matcher.is_place());
    match door.rule.and_then(|rule| rule.group) {
        Some(given) => Some(given),
        None if thing.centre.is_some() => None,
        None if thing.symbol.is_some() || is_placed || is_chest => Some(Grouping::Each),
        None => Some(Grouping::Touching),
    }
}

fn likeness<'a>(door: &'a Element) -> Likeness<'a> {
    let is_given = door.rule.is_some_and(|rule| rule.group.is_some());
    Likeness {
        rule: door
            .rule
            .filter(|rule| is_given || rule.is_open_while_off() || rule.switches.is_some())
            .map(|rule| rule.index),
        layer: (!is_given).then_some(&door.thing.layer),
        kind: door.kind.as_deref().unwrap_or(UNNAMED),
        needs: door.needs,
        more_parts: &door.more_parts,
        switches: &door.switches,
    }
}

/// Takes the first cell, and all that are connected to it.
fn take_component(cells: &mut BTreeSet<(usize, usize)>, meter: &mut Meter) -> Metered<Option<Vec<Position>>> {
    let Some(first) = cells.pop_first() else { return Ok(None) };
    let mut component = vec![first.into()];
    let mut next = 0;
    while let Some(&Position { row, column }) = component.get(next) {
        meter.tick(4 * WORK_PER_ENTRY)?;
        let sides = [
            (row.wrapping_sub(1), column),
            (row + 1, column),
            (row, column.wrapping_sub(1)),
            (row, column + 1),
        ];
        for side in sides {
            if cells.remove(&side) {
                component.push(side.into());
            }
        }
        next += 1;
    }
    Ok(Some(component))
}

fn lock(
    draft: &mut LevelDraft,
    element: &Element,
    elements: &[Element],
    wiring: &mut Wiring,
) -> Result<Lock, ParseError> {
    let circuits = wiring.circuits(draft, element, elements)?;
    let circuit = circuits.first().copied();
    let kind = match (&element.kind, circuit) {
        (None, Some(circuit)) => circuit,
        (name, _) => draft.kind(name.as_deref().unwrap_or(UNNAMED))?,
    };
    if element.rule.is_some_and(Rule::is_open_while_off) {
        return Ok(Lock::while_off(kind).and(Lock::while_off(circuit.unwrap_or(kind))));
    }
    let mut lock = part(draft, element, kind, element.needs)?;
    for NamedPart { kind, needs } in &element.more_parts {
        let kind = draft.kind(kind)?;
        lock = lock.and(part(draft, element, kind, *needs)?);
    }
    let circuits: KindSet = circuits.into_iter().collect();
    Ok(if needs_all(element) && !circuits.is_empty() {
        lock.linked_to_all(circuits)
    } else {
        lock.linked_to(circuits)
    })
}

fn part(draft: &mut LevelDraft, element: &Element, kind: Kind, needs: Needs) -> Metered<Lock> {
    match needs {
        Needs::Keys(count) => Ok(Lock::keys(kind, count)),
        Needs::All => {
            if !draft.key_kinds.has(kind) {
                let title = element.thing.title();
                draft.warn(format!(
                    "{title} needs all keys of a kind of which the level has none, so it needs none"
                ))?;
            }
            Ok(Lock::every_key(kind))
        }
    }
}

fn add_door(
    draft: &mut LevelDraft,
    door: &Element,
    lock: &Lock,
    cells: &[Position],
) -> Result<(), ParseError> {
    for some in cells.chunks(CELLS_AT_ONCE) {
        draft.meter.tick(WORK_PER_ENTRY * (some.len() + lock.parts.len()))?;
        // Doors that share a cell are one.
        draft.builder.add_door(lock.clone(), some.iter().copied().chain([cells[0]]));
    }
    fill_chest(draft, door, cells)
}

/// Lays the keys that a door holds on its middle, or else on its first cell.
fn fill_chest(draft: &mut LevelDraft, door: &Element, cells: &[Position]) -> Result<(), ParseError> {
    let middle = door.thing.centre.and_then(|centre| draft.layout.position(door.thing.map, centre));
    let Some(at) = middle.filter(|middle| cells.contains(middle)).or(cells.first().copied()) else {
        return Ok(());
    };
    for name in door.held_kinds() {
        draft.meter.tick(WORK_PER_ENTRY + name.len())?;
        let kind = draft.kind(&name)?;
        draft.builder.add_key(at, kind, &[]);
    }
    Ok(())
}
