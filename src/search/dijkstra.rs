//! Dijkstra's algorithm. The caller drives it, and so decides which arcs there are and where to go on.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::budget::{Meter, Metered};

/// The distance of a node that was not reached.
pub const FAR: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub struct Label {
    pub distance: u32,
    /// The node before it; for a source, the source itself.
    pub parent: u32,
}

impl Label {
    pub const UNREACHED: Self = Self { distance: FAR, parent: FAR };
}

/// Can be used again and again. A search costs only what it touches.
#[derive(Default)]
pub struct Dijkstra {
    labels: Vec<Label>,
    touched: Vec<u32>,
    heap: BinaryHeap<Reverse<u64>>,
}

impl Dijkstra {
    pub fn new(nodes: usize, meter: &mut Meter) -> Metered<Self> {
        let mut search = Self { labels: meter.filled(Label::UNREACHED, nodes)?, ..Self::default() };
        meter.grow(&mut search.touched, nodes)?;
        // The heap seldom holds more than an entry for each node.
        meter.reserve(nodes * size_of::<u64>())?;
        Ok(search)
    }

    pub fn free(self, meter: &mut Meter) {
        meter.release(self.labels.len() * size_of::<u64>());
        meter.free(self.labels);
        meter.free(self.touched);
    }

    #[inline]
    pub fn restart(&mut self, sources: impl IntoIterator<Item = u32>) {
        for node in self.touched.drain(..) {
            self.labels[node as usize] = Label::UNREACHED;
        }
        self.heap.clear();
        for source in sources {
            self.relax(source, source, 0);
        }
    }

    /// The nearest node that has not been settled yet, and its distance.
    #[inline]
    pub fn settle_next(&mut self) -> Option<(u32, u32)> {
        loop {
            let Reverse(entry) = self.heap.pop()?;
            let distance = (entry >> 32) as u32;
            let node = entry as u32;
            if distance == self.labels[node as usize].distance {
                return Some((node, distance));
            }
        }
    }

    /// Offers a way to `to`, by an arc from `from`, that is `distance` long in all.
    #[inline]
    pub fn relax(&mut self, from: u32, to: u32, distance: u32) {
        let label = &mut self.labels[to as usize];
        if distance < label.distance {
            if label.distance == FAR {
                self.touched.push(to);
            }
            *label = Label { distance, parent: from };
            self.heap.push(Reverse(u64::from(distance) << 32 | u64::from(to)));
        }
    }

    pub fn labels(&self) -> &[Label] {
        &self.labels
    }

    /// Every node's distance from the nearest source. `arcs` gives the ends and lengths of those from a node.
    pub fn distances<Arcs: ExactSizeIterator<Item = (u32, u32)>>(
        &mut self,
        sources: impl IntoIterator<Item = u32>,
        arcs: impl Fn(u32) -> Arcs,
        meter: &mut Meter,
    ) -> Metered<Vec<u32>> {
        self.restart(sources);
        while let Some((node, distance)) = self.settle_next() {
            let arcs = arcs(node);
            meter.tick(4 + arcs.len())?;
            for (to, length) in arcs {
                self.relax(node, to, distance.saturating_add(length));
            }
        }
        let mut distances = Vec::new();
        meter.grow(&mut distances, self.labels.len())?;
        distances.extend(self.labels.iter().map(|label| label.distance));
        Ok(distances)
    }
}
