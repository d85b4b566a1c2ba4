//! Which methods search a graph.
//!
//! First come those that are known to suit it: a dive and A* on cuts if it is nearly a tree, patterns if doors decide
//! the order of the keys, and a depth-first search if there is no door. If they give no proof, all methods take turns.

use super::decomposition::Trip;
use super::depth_first;
use super::graph::Graph;
use super::heuristics::Heuristics;
use super::instance::Instance;
use super::patterns::Patterns;
use super::space::PickupSpace;
use crate::budget::{Meter, Metered};
use crate::maze::{Route, Solution};
use crate::search::{AStar, Beam, Bounds, Method, StateSpace, take_turns};
use crate::solve::planes::Planes;
use crate::solve::writer::Writer;
use crate::task::Features;
use crate::tour::TourMethod;

/// With no more waypoints than this, any bound will do.
const FEW_WAYPOINTS: usize = 4;
/// Units of work for A* where the cuts are nearly exact, and for the depth-first search.
const EFFORT_ON_TREES: u64 = 40_000;
const DEPTH_FIRST_EFFORT: u64 = 1_000_000;
/// The first turn in which the tour has a share.
const TOUR_EFFORT: u64 = 100_000;

/// Offers the best solution, if there is any.
pub fn fewest_moves(
    planes: &Planes,
    features: Features,
    graph: Graph,
    wants_route: bool,
    bounds: &mut Bounds<Solution>,
    meter: &mut Meter,
) -> Metered<()> {
    let Some(instance) = Instance::new(planes, features, graph, meter)? else { return Ok(()) };
    let Instance { decomposition, landmarks, .. } = &instance;
    if decomposition.walkers.iter().any(|&waypoint| decomposition.waypoints[waypoint as usize].is_exit)
        || (!landmarks.is_escape && landmarks.required & !landmarks.initial == 0)
    {
        bounds.offer_route(Route::default(), meter);
        return Ok(());
    }
    let mut space = PickupSpace::new(instance);
    let mut plans = bounds.without_solution();
    let mut write =
        |space: &mut PickupSpace, trips: &[Trip], meter: &mut Meter| space.instance.write_route(trips, meter);
    let mut writer = Writer { bounds, write: &mut write };
    let ending = meter.scoped(|meter| prove(&mut space, &mut plans, &mut writer, meter));
    // Their memory now counts as free.
    space.heuristics = Heuristics::default();
    writer.finish(ending, &mut space, &plans, wants_route, meter)
}

fn prove<'a>(
    space: &mut PickupSpace<'a>,
    plans: &mut Bounds<Vec<Trip>>,
    writer: &mut dyn Method<PickupSpace<'a>>,
    meter: &mut Meter,
) -> Metered<()> {
    let decomposition = &space.instance.decomposition;
    let is_well_guided = decomposition.is_tree_like() || decomposition.waypoints.len() <= FEW_WAYPOINTS;
    if is_well_guided {
        space.heuristics.add_cuts(&space.instance, meter)?;
        space.dive(plans, meter)?;
        if plans.is_proven() {
            return Ok(());
        }
    }
    space.reduce(meter)?;
    let mut astar = AStar::new(space.initial(), meter)?;
    if is_well_guided {
        astar.take_turn(space, plans, EFFORT_ON_TREES, meter)?;
    }
    if !plans.is_proven() && Patterns::suit(&space.instance) {
        space.heuristics.patterns.take_first_turn(&space.instance, plans, meter)?;
    }
    if !plans.is_proven() && depth_first::suits(&space.instance) {
        meter.scoped(|meter| depth_first::search(&space.instance, plans, DEPTH_FIRST_EFFORT, meter))?;
    }
    if plans.is_proven() {
        return Ok(());
    }
    space.heuristics.add_cuts(&space.instance, meter)?;
    let mut strengthen =
        |space: &mut PickupSpace, plans: &mut Bounds<Vec<Trip>>, effort: u64, meter: &mut Meter| {
            space.heuristics.strengthen(&space.instance, 2 * effort, plans, meter)
        };
    let mut tour = TourMethod::from_effort(TOUR_EFFORT);
    // The first round only estimates the start, and finds a plan for the others to work from.
    take_turns(
        &mut [&mut astar, &mut Beam::new(), writer, &mut strengthen, &mut tour],
        space,
        plans,
        1,
        meter,
    )
}
