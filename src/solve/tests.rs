//! Every engine, forced onto small mazes, against the plain search.

use std::ops::ControlFlow;

use fearless_simd::Level as SimdLevel;
use rand::Rng;
use rand::seq::IndexedRandom;

use super::crude_bound::least_moves;
use super::first_route::{self, first_route};
use super::select::Engine;
use super::solver::Solver;
use super::translated::Solvable;
use crate::budget::{Budget, Meter};
use crate::support::{Rule, Shape, Sketch, Square, Style, adventure, rng};
use crate::task::{Feature, Features};
use crate::translate::{Grid, features_of, without_idle_rules};
use crate::{Goal, Outcome, Solution};

const ENGINES: [Option<Engine>; 8] = [
    None,
    Some(Engine::Bitboard),
    Some(Engine::Layered),
    Some(Engine::Corridors),
    Some(Engine::Rooms),
    Some(Engine::AllSets),
    Some(Engine::Cells),
    Some(Engine::Planner),
];

/// The best vector instructions here, AVX2 if they are better, and those that every machine has.
pub fn levels() -> Vec<SimdLevel> {
    #[cfg(target_arch = "x86_64")]
    let middle = SimdLevel::new().as_avx2().map(SimdLevel::Avx2);
    #[cfg(not(target_arch = "x86_64"))]
    let middle = None;
    [Some(SimdLevel::new()), middle, Some(SimdLevel::baseline())].into_iter().flatten().collect()
}

fn assert_engines_agree(sketch: &Sketch, seed: u64) -> Option<u64> {
    let maze = sketch.maze();
    let expected = sketch.answer();
    let levels = levels();
    let features = features_of(&maze);
    let context = || format!("seed {seed}\n{}", sketch.describe());
    for (forced, turn) in ENGINES.into_iter().zip(seed as usize..) {
        let mut solver = Solver::new(&maze);
        solver.forced = forced;
        solver.simd = levels[turn % levels.len()];
        solver.wants_route = turn % 4 != 0;
        let mut budget = Budget::new();
        let meter = &mut Meter::new(&mut budget);
        let outcome = solver.solve(meter);
        assert!(!matches!(outcome, Outcome::Stopped(_)));
        assert!(expected.is_none_or(|answer| meter.progress.bound <= answer), "{forced:?}, {}", context());
        assert_eq!(outcome.answer(), expected, "{forced:?}, {}", context());
        if let Some(route) = outcome.best().and_then(Solution::route) {
            assert_eq!(maze.replay(route).err(), None, "{forced:?}, {}", context());
        } else {
            assert!(expected.is_none() || !solver.wants_route || maze.goal() == Goal::Loot, "{}", context());
        }
        let simpler = without_idle_rules(&maze, meter).unwrap().filter(|_| forced.is_none());
        let left = simpler.as_ref().map_or(features, features_of);
        assert!(
            solver.ran.is_some_and(|engine| engine.accepts(features) || engine.accepts(left)),
            "{}",
            context()
        );
        // Counted keys may not fit in masks, and loot has other engines.
        let may_refuse = features.has(Feature::CountedKeys)
            || maze.goal() == Goal::Loot
            || (forced == Some(Engine::Bitboard) && !super::bitboard::fits(&maze))
            || (forced == Some(Engine::AllSets) && (maze.kinds().count() > 6 || maze.codes.len() > 250));
        if forced.is_some_and(|engine| engine == Engine::Planner || (engine.accepts(features) && !may_refuse))
        {
            assert_eq!(solver.ran, forced, "{}", context());
        }
    }
    if maze.goal() != Goal::Loot {
        assert_quick_results_agree(&maze, expected, context);
    }
    expected
}

/// What a stopped search falls back on.
fn assert_quick_results_agree(maze: &crate::Maze, expected: Option<u64>, context: impl Fn() -> String) {
    let mut budget = Budget::new();
    let meter = &mut Meter::new(&mut budget);
    let is_legal = |route: crate::Route| maze.replay(&route).is_ok();
    assert_eq!(super::is_solvable(maze, &mut Budget::new()), Some(expected.is_some()), "{}", context());
    assert!(expected.is_none_or(|answer| least_moves(maze, meter).unwrap() <= answer), "{}", context());
    let by_task = Solvable::of(maze, meter).unwrap().map(|solvable| solvable.first_route(meter).unwrap());
    assert_eq!(by_task.map(is_legal), expected.map(|_| true), "{}", context());
    if features_of(maze).are_within(first_route::ACCEPTS) {
        let by_flood = first_route(&Grid::new(maze), meter).unwrap();
        assert_eq!(by_flood.map(is_legal), expected.map(|_| true), "{}", context());
    }
}

