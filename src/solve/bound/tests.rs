//! No bound exceeds the true remaining distance, in any state that a search can reach.

use rand::Rng;
use rustc_hash::FxHashMap;

use super::{Bounds, Nearest, OpenField, Pattern, Terrain, Tour};
use crate::budget::{Budget, Meter};
use crate::maze::{Goal, Kind, Position};
use crate::solve::graph::Corridors;
use crate::solve::pickups::{Trip, terrain};
use crate::solve::survey::{Locks, Survey};
use crate::solve::tests::levels;
use crate::support::{Shape, Square, rng};

type Truth = FxHashMap<(Vec<u32>, u64), u64>;

fn trips(terrain: &mut Terrain, walkers: &[u32], held: u64, meter: &mut Meter) -> Vec<(Trip, Vec<u32>, u64)> {
    let mut trips = Vec::new();
    for (walker, &from) in walkers.iter().enumerate() {
        terrain
            .atlas
            .trips(from, held, meter, |to, length| trips.push((walker, Trip { from, to, length, to_go: 0 })))
            .unwrap();
    }
    let after = |(walker, trip): (usize, Trip)| {
        let mut moved = walkers.to_vec();
        moved[walker] = trip.to;
        (trip, moved, held | terrain.atlas.stops[trip.to as usize].gives)
    };
    trips.into_iter().map(after).collect()
}

/// Fills `truth` by trying every order of pick-ups.
fn remaining(
    terrain: &mut Terrain,
    walkers: Vec<u32>,
    held: u64,
    truth: &mut Truth,
    meter: &mut Meter,
) -> u64 {
    let is_out = walkers.iter().any(|&stop| terrain.atlas.stops[stop as usize].is_exit);
    if is_out || (!terrain.order.is_escape && terrain.order.required & !held == 0) {
        return 0;
    }
    if let Some(&known) = truth.get(&(walkers.clone(), held)) {
        return known;
    }
    let onward = trips(terrain, &walkers, held, meter).into_iter();
    let least = onward
        .map(|(trip, walkers, held)| u64::from(trip.length) + remaining(terrain, walkers, held, truth, meter))
        .min()
        .unwrap();
    truth.insert((walkers, held), least);
    least
}

#[test]
fn no_bound_overestimates() {
    let (mut states, mut exact) = (0, [0; 3]);
    for seed in 0..400 {
        let (rng, mut budget) = (&mut rng(seed), Budget::new());
        let (meter, walkers) = (&mut Meter::new(&mut budget), [1, 1, 2, 3][seed as usize % 4]);
        let mut sketch = Shape { walkers, ..Shape::random(rng, (15, 17), 4) }.draw(rng);
        for kind in (4..10 - walkers).chain(4..4 + seed as usize % 3) {
            sketch.free_square(rng).into_iter().for_each(|square| sketch.squares[square] = Square::Key(kind));
        }
        let (maze, levels) = (sketch.maze(), levels());
        let survey = Survey::new(&maze, levels[seed as usize % levels.len()], meter).unwrap();
        let graph = Corridors::of(&survey, meter)
            .unwrap()
            .into_graph(&survey, &Locks::of(&survey).unwrap(), meter)
            .unwrap();
        let Some(mut terrain) = terrain(&survey, graph, meter).unwrap() else { continue };
        let (first, initial, mut truth) =
            (terrain.atlas.walkers.clone(), terrain.order.initial, Truth::default());
        let answer = remaining(&mut terrain, first.clone(), initial, &mut truth, meter);
        if answer == 0 {
            continue;
        }
        let nearest = Nearest::new(&terrain, meter).unwrap();
        let mut tour = Tour::new(&terrain.atlas, &terrain.order, &nearest, meter).unwrap();
        let keys = terrain.atlas.stops.iter().fold(0, |keys, stop| keys | stop.gives)
            & !initial
            & rng.random::<u64>();
        let longest = [answer, 200_000][usize::from(seed % 5 == 0)];
        let pattern = (first.len() == 1).then(|| Pattern::new(&terrain, keys, longest, meter).unwrap());
        let mut cuts = Bounds::of_cuts(&terrain);
        for ((walkers, held), &least) in &truth {
            let bounds = [
                cuts.rate(&terrain, walkers, *held, u64::MAX, meter).unwrap(),
                tour.rate(walkers, *held, least + 5, 20, meter).unwrap(),
                pattern.as_ref().map_or(0, |pattern| pattern.rate(walkers[0], *held)),
                nearest.rate(&terrain, walkers, *held),
            ];
            assert!(bounds.iter().all(|&bound| bound <= least), "seed {seed}: {bounds:?} > {least}");
            exact.iter_mut().zip(bounds).for_each(|(count, bound)| *count += usize::from(bound == least));
            states += 1;
            let onward = trips(&mut terrain, walkers, *held, meter);
            let mut rated: Vec<Trip> = onward.iter().map(|next| next.0).collect();
            cuts.rate_trips(&terrain, walkers, *held, &mut rated);
            for (trip, (_, walkers, held)) in rated.iter().zip(onward) {
                assert!(trip.to_go <= truth.get(&(walkers, held)).copied().unwrap_or(0), "seed {seed}");
            }
        }
    }
    assert!(states > 10_000 && exact.iter().all(|&count| count > 1000), "{states} {exact:?}");
}

#[test]
fn the_open_field_is_exact_without_walls_and_never_more_with_them() {
    for seed in 0..200 {
        let rng = &mut rng(seed);
        let mut sketch = Shape { goal: Goal::Collect, ..Shape::random(rng, (9, 9), 4) }.draw(rng);
        let at = |square: usize| Position::from((square / 9, square % 9));
        let key = |(index, square): (usize, &Square)| {
            if let Square::Key(kind) = *square { Some((at(index), Kind(kind as u8))) } else { None }
        };
        let keys: Vec<_> = sketch.squares.iter().enumerate().filter_map(key).collect();
        let kinds = keys.iter().fold(0, |kinds, key| kinds | key.1.bit());
        let bound = OpenField::new(keys, kinds, &[]).rate(at(sketch.starts[0]), 0);
        assert!(sketch.answer().is_none_or(|answer| bound <= answer), "seed {seed}");
        sketch
            .squares
            .iter_mut()
            .filter(|square| !matches!(square, Square::Key(_)))
            .for_each(|square| *square = Square::Floor);
        assert_eq!(sketch.answer(), Some(bound), "seed {seed}");
    }
}
