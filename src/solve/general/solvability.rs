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
use super::region::Region;
use crate::budget::{Meter, Metered};
use crate::maze::{Kind, kinds_in};
use crate::search::StateRegistry;
use crate::task::{Holdings, Passage, State, Task, Transition};
use crate::translate::Playthrough;

/// Whether the goal can be met. For loot, that is whether every treasure can be taken.
pub fn is_solvable(task: &Task, meter: &mut Meter) -> Metered<bool> {
    Ok(winning_choices(task, meter)?.is_some())
}

/// The choices of some play that meets the goal.
pub fn winning_choices(task: &Task, meter: &mut Meter) -> Metered<Option<Vec<Choice>>> {
    meter.scoped(|meter| Solvability::new(task).search(&State::initial(task), meter))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Unknown,
    /// At this height of Tarjan's stack.
    Open(u32),
    Solvable,
    DeadEnd,
}

/// A state on the path of the depth-first search.
struct Frame {
    id: u32,
    choices: Vec<Choice>,
    /// The choice that is being tried.
    chosen: Choice,
    height: u32,
    /// The lowest state on the stack that it is known to lead to.
    lowest: u32,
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
    statuses: Vec<Status>,
    region: Region<'a>,
    /// By spent kind, the most keys that an exit asks for.
    for_exits: [u64; Kind::COUNT],
}

impl<'a> Solvability<'a> {
    pub fn new(task: &'a Task<'a>) -> Self {
        let mut for_exits = [0; Kind::COUNT];
        for part in task.sites.iter().filter_map(|site| site.exit).flat_map(|lock| &lock.parts) {
            for_exits[part.kind.index()] = for_exits[part.kind.index()].max(part.needs.into());
        }
        for part in task.gates.iter().filter(|own| own.gate.is_exit).flat_map(|own| &own.gate.lock.parts) {
            for_exits[part.kind.index()] = for_exits[part.kind.index()].max(part.needs.into());
        }
        let registry = StateRegistry::new(task.layout.words);
        Self { task, registry, statuses: Vec::new(), region: Region::new(task), for_exits }
    }

    /// What it learns is kept for later calls, unless it is stopped.
    pub fn can_win(&mut self, from: &State<'a>, meter: &mut Meter) -> Metered<bool> {
        Ok(self.search(from, meter)?.is_some())
    }

