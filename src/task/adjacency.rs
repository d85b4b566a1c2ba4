//! Adjacency lists in one block of memory (compressed sparse rows).

use crate::budget::{Meter, Metered};

pub struct Adjacency<T> {
    offsets: Vec<u32>,
    arcs: Vec<T>,
}

impl<T: Copy + Default + Ord> Adjacency<T> {
    /// Groups arcs by the node that `owner` gives, keeping their order.
    pub fn new(nodes: usize, arcs: &[T], owner: impl Fn(&T) -> u32, meter: &mut Meter) -> Metered<Self> {
        let mut offsets: Vec<u32> = meter.zeroed(nodes + 1)?;
        for arc in arcs {
            meter.tick(1)?;
            offsets[owner(arc) as usize] += 1;
        }
        let mut total = 0;
        for offset in &mut offsets {
            total += *offset;
            *offset = total;
        }
        let mut grouped = meter.filled(T::default(), arcs.len())?;
        for arc in arcs.iter().rev() {
            meter.tick(1)?;
            let offset = &mut offsets[owner(arc) as usize];
            *offset -= 1;
            grouped[*offset as usize] = *arc;
        }
        Ok(Self { offsets, arcs: grouped })
    }

    /// Does so to each node's list.
    pub fn sort_and_dedup(&mut self, meter: &mut Meter) -> Metered<()> {
        for list in self.offsets.windows(2) {
            let list = &mut self.arcs[list[0] as usize..list[1] as usize];
            meter.tick(1 + 4 * list.len())?;
            list.sort_unstable();
        }
        self.retain(|kept, arc| kept.last() != Some(arc));
        Ok(())
    }

    /// `is_kept` is also given the arcs of the same node that have been kept so far.
    pub fn retain(&mut self, is_kept: impl Fn(&[T], &T) -> bool) {
        let mut end = 0;
        for node in 0..self.node_count() {
            let first = end;
            for index in self.offsets[node] as usize..self.offsets[node + 1] as usize {
                if is_kept(&self.arcs[first..end], &self.arcs[index]) {
                    self.arcs[end] = self.arcs[index];
                    end += 1;
                }
            }
            self.offsets[node] = first as u32;
        }
        *self.offsets.last_mut().expect("there is one more than there are nodes") = end as u32;
        self.arcs.truncate(end);
    }

    pub fn node_count(&self) -> usize {
        self.offsets.len() - 1
    }

    #[inline]
    pub fn of(&self, node: u32) -> &[T] {
        &self.arcs[self.offsets[node as usize] as usize..self.offsets[node as usize + 1] as usize]
    }

    pub fn all(&self) -> &[T] {
        &self.arcs
    }
}
