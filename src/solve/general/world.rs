//! A maze under any rules, as a directed graph of *spots*, where something may happen, and *zones* of plain floor.

use rustc_hash::FxHashMap;

use crate::budget::{Meter, Metered};
use crate::maze::{Cell, Direction, Door, Goal, Kind, Maze, code};

/// The node of a cell on which nobody can stand.
pub const NOWHERE: u32 = u32::MAX;
/// The node of a plain cell, until its zone is found.
const UNLABELLED: u32 = u32::MAX - 1;

pub struct Spot {
    pub cell: usize,
    /// The bit of a game that says that its key or treasure is gone.
    pub item: Option<u32>,
    pub fires: u64,
    /// Its door, and for a spent kind the bit that says that it has been opened.
    pub door: Option<(Door, Option<u32>)>,
    pub is_exit: bool,
}

/// What a bit of a game stands for.
#[derive(Clone, Copy)]
pub enum Fact {
    KeyTaken(Kind),
    TreasureTaken(usize),
    DoorOpened(Door),
}

pub struct World<'a> {
    pub maze: &'a Maze,
    /// The first nodes. The rest are zones.
    pub spots: Vec<Spot>,
    pub facts: Vec<Fact>,
    pub node_at: Vec<u32>,
    pub onward: Vec<Vec<u32>>,
    pub back: Vec<Vec<u32>>,
    pub starts: Vec<u32>,
    pub key_kinds: u64,
    pub treasures: usize,
}

impl<'a> World<'a> {
    pub fn new(maze: &'a Maze, meter: &mut Meter) -> Metered<Self> {
        let (spots, facts, onward, back, starts) = Default::default();
        let node_at = meter.filled(NOWHERE, maze.codes.len())?;
        let mut world = Self {
            maze,
            spots,
            facts,
            node_at,
            onward,
            back,
            starts,
            key_kinds: maze.key_kinds(),
            treasures: 0,
        };
        world.find_spots(meter)?;
        let mut count = world.spots.len() as u32;
        for cell in maze.cells() {
            if world.node_at[cell] == UNLABELLED {
                world.fill_zone(cell, count, meter)?;
                count += 1;
            }
        }
        world.connect(count, meter)?;
        Ok(world)
    }

    fn find_spots(&mut self, meter: &mut Meter) -> Metered<()> {
        let maze = self.maze;
        let door_kinds = maze
            .codes
            .iter()
            .filter(|&&byte| code::is_door(byte))
            .fold(0, |kinds, &byte| kinds | code::kind(byte).bit());
        let wanted = if maze.goal() == Goal::Collect { u64::MAX } else { door_kinds };
        let counted = maze
            .special_doors
            .values()
            .filter(|door| door.needs > 1)
            .fold(maze.spent, |kinds, door| kinds | door.kind.bit());
        let (mut shared_keys, mut doors) = ([None; Kind::COUNT], FxHashMap::default());
        self.mark_stands();
        for cell in maze.cells().filter(|&cell| maze.codes[cell] != code::WALL) {
            meter.tick(1)?;
            let content = maze.content(cell);
            let mut spot = Spot { cell, item: None, fires: maze.trigger(cell), door: None, is_exit: false };
            let mut fact = |fact| {
                self.facts.push(fact);
                self.facts.len() as u32 - 1
            };
            match content {
                Cell::Key(kind) if (wanted & counted) >> kind.0 & 1 == 1 => {
                    spot.item = Some(fact(Fact::KeyTaken(kind)))
                }
                // Where one key is as good as many, all copies are one fact.
                Cell::Key(kind) if wanted >> kind.0 & 1 == 1 => {
                    spot.item =
                        Some(*shared_keys[kind.index()].get_or_insert_with(|| fact(Fact::KeyTaken(kind))));
                }
                Cell::Treasure if maze.goal() == Goal::Loot => {
                    spot.item = Some(fact(Fact::TreasureTaken(cell)));
                    self.treasures += 1;
                }
                Cell::Door(kind) => {
                    let door = maze.door(cell);
                    let is_spent = maze.spent & kind.bit() != 0;
                    spot.door = Some((
                        door,
                        is_spent
                            .then(|| *doors.entry(door.id).or_insert_with(|| fact(Fact::DoorOpened(door)))),
                    ));
                }
                Cell::Exit => spot.is_exit = maze.goal() == Goal::Escape,
                _ => {}
            }
            let is_stand = self.node_at[cell] != NOWHERE;
            let has_event = spot.item.is_some() || spot.fires != 0 || spot.door.is_some() || spot.is_exit;
            self.node_at[cell] = match content {
                Cell::Teleporter(_) if !is_stand => NOWHERE,
                _ if is_stand || has_event || matches!(content, Cell::OneWay(_)) => {
                    meter.push(&mut self.spots, spot)?;
                    self.spots.len() as u32 - 1
                }
                _ => UNLABELLED,
            };
        }
        Ok(())
    }

