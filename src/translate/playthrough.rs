//! A play in the task and on the grid at once, which writes down its route as it goes.

use super::graph::Translation;
use super::grid::Step;
use crate::budget::{Meter, Metered};
use crate::maze::{Direction, Route};
use crate::search::BreadthFirst;
use crate::task::{Play, State, Transition};

pub struct Playthrough<'a> {
    translation: &'a Translation<'a>,
    pub state: State<'a>,
    pub route: Route,
    /// By walker.
    cells: Vec<usize>,
    last_walker: Option<usize>,
    /// Its notes are the visit before, and the direction of the step from there.
    search: BreadthFirst<(u32, Direction)>,
}

impl<'a> Playthrough<'a> {
    pub fn new(translation: &'a Translation<'a>, meter: &mut Meter) -> Metered<Self> {
        let mut state = State::initial(&translation.task);
        let cells = translation.grid.maze.starts.clone();
        for (walker, &cell) in cells.iter().enumerate() {
            state.set_place(walker, translation.node_at[cell]);
        }
        let search = BreadthFirst::new(translation.node_at.len(), meter)?;
        Ok(Self { translation, state, route: Route::default(), cells, last_walker: None, search })
    }

    /// Makes the moves up to the cell that the search has in hand, and then one more.
    fn follow_search(&mut self, walker: usize, last: Direction, meter: &mut Meter) -> Metered<()> {
        let before = self.search.way_back(self.search.current(), |(parent, _)| parent);
        let way = meter.collect([last].into_iter().chain(before.map(|(_, direction)| direction)))?;
        for &direction in way.iter().rev() {
            meter.tick(4 + self.cells.len())?;
            if !self.state.meets_goal() {
                self.step(walker, direction, meter)?;
            }
        }
        meter.free(way);
        Ok(())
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
}

impl<'a> Play<'a> for Playthrough<'a> {
    fn state(&self) -> &State<'a> {
        &self.state
    }

    fn go(
        &mut self,
        walker: usize,
        may_take: &dyn Fn(&State, Transition) -> bool,
        is_last: &dyn Fn(&State, Transition) -> bool,
        meter: &mut Meter,
    ) -> Metered<bool> {
        self.search.restart();
        self.search.reach(self.cells[walker] as u32, (0, Direction::Up), meter)?;
        while let Some((cell, _)) = self.search.pop() {
            meter.tick(2 * self.translation.grid.work_of_steps())?;
            for step in self.translation.grid.steps(cell as usize) {
                let transition = self.transition(step);
                if transition.is_some_and(|transition| is_last(&self.state, transition)) {
                    return self.follow_search(walker, step.direction, meter).map(|()| true);
                }
                if !self.search.has_reached(step.to as u32)
                    && transition.is_none_or(|transition| may_take(&self.state, transition))
                {
                    self.search.reach(step.to as u32, (self.search.current(), step.direction), meter)?;
                }
            }
        }
        Ok(false)
    }
}
