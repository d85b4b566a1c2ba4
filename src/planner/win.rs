//! The search for the cheapest plan that meets the goal.
//!
//! Its first heuristic: some walker must go to the farthest thing that is still needed, and no gate makes that way shorter.
//! For a lone walker, a pattern database follows, and grows with the search.

use super::events::{Events, MacroMove};
use super::growth::{GrowingDatabase, Winning};
use super::quotas::quotas;
use super::space::{Objective, TaskSpace};
use crate::budget::{Meter, Metered};
use crate::maze::{Goal, Kind};
use crate::search::{AStar, Beam, DEAD_END, FAR, Method, PlanBounds, StateSpace, take_turns};
use crate::task::{Distances, Features, State, Task, features};
use crate::tour::{Itinerary, MOST_TARGETS, Steerable, Target, TourMethod};

/// For the heuristic: the goal needs an exit or a key of each kind, and only hops lead there.
const ACCEPTS: Features = features! {
    SeveralWalkers, CountedKeys, CompoundLocks, LockedExits, SharedCells, Edges, Switches, SwitchSets,
    ManyKinds, OneWayCells, Stairs, Teleporters, LockedTeleporters, SpentKeys, SpentExitKeys, DroppedKeys,
    SwitchesOff, ShuttingLocks,
};
const _: () = ACCEPTS.assert_complete();

/// Units of work for the first turn of A*.
pub const FIRST_EFFORT: u64 = 30_000;
/// The tour begins once that costs no more than so many turns.
const TURNS_FOR_TOUR: u64 = 16;

/// Beside a tour that may well give the proof, the database gets one part in so many of its turn.
const DATABASE_BESIDE_TOUR: u64 = 16;

pub type WinSpace<'a> = TaskSpace<'a, Win<'a>>;

pub struct Win<'a> {
    landmarks: Vec<Landmark>,
    database: GrowingDatabase<'a>,
}

/// Something that the goal needs.
struct Landmark {
    /// The kind whose key it is; none for an exit.
    kind: Option<Kind>,
    /// By site, the distance to it.
    distances: Vec<u32>,
}

pub fn win_space<'a>(
    task: &'a Task<'a>,
    distances: &'a Distances,
    meter: &mut Meter,
) -> Metered<WinSpace<'a>> {
    let (kinds, sites): (Vec<Option<Kind>>, Vec<Vec<u32>>) = if task.goal == Goal::Collect {
        let copies = |kind| task.keys().filter(|key| key.2 == kind).map(|key| key.0).collect();
        task.kinds_to_collect.iter().map(|kind| (Some(kind), copies(kind))).unzip()
    } else {
        (vec![None], vec![task.exits().collect()])
    };
    let to_each = distances.to_nearest(&sites, meter)?;
    let landmarks =
        kinds.into_iter().zip(to_each).map(|(kind, distances)| Landmark { kind, distances }).collect();
    Ok(TaskSpace::new(
        Events::new(task, distances, &[], true, meter)?,
        Win { landmarks, database: GrowingDatabase::default() },
    ))
}

/// Runs until the bounds meet. Some solution must be known, since switches could keep a beam going for ever.
pub fn prove<'a>(
    space: &mut WinSpace<'a>,
    plans: &mut PlanBounds<WinSpace<'a>>,
    after_each_round: &mut dyn Method<WinSpace<'a>>,
    first_effort: u64,
    meter: &mut Meter,
) -> Metered<()> {
    let Events { task, distances, .. } = space.events;
    let keys = task.keys().count();
    // A search from each key, and a table of their distances.
    let tour_cost = keys as u64 * distances.hop_count() as u64 + 8 * (keys.min(MOST_TARGETS) as u64).pow(2);
    let mut astar = AStar::new(space.initial(), meter)?;
    let mut tour = TourMethod::from_effort(tour_cost / TURNS_FOR_TOUR);
    let mut strengthen =
        |space: &mut WinSpace<'a>, plans: &mut PlanBounds<WinSpace<'a>>, effort: u64, meter: &mut Meter| {
            tour.take_turn(space, plans, effort, meter)?;
            let effort =
                if tour.is_promising(plans.upper()) { effort / DATABASE_BESIDE_TOUR } else { effort };
            if plans.is_proven() {
                Ok(())
            } else {
                space.objective.database.grow(&Winning, &mut space.events, plans, effort, meter)
            }
        };
    take_turns(
        &mut [&mut astar, &mut strengthen, &mut Beam::new(), after_each_round],
        space,
        plans,
        first_effort,
        meter,
    )
}

impl<'a> Objective<'a> for Win<'a> {
    const IS_WINNING: bool = true;

    fn estimate(&mut self, state: &State, events: &mut Events, meter: &mut Meter) -> Metered<u64> {
        let picked = state.picked();
        let needed =
            self.landmarks.iter().filter(|landmark| landmark.kind.is_none_or(|kind| !picked.has(kind)));
        let nearest =
            |landmark: &Landmark| state.places().map(|site| landmark.distances[site as usize]).min();
        let farthest = needed.filter_map(nearest).max().unwrap_or(0);
        if farthest == FAR {
            return Ok(DEAD_END);
        }
        Ok(self.database.estimate(state, events, meter)?.max(farthest.into()))
    }

    fn heuristic_version(&self) -> u32 {
        self.database.version()
    }
}

impl Steerable for WinSpace<'_> {
    fn itinerary(&self, meter: &mut Meter) -> Metered<Option<Itinerary>> {
        let Events { task, distances, .. } = self.events;
        let Some((sites, quotas)) = quotas(task, meter)? else { return Ok(None) };
        let each: Vec<Vec<u32>> = sites.iter().map(|&site| vec![site]).collect();
        let to_each = distances.to_nearest(&each, meter)?;
        let targets =
            sites.into_iter().zip(to_each).map(|(node, distances)| Target { node, distances }).collect();
        let to_end = (task.goal == Goal::Escape).then(|| self.objective.landmarks[0].distances.clone());
        Ok(Some(Itinerary { targets, quotas, starts: task.starts.clone(), to_end }))
    }

    fn ends(action: MacroMove) -> (u32, u32) {
        (action.from, action.to)
    }

    fn is_visited(&self, site: u32) -> bool {
        !self.state.has_pickup_at(site)
    }
}
