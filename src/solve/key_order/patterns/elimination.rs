//! Shortest paths by Gaussian elimination, compiled to a list of min-plus instructions.
//!
//! Nodes are removed one by one, fewest neighbours first, and each two neighbours get a shortcut by way of the node, as
//! in a customisable contraction hierarchy. A shortest path then climbs in that order, and descends. The order does not
//! depend on the keys, so one list serves all key sets. Nodes with too many neighbours stay, and are left to Bellman and
//! Ford's method.
//!
//! A node that is shut is never lowered, nor passed by a shortcut; but it passes on a distance that it was given.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use crate::budget::{Meter, Metered};
use crate::solve::key_order::instance::Instance;
use crate::solve::key_order::lanes::{OUT_OF_RANGE, stored};

/// Removing a node takes a shortcut for each two of its neighbours, and past this many the sweeps cost less.
const MOST_NEIGHBOURS: usize = 12;

/// The number of a vector.
pub type Register = u32;

/// Two registers that never change. A gate is `ZERO` in the lanes to which it is open, and else `FAR`.
const FAR: Register = 0;
const ZERO: Register = 1;

/// `to = min(old, (first + second) | gate)`
#[derive(Clone, Copy)]
pub struct Instruction {
    pub to: Register,
    pub old: Register,
    pub first: Register,
    pub second: Register,
    pub gate: Register,
}

/// A node's registers.
#[derive(Clone, Copy, Default)]
pub struct NodeRegisters {
    pub value: Register,
    /// For a key, the distance of a first step on to it, shut or not. For any other node it is `value`.
    pub entering: Register,
    gate: Register,
    /// Whether it is a waypoint, or on the climb from one.
    is_needed: bool,
    /// Whether an instruction has set `entering` yet.
    is_set: bool,
}

#[derive(Default)]
pub struct MinPlusProgram {
    /// By register, what it holds at first.
    pub registers: Vec<u16>,
    /// By node.
    pub places: Vec<NodeRegisters>,
    /// The register of each set of keys that some node needs.
    pub gates: Vec<(Register, u64)>,
    /// The register of the first tree edge's length. Those of the others follow it.
    pub tree_lengths: Register,
    /// From the waypoints' values: these once, `sweep` to and fro until nothing changes, and then `descent`.
    pub climb: Vec<Instruction>,
    pub sweep: Vec<Instruction>,
    pub descent: Vec<Instruction>,
    /// Goes on to the nodes that no waypoint needs.
    pub rest: Vec<Instruction>,
}

#[derive(Clone, Copy)]
enum Length {
    Fixed(u32),
    In(Register),
}

struct Compiler {
    program: MinPlusProgram,
    constants: FxHashMap<u16, Register>,
    /// The links of the removed nodes to those that stayed longer, in that order: from, to, and the length.
    upward: Vec<(u32, u32, Register)>,
}

/// `needs` gives, by node, the keys without which it is shut.
pub fn compile(instance: &Instance, needs: &[u64], unit: u32, meter: &mut Meter) -> Metered<MinPlusProgram> {
    let decomposition = &instance.decomposition;
    let mut compiler = Compiler::new(instance, needs, meter)?;
    compiler.program.tree_lengths = compiler.program.registers.len() as Register;
    compiler.program.registers.resize(compiler.program.registers.len() + decomposition.tree_edges.len(), 0);
    for (index, tree_edge) in decomposition.tree_edges.iter().enumerate().rev() {
        compiler.upward.push((tree_edge.node, tree_edge.up.to, compiler.program.tree_lengths + index as u32));
    }
    let mut core = Core::new(instance, unit, meter)?;
    core.eliminate(&decomposition.core, &mut compiler, meter)?;
    compiler.climb(meter)?;
    compiler.sweep(&core, &decomposition.core, meter)?;
    compiler.descend(meter)?;
    meter.reserve(compiler.program.registers.len() * 2)?;
    Ok(compiler.program)
}

