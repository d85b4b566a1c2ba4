//! Limits on a search. The library reads no clock: the caller's observer decides when time is up.

use std::fmt;
use std::hash::Hash;
use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

type Observer<'a> = Box<dyn FnMut(&Progress) -> ControlFlow<()> + 'a>;

/// How much memory a search may take, and who may stop it. The default is 4 GiB and no observer.
///
/// ```
/// use std::ops::ControlFlow;
/// use std::time::{Duration, Instant};
///
/// let deadline = Instant::now() + Duration::from_secs(10);
/// let mut budget = keydoor::Budget::new().memory(512 << 20).observer(|_progress| {
///     if Instant::now() < deadline { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
/// });
/// let outcome = keydoor::solve_within(&keydoor::parse("a@A1")?, &mut budget);
/// assert_eq!(outcome.answer(), Some(4));
/// # Ok::<(), keydoor::ParseError>(())
/// ```
pub struct Budget<'a> {
    memory: usize,
    observer: Option<Observer<'a>>,
}

impl<'a> Budget<'a> {
    /// The default budget.
    pub fn new() -> Self {
        Self { memory: usize::try_from(4u64 << 30).unwrap_or(usize::MAX), observer: None }
    }

    /// Limits the bytes that the search allocates, beyond the maze itself.
    #[must_use]
    pub fn memory(self, bytes: usize) -> Self {
        Self { memory: bytes, ..self }
    }

    /// Calls `observer` about every millisecond of work. The search stops when it returns `Break`.
    #[must_use]
    pub fn observer(self, observer: impl FnMut(&Progress) -> ControlFlow<()> + 'a) -> Self {
        Self { observer: Some(Box::new(observer)), ..self }
    }

    /// Runs `work` in the memory that is left beside `bytes`.
    #[cfg(feature = "reports")]
    pub(crate) fn holding<T>(&mut self, bytes: usize, work: impl FnOnce(&mut Self) -> T) -> T {
        let whole = self.memory;
        self.memory = whole.saturating_sub(bytes);
        let result = work(self);
        self.memory = whole;
        result
    }
}

impl Default for Budget<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Budget<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget").field("memory", &self.memory).finish_non_exhaustive()
    }
}

/// How a search stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The best answer found so far.
    pub best: Option<u64>,
    /// The proven bound: see [`Stopped::bound`](crate::Stopped::bound).
    pub bound: u64,
    /// How many states have been stored.
    pub states: u64,
    /// The bytes in use.
    pub memory: usize,
}

/// What ended a search before its proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StopReason {
    /// The observer returned `Break`.
    Observer,
    /// The memory limit was reached.
    Memory,
}

/// The result of work that a budget can cut short.
pub(crate) type Metered<T> = Result<T, StopReason>;

/// Units of work between two calls of the observer. A unit is a few nanoseconds.
const POLL_EVERY: u64 = 1 << 18;

/// Units of work that may follow a stop, to write out what was found: some 50 ms.
pub(crate) const OVERTIME: u64 = 1 << 24;

/// The running account of one search against its budget.
pub(crate) struct Meter<'b, 'a> {
    budget: &'b mut Budget<'a>,
    /// What the observer is told.
    pub progress: Progress,
    /// Units of work so far. Methods share their effort by this count, so results repeat exactly.
    pub work: u64,
    next_poll: u64,
    /// The work so far when the observer first asked for a stop.
    stopped_at: Option<u64>,
    may_use_overtime: bool,
    /// The work at which a part of the search is given up.
    end_of_effort: u64,
}

impl<'b, 'a> Meter<'b, 'a> {
    pub fn new(budget: &'b mut Budget<'a>) -> Self {
        let progress = Progress::default();
        Self {
            budget,
            progress,
            work: 0,
            next_poll: POLL_EVERY,
            stopped_at: None,
            may_use_overtime: false,
            end_of_effort: u64::MAX,
        }
    }

    #[inline]
    pub fn tick(&mut self, work: usize) -> Metered<()> {
        self.work += work as u64;
        if self.work < self.next_poll { Ok(()) } else { self.poll() }
    }

