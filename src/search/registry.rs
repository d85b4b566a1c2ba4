//! The state registry: each state of a search is stored once, and known by its number.

use std::hash::Hasher;

use hashbrown::HashTable;
use rustc_hash::FxHasher;

use crate::budget::{Meter, Metered, StopReason};

/// States of a fixed number of words, numbered in the order in which they came.
pub struct StateRegistry {
    width: usize,
    words: Vec<u64>,
    table: HashTable<u32>,
}

impl StateRegistry {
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

    /// Adds a state that is not in the registry.
    #[inline]
    pub fn add(&mut self, state: &[u64], meter: &mut Meter) -> Metered<u32> {
        if self.table.len() == self.table.capacity() {
            self.enlarge(meter)?;
        }
        let id = self.table.len() as u32;
        meter.tick(self.width / 4)?;
        meter.grow(&mut self.words, self.width)?;
        self.words.extend_from_slice(state);
        self.table.insert_unique(hash(state), id, |_| 0);
        meter.progress.states += 1;
        Ok(id)
    }

    /// A state's number, and whether it is new.
    #[inline]
    pub fn insert(&mut self, state: &[u64], meter: &mut Meter) -> Metered<(u32, bool)> {
        match self.find(state) {
            Some(id) => Ok((id, false)),
            None => Ok((self.add(state, meter)?, true)),
        }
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
