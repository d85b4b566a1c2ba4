//! Landmarks: which keys must come before what, and so which keys, doors and dead ends can be forgotten.
//!
//! `must[node]` holds the keys that the walkers have on every legal walk by the time one stands on the node.
//! It is the largest solution of: a node's set is what all its reached neighbours' sets share, plus the key
//! on it, plus, for a door, what all copies of the door's key share. A node that never gets a set is out of reach.
//!
//! Three things are then safe. A door whose key is held on every arrival is floor: on any walk, the first
//! such door is reached legally, and so on. A key that opens nothing is floor, unless the goal wants it and
//! no other wanted key comes after it for certain. A dead end with no waypoint in it is never entered.

use std::collections::VecDeque;

use super::graph::Graph;
use crate::budget::{Meter, Metered};
use crate::maze::{WORD_BITS, bits};

pub struct Landmarks {
    pub must: Vec<u64>,
    /// By key bit, what all its copies' sets share. It includes the bit itself.
    pub before: [u64; WORD_BITS],
    /// The keys under the starts.
    pub initial: u64,
    /// The keys that every solution takes.
    pub required: u64,
    pub is_escape: bool,
}

/// Simplifies the graph. `wanted` is the keys to collect, or `None` to escape. Returns `None` if that is impossible.
pub fn simplify(graph: &mut Graph, wanted: Option<u64>, meter: &mut Meter) -> Metered<Option<Landmarks>> {
    let mut marks = Propagation::new(graph);
    marks.settle(graph, meter)?;
    let exits =
        graph.nodes.iter().zip(&marks.places).filter(|(node, place)| node.is_exit && place.is_reached);
    let required = match wanted {
        Some(wanted) => Some(wanted).filter(|wanted| wanted & !marks.found == 0),
        None => exits.map(|(_, place)| place.must).reduce(|a, b| a & b),
    };
    let Some(required) = required else { return Ok(None) };
    let implied = bits(required).fold(0, |set, bit| set | marks.before[bit] & !(1 << bit) & !marks.initial);
    let mut is_live = Vec::with_capacity(graph.nodes.len());
    for (node, place) in graph.nodes.iter_mut().zip(&marks.places) {
        node.needs &= !place.on_arrival;
        is_live.push(place.is_reached);
    }
    let kept = drop_useless(graph, &mut is_live, wanted.unwrap_or(0) & !implied, meter)?;
    Ok(Some(Landmarks {
        must: marks.places.iter().map(|place| place.must & kept).collect(),
        before: marks.before.map(|set| set & kept),
        initial: marks.initial & kept,
        required: required & kept,
        is_escape: wanted.is_none(),
    }))
}

#[derive(Clone, Copy)]
struct NodeMarks {
    on_arrival: u64,
    must: u64,
    is_touched: bool,
    is_reached: bool,
    is_queued: bool,
}

struct Propagation {
    places: Vec<NodeMarks>,
    before: [u64; WORD_BITS],
    initial: u64,
    found: u64,
    queue: VecDeque<u32>,
}

impl Propagation {
    fn new(graph: &Graph) -> Self {
        let unseen = NodeMarks {
            on_arrival: u64::MAX,
            must: u64::MAX,
            is_touched: false,
            is_reached: false,
            is_queued: false,
        };
        let initial = graph.starts.iter().fold(0, |keys, &start| keys | graph.nodes[start as usize].gives);
        let places = vec![unseen; graph.nodes.len()];
        let queue = VecDeque::with_capacity(64);
        let mut marks = Self { places, before: [u64::MAX; WORD_BITS], initial, found: 0, queue };
        graph.starts.iter().for_each(|&start| marks.arrive(start, initial));
        marks
    }

    #[inline]
    fn arrive(&mut self, node: u32, keys: u64) {
        let place = &mut self.places[node as usize];
        if !place.is_touched || place.on_arrival & !keys != 0 {
            place.is_touched = true;
            place.on_arrival &= keys;
            self.enqueue(node);
        }
    }

    #[inline]
    fn enqueue(&mut self, node: u32) {
        if !std::mem::replace(&mut self.places[node as usize].is_queued, true) {
            self.queue.push_back(node);
        }
    }

    fn settle(&mut self, graph: &Graph, meter: &mut Meter) -> Metered<()> {
        let mut doors = Vec::with_capacity(32);
        doors.extend((0..graph.nodes.len() as u32).filter(|&node| graph.nodes[node as usize].needs != 0));
        while !self.queue.is_empty() {
            let mut changed = 0;
            while let Some(node) = self.queue.pop_front() {
                meter.tick(2 + graph.links(node).len())?;
                changed |= self.update(graph, node);
            }
            meter.tick(doors.len())?;
            for &door in &doors {
                if graph.nodes[door as usize].needs & changed != 0 && self.places[door as usize].is_touched {
                    self.enqueue(door);
                }
            }
        }
        Ok(())
    }

    /// Works out a node's set again, and returns its key if that key's set changed.
    #[inline]
    fn update(&mut self, graph: &Graph, index: u32) -> u64 {
        let node = &graph.nodes[index as usize];
        let place = &mut self.places[index as usize];
        place.is_queued = false;
        let must = bits(node.needs).fold(place.on_arrival | node.gives, |set, bit| set | self.before[bit]);
        if node.needs & !self.found != 0 || (place.is_reached && must == place.must) {
            return 0;
        }
        place.must = must;
        place.is_reached = true;
        graph.links(index).iter().for_each(|link| self.arrive(link.to, must));
        let Some(bit) = bits(node.gives).next() else { return 0 };
        let is_news = self.found & node.gives == 0 || self.before[bit] & !must != 0;
        self.found |= node.gives;
        self.before[bit] &= must;
        if is_news { node.gives } else { 0 }
    }
}

/// Drops dead ends, then the keys of the doors that went with them, and so on. Returns the keys that are left.
fn drop_useless(graph: &mut Graph, is_live: &mut [bool], wanted: u64, meter: &mut Meter) -> Metered<u64> {
    let count = graph.nodes.len() as u32;
    let live_links = |node| graph.links(node).iter().filter(|link| is_live[link.to as usize]).count() as u32;
    let mut degrees: Vec<u32> = (0..count).map(live_links).collect();
    let mut kept = None;
    loop {
        meter.tick(graph.nodes.len())?;
        let useful = graph
            .nodes
            .iter()
            .zip(&*is_live)
            .fold(wanted, |set, (node, &live)| set | if live { node.needs } else { 0 });
        if kept.replace(useful) == Some(useful) {
            break;
        }
        graph.nodes.iter_mut().for_each(|node| node.gives &= useful);
        for mut node in 0..count {
            while is_live[node as usize]
                && degrees[node as usize] <= 1
                && !graph.nodes[node as usize].is_waypoint()
            {
                is_live[node as usize] = false;
                let Some(link) = graph.links(node).iter().find(|link| is_live[link.to as usize]) else {
                    break;
                };
                node = link.to;
                degrees[node as usize] -= 1;
            }
        }
    }
    for (node, _) in graph.nodes.iter_mut().zip(&*is_live).filter(|(_, live)| !**live) {
        node.gives = 0;
        node.needs = 0;
        node.is_exit = false;
    }
    graph.keep_nodes(is_live);
    Ok(kept.unwrap_or(wanted))
}
