//! Drawing within a budget, and what needs the crate's private parts.

use std::ops::ControlFlow;

use super::error::DrawError;
use super::form::Form;
use super::marks::{Mark, MarkRole, Marks};
use super::place::Side;
use super::story::Story;
use super::{Picture, PictureError, View};
use crate::budget::Meter;
use crate::maze::{Action, Direction, Leg, Lock, Replay, Route, Solution};
use crate::{
    Budget, Cell, Format, Generator, Goal, Kind, Maze, MazeBuilder, Outcome, StopReason, Style, support,
};

const MEBIBYTE: usize = 1 << 20;
const TERMINAL: Form = Form::Terminal { columns: Some(100), has_colour: true };
const FORMS: [Form; 5] = [TERMINAL, Form::Svg, Form::Png, Form::Gif, Form::Html];
const VIEWS: [View; 3] = [View::Route, View::Layers, View::Spheres];
const OUT_OF_MEMORY: DrawError = DrawError::Stopped(StopReason::Memory);

fn solved(side: usize, style: Style) -> (Maze, Outcome) {
    let input = Generator::new(Format::Boj1194, 1).size(side, side).keys(3).style(style).generate().unwrap();
    let maze = crate::parse(input.text()).unwrap();
    let outcome = crate::solve(&maze);
    (maze, outcome)
}

fn draw(
    (maze, outcome): &(Maze, Outcome),
    view: View,
    form: Form,
    mut budget: Budget,
) -> Result<Vec<u8>, DrawError> {
    let meter = &mut Meter::new(&mut budget);
    Picture::new_within(maze, outcome, view, crate::Locale::English, meter)?.draw(form, meter)
}

#[test]
fn a_picture_is_whole_or_stopped_under_any_memory_limit() {
    let case = solved(15, Style::Corridors);
    for (view, form) in VIEWS.into_iter().flat_map(|view| FORMS.map(|form| (view, form))) {
        let whole = draw(&case, view, form, Budget::new()).unwrap();
        // Small steps just above the fixed allowance stop it in each of its stages.
        let mut limits = (0..40).map(|step| MEBIBYTE + (1 << (step / 2)) * (2 + step % 2) * 16);
        let within = |limit| draw(&case, view, form, Budget::new().memory(limit));
        assert_eq!(within(100), Err(OUT_OF_MEMORY));
        assert_eq!(
            limits.find_map(|limit| Some(within(limit)).filter(|file| *file != Err(OUT_OF_MEMORY))),
            Some(Ok(whole))
        );
    }
}

#[test]
fn the_observer_stops_each_view_and_each_form() {
    let (maze, outcome) = solved(700, Style::Corridors);
    let stop = || Budget::new().observer(|_| ControlFlow::Break(()));
    let stopped = Some(DrawError::Stopped(StopReason::Observer));
    for view in VIEWS {
        assert_eq!(
            Picture::new_within(&maze, &outcome, view, crate::Locale::English, &mut Meter::new(&mut stop()))
                .err(),
            stopped
        );
    }
    let picture = Picture::new(&maze, &outcome, View::Route).unwrap();
    for form in FORMS {
        assert_eq!(picture.draw(form, &mut Meter::new(&mut stop())).err(), stopped, "{form:?}");
    }
}

#[test]
fn a_large_maze_takes_few_bytes_a_cell() {
    let case = solved(1500, Style::Open);
    let within = |view, form, mebibytes| draw(&case, view, form, Budget::new().memory(mebibytes * MEBIBYTE));
    // The pixels of this PNG alone would take 9 MiB.
    for form in [TERMINAL, Form::Svg, Form::Png, Form::Html] {
        assert!(within(View::Route, form, 11).is_ok(), "{form:?}");
    }
    assert!(within(View::Layers, TERMINAL, 11).is_ok());
    assert_eq!(within(View::Route, Form::Gif, 11), Err(OUT_OF_MEMORY));
    assert_eq!(within(View::Spheres, TERMINAL, 4), Err(OUT_OF_MEMORY));
}

#[test]
fn marks_are_counted() {
    let mut builder = MazeBuilder::new(500, 500);
    for cell in 1..500 * 500 {
        builder.set((cell / 500, cell % 500), Cell::Treasure);
    }
    let maze = builder.start((0, 0)).goal(Goal::Loot).build().unwrap();
    let case = (maze.clone(), crate::solve(&maze));
    assert_eq!(draw(&case, View::Route, Form::Svg, Budget::new().memory(4 * MEBIBYTE)), Err(OUT_OF_MEMORY));
    assert!(draw(&case, View::Route, Form::Svg, Budget::new().memory(24 * MEBIBYTE)).is_ok());
}

