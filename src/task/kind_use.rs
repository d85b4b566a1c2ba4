//! Relevance analysis: what each kind does in a task, and so what a state must remember and what can hurt.
//!
//! A gate or an effect is *volatile* if it breaks "more never hurts". Everything else is *stable*: a stable gate
//! that has been passed stays open, and after a stable effect every play is still possible that was before.

use super::rules::{Gate, Switching};
use crate::maze::{Goal, Item, Lock};

/// Each field is a set of kinds.
#[derive(Clone, Copy, Debug, Default)]
pub struct KindUse {
    /// Their keys matter to a lock or to the goal.
    pub wanted: u64,
    /// Their keys differ from one another: it matters how many were taken, and which.
    pub counted: u64,
    /// Some door uses up their keys.
    pub spent: u64,
    /// Some lock wants their keys, and some key drops them.
    pub dropped: u64,
    /// Some switch may set them on, and some may set them off.
    pub set_on: u64,
    set_off: u64,
    /// Setting them on or off may hurt.
    pub volatile_switches: u64,
}

impl KindUse {
    /// `doors` and `exits` are every lock, some perhaps more than once. `drops` is all that any key drops.
    pub fn of<'a, Doors: Iterator<Item = &'a Lock>>(
        goal: Goal,
        doors: impl Fn() -> Doors,
        exits: impl Iterator<Item = &'a Lock>,
        spent: u64,
        drops: u64,
        switchings: impl Iterator<Item = Switching>,
    ) -> Self {
        let mut uses = Self::default();
        for switching in switchings {
            uses.set_on |= switching.may_set_on();
            uses.set_off |= switching.may_set_off();
        }
        for lock in doors().chain(exits) {
            uses.volatile_switches |= lock.shut_by;
            for part in lock.parts.iter().filter(|part| part.needs > 0) {
                uses.wanted |= part.kind.bit();
                uses.counted |= if part.needs > 1 { part.kind.bit() } else { 0 };
            }
        }
        uses.spent = spent & doors().flat_map(|lock| &lock.parts).fold(0, |set, part| set | part.kind.bit());
        uses.dropped = drops & uses.wanted;
        uses.counted |= uses.spent | uses.dropped;
        uses.volatile_switches |= uses.set_off;
        // A door stays open once it is paid for. So if it can close, a switch that spares the payment can hurt.
        for lock in doors() {
            for part in lock.parts.iter().filter(|part| uses.spent & part.kind.bit() != 0) {
                uses.volatile_switches |= if uses.may_fail_again(lock, 0) { part.switches } else { 0 };
            }
        }
        if goal == Goal::Collect {
            uses.wanted = u64::MAX;
        }
        uses
    }

    /// Whether an item matters at all.
    pub fn matters(&self, item: Item, goal: Goal) -> bool {
        match item {
            Item::Key { kind, drops } => self.wanted & kind.bit() != 0 || drops & self.dropped != 0,
            Item::Treasure => goal == Goal::Loot,
        }
    }

    pub fn is_volatile_item(&self, item: Item) -> bool {
        match item {
            Item::Key { kind, drops } => (kind.bit() | drops) & self.dropped != 0,
            Item::Treasure => false,
        }
    }

    pub fn is_volatile_gate(&self, gate: &Gate) -> bool {
        self.may_fail_again(gate.lock, if gate.is_exit { self.spent } else { 0 })
    }

    /// Whether a lock that was met may cease to be, if keys of the kinds `lost` can also go.
    fn may_fail_again(&self, lock: &Lock, lost: u64) -> bool {
        lock.shut_by & self.set_on != 0
            || (lock.parts.iter())
                .any(|part| part.kind.bit() & (self.dropped | lost) != 0 || part.switches & self.set_off != 0)
    }
}
