//! Files to mazes.
//!
//! `text` makes lines of bytes, and `judges` reads the text formats straight into mazes. `tiled`, `ldtk` and
//! `grid` make a `raw` level of labelled things, to which `level` gives their meaning, by the `rules` or the
//! `builtin` reading. `load` chooses among all of these.

#[cfg(feature = "editors")]
mod builtin;
#[cfg(feature = "editors")]
mod grid;
#[cfg(feature = "editors")]
mod json;
pub(crate) mod judges;
#[cfg(feature = "editors")]
mod ldtk;
#[cfg(feature = "editors")]
pub(crate) mod level;
#[cfg(feature = "reports")]
pub(crate) mod load;
#[cfg(feature = "editors")]
mod raw;
#[cfg(feature = "editors")]
pub(crate) mod rules;
#[cfg(feature = "editors")]
mod side_files;
#[cfg(feature = "editors")]
mod sorted_map;
pub(crate) mod text;
#[cfg(feature = "editors")]
mod tiled;
