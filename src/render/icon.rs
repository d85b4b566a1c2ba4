//! The icon of each sort of thing, in every form of picture. A new sort of thing is added here, once.

use super::colour::{self, Colour};
use super::escape::printable;
use super::kind_style::{self, KindStyle, KindStyles};
use crate::check::words;
use crate::maze::{Direction, Item, Kind, KindSet, Lock, Maze, Part, SwitchMode};
use crate::message;
use crate::message::{Locale, Message};

/// The figure behind an icon's text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Backdrop {
    Disc,
    Square,
    Diamond,
    /// Only the text.
    None,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Icon {
    pub backdrop: Backdrop,
    pub colour: Colour,
    /// For a terminal: one or two characters.
    pub text: String,
    /// For the other forms, which have room for more.
    pub label: String,
    /// The colours of a lock's kinds, in a band along the bottom, if `colour` does not tell them.
    pub band: Vec<Colour>,
    /// Its line in the legend. Things with the same one are listed once.
    pub meaning: String,
}

impl Icon {
    pub fn new(backdrop: Backdrop, colour: Colour, label: &str, meaning: &str) -> Self {
        let text = label.chars().take(2).collect();
        let meaning = printable(meaning);
        Self { backdrop, colour, text, label: label.into(), band: Vec::new(), meaning }
    }

    fn with_text(self, text: &str) -> Self {
        Self { text: text.chars().take(2).collect(), ..self }
    }

    pub fn exit(locale: Locale) -> Self {
        Self::new(Backdrop::Square, colour::TEXT, "◎", &message!("exit").text(locale)).with_text(">|")
    }

    pub fn missed_treasure(locale: Locale) -> Self {
        let meaning = message!("treasure-missed").text(locale);
        Self::new(Backdrop::Diamond, colour::HIGHLIGHT, "$", &meaning).with_text("$-")
    }
}

/// The starts' last digits and colours repeat after this many walkers.
pub const START_ICONS: usize = 10 * colour::STRETCHES.len();

pub struct IconSet<'a> {
    maze: &'a Maze,
    locale: Locale,
    kinds: KindStyles,
    /// The kinds of the keys that lie in the maze or are held.
    key_kinds: KindSet,
    switch_kinds: KindSet,
}

impl<'a> IconSet<'a> {
    pub fn of(maze: &'a Maze, locale: Locale) -> Self {
        let key_kinds = maze.key_kinds() | maze.held.iter().copied().collect();
        Self { maze, locale, kinds: kind_style::of_kinds(maze), key_kinds, switch_kinds: maze.switch_kinds() }
    }

    fn icon(&self, backdrop: Backdrop, colour: Colour, label: &str, meaning: Message) -> Icon {
        Icon::new(backdrop, colour, label, &meaning.text(self.locale))
    }

    pub fn exit(&self) -> Icon {
        Icon::exit(self.locale)
    }

    pub fn one_way(&self, direction: Direction) -> Icon {
        let (label, text) = [("▲", "^^"), ("▼", "vv"), ("◀", "<<"), ("▶", ">>")][direction as usize];
        self.icon(Backdrop::None, colour::FAINT_TEXT, label, message!("one-way")).with_text(text)
    }

    pub fn teleporter(&self) -> Icon {
        self.icon(Backdrop::Disc, colour::BACKGROUND, "~", message!("teleporter"))
    }

    pub fn unknown(&self) -> Icon {
        self.icon(Backdrop::None, colour::UNKNOWN, "?", message!("not-understood"))
    }

    pub fn of_item(&self, item: Item) -> Icon {
        let Item::Key { kind, drops } = item else {
            return self.icon(Backdrop::Diamond, colour::GOLD, "$", message!("treasure"));
        };
        let KindStyle { colour, letter } = &self.kinds[kind];
        let name = words::key(self.maze, kind);
        let dropped = match drops & self.key_kinds {
            KindSet::NONE => {
                return self.icon(Backdrop::Disc, *colour, letter, self.short_name(kind, "key", &name));
            }
            all if all == self.key_kinds => message!("all-keys"),
            some => words::kinds(self.maze, some),
        };
        self.icon(Backdrop::Disc, *colour, &format!("{letter}*"), message!("key-that-drops", name, dropped))
    }

