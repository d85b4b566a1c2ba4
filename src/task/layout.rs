//! How a state is packed into words: a bit for each fact, and then its numbers, each as narrow as it can be.

use crate::maze::{Kind, kinds_in};

/// Something that happens once: an item is picked up, or a gate is paid for. It is the index of its bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fact(pub u32);

impl Fact {
    #[inline]
    pub fn is_in(self, words: &[u64]) -> bool {
        words[self.0 as usize / 64] >> (self.0 % 64) & 1 == 1
    }

    #[inline]
    pub fn set(self, words: &mut [u64], holds: bool) {
        let word = &mut words[self.0 as usize / 64];
        *word = *word & !(1 << (self.0 % 64)) | u64::from(holds) << (self.0 % 64);
    }
}

/// Some bits of one word. The default is always 0.
#[derive(Clone, Copy, Default)]
pub struct Field {
    word: u32,
    shift: u32,
    mask: u64,
}

impl Field {
    #[inline]
    pub fn get(self, words: &[u64]) -> u64 {
        words[self.word as usize] >> self.shift & self.mask
    }

    /// Bits of `value` that the field has no room for are left out.
    #[inline]
    pub fn set(self, words: &mut [u64], value: u64) {
        let word = &mut words[self.word as usize];
        *word = *word & !(self.mask << self.shift) | (value & self.mask) << self.shift;
    }
}

/// The largest value of each number in a state.
pub struct Ranges {
    pub facts: usize,
    pub walkers: usize,
    pub nodes: usize,
    pub switched_on: u64,
    pub picked: u64,
    pub treasures: usize,
    pub keys: [u32; Kind::COUNT],
}

pub struct StateLayout {
    pub words: usize,
    pub facts: usize,
    pub places: Vec<Field>,
    pub switched_on: Field,
    /// The kinds of which a key has been picked up, where the goal asks.
    pub picked: Field,
    pub treasures: Field,
    pub keys: [Field; Kind::COUNT],
}

impl StateLayout {
    pub fn new(most: &Ranges) -> Self {
        let mut used = most.facts;
        let mut field = |largest: u64| {
            let width = 64 - largest.leading_zeros() as usize;
            if width == 0 {
                return Field::default();
            }
            if used % 64 + width > 64 {
                used = used.next_multiple_of(64);
            }
            let first = used;
            used += width;
            Field { word: (first / 64) as u32, shift: (first % 64) as u32, mask: u64::MAX >> (64 - width) }
        };
        let places = (0..most.walkers).map(|_| field(most.nodes as u64)).collect();
        let [switched_on, picked, treasures] =
            [most.switched_on, most.picked, most.treasures as u64].map(&mut field);
        let mut keys = [Field::default(); Kind::COUNT];
        for kind in kinds_in(u64::MAX) {
            keys[kind.index()] = field(most.keys[kind.index()].into());
        }
        Self {
            words: used.div_ceil(64).max(1),
            facts: most.facts,
            places,
            switched_on,
            picked,
            treasures,
            keys,
        }
    }

    /// Whether one state has picked up, paid for and switched on all that another has.
    #[inline]
    pub fn includes(&self, larger: &[u64], smaller: &[u64]) -> bool {
        let facts_in = |word: usize| self.facts.saturating_sub(64 * word).min(64) as u32;
        let lacks = |(word, (larger, smaller)): (usize, (&u64, &u64))| {
            smaller & !larger & u64::MAX.unbounded_shr(64 - facts_in(word))
        };
        let lacking = larger.iter().zip(smaller).enumerate().fold(0, |all, word| all | lacks(word));
        lacking | self.switched_on.get(smaller) & !self.switched_on.get(larger) == 0
    }
}
