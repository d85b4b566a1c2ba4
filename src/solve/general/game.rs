//! A state of play in a [`World`].

use super::world::{Fact, World};
use crate::maze::{Goal, Kind, bits};

/// Whether a walker can step on a node.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Passage {
    Free,
    /// It is a closed door, and keys are at hand to spend on it.
    Costs,
    Shut,
}

#[derive(Clone)]
pub struct Game {
    /// The kinds of switch fired, each walker's node, and a bit for each [`Fact`]. The rest follows from these.
    pub words: Vec<u64>,
    walkers: usize,
    pub keys: [u32; Kind::COUNT],
    pub picked: u64,
    pub treasures: usize,
}

impl Game {
    pub fn new(world: &World) -> Self {
        let walkers = world.starts.len();
        let words = vec![0; 1 + walkers + world.facts.len().div_ceil(64)];
        let mut game = Self { words, walkers, keys: world.maze.held_counts(), picked: 0, treasures: 0 };
        world.starts.iter().enumerate().for_each(|(walker, &node)| game.enter(world, walker, node));
        game
    }

    pub fn load(&mut self, world: &World, words: &[u64]) {
        self.words.copy_from_slice(words);
        (self.keys, self.picked, self.treasures) = (world.maze.held_counts(), 0, 0);
        for (index, &word) in words[1 + self.walkers..].iter().enumerate() {
            bits(word).for_each(|bit| self.count(world.facts[index * 64 + bit]));
        }
    }

    /// Becomes a copy of another game of the same world.
    pub fn copy(&mut self, other: &Self) {
        self.words.copy_from_slice(&other.words);
        (self.keys, self.picked, self.treasures) = (other.keys, other.picked, other.treasures);
    }

    pub fn places(&self) -> impl ExactSizeIterator<Item = u32> + Clone {
        self.words[1..=self.walkers].iter().map(|&node| node as u32)
    }

    pub fn place(&self, walker: usize) -> u32 {
        self.words[1 + walker] as u32
    }

    pub fn set_place(&mut self, walker: usize, node: u32) {
        self.words[1 + walker] = node.into();
    }

    /// Walkers are alike, so a state is stored with their places in order.
    pub fn sort_places(&mut self) {
        self.words[1..=self.walkers].sort_unstable();
    }

    pub fn knows(&self, fact: u32) -> bool {
        self.words[1 + self.walkers + fact as usize / 64] >> (fact % 64) & 1 == 1
    }

    /// All that has happened.
    pub fn facts(&self, world: &World) -> impl Iterator<Item = Fact> {
        world.facts.iter().zip(0..).filter(|&(_, bit)| self.knows(bit)).map(|(&fact, _)| fact)
    }

    #[inline]
    pub fn passage(&self, world: &World, node: u32) -> Passage {
        let Some((door, opened)) = world.spots.get(node as usize).and_then(|spot| spot.door) else {
            return Passage::Free;
        };
        if self.words[0] & door.switches != 0 || opened.is_some_and(|fact| self.knows(fact)) {
            return Passage::Free;
        }
        match (self.keys[door.kind.index()] >= door.needs, opened) {
            (false, _) => Passage::Shut,
            (true, None) => Passage::Free,
            (true, Some(_)) => Passage::Costs,
        }
    }

    /// The spent kinds of which there are keys at hand for every door that is still closed.
    pub fn plentiful(&self, world: &World) -> u64 {
        let mut owed = [0u64; Kind::COUNT];
        for (fact, bit) in world.facts.iter().zip(0..) {
            match fact {
                Fact::DoorOpened(door) if !self.knows(bit) => {
                    owed[door.kind.index()] += u64::from(door.needs)
                }
                _ => {}
            }
        }
        bits(world.maze.spent)
            .filter(|&kind| u64::from(self.keys[kind]) >= owed[kind])
            .fold(0, |kinds, kind| kinds | 1 << kind)
    }

    /// Whether a node still has something to pick up or to fire.
    #[inline]
    pub fn has_gift(&self, world: &World, node: u32) -> bool {
        let spot = world.spots.get(node as usize);
        spot.is_some_and(|spot| {
            spot.item.is_some_and(|fact| !self.knows(fact)) || spot.fires & !self.words[0] != 0
        })
    }

    /// Puts a walker on a node that is not shut, with all that follows.
    pub fn enter(&mut self, world: &World, walker: usize, node: u32) {
        self.set_place(walker, node);
        let Some(spot) = world.spots.get(node as usize) else { return };
        let opens = spot.door.and_then(|door| door.1).filter(|_| self.passage(world, node) == Passage::Costs);
        if let Some(fact) = opens.or(spot.item).filter(|&fact| !self.knows(fact)) {
            self.words[1 + self.walkers + fact as usize / 64] |= 1 << (fact % 64);
            self.count(world.facts[fact as usize]);
        }
        self.words[0] |= spot.fires;
    }

    /// Of some items that count the same, makes the first ones those that are gone.
    pub fn take_first_of(&mut self, facts: impl Iterator<Item = u32> + Clone) {
        let taken = facts.clone().filter(|&fact| self.knows(fact)).count();
        for (index, fact) in facts.enumerate() {
            let word = &mut self.words[1 + self.walkers + fact as usize / 64];
            *word = *word & !(1 << (fact % 64)) | u64::from(index < taken) << (fact % 64);
        }
    }

    /// While a game is loaded, a door may come before its keys; the wrapped count is right in the end.
    fn count(&mut self, fact: Fact) {
        match fact {
            Fact::KeyTaken(kind) => {
                self.keys[kind.index()] = self.keys[kind.index()].wrapping_add(1);
                self.picked |= kind.bit();
            }
            Fact::TreasureTaken(_) => self.treasures += 1,
            Fact::DoorOpened(door) => {
                self.keys[door.kind.index()] = self.keys[door.kind.index()].wrapping_sub(door.needs)
            }
        }
    }

    pub fn meets_goal(&self, world: &World) -> bool {
        match world.maze.goal() {
            Goal::Escape => self.places().any(|node| world.is_exit(node)),
            Goal::Collect => self.picked == world.key_kinds,
            Goal::Loot => self.treasures == world.treasures,
        }
    }
}
