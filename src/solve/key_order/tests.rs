//! No bound exceeds the true remaining distance, in any state that a search can reach; and each method gives the true answer.

use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rustc_hash::FxHashMap;

use super::branches::Branches;
use super::decomposition::Trip;
use super::depth_first;
use super::graph::Corridors;
use super::heuristics::{HeldKarpBound, Heuristics, OpenDistances};
use super::instance::Instance;
use super::patterns::Refinement;
use crate::budget::{Budget, Meter};
use crate::maze::{Goal, Maze, bits};
use crate::search::{Bounds, Successor};
use crate::solve::key_masks::KeyMasks;
use crate::solve::planes::Planes;
use crate::solve::tests::levels;
use crate::support::{Rule, Shape, Sketch, Square, Style, rng};
use crate::translate::features_of;

type Truth = FxHashMap<(Vec<u32>, u64), u64>;

fn trips(
    instance: &mut Instance,
    walkers: &[u32],
    held: u64,
    meter: &mut Meter,
) -> Vec<(Successor<Trip>, Vec<u32>, u64)> {
    let mut trips = Vec::new();
    for (walker, &from) in walkers.iter().enumerate() {
        instance
            .decomposition
            .trips(from, held, meter, |to, _, cost| {
                trips.push((
                    walker,
                    Successor { action: Trip { from, to }, cost, estimate: 0, is_goal: false },
                ))
            })
            .unwrap();
    }
    let after = |(walker, trip): (usize, Successor<Trip>)| {
        let mut moved = walkers.to_vec();
        moved[walker] = trip.action.to;
        (trip, moved, held | instance.decomposition.waypoints[trip.action.to as usize].gives)
    };
    trips.into_iter().map(after).collect()
}

/// Fills `truth` by trying every order of pick-ups.
fn remaining(
    instance: &mut Instance,
    walkers: Vec<u32>,
    held: u64,
    truth: &mut Truth,
    meter: &mut Meter,
) -> u64 {
    let is_out = walkers.iter().any(|&waypoint| instance.decomposition.waypoints[waypoint as usize].is_exit);
    if is_out || (!instance.landmarks.is_escape && instance.landmarks.required & !held == 0) {
        return 0;
    }
    if let Some(&known) = truth.get(&(walkers.clone(), held)) {
        return known;
    }
    let onward = trips(instance, &walkers, held, meter).into_iter();
    let least = onward
        .map(|(trip, walkers, held)| u64::from(trip.cost) + remaining(instance, walkers, held, truth, meter))
        .min()
        .unwrap();
    truth.insert((walkers, held), least);
    least
}

/// With some more keys, some of them copies, and now and then a rule.
fn maze(seed: u64, walkers: usize, kinds: usize) -> Maze {
    let rng = &mut rng(seed);
    let mut sketch = Shape { walkers, ..Shape::random(rng, (15, 17), kinds) }.draw(rng);
    for kind in (kinds..10 - walkers).chain(4..4 + seed as usize % 3) {
        sketch.free_square(rng).into_iter().for_each(|square| sketch.squares[square] = Square::Key(kind));
    }
    if seed.is_multiple_of(3) {
        sketch.add_rule(*Rule::HARMLESS.choose(rng).unwrap(), 4, rng);
    }
    sketch.maze()
}

/// With its answer and the truth about each state; `None` unless the answer is above 0.
fn solved<'a>(maze: &'a Maze, seed: u64, meter: &mut Meter) -> Option<(Instance<'a>, u64, Truth)> {
    let levels = levels();
    let planes = Planes::new(maze, levels[seed as usize / 4 % levels.len()], meter).unwrap();
    let masks = KeyMasks::of(&planes, features_of(maze))?;
    let graph = Corridors::of(&planes, meter).unwrap().into_graph(&planes, &masks, meter).unwrap();
    let mut instance = Instance::new(&planes, features_of(maze), graph, meter).unwrap()?;
    let mut truth = Truth::default();
    let first = instance.decomposition.walkers.clone();
    let initial = instance.landmarks.initial;
    let answer = remaining(&mut instance, first, initial, &mut truth, meter);
    (answer > 0).then_some((instance, answer, truth))
}

