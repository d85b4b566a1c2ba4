//! The distances between neighbouring spots of a [`World`], and the moves that make them.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::world::World;
use crate::budget::{Meter, Metered};
use crate::maze::Direction;

pub const FAR: u64 = u64::MAX;

pub struct Ways<'a> {
    world: &'a World<'a>,
    /// By spot: each spot that it reaches over plain floor, and in how many moves.
    pub onward: Vec<Vec<(u32, u32)>>,
    /// By plain cell, one more than the direction in which the wave under way entered it.
    entered: Vec<u8>,
    // The last search among spots: by spot its distance and the spot before it, and the spots to reset.
    pub reached: Vec<(u64, u32)>,
    touched: Vec<u32>,
    heap: BinaryHeap<Reverse<(u64, u32)>>,
}

impl<'a> Ways<'a> {
    pub fn new(world: &'a World<'a>, meter: &mut Meter) -> Metered<Self> {
        let (entered, reached) =
            (meter.filled(0, world.node_at.len())?, meter.filled((FAR, 0), world.spots.len())?);
        let mut ways = Self {
            world,
            onward: Vec::new(),
            entered,
            reached,
            touched: Vec::new(),
            heap: BinaryHeap::new(),
        };
        for spot in 0..world.spots.len() as u32 {
            let mut found = Vec::new();
            ways.wave(spot, meter, |_, to, moves, _| {
                found.push((to, moves));
                true
            })?;
            found.sort_unstable();
            found.dedup_by_key(|way| way.0);
            found.shrink_to_fit();
            meter.reserve(3 * size_of_val(found.as_slice()))?;
            meter.push(&mut ways.onward, found)?;
        }
        Ok(ways)
    }

    /// Runs a wave over plain floor from a spot. While `meet` returns true, it is told of each step on to a spot:
    /// the directions entered so far, the spot, the moves to it, and the last step's cell and direction.
    fn wave(
        &mut self,
        spot: u32,
        meter: &mut Meter,
        mut meet: impl FnMut(&[u8], u32, u32, (usize, Direction)) -> bool,
    ) -> Metered<()> {
        let (maze, first) = (self.world.maze, self.world.spots[spot as usize].cell);
        let mut queue = VecDeque::from([(first, 1)]);
        'wave: while let Some((cell, moves)) = queue.pop_front() {
            meter.tick(4)?;
            for direction in Direction::ALL {
                let Ok((_, landed)) = maze.step(cell, direction) else { continue };
                let node = self.world.node_at[landed];
                if (node as usize) < self.world.spots.len() {
                    if node != spot && !meet(&self.entered, node, moves, (cell, direction)) {
                        break 'wave;
                    }
                } else if self.entered[landed] == 0 {
                    self.entered[landed] = 1 + direction as u8;
                    queue.push_back((landed, moves + 1));
                }
            }
        }
        // A second flood wipes the marks, so that no list of them has to be kept.
        queue = VecDeque::from([(first, 0)]);
        while let Some((cell, _)) = queue.pop_front() {
            meter.tick(2)?;
            let sides = Direction::ALL.map(|direction| maze.beside(cell, direction));
            queue.extend(
                sides
                    .into_iter()
                    .filter(|&side| std::mem::take(&mut self.entered[side]) != 0)
                    .map(|side| (side, 0)),
            );
        }
        Ok(())
    }

    /// Appends the moves from a spot to a neighbouring one.
    pub fn walk(&mut self, from: u32, to: u32, moves: &mut Vec<Direction>, meter: &mut Meter) -> Metered<()> {
        let (maze, before) = (self.world.maze, moves.len());
        self.wave(from, meter, |entered, spot, _, (mut cell, last)| {
            if spot == to {
                moves.push(last);
                while let Some(index) = entered[cell].checked_sub(1) {
                    moves.push(Direction::ALL[usize::from(index)]);
                    cell = maze.beside(cell, Direction::ALL[usize::from(index)].opposite());
                }
            }
            spot != to
        })?;
        moves[before..].reverse();
        Ok(())
    }

    /// Dijkstra's algorithm among the spots. `arrive` gets each spot with its distance, nearest first, and says
    /// whether to go on from there.
    #[inline]
    pub fn search(
        &mut self,
        from: u32,
        meter: &mut Meter,
        mut arrive: impl FnMut(u32, u64) -> bool,
    ) -> Metered<()> {
        self.touched.drain(..).for_each(|spot| self.reached[spot as usize].0 = FAR);
        self.heap.clear();
        self.heap.push(Reverse((0, from)));
        self.reached[from as usize] = (0, from);
        self.touched.push(from);
        while let Some(Reverse((distance, spot))) = self.heap.pop() {
            if distance > self.reached[spot as usize].0 || (spot != from && !arrive(spot, distance)) {
                continue;
            }
            meter.tick(4 + self.onward[spot as usize].len())?;
            for &(to, length) in &self.onward[spot as usize] {
                let (known, further) = (&mut self.reached[to as usize], distance + u64::from(length));
                if further < known.0 {
                    self.touched.push(to);
                    *known = (further, spot);
                    self.heap.push(Reverse((further, to)));
                }
            }
        }
        Ok(())
    }

    /// For each set of spots, every spot's distance to the nearest of them, with all doors open.
    pub fn distances_to(&self, sets: &[Vec<u32>], meter: &mut Meter) -> Metered<Vec<Vec<u64>>> {
        let mut back = vec![Vec::new(); self.onward.len()];
        for (onward, from) in self.onward.iter().zip(0u32..) {
            onward.iter().for_each(|&(to, length)| back[to as usize].push((from, length)));
        }
        let mut measure = |set: &Vec<u32>| {
            let mut distances = meter.filled(FAR, back.len())?;
            let mut heap: BinaryHeap<_> = set.iter().map(|&spot| Reverse((0, spot))).collect();
            set.iter().for_each(|&spot| distances[spot as usize] = 0);
            while let Some(Reverse((distance, spot))) = heap.pop() {
                meter.tick(4 + back[spot as usize].len())?;
                for &(from, length) in &back[spot as usize] {
                    if distance + u64::from(length) < distances[from as usize] {
                        distances[from as usize] = distance + u64::from(length);
                        heap.push(Reverse((distances[from as usize], from)));
                    }
                }
            }
            Ok(distances)
        };
        sets.iter().map(&mut measure).collect()
    }
}
