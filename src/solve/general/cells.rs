//! Breadth-first search over cells and *layers*, for one walker. A layer is a state without the walker's place.
//!
//! This is the textbook search, and it needs no distances between sites. So it is the quickest way through a grid
//! that has thousands of doors but few layers. Where more never hurts, a cell is skipped if a layer that includes
//! this one has been there.

use std::ops::Range;

use super::classes::{Class, Classes, FLOOR, OTHER};
use crate::budget::{Meter, Metered};
use crate::maze::{Direction, Goal, Lock, Route};
use crate::search::StateRegistry;
use crate::task::{Feature, Holdings, Passage, State, Task};
use crate::translate::{Step, Translation};

/// An effort that ends too soon for a stop to matter.
pub const QUICK_EFFORT: u64 = 1 << 25;

/// Layers that share a word of marks for each cell.
const BLOCK: usize = 64;
/// So many visits are expanded at a time.
const BATCH: usize = 256;
const UNKNOWN: u32 = u32::MAX;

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
    let (mut cells, mut measuring, mut hops) = (task.sites.len() as u64, 0, task.transitions().len() as u64);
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

#[derive(Clone, Copy)]
struct Layer {
    /// The classes of cells that can be stepped on without asking the rules, and of those the keys that it lacks.
    open: u64,
    lacking: u64,
    /// In its block, itself and the layers that include it.
    at_least: u64,
    has_collected_all: bool,
}

/// A cell that was first reached in a layer.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Visit {
    cell: u32,
    layer: u32,
}

/// Can be paused, and run again.
pub struct CellSearch<'a> {
    translation: &'a Translation<'a>,
    classes: Classes,
    registry: StateRegistry,
    layers: Vec<Layer>,
    /// By layer, then by class of key: the layer after taking one.
    after_key: Vec<u32>,
    /// By block, then by cell, the layers that have been there.
    marks: Vec<Vec<u64>>,
    /// In the order of their moves. Those before `expanded` are done.
    visits: Vec<Visit>,
    expanded: usize,
    /// By number of moves, where its visits end.
    ends: Vec<usize>,
    state: State<'a>,
    /// Steps on to cells of the class `OTHER`.
    to_ask: Vec<(Visit, Direction)>,
}

impl<'a> CellSearch<'a> {
    pub fn new(translation: &'a Translation<'a>, meter: &mut Meter) -> Metered<Self> {
        let (task, start) = (&translation.task, translation.grid.maze.starts[0] as u32);
        let (layers, after_key, marks, to_ask) = Default::default();
        let mut search = Self {
            translation,
            classes: Classes::of(translation, meter)?,
            registry: StateRegistry::new(task.layout.words),
            layers,
            after_key,
            marks,
            visits: vec![Visit { cell: start, layer: 0 }],
            expanded: 0,
            ends: vec![1],
            state: State::initial(task),
            to_ask,
        };
        search.layer_of_state(meter)?;
        search.mark(search.visits[0]);
        Ok(search)
    }

    /// `None` if the effort ran out, and `Some(None)` if the goal cannot be met. After an error it cannot go on.
    pub fn run(&mut self, effort: u64, meter: &mut Meter) -> Metered<Option<Option<Route>>> {
        if State::initial(&self.translation.task).meets_goal() {
            return Ok(Some(Some(Route::default())));
        }
        let until = meter.work.saturating_add(effort);
        while self.expanded < self.visits.len() {
            if self.ends.last() == Some(&self.expanded) {
                meter.push(&mut self.ends, self.visits.len())?;
            }
            meter.raise_bound(self.ends.len() as u64);
            if meter.work >= until {
                return Ok(None);
            }
            let first_new = self.visits.len();
            self.take_plain_steps(meter)?;
            let goal = match self.take_keys(first_new, meter)? {
                None => self.take_other_steps(meter)?,
                goal => goal,
            };
            if let Some(goal) = goal {
                return self.trace(goal, meter).map(|route| Some(Some(route)));
            }
        }
        Ok(Some(None))
    }

