//! HDU 1429: fewest moves to the exit, if they are fewer than a deadline.

use crate::maze::Goal;
use crate::read::judges::spec::{AnswerStyle, InputLimits, Layout, Spec, Symbols, Walkers};

pub static SPEC: Spec = Spec {
    name: "hdu1429",
    alias: None,
    layout: Layout::Timed,
    is_width_first: false,
    parts_cases: true,
    symbols: Symbols::new(b'*', b"@", Some(b'^'), None),
    walkers: Walkers::One,
    goal: Some(Goal::Escape),
    doors_need_every_key: false,
    answer_style: AnswerStyle::Number,
    limits: Some(InputLimits {
        sides: 2..=20,
        letters: "abcdefghij",
        exits: 1..=1,
        cases: 1..=usize::MAX,
        ..InputLimits::USUAL
    }),
};
