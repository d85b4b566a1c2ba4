//! A page as one HTML file, in which `player.js` walks the route.

use super::buffer::Buffer;
use super::svg;
use crate::budget::{Meter, Metered};
use crate::maze::{Action, Event, Kind, KindSet, Maze};
use crate::render::page::Page;
use crate::render::page::trail::{self, Lane};
use crate::render::scene::Scene;
use crate::render::story::Stretch;
use crate::render::{colour, escape};

pub fn file(scene: &Scene, page: &Page, meter: &mut Meter) -> Metered<Vec<u8>> {
    let mut out = Buffer::new(meter);
    // One pass, so that nothing in a user's text is taken for a placeholder.
    for piece in include_str!("player.html").split("@@") {
        match piece {
            "title" => {
                out.push(&escape::markup(if scene.title.is_empty() { &scene.headline } else { &scene.title }))
            }
            "picture" => svg::write(&mut out, scene, page),
            "walk" => write_walk(&mut out, scene, page),
            "player" => out.push(include_str!("player.js")),
            _ => out.push(piece),
        }?;
    }
    Ok(out.bytes)
}

/// The `Walk` that `player.js` declares. It grows with the route, so no tree of JSON values is built.
pub(super) fn write_walk(out: &mut Buffer, scene: &Scene, page: &Page) -> Metered<()> {
    let maze = scene.maze;
    let moves = if page.is_animated { scene.story.moves } else { 0 };
    let stretches = if page.is_animated { &*scene.story.stretches } else { &[] };
    let cell = page.cell_size;
    let radius = page.icon_size.max(12.0) * 0.38;
    write!(out, r#"{{"moves":{moves},"cell":{cell},"radius":{radius},"walkers":["#)?;
    write_list(out, maze.starts.iter().enumerate(), |out, (walker, &start)| {
        let start = point(maze, page, start);
        let colour = colour::of_walker(walker, maze.starts.len());
        write!(out, r#"{{"start":{start},"colour":"{colour}"}}"#)
    })?;
    out.push(r#"],"stretches":["#)?;
    write_list(out, stretches, |out, stretch| write_stretch(out, scene, page, stretch))?;
    out.push(r#"],"keys":["#)?;
    write_key_changes(out, maze, &scene.story.events)?;
    out.push(r#"],"switches":["#)?;
    write_switch_changes(out, maze, &scene.story.events)?;
    out.push("]}")
}

fn write_stretch(out: &mut Buffer, scene: &Scene, page: &Page, stretch: &Stretch) -> Metered<()> {
    let maze = scene.maze;
    let Stretch { walker, first_move, colour, .. } = stretch;
    let start = point(maze, page, stretch.start);
    write!(out, r#"{{"walker":{walker},"first":{first_move},"start":{start},"moves":""#)?;
    for step in &stretch.steps {
        write!(out, "{}", step.direction)?;
    }
    out.push(r#"","jumps":{"#)?;
    let steps = stretch.cells().zip(&stretch.steps).enumerate();
    let jumps = steps.filter(|(_, (from, step))| maze.beside(*from, step.direction) != step.to());
    write_list(out, jumps, |out, (index, (_, step))| {
        write!(out, r#""{index}":{}"#, point(maze, page, step.to()))
    })?;
    let Lane { offset, width } = trail::lane(page, scene, stretch);
    let words = escape::script_string(&stretch.sentence);
    write!(out, r#"}},"colour":"{colour}","offset":{offset},"width":{width},"words":{words}}}"#)
}

/// `[move, kind, change]` for the keys held from the start, and for each that is taken, spent or dropped.
fn write_key_changes(out: &mut Buffer, maze: &Maze, events: &[Event]) -> Metered<()> {
    let counts = maze.held_counts();
    let held = KindSet::ALL.iter().map(|kind| (0, kind, i64::from(counts[kind.index()])));
    let changes = events.iter().filter_map(|event| match event.action {
        Action::KeyTaken(kind) => Some((event.moves, kind, 1)),
        Action::KeysSpent(kind) | Action::KeysDropped(kind) => {
            Some((event.moves, kind, -i64::from(event.keys)))
        }
        _ => None,
    });
    write_changes(out, maze, held.filter(|&(.., count)| count > 0).chain(changes))
}

/// The same for the kinds that are set on and off.
fn write_switch_changes(out: &mut Buffer, maze: &Maze, events: &[Event]) -> Metered<()> {
    let changes = events.iter().filter_map(|event| match event.action {
        Action::SwitchFired(kind) => Some((event.moves, kind, 1)),
        Action::SwitchedOff(kind) => Some((event.moves, kind, -1)),
        _ => None,
    });
    write_changes(out, maze, changes)
}

fn write_changes(
    out: &mut Buffer,
    maze: &Maze,
    changes: impl Iterator<Item = (u64, Kind, i64)>,
) -> Metered<()> {
    write_list(out, changes, |out, (moves, kind, change)| {
        write!(out, "[{moves},{},{change}]", escape::script_string(&maze.kind_name(kind)))
    })
}

pub(super) fn write_list<T>(
    out: &mut Buffer,
    items: impl IntoIterator<Item = T>,
    mut write_item: impl FnMut(&mut Buffer, T) -> Metered<()>,
) -> Metered<()> {
    for (index, item) in items.into_iter().enumerate() {
        out.push(if index == 0 { "" } else { "," })?;
        write_item(out, item)?;
    }
    Ok(())
}

fn point(maze: &Maze, page: &Page, cell: usize) -> String {
    let (x, y) = page.centre(maze, page.grids[0].corner, cell);
    format!("[{x},{y}]")
}
