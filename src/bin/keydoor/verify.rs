//! `keydoor verify`

use std::path::PathBuf;

use clap::Args;
use keydoor::{Direction, Goal, Leg, Maze, Obstacle, Position, Route, RouteError};
use serde_json::Value;

use crate::args::Reading;
use crate::failure::{Failure, Status};
use crate::{console, input};

const EXAMPLES: &str = "Examples:
  echo LRRRR | keydoor verify maze.txt
  keydoor solve --json maze.txt > route.json && keydoor verify maze.txt route.json";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    /// The maze
    file: PathBuf,
    /// A file of the letters UDLR, or the output of `solve --route` or `solve --json`
    #[arg(default_value = "-")]
    route: PathBuf,
    /// Which maze of a file of many [default: 1]
    #[arg(long, value_name = "N")]
    case: Option<usize>,
    #[command(flatten)]
    reading: Reading,
}

pub fn run(options: &Options) -> Result<Status, Failure> {
    if input::is_stdin(&options.file) && input::is_stdin(&options.route) {
        return Err(Failure::new("the maze and the route cannot both come from standard input"));
    }
    let puzzle = input::one_case(&options.file, &options.reading, options.case, usize::MAX)?;
    let (maze, name) = (puzzle.maze(), options.route.to_string_lossy());
    if maze.starts().len() == 0 && maze.goal() == Goal::Loot {
        return Err(Failure::new("its walker starts outside, so it has no route to replay")
            .in_file(&options.file.to_string_lossy()));
    }
    let text = keydoor::decode_text(&input::read_all(&options.route, "a route", 1 << 30)?);
    let routes = if text.trim_start().starts_with(['{', '[']) {
        from_json(&text)
    } else {
        from_lines(&text, maze, &name)
    };
    let mut routes = routes.map_err(|failure| failure.in_file(&name))?;
    // The output for a file of many mazes has a route for each.
    let index = if routes.len() > 1 { options.case.unwrap_or(1) - 1 } else { 0 };
    let Some(route) = routes.get_mut(index).and_then(Option::take) else {
        return Err(Failure::new("holds no route for this maze").in_file(&name));
    };
    match maze.replay(&route) {
        Ok(_) => {
            console::print(&format!("{}\n", route.moves()));
            Ok(Status::Done)
        }
        Err(error) => {
            let detail = match error {
                RouteError::IllegalMove { obstacle: Obstacle::Door(kind), .. } => {
                    format!(" of kind {}", maze.kind_name(kind))
                }
                _ => String::new(),
            };
            console::print(&format!("{error}{}\n", console::printable(&detail)));
            Ok(Status::AtFault)
        }
    }
}

/// Letters, and lines of `row,column LETTERS`. Any other line that a judge could expect begins a new route.
fn from_lines(text: &str, maze: &Maze, file: &str) -> Result<Vec<Option<Route>>, Failure> {
    let mut routes: Vec<Vec<(Position, Vec<Direction>)>> = Vec::new();
    for (line, number) in text.split(['\n']).map(str::trim).zip(1..).filter(|(line, _)| !line.is_empty()) {
        if is_answer(line) {
            routes.push(Vec::new());
            continue;
        }
        let fail = |message: String| Failure::new(message).in_file(&format!("{file}:{number}"));
        if routes.is_empty() {
            routes.push(Vec::new());
        }
        let last = routes.len() - 1;
        let (from, letters) =
            split_position(line).map_or((None, line), |(from, letters)| (Some(from), letters));
        let moves = directions(letters).map_err(fail)?;
        match (from, routes[last].last_mut(), &maze.starts().collect::<Vec<_>>()[..]) {
            (None, Some(leg), _) => leg.1.extend(moves),
            (Some(from), ..) | (None, None, &[from]) => routes[last].push((from, moves)),
            (None, None, _) => {
                return Err(fail("the maze has several walkers".into())
                    .with_remedy("begin each leg with its `row,column`"));
            }
        }
    }
    let route = |legs: Vec<_>| Some(legs.into_iter().map(|(from, moves)| Leg::new(from, moves)).collect());
    Ok(if routes.is_empty() { vec![Some(Route::default())] } else { routes.into_iter().map(route).collect() })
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

fn directions(letters: &str) -> Result<Vec<Direction>, String> {
    let direction = |letter| {
        Direction::from_letter(letter)
            .ok_or_else(|| format!("{letter:?} is not one of the moves U, D, L and R"))
    };
    letters.chars().filter(|&letter| !letter.is_whitespace() && letter != ',').map(direction).collect()
}

/// Objects with a `route`, or bare lists of legs.
fn from_json(text: &str) -> Result<Vec<Option<Route>>, Failure> {
    let leg = |leg: &Value| {
        let coordinate = |index: usize| usize::try_from(leg["from"][index].as_u64()?).ok();
        let (from, letters) = coordinate(0)
            .zip(coordinate(1))
            .zip(leg["moves"].as_str())
            .ok_or("a leg needs `from` and `moves`")?;
        Ok::<_, String>(Leg::new(from, directions(letters)?))
    };
    let route = |value: serde_json::Result<Value>| {
        let value = value.map_err(|error| format!("is not JSON: {error}"))?;
        value.get("route").unwrap_or(&value).as_array().map(|legs| legs.iter().map(leg).collect()).transpose()
    };
    serde_json::Deserializer::from_str(text)
        .into_iter()
        .map(route)
        .collect::<Result<_, String>>()
        .map_err(Failure::new)
}
