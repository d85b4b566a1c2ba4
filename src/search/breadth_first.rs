//! Breadth-first search. The caller drives it, and so decides which arcs there are and where to go on.

use crate::budget::{Meter, Metered};

/// Visits that are done are forgotten so many at a time, or more.
const LEAST_FORGOTTEN: usize = 1 << 10;

/// Can be used again and again. A search costs only what it touches.
///
/// With each node it keeps a note of the caller's, such as how the node was reached.
pub struct BreadthFirst<Note = ()> {
    /// A bit for each node.
    marks: Vec<u64>,
    /// In order. Those from `next` on are the queue.
    visits: Vec<(u32, Note)>,
    next: usize,
    has_history: bool,
}

impl<Note: Copy> BreadthFirst<Note> {
    pub fn new(nodes: usize, meter: &mut Meter) -> Metered<Self> {
        Ok(Self { marks: meter.zeroed(nodes.div_ceil(64))?, visits: Vec::new(), next: 0, has_history: true })
    }

    /// Saves memory by keeping only the queue. It then cannot restart, nor tell its visits.
    pub fn without_history(self) -> Self {
        Self { has_history: false, ..self }
    }

    /// Makes a fresh search treat as reached each node whose value `is_excluded`. A restart keeps that.
    pub fn exclude<T>(
        &mut self,
        values: &[T],
        is_excluded: impl Fn(&T) -> bool,
        meter: &mut Meter,
    ) -> Metered<()> {
        for (word, values) in self.marks.iter_mut().zip(values.chunks(64)) {
            meter.tick(4)?;
            *word = values
                .iter()
                .enumerate()
                .fold(0, |set, (bit, value)| set | u64::from(is_excluded(value)) << bit);
        }
        Ok(())
    }

    pub fn free(self, meter: &mut Meter) {
        meter.free(self.marks);
        meter.free(self.visits);
    }

    #[inline]
    pub fn restart(&mut self) {
        debug_assert!(self.has_history);
        for (node, _) in self.visits.drain(..) {
            self.marks[node as usize / 64] &= !(1 << (node % 64));
        }
        self.next = 0;
    }

    #[inline(always)]
    pub fn has_reached(&self, node: u32) -> bool {
        self.marks[node as usize / 64] >> (node % 64) & 1 == 1
    }

    /// A bit for each of some nodes that has not been reached. It takes no branch, which no processor could predict.
    #[inline(always)]
    pub fn unreached<const N: usize>(&self, nodes: [usize; N]) -> u64 {
        (0..N).fold(0, |set, bit| set | u64::from(!self.has_reached(nodes[bit] as u32)) << bit)
    }

    /// Queues a node, unless it has been reached before.
    #[inline(always)]
    pub fn reach(&mut self, node: u32, note: Note, meter: &mut Meter) -> Metered<()> {
        if !self.has_reached(node) {
            meter.push(&mut self.visits, (node, note))?;
            self.marks[node as usize / 64] |= 1 << (node % 64);
        }
        Ok(())
    }

    /// Takes the first node from the queue. The search may go on after it has been empty.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(u32, Note)> {
        if !self.has_history && self.next >= LEAST_FORGOTTEN.max(self.visits.len() / 2) {
            self.forget();
        }
        let visit = *self.visits.get(self.next)?;
        self.next += 1;
        Some(visit)
    }

    #[cold]
    fn forget(&mut self) {
        self.visits.drain(..self.next);
        self.next = 0;
    }

    /// The index among the [`visits`](Self::visits) of the node that was taken last.
    #[inline]
    pub fn current(&self) -> u32 {
        self.next as u32 - 1
    }

    /// All that has been reached, in order.
    #[inline]
    pub fn visits(&self) -> &[(u32, Note)] {
        &self.visits
    }

    /// The notes from a visit back to the first, without that one. `parent` reads the index of the visit before.
    pub fn way_back(&self, from: u32, parent: impl Fn(Note) -> u32) -> impl Iterator<Item = Note> {
        let note = |index: u32| (index > 0).then(|| self.visits[index as usize].1);
        std::iter::successors(note(from), move |&later| note(parent(later)))
    }
}
