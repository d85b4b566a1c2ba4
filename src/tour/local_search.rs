//! Iterated local search: ruin a part of the tour and recreate it by cheapest insertion, then Lin and Kernighan's search and Or-opt.

use std::ops::Range;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::RngCore;

use super::lin_kernighan::LinKernighan;
use super::problem::{Tour, TourProblem};
use crate::budget::{Meter, Metered};

/// The most nodes that Or-opt moves at once.
const LONGEST_SEGMENT: usize = 3;
const MOST_RUINED: usize = 12;
const DRAWS_FOR_CLIMB: usize = 8;
/// Chains are random, so each pass tries again from some long edges, each the longest of a few (`game-coins`).
const RETRIED_EDGES: usize = 16;
const DRAWS_FOR_LONG_EDGE: usize = 8;

pub struct LocalSearch {
    rng: Pcg32,
    /// If the problem is symmetric.
    lin_kernighan: Option<LinKernighan>,
    /// By target, the quotas that it counts for.
    quotas_of: Vec<Vec<usize>>,
    required: Vec<usize>,
    current: Tour,
    pub best: Tour,
}

impl LocalSearch {
    pub fn new(problem: &TourProblem, meter: &mut Meter) -> Metered<Self> {
        let mut quotas_of = vec![Vec::new(); problem.targets];
        for (index, quota) in problem.quotas.iter().enumerate() {
            quota.members.iter().for_each(|&target| quotas_of[target].push(index));
        }
        let empty = problem.tour((problem.targets..problem.targets + problem.walkers).collect());
        let rng = Pcg32::new(1, 1);
        let lin_kernighan = problem.is_symmetric().then(|| LinKernighan::new(problem, meter)).transpose()?;
        let mut search = Self {
            rng,
            lin_kernighan,
            quotas_of,
            required: problem.required(),
            current: empty.clone(),
            best: empty,
        };
        search.best = search.complete(problem, search.current.nodes.clone(), meter)?;
        search.current = search.best.clone();
        Ok(search)
    }

    /// Goes on from a tour that was found elsewhere, if it is better.
    pub fn adopt(&mut self, tour: Tour) {
        if tour.length < self.best.length {
            self.current = tour.clone();
            self.best = tour;
        }
    }

    /// Works for about `effort` units, or until the best tour is no longer than `enough`.
    pub fn run(&mut self, problem: &TourProblem, enough: i64, effort: u64, meter: &mut Meter) -> Metered<()> {
        let until = meter.work + effort;
        while meter.work < until && self.best.length > enough {
            let ruined = self.ruin(problem);
            let tour = self.complete(problem, ruined, meter)?;
            // A longer tour is taken too, now and then, to leave a local optimum. On a grid the next is often two longer.
            let may_climb = self.current.length == self.best.length && self.below(DRAWS_FOR_CLIMB) == 0;
            if tour.length <= self.current.length + if may_climb { 2 } else { self.below(2) as i64 } {
                self.current = tour.clone();
            }
            self.adopt(tour);
        }
        Ok(())
    }

    fn below(&mut self, end: usize) -> usize {
        ((u64::from(self.rng.next_u32()) * end.min(u32::MAX as usize) as u64) >> 32) as usize
    }

    /// Takes out the targets nearest to a random one, or a random stretch, and puts that one in.
    fn ruin(&mut self, problem: &TourProblem) -> Vec<usize> {
        let mut nodes = self.current.nodes.clone();
        let centre = self.below(problem.targets);
        let mut visited: Vec<usize> = nodes.iter().copied().filter(|&node| node < problem.targets).collect();
        let count = 1 + self.below(visited.len().min(MOST_RUINED));
        if self.below(2) == 0 {
            visited.sort_unstable_by_key(|&node| (problem.length(centre, node), node));
        } else {
            let first = self.below(visited.len());
            visited.rotate_left(first);
        }
        visited.truncate(count);
        nodes.retain(|node| *node != centre && !visited.contains(node));
        let after = if self.below(4) == 0 {
            self.below(nodes.len())
        } else {
            cheapest_place(problem, &nodes, centre).1
        };
        nodes.insert(after + 1, centre);
        nodes
    }

