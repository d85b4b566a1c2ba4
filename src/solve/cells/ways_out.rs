//! Each cell's distance to an exit with all gates open, by breadth-first search against the steps.
//!
//! Gates only take steps away, so no walker needs fewer moves, and one step lowers the distance by at most 1.

use super::classes::Classes;
use crate::budget::{Meter, Metered};
use crate::maze::{Direction, code};
use crate::search::{BreadthFirst, FAR};
use crate::task::{Features, features};
use crate::translate::Translation;

/// It follows the steps of the grid backwards by itself.
pub const ACCEPTS: Features = features! {
    CountedKeys, CompoundLocks, LockedExits, SharedCells, Edges, Switches, SwitchSets, ManyKinds, OneWayCells,
    Stairs, Teleporters, LockedTeleporters, SpentKeys, SpentExitKeys, DroppedKeys, SwitchesOff, ShuttingLocks,
};

pub fn ways_out(translation: &Translation, classes: &Classes, meter: &mut Meter) -> Metered<Vec<u32>> {
    let maze = translation.grid.maze;
    let mut distances = meter.filled(FAR, maze.codes.len())?;
    let mut search = BreadthFirst::new(maze.codes.len(), meter)?.without_history();
    search.exclude(&maze.codes, |&byte| byte == code::WALL, meter)?;
    for exit in translation.task.exits() {
        search.reach(translation.cells[exit as usize] as u32, 0, meter)?;
    }
    let mut jumps = meter.collect(maze.teleporters.iter().map(|(&from, &to)| (to, from)))?;
    jumps.sort_unstable();
    while let Some((cell, distance)) = search.pop() {
        let cell = cell as usize;
        meter.tick(3)?;
        distances[cell] = distance;
        let mut reach_around = |entered: usize| {
            Direction::ALL.into_iter().try_for_each(|direction| {
                let from = maze.beside(entered, direction.opposite());
                let is_barred = classes.barred[from] >> direction as u8 & 1 == 1;
                if is_barred { Ok(()) } else { search.reach(from as u32, distance + 1, meter) }
            })
        };
        if maze.codes[cell] != code::TELEPORTER {
            reach_around(cell)?;
        }
        // A teleporter leads to a site.
        if translation.task.site(translation.node_at[cell]).is_some() {
            let later = &jumps[jumps.partition_point(|jump| jump.0 < cell)..];
            later.iter().take_while(|jump| jump.0 == cell).try_for_each(|jump| reach_around(jump.1))?;
        }
    }
    search.free(meter);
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
            let translation =
                Translation::of_sites(&maze, crate::translate::features_of(&maze), meter).unwrap();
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
