//! Chooses the engine for the fewest moves. All that accept a maze give the same answer, so only time is at stake.
//!
//! There are two ways to search. By *layers*, the grid is gone over once for each set of keys, which needs no
//! preparation but doubles with each key. On a *graph*, the grid is first measured, after which its size no longer
//! matters. So layers win while they cost less than the graph would, and each step below compares the two in one kind
//! of maze, with the cheapest test first. Each constant names the benchmark in `docs/performance.md` that it decides.

use super::bitgrid::Board;
use super::key_masks::KeyMasks;
use super::key_order::{AllSets, Corridors, Rooms};
use super::planes::Planes;
use super::reachability::{self, Reachability};
use super::{bitboard, cells, layered};
use crate::budget::{Meter, Metered, OVERTIME};
use crate::maze::Maze;
use crate::planner;
use crate::task::{Feature, Features};
use crate::translate::Translation;

/// A bitboard's layer is one word, so a thousand cost less than any graph (`luogu4011`).
const MOST_KEYS_ON_BITBOARD: u32 = 10;

/// A board of so many vectors is stepped without a loop, and affords a hundred layers (`judge-open`).
const SMALL_BOARD: usize = 8;
const MOST_KEYS_ON_SMALL_BOARD: u32 = 7;
/// Up to so many junctions and keys, [`AllSets`] is quicker even than that (`judge-corridors`).
const FEW_JUNCTIONS: usize = 96;
const FEW_KEYS: usize = 16;

/// With so few keys on such a board, the search over cells ends before any graph is made (`sweep`).
const FEW_KEYS_ON_CELLS: u32 = 4;
/// A graph has a node for each door. With one in so many cells it is hardly smaller than the grid (`sweep`).
const CELLS_BY_DOOR: usize = 12;
const MOST_KEYS_AMONG_DOORS: u32 = 7;

/// Among corridors there are few junctions beside the keys, doors and ends; on open floor most cells are one.
const JUNCTIONS_BY_NODE: usize = 4;
const SPARE_JUNCTIONS: usize = 64;
/// Up to so many nodes, the graph itself finds out whether the goal can be met sooner than a flood (`collect-tree`).
const SMALL_GRAPH: usize = 512;

/// Each copy of a key adds a node to a graph but no layer, so with many, more layers are affordable (`sweep`).
const MANY_COPIES: usize = 8;
const MOST_KEYS_WITH_MANY_COPIES: u32 = 12;
const VERY_MANY_KEYS: usize = 256;
const MOST_KEYS_WITH_VERY_MANY: u32 = 8;

/// The graph of rooms is of no use if it has more links than this for each junction, which is what corridors have.
const LINKS_BY_JUNCTION: u64 = 2;
/// Neither graph is then small, and layers are the lesser evil (`sweep`).
const MOST_KEYS_WITHOUT_SMALL_GRAPH: u32 = 10;

/// If measuring one room takes so many floods, layers first look for a direct route in a share of that (`large-open`).
const FLOODS_OF_LARGE_ROOM: u64 = 5;
const DIRECT_ROUTE_SHARE: u64 = 12;
const MOST_KEYS_ON_DIRECT_ROUTE: u32 = 8;

/// So many waves over the grid take as long as one flood.
const WAVES: u64 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    Reachability,
    Bitboard,
    Layered,
    /// The search over key orders, on either of its graphs.
    Corridors,
    Rooms,
    AllSets,
    Cells,
    Planner,
}

impl Engine {
    pub fn accepts(self, features: Features) -> bool {
        features.are_within(match self {
            Self::Reachability => reachability::ACCEPTS,
            Self::Bitboard => bitboard::ACCEPTS,
            Self::Layered => layered::ACCEPTS,
            Self::Corridors => Corridors::ACCEPTS,
            Self::Rooms => Rooms::ACCEPTS,
            Self::AllSets => AllSets::ACCEPTS,
            Self::Cells => cells::ACCEPTS,
            Self::Planner => planner::ACCEPTS,
        })
    }
}

