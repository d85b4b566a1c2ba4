//! The tour problem's share of an engine's work.

use super::branch_and_cut::BranchAndCut;
use super::complete::Complete;
use super::follow::{Itinerary, Steerable, Target, follow};
use super::formulation::Program;
use super::local_search::LocalSearch;
use super::postman::Postman;
use super::problem::{NO_WAY, TourProblem};
use super::sparse::SparseGraph;
use crate::budget::{Meter, Metered, StopReason};
use crate::search::{Bounds, Method, PlanBounds};

/// The most targets and walkers for which a table of distances is worth making.
pub const MOST_TARGETS: usize = 1024;
/// The complete graph of more targets than this makes a tableau that takes too long for each pivot.
const MOST_TARGETS_OF_COMPLETE_GRAPH: usize = 160;
/// Otherwise the sparse graph is taken only if it has at most so many edges for each target (`game-coins`).
const FEW_EDGES_BY_TARGET: usize = 3;
const MOST_EDGES: usize = 1 << 14;

/// Begins a search for tours once the turns are long enough to pay for its tables.
pub struct TourMethod {
    least_effort: Option<u64>,
    search: Option<TourSearch>,
}

impl TourMethod {
    pub fn from_effort(least_effort: u64) -> Self {
        Self { least_effort: Some(least_effort), search: None }
    }

    /// Whether gates seem to matter so little that the tour will give the proof, given the cost of the best plan.
    pub fn is_promising(&self, best: u64) -> bool {
        self.search.as_ref().is_some_and(|search| search.is_promising(best))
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
    /// There is no program that it could be made with.
    OutOfReach,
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

        let local = LocalSearch::new(&problem, meter)?;
        Ok(Self { targets, starts, problem, local, proof: Proof::NotBegun, followed: NO_WAY, turns: 0 })
    }

    fn is_proving(&self) -> bool {
        matches!(self.proof, Proof::NotBegun | Proof::UnderWay(_))
    }

    /// Whether its best tour is as long as the best plan or nearly, so that it may well give the proof.
    fn is_promising(&self, best: u64) -> bool {
        self.is_proving() && self.local.best.length as u64 >= best - best / 16
    }

    fn take_turn<S: Steerable>(
        &mut self,
        space: &mut S,
        plans: &mut PlanBounds<S>,
        effort: u64,
        meter: &mut Meter,
    ) -> Metered<()> {
        if matches!(self.proof, Proof::Over) {
            return Ok(());
        }
        let effort = match self.is_promising(plans.upper()) {
            true if self.local.best.length as u64 >= plans.upper() => effort.saturating_mul(16),
            true => effort.saturating_mul(4),
            false => effort / 2,
        };
        // A good tour settles most variables, so at first it is worth more than work on the proof.
        // Later it still gets a third, since the bound is often exact long before a tour meets it.
        let share = if self.is_proving() { 2 + u64::from(self.turns).min(1) } else { 1 };
        let until = meter.work.saturating_add(effort);
        self.turns += 1;
        self.local.run(&self.problem, plans.lower() as i64, effort / share, meter)?;
        loop {
            if self.local.best.length < self.followed {
                self.followed = self.local.best.length;
                follow(space, &self.local.best, &self.targets, &self.starts, plans, meter)?;
            }
            if meter.work >= until || !self.is_proving() {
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
            self.proof = match program_for(&self.problem, meter)? {
                Some(program) => Proof::UnderWay(Box::new(BranchAndCut::new(&self.problem, program, meter)?)),
                None => Proof::OutOfReach,
            };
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

/// The sparse graph is exact for a lone walker who must visit every target, and can go back each way. Elsewhere it gives a bound.
pub fn program_for(problem: &TourProblem, meter: &mut Meter) -> Metered<Option<Program>> {
    let is_small = problem.targets.max(problem.walkers) <= MOST_TARGETS_OF_COMPLETE_GRAPH;
    let required = problem.required();
    let is_exact = required.len() == problem.targets && problem.is_symmetric();
    if problem.walkers == 1 && !required.is_empty() && (is_exact || !is_small) {
        let most_edges = if is_small { FEW_EDGES_BY_TARGET * required.len() } else { MOST_EDGES };
        if let Some(graph) = SparseGraph::of(problem, &required, most_edges, meter)? {
            return Ok(Some(Postman::program(graph)));
        }
    }
    Ok(is_small.then(|| Complete::program(problem)))
}
