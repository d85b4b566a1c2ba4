//! The shortest way into a dead end: A* over macro moves, which tests a state only after a move that can hurt.

use super::hazards::Hazards;
use super::payments::{Outlook, Payments};
use super::requirements::Requirements;
use crate::budget::{Meter, Metered};
use crate::maze::KindSet;
use crate::planner::{Events, FIRST_EFFORT, GrowingDatabase, MacroMove, Objective, Solvability, TaskSpace};
use crate::search::{AStar, Bounds, DEAD_END, StateSpace, take_turns};
use crate::task::{DecisionTask, Distances, State, Task, Transition};

/// The dead ends are listed again with so many times the effort, until the list is whole.
const LISTING_GROWTH: u64 = 4;

/// The hops of a way of at most `longest` moves, which must exist, and the state at its end.
pub fn shortest<'a>(
    decision: DecisionTask<'a>,
    hazards: &Hazards,
    distances: &mut Distances,
    longest: u64,
    first_effort: u64,
    meter: &mut Meter,
) -> Metered<(Vec<Transition>, State<'a>)> {
    let irreversible = decision.entries(&hazards.irreversible, meter)?;
    drop_needless_items(decision.whole, &irreversible, distances, meter)?;
    let (hops, end) = search(decision, hazards, &irreversible, distances, longest, first_effort, meter)?;
    let mut state = State::initial(decision.task());
    decision.project(&end, &mut state);
    Ok((hops, state))
}

fn search<'a>(
    decision: DecisionTask<'a>,
    hazards: &'a Hazards,
    irreversible: &'a [bool],
    distances: &'a Distances,
    longest: u64,
    first_effort: u64,
    meter: &mut Meter,
) -> Metered<(Vec<Transition>, State<'a>)> {
    let whole = decision.whole;
    let objective = GetStuck {
        decision,
        irreversible,
        risky: &hazards.risky,
        solvability: Solvability::new(decision.task(), meter)?,
        payments: None,
        projected: State::initial(decision.task()),
        database: GrowingDatabase::default(),
    };
    // If only the payments decide what is a dead end, to have picked up more is never in the way.
    let events = Events::new(whole, distances, irreversible, hazards.are_only_payments(), meter)?;
    let mut space = TaskSpace::new(events, objective);
    let mut plans = Bounds::begin(meter);
    plans.offer(longest.saturating_add(1), Vec::new, meter);
    let mut astar = AStar::new(space.initial(), meter)?;
    let mut requirements = Requirements::at_least(decision, hazards, meter)?;
    // The effort at which to list the dead ends next, until that has been done.
    let mut listing_effort = (whole.starts.len() == 1).then_some(FIRST_EFFORT + 1);
    let mut strengthen = |space: &mut TaskSpace<'a, GetStuck<'a>>,
                          plans: &mut Bounds<_>,
                          effort: u64,
                          meter: &mut Meter| {
        if listing_effort.is_some_and(|least| effort >= least) {
            listing_effort = Some(LISTING_GROWTH * effort);
            if let Some(listed) =
                Requirements::of(decision, hazards, 2 * LISTING_GROWTH * effort + meter.work / 2, meter)?
            {
                requirements = listed;
                listing_effort = None;
                space.objective.database.begin_anew(meter);
                space.objective.payments =
                    hazards.are_only_payments().then(|| Payments::new(decision.task(), meter)).transpose()?;
            }
        }
        space.objective.database.grow(&requirements, &mut space.events, plans, effort, meter)
    };
    take_turns(&mut [&mut strengthen, &mut astar], &mut space, &mut plans, first_effort, meter)?;
    assert!(plans.upper() <= longest, "some way in is the shortest");
    space.events.hops(plans.best().expect("one was offered"), meter)
}

/// Takes out the sites of the items that open no door, and that no shortest way must cross. They could only help to win.
fn drop_needless_items(
    task: &Task,
    irreversible: &[bool],
    distances: &mut Distances,
    meter: &mut Meter,
) -> Metered<()> {
    meter.tick(4 * task.gates.len() + task.sites.len())?;
    let back = distances.hops_to(meter)?;
    let has_exit_with_effects = task.sites.iter().any(|site| site.exit.is_some() && site.has_effects());
    let doors =
        task.gates.iter().filter(|gate| !gate.gate.is_exit || task.starts.len() > 1 || has_exit_with_effects);
    let opening: KindSet = doors.map(|gate| gate.gate.lock.kinds()).collect();
    let mut is_dropped: Vec<bool> = meter.zeroed(task.sites.len())?;
    for (site, node) in task.sites.iter().zip(0..) {
        let is_bare =
            site.gate.is_none() && site.exit.is_none() && site.switching.is_none() && !site.is_volatile;
        let opens_nothing =
            site.pickups.iter().all(|pickup| pickup.item.kind().is_none_or(|kind| !opening.has(kind)));
        if is_bare
            && site.has_effects()
            && opens_nothing
            && !irreversible[node as usize]
            && !task.starts.contains(&node)
        {
            is_dropped[node as usize] =
                distances.can_do_without(node, &back, |site| task.sites[site as usize].is_volatile, meter)?;
        }
    }
    distances.retain(|hop| !is_dropped[hop.to as usize]);
    Ok(())
}

struct GetStuck<'a> {
    decision: DecisionTask<'a>,
    /// By node of the whole task.
    irreversible: &'a [bool],
    /// By node of the decision's task.
    risky: &'a [bool],
    solvability: Solvability<'a>,
    /// If only they decide, and once there is time to search them all.
    payments: Option<Payments<'a>>,
    projected: State<'a>,
    database: GrowingDatabase<'a>,
}

impl GetStuck<'_> {
    #[inline]
    fn outlook(&mut self, state: &State, meter: &mut Meter) -> Metered<Option<Outlook>> {
        let Some(payments) = &mut self.payments else { return Ok(None) };
        self.decision.project(state, &mut self.projected);
        payments.outlook(&self.projected, meter).map(Some)
    }
}

impl<'a> Objective<'a> for GetStuck<'a> {
    const IS_WINNING: bool = false;

    fn estimate(&mut self, state: &State, events: &mut Events, meter: &mut Meter) -> Metered<u64> {
        if self.outlook(state, meter)?.is_some_and(|outlook| !outlook.can_get_stuck) {
            return Ok(DEAD_END);
        }
        self.database.estimate(state, events, meter)
    }

    fn heuristic_version(&self) -> u32 {
        self.database.version()
    }

    fn is_reached(&mut self, state: &State<'a>, by: MacroMove, meter: &mut Meter) -> Metered<bool> {
        if !by.pays && !self.irreversible[by.to as usize] {
            return Ok(false);
        }
        if let Some(outlook) = self.outlook(state, meter)? {
            return Ok(!outlook.can_win);
        }
        self.decision.project(state, &mut self.projected);
        let is_risky = self.projected.places().any(|node| self.risky[node as usize]);
        Ok(is_risky && !self.solvability.can_win(&self.projected, meter)?)
    }
}
