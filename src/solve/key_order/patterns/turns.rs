//! The patterns' share of the work. A step cannot be paused, so it waits until its share has come together.

use super::refinement::Refinement;
use crate::budget::{Meter, Metered, StopReason};
use crate::search::Bounds;
use crate::solve::key_order::decomposition::Trip;
use crate::solve::key_order::instance::Instance;
use crate::task::{Features, features};

/// The backward pass takes each edge the other way, and a key set only grows. Any other walker must be idle.
const ACCEPTS: Features = features! {
    SeveralWalkers, CountedKeys, CompoundLocks, LockedExits, SharedCells, Edges, Stairs,
};

/// Units of work for the first turn, for each node of the graph.
const FIRST_EFFORT_BY_NODE: u64 = 4000;

#[derive(Default)]
pub struct Patterns {
    refinement: Option<Refinement>,
    lacks_room: bool,
    /// The work that was offered and not done, and that of the last step.
    credit: i64,
    last_step: u64,
    /// Counts the steps.
    pub version: u32,
}

impl Patterns {
    /// Whether they are likely to be the quickest way to a proof. Where there are far more loops than doors, those
    /// can be walked around, and bounds that ignore them are as good and much cheaper.
    pub fn suit(instance: &Instance) -> bool {
        let do_doors_matter = instance.has_many_doors() && 3 * instance.door_count() >= instance.loop_count();
        accepts(instance)
            && match instance.is_sparse() {
                true => instance.has_few_key_sets() || do_doors_matter,
                false => instance.has_few_key_sets() && instance.decomposition.core.len() <= 256,
            }
    }

    /// A bound on the moves still to make, if the state is on a route shorter than the best.
    #[inline]
    pub fn estimate(&self, waypoint: u32, held: u64) -> u64 {
        self.refinement.as_ref().map_or(0, |refinement| refinement.estimate(waypoint, held))
    }

    /// For one walker. It needs no plan, and often finds the best and proves it.
    pub fn take_first_turn(
        &mut self,
        instance: &Instance,
        plans: &mut Bounds<Vec<Trip>>,
        meter: &mut Meter,
    ) -> Metered<()> {
        let before = meter.progress.memory;
        let effort = FIRST_EFFORT_BY_NODE * instance.graph.nodes.len().max(500) as u64;
        self.work(instance, effort + 2 * work_to_begin(instance), None, plans, meter)?;
        if self.refinement.as_ref().is_some_and(|refinement| plans.upper() > refinement.longest()) {
            // Its estimates do not hold for longer routes.
            self.refinement = None;
            meter.progress.memory = before;
        }
        Ok(())
    }

    /// Works on both bounds, once a solution is known.
    pub fn take_turn(
        &mut self,
        instance: &Instance,
        effort: u64,
        plans: &mut Bounds<Vec<Trip>>,
        meter: &mut Meter,
    ) -> Metered<()> {
        if !accepts(instance) || plans.known_cost().is_none() {
            return Ok(());
        }
        self.work(instance, effort, plans.known_cost(), plans, meter)
    }

    /// A refinement that is begun looks for routes shorter than a `known` one.
    fn work(
        &mut self,
        instance: &Instance,
        effort: u64,
        known: Option<u64>,
        plans: &mut Bounds<Vec<Trip>>,
        meter: &mut Meter,
    ) -> Metered<()> {
        self.credit += effort as i64;
        if self.refinement.is_none() {
            self.last_step = work_to_begin(instance);
        }
        while !self.lacks_room && self.credit > (2 * self.last_step) as i64 {
            let before = meter.progress.memory;
            let begun = meter.work;
            match &mut self.refinement {
                None => match Refinement::new(instance, known, meter) {
                    Err(StopReason::Memory) => {
                        self.lacks_room = true;
                        meter.progress.memory = before;
                    }
                    refinement => self.refinement = Some(refinement?),
                },
                Some(refinement) if refinement.is_final() => break,
                Some(refinement) => refinement.step(instance, plans, meter)?,
            }
            self.last_step = meter.work - begun;
            self.credit -= self.last_step as i64;
            self.version += 1;
        }
        Ok(())
    }
}

fn accepts(instance: &Instance) -> bool {
    instance.decomposition.walkers.len() == 1 && instance.features.are_within(ACCEPTS)
}

/// About what it takes to compile the graph, and to make the first step.
fn work_to_begin(instance: &Instance) -> u64 {
    instance.graph.link_count() as u64 * if instance.is_sparse() { 20 } else { 100 }
}
