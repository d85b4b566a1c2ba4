//! How reports and pictures name things.

use crate::maze::{Kind, KindSet, Lock, Maze};
use crate::message;
use crate::message::Message;

/// The name of the kind of the keys and doors for which a level names none.
pub const UNNAMED: &str = "key";

/// "key a", or "the key".
pub fn key(maze: &Maze, kind: Kind) -> Message {
    keys(maze, kind, 1)
}

/// The "A" of "door A", or the "gold" of "door gold".
pub fn door_name(maze: &Maze, kind: Kind) -> Option<String> {
    match &*maze.kind_name(kind) {
        UNNAMED => None,
        letter if letter.len() == 1 => Some(letter.to_ascii_uppercase()),
        name => Some(name.into()),
    }
}

/// "door A", "door gold", or "the locked door".
pub fn door(maze: &Maze, kind: Kind) -> Message {
    door_name(maze, kind).map_or_else(|| message!("the-door"), |name| message!("door-named", name))
}

/// "key a", "the key", "3 keys of kind a", or "3 keys".
pub fn keys(maze: &Maze, kind: Kind, count: u32) -> Message {
    match &*maze.kind_name(kind) {
        UNNAMED => message!("the-keys", count),
        name => message!("keys-named", name, count),
    }
}

/// The door that has a lock: as [`door`], or "the door for a and b".
pub fn lock(maze: &Maze, lock: &Lock) -> Message {
    match lock.kinds().len() {
        0 | 1 => door(maze, lock.first_kind()),
        _ => message!("door-for", kinds = kinds(maze, lock.kinds())),
    }
}

/// "a and b".
pub fn kinds(maze: &Maze, kinds: KindSet) -> Message {
    Message::list(kinds.iter().map(|kind| maze.kind_name(kind)))
}

/// "the switch of door A"; or "switch s2" for a numbered one, whose door may have another name.
pub fn switch(maze: &Maze, kind: Kind) -> Message {
    match &*maze.kind_name(kind) {
        name if name.strip_prefix('s').is_some_and(|number| number.parse::<u32>().is_ok()) => {
            message!("switch-named", name)
        }
        _ => message!("switch-of", door = door(maze, kind)),
    }
}

/// "key a at [0, 1]".
pub fn at(thing: impl Into<Message>, maze: &Maze, cell: usize) -> Message {
    message!("thing-at", thing, place = maze.place(cell).to_string())
}

/// "1 move", or "2 moves", for what is said in English alone.
pub fn count(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// [`Message::list`] in English.
pub fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    Message::list(items.into_iter().map(|item| item.to_string())).to_string()
}
