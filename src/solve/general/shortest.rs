//! The shortest play that ends in a wanted kind of game: a won one, or a lost one.
//!
//! A step of the search is one walker's shortest way to the next spot where the game changes. When a win is
//! wanted, the distance to the farthest thing still needed, with all doors open, guides it as in A*,
//! and so do the [`Errands`] for keys to spend. A long search for a loss is guided by the [`Follies`].

use super::errands::Errands;
use super::follies::Follies;
use super::game::{Game, Passage};
use super::oracle::Oracle;
use super::ways::{FAR, Ways};
use super::world::{Fact, World};
use crate::budget::{Meter, Metered};
use crate::maze::{Goal, Route, kinds_in};
use crate::solve::store::{Queue, Store};

/// The states expanded before a search for a loss works out its bound. Tests have small mazes.
const PATIENCE: usize = if cfg!(test) { 2 } else { 1 << 14 };

pub enum Aim<'a, 'o> {
    Win,
    /// A game that the oracle cannot win. Only spending, or stepping on one of the `brinks`, can lead to one.
    Lose {
        oracle: &'o mut Oracle<'a>,
        brinks: &'o [bool],
    },
}

#[derive(Clone, Copy)]
struct Record {
    moves: u64,
    parent: u32,
    step: (u32, u32),
    /// The latest state on its way that was not reached by spending; itself, if it was not.
    thrifty: u32,
    is_expanded: bool,
}

struct Search<'a, 'o> {
    world: &'a World<'a>,
    ways: Ways<'a>,
    aim: Aim<'a, 'o>,
    /// For each thing needed: the kind that satisfies it (none for an exit), and each spot's distance to it.
    needs: Vec<(u64, Vec<u64>)>,
    errands: Option<Errands>,
    follies: Option<Follies>,
    store: Store,
    records: Vec<Record>,
    queue: Queue,
}

/// The route, and the game at its end; `None` if there is no such play.
pub fn shortest<'a>(
    world: &'a World<'a>,
    aim: Aim<'a, '_>,
    meter: &mut Meter,
) -> Metered<Option<(Route, Game)>> {
    let (ways, mut game) = (Ways::new(world, meter)?, Game::new(world));
    let needs = if let Aim::Win = aim { needs(world, &ways, meter)? } else { Vec::new() };
    let errands = needs.first().map(|need| Errands::new(world, &ways, &need.1, meter)).transpose()?.flatten();
    let mut search = Search {
        world,
        ways,
        aim,
        needs,
        errands,
        follies: None,
        store: Store::new(game.words.len()),
        records: Vec::new(),
        queue: Queue::default(),
    };
    game.sort_places();
    search.offer(
        &game,
        Record { moves: 0, parent: 0, step: (0, 0), thrifty: 0, is_expanded: false },
        false,
        meter,
    )?;
    let (mut next, mut steps, mut expanded) = (game.clone(), Vec::new(), 0);
    while let Some((total, id)) = search.queue.pop() {
        meter.tick(20)?;
        if std::mem::replace(&mut search.records[id as usize].is_expanded, true) {
            continue;
        }
        game.load(world, search.store.get(id));
        if search.is_wanted(&game, id, total, meter)? {
            return Ok(Some((search.route(id, meter)?, game)));
        }
        if !game.meets_goal(world) {
            search.expand(&game, id, &mut next, &mut steps, meter)?;
        }
        expanded += 1;
        if expanded == PATIENCE {
            search.take_up_follies(&mut game, meter)?;
        }
    }
    Ok(None)
}

fn needs(world: &World, ways: &Ways, meter: &mut Meter) -> Metered<Vec<(u64, Vec<u64>)>> {
    let kinds: Vec<u64> = match world.maze.goal() {
        Goal::Collect => kinds_in(world.key_kinds).map(|kind| kind.bit()).collect(),
        _ => vec![0],
    };
    let gives = |fact: Option<u32>| match fact.map(|fact| world.facts[fact as usize]) {
        Some(Fact::KeyTaken(kind)) => kind.bit(),
        _ => 0,
    };
    let spots_for = |&kind: &u64| {
        let spots = world.spots.iter().zip(0..);
        spots
            .filter(|(spot, _)| spot.is_exit || gives(spot.item) & kind != 0)
            .map(|(_, index)| index)
            .collect()
    };
    let distances = ways.distances_to(&kinds.iter().map(spots_for).collect::<Vec<_>>(), meter)?;
    Ok(kinds.into_iter().zip(distances).collect())
}

impl Search<'_, '_> {
    fn is_wanted(&mut self, game: &Game, id: u32, total: u64, meter: &mut Meter) -> Metered<bool> {
        let Record { step, thrifty, .. } = self.records[id as usize];
        match &mut self.aim {
            Aim::Win => {
                meter.raise_bound(total);
                Ok(game.meets_goal(self.world))
            }
            Aim::Lose { oracle, brinks } => {
                Ok((thrifty != id || brinks[step.1 as usize]) && !oracle.can_win(game, meter)?)
            }
        }
    }

