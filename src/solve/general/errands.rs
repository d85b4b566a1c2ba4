//! A lower bound for a lone walker who must spend keys to escape: the walk to the keys that it still lacks.
//!
//! Every way to an exit passes doors that cost some least number of keys, so that many must be picked up first.
//! If `n` are still to be found, the walk goes to one, along `n - 1` ways between different ones, and from one to
//! an exit. Those ways form a forest, so they are no shorter than the `n - 1` shortest edges of the least spanning
//! tree of all the keys that are left.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::game::Game;
use super::ways::{FAR, Ways};
use super::world::{Fact, World};
use crate::budget::{Meter, Metered};
use crate::maze::{Goal, bits};

pub struct Errands {
    /// Each spent key's fact, spot and distance to the walk's end, and every spot's distance to it.
    keys: Vec<(u32, usize, u64, Vec<u64>)>,
    /// How many of them the walk takes at least.
    least: usize,
    /// By the set of keys left, the bound from the first of them on.
    known: FxHashMap<u64, u64>,
}

impl Errands {
    /// `None` where the bound does not apply, or would say little.
    pub fn new(world: &World, ways: &Ways, to_exit: &[u64], meter: &mut Meter) -> Metered<Option<Self>> {
        let maze = world.maze;
        let held = maze.held.iter().filter(|&&kind| maze.is_spent(kind)).count();
        let least = if maze.goal() == Goal::Escape { least_spending(world).saturating_sub(held) } else { 0 };
        Self::taking(least, world, ways, to_exit, meter)
    }

    /// For any walk that takes at least so many spent keys, and then goes to where `to_end` is 0.
    pub fn taking(
        least: usize,
        world: &World,
        ways: &Ways,
        to_end: &[u64],
        meter: &mut Meter,
    ) -> Metered<Option<Self>> {
        let maze = world.maze;
        let is_spent =
            |fact: &u32| matches!(world.facts[*fact as usize], Fact::KeyTaken(kind) if maze.is_spent(kind));
        let spots = world
            .spots
            .iter()
            .enumerate()
            .filter_map(|(index, spot)| Some((spot.item.filter(is_spent)?, index)));
        let spots: Vec<(u32, usize)> = spots.collect();
        if least < 2 || world.starts.len() > 1 || spots.len() > 64 {
            return Ok(None);
        }
        let distances =
            ways.distances_to(&spots.iter().map(|key| vec![key.1 as u32]).collect::<Vec<_>>(), meter)?;
        let keys = spots
            .into_iter()
            .zip(distances)
            .map(|((fact, spot), distances)| (fact, spot, to_end[spot], distances));
        Ok(Some(Self { keys: keys.collect(), least, known: FxHashMap::default() }))
    }

    /// `FAR` if the keys cannot be had.
    pub fn rate(&mut self, game: &Game, meter: &mut Meter) -> Metered<u64> {
        let left = self
            .keys
            .iter()
            .enumerate()
            .fold(0, |set, (index, key)| set | u64::from(!game.knows(key.0)) << index);
        let wanted @ 1.. = (self.least + left.count_ones() as usize).saturating_sub(self.keys.len()) else {
            return Ok(0);
        };
        if !self.known.contains_key(&left) {
            meter.reserve(64)?;
            meter.tick(self.keys.len().pow(2) / 4)?;
            self.known.insert(left, self.among(left, wanted));
        }
        let first = bits(left).map(|key| self.keys[key].3[game.place(0) as usize]).min().unwrap_or(FAR);
        Ok(first.saturating_add(self.known[&left]))
    }

    /// Prim's algorithm, with each pair of keys as near as the shorter of its two directions.
    fn among(&self, left: u64, wanted: usize) -> u64 {
        let between = |a: usize, b: usize| self.keys[a].3[self.keys[b].1].min(self.keys[b].3[self.keys[a].1]);
        let (mut outside, mut edges): (Vec<(u64, usize)>, _) =
            (bits(left).map(|key| (FAR, key)).collect(), Vec::new());
        while let Some(nearest) = (0..outside.len()).min_by_key(|&slot| outside[slot].0) {
            let (length, joined) = outside.swap_remove(nearest);
            edges.push(length);
            outside.iter_mut().for_each(|other| other.0 = other.0.min(between(joined, other.1)));
        }
        edges.sort_unstable();
        let last = bits(left).map(|key| self.keys[key].2).min().unwrap_or(FAR);
        edges.into_iter().take(wanted - 1).fold(last, u64::saturating_add)
    }
}

/// The fewest keys that any way to an exit spends. A door that a switch may open, or that a way could enter
/// twice because it has several cells, counts as free.
fn least_spending(world: &World) -> usize {
    let switches = world.maze.switch_kinds();
    let mut cells = vec![0; world.facts.len()];
    world.spots.iter().filter_map(|spot| spot.door?.1).for_each(|fact| cells[fact as usize] += 1);
    let price = |node: u32| match world.spots.get(node as usize).and_then(|spot| spot.door) {
        Some((door, Some(fact))) if cells[fact as usize] == 1 && door.switches & switches == 0 => {
            door.needs as usize
        }
        _ => 0,
    };
    let (mut is_done, mut heap) =
        (vec![false; world.node_count()], BinaryHeap::from([Reverse((0, world.starts[0]))]));
    while let Some(Reverse((spent, node))) = heap.pop() {
        if world.is_exit(node) {
            return spent;
        }
        if !std::mem::replace(&mut is_done[node as usize], true) {
            heap.extend(world.onward[node as usize].iter().map(|&to| Reverse((spent + price(to), to))));
        }
    }
    0
}
