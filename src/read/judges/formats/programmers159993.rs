//! Programmers 159993: fewest moves to a lever, and then to the exit.

use crate::maze::Goal;
use crate::read::judges::spec::{AnswerStyle, InputLimits, ItemSymbol, Layout, Spec, Symbols, Walkers};

pub static SPEC: Spec = Spec {
    name: "programmers159993",
    alias: None,
    layout: Layout::Array,
    is_width_first: false,
    parts_cases: false,
    symbols: Symbols::with_items(
        b'O',
        b'X',
        b"S",
        Some(b'E'),
        ItemSymbol { symbol: b'L', entry: "lever", is_single: true },
    ),
    walkers: Walkers::One,
    goal: Some(Goal::Escape),
    doors_need_every_key: false,
    answer_style: AnswerStyle::Number,
    limits: Some(InputLimits { sides: 5..=100, items: 1..=1, ..InputLimits::USUAL }),
};
