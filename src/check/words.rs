//! How reports and pictures name things.

use crate::maze::{Kind, Lock, Maze};

/// The name of the kind of the keys and doors for which a level names none.
pub const UNNAMED: &str = "key";

/// "key a", or "the key".
pub fn key(maze: &Maze, kind: Kind) -> String {
    match &*maze.kind_name(kind) {
        UNNAMED => "the key".into(),
        name => format!("key {name}"),
    }
}

/// "door A", "door gold", or "the locked door".
pub fn door(maze: &Maze, kind: Kind) -> String {
    match &*maze.kind_name(kind) {
        UNNAMED => "the locked door".into(),
        letter if letter.len() == 1 => format!("door {}", letter.to_ascii_uppercase()),
        name => format!("door {name}"),
    }
}

/// "key a", "the key", "3 keys of kind a", or "3 keys".
pub fn keys(maze: &Maze, kind: Kind, count: u32) -> String {
    match (&*maze.kind_name(kind), count) {
        (_, 1) => key(maze, kind),
        (UNNAMED, _) => format!("{count} keys"),
        (name, _) => format!("{count} keys of kind {name}"),
    }
}

/// The door that has a lock: as [`door`], or "the door for a and b".
pub fn lock(maze: &Maze, lock: &Lock) -> String {
    match lock.kinds().len() {
        0 | 1 => door(maze, lock.first_kind()),
        _ => format!("the door for {}", list(lock.kinds().iter().map(|kind| maze.kind_name(kind)))),
    }
}

/// "the switch of door A"; or "switch s2" for a numbered one, whose door may have another name.
pub fn switch(maze: &Maze, kind: Kind) -> String {
    match &*maze.kind_name(kind) {
        name if name.strip_prefix('s').is_some_and(|number| number.parse::<u32>().is_ok()) => {
            format!("switch {name}")
        }
        _ => format!("the switch of {}", door(maze, kind)),
    }
}

/// "1 move", or "2 moves".
pub fn count(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// "a", "a and b", or "a, b and c"; past six, the rest are counted.
pub fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    let mut names = Vec::new();
    let mut more = 0;
    for item in items {
        if names.len() < 6 {
            names.push(item.to_string());
        } else {
            more += 1;
        }
    }
    joined(names, more)
}

fn joined(mut names: Vec<String>, more: usize) -> String {
    if more > 0 {
        names.push(format!("{more} more"));
    }
    match names.pop() {
        Some(last) if !names.is_empty() => format!("{} and {last}", names.join(", ")),
        last => last.unwrap_or_default(),
    }
}