    /// The choices up to a state that is won, or that an earlier search has found solvable.
    fn search(&mut self, from: &State<'a>, meter: &mut Meter) -> Metered<Option<Vec<Choice>>> {
        let mut state = from.clone();
        let mut path = Vec::<Frame>::new();
        let mut stack = Vec::<u32>::new();
        let mut id = self.saturate(&mut state, meter)?;
        loop {
            match self.statuses[id as usize] {
                Status::Solvable => {
                    for &open in &stack {
                        self.statuses[open as usize] = Status::Solvable;
                    }
                    return Ok(Some(path.iter().map(|frame| frame.chosen).collect()));
                }
                Status::DeadEnd => {}
                Status::Open(height) => {
                    path.last_mut().into_iter().for_each(|top| top.lowest = top.lowest.min(height))
                }
                Status::Unknown => {
                    let height = stack.len() as u32;
                    self.statuses[id as usize] = Status::Open(height);
                    stack.push(id);
                    path.push(Frame {
                        id,
                        choices: self.choices(&state, &mut Vec::new()),
                        chosen: Choice::default(),
                        height,
                        lowest: height,
                    });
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
                path.pop();
                match path.last_mut().filter(|_| lowest < height) {
                    Some(parent) => parent.lowest = parent.lowest.min(lowest),
                    None => stack
                        .drain(height as usize..)
                        .for_each(|lost| self.statuses[lost as usize] = Status::DeadEnd),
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
        let mut search = Self::new(task);
        let mut state = from.clone();
        let mut tree = ChoiceTree::default();
        let mut stack = vec![search.saturate(&mut state, meter)?];
        let mut nodes = Vec::new();
        while let Some(id) = stack.pop() {
            state.load(search.registry.get(id));
            nodes.clear();
            let is_won = search.statuses[id as usize] == Status::Solvable;
            let choices = if is_won { Vec::new() } else { search.choices(&state, &mut nodes) };
            if visit(Saturated {
                state: &state,
                nodes: &nodes,
                is_stuck: !is_won && choices.is_empty(),
                id,
                tree: &tree,
            })
            .is_break()
            {
                break;
            }
            for choice in choices {
                let known = search.registry.len();
                if search.choose(&mut state, id, choice, meter)? as usize == known {
                    meter.push(&mut stack, known as u32)?;
                    tree.add(id, choice, meter)?;
                }
            }
        }
        Ok(())
    }

    /// Plays a choice in a saturated play. False if no walker can make it.
    pub fn play_choice(
        &mut self,
        play: &mut Playthrough,
        choice: Choice,
        meter: &mut Meter,
    ) -> Metered<bool> {
        let task = self.task;
        let plentiful = self.plentiful_kinds(&play.state);
        for walker in 0..task.starts.len() {
            self.find_region(&play.state, play.state.place(walker), plentiful);
            if self.region.contains(choice.place) {
                let stays = |state: &State, own: Transition| {
                    self.region.contains(own.to) && is_within_region(task, state, plentiful, own)
                };
                let is_last =
                    |state: &State, own| choice.is_made_by(own) && state.passage(own) != Passage::Shut;
                return play.go(walker, stays, is_last, meter);
            }
        }
        Ok(false)
    }

    /// Plays what [`saturate`](Self::saturate) does, the nearest effect first, and leaves by any exit in reach.
    pub fn play_saturation(&mut self, play: &mut Playthrough, meter: &mut Meter) -> Metered<()> {
        let task = self.task;
        let mut walker = 0;
        let mut idle = 0;
        while idle < task.starts.len() && !play.state.meets_goal() {
            let plentiful = self.plentiful_kinds(&play.state);
            let has_exit = self.find_region(&play.state, play.state.place(walker), plentiful);
            meter.tick(20 + 3 * self.region.nodes.len())?;
            let may_take = |state: &State, own: Transition| {
                (has_exit || self.region.contains(own.to)) && is_within_region(task, state, plentiful, own)
            };
            let is_wanted = |state: &State, node| {
                if has_exit {
                    state.can_leave_by(node)
                } else {
                    state.has_effect(node) && !state.has_volatile_effect(node)
                }
            };
            let is_last = |state: &State, own: Transition| is_wanted(state, own.to) && may_take(state, own);
            if (has_exit || self.region.nodes.iter().any(|&node| is_wanted(&play.state, node)))
                && play.go(walker, may_take, is_last, meter)?
            {
                idle = 0;
            } else {
                walker = (walker + 1) % task.starts.len();
                idle += 1;
            }
        }
        Ok(())
    }

    /// Each walker's ways out of its region, whose nodes are appended to `nodes`.
    fn choices(&mut self, state: &State, nodes: &mut Vec<u32>) -> Vec<Choice> {
        let mut choices = Vec::new();
        let plentiful = self.plentiful_kinds(state);
        for place in state.places() {
            self.find_region(state, place, plentiful);
            nodes.extend_from_slice(&self.region.nodes);
            let ways_out = self.region.ways_out(|own| is_within_region(self.task, state, plentiful, own));
            let open = ways_out.filter(|&own| state.passage(own) != Passage::Shut);
            choices.extend(open.map(|own| Choice::of(place, own)));
        }
        choices.sort_unstable();
        choices.dedup();
        choices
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
            is_won = self.find_region(state, place, self.plentiful_kinds(state));
            meter.tick(20 + 3 * self.region.nodes.len())?;
            idle += 1;
            for &node in &self.region.nodes {
                if state.has_effect(node) && !state.has_volatile_effect(node) {
                    state.arrive(walker, node);
                    idle = 0;
                }
            }
            state.set_place(walker, self.region.representative());
            walker = (walker + 1) % walkers;
        }
        state.sort_places();
        let (id, is_new) = self.registry.insert(state.words(), meter)?;
        if is_new {
            let status = if is_won || state.meets_goal() { Status::Solvable } else { Status::Unknown };
            meter.push(&mut self.statuses, status)?;
        }
        Ok(id)
    }

    /// Sets `region`, and tells whether a walker can leave by an exit without making a choice.
    fn find_region(&mut self, state: &State, place: u32, plentiful: u64) -> bool {
        let may_take = |own| is_within_region(self.task, state, plentiful, own);
        self.region.reach(place, may_take);
        let has_exit = self.region.nodes.iter().any(|&node| state.can_leave_by(node));
        self.region.keep_round_trips(place, may_take);
        has_exit
    }

    /// The spent kinds of which there are keys at hand for every gate that is not paid, and then for any exit.
    fn plentiful_kinds(&self, state: &State) -> u64 {
        if self.task.kinds.spent == 0 {
            return 0;
        }
        let mut owed = self.for_exits;
        for gate in self.task.gates.iter().filter(|gate| gate.paid.is_some_and(|paid| !state.has(paid))) {
            for part in gate.gate.price(0) {
                owed[part.kind.index()] += u64::from(part.needs);
            }
        }
        let is_plentiful = |kind: &Kind| u64::from(state.keys(*kind)) >= owed[kind.index()];
        kinds_in(self.task.kinds.spent).filter(is_plentiful).fold(0, |kinds, kind| kinds | kind.bit())
    }
}

#[inline]
fn is_within_region(task: &Task, state: &State, plentiful: u64, transition: Transition) -> bool {
    if task.is_volatile(transition) && (task.starts.len() > 1 || state.has_volatile_effect(transition.to)) {
        return false;
    }
    if plentiful == 0 {
        return state.is_free(transition);
    }
    match state.passage(transition) {
        Passage::Free => true,
        Passage::Shut => false,
        Passage::Costs => task
            .gates_on(transition)
            .all(|own| !own.is_volatile && own.gate.price(0).all(|part| plentiful & part.kind.bit() != 0)),
    }
}
