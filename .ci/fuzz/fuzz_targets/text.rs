//! Every text reader and the validator, on any bytes. What is read is solved, and its route replayed.
#![no_main]

use std::ops::ControlFlow;

use keydoor::{Budget, Format, Reader};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for &format in Format::ALL {
        let is_read = Reader::new(bytes).format(format).all(|puzzle| puzzle.is_ok());
        assert!(is_read || !keydoor::validate(bytes, format).is_empty());
    }
    for puzzle in Reader::new(bytes).flatten() {
        let outcome =
            keydoor::solve_within(puzzle.maze(), &mut Budget::new().observer(|_| ControlFlow::Break(())));
        if let Some(route) = outcome.best().and_then(|best| best.route()) {
            puzzle.maze().replay(route).unwrap();
        }
    }
});
