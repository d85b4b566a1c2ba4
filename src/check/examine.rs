//! The steps of a check, the cheapest and most telling first.

use super::finding::{Code, Finding};
use super::report::Report;
use super::softlock::{self, Softlock};
use super::spheres::Spheres;
use super::{cause, warnings};
use crate::budget::{Budget, Meter, Metered, StopReason};
use crate::maze::{Goal, Maze, Outcome, Route};
use crate::solve::Solver;
use crate::solve::general::{self, Choice, DeadEnd, Softlocks};
use crate::translate::{Translation, features_of};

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
    let is_done = meter.scoped(|meter| examine(maze, &mut report, meter)).is_ok();
    if report.is_beatable == Some(true) && report.par.is_none() {
        find_par(maze, None, &mut report, meter);
    }
    report.is_complete = is_done && !matches!(report.par, Some(Outcome::Stopped(_)));
    report.findings.sort_by_key(|finding| (finding.code(), finding.at()));
    report
}

fn examine(maze: &Maze, report: &mut Report, meter: &mut Meter) -> Metered<()> {
    let Some((translation, choices)) = decide_beatable(maze, report, meter)? else { return Ok(()) };
    let searched = Softlocks::new(&translation, meter).and_then(|own| Ok((own.any_dead_end(meter)?, own)));
    report.has_softlock = searched.as_ref().ok().map(|(dead_end, _)| dead_end.is_some());
    // The verdict must survive a stop in what follows.
    let mut described = Ok(DeadEnd::default());
    if let Ok((Some((state, choices)), softlocks)) = &searched {
        described = softlocks.describe(state, meter);
        report.softlock = if maze.starts_outside() {
            // The moves of a walker who starts outside are not counted.
            described.clone().ok().map(|dead_end| Softlock::new(maze, Route::default(), true, dead_end))
        } else {
            meter.scoped(|meter| way_in(maze, softlocks, choices, false, meter)).ok().flatten()
        };
    }
    find_par(maze, Some((&translation, &choices)), report, meter);
    let (Some((_, choices)), softlocks) = searched? else { return Ok(()) };
    let result = if maze.starts_outside() {
        described.clone().map(drop)
    } else {
        meter.scoped(|meter| shorten(maze, &softlocks, &choices, &mut report.softlock, meter))
    };
    let stopped = "the search for the shortest way in was stopped";
    report.findings.push(match &report.softlock {
        Some(softlock) if softlock.is_shortest() => {
            Finding::new(Code::Softlock, softlock.at, softlock.message.clone())
        }
        Some(softlock) => {
            Finding::new(Code::Softlock, softlock.at, format!("{}; {stopped}", softlock.message))
        }
        None => {
            let summary = softlock::summary(maze, &described.unwrap_or_default());
            Finding::new(Code::Softlock, None, format!("{summary}; {stopped}"))
        }
    });
    result
}

/// Settles all that the spheres tell, and whether the level can be beaten. If there may be a softlock, returns
/// its task and the choices that win it.
fn decide_beatable<'a>(
    maze: &'a Maze,
    report: &mut Report,
    meter: &mut Meter,
) -> Metered<Option<(Translation<'a>, Vec<Choice>)>> {
    let spheres = Spheres::of(maze, meter)?;
    report.spheres.clone_from(&spheres.list);
    let mut is_beatable = spheres.meet_goal(maze);
    let mut translation = None;
    if is_beatable && !features_of(maze).are_harmless() {
        let own = Translation::new(maze, meter)?;
        translation = general::winning_choices(&own.task, meter)?.map(|choices| (own, choices));
        is_beatable = translation.is_some();
    }
    report.is_beatable = Some(is_beatable);
    report.has_softlock = translation.is_none().then_some(false);
    if !is_beatable {
        let cause = meter.scoped(|meter| cause::of(maze, &spheres, meter));
        let (at, words) = cause.unwrap_or_else(|_: StopReason| (None, "no play meets the goal".into()));
        report.findings.push(Finding::new(Code::Unbeatable, at, words));
    }
    warnings::find(maze, &spheres, &mut report.findings, meter)?;
    spheres.free(meter);
    Ok(translation)
}

fn find_par(maze: &Maze, task: Option<(&Translation, &[Choice])>, report: &mut Report, meter: &mut Meter) {
    if maze.goal() != Goal::Loot {
        let mut solver = Solver::new(maze);
        solver.solvable_task = task;
        report.par = Some(solver.solve(meter));
    }
}

/// The way into a softlock that the choices make. With `may_cut`, it ends as soon as the goal is lost.
fn way_in(
    maze: &Maze,
    softlocks: &Softlocks,
    choices: &[Choice],
    may_cut: bool,
    meter: &mut Meter,
) -> Metered<Option<Softlock>> {
    let Some((route, state)) = softlocks.way_in(choices, may_cut, meter)? else { return Ok(None) };
    Ok(Some(Softlock::new(maze, route, false, softlocks.describe(&state, meter)?)))
}

/// Keeps in `best` the shortest way in found so far.
fn shorten(
    maze: &Maze,
    softlocks: &Softlocks,
    choices: &[Choice],
    best: &mut Option<Softlock>,
    meter: &mut Meter,
) -> Metered<()> {
    *best = meter.scoped(|meter| way_in(maze, softlocks, choices, true, meter))?.or(best.take());
    let (route, state) =
        softlocks.shortest(meter)?.expect("some play is the shortest of those to a dead end");
    *best = Some(Softlock::new(maze, route, true, softlocks.describe(&state, meter)?));
    Ok(())
}