/// The work and the memory of a scene for the route to the right end of a row.
fn cost_of_scene(maze: &Maze) -> (u64, usize) {
    let route = Route::from_iter([Leg::new((0, 0), vec![Direction::Right; maze.width() - 1])]);
    let mut budget = Budget::new();
    let meter = &mut Meter::new(&mut budget);
    Picture::new_within(
        maze,
        &Outcome::Solved(Solution::walking(route)),
        View::Route,
        crate::Locale::English,
        meter,
    )
    .unwrap();
    (meter.work, meter.progress.memory)
}

#[test]
fn spent_keys_and_locked_exits_cost_in_proportion_to_their_number() {
    let kind = Kind::from_letter('a').unwrap();
    let cost = |count: usize| {
        let mut builder = MazeBuilder::new(2, 2 * count + 1);
        for pair in 0..count {
            builder.set((0, 1 + 2 * pair), Cell::Key(kind)).set((0, 2 + 2 * pair), Cell::Door(kind));
            builder.add_locked_exit((1, pair), Lock::keys(kind, 2), false);
        }
        cost_of_scene(&builder.start((0, 0)).spend(kind).build().unwrap())
    };
    let (work, memory) = cost(300);
    let (more_work, more_memory) = cost(3000);
    assert!(more_work < 15 * work, "{work} {more_work}");
    assert!(more_memory < 15 * memory, "{memory} {more_memory}");
}

#[test]
fn a_crowd_of_walkers_shares_its_icons_and_fills_its_cells() {
    let mut builder = MazeBuilder::new(200, 200);
    for cell in 1..200 * 200 {
        builder.start((cell / 200, cell % 200));
    }
    let maze = builder.set((0, 0), Cell::Exit).build().unwrap();
    let route = Route::from_iter([Leg::new((0, 1), vec![Direction::Left])]);
    let case = (maze, Outcome::Solved(Solution::walking(route)));
    assert!(draw(&case, View::Route, Form::Svg, Budget::new().memory(12 * MEBIBYTE)).is_ok());
    assert_eq!(draw(&case, View::Route, Form::Svg, Budget::new().memory(4 * MEBIBYTE)), Err(OUT_OF_MEMORY));
}

#[test]
fn only_the_file_stays_on_the_account() {
    let (maze, outcome) = solved(15, Style::Corridors);
    let picture = Picture::new(&maze, &outcome, View::Route).unwrap();
    for form in FORMS {
        let mut budget = Budget::new();
        let meter = &mut Meter::new(&mut budget);
        let file = picture.draw(form, meter).unwrap();
        assert_eq!(meter.progress.memory, file.capacity());
    }
}

#[test]
fn the_bands_of_a_png_meet_without_a_seam() {
    let maze =
        crate::parse(format!("@{}#\n{}1{0}.", ".".repeat(298), format!("{}\n", ".".repeat(300)).repeat(298)))
            .unwrap();
    let file = Picture::new(&maze, &crate::solve(&maze), View::Route).unwrap().png();
    let mut reader = png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap();
    let mut data = vec![0; reader.output_buffer_size().unwrap()];
    let row_length = reader.next_frame(&mut data).unwrap().line_size;
    // The route runs straight down, so only rows with an arrowhead or an icon differ from the rest.
    let rows: Vec<&[u8]> = data.chunks(row_length).skip(100).take(1000).collect();
    let floor = &rows[0][3 * 100..3 * 1200];
    assert_eq!(floor[..3], super::colour::FLOOR.0);
    for row in rows {
        assert_eq!(&row[3 * 100..3 * 1200], floor);
        assert_ne!(row[3 * 22..][..3], floor[..3]);
    }
}

#[test]
fn a_gif_of_several_bands_has_the_colours_of_the_png() {
    let (maze, outcome) = solved(45, Style::Corridors);
    let picture = Picture::new(&maze, &outcome, View::Spheres).unwrap();
    let mut png = png::Decoder::new(std::io::Cursor::new(picture.png())).read_info().unwrap();
    let mut expected = vec![0; png.output_buffer_size().unwrap()];
    png.next_frame(&mut expected).unwrap();
    let mut options = gif::DecodeOptions::new();
    options.check_lzw_end_code(true);
    let mut gif = options.read_info(std::io::Cursor::new(picture.gif())).unwrap();
    let palette = gif.global_palette().unwrap().to_vec();
    let indices = &gif.read_next_frame().unwrap().unwrap().buffer;
    assert!(indices.len() > 1 << 19 && 3 * indices.len() == expected.len());
    let is_exact = |(&index, pixel): (&u8, &[u8])| palette[3 * usize::from(index)..][..3] == *pixel;
    let exact = indices.iter().zip(expected.chunks(3)).filter(|&pair| is_exact(pair)).count();
    assert!(exact > indices.len() / 100 * 98, "{exact} of {}", indices.len());
}

