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
        let mut kept = 0;
        for node in 0..self.node_count() {
            let list = self.offsets[node] as usize..self.offsets[node + 1] as usize;
            meter.tick(1 + 4 * list.len())?;
            self.arcs[list.clone()].sort_unstable();
            self.offsets[node] = kept as u32;
            for index in list.clone() {
                if index == list.start || self.arcs[index] != self.arcs[kept - 1] {
                    self.arcs[kept] = self.arcs[index];
                    kept += 1;
                }
            }
        }
        *self.offsets.last_mut().expect("there is one more than there are nodes") = kept as u32;
        self.arcs.truncate(kept);
        Ok(())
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
