//! Union-find.

/// Disjoint sets, each known by one of its members.
pub struct Partition(Vec<usize>);

impl Partition {
    pub fn new(members: usize) -> Self {
        Self((0..members).collect())
    }

    pub fn find(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    /// The set that stays and the one that has become part of it, if they were two.
    pub fn join(&mut self, members: [usize; 2]) -> Option<[usize; 2]> {
        let [kept, gone] = members.map(|member| self.find(member));
        self.0[gone] = kept;
        (kept != gone).then_some([kept, gone])
    }
}
