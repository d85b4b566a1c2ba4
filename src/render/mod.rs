//! Pictures. A maze and a result become one `Scene`; the terminal draws that, and the other forms draw its `Page`.

mod animation;
mod colour;
mod font;
mod html;
mod look;
mod page;
mod raster;
mod scene;
mod shape;
mod story;
mod svg;
mod terminal;

use self::page::Page;
use self::scene::Scene;
use crate::check::Softlock;
use crate::maze::{Maze, Outcome};

/// What a [`Picture`] of an outcome shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum View {
    /// The route. Loot and impossible mazes have none, and show their spheres.
    #[default]
    Route,
    /// A small copy of the maze for each set of keys on the route, shaded by distance.
    Layers,
    /// The maze, shaded by the order in which it opens.
    Spheres,
}

/// Why a picture cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PictureError {
    /// It would hold more than 4096 x 4096 cells, or be more than 16384 a side, all its copies together.
    #[error("a picture may show at most 4096 x 4096 cells, and 16384 a side")]
    TooLarge,
    /// The route is not legal in the maze.
    #[error("the route does not belong to this maze")]
    ForeignRoute,
}

/// A drawing of a maze, ready to be written in any form. How it looks may change between releases.
///
/// ```
/// use keydoor::{Picture, View};
///
/// let maze = keydoor::parse("a.@A1")?;
/// let picture = Picture::new(&maze, &keydoor::solve(&maze), View::Route)?;
/// assert!(picture.terminal(None, false).contains("2 moves to key a"));
/// assert!(picture.svg().starts_with("<svg"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Picture<'a>(Scene<'a>);

impl<'a> Picture<'a> {
    /// Shows a maze with the outcome of solving it.
    ///
    /// # Errors
    /// If the maze is too large, or the outcome is another maze's.
    pub fn new(maze: &'a Maze, outcome: &Outcome, view: View) -> Result<Self, PictureError> {
        Scene::of_outcome(maze, outcome, view).map(Self)
    }

    /// Shows a way to get stuck.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn of_softlock(maze: &'a Maze, softlock: &Softlock) -> Result<Self, PictureError> {
        Scene::of_softlock(maze, softlock).map(Self)
    }

    /// Tells before any search whether a maze can be drawn.
    ///
    /// # Errors
    /// [`PictureError::TooLarge`].
    pub fn fits(maze: &Maze) -> Result<(), PictureError> {
        scene::check_size(maze, 1)
    }

    /// Puts a name above the picture.
    #[must_use]
    pub fn titled(mut self, title: &str) -> Self {
        self.0.title = look::tame(title);
        self
    }

    /// Text for a terminal that is `columns` wide, or for a file, with or without ANSI colours.
    pub fn terminal(&self, columns: Option<usize>, has_colour: bool) -> String {
        terminal::draw(&self.0, columns, has_colour)
    }

    /// An SVG file. Its letters are outlines, so it needs no font.
    pub fn svg(&self) -> String {
        svg::file(&self.0, &Page::of(&self.0, false))
    }

    /// A PNG file.
    pub fn png(&self) -> Vec<u8> {
        raster::png(&Page::of(&self.0, false))
    }

    /// A GIF of the walk. A long route skips frames.
    pub fn gif(&self) -> Vec<u8> {
        animation::gif(&self.0, &Page::of(&self.0, true))
    }

    /// A web page that plays the walk, and works offline.
    pub fn html(&self) -> String {
        html::file(&self.0, &Page::of(&self.0, true))
    }
}
