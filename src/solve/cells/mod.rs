//! The textbook search over cells and states, for one walker under any rules.

mod classes;
mod layers;
mod search;
mod ways_out;

pub use search::search;

use crate::task::{Features, features};

/// It asks the task about each cell that is not plain floor, a plain key or a plain door.
pub const ACCEPTS: Features = features! {
    CountedKeys, CompoundLocks, LockedExits, SharedCells, Edges, Switches, SwitchSets, ManyKinds, OneWayCells,
    Stairs, Teleporters, LockedTeleporters, SpentKeys, SpentExitKeys, DroppedKeys, SwitchesOff, ShuttingLocks,
};
