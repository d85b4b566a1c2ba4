//! Lower bounds on the moves still to make. Each is argued in its own file; their maximum is a bound too.

mod cuts;
mod flows;
mod open_field;
mod pattern;
#[cfg(test)]
mod tests;
mod tolls;
mod tour;

use fearless_simd::Level;

use self::cuts::Cuts;
use self::flows::Flows;
pub use self::open_field::OpenField;
use self::pattern::Pattern;
use self::tour::Tour;
use super::graph::{FAR, Graph, Order};
use super::pickups::{Atlas, Region, Trip};
use crate::budget::{Meter, Metered, StopReason};
use crate::maze::{Kind, Maze, bits};

/// How often the tour's penalties are adjusted for each state.
const TOUR_ROUNDS: usize = 8;

/// All that is known of a maze before the search.
pub struct Terrain<'a> {
    pub maze: &'a Maze,
    pub level: Level,
    pub graph: Graph,
    pub order: Order,
    pub atlas: Atlas,
    pub targets: Vec<u32>,
}

/// Each node's distance to the nearest copy of each key, and to the nearest exit, with all doors open.
pub struct Nearest {
    keys: Vec<Vec<u32>>,
    exit: Vec<u32>,
}

impl Nearest {
    fn new(terrain: &Terrain, meter: &mut Meter) -> Metered<Self> {
        let (stops, mut keys) = (terrain.atlas.stops.iter(), vec![Vec::new(); Kind::COUNT]);
        for bit in bits(stops.clone().fold(0, |all, stop| all | stop.gives)) {
            let copies = stops.clone().filter(|stop| stop.gives == 1 << bit);
            keys[bit] = terrain.graph.distances(copies.map(|stop| stop.node), meter)?;
        }
        Ok(Self {
            keys,
            exit: terrain.graph.distances(stops.filter(|stop| stop.is_exit).map(|stop| stop.node), meter)?,
        })
    }

    fn key(&self, bit: usize, node: u32) -> u32 {
        self.keys[bit][node as usize]
    }

    fn exit(&self, node: u32) -> u32 {
        self.exit[node as usize]
    }

    /// Some walker must go to the farthest of the things still needed.
    fn rate(&self, terrain: &Terrain, walkers: &[u32], held: u64) -> u64 {
        let least = |distances: &[u32]| {
            walkers.iter().map(|&stop| distances[terrain.atlas.stops[stop as usize].node as usize]).min()
        };
        let keys = bits(terrain.order.required & !held).map(|bit| self.keys[bit].as_slice());
        let farthest =
            keys.chain(terrain.order.is_escape.then_some(self.exit.as_slice())).filter_map(least).max();
        farthest.filter(|&distance| distance != FAR).unwrap_or(0).into()
    }
}

/// The bounds in use. They start cheap, and are strengthened as a search drags on.
#[derive(Default)]
pub struct Bounds {
    /// By region, for those with one walker.
    cuts: Vec<Option<Cuts>>,
    /// For the regions with several.
    flows: Vec<Flows>,
    nearest: Option<Nearest>,
    tour: Option<Tour>,
    pattern: Option<Pattern>,
    is_pattern_final: bool,
    /// How much more work has gone into patterns than was their share.
    pattern_debt: u64,
    /// Counts the times that the bounds have changed.
    pub version: u32,
}

impl Bounds {
    pub fn new(terrain: &Terrain, meter: &mut Meter) -> Metered<Self> {
        let atlas = &terrain.atlas;
        let keys = atlas.stops.iter().fold(0, |keys, stop| keys | stop.gives) & !terrain.order.initial;
        // With so few keys, a pattern of them all costs less than a search that loops mislead.
        let has_few_keys = (2..=7).contains(&keys.count_ones()) && atlas.walkers.len() == 1;
        if !has_few_keys || atlas.is_tree_like() || atlas.core.len() > 256 {
            return Ok(Self::of_cuts(terrain));
        }
        let pattern = Some(Pattern::new(terrain, keys, atlas.core_length(), meter)?);
        Ok(Self {
            cuts: atlas.regions.iter().map(|_| None).collect(),
            pattern,
            is_pattern_final: true,
            ..Self::default()
        })
    }

    fn of_cuts(terrain: &Terrain) -> Self {
        let cuts = |region: &Region| (region.walkers == 1).then(|| Cuts::new(terrain, region));
        let Atlas { regions, walkers, .. } = &terrain.atlas;
        let flows = regions.iter().filter_map(|region| Flows::new(terrain, region)).collect();
        Self {
            cuts: regions.iter().map(cuts).collect(),
            flows,
            is_pattern_final: walkers.len() > 1,
            ..Self::default()
        }
    }

    /// Sets `to_go` of each trip from one state, by the bounds that are cheap.
    #[inline]
    pub fn rate_trips(&mut self, terrain: &Terrain, walkers: &[u32], held: u64, trips: &mut [Trip]) {
        let stops = &terrain.atlas.stops;
        self.cuts.iter_mut().flatten().for_each(|cuts| cuts.prepare(held));
        let region = |stop: u32| stops[stop as usize].region as usize;
        let standing = |cuts: &mut [Option<Cuts>], stop: u32| {
            cuts[region(stop)]
                .as_mut()
                .filter(|_| walkers.len() > 1)
                .map_or(0, |cuts| cuts.rate_standing(stop))
        };
        let all: u64 = walkers.iter().map(|&stop| standing(&mut self.cuts, stop)).sum();
        for own in trips.chunk_by_mut(|a, b| a.from == b.from) {
            let others = all - standing(&mut self.cuts, own[0].from);
            let cuts = self.cuts[region(own[0].from)].as_ref();
            for trip in own {
                let taken = stops[trip.to as usize].gives;
                let by_pattern =
                    self.pattern.as_ref().map_or(0, |pattern| pattern.rate(trip.to, held | taken));
                trip.to_go =
                    by_pattern.max(others + cuts.map_or(0, |cuts| cuts.rate(trip.to, taken & !held)));
            }
        }
    }

