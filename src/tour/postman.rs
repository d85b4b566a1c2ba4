//! A walk through a [`SparseGraph`] as an integer program, as for the rural postman's problem.
//!
//! A best walk takes each link *once*, or *twice*, or else goes into it from both ends and leaves out its longest edge. The links
//! that it takes once meet in even numbers, and those that it takes twice only connect the rest, so they can be chosen from a least
//! spanning tree. Cuts for parity and for connectivity are added as they are violated.

use super::formulation::{Formulation, Program};
use super::network::{Network, WORTHWHILE};
use super::problem::{Tour, TourProblem};
use super::simplex::{Constraint, Simplex};
use super::sparse::{Link, SparseGraph};
use crate::budget::{Meter, Metered};
use crate::search::Partition;

/// A parity cut is a dense row, so only those that are well violated are worth one.
const PARITY_VIOLATION: f64 = 0.1;

/// The first variable is always 1, and carries what it costs to leave out every link. Then comes one for taking each link once.
pub struct Postman {
    graph: SparseGraph,
    /// By link, the variable for taking it twice.
    twice: Vec<Option<usize>>,
}

impl Postman {
    pub fn program(graph: SparseGraph) -> Program {
        let left_out = |link: &Link| 2 * (link.length - link.gap.1);
        let mut costs = vec![graph.links.iter().map(left_out).sum::<i64>() as f64];
        costs.extend(graph.links.iter().map(|link| (link.length - left_out(link)) as f64));
        let mut by_gap: Vec<usize> =
            (0..graph.links.len()).filter(|&link| graph.is_inner(&graph.links[link])).collect();
        by_gap.sort_by_key(|&link| graph.links[link].gap.1);
        let mut twice = vec![None; graph.links.len()];
        let mut parts = Partition::new(graph.junctions);
        for link in by_gap.into_iter().filter(|&link| parts.join(graph.links[link].ends).is_some()) {
            twice[link] = Some(costs.len());
            costs.push(2.0 * graph.links[link].gap.1 as f64);
        }
        let formulation = Box::new(Self { graph, twice });
        let junctions = formulation.graph.junctions;
        let row = |junction: usize| {
            let row = formulation.connectivity_row(|other| other == junction);
            if junction < junctions - 2 { row } else { Constraint { low: 1.0, high: 1.0, ..row } }
        };
        Program { costs, rows: (0..junctions).map(row).collect(), required: vec![0], leading: 0, formulation }
    }

    fn links_across(&self, has: impl Fn(usize) -> bool) -> impl Iterator<Item = usize> {
        (0..self.twice.len())
            .filter(move |&link| has(self.graph.links[link].ends[0]) != has(self.graph.links[link].ends[1]))
    }

    /// The walk enters a set of junctions, and leaves it.
    fn connectivity_row(&self, has: impl Fn(usize) -> bool) -> Constraint {
        let mut terms = Vec::new();
        for link in self.links_across(has) {
            terms.push((1 + link as u32, 1.0));
            terms.extend(self.twice[link].map(|variable| (variable as u32, 2.0)));
        }
        Constraint { low: 2.0, high: 2.0 * terms.len().max(1) as f64, terms }
    }

    fn connectivity_cuts(
        &self,
        simplex: &Simplex,
        cuts: &mut Vec<Constraint>,
        meter: &mut Meter,
    ) -> Metered<()> {
        let inner = self.graph.junctions - 2;
        let edge = |(index, link): (usize, &Link)| {
            let twice = self.twice[index].map_or(0.0, |variable| simplex.value(variable));
            (link.ends[0], link.ends[1], simplex.value(1 + index) + 2.0 * twice)
        };
        let mut network = Network::new(inner + 2, self.graph.links.iter().enumerate().map(edge), meter)?;
        network.is_sink[inner..].fill(true);
        let mut is_covered = vec![false; inner];
        for junction in 0..inner {
            if is_covered[junction] {
                continue;
            }
            match network.cut_below(2.0 - WORTHWHILE, junction, meter)? {
                Some(set) => {
                    meter.tick(2 * self.twice.len())?;
                    is_covered.iter_mut().zip(&set).for_each(|(is_covered, is_in)| *is_covered |= is_in);
                    cuts.push(self.connectivity_row(|junction| set[junction]));
                }
                None => network.is_sink[junction] = true,
            }
        }
        Ok(())
    }

