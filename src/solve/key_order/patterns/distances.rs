//! Runs a compiled program, for 32 key sets at once.

use fearless_simd::prelude::*;
use fearless_simd::u16x32;

use super::elimination::{Instruction, MinPlusProgram, Register, compile};
use crate::budget::{Meter, Metered};
use crate::solve::key_order::instance::Instance;
use crate::solve::key_order::lanes::{LANES, Lacking, Lanes, stored};

pub struct LaneDistances {
    program: MinPlusProgram,
    registers: Vec<Lanes>,
    /// By waypoint, the registers of its value and of a first step on to it.
    waypoints: Vec<(Register, Register)>,
}

impl LaneDistances {
    /// `needs` gives, by node, the keys without which it is shut. The trees have no lengths yet.
    pub fn new(instance: &Instance, needs: &[u64], unit: u32, meter: &mut Meter) -> Metered<Self> {
        let program = compile(instance, needs, unit, meter)?;
        let mut registers = Vec::new();
        meter.grow(&mut registers, program.registers.len())?;
        registers.extend(program.registers.iter().map(|&value| Lanes([value; LANES])));
        let places =
            instance.decomposition.waypoints.iter().map(|waypoint| program.places[waypoint.node as usize]);
        let waypoints = places.map(|place| (place.value, place.entering)).collect();
        Ok(Self { program, registers, waypoints })
    }

    /// In the order of the decomposition's tree edges.
    pub fn set_tree_lengths(&mut self, lengths: impl Iterator<Item = u32>) {
        for (register, length) in self.registers[self.program.tree_lengths as usize..].iter_mut().zip(lengths)
        {
            *register = Lanes([stored(length); LANES]);
        }
    }

    /// Spreads the `seeds`, which go by waypoint, to the other waypoints.
    #[inline(always)]
    pub fn spread<S: Simd>(
        &mut self,
        simd: S,
        lacking: &Lacking<S>,
        seeds: &[Lanes],
        meter: &mut Meter,
    ) -> Metered<()> {
        let MinPlusProgram { gates, climb, sweep, descent, .. } = &self.program;
        let registers = self.registers.as_mut_slice();
        for &(gate, keys) in gates {
            lacking.any_of(simd, keys).store_slice(&mut registers[gate as usize].0);
        }
        for (&(value, _), seed) in self.waypoints.iter().zip(seeds) {
            registers[value as usize] = *seed;
        }
        meter.tick(LANES + (gates.len() + seeds.len() + climb.len() + descent.len()) / 2)?;
        run(simd, climb.iter(), registers);
        while !sweep.is_empty() {
            meter.tick(sweep.len())?;
            if !run(simd, sweep.iter(), registers) || !run(simd, sweep.iter().rev(), registers) {
                break;
            }
        }
        run(simd, descent.iter(), registers);
        Ok(())
    }

    /// After a spread, takes it on to all nodes.
    #[inline(always)]
    pub fn complete<S: Simd>(&mut self, simd: S) {
        run(simd, self.program.rest.iter(), &mut self.registers);
    }

    #[inline(always)]
    pub fn at_waypoint(&self, waypoint: usize) -> &Lanes {
        &self.registers[self.waypoints[waypoint].0 as usize]
    }

    /// The distances of a first step on to a key, shut or not.
    #[inline(always)]
    pub fn entering(&self, waypoint: usize) -> &Lanes {
        &self.registers[self.waypoints[waypoint].1 as usize]
    }

    pub fn at_nodes(&self) -> impl ExactSizeIterator<Item = Lanes> {
        self.program.places.iter().map(|place| self.registers[place.value as usize])
    }
}

/// Tells whether anything was lowered.
#[inline(always)]
fn run<'a, S: Simd>(
    simd: S,
    instructions: impl Iterator<Item = &'a Instruction>,
    registers: &mut [Lanes],
) -> bool {
    let mut changed = u16x32::splat(simd, 0);
    for &Instruction { to, old, first, second, gate } in instructions {
        let sum = registers[first as usize].load(simd).saturating_add(registers[second as usize].load(simd));
        let old = registers[old as usize].load(simd);
        let new = old.min(sum | registers[gate as usize].load(simd));
        new.store_slice(&mut registers[to as usize].0);
        changed |= new ^ old;
    }
    !changed.simd_eq(0).all_true()
}
