//! The search over the order in which keys are picked up, for kept keys and reversible moves.
//!
//! A state is the keys held and the stop of each walker. A* proves the answer. While it has not, it takes turns
//! with a beam search that improves the best route, and with work on stronger bounds, each turn longer than
//! the last. So an easy maze never pays for what a hard one needs.

mod astar;
mod atlas;
mod beam;

pub use atlas::{Atlas, Region};

use self::astar::AStar;
use super::bound::{Bounds, Terrain};
use super::graph::{Graph, focus, thin};
use super::survey::Survey;
use super::{Incumbent, is_huge};
use crate::budget::{Budget, Meter, Metered, StopReason};
use crate::maze::{Goal, Route};

/// Units of work for the first turn of A* where the cuts are nearly exact, and for any later turn at least.
const TRUSTING_EFFORT: u64 = 100_000;
const LEAST_EFFORT: u64 = 20_000;
/// In turns shorter than this, a beam would be too narrow to be of use.
const BEAM_EFFORT: u64 = 200_000;

/// One walker's way from its stop to another.
#[derive(Clone, Copy)]
pub struct Trip {
    pub from: u32,
    pub to: u32,
    pub length: u32,
    /// A lower bound on the moves after it.
    pub to_go: u64,
}

/// A solution as the stops that its trips go from and to.
struct Plan {
    length: u64,
    trips: Vec<(u32, u32)>,
}

/// Prepares a graph for the search. `None` if the goal cannot be met.
pub fn terrain<'a>(survey: &Survey<'a>, mut graph: Graph, meter: &mut Meter) -> Metered<Option<Terrain<'a>>> {
    let mut wanted = (survey.maze.goal() == Goal::Collect).then_some(survey.key_kinds);
    let order = loop {
        let Some(order) = focus(&mut graph, wanted, meter)? else { return Ok(None) };
        if !(graph.has_rooms() || graph.link_count() > 400) || !thin(&mut graph, meter)? {
            break order;
        }
        wanted = wanted.and(Some(order.required));
    };
    let atlas = Atlas::new(&graph, meter)?;
    let targets = atlas.targets(&order);
    Ok(Some(Terrain { maze: survey.maze, level: survey.level, graph, order, atlas, targets }))
}

pub fn solve(terrain: Terrain, incumbent: &mut Incumbent, meter: &mut Meter) -> Metered<Route> {
    let Terrain { atlas, order, .. } = &terrain;
    if atlas.walkers.iter().any(|&stop| atlas.stops[stop as usize].is_exit)
        || (!order.is_escape && order.required & !order.initial == 0)
    {
        return Ok(Route::default());
    }
    let mut search = Search::new(terrain, meter)?;
    let result = search.prove(incumbent, meter);
    // A route through a maze that is not huge is quick to write, even after a stop.
    if result.is_err() && !is_huge(search.terrain.maze) {
        search.publish(incumbent, &mut Meter::new(&mut Budget::new()))?;
    }
    result.map(|()| incumbent.take().expect("a solvable maze has a route"))
}

struct Search<'a> {
    terrain: Terrain<'a>,
    bounds: Bounds,
    best: Option<Plan>,
    /// How many bits a walker's stop takes in a packed state.
    stop_bits: usize,
    // The state at hand, and its trips.
    walkers: Vec<u32>,
    held: u64,
    trips: Vec<Trip>,
}

impl<'a> Search<'a> {
    fn new(terrain: Terrain<'a>, meter: &mut Meter) -> Metered<Self> {
        let stop_bits = if terrain.atlas.stops.len() <= 1 << 8 { 8 } else { 32 };
        let mut walkers = terrain.atlas.walkers.clone();
        walkers.sort_unstable();
        let (bounds, held) = (Bounds::new(&terrain, meter)?, terrain.order.initial);
        Ok(Self { terrain, bounds, best: None, stop_bits, walkers, held, trips: Vec::with_capacity(32) })
    }

    fn prove(&mut self, incumbent: &mut Incumbent, meter: &mut Meter) -> Metered<()> {
        let (first, atlas) = (self.first_state(), &self.terrain.atlas);
        let is_trusting = atlas.is_tree_like() || self.bounds.is_final() || atlas.stops.len() <= 4;
        let (mut effort, mut width) = (if is_trusting { TRUSTING_EFFORT } else { 1 }, 1);
        let mut astar = AStar::new(&first, meter)?;
        while !astar.run(self, effort, meter)? {
            if self.best.is_none() {
                self.run_beam(&first, 1, incumbent, meter)?;
            }
            let longest = self.longest();
            self.bounds.strengthen(&self.terrain, 2 * effort, longest, meter)?;
            if effort > BEAM_EFFORT {
                let before = meter.work;
                self.run_beam(&first, width, incumbent, meter)?;
                width = (width * effort / 2 / (meter.work - before + 1)).clamp(1, width * 16);
            }
            effort = (effort + effort / 2).max(LEAST_EFFORT);
        }
        self.publish(incumbent, meter)
    }

