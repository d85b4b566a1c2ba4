//! How long a search or a check goes on after it is told to stop, on mazes with very many of one thing.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use keydoor::{Budget, Maze};

use crate::extremes::EXTREMES;
use crate::medians;

const SIDES: [usize; 2] = [161, 1025];
const TIME_LIMIT: Duration = Duration::from_millis(400);

/// The longest time between two polls, which a stop could have to wait, and the time from the stop to the end.
fn delays(work: fn(&Maze, &mut Budget), maze: &Maze) -> [Duration; 2] {
    let began = Instant::now();
    let mut last_poll = began;
    let mut longest = Duration::ZERO;
    let mut stopped = None;
    work(
        maze,
        &mut Budget::new().observer(|_| {
            longest = longest.max(last_poll.elapsed());
            last_poll = Instant::now();
            if last_poll - began < TIME_LIMIT {
                return ControlFlow::Continue(());
            }
            stopped.get_or_insert(last_poll);
            ControlFlow::Break(())
        }),
    );
    [longest, stopped.unwrap_or(last_poll).elapsed()]
}

pub fn print_table() {
    let solve: fn(&Maze, &mut Budget) = |maze, budget| drop(keydoor::solve_within(maze, budget));
    let check: fn(&Maze, &mut Budget) = |maze, budget| drop(keydoor::check(maze, budget));
    let rows = EXTREMES.iter().map(|extreme| {
        let mazes = SIDES.map(|side| extreme.maze(side));
        let all = mazes.iter().flat_map(|maze| [delays(solve, maze), delays(check, maze)]);
        let [between, after] = all.fold([Duration::ZERO; 2], |a, b| [a[0].max(b[0]), a[1].max(b[1])]);
        [extreme.name.into(), medians::time(between), medians::time(after)]
    });
    medians::print_table(["Very many", "Between two polls", "From a stop to the end"], rows);
}
