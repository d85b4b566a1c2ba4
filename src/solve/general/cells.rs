//! Breadth-first search over cells and [`Layers`], for one walker.
//!
//! This is the textbook search, and it needs no distances between sites. So it is the quickest way through a grid
//! that has thousands of doors but few layers.
//!
//! A search for an exit that drags on turns into A*, on the [`ways_out`]. Those are consistent, so cells come in the order
//! of their totals, and each with its fewest moves.

use std::collections::BTreeMap;
use std::ops::Range;

use super::classes::{Classes, OTHER};
use super::layers::{BLOCK, Layer, Layers};
use super::ways_out::ways_out;
use crate::budget::{Meter, Metered, StopReason};
use crate::maze::{Direction, Goal, Route};
use crate::search::FAR;
use crate::task::{State, Task};
use crate::translate::Translation;

/// An effort that ends too soon for a stop to matter.
pub const QUICK_EFFORT: u64 = 1 << 25;

/// So many visits are expanded at a time.
const BATCH: usize = 256;

pub fn supports(task: &Task) -> bool {
    task.starts.len() == 1 && task.goal != Goal::Loot
}

/// For a first try: about as much work as it would take to prepare the search over macro moves. The translation is
/// of the sites only.
pub fn brief_effort(translation: &Translation) -> u64 {
    let task = &translation.task;
    let cells = task.sites.len() as u64 + u64::from(translation.zone_sizes[0]);
    // Preparing costs a flood from each site; but sites that are many lie close together, or cut the floor up.
    // With many layers, only a short route could be found in that time.
    let floods = 1 + if task.layout.facts <= 10 { (task.sites.len() as u64).min(24) } else { 0 };
    (2 * floods * cells + 100_000).min(QUICK_EFFORT)
}

/// How much work to give this search before the one over macro moves, by an estimate of what each will cost.
pub fn worthwhile_effort(translation: &Translation, meter: &mut Meter) -> Metered<u64> {
    let task = &translation.task;
    if !supports(task) {
        return Ok(0);
    }
    meter.tick(task.node_count())?;
    let degrees = (task.sites.len() as u32..).map(|zone| task.transitions_to(zone).len() as u64);
    let mut cells = task.sites.len() as u64;
    let mut measuring = 0;
    let mut hops = task.transitions().len() as u64;
    for (&size, degree) in translation.zone_sizes.iter().zip(degrees) {
        cells += u64::from(size);
        measuring += 6 * u64::from(size) * degree;
        hops += degree * degree;
    }
    let choices = task.layout.facts as u32 + task.kinds.set_on.count_ones();
    let layers = 1u64 << choices.min(20);
    // A* expands a few states for each layer that it cannot rule out, and it rules out more the more there are.
    let on_graph =
        (measuring + 40 * hops).saturating_add(hops.saturating_mul(layers.isqrt() * u64::from(choices)));
    Ok(if 2 * layers * cells <= on_graph {
        on_graph.min(4 * layers * cells + 100)
    } else if measuring > 64 * cells {
        measuring / 32
    } else {
        0
    })
}

/// A cell that was first reached in a layer.
#[derive(Clone, Copy, Default)]
struct Visit {
    cell: u32,
    layer: u32,
    /// The number of the visit before it.
    parent: u32,
}

/// Can be paused, and run again.
pub struct CellSearch<'a> {
    translation: &'a Translation<'a>,
    classes: Classes,
    layers: Layers<'a>,
    /// In the order of their totals. Those before `expanded` are done.
    visits: Vec<Visit>,
    expanded: usize,
    /// The moves so far, plus the way out if that is known, of the visits from `expanded` to `level_end`.
    total: u64,
    level_end: usize,
    /// By cell, or empty.
    ways_out: Vec<u32>,
    /// By total, the steps that do not shorten the way out. They are not marked yet.
    later: BTreeMap<u64, Vec<Visit>>,
    /// Steps on to cells of the class `OTHER`, each from a visit.
    to_ask: Vec<(u32, Direction)>,
}

impl<'a> CellSearch<'a> {
    pub fn new(translation: &'a Translation<'a>, meter: &mut Meter) -> Metered<Self> {
        let classes = Classes::of(translation, meter)?;
        let start = translation.grid.maze.starts[0] as u32;
        let mut layers = Layers::new(translation, &classes, meter)?;
        layers.mark(0, start);
        let visits = vec![Visit { cell: start, layer: 0, parent: 0 }];
        let (ways_out, later, to_ask) = Default::default();
        Ok(Self {
            translation,
            classes,
            layers,
            visits,
            expanded: 0,
            total: 0,
            level_end: 1,
            ways_out,
            later,
            to_ask,
        })
    }

    /// `None` if the effort ran out, and `Some(None)` if the goal cannot be met. After an error it cannot go on.
    pub fn run(&mut self, effort: u64, meter: &mut Meter) -> Metered<Option<Option<Route>>> {
        if State::initial(&self.translation.task).meets_goal() {
            return Ok(Some(Some(Route::default())));
        }
        let until = meter.work.saturating_add(effort);
        while self.expanded < self.visits.len() || !self.later.is_empty() {
            meter.raise_bound(self.total);
            if meter.work >= until {
                return Ok(None);
            }
            let goal =
                if self.expanded < self.level_end { self.expand(meter)? } else { self.begin_level(meter)? };
            if let Some(goal) = goal {
                return self.trace(goal, meter).map(|route| Some(Some(route)));
            }
        }
        Ok(Some(None))
    }

