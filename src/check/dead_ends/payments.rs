//! Dead ends where only the payments decide: a depth-first search over the sets of gates that are paid for.
//!
//! Every move can be undone, so what is in reach only grows, and all of it can be taken. The flood of a set therefore goes on
//! from that of the set before it. A gate whose keys are so plentiful that none can be missed is paid for at once.

use std::ops::ControlFlow;

use crate::budget::{Meter, Metered};
use crate::maze::KindSet;
use crate::planner::{Choice, Prices};
use crate::search::StateRegistry;
use crate::task::{Passage, State, Task, Transition};

/// What can follow a set of payments.
#[derive(Clone, Copy, Default)]
pub struct Outlook {
    pub can_win: bool,
    pub can_get_stuck: bool,
}

/// What the search comes to.
pub enum Event<'s, 'a> {
    /// No payment is left, and the goal is not met.
    Stuck { state: &'s State<'a>, path: &'s [Flood<'a>] },
    /// The goal can be met before a payment, but not after it.
    FirstDeadEnd { before: &'s Flood<'a>, payment: Transition },
}

/// All that is in reach with some payments.
#[derive(Clone)]
pub struct Flood<'a> {
    pub state: State<'a>,
    pub plentiful: KindSet,
    /// A bit for each node.
    reached: Vec<u64>,
    /// The transitions from those that are not free, and the exits among them.
    blocked: Vec<Transition>,
    exits: Vec<u32>,
    /// Its number, how many of `blocked` have been tried, and what has come of that.
    id: u32,
    tried: usize,
    outlook: Outlook,
    lost_by: Vec<Transition>,
}

impl Flood<'_> {
    /// The payment that is being tried.
    pub fn choice(&self) -> Choice {
        let way = self.blocked[self.tried - 1];
        Choice::of(way.from, way)
    }

    fn copy_from(&mut self, other: &Self, meter: &mut Meter) -> Metered<()> {
        meter.tick(
            8 + (self.reached.len() + other.blocked.len() + other.exits.len() + self.state.words().len()) / 4,
        )?;
        self.state.load(other.state.words());
        self.reached.copy_from_slice(&other.reached);
        self.blocked.clear();
        self.exits.clear();
        meter.grow(&mut self.blocked, other.blocked.len())?;
        meter.grow(&mut self.exits, other.exits.len())?;
        self.blocked.extend_from_slice(&other.blocked);
        self.exits.extend_from_slice(&other.exits);
        Ok(())
    }
}

pub struct Payments<'a> {
    task: &'a Task<'a>,
    prices: Prices,
    /// The bits of a state that tell its payments.
    mask: Vec<u64>,
    sets: StateRegistry,
    /// By set; `None` while it is being searched.
    outlooks: Vec<Option<Outlook>>,
    /// The path of the search, and then some that are kept for their memory.
    floods: Vec<Flood<'a>>,
    queue: Vec<u32>,
    words: Vec<u64>,
}

impl<'a> Payments<'a> {
    pub fn new(task: &'a Task<'a>, meter: &mut Meter) -> Metered<Self> {
        let mut mask = meter.zeroed(task.layout.facts.div_ceil(64).max(1))?;
        task.gates.iter().filter_map(|gate| gate.paid).for_each(|paid| paid.set(&mut mask, true));
        Ok(Self {
            task,
            prices: Prices::of(task, meter)?,
            sets: StateRegistry::new(mask.len()),
            words: meter.zeroed(mask.len())?,
            mask,
            outlooks: Vec::new(),
            floods: Vec::new(),
            queue: Vec::new(),
        })
    }

    /// What it learns is kept for later calls, unless it is stopped.
    #[inline]
    pub fn outlook(&mut self, state: &State<'a>, meter: &mut Meter) -> Metered<Outlook> {
        Ok(self
            .search(state, meter, &mut |_, _| Ok(ControlFlow::Continue(())))?
            .expect("nothing ends the search"))
    }

    /// `None` if `visit` has ended it.
    pub fn search(
        &mut self,
        from: &State<'a>,
        meter: &mut Meter,
        visit: &mut dyn FnMut(Event<'_, 'a>, &mut Meter) -> Metered<ControlFlow<()>>,
    ) -> Metered<Option<Outlook>> {
        let id = self.number(from.words(), meter)?;
        if let Some(known) = self.outlooks[id as usize] {
            return Ok(Some(known));
        }
        self.make_room(0, meter)?;
        let first = &mut self.floods[0];
        first.state.load(from.words());
        first.reached.fill(0);
        first.blocked.clear();
        first.exits.clear();
        self.queue.clear();
        meter.grow(&mut self.queue, from.places().len())?;
        self.queue.extend(from.places());
        let mut depth = 0;
        let mut ending = self.begin(0, id, meter)?;
        loop {
            let Some(outlook) = ending.take() else {
                let flood = &mut self.floods[depth];
                let untried = flood.blocked[flood.tried..]
                    .iter()
                    .position(|&way| flood.state.passage(way) == Passage::Costs);
                if let Some(skipped) = untried {
                    flood.tried += skipped + 1;
                    depth += 1;
                    ending = self.pay(depth, meter)?;
                    continue;
                }
                let (path, rest) = self.floods.split_at(depth);
                let flood = &rest[0];
                let events = flood
                    .lost_by
                    .iter()
                    .filter(|_| flood.outlook.can_win)
                    .map(|&payment| Event::FirstDeadEnd { before: flood, payment });
                let stuck = (flood.tried == 0).then_some(Event::Stuck { state: &flood.state, path });
                for event in events.chain(stuck) {
                    if visit(event, meter)?.is_break() {
                        return Ok(None);
                    }
                }
                ending = Some(Outlook {
                    can_get_stuck: flood.outlook.can_get_stuck || flood.tried == 0,
                    ..flood.outlook
                });
                continue;
            };
            self.outlooks[self.floods[depth].id as usize] = Some(outlook);
            let Some(parent) = depth.checked_sub(1) else { return Ok(Some(outlook)) };
            depth = parent;
            let flood = &mut self.floods[depth];
            flood.outlook.can_win |= outlook.can_win;
            flood.outlook.can_get_stuck |= outlook.can_get_stuck;
            if !outlook.can_win {
                meter.push(&mut flood.lost_by, flood.blocked[flood.tried - 1])?;
            }
        }
    }

