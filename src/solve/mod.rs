//! A maze to its outcome. This file chooses the engine; `docs/architecture.md` tells how they fit together.

mod any_route;
mod bitgrid;
mod bound;
pub(crate) mod general;
mod graph;
mod layers;
mod pickups;
mod reach;
mod stage;
mod store;
mod survey;
#[cfg(test)]
mod tests;

use fearless_simd::Level;

use self::bitgrid::Board;
use self::graph::{Corridors, Graph, Rooms};
use self::reach::Reach;
use self::survey::{Locks, Survey};
use crate::budget::{Budget, Meter, Metered};
use crate::maze::{Goal, Maze, Outcome, Route, Solution, Stopped, code};

/// Finds the best way to meet a maze's goal, within the default [`Budget`].
///
/// With kept keys and reversible moves, loot and "impossible" take time linear in the cells. Fewest moves is
/// NP-hard in the number of keys, so a maze made to be hard may run until the memory is used up; use
/// [`solve_within`] to set a limit.
///
/// ```
/// let maze = keydoor::parse("1 5\na0.A1")?;
/// let outcome = keydoor::solve(&maze);
/// assert_eq!(outcome.answer(), Some(5));
/// assert_eq!(outcome.best().and_then(|best| best.route()).unwrap().to_string(), "0,1 LRRRR");
/// # Ok::<(), keydoor::ParseError>(())
/// ```
pub fn solve(maze: &Maze) -> Outcome {
    solve_within(maze, &mut Budget::new())
}

/// Like [`solve`], within a [`Budget`]. The same maze and memory limit always give the same proven route.
pub fn solve_within(maze: &Maze, budget: &mut Budget) -> Outcome {
    solve_with(maze, Level::new(), None, &mut Meter::new(budget))
}

/// Whether the goal can be met at all; `None` if the budget ended first. Loot can always be met.
///
/// With kept keys and reversible moves, this takes time linear in the cells.
pub fn is_solvable(maze: &Maze, budget: &mut Budget) -> Option<bool> {
    can_be_met(maze, &mut Meter::new(budget)).ok()
}

pub(crate) fn can_be_met(maze: &Maze, meter: &mut Meter) -> Metered<bool> {
    meter.scoped(|meter| match maze.goal() {
        Goal::Loot => Ok(true),
        _ if maze.is_reversible() => is_in_reach(&Survey::new(maze, Level::new(), meter)?, meter),
        _ => general::can_be_won(maze, meter),
    })
}

/// The ways to search for fewest moves. Tests force each onto small mazes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(test), expect(dead_code, reason = "only tests force an engine"))]
pub(crate) enum Engine {
    Layers,
    Corridors,
    Rooms,
    General,
}

/// The best route so far, which outlives a search that is stopped.
#[derive(Default)]
pub(crate) struct Incumbent(Option<Route>);

impl Incumbent {
    fn offer(&mut self, route: Route, meter: &mut Meter) {
        let moves = route.moves();
        if moves < self.moves() {
            meter.progress.best = Some(meter.progress.best.map_or(moves, |best| best.min(moves)));
            self.0 = Some(route);
        }
    }

    fn moves(&self) -> u64 {
        self.0.as_ref().map_or(u64::MAX, Route::moves)
    }

    fn take(&mut self) -> Option<Route> {
        self.0.take()
    }
}

/// Whether one pass over the cells takes too long to be made after a stop.
fn is_huge(maze: &Maze) -> bool {
    maze.codes.len() > 1 << 22
}

pub(crate) fn solve_with(maze: &Maze, level: Level, engine: Option<Engine>, meter: &mut Meter) -> Outcome {
    if maze.goal() == Goal::Loot {
        return loot(maze, level, engine, meter);
    }
    let mut incumbent = Incumbent::default();
    let reason = match meter.scoped(|meter| fewest_moves(maze, level, engine, &mut incumbent, meter)) {
        Ok(route) => {
            return route.map_or(Outcome::Impossible, |route| Outcome::Solved(Solution::walking(route)));
        }
        Err(reason) => reason,
    };
    if incumbent.0.is_none() && maze.is_reversible() && !is_huge(maze) {
        match any_route::any_route(maze, &mut Meter::new(&mut Budget::new().memory(meter.spare_memory()))) {
            Ok(Some(route)) => incumbent.offer(route, meter),
            Ok(None) => return Outcome::Impossible,
            Err(_) => {}
        }
    }
    match (incumbent.take().map(Solution::walking), meter.progress.bound) {
        (Some(best), bound) if best.answer() <= bound => Outcome::Solved(best),
        (best, bound) => Outcome::Stopped(Stopped { best, bound, reason }),
    }
}

