//! Breadth-first search over cells and [`Layers`], for one walker.
//!
//! It needs no distances between sites, so it is the quickest way through a grid that has thousands of doors but few
//! layers. It keeps a queue apart from [`BreadthFirst`](crate::search::BreadthFirst), since it marks a cell for 64 layers
//! in one word and expands a batch of visits without a branch.
//!
//! A search for an exit that drags on gets a limit, and drops each visit from which the way out, with all gates open,
//! cannot end below it. No shorter route is lost, so the first that is found is still the best. If there is none, the
//! search begins again with a higher limit.

use std::ops::Range;

use super::classes::{Classes, OTHER};
use super::layers::{BLOCK, Layer, Layers};
use super::ways_out::{self, ways_out};
use crate::budget::{Meter, Metered, StopReason};
use crate::maze::{Direction, Goal, Route, Solution};
use crate::search::{Bounds, FAR};
use crate::task::State;
use crate::translate::Translation;

/// So many visits are expanded at a time.
const BATCH: usize = 256;
/// The first limit exceeds the bound by one part in so many. That slack doubles with each pass.
const FIRST_SLACK: u64 = 32;

/// Works on the `bounds` for about `effort` units. If the memory runs out, it only ends without a proof.
pub fn search(
    translation: &Translation,
    effort: u64,
    bounds: &mut Bounds<Solution>,
    meter: &mut Meter,
) -> Metered<()> {
    if effort == 0 || !translation.task.features.are_within(super::ACCEPTS) {
        return Ok(());
    }
    if State::initial(&translation.task).meets_goal() {
        bounds.offer_route(Route::default(), meter);
        return Ok(());
    }
    let until = meter.work.saturating_add(effort);
    match CellSearch::new(translation, meter).and_then(|mut search| search.run(until, bounds, meter)) {
        Err(StopReason::Memory) => Ok(()),
        ending => ending,
    }
}

/// A cell that was first reached in a layer.
#[derive(Clone, Copy, Default)]
struct Visit {
    cell: u32,
    layer: u32,
    /// The number of the visit before it.
    parent: u32,
}

struct CellSearch<'a> {
    translation: &'a Translation<'a>,
    classes: Classes,
    layers: Layers<'a>,
    /// In the order of their moves.
    visits: Vec<Visit>,
    /// By cell; empty while there is no limit.
    ways_out: Vec<u32>,
    /// Only shorter routes are looked for.
    limit: u64,
    /// Whether this pass has dropped a visit that may lead out.
    has_dropped: bool,
    /// Steps on to cells of the class `OTHER`, each from a visit.
    to_ask: Vec<(u32, Direction)>,
}

impl<'a> CellSearch<'a> {
    fn new(translation: &'a Translation<'a>, meter: &mut Meter) -> Metered<Self> {
        let classes = Classes::of(translation, meter)?;
        let layers = Layers::new(translation, &classes, meter)?;
        Ok(Self {
            translation,
            classes,
            layers,
            visits: Vec::new(),
            ways_out: Vec::new(),
            limit: u64::MAX,
            has_dropped: false,
            to_ask: Vec::new(),
        })
    }

    fn run(&mut self, until: u64, bounds: &mut Bounds<Solution>, meter: &mut Meter) -> Metered<()> {
        let start = self.translation.grid.maze.starts[0];
        let mut slack = 0;
        let mut level = self.restart(start);
        let mut moves = 1;
        while !bounds.is_proven() {
            if level.is_empty() {
                bounds.raise(if self.has_dropped { self.limit } else { bounds.upper() }, meter);
                slack *= 2;
                self.limit = bounds.upper().min(self.limit.saturating_add(slack));
                self.layers.clear_marks(meter)?;
                level = self.restart(start);
                moves = 1;
                continue;
            }
            bounds.raise(moves.min(self.limit), meter);
            if self.ways_out.is_empty() && self.is_worth_a_limit() {
                self.ways_out = ways_out(self.translation, &self.classes, meter)?;
                let way_out = self.ways_out[start];
                bounds.raise(if way_out == FAR { bounds.upper() } else { way_out.into() }, meter);
                slack = 1 + bounds.lower() / FIRST_SLACK;
                self.limit = bounds.upper().min(bounds.lower().saturating_add(slack));
            }
            for first in level.clone().step_by(BATCH) {
                if meter.work >= until {
                    return Ok(());
                }
                if let Some(goal) = self.expand(first..level.end.min(first + BATCH), moves, meter)? {
                    bounds.offer_route(self.trace(goal, meter)?, meter);
                    bounds.conclude(meter);
                    return Ok(());
                }
            }
            level = level.end..self.visits.len();
            moves += 1;
        }
        Ok(())
    }