    /// The inner loop. It has no branch on a cell's class or mark, which no processor could predict.
    fn take_plain_steps(&mut self, meter: &mut Meter) -> Metered<()> {
        let batch = self.expanded..self.ends[self.ends.len() - 1].min(self.expanded + BATCH);
        meter.tick(4 + 2 * batch.len())?;
        meter.grow(&mut self.visits, 4 * batch.len() + 1)?;
        let (maze, Classes { of_cell, barred, .. }, mut end) =
            (self.translation.grid.maze, &self.classes, self.visits.len());
        self.visits.resize(end + 4 * batch.len() + 1, Visit::default());
        self.expanded = batch.end;
        for slot in batch {
            let visit = self.visits[slot];
            let (cell, index) = (visit.cell as usize, visit.layer as usize);
            let (Layer { open, at_least, .. }, marks) =
                (self.layers[index], &mut self.marks[index / BLOCK][..of_cell.len()]);
            let is_free = !u64::from(barred[cell]);
            for direction in Direction::ALL {
                let next = maze.beside(cell, direction);
                let is_new = open >> of_cell[next]
                    & is_free >> direction as u8
                    & u64::from(marks[next] & at_least == 0);
                marks[next] |= is_new << (index % BLOCK);
                self.visits[end] = Visit { cell: next as u32, layer: visit.layer };
                end += is_new as usize;
                if of_cell[next] == OTHER {
                    self.to_ask.push((visit, direction));
                }
            }
        }
        self.visits.truncate(end);
        Ok(())
    }

    /// Moves the visits from `first` on that are to a key into the layer after it. Returns one that meets the goal.
    fn take_keys(&mut self, first: usize, meter: &mut Meter) -> Metered<Option<Visit>> {
        let mut end = first;
        for slot in first..self.visits.len() {
            let mut visit = self.visits[slot];
            let class = self.classes.of_cell[visit.cell as usize];
            if self.layers[visit.layer as usize].lacking >> class & 1 == 1 {
                visit.layer = self.layer_after_key(visit, class, meter)?;
                if self.layers[visit.layer as usize].has_collected_all {
                    return Ok(Some(visit));
                }
                if !self.mark(visit) {
                    continue;
                }
            }
            self.visits[end] = visit;
            end += 1;
        }
        self.visits.truncate(end);
        Ok(None)
    }

    fn layer_after_key(&mut self, visit: Visit, class: u8, meter: &mut Meter) -> Metered<u32> {
        let slot = visit.layer as usize * self.classes.all.len() + usize::from(class);
        if self.after_key[slot] == UNKNOWN {
            meter.tick(16)?;
            self.state.load(self.registry.get(visit.layer));
            self.state.arrive(0, self.translation.node_at[visit.cell as usize]);
            self.after_key[slot] = self.layer_of_state(meter)?;
        }
        Ok(self.after_key[slot])
    }

    /// Returns a visit that meets the goal.
    fn take_other_steps(&mut self, meter: &mut Meter) -> Metered<Option<Visit>> {
        while let Some((from, direction)) = self.to_ask.pop() {
            meter.tick(4)?;
            let Some(step) = self.translation.grid.step(from.cell as usize, direction) else { continue };
            match self.apply_step(from.layer, step, meter)? {
                Some((visit, true)) => return Ok(Some(visit)),
                Some((visit, false)) if self.mark(visit) => meter.push(&mut self.visits, visit)?,
                _ => {}
            }
        }
        Ok(None)
    }

    /// What follows a step, and whether that meets the goal. `None` if it is shut.
    fn apply_step(&mut self, layer: u32, step: Step, meter: &mut Meter) -> Metered<Option<(Visit, bool)>> {
        let transition = self.translation.transition(self.translation.node_at[step.from], step);
        self.state.load(self.registry.get(layer));
        let passage = self.state.passage(transition);
        if passage == Passage::Shut {
            return Ok(None);
        }
        let changes = passage == Passage::Costs || self.state.has_effect(transition.to);
        if changes {
            meter.tick(12)?;
            self.state.apply(0, transition);
        }
        self.state.set_place(0, transition.to);
        let is_goal = self.state.meets_goal();
        let layer = if changes { self.layer_of_state(meter)? } else { layer };
        Ok(Some((Visit { cell: step.to as u32, layer }, is_goal)))
    }

