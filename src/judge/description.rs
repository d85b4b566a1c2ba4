//! An input in a few words. They are worked out from the input itself, so they stay true however it was shrunk.

use crate::maze::{Action, Goal, Kind, KindSet, Route, Solution};
use crate::message;
use crate::message::Message;
use crate::read::judges::{Format, Puzzle, Reader};
use crate::solve::solve;

/// To try every order of so many is slow.
const MANY_PICKUPS: usize = 6;

/// `case` is the index of the one to speak of, if the file has several and one is known to be at fault.
pub fn describe(format: Format, input: &str, case: Option<usize>) -> Message {
    let puzzles: Vec<Puzzle> = Reader::new(input.as_bytes()).format(format).flatten().collect();
    let count = puzzles.len();
    match (&puzzles[..], case.and_then(|case| Some((case, puzzles.get(case)?)))) {
        ([only], _) => of_case(only),
        (_, Some((case, puzzle))) => {
            message!("test-case-of-many", count, number = case + 1, case = of_case(puzzle))
        }
        (_, None) => message!("test-many-cases", count),
    }
}

fn of_case(puzzle: &Puzzle) -> Message {
    let maze = puzzle.maze();
    let [first, second] = puzzle.format().spec().in_header_order([maze.height(), maze.width()]);
    let size = format!("{first} x {second}");
    let outcome = solve(maze);
    match (outcome.answer(), outcome.best().and_then(Solution::route)) {
        (Some(taken), _) if maze.goal() == Goal::Loot => {
            message!("test-building", size, taken, count = maze.treasures().count())
        }
        (Some(moves), _) if puzzle.deadline().is_some_and(|deadline| moves >= deadline) => {
            message!("test-too-late", size)
        }
        (Some(_), Some(route)) => message!("test-route", size, way = way(puzzle, route)),
        _ => message!("test-impossible", size),
    }
}

/// The most telling thing that a best route does.
fn way(puzzle: &Puzzle, route: &Route) -> Message {
    let events = puzzle.maze().replay(route).unwrap_or_default();
    let maze = puzzle.maze();
    let taken: Vec<Kind> = events
        .iter()
        .filter_map(|event| if let Action::KeyTaken(kind) = event.action { Some(kind) } else { None })
        .collect();
    if taken.len() >= MANY_PICKUPS {
        return message!("way-many-pickups", count = taken.len());
    }
    let mut cells = Vec::new();
    for leg in route.legs() {
        cells.push(maze.cell(leg.from()));
        leg.moves().iter().for_each(|&step| cells.push(maze.beside(cells[cells.len() - 1], step)));
    }
    let is_over_start = cells.split_first().is_some_and(|(start, rest)| rest.contains(start));
    cells.sort_unstable();
    let goes_back = cells.windows(2).any(|pair| pair[0] == pair[1]);
    message!(match () {
        () if route.legs().len() > 1 => "way-plain",
        () if maze.key_kinds().is_empty() && puzzle.format().spec().symbols.item.is_some() => "way-no-item",
        () if taken.len() > taken.iter().copied().collect::<KindSet>().len() => "way-key-again",
        () if is_over_start => "way-over-start",
        () if goes_back => "way-back",
        () if events.iter().any(|event| matches!(event.action, Action::DoorPassed(_))) => "way-through-door",
        () => "way-plain",
    })
}
