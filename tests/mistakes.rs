//! The stress test's inputs catch every wrong solver, and shrink to something a person can trace.

#[path = "fixtures/wrong.rs"]
mod wrong;

use keydoor::{Format, TestInput, Trials};

type Solver = fn(&str, &str) -> Result<String, ()>;

const JUDGES: [(Format, Solver, &[&str]); 2] = [
    (Format::Boj1194, wrong::boj1194, wrong::MISTAKES_1194),
    (Format::Boj9328, wrong::boj9328, wrong::MISTAKES_9328),
];
const NEED_SIZE: [&str; 4] = ["queue-overflow", "recursion-depth", "distance-in-a-byte", "array-of-49"];

/// `None` if the solver is right, and else whether it crashed.
fn fault(solver: Solver, mistake: &str, input: &TestInput) -> Option<bool> {
    let output = solver(mistake, &input.text());
    (output != Ok(input.expected())).then_some(output.is_err())
}

#[test]
fn the_solvers_are_right_but_for_their_mistake() {
    for (format, solver, _) in JUDGES {
        let trials = Trials::new(format, 1, 600);
        (0..590)
            .for_each(|index| assert_eq!(fault(solver, "", &trials.get(index)), None, "{format} {index}"));
    }
}

#[test]
fn each_known_kind_of_mistake_has_a_solver() {
    for entry in std::fs::read_dir("tests/cases/mistakes").unwrap() {
        let stem = entry.unwrap().path().file_stem().unwrap().to_str().unwrap().to_owned();
        let (judge, mistake) = stem.split_once('-').unwrap();
        assert!(JUDGES.iter().any(|known| known.0.name() == judge && known.2.contains(&mistake)), "{stem}");
    }
}

#[test]
fn every_seed_catches_every_mistake_and_shrinks_it() {
    for (format, solver, mistakes) in JUDGES {
        for (&mistake, seed) in mistakes.iter().flat_map(|mistake| (1..=10).map(move |seed| (mistake, seed)))
        {
            let (trials, needs_size) = (Trials::new(format, seed, 2000), NEED_SIZE.contains(&mistake));
            let mut inputs = (if needs_size { 1980 } else { 0 }..2000).map(|index| trials.get(index));
            let found = inputs.find_map(|input| Some((fault(solver, mistake, &input)?, input)));
            let (crashed, input) = found.unwrap_or_else(|| panic!("seed {seed} misses {mistake}"));
            if !needs_size {
                let small = input.shrink(|input| fault(solver, mistake, input) == Some(crashed));
                // A mistake that carries over needs two cases.
                assert!(
                    small.cells() <= if mistake.ends_with("not-reset") { 30 } else { 20 },
                    "seed {seed}, {mistake}:\n{}",
                    small.text()
                );
                assert!(keydoor::validate(small.text().as_bytes(), format).is_empty());
            }
        }
    }
}

#[test]
fn a_suite_fails_every_wrong_solver() {
    for (format, solver, mistakes) in JUDGES {
        for seed in 1..=3 {
            let trials = Trials::new(format, seed, 100);
            for mistake in mistakes {
                assert!(
                    (0..100).any(|index| fault(solver, mistake, &trials.get(index)).is_some()),
                    "seed {seed}, {mistake}"
                );
            }
        }
    }
}

#[test]
fn shrinking_keeps_the_case_that_a_failure_needs_and_renames_letters() {
    let trials = Trials::new(Format::Boj9328, 1, 2000);
    let fails = |input: &TestInput| fault(wrong::boj9328, "keys-not-reset", input).is_some();
    let text = (0..).map(|index| trials.get(index)).find(fails).unwrap().shrink(fails).text();
    assert!(text.starts_with("2\n"), "{text}");
    assert!(text.chars().filter(char::is_ascii_alphabetic).all(|letter| "aA".contains(letter)), "{text}");
}

#[test]
fn large_failures_of_logic_shrink_too() {
    let trials = Trials::new(Format::Boj1194, 5, 2000);
    for mistake in ["global-keys", "visited-key-count", "key-consumed", "door-opened-for-all"] {
        let fails = |input: &TestInput| fault(wrong::boj1194, mistake, input).is_some();
        for input in (1300..1980)
            .map(|index| trials.get(index))
            .filter(|input| input.cells() > 60 && fails(input))
            .take(5)
        {
            assert!(input.shrink(fails).cells() <= 24, "{mistake}:\n{}", input.shrink(fails).text());
        }
    }
}
