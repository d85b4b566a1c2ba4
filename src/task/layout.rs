//! How a state is packed into words: a bit for each fact, and then its numbers, each as narrow as it can be.

use crate::maze::{Kind, KindSet, WORD_BITS};

/// Something that happens once: an item is picked up, or a gate is paid for. It is the index of its bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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

/// A set of kinds, with a field for each of its words.
#[derive(Clone, Copy)]
pub struct SetField {
    fields: [Field; KindSet::WORDS],
    /// Whether any but the first is in use.
    is_wide: bool,
}

impl SetField {
    #[inline]
    pub fn get(&self, words: &[u64]) -> KindSet {
        if self.is_wide { self.get_wide(words) } else { KindSet::of_mask(self.fields[0].get(words)) }
    }

    #[inline]
    pub fn intersects(&self, words: &[u64], kinds: &KindSet) -> bool {
        self.fields[0].get(words) & kinds.mask() != 0
            || (self.is_wide && self.get_wide(words).intersects(*kinds))
    }

    #[cold]
    fn get_wide(&self, words: &[u64]) -> KindSet {
        KindSet(self.fields.map(|field| field.get(words)))
    }

    #[inline]
    pub fn set(&self, words: &mut [u64], kinds: KindSet) {
        for index in 0..if self.is_wide { KindSet::WORDS } else { 1 } {
            self.fields[index].set(words, kinds.0[index]);
        }
    }

    #[inline]
    pub fn insert(&self, words: &mut [u64], kind: Kind) {
        let field = self.fields[kind.index() / WORD_BITS];
        field.set(words, field.get(words) | 1 << (kind.index() % WORD_BITS));
    }
}

/// The largest value of each number in a state.
pub struct Ranges {
    pub facts: usize,
    pub walkers: usize,
    pub nodes: usize,
    pub switched_on: KindSet,
    pub picked: KindSet,
    pub treasures: usize,
    pub keys: [u32; Kind::COUNT],
}

#[derive(Clone)]
pub struct StateLayout {
    pub words: usize,
    pub facts: usize,
    pub places: Vec<Field>,
    pub switched_on: SetField,
    /// The kinds of which a key has been picked up, where the goal asks.
    pub picked: SetField,
    pub treasures: Field,
    pub keys: [Field; Kind::COUNT],
}

impl StateLayout {
    /// Keys of other `kinds` are never had.
    pub fn new(most: &Ranges, kinds: KindSet) -> Self {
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
        let mut set_field =
            |kinds: KindSet| SetField { fields: kinds.0.map(&mut field), is_wide: !kinds.fits_in_mask() };
        let switched_on = set_field(most.switched_on);
        let picked = set_field(most.picked);
        let treasures = field(most.treasures as u64);
        let mut keys = [Field::default(); Kind::COUNT];
        for kind in kinds.iter() {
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
        lacking == 0 && self.switched_on.get(larger).includes(self.switched_on.get(smaller))
    }
}
