//! An error with the file that it is about.

use std::fmt;
use std::io::{self, ErrorKind};
use std::path::Path;

use serde::{Serialize, Serializer};

use crate::message;
use crate::read::text::{ParseError, ParseErrorKind};

/// Why a file, or one case of it, cannot be used. It prints as `FILE:LINE:COLUMN: CAUSE`, as far as those are
/// known, and serialises to the object that stands in the place of a result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileError {
    /// The file that was asked for.
    input: String,
    case: usize,
    /// The rules file, if the fault lies there.
    pub(super) rules_file: Option<String>,
    cause: ParseError,
}

impl FileError {
    /// An error in a case, from 1, of a file.
    pub fn new(file: &str, case: usize, cause: ParseError) -> Self {
        Self { input: file.into(), case, rules_file: None, cause }
    }

    /// The error for a file that cannot be opened or read.
    pub fn unreadable(path: &Path, error: io::Error) -> Self {
        Self::new(&path.to_string_lossy(), 1, unreadable(path, error))
    }

    /// The name of the file that was asked for. The fault may lie in its rules file.
    pub fn file(&self) -> &str {
        &self.input
    }

    /// The name of the file in which the fault lies: that one, or its rules file.
    pub fn faulty_file(&self) -> &str {
        self.rules_file.as_ref().unwrap_or(&self.input)
    }

    /// The number of the case, from 1.
    pub fn case(&self) -> usize {
        self.case
    }

    /// The cause, with its place and its remedy.
    pub fn cause(&self) -> &ParseError {
        &self.cause
    }
}

pub fn unreadable(path: &Path, error: io::Error) -> ParseError {
    match error.kind() {
        ErrorKind::NotFound => ParseError::new(ParseErrorKind::Io, message!("no-such-file"))
            .with_remedy(message!("no-such-file-remedy")),
        ErrorKind::IsADirectory => ParseError::new(ParseErrorKind::Io, message!("is-folder"))
            .with_remedy(message!("is-folder-remedy", example = path.join("*").to_string_lossy())),
        _ => error.into(),
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.faulty_file())?;
        if let Some((line, column)) = self.cause.place() {
            write!(f, ":{line}:{column}")?;
        }
        write!(f, ": {}", self.cause.message())
    }
}

impl std::error::Error for FileError {}

impl Serialize for FileError {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Object<'a> {
            file: &'a str,
            case: usize,
            status: &'a str,
            message: String,
            line: Option<usize>,
            column: Option<usize>,
            remedy: Option<&'a str>,
        }
        let (line, column) = self.cause.place().unzip();
        let message = self.to_string();
        let remedy = self.cause.remedy();
        Object { file: &self.input, case: self.case, status: "error", message, line, column, remedy }
            .serialize(serializer)
    }
}
