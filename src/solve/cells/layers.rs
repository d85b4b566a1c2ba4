//! The *layers* of the search over cells, and where each has been. A layer is a state without the walker's place.
//!
//! Where more never hurts, a cell is not new to a layer if one that includes it has been there.

use super::classes::{Class, Classes, FLOOR};
use crate::budget::{Meter, Metered};
use crate::maze::{Goal, Lock};
use crate::search::StateRegistry;
use crate::task::{Features, Holdings, Passage, State, features};
use crate::translate::{Step, Translation};

/// For the pruning by inclusion. To have paid for more can hurt, so it also needs that no key is spent.
const INCLUSION_ACCEPTS: Features = features! {
    CountedKeys, CompoundLocks, LockedExits, SharedCells, Edges, Switches, SwitchSets, ManyKinds, OneWayCells,
    Stairs, Teleporters, LockedTeleporters,
};

/// Layers that share a word of marks for each cell.
pub const BLOCK: usize = 64;
const UNKNOWN: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub struct Layer {
    /// The classes of cells that can be stepped on without asking the rules, and of those the keys that it lacks.
    pub open: u64,
    pub lacking: u64,
    /// In its block, itself and the layers that include it.
    pub at_least: u64,
    pub has_collected_all: bool,
}

/// Numbered as they come, from that of the start.
pub struct Layers<'a> {
    translation: &'a Translation<'a>,
    classes: Vec<Class>,
    registry: StateRegistry,
    pub all: Vec<Layer>,
    /// By layer, then by class of key: the layer after taking one.
    after_key: Vec<u32>,
    /// By block, then by cell, the layers that have been there.
    pub marks: Vec<Vec<u64>>,
    state: State<'a>,
}

impl<'a> Layers<'a> {
    pub fn new(translation: &'a Translation<'a>, classes: &Classes, meter: &mut Meter) -> Metered<Self> {
        let registry = StateRegistry::new(translation.task.layout.words);
        let state = State::initial(&translation.task);
        let mut layers = Self {
            translation,
            classes: classes.all.clone(),
            registry,
            all: Vec::new(),
            after_key: Vec::new(),
            marks: Vec::new(),
            state,
        };
        layers.of_state(meter).map(|_| layers)
    }

    /// The layer after the key on a cell, which is of some class.
    #[inline]
    pub fn after_key(&mut self, layer: u32, cell: u32, class: u8, meter: &mut Meter) -> Metered<u32> {
        let slot = layer as usize * self.classes.len() + usize::from(class);
        if self.after_key[slot] == UNKNOWN {
            meter.tick(16)?;
            self.state.load(self.registry.get(layer));
            self.state.arrive(0, self.translation.node_at[cell as usize]);
            self.after_key[slot] = self.of_state(meter)?;
        }
        Ok(self.after_key[slot])
    }

    /// The layer after a step, and whether it meets the goal. `None` if it is shut.
    pub fn after_step(&mut self, layer: u32, step: Step, meter: &mut Meter) -> Metered<Option<(u32, bool)>> {
        meter.tick(self.state.words().len() / 4)?;
        let transition = self.translation.transition(self.translation.node_at[step.from], step);
        self.state.load(self.registry.get(layer));
        let passage = self.state.passage(transition);
        if passage == Passage::Shut {
            return Ok(None);
        }
        let changes = passage == Passage::Costs || self.state.has_effect(transition.to);
        if changes {
            meter.tick(12)?;
            self.state.apply(0, transition);
        }
        self.state.set_place(0, transition.to);
        let is_goal = self.state.meets_goal();
        Ok(Some((if changes { self.of_state(meter)? } else { layer }, is_goal)))
    }

    /// The number of the layer of `state`, which loses its place.
    fn of_state(&mut self, meter: &mut Meter) -> Metered<u32> {
        self.state.set_place(0, 0);
        let (id, is_new) = self.registry.insert(self.state.words(), meter)?;
        if !is_new {
            return Ok(id);
        }
        let index = id as usize;
        let task = &self.translation.task;
        let cells = self.translation.node_at.len();
        if index.is_multiple_of(BLOCK) {
            meter.tick(cells / 2)?;
            self.marks.push(meter.zeroed(cells)?);
        }
        let has_collected_all = task.goal == Goal::Collect && self.state.meets_goal();
        let mut layer =
            Layer { open: 1 << FLOOR, lacking: 0, at_least: 1 << (index % BLOCK), has_collected_all };
        for (number, class) in self.classes.iter().enumerate() {
            let (is_open, is_lacking) = match *class {
                Class::Door(kind) => (self.state.meets(Lock::one_key(kind)), false),
                Class::Key(fact) => (true, !self.state.has(fact)),
                Class::Fixed => (false, false),
            };
            layer.open |= u64::from(is_open) << number;
            layer.lacking |= u64::from(is_lacking) << number;
        }
        if task.features.are_within(INCLUSION_ACCEPTS) && task.kinds.spent.is_empty() {
            meter.tick(index % BLOCK * task.layout.words)?;
            for earlier in index - index % BLOCK..index {
                let new = self.state.words();
                let other = self.registry.get(earlier as u32);
                layer.at_least |= u64::from(task.layout.includes(other, new)) << (earlier % BLOCK);
                self.all[earlier].at_least |= u64::from(task.layout.includes(new, other)) << (index % BLOCK);
            }
        }
        meter.grow(&mut self.after_key, self.classes.len())?;
        self.after_key.resize((index + 1) * self.classes.len(), UNKNOWN);
        meter.push(&mut self.all, layer).map(|()| id)
    }

    /// Tells whether the cell was new to the layer.
    #[inline]
    pub fn mark(&mut self, layer: u32, cell: u32) -> bool {
        let marks = &mut self.marks[layer as usize / BLOCK][cell as usize];
        let is_new = *marks & self.all[layer as usize].at_least == 0;
        *marks |= 1 << (layer as usize % BLOCK);
        is_new
    }

    pub fn clear_marks(&mut self, meter: &mut Meter) -> Metered<()> {
        for marks in &mut self.marks {
            meter.tick(marks.len() / 8)?;
            marks.fill(0);
        }
        Ok(())
    }
}
