//! One walker and few kinds: the textbook search over cells and key sets, a whole key set at a time.
//!
//! A *layer* is the maze as it looks with one set of keys. Its wave starts from the keys by which the set was
//! completed, each at its own time, and what it finds feeds larger sets only. So layers can run one after
//! another, in the order of their sets as numbers. A wave that runs over a new key without taking it still
//! describes a legal walk, so nothing is found too early.
//!
//! A pass looks only for routes below a limit, and drops each arrival that by [`OpenField`] cannot stay below it.
//! The first limit is just above that bound, which in open rooms leaves few layers; the last is none.

use std::collections::BTreeMap;

use super::bitgrid::{Board, Wave};
use super::bound::OpenField;
use super::stage::{BoardStage, Stage, TileStage};
use super::survey::Survey;
use crate::budget::{Meter, Metered};
use crate::maze::{Goal, Position, Route, code, kinds_in};

/// A walker's first step on a key or an exit, coming from the layer `before`.
#[derive(Clone, Copy)]
struct Arrival {
    time: u64,
    at: Position,
    before: u64,
}

/// The kinds that a search must keep track of.
pub fn tracked_kinds(survey: &Survey, held: u64) -> u64 {
    let maze = survey.maze;
    if maze.goal() == Goal::Collect {
        return survey.key_kinds;
    }
    survey.doors.cells().fold(0, |kinds, cell| kinds | code::kind(maze.codes[cell]).bit())
        & survey.key_kinds
        & !held
}

pub fn solve(survey: &Survey, held: u64, meter: &mut Meter) -> Metered<Option<Route>> {
    let mut exits = Vec::new();
    if survey.maze.goal() == Goal::Escape {
        let plane = survey.plane_of(code::EXIT, meter)?;
        meter.grow(&mut exits, plane.count())?;
        plane.for_each_position(survey.maze, |at, _| exits.push(at));
    }
    if Board::fits(survey.maze) {
        solve_on(&mut BoardStage::new(survey, &exits), survey, held, &exits, meter)
    } else {
        solve_on(&mut TileStage::new(survey, &exits, meter)?, survey, held, &exits, meter)
    }
}

fn solve_on(
    stage: &mut impl Stage,
    survey: &Survey,
    held: u64,
    exits: &[Position],
    meter: &mut Meter,
) -> Metered<Option<Route>> {
    let (maze, tracked) = (survey.maze, tracked_kinds(survey, held));
    let start = Arrival { time: 0, at: maze.position(maze.starts[0]), before: 0 };
    let (mut keys, mut required) = (Vec::new(), 0);
    if OpenField::can_table(survey.keys.count(), tracked) {
        survey.keys.for_each_position(maze, |at, cell| keys.push((at, code::kind(maze.codes[cell]))));
        keys.retain(|key| key.1.bit() & tracked != 0);
        for kind in kinds_in(tracked) {
            if maze.goal() == Goal::Collect
                || !leads_out(stage, start.at, exits, (tracked | held) & !kind.bit(), meter)?
            {
                required |= kind.bit();
            }
        }
    }
    let bound = OpenField::new(keys, required, exits);
    let under_start = if code::is_key(maze.codes[maze.starts[0]]) {
        code::kind(maze.codes[maze.starts[0]]).bit()
    } else {
        0
    };
    let least = bound.rate(start.at, under_start);
    meter.raise_bound(least);
    let mut layers = Layers { survey, held, tracked, bound, limit: 0, best: None, arrivals: BTreeMap::new() };
    // Walls seldom add much to the bound, but doors all over a room do.
    let slack = least / if survey.doors.count() > 32 { 5 } else { 16 };
    let limits = [least + slack + 6, least + least / 2 + 8, u64::MAX];
    for &limit in &limits[if required == 0 { 2 } else { 0 }..] {
        layers.limit = limit;
        if let Some(route) = meter.scoped(|meter| layers.pass(start, stage, meter))? {
            return Ok(Some(route));
        }
        meter.raise_bound(limit);
    }
    Ok(None)
}

/// Whether the doors of the `open` kinds are enough to join a place to an exit.
fn leads_out(
    stage: &mut impl Stage,
    at: Position,
    exits: &[Position],
    open: u64,
    meter: &mut Meter,
) -> Metered<bool> {
    stage.set_trace(open, [at].into_iter());
    exits.iter().for_each(|&exit| stage.wave().add(exit));
    Ok(exits.contains(&at) || stage.wave().advance(u64::MAX, &mut Vec::new(), meter)?.is_some())
}

