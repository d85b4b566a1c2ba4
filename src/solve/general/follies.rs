//! A lower bound for a lone walker's way into a softlock: the walk to the doors that it must first waste keys on.
//!
//! Every lost game is listed, as the set of doors opened in it. A play that gets stuck opens all the doors of one of
//! these sets, so it is no shorter than the best tour of them with all doors open, which Held and Karp's table
//! gives. A door that the table has no room for is left out of every set, and that only weakens the bound.
//! The play also picks up as many spent keys as some lost game has, which the [`Errands`] bound.

use super::careless;
use super::errands::Errands;
use super::game::Game;
use super::ways::{FAR, Ways};
use super::world::{Fact, World};
use crate::budget::{Meter, Metered, StopReason};
use crate::maze::bits;

const MOST_DOORS: usize = 18;
/// The work after which the list of lost games is given up, and the bound with it.
const EFFORT: u64 = 1 << 29;

pub struct Follies {
    /// Each door's fact, and every spot's distance to it.
    doors: Vec<(u32, Vec<u64>)>,
    /// By the set of doors opened, whether it holds all those of a lost game.
    may_be_lost: Vec<bool>,
    /// By the set of doors opened and the last of them, the moves still needed.
    to_go: Vec<u32>,
    errands: Option<Errands>,
}

impl Follies {
    /// `None` where the bound does not apply, or costs too much.
    pub fn new(world: &World, ways: &Ways, brinks: &[bool], meter: &mut Meter) -> Metered<Option<Self>> {
        let is_door = |fact: &u32| matches!(world.facts[*fact as usize], Fact::DoorOpened(_));
        let facts: Vec<u32> = (0..world.facts.len() as u32).filter(is_door).take(MOST_DOORS).collect();
        let (count, sets) = (facts.len(), 1 << facts.len());
        if world.starts.len() > 1 || count == 0 || 8 * (count + 1) * sets > meter.spare_memory() {
            return Ok(None);
        }
        let (mut may_be_lost, deadline) = (meter.filled(false, sets)?, meter.work + EFFORT);
        let mut least_keys = usize::MAX;
        let is_complete = meter.scoped(|meter| {
            careless::each_loss(world, brinks, None, meter, |game, is_lost, work| {
                if is_lost {
                    may_be_lost[opened(facts.iter().copied(), game)] = true;
                    least_keys = least_keys.min(spent_keys_taken(world, game));
                }
                work < deadline
            })
        });
        if matches!(is_complete, Err(StopReason::Memory)) || !is_complete? || may_be_lost[0] {
            return Ok(None);
        }
        for set in 1..sets {
            may_be_lost[set] |= bits(set as u64).any(|door| may_be_lost[set ^ 1 << door]);
        }
        let cells_of = |&fact: &u32| {
            let is_part =
                |spot: &u32| world.spots[*spot as usize].door.is_some_and(|door| door.1 == Some(fact));
            (0..world.spots.len() as u32).filter(is_part).collect()
        };
        let cells: Vec<Vec<u32>> = facts.iter().map(cells_of).collect();
        let doors = facts.into_iter().zip(ways.distances_to(&cells, meter)?).collect();
        let may_lose = |&spot: &u32| brinks[spot as usize] || world.spots[spot as usize].door.is_some();
        let to_end = ways.distances_to(&[(0..world.spots.len() as u32).filter(may_lose).collect()], meter)?;
        let errands = Errands::taking(least_keys, world, ways, &to_end[0], meter)?;
        let mut follies = Self { errands, doors, may_be_lost, to_go: meter.filled(0, sets * count)? };
        follies.fill_table(&cells, meter)?;
        Ok(Some(follies))
    }

    fn fill_table(&mut self, cells: &[Vec<u32>], meter: &mut Meter) -> Metered<()> {
        let between = |from: &Vec<u32>| -> Vec<u64> {
            let nearest = |to: &[u64]| from.iter().map(|&spot| to[spot as usize]).min().unwrap_or(FAR);
            self.doors.iter().map(|door| nearest(&door.1)).collect()
        };
        let between: Vec<Vec<u64>> = cells.iter().map(between).collect();
        for set in (0..self.may_be_lost.len()).rev() {
            meter.tick(cells.len().pow(2) / 8)?;
            for last in bits(set as u64) {
                let moves = self.onward(set, |door| between[last][door]);
                self.to_go[set * cells.len() + last] = u32::try_from(moves).unwrap_or(u32::MAX);
            }
        }
        Ok(())
    }

    fn onward(&self, set: usize, distance_to: impl Fn(usize) -> u64) -> u64 {
        let count = self.doors.len();
        let by_way_of = |door: usize| {
            distance_to(door).saturating_add(self.to_go[(set | 1 << door) * count + door].into())
        };
        let closed = bits(!set as u64 & ((1 << count) - 1));
        if self.may_be_lost[set] { 0 } else { closed.map(by_way_of).min().unwrap_or(FAR) }
    }

    /// `FAR` only if the game can no longer be lost.
    pub fn rate(&mut self, game: &Game, meter: &mut Meter) -> Metered<u64> {
        let set = opened(self.doors.iter().map(|door| door.0), game);
        let for_keys = self.errands.as_mut().map_or(Ok(0), |errands| errands.rate(game, meter))?;
        Ok(self.onward(set, |door| self.doors[door].1[game.place(0) as usize]).max(for_keys))
    }
}

fn spent_keys_taken(world: &World, game: &Game) -> usize {
    game.facts(world)
        .filter(|fact| matches!(*fact, Fact::KeyTaken(kind) if world.maze.is_spent(kind)))
        .count()
}

fn opened(facts: impl Iterator<Item = u32>, game: &Game) -> usize {
    facts.enumerate().fold(0, |set, (index, fact)| set | usize::from(game.knows(fact)) << index)
}
