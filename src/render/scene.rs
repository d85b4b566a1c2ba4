//! What a picture shows, in cells and words and before any pixels.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;

use super::colour::{self, Colour};
use super::look::{self, Look, Looks, tame};
use super::story::{Story, Stretch};
use super::{PictureError, View};
use crate::budget::{Budget, Meter};
use crate::check::spheres::Spheres;
use crate::check::{Softlock, cause, words};
use crate::maze::{Action, Direction, Goal, Kind, Maze, Outcome, Solution, code, kinds_in};

const MOST_CELLS: usize = 4096 * 4096;
const LONGEST_SIDE: usize = 16384;
const MOST_LINES: usize = 60;

/// The grounds that every panel has. Shades follow them.
pub const WALL: u8 = 0;
pub const FLOOR: u8 = 1;
pub const OUT_OF_REACH: u8 = 2;
pub const FIRST_SHADE: u8 = 3;
const MOST_SHADES: usize = 64;

/// Something on a cell.
pub struct Mark {
    pub cell: usize,
    pub look: Look,
    /// The move at which a key is taken or a door first passed, if ever.
    pub gone_at: Option<u64>,
    pub is_alarming: bool,
}

/// One copy of the maze.
pub struct Panel {
    pub caption: String,
    /// By cell.
    pub ground: Vec<u8>,
    pub stretches: Range<usize>,
    /// The marks that are gone by this move are not drawn.
    pub time: Option<u64>,
}

/// A line of words under the picture.
pub struct Line {
    pub swatch: Option<Colour>,
    pub number: Option<usize>,
    pub text: String,
}

pub struct Scene<'a> {
    pub maze: &'a Maze,
    pub title: String,
    pub headline: String,
    /// By ground.
    pub grounds: Vec<Colour>,
    /// What the shades mean, if there are any.
    pub scale: Option<&'static str>,
    pub panels: Vec<Panel>,
    /// In drawing order.
    pub marks: Vec<Mark>,
    pub story: Story,
    pub lines: Vec<Line>,
}

pub fn check_size(maze: &Maze, copies: usize) -> Result<(), PictureError> {
    let fits = (maze.height() * maze.width()).saturating_mul(copies) <= MOST_CELLS
        && maze.height().max(maze.width()) <= LONGEST_SIDE;
    if fits { Ok(()) } else { Err(PictureError::TooLarge) }
}

impl<'a> Scene<'a> {
    pub fn of_outcome(maze: &'a Maze, outcome: &Outcome, view: View) -> Result<Self, PictureError> {
        check_size(maze, 1)?;
        let route = outcome.best().and_then(Solution::route).filter(|_| view != View::Spheres);
        let mut scene = Self::new(
            maze,
            route.map(|route| Story::of(maze, route)).transpose()?.unwrap_or_default(),
            headline(maze, outcome),
        );
        if route.is_none() {
            scene.show_spheres(outcome)?;
        } else if view == View::Layers && !scene.story.stretches.is_empty() {
            scene.show_layers()?;
        }
        Ok(scene)
    }

    pub fn of_softlock(maze: &'a Maze, softlock: &Softlock) -> Result<Self, PictureError> {
        check_size(maze, 1)?;
        let mut scene = Self::new(
            maze,
            Story::of(maze, softlock.route())?,
            format!("Softlock after {}", words::count(softlock.route().moves(), "move")),
        );
        scene.say(&softlock.message);
        let blamed = softlock.shut_doors.iter().chain(&softlock.at).filter_map(|&at| maze.checked_cell(at));
        scene.raise_alarm(blamed.collect());
        Ok(scene)
    }

    fn new(maze: &'a Maze, story: Story, headline: String) -> Self {
        let ground = maze.codes.iter().map(|&byte| if byte == code::WALL { WALL } else { FLOOR }).collect();
        let panels =
            vec![Panel { caption: String::new(), ground, stretches: 0..story.stretches.len(), time: None }];
        let line = |stretch: &Stretch| Line {
            swatch: Some(stretch.colour),
            number: stretch.pickup,
            text: stretch.words.clone(),
        };
        let (lines, grounds) = (
            story.stretches.iter().map(line).collect(),
            vec![colour::WALL, colour::FLOOR, colour::OUT_OF_REACH],
        );
        let mut scene = Self {
            maze,
            title: String::new(),
            headline,
            grounds,
            scale: None,
            panels,
            marks: marks(maze, &story),
            story,
            lines,
        };
        scene.shorten_lines();
        scene
    }

    fn say(&mut self, text: &str) {
        self.lines.push(Line { swatch: None, number: None, text: tame(text) });
    }

