//! The most treasures that one play can take: the best of all saturated states.

use std::ops::ControlFlow;

use super::solvability::Solvability;
use crate::budget::{Meter, Metered};
use crate::maze::Item;
use crate::task::{DecisionTask, Quotient, State, Task};

/// Keeps in `taken` the sites of the largest set of treasures found so far, in order, and one for each treasure.
pub fn most_treasures(task: &Task, taken: &mut Vec<u32>, meter: &mut Meter) -> Metered<()> {
    let quotient = Quotient::of(task, meter)?;
    let small = DecisionTask { whole: task, quotient: quotient.as_ref() }.task();
    Solvability::explore(small, &State::initial(small), meter, |saturated| {
        let state = saturated.state;
        if state.treasures() > taken.len() {
            taken.clear();
            for (site, node) in task.sites.iter().zip(0..) {
                let treasures = site.pickups.iter().filter(|pickup| pickup.item == Item::Treasure);
                taken.extend(treasures.filter(|pickup| state.has(pickup.fact)).map(|_| node));
            }
        }
        if taken.len() < task.treasures { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })
}
