//! No memory escapes the budget of a search or a check. One test, since the allocator's count is that of the process.

#[path = "support/extremes.rs"]
mod extremes;

use std::ops::ControlFlow;

use keydoor::{Budget, Maze};
use peak_alloc::PeakAlloc;

#[global_allocator]
static ALLOCATOR: PeakAlloc = PeakAlloc;

/// The most bytes that some work takes under a limit, if it is stopped after so many polls.
fn peak(work: fn(&Maze, &mut Budget), maze: &Maze, limit: usize, polls: usize) -> usize {
    let mut count = 0;
    let mut budget = Budget::new().memory(limit).observer(|_| {
        count += 1;
        if count < polls { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    let before = ALLOCATOR.current_usage();
    ALLOCATOR.reset_peak_usage();
    work(maze, &mut budget);
    ALLOCATOR.peak_usage() - before
}

#[test]
fn a_search_or_a_check_takes_little_more_than_its_memory() {
    let solve: fn(&Maze, &mut Budget) = |maze, budget| drop(keydoor::solve_within(maze, budget));
    let check: fn(&Maze, &mut Budget) = |maze, budget| drop(keydoor::check(maze, budget));
    let mut excesses = Vec::new();
    for extreme in &extremes::EXTREMES {
        let maze = extreme.maze(201);
        for limit in [1 << 20, 3 << 20, 10 << 20] {
            for (name, work) in [("solve", solve), ("check", check)] {
                let bytes = peak(work, &maze, limit, 20);
                if bytes > limit + limit / 8 {
                    excesses.push(format!("{name}, {}: {bytes} bytes under {limit}", extreme.name));
                }
            }
        }
    }
    assert!(excesses.is_empty(), "{}", excesses.join("\n"));
}