#[test]
fn no_bound_overestimates() {
    let mut states = 0;
    let mut exact = [0; 2];
    for seed in 0..400 {
        let maze = maze(seed, [1, 1, 2, 3][seed as usize % 4], 4);
        let mut budget = Budget::new();
        let meter = &mut Meter::new(&mut budget);
        let Some((mut instance, _, truth)) = solved(&maze, seed, meter) else { continue };
        let open = OpenDistances::new(&instance, meter).unwrap();
        let tour = HeldKarpBound::new(&instance, &open, 4, meter).unwrap().unwrap();
        let mut cuts = Heuristics::default();
        cuts.add_cuts(&instance, meter).unwrap();
        for ((walkers, held), &least) in &truth {
            let bounds = [
                cuts.estimate(&instance, walkers, *held, u64::MAX, meter).unwrap(),
                tour.estimate(walkers, *held, least + 5, 20, meter).unwrap(),
            ];
            assert!(bounds.iter().all(|&bound| bound <= least), "seed {seed}: {bounds:?} > {least}");
            exact.iter_mut().zip(bounds).for_each(|(count, bound)| *count += usize::from(bound == least));
            states += 1;
            let onward = trips(&mut instance, walkers, *held, meter);
            let mut estimated: Vec<Successor<Trip>> = onward.iter().map(|next| next.0).collect();
            cuts.estimate_trips(&instance, walkers, *held, &mut estimated, meter).unwrap();
            for (trip, (_, walkers, held)) in estimated.iter().zip(onward) {
                assert!(trip.estimate <= truth.get(&(walkers, held)).copied().unwrap_or(0), "seed {seed}");
            }
        }
    }
    assert!(states > 10_000 && exact.iter().all(|&count| count > 1000), "{states} {exact:?}");
}

#[test]
fn a_best_trip_is_always_among_those_that_pass_no_ready_branch() {
    let mut left_out = 0;
    for seed in 0..3000 {
        let rng = &mut rng(seed);
        let goal = if seed % 3 == 0 { Goal::Escape } else { Goal::Collect };
        let shape = Shape { loops: seed as usize % 2, ..Shape::new(13, 15, Style::Corridors, 1, goal) };
        let mut sketch = Shape { walkers: [1, 1, 1, 1, 2][seed as usize % 5], ..shape }.draw(rng);
        // Keys lie at the ends of branches, and some doors just before other keys.
        let is_open = |sketch: &Sketch, square: usize| {
            sketch.squares.get(square).is_some_and(|&near| near != Square::Wall)
        };
        let ways = |sketch: &Sketch, square: usize| -> Vec<usize> {
            let sides = [square.wrapping_sub(15), square.wrapping_sub(1), square + 1, square + 15];
            sides.into_iter().filter(|&side| is_open(sketch, side)).collect()
        };
        let is_free = |sketch: &Sketch, square: usize| {
            sketch.squares[square] == Square::Floor && !sketch.starts.contains(&square)
        };
        let mut ends: Vec<usize> = (0..13 * 15)
            .filter(|&square| is_free(&sketch, square) && ways(&sketch, square).len() == 1)
            .collect();
        ends.shuffle(rng);
        for (kind, &end) in (1..9).zip(&ends) {
            sketch.squares[end] = Square::Key(if rng.random_ratio(1, 12) { kind - 1 } else { kind });
            let before = ways(&sketch, end)[0];
            if is_free(&sketch, before) && rng.random_bool(0.6) {
                sketch.squares[before] =
                    Square::Door { kind: rng.random_range(0..kind), needs: 1, id: before };
            }
        }
        if seed.is_multiple_of(7) {
            sketch.add_rule(*Rule::HARMLESS.choose(rng).unwrap(), 4, rng);
        }
        let maze = sketch.maze();
        let mut budget = Budget::new();
        let meter = &mut Meter::new(&mut budget);
        let Some((mut instance, _, truth)) = solved(&maze, seed, meter) else { continue };
        let components = instance.decomposition.components.iter();
        let branches: Vec<_> =
            components.map(|part| Branches::new(&instance, part, meter).unwrap()).collect();
        for ((walkers, held), &least) in &truth {
            let mut best = u64::MAX;
            for (trip, walkers, after) in trips(&mut instance, walkers, *held, meter) {
                let Trip { from, to } = trip.action;
                let of_walker = &branches[instance.decomposition.waypoints[from as usize].component as usize];
                if of_walker.as_ref().is_none_or(|branches| branches.worth_trying(from, *held)(to)) {
                    best = best.min(u64::from(trip.cost) + truth.get(&(walkers, after)).unwrap_or(&0));
                } else {
                    left_out += 1;
                }
            }
            assert_eq!(best, least, "seed {seed}");
        }
    }
    assert!(left_out > 1000, "{left_out}");
}

