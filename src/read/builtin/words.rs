//! The words of labels: which role they name, and which kind.

use super::vocabulary::{
    ABSTRACT_WALLS, CREATURES, DEPICTIONS, MOVERS, OTHERS, PLAYERS, PREPOSITIONS, is_one_of,
};
use crate::read::rules::Role;

const ROLES: &[(Role, &[&str])] = &[
    (
        Role::Wall,
        &["wall", "collision", "solid", "collider", "collidable", "obstacle", "unwalkable", "impassable"],
    ),
    (Role::Floor, &["floor", "ground", "background"]),
    (Role::Start, &["player", "hero", "spawn", "start"]),
    (Role::Exit, &["exit", "goal", "finish", "stair"]),
    (Role::Key, &["key", "keycard"]),
    (Role::Door, &["door", "lock", "gate"]),
    (Role::Switch, &["switch", "button", "lever"]),
    (Role::Treasure, &["treasure"]),
    (Role::Teleport, &["teleport", "teleporter", "portal"]),
];
/// Words that may stand beside "spawn" or "start" in a player's start. Any other, as in "EnemySpawn", rules it out.
const OF_A_START: &[&str] =
    &["point", "spot", "pos", "position", "location", "marker", "map", "level", "tile"];
/// Words that are no part of a kind.
const OF_STATE: &[&str] = &["locked", "unlocked", "open", "closed", "none", "null"];
/// Words that say how a door faces, unless a key has them too.
const OF_FACING: &[&str] = &[
    "left",
    "right",
    "top",
    "bottom",
    "up",
    "down",
    "north",
    "south",
    "east",
    "west",
    "horizontal",
    "vertical",
];
/// Beside these alone, "switch" is a verb, as in "SwitchLevel".
const OF_SCENES: &[&str] = &["level", "map", "scene", "room", "world", "stage", "screen"];

/// In bytes. A longer text is one word, since its words would take many times its memory.
const LONGEST_SPLIT: usize = 4096;

/// Splits at punctuation, at changes of case, and between letters and digits; all in lower case.
pub fn words(label: &str) -> Vec<String> {
    if label.len() > LONGEST_SPLIT {
        return vec![label.to_lowercase()];
    }
    let characters: Vec<char> = label.chars().collect();
    let mut words = Vec::<String>::new();
    for (index, &character) in
        characters.iter().enumerate().filter(|(_, character)| character.is_alphanumeric())
    {
        let before = index.checked_sub(1).map_or(' ', |index| characters[index]);
        let opens_word = character.is_uppercase()
            && (before.is_lowercase() || characters.get(index + 1).is_some_and(|next| next.is_lowercase()));
        match words.last_mut() {
            Some(word)
                if before.is_alphanumeric()
                    && !opens_word
                    && before.is_numeric() == character.is_numeric() =>
            {
                word.extend(character.to_lowercase())
            }
            _ => words.push(character.to_lowercase().collect()),
        }
    }
    words
}

pub(super) fn words_of_all(labels: &[String]) -> Vec<String> {
    let mut all = Vec::new();
    for label in labels {
        all.append(&mut words(label));
    }
    all
}

/// Numbers and single letters aside.
pub(super) fn last_word(label: &str) -> Option<String> {
    words(label).into_iter().rfind(|word| word.len() > 1 && word.parse::<u32>().is_err())
}

pub fn role_of_word(word: &str) -> Option<Role> {
    ROLES.iter().find(|role| is_one_of(word, role.1)).map(|role| role.0)
}

/// The last telling word decides, as in "DoorKey" and "KeyDoor"; but ground yields to all else, and a door to an exit.
pub fn role_of_label(label: &str) -> Option<Role> {
    let words = words(label);
    let is_players = (PLAYERS.has_any(&words)
        && words.last().and_then(|word| role_of_word(word)) != Some(Role::Wall))
        || words.iter().all(|word| {
            role_of_word(word) == Some(Role::Start)
                || is_one_of(word, OF_A_START)
                || word.parse::<u32>().is_ok()
        });
    let affirmed = words
        .iter()
        .enumerate()
        .filter(|&(index, _)| index == 0 || !matches!(&*words[index - 1], "no" | "non" | "not"));
    let changes_scene = words.iter().any(|word| word == "switch")
        && words
            .iter()
            .all(|word| word == "switch" || is_one_of(word, OF_SCENES) || matches!(&**word, "to" | "next"))
        && words.len() > 1;
    let roles: Vec<Role> = affirmed
        .filter_map(|(_, word)| role_of_word(word))
        .filter(|&role| (role != Role::Start || is_players) && !changes_scene && !is_ruled_out(role, &words))
        .collect();
    match roles.iter().copied().max_by_key(|&role| (role.is_active(), role == Role::Wall))? {
        Role::Door if roles.contains(&Role::Exit) => Some(Role::Exit),
        role => Some(role),
    }
}

/// Whether the other words of a label say that it is not this role's, as in "EnemyCollision" and "ExitSign".
fn is_ruled_out(role: Role, words: &[String]) -> bool {
    let is_for_others = || {
        let is_abstract = role == Role::Wall && ABSTRACT_WALLS.has_any(words);
        !PLAYERS.has_any(words)
            && (OTHERS.has_any(words) || (is_abstract && (MOVERS.has_any(words) || CREATURES.has_any(words))))
    };
    let is_depiction = || {
        let first = words.iter().position(|word| role_of_word(word) == Some(role)).unwrap_or(0);
        words.last().is_some_and(|last| DEPICTIONS.has(last)) || PREPOSITIONS.has_any(&words[..first])
    };
    match role {
        Role::Wall => is_for_others(),
        Role::Exit => is_for_others() || is_depiction(),
        _ => role.is_active() && is_depiction(),
    }
}

pub fn is_telling(label: &str) -> bool {
    role_of_label(label).is_some()
}

pub fn is_label_of(label: &str, role: Option<Role>) -> bool {
    role_of_label(label) == role
}

/// A kind's name without the words that are no part of it, so that "KeyA", "door_a" and "A" agree.
pub fn kind_name(text: &str) -> Option<String> {
    let mut words = words(text);
    words.retain(|word| {
        !matches!(role_of_word(word), Some(Role::Key | Role::Door | Role::Switch))
            && !OF_STATE.contains(&word.as_str())
    });
    Some(if text.starts_with('#') { text.to_lowercase() } else { words.join("-") })
        .filter(|name| !name.is_empty())
}

/// A kind as a rule names it. It agrees with the built-in reading, but no name is reduced to nothing.
pub fn given_kind(name: &str) -> String {
    let is_telling = |word: &String| !matches!(word.as_str(), "key" | "door");
    let words: Vec<String> = words(name).into_iter().filter(is_telling).collect();
    if words.is_empty() || name.starts_with('#') { name.to_lowercase() } else { words.join("-") }
}

/// Whether a name that a user gave for spending means a kind of a maze. `*` means all.
pub fn names_kind(given: &str, kind: &str) -> bool {
    given == "*" || spellings(given).iter().any(|spelling| spelling == kind)
}

/// The kinds that such a name may mean. The name of a maze's kind is in lower case.
pub fn spellings(given: &str) -> [String; 2] {
    [given.to_ascii_lowercase(), given_kind(given)]
}

pub fn without_facing(kind: &str) -> Option<String> {
    Some(kind.split('-').filter(|word| !OF_FACING.contains(word)).collect::<Vec<_>>().join("-"))
        .filter(|name| !name.is_empty())
}
