//! Macro moves: one walker's shortest way to the next site where something happens.
//!
//! Between such events the state does not change, so nothing is lost by going straight there. With several
//! walkers, the moves of one can also be put off until just before its next event, unless another could change
//! what they meet. So then a volatile gate or site, and a locked exit, is an event too.

use super::dominance::DominanceSearch;
use super::shortcuts::Shortcuts;
use crate::budget::{Meter, Metered};
use crate::task::{Distances, GateId, Holdings, Hop, Passage, Site, State, Task, Transition};

#[derive(Clone, Copy, Default)]
pub struct MacroMove {
    pub from: u32,
    pub to: u32,
    /// The gate on the edge of its last step, if passing that is the event.
    pub gate: Option<GateId>,
    pub pays: bool,
}

impl MacroMove {
    pub fn apply(self, state: &mut State) {
        let walker = state
            .places()
            .position(|place| place == self.from)
            .expect("a walker stands where its move begins");
        state.apply(walker, Transition { from: self.from, to: self.to, gate: self.gate });
        state.sort_places();
    }
}

/// The last step of a macro move, and the length of the whole.
#[derive(Clone, Copy)]
pub struct MacroEnd {
    pub last: Transition,
    pub length: u32,
    pub passage: Passage,
}

pub struct Events<'a> {
    pub task: &'a Task<'a>,
    pub distances: &'a Distances,
    /// By site, whether a move ends there although nothing happens. It may be empty.
    also_at: &'a [bool],
    /// Whether the aim is to win, so that a dominated move need not be made.
    is_winning: bool,
    pub shortcuts: Shortcuts<'a>,
    search: DominanceSearch,
    pub found: Vec<MacroEnd>,
}

impl<'a> Events<'a> {
    pub fn new(
        task: &'a Task<'a>,
        distances: &'a Distances,
        also_at: &'a [bool],
        is_winning: bool,
        meter: &mut Meter,
    ) -> Metered<Self> {
        let shortcuts = Shortcuts::new(task, distances, also_at, is_winning, meter)?;
        let search = DominanceSearch::new(task.sites.len(), meter)?;
        Ok(Self { task, distances, also_at, is_winning, shortcuts, search, found: Vec::new() })
    }

    /// Leaves in `found` the next events of the walker at `from`.
    pub fn find(&mut self, state: &State, from: u32, meter: &mut Meter) -> Metered<()> {
        self.search_from(state, from, Some(self.shortcuts.met_locks(|lock| state.meets(lock))), meter)
    }

    /// Goes by the shortcuts for the locks that are `met`; or without those, by plain hops to every event.
    fn search_from(&mut self, state: &State, from: u32, met: Option<u8>, meter: &mut Meter) -> Metered<()> {
        let task = self.task;
        self.found.clear();
        self.search.restart(from);
        while let Some((site, distance, mut is_dominated)) = self.search.settle_next() {
            if site != from {
                let last = Transition { from: self.search.parent(site), to: site, gate: None };
                let passage = state.passage(last);
                if passage != Passage::Free || self.is_event_at(state, site) {
                    if passage == Passage::Shut || is_dominated {
                        continue;
                    }
                    meter.push(&mut self.found, MacroEnd { last, length: distance, passage })?;
                    let Site { is_volatile, exit, .. } = task.sites[site as usize];
                    is_dominated = self.is_winning
                        && met.is_some()
                        && passage == Passage::Free
                        && !is_volatile
                        && exit.is_none();
                    if !is_dominated {
                        continue;
                    }
                }
            }
            let hops = match met {
                Some(met) => self.shortcuts.hops_from(site, met, meter)?,
                None => self.distances.hops_from(site),
            };
            meter.tick(8 + hops.len())?;
            for &Hop { transition, length } in hops {
                let is_plain = is_plain(task, state, transition.gate);
                if transition.to != from && is_plain {
                    self.search.relax(site, transition.to, distance + length, is_dominated);
                    continue;
                }
                if is_dominated {
                    continue;
                }
                // The search has one way to each site, so a way through a gate on an edge, or back to where it
                // began, is listed apart.
                let passage = state.passage(transition);
                if passage == Passage::Costs
                    || (passage == Passage::Free && (!is_plain || state.has_effect(from)))
                {
                    let last = Transition { gate: transition.gate.filter(|_| !is_plain), ..transition };
                    meter.push(&mut self.found, MacroEnd { last, length: distance + length, passage })?;
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn is_event_at(&self, state: &State, site: u32) -> bool {
        let task = self.task;
        state.has_effect(site)
            || state.can_leave_by(site)
            || self.also_at.get(site as usize) == Some(&true)
            || (task.starts.len() > 1 && task.sites[site as usize].is_hard_to_reenter())
    }

    /// The hops of some macro moves from the initial state, and the state at their end. They are no longer than the moves.
    pub fn hops(&mut self, plan: &[MacroMove], meter: &mut Meter) -> Metered<(Vec<Transition>, State<'a>)> {
        let mut hops = Vec::new();
        let mut state = State::initial(self.task);
        for &action in plan {
            self.search_from(&state, action.from, None, meter)?;
            let matching = self
                .found
                .iter()
                .filter(|event| (event.last.to, event.last.gate) == (action.to, action.gate));
            let mut wanted =
                matching.min_by_key(|event| event.length).expect("the search made this move").last;
            let first = hops.len();
            loop {
                meter.push(&mut hops, self.shortest_hop(&state, wanted))?;
                if wanted.from == action.from {
                    break;
                }
                let from = self.search.parent(wanted.from);
                wanted = Transition { from, to: wanted.from, gate: None };
            }
            hops[first..].reverse();
            action.apply(&mut state);
        }
        Ok((hops, state))
    }

    /// If no gate is `wanted`, any will do whose passing is no event.
    fn shortest_hop(&self, state: &State, wanted: Transition) -> Transition {
        let fits = |Hop { transition, .. }: &&Hop| {
            let has_the_gate = match wanted.gate {
                Some(_) => transition.gate == wanted.gate,
                None => is_plain(self.task, state, transition.gate),
            };
            transition.to == wanted.to && has_the_gate
        };
        let hops = self.distances.hops_from(wanted.from).iter();
        hops.filter(fits).min_by_key(|hop| hop.length).expect("the search came this way").transition
    }
}

/// Whether the gate on an edge, if there is one, can be passed without that being an event.
#[inline]
fn is_plain(task: &Task, state: &State, gate: Option<GateId>) -> bool {
    gate.is_none_or(|id| {
        state.gate_passage(gate) == Passage::Free
            && !(task.starts.len() > 1 && task.gates[id as usize].is_volatile)
    })
}
