//! Whether a verdict rests on a guess, found by solving under the other reading.

use rustc_hash::FxHashMap;

use super::other_reading;
use crate::budget::{Budget, Meter, Metered, StopReason};
use crate::check::{Code, Finding, Report, quick, words};
use crate::maze::{Maze, Outcome, Position, Replay, Solution, code};
use crate::read::level::guesses::{Change, Guesses, Matters, PossibleWall};
use crate::read::load::{Case, bytes_of};
use crate::setting::Setting;

/// The work allowed for each question: a fraction of a second, and some passes over the cells.
const ALLOWANCE: u64 = 1 << 25;
const ALLOWANCE_PER_CELL: u64 = 1 << 8;

/// What qualifies a verdict.
#[derive(Clone, Debug, Default)]
pub struct Doubts {
    pub findings: Vec<Finding>,
    /// For each `uncertain`, what the verdict rests on, as a clause.
    pub claims: Vec<String>,
    pub assumed: Vec<String>,
}

/// The finding for a level that has nothing to reach.
pub fn no_goal(case: &Case) -> Option<Finding> {
    let maze = case.maze();
    if case.is_judges() || has_exit(maze) || maze.keys().next().is_some() || maze.treasures().next().is_some()
    {
        return None;
    }
    let lead = case.guesses().and_then(|guesses| Some(&guesses.doubts[guesses.first_lead?]));
    let (at, remedy) = lead.map_or_else(
        || exit_remedy(maze, case.guesses()),
        |lead| (lead.at, format!("But {}. {}", lead.claim, lead.remedy)),
    );
    let message = format!(
        "the level has no exit, no key and no treasure as read, so there is nothing to prove. {remedy}"
    );
    Some(Finding::new(Code::NoGoal, at, message))
}

fn has_exit(maze: &Maze) -> bool {
    maze.cells_of(code::EXIT).next().is_some()
}

fn exit_remedy(maze: &Maze, guesses: Option<&Guesses>) -> (Option<Position>, String) {
    match guesses.and_then(|guesses| guesses.likely_exit.as_ref()) {
        Some(exit) => (exit.at, format!("If {} ends the level, add:\n{}", exit.title, exit.rule)),
        None => {
            let in_plain_grid = || {
                let cell = maze
                    .cells_of(code::FLOOR)
                    .filter(|cell| !maze.starts.contains(cell))
                    .last()
                    .filter(|_| guesses.is_none())?;
                Some(format!("[[rule]]\nmatch = {{ at = {} }}\nis = \"exit\"", maze.position(cell)))
            };
            let rule = guesses.and_then(|guesses| guesses.placed_exit.clone()).or_else(in_plain_grid);
            (
                None,
                rule.map_or("Give it an exit".into(), |rule| {
                    format!("To place an exit, add this rule, with its row and column:\n{rule}")
                }),
            )
        }
    }
}

impl Doubts {
    pub fn of(case: &Case, report: &Report, budget: &mut Budget) -> Self {
        let mut doubts = Self::default();
        let maze = case.maze();
        let meter = &mut Meter::new(budget);
        if let Some(guesses) = case.guesses() {
            doubts.of_goal(case, guesses);
            doubts.of_reading(maze, guesses, report, meter);
            if !guesses.broken_links.is_empty() {
                doubts
                    .assumed
                    .push("a broken link leads nowhere; the verdict may change once it is mended".into());
            }
            if report.is_beatable() == Some(true) && !guesses.obstacles.is_empty() {
                doubts.of_obstacles(maze, guesses, report, meter);
            }
        }
        if !case.is_judges() && !case.says_spending() && report.is_beatable() == Some(true) {
            doubts.of_spending(case, report, meter);
        }
        doubts
    }

    fn add(&mut self, at: Option<Position>, claim: String, remedy: &str) {
        self.findings.push(Finding::new(Code::Uncertain, at, format!("{claim}. {remedy}")));
        self.claims.push(claim);
    }

    fn give_up(&mut self, question: &str) {
        self.assumed.push(format!("it was not decided, within the work allowed for that, {question}"));
    }

    fn of_goal(&mut self, case: &Case, guesses: &Guesses) {
        if case.is_editors() && !case.is_goal_given && !has_exit(case.maze()) && guesses.first_lead.is_none()
        {
            let (at, remedy) = exit_remedy(case.maze(), Some(guesses));
            let goal = (case.spelling)(Setting::Goal);
            let remedy = format!(
                "The goal is taken to be a key of every kind; if that is right, say so with {goal}. {remedy}"
            );
            self.add(at, "nothing was read as an exit".into(), &remedy);
        }
    }

