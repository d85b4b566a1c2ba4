//! The order of the dead-end search. A state is *novel* if none before it had the same places, keys in hand and switches. The novel ones
//! go first, so the search comes to every corner of a level before it tries each order of taking things.

use std::collections::VecDeque;

use crate::budget::{Meter, Metered};
use crate::search::StateRegistry;
use crate::task::{Fact, Task};

pub struct NoveltyQueue {
    /// A state's bits without its facts.
    mask: Vec<u64>,
    words: Vec<u64>,
    seen: StateRegistry,
    novel: VecDeque<u32>,
    others: VecDeque<u32>,
}

impl NoveltyQueue {
    pub fn new(task: &Task, meter: &mut Meter) -> Metered<Self> {
        let mut mask = meter.filled(u64::MAX, task.layout.words)?;
        (0..task.layout.facts as u32).for_each(|fact| Fact(fact).set(&mut mask, false));
        let words = meter.zeroed(mask.len())?;
        Ok(Self {
            seen: StateRegistry::new(mask.len()),
            mask,
            words,
            novel: VecDeque::new(),
            others: VecDeque::new(),
        })
    }

    pub fn push(&mut self, id: u32, state: &[u64], meter: &mut Meter) -> Metered<()> {
        for ((word, whole), mask) in self.words.iter_mut().zip(state).zip(&self.mask) {
            *word = whole & mask;
        }
        // A queue doubles.
        meter.reserve(2 * size_of::<u32>())?;
        let (_, is_novel) = self.seen.insert(&self.words, meter)?;
        if is_novel { &mut self.novel } else { &mut self.others }.push_back(id);
        Ok(())
    }

    pub fn pop(&mut self) -> Option<u32> {
        self.novel.pop_front().or_else(|| self.others.pop_front())
    }
}