    fn take_up_follies(&mut self, scratch: &mut Game, meter: &mut Meter) -> Metered<()> {
        let Aim::Lose { brinks, .. } = self.aim else { return Ok(()) };
        let Some(mut follies) = Follies::new(self.world, &self.ways, brinks, meter)? else { return Ok(()) };
        self.queue = Queue::default();
        for (record, id) in self.records.iter().zip(0..).filter(|(record, _)| !record.is_expanded) {
            scratch.load(self.world, self.store.get(id));
            let to_go = follies.rate(scratch, meter)?;
            if to_go != FAR {
                self.queue.push(record.moves + to_go, to_go, id, meter)?;
            }
        }
        self.follies = Some(follies);
        Ok(())
    }

    /// Lists the spots that end a walker's step, with their distances, and leaves the ways to them in `ways`.
    fn find_steps(
        &mut self,
        game: &Game,
        from: u32,
        steps: &mut Vec<(u32, u64)>,
        meter: &mut Meter,
    ) -> Metered<()> {
        let (world, brinks) =
            (self.world, if let Aim::Lose { brinks, .. } = self.aim { brinks } else { &[] });
        steps.clear();
        self.ways.search(from, meter, |spot, distance| {
            let passage = game.passage(world, spot);
            let is_event =
                game.has_gift(world, spot) || world.is_exit(spot) || brinks.get(spot as usize) == Some(&true);
            if passage == Passage::Costs || (passage == Passage::Free && is_event) {
                steps.push((spot, distance));
            }
            passage == Passage::Free && !is_event
        })
    }

    fn expand(
        &mut self,
        game: &Game,
        id: u32,
        next: &mut Game,
        steps: &mut Vec<(u32, u64)>,
        meter: &mut Meter,
    ) -> Metered<()> {
        let Record { moves, thrifty, .. } = self.records[id as usize];
        for (walker, from) in game.places().enumerate() {
            self.find_steps(game, from, steps, meter)?;
            for &(to, length) in steps.iter() {
                meter.tick(20)?;
                let record = Record {
                    moves: moves + length,
                    parent: id,
                    step: (from, to),
                    thrifty,
                    is_expanded: false,
                };
                let spends = game.passage(self.world, to) == Passage::Costs;
                if thrifty != id && !spends && self.was_better_without_spending(&record, next) {
                    continue;
                }
                next.copy(game);
                next.enter(self.world, walker, to);
                next.sort_places();
                self.offer(next, record, spends, meter)?;
            }
        }
        Ok(())
    }

    /// Whether a lone walker got to the same spot as soon without the doors that it has just opened. To win, that
    /// is at least as good: it still has the keys, and can open those doors when it passes them.
    fn was_better_without_spending(&self, record: &Record, scratch: &mut Game) -> bool {
        if !matches!(self.aim, Aim::Win)
            || self.world.starts.len() > 1
            || self.world.spots[record.step.1 as usize].door.is_some()
        {
            return false;
        }
        scratch.load(self.world, self.store.get(record.thrifty));
        let fired = scratch.words[0];
        scratch.enter(self.world, 0, record.step.1);
        fired == self.store.get(record.parent)[0]
            && self
                .store
                .find(&scratch.words)
                .is_some_and(|other| self.records[other as usize].moves <= record.moves)
    }

    fn offer(&mut self, game: &Game, mut record: Record, spends: bool, meter: &mut Meter) -> Metered<()> {
        let nearest =
            |distances: &[u64]| game.places().map(|spot| distances[spot as usize]).min().unwrap_or(0);
        let to_go = self
            .needs
            .iter()
            .filter(|need| need.0 & game.picked == 0)
            .map(|need| nearest(&need.1))
            .max()
            .unwrap_or(0);
        let to_go = to_go.max(self.errands.as_mut().map_or(Ok(0), |errands| errands.rate(game, meter))?);
        let to_go = self.follies.as_mut().map_or(Ok(to_go), |follies| follies.rate(game, meter))?;
        let id = match self.store.find(&game.words) {
            _ if to_go == FAR => return Ok(()),
            Some(id) if self.records[id as usize].moves <= record.moves => return Ok(()),
            Some(id) => id,
            None => {
                meter.push(&mut self.records, record)?;
                self.store.add(&game.words, meter)?
            }
        };
        if !spends {
            record.thrifty = id;
        }
        self.records[id as usize] = record;
        self.queue.push(record.moves + to_go, to_go, id, meter)
    }

    fn route(&mut self, mut id: u32, meter: &mut Meter) -> Metered<Route> {
        let mut records = Vec::new();
        while id != 0 {
            records.push(self.records[id as usize]);
            id = self.records[id as usize].parent;
        }
        let (mut route, mut game, mut last) = (Route::default(), Game::new(self.world), None);
        for Record { parent, step: (from, to), .. } in records.into_iter().rev() {
            game.load(self.world, self.store.get(parent));
            self.find_steps(&game, from, &mut Vec::new(), meter)?;
            let before = |&spot: &u32| (spot != from).then(|| self.ways.reached[spot as usize].1);
            let spots: Vec<u32> = std::iter::successors(Some(to), before).collect();
            let at = self.world.maze.position(self.world.spots[from as usize].cell);
            let moves = route.extend_from(at, last.replace(to) == Some(from));
            for pair in spots.windows(2).rev() {
                self.ways.walk(pair[1], pair[0], moves, meter)?;
            }
        }
        Ok(route)
    }
}