/// By state, the fewest moves in which it is reached.
fn elapsed(instance: &mut Instance, truth: &Truth, meter: &mut Meter) -> Truth {
    let mut times =
        Truth::from_iter([((instance.decomposition.walkers.clone(), instance.landmarks.initial), 0)]);
    let mut states: Vec<_> = truth.keys().collect();
    states.sort_by_key(|state| state.1.count_ones());
    for state in states {
        for (trip, walkers, held) in trips(instance, &state.0, state.1, meter) {
            let time = times[state] + u64::from(trip.cost);
            times.entry((walkers, held)).and_modify(|known| *known = time.min(*known)).or_insert(time);
        }
    }
    times
}

#[test]
fn no_pattern_overestimates_on_a_route_below_the_limit() {
    let mut states = 0;
    let mut exact = 0;
    let mut pruned = 0;
    for seed in 0..600 {
        let maze = maze(seed, 1, 4 + seed as usize % 5);
        let rng = &mut rng(seed);
        let mut budget = Budget::new();
        let meter = &mut Meter::new(&mut budget);
        let Some((mut instance, answer, truth)) = solved(&maze, seed, meter) else { continue };
        let times = elapsed(&mut instance, &truth, meter);
        let limit = answer + [1, 3, 20, 1000][seed as usize % 4];
        // The larger length makes for units of four moves.
        let mut patterns =
            Refinement::new(&instance, Some(if seed % 5 == 0 { 200_000 } else { limit }), meter).unwrap();
        let mut order: Vec<usize> = bits(instance.keys()).collect();
        let mut keys: u64 = 0;
        let mut plans = Bounds::begin(meter);
        plans.offer(limit, Vec::new, meter);
        order.shuffle(rng);
        for more in [&[][..]].into_iter().chain(order.chunks(rng.random_range(1..4))) {
            keys = more.iter().fold(keys, |keys, bit| keys | 1 << bit);
            patterns.enlarge(&instance, keys, &mut plans, meter).unwrap();
            assert!(plans.lower() <= answer, "seed {seed}");
            for (state, &least) in &truth {
                let estimate = patterns.estimate(state.0[0], state.1);
                let is_of_use = times[state] + least < limit;
                assert!(estimate <= least || !is_of_use, "seed {seed}: {estimate} > {least}");
                states += usize::from(is_of_use);
                exact += usize::from(estimate == least);
                pruned += usize::from(estimate == u64::MAX);
            }
        }
        assert!(seed % 5 == 0 || plans.lower() == answer, "seed {seed}");
    }
    assert!(states > 10_000 && exact > 1000 && pruned > 1000, "{states} {exact} {pruned}");
}

/// The plan must be proven, and its route must be as long as the answer.
fn assert_proven(
    instance: &mut Instance,
    best: &Bounds<Vec<Trip>>,
    answer: u64,
    seed: u64,
    meter: &mut Meter,
) {
    assert_eq!((best.upper(), best.lower()), (answer, answer), "seed {seed}");
    let route = instance.write_route(best.best().unwrap(), meter).unwrap();
    assert_eq!((instance.maze.replay(&route).err(), route.moves()), (None, answer), "seed {seed}");
}

