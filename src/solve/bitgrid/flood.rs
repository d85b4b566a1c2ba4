//! Reachability without distances, a tile at a time. Each visit to a tile gains a cell, so it takes linear time.

use super::plane::Plane;
use super::tiles::{LEFT_COLUMN, TOP_ROW, Tiling, spread};
use crate::budget::{Meter, Metered};
use crate::maze::{Maze, Position};

#[derive(Clone, Copy, Default)]
struct FloodTile {
    open: u64,
    reached: u64,
    /// Beside a reached cell, whether open or not.
    touched: u64,
    watched: u64,
    is_queued: bool,
}

pub struct Flood {
    tiling: Tiling,
    tiles: Vec<FloodTile>,
    /// A ring with room for all tiles. Each is written at the end whether it joins or not, which saves a branch.
    queue: Vec<u32>,
    head: usize,
    end: usize,
    /// How many cells have been reached.
    pub size: usize,
}

impl Flood {
    /// A flood to which all cells are open but those in `closed`.
    pub fn new(maze: &Maze, closed: &[&Plane], meter: &mut Meter) -> Metered<Self> {
        let tiling = Tiling::of(maze);
        let mut tiles = meter.filled(FloodTile::default(), tiling.count)?;
        tiling.outside_of(maze, closed, |tile, open| tiles[tile].open = open);
        meter.tick(tiling.count)?;
        Ok(Self {
            tiling,
            tiles,
            queue: meter.zeroed((tiling.count + 1).next_power_of_two())?,
            head: 0,
            end: 0,
            size: 0,
        })
    }

    pub fn watch(&mut self, at: Position) {
        let (index, bit) = self.tiling.locate(at);
        self.tiles[index].watched |= bit;
    }

    pub fn close(&mut self, at: Position) {
        let (index, bit) = self.tiling.locate(at);
        self.tiles[index].open &= !bit;
    }

    /// Opens a cell. If the flood has been waiting beside it, it goes on there.
    #[inline]
    pub fn open(&mut self, at: Position) {
        let (index, bit) = self.tiling.locate(at);
        self.tiles[index].open |= bit;
        self.offer(index, self.tiles[index].touched & bit);
    }

    /// Lets the flood into a cell, as soon as that is open.
    #[inline]
    pub fn touch(&mut self, at: Position) {
        let (index, bit) = self.tiling.locate(at);
        self.offer(index, bit);
    }

    /// Touches every cell on the maze's border.
    pub fn touch_border(&mut self, maze: &Maze) {
        let bottom = maze.height() - 1;
        let right = maze.width() - 1;
        let rows =
            (0..=right).step_by(8).flat_map(|column| [(0, column, TOP_ROW), (bottom, column, TOP_ROW)]);
        let columns =
            (0..=bottom).step_by(8).flat_map(|row| [(row, 0, LEFT_COLUMN), (row, right, LEFT_COLUMN)]);
        for (row, column, line) in rows.chain(columns) {
            let (index, bit) = self.tiling.locate(Position { row, column });
            self.offer(index, line * bit);
        }
    }

    /// How many cells of a plane have been reached.
    pub fn count_reached(&self, maze: &Maze, plane: &Plane) -> u64 {
        let mut count = 0;
        self.tiling.outside_of(maze, &[plane], |tile, others| {
            count += u64::from((self.tiles[tile].reached & !others).count_ones())
        });
        count
    }

    #[inline]
    pub fn has_reached(&self, at: Position) -> bool {
        let (index, bit) = self.tiling.locate(at);
        self.tiles[index].reached & bit != 0
    }

    /// Floods until watched cells are reached, and appends them to `hits`; none means that the flood is over.
    pub fn run(&mut self, hits: &mut Vec<Position>, meter: &mut Meter) -> Metered<()> {
        while self.head != self.end {
            let index = self.queue[self.head & (self.queue.len() - 1)];
            self.head = self.head.wrapping_add(1);
            meter.tick(8)?;
            let tile = &mut self.tiles[index as usize];
            let mut cells = if tile.open == u64::MAX { u64::MAX } else { tile.touched & tile.open };
            loop {
                let once = cells | spread(cells) & tile.open;
                cells = once | spread(once) & tile.open;
                if cells == once {
                    break;
                }
            }
            let new = cells & !tile.reached;
            let found = new & tile.watched;
            tile.reached |= new;
            tile.touched |= spread(cells) | cells;
            tile.is_queued = false;
            self.size += new.count_ones() as usize;
            for (beside, spilled) in self.tiling.spill(index as usize, new) {
                self.offer(beside, spilled);
            }
            if found != 0 {
                hits.extend(self.tiling.positions(index as usize, found));
                break;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn offer(&mut self, index: usize, cells: u64) {
        let tile = &mut self.tiles[index];
        tile.touched |= cells;
        let joins = (cells & tile.open & !tile.reached != 0) & !tile.is_queued;
        let slot = self.end & (self.queue.len() - 1);
        tile.is_queued |= joins;
        self.queue[slot] = index as u32;
        self.end = self.end.wrapping_add(joins.into());
    }
}
