//! What a name suggests, where that is too little to act on, but enough for a warning or a doubt.

use super::lock::is_set;
use super::properties::{purpose, squashed, truth};
use super::vocabulary::{
    BARRING, CHARACTERS, CREATURES, DEPICTIONS, GAINS, GROUNDS, NO_OBSTACLES, OTHERS, SHUTTING, WALKING,
    WAYS, is_one_of,
};
use super::words::{kind_name, last_word, role_of_label, role_of_word, words, words_of_all};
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
    "background",
    "backdrop",
    "bg",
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
pub(super) fn all_words(thing: &Thing) -> Vec<String> {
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

/// Whether its label or its layer names something that is never solid, or a property says what it gives when it is taken.
pub fn is_no_obstacle(thing: &Thing) -> bool {
    let names_one = |name: &String, is_layer: bool| {
        let words = words(name);
        let is_denied = words.first().is_some_and(|word| matches!(&**word, "no" | "non" | "not"));
        // A layer of these may hold anything.
        let is_vague = |word: &str| {
            is_layer && is_one_of(word, &["item", "text", "decor", "decoration", "deco", "detail"])
        };
        let is_last = last_word(name).is_some_and(|word| {
            !is_vague(&word) && [NO_OBSTACLES, CREATURES, GROUNDS].iter().any(|stems| stems.has(&word))
        });
        let is_spawn = CREATURES.has_any(&words) && words.iter().any(|word| word.starts_with("spawn"));
        if BARRING.is_part_of(&name.to_lowercase()) { is_denied } else { is_last || is_spawn }
    };
    let gives = |(name, value): (&String, &String)| GAINS.is_part_of(name) && is_set(value);
    thing.labels.iter().any(|label| names_one(label, false))
        || (names_one(&thing.layer, true)
            && (thing.labels.is_empty() || !GROUNDS.has_any(&words(&thing.layer))))
        || thing.properties.iter().any(gives)
}

/// A property that was not read, and may say that a walker cannot pass.
pub fn odd_solidity(thing: &Thing) -> Option<(&String, &String)> {
    thing.properties.iter().find(|&(name, value)| {
        let is_negated = ["no", "un", "im", "cant", "cannot"]
            .iter()
            .any(|start| squashed(name).trim_start_matches("is").starts_with(start));
        // On a tile, a property with no value is a mark.
        let is_mark = value.is_empty() && thing.gid.is_some() && thing.centre.is_none();
        let is_true = is_mark || (is_set(value) && value != "0");
        let says_solid = if WALKING.is_part_of(name) {
            is_true == is_negated
        } else {
            BARRING.is_part_of(name) && is_true != is_negated
        };
        says_solid
            && (is_mark || !value.is_empty())
            && name != Thing::COLLISION_SHAPE
            && (is_mark || purpose(thing, name).is_none())
            && !is_about_sight_or_sound(name)
    })
}

/// Whether what refers to a door may not open it: it may shut it, need something first, or only show it.
pub fn may_not_open(switch: &Thing) -> bool {
    let is_shutting = |text: &String| SHUTTING.has_any(&words(text));
    let is_bystander =
        |label: &String| last_word(label).is_some_and(|word| DEPICTIONS.has(&word) || OTHERS.has(&word));
    super::lock::asks_for_keys(switch)
        || switch.references.texts().chain(switch.properties.values()).any(is_shutting)
        || switch.labels.iter().any(is_bystander)
}

/// Whether a label or a property says that a door can be passed from one side only.
pub fn suggests_one_way(thing: &Thing) -> bool {
    let set = thing.properties.iter().filter(|(_, value)| is_set(value)).map(|(name, _)| name);
    thing
        .labels
        .iter()
        .chain(set)
        .any(|name| ["oneway", "onesided"].iter().any(|part| squashed(&name.to_lowercase()).contains(part)))
}

/// How likely the player begins on it, 0 being most; `None` unless it is one thing on its own.
pub fn rank_as_start(thing: &Thing) -> Option<usize> {
    let image = thing.properties.get(Thing::TILE_IMAGE).map(|name| words(name)).unwrap_or_default();
    let own = [words_of_all(&thing.labels), image].concat();
    let is_whose = |words: &[String]| {
        CHARACTERS.has_any(words) && !NO_OBSTACLES.has_any(words) && !CREATURES.has_any(words)
    };
    match thing.count() {
        1 if is_whose(&own) => Some(0),
        1 if is_whose(&all_words(thing)) => Some(1),
        1 if thing.centre.is_some() && thing.cells.len() <= 4 && !is_no_obstacle(thing) => Some(2),
        _ => None,
    }
}

/// The role that the name of its image would give it, and a pattern for that name with any number.
pub fn role_by_picture(thing: &Thing) -> Option<(Role, String)> {
    let name = thing.properties.get(Thing::TILE_IMAGE).filter(|_| thing.labels.is_empty())?;
    let (stem, ending) = name.rsplit_once('.')?;
    let bare = stem.trim_end_matches(|character: char| character.is_ascii_digit());
    Some((role_of_label(stem)?, if bare == stem { name.clone() } else { format!("{bare}*.{ending}") }))
}

/// For a tile without a label, a property whose name says what it is, as `door_type` does.
pub fn role_by_property_name(thing: &Thing) -> Option<(Role, &String)> {
    let is_telling = |(name, value): &(&String, &String)| {
        *name != Thing::COLLISION_SHAPE && truth(value) != Some(false) && !is_about_sight_or_sound(name)
    };
    let named =
        thing.properties.iter().filter(|_| thing.labels.is_empty() && thing.gid.is_some()).filter(is_telling);
    named
        .filter_map(|(name, _)| Some((role_of_label(name)?, name)))
        .find(|&(role, _)| role != Role::Floor && role != Role::Start)
}

/// Whether a property may be meant as the name of another map, if there is one of that name.
pub fn may_name_a_map(thing: &Thing, role: Option<Role>, name: &str, value: &str) -> bool {
    if !is_set(value) || truth(value) == Some(true) && value != "1" || is_about_sight_or_sound(name) {
        return false;
    }
    let is_known = thing.properties.contains_key(name) && purpose(thing, name).is_some();
    let is_named_so = WAYS.is_part_of(name) && !name.ends_with("id") || name == "to";
    let is_way =
        role.is_some() || thing.labels_or_layer().iter().any(|label| WAYS.is_part_of(&label.to_lowercase()));
    match value.parse::<f64>() {
        Ok(_) => speaks_of_a_map(name) && is_way,
        Err(_) => !is_known && (is_named_so || is_way || value.contains('.')),
    }
}

pub fn speaks_of_a_map(name: &str) -> bool {
    ["map", "level", "room", "scene", "stage", "floor"].iter().any(|word| name.contains(word))
}

/// Whether a property of a teleporter may say where it arrives.
pub fn may_name_an_arrival(name: &str) -> bool {
    name.starts_with("to")
        || ["dest", "target", "spawn", "entr", "arriv", "link", "point", "start"]
            .iter()
            .any(|part| name.contains(part))
}

pub(super) fn is_about_sight_or_sound(name: &str) -> bool {
    [
        "sound", "sfx", "audio", "music", "bgm", "song", "sprite", "anim", "frame", "image", "texture",
        "tileset", "icon", "message", "text", "dialog", "fade", "script",
    ]
    .iter()
    .any(|part| name.contains(part))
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
        "open" | "opened" | "unlocked" | "enabled" | "active" => truth(value) == Some(false),
        "closed" | "disabled" => truth(value) == Some(true),
        _ => !is_about_looks(&name) && matches!(&*value.to_lowercase(), "locked" | "closed" | "shut"),
    }
}
