//! The states of a best-first search, each stored once, and the queue of those still to expand.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::Hasher;

use hashbrown::HashTable;
use rustc_hash::FxHasher;

use crate::budget::{Meter, Metered, StopReason};

/// States of a fixed number of words, numbered in the order in which they came.
pub struct Store {
    width: usize,
    words: Vec<u64>,
    table: HashTable<u32>,
}

impl Store {
    pub fn new(width: usize) -> Self {
        Self { width, words: Vec::new(), table: HashTable::new() }
    }

    pub fn len(&self) -> usize {
        self.table.len()
    }

    #[inline]
    pub fn get(&self, id: u32) -> &[u64] {
        &self.words[id as usize * self.width..][..self.width]
    }

    #[inline]
    pub fn find(&self, state: &[u64]) -> Option<u32> {
        self.table.find(hash(state), |&id| self.get(id).iter().zip(state).all(|(a, b)| a == b)).copied()
    }

    /// Adds a state that is not in the store.
    #[inline]
    pub fn add(&mut self, state: &[u64], meter: &mut Meter) -> Metered<u32> {
        if self.table.len() == self.table.capacity() {
            self.enlarge(meter)?;
        }
        let id = self.table.len() as u32;
        meter.grow(&mut self.words, self.width)?;
        self.words.extend_from_slice(state);
        self.table.insert_unique(hash(state), id, |_| 0);
        meter.progress.states += 1;
        Ok(id)
    }

    /// Grows the table by hand, since a large one takes seconds and must be able to stop meanwhile.
    #[cold]
    fn enlarge(&mut self, meter: &mut Meter) -> Metered<()> {
        let count = self.table.len();
        let capacity = if count < 1 << 12 { (count * 4).max(224) } else { count * 2 };
        if capacity > u32::MAX as usize {
            return Err(StopReason::Memory);
        }
        meter.reserve(capacity * 6)?;
        let mut table = HashTable::new();
        table.try_reserve(capacity, |_| 0).map_err(|_| StopReason::Memory)?;
        for id in 0..count as u32 {
            meter.tick(2)?;
            table.insert_unique(hash(self.get(id)), id, |_| 0);
        }
        meter.release(self.table.capacity() * 6);
        self.table = table;
        Ok(())
    }
}

#[inline]
fn hash(state: &[u64]) -> u64 {
    let mut hasher = FxHasher::default();
    state.iter().for_each(|&word| hasher.write_u64(word ^ word >> 32));
    hasher.finish()
}

/// States by their estimated total; among equals, the one with the least still to go comes first.
#[derive(Default)]
pub struct Queue(BinaryHeap<Reverse<u128>>);

impl Queue {
    #[inline]
    pub fn push(&mut self, total: u64, to_go: u64, id: u32, meter: &mut Meter) -> Metered<()> {
        if self.0.len() == self.0.capacity() {
            let more = (self.0.len() / 4).max(256);
            meter.reserve((self.0.len() + more) * 16)?;
            meter.release(self.0.len() * 16);
            self.0.try_reserve_exact(more).map_err(|_| StopReason::Memory)?;
        }
        let to_go = to_go.min(u32::MAX.into());
        self.0.push(Reverse(u128::from(total) << 64 | u128::from(to_go) << 32 | u128::from(!id)));
        Ok(())
    }

    /// The estimated total, and the state.
    #[inline]
    pub fn pop(&mut self) -> Option<(u64, u32)> {
        self.0.pop().map(|Reverse(entry)| ((entry >> 64) as u64, !(entry as u32)))
    }
}
