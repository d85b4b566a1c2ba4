//! A pattern database: the exact cost of reaching a target in a [`Pattern`]'s abstraction, by Held and Karp's table.
//!
//! A *place* is a site with a setting, and a *stop* is a place that has an item. From any place, the cost is the least over
//! all stops of the way there and the cost after it. The former depends only on which locks are met, and the latter only on
//! the set of items, so each is a row of numbers that is worked out once, when it is first needed.

use rustc_hash::FxHashMap;

use super::pattern::{Abstract, Pattern};
use super::shortcuts::Shortcuts;
use crate::budget::{Meter, Metered};
use crate::search::{Dijkstra, FAR};
use crate::task::{Features, GateId, Hop, State, Task, features};

/// One walker, who gains keys and sets switches only at their sites. A rule that takes keys away only makes a play longer.
pub const ACCEPTS: Features = features! {
    CountedKeys, CompoundLocks, LockedExits, SharedCells, Edges, Switches, SwitchSets, ManyKinds, OneWayCells, Stairs,
    Teleporters, LockedTeleporters, SpentKeys, SpentExitKeys, DroppedKeys, SwitchesOff, ShuttingLocks,
};

/// A row is so many costs at a time: one for each stop, and two for the target, at an end and anywhere. The largest also stands for no way.
const LANES: usize = 16;
type Costs = [i16; LANES];

pub enum Target {
    /// That of the task, whose ends are the exits.
    Goal,
    /// By set of items, where it is enough to stand with them; and by site, whether it is an end.
    Sets { sets: Vec<u8>, ends: Vec<bool> },
}

impl Target {
    pub const AT_END: u8 = 1;
    pub const ANYWHERE: u8 = 2;
}

#[derive(Clone, Copy)]
struct Stop {
    place: u32,
    items: u32,
}

/// The abstraction as it is with some locks met.
struct Layer {
    /// By setting.
    holdings: Vec<Abstract>,
    has_collected: bool,
    /// By stop, and last for the start: its row of `ways`, once that is known.
    rows: Vec<Option<u32>>,
}

pub struct Database<'a> {
    task: &'a Task<'a>,
    pub pattern: Pattern<'a>,
    target: Target,
    stops: Vec<Stop>,
    start: u32,
    /// The length of a row.
    width: usize,
    /// Costs are in units of so many moves, and rounded down.
    unit: u32,
    layers: Vec<Layer>,
    layer_of: FxHashMap<u32, u32>,
    /// The rows of the ways from a place; and by layer and place, which it is.
    ways: Vec<Costs>,
    way_rows: FxHashMap<(u32, u32), u32>,
    /// The rows of the costs after each stop; and by set of items, one more than which it is, and its layer.
    onward: Vec<Costs>,
    sets: Vec<[u32; 2]>,
    search: Dijkstra,
}

impl<'a> Database<'a> {
    /// It tells costs apart up to `longest`.
    pub fn new(
        task: &'a Task<'a>,
        pattern: Pattern<'a>,
        target: Target,
        longest: u64,
        meter: &mut Meter,
    ) -> Metered<Self> {
        let settings = pattern.settings.count();
        let mut sites: Vec<u32> = pattern.items.iter().flat_map(|item| item.sites.iter().copied()).collect();
        sites.sort_unstable();
        sites.dedup();
        let mut stops = Vec::new();
        for site in sites {
            let items = pattern.set_where(|item| item.sites.contains(&site));
            stops.extend(
                (0..settings).map(|setting| Stop { place: pattern.settings.place(site, setting), items }),
            );
        }
        Ok(Self {
            task,
            target,
            start: pattern.project(&State::initial(task)).1,
            width: (stops.len() + 2).div_ceil(LANES),
            stops,
            unit: u32::try_from(1 + longest / i16::MAX as u64).unwrap_or(u32::MAX),
            layers: Vec::new(),
            layer_of: FxHashMap::default(),
            ways: Vec::new(),
            way_rows: FxHashMap::default(),
            onward: Vec::new(),
            sets: meter.zeroed(1 << pattern.items.len())?,
            search: Dijkstra::new(task.sites.len() * settings as usize, meter)?,
            pattern,
        })
    }

