//! What every reader of levels makes of a file: labelled things on cells, whose meaning is still open.

mod area;
mod footprint;
mod level;
mod notes;
mod orientation;
pub mod outline;
mod raster;
mod references;
mod thing;

pub use area::{Area, Coord, Point, whole};
pub use footprint::{CellPair, Footprint};
pub use level::RawLevel;
pub use notes::{Notes, bytes_of_note};
pub use orientation::Orientation;
pub use raster::rasterise;
pub use thing::{CellsByNumber, Oddity, Thing, bytes_of_text};
