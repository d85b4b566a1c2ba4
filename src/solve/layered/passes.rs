//! The textbook search over cells and key sets, a whole key set at a time.
//!
//! A *layer* is the maze as it looks with one set of keys. Its wave starts from the keys by which the set was
//! completed, each at the time that it was reached, and what it finds feeds larger sets only. So layers can run one after
//! another, in the order of their sets as numbers. A wave that runs over a new key without taking it still
//! describes a legal walk, so nothing is found too early.
//!
//! A pass looks only for routes below a limit, and drops each arrival that by [`ManhattanBound`] cannot stay below it.
//! It prunes the waves by the same test. A pruned cell may be reached again later, but only by a walk that is legal too.
//! The first limit is just above that bound, which in open rooms leaves few layers; the last is none.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::fixtures::{Fixture, Fixtures};
use super::manhattan::{ManhattanBound, distance};
use super::waves::{BoardLayers, LayerWave, TileLayers};
use crate::budget::{Meter, Metered};
use crate::maze::{Goal, Kind, Maze, Position, Route, Solution, kinds_in};
use crate::search::Bounds;
use crate::solve::bitgrid::{Board, Wave};
use crate::solve::key_masks::KeyMasks;
use crate::solve::planes::Planes;

/// Past this, pruned waves on tiles cost less than those on a board.
const MOST_BOARD_SIZE: usize = 32;

/// A walker's first step on a key or an exit, which takes it from the layer `before` to the layer `keys`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    keys: u64,
    time: u64,
    at: Position,
    before: u64,
}

/// A key or an exit that a layer's wave may reach in time.
#[derive(Clone, Copy)]
struct WaveTarget {
    at: Position,
    /// None for an exit.
    gives: u64,
    /// A bound on the moves after it; `u64::MAX` once it has been reached.
    after: u64,
}

/// The keys that matter are `tracked`. With an `effort`, it looks only for a route close to the Manhattan bound, and
/// may end without a proof.
pub fn fewest_moves(
    planes: &Planes,
    masks: &KeyMasks,
    tracked: u64,
    effort: Option<u64>,
    wants_route: bool,
    bounds: &mut Bounds<Solution>,
    meter: &mut Meter,
) -> Metered<()> {
    let until = effort.map(|effort| meter.work + effort);
    let fixtures = Fixtures::of(planes, masks, tracked, meter)?;
    let input = LayeredInput { planes, masks, fixtures: &fixtures, tracked, until, wants_route };
    let found = if Board::size(planes.maze) <= MOST_BOARD_SIZE {
        search(&mut BoardLayers::new(planes, &fixtures, tracked), input, bounds, meter)?
    } else {
        search(&mut TileLayers::new(planes, &fixtures, meter)?, input, bounds, meter)?
    };
    if let Some(solution) = found {
        bounds.offer(solution.answer(), || solution, meter);
        bounds.conclude(meter);
    }
    Ok(())
}

#[derive(Clone, Copy)]
struct LayeredInput<'a> {
    planes: &'a Planes<'a>,
    masks: &'a KeyMasks<'a>,
    fixtures: &'a Fixtures,
    tracked: u64,
    /// The meter's count at which to give up.
    until: Option<u64>,
    wants_route: bool,
}

