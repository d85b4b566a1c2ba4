//! What the tests and benchmarks share: mazes in which keys matter, and a plain search to compare with.
#![allow(dead_code, unused_imports, reason = "each test program uses a part")]

mod dungeons;
mod plain;
mod shapes;

pub use dungeons::dungeon;
pub use plain::{Sketch, Square};
pub use shapes::{Shape, Style, rng};
