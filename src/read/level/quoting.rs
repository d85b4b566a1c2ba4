//! Users' text as a string of TOML.

use std::fmt::Write;

use crate::read::text::printable;

/// On one line, and with nothing that a terminal, an editor or a template would act on.
pub fn quoted(text: &str) -> String {
    let mut quoted = String::from('"');
    for character in text.chars() {
        let is_plain = printable(character.encode_utf8(&mut [0; 4])).len() == character.len_utf8();
        match character {
            '"' | '\\' => quoted.extend(['\\', character]),
            '}' if quoted.ends_with('{') => quoted += "\\u007d",
            '|' if quoted.ends_with(' ') => quoted += "\\u007c",
            _ if is_plain => quoted.push(character),
            _ => _ = write!(quoted, "\\u{:04x}", u32::from(character)),
        }
    }
    quoted + "\""
}
