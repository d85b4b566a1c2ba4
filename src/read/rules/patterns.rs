//! Names with wildcards: `*` stands for any text and `?` for any character. Case does not matter.

use serde::de::Error;
use serde::{Deserialize, Deserializer};
use wildmatch::WildMatchPattern;

use super::values::{AnyText, OneOrMany};

/// In bytes. Matching may take the product of the pattern's length and the text's.
const LONGEST_WITH_WILDCARDS: usize = 1000;

/// What stands for the wildcards once they are [`marked`]. Unicode keeps these out of any text.
const ANY_TEXT: char = '\u{10FFFE}';
const ANY_CHARACTER: char = '\u{10FFFF}';
type WildMatch = WildMatchPattern<ANY_TEXT, ANY_CHARACTER>;

/// A pattern to which plain text can be added, whose `*` and `?` are then no wildcards.
pub fn marked(pattern: &str) -> String {
    pattern.replace('*', &ANY_TEXT.to_string()).replace('?', &ANY_CHARACTER.to_string())
}

pub fn unmarked(pattern: &str) -> String {
    pattern.replace(ANY_TEXT, "*").replace(ANY_CHARACTER, "?")
}

/// Patterns of which one must match.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct NamePatterns {
    /// Those without wildcards, [`folded`] and sorted.
    plain: Vec<String>,
    wild: Vec<WildMatch>,
}

impl NamePatterns {
    pub fn of_marked(patterns: Vec<String>) -> Result<Self, String> {
        let mut all = Self::default();
        for pattern in patterns {
            if !pattern.contains([ANY_TEXT, ANY_CHARACTER]) {
                all.plain.push(folded(&pattern));
            } else if unmarked(&pattern).len() <= LONGEST_WITH_WILDCARDS {
                all.wild.push(WildMatch::new_case_insensitive(&pattern));
            } else {
                return Err(format!(
                    "a name with wildcards is past the limit of {LONGEST_WITH_WILDCARDS} bytes"
                ));
            }
        }
        all.plain.sort_unstable();
        all.plain.shrink_to_fit();
        Ok(all)
    }

    pub fn is_empty(&self) -> bool {
        self.plain.is_empty() && self.wild.is_empty()
    }

    pub fn matches(&self, text: &str) -> bool {
        self.plain.binary_search(&folded(text)).is_ok()
            || self.wild.iter().any(|pattern| pattern.matches(text))
    }

    /// All that it matches, unless it has wildcards.
    pub fn names(&self) -> Option<impl Iterator<Item = &str>> {
        self.wild.is_empty().then(|| self.plain.iter().map(String::as_str))
    }

    pub fn wildcard_count(&self) -> usize {
        self.wild.len()
    }
}

impl<'de> Deserialize<'de> for NamePatterns {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let OneOrMany::<String>(patterns) = OneOrMany::deserialize(deserializer)?;
        Self::of_marked(patterns.iter().map(|pattern| marked(pattern)).collect()).map_err(D::Error::custom)
    }
}

/// What a property must be: a text that matches, or an equal number.
#[derive(Clone, Debug, PartialEq)]
pub struct ValuePattern {
    pub text: NamePatterns,
    number: Option<f64>,
}

impl ValuePattern {
    pub fn of_marked(text: String) -> Result<Self, String> {
        Ok(Self { number: text.parse().ok(), text: NamePatterns::of_marked(vec![text])? })
    }

    pub fn matches(&self, value: &str) -> bool {
        self.text.matches(value) || self.number.is_some_and(|number| value.parse() == Ok(number))
    }
}

impl<'de> Deserialize<'de> for ValuePattern {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let AnyText(text) = AnyText::deserialize(deserializer)?;
        Self::of_marked(marked(&text)).map_err(D::Error::custom)
    }
}

/// In lower case letter by letter, as wildcards compare.
pub fn folded(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    for character in text.chars() {
        folded.extend(character.to_lowercase());
    }
    folded
}