    fn shorten_lines(&mut self) {
        if self.lines.len() > MOST_LINES {
            let more = self.lines.drain(MOST_LINES - 1..).count();
            self.say(&format!("and {more} more"));
        }
    }

    /// Rings some cells, and the rest of the doors that they are part of.
    fn raise_alarm(&mut self, cells: Vec<usize>) {
        let whole = |cell: usize| first_cell(self.maze, cell);
        let blamed: rustc_hash::FxHashSet<usize> = cells.into_iter().map(whole).collect();
        self.marks.iter_mut().for_each(|mark| mark.is_alarming = blamed.contains(&whole(mark.cell)));
    }

    fn set_shades(&mut self, count: usize, scale: &'static str) {
        self.grounds.extend((0..count).map(|shade| colour::ramp(shade, count - 1)));
        self.scale = Some(scale);
    }

    fn show_spheres(&mut self, outcome: &Outcome) -> Result<(), PictureError> {
        let (maze, mut budget) = (self.maze, Budget::new());
        let meter = &mut Meter::new(&mut budget);
        let spheres = Spheres::of(maze, meter).map_err(|_| PictureError::TooLarge)?;
        let shades = spheres.list.len().min(MOST_SHADES);
        self.set_shades(shades, "spheres, in the order in which they open");
        let shade = |sphere: usize| FIRST_SHADE + (sphere * shades / spheres.list.len()) as u8;
        for (cell, ground) in
            self.panels[0].ground.iter_mut().enumerate().filter(|(_, ground)| **ground != WALL)
        {
            *ground = spheres.number(cell).map_or(OUT_OF_REACH, shade);
        }
        for (number, sphere) in spheres.list.iter().enumerate() {
            let mut kinds: Vec<Kind> = sphere.keys().iter().map(|key| key.0).collect();
            kinds.sort_unstable();
            kinds.dedup();
            let keys = match kinds[..] {
                [] => String::new(),
                [kind] => format!(", with {}", words::key(maze, kind)),
                _ => format!(", with keys {}", words::list(kinds.iter().map(|&kind| maze.kind_name(kind)))),
            };
            let text =
                tame(&format!("sphere {number}: {}{keys}", words::count(sphere.cells() as u64, "cell")));
            self.lines.push(Line {
                swatch: Some(self.grounds[usize::from(shade(number))]),
                number: None,
                text,
            });
        }
        self.shorten_lines();
        let taken = outcome.best().map_or(&[][..], Solution::treasures);
        let is_missed = |cell: usize| {
            maze.goal() == Goal::Loot
                && maze.codes[cell] == code::TREASURE
                && taken.binary_search(&maze.position(cell)).is_err()
        };
        let missed = self
            .marks
            .iter_mut()
            .filter(|mark| is_missed(mark.cell))
            .map(|mark| mark.look = look::missed_treasure())
            .count();
        if *outcome == Outcome::Impossible || (missed > 0 && !spheres.meet_goal(maze)) {
            let words = cause::of(maze, &spheres, meter)
                .map_or_else(|_| "no play meets the goal".into(), |cause| cause.1);
            self.say(&words);
            self.raise_alarm(spheres.shut);
        }
        Ok(())
    }

    fn show_layers(&mut self) -> Result<(), PictureError> {
        let (maze, stretches) = (self.maze, &self.story.stretches);
        check_size(maze, stretches.len())?;
        let longest = stretches.iter().map(|stretch| stretch.steps.len()).max().unwrap_or(1);
        let panel = |(index, stretch): (usize, &Stretch)| {
            let held = kinds_in(u64::MAX).filter(|kind| stretch.keys[kind.index()] > 0).map(|kind| {
                match stretch.keys[kind.index()] {
                    count @ 2.. if maze.is_spent(kind) => format!("{}x{count}", maze.kind_name(kind)),
                    _ => maze.kind_name(kind).into(),
                }
            });
            let caption = tame(&format!(
                "{{{}}} from move {}",
                held.collect::<Vec<String>>().join(" "),
                stretch.first_move
            ));
            Panel {
                caption,
                ground: distances(maze, stretch, longest),
                stretches: index..index + 1,
                time: Some(stretch.first_move),
            }
        };
        self.panels = stretches.iter().enumerate().map(panel).collect();
        self.set_shades(DISTANCE_SHADES, "distance from the last pick-up, near to far");
        Ok(())
    }

