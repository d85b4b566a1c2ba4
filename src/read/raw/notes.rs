//! What a reader tells of its reading.

use crate::setting::Advice;

/// How a level was read, in sentences.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Notes {
    /// What was taken as wall, key, door and so on.
    pub taken_as: Vec<String>,
    /// What no file says, and was assumed.
    pub assumed: Vec<String>,
    /// The labels that were not understood, and so are floor.
    pub not_understood: Vec<String>,
    /// The properties of doors, keys and exits that had no part in the reading.
    pub unread: Vec<String>,
    /// What may make the verdict wrong.
    pub warnings: Vec<String>,
    /// What the assumptions that name a setting were written from.
    advice: Vec<Advice>,
}

impl Notes {
    /// Takes over the notes on one more map of a game.
    pub(in crate::read) fn append(&mut self, mut other: Self) {
        self.assumed.append(&mut other.assumed);
        self.warnings.append(&mut other.warnings);
        self.advice.append(&mut other.advice);
    }

    pub(super) fn assume_advising(&mut self, advice: Advice) {
        self.assumed.push(advice.to_string());
        self.advice.push(advice);
    }

    #[cfg(feature = "reports")]
    pub(in crate::read) fn texts(&self) -> impl Iterator<Item = &String> {
        [&self.taken_as, &self.assumed, &self.not_understood, &self.unread, &self.warnings]
            .into_iter()
            .flatten()
    }

    /// The notes with each setting called as the caller's users know it.
    #[cfg(feature = "reports")]
    pub(crate) fn spelled(&self, spelling: crate::setting::Spelling) -> Self {
        let mut notes = self.clone();
        for advice in &self.advice {
            let neutral = advice.to_string();
            for note in notes.assumed.iter_mut().filter(|note| **note == neutral) {
                *note = advice.spelled(spelling);
            }
        }
        notes
    }
}

/// What a sentence takes, with its copies in a notice and in a report.
pub fn bytes_of_note(note: &str) -> usize {
    4 * (note.len() + 64)
}
