//! The doors of a maze that is being built, which may still be replaced or merged.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::cell::{Kind, code};
use super::grid::{DoorCell, Maze, WORK_PER_ENTRY};
use super::lock::Lock;
use crate::budget::{Meter, Metered};

/// A union-find forest of doors. A door cell that is not listed is a door of its own that needs one key.
#[derive(Clone, Debug, Default)]
pub struct Doors {
    by_cell: FxHashMap<usize, usize>,
    doors: Vec<DoorNode>,
}

#[derive(Clone, Debug)]
enum DoorNode {
    Root(Lock),
    MergedInto(usize),
}

impl Doors {
    /// Adds a door on some cells. The doors that cover any of them become part of it.
    pub fn add(&mut self, mut lock: Lock, cells: &[usize], codes: &[u8]) {
        let new = self.doors.len();
        for &cell in cells {
            match self.by_cell.insert(cell, new).map(|old| self.root(old)) {
                Some(root) if root != new => {
                    if let DoorNode::Root(old) =
                        std::mem::replace(&mut self.doors[root], DoorNode::MergedInto(new))
                    {
                        lock = lock.and(old);
                    }
                }
                None if code::is_door(codes[cell]) => lock = lock.and(Lock::keys(code::kind(codes[cell]), 1)),
                _ => {}
            }
        }
        self.doors.push(DoorNode::Root(lock));
    }

    /// Takes a cell out of its door.
    pub fn remove(&mut self, cell: usize) {
        self.by_cell.remove(&cell);
    }

    pub fn needs_counting(&self) -> bool {
        self.doors.iter().any(|entry| matches!(entry, DoorNode::Root(lock) if lock.needs_counting()))
    }

    fn root(&mut self, door: usize) -> usize {
        let mut root = door;
        while let Some(&DoorNode::MergedInto(next)) = self.doors.get(root) {
            root = next;
        }
        let mut on_path = door;
        while let Some(DoorNode::MergedInto(next)) = self.doors.get_mut(on_path) {
            on_path = std::mem::replace(next, root);
        }
        root
    }

    /// Writes the doors into the maze. `lying` is how many keys of each kind lie in it.
    pub fn write(mut self, maze: &mut Maze, lying: &[u32; Kind::COUNT], meter: &mut Meter) -> Metered<()> {
        let by_cell = std::mem::take(&mut self.by_cell);
        let mut cells = Vec::with_capacity(by_cell.len());
        for (cell, door) in by_cell {
            meter.tick(WORK_PER_ENTRY)?;
            cells.push((self.root(door), cell));
        }
        cells.sort_unstable();
        for door_cells in cells.chunk_by(|a, b| a.0 == b.0) {
            let (root, first) = door_cells[0];
            let DoorNode::Root(mut lock) =
                std::mem::replace(&mut self.doors[root], DoorNode::MergedInto(root))
            else {
                continue;
            };
            lock.count(lying);
            let is_plain = door_cells.len() == 1 && lock.is_plain();
            let lock = Arc::new(lock);
            for &(_, cell) in door_cells {
                meter.tick(WORK_PER_ENTRY)?;
                let is_teleporter = maze.codes[cell] == code::TELEPORTER;
                if !is_teleporter {
                    maze.codes[cell] = code::of_door(lock.first_kind());
                }
                if is_teleporter || !is_plain {
                    maze.special_doors.insert(cell, DoorCell { first, lock: Arc::clone(&lock) });
                }
            }
        }
        Ok(())
    }
}
