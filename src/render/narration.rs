//! A result and its route in words.

use crate::message;
use crate::message::Message;

use crate::check::words;
use crate::maze::{
    Action, Cell, Event, Goal, Kind, KindSet, Lock, Maze, Outcome, Position, Solution, SwitchMode,
};
use crate::task::Gate;

/// A sentence counts no more sorts of door than this.
const MOST_DOORS: usize = 64;

pub fn headline(maze: &Maze, outcome: &Outcome) -> Message {
    let found = match (maze.goal(), outcome.best().map(Solution::answer)) {
        (Goal::Loot, best) => {
            message!("treasures-taken", taken = best.unwrap_or(0), count = maze.treasures().count())
        }
        (_, None) => message!("no-route-found"),
        (Goal::Escape, Some(count)) => message!("moves-to-exit", moves = message!("moves", count)),
        (_, Some(count)) => message!("moves-to-collect", moves = message!("moves", count)),
    };
    match outcome {
        Outcome::Solved(_) => found,
        Outcome::Impossible => message!("impossible"),
        Outcome::Stopped(stopped) => {
            message!("not-proven", found, is_loot = maze.goal() == Goal::Loot, bound = stopped.bound())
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
    pub fn sentence(&self, stretch: &Summary, doors: impl Iterator<Item = (u64, Gate<'a>)>) -> Message {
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
        let teleports = stretch.events.iter().any(|event| event.action == Action::Teleported);
        let manner = [
            stretch.turns_back.then(|| message!("back")),
            teleports.then(|| message!("by-teleporter")),
            (!passed.is_empty()).then(|| message!("through", doors = self.doors(&passed))),
        ];
        let moves = message!("moves", count = stretch.moves);
        let goal = self.goal(stretch, last_door);
        let sentence = match manner {
            [None, None, None] => message!("stretch", moves, goal),
            _ => message!(
                "stretch-in-manner",
                moves,
                goal,
                manner = Message::joined(manner.into_iter().flatten(), " ")
            ),
        };
        if self.maze.starts.len() > 1 {
            message!("of-walker", walker = stretch.walker + 1, sentence)
        } else {
            sentence
        }
    }

    fn doors(&self, locks: &[&Lock]) -> Message {
        let name =
            |lock: &&Lock| words::door_name(self.maze, lock.first_kind()).filter(|_| lock.kinds().len() <= 1);
        match locks.iter().map(name).collect::<Option<Vec<_>>>() {
            Some(names) if names.len() > 1 => message!("several-doors", names = Message::list(names)),
            _ => Message::list(locks.iter().map(|lock| words::lock(self.maze, lock))),
        }
    }

    /// All that the last move comes to, and what it drops.
    fn goal(&self, stretch: &Summary, last_door: Option<&Lock>) -> Message {
        let maze = self.maze;
        let mut taken = [0; Kind::COUNT];
        let mut others = Vec::new();
        let mut dropped = Vec::new();
        for event in stretch.events.iter().filter(|event| event.moves == stretch.last_move) {
            match event.action {
                Action::KeyTaken(kind) => taken[kind.index()] += 1,
                Action::KeysDropped(kind) => dropped.push(words::keys(maze, kind, event.keys)),
                Action::SwitchFired(kind) => others.push(self.switch(kind, true)),
                Action::SwitchedOff(kind) => others.push(self.switch(kind, false)),
                Action::ExitReached if maze.goal() == Goal::Escape && event.walker == stretch.walker => {
                    others.push(message!("the-exit"));
                }
                _ => {}
            }
        }
        let kinds: KindSet = KindSet::ALL.iter().filter(|kind| taken[kind.index()] > 0).collect();
        let is_single = |kind: Kind| taken[kind.index()] == 1 && maze.kind_name(kind) != words::UNNAMED;
        let mut found: Vec<Message> = match kinds.len() > 1 && kinds.iter().all(is_single) {
            true => vec![message!("several-keys", kinds = words::kinds(maze, kinds))],
            false => kinds.iter().map(|kind| words::keys(maze, kind, taken[kind.index()])).collect(),
        };
        found.append(&mut others);
        let end = maze.maps.locate(stretch.end);
        if found.is_empty() {
            let place = end.to_string();
            return match last_door {
                Some(lock) => message!("thing-at", thing = words::lock(maze, lock), place),
                None => place.into(),
            };
        }
        let mut found = Message::list(found);
        if let Some(map) = end.map {
            found = message!("in-map", found, map = &map.name);
        }
        if dropped.is_empty() { found } else { message!("dropping", found, dropped = Message::list(dropped)) }
    }

    fn switch(&self, kind: Kind, is_on: bool) -> Message {
        if !self.two_way_kinds.has(kind) {
            return words::switch(self.maze, kind);
        }
        message!("switch-that-sets", name = self.maze.kind_name(kind), is_on)
    }
}