    /// The marks of a panel.
    pub fn marks_in(&self, panel: &Panel) -> impl Iterator<Item = &Mark> + Clone {
        let (time, maze) = (panel.time, self.maze);
        let is_there = move |mark: &&Mark| {
            code::is_door(maze.codes[mark.cell])
                || mark.gone_at.zip(time).is_none_or(|(gone, now)| gone > now)
        };
        self.marks.iter().filter(is_there)
    }

    /// One look for each meaning.
    pub fn legend(&self) -> Vec<&Look> {
        let mut legend: Vec<&Look> = Vec::new();
        for look in self.marks.iter().rev().map(|mark| &mark.look) {
            match legend.iter_mut().find(|known| known.meaning == look.meaning) {
                Some(known) if look.text < known.text => *known = look,
                Some(_) => {}
                None => legend.push(look),
            }
        }
        let rank = |look: &Look| {
            ["start", "exit", "key"].iter().position(|first| look.meaning.starts_with(first)).unwrap_or(3)
        };
        legend.sort_by_key(|look| (rank(look), &look.meaning));
        legend
    }

    pub fn has_ground(&self, ground: u8) -> bool {
        self.panels.iter().any(|panel| panel.ground.contains(&ground))
    }
}

const DISTANCE_SHADES: usize = 10;

/// The ground shaded by distance from a stretch's start, with the keys held there.
fn distances(maze: &Maze, stretch: &Stretch, longest: usize) -> Vec<u8> {
    let mut ground: Vec<u8> =
        maze.codes.iter().map(|&byte| if byte == code::WALL { WALL } else { OUT_OF_REACH }).collect();
    let is_open = |cell: usize| {
        let door = maze.door(cell);
        door.yields_to(&stretch.keys, stretch.fired) || stretch.opened.contains(&door.id)
    };
    let mut queue = VecDeque::from([(stretch.start, 0)]);
    ground[stretch.start] = FIRST_SHADE;
    while let Some((cell, moves)) = queue.pop_front() {
        for (_, next) in Direction::ALL.into_iter().filter_map(|way| maze.step(cell, way).ok()) {
            if ground[next] == OUT_OF_REACH && (!code::is_door(maze.codes[next]) || is_open(next)) {
                ground[next] = FIRST_SHADE
                    + ((moves + 1) * DISTANCE_SHADES / longest.max(DISTANCE_SHADES)).min(DISTANCE_SHADES - 1)
                        as u8;
                queue.push_back((next, moves + 1));
            }
        }
    }
    ground
}

fn headline(maze: &Maze, outcome: &Outcome) -> String {
    let (best, treasures) =
        (outcome.best().map(Solution::answer), maze.cells_of(code::TREASURE).count() as u64);
    let found = match (maze.goal(), best) {
        (Goal::Loot, best) => {
            format!("{} of {} taken", best.unwrap_or(0), words::count(treasures, "treasure"))
        }
        (_, None) => "no route found".into(),
        (Goal::Escape, Some(moves)) => format!("{} to the exit", words::count(moves, "move")),
        (_, Some(moves)) => format!("{} to collect the keys", words::count(moves, "move")),
    };
    match outcome {
        Outcome::Solved(_) => found,
        Outcome::Impossible => "Impossible".into(),
        Outcome::Stopped(stopped) => {
            format!(
                "Stopped, not proven: {found}; the best is at {} {}",
                if maze.goal() == Goal::Loot { "most" } else { "least" },
                stopped.bound()
            )
        }
    }
}

/// The cell that stands for what lies on `cell`: a door may cover several.
fn first_cell(maze: &Maze, cell: usize) -> usize {
    if code::is_door(maze.codes[cell]) { maze.door(cell).id } else { cell }
}

fn marks(maze: &Maze, story: &Story) -> Vec<Mark> {
    let (looks, mut gone) = (Looks::of(maze), BTreeMap::<usize, u64>::new());
    for event in story.events.iter().filter(|event| {
        matches!(event.action, Action::KeyTaken(_) | Action::DoorPassed(_) | Action::TreasureTaken)
    }) {
        gone.entry(first_cell(maze, maze.cell(event.at))).or_insert(event.moves);
    }
    let mark = |cell: usize, look: Look, gone_at| Mark { cell, look, gone_at, is_alarming: false };
    let content = |cell: usize| {
        Some(mark(cell, looks.of_content(maze.content(cell))?, gone.get(&first_cell(maze, cell)).copied()))
    };
    let switches = maze.switches.iter().map(|&(cell, kind)| mark(cell, looks.of_switch(kind), None));
    let starts =
        maze.starts.iter().enumerate().map(|(walker, &cell)| mark(cell, looks.of_start(walker), None));
    maze.cells().filter_map(content).chain(switches).chain(starts).collect()
}
