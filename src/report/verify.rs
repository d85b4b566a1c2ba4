//! Replaying a saved route in a case.

use std::fmt;

use super::saved_route;
use crate::maze::{Goal, Obstacle, RouteError};
use crate::read::load::{Case, FileError};
use crate::read::text::{ParseError, ParseErrorKind, checked_text, printable};

/// The result of [`Case::verify`]. It prints as the number of moves, or as what is wrong with the route.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VerifyReport {
    moves: Result<u64, RouteError>,
    /// What is wrong, if anything.
    fault: String,
}

impl Case {
    /// Replays a saved route: the letters `UDLR`, legs as a [`Route`](crate::Route) prints them, or a report's
    /// JSON. Of a text with a route for each case, it takes this case's. Errors call the text `name`.
    ///
    /// # Errors
    /// If the text holds no route for this maze. An illegal route is a report, and no error.
    pub fn verify(&self, name: &str, saved: impl AsRef<[u8]>) -> Result<VerifyReport, FileError> {
        let maze = self.maze();
        let unsuitable = |words| ParseError::new(ParseErrorKind::Unsuitable, words);
        if maze.starts().len() == 0 && maze.goal() == Goal::Loot {
            let cause = unsuitable("its walker starts outside, so it has no route to replay");
            return Err(FileError::new(&self.file, self.number, cause));
        }
        let fail = |cause| FileError::new(name, self.number, cause);
        let text = checked_text(saved.as_ref()).map_err(fail)?;
        let mut routes = saved_route::read(&text, maze).map_err(fail)?;
        let index = if routes.len() > 1 { self.number - 1 } else { 0 };
        let Some(route) = routes.get_mut(index).and_then(Option::take) else {
            return Err(fail(unsuitable("holds no route for this maze")));
        };
        let moves = maze.replay(&route).map(|_| route.moves());
        let mut fault = moves.as_ref().err().map(ToString::to_string).unwrap_or_default();
        if let Err(RouteError::IllegalMove { from, obstacle, .. }) = moves {
            fault = fault.replace(&from.to_string(), &maze.maps.locate(from).to_string());
            if let Obstacle::Door(kind) = obstacle {
                fault += &format!(" of kind {}", maze.kind_name(kind));
            }
        }
        Ok(VerifyReport { moves, fault })
    }
}

impl VerifyReport {
    /// The length of the route.
    ///
    /// # Errors
    /// If it is illegal, or does not meet the goal.
    pub fn moves(&self) -> Result<u64, &RouteError> {
        self.moves.as_ref().copied()
    }
}

impl fmt::Display for VerifyReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.moves {
            Ok(moves) => write!(f, "{moves}"),
            Err(_) => f.write_str(&printable(&self.fault)),
        }
    }
}