impl Compiler {
    fn new(instance: &Instance, needs: &[u64], meter: &mut Meter) -> Metered<Self> {
        let Instance { graph, decomposition, .. } = instance;
        let mut registers = Vec::with_capacity(4 * needs.len());
        let places = meter.filled(NodeRegisters::default(), needs.len())?;
        registers.extend([OUT_OF_RANGE, 0]);
        let program = MinPlusProgram { registers, places, ..MinPlusProgram::default() };
        let constants = FxHashMap::with_capacity_and_hasher(48, Default::default());
        let upward = Vec::with_capacity(2 * needs.len());
        let mut this = Self { program, constants, upward };
        let mut gates = FxHashMap::with_capacity_and_hasher(48, rustc_hash::FxBuildHasher);
        gates.insert(0, ZERO);
        for node in
            decomposition.core.iter().copied().chain(decomposition.tree_edges.iter().map(|edge| edge.node))
        {
            let content = &graph.nodes[node as usize];
            let gate = *gates.entry(needs[node as usize]).or_insert_with(|| {
                let gate = this.allocate(0);
                this.program.gates.push((gate, needs[node as usize]));
                gate
            });
            let value = this.allocate(OUT_OF_RANGE);
            let entering = if content.gives == 0 { value } else { this.allocate(OUT_OF_RANGE) };
            let is_needed = content.is_waypoint();
            this.program.places[node as usize] =
                NodeRegisters { value, entering, gate, is_needed, is_set: is_needed && content.gives == 0 };
        }
        Ok(this)
    }

    fn allocate(&mut self, value: u16) -> Register {
        self.program.registers.push(value);
        self.program.registers.len() as Register - 1
    }

    fn register_of(&mut self, length: Length) -> Register {
        match length {
            Length::In(register) => register,
            Length::Fixed(length) => *self.constants.entry(stored(length)).or_insert_with(|| {
                self.program.registers.push(stored(length));
                self.program.registers.len() as Register - 1
            }),
        }
    }

    /// The shorter of `known` and the way over two links that meet at a node.
    fn shortcut(
        &mut self,
        known: Option<Length>,
        links: [Length; 2],
        node: u32,
        meter: &mut Meter,
    ) -> Metered<Length> {
        let gate = self.program.places[node as usize].gate;
        let [first, second] = match (links, known) {
            ([Length::Fixed(a), Length::Fixed(b)], Some(Length::Fixed(known))) if known <= a + b => {
                return Ok(Length::Fixed(known));
            }
            ([Length::Fixed(a), Length::Fixed(b)], None | Some(Length::Fixed(_))) if gate == ZERO => {
                return Ok(Length::Fixed(stored(a + b).into()));
            }
            _ => links.map(|length| self.register_of(length)),
        };
        let old = known.map_or(FAR, |known| self.register_of(known));
        let to = if let Some(Length::In(register)) = known { register } else { self.allocate(OUT_OF_RANGE) };
        meter.push(&mut self.program.climb, Instruction { to, old, first, second, gate })?;
        Ok(Length::In(to))
    }

    /// Offers a node the value of another, plus a length.
    fn step(&mut self, from: u32, to: u32, length: Register) -> Instruction {
        let first = self.program.places[from as usize].value;
        let place = &mut self.program.places[to as usize];
        let old = if std::mem::replace(&mut place.is_set, true) { place.entering } else { FAR };
        let gate = if place.entering == place.value { place.gate } else { ZERO };
        Instruction { to: place.entering, old, first, second: length, gate }
    }

    /// Lets the steps on to a key count for the sets that have it.
    fn admit(&self, node: u32) -> Option<Instruction> {
        let NodeRegisters { value, entering, gate, is_set, .. } = self.program.places[node as usize];
        (entering != value && is_set).then_some(Instruction {
            to: value,
            old: value,
            first: entering,
            second: ZERO,
            gate,
        })
    }

    fn climb(&mut self, meter: &mut Meter) -> Metered<()> {
        let upward = std::mem::take(&mut self.upward);
        meter.grow(&mut self.program.climb, 2 * upward.len())?;
        for links in upward.chunk_by(|a, b| a.0 == b.0) {
            if self.program.places[links[0].0 as usize].is_needed {
                let admission = self.admit(links[0].0);
                self.program.climb.extend(admission);
                for &(from, to, length) in links {
                    let step = self.step(from, to, length);
                    self.program.climb.push(step);
                    self.program.places[to as usize].is_needed = true;
                }
            }
        }
        self.upward = upward;
        Ok(())
    }

    /// For the nodes that stay. The last of a component stays too, with no link.
    fn sweep(&mut self, core: &Core, nodes: &[u32], meter: &mut Meter) -> Metered<()> {
        for &index in &core.staying {
            let place = &mut self.program.places[nodes[index as usize] as usize];
            if !std::mem::replace(&mut place.is_set, true) {
                let clearing =
                    Instruction { to: place.entering, old: FAR, first: FAR, second: FAR, gate: FAR };
                meter.push(&mut self.program.climb, clearing)?;
            }
        }
        for &index in &core.staying {
            let node = nodes[index as usize];
            let links = &core.around[index as usize];
            let admission = self.admit(node);
            let list = if links.is_empty() { &mut self.program.climb } else { &mut self.program.sweep };
            meter.grow(list, 1 + links.len())?;
            list.extend(admission);
            for &(to, link) in links {
                let length = self.register_of(core.lengths[link as usize]);
                let step = self.step(node, nodes[to as usize], length);
                self.program.sweep.push(step);
            }
        }
        Ok(())
    }