#[test]
fn no_engine_accepts_a_feature_that_it_does_not_list() {
    for engine in ENGINES.into_iter().flatten().chain([Engine::Reachability]) {
        assert!(engine.accepts(Features::NONE) && !engine.accepts(Features::UNLISTED), "{engine:?}");
    }
    for accepted in [Features::HARMLESS, Features::MONOTONE, first_route::ACCEPTS] {
        assert!(!Features::UNLISTED.are_within(accepted));
    }
}

#[test]
fn one_walker_in_mazes_where_keys_matter() {
    let mut mattered = 0;
    let mut impossible = 0;
    let count = 2000;
    for seed in 0..count {
        let rng = &mut rng(seed);
        let size = (rng.random_range(1..16), rng.random_range(3..16));
        let kinds = rng.random_range(1..7);
        let mut sketch = Shape::random(rng, size, kinds).draw(rng);
        sketch.held.extend((seed % 7 == 0).then_some(0));
        let answer = assert_engines_agree(&sketch, seed);
        impossible += u64::from(answer.is_none());
        sketch.held = (0..kinds).collect();
        mattered += u64::from(sketch.answer() != answer);
    }
    assert!(
        mattered > count / 2 && impossible > count / 20 && impossible < count / 3,
        "{mattered} {impossible}"
    );
}

#[test]
fn sides_around_the_width_of_a_word() {
    for seed in 0..300 {
        let rng = &mut rng(seed);
        let long = [63, 64, 65, 128, 129][seed as usize % 5];
        let size =
            [(rng.random_range(1..10), long), (long, rng.random_range(1..10)), (long.min(65), long.min(65))]
                [seed as usize % 3];
        let mut sketch = Shape::random(rng, size, 3).draw(rng);
        assert_engines_agree(&sketch, seed);
        sketch.make_loot(3, rng);
        sketch.starts.clear();
        assert_engines_agree(&sketch, seed);
    }
}

#[test]
fn boards_of_several_strips() {
    for seed in 0..60 {
        let rng = &mut rng(seed);
        let size = (rng.random_range(9..90), rng.random_range(65..140));
        let goal = [Goal::Collect, Goal::Escape][seed as usize % 2];
        let style = [Style::Open, Style::Open, Style::Rooms(30)][seed as usize % 3];
        assert_engines_agree(
            &Shape { extra_keys: 4, ..Shape::new(size.0, size.1, style, 3, goal) }.draw(rng),
            seed,
        );
    }
}

#[test]
fn many_copies_of_each_key_in_a_maze_too_wide_for_one_word() {
    for seed in 0..200 {
        let rng = &mut rng(seed);
        let size = (rng.random_range(1..6), 70);
        assert_engines_agree(
            &Shape { extra_keys: 25, extra_doors: 25, ..Shape::random(rng, size, 3) }.draw(rng),
            seed,
        );
    }
}

#[test]
fn long_ways_across_large_rooms() {
    for seed in 0..12 {
        let rng = &mut rng(seed);
        let style = [Style::Open, Style::Open, Style::Rooms(90)][seed as usize % 3];
        let mut sketch = Shape::new(150, 220, style, 1, Goal::Collect).draw(rng);
        for kind in [1, 2].into_iter().chain([1, 2]) {
            sketch.free_square(rng).into_iter().for_each(|square| sketch.squares[square] = Square::Key(kind));
        }
        assert_engines_agree(&sketch, seed);
    }
}

#[test]
fn a_huge_maze_has_a_route_before_its_search_begins() {
    let maze = crate::parse(format!(
        "@{0}a\n{1}1A{0}",
        ".".repeat(2100),
        format!("..{}\n", ".".repeat(2100)).repeat(2100)
    ))
    .unwrap();
    let stops_with_a_route = |progress: &crate::Progress| {
        progress.best.map_or(ControlFlow::Continue(()), |_| ControlFlow::Break(()))
    };
    for mut budget in [Budget::new().observer(stops_with_a_route), Budget::new()] {
        let outcome = super::solve_within(&maze, &mut budget);
        let route = outcome.best().and_then(Solution::route).unwrap();
        assert_eq!((maze.replay(route).err(), route.moves()), (None, 2101));
    }
}

