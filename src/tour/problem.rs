//! A covering tour problem: walkers visit enough of some targets, in the fewest moves in all.

use crate::search::FAR;

/// Stands for a way that does not exist. Sums of a few thousand still fit in an `i64`.
pub const NO_WAY: i64 = 1 << 40;

/// At least so many of these targets must be visited.
pub struct Quota {
    pub members: Vec<usize>,
    pub least: usize,
}

/// Its nodes are the targets, and then each walker's start.
pub struct TourProblem {
    pub targets: usize,
    pub walkers: usize,
    pub quotas: Vec<Quota>,
    /// By node, then by node. The way to a start is the way to the end of a walk.
    lengths: Vec<i64>,
}

/// Each walker's start followed by its targets in order, one walker after another. It begins with the first.
#[derive(Clone, Debug)]
pub struct Tour {
    pub nodes: Vec<usize>,
    pub length: i64,
}

impl TourProblem {
    /// `distance` goes from a node to a target, and must obey the triangle inequality. `to_end` is what a walk
    /// costs after its last node; with several walkers it must be 0. Some quota must be at least 1.
    pub fn new(
        targets: usize,
        walkers: usize,
        quotas: Vec<Quota>,
        distance: impl Fn(usize, usize) -> u32,
        to_end: impl Fn(usize) -> u32,
    ) -> Self {
        let nodes = targets + walkers;
        let length = |index: usize| match (index / nodes, index % nodes) {
            (from, to) if to < targets => distance(from, to),
            (from, _) => to_end(from),
        };
        let lengths =
            (0..nodes * nodes).map(length).map(|length| if length == FAR { NO_WAY } else { length.into() });
        Self { targets, walkers, quotas, lengths: lengths.collect() }
    }

    #[inline]
    pub fn length(&self, from: usize, to: usize) -> i64 {
        self.lengths[from * (self.targets + self.walkers) + to]
    }

    /// By node, the length from one.
    #[inline]
    pub fn lengths_from(&self, from: usize) -> &[i64] {
        let nodes = self.targets + self.walkers;
        &self.lengths[from * nodes..][..nodes]
    }

    pub fn tour(&self, nodes: Vec<usize>) -> Tour {
        let onward = nodes.iter().skip(1).chain(&nodes[..1]);
        Tour { length: nodes.iter().zip(onward).map(|(&from, &to)| self.length(from, to)).sum(), nodes }
    }

    /// The targets that every tour visits, in order.
    pub fn required(&self) -> Vec<usize> {
        let mut is_required = vec![false; self.targets];
        let whole = self.quotas.iter().filter(|quota| quota.least >= quota.members.len());
        whole.flat_map(|quota| &quota.members).for_each(|&target| is_required[target] = true);
        (0..self.targets).filter(|&target| is_required[target]).collect()
    }

    pub fn is_met_by(&self, nodes: &[usize]) -> bool {
        let mut is_visited = vec![false; self.targets + self.walkers];
        nodes.iter().for_each(|&node| is_visited[node] = true);
        self.quotas
            .iter()
            .all(|quota| quota.members.iter().filter(|&&member| is_visited[member]).count() >= quota.least)
    }

    pub fn is_symmetric(&self) -> bool {
        (0..self.targets).all(|a| (0..a).all(|b| self.length(a, b) == self.length(b, a)))
    }

    /// Whether all tours are even, or all odd, as between two fixed cells of a grid. If so, tells which.
    pub fn parity(&self) -> Option<i64> {
        let start = self.targets;
        let targets = || 0..self.targets;
        let colour = |target: usize| self.length(start, target) % 2;
        let end = (colour(0) + self.length(0, start)) % 2;
        let fits = |length: i64, a: i64, b: i64| length < NO_WAY && (length + a + b) % 2 == 0;
        let is_two_coloured = self.walkers == 1
            && targets()
                .all(|a| self.length(start, a) < NO_WAY && fits(self.length(a, start), colour(a), end))
            && targets().all(|a| targets().all(|b| fits(self.length(a, b), colour(a), colour(b))));
        is_two_coloured.then_some(end)
    }
}
