//! Each public item of the library, with its signature and its traits. Most of this passes by compiling.

use std::borrow::Cow;
use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io;
use std::ops::ControlFlow;
use std::panic::{RefUnwindSafe, UnwindSafe};

use keydoor::{
    Action, Budget, Cell, Code, Direction, Event, Finding, Format, GenerateError, Generator, Goal, Kind, Leg,
    Level, LevelReader, Maze, MazeBuilder, MazeError, Notes, Obstacle, Outcome, ParseError, ParseErrorKind,
    Picture, PictureError, Position, Progress, Puzzle, Reader, Report, Route, RouteError, Rules, Softlock,
    Solution, Sphere, StopReason, Stopped, Style, TestInput, Trials, View,
};

implement!([Send + Sync + Unpin + UnwindSafe + RefUnwindSafe] Picture<'static>, Reader<&'static [u8]>);
implement!([Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + 'static]
    Action, Cell, Code, Direction, Event, Finding, Format, GenerateError, Generator, Goal, Kind, Leg, Level,
    Maze, MazeBuilder, MazeError, Notes, Obstacle, Outcome, ParseError, ParseErrorKind, PictureError, Position,
    Progress, Puzzle, Report, Route, RouteError, Rules, Softlock, Solution, Sphere, StopReason, Stopped, Style,
    TestInput, Trials, View);
implement!([Eq]
    Finding, GenerateError, Leg, Maze, MazeError, Notes, Outcome, ParseError, PictureError, Puzzle, Route,
    RouteError, Softlock, Solution, Sphere, Stopped, TestInput);
implement!([Copy + Eq]
    Action, Cell, Code, Direction, Event, Format, Goal, Kind, Obstacle, ParseErrorKind, Position, Progress,
    StopReason, Style, View);
implement!([Hash] Cell, Code, Direction, Format, Goal, Kind, Position, Style, TestInput);
implement!([Ord] Code, Kind, Position);
implement!([Default + Debug] Budget<'static>, Notes, Progress, Report, Route, Rules, Sphere, Style, View);
implement!([Display] Code, Direction, Format, Goal, Leg, Position, Route);
implement!([Error] GenerateError, MazeError, Obstacle, ParseError, PictureError, RouteError);
implement!([From<io::Error>] ParseError);
implement!([From<(usize, usize)>] Position);
implement!([FromIterator<Leg>] Route);
implement!([Iterator<Item = Result<Puzzle, ParseError>>] Reader<io::Stdin>);

type Bytes = Reader<&'static [u8]>;
type Levels = Result<Vec<Result<Level, ParseError>>, ParseError>;
type Fails = fn(&TestInput) -> bool;
type Drawn = Result<Picture<'static>, PictureError>;

signatures! {
    keydoor::parse => fn(&'static str) -> Result<Maze, ParseError>;
    keydoor::parse => fn(Vec<u8>) -> Result<Maze, ParseError>;
    keydoor::decode_text => fn(&[u8]) -> String;
    keydoor::validate => fn(&[u8], Format) -> Vec<ParseError>;
    keydoor::solve => fn(&Maze) -> Outcome;
    keydoor::solve_within => fn(&Maze, &mut Budget) -> Outcome;
    keydoor::is_solvable => fn(&Maze, &mut Budget) -> Option<bool>;
    keydoor::check => fn(&Maze, &mut Budget) -> Report;
    Budget::new => fn() -> Budget<'static>;
    Budget::memory => fn(Budget<'static>, usize) -> Budget<'static>;

    Direction::from_letter => fn(char) -> Option<Direction>;
    Kind::new => fn(usize) -> Option<Kind>;
    Kind::from_letter => fn(char) -> Option<Kind>;
    Kind::index => fn(Kind) -> usize;
    MazeBuilder::new => fn(usize, usize) -> MazeBuilder;
    MazeBuilder::set => fn(&mut MazeBuilder, Position, Cell) -> &mut MazeBuilder;
    MazeBuilder::door::<Position> => fn(&mut MazeBuilder, Kind, u32, Vec<Position>) -> &mut MazeBuilder;
    MazeBuilder::switch => fn(&mut MazeBuilder, (usize, usize), Kind) -> &mut MazeBuilder;
    MazeBuilder::start => fn(&mut MazeBuilder, (usize, usize)) -> &mut MazeBuilder;
    MazeBuilder::start_outside => fn(&mut MazeBuilder) -> &mut MazeBuilder;
    MazeBuilder::hold => fn(&mut MazeBuilder, Kind) -> &mut MazeBuilder;
    MazeBuilder::spend => fn(&mut MazeBuilder, Kind) -> &mut MazeBuilder;
    MazeBuilder::name => fn(&mut MazeBuilder, Kind, String) -> &mut MazeBuilder;
    MazeBuilder::goal => fn(&mut MazeBuilder, Goal) -> &mut MazeBuilder;
    MazeBuilder::build => fn(&MazeBuilder) -> Result<Maze, MazeError>;
    Maze::height => fn(&Maze) -> usize;
    Maze::width => fn(&Maze) -> usize;
    Maze::goal => fn(&Maze) -> Goal;
    Maze::set_goal => fn(&mut Maze, Goal) -> Result<(), MazeError>;
    Maze::get => fn(&Maze, (usize, usize)) -> Option<Cell>;
    Maze::kind_name => fn(&Maze, Kind) -> Cow<'_, str>;
    Maze::spend => fn(&mut Maze, Kind);
    Maze::is_spent => fn(&Maze, Kind) -> bool;
    Maze::split_start => fn(&mut Maze) -> Result<(), MazeError>;
    Maze::replay => fn(&Maze, &Route) -> Result<Vec<Event>, RouteError>;

    Outcome::answer => fn(&Outcome) -> Option<u64>;
    Outcome::best => fn(&Outcome) -> Option<&Solution>;
    Solution::answer => fn(&Solution) -> u64;
    Solution::route => fn(&Solution) -> Option<&Route>;
    Solution::treasures => fn(&Solution) -> &[Position];
    Stopped::bound => fn(&Stopped) -> u64;
    Stopped::reason => fn(&Stopped) -> StopReason;
    Leg::new => fn((usize, usize), Vec<Direction>) -> Leg;
    Leg::from => fn(&Leg) -> Position;
    Leg::moves => fn(&Leg) -> &[Direction];
    Route::legs => fn(&Route) -> &[Leg];
    Route::moves => fn(&Route) -> u64;

    Report::is_beatable => fn(&Report) -> Option<bool>;
    Report::par => fn(&Report) -> Option<&Outcome>;
    Report::spheres => fn(&Report) -> &[Sphere];
    Report::has_softlock => fn(&Report) -> Option<bool>;
    Report::softlock => fn(&Report) -> Option<&Softlock>;
    Report::findings => fn(&Report) -> &[Finding];
    Report::is_complete => fn(&Report) -> bool;
    Sphere::cells => fn(&Sphere) -> usize;
    Sphere::keys => fn(&Sphere) -> &[(Kind, Position)];
    Softlock::route => fn(&Softlock) -> &Route;
    Finding::code => fn(&Finding) -> Code;
    Finding::at => fn(&Finding) -> Option<Position>;
    Finding::message => fn(&Finding) -> &str;
    Code::ALL => &[Code];
    Code::name => fn(Code) -> &'static str;
    Code::from_name => fn(&str) -> Option<Code>;
    Code::is_error => fn(Code) -> bool;

    Format::ALL => &[Format];
    Format::from_name => fn(&str) -> Option<Format>;
    Format::detect => fn(&[u8]) -> Format;
    Format::name => fn(Format) -> &'static str;
    Reader::new => fn(&'static [u8]) -> Bytes;
    Reader::format => fn(Bytes, Format) -> Bytes;
    Reader::memory => fn(Bytes, usize) -> Bytes;
    Reader::title => fn(&Bytes) -> Option<&str>;
    Puzzle::maze => fn(&Puzzle) -> &Maze;
    Puzzle::maze_mut => fn(&mut Puzzle) -> &mut Maze;
    Puzzle::into_maze => fn(Puzzle) -> Maze;
    Puzzle::format => fn(&Puzzle) -> Format;
    Puzzle::judge_line => fn(&Puzzle, Option<u64>) -> String;
    Puzzle::asks_yes_or_no => fn(&Puzzle) -> bool;
    ParseError::kind => fn(&ParseError) -> ParseErrorKind;
    ParseError::message => fn(&ParseError) -> &str;
    ParseError::remedy => fn(&ParseError) -> Option<&str>;
    ParseError::place => fn(&ParseError) -> Option<(usize, usize)>;
    ParseError::excerpt => fn(&ParseError) -> Option<(&str, usize)>;

    Rules::parse => fn(&'static str) -> Result<Rules, ParseError>;
    Rules::parse => fn(Vec<u8>) -> Result<Rules, ParseError>;
    Rules::allowed => fn(&Rules) -> &[Code];
    LevelReader::new => fn(&'static Rules) -> LevelReader<'static>;
    LevelReader::level => fn(LevelReader<'static>, &'static str) -> LevelReader<'static>;
    LevelReader::tiled_project => fn(LevelReader<'static>, String) -> LevelReader<'static>;
    LevelReader::is_editor_file => fn(&[u8]) -> bool;
    LevelReader::read => fn(&mut LevelReader<'static>, &[u8]) -> Levels;
    LevelReader::starter_rules => fn(&mut LevelReader<'static>, &[u8], &str) -> Result<String, ParseError>;
    Level::maze => fn(&Level) -> &Maze;
    Level::maze_mut => fn(&mut Level) -> &mut Maze;
    Level::name => fn(&Level) -> Option<&str>;
    Level::format_name => fn(&Level) -> &'static str;
    Level::notes => fn(&Level) -> &Notes;

    Generator::new => fn(Format, u64) -> Generator;
    Generator::size => fn(Generator, usize, usize) -> Generator;
    Generator::keys => fn(Generator, usize) -> Generator;
    Generator::style => fn(Generator, Style) -> Generator;
    Generator::loops => fn(Generator, usize) -> Generator;
    Generator::solvable => fn(Generator, bool) -> Generator;
    Generator::cases => fn(Generator, usize) -> Generator;
    Generator::generate => fn(&Generator) -> Result<TestInput, GenerateError>;
    Trials::new => fn(Format, u64, usize) -> Trials;
    Trials::get => fn(&Trials, usize) -> TestInput;
    TestInput::text => fn(&TestInput) -> String;
    TestInput::expected => fn(&TestInput) -> String;
    TestInput::cells => fn(&TestInput) -> usize;
    TestInput::shrink => fn(&TestInput, Fails) -> TestInput;

    Picture::new => fn(&'static Maze, &Outcome, View) -> Drawn;
    Picture::of_softlock => fn(&'static Maze, &Softlock) -> Drawn;
    Picture::fits => fn(&Maze) -> Result<(), PictureError>;
    Picture::titled => fn(Picture<'static>, &str) -> Picture<'static>;
    Picture::terminal => fn(&Picture<'static>, Option<usize>, bool) -> String;
    Picture::svg => fn(&Picture<'static>) -> String;
    Picture::png => fn(&Picture<'static>) -> Vec<u8>;
    Picture::gif => fn(&Picture<'static>) -> Vec<u8>;
    Picture::html => fn(&Picture<'static>) -> String;
}

const _: () = {
    use {MazeError as M, ParseErrorKind as P};
    const AT: Position = Position { row: 0, column: 0 };
    let _ = [M::Size, M::NoStart, M::OutsideNeedsLoot, M::CannotSplit];
    let _ = [M::OutOfBounds(AT), M::BlockedStart(AT), M::TeleporterTarget(AT), M::NeedsNoKey(AT)];
    let _ = [P::Io, P::NotText, P::Layout, P::Symbol, P::Start, P::Ambiguous, P::Limit, P::Memory];
    let _ = [Style::Corridors, Style::Rooms, Style::Open, Style::Chain];
    let _ = [View::Route, View::Layers, View::Spheres];
    let _ = [PictureError::TooLarge, PictureError::ForeignRoute];
    let _ = [Obstacle::Edge, Obstacle::Wall, Obstacle::OneWay];
    let _ = [StopReason::Observer, StopReason::Memory];
};

#[test]
fn names_stay() {
    use {Code::*, Format::*};
    let formats = [Boj1194, Boj9328, Grid, Leetcode864, Keytask, Hdu1429, Poj2157];
    let names = ["boj1194", "boj9328", "grid", "leetcode864", "keytask", "hdu1429", "poj2157"];
    assert_eq!(formats.map(|format| format.to_string()), names);
    assert_eq!(names.map(Format::from_name), formats.map(Some));
    assert!(formats.iter().all(|format| Format::ALL.contains(format)));

    let codes = [
        Unbeatable,
        Softlock,
        KeyBehindOwnDoor,
        DoorWithoutKey,
        UnreachableKey,
        UnreachableTreasure,
        UnusedKey,
        BypassedDoor,
    ];
    assert_eq!(codes.map(|code| code.to_string()), crate::transcript::FINDINGS);
    assert_eq!(codes.map(Code::is_error), [true, true, false, false, false, false, false, false]);
    assert!(codes.is_sorted() && codes.iter().all(|code| Code::ALL.contains(code)));

    let goals = [Goal::Escape, Goal::Collect, Goal::Loot];
    assert_eq!(goals.map(|goal| goal.to_string()), ["escape", "collect", "loot"]);
    assert_eq!(Position::from((1, 2)).to_string(), "[1, 2]");
    assert_eq!((Style::default(), View::default()), (Style::Corridors, View::Route));
}

fn route(from: (usize, usize), letters: &str) -> Route {
    [Leg::new(from, letters.chars().filter_map(Direction::from_letter).collect())].into_iter().collect()
}

#[test]
fn a_built_maze_is_solved_and_replayed() {
    let [gem, gate] = [0, 1].map(|index| Kind::new(index).unwrap());
    let mut builder = MazeBuilder::new(1, 10);
    let cells = [
        Cell::Floor,
        Cell::Key(gem),
        Cell::Door(gem),
        Cell::Floor,
        Cell::Floor,
        Cell::OneWay(Direction::Right),
        Cell::Teleporter((0, 8).into()),
        Cell::Wall,
        Cell::Treasure,
        Cell::Exit,
    ];
    for (column, cell) in cells.into_iter().enumerate() {
        builder.set((0, column), cell);
    }
    builder.start((0, 0)).spend(gem).name(gem, "gem").switch((0, 3), gate).door(gate, 1, [(0, 4)]);
    let maze = builder.build().unwrap();
    fn starts(maze: &Maze) -> impl ExactSizeIterator<Item = Position> + Send + Sync {
        maze.starts()
    }
    fn kinds(maze: Maze) -> impl Iterator<Item = Kind> + Send + Sync + 'static {
        maze.kinds()
    }
    assert!(starts(&maze).eq([Position { row: 0, column: 0 }]) && kinds(maze.clone()).eq([gem, gate]));

    // These two enums are exhaustive, so a new variant would break a caller.
    let solution = match keydoor::solve(&maze) {
        Outcome::Solved(solution) => solution,
        Outcome::Impossible | Outcome::Stopped(_) => panic!("it has a route"),
    };
    let (Direction::Up | Direction::Down | Direction::Left | Direction::Right) = Direction::Up;
    assert_eq!(solution.route().unwrap().to_string(), "0,0 RRRRRRR");
    let fields = |Event { moves, walker, at, action, .. }| -> (u64, usize, usize, Action) {
        (moves, walker, at.column, action)
    };
    let events: Vec<_> = maze.replay(solution.route().unwrap()).unwrap().into_iter().map(fields).collect();
    assert_eq!(
        events,
        [
            (1, 0, 1, Action::KeyTaken(gem)),
            (2, 0, 2, Action::KeysSpent(gem)),
            (2, 0, 2, Action::DoorPassed(gem)),
            (3, 0, 3, Action::SwitchFired(gate)),
            (4, 0, 4, Action::DoorPassed(gate)),
            (6, 0, 8, Action::Teleported),
            (6, 0, 8, Action::TreasureTaken),
            (7, 0, 9, Action::ExitReached),
        ]
    );
}

#[test]
fn a_wrong_route_says_why() {
    let maze = keydoor::parse("a@A1").unwrap();
    let Err(RouteError::IllegalMove { number, from, direction, obstacle, .. }) =
        maze.replay(&route((0, 1), "R"))
    else {
        panic!("the door is locked")
    };
    let door = Obstacle::Door(Kind::from_letter('a').unwrap());
    assert_eq!((number, from, direction, obstacle), (1u64, (0, 1).into(), Direction::Right, door));
    let Err(RouteError::NoWalker { leg, from, .. }) = maze.replay(&route((0, 0), "R")) else {
        panic!("no walker stands there")
    };
    assert_eq!((leg, from), (1usize, (0, 0).into()));
    assert_eq!(maze.replay(&route((0, 1), "L")), Err(RouteError::Unfinished(Goal::Escape)));
}

#[test]
fn an_observer_and_a_loader_may_borrow_and_need_not_be_send() {
    let calls = std::rc::Rc::new(std::cell::Cell::new(0));
    let text = Generator::new(Format::Grid, 1).size(1000, 1000).style(Style::Open).generate().unwrap().text();
    let mut budget = Budget::new().observer(|&Progress { best, bound, states, memory, .. }| {
        let _: (Option<u64>, u64, u64, usize) = (best, bound, states, memory);
        calls.set(calls.get() + 1);
        ControlFlow::Break(())
    });
    let outcome = keydoor::solve_within(&keydoor::parse(text).unwrap(), &mut budget);
    assert!(matches!(outcome, Outcome::Stopped(stopped) if stopped.reason() == StopReason::Observer));
    assert!(calls.get() > 0);

    let rules = Rules::default();
    let loader = |_: &str| -> io::Result<Vec<u8>> { Ok(vec![calls.get()]) };
    let level = LevelReader::new(&rules).loader(loader).read(b"@.1").unwrap().remove(0).unwrap();
    let Notes { taken_as, assumed, not_understood, warnings, .. } = level.notes();
    let _: [&Vec<String>; 4] = [taken_as, assumed, not_understood, warnings];
    assert_eq!((level.format_name(), level.name()), ("grid", None));
}
