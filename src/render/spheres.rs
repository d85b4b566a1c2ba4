//! The view of spheres: the order in which a maze opens, and what keeps the goal out of reach.

use super::escape::printable;
use super::icon::Icon;
use super::marks::MarkRole;
use super::scene::{self, FIRST_SHADE, OUT_OF_REACH, Ramp, Scene, TextLine, WALL};
use crate::budget::{Meter, Metered};
use crate::check::spheres::Spheres;
use crate::check::{Sphere, cause, words};
use crate::maze::{Goal, KindSet, Maze, Outcome, Solution};
use crate::message;
use crate::message::Message;

const MOST_SHADES: usize = 64;

pub fn show(scene: &mut Scene, outcome: &Outcome, meter: &mut Meter) -> Metered<()> {
    meter.scoped(|meter| {
        let maze = scene.maze;
        let spheres = Spheres::of(maze, meter)?;
        meter.tick(maze.codes.len())?;
        shade(scene, &spheres);
        let misses_treasure = maze.goal() == Goal::Loot && mark_missed_treasures(scene, outcome);
        if *outcome == Outcome::Impossible || (misses_treasure && !spheres.meet_goal(maze)) {
            // The verdict is proven already, so a search for its cause that is stopped costs only the detail.
            match meter.scoped(|meter| cause::of(maze, &spheres, meter)) {
                Ok((_, cause)) => scene.add_sentence(&cause),
                Err(_) => scene.add_sentence(&message!("no-play")),
            }
            scene.highlight(spheres.shut, None, meter)?;
        }
        Ok(())
    })
}

fn shade(scene: &mut Scene, spheres: &Spheres) {
    let shades = spheres.list.len().min(MOST_SHADES);
    let meaning = "spheres-legend";
    scene.add_ramp(shades, Ramp { fills_per_shade: 1, meaning, digit_meaning: meaning });
    let shade = |sphere: usize| FIRST_SHADE + (sphere * shades / spheres.list.len()) as u8;
    for (cell, fill) in scene.panels[0].fills.iter_mut().enumerate() {
        if *fill != WALL {
            *fill = spheres.number(cell).map_or(OUT_OF_REACH, shade);
        }
    }
    let line = |(number, sphere): (usize, &Sphere)| TextLine {
        swatch: Some(scene.palette[usize::from(shade(number))]),
        number: None,
        text: printable(&scene.say(&describe(scene.maze, number, sphere))),
    };
    scene.lines = scene::abridged(spheres.list.iter().enumerate().map(line), scene.locale);
}

fn describe(maze: &Maze, number: usize, sphere: &Sphere) -> Message {
    let kinds: KindSet = sphere.keys().iter().map(|key| key.0).collect();
    let cells = message!("cells", count = sphere.cells());
    let keys = match kinds.iter().next() {
        None => return message!("sphere", number, cells),
        Some(kind) if kinds.len() == 1 => words::key(maze, kind),
        Some(_) => message!("several-keys", kinds = words::kinds(maze, kinds)),
    };
    message!("sphere-with-keys", number, cells, keys)
}

/// Tells whether there are any.
fn mark_missed_treasures(scene: &mut Scene, outcome: &Outcome) -> bool {
    let maze = scene.maze;
    let taken = outcome.best().map_or(&[][..], Solution::treasures);
    let missed = scene.marks.add_icon(Icon::missed_treasure(scene.locale));
    let mut has_missed = false;
    for mark in &mut scene.marks.list {
        if mark.role == MarkRole::Treasure && taken.binary_search(&maze.position(mark.place.cell())).is_err()
        {
            mark.icon = missed;
            has_missed = true;
        }
    }
    has_missed
}
