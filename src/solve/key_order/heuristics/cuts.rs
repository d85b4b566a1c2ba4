//! The cut bound, for a walker who is alone in a component: how often it must cross each cut.
//!
//! A *cut* splits the waypoints in two, and has a weight such that any walk is at least as long as the weights of
//! the cuts that it crosses. Each edge of a hanging tree is one, weighted by its length. So is each gap between
//! the rows, or the columns, of the anchors, since a crossing of the core is no shorter than on an open grid.
//!
//! If keys must be taken in a chain that goes from side to side, the cut is crossed at every change. The
//! longest such chain from a key is fixed, because all keys after a missing one are missing too. The walk
//! also ends at a last key or an exit, which settles whether the count is even or odd; the bound takes the
//! cheapest end. On a tree it is often exact.

use crate::budget::{Meter, Metered};
use crate::maze::{WORD_BITS, bits};
use crate::solve::key_order::decomposition::Component;

use crate::solve::key_order::instance::Instance;
use crate::task::{Features, features};

/// An edge is as long one way as the other.
const ACCEPTS: Features = features! {
    SeveralWalkers, CountedKeys, CompoundLocks, LockedExits, SharedCells, Edges, Stairs,
};

/// The cuts between rows and columns need that a move goes to a neighbouring cell.
const LINES_ACCEPT: Features =
    features! { SeveralWalkers, CountedKeys, CompoundLocks, LockedExits, SharedCells, Edges };

/// Crossings past this many are not counted.
const DEPTH: usize = 12;

/// Each table has the weights of eight cuts.
const FEW_TABLES: usize = 2;
const ALL_TABLES: usize = 8;

/// A count for each of 64 cuts: word `n` has a cut's bit set if its count is more than `n`. A maximum is an OR.
type Counts = [u64; DEPTH];

struct CutTarget {
    sides: u64,
    /// The crossings to take this key and all after it, from the near side of every cut, and from the far side.
    chains: [Counts; 2],
}

pub struct CutBound {
    first_waypoint: u32,
    /// By waypoint, the cuts of which it is on the far side.
    sides: Vec<u64>,
    /// By byte of a set of cuts, the sum of their weights.
    weights: Vec<[u32; 256]>,
    targets: Vec<CutTarget>,
    /// By key bit, its target.
    target_of: [u8; WORD_BITS],
    /// The keys of the targets that no other comes after.
    last_keys: u64,
    /// The sides of the exits, if the walk must end at one.
    exits: Vec<u64>,
    /// For the keys last given to `prepare`: the crossings.
    chains: [Counts; 2],
    /// The targets' keys, and which of them were held then.
    keys: u64,
    prepared_for: Option<u64>,
    /// The waypoint last given to `estimate_standing` since then, and its bound.
    standing: Option<(u32, u64)>,
}

