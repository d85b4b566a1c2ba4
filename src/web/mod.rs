//! What the page in `web/` needs beyond the public interface. It is built with the library from one commit, so
//! nothing here is promised to stay.

mod drawing;
mod lesson;
mod symbols;

pub use crate::judge::is_apart_from_maze;
pub use drawing::{DrawingSubject, drawing};
pub use lesson::{Lesson, NoLesson, lesson};
pub use symbols::{SymbolRole, symbol_role, usual_symbols};

/// The number, from 1, of the case of a failed test that is worth a picture.
pub fn wrong_case(failure: &crate::judge::FailedTest) -> usize {
    failure.wrong_case().unwrap_or(0) + 1
}
