//! The task on which to decide whether the goal can be met, and how a play in it becomes one in the whole task.

use super::graph::{GateId, Site, Task, Transition};
use super::play::Play;
use super::quotient::Quotient;
use super::state::State;
use crate::budget::{Meter, Metered};
use crate::search::BreadthFirst;

/// A task's [`Quotient`] if it has one, and else the task itself.
#[derive(Clone, Copy)]
pub struct DecisionTask<'a> {
    pub whole: &'a Task<'a>,
    pub quotient: Option<&'a Quotient<'a>>,
}

impl<'a> DecisionTask<'a> {
    pub fn task(self) -> &'a Task<'a> {
        self.quotient.map_or(self.whole, |quotient| &quotient.task)
    }

    /// Makes `projected` the state that stands for one of the whole task.
    pub fn project(self, state: &State, projected: &mut State) {
        match self.quotient {
            Some(quotient) => quotient.project(state, projected),
            None => projected.load(state.words()),
        }
    }

    /// By node of the whole task, whether a move on to it can enter one of the `marked` nodes.
    pub fn entries(self, marked: &[bool], meter: &mut Meter) -> Metered<Vec<bool>> {
        match self.quotient {
            Some(quotient) => quotient.entries(self.whole, marked, meter),
            None => meter.collect(marked.iter().copied()),
        }
    }

    /// See [`Quotient::settled_gates`].
    pub fn settled_gates(self) -> impl Iterator<Item = (u32, GateId, bool)> {
        self.quotient.into_iter().flat_map(move |quotient| quotient.settled_gates(self.whole))
    }

    /// Lets `steer` play in this task, and makes the same moves in a play of the whole.
    pub fn play<T>(
        self,
        whole: &mut dyn Play<'a>,
        meter: &mut Meter,
        steer: impl FnOnce(&mut dyn Play<'a>, &mut Meter) -> Metered<T>,
    ) -> Metered<T> {
        let Some(quotient) = self.quotient else { return steer(whole, meter) };
        let mut state = State::initial(&quotient.task);
        quotient.project(whole.state(), &mut state);
        let search = BreadthFirst::new(quotient.nodes.len(), meter)?;
        steer(&mut QuotientPlay { task: self.whole, quotient, whole, state, search }, meter)
    }
}

struct QuotientPlay<'p, 'a> {
    task: &'a Task<'a>,
    quotient: &'a Quotient<'a>,
    whole: &'p mut dyn Play<'a>,
    state: State<'a>,
    /// Over places. Its notes are the visit before, and the whole task's transition from there.
    search: BreadthFirst<(u32, Transition)>,
}

impl QuotientPlay<'_, '_> {
    /// Makes the transitions up to the place that the search has in hand, and then one more.
    fn follow_search(&mut self, last: Transition, meter: &mut Meter) -> Metered<()> {
        let before = self.search.way_back(self.search.current(), |(parent, _)| parent);
        let way = meter.collect([last].into_iter().chain(before.map(|(_, transition)| transition)))?;
        for &wanted in way.iter().rev() {
            if !self.whole.state().meets_goal() {
                let is_made =
                    self.whole.go(0, &|_, _| false, &|_, transition| transition == wanted, meter)?;
                assert!(is_made, "a walker can make every transition from its node");
            }
        }
        meter.free(way);
        self.quotient.project(self.whole.state(), &mut self.state);
        Ok(())
    }
}

impl<'a> Play<'a> for QuotientPlay<'_, 'a> {
    fn state(&self) -> &State<'a> {
        &self.state
    }

    fn go(
        &mut self,
        _: usize,
        may_take: &dyn Fn(&State, Transition) -> bool,
        is_last: &dyn Fn(&State, Transition) -> bool,
        meter: &mut Meter,
    ) -> Metered<bool> {
        let Quotient { task: small, unfolding, nodes } = self.quotient;
        self.search.restart();
        self.search.reach(self.quotient.place(self.whole.state()), (0, Transition::default()), meter)?;
        while let Some((place, _)) = self.search.pop() {
            let (node, setting) = unfolding.settings.split(place);
            for &transition in self.task.transitions_from(node) {
                meter.tick(8)?;
                let Some(copy) = unfolding.transition(self.task, transition, setting) else { continue };
                let way = Transition { from: nodes[place as usize], to: nodes[copy.to as usize], ..copy };
                let is_gone = small.transitions_from(way.from).binary_search(&way).is_err();
                if is_gone
                    && (way.from != way.to
                        || way.gate.is_some()
                        || small.site(way.to).is_some_and(Site::has_effects))
                {
                    continue;
                }
                if !is_gone && is_last(&self.state, way) {
                    return self.follow_search(transition, meter).map(|()| true);
                }
                // A lock that was taken for floor is walked around.
                let is_open =
                    || small.site(way.to).is_some() || unfolding.site(self.task, copy.to).gate.is_none();
                if !self.search.has_reached(copy.to)
                    && if is_gone { is_open() } else { may_take(&self.state, way) }
                {
                    self.search.reach(copy.to, (self.search.current(), transition), meter)?;
                }
            }
        }
        Ok(false)
    }
}
