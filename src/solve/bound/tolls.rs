//! What the keys outside a pattern are certain to cost: the way into their dead ends, and out again.
//!
//! Lengths are moved from tree edges into *tolls*, and the easier maze of the pattern keeps only what is left,
//! so no move is counted twice. While a toll's key is missing, the walker pays it twice; from inside, it pays
//! once, to get out. Only a walk that ends inside is spared one payment, and the easier maze refunds that at
//! its ends. A key with copies has one toll, no longer than the private dead end of any copy.

use super::Terrain;
use crate::maze::bits;

pub struct Tolls {
    /// The keys of each toll, any of which makes it due, and its length.
    tolls: Vec<(u64, u32)>,
    /// By stop, the tolls that it is inside of.
    inside: Vec<u64>,
    pub left_of_twig: Vec<u32>,
    /// No end is refunded more. The easier maze adds this to every end, to keep its distances positive.
    pub most_refund: u64,
}

impl Tolls {
    pub fn new(terrain: &Terrain, pattern: u64) -> Self {
        let Terrain { atlas, order, targets, .. } = terrain;
        let left_of_twig = atlas.twigs.iter().map(|twig| twig.up.length).collect();
        let mut this =
            Self { tolls: Vec::new(), inside: vec![0; atlas.stops.len()], left_of_twig, most_refund: 0 };
        let keys_of = |stops: &mut dyn Iterator<Item = u32>| {
            stops.fold(0, |keys, stop| keys | atlas.stops[stop as usize].gives)
        };
        let unique = keys_of(&mut targets.iter().copied());
        let is_plain = |stop: u32| {
            atlas.stops[stop as usize].gives & pattern == 0 && !atlas.stops[stop as usize].is_exit
        };
        // Twigs in a row with the same stops below them are one stretch of dead end.
        let (mut private, mut first) = (vec![0..0; atlas.stops.len()], 0);
        for stretch in atlas.twigs.chunk_by(|a, b| a.stops == b.stops) {
            let (twigs, stops) = (first..first + stretch.len(), stretch[0].stops.clone());
            first = twigs.end;
            if stops.len() > 64 || !stops.clone().all(is_plain) {
                continue;
            }
            let keys = keys_of(&mut stops.clone()) & unique;
            if keys != 0 && this.tolls.len() < 64 {
                let length = this.left_of_twig[twigs].iter_mut().map(std::mem::take).sum();
                this.add(keys, length, stops);
            } else if stops.len() == 1 {
                private[stops.start as usize] = twigs;
            }
        }
        for key in bits(order.required & !order.initial & !unique & !pattern).map(|bit| 1 << bit) {
            let copies =
                (0..atlas.stops.len() as u32).filter(|&stop| atlas.stops[stop as usize].gives == key);
            let depth = |stop: u32| this.left_of_twig[private[stop as usize].clone()].iter().sum::<u32>();
            let Some(length) =
                copies.clone().map(depth).min().filter(|&length| length > 0 && this.tolls.len() < 64)
            else {
                continue;
            };
            for stop in copies.clone() {
                let mut owed = length;
                for left in &mut this.left_of_twig[private[stop as usize].clone()] {
                    let paid = owed.min(*left);
                    (owed, *left) = (owed - paid, *left - paid);
                }
            }
            this.add(key, length, copies);
        }
        this.most_refund = (0..atlas.stops.len() as u32).map(|stop| this.refund(stop)).max().unwrap_or(0);
        this
    }

    fn add(&mut self, keys: u64, length: u32, stops: impl Iterator<Item = u32>) {
        stops.for_each(|stop| self.inside[stop as usize] |= 1 << self.tolls.len());
        self.tolls.push((keys, length));
    }

    #[inline]
    pub fn due(&self, stop: u32, held: u64) -> u64 {
        let inside = self.inside[stop as usize];
        let payments = |index: usize, keys: u64| {
            if inside >> index & 1 == 1 { 1 } else { 2 * u64::from(keys & !held != 0) }
        };
        self.tolls
            .iter()
            .enumerate()
            .map(|(index, &(keys, length))| payments(index, keys) * u64::from(length))
            .sum()
    }

    /// What a walk is spared by ending at a stop.
    pub fn refund(&self, stop: u32) -> u64 {
        bits(self.inside[stop as usize]).map(|toll| u64::from(self.tolls[toll].1)).sum()
    }

    pub fn on_the_way_to(&self, key: u64) -> u64 {
        self.tolls.iter().filter(|toll| toll.0 & key != 0).map(|toll| u64::from(toll.1)).sum()
    }
}
