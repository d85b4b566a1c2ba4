//! What a user should know beside a result.

use std::fmt;

use crate::check::Code;
use crate::read::text::printable;

/// A note or a warning. It prints as one line that is safe for a terminal, such as `note: FILE: MESSAGE`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Notice {
    /// Whether a result may be wrong because of it.
    pub is_warning: bool,
    /// The file that it is about, if it is about one.
    pub file: Option<String>,
    /// The words.
    pub message: String,
    /// The finding that says the same in the report of a check, if any does.
    pub code: Option<Code>,
}

impl Notice {
    pub(crate) fn note(file: &str, message: impl Into<String>) -> Self {
        Self { is_warning: false, file: Some(file.into()), message: message.into(), code: None }
    }

    pub(crate) fn warning(file: Option<&str>, message: impl Into<String>) -> Self {
        Self { is_warning: true, file: file.map(Into::into), message: message.into(), code: None }
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.is_warning { "warning: " } else { "note: " })?;
        if let Some(file) = &self.file {
            write!(f, "{}: ", printable(file))?;
        }
        f.write_str(&printable(&self.message))
    }
}
