//! Local search and branch and cut, against dynamic programming over all sets of targets.

use rand::Rng;

use super::branch_and_cut::BranchAndCut;
use super::local_search::LocalSearch;
use super::problem::{NO_WAY, Quota, TourProblem};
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
        let mut search = BranchAndCut::new(&problem, meter).unwrap();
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
