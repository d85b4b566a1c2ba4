//! How reports and pictures name things.

use crate::maze::{Kind, Maze};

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

pub fn switch(maze: &Maze, kind: Kind) -> String {
    format!("the switch of {}", door(maze, kind))
}

/// "1 move", or "2 moves".
#[cfg(any(feature = "editors", feature = "pictures"))]
pub fn count(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// "a", "a and b", or "a, b and c"; past six, the rest are counted.
pub fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    let mut items = items.into_iter();
    let mut names: Vec<String> = items.by_ref().take(6).map(|item| item.to_string()).collect();
    names.extend(Some(items.count()).filter(|&more| more > 0).map(|more| format!("{more} more")));
    match names.pop() {
        Some(last) if !names.is_empty() => format!("{} and {last}", names.join(", ")),
        last => last.unwrap_or_default(),
    }
}
