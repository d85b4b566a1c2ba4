//! The moves that a player may regret although they spend nothing.
//!
//! A move is harmless if an exit follows by ways without doors, or if it can be undone. It can be undone if ways
//! without doors lead back, or lead to a node that the walker has stood on before: a door that it has passed stays
//! open, so from there it can walk the same way again. The latter is certain if those nodes cut every way from a
//! start to where the move begins. A ledge that drops back into an earlier room is the usual case.

use std::mem::replace;

use super::world::{NOWHERE, World};
use crate::budget::{Meter, Metered};

/// The most nodes visited in search of cuts. Moves left unexamined count as brinks, which only costs time.
const EFFORT: usize = 1 << 24;

/// By node, whether some move on to it may be regretted.
pub fn brinks(world: &World, meter: &mut Meter) -> Metered<Vec<bool>> {
    let (count, cycle) = (world.node_count(), free_cycles(world));
    let (mut leads_out, mut brinks) = (vec![NOWHERE; count], vec![false; count]);
    for exit in (0..count as u32).filter(|&node| world.is_exit(node)) {
        label(&world.back, exit, &mut leads_out, |node| world.is_free(node));
    }
    let mut cuts_left = EFFORT / count;
    for to in (0..count).filter(|&to| leads_out[to] == NOWHERE) {
        let has_no_way_back = |from: &&u32| {
            world.onward[to].binary_search(from).is_err()
                && !(world.is_free(to as u32) && cycle[**from as usize] == cycle[to])
        };
        let mut doubtful = world.back[to].iter().filter(has_no_way_back).peekable();
        brinks[to] = doubtful.peek().is_some();
        if brinks[to] && cuts_left > 0 {
            cuts_left -= 1;
            meter.tick(count)?;
            let is_reached = reached_around(world, to as u32);
            brinks[to] = doubtful.any(|&from| is_reached[from as usize]);
        }
    }
    Ok(brinks)
}

/// By node, whether a walker can get there without standing on any node that is free to reach from `landing`.
fn reached_around(world: &World, landing: u32) -> Vec<bool> {
    let mut is_cut = vec![false; world.node_count()];
    let mut stack = vec![landing];
    is_cut[landing as usize] = true;
    while let Some(node) = stack.pop() {
        let onward = world.onward[node as usize].iter().copied();
        stack.extend(onward.filter(|&to| !replace(&mut is_cut[to as usize], true) && world.is_free(to)));
    }
    let mut is_reached = vec![false; world.node_count()];
    stack.extend(&world.starts);
    while let Some(node) = stack.pop() {
        if !is_cut[node as usize] && !world.is_exit(node) && !replace(&mut is_reached[node as usize], true) {
            stack.extend(&world.onward[node as usize]);
        }
    }
    is_reached
}

/// By free node, a label that it shares with those that it can visit and return from, without doors.
fn free_cycles(world: &World) -> Vec<u32> {
    let (count, is_free) = (world.node_count(), |node: u32| world.is_free(node));
    // Kosaraju's algorithm: label backwards, in the reverse of the order in which a forward search finishes.
    let (mut finished, mut is_seen) = (Vec::new(), vec![false; count]);
    for root in (0..count as u32).filter(|&node| is_free(node)) {
        let mut path = Vec::from_iter((!replace(&mut is_seen[root as usize], true)).then_some((root, 0)));
        while let Some((node, next)) = path.pop() {
            let Some(&to) = world.onward[node as usize].get(next) else {
                finished.push(node);
                continue;
            };
            path.push((node, next + 1));
            if is_free(to) && !replace(&mut is_seen[to as usize], true) {
                path.push((to, 0));
            }
        }
    }
    let mut cycle = vec![NOWHERE; count];
    finished.iter().rev().for_each(|&root| label(&world.back, root, &mut cycle, is_free));
    cycle
}

/// Gives `root` as a label to all unlabelled nodes that `arcs` lead to from it.
fn label(arcs: &[Vec<u32>], root: u32, labels: &mut [u32], is_free: impl Fn(u32) -> bool) {
    let mut stack = Vec::from_iter((labels[root as usize] == NOWHERE).then_some(root));
    while let Some(node) = stack.pop() {
        labels[node as usize] = root;
        stack.extend(arcs[node as usize].iter().filter(|&&to| labels[to as usize] == NOWHERE && is_free(to)));
    }
}
