//! How each sort of cell looks, in every form of picture. A new sort of cell is added here, once.

use std::collections::BTreeMap;

use super::colour::{self, Colour};
use crate::check::words;
use crate::maze::{Cell, Kind, Maze};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outline {
    Disc,
    Square,
    Diamond,
    /// Only the text.
    Bare,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Look {
    pub outline: Outline,
    pub colour: Colour,
    /// One or two characters.
    pub text: String,
    /// Its line in the legend. Things with the same one are listed once.
    pub meaning: String,
}

pub struct Looks<'a> {
    maze: &'a Maze,
    /// Each kind's colour and lower-case letter.
    kinds: BTreeMap<Kind, (Colour, String)>,
}

impl<'a> Looks<'a> {
    pub fn of(maze: &'a Maze) -> Self {
        let all: Vec<Kind> = maze.kinds().collect();
        let mut by_length = all.clone();
        by_length.sort_by_key(|&kind| maze.kind_name(kind).len());
        let mut kinds = BTreeMap::<Kind, (Colour, String)>::new();
        for kind in by_length {
            let initial = maze.kind_name(kind).chars().next().filter(char::is_ascii_lowercase);
            let pairs =
                ('a'..='c').flat_map(|first| ('a'..='z').map(move |second| format!("{first}{second}")));
            let mut letters = initial.into_iter().chain('a'..='z').map(String::from).chain(pairs);
            let letter =
                letters.find(|letter| kinds.values().all(|taken| taken.1 != *letter)).unwrap_or_default();
            kinds.insert(kind, (colour::of_kind(all.partition_point(|&other| other < kind)), letter));
        }
        Self { maze, kinds }
    }

    /// Where the letter says it all, the legend needs one line for all kinds.
    fn lettered(&self, outline: Outline, kind: Kind, noun: &str, full_name: String) -> Look {
        let (colour, letter) = self.kinds[&kind].clone();
        let meaning = if self.maze.kind_name(kind) == letter {
            noun.into()
        } else {
            tame(full_name.trim_start_matches("the "))
        };
        Look {
            outline,
            colour,
            text: if outline == Outline::Square { letter.to_uppercase() } else { letter },
            meaning,
        }
    }

    /// What lies on the ground of a cell, if anything.
    pub fn of_content(&self, content: Cell) -> Option<Look> {
        let plain = |outline, colour, text: &str, meaning: &str| {
            Some(Look { outline, colour, text: text.into(), meaning: meaning.into() })
        };
        match content {
            Cell::Floor | Cell::Wall => None,
            Cell::Exit => plain(Outline::Square, colour::INK, ">|", "exit"),
            Cell::Treasure => plain(Outline::Diamond, colour::GOLD, "$", "treasure"),
            Cell::Key(kind) => Some(self.lettered(Outline::Disc, kind, "key", words::key(self.maze, kind))),
            Cell::Door(kind) => {
                Some(self.lettered(Outline::Square, kind, "door", words::door(self.maze, kind)))
            }
            Cell::OneWay(direction) => plain(
                Outline::Bare,
                colour::FAINT_INK,
                ["^^", "vv", "<<", ">>"][direction as usize],
                "one-way",
            ),
            Cell::Teleporter(_) => plain(Outline::Disc, colour::PAPER, "~", "teleporter"),
        }
    }

    pub fn of_switch(&self, kind: Kind) -> Look {
        let look = self.lettered(Outline::Diamond, kind, "switch", words::switch(self.maze, kind));
        Look { text: format!("!{}", look.text).chars().take(2).collect(), ..look }
    }

    pub fn of_start(&self, walker: usize) -> Look {
        let (colour, text) = match self.maze.starts.len() {
            1 => (colour::INK, "@".into()),
            _ => (colour::of_stretch(walker), format!("@{}", (walker + 1) % 10)),
        };
        Look { outline: Outline::Disc, colour, text, meaning: "start".into() }
    }
}

pub fn missed_treasure() -> Look {
    Look {
        outline: Outline::Diamond,
        colour: colour::ALARM,
        text: "$-".into(),
        meaning: "treasure missed".into(),
    }
}

/// Someone else's text, without the characters that could drive a terminal or that XML forbids.
pub fn tame(text: &str) -> String {
    let is_unruly = |character: char| {
        character.is_control()
            || matches!(character, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FFFE}' | '\u{FFFF}')
    };
    text.replace(is_unruly, "\u{FFFD}")
}