    /// A beam that runs out of memory only fails to improve the route.
    fn run_beam(
        &mut self,
        first: &[u64],
        width: u64,
        incumbent: &mut Incumbent,
        meter: &mut Meter,
    ) -> Metered<()> {
        match meter.scoped(|meter| beam::improve(self, first, width as usize, meter)) {
            Ok(()) | Err(StopReason::Memory) if is_huge(self.terrain.maze) => self.publish(incumbent, meter),
            Ok(()) | Err(StopReason::Memory) => Ok(()),
            stop => stop,
        }
    }

    /// Writes the best plan out as a route, unless that has been done.
    fn publish(&mut self, incumbent: &mut Incumbent, meter: &mut Meter) -> Metered<()> {
        if let Some(plan) = self.best.as_ref().filter(|plan| plan.length < incumbent.moves()) {
            let route = write_route(&mut self.terrain, plan, meter)?;
            incumbent.offer(route, meter);
        }
        Ok(())
    }

    /// The length of the best route so far.
    fn longest(&self) -> u64 {
        self.best.as_ref().map_or(u64::MAX, |plan| plan.length)
    }

    fn keep(&mut self, plan: Plan, meter: &mut Meter) {
        meter.progress.best = Some(meter.progress.best.map_or(plan.length, |best| best.min(plan.length)));
        self.best = Some(plan);
    }

    fn first_state(&self) -> Vec<u64> {
        let mut state = vec![0; 1 + (self.walkers.len() * self.stop_bits).div_ceil(64)];
        self.pack(self.held, self.walkers.iter().copied(), &mut state);
        state
    }

    #[inline]
    fn pack(&self, held: u64, walkers: impl Iterator<Item = u32>, state: &mut [u64]) {
        state[0] = held;
        state[1..].iter_mut().for_each(|word| *word = 0);
        for (stop, bit) in walkers.zip((64..).step_by(self.stop_bits)) {
            state[bit / 64] |= u64::from(stop) << (bit % 64);
        }
    }

    /// Makes a packed state the one at hand.
    #[inline]
    fn load(&mut self, state: &[u64]) {
        self.held = state[0];
        for (stop, bit) in self.walkers.iter_mut().zip((64..).step_by(self.stop_bits)) {
            *stop = (state[bit / 64] >> (bit % 64) & ((1 << self.stop_bits) - 1)) as u32;
        }
    }

    /// Packs the state after a trip. Walkers are alike, so their stops are kept in order.
    #[inline]
    fn pack_after(&self, trip: &Trip, state: &mut [u64]) {
        let held = self.held | self.terrain.atlas.stops[trip.to as usize].gives;
        if self.walkers.len() == 1 {
            return state.copy_from_slice(&[held, trip.to.into()]);
        }

        let passes = |&stop: &u32| stop != trip.from && (stop < trip.from) != (stop < trip.to);
        if self.walkers.iter().filter(|stop| **stop == trip.from || passes(stop)).count() == 1 {
            return self.pack(
                held,
                self.walkers.iter().map(|&stop| if stop == trip.from { trip.to } else { stop }),
                state,
            );
        }
        let mover = self.walkers.iter().position(|&stop| stop == trip.from);
        let others =
            self.walkers.iter().enumerate().filter(|&(index, _)| Some(index) != mover).map(|(_, &stop)| stop);
        let before = others.clone().filter(|&stop| stop < trip.to);
        self.pack(held, before.chain([trip.to]).chain(others.filter(|&stop| stop >= trip.to)), state);
    }

    /// Lists and rates the trips from the state at hand.
    #[inline]
    fn expand(&mut self, meter: &mut Meter) -> Metered<()> {
        self.trips.clear();
        for same in self.walkers.chunk_by(|a, b| a == b) {
            let (from, trips) = (same[0], &mut self.trips);
            self.terrain.atlas.trips(from, self.held, meter, |to, length| {
                trips.push(Trip { from, to, length, to_go: 0 })
            })?;
        }
        self.bounds.rate_trips(&self.terrain, &self.walkers, self.held, &mut self.trips);
        meter.tick(20 + 20 * self.trips.len())
    }

    #[inline]
    fn meets_goal(&self, trip: &Trip) -> bool {
        let (stop, order) = (&self.terrain.atlas.stops[trip.to as usize], &self.terrain.order);
        if order.is_escape { stop.is_exit } else { order.required & !self.held & !stop.gives == 0 }
    }
}

fn write_route(terrain: &mut Terrain, plan: &Plan, meter: &mut Meter) -> Metered<Route> {
    let Terrain { maze, graph, atlas, order, .. } = terrain;
    let (mut route, mut way, mut held, mut last) =
        (Route::default(), Vec::with_capacity(32), order.initial, None);
    for &(from, to) in &plan.trips {
        atlas.edges((from, to), held, &mut way, meter)?;
        let cell = graph.nodes[atlas.stops[from as usize].node as usize].cell;
        let moves = route.extend_from(maze.position(cell as usize), last.replace(to) == Some(from));
        if moves.is_empty() {
            meter.grow(
                moves,
                plan.length.min(if atlas.walkers.len() == 1 { u64::MAX } else { 512 }) as usize,
            )?;
        }
        for &(node, edge) in &way {
            graph.walk(maze, node, edge, moves, meter)?;
        }
        held |= atlas.stops[to as usize].gives;
    }
    Ok(route)
}