#[test]
fn patterns_alone_find_and_prove_the_answer() {
    let mut with_beams = 0;
    for seed in 0..150 {
        let rng = &mut rng(seed);
        let mut budget = Budget::new();
        let mut sketch = Shape { loops: 14, ..Shape::random(rng, (19, 19), 5) }.draw(rng);
        for kind in (5..12).chain(0..seed as usize % 4) {
            sketch.free_square(rng).into_iter().for_each(|square| sketch.squares[square] = Square::Key(kind));
        }
        let maze = sketch.maze();
        let meter = &mut Meter::new(&mut budget);
        let Some((mut instance, answer, _)) = solved(&maze, seed, meter) else { continue };
        let mut patterns = Refinement::new(&instance, None, meter).unwrap();
        let mut best = Bounds::begin(meter);
        while !patterns.is_final() {
            patterns.step(&instance, &mut best, meter).unwrap();
        }
        assert_proven(&mut instance, &best, answer, seed, meter);
        with_beams += usize::from(!instance.has_few_key_sets());
    }
    assert!(with_beams > 20, "{with_beams}");
}

#[test]
fn the_depth_first_search_finds_and_proves_the_answer() {
    let mut searched = 0;
    for seed in 0..200 {
        let rng = &mut rng(seed);
        let mut budget = Budget::new();
        let style = [Style::Open, Style::Corridors][seed as usize % 2];
        let mut sketch = Shape { loops: 20, ..Shape::new(13, 21, style, 0, Goal::Collect) }.draw(rng);
        for kind in 0..1 + seed as usize % 11 {
            sketch.free_square(rng).into_iter().for_each(|square| sketch.squares[square] = Square::Key(kind));
        }
        let maze = sketch.maze();
        let meter = &mut Meter::new(&mut budget);
        let Some((mut instance, answer, _)) =
            solved(&maze, seed, meter).filter(|(instance, ..)| depth_first::suits(instance))
        else {
            continue;
        };
        let mut best = Bounds::begin(meter);

        depth_first::search(&instance, &mut best, 1 << 40, meter).unwrap();
        assert_proven(&mut instance, &best, answer, seed, meter);
        searched += 1;
    }
    assert!(searched > 100, "{searched}");
}

#[test]
fn routes_too_long_for_sixteen_bits_are_exact() {
    // A long ring, with most keys on one side and most doors on the other.
    for seed in 0..6 {
        let rng = &mut rng(seed);
        let width = 60_000;
        let mut sketch = Shape::new(3, 5, Style::Open, 0, Goal::Collect).draw(rng);
        sketch.width = width;
        sketch.squares = vec![Square::Floor; 3 * width];
        sketch.starts = vec![0];
        sketch.squares[width + 1..2 * width - 1].fill(Square::Wall);
        let kinds = [4, 9][seed as usize % 2];
        for kind in 0..kinds {
            sketch.squares[1 + kind * 6000 + rng.random_range(0..6000)] = Square::Key(kind);
            sketch.squares[2 * width + 1 + kind * 6000] = Square::Door { kind, needs: 1, id: kind };
        }
        sketch.squares[2 * width + 5000] = Square::Key(kinds);
        sketch.squares[2 * width + 2000] = Square::Key(kinds + 1);
        sketch.squares[width - 2] = Square::Door { kind: kinds + 1, needs: 1, id: kinds };
        sketch.squares[width - 1] = Square::Key(kinds + 2);
        let maze = sketch.maze();
        let mut budget = Budget::new();
        let (_, answer, _) = solved(&maze, seed, &mut Meter::new(&mut budget)).unwrap();
        let outcome = crate::solve(&maze);
        assert_eq!(outcome.answer(), Some(answer), "seed {seed}");
        assert!(maze.replay(outcome.best().unwrap().route().unwrap()).is_ok(), "seed {seed}");
        assert!(answer > 60_000, "seed {seed}: {answer}");
    }
}