    pub fn of_door(&self, lock: &Lock) -> Icon {
        let kind = lock.first_kind();
        let label = self.lock_label(lock);
        let colour = self.kinds[kind].colour;
        if lock.shut_by.is_empty()
            && matches!(lock.parts[..], [Part { needs: 1, needs_all_switches: false, .. }])
        {
            let name = words::door(self.maze, kind);
            return self.icon(Backdrop::Square, colour, &label, self.short_name(kind, "door", &name));
        }
        let mut icon = self.icon(
            Backdrop::Square,
            colour,
            &label,
            message!("with-needs", thing = message!("door"), needs = self.needs(lock)),
        );
        if lock.kinds().len() > 1 {
            icon.band = self.colours(lock);
        }
        match label.chars().next() {
            Some(first) if label.len() > 2 => icon.with_text(&format!("{first}&")),
            _ => icon,
        }
    }

    /// One that blocks has the colour of its door.
    pub fn of_locked_exit(&self, lock: &Lock, blocks: bool) -> Icon {
        let KindStyle { colour, letter } = &self.kinds[lock.first_kind()];
        let (colour, sign, noun) =
            if blocks { (*colour, '|', "blocking-exit") } else { (colour::TEXT, '>', "exit") };
        let has_several = lock.kinds().len() > 1;
        let letter = if has_several { "&".into() } else { letter.to_uppercase() };
        let meaning = message!("with-needs", thing = message!(noun), needs = self.needs(lock));
        let icon = self.icon(Backdrop::Square, colour, &format!("◎{letter}"), meaning);
        let band = if has_several || !blocks { self.colours(lock) } else { Vec::new() };
        Icon { band, ..icon.with_text(&format!("{sign}{letter}")) }
    }

    pub fn of_switch(&self, kind: Kind, mode: SwitchMode) -> Icon {
        let KindStyle { colour, letter } = &self.kinds[kind];
        let name = self.maze.kind_name(kind);
        let (sign, meaning) = match mode {
            SwitchMode::On => ('!', self.short_name(kind, "switch", &words::switch(self.maze, kind))),
            SwitchMode::Off => ('-', message!("switch-off", name)),
            SwitchMode::Toggle => ('±', message!("switch-toggle", name)),
        };
        self.icon(Backdrop::Diamond, *colour, &format!("{sign}{letter}"), meaning)
    }

    pub fn of_start(&self, walker: usize) -> Icon {
        let (colour, label) = match self.maze.starts.len() {
            1 => (colour::TEXT, "@".into()),
            _ => (colour::of_stretch(walker), format!("@{}", (walker + 1) % 10)),
        };
        self.icon(Backdrop::Disc, colour, &label, message!("start"))
    }

    /// Where the letter says it all, the legend needs one line for all kinds.
    fn short_name(&self, kind: Kind, noun: &'static str, name: &Message) -> Message {
        if self.maze.kind_name(kind) == self.kinds[kind].letter {
            message!(noun)
        } else {
            name.text(self.locale).trim_start_matches("the ").into()
        }
    }

    fn colours(&self, lock: &Lock) -> Vec<Colour> {
        lock.kinds().iter().map(|kind| self.kinds[kind].colour).collect()
    }

    /// Such as `A`, `A3`, `AB`, or `-A` for a door that shuts.
    fn lock_label(&self, lock: &Lock) -> String {
        let letter = |kind| self.kinds[kind].letter.to_uppercase();
        let of_part = |part: &Part| match part.needs {
            0 | 1 => letter(part.kind),
            needs => format!("{}{needs}", letter(part.kind)),
        };
        let shut_by = lock.shut_by.iter().map(|kind| format!("-{}", letter(kind)));
        let label: String = lock.parts.iter().map(of_part).chain(shut_by).collect();
        if label.len() > 4 { format!("{}&", letter(lock.first_kind())) } else { label }
    }

    /// Such as "key a, 3 keys of kind g and b off".
    fn needs(&self, lock: &Lock) -> Message {
        let name = |kind| self.maze.kind_name(kind);
        let of_part = |part: &Part| {
            let has_keys = self.key_kinds.has(part.kind);
            if part.needs_all_switches {
                let switches = message!("all-on", names = words::kinds(self.maze, part.switches));
                if has_keys {
                    message!(
                        "keys-or-switches",
                        keys = words::keys(self.maze, part.kind, part.needs),
                        switches
                    )
                } else {
                    switches
                }
            } else if !has_keys && self.switch_kinds.intersects(part.switches) {
                message!("kind-on", name = name(part.kind))
            } else {
                words::keys(self.maze, part.kind, part.needs)
            }
        };
        let shut_by = lock.shut_by.iter().map(|kind| message!("kind-off", name = name(kind)));
        Message::list(lock.parts.iter().map(of_part).chain(shut_by))
    }
}