    /// Returns the first level.
    fn restart(&mut self, start: usize) -> Range<usize> {
        self.layers.mark(0, start as u32);
        self.visits.clear();
        self.visits.push(Visit { cell: start as u32, layer: 0, parent: 0 });
        self.has_dropped = false;
        0..1
    }

    /// Measuring the ways out takes a flood, so the search must have cost about as much, and be far from its end.
    fn is_worth_a_limit(&self) -> bool {
        let task = &self.translation.task;
        let is_long = self.layers.all.len() > 2 && self.visits.len() > self.classes.of_cell.len() / 2;
        is_long && task.goal == Goal::Escape && task.features.are_within(ways_out::ACCEPTS)
    }

    /// Makes the visits that follow a batch, after so many `moves`. Like the methods below, it returns one that meets
    /// the goal.
    fn expand(&mut self, batch: Range<usize>, moves: u64, meter: &mut Meter) -> Metered<Option<Visit>> {
        u32::try_from(batch.end).map_err(|_| StopReason::Memory)?;
        let first_new = self.visits.len();
        self.take_plain_steps(batch, meter)?;
        let goal = self.take_keys(first_new, meter)?;
        let goal = if goal.is_some() { goal } else { self.take_other_steps(meter)? };
        if !self.ways_out.is_empty() {
            self.drop_late_visits(first_new, moves);
        }
        Ok(goal)
    }

    fn drop_late_visits(&mut self, first: usize, moves: u64) {
        let mut end = first;
        for slot in first..self.visits.len() {
            let visit = self.visits[slot];
            let way_out = self.ways_out[visit.cell as usize];
            let is_in_time = (moves + u64::from(way_out) < self.limit) & (way_out != FAR);
            self.has_dropped |= !is_in_time & (way_out != FAR);
            self.visits[end] = visit;
            end += usize::from(is_in_time);
        }
        self.visits.truncate(end);
    }

    /// The inner loop. It has no branch on a cell's class or mark, which no processor could predict. It lists the new cells
    /// only afterwards, since a store to a place that depends on the marks would hold up the loads of the next.
    fn take_plain_steps(&mut self, batch: Range<usize>, meter: &mut Meter) -> Metered<()> {
        meter.tick(4 + 2 * batch.len())?;
        meter.grow(&mut self.visits, 4 * batch.len() + 1)?;
        let stride = self.translation.grid.maze.stride();
        let Classes { of_cell, barred, .. } = &self.classes;
        let offsets = [stride.wrapping_neg(), stride, usize::MAX, 1];
        let mut news = [0u8; BATCH];
        for ((news, &visit), number) in
            news.iter_mut().zip(&self.visits[batch.clone()]).zip(batch.start as u32..)
        {
            let cell = visit.cell as usize;
            let index = visit.layer as usize;
            let Layer { open, at_least, .. } = self.layers.all[index];
            let marks = &mut self.layers.marks[index / BLOCK][..of_cell.len()];
            let is_free = !u64::from(barred[cell]);
            let mut sides = 0;
            let mut must_ask = false;
            for (direction, offset) in offsets.into_iter().enumerate() {
                let next = cell.wrapping_add(offset);
                let is_new =
                    open >> of_cell[next] & is_free >> direction & u64::from(marks[next] & at_least == 0);
                marks[next] |= is_new << (index % BLOCK);
                sides |= is_new << direction;
                must_ask |= of_cell[next] == OTHER;
            }
            *news = sides as u8;
            if must_ask {
                let is_other =
                    |&direction: &Direction| of_cell[cell.wrapping_add(offsets[direction as usize])] == OTHER;
                self.to_ask
                    .extend(Direction::ALL.into_iter().filter(is_other).map(|direction| (number, direction)));
            }
        }
        let first = self.visits.len();
        let mut count = 0;
        self.visits.resize(first + 4 * batch.len() + 1, Visit::default());
        let (old, new) = self.visits.split_at_mut(first);
        for ((&news, &Visit { cell, layer, .. }), parent) in
            news.iter().zip(&old[batch.clone()]).zip(batch.start as u32..)
        {
            for (direction, offset) in offsets.into_iter().enumerate() {
                new[count] = Visit { cell: cell.wrapping_add(offset as u32), layer, parent };
                count += usize::from(news >> direction & 1);
            }
        }
        self.visits.truncate(first + count);
        Ok(())
    }

