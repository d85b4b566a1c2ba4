//! One rule, and the mistakes that can be made in it.

use serde::Deserialize;

use super::matcher::Matcher;
use super::target::Target;
use super::tree::{Misfit, TableSchema, TomlValue};
use super::values::{AnyText, Needs, OneOrMany};
use crate::maze::{Direction, SwitchMode};
use crate::read::raw::bytes_of_text;

#[derive(Clone, Debug, Default)]
pub struct Rule {
    pub matcher: Matcher,
    pub is: Role,
    kind: Option<AnyText>,
    pub kind_from: Option<String>,
    pub needs: Option<Needs>,
    pub needs_from: Option<String>,
    /// In the order of the kinds' names.
    pub requires: Option<Vec<(String, Needs)>>,
    open_when: Option<SwitchState>,
    blocks: Option<bool>,
    holds: Option<OneOrMany<AnyText>>,
    pub group: Option<Grouping>,
    drops: Option<OneOrMany<AnyText>>,
    sets: Option<SwitchModeName>,
    direction: Option<DirectionName>,
    pub to: Option<[usize; 2]>,
    pub target: Option<Box<Target>>,
    pub switches: Option<SwitchesNeeded>,
    pub line: usize,
    /// Its place among the rules of its file.
    pub index: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    Wall,
    #[default]
    Floor,
    Start,
    Exit,
    Key,
    Door,
    Switch,
    Treasure,
    OneWay,
    Teleport,
    Ignore,
}

impl Role {
    pub const ALL: [Self; 11] = [
        Self::Wall,
        Self::Floor,
        Self::Start,
        Self::Exit,
        Self::Key,
        Self::Door,
        Self::Switch,
        Self::Treasure,
        Self::OneWay,
        Self::Teleport,
        Self::Ignore,
    ];

    pub fn name(self) -> String {
        if self == Self::OneWay { "one-way".into() } else { format!("{self:?}").to_lowercase() }
    }

    /// Whether it is more than ground or nothing.
    pub fn is_active(self) -> bool {
        !matches!(self, Self::Wall | Self::Floor | Self::Ignore)
    }

    pub fn takes_lock(self) -> bool {
        matches!(self, Self::Door | Self::Exit)
    }
}

/// How many of the switches that are linked to a door must be on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SwitchesNeeded {
    Any,
    All,
}

