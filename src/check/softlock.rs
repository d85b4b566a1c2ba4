//! A way to get stuck, and what went wrong on it.

use super::{Code, Finding, words};
use crate::maze::{Action, Cell, Goal, Maze, Position, Route, Walk};
use crate::solve::general::Trap;

/// A shortest play after which the goal can no longer be met.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Softlock {
    route: Route,
    pub(crate) at: Option<Position>,
    pub(crate) shut_doors: Vec<Position>,
    pub(crate) message: String,
}

impl Softlock {
    pub(super) fn new(maze: &Maze, Trap { route, paid_doors, shut_doors }: Trap) -> Self {
        let (route, mut walk, mut last) = (route.unwrap_or_default(), Walk::new(maze), None);
        // The search made this route, so every move is legal.
        let _ = walk.follow(&route, |walk, walker| last = Some(maze.position(walk.places[walker])));
        let ends_with = |wanted: fn(Action) -> bool| {
            walk.events.iter().any(|event| event.moves == walk.moves && wanted(event.action))
        };
        let has_spent = ends_with(|action| matches!(action, Action::KeysSpent(_)));
        let mistake = match last {
            None if paid_doors.is_empty() => "play can go wrong for good".into(),
            None => format!("with keys spent on {}, play can go wrong for good", doors_at(&paid_doors)),
            Some(at) if has_spent => format!("key spent on the door at {at}"),
            Some(at) if ends_with(|action| action == Action::Teleported) => {
                format!("no way back after the teleporter to {at}")
            }
            Some(at) if matches!(maze.get(at), Some(Cell::OneWay(_))) => {
                format!("no way back after the one-way cell at {at}")
            }
            Some(at) => format!("no way back after the step to {at}"),
        };
        let loss = match (shut_doors.len(), maze.goal()) {
            (1.., _) => format!("{} can never be opened", doors_at(&shut_doors)),
            (_, Goal::Escape) => "the exit can no longer be reached".into(),
            (_, Goal::Collect) => "a key can no longer be reached".into(),
            (_, Goal::Loot) => "a treasure can no longer be reached".into(),
        };
        Self { route, at: last, shut_doors, message: format!("{mistake}; {loss}") }
    }

    /// The moves. There are none if the walker starts outside, where moves are not counted.
    pub fn route(&self) -> &Route {
        &self.route
    }

    pub(super) fn finding(&self) -> Finding {
        Finding::new(Code::Softlock, self.at, self.message.clone())
    }
}

fn doors_at(places: &[Position]) -> String {
    format!("the door{} at {}", if places.len() == 1 { "" } else { "s" }, words::list(places))
}