    /// Makes the payment that the flood before `depth` is trying. Like the next, it returns the outlook if that is plain.
    fn pay(&mut self, depth: usize, meter: &mut Meter) -> Metered<Option<Outlook>> {
        self.make_room(depth, meter)?;
        let [before, flood] = &mut self.floods[depth - 1..=depth] else { unreachable!("there are two") };
        let way = before.blocked[before.tried - 1];
        flood.state.load(before.state.words());
        flood.state.apply(0, way);
        self.words.iter_mut().zip(flood.state.words()).for_each(|(word, whole)| *word = *whole);
        let id = self.number_of_words(meter)?;
        self.floods[depth].id = id;
        if let Some(known) = self.outlooks[id as usize] {
            return Ok(Some(known));
        }
        let [before, flood] = &mut self.floods[depth - 1..=depth] else { unreachable!("there are two") };
        flood.copy_from(before, meter)?;
        flood.state.apply(0, way);
        self.queue.clear();
        self.begin(depth, id, meter)
    }

    fn begin(&mut self, depth: usize, id: u32, meter: &mut Meter) -> Metered<Option<Outlook>> {
        let is_won = self.spread(depth, meter)?;
        let flood = &mut self.floods[depth];
        flood.id = id;
        flood.tried = 0;
        flood.outlook = Outlook::default();
        flood.lost_by.clear();
        Ok(is_won.then_some(Outlook { can_win: true, can_get_stuck: false }))
    }

    /// Takes all that is in reach from the queue and through the gates that have opened. Tells whether that wins.
    fn spread(&mut self, depth: usize, meter: &mut Meter) -> Metered<bool> {
        let task = self.task;
        let Flood { state, plentiful, reached, blocked, exits, .. } = &mut self.floods[depth];
        loop {
            while let Some(node) = self.queue.pop() {
                if has(reached, node) {
                    continue;
                }
                reached[node as usize / 64] |= 1 << (node % 64);
                if state.has_effect(node) {
                    state.arrive(0, node);
                }
                if task.site(node).is_some_and(|site| site.exit.is_some()) {
                    meter.push(exits, node)?;
                }
                meter.tick(4 + 2 * task.transitions_from(node).len())?;
                for &way in task
                    .transitions_from(node)
                    .iter()
                    .filter(|way| way.gate.is_some() || !has(reached, way.to))
                {
                    if state.is_free(way) {
                        meter.push(&mut self.queue, way.to)?
                    } else {
                        meter.push(blocked, way)?
                    }
                }
            }
            meter.tick(3 * (blocked.len() + exits.len()))?;
            if state.meets_goal() || exits.iter().any(|&exit| state.can_leave_by(exit)) {
                return Ok(true);
            }
            *plentiful = self.prices.plentiful_kinds(state, meter)?;
            meter.grow(&mut self.queue, blocked.len())?;
            blocked.retain(|&way| {
                let is_harmless =
                    || task.gates_on(way).all(|gate| gate.gate.price().all(|part| plentiful.has(part.kind)));
                if !plentiful.is_empty() && state.passage(way) == Passage::Costs && is_harmless() {
                    state.apply(0, way);
                }
                let is_free = state.is_free(way);
                self.queue.extend(is_free.then_some(way.to));
                !is_free
            });
            if self.queue.is_empty() {
                return Ok(false);
            }
        }
    }

    fn make_room(&mut self, depth: usize, meter: &mut Meter) -> Metered<()> {
        if depth == self.floods.len() {
            let state = State::initial(self.task);
            meter.reserve(size_of_val(state.words()))?;
            let flood = Flood {
                state,
                plentiful: KindSet::NONE,
                reached: meter.zeroed(self.task.node_count().div_ceil(64))?,
                blocked: Vec::new(),
                exits: Vec::new(),
                id: 0,
                tried: 0,
                outlook: Outlook::default(),
                lost_by: Vec::new(),
            };
            meter.push(&mut self.floods, flood)?;
        }
        Ok(())
    }

    #[inline]
    fn number(&mut self, state: &[u64], meter: &mut Meter) -> Metered<u32> {
        self.words.iter_mut().zip(state).for_each(|(word, whole)| *word = *whole);
        self.number_of_words(meter)
    }

    /// The number of the payments of the state that begins with `words`.
    #[inline]
    fn number_of_words(&mut self, meter: &mut Meter) -> Metered<u32> {
        meter.tick(16 + self.words.len())?;
        self.words.iter_mut().zip(&self.mask).for_each(|(word, mask)| *word &= mask);
        let (id, is_new) = self.sets.insert(&self.words, meter)?;
        if is_new {
            meter.push(&mut self.outlooks, None)?;
        }
        Ok(id)
    }
}

#[inline]
fn has(nodes: &[u64], node: u32) -> bool {
    nodes[node as usize / 64] >> (node % 64) & 1 == 1
}
