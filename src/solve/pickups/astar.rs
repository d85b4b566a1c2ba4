//! A* over pick-ups, which can be paused and whose bounds may grow meanwhile.
//!
//! The bounds never overestimate, but need not be consistent, so a state is expanded again if a shorter way to
//! it turns up. Some state of a best route is then always queued with no more than that route's length, which
//! makes the least queued estimate a proven bound. A state that was rated by weaker bounds is rated again when
//! it comes to the front.

use super::{Plan, Search};
use crate::budget::{Meter, Metered};
use crate::solve::store::{Queue, Store};

/// A version that no bounds have.
const UNRATED: u32 = u32::MAX;
/// An estimate that no entry of the queue has.
const EXPANDED: u64 = u64::MAX;

#[derive(Clone, Copy)]
struct Record {
    moves: u64,
    /// The estimate with which it is queued; other entries for it are out of date.
    total: u64,
    parent: u32,
    trip: (u32, u32),
    version: u32,
}

pub struct AStar {
    store: Store,
    records: Vec<Record>,
    queue: Queue,
    state: Vec<u64>,
}

impl AStar {
    pub fn new(first: &[u64], meter: &mut Meter) -> Metered<Self> {
        let mut astar = Self {
            store: Store::new(first.len()),
            records: Vec::new(),
            queue: Queue::default(),
            state: first.to_vec(),
        };
        meter.grow(&mut astar.records, 224)?;
        astar.store.add(first, meter)?;
        astar.records.push(Record { moves: 0, total: 0, parent: 0, trip: (0, 0), version: UNRATED });
        astar.queue.push(0, 0, 0, meter)?;
        Ok(astar)
    }

    /// Searches for about `effort` units of work, and tells whether the best route is proven.
    pub fn run(&mut self, search: &mut Search, effort: u64, meter: &mut Meter) -> Metered<bool> {
        let until = meter.work + effort;
        while meter.work < until {
            let longest = search.longest();
            let Some((total, id)) = self.queue.pop().filter(|&(total, _)| total < longest) else {
                return Ok(true);
            };
            meter.raise_bound(total);
            meter.tick(10)?;
            let record = &mut self.records[id as usize];
            if record.total != total {
                continue;
            }
            search.load(self.store.get(id));
            if record.version != search.bounds.version {
                record.version = search.bounds.version;
                // Raising the estimate by 1% sends the state back in the queue; more work on it would be early.
                let enough = longest.min(total + total / 100 + 1) - record.moves;
                let to_go =
                    search.bounds.rate(&search.terrain, &search.walkers, search.held, enough, meter)?;
                if record.moves + to_go > total {
                    record.total = record.moves + to_go;
                    self.queue.push(record.total, to_go, id, meter)?;
                    continue;
                }
            }
            record.total = EXPANDED;
            self.expand(search, id, total, meter)?;
        }
        Ok(false)
    }

    #[inline]
    fn expand(&mut self, search: &mut Search, parent: u32, least: u64, meter: &mut Meter) -> Metered<()> {
        search.expand(meter)?;
        let so_far = self.records[parent as usize].moves;
        let version = if search.bounds.has_costly_part() { UNRATED } else { search.bounds.version };
        for index in 0..search.trips.len() {
            let trip = search.trips[index];
            let moves = so_far + u64::from(trip.length);
            if search.meets_goal(&trip) {
                if moves < search.longest() {
                    search.keep(
                        Plan { length: moves, trips: self.trips_to(parent, (trip.from, trip.to)) },
                        meter,
                    );
                }
                continue;
            }
            // A bound on the parent's routes is one on those through this state too.
            let total = least.max(moves + trip.to_go);
            if total >= search.longest() {
                continue;
            }
            search.pack_after(&trip, &mut self.state);
            let record = Record { moves, total, parent, trip: (trip.from, trip.to), version };
            let id = match self.store.find(&self.state) {
                Some(id) if self.records[id as usize].moves <= moves => continue,
                Some(id) => {
                    self.records[id as usize] = record;
                    id
                }
                None => {
                    meter.push(&mut self.records, record)?;
                    self.store.add(&self.state, meter)?
                }
            };
            self.queue.push(total, total - moves, id, meter)?;
        }
        Ok(())
    }

    fn trips_to(&self, mut id: u32, last: (u32, u32)) -> Vec<(u32, u32)> {
        let mut trips = Vec::with_capacity(32);
        trips.push(last);
        while id != 0 {
            trips.push(self.records[id as usize].trip);
            id = self.records[id as usize].parent;
        }
        trips.reverse();
        trips
    }
}
