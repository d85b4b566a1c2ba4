//! A scene for the page's canvas.

use crate::budget::{Budget, Meter};
use crate::check::Softlock;
use crate::maze::{Maze, Outcome, Route};
use crate::message::Locale;
use crate::render::error::DrawError;
use crate::render::{Picture, View};

/// What is drawn on a maze.
#[derive(Clone, Copy, Debug)]
pub enum DrawingSubject<'a> {
    /// The result of solving it.
    Outcome(&'a Outcome, View),
    /// A way to get stuck.
    Softlock(&'a Softlock),
    /// Legal moves, which need not meet the goal.
    Walk(&'a Route),
}

/// The JSON of the `Drawing` that `web/src/board/drawing.ts` declares.
///
/// # Errors
/// In words, if the maze is too large or the budget stops the drawing.
pub fn drawing(
    maze: &Maze,
    subject: DrawingSubject,
    locale: Locale,
    budget: &mut Budget,
) -> Result<String, String> {
    let json = draw(maze, subject, locale, &mut Meter::new(budget)).map_err(|error| error.to_string())?;
    Ok(String::from_utf8(json).expect("JSON is UTF-8"))
}

fn draw(
    maze: &Maze,
    subject: DrawingSubject,
    locale: Locale,
    meter: &mut Meter,
) -> Result<Vec<u8>, DrawError> {
    let picture = match subject {
        DrawingSubject::Outcome(outcome, view) => Picture::new_within(maze, outcome, view, locale, meter)?,
        DrawingSubject::Softlock(softlock) => {
            Picture::of_softlock_within(maze, &softlock.into(), locale, meter)?
        }
        DrawingSubject::Walk(route) => Picture::of_walk_within(maze, route, locale, meter)?,
    };
    Ok(picture.into_json(meter)?)
}
