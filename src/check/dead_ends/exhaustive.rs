//! Dead-end search: a breadth-first search over all states, for a player who may leave things lying. It ignores
//! distance.
//!
//! Two reductions keep it small and exact. A walker's place counts only up to its region, here the nodes that it
//! can visit and come back from while nothing in the state changes. And *symmetry reduction*: a *loose* item is
//! one whose site has a single neighbour, such as a key in the middle of a room, so that no way leads over it. In a
//! monotone task regions only grow, so the loose items of one sort around a region are alike for good, and only
//! the number taken counts.

use std::ops::ControlFlow;

use super::projection::Projections;
use crate::budget::{Meter, Metered};
use crate::maze::{Item, Kind};
use crate::planner::{Choice, ChoiceTree, Region, Solvability};
use crate::search::StateRegistry;
use crate::task::{Fact, Features, Passage, Play, State, Task, Transition, features};

/// It leaves their meaning to `task`, and tries every way out of a region.
const ACCEPTS: Features = features! {
    SeveralWalkers, CountedKeys, CompoundLocks, LockedExits, SharedCells, Edges, Switches, SwitchSets,
    ManyKinds, OneWayCells, Stairs, Teleporters, LockedTeleporters, SpentKeys, SpentExitKeys, DroppedKeys,
    SwitchesOff, ShuttingLocks,
};
const _: () = ACCEPTS.assert_complete();
const SYMMETRY_ACCEPTS: Features = features! {
    SeveralWalkers, CountedKeys, CompoundLocks, LockedExits, SharedCells, Edges, Switches, SwitchSets,
    ManyKinds, OneWayCells, Stairs, Teleporters, LockedTeleporters, SpentKeys,
};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct LooseItem {
    /// A kind of key, or else one more for treasure.
    sort: usize,
    fact: Fact,
}

/// What [`search_dead_ends`] tells of each state.
pub struct Reached<'s, 'a> {
    pub state: &'s State<'a>,
    pub is_dead_end: bool,
    /// The meter's count so far.
    pub work: u64,
    parent: u32,
    last: Choice,
    tree: &'s ChoiceTree,
}

impl Reached<'_, '_> {
    /// The choices that lead to it.
    pub fn choices(&self) -> Vec<Choice> {
        [self.tree.choices_to(self.parent), vec![self.last]].concat()
    }
}

/// Visits each state up to the first dead end of every play, and tells whether it came to the end. Only paying, or
/// a move to one of the `irreversible` targets, can lead to a dead end. With `projections`, only one of the states
/// that go on alike is followed.
pub fn search_dead_ends<'a>(
    task: &'a Task<'a>,
    irreversible: &[bool],
    mut projections: Option<Projections>,
    meter: &mut Meter,
    mut visit: impl FnMut(Reached<'_, 'a>) -> ControlFlow<()>,
) -> Metered<bool> {
    let mut reduction = Reduction::new(task, meter)?;
    let mut solvability = Solvability::new(task, meter)?;
    let mut state = State::initial(task);
    let mut registry = StateRegistry::new(task.layout.words);
    let mut next = state.clone();
    let mut choices = Vec::new();
    registry.add(state.words(), meter)?;
    let mut id = 0;
    let mut tree = ChoiceTree::default();
    while id < registry.len() {
        state.load(registry.get(id as u32));
        id += 1;
        for walker in (0..task.starts.len()).filter(|_| !state.meets_goal()) {
            reduction.find_choices(&state, walker, &mut choices, meter)?;
            for &choice in &choices {
                let may_hurt = irreversible[choice.to as usize] || state.passage(choice) == Passage::Costs;
                next.load(state.words());
                reduction.apply(&mut next, walker, choice, meter)?;
                meter.tick(20 + next.words().len() + next.places().len())?;
                if registry.find(next.words()).is_some()
                    || !projections.as_mut().map_or(Ok(true), |seen| seen.insert(&next, meter))?
                {
                    continue;
                }
                let is_dead_end = may_hurt && !next.meets_goal() && !solvability.can_win(&next, meter)?;
                let parent = id as u32 - 1;
                let last = Choice::of(state.place(walker), choice);
                if visit(Reached { state: &next, is_dead_end, work: meter.work, parent, last, tree: &tree })
                    .is_break()
                {
                    return Ok(false);
                }
                if !is_dead_end {
                    registry.add(next.words(), meter)?;
                    tree.add(parent, last, meter)?;
                }
            }
        }
    }
    Ok(true)
}

pub struct Reduction<'a> {
    task: &'a Task<'a>,
    /// By node.
    loose: Vec<Option<LooseItem>>,
    region: Region<'a>,
    items: Vec<LooseItem>,
}

impl<'a> Reduction<'a> {
    pub fn new(task: &'a Task<'a>, meter: &mut Meter) -> Metered<Self> {
        let has_symmetry = task.features.are_within(SYMMETRY_ACCEPTS);
        let loose = (0..task.node_count() as u32).map(|node| loose_item(task, node).filter(|_| has_symmetry));
        Ok(Self { task, loose: meter.collect(loose)?, region: Region::new(task, meter)?, items: Vec::new() })
    }

