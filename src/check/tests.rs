//! Reports against an exhaustive search, cell by cell.

use rand::Rng;
use rand::seq::IndexedRandom;

use super::dead_ends::DeadEndSearch;
use super::examine::{shorten, way_in};
use super::spheres;
use crate::budget::Meter;
use crate::maze::Replay;

use crate::support::{Rule, Shape, Sketch, dungeon, rng};
use crate::translate::Translation;
use crate::{Budget, Code, Goal, Kind, Maze, Outcome, Report, check, parse};

/// Returns how many levels had a softlock, and how many had none although some move cannot be undone.
fn compare(seeds: u64, draw: impl Fn(u64) -> Sketch) -> (usize, usize) {
    let mut stuck = 0;
    let mut sound = 0;
    for seed in 0..seeds {
        let sketch = draw(seed);
        let maze = sketch.maze();
        let (is_beatable, shortest) = sketch.shortest_softlock();
        let report = check(&maze, &mut Budget::new());
        let context = format!("seed {seed}\n{}", sketch.describe());
        assert!(report.is_complete(), "{context}");
        assert_eq!(
            (report.is_beatable(), report.has_softlock()),
            (Some(is_beatable), Some(shortest.is_some())),
            "{context}"
        );
        assert_eq!(
            report.par().and_then(Outcome::answer),
            sketch.answer().filter(|_| sketch.goal != Goal::Loot),
            "{context}"
        );
        let counted = shortest.map(|moves| if sketch.starts.is_empty() { 0 } else { moves });
        assert_eq!(report.softlock().map(|softlock| softlock.route().moves()), counted, "{context}");
        assert!(
            report.softlock().is_none_or(|softlock| Replay::new(&maze).follow(softlock.route()).is_ok()),
            "{context}"
        );
        if let Some(shortest) = shortest.filter(|_| !sketch.starts.is_empty()) {
            assert_first_ways_in_are_legal(&maze, shortest, &context);
        }
        stuck += usize::from(shortest.is_some());
        sound += usize::from(is_beatable && shortest.is_none() && !spheres::are_exact(&maze));
    }
    (stuck, sound)
}

fn assert_first_ways_in_are_legal(maze: &Maze, shortest: u64, context: &str) {
    let mut budget = Budget::new();
    let meter = &mut Meter::new(&mut budget);
    let translation = Translation::new(maze, meter).unwrap();
    let search = DeadEndSearch::new(&translation.task, meter).unwrap();
    let (_, choices) = search.any(meter).unwrap().unwrap();
    for may_cut in [false, true] {
        let softlock = way_in(&translation, &search, &choices, may_cut, meter).unwrap().expect(context);
        let route = softlock.route();
        assert!(route.moves() >= shortest && Replay::new(maze).follow(route).is_ok(), "{context}");
    }
}

#[test]
fn par_and_the_shortest_softlock_are_those_of_the_plain_search() {
    let (stuck, sound) = compare(6000, |seed| {
        let rng = &mut rng(seed);
        let size = (rng.random_range(1..7), rng.random_range(3..8));
        let kinds = rng.random_range(1..4);
        let mut sketch =
            Shape { walkers: 1 + usize::from(seed % 16 == 1), ..Shape::random(rng, size, kinds) }.draw(rng);
        sketch.add_level_rules(kinds, rng);
        if seed % 3 == 1 {
            sketch.add_ledges_and_spare_keys(kinds, rng);
        }
        if seed % 5 == 0 {
            sketch.make_loot(2, rng);
        }
        if seed % 20 == 0 {
            sketch.starts.clear();
        }
        sketch
    });
    assert!(stuck > 300 && sound > 300, "{stuck} {sound}");
}

#[test]
fn dungeons_with_loose_keys_and_drops_agree_with_the_plain_search() {
    let (stuck, sound) = compare(1500, |seed| {
        let rng = &mut rng(seed);
        let mut sketch = dungeon(rng);
        if seed % 8 == 0 {
            sketch.make_loot(2, rng);
        }
        sketch
    });
    assert!(stuck > 100 && sound > 100, "{stuck} {sound}");
}

#[test]
fn stairs_locked_teleporters_and_kinds_past_64_agree_with_the_plain_search() {
    let (stuck, sound) = compare(6000, |seed| {
        let rng = &mut rng(seed);
        let (mut sketch, kinds) = small_level(seed, rng);

        sketch.add_rule([Rule::Stairs, Rule::LockedTeleporter][seed as usize / 3 % 2], kinds, rng);
        if seed % 5 == 0 {
            sketch.add_rule(*Rule::ALL.choose(rng).unwrap(), kinds, rng);
        }
        sketch.extras.kind_gap = [0, 0, 63, 80][seed as usize / 6 % 4];
        sketch
    });
    assert!(stuck > 300 && sound > 300, "{stuck} {sound}");
}

