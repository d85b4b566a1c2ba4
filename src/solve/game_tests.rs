//! What makes game-like levels quick: rules that are taken out, the planner's database, and tours of very many keys.

use rand::Rng;
use rand::seq::IndexedRandom;

use super::select::Engine;
use super::solver::Solver;
use super::tests::is_translated;
use crate::Solution;
use crate::budget::{Budget, Meter};
use crate::support::{Rule, Shape, Square, adventure, all_needed, rng};
use crate::translate::{features_of, without_idle_rules};

#[test]
fn a_rule_that_cannot_matter_leaves_the_maze_to_a_tuned_engine() {
    use crate::{Cell, Direction, Kind, Lock, MazeBuilder, SwitchMode};
    let unused = Kind(40);
    // The bottom row is walled off.
    let rules: [&dyn Fn(&mut MazeBuilder) -> &mut MazeBuilder; 9] = [
        &|maze| maze.set((2, 0), Cell::Teleporter((0, 0).into())),
        &|maze| maze.set((2, 0), Cell::OneWay(Direction::Left)),
        &|maze| maze.add_switch((2, 0), Kind(1), SwitchMode::Toggle),
        &|maze| maze.add_switch((0, 0), unused, SwitchMode::Toggle),
        &|maze| maze.add_switch((0, 0), Kind(1), SwitchMode::Off),
        &|maze| maze.add_door(Lock::while_off(unused), [(0, 1)]),
        &|maze| maze.add_key((0, 1), Kind(0), &[unused]),
        &|maze| maze.spend(Kind(1)).door(Kind(1), 1, [(2, 0)]),
        &|maze| maze.set((1, 0), Cell::Teleporter((0, 1).into())).add_door(Lock::keys(unused, 1), [(1, 0)]),
    ];
    for (index, rule) in rules.iter().enumerate() {
        let mut builder = MazeBuilder::new(3, 28);
        for column in 0..28 {
            builder.set((1, column), Cell::Wall);
        }
        for kind in 0..12 {
            builder
                .set((0, 2 + 2 * kind), Cell::Key(Kind(kind as u8)))
                .set((0, 3 + 2 * kind), Cell::Door(Kind(kind as u8)));
        }
        let maze = rule(builder.start((0, 0)).set((0, 27), Cell::Exit)).build().unwrap();
        let mut solver = Solver::new(&maze);
        let outcome = solver.solve(&mut Meter::new(&mut Budget::new()));
        assert!(!Engine::Corridors.accepts(features_of(&maze)), "rule {index}");
        assert_eq!((outcome.answer(), is_translated(solver.ran.unwrap())), (Some(27), false), "rule {index}");
    }
}

#[test]
fn a_maze_without_its_idle_rules_has_the_same_answer() {
    let mut simplified = 0;
    for seed in 0..8000 {
        let rng = &mut rng(seed);
        let size = (rng.random_range(1..7), rng.random_range(3..8));
        let mut sketch =
            Shape { walkers: 1 + usize::from(seed % 8 == 1), ..Shape::random(rng, size, 2) }.draw(rng);
        for _ in 0..seed % 4 {
            sketch.free_square(rng).into_iter().for_each(|square| sketch.squares[square] = Square::Wall);
        }
        sketch.add_level_rules(3, rng);
        for _ in 0..rng.random_range(0..3) {
            sketch.add_rule(*Rule::ALL.choose(rng).unwrap(), 3, rng);
        }
        let maze = sketch.maze();
        let Some(simpler) = without_idle_rules(&maze, &mut Meter::new(&mut Budget::new())).unwrap() else {
            continue;
        };
        let outcome = super::solve(&simpler);
        assert_eq!(outcome.answer(), sketch.answer(), "seed {seed}\n{}", sketch.describe());
        assert!(
            outcome.best().and_then(Solution::route).is_none_or(|route| maze.replay(route).is_ok()),
            "seed {seed}"
        );
        simplified += 1;
    }
    assert!(simplified > 1000, "{simplified}");
}

