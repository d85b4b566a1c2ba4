//! JSON on standard output.

use std::borrow::Cow;
use std::io::{self, Write};

use keydoor::printable;
use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

/// One object and a newline.
pub fn write_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    value.serialize(&mut Serializer::with_formatter(&mut *out, SafeForTerminal))?;
    out.write_all(b"\n")
}

/// JSON allows some control characters raw; a terminal must not get those either.
struct SafeForTerminal;

impl Formatter for SafeForTerminal {
    fn write_string_fragment<W: Write + ?Sized>(&mut self, out: &mut W, fragment: &str) -> io::Result<()> {
        if is_printable(fragment) {
            return out.write_all(fragment.as_bytes());
        }
        for character in fragment.chars() {
            if is_printable(character.encode_utf8(&mut [0; 4])) {
                write!(out, "{character}")?;
            } else {
                write!(out, "\\u{:04x}", u32::from(character))?;
            }
        }
        Ok(())
    }
}

fn is_printable(text: &str) -> bool {
    matches!(printable(text), Cow::Borrowed(_))
}
