//! A thing with its meaning.

use super::layout::MapCell;
use crate::budget::{Meter, Metered};
use crate::check::words::UNNAMED;
use crate::read::builtin::{self, given_kind};
use crate::read::raw::{CellPair, Coord, Footprint, Thing};
use crate::read::rules::{Destination, Needs, Role, Rule};

/// One part of a lock, before its kind has a number.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct NamedPart {
    pub kind: String,
    pub needs: Needs,
}

/// What has become of a teleporter's `target`.
#[derive(Default)]
pub enum Link {
    #[default]
    None,
    /// With the number of the map.
    To(usize, Box<Destination>),
    /// With a clause whose subject is the target.
    Broken(String),
}

pub struct Element<'a> {
    pub thing: Thing,
    /// `None` if it was not understood.
    pub role: Option<Role>,
    /// The role that its label names, if it lacks what that needs.
    pub lost_role: Option<Role>,
    pub rule: Option<&'a Rule>,
    /// Of a key or a switch, or of the first part of a lock. `None` if nothing names it.
    pub kind: Option<String>,
    /// The keys that the first part of a lock needs.
    pub needs: Needs,
    /// The other parts of a lock.
    pub more_parts: Vec<NamedPart>,
    /// For a door or an exit: whether it is locked; `None` until that is settled.
    pub is_locked: Option<bool>,
    /// For a door, the elements that are its switches.
    pub switches: Vec<usize>,
    /// For a teleporter, where it leads.
    pub target: Option<MapCell>,
    pub link: Link,
    /// Whether it is an object on which a teleporter's `target` arrives.
    pub is_arrival: bool,
    /// Whether a rule has put a start on one of its cells, which it has lost by that.
    pub was_under_start: bool,
    /// For a door, whether it is the lock of the teleporter before it.
    pub locks_teleporter: bool,
    /// For a switch, whether it was read as a wall, and still is one.
    pub is_in_wall: bool,
    /// For a key, how many it stands for.
    pub copies: u32,
    /// For a wall, whether it is only the collision shapes of its tiles.
    pub is_shaped: bool,
    /// The elements that it refers to.
    pub referents: Vec<usize>,
    /// The units of work in one pass over its words.
    pub work: usize,
}

impl<'a> Element<'a> {
    pub fn new(thing: Thing, role: Option<Role>, rule: Option<&'a Rule>) -> Self {
        Self {
            work: (thing.bytes() + rule.map_or(0, Rule::kind_bytes)) / 4,
            thing,
            role,
            rule,
            kind: None,
            needs: Needs::ONE,
            more_parts: Vec::new(),
            is_locked: None,
            switches: Vec::new(),
            target: None,
            link: Link::None,
            is_arrival: false,
            was_under_start: false,
            locks_teleporter: false,
            is_in_wall: false,
            lost_role: None,
            copies: 1,
            is_shaped: false,
            referents: Vec::new(),
        }
    }

    pub fn is(&self, role: Role) -> bool {
        self.role == Some(role)
    }

    /// Its role and its title, as in `the door "Gate"`.
    pub fn called(&self) -> String {
        let role = self.role.unwrap_or(Role::Floor).name();
        let title = self.thing.title();
        format!("the {role} {}{title}", if title.starts_with("layer") { "in " } else { "" })
    }

    /// Whether it is a door or an exit that is locked.
    pub fn has_lock(&self) -> bool {
        self.role.is_some_and(Role::takes_lock) && self.is_locked == Some(true)
    }

    /// Whether it is a door that is open only because nothing locks it.
    pub fn is_bare_door(&self) -> bool {
        self.is(Role::Door)
            && !self.has_lock()
            && self.rule.is_none()
            && builtin::is_locked(&self.thing).is_none()
    }

    pub fn has_target_rule(&self) -> bool {
        self.is(Role::Teleport) && self.rule.is_some_and(|rule| rule.target.is_some())
    }

    /// The kind by which a switch counts as one with others. The rest of a name such as "FloorSwitch" is none.
    pub fn switch_kind(&self) -> Option<&str> {
        let is_given =
            self.rule.is_some_and(Rule::gives_kind) || builtin::kind_by_property(&self.thing).is_some();
        self.kind.as_deref().filter(|kind| is_given || builtin::is_usual_kind(kind))
    }

    pub fn set_parts(&mut self, parts: impl IntoIterator<Item = NamedPart>) {
        let mut parts = parts.into_iter();
        if let Some(first) = parts.next() {
            self.kind = Some(first.kind);
            self.needs = first.needs;
            self.more_parts = parts.collect();
        }
    }

    /// Makes its lock need one key for each time that a kind is named.
    pub fn require_each(&mut self, mut kinds: Vec<String>) {
        kinds.sort_unstable();
        let part =
            |same: &[String]| NamedPart { kind: same[0].clone(), needs: Needs::Keys(same.len() as u32) };
        self.set_parts(kinds.chunk_by(|a, b| a == b).map(part));
    }

    /// The kinds that it names.
    pub fn kinds(&self) -> impl Iterator<Item = &String> {
        self.kind.iter().chain(self.more_parts.iter().map(|part| &part.kind))
    }

    pub fn kinds_or_unnamed(&self) -> impl Iterator<Item = &str> {
        let first = self.kind.as_deref().unwrap_or(UNNAMED);
        [first].into_iter().chain(self.more_parts.iter().map(|part| part.kind.as_str()))
    }

    /// Where it lies: an object that is picked up or stood on is at its middle.
    pub fn coords(&self) -> &[Coord] {
        match (&self.thing.centre, self.role) {
            (Some(centre), Some(Role::Start | Role::Key | Role::Treasure)) => std::slice::from_ref(centre),
            _ => &self.thing.cells,
        }
    }

    fn shapes(&self) -> Option<&Footprint> {
        self.thing.footprint.as_ref().filter(|_| self.is_shaped)
    }

    /// The cells that it fills as a wall.
    pub fn wall_cells(&self) -> impl Iterator<Item = Coord> {
        let offsets: &[Coord] = self.shapes().map_or(&[(0, 0)], |shapes| &shapes.cells);
        offsets
            .iter()
            .flat_map(|&offset| self.thing.solid_cells().iter().map(move |&cell| moved(cell, offset)))
    }

    /// The other steps that it blocks as a wall.
    pub fn wall_edges(&self) -> impl Iterator<Item = CellPair> {
        let of_tiles =
            self.shapes().into_iter().flat_map(|shapes| &shapes.edges).flat_map(|&(a, b)| {
                self.thing.cells.iter().map(move |&cell| (moved(cell, a), moved(cell, b)))
            });
        self.thing.solid_edges().iter().copied().chain(of_tiles)
    }

    /// The kinds of the keys in it, if it is a chest or a start.
    pub fn held_kinds(&self) -> impl Iterator<Item = String> {
        self.rule.filter(|_| !self.is(Role::Floor)).into_iter().flat_map(Rule::holds).map(given_kind)
    }
}

/// The elements that pass a test which reads their words, as work on the meter.
pub fn indices_of(
    elements: &[Element],
    meter: &mut Meter,
    test: impl Fn(&Element) -> bool,
) -> Metered<Vec<usize>> {
    let mut indices = Vec::new();
    for (index, element) in elements.iter().enumerate() {
        meter.tick(element.work)?;
        indices.extend(test(element).then_some(index));
    }
    Ok(indices)
}

fn moved(cell: Coord, offset: Coord) -> Coord {
    (cell.0.saturating_add(offset.0), cell.1.saturating_add(offset.1))
}
