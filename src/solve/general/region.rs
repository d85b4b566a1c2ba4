//! Floods over the nodes of a [`World`].

use super::world::World;

pub struct Region {
    pub nodes: Vec<u32>,
    /// By node, the last flood that reached it. Floods are numbered, so that nothing needs clearing.
    marks: Vec<u64>,
    flood: u64,
}

impl Region {
    pub fn new(world: &World) -> Self {
        Self { nodes: Vec::new(), marks: vec![0; world.node_count()], flood: 0 }
    }

    pub fn contains(&self, node: u32) -> bool {
        self.marks[node as usize] == self.flood
    }

    /// Becomes all that can be reached from `place`.
    pub fn reach(&mut self, world: &World, place: u32, may_enter: impl Fn(u32) -> bool) {
        self.spread(place, &world.onward, |_, node| may_enter(node));
    }

    /// Drops the nodes from which no way within the region leads back to `place`.
    pub fn keep_round_trips(&mut self, world: &World, place: u32) {
        if world.maze.is_directed() {
            let ahead = self.flood;
            self.spread(place, &world.back, |mark, _| mark == ahead);
        }
    }

    /// The nodes one step outside, some more than once.
    pub fn beyond<'a>(&'a self, world: &'a World) -> impl Iterator<Item = u32> + 'a {
        let onward = self.nodes.iter().flat_map(|&node| &world.onward[node as usize]);
        onward.copied().filter(|&to| !self.contains(to))
    }

    fn spread(&mut self, from: u32, arcs: &[Vec<u32>], may_enter: impl Fn(u64, u32) -> bool) {
        self.flood += 1;
        self.marks[from as usize] = self.flood;
        self.nodes.clear();
        self.nodes.push(from);
        let mut next = 0;
        while let Some(&node) = self.nodes.get(next) {
            next += 1;
            for &to in &arcs[node as usize] {
                let mark = &mut self.marks[to as usize];
                if *mark != self.flood && may_enter(*mark, to) {
                    *mark = self.flood;
                    self.nodes.push(to);
                }
            }
        }
    }
}