    /// Expands a batch of visits. Like the methods below, it returns one that meets the goal.
    fn expand(&mut self, meter: &mut Meter) -> Metered<Option<Visit>> {
        let batch = self.expanded..self.level_end.min(self.expanded + BATCH);
        let first_new = self.visits.len();
        u32::try_from(batch.end).map_err(|_| StopReason::Memory)?;
        self.expanded = batch.end;
        self.take_plain_steps(batch.clone(), meter)?;
        let goal = self.take_keys(first_new, meter)?;
        let goal = if goal.is_some() { goal } else { self.take_other_steps(meter)? };
        if !self.ways_out.is_empty() {
            self.postpone_plain_steps(batch, meter)?;
            self.level_end = self.visits.len();
        }
        Ok(goal)
    }

    /// Goes on to the next total.
    fn begin_level(&mut self, meter: &mut Meter) -> Metered<Option<Visit>> {
        let is_long = self.layers.all.len() > 2 && self.visits.len() > self.classes.of_cell.len() / 2;
        if self.ways_out.is_empty() && is_long && self.translation.task.goal == Goal::Escape {
            self.turn_to_astar(meter)?;
        }
        let first = self.visits.len();
        let (total, postponed) = self.later.pop_first().unwrap_or((self.total + 1, Vec::new()));
        meter.tick(1 + postponed.len())?;
        meter.grow(&mut self.visits, postponed.len())?;
        for &visit in &postponed {
            if self.ways_out[visit.cell as usize] == 0 && self.layers.can_leave(visit.layer, visit.cell) {
                return Ok(Some(visit));
            }
            if self.layers.mark(visit.layer, visit.cell) {
                self.visits.push(visit);
            }
        }
        meter.release(postponed.capacity() * size_of::<Visit>());
        let goal = self.take_keys(first, meter)?;
        self.total = total;
        self.level_end = self.visits.len();
        Ok(goal)
    }

    fn turn_to_astar(&mut self, meter: &mut Meter) -> Metered<()> {
        self.ways_out = ways_out(self.translation, &self.classes, meter)?;
        for visit in self.visits.split_off(self.expanded) {
            self.layers.unmark(visit.layer, visit.cell);
            self.postpone(visit, self.total + 1, meter)?;
        }
        Ok(())
    }

    fn postpone(&mut self, visit: Visit, moves: u64, meter: &mut Meter) -> Metered<()> {
        match self.ways_out[visit.cell as usize] {
            FAR => Ok(()),
            way_out => meter.push(self.later.entry(moves + u64::from(way_out)).or_default(), visit),
        }
    }

    /// For A*: the moves of a step from a cell of this level, if it raises the total.
    #[inline]
    fn moves_if_late(&self, from: usize, to: usize) -> Option<u64> {
        let here = *self.ways_out.get(from)?;
        (self.ways_out[to] >= here).then(|| self.total + 1 - u64::from(here))
    }

    fn postpone_plain_steps(&mut self, batch: Range<usize>, meter: &mut Meter) -> Metered<()> {
        meter.tick(4 * batch.len())?;
        for parent in batch {
            let Visit { cell, layer, .. } = self.visits[parent];
            let cell = cell as usize;
            let open = self.layers.all[layer as usize].open;
            for direction in Direction::ALL {
                let next = self.translation.grid.maze.beside(cell, direction);
                let is_open = open >> self.classes.of_cell[next]
                    & !u64::from(self.classes.barred[cell] >> direction as u8)
                    & 1
                    == 1;
                if is_open & self.layers.is_new(layer, next as u32)
                    && let Some(moves) = self.moves_if_late(cell, next)
                {
                    self.postpone(Visit { cell: next as u32, layer, parent: parent as u32 }, moves, meter)?;
                }
            }
        }
        Ok(())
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
            let mut is_free = !u64::from(barred[cell]);
            let mut sides = 0;
            let mut must_ask = false;
            if let Some(&here) = self.ways_out.get(cell) {
                for (direction, offset) in offsets.into_iter().enumerate() {
                    is_free &= !(u64::from(self.ways_out[cell.wrapping_add(offset)] >= here) << direction);
                }
            }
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
            match self.moves_if_late(step.from, step.to) {
                Some(moves) => self.postpone(visit, moves, meter)?,
                None if is_goal => return Ok(Some(visit)),
                None if self.layers.mark(visit.layer, visit.cell) => meter.push(&mut self.visits, visit)?,
                None => {}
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
    fn it_stays_exact_when_it_is_paused_and_when_it_turns_to_astar() {
        let mut turned = 0;
        for seed in 0..600 {
            let rng = &mut rng(seed);
            let mut budget = Budget::new();
            let mut sketch = Shape { goal: Goal::Escape, ..Shape::random(rng, (15, 17), 3) }.draw(rng);
            if seed % 4 != 0 {
                sketch.add_level_rules(3, rng);
            }
            for _ in 0..rng.random_range(0..3) {
                sketch.add_rule(*Rule::ALL.choose(rng).unwrap(), 3, rng);
            }
            let maze = sketch.maze();
            let answer = sketch.answer();
            let meter = &mut Meter::new(&mut budget);
            let translation = Translation::of_sites(&maze, meter).unwrap();
            let mut search = CellSearch::new(&translation, meter).unwrap();
            let route = std::iter::repeat_with(|| search.run(500, meter).unwrap()).flatten().next().unwrap();
            assert_eq!(route.as_ref().map(Route::moves), answer, "seed {seed}");
            assert!(route.is_none_or(|route| maze.replay(&route).is_ok()), "seed {seed}");
            assert!(answer.is_none_or(|answer| meter.progress.bound <= answer), "seed {seed}");
            turned += usize::from(!search.ways_out.is_empty());
        }
        assert!(turned > 100, "{turned}");
    }
}
