//! Baekjoon 4991, which is also POJ 2688: fewest moves to visit every dirty tile.

use crate::maze::Goal;
use crate::read::judges::spec::{AnswerStyle, InputLimits, ItemSymbol, Layout, Spec, Symbols, Walkers};

pub static SPEC: Spec = Spec {
    name: "boj4991",
    alias: Some("poj2688"),
    layout: Layout::Terminated,
    is_width_first: true,
    parts_cases: false,
    symbols: Symbols::with_items(
        b'.',
        b'x',
        b"o",
        None,
        ItemSymbol { symbol: b'*', entry: "dirty-tile", is_single: false },
    ),
    walkers: Walkers::One,
    goal: Some(Goal::Collect),
    doors_need_every_key: false,
    answer_style: AnswerStyle::Number,
    limits: Some(InputLimits {
        sides: 1..=20,
        exits: 0..=0,
        cases: 1..=usize::MAX,
        items: 0..=10,
        ..InputLimits::USUAL
    }),
};
