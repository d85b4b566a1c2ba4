//! Which share of many game-like levels is checked within a limit. Most take a few milliseconds, so each is timed once.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use keydoor::{Budget, Outcome, Report};

use crate::medians;
use crate::support::{adventure, rng};

const LEVELS: u64 = 1000;
const MEGAFLOODS: u32 = 100;

/// Its name, and whether a report has it.
type Part<'a> = (&'a str, &'a dyn Fn(&Report) -> bool);

fn check(seed: u64, limit: Duration) -> (Report, Duration) {
    let maze = adventure(&mut rng(seed), 3..=7, 5..=7).maze();
    let began = Instant::now();
    let is_in_time =
        |_: &_| if began.elapsed() < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
    let report = keydoor::check(&maze, &mut Budget::new().observer(is_in_time));
    let time = began.elapsed();
    let route = report.par().and_then(Outcome::best).and_then(|best| best.route());
    assert_eq!(
        route.is_some_and(|route| maze.replay(route).is_ok()),
        report.is_beatable() == Some(true),
        "seed {seed}"
    );
    (report, time)
}

pub fn print_table(megaflood: Duration) {
    let mut checked: Vec<_> = (0..LEVELS).map(|seed| check(seed, MEGAFLOODS * megaflood)).collect();
    checked.sort_by_key(|level| level.1);
    let has_par = |report: &Report| {
        report.is_beatable().is_some() && !matches!(report.par(), Some(Outcome::Stopped(_)))
    };
    let parts: [Part; 4] = [
        ("Whether it can be beaten, and a route", &|report| report.is_beatable().is_some()),
        ("Par", &has_par),
        ("Par, and whether there is a softlock", &|report| {
            has_par(report) && report.has_softlock().is_some()
        }),
        ("All, with the shortest way into a softlock", &Report::is_complete),
    ];
    let row = |(name, holds): Part| {
        [name.into(), checked.iter().filter(|level| holds(&level.0)).count().to_string()]
    };
    medians::print_table(["Decided", "Levels"], parts.into_iter().map(row));
    let stuck = checked.iter().filter(|level| level.0.has_softlock() == Some(true)).count();
    println!(
        "{stuck} have a softlock. The median time is {}.\n",
        medians::time(checked[checked.len() / 2].1)
    );
}

/// Replays the routes of a few.
pub fn verify() {
    for seed in 0..10 {
        check(seed, Duration::from_millis(200));
    }
}
