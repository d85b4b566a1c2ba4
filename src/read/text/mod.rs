//! Bytes to clean lines, and errors that point into them. Every reader shares this.

mod decode;
mod error;
mod lines;
#[cfg(feature = "editors")]
mod printable;
#[cfg(feature = "editors")]
mod whole;

pub use decode::decode_text;
pub use error::{ParseError, ParseErrorKind};
pub(crate) use lines::{InputLine, Lines};
#[cfg(feature = "editors")]
pub use printable::printable;
#[cfg(feature = "editors")]
pub(crate) use {error::malformed, whole::checked_text};