/// The search takes up its heuristic only after thousands of expansions, which no small level needs.
#[test]
fn the_dead_end_heuristic_leads_to_a_shortest_softlock() {
    let mut guided = 0;
    for seed in 0..1500 {
        let rng = &mut rng(seed);
        let mut budget = Budget::new();
        let mut sketch = dungeon(rng);
        if seed % 2 == 0 {
            sketch.add_rule(*Rule::HARMLESS.choose(rng).unwrap(), 2, rng);
        }
        if seed % 3 == 0 {
            sketch.add_rule(Rule::LockedTeleporter, 2, rng);
        }
        let (true, Some(shortest)) = sketch.shortest_softlock() else { continue };
        let maze = sketch.maze();
        let meter = &mut Meter::new(&mut budget);
        let translation = Translation::new(&maze, meter).unwrap();
        let mut search = DeadEndSearch::new(&translation.task, meter).unwrap();
        let (_, choices) = search.any(meter).unwrap().unwrap();
        // The states that the search stores without the heuristic, and with it.
        let [blind, led] = [usize::MAX, seed as usize % 3].map(|expansions| {
            search.expansions_before_heuristic = expansions;
            let before = meter.progress.states;
            let mut found = None;
            shorten(&translation, &search, &choices, &mut found, meter).unwrap();
            assert_eq!(found.unwrap().route().moves(), shortest, "seed {seed}\n{}", sketch.describe());
            meter.progress.states - before
        });
        guided += usize::from(led != blind);
    }
    assert!(guided > 80, "{guided}");
}

fn small_level(seed: u64, rng: &mut impl Rng) -> (Sketch, usize) {
    let walkers = 1 + usize::from(seed % 4 == 1);
    let size = (rng.random_range(1..8 - 2 * walkers), rng.random_range(3..9 - walkers));
    let kinds = rng.random_range(1..4);
    let mut sketch = Shape { walkers, ..Shape::random(rng, size, kinds) }.draw(rng);
    if seed.is_multiple_of(3) {
        sketch.add_level_rules(kinds, rng);
    } else if seed % 3 == 1 {
        sketch.spent = (0..kinds).filter(|_| rng.random_bool(0.6)).collect();
    }
    (sketch, kinds)
}

#[test]
fn levels_that_mix_all_rules_agree_with_the_plain_search() {
    let (stuck, sound) = compare(12_000, |seed| {
        let rng = &mut rng(seed);
        let (mut sketch, kinds) = small_level(seed, rng);
        if seed % 10 == 0 {
            sketch.make_loot(2, rng);
            sketch.starts.truncate(seed as usize % 30);
        }
        for _ in 0..rng.random_range(1..5) {
            sketch.add_rule(*Rule::ALL.choose(rng).unwrap(), kinds, rng);
        }
        sketch
    });
    assert!(stuck > 600 && sound > 1500, "{stuck} {sound}");
}

/// Each level is drawn again until its one new rule changes par or the softlock, so that no rule is tested idly.
#[test]
fn each_rule_is_compared_where_it_changes_the_result() {
    let result = |sketch: &Sketch| (sketch.answer(), sketch.shortest_softlock());
    for rule in Rule::ALL {
        let (stuck, sound) = compare(400, |seed| {
            let rng = &mut rng(seed);
            let mut levels = std::iter::repeat_with(|| {
                let (before, kinds) = small_level(seed, rng);
                let mut sketch = before.clone();
                sketch.add_rule(rule, kinds, rng);
                let after = result(&sketch);
                (after != result(&before) && (after.0.is_some() || seed % 8 == 0)).then_some(sketch)
            });
            levels.by_ref().take(2000).flatten().next().unwrap_or_else(|| panic!("{rule:?} never matters"))
        });
        assert!(stuck > 10 && sound > 10, "{rule:?}: {stuck} {sound}");
    }
}

/// Rooms in a row, each with keys, and perhaps a closet on which one can be wasted.
fn chain(rooms: usize, closet_in: Option<usize>) -> Maze {
    let side = |room| if Some(room) == closet_in { "aA#" } else { "a.#" };
    let text = format!("#{}#\n@{}1", (0..rooms).map(side).collect::<String>(), "..A".repeat(rooms));
    let mut maze = parse(text).unwrap();
    maze.spend(Kind(0));
    maze
}

#[test]
fn a_softlock_is_found_after_a_long_opening() {
    assert_eq!(check(&chain(30, None), &mut Budget::new()).has_softlock(), Some(false));
    let maze = chain(30, Some(29));
    let report = check(&maze, &mut Budget::new());
    // Five moves a room, and in the last, three to the closet.
    assert_eq!(report.softlock().map(|softlock| softlock.route().moves()), Some(29 * 5 + 3));
    assert_eq!(report.par().and_then(Outcome::answer), Some(30 * 5 + 1));
}

