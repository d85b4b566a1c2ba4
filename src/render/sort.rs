//! Sorting that a budget can stop.

use crate::budget::{Meter, Metered};

/// So many items are sorted in a few milliseconds.
const MOST_AT_ONCE: usize = 1 << 16;

/// An unstable sort: the list is halved at its median until its parts are short.
pub fn by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K + Copy, meter: &mut Meter) -> Metered<()> {
    meter.tick(4 * items.len())?;
    if items.len() <= MOST_AT_ONCE {
        items.sort_unstable_by_key(key);
    } else if !items.is_sorted_by_key(key) {
        let (lower, _, upper) = items.select_nth_unstable_by_key(items.len() / 2, key);
        by_key(lower, key, meter)?;
        by_key(upper, key, meter)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;

    use super::*;
    use crate::budget::Budget;

    #[test]
    fn a_long_list_is_sorted_with_polls_between_its_parts() {
        let length = 4 * MOST_AT_ONCE + 1;
        let mut items: Vec<usize> = (0..length).map(|index| index * 4096 % length).collect();
        let mut polls = 0;
        let mut budget = Budget::new().observer(|_| {
            polls += 1;
            ControlFlow::Continue(())
        });
        by_key(&mut items, |&item| item, &mut Meter::new(&mut budget)).unwrap();
        drop(budget);
        assert!(items.into_iter().eq(0..length));
        assert!(polls >= 4, "{polls}");
    }
}
