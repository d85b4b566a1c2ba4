//! Runs the engine that was chosen, and makes an outcome of whatever it ends with.

use fearless_simd::Level as SimdLevel;

use super::first_route::{self, first_route};
use super::key_masks::KeyMasks;
use super::key_order::{AllSets, Graph};
use super::planes::Planes;
use super::reachability::Reachability;
use super::select::{Engine, Prepared, Selection, is_huge, is_slow_to_cross, suits_cells};
use super::translated::{self, Solvable};
use super::{bitboard, crude_bound, key_order, layered};
use crate::budget::{Budget, Meter, Metered};
use crate::maze::{Goal, Maze, Outcome, Position, Solution, Stopped};
use crate::planner;
use crate::search::Bounds;
use crate::task::Features;
use crate::translate::{Grid, Translation, features_of, without_idle_rules};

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
    /// The engine that gave the proof.
    pub ran: Option<Engine>,
    /// If the caller has found that the goal can be met.
    pub solvable: Option<&'a Solvable<'a>>,
}

impl<'a> Solver<'a> {
    pub fn new(maze: &'a Maze) -> Self {
        let features = features_of(maze);
        Self {
            maze,
            features,
            simd: SimdLevel::new(),
            wants_route: true,
            forced: None,
            ran: None,
            solvable: None,
        }
    }

    pub fn is_solvable(&self, meter: &mut Meter) -> Metered<bool> {
        meter.scoped(|meter| {
            if self.maze.goal() == Goal::Loot {
                Ok(true)
            } else if Engine::Reachability.accepts(self.features) {
                Reachability::of(&Planes::new(self.maze, self.simd, meter)?, meter)?.meets_goal(meter)
            } else if self.features.are_within(first_route::ACCEPTS) {
                first_route::exists(&Grid::within(self.maze, meter)?, meter)
            } else {
                Ok(Solvable::of(self.maze, meter)?.is_some())
            }
        })
    }

    pub fn solve(&mut self, meter: &mut Meter) -> Outcome {
        if self.maze.goal() == Goal::Loot {
            return self.loot(meter);
        }
        let mut bounds = Bounds::begin(meter);
        if let Err(reason) = meter.scoped(|meter| self.fewest_moves(&mut bounds, meter)) {
            // A stop in either of these leaves the bounds as they are.
            meter.with_overtime(|meter| {
                if bounds.known_cost().is_none() {
                    let _ = self.offer_first_route(&mut bounds, meter);
                }
                if bounds.lower() == 0 && self.features.are_within(crude_bound::ACCEPTS) {
                    let _ =
                        crude_bound::least_moves(self.maze, meter).map(|least| bounds.raise(least, meter));
                }
            });
            if !bounds.is_proven() {
                return Outcome::Stopped(Stopped { best: bounds.take_best(), bound: bounds.lower(), reason });
            }
        }
        bounds.take_best().map_or(Outcome::Impossible, Outcome::Solved)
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
        if Engine::Reachability.accepts(self.features) && self.forced != Some(Engine::Planner) {
            self.ran = Some(Engine::Reachability);
            let planes = Planes::new(self.maze, self.simd, meter)?;
            let reach = Reachability::of(&planes, meter)?;
            return match self.wants_route {
                true => reach.treasures(meter).map(Solution::taking),
                false => reach.treasure_count(meter).map(Solution::counting),
            };
        }
        self.ran = Some(Engine::Planner);
        let translation = Translation::new(self.maze, meter)?;
        let mut sites = Vec::new();
        let ending = planner::most_treasures(&translation.task, &mut sites, meter);
        taken.extend(sites.into_iter().map(|site| translation.position(site)));
        ending.map(|()| Solution::taking(std::mem::take(taken)))
    }

