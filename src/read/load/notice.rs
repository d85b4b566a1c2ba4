//! What a user should know beside a result.

use std::fmt;

use crate::check::Code;
use crate::message;
use crate::message::Locale;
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

impl Notice {
    /// Its line, safe for a terminal, with the word "note" or "warning" in a language.
    pub fn line(&self, locale: Locale) -> String {
        let lead = message!(if self.is_warning { "lead-warning" } else { "lead-note" }).text(locale);
        let file = self.file.as_ref().map(|file| format!("{}: ", printable(file))).unwrap_or_default();
        format!("{lead} {file}{}", printable(&self.message))
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.line(Locale::English))
    }
}
