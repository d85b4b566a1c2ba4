//! POJ 2157: whether the exit can be reached, when a door needs every key of its kind.

use crate::maze::Goal;
use crate::read::judges::spec::{AnswerStyle, InputLimits, Layout, Spec, Symbols, Walkers};

pub static SPEC: Spec = Spec {
    name: "poj2157",
    alias: None,
    layout: Layout::Terminated,
    is_width_first: false,
    parts_cases: false,
    symbols: Symbols::new(b'X', b"S", Some(b'G'), None),
    walkers: Walkers::One,
    goal: Some(Goal::Escape),
    doors_need_every_key: true,
    answer_style: AnswerStyle::YesOrNo,
    limits: Some(InputLimits {
        sides: 2..=19,
        letters: "abcde",
        exits: 1..=1,
        cases: 1..=usize::MAX,
        ..InputLimits::USUAL
    }),
};
