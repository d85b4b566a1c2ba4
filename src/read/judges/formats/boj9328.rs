//! Baekjoon 9328: most documents that a thief from outside can take.

use crate::maze::Goal;
use crate::read::judges::spec::{AnswerStyle, InputLimits, Layout, Spec, Symbols, Walkers};

pub static SPEC: Spec = Spec {
    name: "boj9328",
    alias: None,
    layout: Layout::Counted,
    is_width_first: false,
    parts_cases: false,
    symbols: Symbols::new(b'*', b"", None, Some(b'$')),
    walkers: Walkers::Outside,
    goal: Some(Goal::Loot),
    doors_need_every_key: false,
    answer_style: AnswerStyle::Number,
    limits: Some(InputLimits {
        sides: 2..=100,
        letters: "abcdefghijklmnopqrstuvwxyz",
        exits: 0..=0,
        cases: 1..=100,
        ..InputLimits::USUAL
    }),
};