    /// At most about how much work a pattern's table is, and its bytes, if shortcuts end on so many sites.
    pub fn cost(pattern: &Pattern, ends: usize) -> (u64, u64) {
        let search = 32 * ends as u64;
        let settings = u64::from(pattern.settings.count());
        let stops = pattern.items.iter().map(|item| item.sites.len() as u64).sum::<u64>() * settings;
        let width = (stops + 2).div_ceil(LANES as u64);
        let sets = 1 << pattern.items.len();
        let ways = pattern.representatives() * (1 + stops / 2) + ends as u64 * settings;
        (sets * (4 + stops * (1 + width) / 2) + ways * settings * search, (sets + ways) * (8 + 40 * width))
    }

    #[inline]
    pub fn estimate(&mut self, state: &State, shortcuts: &mut Shortcuts, meter: &mut Meter) -> Metered<u64> {
        let (set, place) = self.pattern.project(state);
        let (onward, layer) = self.onward_row(set, shortcuts, meter)?;
        let ways = match self.way_rows.get(&(layer, place)) {
            Some(&row) => row,
            None => self.find_ways(layer, place, shortcuts, meter)?,
        };
        Ok(self.least_sum(ways, onward) as u64 * u64::from(self.unit))
    }

    #[inline]
    fn least_sum(&self, ways: u32, onward: u32) -> i16 {
        let ways = &self.ways[ways as usize * self.width..][..self.width];
        let onward = &self.onward[onward as usize * self.width..][..self.width];
        let least = |(ways, onward): (&Costs, &Costs)| {
            ways.iter()
                .zip(onward)
                .fold(i16::MAX, |least, (way, onward)| least.min(way.saturating_add(*onward)))
        };
        ways.iter().zip(onward).map(least).fold(i16::MAX, i16::min)
    }

    /// A set's row, and its layer.
    #[inline]
    fn onward_row(&mut self, set: u32, shortcuts: &mut Shortcuts, meter: &mut Meter) -> Metered<(u32, u32)> {
        match self.sets[set as usize] {
            [0, _] => self.fill_onward_row(set, shortcuts, meter),
            [row, layer] => Ok((row - 1, layer)),
        }
    }

    fn fill_onward_row(
        &mut self,
        set: u32,
        shortcuts: &mut Shortcuts,
        meter: &mut Meter,
    ) -> Metered<(u32, u32)> {
        meter.tick(4 + self.stops.len() * (1 + self.width) / 2)?;
        let layer = self.layer(set, meter)?;
        // Items only open gates, so whatever a walker can get to can be reached from the start.
        let from_start =
            self.ways_from_stop(layer, self.stops.len(), shortcuts, meter)? as usize * self.width;
        let first = self.onward.len();
        meter.grow(&mut self.onward, self.width)?;
        self.onward.resize(first + self.width, [i16::MAX; LANES]);
        let is_enough = match &self.target {
            Target::Goal => [true, self.layers[layer as usize].has_collected],
            Target::Sets { sets, .. } => {
                [Target::AT_END, Target::ANYWHERE].map(|flag| sets[set as usize] & flag != 0)
            }
        };
        self.onward[first..].as_flattened_mut()[self.stops.len()..][..2]
            .copy_from_slice(&is_enough.map(|is| if is { 0 } else { i16::MAX }));
        for stop in (0..self.stops.len()).take_while(|_| !is_enough[1]) {
            let after = set | self.stops[stop].items;
            if after != set && self.ways[from_start..].as_flattened()[stop] < i16::MAX {
                let (onward, layer) = self.onward_row(after, shortcuts, meter)?;
                let ways = self.ways_from_stop(layer, stop, shortcuts, meter)?;
                self.onward[first..].as_flattened_mut()[stop] = self.least_sum(ways, onward);
            }
        }
        let row = (first / self.width) as u32;
        self.sets[set as usize] = [row + 1, layer];
        Ok((row, layer))
    }

