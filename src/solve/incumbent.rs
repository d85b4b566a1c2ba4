//! The best route so far, which outlives a search that is stopped.

use crate::budget::Meter;
use crate::maze::{Maze, Route};

pub struct Incumbent {
    route: Option<Route>,
    /// If not, an engine that has proven the answer need not write its route out.
    pub wants_route: bool,
}

impl Incumbent {
    pub fn new(wants_route: bool) -> Self {
        Self { route: None, wants_route }
    }

    pub fn offer(&mut self, route: Route, meter: &mut Meter) {
        if route.moves() < self.moves() {
            meter.lower_best(route.moves());
            self.route = Some(route);
        }
    }

    /// `u64::MAX` while there is none.
    pub fn moves(&self) -> u64 {
        self.route.as_ref().map_or(u64::MAX, Route::moves)
    }

    pub fn take(&mut self) -> Option<Route> {
        self.route.take()
    }
}

/// Whether one pass over the cells takes too long to be made after a stop.
pub fn is_huge(maze: &Maze) -> bool {
    maze.codes.len() > 1 << 22
}
