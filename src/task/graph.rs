//! A task: a directed graph of *sites*, where something may happen, and *zones*, where nothing does.
//!
//! A walker has the run of a zone. Every move that cannot be taken back at once ends on a site, or is the only
//! move from one; whoever builds a task must see to that.

use rustc_hash::FxHashMap;

use super::adjacency::Adjacency;
use super::features::Features;
use super::kind_use::KindUse;
use super::layout::{Fact, Ranges, StateLayout};
use super::rules::{Gate, Switching};
use crate::budget::{Meter, Metered};
use crate::maze::{Goal, Item, Kind, KindSet, Lock};

pub type GateId = u32;

/// The most kinds of switch that may be made part of a node.
pub const MOST_FOLLOWED_KINDS: usize = 8;

pub struct TaskGate<'a> {
    pub gate: Gate<'a>,
    /// `None` if it never uses up keys.
    pub paid: Option<Fact>,
    pub is_volatile: bool,
}

/// Copies of a key that are as good as one another share their fact.
#[derive(Clone, Copy)]
pub struct Pickup {
    pub fact: Fact,
    pub item: Item,
}

#[derive(Default)]
pub struct Site<'a> {
    /// The condition on entering it.
    pub gate: Option<GateId>,
    pub pickups: Vec<Pickup>,
    /// `None` if it has no switch.
    pub switching: Option<Box<Switching>>,
    /// The lock with which standing here meets the goal.
    pub exit: Option<&'a Lock>,
    /// Whether its gate or any of its effects is volatile.
    pub is_volatile: bool,
}

impl Site<'_> {
    /// Whether it has something to pick up, or a switch.
    pub fn has_effects(&self) -> bool {
        !self.pickups.is_empty() || self.switching.is_some()
    }

    /// Its memory beside its own size.
    pub(super) fn heap_bytes(&self) -> usize {
        self.pickups.capacity() * size_of::<Pickup>() + self.switching.as_deref().map_or(0, size_of_val)
    }

    fn mark_if_volatile(&mut self, kinds: &KindUse, gates: &[TaskGate]) {
        self.is_volatile = self.gate.is_some_and(|gate| gates[gate as usize].is_volatile)
            || self.pickups.iter().any(|pickup| kinds.is_volatile_item(pickup.item))
            || self
                .switching
                .as_ref()
                .is_some_and(|switching| switching.touches().intersects(kinds.volatile_switches));
    }

    /// Whether play always ends here.
    pub fn is_open_exit(&self) -> bool {
        self.exit.is_some_and(|lock| lock == Lock::NONE)
    }

    /// Whether a walker who steps off may not be able to step back as if nothing had happened.
    pub fn is_hard_to_reenter(&self) -> bool {
        self.is_volatile || (self.exit.is_some() && !self.is_open_exit())
    }
}

/// A move from one node to another. Its own gate is passed before that of the site that it enters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Transition {
    pub from: u32,
    pub to: u32,
    pub gate: Option<GateId>,
}

pub struct Task<'a> {
    pub goal: Goal,
    pub features: Features,
    pub kinds: KindUse,
    /// The first nodes. The rest are zones.
    pub sites: Vec<Site<'a>>,
    pub gates: Vec<TaskGate<'a>>,
    pub starts: Vec<u32>,
    pub held: [u32; Kind::COUNT],
    /// The kinds to collect and the number of treasures to take, as far as the goal asks.
    pub kinds_to_collect: KindSet,
    pub treasures: usize,
    pub layout: StateLayout,
    gate_ids: FxHashMap<usize, GateId>,
    successors: Adjacency<Transition>,
    predecessors: Adjacency<Transition>,
}

impl<'a> Task<'a> {
    /// The same goal, gates and facts for one walker on another graph, in which no switch sets the kinds that are `gone`.
    pub(super) fn with_graph(
        &self,
        gone: KindSet,
        mut sites: Vec<Site<'a>>,
        nodes: usize,
        transitions: &[Transition],
        start: u32,
        meter: &mut Meter,
    ) -> Metered<Self> {
        let kinds = self.kinds.without_switches(gone);
        let gate = |&TaskGate { gate, paid, .. }| TaskGate {
            gate,
            paid,
            is_volatile: kinds.is_volatile_gate(&gate),
        };
        let gates = meter.collect(self.gates.iter().map(gate))?;
        for site in &mut sites {
            meter.tick(4)?;
            site.mark_if_volatile(&kinds, &gates);
        }
        let [successors, predecessors] = adjacencies(nodes, transitions, 1, meter)?;
        let layout = self.layout.clone();
        Ok(Self {
            kinds,
            sites,
            gates,
            starts: vec![start],
            layout,
            gate_ids: FxHashMap::default(),
            successors,
            predecessors,
            ..*self
        })
    }

