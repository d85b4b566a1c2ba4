//! Beam search: after each number of pick-ups, only the most promising states go on. It proves nothing.

use super::{Plan, Search};
use crate::budget::{Meter, Metered};
use crate::solve::store::Store;

#[derive(Clone, Copy)]
struct Step {
    moves: u64,
    total: u64,
    /// Its state in the store of its depth, and its parent among the steps kept at the depth before.
    state: u32,
    parent: u32,
    trip: (u32, u32),
}

/// Looks for a route shorter than the best, keeping `width` states at each depth.
pub fn improve(search: &mut Search, first: &[u64], width: usize, meter: &mut Meter) -> Metered<()> {
    let (mut store, mut state, states) = (Store::new(first.len()), first.to_vec(), meter.progress.states);
    store.add(first, meter)?;
    let mut kept = vec![vec![Step { moves: 0, total: 0, state: 0, parent: 0, trip: (0, 0) }]];
    let mut last_size = 0;
    while let Some(steps) = kept.last().filter(|steps| !steps.is_empty()) {
        let before = meter.progress.memory;
        let (mut next_store, mut next) = (Store::new(first.len()), Vec::<Step>::new());
        for (step, parent) in steps.iter().zip(0..) {
            search.load(store.get(step.state));
            search.expand(meter)?;
            for index in 0..search.trips.len() {
                let trip = search.trips[index];
                let moves = step.moves + u64::from(trip.length);
                let new = Step {
                    moves,
                    total: moves + trip.to_go,
                    state: next.len() as u32,
                    parent,
                    trip: (trip.from, trip.to),
                };
                if search.meets_goal(&trip) && moves < search.longest() {
                    search.keep(Plan { length: moves, trips: trips_to(&kept, new) }, meter);
                }
                if new.total >= search.longest() {
                    continue;
                }
                search.pack_after(&trip, &mut state);
                match next_store.find(&state) {
                    Some(id) if next[id as usize].moves > moves => {
                        next[id as usize] = Step { state: id, ..new }
                    }
                    Some(_) => {}
                    None => {
                        next_store.add(&state, meter)?;
                        meter.push(&mut next, new)?;
                    }
                }
            }
        }
        if search.bounds.has_costly_part() && next.len() > width {
            narrow(&mut next, 4 * width);
            for step in &mut next {
                search.load(next_store.get(step.state));
                let enough = search.longest() - step.moves.min(search.longest());
                step.total = step.moves
                    + search.bounds.rate(&search.terrain, &search.walkers, search.held, enough, meter)?;
            }
        }
        narrow(&mut next, width);
        let size = meter.progress.memory.saturating_sub(before + size_of_val(next.as_slice()));
        meter.release(std::mem::replace(&mut last_size, size));
        meter.progress.states = states;
        store = next_store;
        kept.push(next);
    }
    Ok(())
}

fn narrow(steps: &mut Vec<Step>, width: usize) {
    if steps.len() > width {
        steps.select_nth_unstable_by_key(width, |step| (step.total, step.moves));
        steps.truncate(width);
    }
    steps.shrink_to_fit();
}

fn trips_to(kept: &[Vec<Step>], mut step: Step) -> Vec<(u32, u32)> {
    let mut trips = Vec::new();
    for steps in kept.iter().rev() {
        trips.push(step.trip);
        step = steps[step.parent as usize];
    }
    trips.reverse();
    trips
}
