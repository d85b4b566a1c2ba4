//! The ways between neighbouring sites, over the plain floor around each: their lengths, and their moves.

use super::graph::Translation;
use super::grid::Step;
use crate::budget::{Meter, Metered};
use crate::maze::{Direction, Route, bits, code};
use crate::search::BreadthFirst;
use crate::task::{Distances, Hop, Transition};

pub struct Paths<'a> {
    translation: &'a Translation<'a>,
    /// Its notes are the directions in which cells were entered. Walls count as reached.
    search: BreadthFirst<Direction>,
    /// By cell, whether a step from it may be anything but one from floor to floor.
    is_near_rule: Vec<bool>,
}

impl<'a> Paths<'a> {
    pub fn new(translation: &'a Translation<'a>, meter: &mut Meter) -> Metered<Self> {
        let maze = translation.grid.maze;
        let codes = &maze.codes;
        let mut search = BreadthFirst::new(codes.len(), meter)?;
        search.exclude(codes, |&byte| byte == code::WALL, meter)?;
        let mut is_near_rule = meter.zeroed(codes.len())?;
        let on_edges = maze.edges.keys().map(|edge| &edge.0);
        for &cell in translation.cells.iter().chain(maze.teleporters.keys()).chain(on_edges) {
            meter.tick(2)?;
            is_near_rule[cell] = true;
            for direction in Direction::ALL {
                is_near_rule[maze.beside(cell, direction)] = true;
            }
        }
        Ok(Self { translation, search, is_near_rule })
    }

    pub fn measure(&mut self, meter: &mut Meter) -> Metered<Distances> {
        let sites = self.translation.cells.len();
        let mut hops = Vec::new();
        let mut found = Vec::new();
        for site in 0..sites as u32 {
            self.search_from(site, meter, |hop| {
                found.push(hop);
                false
            })?;
            meter.tick(4 * found.len())?;
            found.sort_unstable();
            found.dedup_by_key(|hop| hop.transition);
            meter.grow(&mut hops, found.len())?;
            hops.append(&mut found);
        }
        let distances = Distances::new(sites, &hops, meter);
        meter.free(hops);
        distances
    }

    /// The route of some hops. A hop that begins where the last one ended is by the same walker.
    pub fn route(&mut self, hops: &[Transition], meter: &mut Meter) -> Metered<Route> {
        let maze = self.translation.grid.maze;
        let mut route = Route::default();
        let mut place = None;
        for &wanted in hops {
            let continues = place.replace(wanted.to) == Some(wanted.from);
            let moves = route.extend_from(self.translation.position(wanted.from), continues);
            let last = self.search_from(wanted.from, meter, |hop| hop.transition == wanted)?;
            let Step { from: mut cell, direction, .. } = last.expect("the hop was measured by this search");
            let first = moves.len();
            meter.push(moves, direction)?;
            // Each cell of the way was visited before the next.
            for &(visited, direction) in self.search.visits()[1..].iter().rev() {
                if visited as usize == cell {
                    meter.push(moves, direction)?;
                    cell = maze.beside(cell, direction.opposite());
                }
            }
            moves[first..].reverse();
        }
        Ok(route)
    }

    /// Goes through the hops from a site, the shortest first, until one `is_wanted`. Returns its last step.
    fn search_from(
        &mut self,
        site: u32,
        meter: &mut Meter,
        mut is_wanted: impl FnMut(Hop) -> bool,
    ) -> Metered<Option<Step>> {
        let Translation { grid, node_at, cells, .. } = self.translation;
        let first = cells[site as usize];

        self.search.restart();
        self.search.reach(first as u32, Direction::Up, meter)?;
        let mut length = 0;
        let mut next_level = 0;
        while let Some((cell, _)) = self.search.pop() {
            let cell = cell as usize;
            if self.search.current() == next_level {
                length += 1;
                next_level = self.search.visits().len() as u32;
                meter.tick(2 * (next_level - self.search.current()) as usize)?;
            }
            if !self.is_near_rule[cell] {
                let sides = Direction::ALL.map(|direction| grid.maze.beside(cell, direction));
                for side in bits(self.search.unreached(sides)) {
                    self.search.reach(sides[side] as u32, Direction::from_index(side as u8), meter)?;
                }
                continue;
            }
            meter.tick(grid.work_of_steps())?;
            for step in grid.steps(cell) {
                if node_at[step.to] as usize >= cells.len() {
                    self.search.reach(step.to as u32, step.direction, meter)?;
                } else if (step.to != first || cell == first)
                    && is_wanted(Hop { transition: self.translation.transition(site, step), length })
                {
                    return Ok(Some(step));
                }
            }
        }
        Ok(None)
    }
}