    fn of_reading(&mut self, maze: &Maze, guesses: &Guesses, report: &Report, meter: &mut Meter) {
        let is_unbeatable = report.is_beatable() == Some(false);
        for doubt in &guesses.doubts {
            let matters = match &doubt.matters {
                Matters::Always => Ok(true),
                Matters::IfInTheWay(cells) if is_unbeatable => within_allowance(maze, meter, |meter| {
                    is_beatable_if(maze, meter, |other| {
                        cells.iter().for_each(|&cell| other.codes[cell] = code::FLOOR)
                    })
                }),
                Matters::IfInTheWay(_) | Matters::IfUnbeatable => Ok(is_unbeatable),
                // Unless these are shown not to matter, they may.
                _ if report.is_beatable().is_none() => Ok(false),
                Matters::IfNear(cells) => {
                    within_allowance(maze, meter, |meter| quick::is_near(maze, cells, meter)).or(Ok(true))
                }
                Matters::IfItChanges(changes) => Ok(changes.iter().any(|change| {
                    within_allowance(maze, meter, |meter| agrees_after(change, maze, report, meter))
                        != Ok(true)
                })),
            };
            match matters {
                Ok(true) => self.add(doubt.at, doubt.claim.clone(), &doubt.remedy),
                Ok(false) => {}
                Err(_) => self.give_up(&format!("whether it matters that {}", doubt.claim)),
            }
        }
    }

    fn of_obstacles(&mut self, maze: &Maze, guesses: &Guesses, report: &Report, meter: &mut Meter) {
        let obstacles = &guesses.obstacles;
        let crossed = within_allowance(maze, meter, |meter| crossed(maze, obstacles, report, meter));
        // A route that crosses none of them is a proof already.
        if crossed.as_ref().is_ok_and(Vec::is_empty) {
            return;
        }
        let is_beatable = within_allowance(maze, meter, |meter| is_beatable_among(maze, obstacles, meter));
        let (Ok(crossed), Ok(is_beatable)) = (crossed, is_beatable) else {
            return self.give_up("whether the level can be beaten if all that was not understood is a wall");
        };
        let mut agrees = || {
            within_allowance(maze, meter, |meter| {
                meter.reserve(bytes_of(maze))?;
                let mut other = maze.clone();
                make_walls(&mut other, obstacles);
                quick::agrees(&other, report, meter)
            })
        };
        if is_beatable && guesses.lacks_its_walls && agrees() != Ok(true) {
            return self.of_crossings(crossed, "Nothing was read as a wall, and par may rest on that");
        }
        if is_beatable {
            let titles = crossed
                .iter()
                .map(|crossing| format!("{} at {}", crossing.obstacle.title, maze.maps.locate(crossing.at)));
            let note = format!("the route crosses {} as floor; par may rest on that", words::list(titles));
            return self.assumed.extend(report.par().map(|_| note));
        }
        let alone =
            within_allowance(maze, meter, |meter| blocking_alone(maze, &crossed, meter)).unwrap_or_default();
        let effect =
            if alone.is_empty() { "If all that was not understood is a wall," } else { "If it is a wall," };
        self.of_crossings(
            if alone.is_empty() { crossed } else { alone },
            &format!("{effect} the level cannot be beaten"),
        );
    }

    fn of_crossings(&mut self, crossings: Vec<ObstacleCrossing>, effect: &str) {
        for ObstacleCrossing { obstacle, at } in crossings {
            if self.findings.iter().any(|finding| finding.message().ends_with(&obstacle.rule)) {
                continue;
            }
            let remedy = format!("{effect}. Add this rule, or the same with \"floor\":\n{}", obstacle.rule);
            self.add(
                Some(at),
                format!("{} was not understood, and is read as floor", obstacle.title),
                &remedy,
            );
        }
    }

    fn of_spending(&mut self, case: &Case, report: &Report, meter: &mut Meter) {
        let maze = case.maze();
        let kinds = maze.door_kinds() & maze.key_kinds();
        if kinds.is_empty() {
            return;
        }
        let outcome = within_allowance(maze, meter, |meter| {
            meter.reserve(bytes_of(maze))?;
            let mut other = maze.clone();
            kinds.iter().for_each(|kind| other.spend(kind));
            quick::fault(&other, report.has_softlock() != Some(true), meter)
        });
        match outcome {
            Ok(None) => {}
            Ok(Some((at, fault))) => {
                let message = format!(
                    "nothing says whether doors use up their keys. If they do, then {fault}. Say so with {}, or at the top of \
                     the rules file, where `spend = []` says that they are kept:\nspend = [\"*\"]",
                    (case.spelling)(Setting::Spend)
                );
                self.findings.push(Finding::new(Code::SoftlockIfSpent, at, message));
            }
            Err(_) => self.give_up("whether a player could get stuck if doors used up their keys"),
        }
    }
}

