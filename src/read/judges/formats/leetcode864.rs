//! LeetCode 864: fewest moves to get all keys.

use crate::maze::Goal;
use crate::read::judges::spec::{AnswerStyle, InputLimits, Layout, Spec, Symbols, Walkers};

pub static SPEC: Spec = Spec {
    name: "leetcode864",
    alias: None,
    layout: Layout::Array,
    is_width_first: false,
    parts_cases: false,
    symbols: Symbols::new(b'#', b"@", None, None),
    walkers: Walkers::One,
    goal: Some(Goal::Collect),
    doors_need_every_key: false,
    answer_style: AnswerStyle::Number,
    limits: Some(InputLimits {
        sides: 1..=30,
        letters: "abcdef",
        exits: 0..=0,
        cases: 1..=1,
        paired_letters: true,
        ..InputLimits::USUAL
    }),
};