/// The engine that was chosen, with what the choice has already made for it.
pub enum Prepared<'a> {
    /// The goal is proven to be out of reach.
    Unreachable,
    /// With the keys to track.
    Bitboard(&'a KeyMasks<'a>, u64),
    Layered(&'a KeyMasks<'a>, u64),
    Corridors(&'a KeyMasks<'a>, Corridors),
    Rooms(&'a KeyMasks<'a>, Rooms),
    /// The search over cells, or the planner.
    Translated,
}

impl Prepared<'_> {
    /// Whether its first route may take much longer than one flood of the cells.
    pub fn may_take_long(&self, maze: &Maze) -> bool {
        // A node for so many cells, or a link, takes as long as a flood.
        const CELLS_BY_NODE: u64 = 256;
        const CELLS_BY_LINK: u64 = 64;
        let cells = maze.codes.len() as u64;
        match self {
            Self::Unreachable | Self::Bitboard(..) => false,
            Self::Layered(_, tracked) => tracked.count_ones() > WAVES.ilog2(),
            Self::Corridors(_, corridors) => corridors.node_count as u64 > cells / CELLS_BY_NODE,
            // A room's wave ends halfway, as a rule.
            Self::Rooms(_, rooms) => rooms.work / 2 > WAVES * cells || rooms.links > cells / CELLS_BY_LINK,
            Self::Translated => true,
        }
    }
}

/// Whether a flood of the cells is too much work to be left until after a stop.
pub fn is_huge(maze: &Maze) -> bool {
    const WORK_BY_CELL: u64 = 4;
    maze.codes.len() as u64 > OVERTIME / WORK_BY_CELL
}

/// Whether the waves that write a route across the rooms may be too much work for after a stop.
pub fn is_slow_to_cross(rooms: &Rooms) -> bool {
    rooms.work / WAVES > OVERTIME / 2
}

pub struct Selection<'a> {
    pub planes: &'a Planes<'a>,
    /// Without them, the maze must be translated.
    pub masks: Option<&'a KeyMasks<'a>>,
    pub features: Features,
}

