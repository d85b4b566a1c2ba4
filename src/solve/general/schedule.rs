//! How the search for the fewest moves shares its work.
//!
//! Breadth-first search over the cells comes first: briefly, or to its end if the grid has few layers. Then it is
//! decided whether the goal can be met, which is much less work than the answer and gives a first route. Last, A*
//! over macro moves takes turns with the [`TourSearch`] and a beam, each turn longer than the last.

use super::cells::{self, CellSearch};
use super::choice::Choice;
use super::events::{Events, MacroMove};
use super::quotas::quotas;
use super::solvability::{Solvability, winning_choices};
use super::space::TaskSpace;
use super::win::Win;
use crate::budget::{Budget, Meter, Metered, StopReason};
use crate::maze::{Maze, Route};
use crate::search::{AStar, Beam, BestPlan};
use crate::solve::incumbent::{Incumbent, is_huge};
use crate::task::State;
use crate::tour::{Steerable, Target, TourSearch};
use crate::translate::{Playthrough, Translation};

/// Units of work for the first turn of A*.
const FIRST_EFFORT: u64 = 30_000;

/// The ways in which the general engine can search. Only tests ask for one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Strategy {
    Cheapest,
    #[cfg_attr(not(test), expect(dead_code))]
    Cells,
    /// Macro moves, with the tour and the beam from the first turn.
    MacroMoves,
}

/// `None` if the goal cannot be met. If the search is stopped, `incumbent` has the best route found.
/// `known` is the maze's task and its [`winning_choices`], if the caller has them.
pub fn fewest_moves(
    maze: &Maze,
    known: Option<(&Translation, &[Choice])>,
    strategy: Strategy,
    incumbent: &mut Incumbent,
    meter: &mut Meter,
) -> Metered<Option<Route>> {
    if let Some((translation, choices)) = known {
        return search_task(translation, Some(choices), CellTurns::default(), strategy, incumbent, meter);
    }
    let sites;
    let before = meter.progress.memory;
    let mut turns = CellTurns::default();
    if strategy == Strategy::Cheapest && maze.starts.len() == 1 && !is_huge(maze) {
        sites = Translation::of_sites(maze, meter)?;
        turns.memory = meter.progress.memory - before;
        if let Some(answer) = turns.run(&sites, cells::brief_effort(&sites), meter)? {
            return Ok(answer);
        }
    }
    search_task(&Translation::new(maze, meter)?, None, turns, strategy, incumbent, meter)
}

/// The search over cells between its turns.
#[derive(Default)]
struct CellTurns<'a> {
    search: Option<CellSearch<'a>>,
    /// What is on the meter's account for it.
    memory: usize,
}

impl<'a> CellTurns<'a> {
    /// Begins the search on `translation`, or goes on with it. Lack of memory only ends its turn.
    fn run(
        &mut self,
        translation: &'a Translation<'a>,
        effort: u64,
        meter: &mut Meter,
    ) -> Metered<Option<Option<Route>>> {
        let before = meter.progress.memory;
        let search = self.search.take().map_or_else(|| CellSearch::new(translation, meter), Ok);
        let result = search.and_then(|search| self.search.insert(search).run(effort, meter));
        self.memory += meter.progress.memory.saturating_sub(before);
        if result == Err(StopReason::Memory) {
            self.end(meter);
            return Ok(None);
        }
        result
    }

    fn end(&mut self, meter: &mut Meter) {
        meter.release(std::mem::take(self).memory);
    }
}

fn search_task<'a>(
    translation: &'a Translation<'a>,
    known: Option<&[Choice]>,
    turns: CellTurns<'a>,
    strategy: Strategy,
    incumbent: &mut Incumbent,
    meter: &mut Meter,
) -> Metered<Option<Route>> {
    if State::initial(&translation.task).meets_goal() {
        return Ok(Some(Route::default()));
    }
    let mut search = Search { translation, choices: known.map(<[Choice]>::to_vec), incumbent };
    let result = search.run(turns, strategy, meter);
    // A route through a maze that is not huge is quick to write, even after a stop.
    if result.is_err() && !is_huge(translation.grid.maze) {
        search.ensure_route(&mut Meter::new(&mut Budget::new()))?;
    }
    result
}

struct Search<'a, 'i> {
    translation: &'a Translation<'a>,
    choices: Option<Vec<Choice>>,
    incumbent: &'i mut Incumbent,
}