    /// The number of the layer of `state`, which loses its place.
    fn layer_of_state(&mut self, meter: &mut Meter) -> Metered<u32> {
        self.state.set_place(0, 0);
        let (id, is_new) = self.registry.insert(self.state.words(), meter)?;
        if !is_new {
            return Ok(id);
        }
        let (index, task) = (id as usize, &self.translation.task);
        if index % BLOCK == 0 {
            meter.tick(self.classes.of_cell.len() / 2)?;
            self.marks.push(meter.zeroed(self.classes.of_cell.len())?);
        }
        let has_collected_all = task.goal == Goal::Collect && self.state.meets_goal();
        let mut layer =
            Layer { open: 1 << FLOOR, lacking: 0, at_least: 1 << (index % BLOCK), has_collected_all };
        for (number, class) in self.classes.all.iter().enumerate() {
            let (is_open, is_lacking) = match *class {
                Class::Door(kind) => (self.state.meets(Lock::one_key(kind)), false),
                Class::Key(fact) => (true, !self.state.has(fact)),
                Class::Fixed => (false, false),
            };
            layer.open |= u64::from(is_open) << number;
            layer.lacking |= u64::from(is_lacking) << number;
        }
        if task.features.are_all(Feature::is_monotone) && task.kinds.spent == 0 {
            meter.tick(index % BLOCK)?;
            for earlier in index - index % BLOCK..index {
                let (own, other) = (self.state.words(), self.registry.get(earlier as u32));
                layer.at_least |= u64::from(task.layout.includes(other, own)) << (earlier % BLOCK);
                self.layers[earlier].at_least |=
                    u64::from(task.layout.includes(own, other)) << (index % BLOCK);
            }
        }
        meter.grow(&mut self.after_key, self.classes.all.len())?;
        self.after_key.resize((index + 1) * self.classes.all.len(), UNKNOWN);
        meter.push(&mut self.layers, layer).map(|()| id)
    }

    /// Tells whether the cell was new to the layer.
    fn mark(&mut self, Visit { cell, layer }: Visit) -> bool {
        let (index, marks) = (layer as usize, &mut self.marks[layer as usize / BLOCK][cell as usize]);
        let is_new = *marks & self.layers[index].at_least == 0;
        *marks |= 1 << (index % BLOCK);
        is_new
    }

    /// Goes back from the goal, finding each step among the visits with one move less.
    fn trace(&mut self, mut visit: Visit, meter: &mut Meter) -> Metered<Route> {
        let (maze, mut route) = (self.translation.grid.maze, Route::default());
        let moves = route.extend_from(maze.position(maze.starts[0]), false);
        meter.grow(moves, self.ends.len())?;
        for level in (0..self.ends.len()).rev() {
            let slots = level.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[level];
            meter.tick(slots.len() / 4 + maze.teleporters.len())?;
            let entrances =
                maze.teleporters.iter().filter(|(_, to)| **to == visit.cell as usize).map(|(&from, _)| from);
            let mut found = None;
            for entered in [visit.cell as usize].into_iter().chain(entrances) {
                found = found.map_or_else(
                    || self.step_to(visit, entered, slots.clone(), meter),
                    |found| Ok(Some(found)),
                )?;
            }
            let (before, direction) = found.expect("a reached cell has a predecessor");
            moves.push(direction);
            visit = before;
        }
        moves.reverse();
        Ok(route)
    }

    /// Of some visits, one from which a step into the cell `entered` leads to `visit`.
    fn step_to(
        &mut self,
        visit: Visit,
        entered: usize,
        slots: Range<usize>,
        meter: &mut Meter,
    ) -> Metered<Option<(Visit, Direction)>> {
        let grid = &self.translation.grid;
        for slot in slots {
            let (from, gap) = (self.visits[slot], (self.visits[slot].cell as usize).abs_diff(entered));
            if (gap != 1) & (gap != grid.maze.stride()) {
                continue;
            }
            for step in grid.steps(from.cell as usize).filter(|step| step.to == visit.cell as usize) {
                if self.apply_step(from.layer, step, meter)?.is_some_and(|(after, _)| after == visit) {
                    return Ok(Some((from, step.direction)));
                }
            }
        }
        Ok(None)
    }
}