/// Runs `work` until its own allowance or the caller's budget is used up. Work is counted, so results repeat.
fn within_allowance<T>(
    maze: &Maze,
    outer: &mut Meter,
    work: impl FnOnce(&mut Meter) -> Metered<T>,
) -> Metered<T> {
    // Once the caller's budget has ended, no further question is begun.
    outer.tick(0)?;
    let allowance = ALLOWANCE + ALLOWANCE_PER_CELL * maze.codes.len() as u64;
    outer.scoped(|meter| meter.within_effort(allowance, work))?.ok_or(StopReason::Observer)
}

fn is_beatable_if(maze: &Maze, meter: &mut Meter, change: impl FnOnce(&mut Maze)) -> Metered<bool> {
    meter.scoped(|meter| {
        meter.reserve(bytes_of(maze))?;
        meter.tick(maze.codes.len())?;
        let mut other = maze.clone();
        change(&mut other);
        quick::is_beatable(&other, meter)
    })
}

fn agrees_after(change: &Change, maze: &Maze, report: &Report, meter: &mut Meter) -> Metered<bool> {
    meter.reserve(bytes_of(maze) + 32 * change.cells().len())?;
    meter.tick(maze.codes.len() / 8 + 16 * change.cells().len())?;
    let mut other = maze.clone();
    Ok(other_reading::apply(change, &mut other) && quick::agrees(&other, report, meter)?)
}

fn is_beatable_among(maze: &Maze, walls: &[PossibleWall], meter: &mut Meter) -> Metered<bool> {
    is_beatable_if(maze, meter, |other| make_walls(other, walls))
}

fn make_walls(maze: &mut Maze, walls: &[PossibleWall]) {
    for &cell in walls.iter().flat_map(|wall| &wall.cells) {
        maze.codes[cell] = code::WALL;
    }
    maze.edges.extend(walls.iter().flat_map(|wall| &wall.edges).map(|&edge| (edge, None)));
}

#[derive(Clone, Copy)]
struct ObstacleCrossing<'a> {
    obstacle: &'a PossibleWall,
    at: Position,
}

/// The obstacles on the best route, each where it is first met; all of them if there is no route.
fn crossed<'a>(
    maze: &Maze,
    obstacles: &'a [PossibleWall],
    report: &Report,
    meter: &mut Meter,
) -> Metered<Vec<ObstacleCrossing<'a>>> {
    let Some(route) = report.par().and_then(Outcome::best).and_then(Solution::route) else {
        let first = |obstacle: &PossibleWall| {
            obstacle.cells.first().copied().or(obstacle.edges.first().map(|edge| edge.0))
        };
        return Ok(obstacles
            .iter()
            .filter_map(|obstacle| Some(ObstacleCrossing { obstacle, at: maze.position(first(obstacle)?) }))
            .collect());
    };
    // A cell is the step from it to itself.
    let mut replay = Replay::new(maze);
    let mut first_moves = FxHashMap::<(usize, usize), usize>::default();
    for leg in route.legs() {
        let Some(walker) = replay.walker_at(leg.from()) else { continue };
        for &direction in leg.moves() {
            meter.tick(32)?;
            meter.reserve(128)?;
            let from = replay.places[walker];
            let number = first_moves.len();
            let to = maze.beside(from, direction);
            first_moves.entry((to, to)).or_insert(number);
            first_moves.entry((from.min(to), from.max(to))).or_insert(number);
            // The search made this route, so every move is legal.
            _ = replay.make_move(walker, direction);
        }
    }
    let mut crossed = Vec::new();
    for obstacle in obstacles {
        meter.tick(4 * (obstacle.cells.len() + obstacle.edges.len()))?;
        let steps = obstacle.cells.iter().map(|&cell| (cell, cell)).chain(obstacle.edges.iter().copied());
        let first = steps.filter_map(|step| Some((first_moves.get(&step)?, step.0))).min();
        crossed.extend(first.map(|(_, cell)| ObstacleCrossing { obstacle, at: maze.position(cell) }));
    }
    Ok(crossed)
}

fn blocking_alone<'a>(
    maze: &Maze,
    crossed: &[ObstacleCrossing<'a>],
    meter: &mut Meter,
) -> Metered<Vec<ObstacleCrossing<'a>>> {
    let mut blocking = Vec::new();
    for &crossing in crossed {
        if !is_beatable_among(maze, std::slice::from_ref(crossing.obstacle), meter)? {
            blocking.push(crossing);
        }
    }
    Ok(blocking)
}
