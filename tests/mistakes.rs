//! The stress test's inputs catch every wrong solver, and shrink to something a person can trace.

#[path = "fixtures/related.rs"]
mod related;
#[path = "fixtures/wrong.rs"]
mod wrong;

use keydoor::{Format, TestInput, Trials};

type Solver = fn(&str, &str) -> Result<String, ()>;

const JUDGES: [(Format, Solver, &[&str]); 6] = [
    (Format::Boj1194, wrong::boj1194, wrong::MISTAKES_1194),
    (Format::Boj9328, wrong::boj9328, wrong::MISTAKES_9328),
    (Format::Boj4991, related::boj4991, related::MISTAKES_4991),
    (Format::Boj17244, related::boj17244, related::MISTAKES_17244),
    (Format::Programmers159993, related::programmers159993, related::MISTAKES_159993),
    (Format::Luogu4011, related::luogu4011, related::MISTAKES_4011),
];
const NEED_SIZE: [&str; 5] =
    ["too-few-rounds", "queue-overflow", "recursion-depth", "distance-in-a-byte", "array-of-49"];

/// `None` if the solver is right, and else whether it crashed.
fn fault(solver: Solver, mistake: &str, input: &TestInput) -> Option<bool> {
    let output = solver(mistake, &input.text());
    (output != Ok(input.expected())).then_some(output.is_err())
}

#[test]
fn the_solvers_are_right_but_for_their_mistake() {
    for (format, solver, _) in JUDGES {
        let trials = Trials::new(format, 1, 2000);
        (0..400)
            .chain(1900..1950)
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
fn on_every_seed_an_input_that_is_not_random_catches_each_mistake() {
    for (format, solver, mistakes) in JUDGES {
        let first = Trials::new(format, 1, 100);
        let second = Trials::new(format, 2, 120);
        let suite = |trials: &Trials| (0..Trials::SUITE).map(|index| trials.get(index)).collect::<Vec<_>>();
        let mut common = suite(&first);
        let other = suite(&second);
        common.retain(|input| other.contains(input));
        for &mistake in mistakes {
            let found = common.iter().find_map(|input| Some((fault(solver, mistake, input)?, input)));
            let (crashed, input) = found.unwrap_or_else(|| panic!("{format} misses {mistake}"));
            if !NEED_SIZE.contains(&mistake) {
                let small = input.shrink(|input| fault(solver, mistake, input) == Some(crashed));
                assert!(small.cells() <= 35, "{format}, {mistake}:\n{}", small.text());
                assert!(keydoor::validate(small.text().as_bytes(), format).is_empty());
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
