//! Repairs a tour into a plan that obeys the gates.
//!
//! Each walker heads for its next target by the action that loses the least distance. Where a gate is in the way,
//! that takes the keys around it until the gate opens. What the tour leaves undone is finished greedily.

use super::problem::{Quota, Tour};
use crate::budget::{Meter, Metered};
use crate::search::{FAR, PlanBounds, StateSpace, Successor};

/// A state space whose actions move a walker from node to node.
pub trait Steerable: StateSpace {
    /// What every plan must visit; `None` where a tour would say little, or have too many targets.
    fn itinerary(&self, meter: &mut Meter) -> Metered<Option<Itinerary>>;

    /// The nodes that an action goes from and to.
    fn ends(action: Self::Action) -> (u32, u32);

    /// Whether a target's node has nothing more to give in the loaded state.
    fn is_visited(&self, node: u32) -> bool;
}

/// A node that a tour may visit.
pub struct Target {
    pub node: u32,
    /// By node, the distance to it with all gates open.
    pub distances: Vec<u32>,
}

/// Every plan meets the quotas, and then brings a walker to an end.
pub struct Itinerary {
    pub targets: Vec<Target>,
    pub quotas: Vec<Quota>,
    /// Each walker's node.
    pub starts: Vec<u32>,
    /// By node, the distance to the nearest end; `None` if a plan may end anywhere.
    pub to_end: Option<Vec<u32>>,
}

struct Walker<'a> {
    node: u32,
    targets: &'a [usize],
}

/// Offers the plan, unless it runs into a dead end or grows too long.
pub fn follow<S: Steerable>(
    space: &mut S,

    tour: &Tour,
    targets: &[Target],
    starts: &[u32],
    plans: &mut PlanBounds<S>,
    meter: &mut Meter,
) -> Metered<()> {
    let walks = tour.nodes.chunk_by(|_, &next| next < targets.len());
    let mut walkers: Vec<Walker> =
        walks.map(|walk| Walker { node: starts[walk[0] - targets.len()], targets: &walk[1..] }).collect();
    let mut state = space.initial().to_vec();
    let mut successors = Vec::new();
    let mut actions = Vec::new();
    let mut cost = 0;
    // A switch that toggles could keep this going for as long as the best plan is.
    while actions.len() < 4 * targets.len() + 1000 {
        space.load(&state);
        successors.clear();
        space.expand(&mut successors, meter)?;
        for goal in successors.iter().filter(|successor| successor.is_goal) {
            plans.offer(cost + u64::from(goal.cost), || [&actions[..], &[goal.action]].concat(), meter);
        }
        for walker in &mut walkers {
            let visited =
                walker.targets.iter().take_while(|&&target| space.is_visited(targets[target].node)).count();
            walker.targets = &walker.targets[visited..];
        }
        meter.tick(walkers.len() * successors.len())?;
        let Some((walker, index)) = choose::<S>(targets, &walkers, &successors) else { break };
        let Successor { action, cost: length, estimate, is_goal } = successors[index];
        cost += u64::from(length);
        if is_goal || cost + estimate >= plans.upper() {
            break;
        }
        walkers[walker].node = S::ends(action).1;
        space.pack(index, action, &mut state);
        actions.push(action);
    }
    Ok(())
}

/// A walker, and the index of its successor.
fn choose<S: Steerable>(
    targets: &[Target],
    walkers: &[Walker],
    successors: &[Successor<S::Action>],
) -> Option<(usize, usize)> {
    let offers = walkers.iter().enumerate().flat_map(|(number, walker)| {
        let from_here =
            successors.iter().enumerate().filter(|(_, successor)| S::ends(successor.action).0 == walker.node);
        from_here.map(move |(index, successor)| (number, walker, index, successor))
    });
    let towards_target = offers.clone().filter_map(|(number, walker, index, successor)| {
        let &target = walker.targets.first()?;
        let to = S::ends(successor.action).1;
        let onward = Some(targets[target].distances[to as usize]).filter(|&distance| distance != FAR)?;
        let lost = (u64::from(successor.cost) + u64::from(onward))
            .saturating_sub(targets[target].distances[walker.node as usize].into());
        Some(((lost, onward), (number, index)))
    });
    let greedily = offers.map(|(number, _, index, successor)| {
        ((u64::from(successor.cost) + successor.estimate, successor.cost), (number, index))
    });
    towards_target.min().or_else(|| greedily.min()).map(|best| best.1)
}