#[test]
fn ten_times_the_pairs_of_keys_and_doors_are_about_ten_times_the_work() {
    let in_a_row = |pairs: usize| {
        let mut maze = parse(format!("@{}1", "aA".repeat(pairs))).unwrap();
        maze.spend(Kind(0));
        (maze, 2 * pairs + 1)
    };
    let in_niches = |pairs: usize| (chain(pairs, None), 5 * pairs + 1);
    for make in [&in_a_row as &dyn Fn(usize) -> (Maze, usize), &in_niches] {
        let [few, many] = [200, 2000].map(|pairs| {
            let (maze, par) = make(pairs);
            let mut budget = Budget::new();
            let meter = &mut Meter::new(&mut budget);
            let mut report = Report::default();
            super::examine::examine(&maze, &mut report, meter).unwrap();
            assert_eq!(report.par().and_then(Outcome::answer), Some(par as u64));
            assert_eq!(report.has_softlock(), Some(false));
            meter.work
        });
        assert!(many < 20 * few, "{few} {many}");
    }
}

#[test]
fn a_key_that_only_a_shutting_door_names_is_unused() {
    let mut builder = crate::MazeBuilder::new(1, 4);
    builder.start((0, 0)).set((0, 1), crate::Cell::Key(Kind(0))).set((0, 3), crate::Cell::Exit);
    let maze = builder.add_door(crate::Lock::while_off(Kind(0)), [(0, 2)]).build().unwrap();
    assert!(
        check(&maze, &mut Budget::new()).findings().iter().any(|finding| finding.code() == Code::UnusedKey)
    );
}

fn report(text: &str, spends: bool) -> Report {
    let mut maze = parse(text).unwrap();
    Kind::new(0).into_iter().filter(|_| spends).for_each(|kind| maze.spend(kind));
    check(&maze, &mut Budget::new())
}

#[test]
fn the_cause_is_followed_to_its_root() {
    for (text, cause) in [
        (
            "bA@B1",
            "the exit at [0, 4] is behind door B at [0, 3]; key b at [0, 0] is behind door A at [0, 1]; there is no key a",
        ),
        (
            "bA@Ba1",
            "the exit at [0, 5] is behind door B at [0, 3]; keys a at [0, 4] and b at [0, 0] are each behind the other's door",
        ),
        ("bA@Ba", "keys a at [0, 4] and b at [0, 0] are each behind the other's door"),
        (
            "@Aa1",
            "the exit at [0, 3] is behind door A at [0, 1]; key a at [0, 2] is behind its own door at [0, 1]",
        ),
        ("@#1", "walls cut off the exit at [0, 2]"),
        ("a#@A1", "the exit at [0, 4] is behind door A at [0, 3]; walls cut off key a at [0, 0]"),
        ("1 3\nSAG\n", "the exit at [0, 2] is behind door A at [0, 1]; there is no key a"),
        ("1 2\n0.\n", "there is no exit"),
    ] {
        assert_eq!(report(text, false).findings()[0].message(), cause);
    }
    let run_out =
        "the keys of kind a run out at the door at [0, 4], where the one at [0, 5] is still out of reach";
    assert!(report("@aA.Aa1", true).findings()[0].message().starts_with(run_out));
    assert_eq!(
        report(".A@aA1", true).findings()[0].message(),
        "key spent on the door at [0, 1]; the door at [0, 4] can never be opened"
    );
}

#[test]
fn each_warning_has_its_place() {
    let found = |text| {
        report(text, false)
            .findings()
            .iter()
            .map(|finding| (finding.code(), finding.at().unwrap().column))
            .collect::<Vec<_>>()
    };
    assert_eq!(found("a@A1"), []);
    assert_eq!(found("1@Aa"), [(Code::KeyBehindOwnDoor, 3), (Code::UnreachableKey, 3)]);
    assert_eq!(
        found("1b@A$"),
        [(Code::DoorWithoutKey, 3), (Code::UnreachableTreasure, 4), (Code::UnusedKey, 1)]
    );
    assert_eq!(found("a@A1\n#..."), [(Code::BypassedDoor, 2)]);
    assert_eq!(found("a@A1\n#.A."), []);
}

#[test]
fn spheres_count_what_each_key_adds() {
    let report = report("bAa@.B.1", false);
    let sizes: Vec<_> = report.spheres().iter().map(|sphere| (sphere.cells(), sphere.keys().len())).collect();
    assert_eq!(sizes, [(3, 1), (2, 1), (3, 0)]);
}
