//! Macro moves: one walker's shortest way to the next site where something happens.
//!
//! Between such events the state does not change, so nothing is lost by going straight there. With several
//! walkers, the moves of one can also be put off until just before its next event, unless another could change
//! what they meet. So then a volatile gate or site, and a locked exit, is an event too.

use crate::budget::{Meter, Metered};
use crate::maze::{Direction, Route};
use crate::search::Dijkstra;
use crate::task::{Distances, GateId, Hop, Passage, State, Task, Transition};
use crate::translate::{Paths, Translation};

#[derive(Clone, Copy, Default)]
pub struct MacroMove {
    pub from: u32,
    pub to: u32,
    /// The gate on the edge of its last step, if passing that is the event.
    pub gate: Option<GateId>,
    pub pays: bool,
    /// Whether paying is all that happens.
    pub only_pays: bool,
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
pub struct Event {
    pub last: Transition,
    pub length: u32,
    pub passage: Passage,
}

pub struct Events<'a> {
    translation: &'a Translation<'a>,
    paths: Paths<'a>,
    pub distances: Distances,
    /// By site, whether a move ends there although nothing happens. It may be empty.
    also_at: &'a [bool],
    search: Dijkstra,
    pub found: Vec<Event>,
}

impl<'a> Events<'a> {
    pub fn new(translation: &'a Translation<'a>, also_at: &'a [bool], meter: &mut Meter) -> Metered<Self> {
        let mut paths = Paths::new(translation, meter)?;
        let distances = paths.measure(meter)?;
        let search = Dijkstra::new(translation.cells.len(), meter)?;
        Ok(Self { translation, paths, distances, also_at, search, found: Vec::new() })
    }

    /// Leaves in `found` the next events of the walker at `from`.
    pub fn find(&mut self, state: &State, from: u32, meter: &mut Meter) -> Metered<()> {
        let task = &self.translation.task;
        self.found.clear();
        self.search.restart([from]);
        while let Some((site, distance)) = self.search.settle_next() {
            if site != from {
                let last =
                    Transition { from: self.search.labels()[site as usize].parent, to: site, gate: None };
                let passage = state.passage(last);
                if passage != Passage::Free || self.is_event_at(state, site) {
                    self.found.extend((passage != Passage::Shut).then_some(Event {
                        last,
                        length: distance,
                        passage,
                    }));
                    continue;
                }
            }
            let hops = self.distances.hops_from(site);
            meter.tick(4 + hops.len())?;
            for &Hop { transition, length } in hops {
                if transition.to != from && is_plain(task, state, transition.gate) {
                    self.search.relax(site, transition.to, distance + length);
                    continue;
                }
                // The search has one way to each site, so a way through a gate on an edge, or back to where it
                // began, is listed apart.
                let passage = state.passage(transition);
                let is_plain = is_plain(task, state, transition.gate);
                if passage == Passage::Costs
                    || (passage == Passage::Free && (!is_plain || state.has_effect(from)))
                {
                    let last = Transition { gate: transition.gate.filter(|_| !is_plain), ..transition };
                    self.found.push(Event { last, length: distance + length, passage });
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn is_event_at(&self, state: &State, site: u32) -> bool {
        let task = &self.translation.task;
        state.has_effect(site)
            || state.can_leave_by(site)
            || self.also_at.get(site as usize) == Some(&true)
            || (task.starts.len() > 1 && task.sites[site as usize].is_hard_to_reenter())
    }

    /// The route of some macro moves from the initial state, and the state at its end.
    pub fn write_route(&mut self, plan: &[MacroMove], meter: &mut Meter) -> Metered<(Route, State<'a>)> {
        let mut route = Route::default();
        let mut state = State::initial(&self.translation.task);
        let mut last = None;
        for &action in plan {
            let continues = last.replace(action.to) == Some(action.from);
            self.write_moves(
                &state,
                action,
                route.extend_from(self.translation.position(action.from), continues),
                meter,
            )?;
            action.apply(&mut state);
        }
        Ok((route, state))
    }

    fn write_moves(
        &mut self,
        state: &State,
        action: MacroMove,
        moves: &mut Vec<Direction>,
        meter: &mut Meter,
    ) -> Metered<()> {
        self.find(state, action.from, meter)?;
        let matching =
            self.found.iter().filter(|event| (event.last.to, event.last.gate) == (action.to, action.gate));
        let event = matching.min_by_key(|event| event.length).expect("the search made this move");
        let before = |later: &Transition| {
            let from = self.search.labels()[later.from as usize].parent;
            (later.from != action.from).then_some(Transition { from, to: later.from, gate: None })
        };
        let way: Vec<Transition> = std::iter::successors(Some(event.last), before).collect();
        for wanted in way.into_iter().rev() {
            let fits = |hop: &&Hop| {
                let gate = hop.transition.gate;
                hop.transition.to == wanted.to
                    && wanted.gate.map_or_else(
                        || is_plain(&self.translation.task, state, gate),
                        |own| gate == Some(own),
                    )
            };
            let hop = self.distances.hops_from(wanted.from).iter().filter(fits).min_by_key(|hop| hop.length);
            let hop = hop.expect("the search came this way");
            meter.grow(moves, hop.length as usize)?;
            self.paths.walk(hop.transition, moves, meter)?;
        }
        Ok(())
    }
}

/// Whether the gate on an edge, if there is one, can be passed without that being an event.
#[inline]
fn is_plain(task: &Task, state: &State, gate: Option<GateId>) -> bool {
    gate.is_none_or(|own| {
        state.gate_passage(gate) == Passage::Free
            && !(task.starts.len() > 1 && task.gates[own as usize].is_volatile)
    })
}
