//! All that can be reached when keys are kept and moves are reversible.
//!
//! No move can then hurt, so a walker may as well visit everything in reach, again and again. One flood does
//! that: each key opens its doors once, and the flood goes on wherever it was waiting. The time is linear in
//! the cells, whatever the number of keys.

use std::cmp::Reverse;

use super::bitgrid::Flood;
use super::survey::Survey;
use crate::budget::{Meter, Metered};
use crate::maze::{Goal, Kind, Maze, Position, code};

pub struct Reach {
    flood: Flood,
    picked: u64,
}

impl Reach {
    pub fn of(survey: &Survey, meter: &mut Meter) -> Metered<Self> {
        let maze = survey.maze;
        let mut flood = Flood::new(maze, &[&survey.walls, &survey.doors], meter)?;
        let mut doors = ClosedDoors::of(survey, meter)?;
        survey.keys.for_each_position(maze, |at, _| flood.watch(at));
        maze.triggers.keys().for_each(|&cell| flood.watch(maze.position(cell)));
        maze.starts().for_each(|at| flood.touch(at));
        if maze.starts_outside() {
            maze.border().for_each(|(at, _)| flood.touch(at));
        }
        maze.held.iter().for_each(|&kind| doors.take_key(kind, &mut flood));
        let (mut hits, mut picked) = (Vec::new(), 0);
        loop {
            flood.run(&mut hits, meter)?;
            if hits.is_empty() {
                return Ok(Self { flood, picked });
            }
            for cell in hits.drain(..).map(|at| maze.cell(at)) {
                if code::is_key(maze.codes[cell]) {
                    let kind = code::kind(maze.codes[cell]);
                    picked |= kind.bit();
                    doors.take_key(kind, &mut flood);
                }
                doors.fire(maze.trigger(cell), &mut flood);
            }
        }
    }

    /// Whether an escape or a collect goal can be met.
    pub fn meets_goal(&self, survey: &Survey, meter: &mut Meter) -> Metered<bool> {
        Ok(match survey.maze.goal() {
            Goal::Collect => self.picked == survey.key_kinds,
            _ => {
                let exits = survey.plane_of(code::EXIT, meter)?;
                exits.cells().any(|cell| self.flood.has_reached(survey.maze.position(cell)))
            }
        })
    }

    pub fn treasures(&self, survey: &Survey, meter: &mut Meter) -> Metered<Vec<Position>> {
        let (all, mut taken) = (survey.plane_of(code::TREASURE, meter)?, Vec::new());
        meter.grow(&mut taken, all.count())?;
        all.for_each_position(survey.maze, |at, _| taken.extend(self.flood.has_reached(at).then_some(at)));
        Ok(taken)
    }
}

/// The doors of each kind, chained in the order in which more keys open them.
struct ClosedDoors<'a> {
    maze: &'a Maze,
    doors: Vec<Link>,
    first: [u32; Kind::COUNT],
    keys: [u32; Kind::COUNT],
    fired: u64,
}

struct Link {
    row: u32,
    column: u32,
    needs: u32,
    next: u32,
}

impl Link {
    fn position(&self) -> Position {
        Position { row: self.row as usize, column: self.column as usize }
    }
}

impl<'a> ClosedDoors<'a> {
    fn of(survey: &Survey<'a>, meter: &mut Meter) -> Metered<Self> {
        let (maze, mut doors) = (survey.maze, Vec::new());
        meter.grow(&mut doors, survey.doors.count())?;
        // Until the doors are chained, `next` holds the kind.
        survey.doors.for_each_position(maze, |at, cell| {
            let door = maze.door(cell);
            doors.push(Link {
                row: at.row as u32,
                column: at.column as u32,
                needs: door.needs,
                next: door.kind.0.into(),
            });
        });
        if !maze.special_doors.is_empty() {
            doors.sort_unstable_by_key(|door| Reverse(door.needs));
        }
        let mut first = [u32::MAX; Kind::COUNT];
        for (index, door) in doors.iter_mut().enumerate() {
            door.next = std::mem::replace(&mut first[door.next as usize], index as u32);
        }
        Ok(Self { maze, doors, first, keys: [0; Kind::COUNT], fired: 0 })
    }

    fn take_key(&mut self, kind: Kind, flood: &mut Flood) {
        let (keys, first) = (&mut self.keys[kind.index()], &mut self.first[kind.index()]);
        *keys += 1;
        while let Some(door) = self.doors.get(*first as usize).filter(|door| door.needs <= *keys) {
            flood.open(door.position());
            *first = door.next;
        }
    }

    fn fire(&mut self, kinds: u64, flood: &mut Flood) {
        if kinds & !self.fired != 0 {
            self.fired |= kinds;
            let positions = self.doors.iter().map(Link::position);
            positions
                .filter(|&at| self.maze.door(self.maze.cell(at)).switches & kinds != 0)
                .for_each(|at| flood.open(at));
        }
    }
}
