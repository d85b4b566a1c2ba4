//! The *opening*: the first payments of a play, as long as there is only one gate to choose.
//!
//! To take all that is in reach never hurts, and then every play that goes on pays for that gate. One flood, which goes
//! on after each payment, finds them all. So a chain of keys and doors takes linear time, and no state is stored for it.
//!
//! If such a gate is the only way on, and takes the last of all the keys before it, then whoever passes it has left
//! nothing behind. It begins a new *section*, and no cheapest plan goes back to an earlier one.

use crate::budget::{Meter, Metered};
use crate::maze::Kind;
use crate::search::BreadthFirst;
use crate::task::{Distances, Features, Holdings, Passage, Play, State, Task, Transition, features};

/// One walker, who can always go back, and to whom no gate shuts again.
const ACCEPTS: Features = features! {
    CountedKeys, CompoundLocks, SharedCells, Edges, Switches, SwitchSets, ManyKinds, Stairs, SpentKeys,
};

pub struct Opening<'a> {
    /// After the last payment.
    pub state: State<'a>,
    /// Each pays, or goes to a site that has an effect.
    steps: Vec<Transition>,
    /// By node; empty if there is one section.
    sections: Vec<u32>,
}

impl<'a> Opening<'a> {
    pub fn of(task: &'a Task<'a>, meter: &mut Meter) -> Metered<Self> {
        let mut opening = Self { state: State::initial(task), steps: Vec::new(), sections: Vec::new() };
        if !task.kinds.spent.is_empty() && task.features.are_within(ACCEPTS) {
            (opening.steps, opening.sections) = OpeningFlood::new(task, meter)?.run(meter)?;
            opening.steps.iter().for_each(|&step| opening.state.apply(0, step));
        }
        Ok(opening)
    }

    /// Before each payment, the nearest effect is taken first.
    pub fn play(&self, play: &mut dyn Play<'a>, meter: &mut Meter) -> Metered<()> {
        let is_free = |state: &State, transition| state.is_free(transition);
        let has_effect =
            |state: &State, transition| state.is_free(transition) && state.has_effect(transition.to);
        for &step in &self.steps {
            if play.state().passage(step) == Passage::Costs {
                play.go(
                    0,
                    &is_free,
                    &|_, transition| (transition.to, transition.gate) == (step.to, step.gate),
                    meter,
                )?;
            }
            while play.state().has_effect(step.to) && play.go(0, &is_free, &has_effect, meter)? {}
        }
        Ok(())
    }

    /// Drops the hops into an earlier section.
    pub fn drop_ways_back(&self, distances: &mut Distances) {
        if !self.sections.is_empty() {
            distances.retain(|hop| self.sections[hop.to as usize] >= self.sections[hop.from as usize]);
        }
    }
}

struct OpeningFlood<'a> {
    task: &'a Task<'a>,
    state: State<'a>,
    search: BreadthFirst,
    /// The transitions from what has been reached that are not free.
    blocked: Vec<Transition>,
    steps: Vec<Transition>,
    /// By node. What has not been reached counts as the last.
    sections: Vec<u32>,
    section: u32,
    /// Whether every effect so far was to take keys of spent kinds.
    has_only_spent_keys: bool,
}

impl<'a> OpeningFlood<'a> {
    fn new(task: &'a Task<'a>, meter: &mut Meter) -> Metered<Self> {
        let mut search = BreadthFirst::new(task.node_count(), meter)?.without_history();
        search.reach(task.starts[0], (), meter)?;
        Ok(Self {
            task,
            state: State::initial(task),
            search,
            blocked: Vec::new(),
            steps: Vec::new(),
            sections: meter.filled(u32::MAX, task.node_count())?,
            section: 0,
            has_only_spent_keys: true,
        })
    }

    /// Returns the steps and the sections.
    fn run(mut self, meter: &mut Meter) -> Metered<(Vec<Transition>, Vec<u32>)> {
        let mut forced = 0;
        let mut owed: u64 =
            self.task.gates.iter().flat_map(|gate| gate.gate.price()).map(|part| u64::from(part.needs)).sum();
        while self.spread(meter)? {
            let keys_before = self.spent_keys();
            // With keys enough for all gates, it would only make a first route longer to fetch every one.
            let Some(payment) = self.only_payment().filter(|_| keys_before < owed) else { break };
            self.state.apply(0, payment);
            meter.push(&mut self.steps, payment)?;
            forced = self.steps.len();
            owed -= keys_before.saturating_sub(self.spent_keys());
            self.note_effects_of(payment.to);
            let is_only_way = self.blocked.iter().all(|way| way.to == payment.to && way.gate.is_none());
            self.section += u32::from(is_only_way && self.has_only_spent_keys && self.spent_keys() == 0);
        }
        // The rest is one section, whether it was reached or not.
        self.sections.iter_mut().for_each(|section| *section = self.section.min(*section));
        self.steps.truncate(forced);
        self.search.free(meter);
        meter.free(self.blocked);
        Ok((self.steps, if self.section == 0 { Vec::new() } else { self.sections }))
    }

    /// Takes all that is in reach without paying. False if that meets the goal.
    fn spread(&mut self, meter: &mut Meter) -> Metered<bool> {
        loop {
            meter.tick(2 * self.blocked.len())?;
            for opened in self.blocked.extract_if(.., |&mut way| self.state.is_free(way)) {
                self.search.reach(opened.to, (), meter)?;
            }
            let mut has_grown = false;
            while let Some((node, ())) = self.search.pop() {
                has_grown = true;
                self.visit(node, meter)?;
                if self.state.can_leave_by(node) || self.state.meets_goal() {
                    return Ok(false);
                }
            }
            if !has_grown {
                return Ok(!self.state.meets_goal());
            }
        }
    }

    fn visit(&mut self, node: u32, meter: &mut Meter) -> Metered<()> {
        self.sections[node as usize] = self.section;
        if self.state.has_effect(node) {
            self.state.arrive(0, node);
            self.note_effects_of(node);
            meter.push(&mut self.steps, Transition { from: node, to: node, gate: None })?;
        }
        for &way in self.task.transitions_from(node) {
            meter.tick(2)?;
            match self.state.is_free(way) {
                true => self.search.reach(way.to, (), meter)?,
                false => meter.push(&mut self.blocked, way)?,
            }
        }
        Ok(())
    }

    fn note_effects_of(&mut self, node: u32) {
        let Some(site) = self.task.site(node) else { return };
        let is_spent = |kind: Option<Kind>| kind.is_some_and(|kind| self.task.kinds.spent.has(kind));
        self.has_only_spent_keys &=
            site.switching.is_none() && site.pickups.iter().all(|pickup| is_spent(pickup.item.kind()));
    }

    /// The way to pay, if all such ways pass the same gates.
    fn only_payment(&self) -> Option<Transition> {
        let mut payments = self.blocked.iter().filter(|&&way| self.state.passage(way) == Passage::Costs);
        let &first = payments.next()?;
        payments.all(|&other| self.task.gate_ids_on(other).eq(self.task.gate_ids_on(first))).then_some(first)
    }

    /// How many keys of spent kinds are in hand.
    fn spent_keys(&self) -> u64 {
        self.task.kinds.spent.iter().map(|kind| u64::from(self.state.keys(kind))).sum()
    }
}