    /// Tries each junction, and each set that the links with the least whole values join. If a set is left an odd number of times, then
    /// one of those links is not taken once after all, or another is.
    fn parity_cuts(&self, simplex: &Simplex, cuts: &mut Vec<Constraint>, meter: &mut Meter) -> Metered<()> {
        let links = &self.graph.links;
        let value = |link: usize| simplex.value(1 + link);
        let doubt = |link: usize| value(link).min(1.0 - value(link));
        let cut_across = |across: &[usize]| {
            let least_sure = *across.iter().max_by(|&&a, &&b| doubt(a).total_cmp(&doubt(b)))?;
            let is_even = across.iter().filter(|&&link| value(link) > 0.5).count() % 2 == 0;
            let is_in = |link: usize| (value(link) > 0.5) != (is_even && link == least_sure);
            let slack: f64 =
                across.iter().map(|&link| if is_in(link) { 1.0 - value(link) } else { value(link) }).sum();
            (slack < 1.0 - PARITY_VIOLATION).then(|| {
                let terms = across
                    .iter()
                    .map(|&link| (1 + link as u32, if is_in(link) { -1.0 } else { 1.0 }))
                    .collect();
                let odd = across.iter().filter(|&&link| is_in(link)).count() as f64;
                Constraint { terms, low: 1.0 - odd, high: across.len() as f64 }
            })
        };
        // By the junction that stands for a set.
        let mut across = vec![Vec::new(); self.graph.junctions];
        for (index, link) in links.iter().enumerate().filter(|(_, link)| link.ends[0] != link.ends[1]) {
            link.ends.iter().for_each(|&end| across[end].push(index));
        }
        meter.tick(32 * links.len())?;
        cuts.extend(across[..self.graph.junctions - 2].iter().filter_map(|across| cut_across(across)));
        let mut doubtful: Vec<usize> = (0..links.len())
            .filter(|&link| doubt(link) > 1e-3 && self.graph.is_inner(&links[link]))
            .collect();
        doubtful.sort_by(|&a, &b| doubt(b).total_cmp(&doubt(a)));
        let mut parts = Partition::new(self.graph.junctions);
        for link in doubtful {
            let Some([kept, gone]) = parts.join(links[link].ends) else { continue };
            let mut both = [std::mem::take(&mut across[kept]), std::mem::take(&mut across[gone])].concat();
            meter.tick(8 * both.len())?;
            both.retain(|&link| parts.find(links[link].ends[0]) != parts.find(links[link].ends[1]));
            cuts.extend(cut_across(&both));
            across[kept] = both;
        }
        Ok(())
    }
}

impl Formulation for Postman {
    fn cuts(&self, _: &TourProblem, simplex: &Simplex, meter: &mut Meter) -> Metered<Vec<Constraint>> {
        let mut cuts = Vec::new();
        self.connectivity_cuts(simplex, &mut cuts, meter)?;
        self.parity_cuts(simplex, &mut cuts, meter)?;
        Ok(cuts)
    }

    /// The targets in the order in which an Euler path first comes to them, by Hierholzer's algorithm.
    fn tour(&self, problem: &TourProblem, simplex: &Simplex) -> Option<Tour> {
        let start = problem.targets;
        let end = start + 1;
        let mut edges = vec![Vec::new(); start + 2];
        for (index, link) in self.graph.links.iter().enumerate() {
            let is_once = simplex.value(1 + index) > 0.5;
            let is_twice = self.twice[index].is_some_and(|variable| simplex.value(variable) > 0.5);
            for (step, pair) in link.path.windows(2).enumerate() {
                let to = if pair[1] == start { end } else { pair[1] };
                for _ in 0..if is_once {
                    1
                } else if is_twice || step != link.gap.0 {
                    2
                } else {
                    0
                } {
                    edges[pair[0]].push(to);
                    edges[to].push(pair[0]);
                }
            }
        }
        let mut walk = Vec::new();
        let mut path = vec![end];
        while let Some(&node) = path.last() {
            match edges[node].pop() {
                Some(next) => {
                    let back = edges[next].iter().position(|&other| other == node)?;
                    edges[next].swap_remove(back);
                    path.push(next);
                }
                None => walk.extend(path.pop()),
            }
        }
        let mut is_visited = vec![false; start + 2];
        walk.retain(|&node| node != end && !std::mem::replace(&mut is_visited[node], true));
        (walk.first() == Some(&start) && problem.is_met_by(&walk)).then(|| problem.tour(walk))
    }
}
