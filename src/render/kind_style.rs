//! The letter and the colour of each kind.

use std::ops::Index;

use super::colour::{self, Colour};
use crate::maze::{Kind, Maze, order};

const COLOUR_WORDS: [(&[&str], u32); 19] = [
    (&["red", "crimson", "ruby"], 0xDD2222),
    (&["orange", "amber"], 0xF28C18),
    (&["yellow"], 0xF7E225),
    (&["gold", "golden"], 0xE0B000),
    (&["lime"], 0x9BE22D),
    (&["green", "emerald"], 0x2BA63C),
    (&["teal"], 0x0F8B8D),
    (&["cyan", "aqua", "turquoise"], 0x35D6E6),
    (&["blue", "sapphire"], 0x2563EB),
    (&["navy", "indigo"], 0x252F8F),
    (&["purple", "violet"], 0x8A3FC7),
    (&["magenta"], 0xE031C8),
    (&["pink"], 0xF79AC0),
    (&["brown"], 0x8A5A2B),
    (&["bronze", "copper"], 0xC27A3A),
    (&["silver"], 0xC9CDD3),
    (&["grey", "gray"], 0x8A8F98),
    (&["white"], 0xFFFFFF),
    (&["black"], 0x000000),
];

/// Colours nearer than this, by [`Colour::distance`], are easily taken for each other.
const ALIKE: u32 = 90 * 90;

pub struct KindStyle {
    pub colour: Colour,
    /// In lower case. Past 26 kinds, it is two letters.
    pub letter: String,
}

/// The styles of the kinds that a maze has.
pub struct KindStyles([Option<KindStyle>; Kind::COUNT]);

impl Index<Kind> for KindStyles {
    type Output = KindStyle;

    fn index(&self, kind: Kind) -> &KindStyle {
        self.0[kind.index()].as_ref().expect("the maze has this kind")
    }
}

pub fn of_kinds(maze: &Maze) -> KindStyles {
    let mut kinds = colours(maze);
    // A kind whose name is a letter gets that letter.
    order::sort_by_key(&mut kinds, |&(kind, _)| maze.kind_name(kind).len());
    let mut styles = [const { None }; Kind::COUNT];
    let mut taken = Vec::new();
    for (kind, colour) in kinds {
        let letter = free_letter(&maze.kind_name(kind), &taken);
        taken.push(letter.clone());
        styles[kind.index()] = Some(KindStyle { colour, letter });
    }
    KindStyles(styles)
}

/// The name's initial, or else the first letter or pair of letters that is not taken.
fn free_letter(name: &str, taken: &[String]) -> String {
    let initial = name.to_lowercase().chars().next().filter(char::is_ascii_lowercase);
    if let Some(initial) = initial.map(String::from)
        && !taken.contains(&initial)
    {
        return initial;
    }
    for first in ["", "a", "b", "c", "d", "e", "f", "g", "h", "i"] {
        for last in 'a'..='z' {
            let letter = format!("{first}{last}");
            if !taken.contains(&letter) {
                return letter;
            }
        }
    }
    String::new()
}

/// A kind has the colour that it is named for. The others take turns with the colours that are unlike those.
fn colours(maze: &Maze) -> Vec<(Kind, Colour)> {
    let mut named = [None; Kind::COUNT];
    let mut free = colour::KINDS.to_vec();
    for kind in maze.kinds() {
        if let Some(colour) = named_colour(&maze.kind_name(kind)) {
            named[kind.index()] = Some(colour);
            free.retain(|&other| colour.distance(other) >= ALIKE);
        }
    }
    if free.is_empty() {
        free = colour::KINDS.to_vec();
    }
    let mut colours = Vec::new();
    let mut turn = 0;
    for kind in maze.kinds() {
        colours.push((kind, named[kind.index()].unwrap_or(free[turn % free.len()])));
        turn += usize::from(named[kind.index()].is_none());
    }
    colours
}

/// Of `#rrggbb`, Tiled's `#aarrggbb`, or a name with a colour's word in it, such as `DarkRedKey`.
fn named_colour(name: &str) -> Option<Colour> {
    if let Some(digits) = name.strip_prefix('#')
        && matches!(digits.len(), 6 | 8)
        && digits.bytes().all(|byte| byte.is_ascii_hexdigit())
    {
        return u32::from_str_radix(digits, 16).ok().map(colour::hex);
    }
    let words = words_of(name);
    let colour = words.iter().find_map(|word| colour_of_word(word))?;
    let has = |shade: &str| words.iter().any(|word| word.starts_with(shade));
    Some(match (has("dark"), has("light")) {
        (true, _) => colour.mixed(colour::hex(0), 0.4),
        (_, true) => colour.mixed(colour::BACKGROUND, 0.5),
        _ => colour,
    })
}

/// A word may be written together with what it describes, as in `redkey`; `sacred` is no colour.
fn colour_of_word(word: &str) -> Option<Colour> {
    let bare = ["dark", "light", "key", "door"]
        .into_iter()
        .fold(word, |word, other| word.trim_start_matches(other).trim_end_matches(other));
    COLOUR_WORDS.iter().find(|(words, _)| words.contains(&bare)).map(|&(_, value)| colour::hex(value))
}

/// In lower case. A word ends at all that is no letter, and before a capital that follows a small letter.
fn words_of(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut follows_small = false;
    for character in name.chars() {
        if follows_small && character.is_uppercase() {
            spaced.push(' ');
        }
        spaced.extend(character.to_lowercase());
        follows_small = character.is_lowercase();
    }
    spaced.split(|character: char| !character.is_alphabetic()).map(String::from).collect()
}