fn search<L: LayerWave>(
    layer: &mut L,
    input: LayeredInput,
    bounds: &mut Bounds<Solution>,
    meter: &mut Meter,
) -> Metered<Option<Solution>> {
    let LayeredInput { planes, masks, fixtures, tracked, until, wants_route } = input;
    let maze = planes.maze;
    let start = Entry {
        keys: masks.given_at(maze.starts[0]) & tracked,
        time: 0,
        at: maze.position(maze.starts[0]),
        before: 0,
    };
    if masks.to_leave(maze.starts[0]).is_some_and(|needs| needs & !start.keys == 0)
        || (maze.goal() == Goal::Collect && start.keys == tracked)
    {
        return Ok(Some(Solution::walking(Route::default())));
    }
    let mut keys = Vec::new();
    let mut required = 0;
    let mut ways_out = Vec::new();
    if ManhattanBound::can_table(fixtures.keys.len(), tracked, maze.codes.len()) {
        keys.extend(fixtures.keys.iter().map(|key| (key.at, Kind(key.mask.trailing_zeros() as u8))));
        for kind in kinds_in(tracked) {
            if until.is_some_and(|until| meter.work > until) {
                return Ok(None);
            }
            if maze.goal() == Goal::Collect
                || !leads_out(layer, start.at, &fixtures.exits, tracked & !kind.bit(), meter)?
            {
                required |= kind.bit();
            }
        }
        // A wave that is not pruned costs little beside a pass.
        if !L::Wave::PRUNES && required.count_ones() > 1 && !fixtures.exits.is_empty() {
            ways_out = measure_ways_out(layer, fixtures, meter)?;
        }
    }
    let exits = meter.collect(fixtures.exits.iter().map(|exit| exit.at))?;
    let bound = ManhattanBound::new(keys, &ways_out, required, &exits, planes.simd, meter)?;
    let least = bound.estimate(start.at, start.keys);
    bounds.raise(least, meter);
    let mut passes = Passes {
        maze,
        fixtures,
        tracked,
        bound,
        until: until.unwrap_or(u64::MAX),
        wants_route,
        limit: 0,
        best: None,
        arrivals: BinaryHeap::new(),
        targets: Vec::new(),
        hits: Vec::new(),
    };
    meter.grow(&mut passes.targets, fixtures.keys.len() + fixtures.exits.len())?;
    // Walls seldom add much to the bound, and a pass costs about what its slack allows.
    let slacks = std::iter::successors(Some(least / 64 + 5), |slack| Some(2 * slack));
    let limited = slacks
        .take_while(|&slack| slack <= least + 8)
        .map(|slack| least + slack)
        .filter(|_| required != 0 || tracked == 0);
    for limit in limited.chain(until.is_none().then_some(u64::MAX)) {
        passes.limit = limit;
        if let Some(route) = meter.scoped(|meter| passes.pass(start, layer, meter))? {
            return Ok(Some(route));
        }
        if meter.work > passes.until {
            break;
        }
        bounds.raise(limit, meter);
    }
    Ok(None)
}

/// Whether the keys `held` are enough to join a place to an exit that they open. The wave starts at the exits, which
/// as a rule have less room behind their doors.
fn leads_out(
    layer: &mut impl LayerWave,
    at: Position,
    exits: &[Fixture],
    held: u64,
    meter: &mut Meter,
) -> Metered<bool> {
    let mut open = exits.iter().filter(|exit| exit.mask & !held == 0).map(|exit| exit.at);
    layer.begin(held, [at].into_iter(), false);
    open.clone().for_each(|exit| layer.wave().add(exit));
    Ok(open.any(|exit| exit == at) || layer.wave().advance(u64::MAX, &mut Vec::new(), meter)?.is_some())
}

/// By key, the moves to the nearest exit with all doors open.
fn measure_ways_out(layer: &mut impl LayerWave, fixtures: &Fixtures, meter: &mut Meter) -> Metered<Vec<u64>> {
    let Fixtures { keys, exits, .. } = fixtures;
    layer.begin(u64::MAX, keys.iter().map(|key| key.at), false);
    exits.iter().for_each(|exit| layer.wave().add(exit.at));
    let mut ways = vec![u64::MAX; keys.len()];
    let mut missing = keys.len();
    let mut time = 0;
    let mut hits = Vec::new();
    while missing > 0
        && let Some(steps) = layer.wave().advance(u64::MAX, &mut hits, meter)?
    {
        time += steps;
        missing -= hits.len();
        for at in hits.drain(..) {
            layer.wave().pass_through(at);
            ways[keys.partition_point(|key| key.at < at)] = time;
        }
    }
    Ok(ways)
}