#[test]
fn walkers_who_share_a_region_or_wait_for_each_other() {
    for seed in 0..500 {
        let rng = &mut rng(seed);
        let walkers = rng.random_range(2..4);
        let size = (rng.random_range(3..11 - walkers), rng.random_range(3..11 - walkers));
        let mut sketch = Shape { walkers, ..Shape::random(rng, size, 4) }.draw(rng);
        for _ in 0..seed % 4 {
            sketch.free_square(rng).into_iter().for_each(|square| sketch.squares[square] = Square::Wall);
        }
        assert_engines_agree(&sketch, seed);
    }
}

#[test]
fn enough_keys_for_the_stronger_bounds_to_act() {
    for seed in 0..40 {
        let rng = &mut rng(seed);
        let shape = Shape { loops: 12, goal: Goal::Collect, ..Shape::random(rng, (15, 15), 4) };
        let mut sketch = shape.draw(rng);
        for kind in (4..11).chain(4..4 + seed as usize % 5) {
            sketch.free_square(rng).into_iter().for_each(|square| sketch.squares[square] = Square::Key(kind));
        }
        assert_engines_agree(&sketch, seed);
    }
}

#[test]
fn all_kinds_in_a_chain() {
    for seed in 0..20 {
        let rng = &mut rng(seed);
        let mut sketch = Shape::new(1, 200, Style::Open, 0, Goal::Escape).draw(rng);
        sketch.squares = vec![Square::Floor; 200];
        sketch.starts = vec![100];
        let kinds = [26, 64][seed as usize % 2];
        for kind in 0..kinds {
            let outward = |step: usize| if kind % 2 == 0 { 100 + step } else { 100 - step };
            sketch.squares[outward(kind + 1)] =
                if kind == 0 { Square::Floor } else { Square::Door { kind: kind - 1, needs: 1, id: kind } };
            sketch.squares[outward(kind + 2)] = Square::Key(kind);
        }
        sketch.squares[0] = Square::Exit;
        sketch.goal = [Goal::Escape, Goal::Collect][rng.random_range(0..2)];
        assert!(assert_engines_agree(&sketch, seed).is_some());
    }
}

#[test]
fn doors_that_need_every_key() {
    for seed in 0..300 {
        let rng = &mut rng(seed);
        let mut sketch =
            Shape { goal: Goal::Escape, extra_keys: 3, ..Shape::random(rng, (7, 9), 3) }.draw(rng);
        let squares = sketch.squares.clone();
        for square in &mut sketch.squares {
            if let Square::Door { kind, needs, .. } = square {
                *needs = squares.iter().filter(|&&other| other == Square::Key(*kind)).count().max(1) as u32;
            }
        }
        assert_engines_agree(&sketch, seed);
        assert!(!is_translated(engine_chosen(&sketch)), "seed {seed}");
    }
}

pub fn is_translated(engine: Engine) -> bool {
    matches!(engine, Engine::Cells | Engine::Planner)
}

fn engine_chosen(sketch: &Sketch) -> Engine {
    let maze = sketch.maze();
    let mut solver = Solver::new(&maze);
    solver.solve(&mut Meter::new(&mut Budget::new()));
    solver.ran.unwrap()
}

#[test]
fn locked_exits_compound_locks_shared_cells_and_edges_stay_on_the_tuned_engines() {
    let mut tuned = 0;
    for seed in 0..4000 {
        let rng = &mut rng(seed);
        let walkers = 1 + usize::from(seed % 6 == 1);
        let size = (rng.random_range(1..14 / walkers), rng.random_range(3..14 / walkers));
        let kinds = rng.random_range(1..5);
        let mut sketch = Shape { walkers, extra_keys: 0, ..Shape::random(rng, size, kinds) }.draw(rng);
        sketch.held.extend((seed % 7 == 0).then_some(0));
        for _ in 0..rng.random_range(1..5) {
            sketch.add_rule(*Rule::HARMLESS.choose(rng).unwrap(), kinds, rng);
        }
        assert_engines_agree(&sketch, seed);
        let engine = engine_chosen(&sketch);
        assert!(
            !is_translated(engine) || features_of(&sketch.maze()).has(Feature::CountedKeys),
            "seed {seed}"
        );
        tuned += usize::from(!is_translated(engine) && engine != Engine::Reachability);
        if seed % 5 == 0 {
            sketch.make_loot(2, rng);
            sketch.starts.truncate(seed as usize % 2);
            assert_engines_agree(&sketch, seed);
        }
    }
    assert!(tuned > 2500, "{tuned}");
}