    /// Marks the starts, the teleporters' targets, and the cells on to which a walker steps off a teleporter.
    fn mark_stands(&mut self) {
        let maze = self.maze;
        for &cell in maze.starts.iter().chain(maze.teleporters.values()) {
            self.node_at[cell] = 0;
            if maze.codes[cell] == code::TELEPORTER {
                let steps = Direction::ALL.into_iter().filter_map(|way| maze.step(cell, way).ok());
                steps.for_each(|(_, landed)| self.node_at[landed] = 0);
            }
        }
    }

    fn fill_zone(&mut self, first: usize, zone: u32, meter: &mut Meter) -> Metered<()> {
        let mut queue = std::collections::VecDeque::from([first]);
        self.node_at[first] = zone;
        while let Some(cell) = queue.pop_front() {
            meter.tick(2)?;
            for next in Direction::ALL.map(|way| self.maze.beside(cell, way)) {
                if self.node_at[next] == UNLABELLED {
                    self.node_at[next] = zone;
                    queue.push_back(next);
                }
            }
        }
        Ok(())
    }

    /// Links the nodes. The outside is one more, after the zones.
    fn connect(&mut self, outside: u32, meter: &mut Meter) -> Metered<()> {
        let (maze, mut arcs) = (self.maze, Vec::new());
        for cell in maze.cells().filter(|&cell| self.node_at[cell] != NOWHERE) {
            meter.tick(3)?;
            let from = self.node_at[cell];
            for (_, landed) in Direction::ALL.into_iter().filter_map(|way| maze.step(cell, way).ok()) {
                if self.node_at[landed] != from {
                    meter.push(&mut arcs, (from, self.node_at[landed]))?;
                }
            }
        }
        self.starts = maze.starts.iter().map(|&cell| self.node_at[cell]).collect();
        if maze.starts_outside() {
            self.starts.push(outside);
            arcs.extend(maze.entrances().map(|cell| (outside, self.node_at[cell])));
            for (cell, inward) in maze.border().map(|(at, inward)| (maze.cell(at), inward)) {
                if self.node_at[cell] != NOWHERE && maze.lets_pass(cell, inward.opposite()) {
                    arcs.push((self.node_at[cell], outside));
                }
            }
        }
        arcs.sort_unstable();
        arcs.dedup();
        meter.reserve(arcs.len() * 16 + outside as usize * 128)?;
        (self.onward, self.back) =
            (vec![Vec::new(); outside as usize + 1], vec![Vec::new(); outside as usize + 1]);
        for (from, to) in arcs {
            self.onward[from as usize].push(to);
            self.back[to as usize].push(from);
        }
        Ok(())
    }

    /// A bit for each kind of which a walker may ever hold a key.
    pub fn holdable_kinds(&self) -> u64 {
        self.maze.held.iter().fold(self.key_kinds, |kinds, kind| kinds | kind.bit())
    }

    pub fn node_count(&self) -> usize {
        self.onward.len()
    }

    pub fn is_exit(&self, node: u32) -> bool {
        self.spots.get(node as usize).is_some_and(|spot| spot.is_exit)
    }

    /// Whether a walker can always step on a node, and play goes on.
    pub fn is_free(&self, node: u32) -> bool {
        self.spots.get(node as usize).is_none_or(|spot| spot.door.is_none() && !spot.is_exit)
    }
}