    fn descend(&mut self, meter: &mut Meter) -> Metered<()> {
        let upward = std::mem::take(&mut self.upward);
        meter.grow(&mut self.program.descent, upward.len() + 32)?;
        meter.grow(&mut self.program.rest, upward.len() / 2)?;
        for links in upward.chunk_by(|a, b| a.0 == b.0).rev() {
            let is_needed = self.program.places[links[0].0 as usize].is_needed;
            for &(node, above, length) in links {
                let step = self.step(above, node, length);
                meter
                    .push(if is_needed { &mut self.program.descent } else { &mut self.program.rest }, step)?;
            }
            if let Some(admission) = self.admit(links[0].0) {
                meter.push(&mut self.program.descent, admission)?;
            }
        }
        Ok(())
    }
}

/// The core of the graph while its nodes are removed. They go by their index in it.
struct Core {
    /// By node: each neighbour, and the link to it.
    around: Vec<Vec<(u32, u32)>>,
    /// By link.
    lengths: Vec<Length>,
    staying: Vec<u32>,
}

impl Core {
    fn new(instance: &Instance, unit: u32, meter: &mut Meter) -> Metered<Self> {
        let count = instance.decomposition.core.len();
        meter.reserve(48 * count + 32 * instance.graph.link_count())?;
        let mut core = Self {
            around: vec![Vec::new(); count],
            lengths: Vec::with_capacity(4 * count),
            staying: Vec::new(),
        };
        for from in 0..count as u32 {
            for link in instance.decomposition.core_links(from as usize).iter().filter(|link| link.to > from)
            {
                meter.tick(4 + core.around[from as usize].len() / 4)?;
                let length = stored(link.length / unit).into();
                let known = core.length(from, link.to);
                if known.is_none_or(|known| matches!(known, Length::Fixed(known) if known > length)) {
                    core.set_length(from, link.to, Length::Fixed(length));
                }
            }
        }
        Ok(core)
    }

    fn link(&self, a: u32, b: u32) -> Option<usize> {
        self.around[a as usize].iter().find(|link| link.0 == b).map(|link| link.1 as usize)
    }

    fn length(&self, a: u32, b: u32) -> Option<Length> {
        self.link(a, b).map(|link| self.lengths[link])
    }

    fn set_length(&mut self, a: u32, b: u32, length: Length) {
        if let Some(link) = self.link(a, b) {
            self.lengths[link] = length;
            return;
        }
        self.around[a as usize].push((b, self.lengths.len() as u32));
        self.around[b as usize].push((a, self.lengths.len() as u32));
        self.lengths.push(length);
    }

    fn eliminate(&mut self, nodes: &[u32], compiler: &mut Compiler, meter: &mut Meter) -> Metered<()> {
        let entry = |degree: usize, index: u32| Reverse((degree as u64) << 32 | u64::from(index));
        let mut queue: BinaryHeap<_> =
            self.around.iter().zip(0..).map(|(links, index)| entry(links.len(), index)).collect();
        let mut is_done = vec![false; nodes.len()];
        while let Some(first) = queue.pop() {
            let index = first.0 as u32;
            let degree = self.around[index as usize].len();
            if first != entry(degree, index) || std::mem::replace(&mut is_done[index as usize], true) {
                continue;
            }
            if degree == 0 || degree > MOST_NEIGHBOURS {
                self.staying.push(index);
                continue;
            }
            meter.tick(8 + 4 * degree * degree)?;
            let node = nodes[index as usize];
            let links = std::mem::take(&mut self.around[index as usize]);
            for (rank, &(a, to_a)) in links.iter().enumerate() {
                self.around[a as usize].retain(|link| link.0 != index);
                for &(b, to_b) in &links[..rank] {
                    let both = [self.lengths[to_a as usize], self.lengths[to_b as usize]];
                    let length = compiler.shortcut(self.length(a, b), both, node, meter)?;
                    self.set_length(a, b, length);
                }
            }
            for (to, link) in links {
                let length = compiler.register_of(self.lengths[link as usize]);
                meter.push(&mut compiler.upward, (node, nodes[to as usize], length))?;
                queue.push(entry(self.around[to as usize].len(), to));
            }
        }
        self.staying.sort_unstable();
        Ok(())
    }
}
