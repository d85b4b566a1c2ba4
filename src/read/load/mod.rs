//! Any file to mazes: the choice of reader, the rules and side files, and the options that change a maze.

mod case;
mod cases;
mod context;
mod error;
mod files;
mod folders;
mod loader;
mod map_names;
mod notice;
mod options;

pub use case::Case;
pub use cases::Cases;
pub use error::FileError;
pub use files::Files;
pub use loader::Loader;
pub use notice::Notice;
pub use options::LoadOptions;

pub(crate) use crate::maze::bytes_of;
