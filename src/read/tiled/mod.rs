//! Tiled's maps, in XML or JSON, to a raw level.

mod collision;
mod data;
mod file;
mod geometry;
mod map;
mod project;
mod properties;
mod tilesets;
mod xml;
mod xml_reader;

pub use file::parse;
pub use map::read;
