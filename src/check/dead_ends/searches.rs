//! Whether play can reach a dead end, and the ways into one.

use std::ops::ControlFlow;

use super::exhaustive::{Reduction, search_dead_ends};
use super::heuristic::DeadEndHeuristic;
use super::irreversible::irreversible_targets;
use super::projection::Projections;
use crate::budget::{Meter, Metered};
use crate::maze::KindSet;
use crate::planner::{Choice, Events, MacroMove, Objective, Opening, Solvability, TaskSpace};
use crate::search::{AStar, Bounds, Method, StateSpace};
use crate::task::{Distances, Features, Gate, Passage, Play, State, Task, Transition, features};

/// For the search over saturated states in place of all.
const SATURATION_ACCEPTS: Features = features! {
    SeveralWalkers, CountedKeys, CompoundLocks, LockedExits, SharedCells, Edges, Switches, SwitchSets,
    ManyKinds, OneWayCells, Stairs, Teleporters, LockedTeleporters, SpentKeys,
};

/// How many states the search for the shortest way in expands before it works out its heuristic.
const EXPANSIONS_BEFORE_HEURISTIC: usize = 1 << 14;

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
    task: &'a Task<'a>,
    irreversible: Vec<bool>,
    /// Only tests change it.
    pub expansions_before_heuristic: usize,
}

impl<'a> DeadEndSearch<'a> {
    pub fn new(task: &'a Task<'a>, meter: &mut Meter) -> Metered<Self> {
        let irreversible = irreversible_targets(task, meter)?;
        Ok(Self { task, irreversible, expansions_before_heuristic: EXPANSIONS_BEFORE_HEURISTIC })
    }

    /// Any state that can be reached but from which the goal cannot, with the choices that lead there.
    pub fn any(&self, meter: &mut Meter) -> Metered<Option<(State<'a>, Vec<Choice>)>> {
        let task = self.task;
        let mut found = None;
        let mut keep = |dead_end: Option<(State<'a>, Vec<Choice>)>| {
            found = dead_end;
            if found.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        meter.scoped(|meter| {
            if self.is_saturation_enough() {
                Solvability::explore(task, &Opening::of(task, meter)?.state, meter, |saturated| {
                    keep(saturated.is_stuck.then(|| (saturated.state.clone(), saturated.choices())))
                })
            } else {
                search_dead_ends(task, &self.irreversible, Projections::new(task, meter)?, meter, |reached| {
                    keep(reached.is_dead_end.then(|| (reached.state.clone(), reached.choices())))
                })
                .map(drop)
            }
        })?;
        Ok(found)
    }

    /// Plays the choices of [`any`](Self::any), and tells whether that has lost the goal. With `may_cut`, it ends at the
    /// first choice that does, which can take long to find out.
    pub fn play(
        &self,
        choices: &[Choice],
        may_cut: bool,
        play: &mut dyn Play<'a>,
        meter: &mut Meter,
    ) -> Metered<bool> {
        let saturates = self.is_saturation_enough();
        let mut solvability = Solvability::new(self.task, meter)?;
        let mut reduction = Reduction::new(self.task, meter)?;
        if saturates {
            Opening::of(self.task, meter)?.play(play, meter)?;
        }
        for (index, &choice) in choices.iter().enumerate() {
            let is_made = if saturates {
                solvability.play_saturation(play, meter)?;
                solvability.play_choice(play, choice, meter)?
            } else {
                reduction.play_choice(play, choice, meter)?
            };
            if !is_made {
                break;
            }
            let may_end = (may_cut || index + 1 == choices.len()) && !play.state().meets_goal();
            if may_end && !solvability.can_win(play.state(), meter)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// If every move can be undone and no switch can save a key, taking all in reach before each choice hides no
    /// dead end, and the much smaller search over saturated states decides.
    fn is_saturation_enough(&self) -> bool {
        let task = self.task;
        let held = task.kinds.spent.iter().filter(|kind| task.held[kind.index()] > 0);
        let at_hand: KindSet = held.chain(task.keys().map(|key| key.2)).collect();
        let mut prices = task.gates.iter().flat_map(|gate| gate.gate.price());
        task.features.are_within(SATURATION_ACCEPTS)
            && !self.irreversible.contains(&true)
            && !prices.any(|part| part.switches.intersects(task.kinds.set_on) && at_hand.has(part.kind))
    }

    /// The hops of a shortest way into a dead end, which must exist, and what is wrong there.
    pub fn shortest(
        &self,
        distances: &Distances,
        meter: &mut Meter,
    ) -> Metered<(Vec<Transition>, DeadEnd<'a>)> {
        let task = self.task;
        let irreversible = self.irreversible.as_slice();
        let mut state = State::initial(task);
        let hops = meter.scoped(|meter| {
            let solvability = Solvability::new(task, meter)?;
            let expansions_left = Some(self.expansions_before_heuristic);
            let objective = GetStuck { task, irreversible, solvability, heuristic: None, expansions_left };
            let mut space = TaskSpace::new(Events::new(task, distances, irreversible, meter)?, objective);
            let mut plans = Bounds::begin(meter);
            AStar::new(space.initial(), meter)?.take_turn(&mut space, &mut plans, u64::MAX, meter)?;
            let (hops, end) = space.events.hops(plans.best().expect("some way in is the shortest"), meter)?;
            state.load(end.words());
            Ok(hops)
        })?;
        Ok((hops, self.describe(&state, meter)?))
    }

    pub fn describe(&self, dead_end: &State<'a>, meter: &mut Meter) -> Metered<DeadEnd<'a>> {
        let task = self.task;
        // By gate that a walker can get to.
        let mut can_open = vec![None; task.gates.len()];
        meter.scoped(|meter| {
            Solvability::explore(task, dead_end, meter, |saturated| {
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
        let paid = task.gates.iter().filter(|gate| dead_end.is_paid(gate));
        let shut = task.gates.iter().zip(can_open).filter(|(_, can_open)| *can_open == Some(false));
        Ok(DeadEnd {
            paid: meter.collect(paid.map(|gate| gate.gate))?,
            shut: meter.collect(shut.map(|(gate, _)| gate.gate))?,
        })
    }
}

struct GetStuck<'a> {
    task: &'a Task<'a>,
    irreversible: &'a [bool],
    solvability: Solvability<'a>,
    heuristic: Option<DeadEndHeuristic>,
    /// Until the heuristic is worked out.
    expansions_left: Option<usize>,
}

impl<'a> Objective<'a> for GetStuck<'a> {
    const IS_WINNING: bool = false;

    fn estimate(&mut self, state: &State, meter: &mut Meter) -> Metered<u64> {
        self.heuristic.as_mut().map_or(Ok(0), |heuristic| heuristic.estimate(state, meter))
    }

    fn heuristic_version(&self) -> u32 {
        self.heuristic.is_some().into()
    }

    fn is_reached(
        &mut self,
        state: &State<'a>,
        by: MacroMove,
        distances: &Distances,
        meter: &mut Meter,
    ) -> Metered<bool> {
        if self.expansions_left == Some(0) {
            self.heuristic = DeadEndHeuristic::new(self.task, distances, self.irreversible, meter)?;
        }
        self.expansions_left = self.expansions_left.and_then(|left| left.checked_sub(1));
        Ok((by.pays || self.irreversible[by.to as usize]) && !self.solvability.can_win(state, meter)?)
    }
}
