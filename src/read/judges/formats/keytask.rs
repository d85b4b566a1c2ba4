//! CERC 2007, "The Key Task", which is also HDU 1885.

use crate::maze::Goal;
use crate::read::judges::spec::{AnswerStyle, InputLimits, Layout, Spec, Symbols, Walkers};

pub static SPEC: Spec = Spec {
    name: "keytask",
    alias: Some("hdu1885"),
    layout: Layout::Terminated,
    is_width_first: false,
    parts_cases: true,
    symbols: Symbols::new(b'#', b"*", Some(b'X'), None),
    walkers: Walkers::One,
    goal: Some(Goal::Escape),
    doors_need_every_key: false,
    answer_style: AnswerStyle::Words(sentence),
    limits: Some(InputLimits {
        sides: 1..=100,
        letters: "byrg",
        exits: 0..=usize::MAX,
        cases: 1..=usize::MAX,
        ..InputLimits::USUAL
    }),
};

fn sentence(answer: Option<u64>) -> String {
    match answer {
        Some(moves) => format!("Escape possible in {moves} steps."),
        None => "The poor student is trapped!".into(),
    }
}
