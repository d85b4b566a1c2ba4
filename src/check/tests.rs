//! Reports against an exhaustive search, cell by cell.

use rand::Rng;

use crate::maze::Walk;
use crate::support::{Shape, Sketch, dungeon, rng};
use crate::{Budget, Code, Goal, Kind, Outcome, Report, check, parse};

/// Returns how many levels had a softlock, and how many had none although some move cannot be undone.
fn compare(seeds: u64, draw: impl Fn(u64) -> Sketch) -> (usize, usize) {
    let (mut stuck, mut sound) = (0, 0);
    for seed in 0..seeds {
        let sketch = draw(seed);
        let (maze, (is_beatable, shortest)) = (sketch.maze(), sketch.shortest_softlock());
        let (report, context) =
            (check(&maze, &mut Budget::new()), format!("seed {seed}\n{}", sketch.rows().join("\n")));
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
            report
                .softlock()
                .is_none_or(|softlock| Walk::new(&maze).follow(softlock.route(), |_, _| {}).is_ok()),
            "{context}"
        );
        stuck += usize::from(shortest.is_some());
        sound += usize::from(is_beatable && shortest.is_none() && !maze.is_reversible());
    }
    (stuck, sound)
}

#[test]
fn par_and_the_shortest_softlock_are_those_of_the_plain_search() {
    let (stuck, sound) = compare(6000, |seed| {
        let rng = &mut rng(seed);
        let (size, kinds) = ((rng.random_range(1..7), rng.random_range(3..8)), rng.random_range(1..4));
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

fn report(text: &str, spends: bool) -> Report {
    let mut maze = parse(text).unwrap();
    Kind::new(0).into_iter().filter(|_| spends).for_each(|kind| maze.spend(kind));
    check(&maze, &mut Budget::new())
}

#[test]
fn the_cause_is_followed_to_its_root() {
    for (text, cause) in [
        ("bA@B1", "the exit is behind door B; key b is behind door A; there is no key a"),
        ("bA@Ba1", "the exit is behind door B; keys a and b are each behind the other's door"),
        ("bA@Ba", "keys a and b are each behind the other's door"),
        ("@Aa1", "the exit is behind door A; key a is behind its own door"),
        ("@#1", "walls cut off the exit"),
        ("a#@A1", "the exit is behind door A; walls cut off key a"),
        ("1 3\nSAG\n", "the exit is behind door A; there is no key a"),
        ("1 2\n0.\n", "there is no exit"),
    ] {
        assert_eq!(report(text, false).findings()[0].message(), cause);
    }
    assert!(report("@aAA1", true).findings()[0].message().starts_with("the keys of kind a run out"));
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