#[test]
fn the_planner_s_database_never_exceeds_the_true_cost() {
    use crate::planner::{GrowingDatabase, Winning, win_space};
    use crate::search::{Bounds, StateRegistry, StateSpace};
    let mut exact = 0;
    for seed in 0..2500 {
        let rng = &mut rng(seed);
        let mut sketch = if seed % 2 == 0 {
            adventure(rng, 2..=3, 2..=4)
        } else {
            Shape::random(rng, (5, 7), 3).draw(rng)
        };
        if seed % 4 == 1 {
            sketch.add_level_rules(3, rng);
        }
        for _ in 0..seed % 2 * rng.random_range(0..4) {
            sketch.add_rule(*Rule::ALL.choose(rng).unwrap(), 3, rng);
        }
        let Some(answer @ 1..) = sketch.answer() else { continue };
        let maze = sketch.maze();
        let mut budget = Budget::new();
        let meter = &mut Meter::new(&mut budget);
        let translation = crate::translate::Translation::new(&maze, meter).unwrap();
        let distances = crate::translate::Paths::new(&translation, meter).unwrap().measure(meter).unwrap();
        let mut space = win_space(&translation.task, &distances, meter).unwrap();

        // Every state with its moves, and then its cost by Bellman and Ford's method.
        let mut words = space.initial().to_vec();
        let mut states = StateRegistry::new(words.len());
        let mut arcs = Vec::new();
        states.add(&words, meter).unwrap();
        let mut id = 0;
        while id < states.len() {
            let mut successors = Vec::new();
            space.load(states.get(id as u32));
            space.expand(&mut successors, meter).unwrap();
            for (index, successor) in successors.iter().enumerate() {
                space.pack(index, successor.action, &mut words);
                let to = (!successor.is_goal).then(|| states.insert(&words, meter).unwrap().0 as usize);
                arcs.push((id, to, u64::from(successor.cost)));
            }
            id += 1;
        }
        let mut costs = vec![u64::MAX; states.len()];
        let mut has_fallen = true;
        while std::mem::take(&mut has_fallen) {
            for &(from, to, cost) in arcs.iter().rev() {
                let by_arc = cost.saturating_add(to.map_or(0, |to| costs[to]));
                has_fallen |= by_arc < costs[from];
                costs[from] = costs[from].min(by_arc);
            }
        }
        assert_eq!(costs[0], answer, "seed {seed}\n{}", sketch.describe());

        let mut database = GrowingDatabase::default();
        let mut bounds = Bounds::begin(meter);
        bounds.offer([answer + 1, 100_000][seed as usize / 4 % 2], || (), meter);
        for effort in [100, 1000, 1_000_000] {
            database.grow(&Winning, &mut space.events, &mut bounds, effort, meter).unwrap();
            for (&cost, id) in costs.iter().zip(0..) {
                space.load(states.get(id));
                assert!(
                    database.estimate(&space.state, &mut space.events, meter).unwrap() <= cost,
                    "seed {seed}\n{}",
                    sketch.describe()
                );
            }
        }
        exact += usize::from(bounds.lower() == answer);
    }
    assert!(exact > 700, "{exact}");
}

#[test]
fn hundreds_of_dots_and_coins_are_proven_the_same_when_transposed() {
    for (seed, (side, pitch)) in [(25, 4), (29, 4), (13, 1), (14, 1)].into_iter().enumerate() {
        let mut sketch = all_needed(seed as u64, side, pitch);
        let keys = sketch.squares.iter().filter(|&&square| square == Square::Key(0)).count() as u64;
        let [first, second] = [(); 2].map(|()| {
            let maze = sketch.maze();
            let outcome = super::solve(&maze);
            assert!(maze.replay(outcome.best().and_then(Solution::route).unwrap()).is_ok());
            let transposed = |at: usize| at % side * side + at / side;
            sketch.squares = (0..side * side).map(|at| sketch.squares[transposed(at)]).collect();
            sketch.extras.exits[0].0 = transposed(sketch.extras.exits[0].0);
            outcome.answer().unwrap()
        });
        assert!(first == second && first > keys && keys > 150, "{side}: {first} {second} {keys}");
    }
}
