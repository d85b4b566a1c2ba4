//! One case of a file: the maze, and how its judge wants the answer.

use super::format::Format;
use super::spec::AnswerStyle;
use crate::maze::Maze;

/// A maze as a [`Reader`](crate::Reader) yields it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub(super) maze: Maze,
    pub(super) format: Format,
    /// An answer of this many moves or more is too slow for the judge.
    pub(super) deadline: Option<u64>,
}

impl Puzzle {
    /// The maze.
    pub fn maze(&self) -> &Maze {
        &self.maze
    }

    /// The maze, to change its goal or its rules.
    pub fn maze_mut(&mut self) -> &mut Maze {
        &mut self.maze
    }

    /// Gives up the maze.
    pub fn into_maze(self) -> Maze {
        self.maze
    }

    /// The format that it was read in.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The line that the judge expects for an answer; `None` means impossible.
    /// For another goal than the judge's, it is the number or `-1`.
    pub fn judge_line(&self, answer: Option<u64>) -> String {
        let deadline = self.deadline.filter(|_| self.has_judges_goal());
        match (self.answer_style(), answer.filter(|&moves| deadline.is_none_or(|deadline| moves < deadline)))
        {
            (AnswerStyle::Number, Some(number)) => number.to_string(),
            (AnswerStyle::Number, None) => "-1".into(),
            (AnswerStyle::YesOrNo, answer) => if answer.is_some() { "YES" } else { "NO" }.into(),
            (AnswerStyle::Words(sentence), answer) => sentence(answer),
        }
    }

    /// Whether the judge's line depends only on [`is_solvable`](crate::is_solvable), which is much less work.
    pub fn asks_yes_or_no(&self) -> bool {
        matches!(self.answer_style(), AnswerStyle::YesOrNo)
    }

    #[cfg(feature = "reports")]
    pub(crate) fn deadline(&self) -> Option<u64> {
        self.deadline
    }

    fn has_judges_goal(&self) -> bool {
        self.format.spec().goal == Some(self.maze.goal())
    }

    fn answer_style(&self) -> AnswerStyle {
        if self.has_judges_goal() { self.format.spec().answer_style } else { AnswerStyle::Number }
    }
}
