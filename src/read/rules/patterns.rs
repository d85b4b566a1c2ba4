//! Names with wildcards: `*` stands for any text and `?` for any character. Case does not matter.

use serde::de::Error;
use serde::{Deserialize, Deserializer};
use wildmatch::WildMatch;

use super::values::{AnyText, OneOrMany};

/// In bytes. Matching may take the product of the pattern's length and the text's.
const LONGEST_WITH_WILDCARDS: usize = 1000;

/// Patterns of which one must match.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct NamePatterns {
    /// Those without wildcards, [`folded`] and sorted.
    plain: Vec<String>,
    wild: Vec<WildMatch>,
}

impl NamePatterns {
    fn new<E: Error>(patterns: impl IntoIterator<Item = String>) -> Result<Self, E> {
        let mut all = Self::default();
        for pattern in patterns {
            if !pattern.contains(['*', '?']) {
                all.plain.push(folded(&pattern));
            } else if pattern.len() <= LONGEST_WITH_WILDCARDS {
                all.wild.push(WildMatch::new_case_insensitive(&pattern));
            } else {
                return Err(E::custom(format!(
                    "a name with wildcards is past the limit of {LONGEST_WITH_WILDCARDS} bytes"
                )));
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
        Self::new(OneOrMany::deserialize(deserializer)?.0)
    }
}

/// What a property must be: a text that matches, or an equal number.
#[derive(Clone, Debug, PartialEq)]
pub struct ValuePattern {
    pub text: NamePatterns,
    number: Option<f64>,
}

impl ValuePattern {
    pub fn matches(&self, value: &str) -> bool {
        self.text.matches(value) || self.number.is_some_and(|number| value.parse() == Ok(number))
    }
}

impl<'de> Deserialize<'de> for ValuePattern {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let AnyText(text) = AnyText::deserialize(deserializer)?;
        Ok(Self { number: text.parse().ok(), text: NamePatterns::new([text])? })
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
