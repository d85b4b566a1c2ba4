//! Whether the goal can still be met, by a depth-first search over *saturated* states that ignores distance.
//!
//! A walker's region is taken through gates that cost nothing, or whose keys are so plentiful that none can ever
//! be missed, and past no volatile effect. A stable effect never hurts, so a state is first saturated: all such
//! effects in the regions are taken. The choices left are to pay, to take a volatile effect, or to leave a region
//! for good. Where another walker could shut a gate or change what a site does, passing it is a choice too.
//!
//! Switches can undo one another, so the states may form cycles. Tarjan's algorithm settles each strongly
//! connected component as a whole.

use std::ops::ControlFlow;

use super::choice::{Choice, ChoiceTree};
use super::opening::Opening;
use super::prices::Prices;
use super::region::Region;
use crate::budget::{Meter, Metered};
use crate::maze::KindSet;
use crate::search::StateRegistry;
use crate::task::{Passage, Play, State, Task, Transition};

/// The choices after the [`Opening`] of some play that meets the goal. For loot, that is to take every treasure.
pub fn winning_choices(task: &Task, meter: &mut Meter) -> Metered<Option<Vec<Choice>>> {
    meter.scoped(|meter| Solvability::new(task, meter)?.search(&Opening::of(task, meter)?.state, meter))
}

/// Steers a play that has not begun by some [`winning_choices`].
pub fn play_to_win<'a>(
    task: &'a Task<'a>,
    choices: &[Choice],
    play: &mut dyn Play<'a>,
    meter: &mut Meter,
) -> Metered<()> {
    let mut solvability = Solvability::new(task, meter)?;
    Opening::of(task, meter)?.play(play, meter)?;
    solvability.play_saturation(play, meter)?;
    for &choice in choices {
        solvability.play_choice(play, choice, meter)?;
        solvability.play_saturation(play, meter)?;
    }
    assert!(play.state().meets_goal(), "winning choices win");
    Ok(())
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Prospect {
    Unknown,
    /// At this height of Tarjan's stack.
    Open(u32),
    Solvable,
    DeadEnd,
}

/// A state on the path of the depth-first search.
struct PathEntry {
    id: u32,
    choices: Vec<Choice>,
    /// The choice that is being tried.
    chosen: Choice,
    height: u32,
    /// The lowest state on the stack that it is known to lead to.
    lowest: u32,
}

impl PathEntry {
    /// With its place on the stack, in vectors that double.
    const BYTES: usize = 2 * (size_of::<Self>() + size_of::<u32>());

    fn free(self, meter: &mut Meter) {
        meter.release(Self::BYTES);
        meter.free(self.choices);
    }
}

/// What [`Solvability::explore`] tells of a saturated state.
pub struct Saturated<'s, 'a> {
    pub state: &'s State<'a>,
    /// The nodes of its regions; none if it is won.
    pub nodes: &'s [u32],
    /// Whether it is not won, and leaves no choice.
    pub is_stuck: bool,
    id: u32,
    tree: &'s ChoiceTree,
}

impl Saturated<'_, '_> {
    /// The choices that lead to it.
    pub fn choices(&self) -> Vec<Choice> {
        self.tree.choices_to(self.id)
    }
}

pub struct Solvability<'a> {
    task: &'a Task<'a>,
    registry: StateRegistry,
    prospects: Vec<Prospect>,
    region: Region<'a>,
    prices: Prices,
}

impl<'a> Solvability<'a> {
    pub fn new(task: &'a Task<'a>, meter: &mut Meter) -> Metered<Self> {
        let registry = StateRegistry::new(task.layout.words);
        Ok(Self {
            task,
            registry,
            prospects: Vec::new(),
            region: Region::new(task, meter)?,
            prices: Prices::of(task, meter)?,
        })
    }

    /// What it learns is kept for later calls, unless it is stopped.
    pub fn can_win(&mut self, from: &State<'a>, meter: &mut Meter) -> Metered<bool> {
        Ok(self.search(from, meter)?.is_some())
    }

