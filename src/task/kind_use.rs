//! Relevance analysis: what each kind does in a task, and so what a state must remember and what can hurt.
//!
//! A gate or an effect is *volatile* if it breaks "more never hurts". Everything else is *stable*: a stable gate
//! that has been passed stays open, and after a stable effect every play is still possible that was before.

use super::rules::{Gate, Switching};
use crate::maze::{Goal, Item, KindSet, Lock};

/// Each field is a set of kinds.
#[derive(Clone, Copy, Debug, Default)]
pub struct KindUse {
    /// Their keys matter to a lock or to the goal.
    pub wanted: KindSet,
    /// Their keys differ from one another: it matters how many were taken, and which.
    pub counted: KindSet,
    /// Some door uses up their keys.
    pub spent: KindSet,
    /// Some lock wants their keys, and some key drops them.
    pub dropped: KindSet,
    /// Some switch may set them on, and some may set them off.
    pub set_on: KindSet,
    set_off: KindSet,
    /// Setting them on or off may hurt.
    pub volatile_switches: KindSet,
}

impl KindUse {
    /// `doors` and `exits` are every lock, some perhaps more than once. `drops` is all that any key drops.
    pub fn of<'a, Doors: Iterator<Item = &'a Lock>>(
        goal: Goal,
        doors: impl Fn() -> Doors,
        exits: impl Iterator<Item = &'a Lock>,
        spent: KindSet,
        drops: KindSet,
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
                uses.wanted.insert(part.kind);
                if part.needs > 1 {
                    uses.counted.insert(part.kind);
                }
            }
        }
        uses.spent = spent & doors().flat_map(|lock| &lock.parts).map(|part| part.kind).collect();
        uses.dropped = drops & uses.wanted;
        uses.counted |= uses.spent | uses.dropped;
        uses.volatile_switches |= uses.set_off;
        // A door stays open once it is paid for. So if it can close, a switch that spares the payment can hurt.
        for lock in doors() {
            if uses.may_fail_again(lock, KindSet::NONE) {
                let spent = lock.parts.iter().filter(|part| uses.spent.has(part.kind));
                uses.volatile_switches |= spent.map(|part| part.switches).collect();
            }
        }
        if goal == Goal::Collect {
            uses.wanted = KindSet::ALL;
        }
        uses
    }

    /// The same if some kinds had no switches.
    pub fn without_switches(self, kinds: KindSet) -> Self {
        let volatile_switches = self.volatile_switches & self.set_on & !kinds;
        Self {
            set_on: self.set_on & !kinds,
            set_off: self.set_off & volatile_switches,
            volatile_switches,
            ..self
        }
    }

    /// Whether an item matters at all.
    pub fn matters(&self, item: Item, goal: Goal) -> bool {
        match item {
            Item::Key { kind, drops } => self.wanted.has(kind) || drops.intersects(self.dropped),
            Item::Treasure => goal == Goal::Loot,
        }
    }

    pub fn is_volatile_item(&self, item: Item) -> bool {
        match item {
            Item::Key { kind, drops } => self.dropped.has(kind) || self.dropped.intersects(drops),
            Item::Treasure => false,
        }
    }

    pub fn is_volatile_gate(&self, gate: &Gate) -> bool {
        self.may_fail_again(gate.lock, if gate.is_exit { self.spent } else { KindSet::NONE })
    }

    /// Whether a lock that was met may cease to be, if keys of the kinds `lost` can also go.
    fn may_fail_again(&self, lock: &Lock, lost: KindSet) -> bool {
        lock.shut_by.intersects(self.set_on)
            || (lock.parts.iter())
                .any(|part| (self.dropped | lost).has(part.kind) || part.switches.intersects(self.set_off))
    }
}