    /// Moves the visits from `first` on that are to a key into the layer after it.
    fn take_keys(&mut self, first: usize, meter: &mut Meter) -> Metered<Option<Visit>> {
        let mut end = first;
        for slot in first..self.visits.len() {
            let mut visit = self.visits[slot];
            let class = self.classes.of_cell[visit.cell as usize];
            if self.layers.all[visit.layer as usize].lacking >> class & 1 == 1 {
                visit.layer = self.layers.after_key(visit.layer, visit.cell, class, meter)?;
                if self.layers.all[visit.layer as usize].has_collected_all {
                    return Ok(Some(visit));
                }
                if !self.layers.mark(visit.layer, visit.cell) {
                    continue;
                }
            }
            self.visits[end] = visit;
            end += 1;
        }
        self.visits.truncate(end);
        Ok(None)
    }

    fn take_other_steps(&mut self, meter: &mut Meter) -> Metered<Option<Visit>> {
        while let Some((parent, direction)) = self.to_ask.pop() {
            meter.tick(4)?;
            let from = self.visits[parent as usize];
            let Some(step) = self.translation.grid.step(from.cell as usize, direction) else { continue };
            let Some((layer, is_goal)) = self.layers.after_step(from.layer, step, meter)? else { continue };
            let visit = Visit { cell: step.to as u32, layer, parent };
            if is_goal {
                return Ok(Some(visit));
            }
            if self.layers.mark(visit.layer, visit.cell) {
                meter.push(&mut self.visits, visit)?;
            }
        }
        Ok(None)
    }

    fn trace(&mut self, mut visit: Visit, meter: &mut Meter) -> Metered<Route> {
        let grid = &self.translation.grid;
        let mut route = Route::default();
        let moves = route.extend_from(grid.maze.position(grid.maze.starts[0]), false);
        loop {
            let before = self.visits[visit.parent as usize];
            // Two teleporters may lead to the same cell, by different doors.
            let mut direction = None;
            for step in grid.steps(before.cell as usize).filter(|step| step.to == visit.cell as usize) {
                let after = self.layers.after_step(before.layer, step, meter)?;
                direction =
                    direction.or(after.filter(|after| after.0 == visit.layer).map(|_| step.direction));
            }
            meter.push(moves, direction.expect("a step led from the parent"))?;
            if visit.parent == 0 {
                moves.reverse();
                return Ok(route);
            }
            visit = before;
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::Rng;
    use rand::seq::IndexedRandom;

    use super::*;
    use crate::budget::Budget;
    use crate::support::{Rule, Shape, rng};

    #[test]
    fn it_stays_exact_under_a_limit() {
        let mut limited = 0;
        let mut restarted = 0;
        for seed in 0..600 {
            let rng = &mut rng(seed);
            let mut sketch = Shape { goal: Goal::Escape, ..Shape::random(rng, (15, 17), 3) }.draw(rng);
            if seed % 4 != 0 {
                sketch.add_level_rules(3, rng);
            }
            for _ in 0..rng.random_range(0..3) {
                sketch.add_rule(*Rule::ALL.choose(rng).unwrap(), 3, rng);
            }
            let maze = sketch.maze();
            let mut budget = Budget::new();
            let meter = &mut Meter::new(&mut budget);
            let translation =
                Translation::of_sites(&maze, crate::translate::features_of(&maze), meter).unwrap();
            if sketch.answer() == Some(0) {
                continue;
            }
            let mut search = CellSearch::new(&translation, meter).unwrap();
            let mut bounds = Bounds::begin(meter);
            search.run(u64::MAX, &mut bounds, meter).unwrap();
            assert!(bounds.is_proven(), "seed {seed}");
            assert_eq!(bounds.known_cost(), sketch.answer(), "seed {seed}");
            let route = bounds.best().and_then(Solution::route);
            assert!(route.is_none_or(|route| maze.replay(route).is_ok()), "seed {seed}");
            if let Some(&way_out) = search.ways_out.get(maze.starts[0]) {
                limited += 1;
                restarted += usize::from(search.limit > 2 * u64::from(way_out));
            }
        }
        assert!(limited > 100 && restarted > 20, "{limited} {restarted}");
    }
}
