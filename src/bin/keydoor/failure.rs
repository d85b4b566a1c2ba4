//! How an error is shown.

use std::fmt::Write;
use std::path::Path;

use keydoor::message;
use keydoor::message::Message;
use keydoor::{FileError, ParseError, printable};
use unicode_width::UnicodeWidthStr;

use crate::console;
use crate::language::say;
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

    pub fn in_file(file: &Path, message: impl Into<Message>) -> Self {
        Self::new(format!("{}: {}", file.display(), say(message)))
    }

    pub fn with_remedy(self, remedy: impl Into<Message>) -> Self {
        Self { remedy: Some(say(remedy)), ..self }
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
                let lead = if index == 0 { say(message!("lead-help")) } else { "   ".into() };
                let _ = writeln!(text, "  {lead} {}", printable(line));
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
        console::tell(&self.as_error());
    }

    pub fn as_error(&self) -> String {
        format!("{} {}", say(message!("lead-error")), self.describe())
    }

    /// For a line that names `file` already.
    pub fn in_one_line(&self, file: &Path) -> String {
        let headline = self.headline.strip_prefix(&format!("{}: ", file.display())).unwrap_or(&self.headline);
        [headline]
            .into_iter()
            .chain(self.remedy.as_deref())
            .collect::<Vec<_>>()
            .join(&say(message!("between-clauses")))
    }
}

impl From<FileError> for Failure {
    fn from(error: FileError) -> Self {
        let cause = error.cause().clone();
        Self { remedy: cause.remedy().map(Into::into), cause: Some(cause), ..Self::new(error) }
    }
}
