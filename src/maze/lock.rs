//! What a door or an exit asks for.

use std::sync::LazyLock;

use super::cell::{Kind, kinds_in};

/// What a door or an exit asks for: a number of keys for each of some kinds, and that some kinds are off.
///
/// A part is met by holding that many keys, or by its kind being switched on.
///
/// ```
/// use keydoor::{Cell, Kind, Lock, MazeBuilder};
///
/// let [red, gem] = ['r', 'g'].map(|letter| Kind::from_letter(letter).unwrap());
/// let maze = MazeBuilder::new(1, 5)
///     .set((0, 0), Cell::Key(red))
///     .start((0, 1))
///     .add_locked_exit((0, 2), Lock::keys(red, 1).and(Lock::every_key(gem)), false)
///     .set((0, 3), Cell::Key(gem))
///     .set((0, 4), Cell::Key(gem))
///     .build()?;
/// assert_eq!(keydoor::solve(&maze).answer(), Some(7));
/// # Ok::<(), keydoor::MazeError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Lock {
    /// In the order of their kinds.
    pub(crate) parts: Vec<Part>,
    /// It is not met while any of these kinds is on.
    pub(crate) shut_by: u64,
    /// The kinds of which it needs every key, until the builder has counted them.
    every: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Part {
    pub kind: Kind,
    pub needs: u32,
    /// The kinds that meet it by being on: its own, and any that an editor links to its door.
    pub switches: u64,
}

static ONE_KEY: LazyLock<Vec<Lock>> =
    LazyLock::new(|| kinds_in(u64::MAX).map(|kind| Lock::keys(kind, 1)).collect());

impl Lock {
    /// The lock of an exit that has none.
    pub(crate) const NONE: &Self = &Self { parts: Vec::new(), shut_by: 0, every: 0 };

    /// Needs `count` keys of a kind, which must be at least one.
    pub fn keys(kind: Kind, count: u32) -> Self {
        Self { parts: vec![Part { kind, needs: count, switches: kind.bit() }], shut_by: 0, every: 0 }
    }

    /// Needs as many keys of a kind as lie in the maze, which may be none.
    pub fn every_key(kind: Kind) -> Self {
        Self { every: kind.bit(), ..Self::keys(kind, 0) }
    }

    /// Is met exactly while a kind is off. No key helps.
    pub fn while_off(kind: Kind) -> Self {
        Self { parts: Vec::new(), shut_by: kind.bit(), every: 0 }
    }

    /// Needs all that either does: each kind at the larger number.
    #[must_use]
    pub fn and(mut self, other: Self) -> Self {
        for part in other.parts {
            match self.parts.binary_search_by_key(&part.kind, |known| known.kind) {
                Ok(index) => {
                    let known = &mut self.parts[index];
                    known.needs = known.needs.max(part.needs);
                    known.switches |= part.switches;
                }
                Err(index) => self.parts.insert(index, part),
            }
        }
        Self { parts: self.parts, shut_by: self.shut_by | other.shut_by, every: self.every | other.every }
    }

    /// Lets the switches of some more kinds meet every part.
    #[cfg(feature = "editors")]
    pub(crate) fn linked_to(mut self, switches: u64) -> Self {
        for part in &mut self.parts {
            part.switches |= switches;
        }
        self
    }

    #[inline]
    pub(crate) fn one_key<'a>(kind: Kind) -> &'a Self {
        &ONE_KEY[kind.index()]
    }

    /// The kind by which its door is known.
    pub(crate) fn first_kind(&self) -> Kind {
        self.parts.first().map_or(Kind(self.shut_by.trailing_zeros() as u8 & 63), |part| part.kind)
    }

    pub(crate) fn kinds(&self) -> u64 {
        self.parts.iter().fold(self.shut_by, |kinds, part| kinds | part.kind.bit())
    }

    pub(super) fn asks_for_no_key(&self) -> bool {
        self.parts.iter().any(|part| part.needs == 0 && self.every & part.kind.bit() == 0)
    }

    pub(super) fn needs_counting(&self) -> bool {
        self.every != 0
    }

    /// Turns "every key" into numbers, given how many keys of each kind lie in the maze.
    pub(super) fn count(&mut self, lying: &[u32; Kind::COUNT]) {
        let every = std::mem::take(&mut self.every);
        for part in self.parts.iter_mut().filter(|part| every & part.kind.bit() != 0) {
            part.needs = part.needs.max(lying[part.kind.index()]);
        }
    }
}
