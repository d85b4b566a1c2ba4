//! A lower bound for one walker from an easier maze that is solved exactly: a pattern database.
//!
//! Only the keys of the *pattern* count; all other doors are open, and the other keys are not wanted. Every
//! real walk is a walk there too, so the easier maze's distance is a bound, and [`Tolls`] adds to it. The
//! table holds that distance for each stop and each set of pattern keys that the order of keys allows. Sets
//! of one size depend only on larger ones, so 32 of them are solved at once, one in each lane of a vector.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u16x32};

use super::tolls::Tolls;
use super::{Nearest, Terrain};
use crate::budget::{Meter, Metered};
use crate::maze::bits;

/// The index of sets is dense, so a pattern is at most this many keys.
pub const MOST_KEYS: u32 = 25;
const LANES: usize = 32;
/// Too far to store, which is still a bound; or no way at all.
const OUT_OF_RANGE: u16 = u16::MAX;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Lanes([u16; LANES]);

/// The graph in the order of the sweeps: the core, then the twigs.
struct Easier {
    /// By place: its node, and the pattern keys held on every arrival.
    places: Vec<(u32, u32)>,
    /// From each core place, as a place and a length.
    links: Vec<(u32, u16)>,
    offsets: Vec<u32>,
    /// For each twig, its parent's place and the length to it.
    parents: Vec<(u32, u16)>,
    place_of_stop: Vec<u32>,
    /// By pattern key: its stops, and the pattern keys that come before it.
    keys: Vec<(Vec<u32>, u32)>,
    /// Where a walk may end, and at what cost.
    ends: Vec<(u32, u16)>,
    /// The set with which it may end.
    goal: u32,
}

pub struct Pattern {
    pub keys: u64,
    /// By byte of a key set, its part of the pattern's set.
    compress: Vec<[u32; 256]>,
    /// By set, its slot in the table plus one; 0 if the order of keys rules it out.
    slots: Vec<u32>,
    /// By slot / 32, then by stop.
    table: Vec<Lanes>,
    /// Stored distances are in units of this many moves, rounded down on each edge.
    unit: u32,
    tolls: Tolls,
    easier: Easier,
    values: Vec<Lanes>,
    closed: Vec<Lanes>,
}

impl Pattern {
    /// Solves the easier maze. `longest` is the length of a known route, past which distances do not matter.
    pub fn new(terrain: &Terrain, keys: u64, longest: u64, meter: &mut Meter) -> Metered<Self> {
        let mut compress = vec![[0; 256]; (64 - keys.leading_zeros() as usize).div_ceil(8)];
        for (rank, bit) in bits(keys).enumerate() {
            compress[bit / 8]
                .iter_mut()
                .enumerate()
                .for_each(|(byte, set)| *set |= (byte as u32 >> (bit % 8) & 1) << rank);
        }
        let (unit, tolls) = ((longest / 50_000 + 1) as u32, Tolls::new(terrain, keys));
        let easier = Easier::new(terrain, keys, &tolls, unit, |set| compressed(&compress, set));
        let far = Lanes([OUT_OF_RANGE; LANES]);
        let (values, closed) =
            (meter.filled(far, easier.places.len())?, meter.filled(far, easier.places.len())?);
        let slots = meter.filled(0, 1 << keys.count_ones())?;
        let mut pattern =
            Self { keys, compress, slots, table: Vec::new(), unit, tolls, easier, values, closed };
        let sets = pattern.number_sets(meter)?;
        meter.grow(&mut pattern.table, sets.len() / LANES * terrain.atlas.stops.len())?;
        for block in sets.as_chunks::<LANES>().0 {
            pattern.solve_block(terrain, block, meter)?;
            pattern
                .table
                .extend(pattern.easier.place_of_stop.iter().map(|&place| pattern.values[place as usize]));
        }
        meter.release(sets.capacity() * 4);
        Ok(pattern)
    }

