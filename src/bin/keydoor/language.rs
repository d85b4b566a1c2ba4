//! The language of the words for learners.

use std::sync::OnceLock;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use keydoor::Locale;
use keydoor::message::Message;

static LOCALE: OnceLock<Locale> = OnceLock::new();

pub fn parser() -> impl TypedValueParser<Value = Locale> {
    PossibleValuesParser::new(["en", "ko"]).try_map(|tag| Locale::from_tag(&tag).ok_or("no such language"))
}

/// Scripts read JSON, so that does not follow the system.
pub fn choose(asked: Option<Locale>, prints_json: bool) {
    let of_system = || Locale::from_tag(&sys_locale::get_locale()?).filter(|_| !prints_json);
    LOCALE.get_or_init(|| asked.or_else(of_system).unwrap_or_default());
}

pub fn locale() -> Locale {
    LOCALE.get().copied().unwrap_or_default()
}

pub fn say(message: impl Into<Message>) -> String {
    message.into().text(locale())
}
