//! What of a game still matters. Behind a point of no return, it no longer counts which doors were opened and
//! which things were taken, but only what the walkers have in hand.

use rustc_hash::FxHashMap;

use super::game::Game;
use super::region::Region;
use super::world::World;
use crate::budget::{Meter, Metered};
use crate::maze::kinds_in;
use crate::solve::store::Store;

/// The outlooks of the games met so far. Games with one outlook go on alike.
pub struct Outlooks<'a> {
    world: &'a World<'a>,
    /// By node, a bit for each fact that can be reached from there with all doors open.
    ahead: FxHashMap<u32, Vec<u64>>,
    region: Region,
    kinds: u64,
    words: Vec<u64>,
    seen: Option<Store>,
}

impl<'a> Outlooks<'a> {
    pub fn new(world: &'a World<'a>) -> Self {
        let kinds = world.holdable_kinds();
        let (ahead, words, seen) = Default::default();
        Self { world, ahead, region: Region::new(world), kinds, words, seen }
    }

    /// Adds a game's outlook, and tells whether it is new.
    pub fn insert(&mut self, game: &Game, meter: &mut Meter) -> Metered<bool> {
        game.places().try_for_each(|place| self.look_ahead(place, meter))?;
        let (state, facts) = game.words.split_at(1 + game.places().len());
        let ahead = |index: usize| game.places().fold(0, |bits, place| bits | self.ahead[&place][index]);
        self.words.clear();
        self.words.extend(state);
        self.words.extend(facts.iter().enumerate().map(|(index, word)| word & ahead(index)));
        self.words.extend([game.picked, game.treasures as u64]);
        self.words.extend(kinds_in(self.kinds).map(|kind| u64::from(game.keys[kind.index()])));
        let seen = self.seen.get_or_insert_with(|| Store::new(self.words.len()));
        let is_new = seen.find(&self.words).is_none();
        if is_new {
            seen.add(&self.words, meter)?;
        }
        Ok(is_new)
    }

    fn look_ahead(&mut self, place: u32, meter: &mut Meter) -> Metered<()> {
        if !self.ahead.contains_key(&place) {
            let mut facts = meter.filled(0, self.world.facts.len().div_ceil(64))?;
            self.region.reach(self.world, place, |node| !self.world.is_exit(node));
            meter.tick(self.region.nodes.len())?;
            let spots = self.region.nodes.iter().filter_map(|&node| self.world.spots.get(node as usize));
            for fact in spots.filter_map(|spot| spot.item.or(spot.door.and_then(|door| door.1))) {
                facts[fact as usize / 64] |= 1 << (fact % 64);
            }
            self.ahead.insert(place, facts);
        }
        Ok(())
    }
}
