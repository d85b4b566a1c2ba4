//! Levels as their authors have them: Tiled and LDtk files, and text grids with symbols of their own.
//!
//! `interpret` gives each thing of a raw level its role, `context` and `links` revise that by the other things, and
//! `assemble` makes the maze, with `ground`, `doors` and `placing`. `reading_notes` says what was assumed on the way,
//! and `doubts` lists the `guesses` that a verdict may rest on.

mod assemble;
mod assembled;
mod context;
mod doors;
mod doubts;
mod draft;
mod element;
mod ground;
pub(crate) mod guesses;
mod interpret;
mod links;
mod obstacles;
mod placing;
mod reader;
mod reading_notes;
mod starter;
mod suggest;
mod unclaimed;
mod unread;
mod usage;

pub use assembled::Level;
pub use reader::LevelReader;
#[cfg(feature = "reports")]
pub(super) use {reader::no_named_levels, reader::shows_file_type, usage::RuleUsage};

pub use super::raw::Notes;
