//! Which spent keys are *plentiful*: there are enough in hand for every gate that is not paid for, and then for any exit.

use crate::budget::{Meter, Metered};
use crate::maze::{Kind, KindSet};
use crate::task::{Fact, Holdings, State, Task};

pub struct Prices {
    spent: KindSet,
    /// Each part of each gate's price.
    parts: Vec<(Fact, Kind, u32)>,
    /// By spent kind, the most keys that an exit asks for.
    for_exits: Vec<u64>,
    /// The same with the prices of the gates that are not paid.
    owed: Vec<u64>,
}

impl Prices {
    pub fn of(task: &Task, meter: &mut Meter) -> Metered<Self> {
        let spent = task.kinds.spent;
        let mut for_exits = vec![0; spent.iter().last().map_or(0, |kind| kind.index() + 1)];
        let of_exits = task.sites.iter().filter_map(|site| site.exit);
        let of_gates =
            task.gates.iter().map(|gate| &gate.gate).filter(|gate| gate.is_exit).map(|gate| gate.lock);
        for part in of_exits.chain(of_gates).flat_map(|lock| &lock.parts).filter(|part| spent.has(part.kind))
        {
            for_exits[part.kind.index()] = for_exits[part.kind.index()].max(part.needs.into());
        }
        let payable = task.gates.iter().filter_map(|gate| Some((gate.paid?, &gate.gate)));
        let parts = meter.collect(
            payable.flat_map(|(paid, gate)| gate.price().map(move |part| (paid, part.kind, part.needs))),
        )?;
        Ok(Self { spent, parts, owed: for_exits.clone(), for_exits })
    }

    pub fn plentiful_kinds(&mut self, state: &State, meter: &mut Meter) -> Metered<KindSet> {
        if self.spent.is_empty() {
            return Ok(KindSet::NONE);
        }
        meter.tick(self.parts.len())?;
        self.owed.copy_from_slice(&self.for_exits);
        for &(paid, kind, needs) in &self.parts {
            self.owed[kind.index()] += if state.has(paid) { 0 } else { needs.into() };
        }
        Ok(self.spent.iter().filter(|&kind| u64::from(state.keys(kind)) >= self.owed[kind.index()]).collect())
    }
}
