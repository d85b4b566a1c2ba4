//! A check's verdicts without routes or causes, for trying another reading of a level.

use super::dead_ends::DeadEndSearch;
use super::report::Report;
use super::softlock;
use super::spheres::{self, Spheres};
use crate::budget::{Meter, Metered};
use crate::maze::{Direction, Goal, Maze, Outcome, Position};
use crate::solve::{Solvable, Solver};

pub fn is_beatable(maze: &Maze, meter: &mut Meter) -> Metered<bool> {
    meter.scoped(|meter| {
        Ok(Spheres::of(maze, meter)?.meet_goal(maze)
            && (spheres::are_exact(maze) || Solvable::of(maze, meter)?.is_some()))
    })
}

/// Whether a maze's verdicts and par are those of a report on another, as far as that has them.
pub fn agrees(maze: &Maze, report: &Report, meter: &mut Meter) -> Metered<bool> {
    let is_in_reach =
        meter.scoped(|meter| Spheres::of(maze, meter).map(|spheres| spheres.meet_goal(maze)))?;
    let is_exact = spheres::are_exact(maze);
    let solvable = if is_in_reach && !is_exact { Solvable::of(maze, meter)? } else { None };
    let is_beatable = is_in_reach && (is_exact || solvable.is_some());
    if !is_beatable || report.is_beatable() != Some(true) {
        return Ok(report.is_beatable() == Some(is_beatable));
    }
    if let Some(par) = report.par().and_then(Outcome::answer).filter(|_| maze.goal() != Goal::Loot) {
        let mut solver = Solver::new(maze);
        solver.solvable = solvable.as_ref();
        solver.wants_route = false;
        match solver.solve(meter) {
            Outcome::Stopped(stopped) => return Err(stopped.reason),
            outcome if outcome.answer() != Some(par) => return Ok(false),
            _ => {}
        }
    }
    Ok(match (report.has_softlock(), &solvable) {
        (None, _) => true,
        (Some(has_softlock), None) => !has_softlock,
        (Some(has_softlock), Some(solvable)) => {
            has_softlock == DeadEndSearch::new(solvable.decision_task(), meter)?.any(meter)?.is_some()
        }
    })
}

/// Whether any of some cells lies in a sphere, or beside one.
pub fn is_near(maze: &Maze, cells: &[usize], meter: &mut Meter) -> Metered<bool> {
    let spheres = Spheres::of(maze, meter)?;
    meter.tick(4 * cells.len())?;
    Ok(cells.iter().any(|&cell| {
        spheres.reach(cell) || Direction::ALL.iter().any(|&side| spheres.reach(maze.beside(cell, side)))
    }))
}

/// Where and how a level fails, given that all that its goal needs lies in some sphere.
pub fn fault(
    maze: &Maze,
    seeks_softlock: bool,
    meter: &mut Meter,
) -> Metered<Option<(Option<Position>, String)>> {
    if spheres::are_exact(maze) {
        return Ok(None);
    }
    let Some(solvable) = Solvable::of(maze, meter)? else {
        let (at, cause) = super::lost_play::cause(maze, meter).unwrap_or((None, "the keys run out".into()));
        return Ok(Some((at, format!("the level cannot be beaten: {cause}"))));
    };
    if !seeks_softlock {
        return Ok(None);
    }
    let search = DeadEndSearch::new(solvable.decision_task(), meter)?;
    let Some(witness) = search.any(meter)? else { return Ok(None) };
    let dead_end = search.describe(&witness.state, meter).unwrap_or_default();
    Ok(Some((
        dead_end.paid.first().map(|gate| maze.position(gate.place)),
        softlock::summary(maze, &dead_end),
    )))
}