impl CutBound {
    /// `None` unless the component has one walker.
    pub fn new(instance: &Instance, component: &Component, meter: &mut Meter) -> Metered<Option<Self>> {
        if component.walkers != 1 || !instance.features.are_within(ACCEPTS) {
            return Ok(None);
        }
        let Instance { landmarks, decomposition, targets, .. } = instance;
        let first_waypoint = component.waypoints.start;
        let (sides, weights) = choose_cuts(instance, component);
        meter.tick(sides.len() * weights.len())?;
        meter.reserve(size_of::<Self>() + size_of_val(weights.as_slice()))?;
        let sides_of = |waypoint: u32| sides[(waypoint - first_waypoint) as usize];
        let must = |waypoint: u32| landmarks.must[decomposition.waypoints[waypoint as usize].node as usize];
        let key_of = |waypoint: u32| decomposition.waypoints[waypoint as usize].gives;
        // Targets are listed in the order of their waypoints.
        let inside = &targets[targets.partition_point(|&target| target < first_waypoint)..];
        let mut inside =
            inside[..inside.partition_point(|&target| target < component.waypoints.end)].to_vec();
        inside.sort_unstable_by_key(|&waypoint| std::cmp::Reverse(must(waypoint).count_ones()));
        let keys = inside.iter().fold(0, |keys, &waypoint| keys | key_of(waypoint));
        let mut targets = Vec::<CutTarget>::with_capacity(inside.len());
        let mut target_of = [0; WORD_BITS];
        let mut last_keys = 0;
        for &waypoint in &inside {
            let key = key_of(waypoint);
            let sides = sides_of(waypoint);
            let mut after = [[0; DEPTH]; 2];
            let later = inside[..targets.len()]
                .iter()
                .rev()
                .fold(0, |set, &other| set << 1 | u64::from(must(other) & key != 0));
            bits(later).for_each(|later| raise(&mut after, &targets[later].chains));
            let tail = from_sides(&after, sides);
            last_keys |= if later == 0 { key } else { 0 };
            target_of[key.trailing_zeros() as usize] = targets.len() as u8;
            targets.push(CutTarget { sides, chains: [add_one(&tail, sides), add_one(&tail, !sides)] });
        }
        let ends_here = |&waypoint: &u32| {
            decomposition.waypoints[waypoint as usize].is_exit && decomposition.walkers.len() == 1
        };
        let mut exits: Vec<u64> = component.waypoints.clone().filter(ends_here).map(sides_of).collect();
        exits.sort_unstable();
        exits.dedup();
        Ok(Some(Self {
            keys,
            prepared_for: None,
            standing: None,
            first_waypoint,
            sides,
            weights,
            targets,
            target_of,
            last_keys,
            exits,
            chains: [[0; DEPTH]; 2],
        }))
    }

    /// Gets ready to estimate the states with these keys, and those one trip further on.
    #[inline]
    pub fn prepare(&mut self, held: u64) {
        if self.prepared_for.replace(held & self.keys) == Some(held & self.keys) {
            return;
        }
        let mut chains = [[0; DEPTH]; 2];
        for bit in bits(self.keys & !held) {
            raise(&mut chains, &self.target(bit).chains);
        }
        self.chains = chains;
        self.standing = None;
    }

    /// The bound for a walker who stays where it is, as all but one do from state to state.
    #[inline]
    pub fn estimate_standing(&mut self, waypoint: u32) -> u64 {
        let known = self
            .standing
            .filter(|known| known.0 == waypoint)
            .unwrap_or_else(|| (waypoint, self.estimate(waypoint, 0)));
        self.standing.insert(known).1
    }

    /// The bound for a walker at a waypoint, who has just taken the key `taken` there, if any.
    #[inline]
    pub fn estimate(&self, waypoint: u32, taken: u64) -> u64 {
        let here = self.sides[(waypoint - self.first_waypoint) as usize];
        let mut total = 0;
        let mut finish = here;
        for (&near, &far) in self.chains[0].iter().zip(&self.chains[1]) {
            let crossed = near & !here | far & here;
            if crossed == 0 {
                break;
            }
            total += u64::from(self.weigh(crossed));
            finish ^= crossed;
        }
        let last_keys = self.last_keys & !self.prepared_for.unwrap_or(0) & !taken;
        let detour = match self.exits[..] {
            [] => bits(last_keys).map(|bit| self.weigh(finish ^ self.target(bit).sides)).min(),
            _ => self.exits.iter().map(|sides| self.weigh(finish ^ sides)).min(),
        };
        total + u64::from(detour.unwrap_or(0))
    }

    #[inline]
    fn target(&self, bit: usize) -> &CutTarget {
        &self.targets[usize::from(self.target_of[bit])]
    }

    #[inline]
    fn weigh(&self, cuts: u64) -> u32 {
        let sum = |tables: &[[u32; 256]]| {
            cuts.to_le_bytes().iter().zip(tables).map(|(&byte, sums)| sums[usize::from(byte)]).sum()
        };
        // For a number of tables that is known, the sum has no loop.
        match self.weights.len() {
            FEW_TABLES => sum(&self.weights[..FEW_TABLES]),
            _ => sum(&self.weights[..ALL_TABLES]),
        }
    }
}