impl<'a> Selection<'a> {
    pub fn choose(&self, forced: Option<Engine>, meter: &mut Meter) -> Metered<Prepared<'a>> {
        let planes = self.planes;
        Ok(match (forced.filter(|engine| engine.accepts(self.features)), self.masks) {
            (Some(Engine::Cells | Engine::Planner), _) => Prepared::Translated,
            (_, None) => self.translated(meter)?,
            (Some(Engine::Bitboard), Some(masks)) if bitboard::fits(planes.maze) => {
                Prepared::Bitboard(masks, masks.tracked(planes))
            }
            (Some(Engine::Layered), Some(masks)) => Prepared::Layered(masks, masks.tracked(planes)),
            (Some(Engine::Corridors | Engine::AllSets), Some(masks)) => {
                Prepared::Corridors(masks, Corridors::of(planes, meter)?)
            }
            (Some(Engine::Rooms), Some(masks)) => Prepared::Rooms(masks, Rooms::of(planes, meter)?),
            (Some(Engine::Reachability | Engine::Bitboard) | None, Some(masks)) => {
                self.cheapest(masks, meter)?
            }
        })
    }

    fn cheapest(&self, masks: &'a KeyMasks<'a>, meter: &mut Meter) -> Metered<Prepared<'a>> {
        let planes = self.planes;
        let maze = planes.maze;
        let tracked = masks.tracked(planes);
        // Waves do not climb stairs, so with those the layers are those of the search over cells.
        let climbs = self.features.has(Feature::Stairs) && Engine::Cells.accepts(self.features);
        let affords_layers = |most_keys| {
            tracked.count_ones() <= most_keys && (climbs || Engine::Layered.accepts(self.features))
        };
        let layered = |corridors: Corridors, meter: &mut Meter| {
            corridors.free(meter);
            Ok(if climbs { Prepared::Translated } else { Prepared::Layered(masks, tracked) })
        };

        // In a tiny maze, any preparation costs more than the search.
        if bitboard::fits(maze)
            && tracked.count_ones() <= MOST_KEYS_ON_BITBOARD
            && Engine::Bitboard.accepts(self.features)
        {
            return Ok(Prepared::Bitboard(masks, tracked));
        }
        let is_small = || Board::size(maze) <= SMALL_BOARD && tracked.count_ones() <= FEW_KEYS_ON_CELLS;
        if !Engine::Corridors.accepts(self.features) {
            return self.translated(meter);
        }
        let is_crowded = || planes.doors.count() > maze.codes.len() / CELLS_BY_DOOR;
        if climbs && (is_small() || (affords_layers(MOST_KEYS_AMONG_DOORS) && is_crowded())) {
            return Ok(Prepared::Translated);
        }

        // Filling the dead ends costs a fraction of a flood, and tells how large the graph of corridors would be.
        let corridors = Corridors::of(planes, meter)?;
        let junctions = corridors.junctions;
        let keys = planes.keys.count();
        let is_graph_tiny = junctions <= FEW_JUNCTIONS && keys <= FEW_KEYS;
        if Board::size(maze) <= SMALL_BOARD && affords_layers(MOST_KEYS_ON_SMALL_BOARD) && !is_graph_tiny {
            return layered(corridors, meter);
        }

        // Open floor takes a wave from each node to measure. One key needs just two, so no graph can pay.
        let is_open = junctions > SPARE_JUNCTIONS + JUNCTIONS_BY_NODE * (corridors.node_count - junctions);
        if is_open && affords_layers(1) {
            return layered(corridors, meter);
        }

        // What follows may cost far more than a flood, and "impossible" must not.
        if (is_open || corridors.node_count > SMALL_GRAPH) && self.is_out_of_reach(meter)? {
            return Ok(Prepared::Unreachable);
        }

        let has_many_copies = is_open && keys >= MANY_COPIES * tracked.count_ones() as usize;
        if (has_many_copies && affords_layers(MOST_KEYS_WITH_MANY_COPIES))
            || (keys > VERY_MANY_KEYS && affords_layers(MOST_KEYS_WITH_VERY_MANY))
        {
            return layered(corridors, meter);
        }

        // Labelling the rooms tells how many floods it takes to measure them. As many layers are affordable.
        if is_open && Engine::Rooms.accepts(self.features) {
            let rooms = Rooms::of(planes, meter)?;
            if rooms.links <= LINKS_BY_JUNCTION * junctions as u64 {
                let floods = rooms.work / maze.codes.len() as u64;
                // The search over cells is slower than waves, but prunes more, and does not go on for long.
                let most_keys = match climbs {
                    true if floods >= MOST_FLOODS_ON_CELLS / 2 => Some(MOST_KEYS_WITHOUT_SMALL_GRAPH),
                    true => (floods / WAVES).checked_ilog2(),
                    false => floods.checked_ilog2(),
                };
                if most_keys.is_some_and(affords_layers) {
                    return layered(corridors, meter);
                }
                corridors.free(meter);
                return Ok(Prepared::Rooms(masks, rooms));
            }
            if affords_layers(MOST_KEYS_WITHOUT_SMALL_GRAPH) {
                return layered(corridors, meter);
            }
        }
        Ok(Prepared::Corridors(masks, corridors))
    }

    fn translated(&self, meter: &mut Meter) -> Metered<Prepared<'a>> {
        Ok(if self.is_out_of_reach(meter)? { Prepared::Unreachable } else { Prepared::Translated })
    }

    /// False also if a flood cannot tell.
    fn is_out_of_reach(&self, meter: &mut Meter) -> Metered<bool> {
        Ok(Engine::Reachability.accepts(self.features)
            && !meter.scoped(|meter| Reachability::of(self.planes, meter)?.meets_goal(meter))?)
    }

    /// In one large room the walls may matter so little that few waves need to be run. If that is worth a try, this
    /// gives the keys to track and the effort.
    pub fn direct_route_effort(&self, masks: &KeyMasks, rooms: &Rooms) -> Option<(u64, u64)> {
        let is_large = rooms.work >= FLOODS_OF_LARGE_ROOM * self.planes.maze.codes.len() as u64;
        (is_large && rooms.has_keys_in_one_room && Engine::Layered.accepts(self.features)).then_some(())?;
        let tracked = masks.tracked(self.planes);
        (tracked.count_ones() <= MOST_KEYS_ON_DIRECT_ROUTE)
            .then_some((tracked, rooms.work / DIRECT_ROUTE_SHARE))
    }
}

