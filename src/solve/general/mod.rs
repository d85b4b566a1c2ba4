//! The engine for all rules. It searches the states of a task.

mod cells;
mod choice;
mod classes;
mod dead_end_heuristic;
mod dead_ends;
mod events;
mod irreversible;
mod layers;
mod loot;
mod projection;
mod quotas;
mod region;
mod schedule;
mod shortage;
mod softlock;
mod solvability;
mod space;
mod spanning_tree;
mod ways_out;
mod win;

pub use choice::Choice;
pub use loot::most_treasures;
#[cfg(test)]
pub use schedule::winning_route;
pub use schedule::{Strategy, fewest_moves};
pub use shortage::{Shortage, shortage};
pub use softlock::{DeadEnd, Softlocks};
pub use solvability::{is_solvable, winning_choices};

use crate::task::Feature;

pub const fn supports(feature: Feature) -> bool {
    match feature {
        Feature::SeveralWalkers
        | Feature::CountedKeys
        | Feature::CompoundLocks
        | Feature::LockedExits
        | Feature::SharedCells
        | Feature::Edges
        | Feature::Switches
        | Feature::OneWayCells
        | Feature::Teleporters
        | Feature::SpentKeys
        | Feature::SpentExitKeys
        | Feature::DroppedKeys
        | Feature::SwitchesOff
        | Feature::ShuttingLocks => true,
    }
}

// What no other engine takes comes here, so this one must take everything.
const _: () = {
    let mut index = 0;
    while index < Feature::ALL.len() {
        assert!(supports(Feature::ALL[index]));
        index += 1;
    }
};
