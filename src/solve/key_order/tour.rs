//! The tour through the keys that every solution takes.

use super::decomposition::Trip;
use super::instance::Instance;
use super::space::PickupSpace;
use crate::budget::{Meter, Metered};
use crate::maze::bits;
use crate::search::Dijkstra;
use crate::task::{Features, features};
use crate::tour::{Itinerary, MOST_TARGETS, Quota, Steerable, Target};

/// The distance to a key is measured from the key.
const ACCEPTS: Features = features! {
    SeveralWalkers, CountedKeys, CompoundLocks, LockedExits, SharedCells, Edges, Stairs,
};

impl Steerable for PickupSpace<'_> {
    fn itinerary(&self, meter: &mut Meter) -> Metered<Option<Itinerary>> {
        let Instance { graph, decomposition, landmarks, features, .. } = &self.instance;
        let waypoints = &decomposition.waypoints;
        let wanted = landmarks.required & !landmarks.initial;
        let keys: Vec<usize> =
            (0..waypoints.len()).filter(|&index| waypoints[index].gives & wanted != 0).collect();
        if !(1..=MOST_TARGETS).contains(&keys.len())
            || self.instance.has_many_doors()
            || !features.are_within(ACCEPTS)
        {
            return Ok(None);
        }
        let mut search = Dijkstra::new(graph.nodes.len(), meter)?;
        let mut distances_to = |ends: &[usize], meter: &mut Meter| -> Metered<Vec<u32>> {
            let arcs = |node| graph.links(node).iter().map(|link| (link.to, link.length));
            let sources = ends.iter().map(|&end| waypoints[end].node);
            let by_node = meter.scoped(|meter| search.distances(sources, arcs, meter))?;
            meter.collect(waypoints.iter().map(|waypoint| by_node[waypoint.node as usize]))
        };
        let target = |&key: &usize| Ok(Target { node: key as u32, distances: distances_to(&[key], meter)? });
        let targets = keys.iter().map(target).collect::<Metered<_>>()?;
        let exits: Vec<usize> = (0..waypoints.len()).filter(|&index| waypoints[index].is_exit).collect();
        let to_end = landmarks.is_escape.then(|| distances_to(&exits, meter)).transpose()?;
        let copies =
            |bit: usize| (0..keys.len()).filter(|&key| waypoints[keys[key]].gives >> bit & 1 == 1).collect();
        let quotas = bits(wanted).map(|bit| Quota { members: copies(bit), least: 1 }).collect();
        Ok(Some(Itinerary { targets, quotas, starts: decomposition.walkers.clone(), to_end }))
    }

    fn ends(trip: Trip) -> (u32, u32) {
        (trip.from, trip.to)
    }

    fn is_visited(&self, waypoint: u32) -> bool {
        self.instance.decomposition.waypoints[waypoint as usize].gives & !self.held == 0
    }
}
