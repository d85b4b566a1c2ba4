//! The costs of a task: how many moves it takes from each site to those around it.

use super::adjacency::Adjacency;
use super::graph::Transition;
use crate::budget::{Meter, Metered};
use crate::search::Dijkstra;

/// A shortest way from one site to another that passes no third.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Hop {
    pub transition: Transition,
    pub length: u32,
}

pub struct Distances {
    onward: Adjacency<Hop>,
}

impl Distances {
    pub fn new(sites: usize, hops: &[Hop], meter: &mut Meter) -> Metered<Self> {
        Ok(Self { onward: Adjacency::new(sites, hops, |hop| hop.transition.from, meter)? })
    }

    #[inline]
    pub fn hops_from(&self, site: u32) -> &[Hop] {
        self.onward.of(site)
    }

    pub fn retain(&mut self, is_kept: impl Fn(Transition) -> bool) {
        self.onward.retain(|_, hop| is_kept(hop.transition));
    }

    /// By the site that they lead to.
    pub fn hops_to(&self, meter: &mut Meter) -> Metered<Adjacency<Hop>> {
        Adjacency::new(self.onward.node_count(), self.onward.all(), |hop| hop.transition.to, meter)
    }

    /// Whether each way over a site has a hop beside it that is no longer, or only comes back to where nothing happens again.
    pub fn can_do_without(
        &self,
        site: u32,
        hops_to: &Adjacency<Hop>,
        may_repeat: impl Fn(u32) -> bool,
        meter: &mut Meter,
    ) -> Metered<bool> {
        for there in hops_to.of(site) {
            let direct = self.hops_from(there.transition.from);
            meter.tick(8 * self.hops_from(site).len())?;
            for onward in self.hops_from(site) {
                let wanted = Transition { from: there.transition.from, ..onward.transition };
                let found = direct.binary_search_by_key(&wanted, |hop| hop.transition).ok();
                let is_as_short =
                    found.is_some_and(|index| direct[index].length <= there.length + onward.length);
                let is_idle = wanted.from == wanted.to && wanted.gate.is_none() && !may_repeat(wanted.to);
                if there.transition.gate.is_some() || !(is_as_short || is_idle) {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    pub fn hop_count(&self) -> usize {
        self.onward.all().len()
    }

    /// For each set of sites, every site's distance to the nearest of them, with all gates open.
    pub fn to_nearest(&self, sets: &[Vec<u32>], meter: &mut Meter) -> Metered<Vec<Vec<u32>>> {
        let sites = self.onward.node_count();
        let before = meter.progress.memory;
        let back = self.hops_to(meter)?;
        let mut search = Dijkstra::new(sites, meter)?;
        let scratch = meter.progress.memory - before;
        let arcs = |site| back.of(site).iter().map(|hop| (hop.transition.from, hop.length));
        let distances = sets.iter().map(|set| search.distances(set.iter().copied(), arcs, meter)).collect();
        meter.release(scratch);
        distances
    }
}
