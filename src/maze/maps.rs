//! Where the maps of a game lie in its maze, and how reports name a place.

use std::fmt;
use std::sync::Arc;

use super::cell::Position;

/// One map within a maze.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct MapFrame {
    /// Its file as it was read, or its name in LDtk.
    pub path: String,
    /// As much of that as sets it apart.
    pub name: String,
    /// Its top left cell in the maze.
    pub corner: Position,
    pub height: usize,
    pub width: usize,
    /// The `x` and the `y` that its editor shows for that cell.
    pub editor_corner: (i64, i64),
}

/// In rows of maps, each row from left to right. There is none unless an editor or a game asks for it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Maps(Option<Arc<[MapFrame]>>);

/// A position within its map. It prints as `[row, column]`, with what else it takes to find it.
#[derive(Clone, Copy)]
pub(crate) struct MapPosition<'a> {
    pub at: Position,
    /// `None` unless the maze is a game.
    pub map: Option<&'a MapFrame>,
    editor_corner: (i64, i64),
}

impl Maps {
    #[cfg(feature = "editors")]
    pub fn new(frames: Vec<MapFrame>) -> Self {
        let are_needed = frames.len() > 1 || frames.iter().any(|frame| frame.editor_corner != (0, 0));
        Self(are_needed.then(|| frames.into()))
    }

    /// Empty unless there are several.
    pub fn of_game(&self) -> &[MapFrame] {
        self.0.as_deref().filter(|frames| frames.len() > 1).unwrap_or_default()
    }

    /// A position between the maps counts from the one before it.
    pub fn locate(&self, at: Position) -> MapPosition<'_> {
        let Some(frames) = &self.0 else { return MapPosition { at, map: None, editor_corner: (0, 0) } };
        let top = frames[frames.partition_point(|frame| frame.corner.row <= at.row) - 1].corner.row;
        let in_top_row = Position { row: top, ..at };
        let frame = &frames[frames.partition_point(|frame| frame.corner <= in_top_row) - 1];
        MapPosition {
            at: Position { row: at.row - frame.corner.row, column: at.column - frame.corner.column },
            map: (frames.len() > 1).then_some(frame),
            editor_corner: frame.editor_corner,
        }
    }
}

impl MapFrame {
    /// Where one of its own positions lies in the maze; `None` if it has no such cell.
    #[cfg(feature = "reports")]
    pub fn in_maze(&self, at: Position) -> Option<Position> {
        (at.row < self.height && at.column < self.width)
            .then(|| Position { row: self.corner.row + at.row, column: self.corner.column + at.column })
    }
}

impl fmt::Display for MapPosition<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.at)?;
        let (left, top) = self.editor_corner;
        if (left, top) != (0, 0) {
            write!(f, " (x = {}, y = {})", left + self.at.column as i64, top + self.at.row as i64)?;
        }
        self.map.map_or(Ok(()), |map| write!(f, " in {}", map.name))
    }
}
