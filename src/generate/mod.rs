//! Seeds to mazes, and failing inputs to smaller ones.
//!
//! What [`Generator`] makes of a seed is promised for good, so `generator.rs` and all that it calls must not
//! change their results; `tests/generate.rs` pins them. [`Trials`] are free to improve.

mod closing;
mod conform;
mod draft;
mod edge_trials;
mod edges;
mod extremes;
mod generator;
#[cfg(feature = "reports")]
mod given;
mod input;
mod items;
mod locks;
#[cfg(feature = "reports")]
pub(crate) mod probes;
mod quadrants;
mod random;
mod rng;
mod shaped;
mod shrink;
mod terrain;
mod trials;

pub use generator::{GenerateError, Generator, Style};
pub use input::TestInput;
pub use trials::Trials;
