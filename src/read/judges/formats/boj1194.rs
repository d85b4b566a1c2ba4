//! Baekjoon 1194: fewest moves to an exit.

use crate::maze::Goal;
use crate::read::judges::spec::{AnswerStyle, InputLimits, Layout, Spec, Symbols, Walkers};

pub static SPEC: Spec = Spec {
    name: "boj1194",
    alias: None,
    layout: Layout::Single,
    is_width_first: false,
    parts_cases: false,
    symbols: Symbols::new(b'#', b"0", Some(b'1'), None),
    walkers: Walkers::One,
    goal: Some(Goal::Escape),
    doors_need_every_key: false,
    answer_style: AnswerStyle::Number,
    limits: Some(InputLimits {
        sides: 1..=50,
        letters: "abcdef",
        exits: 1..=usize::MAX,
        cases: 1..=1,
        ..InputLimits::USUAL
    }),
};
