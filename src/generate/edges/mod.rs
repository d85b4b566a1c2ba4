//! Mazes whose walls and doors lie between the cells, from the top left to the bottom right.

mod draft;
mod locks;

pub use draft::{EdgeDraft, ListedEdge, ListedKey, WALL_KIND};
pub use locks::with_locks;
