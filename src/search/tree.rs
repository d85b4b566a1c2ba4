//! The search tree: the cheapest known way to each state.

use super::registry::StateRegistry;
use crate::budget::{Meter, Metered};

#[derive(Clone, Copy)]
pub struct SearchNode<A> {
    pub cost: u64,
    /// The total with which it is in the open list; other entries for it are out of date.
    pub total: u64,
    pub parent: u32,
    pub action: A,
    /// The version of the heuristics that have estimated it.
    pub version: u32,
}

/// The root is number 0.
pub struct SearchTree<A> {
    states: StateRegistry,
    nodes: Vec<SearchNode<A>>,
}

impl<A: Copy> SearchTree<A> {
    pub fn new(root: &[u64], node: SearchNode<A>, meter: &mut Meter) -> Metered<Self> {
        let mut tree = Self { states: StateRegistry::new(root.len()), nodes: Vec::new() };
        meter.grow(&mut tree.nodes, 224)?;
        tree.states.add(root, meter)?;
        tree.nodes.push(node);
        Ok(tree)
    }

    #[inline]
    pub fn state(&self, id: u32) -> &[u64] {
        self.states.get(id)
    }

    #[inline]
    pub fn node(&self, id: u32) -> &SearchNode<A> {
        &self.nodes[id as usize]
    }

    #[inline]
    pub fn node_mut(&mut self, id: u32) -> &mut SearchNode<A> {
        &mut self.nodes[id as usize]
    }

    /// Records a way to a state, unless one as cheap is known.
    #[inline]
    pub fn offer(&mut self, state: &[u64], node: SearchNode<A>, meter: &mut Meter) -> Metered<Option<u32>> {
        match self.states.find(state) {
            Some(id) if self.node(id).cost <= node.cost => Ok(None),
            Some(id) => {
                *self.node_mut(id) = node;
                Ok(Some(id))
            }
            None => {
                meter.push(&mut self.nodes, node)?;
                self.states.add(state, meter).map(Some)
            }
        }
    }

    /// The actions from the root to a state, and then `last`, if any.
    pub fn actions_to(&self, mut id: u32, last: Option<A>) -> Vec<A> {
        let mut actions = Vec::with_capacity(32);
        actions.extend(last);
        while id != 0 {
            actions.push(self.node(id).action);
            id = self.node(id).parent;
        }
        actions.reverse();
        actions
    }
}
