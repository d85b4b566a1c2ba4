//! Runs the engine that was chosen, and makes an outcome of whatever it ends with.

use fearless_simd::Level as SimdLevel;

use super::crude_bound::least_moves;
use super::first_route::{self, first_route};
use super::general::{Choice, Strategy};
use super::incumbent::{Incumbent, is_huge};
use super::key_masks::KeyMasks;
use super::key_order::{AllSets, Graph};
use super::planes::Planes;
use super::reachability::{self, Reachability};
use super::select::{Engine, Method, Selection};
use super::{bitboard, general, key_order, layered};
use crate::budget::{Budget, Meter, Metered, StopReason};
use crate::maze::{Goal, Maze, Outcome, Position, Route, Solution, Stopped};
use crate::task::Features;
use crate::translate::{Grid, Translation, features_of};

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
    Solver::new(maze).solve(&mut Meter::new(budget))
}

/// Like [`solve_within`], but the solution may lack its route or its treasures.
#[cfg(feature = "reports")]
pub fn solve_for_answer(maze: &Maze, budget: &mut Budget) -> Outcome {
    Solver { wants_route: false, ..Solver::new(maze) }.solve(&mut Meter::new(budget))
}

/// Whether the goal can be met at all; `None` if the budget ended first. Loot can always be met.
///
/// With kept keys and reversible moves, this takes time linear in the cells.
pub fn is_solvable(maze: &Maze, budget: &mut Budget) -> Option<bool> {
    Solver::new(maze).is_solvable(&mut Meter::new(budget)).ok()
}

pub(crate) struct Solver<'a> {
    maze: &'a Maze,
    features: Features,
    pub simd: SimdLevel,
    /// If not, the solution may lack its route or its treasures.
    pub wants_route: bool,
    /// The engine to use if it can take the maze. Only tests set one.
    pub forced: Option<Engine>,
    /// The engine that ran last.
    pub ran: Option<Engine>,
    pub strategy: Strategy,
    /// The maze's task and its winning choices, if the caller has them.
    pub solvable_task: Option<(&'a Translation<'a>, &'a [Choice])>,
}

impl<'a> Solver<'a> {
    pub fn new(maze: &'a Maze) -> Self {
        let features = features_of(maze);
        let simd = SimdLevel::new();
        Self {
            maze,
            features,
            simd,
            wants_route: true,
            forced: None,
            ran: None,
            strategy: Strategy::Cheapest,
            solvable_task: None,
        }
    }

    pub fn is_solvable(&self, meter: &mut Meter) -> Metered<bool> {
        meter.scoped(|meter| {
            if self.maze.goal() == Goal::Loot {
                Ok(true)
            } else if self.features.are_all(reachability::supports) {
                Reachability::of(&Planes::new(self.maze, self.simd, meter)?, meter)?.meets_goal(meter)
            } else if self.features.are_all(first_route::supports) {
                Ok(first_route(&Grid::new(self.maze), meter)?.is_some())
            } else {
                general::is_solvable(&Translation::new(self.maze, meter)?.task, meter)
            }
        })
    }

    pub fn solve(&mut self, meter: &mut Meter) -> Outcome {
        meter.begin_search();
        if self.maze.goal() == Goal::Loot {
            return self.loot(meter);
        }
        let mut incumbent = Incumbent::new(self.wants_route);
        let reason = match meter.scoped(|meter| self.fewest_moves(&mut incumbent, meter)) {
            Ok(Some(solution)) => return Outcome::Solved(solution),
            Ok(None) => return Outcome::Impossible,
            Err(reason) => reason,
        };
        if incumbent.moves() == u64::MAX
            && self.features.are_all(first_route::supports)
            && (!is_huge(self.maze) || reason == StopReason::Memory)
        {
            let mut rest = Budget::new().memory(meter.spare_memory());
            match first_route(&Grid::new(self.maze), &mut Meter::new(&mut rest)) {
                Ok(Some(route)) => incumbent.offer(route, meter),
                Ok(None) => return Outcome::Impossible,
                Err(_) => {}
            }
        }
        let bound = if meter.progress.bound > 1 {
            meter.progress.bound
        } else {
            least_moves(self.maze).max(meter.progress.bound)
        };
        match (incumbent.take().map(Solution::walking), bound) {
            (Some(best), bound) if best.answer() <= bound => Outcome::Solved(best),
            (best, bound) => Outcome::Stopped(Stopped { best, bound, reason }),
        }
    }

