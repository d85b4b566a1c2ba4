//! What is wrong with an input, where, and what to do about it.

use std::fmt;

use crate::budget::StopReason;
use crate::message;
use crate::message::{Locale, Message};
use crate::setting::{Advice, Setting};

/// The sort of a [`ParseError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParseErrorKind {
    /// The source failed.
    Io,
    /// The input is empty or binary.
    NotText,
    /// Headers, rows, cases or brackets are not laid out as the format says.
    Layout,
    /// A character means nothing in the format.
    Symbol,
    /// There is no start, or more than the format allows.
    Start,
    /// The input can be read in two ways.
    Ambiguous,
    /// A number or a size is past a limit.
    Limit,
    /// The maze does not fit in the memory that the reader was given.
    Memory,
    /// The budget's observer stopped the reading.
    Stopped,
    /// The input is sound, but an option or a question does not apply to it.
    Unsuitable,
}

/// An input that cannot be read. It prints as one line: the place, then the cause.
///
/// ```
/// let error = keydoor::parse("2 3\n0.1\n..").unwrap_err();
/// assert_eq!(error.kind(), keydoor::ParseErrorKind::Layout);
/// assert_eq!(error.to_string(), "line 3, column 3: this row has 2 cells, but the header says 3");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ParseErrorKind,
    locale: Locale,
    message: Worded,
    remedy: Option<Worded>,
    /// The setting that the remedy names.
    setting: Option<Setting>,
    place: Option<(usize, usize)>,
    excerpt: Option<(String, usize)>,
}

/// A message, and its text in the error's locale.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Worded {
    source: Message,
    text: String,
}

impl Worded {
    fn new(source: Message, locale: Locale) -> Self {
        Self { text: source.text(locale), source }
    }
}

/// How many characters an excerpt keeps on each side of the column.
const CONTEXT: usize = 60;

impl ParseError {
    pub(crate) fn new(kind: ParseErrorKind, message: impl Into<Message>) -> Self {
        Self(Box::new(Details {
            kind,
            locale: Locale::English,
            message: Worded::new(message.into(), Locale::English),
            remedy: None,
            setting: None,
            place: None,
            excerpt: None,
        }))
    }

    /// Points the error at a column of a line, both from 1, whose characters are `text`.
    pub(crate) fn at(mut self, line: usize, column: usize, text: impl Iterator<Item = char>) -> Self {
        let skipped = column.saturating_sub(CONTEXT + 1);
        let mut rest = text.skip(skipped);
        let lead = if skipped > 0 { "..." } else { "" };
        let mut excerpt: String = lead.chars().chain(rest.by_ref().take(2 * CONTEXT)).collect();
        if rest.next().is_some() {
            excerpt.push_str("...");
        }
        self.0.place = Some((line, column));
        self.0.excerpt = Some((excerpt, lead.len() + column - 1 - skipped));
        self
    }

    /// Points the error at a line of a whole text. A column past the line's end stands just after it.
    #[cfg(feature = "editors")]
    pub(crate) fn at_line(self, text: &str, line: usize, column: usize) -> Self {
        let faulty = text.lines().nth(line.max(1) - 1).unwrap_or_default();
        self.at(line.max(1), column.clamp(1, faulty.chars().count() + 1), faulty.chars())
    }

