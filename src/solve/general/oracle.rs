//! Whether a game can still be won, by a search over regions and opened doors that ignores distance.
//!
//! A walker's *region* is all that it can visit and come back from, through doors that cost nothing, or
//! whose keys are so plentiful that none can ever be missed. More keys,
//! treasures and fired switches never hurt, so a game is first *settled*: everything in the regions is taken.
//! The only choices left are to spend keys on a door, or to leave a region for good. Neither can be undone, so
//! settled games form a graph without cycles.

use super::game::{Game, Passage};
use super::region::Region;
use super::world::World;
use crate::budget::{Meter, Metered};
use crate::solve::store::Store;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    Unknown,
    Won,
    Lost,
}

/// A walker, and the node outside its region that it steps on.
type Choice = (usize, u32);

pub struct Oracle<'a> {
    world: &'a World<'a>,
    store: Store,
    fates: Vec<Fate>,
    region: Region,
    game: Game,
}

impl<'a> Oracle<'a> {
    pub fn new(world: &'a World<'a>) -> Self {
        let game = Game::new(world);
        Self {
            world,
            store: Store::new(game.words.len()),
            fates: Vec::new(),
            region: Region::new(world),
            game,
        }
    }

    pub fn can_win(&mut self, game: &Game, meter: &mut Meter) -> Metered<bool> {
        let root = self.settle(&mut game.clone(), meter)?;
        let mut path: Vec<(u32, Option<Vec<Choice>>)> = vec![(root, None)];
        while let Some((id, choices)) = path.last_mut() {
            let id = *id;
            if self.fates[id as usize] == Fate::Won {
                path.iter().for_each(|step| self.fates[step.0 as usize] = Fate::Won);
                return Ok(true);
            }
            if self.fates[id as usize] == Fate::Unknown
                && let Some(choice) = choices.get_or_insert_with(|| self.choices(id, &mut |_| {})).pop()
            {
                path.push((self.choose(id, choice, meter)?, None));
            } else {
                self.fates[id as usize] = Fate::Lost;
                path.pop();
            }
        }
        Ok(false)
    }

    /// Visits each settled game that can follow `game` until it is won, while `visit` returns true.
    /// `visit` also gets the nodes of its regions, and whether it is won or leaves any choice.
    pub fn explore(
        world: &'a World<'a>,
        game: &Game,
        meter: &mut Meter,
        mut visit: impl FnMut(&Game, &[u32], bool) -> bool,
    ) -> Metered<()> {
        let mut fresh = Self::new(world);
        fresh.settle(&mut game.clone(), meter)?;
        let (mut stack, mut nodes) = (vec![0], Vec::new());
        while let Some(id) = stack.pop() {
            nodes.clear();
            let is_won = fresh.fates[id as usize] == Fate::Won;
            let choices = if is_won { Vec::new() } else { fresh.choices(id, &mut |node| nodes.push(node)) };
            fresh.game.load(fresh.world, fresh.store.get(id));
            if !visit(&fresh.game, &nodes, is_won || !choices.is_empty()) {
                break;
            }
            for choice in choices {
                let known = fresh.store.len();
                if fresh.choose(id, choice, meter)? as usize == known {
                    meter.push(&mut stack, known as u32)?;
                }
            }
        }
        Ok(())
    }

    /// Each walker's ways out of its region.
    fn choices(&mut self, id: u32, on_node: &mut dyn FnMut(u32)) -> Vec<Choice> {
        let (mut game, mut choices) = (self.game.clone(), Vec::new());
        game.load(self.world, self.store.get(id));
        for (walker, place) in game.places().enumerate() {
            self.find_region(&game, place);
            self.region.nodes.iter().copied().for_each(&mut *on_node);
            let open =
                self.region.beyond(self.world).filter(|&to| game.passage(self.world, to) != Passage::Shut);
            choices.extend(open.map(|to| (walker, to)));
        }
        choices.sort_unstable();
        choices.dedup();
        choices
    }

    fn choose(&mut self, id: u32, (walker, node): Choice, meter: &mut Meter) -> Metered<u32> {
        let mut game = self.game.clone();
        game.load(self.world, self.store.get(id));
        game.enter(self.world, walker, node);
        self.settle(&mut game, meter)
    }

    /// Takes all that is in the regions, and returns the number of the settled game.
    fn settle(&mut self, game: &mut Game, meter: &mut Meter) -> Metered<u32> {
        let (walkers, mut is_won) = (game.places().len(), false);
        let (mut walker, mut idle) = (0, 0);
        while idle < walkers && !is_won {
            is_won = self.find_region(game, game.place(walker));
            meter.tick(20 + 3 * self.region.nodes.len())?;
            idle += 1;
            for &node in &self.region.nodes {
                if game.has_gift(self.world, node) {
                    game.enter(self.world, walker, node);
                    idle = 0;
                }
            }
            game.set_place(walker, self.region.nodes.iter().copied().min().unwrap_or(game.place(walker)));
            walker = (walker + 1) % walkers;
        }
        game.sort_places();
        if let Some(id) = self.store.find(&game.words) {
            return Ok(id);
        }
        meter.push(
            &mut self.fates,
            if is_won || game.meets_goal(self.world) { Fate::Won } else { Fate::Unknown },
        )?;
        self.store.add(&game.words, meter)
    }

    /// Sets `region`, and tells whether an exit can be reached at no cost.
    fn find_region(&mut self, game: &Game, place: u32) -> bool {
        let world = self.world;
        let plentiful = game.plentiful(world);
        let is_affordable = |node: u32| {
            world.spots[node as usize].door.is_some_and(|(door, _)| plentiful & door.kind.bit() != 0)
        };
        self.region
            .reach(world, place, |node| game.passage(world, node) == Passage::Free || is_affordable(node));
        let has_exit = self.region.nodes.iter().any(|&node| world.is_exit(node));
        self.region.keep_round_trips(world, place);
        has_exit
    }
}