    fn loot(&mut self, meter: &mut Meter) -> Outcome {
        let mut taken = Vec::new();
        match meter.scoped(|meter| self.most_treasures(&mut taken, meter)) {
            Ok(solution) => Outcome::Solved(solution),
            Err(reason) => {
                let bound = self.maze.treasures().count() as u64;
                Outcome::Stopped(Stopped { best: Some(Solution::taking(taken)), bound, reason })
            }
        }
    }

    /// If it is stopped, `taken` has the most that were found.
    fn most_treasures(&mut self, taken: &mut Vec<Position>, meter: &mut Meter) -> Metered<Solution> {
        if self.features.are_all(reachability::supports) && self.forced != Some(Engine::General) {
            self.ran = Some(Engine::Reachability);
            let planes = Planes::new(self.maze, self.simd, meter)?;
            let reach = Reachability::of(&planes, meter)?;
            return match self.wants_route {
                true => reach.treasures(meter).map(Solution::taking),
                false => reach.treasure_count(meter).map(Solution::counting),
            };
        }
        self.ran = Some(Engine::General);
        general::most_treasures(&Translation::new(self.maze, meter)?, taken, meter)?;
        Ok(Solution::taking(std::mem::take(taken)))
    }

    fn fewest_moves(&mut self, incumbent: &mut Incumbent, meter: &mut Meter) -> Metered<Option<Solution>> {
        let planes = Planes::new(self.maze, self.simd, meter)?;
        let masks = KeyMasks::of(&planes, self.features);
        let selection = Selection { planes: &planes, masks: masks.as_ref(), features: self.features };
        let method = selection.choose(self.forced, meter)?;
        self.ran = Some(method.engine());
        if is_huge(self.maze)
            && method.may_take_long(self.maze)
            && self.features.are_all(first_route::supports)
        {
            let Some(route) = meter.scoped(|meter| first_route(&Grid::new(self.maze), meter))? else {
                return Ok(None);
            };
            meter.reserve(route.moves() as usize)?;
            incumbent.offer(route, meter);
        }
        let walking = |route: Option<Route>| route.map(Solution::walking);
        match method {
            Method::Unreachable => Ok(None),
            Method::Bitboard(masks, tracked) => {
                bitboard::fewest_moves(self.maze, masks, tracked, meter).map(walking)
            }
            Method::Layered(masks, tracked) => {
                layered::fewest_moves(&planes, masks, tracked, self.wants_route, meter)
            }
            Method::Corridors(masks, corridors) => {
                let graph = corridors.into_graph(&planes, masks, meter)?;
                self.search_graph(&planes, graph, incumbent, meter)
            }
            Method::Rooms(masks, rooms) => {
                if let Some((tracked, effort)) =
                    selection.direct_route_effort(masks, &rooms).filter(|_| self.forced.is_none())
                    && let Some(solution) =
                        layered::try_direct_route(&planes, masks, tracked, effort, self.wants_route, meter)?
                {
                    self.ran = Some(Engine::Layered);
                    return Ok(Some(solution));
                }
                let graph = rooms.into_graph(&planes, masks, meter)?;
                self.search_graph(&planes, graph, incumbent, meter)
            }
            Method::General => {
                general::fewest_moves(self.maze, self.solvable_task, self.strategy, incumbent, meter)
                    .map(walking)
            }
        }
    }

    fn search_graph(
        &mut self,
        planes: &Planes,
        mut graph: Graph,
        incumbent: &mut Incumbent,
        meter: &mut Meter,
    ) -> Metered<Option<Solution>> {
        let is_forced = self.forced.is_some() && self.forced == self.ran;
        if !is_forced && let Some(search) = AllSets::new(planes, &graph) {
            self.ran = Some(Engine::AllSets);
            return search.solve(planes, &mut graph, self.wants_route, meter);
        }
        key_order::fewest_moves(planes, graph, incumbent, meter)
    }
}