    pub fn memory(&self) -> usize {
        (self.table.capacity() + 2 * self.values.len()) * size_of::<Lanes>() + self.slots.len() * 4
    }

    #[inline]
    pub fn rate(&self, stop: u32, held: u64) -> u64 {
        let distance = self.stored(compressed(&self.compress, held), stop);
        (u64::from(distance) * u64::from(self.unit) + self.tolls.due(stop, held))
            .saturating_sub(self.tolls.most_refund)
    }

    #[inline]
    fn stored(&self, set: u32, stop: u32) -> u16 {
        let Some(slot) = (self.slots[set as usize] as usize).checked_sub(1) else { return OUT_OF_RANGE };
        self.table[slot / LANES * self.easier.place_of_stop.len() + stop as usize].0[slot % LANES]
    }

    /// Lists the sets that can be held, largest first, with each size padded to whole blocks.
    fn number_sets(&mut self, meter: &mut Meter) -> Metered<Vec<u32>> {
        let (mut sets, mut smaller, all) = (vec![0; LANES], 0..1, (1 << self.easier.keys.len()) - 1);
        while !smaller.is_empty() {
            let first = sets.len();
            for index in smaller {
                let set: u32 = sets[index];
                meter.tick(self.easier.keys.len() / 2)?;
                meter.grow(&mut sets, self.easier.keys.len() + LANES)?;
                for key in bits((all & !set).into()).filter(|&key| self.easier.keys[key].1 & !set == 0) {
                    if std::mem::replace(&mut self.slots[(set | 1 << key) as usize], 1) == 0 {
                        sets.push(set | 1 << key);
                    }
                }
            }
            smaller = first..sets.len();
            sets.resize(sets.len().next_multiple_of(LANES), sets[sets.len() - 1]);
        }
        sets.reverse();
        sets.iter().zip(1..).for_each(|(&set, slot)| self.slots[set as usize] = slot);
        Ok(sets)
    }

    /// Leaves in `values` each place's distance to the end, for each of the sets.
    fn solve_block(&mut self, terrain: &Terrain, sets: &[u32; LANES], meter: &mut Meter) -> Metered<()> {
        self.seed(sets);
        let (easier, values, closed) = (&self.easier, self.values.as_mut_slice(), self.closed.as_mut_slice());
        dispatch!(terrain.level, simd => easier.spread(simd, sets, values, closed, meter))
    }

    /// Sets the distances at the ends, and at the missing keys, where a walk goes on with a larger set.
    fn seed(&mut self, sets: &[u32; LANES]) {
        self.values.fill(Lanes([OUT_OF_RANGE; LANES]));
        let all = (1 << self.easier.keys.len()) - 1;
        for (lane, &set) in sets.iter().enumerate() {
            for key in bits((all & !set).into()) {
                for &stop in &self.easier.keys[key].0 {
                    self.values[self.easier.place_of_stop[stop as usize] as usize].0[lane] =
                        self.stored(set | 1 << key, stop);
                }
            }
            if self.easier.goal & !set == 0 {
                for &(place, cost) in &self.easier.ends {
                    let value = &mut self.values[place as usize].0[lane];
                    *value = cost.min(*value);
                }
            }
        }
    }

    /// The key outside the pattern that the easier maze's best route neglects most: the one farthest from the
    /// part of that route that comes before the key is needed.
    pub fn most_neglected(
        &mut self,
        terrain: &Terrain,
        nearest: &Nearest,
        meter: &mut Meter,
    ) -> Metered<Option<u64>> {
        let route = self.best_route(terrain, meter)?;
        let keys = terrain.atlas.stops.iter().fold(0, |keys, stop| keys | stop.gives);
        let neglect = |bit: usize| {
            let door =
                route.iter().position(|&node| terrain.graph.nodes[node as usize].needs >> bit & 1 == 1);
            let needed_by = door.or((terrain.order.required >> bit & 1 == 1).then_some(route.len()))?;
            let detour = route[..needed_by].iter().map(|&node| nearest.key(bit, node)).min()?;
            Some(u64::from(detour).saturating_sub(self.tolls.on_the_way_to(1 << bit)))
        };
        meter.tick(route.len() * 16)?;
        Ok(bits(keys & !self.keys & !terrain.order.initial)
            .max_by_key(|&bit| neglect(bit))
            .map(|bit| 1 << bit))
    }