/// Which door cells open as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Grouping {
    Touching,
    Each,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum SwitchState {
    On,
    Off,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
enum SwitchModeName {
    On,
    Off,
    Toggle,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
enum DirectionName {
    Up,
    Down,
    Left,
    Right,
}

impl Rule {
    const SCHEMA: TableSchema = TableSchema {
        name: "struct Rule",
        fields: &[
            "match",
            "is",
            "kind",
            "kind_from",
            "needs",
            "needs_from",
            "requires",
            "open_when",
            "blocks",
            "holds",
            "group",
            "drops",
            "sets",
            "direction",
            "to",
            "target",
            "switches",
        ],
        required: &["match", "is"],
        least_items: 15,
    };

    pub(super) fn read(table: TomlValue) -> Result<Self, Misfit> {
        let mut rule = Self::default();
        table.fields(&Self::SCHEMA, &mut |name, value| {
            match name {
                "match" => rule.matcher = Matcher::read(value)?,
                "is" => rule.is = value.read()?,
                "kind" => rule.kind = Some(value.read()?),
                "kind_from" => rule.kind_from = Some(value.read()?),
                "needs" => rule.needs = Some(value.read()?),
                "needs_from" => rule.needs_from = Some(value.read()?),
                "requires" => rule.requires = Some(value.entries()?),
                "open_when" => rule.open_when = Some(value.read()?),
                "blocks" => rule.blocks = Some(value.read()?),
                "holds" => rule.holds = Some(value.read()?),
                "group" => rule.group = Some(value.read()?),
                "drops" => rule.drops = Some(value.read()?),
                "sets" => rule.sets = Some(value.read()?),
                "direction" => rule.direction = Some(value.read()?),
                "to" => rule.to = Some(value.read()?),
                "target" => rule.target = Some(Box::new(Target::read(value)?)),
                "switches" => rule.switches = Some(value.read()?),
                _ => unreachable!("the schema has no other field"),
            }
            Ok(())
        })?;
        Ok(rule)
    }

    pub fn kind(&self) -> Option<&str> {
        self.kind.as_ref().map(|kind| kind.0.as_str())
    }

    /// Whether it leaves no kind to the built-in reading.
    pub fn gives_kind(&self) -> bool {
        self.kind.is_some() || self.kind_from.is_some() || self.requires.is_some()
    }

    /// Whether it names a property, whose name is in lower case.
    pub fn reads(&self, property: &str) -> bool {
        let sources = self.kind_from.iter().chain(&self.needs_from).chain(self.matcher.property_names());
        let of_target = self.target.iter().flat_map(|target| target.property_names());
        sources.map(String::as_str).chain(of_target).any(|name| name.to_lowercase() == property)
    }

    pub fn gives_needs(&self) -> bool {
        self.needs.is_some() || self.needs_from.is_some()
    }

    /// Whether it makes a door, or an exit or a teleporter that is locked.
    pub fn locks(&self) -> bool {
        let has_lock =
            self.gives_kind() || self.gives_needs() || self.open_when.is_some() || self.switches.is_some();
        self.is == Role::Door || (matches!(self.is, Role::Exit | Role::Teleport) && has_lock)
    }

    pub fn is_open_while_off(&self) -> bool {
        self.open_when == Some(SwitchState::Off)
    }

    pub fn blocks(&self) -> bool {
        self.blocks == Some(true)
    }

    pub fn holds(&self) -> impl Iterator<Item = &str> {
        texts(&self.holds)
    }

    pub fn drops(&self) -> impl Iterator<Item = &str> {
        texts(&self.drops)
    }

    /// The memory of the kinds that it spells out, which each thing that it matches may copy.
    pub fn kind_bytes(&self) -> usize {
        let required = self.requires.as_deref().unwrap_or_default().iter().map(|(kind, _)| kind.as_str());
        self.kind()
            .into_iter()
            .chain(required)
            .chain(self.holds())
            .chain(self.drops())
            .map(bytes_of_text)
            .sum()
    }

    pub fn switch_mode(&self) -> SwitchMode {
        match self.sets {
            None | Some(SwitchModeName::On) => SwitchMode::On,
            Some(SwitchModeName::Off) => SwitchMode::Off,
            Some(SwitchModeName::Toggle) => SwitchMode::Toggle,
        }
    }

    pub fn direction(&self) -> Option<Direction> {
        self.direction.map(|way| Direction::ALL[way as usize])
    }

    pub(super) fn mistake(&self) -> Option<String> {
        let other = || self.matcher.mistake().or_else(|| self.contradiction()).map(String::from);
        self.misplaced_field().or_else(other).or_else(|| self.target.as_ref()?.mistake())
    }

    fn misplaced_field(&self) -> Option<String> {
        let takes_lock = self.is.takes_lock() || self.is == Role::Teleport;
        let with_kind = (
            takes_lock || matches!(self.is, Role::Key | Role::Switch),
            "a key, a door, an exit, a teleport or a switch",
        );
        let with_lock = (takes_lock, "a teleport, a door or an exit");
        let fields = [
            ("kind", self.kind.is_some(), with_kind),
            ("kind_from", self.kind_from.is_some(), with_kind),
            ("needs", self.needs.is_some(), with_lock),
            ("needs_from", self.needs_from.is_some(), with_lock),
            ("requires", self.requires.is_some(), with_lock),
            ("open_when", self.open_when.is_some(), with_lock),
            ("blocks", self.blocks.is_some(), (self.is == Role::Exit, "an exit")),
            (
                "holds",
                self.holds.is_some(),
                (matches!(self.is, Role::Door | Role::Start), "a start or a door"),
            ),
            (
                "switches",
                self.switches.is_some(),
                (matches!(self.is, Role::Door | Role::Teleport), "a door or a teleport"),
            ),
            ("target", self.target.is_some(), (self.is == Role::Teleport, "a teleport")),
            ("group", self.group.is_some(), (self.is == Role::Door, "a door")),
            ("drops", self.drops.is_some(), (self.is == Role::Key, "a key")),
            ("sets", self.sets.is_some(), (self.is == Role::Switch, "a switch")),
            ("direction", self.direction.is_some(), (self.is == Role::OneWay, "a one-way cell")),
            ("to", self.to.is_some(), (self.is == Role::Teleport, "a teleport")),
        ];
        let (name, _, (_, owners)) =
            fields.into_iter().find(|&(_, is_given, (is_allowed, _))| is_given && !is_allowed)?;
        Some(format!("only {owners} takes `{name}`, and this rule has `is = \"{}\"`", self.is.name()))
    }

    fn contradiction(&self) -> Option<&'static str> {
        let has_one_kind = self.kind.is_some() || self.kind_from.is_some();
        let mistakes = [
            (self.is == Role::OneWay && self.direction.is_none(), "a one-way cell needs a `direction`"),
            (
                self.is == Role::Teleport
                    && self.to.is_none()
                    && self.target.is_none()
                    && self.matcher.symbols().next().is_some(),
                "a teleport needs a `to` or a `target`",
            ),
            (self.to.is_some() && self.target.is_some(), "give `to` or `target`, not both"),
            (
                self.is_open_while_off() && self.switches == Some(SwitchesNeeded::All),
                "a door with `open_when = \"off\"` is shut by any of its switches, so it cannot need them all",
            ),
            (self.kind.is_some() && self.kind_from.is_some(), "give `kind` or `kind_from`, not both"),
            (self.needs.is_some() && self.needs_from.is_some(), "give `needs` or `needs_from`, not both"),
            (
                self.requires.is_some() && (has_one_kind || self.gives_needs()),
                "`requires` stands in place of `kind` and `needs`; give one or the other",
            ),
            (self.requires.as_ref().is_some_and(Vec::is_empty), "`requires` names no kind"),
            (
                self.is_open_while_off() && (self.requires.is_some() || self.gives_needs()),
                "no key opens a door with `open_when = \"off\"`, so it takes a `kind`, and no `needs` or `requires`",
            ),
            (self.blocks() && !self.locks(), "an exit `blocks` only while it is locked; give it a `kind`"),
            (self.holds().any(|kind| kind == "*"), "`holds` names the kind of a key, and cannot be \"*\""),
        ];
        mistakes.into_iter().find_map(|(is_made, mistake)| is_made.then_some(mistake))
    }
}

fn texts(field: &Option<OneOrMany<AnyText>>) -> impl Iterator<Item = &str> {
    let list: &[AnyText] = field.as_ref().map_or(&[], |list| &list.0);
    list.iter().map(|text| text.0.as_str())
}