fn loot(maze: &Maze, level: Level, engine: Option<Engine>, meter: &mut Meter) -> Outcome {
    let mut taken = Vec::new();
    let result = meter.scoped(|meter| {
        if !maze.is_reversible() || engine == Some(Engine::General) {
            return general::most_treasures(maze, &mut taken, meter);
        }
        let survey = Survey::new(maze, level, meter)?;
        taken = Reach::of(&survey, meter)?.treasures(&survey, meter)?;
        Ok(())
    });
    match result {
        Ok(()) => Outcome::Solved(Solution::taking(taken)),
        Err(reason) => {
            let bound = maze.cells_of(code::TREASURE).count() as u64;
            Outcome::Stopped(Stopped { best: Some(Solution::taking(taken)), bound, reason })
        }
    }
}

fn is_in_reach(survey: &Survey, meter: &mut Meter) -> Metered<bool> {
    meter.scoped(|meter| Reach::of(survey, meter)?.meets_goal(survey, meter))
}

fn fewest_moves(
    maze: &Maze,
    level: Level,
    forced: Option<Engine>,
    incumbent: &mut Incumbent,
    meter: &mut Meter,
) -> Metered<Option<Route>> {
    if maze.is_reversible() && is_huge(maze) {
        let Some(route) = meter.scoped(|meter| any_route::any_route(maze, meter))? else { return Ok(None) };
        meter.reserve(route.moves() as usize)?;
        incumbent.offer(route, meter);
    }
    let survey = Survey::new(maze, level, meter)?;
    let method = match Locks::of(&survey).filter(|_| forced != Some(Engine::General)) {
        Some(locks) => choose(&survey, &locks, forced, meter)?,
        None if maze.is_reversible() && !is_in_reach(&survey, meter)? => Method::Impossible,
        None => Method::General,
    };
    match method {
        Method::Impossible => Ok(None),
        Method::Layers { held } => layers::solve(&survey, held, meter),
        Method::General => general::fewest_moves(maze, meter),
        Method::Graph(graph) => pickups::terrain(&survey, *graph, meter)?
            .map(|terrain| pickups::solve(terrain, incumbent, meter))
            .transpose(),
    }
}

enum Method {
    Impossible,
    Layers { held: u64 },
    Graph(Box<Graph>),
    General,
}

/// Picks the cheapest engine by a look at the maze. Every one of them gives the same answer.
fn choose(survey: &Survey, locks: &Locks, forced: Option<Engine>, meter: &mut Meter) -> Metered<Method> {
    let maze = survey.maze;
    let corridors = Corridors::of(survey, meter)?;
    let (keys, junctions) = (survey.keys.count(), corridors.junctions);
    // The layers to search, where that is possible and they are few.
    let layers = match *locks {
        Locks::ByKind { held } if maze.starts.len() == 1 => {
            Some((held, layers::tracked_kinds(survey, held).count_ones()))
        }
        _ => None,
    };
    let layers_within =
        |most: u32| layers.filter(|layers| layers.1 <= most).map(|(held, _)| Method::Layers { held });
    let as_graph = |graph: Graph| Method::Graph(Box::new(graph));
    match (forced, layers_within(64)) {
        (Some(Engine::Layers), Some(method)) => return Ok(method),
        (Some(Engine::Rooms), _) => {
            return Rooms::plan(survey, meter)?.into_graph(survey, locks, meter).map(as_graph);
        }
        (Some(_), _) => return corridors.into_graph(survey, locks, meter).map(as_graph),
        (None, _) => {}
    }
    let is_sparse = junctions <= 64 + 4 * (corridors.node_count - junctions);
    if let Some(method) = layers_within(7).filter(|_| Board::fits(maze) && (junctions > 96 || keys > 16)) {
        return Ok(method);
    }
    // A small graph finds out by itself whether the goal can be met.
    if (!is_sparse || corridors.node_count > 512) && !is_in_reach(survey, meter)? {
        return Ok(Method::Impossible);
    }
    if let Some(method) = layers_within(8).filter(|_| keys > 256) {
        return Ok(method);
    }
    if !is_sparse {
        let rooms = Rooms::plan(survey, meter)?;
        let has_few_links = rooms.links <= 2 * junctions as u64;
        let affordable =
            if has_few_links { (rooms.work / maze.codes.len() as u64).checked_ilog2() } else { Some(10) };
        if let Some(method) = affordable.and_then(layers_within) {
            corridors.free(meter);
            return Ok(method);
        }
        if has_few_links {
            corridors.free(meter);
            return rooms.into_graph(survey, locks, meter).map(as_graph);
        }
    }
    corridors.into_graph(survey, locks, meter).map(as_graph)
}
