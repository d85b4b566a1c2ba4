//! Korean particles, whose form depends on whether the word before them ends in a consonant.

use fluent_bundle::{FluentArgs, FluentValue};

/// `JOSA($word, "을", "를")`: the word, and the first particle after a consonant or else the second.
pub fn with_particle<'a>(values: &[FluentValue<'a>], _: &FluentArgs) -> FluentValue<'a> {
    let text = |value: &FluentValue| match value {
        FluentValue::Number(number) => number.as_string().into_owned(),
        FluentValue::String(text) => text.to_string(),
        _ => String::new(),
    };
    let [word, after_consonant, after_vowel] = values else { return FluentValue::Error };
    let word = text(word);
    format!("{word}{}", text(if ends_in_consonant(&word) { after_consonant } else { after_vowel })).into()
}

/// Letters and digits are read by their Korean names.
fn ends_in_consonant(word: &str) -> bool {
    const FINALS: u32 = 28;
    match word.chars().rfind(|character| character.is_alphanumeric()) {
        Some(syllable @ '가'..='힣') => !(u32::from(syllable) - u32::from('가')).is_multiple_of(FINALS),
        Some(other) => "013678lmnr".contains(other.to_ascii_lowercase()),
        None => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn syllables_letters_and_digits_are_told_by_their_sound() {
        let consonants = ["문", "잠긴 문", "열쇠 L", "[2, 3]", "`m`", "10"];
        let vowels = ["열쇠", "출구", "열쇠 a", "[3, 2]", "`#`", ""];
        assert!(consonants.into_iter().all(ends_in_consonant));
        assert!(!vowels.into_iter().any(ends_in_consonant));
    }
}
