//! What a name suggests, where that is too little to act on, but enough for a warning or a doubt.

use super::lock::is_set;
use super::properties::{squashed, truth};
use super::words::{is_one_of, kind_name, role_of_label, role_of_word, words, words_of_all};
use crate::read::raw::Thing;
use crate::read::rules::Role;

const NOT_MODELLED: &[(&str, &[&str])] = &[
    ("gravity", &["ladder", "platform", "gravity", "jump"]),
    ("pushing", &["push", "pushable", "boulder", "movable"]),
    ("timing", &["timer"]),
    ("sliding", &["ice", "conveyor", "conveyer"]),
];
/// Parts of the names of properties. Their case is lost, so they are not whole words.
const OF_LOCKS: &[&str] = &[
    "key",
    "lock",
    "need",
    "requir",
    "open",
    "door",
    "gate",
    "switch",
    "lever",
    "button",
    "condition",
    "depend",
    "password",
    "code",
    "item",
    "consum",
];
const OF_NUMBERS: &[&str] = &["count", "amount", "quantity", "cost", "price", "needs"];
const NOT_OF_LOCKS: &[&str] = &[
    "block",
    "clock",
    "sound",
    "sfx",
    "audio",
    "sprite",
    "anim",
    "frame",
    "image",
    "texture",
    "tile",
    "icon",
    "message",
    "msg",
    "text",
    "dialog",
    "speed",
    "time",
    "duration",
    "delay",
    "direction",
];
const OF_SCENERY: &[&str] = &[
    "graphic",
    "decor",
    "decoration",
    "deco",
    "visual",
    "top",
    "shadow",
    "overlay",
    "art",
    "detail",
    "sprite",
];
/// What top-down games let a walker pass, or take away.
const OF_NO_OBSTACLES: &[&str] = &[
    "enemy",
    "enemies",
    "monster",
    "mob",
    "coin",
    "potion",
    "trigger",
    "camera",
    "sound",
    "music",
    "shadow",
    "checkpoint",
];
/// The likeliest first.
const OF_WAYS_OUT: &[&str] = &[
    "end",
    "win",
    "victory",
    "next",
    "level",
    "escape",
    "ladder",
    "flag",
    "teleporter",
    "portal",
    "warp",
    "transition",
    "door",
];

/// The words of a thing's labels, and of the properties that are not false.
fn all_words(thing: &Thing) -> Vec<String> {
    let mut all = words_of_all(&thing.labels);
    all.append(&mut words(&thing.layer));
    for (name, value) in &thing.properties {
        if truth(value) != Some(false) {
            all.append(&mut words(name));
        }
    }
    all
}

fn says(texts: &[String], stems: &[&str]) -> bool {
    texts.iter().flat_map(|text| words(text)).any(|word| is_one_of(&word, stems))
}

/// The mechanic that a thing's labels or properties hint at, if keydoor does not model it.
pub fn not_modelled(thing: &Thing) -> Option<&'static str> {
    let words = all_words(thing);
    NOT_MODELLED.iter().find(|hint| words.iter().any(|word| is_one_of(word, hint.1))).map(|hint| hint.0)
}

pub fn suggests_toggling(thing: &Thing) -> bool {
    says(&all_words(thing), &["toggle"])
}

/// As in "Wall graphics", which may be drawn over floor.
pub fn suggests_scenery(thing: &Thing) -> bool {
    says(&thing.labels, OF_SCENERY) || says(std::slice::from_ref(&thing.layer), OF_SCENERY)
}

/// Whether the last word of one of its labels, numbers aside, names something that is never solid.
pub fn is_no_obstacle(thing: &Thing) -> bool {
    let last_word = |label: &String| {
        words(label).into_iter().rfind(|word| word.len() > 1 && word.parse::<u32>().is_err())
    };
    thing.labels_or_layer().iter().filter_map(last_word).any(|word| is_one_of(&word, OF_NO_OBSTACLES))
}

/// The kinds that its labels, their words, or its properties' values would name.
pub fn possible_kinds(thing: &Thing) -> impl Iterator<Item = String> {
    let whole =
        thing.labels.iter().chain(thing.properties.values()).filter(|text| text.parse::<f64>().is_err());
    let parts = thing.labels.iter().flat_map(|label| words(label)).filter(|word| word.len() > 2);
    whole.filter_map(|text| kind_name(text)).chain(parts)
}

/// Whether it is a container, or has a property whose name or value speaks of a key.
pub fn may_hold_key(thing: &Thing) -> bool {
    let speaks_of_key = |(name, value): (&String, &String)| {
        let is_about_keys = name == "provides" || (name.contains("key") && looks_like_lock(name, value));
        (is_about_keys && is_set(value)) || (name != Thing::COLLISION_SHAPE && names_key(value))
    };
    says(thing.labels_or_layer(), &["chest"]) || thing.properties.iter().any(speaks_of_key)
}

fn names_key(value: &str) -> bool {
    value.len() < 40 && role_of_label(value) == Some(Role::Key)
}

/// As in "PortalExit", which is where a teleporter leads if something else ends the level.
pub fn suggests_arrival(thing: &Thing) -> bool {
    thing.labels_or_layer().iter().any(|label| {
        let words = words(label);
        words.windows(2).any(|pair| role_of_word(&pair[0]) == Some(Role::Teleport) && pair[1] == "exit")
    })
}

/// How likely it ends the level, 0 being most; `None` if nothing suggests it.
pub fn rank_as_exit(thing: &Thing) -> Option<usize> {
    OF_WAYS_OUT.iter().position(|&stem| says(thing.labels_or_layer(), &[stem]))
}

/// Whether a property of a door, a key or an exit may be part of a lock.
pub fn looks_like_lock(name: &str, value: &str) -> bool {
    let name = squashed(name);
    let has = |parts: &[&str]| parts.iter().any(|part| name.contains(part));
    let is_default = !is_set(value) || matches!(value, "0" | "-1") || (has(OF_NUMBERS) && value == "1");
    // As a true flag, "trigger" only sorts things.
    let is_wired = has(&["trigger"]) && truth(value).is_none();
    !is_default && !has(NOT_OF_LOCKS) && (has(OF_LOCKS) || is_wired || has(OF_NUMBERS) || names_key(value))
}

pub fn is_about_looks(name: &str) -> bool {
    NOT_OF_LOCKS
        .iter()
        .chain(&["angle", "scale", "rotation", "orientation", "facing"])
        .any(|part| name.contains(part))
}

pub fn looks_like_number_of_keys(name: &str, value: &str) -> bool {
    let is_about_number = OF_NUMBERS.iter().chain(&["keys"]).any(|part| name.contains(part));
    is_about_number && value.parse::<u32>().is_ok_and(|number| number > 1)
}

/// As `open = false` does.
pub fn says_shut(name: &str, value: &str) -> bool {
    let name = squashed(name);
    match name.strip_prefix("is").unwrap_or(&name) {
        "open" | "opened" | "unlocked" => truth(value) == Some(false),
        "closed" => truth(value) == Some(true),
        _ => false,
    }
}
