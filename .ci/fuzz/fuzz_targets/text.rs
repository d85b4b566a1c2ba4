//! Every text reader and the validator, on any bytes. What is read is solved, and its route replayed.
#![no_main]

use std::ops::ControlFlow;
use std::time::Duration;

use keydoor::{Budget, Format, Locale, Reader, RunLimits, Stress};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for &format in Format::ALL {
        let is_read = Reader::new(bytes).format(format).all(|puzzle| puzzle.is_ok());
        assert!(is_read || !keydoor::validate(bytes, format).is_empty());
        // A grid has no limits, so one made to be hard would stall the search.
        if format != Format::Grid
            && let Err(error) = Stress::judge_on(format.into(), RunLimits::timeout(Duration::ZERO), bytes)
        {
            drop(error.in_locale(Locale::Korean));
        }
    }
    for puzzle in Reader::new(bytes).flatten() {
        let outcome =
            keydoor::solve_within(puzzle.maze(), &mut Budget::new().observer(|_| ControlFlow::Break(())));
        if let Some(route) = outcome.best().and_then(|best| best.route()) {
            puzzle.maze().replay(route).unwrap();
        }
    }
});