    fn complete(&mut self, problem: &TourProblem, mut nodes: Vec<usize>, meter: &mut Meter) -> Metered<Tour> {
        let mut lacking: Vec<isize> = problem.quotas.iter().map(|quota| quota.least as isize).collect();
        let mut is_visited = vec![false; problem.targets];
        self.insert_required(problem, &mut nodes, meter)?;
        for &node in nodes.iter().filter(|&&node| node < problem.targets) {
            is_visited[node] = true;
            self.quotas_of[node].iter().for_each(|&quota| lacking[quota] -= 1);
        }
        while lacking.iter().any(|&count| count > 0) {
            let helps = |&target: &usize| {
                !is_visited[target] && self.quotas_of[target].iter().any(|&quota| lacking[quota] > 0)
            };
            let offers = (0..problem.targets)
                .filter(helps)
                .map(|target| (cheapest_place(problem, &nodes, target), target));
            meter.tick(
                10 + problem.targets / 2 + offers.clone().size_hint().1.unwrap_or(0) * nodes.len() / 8,
            )?;
            let Some(((_, after), target)) = offers.min() else { break };
            nodes.insert(after + 1, target);
            is_visited[target] = true;
            self.quotas_of[target].iter().for_each(|&quota| lacking[quota] -= 1);
        }
        let mut neighbours = Neighbours::of(problem, &self.current.nodes);
        loop {
            let mut is_fresh = neighbours.update(&nodes);
            for _ in 0..RETRIED_EDGES.min(nodes.len() / DRAWS_FOR_LONG_EDGE) {
                let drawn = (0..DRAWS_FOR_LONG_EDGE).map(|_| self.below(nodes.len() - 1));
                let longest = drawn.max_by_key(|&index| problem.length(nodes[index], nodes[index + 1]));
                longest.into_iter().for_each(|index| is_fresh[nodes[index + 1]] = true);
            }
            meter.tick(10 + nodes.len() * (2 + is_fresh.iter().filter(|&&is_fresh| is_fresh).count()))?;
            let has_changed = match &mut self.lin_kernighan {
                Some(search) => {
                    search.improve(problem, &mut nodes, &is_fresh, meter)?
                        | or_opt(problem, &mut nodes, &is_fresh, true)
                }
                None => or_opt(problem, &mut nodes, &is_fresh, false),
            };
            if !has_changed && !self.drop_spare(problem, &mut nodes, &mut lacking) {
                return Ok(problem.tour(nodes));
            }
        }
    }

    /// Each where it adds least, in a random order.
    fn insert_required(
        &mut self,
        problem: &TourProblem,
        nodes: &mut Vec<usize>,
        meter: &mut Meter,
    ) -> Metered<()> {
        let mut is_visited = vec![false; problem.targets + problem.walkers];
        nodes.iter().for_each(|&node| is_visited[node] = true);
        let mut missing: Vec<usize> =
            self.required.iter().copied().filter(|&target| !is_visited[target]).collect();
        while !missing.is_empty() {
            meter.tick(4 + nodes.len() / 2)?;
            let target = missing.swap_remove(self.below(missing.len()));
            nodes.insert(cheapest_place(problem, nodes, target).1 + 1, target);
        }
        Ok(())
    }

    /// Takes out the costliest targets that no quota needs.
    fn drop_spare(&self, problem: &TourProblem, nodes: &mut Vec<usize>, lacking: &mut [isize]) -> bool {
        let before = nodes.len();
        loop {
            let is_spare = |&index: &usize| {
                self.quotas_of
                    .get(nodes[index])
                    .is_some_and(|quotas| quotas.iter().all(|&quota| lacking[quota] < 0))
            };
            let saving = |&index: &usize| {
                detour(problem, nodes[index - 1], nodes[index], nodes[(index + 1) % nodes.len()])
            };
            let Some(index) = (1..nodes.len()).filter(is_spare).max_by_key(saving) else {
                return nodes.len() < before;
            };
            self.quotas_of[nodes.remove(index)].iter().for_each(|&quota| lacking[quota] += 1);
        }
    }
}