#[inline]
fn raise(counts: &mut [Counts; 2], other: &[Counts; 2]) {
    counts.as_flattened_mut().iter_mut().zip(other.as_flattened()).for_each(|(word, other)| *word |= other);
}

fn from_sides([near, far]: &[Counts; 2], sides: u64) -> Counts {
    std::array::from_fn(|level| near[level] & !sides | far[level] & sides)
}

fn add_one(counts: &Counts, cuts: u64) -> Counts {
    std::array::from_fn(|level| counts[level] | cuts & if level == 0 { u64::MAX } else { counts[level - 1] })
}

/// Which waypoints are on the far side of a cut.
#[derive(Clone, Copy, PartialEq, Eq)]
enum FarSide {
    Waypoints(u32, u32),
    /// Those whose anchor's row (axis 0) or column is at least this.
    Beyond(usize, usize),
}

/// The 64 heaviest cuts: each waypoint's sides, and the tables of weights.
fn choose_cuts(instance: &Instance, component: &Component) -> (Vec<u64>, Vec<[u32; 256]>) {
    let Instance { maze, graph, decomposition, features, .. } = instance;
    let mut cuts: Vec<(u32, FarSide)> = Vec::with_capacity(component.tree_edges.len() + 4);
    for tree_edge in &decomposition.tree_edges[component.tree_edges.clone()] {
        let side = FarSide::Waypoints(tree_edge.waypoints.start, tree_edge.waypoints.end);
        match cuts.last_mut() {
            Some((weight, last)) if *last == side => *weight += tree_edge.up.length,
            _ => cuts.push((tree_edge.up.length, side)),
        }
    }
    let waypoints =
        &decomposition.waypoints[component.waypoints.start as usize..component.waypoints.end as usize];
    let place =
        |anchor: u32| maze.position(graph.nodes[decomposition.core[anchor as usize] as usize].cell as usize);
    let has_lines =
        features.are_within(LINES_ACCEPT) && waypoints[0].anchor != waypoints[waypoints.len() - 1].anchor;
    let anchors = waypoints[..if has_lines { waypoints.len() } else { 0 }]
        .iter()
        .map(|waypoint| place(waypoint.anchor));
    let anchors: Vec<[usize; 2]> = anchors.map(|at| [at.row, at.column]).collect();
    for axis in (0..2).filter(|_| has_lines) {
        let mut lines: Vec<usize> = anchors.iter().map(|anchor| anchor[axis]).collect();
        lines.sort_unstable();
        lines.dedup();
        cuts.extend(
            lines.windows(2).map(|pair| ((pair[1] - pair[0]) as u32, FarSide::Beyond(axis, pair[1]))),
        );
    }
    if cuts.len() > 64 {
        cuts.select_nth_unstable_by_key(64, |cut| std::cmp::Reverse(cut.0));
        cuts.truncate(64);
    }
    let mut sides = vec![0; waypoints.len()];
    let mut weights = vec![[0; 256]; if cuts.len() <= 8 * FEW_TABLES { FEW_TABLES } else { ALL_TABLES }];
    for (bit, &(weight, side)) in cuts.iter().enumerate() {
        match side {
            FarSide::Waypoints(start, end) => (start..end)
                .for_each(|waypoint| sides[(waypoint - component.waypoints.start) as usize] |= 1 << bit),
            FarSide::Beyond(axis, line) => sides
                .iter_mut()
                .zip(&anchors)
                .for_each(|(sides, at)| *sides |= u64::from(at[axis] >= line) << bit),
        }
        let (without, with) = weights[bit / 8].split_at_mut(1 << (bit % 8));
        with.iter_mut().zip(without).for_each(|(with, without)| *with = *without + weight);
    }
    (sides, weights)
}
