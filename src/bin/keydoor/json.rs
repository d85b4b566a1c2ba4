//! The JSON that several subcommands share.

use keydoor::{Position, Route};
use serde::Serialize;
use serde_json::{Value, json};

use crate::console::is_unruly;
use crate::failure::Failure;

/// One object and a newline. JSON allows some control characters raw; a terminal must not get those either.
pub fn line(value: &impl Serialize) -> String {
    let text = serde_json::to_string(value).unwrap_or_default();
    if !text.contains(is_unruly) {
        return text + "\n";
    }
    let escape = |character: char| {
        if is_unruly(character) { format!("\\u{:04x}", u32::from(character)) } else { character.into() }
    };
    text.chars().map(escape).collect::<String>() + "\n"
}

pub fn position(at: Position) -> Value {
    json!([at.row, at.column])
}

pub fn route(route: &Route) -> Value {
    let letters = |leg: &keydoor::Leg| leg.to_string().split_once(' ').map(|(_, moves)| moves.to_owned());
    route.legs().iter().map(|leg| json!({"from": position(leg.from()), "moves": letters(leg)})).collect()
}

/// What stands in the place of a maze that cannot be read.
pub fn error(file: &str, case: usize, failure: &Failure) -> String {
    let (line_number, column) = failure.cause().and_then(keydoor::ParseError::place).unzip();
    line(&json!({
        "file": file,
        "case": case,
        "status": "error",
        "message": failure.headline(),
        "line": line_number,
        "column": column,
        "remedy": failure.remedy(),
    }))
}