struct Layers<'a> {
    survey: &'a Survey<'a>,
    held: u64,
    tracked: u64,
    bound: OpenField,
    /// Only routes shorter than this are of use.
    limit: u64,
    best: Option<Arrival>,
    arrivals: BTreeMap<u64, Vec<Arrival>>,
}

impl Layers<'_> {
    fn pass(&mut self, start: Arrival, stage: &mut impl Stage, meter: &mut Meter) -> Metered<Option<Route>> {
        let mut done = BTreeMap::new();
        self.arrive(start, meter)?;
        while let Some((keys, mut sources)) = self.arrivals.pop_first() {
            sources.sort_unstable_by_key(|source| source.time);
            self.run_layer(keys, &sources, stage, meter)?;
            done.insert(keys, sources);
        }
        self.best.map(|end| self.trace(end, &done, stage, meter)).transpose()
    }

    fn arrive(&mut self, arrival: Arrival, meter: &mut Meter) -> Metered<()> {
        let (maze, cell) = (self.survey.maze, self.survey.maze.cell(arrival.at));
        let key = if code::is_key(maze.codes[cell]) { code::kind(maze.codes[cell]).bit() } else { 0 };
        let keys = arrival.before | key & self.tracked;
        if arrival.time + self.bound.rate(arrival.at, keys) >= self.limit {
            return Ok(());
        }
        if self.survey.is_goal_exit(cell) || (maze.goal() == Goal::Collect && keys == self.tracked) {
            (self.best, self.limit) = (Some(arrival), arrival.time);
            return Ok(());
        }
        meter.push(self.arrivals.entry(keys).or_default(), arrival)
    }

    fn run_layer(
        &mut self,
        keys: u64,
        mut sources: &[Arrival],
        stage: &mut impl Stage,
        meter: &mut Meter,
    ) -> Metered<()> {
        stage.set_search(keys | self.held, self.tracked & !keys);
        let (mut time, mut hits, afterwards) =
            (sources[0].time, Vec::new(), self.bound.least_after_next(keys));
        loop {
            while let Some((source, later)) = sources.split_first().filter(|(source, _)| source.time == time)
            {
                stage.wave().add(source.at);
                sources = later;
            }
            let horizon = self.limit.saturating_sub(afterwards + 1);
            if time >= horizon {
                return Ok(());
            }
            let next = sources.first().map(|source| source.time);
            time = match (
                stage.wave().advance(horizon.min(next.unwrap_or(horizon)) - time, &mut hits, meter)?,
                next,
            ) {
                (Some(steps), _) => time + steps,
                (None, Some(next)) => next,
                (None, None) => return Ok(()),
            };
            for at in hits.drain(..) {
                self.arrive(Arrival { time, at, before: keys }, meter)?;
            }
        }
    }

    /// Finds each leg again with a wave from its end, which meets the source that it came from just in time.
    fn trace(
        &self,
        mut end: Arrival,
        done: &BTreeMap<u64, Vec<Arrival>>,
        stage: &mut impl Stage,
        meter: &mut Meter,
    ) -> Metered<Route> {
        let (maze, mut legs) = (self.survey.maze, Vec::new());
        while end.time > 0 {
            let sources = &done[&end.before];
            stage.set_trace(end.before | self.held, sources.iter().map(|source| source.at));
            stage.wave().add(end.at);
            let (mut steps, mut hits) = (0, Vec::new());
            let source = loop {
                // A source that began after the wave had passed over it is only floor on the way.
                hits.drain(..).for_each(|at| stage.wave().pass_through(at));
                steps += stage.wave().advance(u64::MAX, &mut hits, meter)?.expect("the wave came this way");
                let timely = &sources[sources.partition_point(|source| source.time + steps < end.time)..];
                let mut timely = timely.iter().take_while(|source| source.time + steps == end.time);
                if let Some(&source) = timely.find(|source| hits.contains(&source.at)) {
                    break source;
                }
            };
            let mut moves = Vec::new();
            meter.grow(&mut moves, steps as usize)?;
            stage.wave().descend(maze, source.at, steps, &mut moves);
            legs.push(moves);
            end = source;
        }
        let mut route = Route::default();
        legs.iter().rev().for_each(|moves| route.extend_from(end.at, true).extend_from_slice(moves));
        Ok(route)
    }
}
