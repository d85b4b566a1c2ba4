//! When, on a route, each key is gone and each lock is open.

use rustc_hash::FxHashMap;

use super::sort;
use super::story::{GateCrossing, Story};
use crate::budget::{Meter, Metered};
use crate::maze::{Action, Kind, KindSet, Lock, Maze};
use crate::task::{Gate, Holdings, Inventory, Passage};

/// The moves at which something that is false at first becomes true, false again, and so on.
#[derive(Clone, Default)]
pub struct Timeline(Vec<u64>);

impl Timeline {
    pub fn flips(&self) -> &[u64] {
        &self.0
    }

    pub fn holds_at(&self, time: u64) -> bool {
        self.flips_by(time) % 2 == 1
    }

    pub fn flips_by(&self, time: u64) -> usize {
        self.0.partition_point(|&flip| flip <= time)
    }

    pub fn true_from(time: u64) -> Self {
        Self(vec![time])
    }

    /// Times must not go back.
    fn set(&mut self, time: u64, holds: bool, meter: &mut Meter) -> Metered<()> {
        if holds == (self.0.len() % 2 == 1) { Ok(()) } else { meter.push(&mut self.0, time) }
    }

    /// Goes on as `other` from a time.
    fn follow(&mut self, time: u64, other: &Self, meter: &mut Meter) -> Metered<()> {
        self.0.truncate(self.0.partition_point(|&flip| flip < time));
        self.set(time, other.holds_at(time), meter)?;
        let rest = &other.0[other.flips_by(time)..];
        meter.tick(8 + rest.len())?;
        meter.grow(&mut self.0, rest.len())?;
        self.0.extend_from_slice(rest);
        Ok(())
    }
}

/// When the doors with one lock let a walker through at no cost.
struct Passable {
    without_keys: Timeline,
    if_unpaid: Timeline,
    if_paid: Timeline,
}

/// Works out timelines from a story.
pub struct History<'a> {
    maze: &'a Maze,
    story: &'a Story,
    /// Sorted by gate, then by time.
    crossings: Vec<GateCrossing>,
    /// Sorted: a cell, and the move at which its items are taken.
    pickups: Vec<(usize, u64)>,
    by_lock: FxHashMap<&'a Lock, Passable>,
    by_exit_lock: FxHashMap<&'a Lock, Timeline>,
}

impl<'a> History<'a> {
    pub fn new(maze: &'a Maze, story: &'a Story, meter: &mut Meter) -> Metered<Self> {
        let mut crossings = Vec::new();
        let mut pickups = Vec::new();
        meter.grow(&mut crossings, story.crossings.len())?;
        crossings.extend_from_slice(&story.crossings);
        sort::by_key(&mut crossings, |crossing| (crossing.gate, crossing.moves), meter)?;
        for event in &story.events {
            meter.tick(4)?;
            if matches!(event.action, Action::KeyTaken(_) | Action::TreasureTaken) {
                meter.push(&mut pickups, (maze.cell(event.at), event.moves))?;
            }
        }
        sort::by_key(&mut pickups, |&pickup| pickup, meter)?;
        Ok(Self {
            maze,
            story,
            crossings,
            pickups,
            by_lock: FxHashMap::default(),
            by_exit_lock: FxHashMap::default(),
        })
    }

    /// When the keys and treasures of a cell are gone.
    pub fn of_items(&self, cell: usize) -> Timeline {
        match self.pickups.get(self.pickups.partition_point(|&(emptied, _)| emptied < cell)) {
            Some(&(emptied, moves)) if emptied == cell => Timeline::true_from(moves),
            _ => Timeline::default(),
        }
    }

    /// When an exit's lock is met.
    pub fn of_exit(&mut self, lock: &'a Lock, meter: &mut Meter) -> Metered<Timeline> {
        if !self.by_exit_lock.contains_key(lock) {
            meter.grow_map(&mut self.by_exit_lock, 1)?;
            let met = self.when(|inventory| inventory.meets(lock), meter)?;
            self.by_exit_lock.insert(lock, met);
        }
        let met = &self.by_exit_lock[lock];
        meter.tick(met.0.len())?;
        meter.reserve(size_of_val(met.flips()))?;
        Ok(met.clone())
    }

    /// When a door stands open: a walker could pass at no cost, and either has done so or needs no key.
    pub fn of_door(&mut self, gate: Gate<'a>, meter: &mut Meter) -> Metered<Timeline> {
        let mut timeline = Timeline::default();
        if self.story.moves == 0 {
            return Ok(timeline);
        }
        if !self.by_lock.contains_key(gate.lock) {
            meter.grow_map(&mut self.by_lock, 1)?;
            let passable = self.passable(gate, meter)?;
            self.by_lock.insert(gate.lock, passable);
        }
        let passable = &self.by_lock[gate.lock];
        timeline.follow(0, &passable.without_keys, meter)?;
        let first = self.crossings.partition_point(|crossing| crossing.gate < gate.id);
        let crossings =
            &self.crossings[first..self.crossings.partition_point(|crossing| crossing.gate <= gate.id)];
        if let Some(crossing) = crossings.first() {
            timeline.follow(crossing.moves, &passable.if_unpaid, meter)?;
        }
        if let Some(crossing) = crossings.get(crossings.partition_point(|crossing| !crossing.is_paid)) {
            timeline.follow(crossing.moves, &passable.if_paid, meter)?;
        }
        Ok(timeline)
    }

    fn passable(&self, gate: Gate, meter: &mut Meter) -> Metered<Passable> {
        let is_free = |inventory: &Inventory, is_paid| gate.passage(inventory, is_paid) == Passage::Free;
        let keyless =
            |inventory: &Inventory| Inventory { keys: [0; Kind::COUNT], switched_on: inventory.switched_on };
        Ok(Passable {
            without_keys: self.when(|inventory| is_free(&keyless(inventory), false), meter)?,
            if_unpaid: self.when(|inventory| is_free(inventory, false), meter)?,
            if_paid: self.when(|inventory| is_free(inventory, true), meter)?,
        })
    }

    fn when(&self, holds: impl Fn(&Inventory) -> bool, meter: &mut Meter) -> Metered<Timeline> {
        let mut inventory = Inventory { keys: self.maze.held_counts(), switched_on: KindSet::NONE };
        let mut timeline = Timeline::default();
        let mut time = 0;
        for event in &self.story.events {
            meter.tick(8)?;
            if event.moves > time {
                timeline.set(time, holds(&inventory), meter)?;
                time = event.moves;
            }
            match event.action {
                Action::KeyTaken(kind) => inventory.keys[kind.index()] += event.keys,
                Action::KeysSpent(kind) | Action::KeysDropped(kind) => {
                    inventory.keys[kind.index()] -= event.keys
                }
                Action::SwitchFired(kind) => inventory.switched_on.insert(kind),
                Action::SwitchedOff(kind) => inventory.switched_on.remove(kind),
                Action::DoorPassed(_) | Action::Teleported | Action::TreasureTaken | Action::ExitReached => {}
            }
        }
        timeline.set(time, holds(&inventory), meter)?;
        Ok(timeline)
    }
}
