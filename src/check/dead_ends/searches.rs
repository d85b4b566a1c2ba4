//! Whether play can reach a dead end, and the ways into one.

use std::ops::ControlFlow;

use super::exhaustive::Exhaustive;
use super::hazards::Hazards;
use super::payments::{Event, Flood, Payments};
use super::shortest::shortest;
use crate::budget::{Meter, Metered};
use crate::planner::{self, Choice, Opening, Solvability};
use crate::task::{DecisionTask, Distances, Gate, Passage, Play, State, Task, Transition};

/// A dead end, and the choices that lead there.
pub struct Witness<'a> {
    pub state: State<'a>,
    choices: Vec<Choice>,
    /// Whether all in reach is taken before each choice.
    is_saturated: bool,
}

/// What went wrong in a dead end.
#[derive(Clone, Default)]
pub struct DeadEnd<'a> {
    /// The gates that keys were spent on.
    pub paid: Vec<Gate<'a>>,
    /// Those that a walker can still get to, but never through.
    pub shut: Vec<Gate<'a>>,
}

/// For a task that can be solved.
pub struct DeadEndSearch<'a> {
    decision: DecisionTask<'a>,
    /// That of `decision`. The states here are its own.
    task: &'a Task<'a>,
    hazards: Hazards,
    /// For the shortest way in. Only tests change it.
    pub first_effort: u64,
}

impl<'a> DeadEndSearch<'a> {
    pub fn new(decision: DecisionTask<'a>, meter: &mut Meter) -> Metered<Self> {
        let task = decision.task();
        Ok(Self { decision, task, hazards: Hazards::of(task, meter)?, first_effort: planner::FIRST_EFFORT })
    }

