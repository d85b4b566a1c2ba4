//! A maze from a judge's file or from a level, behind one face.

use std::sync::Arc;

use keydoor::{Code, Level, Maze, Notes, Puzzle, Rules};

/// A maze, with what its file says beside it.
pub enum Loaded {
    Puzzle(Puzzle),
    Level(Level, Arc<Rules>),
}

impl Loaded {
    pub fn maze(&self) -> &Maze {
        match self {
            Self::Puzzle(puzzle) => puzzle.maze(),
            Self::Level(level, _) => level.maze(),
        }
    }

    pub fn maze_mut(&mut self) -> &mut Maze {
        match self {
            Self::Puzzle(puzzle) => puzzle.maze_mut(),
            Self::Level(level, _) => level.maze_mut(),
        }
    }

    pub fn format_name(&self) -> &'static str {
        match self {
            Self::Puzzle(puzzle) => puzzle.format().name(),
            Self::Level(level, _) => level.format_name(),
        }
    }

    pub fn judge_line(&self, answer: Option<u64>) -> String {
        match self {
            Self::Puzzle(puzzle) => puzzle.judge_line(answer),
            Self::Level(..) => answer.map_or("-1".into(), |answer| answer.to_string()),
        }
    }

    pub fn asks_yes_or_no(&self) -> bool {
        matches!(self, Self::Puzzle(puzzle) if puzzle.asks_yes_or_no())
    }

    pub fn name(&self) -> Option<&str> {
        if let Self::Level(level, _) = self { level.name() } else { None }
    }

    pub fn notes(&self) -> Option<&Notes> {
        if let Self::Level(level, _) = self { Some(level.notes()) } else { None }
    }

    pub fn allowed(&self) -> &[Code] {
        if let Self::Level(_, rules) = self { rules.allowed() } else { &[] }
    }
}
