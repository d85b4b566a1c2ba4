//! A check's verdicts without par, routes or causes, for trying another reading of a level.

use super::dead_ends::DeadEndSearch;
use super::softlock;
use super::spheres::{self, Spheres};
use crate::budget::{Meter, Metered};
use crate::maze::{Maze, Position};
use crate::solve::Solvable;

pub fn is_beatable(maze: &Maze, meter: &mut Meter) -> Metered<bool> {
    meter.scoped(|meter| {
        Ok(Spheres::of(maze, meter)?.meet_goal(maze)
            && (spheres::are_exact(maze) || Solvable::of(maze, meter)?.is_some()))
    })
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
    let search = DeadEndSearch::new(&solvable.translation.task, meter)?;
    let Some((state, _)) = search.any(meter)? else { return Ok(None) };
    let dead_end = search.describe(&state, meter).unwrap_or_default();
    Ok(Some((
        dead_end.paid.first().map(|gate| maze.position(gate.place)),
        softlock::summary(maze, &dead_end),
    )))
}
