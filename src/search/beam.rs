//! Beam search: after each number of actions, only the most promising states go on. It proves nothing.
//!
//! It ends when no state is left that could improve on the best plan, so it is for state spaces without cycles,
//! or for a best plan that exists.

use super::registry::StateRegistry;
use super::schedule::{Method, PlanBounds};
use super::space::StateSpace;
use crate::budget::{Meter, Metered, StopReason};

#[derive(Clone, Copy, Default)]
struct Candidate<A> {
    cost: u64,
    total: u64,
    /// Its state in the registry of its depth, and its parent among the candidates kept at the depth before.
    state: u32,
    parent: u32,
    action: A,
}

/// For turns shorter than this, a beam would be too narrow to be of use.
const LEAST_EFFORT: u64 = 200_000;
/// No memory holds a wider one.
const MOST_WIDTH: u64 = 1 << 28;

/// Beam searches that widen to fit their turns. The first, which is greedy, runs as soon as there is no plan.
pub struct Beam {
    width: u64,
    has_run: bool,
}

impl Beam {
    pub fn new() -> Self {
        Self { width: 1, has_run: false }
    }
}

impl<S: StateSpace> Method<S> for Beam {
    /// A beam that runs out of memory only fails to improve the plan.
    fn take_turn(
        &mut self,
        space: &mut S,
        plans: &mut PlanBounds<S>,
        effort: u64,
        meter: &mut Meter,
    ) -> Metered<()> {
        if effort <= LEAST_EFFORT && (self.has_run || plans.best().is_some()) {
            return Ok(());
        }
        self.has_run = true;
        let work_before = meter.work;
        let cost_before = plans.upper();
        let result = meter.scoped(|meter| beam_search(space, self.width as usize, plans, meter));
        // A beam that has not helped gets less of the next turn.
        let share = if plans.upper() < cost_before { effort / 2 } else { effort / 6 };
        let fitting = self.width.saturating_mul(share) / (meter.work - work_before + 1);
        self.width = fitting.clamp(1, (16 * self.width).min(MOST_WIDTH));
        result.or_else(|reason| if reason == StopReason::Memory { Ok(()) } else { Err(reason) })
    }
}

/// Looks for a plan cheaper than the best, keeping `width` states at each depth.
fn beam_search<S: StateSpace>(
    space: &mut S,
    width: usize,
    plans: &mut PlanBounds<S>,
    meter: &mut Meter,
) -> Metered<()> {
    let initial = &space.initial().to_vec();
    let mut states = StateRegistry::new(initial.len());
    let mut state = initial.to_vec();
    let mut successors = Vec::new();
    let states_before = meter.progress.states;
    let mut last_size = 0;
    states.add(initial, meter)?;
    let mut kept = vec![vec![Candidate::default()]];
    while let Some(beam) = kept.last().filter(|beam| !beam.is_empty()) {
        let memory_before = meter.progress.memory;
        let mut next_states = StateRegistry::new(initial.len());
        let mut next = Vec::<Candidate<_>>::new();
        for (candidate, parent) in beam.iter().zip(0..) {
            space.load(states.get(candidate.state));
            successors.clear();
            space.expand(&mut successors, meter)?;
            for (index, successor) in successors.iter().enumerate() {
                let action = successor.action;
                let cost = candidate.cost + u64::from(successor.cost);
                let new = Candidate {
                    cost,
                    total: cost.saturating_add(successor.estimate),
                    state: 0,
                    parent,
                    action,
                };
                if successor.is_goal {
                    plans.offer(cost, || actions_to(&kept, new), meter);
                }
                if new.total >= plans.upper() {
                    continue;
                }
                space.pack(index, action, &mut state);
                match next_states.insert(&state, meter)? {
                    (state, true) => meter.push(&mut next, Candidate { state, ..new })?,
                    (state, false) if next[state as usize].cost > cost => {
                        next[state as usize] = Candidate { state, ..new };
                    }
                    (_, false) => {}
                }
            }
        }
        if space.has_costly_heuristic() && next.len() > width {
            narrow(&mut next, 4 * width);
            for candidate in &mut next {
                space.load(next_states.get(candidate.state));
                let estimate = space.estimate(plans.upper().saturating_sub(candidate.cost), meter)?;
                candidate.total = candidate.cost.saturating_add(estimate);
            }
        }
        narrow(&mut next, width);
        let size = meter.progress.memory.saturating_sub(memory_before + size_of_val(next.as_slice()));
        meter.release(std::mem::replace(&mut last_size, size));
        meter.progress.states = states_before;
        states = next_states;
        kept.push(next);
    }
    Ok(())
}

fn narrow<A>(candidates: &mut Vec<Candidate<A>>, width: usize) {
    if candidates.len() > width {
        candidates.select_nth_unstable_by_key(width, |candidate| (candidate.total, candidate.cost));
        candidates.truncate(width);
    }
    candidates.shrink_to_fit();
}

fn actions_to<A: Copy>(kept: &[Vec<Candidate<A>>], mut candidate: Candidate<A>) -> Vec<A> {
    let mut actions = Vec::new();
    for beam in kept.iter().rev() {
        actions.push(candidate.action);
        candidate = beam[candidate.parent as usize];
    }
    actions.reverse();
    actions
}
