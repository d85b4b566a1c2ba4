//! The features of a maze that an engine, a bound or a pruning rule may not understand.
//!
//! Each of those lists the features that it accepts, in a constant `ACCEPTS`, and is not used on a maze that has any
//! other. A set has no complement, so a new feature is accepted by nothing until it is listed. What must take every
//! maze asserts that it does, and then does not compile.

macro_rules! define_features {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Feature {
            $($(#[$doc])* $name,)*
        }

        impl Features {
            const ALL: Self = features! { $($name),* };
        }
    };
}

/// The set of the named features.
macro_rules! features {
    ($($name:ident),* $(,)?) => {
        $crate::task::Features::NONE$(.with($crate::task::Feature::$name, true))*
    };
}
pub(crate) use features;

define_features! {
    SeveralWalkers,
    /// A lock needs more than one key of a kind.
    CountedKeys,
    /// A lock has several kinds.
    CompoundLocks,
    LockedExits,
    /// A key or a treasure lies on a door, an exit or a one-way cell, or beside another.
    SharedCells,
    /// Walls or doors lie between cells.
    Edges,
    Switches,
    /// A lock needs several kinds on at once.
    SwitchSets,
    /// Some kind is past the first 64.
    ManyKinds,
    OneWayCells,
    /// All teleporters lead both ways, as `translate/stairs.rs` defines it.
    Stairs,
    /// Some teleporter does not.
    Teleporters,
    LockedTeleporters,
    /// Doors use up keys that could be missed.
    SpentKeys,
    /// An exit needs keys of a kind that doors use up.
    SpentExitKeys,
    DroppedKeys,
    /// A switch sets its kind off, or the other way.
    SwitchesOff,
    /// A lock is not met while a kind is on.
    ShuttingLocks,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Features(u32);

impl Features {
    pub const NONE: Self = Self(0);

    /// With only these, no move can hurt: each can be taken back, and a lock that is met stays so.
    pub const HARMLESS: Self = features! {
        SeveralWalkers, CountedKeys, CompoundLocks, LockedExits, SharedCells, Edges, Switches, SwitchSets,
        ManyKinds, Stairs,
    };

    /// With only these, a gate that a walker has passed stays open, and to have picked up more never hurts.
    pub const MONOTONE: Self = features! {
        SeveralWalkers, CountedKeys, CompoundLocks, LockedExits, SharedCells, Edges, Switches, SwitchSets,
        ManyKinds, OneWayCells, Stairs, Teleporters, LockedTeleporters, SpentKeys,
    };

    /// Stands for a feature that is added later.
    #[cfg(test)]
    pub const UNLISTED: Self = Self(1 << 31);

    #[must_use]
    pub const fn with(self, feature: Feature, is_used: bool) -> Self {
        Self(self.0 | (is_used as u32) << feature as u32)
    }

    #[must_use]
    pub const fn without(self, feature: Feature) -> Self {
        Self(self.0 & !(1 << feature as u32))
    }

    pub const fn has(self, feature: Feature) -> bool {
        self.0 >> feature as u32 & 1 == 1
    }

    pub const fn are_within(self, accepted: Self) -> bool {
        self.0 & !accepted.0 == 0
    }

    /// For what has nothing to fall back on. In a constant, it fails the build unless every feature is listed.
    pub const fn assert_complete(self) {
        assert!(Self::ALL.are_within(self), "this must be right under every feature, and list it");
    }
}
