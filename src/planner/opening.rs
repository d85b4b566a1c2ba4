//! The *opening*: the first payments of a play, as long as there is only one gate to choose.
//!
//! To take all that is in reach never hurts, and then every play that goes on pays for that gate. One flood, which goes
//! on after each payment, finds them all. So a chain of keys and doors takes linear time, and no state is stored for it.

use crate::budget::{Meter, Metered};
use crate::search::BreadthFirst;
use crate::task::{Features, Passage, Play, State, Task, Transition, features};

/// One walker, who can always go back, and to whom no gate shuts again.
const ACCEPTS: Features = features! { CountedKeys, CompoundLocks, SharedCells, Edges, Switches, SpentKeys };

pub struct Opening<'a> {
    /// After the last payment.
    pub state: State<'a>,
    /// Each pays, or goes to a site that has an effect.
    steps: Vec<Transition>,
}

impl<'a> Opening<'a> {
    pub fn of(task: &'a Task<'a>, meter: &mut Meter) -> Metered<Self> {
        let applies = task.kinds.spent != 0 && task.features.are_within(ACCEPTS);
        let steps = if applies { forced_steps(task, meter)? } else { Vec::new() };
        let mut state = State::initial(task);
        steps.iter().for_each(|&step| state.apply(0, step));
        Ok(Self { state, steps })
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
}

fn forced_steps(task: &Task, meter: &mut Meter) -> Metered<Vec<Transition>> {
    let mut state = State::initial(task);
    let mut search = BreadthFirst::new(task.node_count(), meter)?.without_history();
    let mut blocked = Vec::new();
    let mut steps = Vec::new();
    let mut forced = 0;
    search.reach(task.starts[0], (), meter)?;
    'play: loop {
        while let Some((node, ())) = search.pop() {
            if state.has_effect(node) {
                state.arrive(0, node);
                meter.push(&mut steps, Transition { from: node, to: node, gate: None })?;
            }
            if state.can_leave_by(node) || state.meets_goal() {
                break 'play;
            }
            for &transition in task.transitions_from(node) {
                meter.tick(2)?;
                match state.is_free(transition) {
                    true => search.reach(transition.to, (), meter)?,
                    false => meter.push(&mut blocked, transition)?,
                }
            }
        }
        meter.tick(2 * blocked.len())?;
        let count = blocked.len();
        for opened in blocked.extract_if(.., |&mut transition| state.is_free(transition)) {
            search.reach(opened.to, (), meter)?;
        }
        if blocked.len() < count {
            continue;
        }
        let mut payments = blocked.iter().filter(|&&transition| state.passage(transition) == Passage::Costs);
        let Some(&payment) = payments.next() else { break };
        if state.meets_goal() || !payments.all(|&other| task.gate_ids_on(other).eq(task.gate_ids_on(payment)))
        {
            break;
        }
        state.apply(0, payment);
        meter.push(&mut steps, payment)?;
        forced = steps.len();
    }
    search.free(meter);
    meter.free(blocked);
    steps.truncate(forced);
    Ok(steps)
}
