//! What, beside paying, can lead to a dead end, as far as the graph alone tells.

use super::irreversible::irreversible_targets;
use super::risky::risky_nodes;
use crate::budget::{Meter, Metered};
use crate::maze::KindSet;
use crate::task::{Features, Task, features};

/// For taking all that is in reach, once every move can be undone. A goal that can be met without paying then stays so.
const SATURATION_ACCEPTS: Features = features! {
    SeveralWalkers, CountedKeys, CompoundLocks, LockedExits, SharedCells, Edges, Switches, SwitchSets, ManyKinds,
    OneWayCells, Stairs, Teleporters, LockedTeleporters, SpentKeys, DroppedKeys, SwitchesOff, ShuttingLocks,
};

pub struct Hazards {
    /// By node, whether some move on to it may be irreversible.
    pub irreversible: Vec<bool>,
    /// By node, whether that still holds once what lies there has been picked up.
    pub lasting: Vec<bool>,
    /// By node, whether a walker may be stuck there.
    pub risky: Vec<bool>,
    /// Whether, among moves that can be undone, it hides no dead end to take all in reach. It may if a switch can save a key.
    pub allows_saturation: bool,
}

impl Hazards {
    pub fn of(task: &Task, meter: &mut Meter) -> Metered<Self> {
        let held = task.kinds.spent.iter().filter(|kind| task.held[kind.index()] > 0);
        let at_hand: KindSet = held.chain(task.keys().map(|key| key.2)).collect();
        let mut prices = task.gates.iter().flat_map(|gate| gate.gate.price());
        let allows_saturation = task.features.are_within(SATURATION_ACCEPTS)
            && !prices.any(|part| part.switches.intersects(task.kinds.set_on) && at_hand.has(part.kind));
        let lasting = irreversible_targets(task, meter)?;
        let mut irreversible = meter.collect(lasting.iter().copied())?;
        for (site, is_irreversible) in task.sites.iter().zip(&mut irreversible) {
            *is_irreversible |= site.pickups.iter().any(|pickup| task.kinds.is_volatile_item(pickup.item));
        }
        Ok(Self { irreversible, lasting, risky: risky_nodes(task, meter)?, allows_saturation })
    }

    /// Whether only the payments decide what is a dead end.
    pub fn are_only_payments(&self) -> bool {
        self.allows_saturation && !self.irreversible.contains(&true)
    }
}
