//! What the symbols of a format stand for.

use serde::Serialize;

use crate::maze::code;
use crate::read::judges::Format;
use crate::read::judges::spec::{START, UNKNOWN};

/// What a symbol makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs, reason = "the names say it")]
pub enum SymbolRole {
    Floor,
    Wall,
    Start,
    Exit,
    Treasure,
    Key,
    Door,
    Item,
}

/// `None` for a byte that is no symbol of the format.
pub fn symbol_role(format: Format, symbol: u8) -> Option<SymbolRole> {
    let symbols = &format.spec().symbols;
    Some(match symbols.code(symbol) {
        UNKNOWN => return None,
        START => SymbolRole::Start,
        code::FLOOR => SymbolRole::Floor,
        code::WALL => SymbolRole::Wall,
        code::EXIT => SymbolRole::Exit,
        code::TREASURE => SymbolRole::Treasure,
        cell if code::is_key(cell) => SymbolRole::Key,
        _ if symbols.is_door(symbol) => SymbolRole::Door,
        _ => SymbolRole::Item,
    })
}

/// The symbols of the judge's own files, with only one for a start.
pub fn usual_symbols(format: Format) -> impl Iterator<Item = u8> {
    let spec = format.spec();
    let other_starts = spec.symbols.starts.get(1..).unwrap_or_default();
    (0..=u8::MAX).filter(move |symbol| spec.is_in_alphabet(*symbol) && !other_starts.contains(symbol))
}