#[test]
fn all_rules_together() {
    for seed in 0..4000 {
        let rng = &mut rng(seed);
        let size = (rng.random_range(1..6), rng.random_range(3..7));
        let walkers = 1 + usize::from(seed % 4 == 1);
        let mut sketch = Shape { walkers, ..Shape::random(rng, size, 2) }.draw(rng);
        if seed % 3 != 0 {
            sketch.add_level_rules(2, rng);
        }
        if seed % 8 == 0 {
            sketch.make_loot(2, rng);
        }
        for _ in 0..rng.random_range(1..5) {
            sketch.add_rule(*Rule::ALL.choose(rng).unwrap(), 2, rng);
        }
        assert_engines_agree(&sketch, seed);
    }
}

#[test]
fn the_rules_of_levels() {
    for seed in 0..3000 {
        let rng = &mut rng(seed);
        let size = (rng.random_range(1..7), rng.random_range(3..8));
        let walkers = 1 + usize::from(seed % 8 == 1);
        let mut sketch = Shape { walkers, ..Shape::random(rng, size, 2) }.draw(rng);
        sketch.add_level_rules(2, rng);
        if seed % 4 == 0 {
            sketch.make_loot(3, rng);
            sketch.starts.truncate(seed as usize % 8);
        }
        assert_engines_agree(&sketch, seed);
    }
}

#[test]
fn one_kind_of_key_that_every_door_uses_up() {
    for seed in 0..600 {
        let rng = &mut rng(seed);
        let mut sketch =
            Shape { goal: Goal::Escape, extra_keys: 2, extra_doors: 2, ..Shape::random(rng, (7, 9), 4) }
                .draw(rng);
        sketch.add_level_rules(1, rng);
        for square in &mut sketch.squares {
            if let Square::Key(kind) | Square::Door { kind, .. } = square {
                *kind = 0;
            }
        }
        sketch.spent = vec![0];
        assert_engines_agree(&sketch, seed);
    }
}

#[test]
fn rooms_in_a_row_with_few_spare_keys() {
    let mut solvable = 0;
    for seed in 0..1500 {
        let rng = &mut rng(seed);
        let rooms = rng.random_range(2..6);
        let width = 4 * rooms + 1;
        let mut sketch =
            Sketch::blank(3, width, [Goal::Escape, Goal::Escape, Goal::Collect][seed as usize % 3]);
        sketch.starts = vec![width];
        sketch.spent = vec![0];
        for column in (1..=rooms).map(|room| 4 * room - 1) {
            for row in 0..3 {
                sketch.squares[row * width + column] = Square::Wall;
            }
            // Now and then a door is wide, there is a second one, or it takes two keys.
            let row = rng.random_range(0..3);
            let needs = 1 + u32::from(rng.random_bool(0.1));
            sketch.squares[row * width + column] = Square::Door { kind: 0, needs, id: column };
            if rng.random_bool(0.2) {
                let id = column + rng.random_range(0..2);
                sketch.squares[(row + 1) % 3 * width + column] = Square::Door { kind: 0, needs, id };
            }
            for _ in 0..needs + u32::from(rng.random_bool(0.15)) {
                sketch.squares[rng.random_range(0..3) * width + column - rng.random_range(1..3)] =
                    Square::Key(0);
            }
        }
        sketch.squares[width - 1] = if sketch.goal == Goal::Escape { Square::Exit } else { Square::Key(1) };
        if seed % 4 == 0 {
            sketch.add_rule(*Rule::HARMLESS.choose(rng).unwrap(), 2, rng);
        }
        solvable += usize::from(assert_engines_agree(&sketch, seed).is_some());
    }
    assert!(solvable > 500, "{solvable}");
}

#[test]
fn stairs_never_need_the_planner() {
    let mut with_stairs = 0;
    let mut mattered = 0;
    for seed in 0..4000 {
        let rng = &mut rng(seed);
        let walkers = 1 + usize::from(seed % 6 == 1);
        let size = (rng.random_range(1..16 / walkers), rng.random_range(3..16 / walkers));
        let kinds = rng.random_range(1..5);
        let mut sketch = Shape { walkers, ..Shape::random(rng, size, kinds) }.draw(rng);
        if seed % 3 == 0 {
            sketch.add_rule(*Rule::HARMLESS.choose(rng).unwrap(), kinds, rng);
        }
        if seed % 10 == 0 {
            sketch.make_loot(2, rng);
        }
        let without = sketch.answer();
        for _ in 0..rng.random_range(1..3) {
            sketch.add_rule(Rule::Stairs, kinds, rng);
        }
        let answer = assert_engines_agree(&sketch, seed);
        let features = features_of(&sketch.maze());
        if features.has(Feature::Stairs) && !features.has(Feature::CountedKeys) && sketch.goal != Goal::Loot {
            assert_ne!(engine_chosen(&sketch), Engine::Planner, "seed {seed}");
            with_stairs += 1;
            mattered += usize::from(answer != without);
        }
    }
    assert!(with_stairs > 1000 && mattered > 500, "{with_stairs} {mattered}");
}

