//! A route cut into stretches, from one pick-up to the next.

use super::colour::{self, Colour};
use super::error::{DrawError, PictureError};
use super::escape::printable;
use super::narration::{Narrator, Summary};
use crate::budget::{Meter, Metered};
use crate::maze::{Action, Direction, Event, Kind, KindSet, Maze, Replay, Route};
use crate::message::Locale;
use crate::task::{Gate, Inventory};
use crate::translate::{Grid, Step};

/// Lanes side by side in a cell. Past this many, stretches share one.
const MOST_LANES: u32 = 6;
/// For the tables that a replay, a story and an animation keep of them.
const BYTES_PER_WALKER_OR_SWITCH: usize = 128;

#[derive(Clone, Copy)]
pub struct StretchStep {
    pub direction: Direction,
    /// A picture has at most 2^24 cells.
    cell: u32,
}

impl StretchStep {
    /// The cell on which the move ends.
    pub fn to(self) -> usize {
        self.cell as usize
    }
}

pub struct Stretch {
    pub walker: usize,
    /// How many moves were made before it.
    pub first_move: u64,
    pub start: usize,
    pub steps: Vec<StretchStep>,
    /// As when the stretch begins: the kinds of which there are keys, with their numbers, and those that are on.
    pub keys: Vec<(Kind, u32)>,
    pub switched_on: KindSet,
    pub lane: u32,
    pub colour: Colour,
    /// Its number, if it ends at a key or a switch.
    pub pickup: Option<usize>,
    pub sentence: String,
}

impl Stretch {
    pub fn cells(&self) -> impl DoubleEndedIterator<Item = usize> {
        std::iter::once(self.start).chain(self.steps.iter().map(|step| step.to()))
    }

    /// The doors that it enters, each with the number of the move.
    fn doors<'a>(&self, grid: &Grid<'a>) -> impl Iterator<Item = (u64, Gate<'a>)> {
        let steps = self.cells().zip(&self.steps).zip(self.first_move + 1..);
        steps.flat_map(|((from, step), moves)| {
            let gates = grid.gates(Step { from, direction: step.direction, to: step.to() });
            gates.filter(|gate| !gate.is_exit).map(move |gate| (moves, gate))
        })
    }

    pub fn inventory(&self) -> Inventory {
        let mut inventory = Inventory { keys: [0; Kind::COUNT], switched_on: self.switched_on };
        self.keys.iter().for_each(|&(kind, count)| inventory.keys[kind.index()] = count);
        inventory
    }

    pub fn end(&self) -> usize {
        self.steps.last().map_or(self.start, |step| step.to())
    }
}

/// A move through a door.
#[derive(Clone, Copy)]
pub struct GateCrossing {
    pub gate: usize,
    pub moves: u64,
    /// Whether keys have been used up on the door, by then.
    pub is_paid: bool,
}

#[derive(Default)]
pub struct Story {
    pub stretches: Vec<Stretch>,
    pub events: Vec<Event>,
    pub crossings: Vec<GateCrossing>,
    pub moves: u64,
    pub lanes: u32,
}

impl Story {
    pub fn of(maze: &Maze, route: &Route, locale: Locale, meter: &mut Meter) -> Result<Self, DrawError> {
        let entries = maze.starts.len() + maze.switches.len();
        meter.tick(32 * entries)?;
        meter.reserve(entries * BYTES_PER_WALKER_OR_SWITCH)?;
        let mut replay = Replay::new(maze);
        let mut recorder = Recorder::new(maze);
        for leg in route.legs() {
            meter.tick(maze.starts.len())?;
            let walker = replay.walker_at(leg.from()).ok_or(PictureError::ForeignRoute)?;
            for &direction in leg.moves() {
                meter.grow(&mut replay.events, 4)?;
                recorder.before_move(&replay, walker, meter)?;
                replay.make_move(walker, direction).map_err(|_| PictureError::ForeignRoute)?;
                recorder.after_move(&replay, walker, direction, meter)?;
            }
        }
        let Recorder { grid, stretches, crossings, .. } = recorder;
        let mut story = Self { stretches, events: replay.events, crossings, moves: replay.moves, lanes: 1 };
        story.narrate(&grid, locale, meter)?;
        meter.scoped(|meter| story.choose_lanes(maze, meter))?;
        Ok(story)
    }

    fn narrate(&mut self, grid: &Grid, locale: Locale, meter: &mut Meter) -> Metered<()> {
        let maze = grid.maze;
        let narrator = Narrator::new(grid.maze);
        let mut came_from = vec![None; maze.starts.len()];
        for stretch in &mut self.stretches {
            let moves = stretch.steps.len() as u64;
            let last_move = stretch.first_move + moves;
            let until = |time: u64| self.events.partition_point(|event| event.moves <= time);
            let before = std::mem::replace(&mut came_from[stretch.walker], stretch.cells().nth_back(1));
            let summary = Summary {
                walker: stretch.walker,
                moves,
                last_move,
                end: maze.position(stretch.end()),
                ends_at_pickup: stretch.pickup.is_some(),
                turns_back: before == stretch.cells().nth(1),
                events: &self.events[until(stretch.first_move)..until(last_move)],
            };
            stretch.sentence = printable(&narrator.sentence(&summary, stretch.doors(grid)).text(locale));
            meter.tick(1000 + 4 * stretch.steps.len())?;
            meter.reserve(stretch.sentence.capacity())?;
        }
        Ok(())
    }

