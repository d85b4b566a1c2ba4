//! A result and its route in words.

use super::escape::printable;
use crate::check::words;
use crate::maze::{
    Action, Cell, Event, Goal, Kind, KindSet, Lock, Maze, Outcome, Position, Solution, SwitchMode,
};
use crate::task::Gate;

/// A sentence counts no more sorts of door than this.
const MOST_DOORS: usize = 64;

pub fn headline(maze: &Maze, outcome: &Outcome) -> String {
    let found = match (maze.goal(), outcome.best().map(Solution::answer)) {
        (Goal::Loot, best) => {
            let treasures = maze.treasures().count() as u64;
            format!("{} of {} taken", best.unwrap_or(0), words::count(treasures, "treasure"))
        }
        (_, None) => "no route found".into(),
        (Goal::Escape, Some(moves)) => format!("{} to the exit", words::count(moves, "move")),
        (_, Some(moves)) => format!("{} to collect the keys", words::count(moves, "move")),
    };
    match outcome {
        Outcome::Solved(_) => found,
        Outcome::Impossible => "Impossible".into(),
        Outcome::Stopped(stopped) => {
            let side = if maze.goal() == Goal::Loot { "most" } else { "least" };
            format!("Stopped, not proven: {found}; the best is at {side} {}", stopped.bound())
        }
    }
}

/// What is told of one stretch of a route.
pub struct Summary<'a> {
    pub walker: usize,
    pub moves: u64,
    /// The number of its last move in the whole route.
    pub last_move: u64,
    pub end: Position,
    pub ends_at_pickup: bool,
    pub turns_back: bool,
    pub events: &'a [Event],
}

pub struct Narrator<'a> {
    maze: &'a Maze,
    /// The kinds whose switches do more than open doors for good.
    two_way_kinds: KindSet,
}

impl<'a> Narrator<'a> {
    pub fn new(maze: &'a Maze) -> Self {
        let others = maze.switches.iter().filter(|switch| switch.mode != SwitchMode::On);
        Self { maze, two_way_kinds: maze.shutting_kinds() | others.map(|switch| switch.kind).collect() }
    }

    /// Such as "5 moves back through door A to the exit". `doors` are those entered, each with its move.
    pub fn sentence(&self, stretch: &Summary, doors: impl Iterator<Item = (u64, Gate<'a>)>) -> String {
        let has_several = self.maze.starts.len() > 1;
        let who = if has_several { format!("walker {}: ", stretch.walker + 1) } else { String::new() };
        let moves = words::count(stretch.moves, "move");
        let back = if stretch.turns_back { " back" } else { "" };
        let teleports = stretch.events.iter().any(|event| event.action == Action::Teleported);
        let by = if teleports { " by teleporter" } else { "" };
        let mut passed = Vec::<&Lock>::new();
        let mut last_door = None;
        let ends_in_door =
            !stretch.ends_at_pickup && matches!(self.maze.get(stretch.end), Some(Cell::Door(_)));
        for (moves, gate) in doors {
            if moves == stretch.last_move && ends_in_door {
                last_door = Some(gate.lock);
            } else if passed.len() < MOST_DOORS && passed.iter().all(|lock| lock.kinds() != gate.lock.kinds())
            {
                passed.push(gate.lock);
            }
        }
        printable(&format!(
            "{who}{moves}{back}{by}{} to {}",
            self.doors(&passed),
            self.goal(stretch, last_door)
        ))
    }

    fn doors(&self, locks: &[&Lock]) -> String {
        let names: Vec<String> = locks.iter().map(|lock| words::lock(self.maze, lock)).collect();
        match without_noun(&names, "door ") {
            _ if names.is_empty() => String::new(),
            Some(kinds) => format!(" through doors {kinds}"),
            None => format!(" through {}", words::list(names)),
        }
    }

    /// All that the last move comes to, and what it drops.
    fn goal(&self, stretch: &Summary, last_door: Option<&Lock>) -> String {
        let maze = self.maze;
        let mut taken = [0; Kind::COUNT];
        let mut others = Vec::new();
        let mut dropped = Vec::new();
        for event in stretch.events.iter().filter(|event| event.moves == stretch.last_move) {
            match event.action {
                Action::KeyTaken(kind) => taken[kind.index()] += 1,
                Action::KeysDropped(kind) => dropped.push(words::keys(maze, kind, event.keys)),
                Action::SwitchFired(kind) => others.push(self.switch(kind, "on")),
                Action::SwitchedOff(kind) => others.push(self.switch(kind, "off")),
                Action::ExitReached if maze.goal() == Goal::Escape && event.walker == stretch.walker => {
                    others.push("the exit".into());
                }
                _ => {}
            }
        }
        let kinds = KindSet::ALL.iter().filter(|kind| taken[kind.index()] > 0);
        let keys: Vec<String> = kinds.map(|kind| words::keys(maze, kind, taken[kind.index()])).collect();
        let keys = without_noun(&keys, "key ").map_or(keys, |kinds| vec![format!("keys {kinds}")]);
        let found = words::list(keys.into_iter().chain(others));
        let end = maze.maps.locate(stretch.end);
        let map = end.map.map(|map| format!(" in {}", map.name)).unwrap_or_default();
        match last_door {
            _ if !dropped.is_empty() => format!("{found}{map}, dropping {}", words::list(dropped)),
            _ if !found.is_empty() => found + &map,
            Some(lock) => format!("{} at {end}", words::lock(maze, lock)),
            None => end.to_string(),
        }
    }

    fn switch(&self, kind: Kind, state: &str) -> String {
        if !self.two_way_kinds.has(kind) {
            return words::switch(self.maze, kind);
        }
        format!("a switch that sets {} {state}", self.maze.kind_name(kind))
    }
}

/// "a and b", for several names that all begin with a noun.
fn without_noun(names: &[String], noun: &str) -> Option<String> {
    let rests: Vec<&str> = names.iter().map(|name| name.strip_prefix(noun)).collect::<Option<_>>()?;
    (rests.len() > 1).then(|| words::list(rests))
}
