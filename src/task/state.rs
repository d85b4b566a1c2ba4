//! A moment of play in a [`Task`], and how a move changes it.

use super::graph::{GateId, Site, Task, TaskGate, Transition};
use super::layout::Fact;
use super::rules::{Holdings, Passage};
use crate::maze::{Goal, Item, Kind, KindSet};

#[derive(Clone)]
pub struct State<'a> {
    task: &'a Task<'a>,
    words: Vec<u64>,
}

impl Holdings for State<'_> {
    #[inline]
    fn keys(&self, kind: Kind) -> u32 {
        self.task.layout.keys[kind.index()].get(&self.words) as u32
    }

    #[inline]
    fn switched_on(&self) -> KindSet {
        self.task.layout.switched_on.get(&self.words)
    }

    #[inline]
    fn has_any_on(&self, kinds: &KindSet) -> bool {
        self.task.layout.switched_on.intersects(&self.words, kinds)
    }
}

impl<'a> State<'a> {
    /// What lies under a start counts as stepped on.
    pub fn initial(task: &'a Task<'a>) -> Self {
        let mut state = Self { task, words: vec![0; task.layout.words] };
        for kind in task.kinds.wanted.iter() {
            state.set_keys(kind, task.held[kind.index()]);
        }
        for (walker, &node) in task.starts.iter().enumerate() {
            state.arrive(walker, node);
        }
        state.sort_all_places();
        state
    }

    #[inline]
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    #[inline]
    pub fn load(&mut self, words: &[u64]) {
        self.words.copy_from_slice(words);
    }

    #[inline]
    pub fn place(&self, walker: usize) -> u32 {
        self.task.layout.places[walker].get(&self.words) as u32
    }

    #[inline]
    pub fn places(&self) -> impl ExactSizeIterator<Item = u32> + Clone {
        (0..self.task.starts.len()).map(|walker| self.place(walker))
    }

    #[inline]
    pub fn set_place(&mut self, walker: usize, node: u32) {
        self.task.layout.places[walker].set(&mut self.words, node.into());
    }

    pub fn switch_off(&mut self, kinds: KindSet) {
        let rest = self.switched_on() & !kinds;
        self.task.layout.switched_on.set(&mut self.words, rest);
    }

    /// Walkers are alike, so a state is stored with their places in order.
    pub fn sort_all_places(&mut self) {
        if !self.places().is_sorted() {
            let mut places: Vec<u32> = self.places().collect();
            places.sort_unstable();
            places.into_iter().enumerate().for_each(|(walker, place)| self.set_place(walker, place));
        }
    }

    /// The same after one walker has moved, by insertion.
    #[inline]
    pub fn sort_places(&mut self) {
        for mut walker in 1..self.task.starts.len() {
            let place = self.place(walker);
            while walker > 0 && self.place(walker - 1) > place {
                self.set_place(walker, self.place(walker - 1));
                walker -= 1;
            }
            self.set_place(walker, place);
        }
    }

    #[inline]
    pub fn has(&self, fact: Fact) -> bool {
        fact.is_in(&self.words)
    }

    /// Changes no count, so another fact that counts the same must change the other way.
    pub fn set_fact(&mut self, fact: Fact, holds: bool) {
        fact.set(&mut self.words, holds);
    }

    #[inline]
    pub fn is_paid(&self, gate: &TaskGate) -> bool {
        gate.paid.is_some_and(|fact| self.has(fact))
    }

    /// The kinds of which a key has been picked up, if the goal is to collect.
    pub fn picked(&self) -> KindSet {
        self.task.layout.picked.get(&self.words)
    }

    pub fn treasures(&self) -> usize {
        self.task.layout.treasures.get(&self.words) as usize
    }

    #[inline]
    pub fn meets_goal(&self) -> bool {
        match self.task.goal {
            Goal::Escape => self.places().any(|node| self.can_leave_by(node)),
            Goal::Collect => self.picked() == self.task.kinds_to_collect,
            Goal::Loot => self.treasures() == self.task.treasures,
        }
    }

    /// Whether a node is an exit whose lock is met.
    #[inline]
    pub fn can_leave_by(&self, node: u32) -> bool {
        self.task.site(node).and_then(|site| site.exit).is_some_and(|lock| self.meets(lock))
    }

    #[inline(always)]
    pub fn gate_passage(&self, gate: Option<GateId>) -> Passage {
        let Some(gate) = gate else { return Passage::Free };
        let gate = &self.task.gates[gate as usize];
        gate.gate.passage(self, self.is_paid(gate))
    }

