//! Dead-end search: a search over all states, for a player who may leave things lying. It ignores
//! distance.
//!
//! Three reductions keep it small and exact. A walker's place counts only up to its region, here the nodes that it
//! can visit and come back from while nothing in the state changes. [Loose items](super::loose) are taken only when a gate
//! needs them. And once no irreversible move lies [`Ahead`], nothing can be left behind, so all in reach is taken at once.

use std::ops::ControlFlow;

use super::ahead::Ahead;
use super::hazards::Hazards;
use super::loose::{LazyState, LooseItems, is_idle_exit};
use super::novelty::NoveltyQueue;
use crate::budget::{Meter, Metered};
use crate::planner::{Choice, Region, Solvability};
use crate::search::StateRegistry;
use crate::task::{Features, Passage, Play, State, Task, Transition, features};

/// It leaves their meaning to `task`, and tries every way out of a region.
const ACCEPTS: Features = features! {
    SeveralWalkers, CountedKeys, CompoundLocks, LockedExits, SharedCells, Edges, Switches, SwitchSets, ManyKinds,
    OneWayCells, Stairs, Teleporters, LockedTeleporters, SpentKeys, SpentExitKeys, DroppedKeys, SwitchesOff,
    ShuttingLocks,
};
const _: () = ACCEPTS.assert_complete();

/// A dead end, as [`Exhaustive::search`] comes to it.
pub struct Reached<'s, 'a> {
    pub state: &'s State<'a>,
    /// The same for a player who has left nothing lying.
    pub at_best: &'s State<'a>,
    /// The node of the last move, if that may be irreversible.
    pub by: Option<u32>,
}

/// A way out of a walker's region, and the state after it.
struct Move<'a> {
    choice: Choice,
    pays: bool,
    walker: usize,
    after: LazyState<'a>,
}

pub struct Exhaustive<'a, 'h> {
    task: &'a Task<'a>,
    hazards: &'h Hazards,
    loose: LooseItems<'a>,
    ahead: Ahead<'a, 'h>,
    region: Region<'a>,
    states: StateRegistry,
    /// By state but the first, the one before it.
    parents: Vec<u32>,
    words: Vec<u64>,
}

impl<'a, 'h> Exhaustive<'a, 'h> {
    pub fn new(task: &'a Task<'a>, hazards: &'h Hazards, meter: &mut Meter) -> Metered<Self> {
        let loose = LooseItems::new(task, meter)?;
        let width = task.layout.words + loose.count().div_ceil(64);
        Ok(Self {
            task,
            hazards,
            loose,
            ahead: Ahead::new(task, hazards, meter)?,
            region: Region::new(task, meter)?,
            states: StateRegistry::new(width),
            parents: Vec::new(),
            words: meter.zeroed(width)?,
        })
    }

    /// Visits dead ends until told to stop, and returns the choices that lead to the last. For the first dead end of any play,
    /// it visits one with the same payments and the same last move. But if it `is_for_verdict`, it follows only one of the states that go on alike.
    pub fn search(
        &mut self,
        is_for_verdict: bool,
        meter: &mut Meter,
        mut visit: impl FnMut(Reached<'_, 'a>, &mut Meter) -> Metered<ControlFlow<()>>,
    ) -> Metered<Option<Vec<Choice>>> {
        let mut solvability = Solvability::new(self.task, meter)?;
        let mut projections = StateRegistry::new(self.words.len());
        let mut lazy = self.first_state(&mut Vec::new(), meter)?;
        self.pack(&mut lazy.clone(), meter)?;
        self.states.add(&self.words, meter)?;
        let mut dead_ends = vec![false];
        let mut queue = NoveltyQueue::new(self.task, meter)?;
        queue.push(0, lazy.state.words(), meter)?;
        while let Some(id) = queue.pop() {
            let (state, pool) = self.states.get(id).split_at(self.task.layout.words);
            lazy.state.load(state);
            lazy.pool.copy_from_slice(pool);
            for Move { choice, pays, walker, mut after } in self.moves(&lazy, meter)? {
                if after.state.meets_goal() {
                    continue;
                }
                self.settle(&mut after, walker, None, meter)?;
                self.pack(&mut after, meter)?;
                let is_irreversible = self.hazards.irreversible[choice.to as usize];
                let known = self.states.find(&self.words);
                // A dead end that is stored may be come to by another last move.
                let is_settled = known.is_some_and(|known| is_for_verdict || !dead_ends[known as usize]);
                if is_settled
                    || after.state.meets_goal()
                    || (is_for_verdict && !self.is_new_projection(&mut projections, meter)?)
                {
                    continue;
                }
                let mut is_dead_end = dead_ends[id as usize];
                if pays || is_irreversible {
                    is_dead_end = self.hazards.risky[choice.to as usize]
                        && !solvability.can_win(&after.state, meter)?;
                }
                if (pays || is_irreversible) && is_dead_end {
                    let at_best = &self.loose.with_all_claimed(&after);
                    let reached =
                        Reached { state: &after.state, at_best, by: is_irreversible.then_some(choice.to) };
                    if visit(reached, meter)?.is_break() {
                        return self.choices_to(id, meter).map(Some);
                    }
                    // A player who has taken more may get stuck only later.
                    if !solvability.can_win(at_best, meter)? {
                        continue;
                    }
                }
                if known.is_none() {
                    queue.push(self.states.add(&self.words, meter)?, after.state.words(), meter)?;
                    meter.push(&mut self.parents, id)?;
                    meter.push(&mut dead_ends, is_dead_end)?;
                }
            }
        }
        Ok(None)
    }

