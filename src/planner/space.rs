//! The states of a task, with macro moves between them, as a state space.

use super::events::{Events, MacroMove};
use crate::budget::{Meter, Metered};
use crate::search::{DEAD_END, StateSpace, Successor};
use crate::task::{Passage, State};

/// What a search through a task looks for. Play ends when the task's goal is met, whatever the objective.
pub trait Objective<'a> {
    /// Whether it is the task's goal.
    const IS_WINNING: bool;

    /// A lower bound on the moves from a state, or [`DEAD_END`].
    fn estimate(&mut self, state: &State, events: &mut Events, meter: &mut Meter) -> Metered<u64>;

    fn heuristic_version(&self) -> u32 {
        0
    }

    /// See [`StateSpace::is_goal_when_expanded`].
    fn is_reached(&mut self, _: &State<'a>, _by: MacroMove, _: &mut Meter) -> Metered<bool> {
        Ok(false)
    }
}

pub struct TaskSpace<'a, O> {
    pub events: Events<'a>,
    pub objective: O,
    initial: State<'a>,
    /// The loaded state.
    pub state: State<'a>,
    next: State<'a>,
    /// The states of the last successors, one after another.
    packed: Vec<u64>,
}

impl<'a, O> TaskSpace<'a, O> {
    pub fn new(events: Events<'a>, objective: O) -> Self {
        let initial = State::initial(events.task);
        Self { events, objective, state: initial.clone(), next: initial.clone(), initial, packed: Vec::new() }
    }
}

impl<'a, O: Objective<'a>> StateSpace for TaskSpace<'a, O> {
    type Action = MacroMove;

    fn initial(&self) -> &[u64] {
        self.initial.words()
    }

    fn load(&mut self, state: &[u64]) {
        self.state.load(state);
    }

    fn expand(&mut self, successors: &mut Vec<Successor<MacroMove>>, meter: &mut Meter) -> Metered<()> {
        let state = &self.state;
        let mut last_place = None;
        self.packed.clear();
        for from in state.places().filter(|&place| last_place.replace(place) != Some(place)) {
            self.events.find(state, from, meter)?;
            meter.grow(&mut self.packed, self.events.found.len() * state.words().len())?;
            meter.grow(successors, self.events.found.len())?;
            for index in 0..self.events.found.len() {
                let event = self.events.found[index];
                meter.tick(20 + state.words().len() + state.places().len())?;
                let pays = event.passage == Passage::Costs;
                let action = MacroMove { from, to: event.last.to, gate: event.last.gate, pays };
                self.next.load(state.words());
                action.apply(&mut self.next);
                let is_goal = self.next.meets_goal();
                let estimate = match is_goal {
                    true if O::IS_WINNING => 0,
                    true => DEAD_END,
                    false => self.objective.estimate(&self.next, &mut self.events, meter)?,
                };
                if estimate != DEAD_END {
                    successors.push(Successor { action, cost: event.length, estimate, is_goal });
                    self.packed.extend_from_slice(self.next.words());
                }
            }
        }
        Ok(())
    }

    fn pack(&self, index: usize, _: MacroMove, state: &mut [u64]) {
        state.copy_from_slice(&self.packed[index * state.len()..][..state.len()]);
    }

    fn estimate(&mut self, _: u64, meter: &mut Meter) -> Metered<u64> {
        self.objective.estimate(&self.state, &mut self.events, meter)
    }

    fn has_costly_heuristic(&self) -> bool {
        false
    }

    fn heuristic_version(&self) -> u32 {
        self.objective.heuristic_version()
    }

    fn is_goal_when_expanded(&mut self, by: MacroMove, meter: &mut Meter) -> Metered<bool> {
        self.objective.is_reached(&self.state, by, meter)
    }
}