#[test]
fn a_page_too_wide_for_a_gif_is_refused() {
    let kind = Kind::from_letter('a').unwrap();
    let mut builder = MazeBuilder::new(1002, 1);
    for pair in 0..500 {
        builder.set((1 + 2 * pair, 0), Cell::Key(kind)).set((2 + 2 * pair, 0), Cell::Door(kind));
    }
    let maze = builder.start((0, 0)).set((1001, 0), Cell::Exit).spend(kind).build().unwrap();
    let case = (maze.clone(), crate::solve(&maze));
    assert_eq!(draw(&case, View::Layers, Form::Gif, Budget::new()), Err(PictureError::TooLarge.into()));
}

#[test]
fn what_was_not_understood_is_marked_and_never_cropped() {
    let mut maze = crate::parse("@.1.........").unwrap();
    maze.unknown_cells = [1, 10, 10].map(|column| maze.cell((0, column).into())).into();
    let text = Picture::new(&maze, &crate::solve(&maze), View::Route).unwrap().terminal(None, false);
    assert!(text.contains("@→?→>|              ?   \n") && text.contains("?  not understood"), "{text}");
}

#[test]
fn mazes_with_every_rule_are_drawn_and_no_shut_door_looks_open() {
    let mut open_doors_tried = 0;
    for seed in 0..300 {
        let rng = &mut support::rng(seed);
        let mut sketch = support::Shape::random(rng, (7, 9), 3).draw(rng);
        for rule in support::Rule::ALL.iter().copied().skip(seed as usize % 3).step_by(1 + seed as usize % 2)
        {
            sketch.add_rule(rule, 3, rng);
        }
        let maze = sketch.maze();
        let outcome = crate::solve(&maze);
        let report = crate::check(&maze, &mut Budget::new());
        let mut pictures: Vec<Picture> =
            VIEWS.map(|view| Picture::new(&maze, &outcome, view).unwrap()).into();
        pictures.extend(report.softlock().map(|softlock| Picture::of_softlock(&maze, softlock).unwrap()));
        for picture in pictures {
            assert!(picture.terminal(Some(20), true).contains("start") && picture.html().contains("</svg>"));
        }
        if let Some(route) = outcome.best().and_then(Solution::route) {
            open_doors_tried += try_open_doors(&maze, route);
        }
    }
    assert!(open_doors_tried > 1000, "{open_doors_tried}");
}

/// After each move of a route, puts a walker before each door that is drawn open, and sends it through.
fn try_open_doors(maze: &Maze, route: &Route) -> usize {
    let mut budget = Budget::new();
    let mut count = 0;
    let meter = &mut Meter::new(&mut budget);
    let marks = Marks::of(
        maze,
        &Story::of(maze, route, crate::Locale::English, meter).unwrap(),
        crate::Locale::English,
        meter,
    )
    .unwrap();
    for time in 0..=route.moves() {
        let is_open = |mark: &&Mark| mark.role == MarkRole::Door && marks.timeline(mark).holds_at(time);
        for door in marks.list.iter().filter(is_open) {
            let to = door.place.other_cell(maze);
            let direction = if door.place.side == Side::Below { Direction::Down } else { Direction::Right };
            let from = maze.beside(to, direction.opposite());
            // Only this door may stand in the way.
            let is_alone = match door.place.side {
                Side::Middle => maze.edge(from, to).is_none(),
                Side::Right | Side::Below => maze.content(to) == Cell::Floor,
            };
            if is_alone && maze.content(from) == Cell::Floor {
                let mut replay = replay_until(maze, route, time);
                replay.places[0] = from;
                replay.make_move(0, direction).unwrap();
                assert!(
                    !replay.last_events().iter().any(|event| matches!(event.action, Action::KeysSpent(_)))
                );
                count += 1;
            }
        }
    }
    count
}

fn replay_until<'a>(maze: &'a Maze, route: &Route, time: u64) -> Replay<'a> {
    let mut replay = Replay::new(maze);
    for leg in route.legs() {
        let Some(walker) = replay.walker_at(leg.from()) else { break };
        for &direction in leg.moves().iter().take((time - replay.moves) as usize) {
            replay.make_move(walker, direction).unwrap();
        }
    }
    replay
}
