//! How a command ends, and how an error is shown.

use std::fmt::Write;

use keydoor::ParseError;
use unicode_width::UnicodeWidthStr;

use crate::console::{self, printable};

/// In rising order of precedence.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Done,
    Stopped,
    AtFault,
    Unreadable,
}

impl Status {
    pub fn code(self) -> u8 {
        match self {
            Self::Done => 0,
            Self::AtFault => 1,
            Self::Unreadable => 2,
            Self::Stopped => 3,
        }
    }
}

/// Bad usage, or input that cannot be read.
#[derive(Clone, Debug)]
pub struct Failure(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    file: Option<String>,
    message: String,
    remedy: Option<String>,
    cause: Option<ParseError>,
}

impl Failure {
    pub fn new(message: impl ToString) -> Self {
        Self(Box::new(Details { file: None, message: message.to_string(), remedy: None, cause: None }))
    }

    /// Names the file at fault, unless one is named already.
    pub fn in_file(mut self, file: &str) -> Self {
        self.0.file.get_or_insert_with(|| file.into());
        self
    }

    pub fn with_remedy(mut self, remedy: impl Into<String>) -> Self {
        self.0.remedy = Some(remedy.into());
        self
    }

    pub fn cause(&self) -> Option<&ParseError> {
        self.0.cause.as_ref()
    }

    pub fn remedy(&self) -> Option<&str> {
        self.0.remedy.as_deref()
    }

    /// `file:line:column: cause`, as far as those are known.
    pub fn headline(&self) -> String {
        match (&self.0.file, self.cause().and_then(ParseError::place)) {
            (Some(file), Some((line, column))) => format!("{file}:{line}:{column}: {}", self.0.message),
            (Some(file), None) => format!("{file}: {}", self.0.message),
            (None, _) => self.0.message.clone(),
        }
    }

    /// The headline, the line at fault with a mark under the place, and the remedy; all safe for a terminal.
    pub fn describe(&self) -> String {
        let mut text = format!("{}\n", printable(&self.headline()));
        if let Some(((line, _), (excerpt, before))) =
            self.cause().and_then(|cause| cause.place().zip(cause.excerpt()))
            && !excerpt.is_empty()
        {
            let indent = printable(&excerpt.chars().take(before).collect::<String>()).width();
            let margin = line.to_string().len();
            let _ = writeln!(text, "  {line} | {}\n  {:margin$} | {:indent$}^", printable(excerpt), "", "");
        }
        if let Some(remedy) = self.remedy() {
            let _ = writeln!(text, "  help: {}", printable(remedy));
        }
        text
    }

    pub fn report(&self) -> Status {
        console::tell(&format!("error: {}", self.describe()));
        Status::Unreadable
    }
}

impl From<ParseError> for Failure {
    fn from(error: ParseError) -> Self {
        let (message, remedy) = (error.message().into(), error.remedy().map(Into::into));
        Self(Box::new(Details { file: None, message, remedy, cause: Some(error) }))
    }
}
