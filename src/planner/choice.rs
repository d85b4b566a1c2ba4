//! The choices by which a search that ignores distance came to a state. A route can be made of them.

use crate::budget::{Meter, Metered};
use crate::task::{GateId, State, Transition};

/// The walker at `place` leaves its region for the node `to`.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Choice {
    pub place: u32,
    pub to: u32,
    pub gate: Option<GateId>,
}

impl Choice {
    pub fn of(place: u32, way_out: Transition) -> Self {
        Self { place, to: way_out.to, gate: way_out.gate }
    }

    pub fn transition(self) -> Transition {
        Transition { from: self.place, to: self.to, gate: self.gate }
    }

    pub fn is_made_by(self, transition: Transition) -> bool {
        (transition.to, transition.gate) == (self.to, self.gate)
    }

    pub fn walker(self, state: &State) -> usize {
        state.places().position(|place| place == self.place).expect("a walker stands where it chooses")
    }
}

/// For each state but the first, in the order of their numbers: the one before it, and the choice made there.
#[derive(Default)]
pub struct ChoiceTree(Vec<(u32, Choice)>);

impl ChoiceTree {
    pub fn add(&mut self, parent: u32, choice: Choice, meter: &mut Meter) -> Metered<()> {
        meter.push(&mut self.0, (parent, choice))
    }

    pub fn choices_to(&self, mut id: u32) -> Vec<Choice> {
        let mut choices = Vec::new();
        while id != 0 {
            let (parent, choice) = self.0[id as usize - 1];
            choices.push(choice);
            id = parent;
        }
        choices.reverse();
        choices
    }
}
