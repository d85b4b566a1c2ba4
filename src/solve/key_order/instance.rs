//! All that is known of a maze before the search.

use fearless_simd::Level as SimdLevel;

use super::decomposition::{Decomposition, Trip};
use super::graph::{Corridors, Graph, Rooms, contract_nodes};
use super::landmarks::{Landmarks, simplify};
use crate::budget::{Meter, Metered};
use crate::maze::{Goal, Maze, Route, bits};
use crate::solve::planes::Planes;
use crate::task::{Features, features};

/// For the landmarks and the decomposition: keys are kept, and a walker can go back the way that it came.
const ACCEPTS: Features = features! {
    SeveralWalkers, CountedKeys, CompoundLocks, LockedExits, SharedCells, Edges, Stairs,
};
const _: () = assert!(Corridors::ACCEPTS.are_within(ACCEPTS) && Rooms::ACCEPTS.are_within(ACCEPTS));

/// Corridors with fewer links than this are searched as quickly as they are contracted.
const LEAST_LINKS_TO_CONTRACT: usize = 400;

pub struct Instance<'a> {
    pub maze: &'a Maze,
    pub simd: SimdLevel,
    pub features: Features,
    pub graph: Graph,
    pub landmarks: Landmarks,
    pub decomposition: Decomposition,
    /// The waypoints whose key every solution takes, there being no other copy.
    pub targets: Vec<u32>,
}

impl<'a> Instance<'a> {
    /// `None` if the goal cannot be met.
    pub fn new(
        planes: &Planes<'a>,
        features: Features,
        mut graph: Graph,
        meter: &mut Meter,
    ) -> Metered<Option<Self>> {
        let mut wanted = (planes.maze.goal() == Goal::Collect).then_some(planes.key_kinds);
        let landmarks = loop {
            let Some(landmarks) = simplify(&mut graph, wanted, meter)? else { return Ok(None) };
            let is_worth_contracting = graph.has_rooms() || graph.link_count() > LEAST_LINKS_TO_CONTRACT;
            if !is_worth_contracting || !contract_nodes(&mut graph, features, meter)? {
                break landmarks;
            }
            wanted = wanted.and(Some(landmarks.required));
        };
        let decomposition = Decomposition::new(&graph, meter)?;
        let targets = decomposition.targets(&landmarks);
        Ok(Some(Self {
            maze: planes.maze,
            simd: planes.simd,
            features,
            graph,
            landmarks,
            decomposition,
            targets,
        }))
    }

    /// The keys that are still to be picked up at the start.
    pub fn keys(&self) -> u64 {
        self.decomposition.waypoints.iter().fold(0, |keys, waypoint| keys | waypoint.gives)
            & !self.landmarks.initial
    }

    /// Whether the order of the keys leaves no more of their sets to be held than about eight free keys have.
    pub fn has_few_key_sets(&self) -> bool {
        let keys = self.keys();
        let pairs = |count: u32| count * count.saturating_sub(1) / 2;
        let ordered: u32 =
            bits(keys).map(|bit| (self.landmarks.before[bit] & keys & !(1 << bit)).count_ones()).sum();
        pairs(keys.count_ones()) <= ordered + pairs(8)
    }

    /// Whether the graph is one of corridors or of rooms with few doorways, and not of open floor.
    pub fn is_sparse(&self) -> bool {
        self.graph.link_count() <= 3 * self.node_count()
    }

    /// Whether there are enough doors to make a tour that ignores them say little.
    pub fn has_many_doors(&self) -> bool {
        self.door_count() >= 4
    }

    pub fn door_count(&self) -> usize {
        self.graph.nodes.iter().filter(|node| node.needs != 0).count()
    }

    /// How many edges could go before the graph fell apart, if it is all of one piece.
    pub fn loop_count(&self) -> usize {
        (self.graph.link_count() / 2 + 1).saturating_sub(self.node_count())
    }

    fn node_count(&self) -> usize {
        self.decomposition.core.len() + self.decomposition.tree_edges.len()
    }

    pub fn write_route(&mut self, trips: &[Trip], meter: &mut Meter) -> Metered<Route> {
        let Instance { maze, graph, decomposition, landmarks, .. } = self;
        let mut route = Route::default();
        let mut way = Vec::with_capacity(32);
        let mut held = landmarks.initial;
        let mut last = None;
        for &trip in trips {
            decomposition.edges(trip, held, &mut way, meter)?;
            let cell = graph.nodes[decomposition.waypoints[trip.from as usize].node as usize].cell;
            let moves =
                route.extend_from(maze.position(cell as usize), last.replace(trip.to) == Some(trip.from));
            meter.grow(moves, way.iter().map(|&(_, edge)| graph.edge_length(edge) as usize).sum())?;
            for &(node, edge) in &way {
                graph.walk(maze, node, edge, moves, meter)?;
            }
            held |= decomposition.waypoints[trip.to as usize].gives;
        }
        Ok(route.without_empty_legs())
    }
}
