//! The engine for all rules: spent keys, doors that need several, switches, one-way cells and teleporters.

mod brinks;
mod careless;
mod errands;
mod follies;
mod game;
mod oracle;
mod outlook;
mod region;
mod shortest;
mod ways;
mod world;

use self::game::{Game, Passage};
use self::oracle::Oracle;
use self::outlook::Outlooks;
use self::shortest::{Aim, shortest};
use self::world::{Fact, World};
use crate::budget::{Meter, Metered};
use crate::maze::{Maze, Position, Route};

/// Whether the goal can be met. For loot, that is whether every treasure can be taken.
pub fn can_be_won(maze: &Maze, meter: &mut Meter) -> Metered<bool> {
    let world = World::new(maze, meter)?;
    Oracle::new(&world).can_win(&Game::new(&world), meter)
}

pub fn fewest_moves(maze: &Maze, meter: &mut Meter) -> Metered<Option<Route>> {
    let world = World::new(maze, meter)?;
    if !meter.scoped(|meter| Oracle::new(&world).can_win(&Game::new(&world), meter))? {
        return Ok(None);
    }
    Ok(shortest(&world, Aim::Win, meter)?.map(|(route, _)| route))
}

/// Keeps in `taken` the largest set of treasures found so far.
pub fn most_treasures(maze: &Maze, taken: &mut Vec<Position>, meter: &mut Meter) -> Metered<()> {
    let world = World::new(maze, meter)?;
    Oracle::explore(&world, &Game::new(&world), meter, |game, _, _| {
        if game.treasures > taken.len() {
            let treasure =
                |fact| if let Fact::TreasureTaken(cell) = fact { Some(maze.position(cell)) } else { None };
            *taken = game.facts(&world).filter_map(treasure).collect();
        }
        game.treasures < world.treasures
    })
}

/// How play can go wrong for good.
#[derive(Default)]
pub struct Trap {
    /// A shortest way in; `None` until one is found, and if the walker starts outside, where moves are not counted.
    pub route: Option<Route>,
    /// The doors that keys were spent on.
    pub paid_doors: Vec<Position>,
    /// The doors that a walker can still get to, but never through.
    pub shut_doors: Vec<Position>,
}

impl Trap {
    fn new(world: &World, lost: &Game, route: Option<Route>, meter: &mut Meter) -> Metered<Self> {
        let door =
            |fact| if let Fact::DoorOpened(door) = fact { Some(world.maze.position(door.id)) } else { None };
        let paid_doors = lost.facts(world).filter_map(door).collect();
        Ok(Self { route, paid_doors, shut_doors: meter.scoped(|meter| shut_doors(world, lost, meter))? })
    }
}

/// Searches a maze that can be won for a softlock. `trap` gets any as soon as it is known, and a shortest at the end.
pub fn find_trap(maze: &Maze, trap: &mut Option<Trap>, meter: &mut Meter) -> Metered<()> {
    let world = World::new(maze, meter)?;
    let brinks = brinks::brinks(&world, meter)?;
    let Some(lost) = meter.scoped(|meter| lost_game(&world, &brinks, meter))? else { return Ok(()) };
    // The verdict must survive a stop in the search for the doors that stay shut.
    *trap = Some(Trap::default());
    *trap = Some(Trap::new(&world, &lost, None, meter)?);
    if !maze.starts_outside() {
        let aim = Aim::Lose { oracle: &mut Oracle::new(&world), brinks: &brinks };
        let found = shortest(&world, aim, meter)?;
        debug_assert!(found.is_some(), "a lost game was reached, so some play is the shortest to one");
        if let Some((route, lost)) = found {
            *trap = Some(Trap::new(&world, &lost, Some(route), meter)?);
        }
    }
    Ok(())
}

/// Any game that can be reached but not won.
fn lost_game(world: &World, brinks: &[bool], meter: &mut Meter) -> Metered<Option<Game>> {
    let (switches, keys) = (world.maze.switch_kinds(), world.holdable_kinds());
    let saves_keys = |fact: &Fact| match fact {
        Fact::DoorOpened(door) => door.switches & switches != 0 && keys & door.kind.bit() != 0,
        _ => false,
    };
    let mut lost = None;
    if brinks.contains(&true) || world.facts.iter().any(saves_keys) {
        careless::each_loss(world, brinks, Some(Outlooks::new(world)), meter, |game, is_lost, _| {
            lost = is_lost.then(|| game.clone());
            !is_lost
        })?;
        return Ok(lost);
    }
    // Every move can be undone and no switch can save a key, so taking all in reach before each choice hides no
    // softlock, and the much smaller search over opened doors decides.
    Oracle::explore(world, &Game::new(world), meter, |game, _, goes_on| {
        lost = (!goes_on).then(|| game.clone());
        goes_on
    })?;
    Ok(lost)
}

/// The doors that stay shut however a lost game goes on.
fn shut_doors(world: &World, lost: &Game, meter: &mut Meter) -> Metered<Vec<Position>> {
    let mut can_open = std::collections::BTreeMap::new();
    Oracle::explore(world, lost, meter, |game, nodes, _| {
        for &to in nodes.iter().flat_map(|&node| &world.onward[node as usize]) {
            if let Some((door, _)) = world.spots.get(to as usize).and_then(|spot| spot.door) {
                *can_open.entry(door.id).or_insert(false) |= game.passage(world, to) != Passage::Shut;
            }
        }
        true
    })?;
    Ok(can_open.into_iter().filter(|door| !door.1).map(|door| world.maze.position(door.0)).collect())
}