    fn layer(&mut self, set: u32, meter: &mut Meter) -> Metered<u32> {
        let set = self.pattern.representative(set);
        if let Some(&known) = self.layer_of.get(&set) {
            return Ok(known);
        }
        let holdings: Vec<_> =
            (0..self.pattern.settings.count()).map(|setting| self.pattern.holdings(set, setting)).collect();
        let rows = vec![None; self.stops.len() + 1];
        meter.tick(64 * holdings.len())?;
        meter.reserve(size_of_val(holdings.as_slice()) + size_of_val(rows.as_slice()))?;
        meter.grow_map(&mut self.layer_of, 1)?;
        meter.push(
            &mut self.layers,
            Layer { holdings, has_collected: self.pattern.has_collected(set), rows },
        )?;
        self.layer_of.insert(set, self.layers.len() as u32 - 1);
        Ok(self.layers.len() as u32 - 1)
    }

    #[inline]
    fn ways_from_stop(
        &mut self,
        layer: u32,
        stop: usize,
        shortcuts: &mut Shortcuts,
        meter: &mut Meter,
    ) -> Metered<u32> {
        if let Some(row) = self.layers[layer as usize].rows[stop] {
            return Ok(row);
        }
        let row = self.find_ways(
            layer,
            self.stops.get(stop).map_or(self.start, |stop| stop.place),
            shortcuts,
            meter,
        )?;
        self.layers[layer as usize].rows[stop] = Some(row);
        Ok(row)
    }

    fn find_ways(
        &mut self,
        layer: u32,
        from: u32,
        shortcuts: &mut Shortcuts,
        meter: &mut Meter,
    ) -> Metered<u32> {
        let task = self.task;
        let holdings = &self.layers[layer as usize].holdings;
        let settings = &self.pattern.settings;
        let met: Vec<u8> = holdings.iter().map(|had| shortcuts.met_locks(|lock| had.meets(lock))).collect();
        let mut to_end = FAR;
        self.search.restart([from]);
        while let Some((place, distance)) = self.search.settle_next() {
            let (site, setting) = settings.split(place);
            let had = &holdings[setting as usize];
            let is_end = match &self.target {
                Target::Goal => task.sites[site as usize].exit.is_some_and(|lock| had.meets(lock)),
                Target::Sets { ends, .. } => ends[site as usize],
            };
            to_end = to_end.min(if is_end { distance } else { FAR });
            let hops = shortcuts.hops_from(site, met[setting as usize], meter)?;
            meter.tick(8 + 2 * hops.len())?;
            for &Hop { transition, length } in hops {
                if task.gate_ids_on(transition).all(|gate| may_pass(task, gate, holdings, setting)) {
                    let to = settings.arrive(task, transition.to, setting);
                    self.search.relax(place, to, distance.saturating_add(length));
                }
            }
        }
        let first = self.ways.len();
        meter.grow(&mut self.ways, self.width)?;
        meter.grow_map(&mut self.way_rows, 1)?;
        self.ways.resize(first + self.width, [i16::MAX; LANES]);
        let distances = self.stops.iter().map(|stop| self.search.labels()[stop.place as usize].distance);
        for (cost, distance) in
            self.ways[first..].as_flattened_mut().iter_mut().zip(distances.chain([to_end, 0]))
        {
            *cost = if distance == FAR {
                i16::MAX
            } else {
                (distance / self.unit).min(i16::MAX as u32 - 1) as i16
            };
        }
        let row = (first / self.width) as u32;
        self.way_rows.insert((layer, from), row);
        Ok(row)
    }
}

/// A gate that can be paid for may have been, in any setting.
#[inline]
fn may_pass(task: &Task, gate: GateId, holdings: &[Abstract], setting: u32) -> bool {
    let gate = &task.gates[gate as usize];
    match gate.paid {
        Some(_) => holdings.iter().any(|had| had.meets(gate.gate.lock)),
        None => holdings[setting as usize].meets(gate.gate.lock),
    }
}