    fn first_state(&mut self, passed: &mut Vec<Choice>, meter: &mut Meter) -> Metered<LazyState<'a>> {
        let mut lazy =
            LazyState { state: State::initial(self.task), pool: vec![0; self.loose.count().div_ceil(64)] };
        self.settle(&mut lazy, 0, Some(passed), meter)?;
        Ok(lazy)
    }

    fn is_new_projection(&self, projections: &mut StateRegistry, meter: &mut Meter) -> Metered<bool> {
        let mut words = self.words.clone();
        words.iter_mut().zip(self.ahead.mask()).for_each(|(word, mask)| *word &= mask);
        Ok(projections.insert(&words, meter)?.1)
    }

    /// The choices that lead to the state in `words`, by way of a stored one. The stored states stand for others in which other
    /// keys are gone, so the play is made again, and each item that it claims is then taken where it was first passed.
    fn choices_to(&mut self, mut id: u32, meter: &mut Meter) -> Metered<Vec<Choice>> {
        let mut wanted = vec![self.words.clone()];
        while id != 0 {
            meter.reserve(size_of_val(&*self.words))?;
            wanted.push(self.states.get(id).to_vec());
            id = self.parents[id as usize - 1];
        }
        let mut choices = Vec::new();
        let mut lazy = self.first_state(&mut choices, meter)?;
        for words in wanted.iter().rev() {
            let mut moves = self.moves(&lazy, meter)?.into_iter();
            let before = choices.len();
            loop {
                let Move { choice, walker, mut after, .. } =
                    moves.next().expect("a state has the moves of its equals");
                choices.truncate(before);
                meter.push(&mut choices, choice)?;
                self.settle(&mut after, walker, Some(&mut choices), meter)?;
                self.pack(&mut after.clone(), meter)?;
                if self.words == *words {
                    lazy = after;
                    break;
                }
            }
        }
        choices.retain(|choice| {
            self.loose.item_at(choice.to).is_none_or(|item| self.loose.is_taken(&lazy.state, item))
        });
        Ok(choices)
    }

    /// Plays a choice. False if no walker can make it.
    pub fn play_choice(
        &mut self,
        play: &mut dyn Play<'a>,
        choice: Choice,
        meter: &mut Meter,
    ) -> Metered<bool> {
        if self.loose.item_at(choice.to).is_some_and(|item| self.loose.is_taken(play.state(), item)) {
            return Ok(true);
        }
        for walker in 0..self.task.starts.len() {
            // A walker who has taken a loose item still stands on it.
            let place = play.state().place(walker);
            let beside = self.loose.item_at(place).map(|_| self.task.transitions_from(place)[0].to);
            self.find_region(play.state(), beside.unwrap_or(place), meter)?;
            if self.region.contains(choice.place) {
                let stays = |state: &State, way: Transition| {
                    Some(way.to) == beside
                        || (self.region.contains(way.to)
                            && changes_nothing(self.task, &self.loose, state, way))
                };
                let is_last = |state: &State, way: Transition| {
                    choice.is_made_by(way) && state.passage(way) != Passage::Shut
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

    fn may_take_all(&self) -> bool {
        self.hazards.allows_saturation && !self.ahead.has_irreversible_move()
    }

    /// The moves that go on with the play. Their memory is not left on the account.
    fn moves(&mut self, lazy: &LazyState<'a>, meter: &mut Meter) -> Metered<Vec<Move<'a>>> {
        let task = self.task;
        let state = &lazy.state;
        let mut moves = Vec::new();
        self.ahead.look_from(state, meter)?;
        for walker in (0..task.starts.len()).filter(|_| !state.meets_goal()) {
            let place = state.place(walker);
            self.find_region(state, place, meter)?;
            self.sort_items(lazy, meter)?;
            let ways_out = self.region.ways_out(|way| changes_nothing(task, &self.loose, state, way));
            let is_choice =
                |way: &Transition| self.loose.item_at(way.to).is_none() && !is_idle_exit(task, way.to);
            let mut choices: Vec<Choice> =
                ways_out.filter(is_choice).map(|way| Choice::of(place, way)).collect();
            choices.sort_unstable();
            choices.dedup();
            let only_gains = |choice: &&Choice| {
                state.is_free(choice.transition())
                    && state.has_effect(choice.to)
                    && task.sites[choice.to as usize].exit.is_none()
            };
            let forced = choices.iter().find(only_gains).filter(|_| self.may_take_all());
            if forced.is_some() {
                moves.clear();
            }
            for &choice in forced.map_or(&choices[..], std::slice::from_ref) {
                let mut opened = Vec::new();
                meter.scoped(|meter| self.loose.open(lazy, choice.transition(), &mut opened, meter))?;
                for mut after in opened {
                    let pays = after.state.passage(choice.transition()) == Passage::Costs;
                    after.state.apply(walker, choice.transition());
                    moves.push(Move { choice, pays, walker, after });
                }
                meter.scoped(|meter| {
                    meter.reserve(moves.len() * 2 * (size_of::<Move>() + size_of_val(&*self.words)))
                })?;
            }
            if forced.is_some() {
                break;
            }
        }
        Ok(moves)
    }

    /// After a walker's move, puts each on the node that stands for its region, and the items around that in the pool. Those
    /// that are new there are appended to `passed`.
    fn settle(
        &mut self,
        lazy: &mut LazyState,
        mover: usize,
        mut passed: Option<&mut Vec<Choice>>,
        meter: &mut Meter,
    ) -> Metered<()> {
        let walkers = self.task.starts.len();
        self.ahead.look_from(&lazy.state, meter)?;
        let mut walker = mover;
        let mut idle = 0;
        while idle < walkers {
            self.find_region(&lazy.state, lazy.state.place(walker), meter)?;
            lazy.state.set_place(walker, self.region.representative());
            meter.tick(4 * self.region.nodes().len())?;
            idle += 1;
            for way in self.region.ways_out(|_| true) {
                let Some(item) =
                    self.loose.item_at(way.to).filter(|&item| !self.loose.is_taken(&lazy.state, item))
                else {
                    continue;
                };
                if let Some(passed) = passed.as_mut().filter(|_| !lazy.has_in_pool(item)) {
                    meter.push(passed, Choice::of(way.from, way))?;
                }
                lazy.set_in_pool(item, true);
                if self.may_take_all() {
                    self.loose.claim(lazy, item);
                    idle = 0;
                }
            }
            walker = (walker + 1) % walkers;
        }
        lazy.state.sort_all_places();
        Ok(())
    }

    fn sort_items(&mut self, lazy: &LazyState, meter: &mut Meter) -> Metered<()> {
        let is_within = |loose: &LooseItems, way| changes_nothing(self.task, loose, &lazy.state, way);
        self.loose.sort(lazy, &self.ahead, |node| self.region.contains(node), is_within, meter)
    }

    /// Puts a state that has just been settled in the one form that stands for all its equals, and that in `words`.
    fn pack(&mut self, lazy: &mut LazyState, meter: &mut Meter) -> Metered<()> {
        meter.tick(20 + self.words.len())?;
        if lazy.pool.iter().any(|&word| word != 0) {
            self.sort_items(lazy, meter)?;
            self.loose.take_first_of_each(lazy);
        }
        let (state, pool) = self.words.split_at_mut(self.task.layout.words);
        state.copy_from_slice(lazy.state.words());
        pool.copy_from_slice(&lazy.pool);
        Ok(())
    }
}

#[inline(always)]
fn changes_nothing(task: &Task, loose: &LooseItems, state: &State, transition: Transition) -> bool {
    let site = task.site(transition.to);
    if site.is_none() && transition.gate.is_none() {
        return true;
    }
    loose.item_at(transition.to).is_none()
        && site.is_none_or(|site| site.exit.is_none() && !state.has_effect(transition.to))
        && !(task.starts.len() > 1 && task.is_volatile(transition))
        && state.is_free(transition)
}