    /// The choices up to a state that is won, or that an earlier search has found solvable.
    fn search(&mut self, from: &State<'a>, meter: &mut Meter) -> Metered<Option<Vec<Choice>>> {
        let mut state = from.clone();
        let mut path = Vec::<PathEntry>::new();
        let mut stack = Vec::<u32>::new();
        let mut id = self.saturate(&mut state, meter)?;
        loop {
            match self.prospects[id as usize] {
                Prospect::Solvable => {
                    for &open in &stack {
                        self.prospects[open as usize] = Prospect::Solvable;
                    }
                    let chosen = path.iter().map(|entry| entry.chosen).collect();
                    path.into_iter().for_each(|entry| entry.free(meter));
                    return Ok(Some(chosen));
                }
                Prospect::DeadEnd => {}
                Prospect::Open(height) => {
                    path.last_mut().into_iter().for_each(|top| top.lowest = top.lowest.min(height))
                }
                Prospect::Unknown => {
                    let height = stack.len() as u32;
                    self.prospects[id as usize] = Prospect::Open(height);
                    stack.push(id);
                    let choices = self.choices(&state, None, meter)?;
                    meter.reserve(PathEntry::BYTES)?;
                    path.push(PathEntry { id, choices, chosen: Choice::default(), height, lowest: height });
                }
            }
            let (parent, choice) = loop {
                let Some(top) = path.last_mut() else { return Ok(None) };
                if let Some(choice) = top.choices.pop() {
                    top.chosen = choice;
                    break (top.id, choice);
                }
                let height = top.height;
                let lowest = top.lowest;
                path.pop().into_iter().for_each(|entry| entry.free(meter));
                match path.last_mut().filter(|_| lowest < height) {
                    Some(parent) => parent.lowest = parent.lowest.min(lowest),
                    None => stack
                        .drain(height as usize..)
                        .for_each(|lost| self.prospects[lost as usize] = Prospect::DeadEnd),
                }
            };
            id = self.choose(&mut state, parent, choice, meter)?;
        }
    }

    /// Visits each saturated state that can follow `from` until the goal is met.
    pub fn explore(
        task: &'a Task<'a>,
        from: &State<'a>,
        meter: &mut Meter,
        mut visit: impl FnMut(Saturated<'_, 'a>) -> ControlFlow<()>,
    ) -> Metered<()> {
        let mut search = Self::new(task, meter)?;
        let mut state = from.clone();
        let mut tree = ChoiceTree::default();
        let mut stack = vec![search.saturate(&mut state, meter)?];
        let mut nodes = Vec::new();
        while let Some(id) = stack.pop() {
            state.load(search.registry.get(id));
            nodes.clear();
            let is_won = search.prospects[id as usize] == Prospect::Solvable;
            let choices =
                if is_won { Vec::new() } else { search.choices(&state, Some(&mut nodes), meter)? };
            let is_stuck = !is_won && choices.is_empty();
            if visit(Saturated { state: &state, nodes: &nodes, is_stuck, id, tree: &tree }).is_break() {
                break;
            }
            for &choice in &choices {
                let known = search.registry.len();
                if search.choose(&mut state, id, choice, meter)? as usize == known {
                    meter.push(&mut stack, known as u32)?;
                    tree.add(id, choice, meter)?;
                }
            }
            meter.free(choices);
        }
        Ok(())
    }

    /// Plays a choice in a saturated play. False if no walker can make it.
    pub fn play_choice(
        &mut self,
        play: &mut dyn Play<'a>,
        choice: Choice,
        meter: &mut Meter,
    ) -> Metered<bool> {
        let task = self.task;
        let plentiful = self.prices.plentiful_kinds(play.state(), meter)?;
        for walker in 0..task.starts.len() {
            self.find_region(play.state(), play.state().place(walker), plentiful, meter)?;
            if self.region.contains(choice.place) {
                let stays = |state: &State, way: Transition| {
                    self.region.contains(way.to) && is_within_region(task, state, plentiful, way)
                };
                let is_last =
                    |state: &State, way| choice.is_made_by(way) && state.passage(way) != Passage::Shut;
                return play.go(walker, &stays, &is_last, meter);
            }
        }
        Ok(false)
    }

    /// Plays what [`saturate`](Self::saturate) does, the nearest effect first, and leaves by any exit in reach.
    pub fn play_saturation(&mut self, play: &mut dyn Play<'a>, meter: &mut Meter) -> Metered<()> {
        let mut walker = 0;
        let mut idle = 0;
        while idle < self.task.starts.len() && !play.state().meets_goal() {
            if self.play_effects(play, walker, meter)? {
                idle = 0;
            } else {
                walker = (walker + 1) % self.task.starts.len();
                idle += 1;
            }
        }
        Ok(())
    }

