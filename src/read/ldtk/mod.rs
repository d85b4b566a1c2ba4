//! LDtk's projects and level files to raw levels. Auto-layers are only drawn from other layers, and are left out.

mod cell_size;
mod definitions;
mod layers;
mod project;

pub use project::{ProjectReader, is_ldtk, no_level};
