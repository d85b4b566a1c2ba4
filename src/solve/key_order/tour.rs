//! The tour through the keys that every solution takes, for a [`TourSearch`].

use super::decomposition::Trip;
use super::instance::Instance;
use super::space::PickupSpace;
use crate::budget::{Meter, Metered};
use crate::maze::bits;
use crate::search::Dijkstra;
use crate::tour::{Quota, Steerable, Target, TourSearch};

/// `None` where doors would make the tour say little, or where there is no key that must be taken.
pub fn tour_search(instance: &Instance, meter: &mut Meter) -> Metered<Option<TourSearch>> {
    let Instance { graph, decomposition, landmarks, .. } = instance;
    let waypoints = &decomposition.waypoints;
    let wanted = landmarks.required & !landmarks.initial;
    let keys: Vec<usize> = (0..waypoints.len()).filter(|&own| waypoints[own].gives & wanted != 0).collect();
    if keys.is_empty() || keys.len() > TourSearch::MOST_TARGETS || instance.has_many_doors() {
        return Ok(None);
    }
    let mut search = Dijkstra::new(graph.nodes.len(), meter)?;
    let mut distances_to = |ends: &[usize], meter: &mut Meter| -> Metered<Vec<u32>> {
        let arcs = |node| graph.links(node).iter().map(|link| (link.to, link.length));
        let sources = ends.iter().map(|&end| waypoints[end].node);
        let by_node = meter.scoped(|meter| search.distances(sources, arcs, meter))?;
        meter.reserve(4 * waypoints.len())?;
        Ok(waypoints.iter().map(|waypoint| by_node[waypoint.node as usize]).collect())
    };
    let target = |&key: &usize| Ok(Target { node: key as u32, distances: distances_to(&[key], meter)? });
    let targets = keys.iter().map(target).collect::<Metered<_>>()?;
    let exits: Vec<usize> = (0..waypoints.len()).filter(|&own| waypoints[own].is_exit).collect();
    let to_exit = landmarks.is_escape.then(|| distances_to(&exits, meter)).transpose()?;
    let copies =
        |bit: usize| (0..keys.len()).filter(|&own| waypoints[keys[own]].gives >> bit & 1 == 1).collect();
    let quotas = bits(wanted).map(|bit| Quota { members: copies(bit), least: 1 }).collect();
    TourSearch::new(targets, decomposition.walkers.clone(), quotas, to_exit.as_deref(), meter).map(Some)
}

impl Steerable for PickupSpace<'_> {
    fn ends(trip: Trip) -> (u32, u32) {
        (trip.from, trip.to)
    }

    fn is_visited(&self, waypoint: u32) -> bool {
        self.instance.decomposition.waypoints[waypoint as usize].gives & !self.held == 0
    }
}