    #[inline]
    pub fn passage(&self, transition: Transition) -> Passage {
        let of_site = self.task.site(transition.to).and_then(|site| site.gate);
        match self.gate_passage(transition.gate) {
            Passage::Free => self.gate_passage(of_site),
            Passage::Costs if of_site.is_some() => {
                let mut paid = self.clone();
                paid.pay(transition.gate);
                if paid.gate_passage(of_site) == Passage::Shut { Passage::Shut } else { Passage::Costs }
            }
            passage => passage,
        }
    }

    pub fn has_pickup_at(&self, site: u32) -> bool {
        self.task.sites[site as usize].pickups.iter().any(|pickup| !self.has(pickup.fact))
    }

    /// Whether the [`passage`](Self::passage) is free, which is quicker to tell.
    #[inline(always)]
    pub fn is_free(&self, transition: Transition) -> bool {
        self.is_gate_free(transition.gate)
            && self.is_gate_free(self.task.site(transition.to).and_then(|site| site.gate))
    }

    #[inline(always)]
    fn is_gate_free(&self, gate: Option<GateId>) -> bool {
        match gate.and_then(|gate| self.task.gates[gate as usize].paid) {
            // With no switch on, nothing spares its price and nothing shuts it.
            Some(paid) if !self.has_any_on(&KindSet::ALL) => self.has(paid),
            _ => self.gate_passage(gate) == Passage::Free,
        }
    }

    /// Whether arriving on a node would pick something up or move a switch.
    #[inline]
    pub fn has_effect(&self, node: u32) -> bool {
        self.task.site(node).is_some_and(|site| {
            site.pickups.iter().any(|pickup| !self.has(pickup.fact)) || !self.switched_by(site).is_empty()
        })
    }

    /// Whether arriving on a node would do something that may hurt.
    #[inline]
    pub fn has_volatile_effect(&self, node: u32) -> bool {
        let kinds = &self.task.kinds;
        self.task.site(node).filter(|site| site.is_volatile).is_some_and(|site| {
            site.pickups.iter().any(|pickup| !self.has(pickup.fact) && kinds.is_volatile_item(pickup.item))
                || self.switched_by(site).intersects(kinds.volatile_switches)
        })
    }

    /// The kinds that arriving on a site would set the other way.
    #[inline]
    fn switched_by(&self, site: &Site) -> KindSet {
        let Some(switching) = &site.switching else { return KindSet::NONE };
        let on = self.switched_on();
        switching.apply(on) ^ on
    }

    /// Moves a walker along a transition that is not shut, with all that follows.
    #[inline]
    pub fn apply(&mut self, walker: usize, transition: Transition) {
        self.pay(transition.gate);
        self.pay(self.task.site(transition.to).and_then(|site| site.gate));
        self.arrive(walker, transition.to);
    }

    #[inline]
    fn pay(&mut self, gate: Option<GateId>) {
        let Some(gate) = gate.map(|gate| &self.task.gates[gate as usize]) else { return };
        let Some(paid) = gate.paid.filter(|&paid| !self.has(paid)) else { return };
        for part in gate.gate.price() {
            if !self.meets_by_switches(part) {
                self.set_keys(part.kind, self.keys(part.kind) - part.needs);
                paid.set(&mut self.words, true);
            }
        }
    }

    /// Puts a walker on a node, whatever its gate says. All that its keys drop is lost before any is taken.
    #[inline]
    pub fn arrive(&mut self, walker: usize, node: u32) {
        self.set_place(walker, node);
        let Some(site) = self.task.site(node) else { return };
        let layout = &self.task.layout;
        if site.is_volatile {
            let fresh = site.pickups.iter().filter(|pickup| !self.has(pickup.fact));
            let drops: KindSet = fresh.map(|pickup| pickup.item.drops()).collect();
            for kind in (drops & self.task.kinds.dropped).iter() {
                self.set_keys(kind, 0);
            }
        }
        for pickup in &site.pickups {
            if self.has(pickup.fact) {
                continue;
            }
            pickup.fact.set(&mut self.words, true);
            match pickup.item {
                Item::Key { kind, .. } => {
                    self.set_keys(kind, self.keys(kind) + 1);
                    layout.picked.insert(&mut self.words, kind);
                }
                Item::Treasure => {
                    let treasures = self.treasures() as u64 + 1;
                    layout.treasures.set(&mut self.words, treasures);
                }
            }
        }
        if let Some(switching) = &site.switching {
            let switched_on = switching.apply(self.switched_on());
            layout.switched_on.set(&mut self.words, switched_on);
        }
    }

    #[inline]
    fn set_keys(&mut self, kind: Kind, count: u32) {
        self.task.layout.keys[kind.index()].set(&mut self.words, count.into());
    }
}
