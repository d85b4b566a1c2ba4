//! Sets of kinds.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Not};

use super::bits::WORD_BITS;
use super::cell::Kind;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct KindSet(pub [u64; Self::WORDS]);

impl KindSet {
    pub const WORDS: usize = Kind::COUNT / WORD_BITS;
    pub const NONE: Self = Self([0; Self::WORDS]);
    pub const ALL: Self = Self([u64::MAX; Self::WORDS]);

    #[inline]
    pub fn of(kind: Kind) -> Self {
        let mut set = Self::NONE;
        set.insert(kind);
        set
    }

    /// The set whose first word this is.
    #[inline]
    pub fn of_mask(mask: u64) -> Self {
        let mut set = Self::NONE;
        set.0[0] = mask;
        set
    }

    /// Its first word.
    #[inline]
    pub fn mask(&self) -> u64 {
        self.0[0]
    }

    pub fn fits_in_mask(&self) -> bool {
        *self == Self::of_mask(self.mask())
    }

    #[inline]
    pub fn insert(&mut self, kind: Kind) {
        self.0[kind.index() / WORD_BITS] |= 1 << (kind.index() % WORD_BITS);
    }

    #[inline]
    pub fn remove(&mut self, kind: Kind) {
        self.0[kind.index() / WORD_BITS] &= !(1 << (kind.index() % WORD_BITS));
    }

    #[inline]
    pub fn has(&self, kind: Kind) -> bool {
        self.0[kind.index() / WORD_BITS] >> (kind.index() % WORD_BITS) & 1 == 1
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        let [a, b, c, d] = self.0;
        a | b | c | d == 0
    }

    #[inline]
    pub fn intersects(&self, other: Self) -> bool {
        !(*self & other).is_empty()
    }

    #[inline]
    pub fn includes(&self, other: Self) -> bool {
        !other.intersects(!*self)
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub fn first(&self) -> Option<Kind> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(Kind((word * WORD_BITS) as u8 + self.0[word].trailing_zeros() as u8))
    }

    /// The lowest first.
    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = Kind> + Clone {
        std::iter::from_fn(move || self.first().inspect(|&kind| self.remove(kind)))
    }
}

macro_rules! word_by_word {
    ($trait:ident, $method:ident, $operator:tt) => {
        impl $trait for KindSet {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                let [a, b, c, d] = self.0;
                let [e, f, g, h] = other.0;
                Self([a $operator e, b $operator f, c $operator g, d $operator h])
            }
        }
    };
}
word_by_word!(BitAnd, bitand, &);
word_by_word!(BitOr, bitor, |);
word_by_word!(BitXor, bitxor, ^);

impl Not for KindSet {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        self ^ Self::ALL
    }
}

impl BitOrAssign for KindSet {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl BitAndAssign for KindSet {
    #[inline]
    fn bitand_assign(&mut self, other: Self) {
        *self = *self & other;
    }
}

impl FromIterator<Kind> for KindSet {
    fn from_iter<I: IntoIterator<Item = Kind>>(kinds: I) -> Self {
        let mut set = Self::NONE;
        for kind in kinds {
            set.insert(kind);
        }
        set
    }
}

/// Their union.
impl FromIterator<Self> for KindSet {
    fn from_iter<I: IntoIterator<Item = Self>>(sets: I) -> Self {
        let mut union = Self::NONE;
        for set in sets {
            union |= set;
        }
        union
    }
}
