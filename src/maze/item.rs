//! What lies on top of a cell: keys, treasures and switches.

use super::cell::{Kind, code};
use super::kind_set::KindSet;

/// Something that is picked up, once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Item {
    /// `drops` is the kinds whose held keys are lost just before.
    Key {
        kind: Kind,
        drops: KindSet,
    },
    Treasure,
}

static PLAIN_KEYS: [Item; code::KINDS] = {
    let mut keys = [Item::Treasure; code::KINDS];
    let mut index = 0;
    while index < code::KINDS {
        keys[index] = Item::Key { kind: Kind(index as u8), drops: KindSet::NONE };
        index += 1;
    }
    keys
};

impl Item {
    /// The item that a cell's byte stands for, if any.
    #[inline]
    pub fn of_code(byte: u8) -> &'static [Self] {
        match byte {
            code::TREASURE => &[Self::Treasure],
            _ if code::is_key(byte) => std::slice::from_ref(&PLAIN_KEYS[code::kind(byte).index()]),
            _ => &[],
        }
    }

    pub fn kind(self) -> Option<Kind> {
        match self {
            Self::Key { kind, .. } => Some(kind),
            Self::Treasure => None,
        }
    }

    pub fn drops(self) -> KindSet {
        match self {
            Self::Key { drops, .. } => drops,
            Self::Treasure => KindSet::NONE,
        }
    }
}

/// What a switch does to its kind each time that a walker arrives on it. Every kind is off at first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SwitchMode {
    /// Sets it on.
    #[default]
    On,
    /// Sets it off.
    Off,
    /// Sets it the other way.
    Toggle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Switch {
    pub cell: usize,
    pub kind: Kind,
    pub mode: SwitchMode,
}
