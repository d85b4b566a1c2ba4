//! One thing that is wrong or odd in a level.

use std::fmt;

use crate::maze::Position;

/// The sort of a [`Finding`]. It prints as its stable name, such as `door-without-key`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Code {
    /// The goal cannot be met.
    Unbeatable,
    /// A player can get stuck.
    Softlock,
    /// A key can be reached only through a door that needs it.
    KeyBehindOwnDoor,
    /// The level has too few keys for a door, and no switch.
    DoorWithoutKey,
    /// A key lies in no sphere.
    UnreachableKey,
    /// A treasure lies in no sphere.
    UnreachableTreasure,
    /// No door takes a key.
    UnusedKey,
    /// Both sides of a door can be reached without opening any door of its kind.
    BypassedDoor,
    /// As read, the level has no exit, no key and no treasure. This and those below depend on how a file was read,
    /// so they come from `Case::check` alone.
    NoGoal,
    /// The verdict rests on a guess about what the file means.
    Uncertain,
    /// Nothing says whether keys are spent, and if they are, the level has a softlock or cannot be beaten.
    SoftlockIfSpent,
    /// A teleporter's `target` leads to no map, or to no one thing on which a walker can stand.
    BrokenLink,
}

impl Code {
    /// Every code.
    pub const ALL: &[Self] = &[
        Self::Unbeatable,
        Self::Softlock,
        Self::KeyBehindOwnDoor,
        Self::DoorWithoutKey,
        Self::UnreachableKey,
        Self::UnreachableTreasure,
        Self::UnusedKey,
        Self::BypassedDoor,
        Self::NoGoal,
        Self::Uncertain,
        Self::SoftlockIfSpent,
        Self::BrokenLink,
    ];

    /// The stable name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Unbeatable => "unbeatable",
            Self::Softlock => "softlock",
            Self::KeyBehindOwnDoor => "key-behind-own-door",
            Self::DoorWithoutKey => "door-without-key",
            Self::UnreachableKey => "unreachable-key",
            Self::UnreachableTreasure => "unreachable-treasure",
            Self::UnusedKey => "unused-key",
            Self::BypassedDoor => "bypassed-door",
            Self::NoGoal => "no-goal",
            Self::Uncertain => "uncertain",
            Self::SoftlockIfSpent => "softlock-if-spent",
            Self::BrokenLink => "broken-link",
        }
    }

    /// The code with this name.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|code| code.name() == name)
    }

    /// Whether it is an error by default, and not a warning.
    pub fn is_error(self) -> bool {
        matches!(self, Self::Unbeatable | Self::Softlock | Self::NoGoal | Self::BrokenLink)
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// One thing that [`check`](crate::check) found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    code: Code,
    at: Option<Position>,
    message: String,
}

impl Finding {
    pub(crate) fn new(code: Code, at: Option<Position>, message: String) -> Self {
        Self { code, at, message }
    }

    /// Its sort.
    pub fn code(&self) -> Code {
        self.code
    }

    /// Where it is, if it has a place.
    pub fn at(&self) -> Option<Position> {
        self.at
    }

    /// What it is, in words. The wording may change between releases. Where a rule would settle it, that follows
    /// on lines of its own.
    pub fn message(&self) -> &str {
        &self.message
    }
}
