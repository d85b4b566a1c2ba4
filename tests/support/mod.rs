//! What the tests and benchmarks share: mazes in which keys matter, and a plain search to compare with.
#![allow(dead_code, unused_imports, reason = "each test program uses a part")]

mod adventures;
mod dots;
mod dungeons;
mod more_rules;
mod plain;
mod shapes;
mod sketch;

pub use adventures::adventure;
pub use dots::all_needed;
pub use dungeons::dungeon;
pub use more_rules::Rule;
pub use shapes::{Shape, Style, rng};
pub use sketch::{Ask, Sketch, Square};
