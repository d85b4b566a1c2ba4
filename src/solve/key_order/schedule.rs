//! How the search shares its work.
//!
//! First come the methods that are known to suit the graph: A* on cuts if it is nearly a tree, patterns if doors decide
//! the order of the keys, and a depth-first search if there is no door. After that, A* takes turns with a beam search
//! that improves the best route, with work on stronger heuristics, and where there are few doors with the
//! [`TourSearch`]. Each turn is longer than the last, so an easy maze never pays for what a hard one needs.

use super::decomposition::Trip;
use super::depth_first;
use super::graph::Graph;
use super::heuristics::{HeldKarpBound, Nearest};
use super::instance::Instance;
use super::patterns::Patterns;
use super::space::PickupSpace;
use super::tour::tour_search;
use crate::budget::{Budget, Meter, Metered};
use crate::maze::{Route, Solution};
use crate::search::{AStar, Beam, BestPlan};
use crate::solve::incumbent::{Incumbent, is_huge};
use crate::solve::planes::Planes;
use crate::tour::TourSearch;

/// Units of work for the first turn of A* where the cuts are nearly exact, and for any later turn at least.
const FIRST_EFFORT_ON_TREES: u64 = 40_000;
const LEAST_EFFORT: u64 = 20_000;
const DEPTH_FIRST_EFFORT: u64 = 1_000_000;
/// The first turn in which the tour has a share.
const TOUR_EFFORT: u64 = 100_000;

/// `None` if the goal cannot be met. If the search is stopped, `incumbent` has the best route found.
pub fn fewest_moves(
    planes: &Planes,
    graph: Graph,
    incumbent: &mut Incumbent,
    meter: &mut Meter,
) -> Metered<Option<Solution>> {
    let Some(instance) = Instance::new(planes, graph, meter)? else { return Ok(None) };
    let Instance { decomposition, landmarks, .. } = &instance;
    if decomposition.walkers.iter().any(|&waypoint| decomposition.waypoints[waypoint as usize].is_exit)
        || (!landmarks.is_escape && landmarks.required & !landmarks.initial == 0)
    {
        return Ok(Some(Solution::walking(Route::default())));
    }
    let mut search = Search { space: PickupSpace::new(instance), best: BestPlan::none(), incumbent };
    let result = search.prove(meter);
    if result.is_ok() && !search.incumbent.wants_route {
        return Ok(Some(Solution::counting(search.best.cost())));
    }
    let result = result.and_then(|()| search.publish(meter));
    // Unless it takes waves across a huge maze, a route is quick to write, even after a stop.
    if result.is_err() && !search.is_slow_to_publish() {
        search.publish(&mut Meter::new(&mut Budget::new()))?;
    }
    result.map(|()| Some(Solution::walking(incumbent.take().expect("a solvable maze has a route"))))
}

struct Search<'a, 'i> {
    space: PickupSpace<'a>,
    best: BestPlan<Trip>,
    incumbent: &'i mut Incumbent,
}

impl Search<'_, '_> {
    fn prove(&mut self, meter: &mut Meter) -> Metered<()> {
        let initial = self.space.initial_state();
        let decomposition = &self.space.instance.decomposition;
        let is_well_guided = decomposition.is_tree_like() || decomposition.waypoints.len() <= 4;
        if is_well_guided {
            self.space.heuristics.add_cuts(&self.space.instance, meter)?;
            self.space.dive(&mut self.best, meter)?;
            if self.best.cost() <= meter.progress.bound {
                return Ok(());
            }
        }
        let mut astar = AStar::new(&initial, meter)?;
        if is_well_guided && astar.run(&mut self.space, &mut self.best, FIRST_EFFORT_ON_TREES, meter)? {
            return Ok(());
        }
        if Patterns::suit(&self.space.instance) {
            self.space.heuristics.patterns.take_first_turn(&self.space.instance, &mut self.best, meter)?;
            if self.best.cost() <= meter.progress.bound {
                return Ok(());
            }
        }
        if depth_first::suits(&self.space.instance) {
            meter.scoped(|meter| self.search_depth_first(meter))?;
            if self.best.cost() <= meter.progress.bound {
                return Ok(());
            }
        }
        self.space.heuristics.add_cuts(&self.space.instance, meter)?;
        self.take_turns(astar, &initial, meter)
    }

    fn search_depth_first(&mut self, meter: &mut Meter) -> Metered<()> {
        let instance = &self.space.instance;
        let nearest = Nearest::new(instance, meter)?;
        let Some(bound) = HeldKarpBound::new(instance, &nearest, 1, meter)? else { return Ok(()) };
        depth_first::search(instance, &nearest, &bound, &mut self.best, DEPTH_FIRST_EFFORT, meter)
    }

    fn take_turns(&mut self, mut astar: AStar<Trip>, initial: &[u64], meter: &mut Meter) -> Metered<()> {
        let mut effort = 1;
        let mut beam = Beam::new();
        let mut beam_share = 2;
        let mut tour = None::<Option<TourSearch>>;
        while !astar.run(&mut self.space, &mut self.best, effort, meter)? {
            if self.best.actions().is_none() {
                Beam::new().take_turn(&mut self.space, initial, &mut self.best, 0, meter)?;
            }
            if self.is_slow_to_publish() {
                self.publish(meter)?;
            }
            self.space.heuristics.strengthen(&self.space.instance, 2 * effort, &mut self.best, meter)?;
            if effort >= TOUR_EFFORT && tour.is_none() {
                tour = Some(tour_search(&self.space.instance, meter)?);
            }
            if let Some(Some(tour)) = &mut tour {
                tour.take_turn(&mut self.space, initial, &mut self.best, effort, meter)?;
            }
            if effort > Beam::LEAST_EFFORT && self.best.cost() > meter.progress.bound {
                let before = self.best.cost();
                beam.take_turn(&mut self.space, initial, &mut self.best, effort / beam_share, meter)?;
                beam_share = if self.best.cost() < before { 2 } else { 6 };
            }
            effort = (effort + effort / 2).max(LEAST_EFFORT);
        }
        Ok(())
    }

    fn is_slow_to_publish(&self) -> bool {
        is_huge(self.space.instance.maze) && self.space.instance.graph.has_rooms()
    }

    /// Writes the best plan out as a route, unless that has been done.
    fn publish(&mut self, meter: &mut Meter) -> Metered<()> {
        if let Some(trips) = self.best.actions().filter(|_| self.best.cost() < self.incumbent.moves()) {
            let route = self.space.instance.write_route(trips, self.best.cost(), meter)?;
            self.incumbent.offer(route, meter);
        }
        Ok(())
    }
}