/// By node, the sum and the product of those before and after it in a tour, which tell the two in either order.
struct Neighbours(Vec<(usize, usize)>);

impl Neighbours {
    fn of(problem: &TourProblem, nodes: &[usize]) -> Self {
        let mut neighbours = Self(vec![(usize::MAX, 0); problem.targets + problem.walkers]);
        neighbours.update(nodes);
        neighbours
    }

    /// By node, whether it has others now. Only there can a move have begun to pay.
    fn update(&mut self, nodes: &[usize]) -> Vec<bool> {
        let mut is_fresh = vec![false; self.0.len()];
        let mut before = nodes[nodes.len() - 1];
        for (&node, &after) in nodes.iter().zip(nodes[1..].iter().chain(nodes)) {
            let now = (before + after, before * after);
            is_fresh[node] = std::mem::replace(&mut self.0[node], now) != now;
            before = node;
        }
        is_fresh
    }
}

#[inline]
fn detour(problem: &TourProblem, from: usize, by: usize, to: usize) -> i64 {
    problem.length(from, by) + problem.length(by, to) - problem.length(from, to)
}

/// The least that it adds to visit a target, and the index after which it does.
fn cheapest_place(problem: &TourProblem, nodes: &[usize], target: usize) -> (i64, usize) {
    let mut best = (detour(problem, nodes[nodes.len() - 1], target, nodes[0]), nodes.len() - 1);
    for (index, pair) in nodes.windows(2).enumerate() {
        let added = detour(problem, pair[0], target, pair[1]);
        if added < best.0 {
            best = (added, index);
        }
    }
    best
}

/// Moves each short stretch of targets with a fresh end to where that shortens the tour, reversed if that `may_reverse` and helps.
fn or_opt(problem: &TourProblem, nodes: &mut [usize], is_fresh: &[bool], may_reverse: bool) -> bool {
    let count = nodes.len();
    let mut has_changed = false;
    for (first, size) in (1..count).flat_map(|first| (1..=LONGEST_SEGMENT).map(move |size| (first, size))) {
        let end = first + size;
        if end > count
            || !(is_fresh[nodes[first]] || is_fresh[nodes[end - 1]])
            || nodes[first..end].iter().any(|&node| node >= problem.targets)
        {
            continue;
        }
        let Some((after, is_reversed)) = better_place(problem, nodes, first..end, may_reverse) else {
            continue;
        };
        if is_reversed {
            nodes[first..end].reverse();
        }
        if after < first {
            nodes[after + 1..end].rotate_right(size)
        } else {
            nodes[first..=after].rotate_left(size)
        }
        has_changed = true;
    }
    has_changed
}

/// The first index after which a stretch would add less than it does where it is, and whether it must be reversed.
fn better_place(
    problem: &TourProblem,
    nodes: &[usize],
    stretch: Range<usize>,
    may_reverse: bool,
) -> Option<(usize, bool)> {
    let head = nodes[stretch.start];
    let tail = nodes[stretch.end - 1];
    let from_head = problem.lengths_from(head);
    let from_tail = problem.lengths_from(tail);
    let next = |index: usize| *nodes.get(index).unwrap_or(&nodes[0]);
    let from_before = problem.lengths_from(nodes[stretch.start - 1]);
    let saving = from_before[head] + from_tail[next(stretch.end)] - from_before[next(stretch.end)];
    // By the triangle inequality, no place takes the stretch for less than this.
    if saving <= -from_head[tail].max(from_tail[head]) {
        return None;
    }
    for places in [0..stretch.start - 1, stretch.end..nodes.len()] {
        for after in places {
            let from_here = problem.lengths_from(nodes[after]);
            let onward = next(after + 1);
            let to_beat = saving + from_here[onward];
            if may_reverse && from_here[tail] + from_head[onward] < to_beat {
                return Some((after, true));
            }
            if from_here[head] + from_tail[onward] < to_beat {
                return Some((after, false));
            }
        }
    }
    None
}
