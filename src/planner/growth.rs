//! Which items a pattern database tracks: as many as the search's work so far affords, the most telling first.

use std::cmp::Reverse;

use super::database::{self, Database, Target};
use super::events::Events;
use super::pattern::{Gain, Pattern, PatternItem};
use crate::budget::{Meter, Metered};
use crate::maze::{Kind, KindSet, Lock};
use crate::search::{Bounds, FAR};
use crate::task::{Distances, State, Task};

/// The bits of a set of items.
const MOST_ITEMS: usize = 24;
/// An item that can be had in more places is as a rule near, and says little. So is a key with more to spare.
const MOST_SITES_OF_ITEM: usize = 4;
const MOST_SPARE_KEYS: u32 = 12;
/// A database may be expected to take so many times a turn's work. Most take far less.
const SHARE: u64 = 16;
/// The next is made once so many times its cost is affordable.
const GROWTH: u64 = 4;

/// What a search looks for, in the terms of a pattern.
pub trait Aim {
    fn items(&self, task: &Task, meter: &mut Meter) -> Metered<Vec<PatternItem>>;

    fn target(&self, pattern: &Pattern, meter: &mut Meter) -> Metered<Target>;
}

/// The task's own goal.
pub struct Winning;

impl Aim for Winning {
    fn items(&self, task: &Task, meter: &mut Meter) -> Metered<Vec<PatternItem>> {
        let to_collect: Vec<Lock> =
            task.kinds_to_collect.iter().map(|kind| Lock::keys(kind, task.held[kind.index()] + 1)).collect();
        // A pattern cannot tell how many keys are spent.
        gating_items(task, task.locks().chain(&to_collect), task.kinds.spent & !task.kinds_to_collect, meter)
    }

    fn target(&self, _: &Pattern, _: &mut Meter) -> Metered<Target> {
        Ok(Target::Goal)
    }
}

#[derive(Default)]
pub struct GrowingDatabase<'a> {
    database: Option<Database<'a>>,
    items: Option<Vec<PatternItem>>,
    /// The work that the database was expected to take, and its bytes.
    cost: u64,
    memory: usize,
    version: u32,
}

impl<'a> GrowingDatabase<'a> {
    #[inline]
    pub fn estimate(&mut self, state: &State, events: &mut Events, meter: &mut Meter) -> Metered<u64> {
        self.database
            .as_mut()
            .map_or(Ok(0), |database| database.estimate(state, &mut events.shortcuts, meter))
    }

    pub fn version(&self) -> u32 {
        self.version
    }

    /// For an aim that has changed.
    pub fn begin_anew(&mut self, meter: &mut Meter) {
        meter.release(self.memory);
        *self = Self { version: self.version, ..Self::default() };
    }

    /// Replaces the database if a turn of this `effort` affords a larger one.
    pub fn grow<P>(
        &mut self,
        aim: &dyn Aim,
        events: &mut Events<'a>,
        plans: &mut Bounds<P>,
        effort: u64,
        meter: &mut Meter,
    ) -> Metered<()> {
        let Events { task, distances, .. } = *events;
        let affordable = SHARE.saturating_mul(effort);
        if !task.features.are_within(database::ACCEPTS)
            || affordable < GROWTH * self.cost.max(distances.hop_count() as u64)
        {
            return Ok(());
        }
        let least = self.database.as_ref().map_or(0, |database| 1 + database.pattern.items.len());
        let items = match &mut self.items {
            Some(items) => items,
            unknown => unknown.insert(most_telling(aim.items(task, meter)?, task, distances, meter)?),
        };
        let mut best = None;
        for count in least..=items.len() {
            let pattern = Pattern::new(task, &items[..count], meter)?;
            let (work, bytes) = Database::cost(&pattern, events.shortcuts.ends);
            if work > affordable || bytes > meter.spare_memory() as u64 / 4 {
                break;
            }
            best = Some((pattern, work));
        }
        let Some((pattern, cost)) = best else { return Ok(()) };
        self.database = None;
        meter.release(self.memory);
        let before = meter.progress.memory;
        let shortcuts_before = events.shortcuts.bytes();
        let target = aim.target(&pattern, meter)?;
        self.database = Some(Database::new(task, pattern, target, plans.upper(), meter)?);
        let least = self.estimate(&State::initial(task), events, meter)?;
        plans.raise(least, meter);
        self.cost = cost;
        self.version += 1;
        self.memory =
            (meter.progress.memory - before).saturating_sub(events.shortcuts.bytes() - shortcuts_before);
        Ok(())
    }
}

