//! A play in the task and on the grid at once, which writes down its route as it goes.

use super::graph::Translation;
use super::grid::Step;
use crate::budget::{Meter, Metered};
use crate::maze::{Direction, Route};
use crate::task::{State, Transition};

pub struct Playthrough<'a> {
    translation: &'a Translation<'a>,
    /// Its walkers keep the order of the starts.
    pub state: State<'a>,
    pub route: Route,
    cells: Vec<usize>,
    last_walker: Option<usize>,
    is_seen: Vec<bool>,
    queue: Vec<Visit>,
}

/// A cell of a breadth-first search, with the index of the one before it.
#[derive(Clone, Copy)]
struct Visit {
    cell: u32,
    before: u32,
    direction: Direction,
}

impl<'a> Playthrough<'a> {
    pub fn new(translation: &'a Translation<'a>, meter: &mut Meter) -> Metered<Self> {
        let mut state = State::initial(&translation.task);
        let cells = translation.grid.maze.starts.clone();
        for (walker, &cell) in cells.iter().enumerate() {
            state.set_place(walker, translation.node_at[cell]);
        }
        let is_seen = meter.zeroed(translation.node_at.len())?;
        Ok(Self {
            translation,
            state,
            route: Route::default(),
            cells,
            last_walker: None,
            is_seen,
            queue: Vec::new(),
        })
    }

    /// Takes a walker the shortest way by transitions that it `may_take`, up to and including one that `is_last`.
    /// False if there is none. No move is made once the goal is met.
    pub fn go(
        &mut self,
        walker: usize,
        may_take: impl Fn(&State, Transition) -> bool,
        is_last: impl Fn(&State, Transition) -> bool,
        meter: &mut Meter,
    ) -> Metered<bool> {
        let found = self.search(self.cells[walker], may_take, is_last, meter)?;
        for visit in &self.queue {
            self.is_seen[visit.cell as usize] = false;
        }
        let Some(last) = found else { return Ok(false) };
        let before = |visit: &Visit| (visit.before != 0).then(|| self.queue[visit.before as usize]);
        let way: Vec<Direction> =
            std::iter::successors(Some(last), before).map(|visit| visit.direction).collect();
        for direction in way.into_iter().rev() {
            if !self.state.meets_goal() {
                self.step(walker, direction, meter)?;
            }
        }
        Ok(true)
    }

    fn step(&mut self, walker: usize, direction: Direction, meter: &mut Meter) -> Metered<()> {
        let grid = &self.translation.grid;
        let from = self.cells[walker];
        let step = grid.step(from, direction).expect("the search came this way");
        let continues = self.last_walker.replace(walker) == Some(walker);
        meter.push(self.route.extend_from(grid.maze.position(from), continues), direction)?;
        if let Some(transition) = self.transition(step) {
            self.state.apply(walker, transition);
        }
        self.cells[walker] = step.to;
        Ok(())
    }

    /// `None` for a step within a zone.
    #[inline]
    fn transition(&self, step: Step) -> Option<Transition> {
        let Translation { task, node_at, .. } = self.translation;
        let from = node_at[step.from];
        (node_at[step.to] != from || task.site(from).is_some())
            .then(|| self.translation.transition(from, step))
    }

    fn search(
        &mut self,
        from: usize,
        may_take: impl Fn(&State, Transition) -> bool,
        is_last: impl Fn(&State, Transition) -> bool,
        meter: &mut Meter,
    ) -> Metered<Option<Visit>> {
        self.queue.clear();
        meter.push(&mut self.queue, Visit { cell: from as u32, before: 0, direction: Direction::ALL[0] })?;
        self.is_seen[from] = true;
        let mut next = 0;
        while let Some(&Visit { cell, .. }) = self.queue.get(next) {
            meter.tick(4)?;
            for step in self.translation.grid.steps(cell as usize) {
                let visit = Visit { cell: step.to as u32, before: next as u32, direction: step.direction };
                let transition = self.transition(step);
                if transition.is_some_and(|own| is_last(&self.state, own)) {
                    return Ok(Some(visit));
                }
                if !self.is_seen[step.to] && transition.is_none_or(|own| may_take(&self.state, own)) {
                    self.is_seen[step.to] = true;
                    meter.push(&mut self.queue, visit)?;
                }
            }
            next += 1;
        }
        Ok(None)
    }
}