    pub fn node_count(&self) -> usize {
        self.successors.node_count()
    }

    #[inline]
    pub fn site(&self, node: u32) -> Option<&Site<'a>> {
        self.sites.get(node as usize)
    }

    /// In the order of the nodes that they lead to.
    #[inline]
    pub fn transitions_from(&self, node: u32) -> &[Transition] {
        self.successors.of(node)
    }

    #[inline]
    pub fn transitions_to(&self, node: u32) -> &[Transition] {
        self.predecessors.of(node)
    }

    pub fn transitions(&self) -> &[Transition] {
        self.successors.all()
    }

    pub fn gate_id(&self, gate: &Gate) -> Option<GateId> {
        self.gate_ids.get(&gate.id).copied()
    }

    /// The gates that a transition passes, in order.
    #[inline]
    pub fn gate_ids_on(&self, transition: Transition) -> impl Iterator<Item = GateId> + use<> {
        let of_site = self.site(transition.to).and_then(|site| site.gate);
        [transition.gate, of_site].into_iter().flatten()
    }

    #[inline]
    pub fn gates_on(&self, transition: Transition) -> impl Iterator<Item = &TaskGate<'a>> {
        self.gate_ids_on(transition).map(|gate| &self.gates[gate as usize])
    }

    /// Whether a transition passes a volatile gate, or enters a site with a volatile effect.
    #[inline]
    pub fn is_volatile(&self, transition: Transition) -> bool {
        self.site(transition.to).is_some_and(|site| site.is_volatile)
            || transition.gate.is_some_and(|gate| self.gates[gate as usize].is_volatile)
    }

    pub fn is_open_exit(&self, node: u32) -> bool {
        self.site(node).is_some_and(Site::is_open_exit)
    }

    /// The sites that are exits.
    pub fn exits(&self) -> impl Iterator<Item = u32> + Clone {
        self.sites.iter().zip(0..).filter(|(site, _)| site.exit.is_some()).map(|(_, node)| node)
    }

    /// Those of the gates and of the exits.
    pub fn locks(&self) -> impl Iterator<Item = &'a Lock> {
        self.gates.iter().map(|gate| gate.gate.lock).chain(self.sites.iter().filter_map(|site| site.exit))
    }

    /// Each key's site, fact and kind.
    pub fn keys(&self) -> impl Iterator<Item = (u32, Fact, Kind)> + Clone {
        self.sites.iter().zip(0..).flat_map(|(site, node)| {
            site.pickups.iter().filter_map(move |pickup| Some((node, pickup.fact, pickup.item.kind()?)))
        })
    }
}

/// The successors and the predecessors.
fn adjacencies(
    nodes: usize,
    transitions: &[Transition],
    walkers: usize,
    meter: &mut Meter,
) -> Metered<[Adjacency<Transition>; 2]> {
    let mut successors = Adjacency::new(nodes, transitions, |transition| transition.from, meter)?;
    successors.sort_and_dedup(meter)?;
    let predecessors = Adjacency::new(nodes, successors.all(), |transition| transition.to, meter)?;
    // The searches keep a few small tables by node and by walker.
    meter.reserve((nodes + walkers) * 64)?;
    Ok([successors, predecessors])
}

/// Collects the sites and gates of a task, and numbers its facts.
pub struct TaskBuilder<'a> {
    goal: Goal,
    kinds: KindUse,
    pub sites: Vec<Site<'a>>,
    gates: Vec<TaskGate<'a>>,
    gate_ids: FxHashMap<usize, GateId>,
    shared_keys: [Option<Fact>; Kind::COUNT],
    lying: KindSet,
    most: Ranges,
}

impl<'a> TaskBuilder<'a> {
    pub fn new(goal: Goal, kinds: KindUse) -> Self {
        let keys = [0; Kind::COUNT];
        let most = Ranges {
            facts: 0,
            walkers: 0,
            nodes: 0,
            switched_on: kinds.set_on,
            picked: KindSet::NONE,
            treasures: 0,
            keys,
        };
        Self {
            goal,
            kinds,
            sites: Vec::new(),
            gates: Vec::new(),
            gate_ids: FxHashMap::default(),
            shared_keys: [None; Kind::COUNT],
            lying: KindSet::NONE,
            most,
        }
    }