/// How many steps a wave makes between two prunings, each of which costs `work` for each part of its front.
fn pruning_period<L: LayerWave>(work: usize) -> u64 {
    if L::Wave::PRUNES { 8 + work as u64 } else { u64::MAX }
}

struct Passes<'a> {
    maze: &'a Maze,
    fixtures: &'a Fixtures,
    tracked: u64,
    bound: ManhattanBound,
    until: u64,
    wants_route: bool,
    /// Only routes shorter than this are of use.
    limit: u64,
    best: Option<Entry>,
    arrivals: BinaryHeap<Reverse<Entry>>,
    /// For the layer under way, in the order of their cells.
    targets: Vec<WaveTarget>,
    hits: Vec<Position>,
}

impl Passes<'_> {
    fn pass(
        &mut self,
        start: Entry,
        layer: &mut impl LayerWave,
        meter: &mut Meter,
    ) -> Metered<Option<Solution>> {
        // The sources of all layers so far, in order.
        let mut done = Vec::new();
        self.arrivals.push(Reverse(start));
        while let Some(&Reverse(Entry { keys, .. })) = self.arrivals.peek() {
            if meter.work > self.until {
                return Ok(None);
            }
            let first = done.len();
            while let Some(&Reverse(source)) = self.arrivals.peek().filter(|next| next.0.keys == keys) {
                self.arrivals.pop();
                meter.push(&mut done, source)?;
            }
            self.run_layer(keys, &done[first..], layer, meter)?;
        }
        Ok(match self.best {
            Some(end) if self.wants_route => Some(Solution::walking(self.trace(end, &done, layer, meter)?)),
            best => best.map(|end| Solution::counting(end.time)),
        })
    }

    /// Lists the targets that a walker from one of the `sources` could reach in time if there were no walls.
    fn choose_targets(&mut self, held: u64, sources: &[Entry]) {
        let Fixtures { keys, exits, .. } = self.fixtures;
        let limit = self.limit;
        let is_in_time = |target: &WaveTarget| match sources {
            [first, _, _, _, _, _, _, _, _, ..] => first.time + target.after < limit,
            _ => sources
                .iter()
                .any(|source| source.time + distance(source.at, target.at) + target.after < limit),
        };
        let mut afters = self.bound.after_each(held);
        self.targets.clear();
        for &Fixture { at, mask } in keys {
            let target = WaveTarget {
                at,
                gives: mask,
                after: afters.next().unwrap_or_else(|| self.bound.to_exit(at)),
            };
            if mask & held == 0 && is_in_time(&target) {
                self.targets.push(target);
            }
        }
        if self.bound.has_required(held) && !exits.is_empty() {
            let open = exits.iter().filter(|exit| exit.mask & !held == 0);
            self.targets
                .extend(open.map(|exit| WaveTarget { at: exit.at, gives: 0, after: 0 }).filter(is_in_time));
            self.targets.sort_unstable_by_key(|target| target.at);
        }
    }

    fn arrive(&mut self, target: WaveTarget, time: u64, before: u64, meter: &mut Meter) -> Metered<()> {
        let arrival = Entry { keys: before | target.gives, time, at: target.at, before };
        if time + target.after >= self.limit {
            return Ok(());
        }
        if target.gives == 0 || (self.maze.goal() == Goal::Collect && arrival.keys == self.tracked) {
            self.best = Some(arrival);
            self.limit = time;
            return Ok(());
        }
        meter.reserve(2 * size_of::<Entry>())?;
        self.arrivals.push(Reverse(arrival));
        Ok(())
    }

    fn run_layer<L: LayerWave>(
        &mut self,
        keys: u64,
        mut sources: &[Entry],
        layer: &mut L,
        meter: &mut Meter,
    ) -> Metered<()> {
        self.choose_targets(keys, sources);
        let Fixtures { keys: all_keys, gates, exits } = self.fixtures;
        meter.tick(all_keys.len() + exits.len() + gates.len() / 8)?;
        let least_after = |targets: &[WaveTarget]| targets.iter().map(|target| target.after).min();
        let Some(mut afterwards) = least_after(&self.targets) else { return Ok(()) };
        layer.begin(keys, self.targets.iter().map(|target| target.at), false);
        let mut time = sources[0].time;
        let period = pruning_period::<L>(self.bound.work());
        let mut next_pruning = time;
        loop {
            while let Some((source, later)) = sources.split_first().filter(|(source, _)| source.time == time)
            {
                layer.wave().add(source.at);
                sources = later;
            }
            let horizon = self.limit.saturating_sub(afterwards).saturating_sub(1);
            if time >= horizon {
                return Ok(());
            }
            if time >= next_pruning {
                next_pruning = time.saturating_add(period);
                let bound = &self.bound;
                let left = self.limit - time;
                layer.wave().prune(|middle, radius| {
                    left > u64::MAX / 2 || bound.estimate(middle, keys) < left + radius
                });
            }
            let next = sources.first().map(|source| source.time);
            let most = horizon.min(next.unwrap_or(horizon)).min(next_pruning) - time;
            time = match (layer.wave().advance(most, &mut self.hits, meter)?, next) {
                (Some(steps), _) => time + steps,
                (None, Some(next)) => next,
                (None, None) => return Ok(()),
            };
            while let Some(at) = self.hits.pop() {
                let index = self.targets.partition_point(|target| target.at < at);
                let target = self.targets[index];
                self.targets[index].after = u64::MAX;
                self.arrive(target, time, keys, meter)?;
                if target.after == afterwards && self.targets.len() <= 64 {
                    afterwards = least_after(&self.targets).unwrap_or(u64::MAX);
                }
            }
        }
    }

    /// Finds each leg again with a wave from its end, which meets the source that it came from just in time.
    fn trace<L: LayerWave>(
        &self,
        mut end: Entry,
        done: &[Entry],
        layer: &mut L,
        meter: &mut Meter,
    ) -> Metered<Route> {
        let maze = self.maze;
        let mut legs = Vec::new();
        while end.time > 0 {
            let sources = &done[done.partition_point(|source| source.keys < end.before)..];
            let sources = &sources[..sources.partition_point(|source| source.keys == end.before)];
            layer.begin(end.before, sources.iter().map(|source| source.at), true);
            layer.wave().add(end.at);
            let mut steps = 0;
            let mut hits = Vec::new();
            let source = loop {
                // A source that began after the wave had passed over it is only floor on the way.
                hits.drain(..).for_each(|at| layer.wave().pass_through(at));
                let is_in_time = |middle, radius, source: &Entry| {
                    source.time + steps + distance(middle, source.at) <= end.time + radius
                };
                layer
                    .wave()
                    .prune(|middle, radius| sources.iter().any(|source| is_in_time(middle, radius, source)));
                steps += layer
                    .wave()
                    .advance(pruning_period::<L>(sources.len()), &mut hits, meter)?
                    .expect("the wave came this way");
                let timely = &sources[sources.partition_point(|source| source.time + steps < end.time)..];
                let mut timely = timely.iter().take_while(|source| source.time + steps == end.time);
                if let Some(&source) = timely.find(|source| hits.contains(&source.at)) {
                    break source;
                }
            };
            let mut moves = Vec::new();
            meter.grow(&mut moves, steps as usize)?;
            layer.wave().descend(maze, source.at, steps, &mut moves);
            legs.push(moves);
            end = source;
        }
        let mut route = Route::default();
        legs.iter().rev().for_each(|moves| route.extend_from(end.at, true).extend_from_slice(moves));
        Ok(route)
    }
}
