//! Softlocks: whether play can reach a dead end, and the shortest way into one.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use super::choice::Choice;
use super::dead_end_heuristic::DeadEndHeuristic;
use super::dead_ends::{Reduction, search_dead_ends};
use super::events::{Events, MacroMove};
use super::irreversible::irreversible_targets;
use super::projection::Projections;
use super::solvability::Solvability;
use super::space::{Objective, TaskSpace};
use crate::budget::{Meter, Metered};
use crate::maze::{Position, Route};
use crate::search::{AStar, BestPlan};
use crate::task::{Distances, Feature, Passage, State, Task};
use crate::translate::{Playthrough, Translation};

/// How many states the search for the shortest way in expands before it works out its heuristic.
const EXPANSIONS_BEFORE_HEURISTIC: usize = 1 << 14;

/// What went wrong in a dead end.
#[derive(Clone, Default)]
pub struct DeadEnd {
    /// The doors that keys were spent on.
    pub paid_doors: Vec<Position>,
    /// The doors that a walker can still get to, but never through.
    pub shut_doors: Vec<Position>,
    /// Their ids, and those of such exits.
    pub shut_gates: Vec<usize>,
}

/// The searches for softlocks in a task that can be solved.
pub struct Softlocks<'a> {
    translation: &'a Translation<'a>,
    irreversible: Vec<bool>,
}

impl<'a> Softlocks<'a> {
    pub fn new(translation: &'a Translation<'a>, meter: &mut Meter) -> Metered<Self> {
        Ok(Self { translation, irreversible: irreversible_targets(&translation.task, meter)? })
    }

    /// Any state that can be reached but from which the goal cannot, with the choices that lead there.
    pub fn any_dead_end(&self, meter: &mut Meter) -> Metered<Option<(State<'a>, Vec<Choice>)>> {
        let task = &self.translation.task;
        let mut found = None;
        let mut keep = |dead_end: Option<(State<'a>, Vec<Choice>)>| {
            found = dead_end;
            if found.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        meter.scoped(|meter| {
            if self.is_saturation_enough() {
                Solvability::explore(task, &State::initial(task), meter, |own| {
                    keep(own.is_stuck.then(|| (own.state.clone(), own.choices())))
                })
            } else {
                let projections = Some(Projections::new(task));
                search_dead_ends(task, &self.irreversible, projections, meter, |own| {
                    keep(own.is_dead_end.then(|| (own.state.clone(), own.choices())))
                })
                .map(drop)
            }
        })?;
        Ok(found)
    }

    /// Plays the choices of [`any_dead_end`](Self::any_dead_end). With `may_cut`, it ends at the first after
    /// which the goal is lost, which can take long to find out.
    pub fn way_in(
        &self,
        choices: &[Choice],
        may_cut: bool,
        meter: &mut Meter,
    ) -> Metered<Option<(Route, State<'a>)>> {
        let task = &self.translation.task;
        let saturates = self.is_saturation_enough();
        let mut solvability = Solvability::new(task);
        let mut reduction = Reduction::new(task);
        let mut play = Playthrough::new(self.translation, meter)?;
        for (index, &choice) in choices.iter().enumerate() {
            let is_made = if saturates {
                solvability.play_saturation(&mut play, meter)?;
                solvability.play_choice(&mut play, choice, meter)?
            } else {
                reduction.play_choice(&mut play, choice, meter)?
            };
            if !is_made {
                break;
            }
            let may_end = (may_cut || index + 1 == choices.len()) && !play.state.meets_goal();
            if may_end && !solvability.can_win(&play.state, meter)? {
                return Ok(Some((play.route, play.state)));
            }
        }
        Ok(None)
    }

    /// If every move can be undone and no switch can save a key, taking all in reach before each choice hides no
    /// dead end, and the much smaller search over saturated states decides.
    fn is_saturation_enough(&self) -> bool {
        let task = &self.translation.task;
        let held = crate::maze::kinds_in(task.kinds.spent).filter(|kind| task.held[kind.index()] > 0);
        let at_hand = held.chain(task.keys().map(|key| key.2)).fold(0, |kinds, kind| kinds | kind.bit());
        let mut prices = task.gates.iter().flat_map(|own| own.gate.price(0));
        task.features.are_all(Feature::is_monotone)
            && !self.irreversible.contains(&true)
            && !prices.any(|part| part.switches & task.kinds.set_on != 0 && at_hand & part.kind.bit() != 0)
    }

    /// A shortest way into a dead end, and that state; `None` if there is none.
    pub fn shortest(&self, meter: &mut Meter) -> Metered<Option<(Route, State<'_>)>> {
        Ok(self.shortest_guided_after(EXPANSIONS_BEFORE_HEURISTIC, meter)?.0)
    }

    /// Also tells whether the heuristic came into use.
    pub fn shortest_guided_after(
        &self,
        expansions: usize,
        meter: &mut Meter,
    ) -> Metered<(Option<(Route, State<'_>)>, bool)> {
        let task = &self.translation.task;
        let irreversible = self.irreversible.as_slice();
        let events = Events::new(self.translation, irreversible, meter)?;
        let initial = State::initial(task);
        let solvability = Solvability::new(task);
        let objective =
            GetStuck { task, irreversible, solvability, heuristic: None, expansions_left: Some(expansions) };
        let mut space = TaskSpace::new(events, objective, &initial);
        let mut best = BestPlan::none();
        meter.begin_search();
        AStar::new(initial.words(), meter)?.run(&mut space, &mut best, u64::MAX, meter)?;
        let found = best.actions().map(|plan| space.events.write_route(plan, meter)).transpose()?;
        Ok((found, space.objective.heuristic.is_some()))
    }

    pub fn describe(&self, dead_end: &State, meter: &mut Meter) -> Metered<DeadEnd> {
        let task = &self.translation.task;
        let maze = self.translation.grid.maze;
        let mut can_open = BTreeMap::new();
        let mut state = State::initial(task);
        state.load(dead_end.words());
        meter.scoped(|meter| {
            Solvability::explore(task, &state, meter, |saturated| {
                for own in saturated.nodes.iter().flat_map(|&node| task.transitions_from(node)) {
                    for gate in [own.gate, task.site(own.to).and_then(|site| site.gate)].into_iter().flatten()
                    {
                        let is_open = saturated.state.gate_passage(Some(gate)) != Passage::Shut;
                        *can_open.entry(gate).or_insert(false) |= is_open;
                        if !is_open {
                            break;
                        }
                    }
                }
                ControlFlow::Continue(())
            })
        })?;
        let shut = can_open.iter().filter(|gate| !gate.1).map(|gate| &task.gates[*gate.0 as usize]);
        let paid = task.gates.iter().filter(|gate| dead_end.is_paid(gate));
        Ok(DeadEnd {
            paid_doors: paid.map(|own| maze.position(own.gate.place)).collect(),
            shut_gates: shut.clone().map(|own| own.gate.id).collect(),
            shut_doors: shut
                .filter(|own| !own.gate.is_exit)
                .map(|own| maze.position(own.gate.place))
                .collect(),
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
