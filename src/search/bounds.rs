//! What is known of the cheapest solution.

use crate::budget::Meter;

/// A proven lower bound, and the best solution so far. Its cost is an upper bound that prunes every search.
///
/// The meter's observer is told of each change.
pub struct Bounds<S> {
    lower: u64,
    upper: u64,
    best: Option<S>,
}

impl<S> Bounds<S> {
    /// The upper bound while no solution is known.
    pub const NONE: u64 = u64::MAX;

    /// For a new question, of which the observer is told from the beginning.
    pub fn begin(meter: &mut Meter) -> Self {
        meter.progress.best = None;
        meter.progress.bound = 0;
        Self { lower: 0, upper: Self::NONE, best: None }
    }

    /// The same bounds, for a search whose solutions have another form. Only cheaper ones will count.
    pub fn without_solution<T>(&self) -> Bounds<T> {
        Bounds { lower: self.lower, upper: self.upper, best: None }
    }

    #[inline]
    pub fn lower(&self) -> u64 {
        self.lower
    }

    #[inline]
    pub fn upper(&self) -> u64 {
        self.upper
    }

    /// The upper bound, if some solution is known, here or in another form.
    pub fn known_cost(&self) -> Option<u64> {
        (self.upper != Self::NONE).then_some(self.upper)
    }

    /// Whether the known cost is the least; or if there is none, whether no solution exists.
    #[inline]
    pub fn is_proven(&self) -> bool {
        self.lower >= self.upper
    }

    pub fn best(&self) -> Option<&S> {
        self.best.as_ref()
    }

    pub fn take_best(&mut self) -> Option<S> {
        self.best.take()
    }

    /// Takes note that no solution below the upper bound costs less than `lower`.
    #[inline]
    pub fn raise(&mut self, lower: u64, meter: &mut Meter) {
        self.lower = self.lower.max(lower.min(self.upper));
        self.report(meter);
    }

    /// Takes note that there is no cheaper solution than the known one; if none is known, that there is none.
    pub fn conclude(&mut self, meter: &mut Meter) {
        self.raise(self.upper, meter);
    }

    /// Keeps a solution if it is cheaper. Only then is it asked for.
    #[inline]
    pub fn offer(&mut self, cost: u64, solution: impl FnOnce() -> S, meter: &mut Meter) {
        if cost < self.upper {
            self.upper = cost;
            self.best = Some(solution());
            self.report(meter);
        }
    }

    #[inline]
    fn report(&self, meter: &mut Meter) {
        // The bounds on plans may be ahead of those on routes.
        let progress = &mut meter.progress;
        if self.upper < progress.best.unwrap_or(Self::NONE) {
            progress.best = Some(self.upper);
        }
        if self.lower != Self::NONE {
            progress.bound = progress.bound.max(self.lower);
        }
    }
}