    /// Gives each stretch the first lane that is free in all its cells.
    fn choose_lanes(&mut self, maze: &Maze, meter: &mut Meter) -> Metered<()> {
        let mut taken = meter.zeroed::<u8>(maze.codes.len())?;
        for (number, stretch) in self.stretches.iter_mut().enumerate() {
            meter.tick(stretch.steps.len())?;
            let free = stretch.cells().skip(1).fold(0, |lanes, cell| lanes | taken[cell]).trailing_ones();
            stretch.lane = if free < MOST_LANES { free } else { number as u32 % MOST_LANES };
            for cell in stretch.cells() {
                taken[cell] |= 1 << stretch.lane;
            }
            self.lanes = self.lanes.max(stretch.lane + 1);
        }
        Ok(())
    }
}

/// Watches a replay, and begins a stretch after each pick-up and each change of walker.
struct Recorder<'a> {
    grid: Grid<'a>,
    stretches: Vec<Stretch>,
    crossings: Vec<GateCrossing>,
    /// By kind, the most keys that are of any use.
    most_useful: [u32; Kind::COUNT],
    /// The kinds of which there are keys.
    kinds: KindSet,
    pickups: usize,
    stretches_by_walker: Vec<usize>,
}

impl<'a> Recorder<'a> {
    fn new(maze: &'a Maze) -> Self {
        let mut most_useful = maze.largest_needs();
        for kind in maze.spent.iter() {
            most_useful[kind.index()] = u32::MAX;
        }
        Self {
            grid: Grid::new(maze),
            stretches: Vec::new(),
            crossings: Vec::new(),
            most_useful,
            kinds: maze.key_kinds() | maze.held.iter().copied().collect(),
            pickups: 0,
            stretches_by_walker: vec![0; maze.starts.len()],
        }
    }

    fn before_move(&mut self, replay: &Replay, walker: usize, meter: &mut Meter) -> Metered<()> {
        meter.tick(8)?;
        if self.stretches.last().is_none_or(|last| last.pickup.is_some() || last.walker != walker) {
            self.begin_stretch(replay, walker, meter)?;
        }
        Ok(())
    }

    fn after_move(
        &mut self,
        replay: &Replay,
        walker: usize,
        direction: Direction,
        meter: &mut Meter,
    ) -> Metered<()> {
        let events = replay.last_events();
        // After an event, the replay looks whether any walker's exit has opened.
        meter.tick(events.len() * self.grid.maze.starts.len())?;
        // For the replay's own sets of what is taken and paid for.
        meter.reserve(events.len() * 3 * size_of::<usize>())?;
        let has_pickup = events.iter().any(|event| self.is_pickup(event.action, replay));
        self.pickups += usize::from(has_pickup);
        let stretch = self.stretches.last_mut().expect("one has begun");
        stretch.pickup = has_pickup.then_some(self.pickups);
        let to = replay.places[walker];
        for gate in self.grid.gates(Step { from: stretch.end(), direction, to }) {
            let is_paid = replay.paid_doors.contains(&gate.id);
            meter.push(&mut self.crossings, GateCrossing { gate: gate.id, moves: replay.moves, is_paid })?;
        }
        meter.push(&mut stretch.steps, StretchStep { direction, cell: to as u32 })
    }

    /// Whether an action changes what the walkers can do. One more key than any lock needs does not.
    fn is_pickup(&self, action: Action, after: &Replay) -> bool {
        match action {
            Action::KeyTaken(kind) => after.keys[kind.index()] <= self.most_useful[kind.index()],
            Action::KeysDropped(_) | Action::SwitchFired(_) | Action::SwitchedOff(_) => true,
            Action::KeysSpent(_)
            | Action::DoorPassed(_)
            | Action::Teleported
            | Action::TreasureTaken
            | Action::ExitReached => false,
        }
    }

    fn begin_stretch(&mut self, replay: &Replay, walker: usize, meter: &mut Meter) -> Metered<()> {
        let number = self.stretches_by_walker[walker];
        self.stretches_by_walker[walker] += 1;
        let colour = match replay.places.len() {
            1 => colour::of_stretch(number),
            _ => colour::of_stretch(walker).mixed(colour::BACKGROUND, (number % 2) as f32 * 0.4),
        };
        let stretch = Stretch {
            walker,
            first_move: replay.moves,
            start: replay.places[walker],
            steps: Vec::new(),
            keys: meter.collect(
                self.kinds.iter().map(|kind| (kind, replay.keys[kind.index()])).filter(|held| held.1 > 0),
            )?,
            switched_on: replay.switched_on,
            lane: 0,
            colour,
            pickup: None,
            sentence: String::new(),
        };
        meter.push(&mut self.stretches, stretch)
    }
}
