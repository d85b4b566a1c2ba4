//! The options that a message may point to. Each front spells them its own way.

use crate::message;
use crate::message::Message;

use std::fmt;

/// An option that a remedy or a note names. It prints in words that suit any front.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Setting {
    /// Naming the text format.
    Format,
    /// Naming [`Format::Grid`](crate::Format::Grid).
    GridFormat,
    /// Naming one level of an LDtk project.
    Level,
    /// Choosing one maze of a file by its number.
    Case,
    /// Naming the kinds that doors use up.
    Spend,
    /// Asking for [`Goal::Loot`](crate::Goal::Loot).
    LootGoal,
    /// Writing a rules file to start from.
    StarterRules,
    /// Getting a report as JSON.
    Json,
    /// Getting a route as letters.
    Route,
    /// Drawing a copy of the maze for each set of keys.
    Layers,
    /// Naming the goal.
    Goal,
}

impl Setting {
    /// How a user of the `keydoor` command gives it, in backticks. The command's JSON names it so.
    pub fn flag(self) -> String {
        let words = match self {
            Self::Format => "--format",
            Self::GridFormat => "--format grid",
            Self::Level => "--level",
            Self::Case => "--case N",
            Self::Spend => "--spend",
            Self::Goal => "--goal",
            Self::LootGoal => "--goal loot",
            Self::StarterRules => "keydoor check --init",
            Self::Json => "--json",
            Self::Route => "keydoor solve --route",
            Self::Layers => "--layers",
        };
        format!("`{words}`")
    }

    pub(crate) fn name(self) -> Message {
        message!(match self {
            Self::Format => "setting-format",
            Self::GridFormat => "setting-grid",
            Self::Level => "setting-level",
            Self::Case => "setting-case",
            Self::Spend => "setting-spend",
            Self::LootGoal => "setting-loot",
            Self::StarterRules => "setting-starter",
            Self::Json => "setting-json",
            Self::Route => "setting-route",
            Self::Goal => "setting-goal",
            Self::Layers => "setting-layers",
        })
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name().fmt(f)
    }
}

#[cfg(feature = "reports")]
pub type Spelling = fn(Setting) -> String;

/// A sentence that names a setting where its last `{}` stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Advice {
    template: String,
    setting: Setting,
}

impl Advice {
    pub fn new(template: impl Into<String>, setting: Setting) -> Self {
        Self { template: template.into(), setting }
    }

    pub fn spelled(&self, spelling: impl Fn(Setting) -> String) -> String {
        match self.template.rsplit_once("{}") {
            Some((before, after)) => format!("{before}{}{after}", spelling(self.setting)),
            None => self.template.clone(),
        }
    }
}

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelled(|setting| setting.to_string()))
    }
}
