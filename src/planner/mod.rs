//! The general engine, for all rules. It searches the states of a task, and knows nothing of the grid.
//!
//! Whether the goal can be met is decided without costs, by [`Solvability`]. The cheapest plan is then found by A* over
//! macro moves, which takes turns with the tour, a pattern database and a beam.

mod choice;
mod database;
mod dominance;
mod events;
mod growth;
mod loot;
mod opening;
mod pattern;
mod prices;
mod quotas;
mod region;
mod shortcuts;
mod solvability;
mod space;
mod win;

pub use choice::Choice;
pub use database::Target;
pub use events::{Events, MacroMove};
#[cfg(test)]
pub use growth::Winning;
pub use growth::{Aim, GrowingDatabase, gating_items};
pub use loot::most_treasures;
pub use opening::Opening;
pub use pattern::{Gain, Pattern, PatternItem};
pub use prices::Prices;
pub use region::Region;
pub use solvability::{Solvability, play_to_win, winning_choices};
pub use space::{Objective, TaskSpace};
pub use win::{FIRST_EFFORT, WinSpace, prove, win_space};

use crate::task::{Features, features};

/// It leaves their meaning to `task`, and asks only whether a gate or an effect is volatile.
pub const ACCEPTS: Features = features! {
    SeveralWalkers, CountedKeys, CompoundLocks, LockedExits, SharedCells, Edges, Switches, SwitchSets,
    ManyKinds, OneWayCells, Stairs, Teleporters, LockedTeleporters, SpentKeys, SpentExitKeys, DroppedKeys,
    SwitchesOff, ShuttingLocks,
};
const _: () = ACCEPTS.assert_complete();
