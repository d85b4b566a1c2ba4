//! The steps of a check, the cheapest and most telling first.

use super::dead_ends::{DeadEnd, DeadEndSearch};
use super::finding::{Code, Finding};
use super::report::Report;
use super::softlock::{self, Softlock};
use super::spheres::{self, Spheres};
use super::{cause, warnings};
use crate::budget::{Budget, Meter, Metered, StopReason};
use crate::maze::{Goal, Maze, Outcome, Route, order};
use crate::planner::Choice;
use crate::solve::{Solvable, Solver};
use crate::translate::{Paths, Playthrough, Translation};

/// Examines a level. The search for softlocks is exhaustive, and exponential in the doors that spend keys.
///
/// ```
/// use keydoor::{Budget, Code, Kind};
///
/// let mut maze = keydoor::parse(".A@aA1")?;
/// maze.spend(Kind::from_letter('a').unwrap());
/// let report = keydoor::check(&maze, &mut Budget::new());
/// assert_eq!(report.is_beatable(), Some(true));
/// assert_eq!(report.findings()[0].code(), Code::Softlock);
/// assert_eq!(report.softlock().unwrap().route().to_string(), "0,2 RLL");
/// # Ok::<(), keydoor::ParseError>(())
/// ```
pub fn check(maze: &Maze, budget: &mut Budget) -> Report {
    let meter = &mut Meter::new(budget);
    let mut report = Report::default();
    let is_done = examine(maze, &mut report, meter).is_ok();
    report.is_complete = is_done && !matches!(report.par, Some(Outcome::Stopped(_)));
    order::sort_by_key(&mut report.findings, |finding| (finding.code(), finding.at()));
    report
}

pub(super) fn examine(maze: &Maze, report: &mut Report, meter: &mut Meter) -> Metered<()> {
    let spheres = Spheres::of(maze, meter)?;
    let decided = decide_beatable(maze, &spheres, report, meter);
    let warned = decided
        .as_ref()
        .map_err(|&reason| reason)
        .and_then(|_| warnings::find(maze, &spheres, &mut report.findings, meter));
    report.spheres = spheres.into_list(meter);
    match decided? {
        Some(solvable) => warned.and(find_softlock_and_par(&solvable, report, meter)),
        None => {
            find_par(maze, None, report, meter);
            warned
        }
    }
}

/// Returns the level's task if there may be a softlock.
fn decide_beatable<'a>(
    maze: &'a Maze,
    spheres: &Spheres,
    report: &mut Report,
    meter: &mut Meter,
) -> Metered<Option<Solvable<'a>>> {
    let mut is_beatable = spheres.meet_goal(maze);
    let mut solvable = None;
    if is_beatable && !spheres::are_exact(maze) {
        solvable = Solvable::of(maze, meter)?;
        is_beatable = solvable.is_some();
    }
    report.is_beatable = Some(is_beatable);
    report.has_softlock = solvable.is_none().then_some(false);
    if !is_beatable {
        let cause = meter.scoped(|meter| cause::of(maze, spheres, meter));
        let (at, words) = cause.unwrap_or_else(|_: StopReason| (None, "no play meets the goal".into()));
        report.findings.push(Finding::new(Code::Unbeatable, at, words));
    }
    Ok(solvable)
}

/// The verdict comes first, then any way in, then par, and last the shortest way in. Each survives a stop in the next.
fn find_softlock_and_par(solvable: &Solvable, report: &mut Report, meter: &mut Meter) -> Metered<()> {
    let translation = &solvable.translation;
    let maze = translation.grid.maze;
    let searched =
        DeadEndSearch::new(&translation.task, meter).and_then(|search| Ok((search.any(meter)?, search)));
    report.has_softlock = searched.as_ref().ok().map(|(dead_end, _)| dead_end.is_some());
    let mut described = Ok(DeadEnd::default());
    if let Ok((Some((state, choices)), search)) = &searched {
        described = search.describe(state, meter);
        report.softlock = if maze.starts_outside() {
            // The moves of a walker who starts outside are not counted.
            described.as_ref().ok().map(|dead_end| Softlock::new(maze, Route::default(), true, dead_end))
        } else {
            way_in(translation, search, choices, false, meter).ok().flatten()
        };
    }
    find_par(maze, Some(solvable), report, meter);
    let (Some((_, choices)), search) = searched? else { return Ok(()) };
    let ending = match maze.starts_outside() {
        true => described.as_ref().map(drop).map_err(|&reason| reason),
        false => shorten(translation, &search, &choices, &mut report.softlock, meter),
    };
    let stopped = "the search for the shortest way in was stopped";
    let (at, message) = match &report.softlock {
        Some(softlock) if softlock.is_shortest() => (softlock.at, softlock.message.clone()),
        Some(softlock) => (softlock.at, format!("{}; {stopped}", softlock.message)),
        None => (None, format!("{}; {stopped}", softlock::summary(maze, &described.unwrap_or_default()))),
    };
    report.findings.push(Finding::new(Code::Softlock, at, message));
    ending
}

fn find_par(maze: &Maze, solvable: Option<&Solvable>, report: &mut Report, meter: &mut Meter) {
    if report.is_beatable == Some(true) && maze.goal() != Goal::Loot {
        let mut solver = Solver::new(maze);
        solver.solvable = solvable;
        report.par = Some(solver.solve(meter));
    }
}

/// The way into a softlock that the choices make. With `may_cut`, it ends as soon as the goal is lost.
pub(super) fn way_in<'a>(
    translation: &'a Translation<'a>,
    search: &DeadEndSearch<'a>,
    choices: &[Choice],
    may_cut: bool,
    meter: &mut Meter,
) -> Metered<Option<Softlock>> {
    meter.scoped(|meter| {
        let mut play = Playthrough::new(translation, meter)?;
        if !search.play(choices, may_cut, &mut play, meter)? {
            return Ok(None);
        }
        let dead_end = search.describe(&play.state, meter)?;
        Ok(Some(Softlock::new(translation.grid.maze, play.route, false, &dead_end)))
    })
}

/// Keeps in `best` the shortest way in found so far.
pub(super) fn shorten<'a>(
    translation: &'a Translation<'a>,
    search: &DeadEndSearch<'a>,
    choices: &[Choice],
    best: &mut Option<Softlock>,
    meter: &mut Meter,
) -> Metered<()> {
    *best = way_in(translation, search, choices, true, meter)?.or(best.take());
    let mut paths = Paths::new(translation, meter)?;
    let (hops, dead_end) = search.shortest(&paths.measure(meter)?, meter)?;
    *best = Some(Softlock::new(translation.grid.maze, paths.route(&hops, meter)?, true, &dead_end));
    Ok(())
}
