//! Routes as people type them, and as reports print them.

use std::path::Path;

use serde_json::Value;

use crate::maze::{Direction, Leg, MapFrame, Maps, Maze, Position, Route};
use crate::read::text::{ParseError, ParseErrorKind, printable};

/// A leg as `row,column MOVES`. One that begins on a later map of a game has `MAP: ` before it.
pub fn line(leg: &Leg, maps: &Maps) -> String {
    let place = maps.locate(leg.from());
    match place.map.filter(|_| place.at != leg.from()) {
        Some(map) => format!("{}: {}", printable(&map.name), Leg::new(place.at, leg.moves().to_vec())),
        None => leg.to_string(),
    }
}

/// Where a position on the map of this name lies in a game's maze. The name may have come from another folder.
fn in_maze(at: Position, name: &str, maps: &Maps) -> Result<Position, String> {
    let shared_ending = |path: &str| {
        Path::new(path).iter().rev().zip(Path::new(name).iter().rev()).take_while(|(a, b)| a == b).count()
    };
    let likeness = |map: &&MapFrame| (printable(&map.name) == name, shared_ending(&map.path));
    let map = maps.of_game().iter().rev().max_by_key(likeness).filter(|map| likeness(map) > (false, 0));
    let map = map.ok_or_else(|| format!("the game has no map \"{name}\""))?;
    map.in_maze(at).ok_or_else(|| format!("{at} is outside {name}"))
}

/// The route of each result in a text; `None` for a result that has none.
pub fn read(text: &str, maze: &Maze) -> Result<Vec<Option<Route>>, ParseError> {
    if text.trim_start().starts_with(['{', '[']) {
        from_json(text, &maze.maps).map_err(|message| ParseError::new(ParseErrorKind::Layout, message))
    } else {
        from_lines(text, maze)
    }
}

/// Letters, and lines of `row,column LETTERS`. Any other line that a judge could expect begins a new route.
fn from_lines(text: &str, maze: &Maze) -> Result<Vec<Option<Route>>, ParseError> {
    let lone_start = maze.starts().next().filter(|_| maze.starts().len() == 1);
    let mut routes = Vec::new();
    let mut legs = None::<Vec<(Position, Vec<Direction>)>>;
    for (whole, number) in text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty()) {
        let line = whole.trim();
        if is_answer(line) {
            routes.extend(legs.replace(Vec::new()));
            continue;
        }
        let named = line.rsplit_once(": ").filter(|_| !maze.maps.of_game().is_empty());
        let (from, letters) = match named.and_then(|(name, rest)| Some((name, split_position(rest)?))) {
            Some((name, (at, letters))) => {
                let misplaced =
                    |cause| ParseError::new(ParseErrorKind::Layout, cause).at(number, 1, whole.chars());
                (Some(in_maze(at, name, &maze.maps).map_err(misplaced)?), letters)
            }
            None => split_position(line).map_or((None, line), |(from, rest)| (Some(from), rest)),
        };
        let moves = directions(letters).map_err(|offset| {
            let before = whole.trim_end().len() - letters.len() + offset;
            let error = ParseError::new(ParseErrorKind::Symbol, no_move(&letters[offset..]));
            error.at(number, whole[..before].chars().count() + 1, whole.chars())
        })?;
        let legs = legs.get_or_insert_default();
        match (from, legs.last_mut(), lone_start) {
            (None, Some((_, earlier)), _) => earlier.extend(moves),
            (Some(from), ..) | (None, None, Some(from)) => legs.push((from, moves)),
            (None, None, None) => {
                return Err(ParseError::new(ParseErrorKind::Ambiguous, "the maze has several walkers")
                    .at(number, 1, whole.chars())
                    .with_remedy("begin each leg with its `row,column`"));
            }
        }
    }
    routes.push(legs.unwrap_or_default());
    let route = |legs: Vec<_>| Some(legs.into_iter().map(|(from, moves)| Leg::new(from, moves)).collect());
    Ok(routes.into_iter().map(route).collect())
}

fn is_answer(line: &str) -> bool {
    line.parse::<i64>().is_ok()
        || matches!(line, "?" | "YES" | "NO")
        || (line.ends_with(['.', '!']) && line.contains(' '))
}

fn split_position(line: &str) -> Option<(Position, &str)> {
    let (row, rest) = line.split_once(',')?;
    let (column, letters) = rest.trim_start().split_once(char::is_whitespace).unwrap_or((rest.trim(), ""));
    Some(((row.trim().parse().ok()?, column.parse().ok()?).into(), letters))
}

/// The moves, or the offset of the first character that is none.
fn directions(letters: &str) -> Result<Vec<Direction>, usize> {
    let visible = letters.char_indices().filter(|&(_, letter)| !letter.is_whitespace() && letter != ',');
    visible.map(|(offset, letter)| Direction::from_letter(letter).ok_or(offset)).collect()
}

fn no_move(rest: &str) -> String {
    format!("{:?} is not one of the moves U, D, L and R", rest.chars().next().unwrap_or_default())
}

/// Objects with a `route`, or bare lists of legs.
fn from_json(text: &str, maps: &Maps) -> Result<Vec<Option<Route>>, String> {
    let mut routes = Vec::new();
    for value in serde_json::Deserializer::from_str(text).into_iter::<Value>() {
        let value = value.map_err(|error| format!("is not JSON: {error}"))?;
        let legs = value.get("route").unwrap_or(&value).as_array();
        routes.push(legs.map(|legs| legs.iter().map(|object| leg(object, maps)).collect()).transpose()?);
    }
    Ok(routes)
}

fn leg(object: &Value, maps: &Maps) -> Result<Leg, String> {
    let coordinate = |index: usize| usize::try_from(object["from"][index].as_u64()?).ok();
    let (Some(from), Some(letters)) = (coordinate(0).zip(coordinate(1)), object["moves"].as_str()) else {
        return Err("a leg needs `from` and `moves`".into());
    };
    let from = match object["map"].as_str().filter(|_| !maps.of_game().is_empty()) {
        Some(name) => in_maze(from.into(), name, maps)?,
        None => from.into(),
    };
    Ok(Leg::new(from, directions(letters).map_err(|offset| no_move(&letters[offset..]))?))
}
