//! The things that no rule can state: what is pushed, what must be held down, and what runs on a timer.

use super::hints::{all_words, is_about_sight_or_sound};
use super::lock::is_set;
use super::properties::squashed;
use super::vocabulary::{CRATES, HOLDING, PLATES, PUSHING, TIMING, Vocabulary, is_one_of};

use super::words::{last_word, words_of_all};
use crate::read::raw::Thing;

/// Whether a label or a property says so.
pub fn is_pushed(thing: &Thing) -> bool {
    PUSHING.has_any(&all_words(thing))
}

/// Whether it is what games mostly let a player push.
pub fn is_crate(thing: &Thing) -> bool {
    let is_denied = thing.properties.iter().any(|(name, value)| PUSHING.is_part_of(name) && !is_set(value));
    let is_other_box = |label: &str| {
        ["hit", "hurt", "text", "bound", "dialog", "mail", "message", "trigger"]
            .iter()
            .any(|word| label.contains(word))
    };
    let names_one = |label: &String| {
        last_word(label).is_some_and(|word| CRATES.has(&word)) && !is_other_box(&label.to_lowercase())
    };
    !is_denied && thing.labels_or_layer().iter().any(names_one)
}

pub fn is_plate(thing: &Thing) -> bool {
    let is_last = |label: &String| last_word(label).is_some_and(|word| PLATES.has(&word));
    thing.labels_or_layer().iter().any(is_last)
        || words_of_all(thing.labels_or_layer()).contains(&"pressure".into())
}

/// Of a switch: whether it may be on only while something stands on it.
pub fn is_held(thing: &Thing) -> bool {
    is_plate(thing) || speaks_of(thing, HOLDING)
}

/// Of a switch: whether a crate could stand on it.
pub fn can_bear_a_crate(thing: &Thing) -> bool {
    !words_of_all(thing.labels_or_layer())
        .iter()
        .any(|word| is_one_of(word, &["lever", "wall", "crank", "handle"]))
}

pub fn is_timed(thing: &Thing) -> bool {
    speaks_of(thing, TIMING)
}

fn speaks_of(thing: &Thing, stems: Vocabulary) -> bool {
    let by_property = |(name, value): (&String, &String)| {
        let name = squashed(name);
        let is_on = is_set(value) && !value.parse::<f64>().is_ok_and(|number| number <= 0.0);
        // As in `mode = "timed"`.
        let is_named_by_value = value.len() < 20 && stems.is_part_of(&squashed(&value.to_lowercase()));
        is_on
            && !is_about_sight_or_sound(&name)
            && !is_one_time(&name)
            && (stems.is_part_of(&name) || is_named_by_value)
    };
    let by_label = |label: &String| {
        let label = squashed(&label.to_lowercase()).replace("secondary", "").replace("threshold", "");
        !is_one_time(&label) && stems.is_part_of(label.trim_start_matches("second"))
    };
    thing.labels.iter().any(by_label)
        || thing.properties.iter().filter(|(name, _)| *name != "second").any(by_property)
}

fn is_one_time(name: &str) -> bool {
    name.contains("onetime")
}
