//! A route cut into stretches, from one pick-up to the next, and told in words.

use super::PictureError;
use super::colour::{self, Colour};
use crate::check::words;
use crate::maze::{Action, Direction, Event, Goal, Kind, Maze, Route, Walk};

/// Lanes side by side in a cell. Past this many, stretches share one.
pub const MOST_LANES: u32 = 6;

pub struct Stretch {
    pub walker: usize,
    /// How many moves were made before it.
    pub first_move: u64,
    pub start: usize,
    /// Each move, and the cell on which it ends.
    pub steps: Vec<(Direction, usize)>,
    /// The keys held and the switches fired when it begins, and the spent doors that are open.
    pub keys: [u32; Kind::COUNT],
    pub fired: u64,
    pub opened: Vec<usize>,
    pub lane: u32,
    pub colour: Colour,
    /// Its number, if it ends at a key or a switch.
    pub pickup: Option<usize>,
    pub words: String,
}

impl Stretch {
    pub fn cells(&self) -> impl DoubleEndedIterator<Item = usize> {
        std::iter::once(self.start).chain(self.steps.iter().map(|step| step.1))
    }

    pub fn end(&self) -> usize {
        self.steps.last().map_or(self.start, |step| step.1)
    }
}

#[derive(Default)]
pub struct Story {
    pub stretches: Vec<Stretch>,
    pub events: Vec<Event>,
    pub moves: u64,
    pub lanes: u32,
}

impl Story {
    pub fn of(maze: &Maze, route: &Route) -> Result<Self, PictureError> {
        let (mut walk, mut stretches) = (Walk::new(maze), Vec::<Stretch>::new());
        let mut directions = route.legs().iter().flat_map(|leg| leg.moves().iter().copied());
        let (mut places, mut state, mut is_cut) =
            (maze.starts.clone(), (walk.keys, walk.fired, Vec::new()), true);
        let mut pickups = 0;
        let on_move = |walk: &Walk, walker: usize| {
            if is_cut || stretches.last().is_none_or(|last| last.walker != walker) {
                let (keys, fired, opened) = state.clone();
                let colour = match maze.starts.len() {
                    1 => colour::of_stretch(stretches.len()),
                    _ => colour::of_stretch(walker).mixed(
                        colour::PAPER,
                        stretches.iter().filter(|own| own.walker == walker).count() as f32 % 2.0 * 0.4,
                    ),
                };
                let (first_move, start) = (walk.moves - 1, places[walker]);
                stretches.push(Stretch {
                    walker,
                    first_move,
                    start,
                    steps: Vec::new(),
                    keys,
                    fired,
                    opened,
                    lane: 0,
                    colour,
                    pickup: None,
                    words: String::new(),
                });
            }
            places[walker] = walk.places[walker];
            let now = walk.events.iter().rev().take_while(|event| event.moves == walk.moves);
            is_cut = now.clone().any(|event| is_pickup(maze, event.action, &state.0, walk));
            if now.count() > 0 {
                state = (walk.keys, walk.fired, walk.opened.iter().copied().collect());
            }
            pickups += usize::from(is_cut);
            if let Some(stretch) = stretches.last_mut() {
                stretch.steps.extend(directions.next().map(|direction| (direction, places[walker])));
                stretch.pickup = is_cut.then_some(pickups);
            }
        };
        walk.follow(route, on_move).map_err(|_| PictureError::ForeignRoute)?;
        let mut story = Self { stretches, events: walk.events, moves: walk.moves, lanes: 1 };
        story.tell(maze);
        story.choose_lanes(maze);
        Ok(story)
    }

    fn tell(&mut self, maze: &Maze) {
        let mut came_from = vec![None; maze.starts.len()];
        for stretch in &mut self.stretches {
            let (first, last) = (stretch.first_move, stretch.first_move + stretch.steps.len() as u64);
            let events = &self.events[self.events.partition_point(|event| event.moves <= first)
                ..self.events.partition_point(|event| event.moves <= last)];
            let mut doors = Vec::new();
            for event in events {
                match event.action {
                    Action::DoorPassed(kind)
                        if !doors.contains(&kind) && (event.moves < last || stretch.pickup.is_some()) =>
                    {
                        doors.push(kind)
                    }
                    _ => {}
                }
            }
            let names = doors.iter().map(|&kind| words::door(maze, kind));
            let through = match doors.len() {
                0 => String::new(),
                1 => format!(" through {}", words::list(names)),
                _ => {
                    format!(" through doors {}", words::list(names.map(|name| name.replacen("door ", "", 1))))
                }
            };
            let ending = |event: &Event| match event.action {
                Action::KeyTaken(kind) => Some(words::key(maze, kind)),
                Action::SwitchFired(kind) => Some(words::switch(maze, kind)),
                Action::DoorPassed(kind) => Some(format!("{} at {}", words::door(maze, kind), event.at)),
                Action::ExitReached if maze.goal() == Goal::Escape => Some("the exit".into()),
                _ => None,
            };
            let end = events
                .iter()
                .filter(|event| event.moves == last)
                .find_map(ending)
                .unwrap_or_else(|| maze.position(stretch.end()).to_string());
            let before = std::mem::replace(&mut came_from[stretch.walker], stretch.cells().nth_back(1));
            let back = if before == stretch.cells().nth(1) { " back" } else { "" };
            let by = if events.iter().any(|event| event.action == Action::Teleported) {
                " by teleporter"
            } else {
                ""
            };
            let who = if maze.starts.len() > 1 {
                format!("walker {}: ", stretch.walker + 1)
            } else {
                String::new()
            };
            stretch.words = super::look::tame(&format!(
                "{who}{}{back}{by}{through} to {end}",
                words::count(last - first, "move")
            ));
        }
    }

    /// Gives each stretch the first lane that is free in all its cells.
    fn choose_lanes(&mut self, maze: &Maze) {
        let mut taken = vec![0u8; maze.codes.len()];
        for (number, stretch) in self.stretches.iter_mut().enumerate() {
            let busy = stretch.cells().skip(1).fold(0, |lanes, cell| lanes | taken[cell]);
            stretch.lane = Some(busy.trailing_ones())
                .filter(|&lane| lane < MOST_LANES)
                .unwrap_or(number as u32 % MOST_LANES);
            stretch.cells().for_each(|cell| taken[cell] |= 1 << stretch.lane);
            self.lanes = self.lanes.max(stretch.lane + 1);
        }
    }
}

/// Whether an action changes what the walkers can do. One more key of a kind that is held and kept does not.
fn is_pickup(maze: &Maze, action: Action, held_before: &[u32; Kind::COUNT], walk: &Walk) -> bool {
    let is_counted = |kind: Kind| {
        maze.is_spent(kind)
            || maze
                .special_doors
                .values()
                .any(|door| door.kind == kind && door.needs >= walk.keys[kind.index()])
    };
    match action {
        Action::KeyTaken(kind) => held_before[kind.index()] == 0 || is_counted(kind),
        Action::SwitchFired(_) => true,
        _ => false,
    }
}