    /// Points the error at a byte of a whole text.
    #[cfg(feature = "editors")]
    pub(crate) fn at_offset(self, text: &str, offset: usize) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let column = before.rsplit('\n').next().unwrap_or_default().chars().count() + 1;
        self.at_line(text, before.matches('\n').count() + 1, column)
    }

    #[cfg(feature = "editors")]
    pub(crate) fn prefixed(mut self, prefix: &str) -> Self {
        self.reword(format!("{prefix}{}", self.message()));
        self
    }

    #[cfg(feature = "editors")]
    pub(crate) fn suffixed(mut self, clause: Option<&str>) -> Self {
        if let Some(clause) = clause {
            self.reword(format!("{}; {clause}", self.message()));
        }
        self
    }

    /// What is said of levels is in English alone.
    #[cfg(feature = "editors")]
    fn reword(&mut self, text: String) {
        self.0.message = Worded::new(text.into(), self.0.locale);
    }

    /// The error as one of the game, which `link` has led to the file at `path`.
    #[cfg(feature = "editors")]
    pub(crate) fn in_linked_map(mut self, path: &str, link: &str) -> Self {
        if self.kind() != ParseErrorKind::Stopped && !path.is_empty() {
            let place =
                self.0.place.take().map(|(line, column)| format!(":{line}:{column}")).unwrap_or_default();
            self.0.excerpt = None;
            self.reword(format!(
                "{link} leads to a map that cannot be read: {path}{place}: {}",
                self.message()
            ));
        }
        self
    }

    pub(crate) fn with_remedy(mut self, remedy: impl Into<Message>) -> Self {
        self.0.remedy = Some(Worded::new(remedy.into(), self.0.locale));
        self.0.setting = None;
        self
    }

    /// A remedy that names a setting where its last `{}` stands.
    pub(crate) fn with_advice(mut self, template: impl Into<Message>, setting: Setting) -> Self {
        self = self.with_remedy(template);
        self.0.setting = Some(setting);
        self.spelled(|setting| setting.to_string())
    }

    /// The error with the setting that its remedy names, if any, called as the caller's users know it.
    #[must_use]
    pub fn spelled(mut self, spelling: impl Fn(Setting) -> String) -> Self {
        if let (Some(remedy), Some(setting)) = (&mut self.0.remedy, self.0.setting) {
            remedy.text = Advice::new(remedy.source.text(self.0.locale), setting).spelled(spelling);
        }
        self
    }

    /// The error in another language, if it is about a text format. This undoes [`spelled`](Self::spelled).
    #[must_use]
    pub fn in_locale(mut self, locale: Locale) -> Self {
        self.0.locale = locale;
        for worded in std::iter::once(&mut self.0.message).chain(&mut self.0.remedy) {
            worded.text = worded.source.text(locale);
        }
        self.spelled(|setting| setting.name().text(locale))
    }

    /// What ended the reading, if a budget did and the input is not at fault.
    pub fn stop_reason(&self) -> Option<StopReason> {
        match self.kind() {
            ParseErrorKind::Memory => Some(StopReason::Memory),
            ParseErrorKind::Stopped => Some(StopReason::Observer),
            _ => None,
        }
    }

    #[cfg(feature = "editors")]
    pub(crate) fn is_stop(&self) -> bool {
        self.stop_reason().is_some()
    }

    /// The sort of error.
    pub fn kind(&self) -> ParseErrorKind {
        self.0.kind
    }

    /// The cause, without the place.
    pub fn message(&self) -> &str {
        &self.0.message.text
    }

    /// What is likely to mend the input. Rules to paste may follow, on lines of their own.
    pub fn remedy(&self) -> Option<&str> {
        self.0.remedy.as_ref().map(|remedy| remedy.text.as_str())
    }

    /// The line and the column, both from 1. Columns count characters.
    pub fn place(&self) -> Option<(usize, usize)> {
        self.0.place
    }

    /// The line at fault, shortened if long, and how many of its characters stand before the place.
    /// It is the input's own text, so it may hold control characters.
    pub fn excerpt(&self) -> Option<(&str, usize)> {
        self.0.excerpt.as_ref().map(|(text, before)| (text.as_str(), *before))
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((line, column)) = self.0.place {
            write!(f, "{}: ", message!("line-and-column", line, column).text(self.0.locale))?;
        }
        f.write_str(self.message())
    }
}

impl std::error::Error for ParseError {}

impl From<std::io::Error> for ParseError {
    fn from(error: std::io::Error) -> Self {
        Self::new(ParseErrorKind::Io, message!("unreadable", error = error.to_string()))
    }
}

impl From<StopReason> for ParseError {
    fn from(reason: StopReason) -> Self {
        match reason {
            StopReason::Memory => Self::new(ParseErrorKind::Memory, message!("past-memory")),
            StopReason::Observer => Self::new(ParseErrorKind::Stopped, message!("reading-stopped")),
        }
    }
}

/// The error for a NUL byte.
pub fn binary() -> ParseError {
    ParseError::new(ParseErrorKind::NotText, message!("binary")).with_remedy(message!("binary-remedy"))
}

/// The error for an editor's file that the editor cannot have written.
#[cfg(feature = "editors")]
pub fn malformed(message: impl Into<Message>) -> ParseError {
    ParseError::new(ParseErrorKind::Layout, message)
        .with_remedy("open the file in its editor, and save it again")
}