    /// Plays a choice, with the nearest loose item of a sort for any. False if no walker can make it.
    pub fn play_choice(
        &mut self,
        play: &mut dyn Play<'a>,
        choice: Choice,
        meter: &mut Meter,
    ) -> Metered<bool> {
        let sort = |loose: &[Option<LooseItem>], node: u32| loose[node as usize].map(|item| item.sort);
        for walker in 0..self.task.starts.len() {
            // A walker who has taken a loose item still stands on it.
            let place = play.state().place(walker);
            let beside = sort(&self.loose, place).map(|_| self.task.transitions_from(place)[0].to);
            self.find_region(play.state(), beside.unwrap_or(place), meter)?;
            if self.region.contains(choice.place) {
                let stays = |state: &State, way: Transition| {
                    Some(way.to) == beside
                        || (self.region.contains(way.to)
                            && changes_nothing(self.task, &self.loose, state, way))
                };
                let is_last = |state: &State, way: Transition| match sort(&self.loose, choice.to) {
                    None => choice.is_made_by(way) && state.passage(way) != Passage::Shut,
                    wanted => sort(&self.loose, way.to) == wanted && state.has_effect(way.to),
                };
                return play.go(walker, &stays, &is_last, meter);
            }
        }
        Ok(false)
    }

    /// Loose items are no part of a region, whether taken or not.
    fn find_region(&mut self, state: &State, place: u32, meter: &mut Meter) -> Metered<()> {
        let may_take = |way| changes_nothing(self.task, &self.loose, state, way);
        self.region.reach(place, may_take, meter)?;
        self.region.keep_round_trips(place, may_take, meter)
    }

    /// Lists the ways out of a walker's region that go on with the play; of loose items, one of each sort.
    fn find_choices(
        &mut self,
        state: &State,
        walker: usize,
        choices: &mut Vec<Transition>,
        meter: &mut Meter,
    ) -> Metered<()> {
        self.find_region(state, state.place(walker), meter)?;
        let mut has_sort = [false; Kind::COUNT + 1];
        let ways_out = self.region.ways_out(|way| changes_nothing(self.task, &self.loose, state, way));
        let is_choice = |&way: &Transition| match self.loose[way.to as usize] {
            Some(item) => !state.has(item.fact) && !std::mem::replace(&mut has_sort[item.sort], true),
            None => state.passage(way) != Passage::Shut && !self.task.is_open_exit(way.to),
        };
        choices.clear();
        choices.extend(ways_out.filter(is_choice).map(|way| Transition { from: 0, ..way }));
        choices.sort_unstable();
        choices.dedup();
        Ok(())
    }

    /// Makes a choice, and puts the state in the one form that stands for all its equals.
    fn apply(
        &mut self,
        state: &mut State,
        walker: usize,
        choice: Transition,
        meter: &mut Meter,
    ) -> Metered<()> {
        let place = if self.loose[choice.to as usize].is_some() { state.place(walker) } else { choice.to };
        state.apply(walker, choice);
        self.find_region(state, place, meter)?;
        state.set_place(walker, self.region.representative());
        state.sort_places();
        self.items.clear();
        self.items.extend(self.region.ways_out(|_| true).filter_map(|way| self.loose[way.to as usize]));
        self.items.sort_unstable();
        for alike in self.items.chunk_by(|a, b| a.sort == b.sort) {
            state.take_first_of(alike.iter().map(|item| item.fact));
        }
        Ok(())
    }
}

#[inline(always)]
fn changes_nothing(task: &Task, loose: &[Option<LooseItem>], state: &State, transition: Transition) -> bool {
    if loose[transition.to as usize].is_some() {
        return false;
    }
    let site = task.site(transition.to);
    if site.is_none() && transition.gate.is_none() {
        return true;
    }
    site.is_none_or(|site| site.exit.is_none() && !state.has_effect(transition.to))
        && !(task.starts.len() > 1 && task.is_volatile(transition))
        && state.is_free(transition)
}

fn loose_item(task: &Task, node: u32) -> Option<LooseItem> {
    let site = task.site(node)?;
    let ([pickup], &[out], &[back]) =
        (&site.pickups[..], task.transitions_from(node), task.transitions_to(node))
    else {
        return None;
    };
    let sort = match pickup.item {
        Item::Key { kind, .. } if task.kinds.counted.has(kind) => kind.index(),
        // One copy of any other kind is enough, so there is nothing to count.
        Item::Key { .. } => return None,
        Item::Treasure => Kind::COUNT,
    };
    let is_bare = site.gate.is_none() && site.exit.is_none() && site.switching.is_none();
    let is_leaf = out.to == back.from
        && out.gate.or(back.gate).is_none()
        && task.site(out.to).is_none_or(|beside| beside.exit.is_none());
    (is_bare && is_leaf && !task.starts.contains(&node)).then_some(LooseItem { sort, fact: pickup.fact })
}