    /// Makes room for so many sites, and as many gates.
    pub fn reserve(&mut self, sites: usize, meter: &mut Meter) -> Metered<()> {
        meter.grow(&mut self.sites, sites)?;
        meter.grow(&mut self.gates, sites)?;
        meter.grow_map(&mut self.gate_ids, sites)
    }

    pub fn gate(&mut self, gate: Gate<'a>, meter: &mut Meter) -> Metered<GateId> {
        if let Some(&known) = self.gate_ids.get(&gate.id) {
            return Ok(known);
        }
        let paid = gate.price().next().is_some().then(|| self.new_fact());
        let id = self.gates.len() as GateId;
        let is_volatile = self.kinds.is_volatile_gate(&gate);
        meter.grow_map(&mut self.gate_ids, 1)?;
        meter.push(&mut self.gates, TaskGate { gate, paid, is_volatile })?;
        self.gate_ids.insert(gate.id, id);
        Ok(id)
    }

    /// The site for what lies in one place; `None` if none of it matters.
    pub fn site(
        &mut self,
        gate: Option<Gate<'a>>,
        items: &[Item],
        switching: Option<Switching>,
        exit: Option<&'a Lock>,
        meter: &mut Meter,
    ) -> Metered<Option<Site<'a>>> {
        let goal = self.goal;
        let mut pickups = Vec::new();
        for &item in items {
            if self.kinds.matters(item, goal) {
                pickups.reserve_exact(items.len() - pickups.len());
                pickups.push(self.pickup(item));
            }
        }

        let gate = gate.map(|gate| self.gate(gate, meter)).transpose()?;
        let exit = exit.filter(|_| goal == Goal::Escape);
        let switching = switching.filter(|switching| !switching.touches().is_empty()).map(Box::new);
        let mut site = Site { gate, pickups, switching, exit, is_volatile: false };
        meter.reserve(site.heap_bytes())?;
        site.mark_if_volatile(&self.kinds, &self.gates);
        Ok((gate.is_some() || site.has_effects() || exit.is_some()).then_some(site))
    }

    fn pickup(&mut self, item: Item) -> Pickup {
        let Item::Key { kind, drops } = item else {
            self.most.treasures += 1;
            return Pickup { fact: self.new_fact(), item };
        };
        self.lying.insert(kind);
        let is_shared = !self.kinds.counted.has(kind) && !drops.intersects(self.kinds.dropped);
        let fact = self.shared_keys[kind.index()].filter(|_| is_shared).unwrap_or_else(|| {
            self.most.keys[kind.index()] += 1;
            self.new_fact()
        });
        if is_shared {
            self.shared_keys[kind.index()] = Some(fact);
        }
        if self.goal == Goal::Collect {
            self.most.picked.insert(kind);
        }
        Pickup { fact, item }
    }

    fn new_fact(&mut self) -> Fact {
        self.most.facts += 1;
        Fact(self.most.facts as u32 - 1)
    }

    pub fn finish(
        self,
        features: Features,
        nodes: usize,
        transitions: Vec<Transition>,
        starts: Vec<u32>,
        held: [u32; Kind::COUNT],
        meter: &mut Meter,
    ) -> Metered<Task<'a>> {
        let Self { goal, mut kinds, sites, gates, gate_ids, mut most, lying, .. } = self;
        let has_held = held.iter().fold(0, |all, count| all | count) != 0;
        kinds.wanted &= if has_held { KindSet::ALL } else { lying };
        most.walkers = starts.len();
        // A quotient has the same layout, and may have a copy of each node for each setting.
        most.nodes = if kinds.volatile_switches.is_empty() { nodes } else { nodes << MOST_FOLLOWED_KINDS };
        for kind in kinds.wanted.iter() {
            most.keys[kind.index()] += held[kind.index()];
        }
        let [successors, predecessors] = adjacencies(nodes, &transitions, starts.len(), meter)?;
        meter.free(transitions);
        Ok(Task {
            goal,
            features,
            kinds,
            sites,
            gates,
            starts,
            held,
            kinds_to_collect: most.picked,
            treasures: most.treasures,
            layout: StateLayout::new(&most, lying | kinds.wanted),
            gate_ids,
            successors,
            predecessors,
        })
    }
}