    /// The nodes of a best route through the easier maze.
    fn best_route(&mut self, terrain: &Terrain, meter: &mut Meter) -> Metered<Vec<u32>> {
        let mut around: Vec<Vec<(u32, u16)>> = vec![Vec::new(); self.easier.places.len()];
        let core = self.easier.offsets.len() - 1;
        (0..core).for_each(|place| around[place].extend(self.easier.links_of(place)));
        for (twig, &(parent, length)) in (core..).zip(&self.easier.parents) {
            around[twig].push((parent, length));
            around[parent as usize].push((twig as u32, length));
        }
        let (mut set, mut route) = (0, vec![self.easier.place_of_stop[terrain.atlas.walkers[0] as usize]]);
        loop {
            self.seed(&[set; LANES]);
            let seeds: Vec<u16> = self.values.iter().map(|lanes| lanes.0[0]).collect();
            self.solve_block(terrain, &[set; LANES], meter)?;
            let value = |place: u32| self.values[place as usize].0[0];
            // Edges of length 0 make level ground, so going downhill needs a search.
            let (mut is_seen, floor) = (vec![false; seeds.len()], route.len());
            while let Some(&place) = route.last().filter(|&&place| value(place) != seeds[place as usize]) {
                is_seen[place as usize] = true;
                let is_downhill = |&&(to, length): &&(u32, u16)| {
                    !is_seen[to as usize] && value(to).saturating_add(length) == value(place)
                };
                match around[place as usize].iter().find(is_downhill) {
                    Some(&(to, _)) => route.push(to),
                    None if route.len() > floor => drop(route.pop()),
                    None => break,
                }
            }
            let node_of = |place: &u32| self.easier.places[*place as usize].0;
            let taken = compressed(
                &self.compress,
                terrain.graph.nodes[node_of(&route[route.len() - 1]) as usize].gives,
            );
            if taken & !set == 0 || self.slots[(set | taken) as usize] == 0 {
                return Ok(route.iter().map(node_of).collect());
            }
            set |= taken;
        }
    }
}

#[inline]
fn compressed(tables: &[[u32; 256]], keys: u64) -> u32 {
    keys.to_le_bytes().iter().zip(tables).fold(0, |set, (&byte, table)| set | table[usize::from(byte)])
}

impl Easier {
    fn new(terrain: &Terrain, keys: u64, tolls: &Tolls, unit: u32, compress: impl Fn(u64) -> u32) -> Self {
        let Terrain { graph, atlas, order, .. } = terrain;
        let units = |length: u64| (length / u64::from(unit)).min(OUT_OF_RANGE.into()) as u16;
        let (mut place_of, mut places) = (vec![0; graph.nodes.len()], Vec::new());
        for node in atlas.core.iter().copied().chain(atlas.twigs.iter().map(|twig| twig.node)) {
            place_of[node as usize] = places.len() as u32;
            places.push((node, compress(order.must[node as usize] & !graph.nodes[node as usize].gives)));
        }
        let (mut links, mut offsets) = (Vec::new(), vec![0]);
        for place in 0..atlas.core.len() {
            links.extend(atlas.core_links(place).iter().map(|link| (link.to, units(link.length.into()))));
            offsets.push(links.len() as u32);
        }
        let twigs = atlas.twigs.iter().zip(&tolls.left_of_twig);
        let parents =
            twigs.map(|(twig, &left)| (place_of[twig.up.to as usize], units(left.into()))).collect();
        let place_of_stop: Vec<u32> = atlas.stops.iter().map(|stop| place_of[stop.node as usize]).collect();
        let stops = || atlas.stops.iter().zip(0u32..);
        let copies =
            |bit: usize| stops().filter(|(stop, _)| stop.gives == 1 << bit).map(|(_, index)| index).collect();
        let never_last =
            bits(order.required).fold(order.initial, |set, bit| set | order.before[bit] & !(1 << bit));
        let is_end =
            |gives: u64, is_exit: bool| if order.is_escape { is_exit } else { gives & !never_last != 0 };
        let ends = stops().filter(|(stop, _)| is_end(stop.gives, stop.is_exit));
        Self {
            keys: bits(keys).map(|bit| (copies(bit), compress(order.before[bit] & !(1 << bit)))).collect(),
            ends: ends
                .map(|(_, stop)| {
                    (place_of_stop[stop as usize], units(tolls.most_refund - tolls.refund(stop)))
                })
                .collect(),
            goal: compress(order.required),
            places,
            links,
            offsets,
            parents,
            place_of_stop,
        }
    }

