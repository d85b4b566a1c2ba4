//! Dijkstra's algorithm over sites, which also tells where a *dominated* way ends: one that is no shorter than a way
//! there over a stable effect. Whoever wants to win may as well take that effect first.

use crate::budget::{Meter, Metered};
use crate::search::Dijkstra;

pub struct DominanceSearch {
    search: Dijkstra,
    /// By site that has been reached.
    is_dominated: Vec<bool>,
    /// Every way that is longer than this is dominated.
    horizon: u32,
}

impl DominanceSearch {
    pub fn new(sites: usize, meter: &mut Meter) -> Metered<Self> {
        Ok(Self { search: Dijkstra::new(sites, meter)?, is_dominated: meter.zeroed(sites)?, horizon: 0 })
    }

    #[inline]
    pub fn restart(&mut self, from: u32) {
        self.search.restart([from]);
        self.is_dominated[from as usize] = false;
        self.horizon = 0;
    }

    /// The nearest site that is left, its distance, and whether it is dominated. `None` once all that are left are.
    #[inline]
    pub fn settle_next(&mut self) -> Option<(u32, u32, bool)> {
        let (site, distance) = self.search.settle_next().filter(|next| next.1 <= self.horizon)?;
        Some((site, distance, self.is_dominated[site as usize]))
    }

    #[inline]
    pub fn relax(&mut self, from: u32, to: u32, distance: u32, is_dominated: bool) {
        let known = self.search.labels()[to as usize].distance;
        if distance < known {
            self.search.relax(from, to, distance);
            self.is_dominated[to as usize] = is_dominated;
            self.horizon = self.horizon.max(if is_dominated { 0 } else { distance });
        } else if distance == known {
            self.is_dominated[to as usize] |= is_dominated;
        }
    }

    pub fn parent(&self, site: u32) -> u32 {
        self.search.labels()[site as usize].parent
    }
}
