//! Local search and branch and cut, against dynamic programming, against formulas, and one program against the other.

use rand::Rng;

use super::branch_and_cut::BranchAndCut;
use super::complete::Complete;
use super::formulation::Program;
use super::local_search::LocalSearch;
use super::postman::Postman;
use super::problem::{NO_WAY, Quota, TourProblem};
use super::sparse::SparseGraph;
use crate::budget::{Budget, Meter};
use crate::support::rng;

/// Points on a grid. Some problems have a one-way teleporter, which makes distances differ by direction.
fn random_problem(seed: u64) -> TourProblem {
    let rng = &mut rng(seed);
    let targets = rng.random_range(1..12);
    let walkers = [1, 1, 2, 3][seed as usize % 4];
    let points: Vec<(u32, u32)> =
        (0..targets + walkers + 3).map(|_| (rng.random_range(0..20), rng.random_range(0..20))).collect();
    let exit = targets + walkers;
    let entrance = targets + walkers + 1;
    let target = targets + walkers + 2;
    let direct = |a: usize, b: usize| points[a].0.abs_diff(points[b].0) + points[a].1.abs_diff(points[b].1);
    let distance = |a, b| {
        if seed.is_multiple_of(3) {
            direct(a, b).min(direct(a, entrance) + direct(target, b))
        } else {
            direct(a, b)
        }
    };
    let quota = |index: usize| {
        let members: Vec<usize> =
            (0..targets).filter(|&target| target == index % targets || rng.random_bool(0.6)).collect();
        let least = if seed.is_multiple_of(5) { members.len() } else { rng.random_range(1..=members.len()) };
        Quota { members, least }
    };
    let quotas = (0..1 + seed as usize % 3).map(quota).collect();
    TourProblem::new(targets, walkers, quotas, distance, |node| {
        if seed.is_multiple_of(4) { distance(node, exit) } else { 0 }
    })
}

/// Held and Karp's table over the sets of targets and starts, the starts being taken in order.
fn shortest(problem: &TourProblem) -> i64 {
    let targets = problem.targets;
    let nodes = problem.targets + problem.walkers;
    let mut table = vec![vec![NO_WAY; nodes]; 1 << nodes];
    let mut best = NO_WAY;
    table[1 << targets][targets] = 0;
    for set in 0..1usize << nodes {
        for last in (0..nodes).filter(|last| set >> last & 1 == 1) {
            let length = table[set][last];
            for next in (0..nodes).filter(|next| set >> next & 1 == 0) {
                let known = &mut table[set | 1 << next][next];
                *known = (*known).min(length + problem.length(last, next));
            }
            if problem.quotas.iter().all(|quota| {
                quota.members.iter().filter(|&&target| set >> target & 1 == 1).count() >= quota.least
            }) {
                best = best.min(length + problem.length(last, targets));
            }
        }
    }
    best
}

#[test]
fn branch_and_cut_finds_the_shortest_tour_and_its_bound_never_passes_it() {
    let mut improved = 0;
    for seed in 0..1200 {
        let problem = random_problem(seed);
        let mut budget = Budget::new();
        let meter = &mut Meter::new(&mut budget);
        let expected = shortest(&problem);
        let mut search = BranchAndCut::new(&problem, Complete::program(&problem), meter).unwrap();
        let mut known = expected + [1, 2, 7, 500][seed as usize / 4 % 4];
        while !search.is_done(known) {
            if let Some(tour) = search.run(&problem, known, 1, meter).unwrap() {
                assert_eq!(problem.tour(tour.nodes).length, tour.length);
                known = tour.length;
                improved += 1;
            }
            assert!(search.bound().min(known) <= expected && meter.work < 1 << 28, "seed {seed}");
        }
        assert_eq!((known, search.bound().min(known)), (expected, expected), "seed {seed}");
    }
    assert!(improved >= 1200);
}

#[test]
fn local_search_meets_the_quotas_and_nearly_always_finds_the_shortest_tour() {
    let mut missed = 0;
    for seed in 0..300 {
        let problem = random_problem(seed);
        let mut budget = Budget::new();
        let meter = &mut Meter::new(&mut budget);
        let expected = shortest(&problem);
        let mut search = LocalSearch::new(&problem, meter).unwrap();
        search.run(&problem, expected, 100_000, meter).unwrap();
        let has = |target: &&usize| search.best.nodes.contains(target);
        assert!(
            problem.quotas.iter().all(|quota| quota.members.iter().filter(has).count() >= quota.least),
            "seed {seed}"
        );
        assert!(search.best.length >= expected, "seed {seed}");
        missed += usize::from(search.best.length > expected);
    }
    assert!(missed <= 3, "{missed}");
}

/// All of some nodes of a connected graph are to be visited, from its first node to its last or, if the end `is_free`, to any.
fn problem_on(nodes: usize, edges: &[(usize, usize, u32)], targets: &[usize], is_free: bool) -> TourProblem {
    let from = |source: usize| {
        let mut distances = vec![u32::MAX / 2; nodes];
        distances[source] = 0;
        let mut has_fallen = true;
        while std::mem::take(&mut has_fallen) {
            for (a, b, length) in edges.iter().flat_map(|&(a, b, length)| [(a, b, length), (b, a, length)]) {
                has_fallen |= distances[a] + length < distances[b];
                distances[b] = distances[b].min(distances[a] + length);
            }
        }
        distances
    };
    let distances: Vec<Vec<u32>> = targets.iter().copied().chain([0]).map(from).collect();
    let all = Quota { members: (0..targets.len()).collect(), least: targets.len() };
    let to_end = |node: usize| if is_free { 0 } else { distances[node][nodes - 1] };
    TourProblem::new(targets.len(), 1, vec![all], |from, to| distances[from][targets[to]], to_end)
}