    /// Whether there is nothing to gain from [`strengthen`](Self::strengthen).
    pub fn is_final(&self) -> bool {
        self.is_pattern_final && self.pattern.is_some()
    }

    /// Whether [`rate`](Self::rate) can say more than [`rate_trips`](Self::rate_trips).
    pub fn has_costly_part(&self) -> bool {
        self.tour.is_some() || !self.flows.is_empty()
    }

    /// The best bound for a state. Work on it may end once it is `enough`.
    pub fn rate(
        &mut self,
        terrain: &Terrain,
        walkers: &[u32],
        held: u64,
        enough: u64,
        meter: &mut Meter,
    ) -> Metered<u64> {
        let mut bound = 0;
        for &stop in walkers {
            if let Some(cuts) = &mut self.cuts[terrain.atlas.stops[stop as usize].region as usize] {
                cuts.prepare(held);
                bound += cuts.rate_standing(stop);
            }
        }
        for flows in &mut self.flows {
            meter.tick(flows.work())?;
            bound += flows.rate(walkers, held);
        }
        meter.tick(20)?;
        match (&self.pattern, &self.nearest) {
            (Some(pattern), _) => bound = bound.max(pattern.rate(walkers[0], held)),
            (None, Some(nearest)) => bound = bound.max(nearest.rate(terrain, walkers, held)),
            (None, None) => {}
        }
        if let Some(tour) = self.tour.as_mut().filter(|_| bound < enough) {
            bound = bound.max(tour.rate(walkers, held, enough, TOUR_ROUNDS, meter)?);
        }
        Ok(bound)
    }

    /// Spends about `effort` units of work on better bounds. `longest` is the length of a known route.
    pub fn strengthen(
        &mut self,
        terrain: &Terrain,
        effort: u64,
        longest: u64,
        meter: &mut Meter,
    ) -> Metered<()> {
        let (walkers, initial) = (&terrain.atlas.walkers, terrain.order.initial);
        if self.nearest.is_none() {
            let nearest = Nearest::new(terrain, meter)?;
            let mut tour = Tour::new(&terrain.atlas, &terrain.order, &nearest, meter)?;
            let (by_tour, without) = (
                tour.rate(walkers, initial, u64::MAX, 1, meter)?,
                self.rate(terrain, walkers, initial, 0, meter)?,
            );
            self.tour = (by_tour > without + without / 50).then_some(tour);
            self.nearest = Some(nearest);
            self.version += 1;
        }
        let Some(tour) = &mut self.tour else { return self.work_on_pattern(terrain, effort, longest, meter) };
        let by_tour = tour.rate(walkers, initial, u64::MAX, 1, meter)?;
        meter.raise_bound(by_tour);
        // Without doors the tour is nearly exact, and a pattern will take long to overtake it.
        let has_doors = terrain.graph.nodes.iter().filter(|node| node.needs != 0).count() >= 4;
        let suits_tour = !has_doors && longest.saturating_sub(by_tour) < longest / 4;
        self.work_on_pattern(terrain, if suits_tour { effort / 32 } else { effort }, longest, meter)?;
        // A pattern is a hundred times quicker to look up, so with doors it need only come close.
        let to_beat = if has_doors { by_tour - by_tour / 8 } else { by_tour };
        if self.pattern.as_ref().is_some_and(|pattern| pattern.rate(walkers[0], initial) >= to_beat) {
            self.tour = None;
        }
        Ok(())
    }

    fn work_on_pattern(
        &mut self,
        terrain: &Terrain,
        effort: u64,
        longest: u64,
        meter: &mut Meter,
    ) -> Metered<()> {
        let paid_at = meter.work + effort;
        while !self.is_pattern_final && meter.work + self.pattern_debt < paid_at {
            self.enlarge_pattern(terrain, longest, meter)?;
        }
        self.pattern_debt = (meter.work + self.pattern_debt).saturating_sub(paid_at);
        Ok(())
    }

    fn enlarge_pattern(&mut self, terrain: &Terrain, longest: u64, meter: &mut Meter) -> Metered<()> {
        let keys = match (&mut self.pattern, &self.nearest) {
            (Some(pattern), Some(nearest)) => {
                let has_room = pattern.memory() * 3 < meter.spare_memory()
                    && pattern.keys.count_ones() < pattern::MOST_KEYS;
                // Small patterns cost little but their set-up, so they grow faster.
                let count = if pattern.memory() < 40_000 && pattern.keys.count_ones() < 16 { 2 } else { 1 };
                Some(pattern.most_neglected(terrain, nearest, count, meter)?)
                    .filter(|&keys| has_room && keys != 0)
                    .map(|keys| pattern.keys | keys)
            }
            _ => Some(0),
        };
        let before = meter.progress.memory;
        match keys.map(|keys| Pattern::new(terrain, keys, longest, meter)) {
            Some(Ok(pattern)) => {
                meter.raise_bound(pattern.rate(terrain.atlas.walkers[0], terrain.order.initial));
                meter.release(self.pattern.replace(pattern).map_or(0, |old| old.memory()));
                self.version += 1;
            }
            None | Some(Err(StopReason::Memory)) => {
                (self.is_pattern_final, meter.progress.memory) = (true, before)
            }
            Some(Err(reason)) => return Err(reason),
        }
        Ok(())
    }
}
