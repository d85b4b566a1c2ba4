//! How an error is shown.

use std::fmt::Write;
use std::path::Path;

use keydoor::{FileError, ParseError, printable};
use unicode_width::UnicodeWidthStr;

use crate::console;
use crate::status::{self, ExitReason};

/// Why a command has no result: bad usage, input that cannot be read, or a stop.
#[derive(Clone, Debug)]
pub struct Failure {
    /// `file:line:column: cause`, as far as those are known.
    headline: String,
    remedy: Option<String>,
    cause: Option<ParseError>,
    status: ExitReason,
}

impl Failure {
    pub fn new(message: impl ToString) -> Self {
        Self { headline: message.to_string(), remedy: None, cause: None, status: ExitReason::Unreadable }
    }

    pub fn in_file(file: &Path, message: &str) -> Self {
        Self::new(format!("{}: {message}", file.display()))
    }

    pub fn with_remedy(self, remedy: impl Into<String>) -> Self {
        Self { remedy: Some(remedy.into()), ..self }
    }

    pub fn into_stop(self) -> Self {
        Self { status: ExitReason::Stopped, ..self }
    }

    /// The headline, the line at fault with a mark under the place, and the remedy; all safe for a terminal.
    pub fn describe(&self) -> String {
        let mut text = format!("{}\n", printable(&self.headline));
        if let Some(((line, _), (excerpt, before))) =
            self.cause.as_ref().and_then(|cause| cause.place().zip(cause.excerpt()))
            && !excerpt.is_empty()
        {
            let indent = printable(&excerpt.chars().take(before).collect::<String>()).width();
            let margin = line.to_string().len();
            let _ = writeln!(text, "  {line} | {}\n  {:margin$} | {:indent$}^", printable(excerpt), "", "");
        }
        if let Some(remedy) = &self.remedy {
            // The lines after the first are rules, to be pasted.
            for (index, line) in remedy.split('\n').enumerate() {
                let _ = writeln!(text, "  {}{}", if index == 0 { "help: " } else { "    " }, printable(line));
            }
        }
        text
    }

    pub fn report(&self) {
        status::raise(self.status);
        self.warn();
    }

    /// Shows it, and leaves the exit code to the result that there is all the same.
    pub fn warn(&self) {
        console::tell(&format!("error: {}", self.describe()));
    }
}

impl From<FileError> for Failure {
    fn from(error: FileError) -> Self {
        let cause = error.cause().clone();
        Self { remedy: cause.remedy().map(Into::into), cause: Some(cause), ..Self::new(error) }
    }
}