#[test]
fn a_stopped_search_brackets_the_answer() {
    let mut stops = 0;
    for seed in 0..12 {
        let rng = &mut rng(seed);
        let mut sketch =
            Shape { loops: 30, ..Shape::new(61, 61, Style::Corridors, 4, Goal::Collect) }.draw(rng);
        for kind in (4..19).chain(4..19) {
            sketch.free_square(rng).into_iter().for_each(|square| sketch.squares[square] = Square::Key(kind));
        }
        let maze = sketch.maze();
        let answer = super::solve(&maze).answer().unwrap();
        for mut budget in
            [Budget::new().observer(|_| ControlFlow::Break(())), Budget::new().memory(40_000 << (seed % 4))]
        {
            let outcome = super::solve_within(&maze, &mut budget);
            let best = outcome.best().and_then(Solution::route).expect("a solvable maze gets a route");
            assert!(maze.replay(best).is_ok() && best.moves() >= answer);
            match &outcome {
                Outcome::Stopped(stopped) => assert!(stopped.bound() <= answer),
                _ => assert_eq!(outcome.answer(), Some(answer)),
            }
            stops += usize::from(outcome.answer().is_none());
        }
    }
    assert!(stops >= 6, "{stops}");
}

/// A field of 40 x 40 with a teleporter, and a door before the exit that needs `needs` of 70 keys.
fn chips(seed: u64, needs: u32) -> crate::Maze {
    let rng = &mut rng(seed);
    let chip = crate::Kind(0);
    let mut builder = crate::MazeBuilder::new(40, 40);
    for row in 2..37 {
        for half in [0, 20] {
            builder.set((row, half + rng.random_range(0..20)), crate::Cell::Key(chip));
        }
    }
    builder.set((0, 9), crate::Cell::Teleporter((38, 1).into())).start((0, 0));
    builder.add_locked_exit((39, 39), crate::Lock::keys(chip, needs), true).build().unwrap()
}

#[test]
fn under_any_rules_a_stopped_search_has_a_route_and_a_bound() {
    let mut stops = 0;
    for seed in 0..4 {
        let maze = chips(seed, 20);
        let answer = super::solve(&maze).answer().unwrap();
        let is_known_solvable = |progress: &crate::Progress| progress.best.is_some();
        let mut budget = Budget::new().observer(|progress| {
            if is_known_solvable(progress) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        let outcome = super::solve_within(&maze, &mut budget);
        let best = outcome.best().and_then(Solution::route).expect("a solvable maze gets a route");
        assert!(maze.replay(best).is_ok() && best.moves() >= answer, "seed {seed}");
        if let Outcome::Stopped(stopped) = &outcome {
            assert!((1..=answer).contains(&stopped.bound()), "seed {seed}");
            stops += 1;
        }
    }
    assert!(stops >= 2, "{stops}");
}

#[test]
fn pruned_waves_find_the_best_route_across_a_field() {
    let mut direct = 0;
    for seed in 0..24 {
        let rng = &mut rng(seed);
        let goal = [Goal::Collect, Goal::Escape][seed as usize % 2];
        let sketch = Shape::new(90, 400, Style::Open, 4, goal).draw(rng);
        let maze = sketch.maze();
        let mut solver = Solver::new(&maze);
        solver.forced = (seed % 3 == 0).then_some(Engine::Layered);
        let outcome = solver.solve(&mut Meter::new(&mut Budget::new()));
        assert_eq!(outcome.answer(), sketch.answer(), "seed {seed}");
        assert!(outcome.best().and_then(Solution::route).is_none_or(|route| maze.replay(route).is_ok()));
        direct += usize::from(solver.forced.is_none() && solver.ran == Some(Engine::Layered));
    }
    assert!(direct >= 2, "{direct}");
}

#[test]
fn small_adventures() {
    for seed in 0..800 {
        assert_engines_agree(&adventure(&mut rng(seed), 2..=3, 2..=4), seed);
    }
}