impl<'a> Search<'a, '_> {
    fn run(
        &mut self,
        mut turns: CellTurns<'a>,
        strategy: Strategy,
        meter: &mut Meter,
    ) -> Metered<Option<Route>> {
        let translation = self.translation;
        let task = &self.translation.task;
        let on_cells = match strategy {
            Strategy::Cheapest => cells::worthwhile_effort(translation, meter)?,
            Strategy::Cells if cells::supports(task) => u64::MAX,
            Strategy::Cells | Strategy::MacroMoves => 0,
        };
        let is_huge = is_huge(translation.grid.maze);
        if self.choices.is_none()
            && (on_cells == 0 || on_cells > cells::QUICK_EFFORT || is_huge)
            && !self.decide(meter)?
        {
            return Ok(None);
        }
        if is_huge {
            self.ensure_route(meter)?;
        }
        if on_cells > 0
            && let Some(answer) = turns.run(translation, on_cells, meter)?
        {
            return Ok(answer);
        }
        turns.end(meter);
        if self.choices.is_none() && !self.decide(meter)? {
            return Ok(None);
        }
        let events = Events::new(translation, &[], meter)?;
        let objective = Win::new(task, &events.distances, meter)?;
        let mut space = TaskSpace::new(events, objective, &State::initial(task));
        let mut best = BestPlan::none();
        let effort = if strategy == Strategy::MacroMoves { 1 } else { FIRST_EFFORT };
        let result = self.prove(&mut space, &mut best, effort, meter);
        if result.is_err() && !is_huge {
            self.publish(&mut space, &best, &mut Meter::new(&mut Budget::new()))?;
        }
        result.map(|()| Some(self.incumbent.take().expect("a solvable task has a route")))
    }

    fn decide(&mut self, meter: &mut Meter) -> Metered<bool> {
        self.choices = winning_choices(&self.translation.task, meter)?;
        meter.raise_bound(1);
        Ok(self.choices.is_some())
    }

    fn prove(
        &mut self,
        space: &mut TaskSpace<'a, Win<'a>>,
        best: &mut BestPlan<MacroMove>,
        mut effort: u64,
        meter: &mut Meter,
    ) -> Metered<()> {
        let initial = State::initial(&self.translation.task).words().to_vec();
        let mut astar = AStar::new(&initial, meter)?;
        let mut beam = Beam::new();
        let mut tour = None;
        // A table of distances costs a search from each key.
        let table_cost = (self.translation.task.keys().count() * space.events.distances.hop_count()) as u64;
        while !astar.run(space, best, effort, meter)? {
            if tour.is_none() && effort.max(FIRST_EFFORT) >= table_cost / 16 {
                tour = Some(tour_search(self.translation, space, meter)?);
            }
            if let Some(Some(tour)) = &mut tour {
                tour.take_turn(space, &initial, best, effort.max(1000), meter)?;
            }
            let has_no_plan = best.cost() == u64::MAX;
            if has_no_plan {
                self.ensure_route(meter)?;
                best.undercut(self.incumbent.moves());
            }
            if (has_no_plan || effort > Beam::LEAST_EFFORT) && best.cost() > meter.progress.bound {
                beam.take_turn(space, &initial, best, effort / 2, meter)?;
            }
            if is_huge(self.translation.grid.maze) {
                self.publish(space, best, meter)?;
            }
            effort += effort.div_ceil(2);
        }
        self.publish(space, best, meter)
    }

    /// Writes the best plan out as a route, unless one as short is known.
    fn publish(
        &mut self,
        space: &mut TaskSpace<Win>,
        best: &BestPlan<MacroMove>,
        meter: &mut Meter,
    ) -> Metered<()> {
        if let Some(plan) = best.actions().filter(|_| best.cost() < self.incumbent.moves()) {
            let route = space.events.write_route(plan, meter)?.0;
            self.incumbent.offer(route, meter);
        }
        Ok(())
    }

    /// Plays the winning choices, if they are known and there is no route yet.
    fn ensure_route(&mut self, meter: &mut Meter) -> Metered<()> {
        if let Some(choices) = self.choices.as_ref().filter(|_| self.incumbent.moves() == u64::MAX) {
            let route = meter.scoped(|meter| winning_route(self.translation, choices, meter))?;
            self.incumbent.offer(route, meter);
        }
        Ok(())
    }
}

pub fn winning_route(translation: &Translation, choices: &[Choice], meter: &mut Meter) -> Metered<Route> {
    let mut solvability = Solvability::new(&translation.task);
    let mut play = Playthrough::new(translation, meter)?;
    solvability.play_saturation(&mut play, meter)?;
    for &choice in choices {
        solvability.play_choice(&mut play, choice, meter)?;
        solvability.play_saturation(&mut play, meter)?;
    }
    assert!(play.state.meets_goal(), "winning choices win");
    Ok(play.route)
}

/// `None` if no key must be taken, or too many may.
fn tour_search(
    translation: &Translation,
    space: &TaskSpace<Win>,
    meter: &mut Meter,
) -> Metered<Option<TourSearch>> {
    let (sites, quotas) = meter.scoped(|meter| quotas(&translation.task, meter))?;
    if sites.is_empty() || sites.len() > TourSearch::MOST_TARGETS {
        return Ok(None);
    }
    let each: Vec<Vec<u32>> = sites.iter().map(|&site| vec![site]).collect();
    let distances = space.events.distances.to_nearest(&each, meter)?;
    let targets =
        sites.into_iter().zip(distances).map(|(node, distances)| Target { node, distances }).collect();
    TourSearch::new(targets, translation.task.starts.clone(), quotas, space.objective.to_exit(), meter)
        .map(Some)
}

impl<'a> Steerable for TaskSpace<'a, Win<'a>> {
    fn ends(action: MacroMove) -> (u32, u32) {
        (action.from, action.to)
    }

    fn is_visited(&self, site: u32) -> bool {
        !self.state.has_pickup_at(site)
    }
}