/// By rank, and among equals the farthest from the start, the exits and the items before it.
fn most_telling(
    mut items: Vec<PatternItem>,
    task: &Task,
    distances: &Distances,
    meter: &mut Meter,
) -> Metered<Vec<PatternItem>> {
    items.retain(|item| item.sites.len() <= MOST_SITES_OF_ITEM);
    let mut chosen = Vec::new();
    let mut last: Vec<u32> = task.exits().chain(task.starts.iter().copied()).collect();
    let mut nearest = meter.filled(FAR, items.len())?;
    while chosen.len() < MOST_ITEMS && !items.is_empty() {
        let to_last = meter.scoped(|meter| distances.to_nearest(&[last], meter))?.remove(0);
        for (nearest, item) in nearest.iter_mut().zip(&items) {
            *nearest = item.sites.iter().map(|&site| to_last[site as usize]).fold(*nearest, u32::min);
        }
        let best = (0..items.len())
            .min_by_key(|&index| (items[index].rank, Reverse(nearest[index])))
            .expect("there are items");
        nearest.swap_remove(best);
        last = items[best].sites.clone();
        chosen.push(items.swap_remove(best));
    }
    Ok(chosen)
}

/// The harmless switches and the keys, `but` those of some kinds, that some locks ask for. A key's rank is how many of its kind there are to spare.
pub fn gating_items<'l>(
    task: &Task,
    locks: impl Iterator<Item = &'l Lock>,
    but: KindSet,
    meter: &mut Meter,
) -> Metered<Vec<PatternItem>> {
    let mut needs = [0; Kind::COUNT];
    let mut switches = KindSet::NONE;
    for part in locks.flat_map(|lock| &lock.parts) {
        meter.tick(2)?;
        needs[part.kind.index()] = part.needs.max(needs[part.kind.index()]);
        switches |= part.switches;
    }
    let is_lacking = |kind: Kind| needs[kind.index()] > task.held[kind.index()] && !but.has(kind);
    let keys = task.keys().filter(|key| is_lacking(key.2));
    let mut found = meter.collect(keys.map(|(site, fact, kind)| (Gain::Key(fact, kind), site)))?;
    switches &= !task.kinds.volatile_switches;
    for (site, number) in task.sites.iter().zip(0..) {
        meter.tick(1)?;
        for kind in site.switching.iter().flat_map(|switching| (switching.may_set_on() & switches).iter()) {
            meter.push(&mut found, (Gain::SwitchedOn(kind), number))?;
        }
    }
    meter.tick(16 * found.len())?;
    meter.reserve(found.len() * size_of::<[u32; 4]>())?;
    found.sort_unstable();
    let item = |copies: &[(Gain, u32)]| PatternItem {
        gain: copies[0].0,
        sites: copies.iter().map(|copy| copy.1).collect(),
        rank: 0,
    };
    let mut items = meter.collect(found.chunk_by(|a, b| a.0 == b.0).map(item))?;
    let kind_of =
        |item: &PatternItem| if let Gain::Key(_, kind) = item.gain { Some(kind.index()) } else { None };
    let mut had = task.held;
    items.iter().filter_map(kind_of).for_each(|kind| had[kind] += 1);
    for item in &mut items {
        item.rank = kind_of(item).map_or(0, |kind| had[kind].saturating_sub(needs[kind]));
    }
    items.retain(|item| item.rank <= MOST_SPARE_KEYS);
    Ok(items)
}
