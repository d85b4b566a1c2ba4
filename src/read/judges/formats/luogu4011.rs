//! Luogu P4011: fewest moves from corner to corner, with walls and doors between the cells.
//!
//! Its files have no symbols; the letters here only count its kinds.

use crate::maze::Goal;
use crate::read::judges::spec::{AnswerStyle, InputLimits, Layout, Spec, Symbols, Walkers};

pub static SPEC: Spec = Spec {
    name: "luogu4011",
    alias: None,
    layout: Layout::EdgeList,
    is_width_first: false,
    parts_cases: false,
    symbols: Symbols::new(b'#', b"", None, None),
    walkers: Walkers::One,
    goal: Some(Goal::Escape),
    doors_need_every_key: false,
    answer_style: AnswerStyle::Number,
    limits: Some(InputLimits {
        sides: 1..=10,
        letters: "abcdefghij",
        cases: 1..=usize::MAX,
        items: 0..=14,
        ..InputLimits::USUAL
    }),
};

/// The most walls and doors that the judge lists.
pub const MOST_EDGES: usize = 149;
