//! A mistake, as a report names it.

use serde::Serialize;

use crate::message;
use crate::message::{Locale, Message};

/// Why a program fails, where there is evidence for that. `docs/mistakes.md` lists the codes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Mistake {
    /// Its name, such as `visited-no-mask`.
    pub code: &'static str,
    /// What the program does, why that is wrong, and how to mend it.
    pub message: String,
    #[serde(skip)]
    words: Message,
}

impl Mistake {
    /// Its words are the entry of the catalogue that is named after it.
    pub(in crate::judge) fn new(code: &'static str, variables: Vec<(&'static str, Message)>) -> Self {
        let words = Message::Entry(format!("mistake-{code}").into(), variables);
        Self { code, message: words.to_string(), words }
    }

    /// With a sentence more.
    pub(in crate::judge) fn and(self, other: Self) -> Self {
        let words = message!("two-findings", first = self.words, second = other.words);
        Self { message: words.to_string(), words, ..self }
    }

    pub(in crate::judge) fn set_locale(&mut self, locale: Locale) {
        self.message = self.words.text(locale);
    }
}
