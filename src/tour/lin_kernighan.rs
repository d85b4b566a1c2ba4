//! Lin and Kernighan's search: a chain of 2-opt moves, each of which undoes the edge that the last one closed the tour with.
//!
//! It goes on while the edges taken out are longer than those put in, and the last of the best tours on the way is kept. On a grid, this
//! carries a long edge across the room to another, which no local change can do.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::RngCore;

use super::problem::TourProblem;
use crate::budget::{Meter, Metered};

const NEIGHBOURS: usize = 8;
const LONGEST_CHAIN: usize = 60;
const ABSENT: usize = usize::MAX;

/// For a symmetric problem. Edge `i` of a tour leads from its node `i` to the next.
pub struct LinKernighan {
    /// By target, the nearest others.
    neighbours: Vec<Vec<usize>>,
    /// By target, its index in the walk at hand; and the last chain that has given it an edge.
    indices: Vec<usize>,
    joined_in: Vec<u64>,
    chains: u64,
    /// The two edges of each move of the chain.
    moves: Vec<[usize; 2]>,
    rng: Pcg32,
}

/// The edge that is to go, and the end of it that gets a new one.
#[derive(Clone, Copy)]
struct LooseEnd {
    edge: usize,
    is_right: bool,
}

impl LinKernighan {
    pub fn new(problem: &TourProblem, meter: &mut Meter) -> Metered<Self> {
        let mut neighbours = Vec::new();
        for from in 0..problem.targets {
            meter.tick(4 * problem.targets)?;
            let mut nearest: Vec<usize> = Vec::new();
            for to in (0..problem.targets).filter(|&to| to != from) {
                let rank =
                    nearest.partition_point(|&other| problem.length(from, other) <= problem.length(from, to));
                if rank < NEIGHBOURS {
                    nearest.truncate(NEIGHBOURS - 1);
                    nearest.insert(rank, to);
                }
            }
            neighbours.push(nearest);
        }
        let indices = vec![ABSENT; problem.targets];
        Ok(Self {
            neighbours,
            indices,
            joined_in: vec![0; problem.targets],
            chains: 0,
            moves: Vec::new(),
            rng: Pcg32::new(2, 1),
        })
    }

    /// Tries the chains from each fresh target, in each walker's part of a tour. Tells whether that has shortened it.
    pub fn improve(
        &mut self,
        problem: &TourProblem,
        nodes: &mut [usize],
        is_fresh: &[bool],
        meter: &mut Meter,
    ) -> Metered<bool> {
        let mut has_changed = false;
        for walk in nodes.chunk_by_mut(|_, &next| next < problem.targets) {
            walk.iter().enumerate().skip(1).for_each(|(index, &target)| self.indices[target] = index);
            for target in (0..problem.targets).filter(|&target| is_fresh[target]) {
                for (rank, is_right) in
                    (0..self.neighbours[target].len()).flat_map(|rank| [(rank, false), (rank, true)])
                {
                    if self.indices[target] != ABSENT {
                        let end = LooseEnd { edge: self.indices[target] - usize::from(is_right), is_right };
                        has_changed |=
                            self.chain(problem, walk, end, self.neighbours[target][rank], meter)?;
                    }
                }
            }
            walk[1..].iter().for_each(|&target| self.indices[target] = ABSENT);
        }
        Ok(has_changed)
    }

    /// Its first new edge leads to `first`.
    fn chain(
        &mut self,
        problem: &TourProblem,
        walk: &mut [usize],
        mut end: LooseEnd,
        first: usize,
        meter: &mut Meter,
    ) -> Metered<bool> {
        let length =
            |walk: &[usize], edge: usize| problem.length(walk[edge], *walk.get(edge + 1).unwrap_or(&walk[0]));
        self.chains += 1;
        self.moves.clear();
        let mut gain = 0;
        let mut best = (0, 0);
        while self.moves.len() < LONGEST_CHAIN
            && let Some(&loose) =
                walk.get(end.edge + usize::from(end.is_right)).filter(|&&node| node < problem.targets)
        {
            let credit = gain + length(walk, end.edge);
            let candidates =
                if self.moves.is_empty() { std::slice::from_ref(&first) } else { &self.neighbours[loose] };
            let mut chosen = None;
            for &to in candidates.iter().take_while(|&&to| problem.length(loose, to) < credit) {
                if self.indices[to] != ABSENT && self.joined_in[to] != self.chains {
                    let edge = self.indices[to] - usize::from(end.is_right);
                    let merit = (length(walk, edge) - problem.length(loose, to), self.rng.next_u32());
                    chosen = chosen.max((edge.abs_diff(end.edge) > 1).then_some((merit, edge, to)));
                }
            }
            meter.tick(2 + 2 * candidates.len())?;
            let Some((_, edge, to)) = chosen else { break };
            let edges = [edge.min(end.edge), edge.max(end.edge)];
            gain += length(walk, edges[0]) + length(walk, edges[1]);
            self.exchange(walk, edges, meter)?;
            gain -= length(walk, edges[0]) + length(walk, edges[1]);
            self.joined_in[to] = self.chains;
            self.moves.push(edges);
            best = if gain >= best.0 { (gain, self.moves.len()) } else { best };
            end = LooseEnd { edge: edges[usize::from(!end.is_right)], is_right: edge > end.edge };
        }
        while self.moves.len() > best.1 {
            let edges = self.moves.pop().expect("there are more than the best");
            self.exchange(walk, edges, meter)?;
        }
        Ok(best.0 > 0)
    }

    /// The 2-opt move, which is its own inverse.
    fn exchange(&mut self, walk: &mut [usize], [first, last]: [usize; 2], meter: &mut Meter) -> Metered<()> {
        let stretch = &mut walk[first + 1..=last];
        stretch.reverse();
        stretch.iter().zip(first + 1..).for_each(|(&target, index)| self.indices[target] = index);
        meter.tick(4 + stretch.len() / 4)
    }
}
