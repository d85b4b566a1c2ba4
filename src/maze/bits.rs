//! Small sets as the bits of a word.

pub const WORD_BITS: usize = 64;

/// The indices of the set bits, lowest first.
pub fn bits(mut set: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}
