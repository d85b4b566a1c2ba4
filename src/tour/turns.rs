//! The tour problem's share of an engine's work.

use super::branch_and_cut::BranchAndCut;
use super::follow::{Itinerary, Steerable, Target, follow};
use super::local_search::LocalSearch;
use super::problem::{NO_WAY, TourProblem};
use crate::budget::{Meter, Metered, StopReason};
use crate::search::{Bounds, Method, PlanBounds};

/// The most targets and walkers for which a table of distances is worth making.
pub const MOST_TARGETS: usize = 1024;
/// A dense tableau for more than this takes too long for each pivot.
const MOST_TARGETS_TO_PROVE: usize = 160;

/// Begins a search for tours once the turns are long enough to pay for its tables.
pub struct TourMethod {
    least_effort: Option<u64>,
    search: Option<TourSearch>,
}

impl TourMethod {
    pub fn from_effort(least_effort: u64) -> Self {
        Self { least_effort: Some(least_effort), search: None }
    }
}

impl<S: Steerable> Method<S> for TourMethod {
    fn take_turn(
        &mut self,
        space: &mut S,
        plans: &mut PlanBounds<S>,
        effort: u64,
        meter: &mut Meter,
    ) -> Metered<()> {
        if self.least_effort.take_if(|least| effort >= *least).is_some() {
            let itinerary =
                space.itinerary(meter)?.filter(|itinerary| itinerary.starts.len() <= MOST_TARGETS);
            self.search = itinerary.map(|itinerary| TourSearch::new(itinerary, meter)).transpose()?;
        }
        self.search.as_mut().map_or(Ok(()), |search| search.take_turn(space, plans, effort, meter))
    }
}

struct TourSearch {
    targets: Vec<Target>,
    starts: Vec<u32>,
    problem: TourProblem,
    local: LocalSearch,
    proof: Proof,
    /// The length of the last tour that was made into a plan.
    followed: i64,
    turns: u32,
}

enum Proof {
    NotBegun,
    UnderWay(Box<BranchAndCut>),
    Over,
}

impl TourSearch {
    fn new(itinerary: Itinerary, meter: &mut Meter) -> Metered<Self> {
        let Itinerary { targets, quotas, starts, to_end } = itinerary;
        let nodes: Vec<u32> =
            targets.iter().map(|target| target.node).chain(starts.iter().copied()).collect();
        meter.reserve(8 * nodes.len().pow(2))?;
        meter.tick(nodes.len().pow(2))?;
        let distance = |from: usize, to: usize| targets[to].distances[nodes[from] as usize];
        // Of several walkers, any one may be the one that ends the play.
        let to_end = to_end.filter(|_| starts.len() == 1);
        let to_end = |from: usize| to_end.as_ref().map_or(0, |distances| distances[nodes[from] as usize]);
        let problem = TourProblem::new(targets.len(), starts.len(), quotas, distance, to_end);
        let proof = if is_provable(&problem) { Proof::NotBegun } else { Proof::Over };
        let local = LocalSearch::new(&problem, meter)?;
        Ok(Self { targets, starts, problem, local, proof, followed: NO_WAY, turns: 0 })
    }

    /// Whether its best tour is as long as the best plan or nearly, so that it may well give the proof.
    fn is_promising(&self, best: u64) -> bool {
        !matches!(self.proof, Proof::Over) && self.local.best.length as u64 >= best - best / 16
    }

    fn take_turn<S: Steerable>(
        &mut self,
        space: &mut S,
        plans: &mut PlanBounds<S>,
        effort: u64,
        meter: &mut Meter,
    ) -> Metered<()> {
        if matches!(self.proof, Proof::Over) && is_provable(&self.problem) {
            return Ok(());
        }
        let effort = if self.is_promising(plans.upper()) { 4 * effort } else { effort / 2 };
        // A good tour settles most variables, so at first it is worth more than work on the proof.
        let share = if matches!(self.proof, Proof::Over) { 1 } else { 2 + u64::from(self.turns).min(6) };
        let until = meter.work + effort;
        self.turns += 1;
        self.local.run(&self.problem, plans.lower() as i64, effort / share, meter)?;
        loop {
            if self.local.best.length < self.followed {
                self.followed = self.local.best.length;
                follow(space, &self.local.best, &self.targets, &self.starts, plans, meter)?;
            }
            if meter.work >= until || matches!(self.proof, Proof::Over) {
                return Ok(());
            }
            let shortest = self.local.best.length.min(plans.upper().min(NO_WAY as u64) as i64);
            match self.work_on_proof(plans, shortest, until - meter.work, meter) {
                Err(StopReason::Memory) => self.proof = Proof::Over,
                result => result?,
            }
        }
    }

    fn work_on_proof<P>(
        &mut self,
        plans: &mut Bounds<P>,
        shortest: i64,
        effort: u64,
        meter: &mut Meter,
    ) -> Metered<()> {
        if shortest <= plans.lower() as i64 || shortest >= NO_WAY {
            self.proof = Proof::Over;
        }
        if matches!(self.proof, Proof::NotBegun) {
            self.proof = Proof::UnderWay(Box::new(BranchAndCut::new(&self.problem, meter)?));
        }
        let Proof::UnderWay(search) = &mut self.proof else { return Ok(()) };
        let found = search.run(&self.problem, shortest, effort, meter);
        let shortest = found.as_ref().ok().and_then(Option::as_ref).map_or(shortest, |tour| tour.length);
        plans.raise(search.bound().min(shortest) as u64, meter);
        if search.is_done(shortest) {
            self.proof = Proof::Over;
        }
        found.map(|tour| tour.into_iter().for_each(|tour| self.local.adopt(tour)))
    }
}

fn is_provable(problem: &TourProblem) -> bool {
    problem.targets.max(problem.walkers) <= MOST_TARGETS_TO_PROVE
}
