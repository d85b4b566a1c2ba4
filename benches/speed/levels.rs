//! Levels of 256 x 256 cells with 16 doors, which spend their keys.

use keydoor::{Cell, Direction, Kind, Maze, MazeBuilder, Style};

use crate::families;

const SIDE: usize = 256;
const DOORS: usize = 16;

fn small_key() -> Kind {
    Kind::new(0).unwrap()
}

/// A generated dungeon in which any key fits any door.
pub fn rooms() -> Maze {
    let text = families::text(families::escape(1, SIDE, Style::Rooms, DOORS).loops(8));
    let one_kind = text.replace(char::is_lowercase, "a").replace(char::is_uppercase, "A");
    let mut maze = keydoor::parse(one_kind).unwrap();
    maze.spend(small_key());
    maze
}

/// Floor, below two rows of wall in which closets can be cut.
fn floor() -> MazeBuilder {
    let mut builder = MazeBuilder::new(SIDE, SIDE);
    for column in 0..SIDE {
        builder.set((0, column), Cell::Wall).set((1, column), Cell::Wall);
    }
    builder.spend(small_key());
    builder
}

/// Cellars in a row, each with a key and a locked closet; the last closet holds the exit.
/// Two of the ways between them are drops with no return.
pub fn cellars() -> Maze {
    let mut builder = floor();
    for index in 0..DOORS {
        let left = 16 * index;
        let is_drop = index % 6 == 0 && index > 0;
        for row in 0..SIDE {
            builder.set((row, left), Cell::Wall);
        }
        let doorway = if is_drop { Cell::OneWay(Direction::Right) } else { Cell::Floor };
        builder
            .set((10 + index * 53 % 241, left), doorway)
            .set((1, left + 8), Cell::Door(small_key()))
            .set((0, left + 8), if index == DOORS - 1 { Cell::Exit } else { Cell::Treasure })
            .set((10 + index * 89 % 241, left + 5), Cell::Key(small_key()));
    }
    builder.start((128, 8)).build().unwrap()
}

/// The worst case: all keys lie in one hall. `in_a_row` doors guard the exit, and the rest each guard a closet.
pub fn hall(in_a_row: usize, keys: usize) -> Maze {
    hall_builder(in_a_row, keys).build().unwrap()
}

/// Below the hall lies a room, with a kept key's door into it and a one-way cell out of it.
pub fn ledge() -> Maze {
    let mut builder = hall_builder(1, DOORS);
    let kept = Kind::new(1).unwrap();
    for column in 0..SIDE {
        builder.set((SIDE - 3, column), Cell::Wall);
    }
    builder.set((SIDE - 3, 5), Cell::Door(kept)).set((SIDE - 3, 200), Cell::OneWay(Direction::Up));
    builder.set((130, 130), Cell::Key(kept)).build().unwrap()
}

fn hall_builder(in_a_row: usize, keys: usize) -> MazeBuilder {
    let mut builder = floor();
    for index in 0..DOORS {
        if index < keys {
            builder.set((10 + index * 89 % 241, index * index * 37 % 251), Cell::Key(small_key()));
        }
        if index < in_a_row {
            builder.set((0, 1 + index), Cell::Door(small_key()));
        } else {
            builder.set((1, 15 * index), Cell::Door(small_key())).set((0, 15 * index), Cell::Treasure);
        }
    }
    builder.set((0, 0), Cell::Exit).set((1, in_a_row), Cell::Floor).start((128, 128));
    builder
}
