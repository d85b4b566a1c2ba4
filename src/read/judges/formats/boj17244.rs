//! Baekjoon 17244: fewest moves to take every item, and then leave.

use crate::maze::Goal;
use crate::read::judges::spec::{AnswerStyle, InputLimits, ItemSymbol, Layout, Spec, Symbols, Walkers};

pub static SPEC: Spec = Spec {
    name: "boj17244",
    alias: None,
    layout: Layout::Single,
    is_width_first: true,
    parts_cases: false,
    symbols: Symbols::with_items(
        b'.',
        b'#',
        b"S",
        Some(b'E'),
        ItemSymbol { symbol: b'X', entry: "item", is_single: false },
    ),
    walkers: Walkers::One,
    goal: Some(Goal::Escape),
    doors_need_every_key: false,
    answer_style: AnswerStyle::Number,
    limits: Some(InputLimits {
        sides: 3..=50,
        items: 0..=5,
        is_walled_in: true,
        is_always_solvable: true,
        ..InputLimits::USUAL
    }),
};
