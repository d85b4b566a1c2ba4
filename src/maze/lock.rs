//! What a door or an exit asks for.

use std::sync::LazyLock;

use super::cell::{Kind, code, kinds_in};
use super::kind_set::KindSet;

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
    pub(crate) shut_by: KindSet,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Part {
    pub kind: Kind,
    pub needs: u32,
    /// The kinds that meet it by being on: as a rule its own, and any that an editor links to its door.
    pub switches: KindSet,
    /// Whether those must all be on, and not just one.
    pub needs_all_switches: bool,
    /// Whether it needs every key, until the builder has counted them.
    needs_every_key: bool,
}

static ONE_KEY: LazyLock<Vec<Lock>> =
    LazyLock::new(|| kinds_in(u64::MAX).map(|kind| Lock::keys(kind, 1)).collect());

impl Lock {
    /// The lock of an exit that has none.
    pub(crate) const NONE: &Self = &Self { parts: Vec::new(), shut_by: KindSet::NONE };

    /// Needs `count` keys of a kind, which must be at least one.
    pub fn keys(kind: Kind, count: u32) -> Self {
        let switches = KindSet::of(kind);
        let part = Part { kind, needs: count, switches, needs_all_switches: false, needs_every_key: false };
        Self { parts: vec![part], shut_by: KindSet::NONE }
    }

    /// Needs as many keys of a kind as lie in the maze, which may be none.
    pub fn every_key(kind: Kind) -> Self {
        let mut lock = Self::keys(kind, 0);
        lock.parts[0].needs_every_key = true;
        lock
    }

    /// Is met exactly while a kind is off. No key helps.
    pub fn while_off(kind: Kind) -> Self {
        Self { parts: Vec::new(), shut_by: KindSet::of(kind) }
    }

    /// Needs all that either does: each kind at the larger number.
    #[must_use]
    pub fn and(mut self, other: Self) -> Self {
        for part in other.parts {
            match self.parts.binary_search_by_key(&part.kind, |known| known.kind) {
                Ok(index) => {
                    let known = &mut self.parts[index];
                    known.needs = known.needs.max(part.needs);
                    known.needs_every_key |= part.needs_every_key;
                    known.switches |= part.switches;
                    known.needs_all_switches |= part.needs_all_switches;
                }
                Err(index) => self.parts.insert(index, part),
            }
        }
        Self { parts: self.parts, shut_by: self.shut_by | other.shut_by }
    }

    /// Lets the switches of some more kinds meet every part.
    #[cfg(feature = "editors")]
    pub(crate) fn linked_to(mut self, switches: KindSet) -> Self {
        for part in &mut self.parts {
            part.switches |= switches;
        }
        self
    }

    /// Lets no switch meet a part, but for all of these kinds together.
    #[cfg(feature = "editors")]
    pub(crate) fn linked_to_all(mut self, switches: KindSet) -> Self {
        for part in &mut self.parts {
            part.switches = switches;
            part.needs_all_switches = switches.len() > 1;
        }
        self
    }

    /// Whether a door's byte can tell it.
    pub(super) fn is_plain(&self) -> bool {
        code::can_tell(self.first_kind()) && self == Self::one_key(self.first_kind())
    }

    /// For a kind that a byte can tell.
    #[inline]
    pub(crate) fn one_key<'a>(kind: Kind) -> &'a Self {
        &ONE_KEY[kind.index()]
    }

    /// The kind by which its door is known.
    pub(crate) fn first_kind(&self) -> Kind {
        self.parts.first().map(|part| part.kind).or(self.shut_by.first()).unwrap_or(Kind(0))
    }

    pub(crate) fn kinds(&self) -> KindSet {
        self.shut_by | self.parts.iter().map(|part| part.kind).collect()
    }

    pub(super) fn asks_for_no_key(&self) -> bool {
        self.parts.iter().any(|part| part.needs == 0 && !part.needs_every_key)
    }

    pub(super) fn needs_counting(&self) -> bool {
        self.parts.iter().any(|part| part.needs_every_key)
    }

    /// Turns "every key" into numbers, given how many keys of each kind lie in the maze.
    pub(super) fn count(&mut self, lying: &[u32; Kind::COUNT]) {
        for part in self.parts.iter_mut().filter(|part| part.needs_every_key) {
            part.needs_every_key = false;
            part.needs = part.needs.max(lying[part.kind.index()]);
        }
    }
}