/// A tree with long paths, and some more edges.
fn corridors(nodes: usize, loops: usize, rng: &mut impl Rng) -> Vec<(usize, usize, u32)> {
    let parent = |node: usize| {
        (
            if rng.random_bool(0.75) { node - 1 } else { rng.random_range(0..node) },
            node,
            rng.random_range(1..5),
        )
    };
    let mut edges: Vec<_> = (1..nodes).map(parent).collect();
    edges.extend(
        (0..loops).map(|_| (rng.random_range(0..nodes), rng.random_range(0..nodes), rng.random_range(1..9))),
    );
    edges
}

fn postman(problem: &TourProblem) -> Program {
    let mut budget = Budget::new();
    let graph = SparseGraph::of(problem, &problem.required(), usize::MAX, &mut Meter::new(&mut budget));
    Postman::program(graph.unwrap().unwrap())
}

/// The bound and the shortest tour that a program has after some work, given one that is a little too long.
fn solved(problem: &TourProblem, program: Program, mut known: i64) -> (i64, i64) {
    let mut budget = Budget::new();
    let meter = &mut Meter::new(&mut budget);
    let mut search = BranchAndCut::new(problem, program, meter).unwrap();
    while !search.is_done(known) && meter.work < 1 << 27 {
        if let Some(tour) = search.run(problem, known, 1 << 20, meter).unwrap() {
            assert!(problem.is_met_by(&tour.nodes) && problem.tour(tour.nodes).length == tour.length);
            known = tour.length;
        }
    }
    (search.bound().min(known), known)
}

fn good_length(problem: &TourProblem) -> i64 {
    let mut budget = Budget::new();
    let meter = &mut Meter::new(&mut budget);
    let mut search = LocalSearch::new(problem, meter).unwrap();
    search.run(problem, 0, 2_000_000, meter).unwrap();
    search.best.length
}

#[test]
fn the_sparse_program_is_exact_on_graphs_and_a_bound_elsewhere() {
    for seed in 0..1500 {
        let rng = &mut rng(seed);
        let nodes = rng.random_range(3..14);
        let targets: Vec<usize> =
            (1..nodes).filter(|&node| node == 1 || rng.random_bool(0.8)).take(10).collect();
        let problem = problem_on(nodes, &corridors(nodes, seed as usize % 5, rng), &targets, seed % 7 == 0);
        let expected = shortest(&problem);
        assert_eq!(
            solved(&problem, postman(&problem), expected + [1, 2, 500][seed as usize % 3]),
            (expected, expected),
            "seed {seed}"
        );

        let other = random_problem(seed);
        if other.walkers == 1 && !other.required().is_empty() {
            assert!(solved(&other, postman(&other), 10_000).0 <= shortest(&other), "seed {seed}");
        }
    }
}

#[test]
fn on_a_large_tree_each_edge_is_walked_twice_but_those_to_the_end() {
    for (seed, nodes) in [60, 100, 161, 400, 1000].into_iter().enumerate() {
        let edges = corridors(nodes, 0, &mut rng(seed as u64));
        let problem = problem_on(nodes, &edges, &(1..nodes).collect::<Vec<_>>(), false);
        let expected = edges.iter().map(|edge| 2 * i64::from(edge.2)).sum::<i64>()
            - problem.length(nodes - 1, nodes - 1);
        assert_eq!(solved(&problem, postman(&problem), expected + 9), (expected, expected), "{nodes}");
        if nodes <= 161 {
            assert_eq!(
                solved(&problem, Complete::program(&problem), expected + 3),
                (expected, expected),
                "{nodes}"
            );
        }
    }
}

#[test]
fn both_programs_prove_the_same_tour_of_many_targets() {
    let mut proven = 0;
    for (seed, count) in [30, 30, 40, 40, 50, 60, 60, 80, 100, 160].into_iter().enumerate() {
        let rng = &mut rng(seed as u64);
        // A field of 20 x 20, with some of its edges taken out.
        let across = (0..400).filter(|node| node % 20 < 19).map(|node| (node, node + 1, 1));
        let edges: Vec<_> = across
            .chain(
                (0..380)
                    .filter(|node| node % 20 == 0 || rng.random_bool(0.8))
                    .map(|node| (node, node + 20, 1)),
            )
            .collect();
        let targets =
            rand::seq::index::sample(rng, 398, count).iter().map(|node| node + 1).collect::<Vec<_>>();
        let problem = problem_on(400, &edges, &targets, false);
        let known = good_length(&problem) + 1;
        let by_complete = solved(&problem, Complete::program(&problem), known);
        let by_sparse = solved(&problem, postman(&problem), known);
        assert!(by_complete.0.max(by_sparse.0) <= by_complete.1.min(by_sparse.1).min(known - 1), "{count}");
        assert!(by_complete.0.min(by_sparse.0) >= known - known / 16, "{count}");
        proven += usize::from(by_complete == by_sparse && by_sparse.0 == by_sparse.1);
    }
    assert!(proven >= 6, "{proven}");
}
