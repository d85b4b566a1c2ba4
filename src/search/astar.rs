//! A* with reopening and lazy evaluation, which can be paused while its heuristics grow.
//!
//! The heuristics never overestimate, but need not be consistent, so a state is expanded again if a cheaper way
//! to it turns up. Some state of a best plan is then always open with no more than that plan's cost, which makes
//! the least open total a proven bound. A state that was estimated by weaker heuristics is estimated again when it
//! comes to the front.

use super::open_list::OpenList;
use super::schedule::{Method, PlanBounds};
use super::space::{StateSpace, Successor};
use super::tree::{SearchNode, SearchTree};
use crate::budget::{Meter, Metered};

/// A version that no heuristics have.
const NOT_ESTIMATED: u32 = u32::MAX;
/// A total that no entry of the open list has.
const CLOSED: u64 = u64::MAX;

pub struct AStar<A> {
    tree: SearchTree<A>,
    open: OpenList,
    successors: Vec<Successor<A>>,
    state: Vec<u64>,
}

impl<A: Copy + Default> AStar<A> {
    pub fn new(initial: &[u64], meter: &mut Meter) -> Metered<Self> {
        let root = SearchNode { cost: 0, total: 0, parent: 0, action: A::default(), version: NOT_ESTIMATED };
        let tree = SearchTree::new(initial, root, meter)?;
        let mut open = OpenList::default();
        open.push(0, 0, 0, meter)?;
        Ok(Self { tree, open, successors: Vec::with_capacity(32), state: initial.to_vec() })
    }

    #[inline]
    fn expand<S: StateSpace<Action = A>>(
        &mut self,
        space: &mut S,
        plans: &mut PlanBounds<S>,
        parent: u32,
        parent_total: u64,
        meter: &mut Meter,
    ) -> Metered<()> {
        self.successors.clear();
        space.expand(&mut self.successors, meter)?;
        let so_far = self.tree.node(parent).cost;
        let version = if space.has_costly_heuristic() { NOT_ESTIMATED } else { space.heuristic_version() };
        for (index, successor) in self.successors.iter().enumerate() {
            let action = successor.action;
            let cost = so_far + u64::from(successor.cost);
            if successor.is_goal {
                plans.offer(cost, || self.tree.actions_to(parent, Some(action)), meter);
                continue;
            }
            // Pathmax: a bound on the parent's plans is one on those through this state too.
            let total = parent_total.max(cost.saturating_add(successor.estimate));
            if total >= plans.upper() {
                continue;
            }
            space.pack(index, action, &mut self.state);
            let node = SearchNode { cost, total, parent, action, version };
            if let Some(id) = self.tree.offer(&self.state, node, meter)? {
                self.open.push(total, total - cost, id, meter)?;
            }
        }
        Ok(())
    }
}

impl<S: StateSpace> Method<S> for AStar<S::Action> {
    fn take_turn(
        &mut self,
        space: &mut S,
        plans: &mut PlanBounds<S>,
        effort: u64,
        meter: &mut Meter,
    ) -> Metered<()> {
        let until = meter.work.saturating_add(effort);
        while meter.work < until {
            let (total, id) = self.open.pop().unwrap_or((u64::MAX, 0));
            plans.raise(total, meter);
            if plans.is_proven() {
                break;
            }
            meter.tick(10)?;
            if self.tree.node(id).total != total {
                continue;
            }
            space.load(self.tree.state(id));
            let node = self.tree.node_mut(id);
            if std::mem::replace(&mut node.version, space.heuristic_version()) != space.heuristic_version() {
                // Raising the total by 1% sends the state back in the open list; more work on it would be early.
                let enough = plans.upper().min(total + total / 100 + 1) - node.cost;
                let estimate = space.estimate(enough, meter)?;
                if node.cost.saturating_add(estimate) > total {
                    node.total = node.cost.saturating_add(estimate);
                    self.open.push(node.total, estimate, id, meter)?;
                    continue;
                }
            }
            node.total = CLOSED;
            let SearchNode { cost, action, .. } = *node;
            if space.is_goal_when_expanded(action, meter)? {
                plans.offer(cost, || self.tree.actions_to(id, None), meter);
            } else {
                self.expand(space, plans, id, total, meter)?;
            }
        }
        Ok(())
    }
}
