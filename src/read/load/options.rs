//! What a user may say about how to read files.

use std::path::PathBuf;

use crate::maze::Goal;
use crate::message::Locale;
use crate::read::judges::Format;
use crate::setting::Setting;

/// How a [`Loader`](crate::Loader) reads. Start from the default, which detects everything, and set fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LoadOptions {
    /// The text format, if detection is not wanted.
    pub format: Option<Format>,
    /// What to ask, if not the format's own goal.
    pub goal: Option<Goal>,
    /// Whether to apply [`Maze::split_start`](crate::Maze::split_start).
    pub split_start: bool,
    /// The rules file, if not the `keydoor.toml` beside each level.
    pub rules: Option<PathBuf>,
    /// The only level of an LDtk project to read.
    pub level: Option<String>,
    /// The kinds that doors use up, spelled as in a rules file; `*` for all.
    pub spend: Vec<String>,
    /// What the caller's users call each setting. Remedies, notes and reports name settings through this.
    pub spelling: fn(Setting) -> String,
    /// The language of the text formats' errors, and of the words in a picture for a terminal.
    pub locale: Locale,
}

impl Default for LoadOptions {
    fn default() -> Self {
        Self {
            format: None,
            goal: None,
            split_start: false,
            rules: None,
            level: None,
            spend: Vec::new(),
            spelling: |setting| setting.to_string(),
            locale: Locale::English,
        }
    }
}
