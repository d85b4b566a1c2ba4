//! A page as one HTML file, in which `player.js` walks the route.

use serde_json::{Value, json};

use super::page::Page;
use super::scene::Scene;
use super::story::Stretch;
use super::{colour, svg};
use crate::maze::{Action, Event, kinds_in};

pub fn file(scene: &Scene, page: &Page) -> String {
    let title = svg::escaped(if scene.title.is_empty() { &scene.headline } else { &scene.title });
    // No `<` is left that could end the script element.
    let walk = walk(scene, page).to_string().replace('<', "\\u003c");
    let parts = [
        ("title", title),
        ("picture", svg::file(scene, page)),
        ("walk", walk),
        ("player", include_str!("player.js").into()),
    ];
    // One pass, so that nothing in a user's text is taken for a placeholder.
    let fill = |(index, piece): (usize, &'static str)| {
        parts.iter().find(|part| index % 2 == 1 && part.0 == piece).map_or(piece, |part| &part.1)
    };
    include_str!("player.html").split("@@").enumerate().map(fill).collect()
}

/// The `Walk` that `player.js` declares.
fn walk(scene: &Scene, page: &Page) -> Value {
    let (maze, corner) = (scene.maze, page.grounds[0].corner);
    let point = |cell: usize| page.centre(maze, corner, cell);
    let stretch = |stretch: &Stretch| {
        let ((offset, width), steps) = (page.lane(scene, stretch), stretch.cells().zip(&stretch.steps));
        let jumps = steps.enumerate().filter(|(_, (from, step))| maze.beside(*from, step.0) != step.1);
        json!({
            "walker": stretch.walker,
            "first": stretch.first_move,
            "start": point(stretch.start),
            "moves": stretch.steps.iter().map(|step| step.0.letter()).collect::<String>(),
            "jumps": Value::Object(jumps.map(|(index, (_, step))| (index.to_string(), json!(point(step.1)))).collect()),
            "colour": stretch.colour.to_string(),
            "offset": offset,
            "width": width,
            "words": stretch.words,
        })
    };
    let change = |event: &Event| match event.action {
        Action::KeyTaken(kind) => Some(json!([event.moves, maze.kind_name(kind), 1])),
        Action::KeysSpent(kind) => {
            Some(json!([event.moves, maze.kind_name(kind), -i64::from(maze.door(maze.cell(event.at)).needs)]))
        }
        _ => None,
    };
    let counts = maze.held_counts();
    let held = kinds_in(u64::MAX)
        .filter(|kind| counts[kind.index()] > 0)
        .map(|kind| json!([0, maze.kind_name(kind), counts[kind.index()]]));
    let walker = |(index, &cell): (usize, &usize)| json!({"start": point(cell), "colour": colour::of_walker(index, maze.starts.len()).to_string()});
    json!({
        "moves": if page.is_animated { scene.story.moves } else { 0 },
        "cell": page.cell,
        "radius": page.marker.max(12.0) * 0.38,
        "walkers": maze.starts.iter().enumerate().map(walker).collect::<Value>(),
        "stretches": scene.story.stretches.iter().filter(|_| page.is_animated).map(stretch).collect::<Value>(),
        "keys": held.chain(scene.story.events.iter().filter_map(change)).collect::<Value>(),
    })
}