    /// Unless it is stopped, `bounds` ends with the best solution, or with none if there is none.
    fn fewest_moves(&mut self, bounds: &mut Bounds<Solution>, meter: &mut Meter) -> Metered<()> {
        let maze = self.maze;
        let planes = Planes::new(maze, self.simd, meter)?;
        let masks = KeyMasks::of(&planes, self.features);
        let selection = Selection { planes: &planes, masks: masks.as_ref(), features: self.features };
        let prepared = selection.choose(self.forced, meter)?;
        if is_huge(maze) && prepared.may_take_long(maze) {
            self.offer_first_route(bounds, meter)?;
        }
        let engine = match prepared {
            _ if bounds.is_proven() => Engine::Reachability,
            Prepared::Unreachable => Engine::Reachability,
            Prepared::Bitboard(masks, tracked) => {
                bitboard::fewest_moves(maze, masks, tracked, bounds, meter)?;
                Engine::Bitboard
            }
            Prepared::Layered(masks, tracked) => {
                layered::fewest_moves(&planes, masks, tracked, None, self.wants_route, bounds, meter)?;
                Engine::Layered
            }
            Prepared::Corridors(masks, corridors) => {
                let graph = corridors.into_graph(&planes, masks, meter)?;
                self.search_graph(&planes, graph, Engine::Corridors, bounds, meter)?
            }
            Prepared::Rooms(masks, rooms) => {
                if let Some((tracked, effort)) =
                    selection.direct_route_effort(masks, &rooms).filter(|_| self.forced.is_none())
                {
                    meter.scoped(|meter| {
                        layered::fewest_moves(
                            &planes,
                            masks,
                            tracked,
                            Some(effort),
                            self.wants_route,
                            bounds,
                            meter,
                        )
                    })?;
                }
                if bounds.is_proven() {
                    Engine::Layered
                } else {
                    let is_slow = is_slow_to_cross(&rooms);
                    let graph = rooms.into_graph(&planes, masks, meter)?;
                    if is_slow && bounds.known_cost().is_none() && graph.has_long_crossings() {
                        self.offer_first_route(bounds, meter)?;
                    }
                    self.search_graph(&planes, graph, Engine::Rooms, bounds, meter)?
                }
            }
            Prepared::Translated => self.search_translated(&planes, bounds, meter)?,
        };
        self.ran = Some(engine);
        Ok(())
    }

    /// For the rules that no tuned engine takes, unless they turn out to be idle.
    fn search_translated(
        &self,
        planes: &Planes,
        bounds: &mut Bounds<Solution>,
        meter: &mut Meter,
    ) -> Metered<Engine> {
        let maze = self.maze;
        if let Some(solvable) = self.solvable {
            return solvable.fewest_moves(self.forced, self.wants_route, bounds, meter);
        }
        let is_cells_first = self.forced.is_some() || suits_cells(planes);
        for is_turn_of_cells in [is_cells_first, !is_cells_first] {
            if is_turn_of_cells {
                translated::try_cells(maze, self.features, self.forced, bounds, meter)?;
                if bounds.is_proven() {
                    return Ok(Engine::Cells);
                }
            } else if self.forced.is_none()
                && let Some(simpler) = without_idle_rules(maze, meter)?
            {
                let mut solver =
                    Solver { simd: self.simd, wants_route: self.wants_route, ..Solver::new(&simpler) };
                solver.fewest_moves(bounds, meter)?;
                return Ok(solver.ran.expect("it has run"));
            }
        }
        translated::fewest_moves(maze, self.forced, self.wants_route, bounds, meter)
    }

    /// Tells which engine ran: that of the graph, unless it is small enough for [`AllSets`].
    fn search_graph(
        &self,
        planes: &Planes,
        mut graph: Graph,
        engine: Engine,
        bounds: &mut Bounds<Solution>,
        meter: &mut Meter,
    ) -> Metered<Engine> {
        if self.forced != Some(engine)
            && Engine::AllSets.accepts(self.features)
            && let Some(search) = AllSets::new(planes, &graph)
        {
            return search
                .solve(planes, &mut graph, self.wants_route, bounds, meter)
                .map(|()| Engine::AllSets);
        }
        key_order::fewest_moves(planes, self.features, graph, self.wants_route, bounds, meter)
            .map(|()| engine)
    }

    /// Some route, or the proof that there is none, if either is quick to find.
    fn offer_first_route(&self, bounds: &mut Bounds<Solution>, meter: &mut Meter) -> Metered<()> {
        let route = match self.solvable {
            Some(solvable) => Some(meter.scoped(|meter| solvable.first_route(meter))?),
            None if self.features.are_within(first_route::ACCEPTS) => {
                meter.scoped(|meter| first_route(&Grid::within(self.maze, meter)?, meter))?
            }
            None if self.features.are_within(Features::HARMLESS) => meter.scoped(|meter| {
                Solvable::of(self.maze, meter)?.map(|solvable| solvable.first_route(meter)).transpose()
            })?,
            None => return Ok(()),
        };
        match route {
            Some(route) => {
                meter.reserve(route.moves() as usize)?;
                bounds.offer_route(route, meter);
            }
            None => bounds.conclude(meter),
        }
        Ok(())
    }
}
