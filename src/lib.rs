//! An exact, fast solver and checker for mazes with keys and doors.
//!
//! ```
//! use keydoor::{Action, Outcome};
//!
//! let maze = keydoor::parse("a.@A1")?;
//! let Outcome::Solved(solution) = keydoor::solve(&maze) else { panic!("no way out") };
//! let route = solution.route().expect("an escape has a route");
//! assert_eq!(route.to_string(), "0,2 LLRRRR");
//! for event in maze.replay(route)? {
//!     if let Action::KeyTaken(kind) = event.action {
//!         println!("key {} at {}, after {} moves", maze.kind_name(kind), event.at, event.moves);
//!     }
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Read a maze | [`parse`], [`Reader`] |
//! | Build one | [`MazeBuilder`] |
//! | Solve it | [`solve`], [`solve_within`] and a [`Budget`], [`is_solvable`] |
//! | Check a route, or list its events | [`Maze::replay`] |
//! | Look for softlocks | [`check()`] |
//! | Make and check a judge's tests | [`Generator`], [`Trials`], [`validate`] |
//! | Read Tiled and LDtk files | `LevelReader` and `Rules`, with the feature `editors` |
//! | Draw | `Picture`, with the feature `pictures` |
//! | Do all that the command does, on any file | `Loader` and `Case`; `Stress`; with the feature `reports` |
//!
//! The library opens no file, starts no thread and reads no clock.

mod budget;
mod check;
mod generate;
#[cfg(feature = "reports")]
mod judge;
mod maze;
mod read;
#[cfg(feature = "pictures")]
mod render;
#[cfg(feature = "reports")]
mod report;
mod search;
mod setting;
mod solve;
mod task;
mod tour;
mod translate;
#[cfg(feature = "reports")]
#[doc(hidden)]
pub mod web;

pub use budget::{Budget, Progress, StopReason};
pub use check::{Code, Finding, Report, Softlock, Sphere, check};
pub use generate::{GenerateError, Generator, Style, TestInput, Trials};
#[cfg(feature = "reports")]
pub use judge::{
    Ending, FailedTest, Job, Language, Problem, Run, RunLimits, Stress, StressReport, SuiteTest, Verdict,
};
pub use maze::{
    Action, Cell, Direction, Event, Goal, Kind, Leg, Lock, Maze, MazeBuilder, MazeError, Obstacle, Outcome,
    Position, Route, RouteError, Solution, Stopped, SwitchMode,
};
pub use read::judges::{Format, Puzzle, Reader, parse, validate};
#[cfg(feature = "editors")]
pub use read::level::{Level, LevelReader, Notes};
#[cfg(feature = "reports")]
pub use read::load::{Case, Cases, FileError, Files, LoadOptions, Loader, Notice};
#[cfg(feature = "editors")]
pub use read::rules::Rules;
#[cfg(feature = "reports")]
pub use read::text::printable;
pub use read::text::{ParseError, ParseErrorKind, decode_text};
#[cfg(feature = "reports")]
pub use render::form::Form;
#[cfg(feature = "pictures")]
pub use render::{Picture, PictureError, View};
#[cfg(feature = "reports")]
pub use report::{CheckReport, Figure, SolveReport, VerifyReport};
pub use setting::Setting;
pub use solve::{is_solvable, solve, solve_within};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

// The plain search and the generators of the tests speak to the crate by its public name.
#[cfg(test)]
extern crate self as keydoor;
#[cfg(test)]
#[path = "../tests/support/mod.rs"]
mod support;
