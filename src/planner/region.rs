//! A *region*: the nodes that a walker can visit and come back from, which is a strongly connected component.

use crate::budget::{Meter, Metered};
use crate::search::BreadthFirst;
use crate::task::{Features, Task, Transition, features};

/// With only these, a walker can always go back the way that it came, so one search is enough.
const SYMMETRY_ACCEPTS: Features = features! {
    SeveralWalkers, CountedKeys, CompoundLocks, SharedCells, Edges, Switches, SwitchSets, ManyKinds,
    SpentKeys,
};

pub struct Region<'a> {
    task: &'a Task<'a>,
    /// What it has reached is the region.
    search: BreadthFirst,
    spare: BreadthFirst,
}

impl<'a> Region<'a> {
    pub fn new(task: &'a Task<'a>, meter: &mut Meter) -> Metered<Self> {
        let search = BreadthFirst::new(task.node_count(), meter)?;
        Ok(Self { task, search, spare: BreadthFirst::new(task.node_count(), meter)? })
    }

    /// Becomes all that can be reached from `place`.
    #[inline]
    pub fn reach(
        &mut self,
        place: u32,
        may_take: impl Fn(Transition) -> bool,
        meter: &mut Meter,
    ) -> Metered<()> {
        let onward = |node| self.task.transitions_from(node);
        spread(&mut self.search, place, onward, |transition| transition.to, may_take, meter)
    }

    /// Drops the nodes from which no way within the region leads back to `place`.
    #[inline]
    pub fn keep_round_trips(
        &mut self,
        place: u32,
        may_take: impl Fn(Transition) -> bool,
        meter: &mut Meter,
    ) -> Metered<()> {
        if self.task.features.are_within(SYMMETRY_ACCEPTS) {
            return Ok(());
        }
        std::mem::swap(&mut self.search, &mut self.spare);
        let backward = |node| self.task.transitions_to(node);
        let is_inside =
            |transition: Transition| self.spare.has_reached(transition.from) && may_take(transition);
        spread(&mut self.search, place, backward, |transition| transition.from, is_inside, meter)
    }

    #[inline]
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = u32> {
        self.search.visits().iter().map(|&(node, ())| node)
    }

    #[inline]
    pub fn contains(&self, node: u32) -> bool {
        self.search.has_reached(node)
    }

    /// The node that stands for the region.
    pub fn representative(&self) -> u32 {
        self.nodes().min().expect("a region holds the place that it began at")
    }

    /// The transitions from the region that are no move within it.
    #[inline]
    pub fn ways_out(&self, may_take: impl Fn(Transition) -> bool) -> impl Iterator<Item = Transition> {
        let onward = self.nodes().flat_map(|node| self.task.transitions_from(node)).copied();
        onward.filter(move |&way| {
            !self.contains(way.to) || ((way.gate.is_some() || way.from == way.to) && !may_take(way))
        })
    }
}

#[inline]
fn spread<'t>(
    search: &mut BreadthFirst,
    from: u32,
    transitions: impl Fn(u32) -> &'t [Transition],
    other_end: impl Fn(Transition) -> u32,
    may_take: impl Fn(Transition) -> bool,
    meter: &mut Meter,
) -> Metered<()> {
    search.restart();
    search.reach(from, (), meter)?;
    while let Some((node, ())) = search.pop() {
        let transitions = transitions(node);
        meter.tick(1 + transitions.len())?;
        for &transition in transitions {
            if !search.has_reached(other_end(transition)) && may_take(transition) {
                search.reach(other_end(transition), (), meter)?;
            }
        }
    }
    Ok(())
}