/// Whether the search over cells may well end sooner than a flood that looks for idle rules (`sweep`).
pub fn suits_cells(planes: &Planes) -> bool {
    const MOST_CELLS: usize = 1 << 17;
    planes.maze.codes.len() <= MOST_CELLS && planes.key_kinds.count_ones() <= MOST_KEYS_WITHOUT_SMALL_GRAPH
}

/// The work of the search over cells for a cell in a layer, and of the planner for a cell that it measures
/// and a hop that it stores.
const WORK_BY_VISIT: u64 = 2;
const WORK_BY_MEASURED_CELL: u64 = 6;
const WORK_BY_HOP: u64 = 40;
/// To prepare the planner takes a flood from each site; but more than these lie close together, or cut the floor up (`sweep`).
const MOST_FLOODS_ON_CELLS: u64 = 24;

/// For the search over cells: what it would take to prepare the planner, as far as the sites alone tell.
pub fn first_effort_on_cells(sites: &Translation) -> u64 {
    // With more facts than this there are so many layers that only a short route could be found.
    const MOST_FACTS: usize = 10;
    // What any preparation costs.
    const LEAST_EFFORT: u64 = 100_000;
    let count = sites.task.sites.len() as u64;
    let floods = 1 + if sites.task.layout.facts <= MOST_FACTS {
        (count + sites.plain_obstacles as u64).min(MOST_FLOODS_ON_CELLS)
    } else {
        0
    };
    // No route is known yet, and a stop must not come before there is one.
    (WORK_BY_VISIT * floods * (count + u64::from(sites.zone_sizes[0])) + LEAST_EFFORT).min(2 * OVERTIME)
}

/// For the search over cells: all that it needs if that is less than the planner would, and else next to nothing.
pub fn second_effort_on_cells(translation: &Translation) -> u64 {
    // Where measuring is dear, so small a share of it is worth staking on a short route (`sweep`).
    const STAKE: u64 = 32;
    let task = &translation.task;
    let mut cells = task.sites.len() as u64;
    let mut measuring = 0;
    let mut hops = task.transitions().len() as u64;
    for (&size, zone) in translation.zone_sizes.iter().zip(task.sites.len() as u32..) {
        let sites_around = task.transitions_to(zone).len() as u64;
        cells += u64::from(size);
        measuring += WORK_BY_MEASURED_CELL * u64::from(size) * sites_around;
        hops += sites_around * sites_around;
    }
    let choices = task.layout.facts as u32 + task.kinds.set_on.len() as u32;
    let layers = 2u64.saturating_pow(choices);
    let by_cells = layers.saturating_mul(WORK_BY_VISIT * cells);
    // A* rules out more layers the more there are, and expands a state for each choice in the rest.
    let searching = hops.saturating_mul(layers.isqrt().saturating_mul(choices.into()));
    let by_planner = searching.saturating_add(measuring + WORK_BY_HOP * hops);
    match measuring / STAKE {
        _ if by_cells < by_planner => by_planner.min(by_cells.saturating_mul(2)),
        stake if stake > WORK_BY_VISIT * cells => stake,
        _ => 0,
    }
}