    #[inline(always)]
    fn links_of(&self, place: usize) -> &[(u32, u16)] {
        &self.links[self.offsets[place] as usize..self.offsets[place + 1] as usize]
    }

    /// Bellman and Ford's method: up the trees, to and fro over the core until nothing changes, down the trees.
    #[inline(always)]
    fn spread<S: Simd>(
        &self,
        simd: S,
        sets: &[u32; LANES],
        values: &mut [Lanes],
        closed: &mut [Lanes],
        meter: &mut Meter,
    ) -> Metered<()> {
        let (none, far) = (u16x32::splat(simd, 0), u16x32::splat(simd, OUT_OF_RANGE));
        let low = !u16x32::from_slice(simd, &sets.map(|set| set as u16));
        let high = !u16x32::from_slice(simd, &sets.map(|set| (set >> 16) as u16));
        for ((&(_, must), closed), value) in self.places.iter().zip(&mut *closed).zip(&mut *values) {
            let lacking =
                low & u16x32::splat(simd, must as u16) | high & u16x32::splat(simd, (must >> 16) as u16);
            let shut = lacking.simd_eq(none).select(none, far);
            shut.store_slice(&mut closed.0);
            (u16x32::from_slice(simd, &value.0) | shut).store_slice(&mut value.0);
        }
        let core = self.offsets.len() - 1;
        for (twig, &(parent, length)) in self.parents.iter().enumerate().rev() {
            relax(simd, values, closed, parent as usize, &[((core + twig) as u32, length)]);
        }
        meter.tick(self.places.len() + 6 * LANES)?;
        for is_forward in [false, true].into_iter().cycle() {
            meter.tick(self.links.len() / 3)?;
            let mut changed = none;
            for step in 0..core {
                let place = if is_forward { step } else { core - 1 - step };
                changed |= relax(simd, values, closed, place, self.links_of(place));
            }
            if changed.simd_eq(none).all_true() {
                break;
            }
        }
        for (twig, &link) in self.parents.iter().enumerate() {
            relax(simd, values, closed, core + twig, &[link]);
        }
        Ok(())
    }
}

/// Lowers a place's distances to what its links offer, and returns the bits that changed.
#[inline(always)]
fn relax<S: Simd>(
    simd: S,
    values: &mut [Lanes],
    closed: &[Lanes],
    place: usize,
    links: &[(u32, u16)],
) -> u16x32<S> {
    let old = u16x32::from_slice(simd, &values[place].0);
    let mut new = old;
    for &(to, length) in links {
        new = new.min(
            u16x32::from_slice(simd, &values[to as usize].0).saturating_add(u16x32::splat(simd, length)),
        );
    }
    new |= u16x32::from_slice(simd, &closed[place].0);
    new.store_slice(&mut values[place].0);
    new ^ old
}
