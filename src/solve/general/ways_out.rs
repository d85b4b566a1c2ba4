//! Each cell's distance to an exit with all gates open, by breadth-first search against the steps.
//!
//! Gates only take steps away, so no walker needs fewer moves, and one step lowers the distance by at most 1.

use super::classes::Classes;
use crate::budget::{Meter, Metered};
use crate::maze::{Direction, code};
use crate::search::FAR;
use crate::translate::Translation;

pub fn ways_out(translation: &Translation, classes: &Classes, meter: &mut Meter) -> Metered<Vec<u32>> {
    let maze = translation.grid.maze;
    let sites = &translation.task.sites;
    let mut distances = meter.filled(FAR, maze.codes.len())?;
    let mut queue = Vec::new();
    meter.grow(&mut queue, maze.codes.len())?;
    for (_, &cell) in sites.iter().zip(&translation.cells).filter(|(site, _)| site.exit.is_some()) {
        distances[cell] = 0;
        queue.push(cell as u32);
    }
    let mut jumps: Vec<(usize, usize)> = maze.teleporters.iter().map(|(&from, &to)| (to, from)).collect();
    jumps.sort_unstable();
    let mut next = 0;
    while let Some(cell) = queue.get(next).map(|&cell| cell as usize) {
        meter.tick(3)?;
        let first_jump = if (translation.node_at[cell] as usize) < sites.len() {
            jumps.partition_point(|jump| jump.0 < cell)
        } else {
            jumps.len()
        };
        let by_jump = jumps[first_jump..].iter().take_while(|jump| jump.0 == cell).map(|jump| jump.1);
        for entered in by_jump.chain((maze.codes[cell] != code::TELEPORTER).then_some(cell)) {
            for direction in Direction::ALL {
                let from = maze.beside(entered, direction.opposite());
                if (distances[from] == FAR)
                    & (maze.codes[from] != code::WALL)
                    & (classes.barred[from] >> direction as u8 & 1 == 0)
                {
                    distances[from] = distances[cell] + 1;
                    queue.push(from as u32);
                }
            }
        }
        next += 1;
    }
    meter.release(4 * queue.capacity());
    Ok(distances)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::budget::Budget;
    use crate::maze::Goal;
    use crate::support::{Rule, Shape, rng};

    #[test]
    fn each_is_one_more_than_the_least_after_a_step_and_no_more_than_the_answer() {
        for seed in 0..500 {
            let rng = &mut rng(seed);
            let mut budget = Budget::new();
            let mut sketch = Shape { goal: Goal::Escape, ..Shape::random(rng, (7, 9), 2) }.draw(rng);
            sketch.add_level_rules(2, rng);
            sketch.add_rule(Rule::Edge, 2, rng);
            let maze = sketch.maze();
            let meter = &mut Meter::new(&mut budget);
            let translation = Translation::of_sites(&maze, meter).unwrap();
            let ways = ways_out(&translation, &Classes::of(&translation, meter).unwrap(), meter).unwrap();
            for cell in maze.cells().filter(|&cell| !matches!(maze.codes[cell], code::WALL | code::EXIT)) {
                let onward = translation.grid.steps(cell).map(|step| ways[step.to]).min().unwrap_or(FAR);
                assert_eq!(ways[cell], onward.saturating_add(1), "seed {seed}");
            }
            assert!(
                sketch.answer().is_none_or(|answer| u64::from(ways[maze.starts[0]]) <= answer),
                "seed {seed}"
            );
        }
    }
}
