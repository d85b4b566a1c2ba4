//! One walker and few kinds: the textbook search over cells and key sets, a whole key set at a time.
//!
//! A *layer* is the maze as it looks with one set of keys. Its wave starts from the keys by which the set was
//! completed, each at its own time, and what it finds feeds larger sets only. So layers can run one after
//! another, in the order of their sets as numbers. A wave that runs over a new key without taking it still
//! describes a legal walk, so nothing is found too early.

use std::collections::BTreeMap;

use super::bitgrid::{Board, Wave};
use super::stage::{BoardStage, Stage, TileStage};
use super::survey::Survey;
use crate::budget::{Meter, Metered};
use crate::maze::{Goal, Position, Route, code};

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
    let layers = Layers { survey, held, tracked: tracked_kinds(survey, held), arrivals: BTreeMap::new() };
    if Board::fits(survey.maze) {
        layers.solve(&mut BoardStage::new(survey, meter)?, meter)
    } else {
        layers.solve(&mut TileStage::new(survey, meter)?, meter)
    }
}

struct Layers<'a> {
    survey: &'a Survey<'a>,
    held: u64,
    tracked: u64,
    arrivals: BTreeMap<u64, Vec<Arrival>>,
}

impl Layers<'_> {
    fn solve(mut self, stage: &mut impl Stage, meter: &mut Meter) -> Metered<Option<Route>> {
        let maze = self.survey.maze;
        let start = Arrival { time: 0, at: maze.position(maze.starts[0]), before: 0 };
        let (mut best, mut done) = (None, BTreeMap::new());
        self.arrive(start, &mut best, meter)?;
        while let Some((keys, mut sources)) = self.arrivals.pop_first() {
            sources.sort_unstable_by_key(|source| source.time);
            self.run_layer(keys, &sources, stage, &mut best, meter)?;
            done.insert(keys, sources);
        }
        best.map(|end| self.trace(end, &done, stage, meter)).transpose()
    }

    fn arrive(&mut self, arrival: Arrival, best: &mut Option<Arrival>, meter: &mut Meter) -> Metered<()> {
        let (maze, cell) = (self.survey.maze, self.survey.maze.cell(arrival.at));
        let key = if code::is_key(maze.codes[cell]) { code::kind(maze.codes[cell]).bit() } else { 0 };
        let keys = arrival.before | key & self.tracked;
        if self.survey.is_goal_exit(cell) || (maze.goal() == Goal::Collect && keys == self.tracked) {
            *best = Some(arrival);
            return Ok(());
        }
        meter.push(self.arrivals.entry(keys).or_default(), arrival)
    }

    fn run_layer(
        &mut self,
        keys: u64,
        mut sources: &[Arrival],
        stage: &mut impl Stage,
        best: &mut Option<Arrival>,
        meter: &mut Meter,
    ) -> Metered<()> {
        stage.set_search(keys | self.held, self.tracked & !keys);
        let (mut time, mut hits) = (sources[0].time, Vec::new());
        loop {
            while let Some((source, later)) = sources.split_first().filter(|(source, _)| source.time == time)
            {
                stage.wave().add(source.at);
                sources = later;
            }
            // Only what is found before the best time can improve on it.
            let horizon = best.map_or(u64::MAX, |best| best.time - 1);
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
                self.arrive(Arrival { time, at, before: keys }, best, meter)?;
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
                hits.clear();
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
