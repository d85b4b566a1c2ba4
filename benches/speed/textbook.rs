//! The textbook search: breadth-first, over cell and key set. A teleporter must lead to a cell with nothing on it.

use std::collections::VecDeque;

use keydoor::{Cell, Direction, Goal, Maze};

pub const DIRECTIONS: [Direction; 4] = [Direction::Up, Direction::Down, Direction::Left, Direction::Right];

pub fn fewest_moves(maze: &Maze) -> Option<u64> {
    let width = maze.width() + 2;
    let kinds = maze.kinds().last().map_or(0, |kind| kind.index() + 1);
    let content = |cell: usize| {
        maze.get(((cell / width).wrapping_sub(1), (cell % width).wrapping_sub(1))).unwrap_or(Cell::Wall)
    };
    let cells: Vec<Cell> = (0..width * (maze.height() + 2)).map(content).collect();
    let all = cells
        .iter()
        .fold(0, |all, cell| if let Cell::Key(kind) = cell { all | 1 << kind.index() } else { all });
    let start = maze.starts().next().map(|at| (at.row + 1) * width + at.column + 1)?;
    let mut seen = vec![0u64; (cells.len() << kinds).div_ceil(64)];
    let mut queue = VecDeque::from([(start, 0usize, 0)]);
    while let Some((cell, keys, moves)) = queue.pop_front() {
        if if maze.goal() == Goal::Collect { keys == all } else { cells[cell] == Cell::Exit } {
            return Some(moves);
        }
        for (direction, mut next) in
            DIRECTIONS.into_iter().zip([cell - width, cell + width, cell - 1, cell + 1])
        {
            if matches!(cells[cell], Cell::OneWay(way) if way != direction) {
                continue;
            }
            let keys = match cells[next] {
                Cell::Wall => continue,
                Cell::Door(kind) if keys >> kind.index() & 1 == 0 => continue,
                Cell::Key(kind) => keys | 1 << kind.index(),
                Cell::OneWay(way) if way != direction => continue,
                Cell::Teleporter(to) => {
                    next = (to.row + 1) * width + to.column + 1;
                    keys
                }
                _ => keys,
            };
            let state = keys * cells.len() + next;
            if seen[state / 64] >> (state % 64) & 1 == 0 {
                seen[state / 64] |= 1 << (state % 64);
                queue.push_back((next, keys, moves + 1));
            }
        }
    }
    None
}