    /// Any state that can be reached but from which the goal cannot. The saturated states are far fewer than all, so they come first.
    pub fn any(&self, meter: &mut Meter) -> Metered<Option<Witness<'a>>> {
        if !self.hazards.risky.contains(&true) {
            return Ok(None);
        }
        if self.hazards.are_only_payments() {
            return meter.scoped(|meter| self.any_by_payments(meter));
        }
        let mut effort = self.first_effort;
        let mut has_saturated = false;
        loop {
            effort = effort.saturating_mul(4);
            if !has_saturated
                && let Some(found) =
                    meter.scoped(|meter| meter.within_effort(effort, |meter| self.any_saturated(meter)))?
            {
                if found.is_some() {
                    return Ok(found);
                }
                has_saturated = true;
            }
            let effort = if has_saturated { u64::MAX } else { effort };
            if let Some(found) =
                meter.scoped(|meter| meter.within_effort(effort, |meter| self.any_of_all(meter)))?
            {
                return Ok(found);
            }
        }
    }

    fn any_by_payments(&self, meter: &mut Meter) -> Metered<Option<Witness<'a>>> {
        let mut found = None;
        Payments::new(self.task, meter)?.search(
            &Opening::of(self.task, meter)?.state,
            meter,
            &mut |event, _| {
                let Event::Stuck { state, path } = event else { return Ok(ControlFlow::Continue(())) };
                found = Some(Witness {
                    state: state.clone(),
                    choices: path.iter().map(Flood::choice).collect(),
                    is_saturated: true,
                });
                Ok(ControlFlow::Break(()))
            },
        )?;
        Ok(found)
    }

    fn any_saturated(&self, meter: &mut Meter) -> Metered<Option<Witness<'a>>> {
        let mut found = None;
        Solvability::explore(self.task, &Opening::of(self.task, meter)?.state, meter, |saturated| {
            found = saturated.is_stuck.then(|| Witness {
                state: saturated.state.clone(),
                choices: saturated.choices(),
                is_saturated: true,
            });
            if found.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        Ok(found)
    }

    fn any_of_all(&self, meter: &mut Meter) -> Metered<Option<Witness<'a>>> {
        let mut state = State::initial(self.task);
        let choices =
            Exhaustive::new(self.task, &self.hazards, meter)?.search(true, meter, |reached, _| {
                state.load(reached.state.words());
                Ok(ControlFlow::Break(()))
            })?;
        Ok(choices.map(|choices| Witness { state, choices, is_saturated: false }))
    }

    /// Plays the choices of a witness in the whole task, and tells what is wrong if that has lost the goal. With `may_cut`, it
    /// ends at the first choice that does, which can take long to find out.
    pub fn play(
        &self,
        witness: &Witness,
        may_cut: bool,
        whole: &mut dyn Play<'a>,
        meter: &mut Meter,
    ) -> Metered<Option<DeadEnd<'a>>> {
        self.decision.play(whole, meter, |play, meter| {
            self.steer(witness, may_cut, play, meter)?.then(|| self.describe(play.state(), meter)).transpose()
        })
    }

    fn steer(
        &self,
        witness: &Witness,
        may_cut: bool,
        play: &mut dyn Play<'a>,
        meter: &mut Meter,
    ) -> Metered<bool> {
        let mut solvability = Solvability::new(self.task, meter)?;
        let mut exhaustive = Exhaustive::new(self.task, &self.hazards, meter)?;
        if witness.is_saturated {
            Opening::of(self.task, meter)?.play(play, meter)?;
        }
        for (index, &choice) in witness.choices.iter().enumerate() {
            let is_made = if witness.is_saturated {
                solvability.play_saturation(play, meter)?;
                solvability.play_choice(play, choice, meter)?
            } else {
                exhaustive.play_choice(play, choice, meter)?
            };
            if !is_made {
                break;
            }
            let may_end = (may_cut || index + 1 == witness.choices.len()) && !play.state().meets_goal();
            if may_end && !solvability.can_win(play.state(), meter)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The hops of a shortest way into a dead end, which must exist within `longest` moves, and what is wrong there.
    pub fn shortest(
        &self,
        distances: &mut Distances,
        longest: u64,
        meter: &mut Meter,
    ) -> Metered<(Vec<Transition>, DeadEnd<'a>)> {
        let mut state = State::initial(self.task);
        let hops = meter.scoped(|meter| {
            let (hops, end) =
                shortest(self.decision, &self.hazards, distances, longest, self.first_effort, meter)?;
            state.load(end.words());
            Ok(hops)
        })?;
        Ok((hops, self.describe(&state, meter)?))
    }

    pub fn describe(&self, dead_end: &State<'a>, meter: &mut Meter) -> Metered<DeadEnd<'a>> {
        let task = self.task;
        // By gate that a walker can get to.
        let mut can_open = vec![None; task.gates.len()];
        let mut is_visited = vec![false; task.node_count()];
        meter.scoped(|meter| {
            Solvability::explore(task, dead_end, meter, |saturated| {
                saturated.nodes.iter().for_each(|&node| is_visited[node as usize] = true);
                for &way in saturated.nodes.iter().flat_map(|&node| task.transitions_from(node)) {
                    for gate in task.gate_ids_on(way) {
                        let is_open = saturated.state.gate_passage(Some(gate)) != Passage::Shut;
                        *can_open[gate as usize].get_or_insert(false) |= is_open;
                        if !is_open {
                            break;
                        }
                    }
                }
                ControlFlow::Continue(())
            })
        })?;
        for (from, gate, is_open) in self.decision.settled_gates() {
            meter.tick(4)?;
            if is_visited[from as usize] {
                *can_open[gate as usize].get_or_insert(false) |= is_open;
            }
        }
        let paid = task.gates.iter().filter(|gate| dead_end.is_paid(gate));
        let shut = task.gates.iter().zip(can_open).filter(|(_, can_open)| *can_open == Some(false));
        Ok(DeadEnd {
            paid: meter.collect(paid.map(|gate| gate.gate))?,
            shut: meter.collect(shut.map(|(gate, _)| gate.gate))?,
        })
    }
}
