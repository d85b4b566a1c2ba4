//! Chooses the cheapest engine for the fewest moves, among those that support a maze. All give the same answer.

use super::bitgrid::Board;
use super::key_masks::KeyMasks;
use super::key_order::{AllSets, Corridors, Rooms};
use super::planes::Planes;
use super::reachability::{self, Reachability};
use super::{bitboard, general, layered};
use crate::budget::{Meter, Metered};
use crate::maze::Maze;
use crate::task::{Feature, Features};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    Reachability,
    Bitboard,
    Layered,
    /// The search over key orders, on either of its graphs.
    Corridors,
    Rooms,
    AllSets,
    General,
}

impl Engine {
    pub fn supports(self, features: Features) -> bool {
        let supports: fn(Feature) -> bool = match self {
            Self::Reachability => reachability::supports,
            Self::Bitboard => bitboard::supports,
            Self::Layered => layered::supports,
            Self::Corridors => Corridors::supports,
            Self::AllSets => AllSets::supports,
            Self::Rooms => Rooms::supports,
            Self::General => general::supports,
        };
        features.are_all(supports)
    }
}

/// An engine, with what the choice has already made for it.
pub enum Method<'a> {
    /// The goal is proven to be out of reach.
    Unreachable,
    /// With the keys to track.
    Bitboard(&'a KeyMasks<'a>, u64),
    Layered(&'a KeyMasks<'a>, u64),
    Corridors(&'a KeyMasks<'a>, Corridors),
    Rooms(&'a KeyMasks<'a>, Rooms),
    General,
}

impl Method<'_> {
    pub fn engine(&self) -> Engine {
        match self {
            Self::Unreachable => Engine::Reachability,
            Self::Bitboard(..) => Engine::Bitboard,
            Self::Layered(..) => Engine::Layered,
            Self::Corridors(..) => Engine::Corridors,
            Self::Rooms(..) => Engine::Rooms,
            Self::General => Engine::General,
        }
    }

    /// Whether its first route may take much longer than one flood of the cells.
    pub fn may_take_long(&self, maze: &Maze) -> bool {
        let cells = maze.codes.len();
        match self {
            Self::Unreachable | Self::Bitboard(..) => false,
            Self::Layered(_, tracked) => tracked.count_ones() > 3,
            Self::Corridors(_, corridors) => corridors.node_count > cells / 256,
            Self::Rooms(_, rooms) => rooms.work > 16 * cells as u64 || rooms.links > cells as u64 / 64,
            Self::General => true,
        }
    }
}

pub struct Selection<'a> {
    pub planes: &'a Planes<'a>,
    /// Without them, only the general engine can be used.
    pub masks: Option<&'a KeyMasks<'a>>,
    pub features: Features,
}

impl<'a> Selection<'a> {
    pub fn choose(&self, forced: Option<Engine>, meter: &mut Meter) -> Metered<Method<'a>> {
        let planes = self.planes;
        match (forced.filter(|engine| engine.supports(self.features)), self.masks) {
            (Some(Engine::General), _) => Ok(Method::General),
            (_, None) => self.general(meter),
            (Some(Engine::Bitboard), Some(masks)) if bitboard::fits(planes.maze) => {
                Ok(Method::Bitboard(masks, masks.tracked(planes)))
            }
            (Some(Engine::Layered), Some(masks)) => Ok(Method::Layered(masks, masks.tracked(planes))),
            (Some(Engine::Corridors | Engine::AllSets), Some(masks)) => {
                Ok(Method::Corridors(masks, Corridors::of(planes, meter)?))
            }
            (Some(Engine::Rooms), Some(masks)) => Ok(Method::Rooms(masks, Rooms::of(planes, meter)?)),
            (Some(Engine::Reachability | Engine::Bitboard) | None, Some(masks)) => {
                self.cheapest(masks, meter)
            }
        }
    }

    fn general(&self, meter: &mut Meter) -> Metered<Method<'a>> {
        Ok(if self.is_out_of_reach(meter)? { Method::Unreachable } else { Method::General })
    }

    /// False also if a flood cannot tell.
    fn is_out_of_reach(&self, meter: &mut Meter) -> Metered<bool> {
        Ok(Engine::Reachability.supports(self.features)
            && !meter.scoped(|meter| Reachability::of(self.planes, meter)?.meets_goal(meter))?)
    }

    fn cheapest(&self, masks: &'a KeyMasks<'a>, meter: &mut Meter) -> Metered<Method<'a>> {
        let planes = self.planes;
        let maze = self.planes.maze;
        let fits_word = bitboard::fits(maze);
        let has_graph = Engine::Corridors.supports(self.features);
        let tracked = if fits_word || has_graph { masks.tracked(planes) } else { 0 };
        if fits_word && tracked.count_ones() <= 10 && Engine::Bitboard.supports(self.features) {
            return Ok(Method::Bitboard(masks, tracked));
        }
        if !has_graph {
            return self.general(meter);
        }
        let corridors = Corridors::of(planes, meter)?;
        let keys = planes.keys.count();
        let junctions = corridors.junctions;
        let has_few_layers =
            |most_keys: u32| tracked.count_ones() <= most_keys && Engine::Layered.supports(self.features);
        if has_few_layers(7) && Board::size(maze) <= 8 && (junctions > 96 || keys > 16) {
            return Ok(Method::Layered(masks, tracked));
        }
        let is_sparse = junctions <= 64 + 4 * (corridors.node_count - junctions);
        if has_few_layers(1) && !is_sparse {
            corridors.free(meter);
            return Ok(Method::Layered(masks, tracked));
        }
        // A small graph finds out by itself whether the goal can be met.
        if (!is_sparse || corridors.node_count > 512) && self.is_out_of_reach(meter)? {
            return Ok(Method::Unreachable);
        }
        let has_many_copies = has_few_layers(12) && keys >= 8 * tracked.count_ones() as usize && !is_sparse;
        if has_many_copies || (has_few_layers(8) && keys > 256) {
            return Ok(Method::Layered(masks, tracked));
        }
        if !is_sparse && Engine::Rooms.supports(self.features) {
            let rooms = Rooms::of(planes, meter)?;
            let has_few_links = rooms.links <= 2 * junctions as u64;
            let affordable =
                if has_few_links { (rooms.work / maze.codes.len() as u64).checked_ilog2() } else { Some(10) };
            if affordable.is_some_and(has_few_layers) {
                corridors.free(meter);
                return Ok(Method::Layered(masks, tracked));
            }
            if has_few_links {
                corridors.free(meter);
                return Ok(Method::Rooms(masks, rooms));
            }
        }
        Ok(Method::Corridors(masks, corridors))
    }

    /// In one large room the walls may matter so little that few of its waves need to be run. If that is worth a try, this
    /// gives the keys to track and the effort.
    pub fn direct_route_effort(&self, masks: &KeyMasks, rooms: &Rooms) -> Option<(u64, u64)> {
        let is_worthwhile =
            rooms.has_keys_in_one_room && rooms.work >= 5 * self.planes.maze.codes.len() as u64;
        let tracked =
            (is_worthwhile && Engine::Layered.supports(self.features)).then(|| masks.tracked(self.planes));
        tracked.filter(|tracked| tracked.count_ones() <= 8).map(|tracked| (tracked, rooms.work / 12))
    }
}