    /// Takes some effects in a walker's region, and tells whether there were any.
    fn play_effects(&mut self, play: &mut dyn Play<'a>, walker: usize, meter: &mut Meter) -> Metered<bool> {
        let task = self.task;
        let work_before = meter.work;
        let plentiful = self.prices.plentiful_kinds(play.state(), meter)?;
        let has_exit = self.find_region(play.state(), play.state().place(walker), plentiful, meter)?;
        let may_take = |state: &State, way: Transition| {
            (has_exit || self.region.contains(way.to)) && is_within_region(task, state, plentiful, way)
        };
        let is_wanted = |state: &State, node| match has_exit {
            true => state.can_leave_by(node),
            false => state.has_effect(node) && !state.has_volatile_effect(node),
        };
        let is_last = |state: &State, way: Transition| is_wanted(state, way.to) && may_take(state, way);
        if !has_exit && !self.region.nodes().any(|node| is_wanted(play.state(), node)) {
            return Ok(false);
        }
        // These effects only let the region grow, so it is found again only after as much work as that took.
        let until = meter.work + (meter.work - work_before);
        let has_moved = play.go(walker, &may_take, &is_last, meter)?;
        while meter.work < until
            && !play.state().meets_goal()
            && play.go(walker, &may_take, &is_last, meter)?
        {}
        Ok(has_moved)
    }

    /// Each walker's ways out of its region, on the account. The regions are appended to `nodes`.
    fn choices(
        &mut self,
        state: &State,
        mut nodes: Option<&mut Vec<u32>>,
        meter: &mut Meter,
    ) -> Metered<Vec<Choice>> {
        let mut choices = Vec::new();
        let plentiful = self.prices.plentiful_kinds(state, meter)?;
        let mut last_place = None;
        for place in state.places().filter(|&place| last_place.replace(place) != Some(place)) {
            self.find_region(state, place, plentiful, meter)?;
            if let Some(nodes) = &mut nodes {
                meter.grow(nodes, self.region.nodes().len())?;
                nodes.extend(self.region.nodes());
            }
            for way in self.region.ways_out(|way| is_within_region(self.task, state, plentiful, way)) {
                if state.passage(way) != Passage::Shut {
                    meter.push(&mut choices, Choice::of(place, way))?;
                }
            }
        }
        choices.sort_unstable();
        choices.dedup();
        Ok(choices)
    }

    /// Leaves in `state` what follows a choice, and returns its number.
    fn choose(&mut self, state: &mut State, parent: u32, choice: Choice, meter: &mut Meter) -> Metered<u32> {
        state.load(self.registry.get(parent));
        state.apply(choice.walker(state), choice.transition());
        self.saturate(state, meter)
    }

    /// Takes all stable effects in the regions, and returns the number of the saturated state.
    fn saturate(&mut self, state: &mut State, meter: &mut Meter) -> Metered<u32> {
        let walkers = self.task.starts.len();
        let mut is_won = false;
        let mut walker = 0;
        let mut idle = 0;
        while idle < walkers && !is_won {
            let place = state.place(walker);
            let plentiful = self.prices.plentiful_kinds(state, meter)?;
            is_won = self.find_region(state, place, plentiful, meter)?;
            idle += 1;
            for node in self.region.nodes() {
                if state.has_effect(node) && !state.has_volatile_effect(node) {
                    state.arrive(walker, node);
                    idle = 0;
                }
            }
            state.set_place(walker, self.region.representative());
            walker = (walker + 1) % walkers;
        }
        state.sort_all_places();
        meter.tick(20 + state.words().len())?;
        let (id, is_new) = self.registry.insert(state.words(), meter)?;
        if is_new {
            let prospect = if is_won || state.meets_goal() { Prospect::Solvable } else { Prospect::Unknown };
            meter.push(&mut self.prospects, prospect)?;
        }
        Ok(id)
    }

    /// Sets `region`, and tells whether a walker can leave by an exit without making a choice.
    fn find_region(
        &mut self,
        state: &State,
        place: u32,
        plentiful: KindSet,
        meter: &mut Meter,
    ) -> Metered<bool> {
        let may_take = |way| is_within_region(self.task, state, plentiful, way);
        self.region.reach(place, may_take, meter)?;
        let has_exit = self.region.nodes().any(|node| state.can_leave_by(node));
        self.region.keep_round_trips(place, may_take, meter)?;
        Ok(has_exit)
    }
}

#[inline]
fn is_within_region(task: &Task, state: &State, plentiful: KindSet, transition: Transition) -> bool {
    if task.is_volatile(transition) && (task.starts.len() > 1 || state.has_volatile_effect(transition.to)) {
        return false;
    }
    if plentiful.is_empty() {
        return state.is_free(transition);
    }
    match state.passage(transition) {
        Passage::Free => true,
        Passage::Shut => false,
        Passage::Costs => task
            .gates_on(transition)
            .all(|gate| !gate.is_volatile && gate.gate.price().all(|part| plentiful.has(part.kind))),
    }
}
