//! Whether a player who leaves things lying can get stuck, by a search over all games that ignores distance.
//!
//! Two reductions keep it exact. A walker's place counts only up to its *range*: the nodes that it can visit and
//! come back from while nothing in the game changes. And a *loose* item is one whose spot has a single neighbour,
//! such as a key in the middle of a room, so that no way leads over it. Ranges only grow, so the loose items of one
//! sort around a range are alike for good, and only the number taken counts.

use super::game::{Game, Passage};
use super::oracle::Oracle;
use super::outlook::Outlooks;
use super::region::Region;
use super::world::{Fact, World};
use crate::budget::{Meter, Metered};
use crate::maze::Kind;
use crate::solve::store::Store;

/// Its sort, which is a kind of key or else treasure, and its fact.
type LooseItem = (usize, u32);

struct Ranges<'a> {
    world: &'a World<'a>,
    /// By node.
    loose: Vec<Option<LooseItem>>,
    range: Region,
    items: Vec<LooseItem>,
}

/// Tells `visit` of each game up to the first lost one of every play, whether it is lost, and the work so far.
/// Returns false if `visit` did. Only spending, or stepping on one of the `brinks`, can lose a game.
/// With `outlooks`, only one of the games that go on alike is followed.
pub fn each_loss(
    world: &World,
    brinks: &[bool],
    mut outlooks: Option<Outlooks>,
    meter: &mut Meter,
    mut visit: impl FnMut(&Game, bool, u64) -> bool,
) -> Metered<bool> {
    let (mut ranges, mut oracle, mut game) = (Ranges::new(world), Oracle::new(world), Game::new(world));
    let (mut store, mut next, mut steps) = (Store::new(game.words.len()), game.clone(), Vec::new());
    store.add(&game.words, meter)?;
    let mut id = 0;
    while id < store.len() {
        game.load(world, store.get(id as u32));
        id += 1;
        for walker in (0..game.places().len()).filter(|_| !game.meets_goal(world)) {
            ranges.find_steps(&game, walker, &mut steps);
            for &to in &steps {
                let may_lose = brinks[to as usize] || game.passage(world, to) == Passage::Costs;
                next.copy(&game);
                ranges.step(&mut next, walker, to);
                meter.tick(20 + 4 * ranges.range.nodes.len())?;
                if store.find(&next.words).is_none()
                    && outlooks.as_mut().map_or(Ok(true), |seen| seen.insert(&next, meter))?
                {
                    let is_lost = may_lose && !oracle.can_win(&next, meter)?;
                    if !visit(&next, is_lost, meter.work) {
                        return Ok(false);
                    }
                    if !is_lost {
                        store.add(&next.words, meter)?;
                    }
                }
            }
        }
    }
    Ok(true)
}

impl<'a> Ranges<'a> {
    fn new(world: &'a World<'a>) -> Self {
        let mut copies = vec![0; world.facts.len()];
        world.spots.iter().filter_map(|spot| spot.item).for_each(|fact| copies[fact as usize] += 1);
        let loose_item = |node: usize| {
            let spot = world.spots.get(node).filter(|spot| spot.fires == 0)?;
            let fact = spot.item.filter(|&fact| copies[fact as usize] == 1)?;
            let sort = if let Fact::KeyTaken(kind) = world.facts[fact as usize] {
                kind.index()
            } else {
                Kind::COUNT
            };
            let is_leaf = world.onward[node].len() == 1 && world.onward[node] == world.back[node];
            (is_leaf && !world.starts.contains(&(node as u32))).then_some((sort, fact))
        };
        let loose = (0..world.node_count()).map(loose_item).collect();
        Self { world, loose, range: Region::new(world), items: Vec::new() }
    }

    /// Finds the range around `place`. Loose items are no part of it, whether taken or not.
    fn flood(&mut self, game: &Game, place: u32) {
        let (world, loose) = (self.world, &self.loose);
        self.range.reach(world, place, |node| {
            loose[node as usize].is_none()
                && game.passage(world, node) == Passage::Free
                && !game.has_gift(world, node)
                && !world.is_exit(node)
        });
        self.range.keep_round_trips(world, place);
    }

    /// Lists the steps out of a walker's range that go on with the game; of loose items, one of each sort.
    fn find_steps(&mut self, game: &Game, walker: usize, steps: &mut Vec<u32>) {
        self.flood(game, game.place(walker));
        let mut sorts = [false; Kind::COUNT + 1];
        steps.clear();
        steps.extend(self.range.beyond(self.world).filter(|&to| match self.loose[to as usize] {
            Some((sort, fact)) => !game.knows(fact) && !std::mem::replace(&mut sorts[sort], true),
            None => game.passage(self.world, to) != Passage::Shut && !self.world.is_exit(to),
        }));
        steps.sort_unstable();
        steps.dedup();
    }

    /// Takes a step, and puts the game in the one form that stands for all its equals.
    fn step(&mut self, game: &mut Game, walker: usize, to: u32) {
        let place = if self.loose[to as usize].is_some() { game.place(walker) } else { to };
        game.enter(self.world, walker, to);
        self.flood(game, place);
        game.set_place(walker, self.range.nodes.iter().copied().min().unwrap_or(place));
        game.sort_places();
        self.items.clear();
        self.items.extend(self.range.beyond(self.world).filter_map(|node| self.loose[node as usize]));
        self.items.sort_unstable();
        for alike in self.items.chunk_by(|a, b| a.0 == b.0) {
            game.take_first_of(alike.iter().map(|item| item.1));
        }
    }
}