    #[cold]
    fn poll(&mut self) -> Metered<()> {
        // An observer need say it only once.
        if self.stopped_at.is_none()
            && self.budget.observer.as_mut().is_some_and(|observer| observer(&self.progress).is_break())
        {
            self.stopped_at = Some(self.work);
        }
        if self.stopped_at.is_some_and(|stop| !self.may_use_overtime || self.work > stop + OVERTIME) {
            return Err(StopReason::Observer);
        }
        self.next_poll = self.work + POLL_EVERY;
        if self.work < self.end_of_effort { Ok(()) } else { Err(StopReason::Observer) }
    }

    /// Runs `work`, which may go on for the [`OVERTIME`] after a stop. All such work shares that one allowance.
    pub fn with_overtime<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let before = std::mem::replace(&mut self.may_use_overtime, true);
        let result = work(self);
        self.may_use_overtime = before;
        result
    }

    /// Gives up `work`, with all that it has reserved, if it takes more than about `effort` units.
    pub fn within_effort<T>(
        &mut self,
        effort: u64,
        work: impl FnOnce(&mut Self) -> Metered<T>,
    ) -> Metered<Option<T>> {
        let end = self.work.saturating_add(effort);
        let outer = self.end_of_effort;
        self.end_of_effort = end.min(outer);
        let memory = self.progress.memory;
        let result = work(self);
        self.end_of_effort = outer;
        if result.is_err() {
            self.progress.memory = memory;
        }
        match result {
            Err(StopReason::Observer) if self.stopped_at.is_none() && self.work < outer => Ok(None),
            result => result.map(Some),
        }
    }

    /// Runs `work` on an account of its own, and pauses it at each poll for `other`, which is told how long it has run.
    pub fn beside<T>(
        &mut self,
        work: impl FnOnce(&mut Meter) -> T,
        mut other: impl FnMut(u64, &mut Self) -> Metered<()>,
    ) -> T {
        let memory = self.progress.memory;
        let mut done = 0;
        let mut budget = Budget::new().memory(self.spare_memory()).observer(|progress| {
            self.progress = Progress { memory: memory + progress.memory, ..*progress };
            done += POLL_EVERY;
            let result = self.tick(POLL_EVERY as usize).and_then(|()| other(done, self));
            if result == Err(StopReason::Observer) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        let result = work(&mut Meter::new(&mut budget));
        drop(budget);
        self.progress.memory = memory;
        result
    }

    pub fn spare_memory(&self) -> usize {
        self.budget.memory.saturating_sub(self.progress.memory)
    }

    /// Accounts for memory that is about to be allocated.
    pub fn reserve(&mut self, bytes: usize) -> Metered<()> {
        if bytes > self.spare_memory() {
            return Err(StopReason::Memory);
        }
        self.progress.memory += bytes;
        Ok(())
    }

    pub fn release(&mut self, bytes: usize) {
        self.progress.memory = self.progress.memory.saturating_sub(bytes);
    }

    /// Runs `work`, and then counts all that it reserved as free again.
    pub fn scoped<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.progress.memory;
        let result = work(self);
        self.progress.memory = before;
        result
    }

    /// Runs `work`, and tells how much of what it reserved is still on the account.
    #[cfg(feature = "editors")]
    pub fn measured<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> (T, usize) {
        let before = self.progress.memory;
        let result = work(self);
        (result, self.progress.memory.saturating_sub(before))
    }

    /// Makes room for `more` items in a vector, on the account.
    #[inline]
    pub fn grow<T>(&mut self, items: &mut Vec<T>, more: usize) -> Metered<()> {
        if items.capacity() - items.len() >= more { Ok(()) } else { self.reallocate(items, more) }
    }

    #[cold]
    fn reallocate<T>(&mut self, items: &mut Vec<T>, more: usize) -> Metered<()> {
        let capacity =
            self.next_capacity(items.capacity(), items.len().saturating_add(more), size_of::<T>())?;
        items.try_reserve_exact(capacity - items.len()).map_err(|_| StopReason::Memory)
    }

    /// Accounts for a vector's growth to `least` items or more. It is not generic, so that it is compiled once.
    #[inline(never)]
    fn next_capacity(&mut self, old: usize, least: usize, size: usize) -> Metered<usize> {
        // Large vectors grow by a quarter, so that little of the limit is lost to unused room.
        let step = if old * size < 1 << 20 { old.max(16) } else { old / 4 };
        let new = (old + step).max(least);
        // The allocator may hold both blocks while it copies.
        self.reserve(new.saturating_mul(size))?;
        self.release(old * size);
        Ok(new)
    }

    #[inline]
    pub fn push<T>(&mut self, items: &mut Vec<T>, item: T) -> Metered<()> {
        self.grow(items, 1)?;
        items.push(item);
        Ok(())
    }

    /// Makes room for `more` entries in a map, on the account.
    #[inline]
    pub fn grow_map<K: Eq + Hash, V>(&mut self, map: &mut FxHashMap<K, V>, more: usize) -> Metered<()> {
        if map.capacity() - map.len() >= more {
            return Ok(());
        }
        let old = Self::size_of_map(map);
        self.tick(2 * map.len())?;
        // A map doubles, and holds both tables meanwhile.
        if 2 * old > self.spare_memory() {
            return Err(StopReason::Memory);
        }
        map.try_reserve(more).map_err(|_| StopReason::Memory)?;
        self.reserve(Self::size_of_map(map))?;
        self.release(old);
        Ok(())
    }

    pub fn size_of_map<K, V>(map: &FxHashMap<K, V>) -> usize {
        map.capacity() * (size_of::<(K, V)>() + 4)
    }

    /// `vec![item; len]`, on the account.
    pub fn filled<T: Clone>(&mut self, item: T, len: usize) -> Metered<Vec<T>> {
        self.reserve(len.saturating_mul(size_of::<T>()))?;
        let mut items = Vec::new();
        items.try_reserve_exact(len).map_err(|_| StopReason::Memory)?;
        while items.len() < len {
            let more = (len - items.len()).min(POLL_EVERY as usize);
            items.resize(items.len() + more, item.clone());
            self.tick(more * size_of::<T>() / 64)?;
        }
        Ok(items)
    }

    /// `vec![0; len]`, on the account. The system maps its pages only as they are written.
    pub fn zeroed<T: bytemuck::Zeroable>(&mut self, len: usize) -> Metered<Vec<T>> {
        self.reserve(len.saturating_mul(size_of::<T>()))?;
        bytemuck::allocation::try_zeroed_vec(len).map_err(|()| StopReason::Memory)
    }

    /// Collects items, on the account.
    pub fn collect<T>(&mut self, items: impl Iterator<Item = T>) -> Metered<Vec<T>> {
        let mut collected = Vec::new();
        self.grow(&mut collected, items.size_hint().0)?;
        for item in items {
            self.tick(1)?;
            self.push(&mut collected, item)?;
        }
        Ok(collected)
    }

    /// Drops a vector that is on the account.
    pub fn free<T>(&mut self, items: Vec<T>) {
        self.release(items.capacity() * size_of::<T>());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_work_after_a_stop_shares_one_overtime() {
        let mut budget = Budget::new().observer(|_| ControlFlow::Break(()));
        let mut meter = Meter::new(&mut budget);
        let run = |meter: &mut Meter| while meter.tick(1000).is_ok() {};
        run(&mut meter);
        assert!(meter.work < 2 * POLL_EVERY);
        for _ in 0..3 {
            meter.with_overtime(run);
            assert!((OVERTIME..OVERTIME + 3 * POLL_EVERY).contains(&meter.work));
        }
    }

    #[test]
    fn a_stop_that_is_asked_for_once_outlasts_the_overtime() {
        let mut answers = [ControlFlow::Break(())].into_iter();
        let mut budget = Budget::new().observer(|_| answers.next().unwrap_or(ControlFlow::Continue(())));
        let mut meter = Meter::new(&mut budget);
        assert_eq!(meter.with_overtime(|meter| meter.tick(POLL_EVERY as usize)), Ok(()));
        assert_eq!(meter.tick(POLL_EVERY as usize), Err(StopReason::Observer));
    }
}
