//! Takes turns between a larger pattern, which raises the bound, and a beam over all keys, which shortens the route.
//!
//! Each database prunes the passes for the next, the more so the smaller the gap between bound and route. A beam that
//! drops nothing of use is a proof.

use super::abstraction::{Abstraction, MOST_UNITS};
use super::database::PatternDatabase;
use super::forward::ForwardPass;
use super::neglect::Neglect;
use super::trace::Tracer;
use crate::budget::{Meter, Metered, StopReason};
use crate::search::Bounds;
use crate::solve::key_order::decomposition::Trip;
use crate::solve::key_order::instance::Instance;
use crate::solve::key_order::lanes::LANES;

/// A pattern with fewer sets than this guides a beam too poorly to be worth one.
const FEW_SETS: usize = 20;

pub struct Refinement {
    abstraction: Abstraction,
    tracer: Tracer,
    /// All keys that are not held at the start.
    keys: u64,
    neglect: Option<Neglect>,
    database: Option<PatternDatabase>,
    /// How many sets its forward pass had.
    sets: usize,
    /// The keys outside its pattern, the most neglected first.
    candidates: Vec<usize>,
    /// No route is needed that is this long.
    longest: u64,
    is_final: bool,
}

impl Refinement {
    /// It looks for routes shorter than a `known` one; without that, only for those that it can measure exactly.
    pub fn new(instance: &Instance, known: Option<u64>, meter: &mut Meter) -> Metered<Self> {
        let longest = known.unwrap_or(MOST_UNITS);
        let abstraction = Abstraction::new(instance, longest.div_ceil(MOST_UNITS).max(1) as u32, meter)?;
        let tracer = Tracer::new(instance, meter)?;
        let keys = instance.keys();
        let candidates = Vec::new();
        Ok(Self {
            abstraction,
            tracer,
            keys,
            neglect: None,
            database: None,
            sets: 0,
            candidates,
            longest,
            is_final: false,
        })
    }

    pub fn longest(&self) -> u64 {
        self.longest
    }

    /// Whether there is nothing to gain from another step.
    pub fn is_final(&self) -> bool {
        self.is_final
    }

    /// A bound on the moves still to make, if the state is on a route shorter than the best.
    #[inline]
    pub fn estimate(&self, waypoint: u32, held: u64) -> u64 {
        self.database.as_ref().map_or(0, |database| database.estimate(&self.abstraction, waypoint, held))
    }

    /// Works on both bounds. If the memory runs out, it only becomes final.
    pub fn step(
        &mut self,
        instance: &Instance,
        plans: &mut Bounds<Vec<Trip>>,
        meter: &mut Meter,
    ) -> Metered<()> {
        let result = self.try_step(instance, plans, meter);
        if result == Err(StopReason::Memory) {
            self.is_final = true;
            return Ok(());
        }
        self.is_final |= plans.is_proven();
        result
    }

    fn try_step(
        &mut self,
        instance: &Instance,
        plans: &mut Bounds<Vec<Trip>>,
        meter: &mut Meter,
    ) -> Metered<()> {
        let is_exact = self.abstraction.unit == 1;
        // One pass over all keys then costs less than a guide for it.
        if instance.has_few_key_sets() {
            self.is_final = true;
            return if is_exact {
                self.beam(instance, usize::MAX, plans, meter)
            } else {
                self.enlarge(instance, self.keys, plans, meter)
            };
        }
        if self.neglect.is_none() {
            self.neglect = Some(Neglect::new(instance, &mut self.abstraction, self.keys, meter)?);
            self.enlarge(instance, 0, plans, meter)?;
        }
        let Some(database) = self.database.as_ref().filter(|_| !self.is_final) else { return Ok(()) };
        let old = database.pattern.keys;
        // A pass takes a block for each layer at least, so small ones can afford to grow fast.
        let count = match self.sets {
            ..FEW_SETS => 4,
            FEW_SETS..150 => 5,
            _ => 3,
        };
        let keys = self.candidates.iter().take(count).fold(old, |keys, bit| keys | 1 << bit);
        if keys == self.keys && is_exact {
            self.is_final = true;
            return self.beam(instance, usize::MAX, plans, meter);
        }
        self.is_final = keys == self.keys;
        self.enlarge(instance, keys, plans, meter)?;
        if is_exact && !self.is_final && !plans.is_proven() && self.sets >= FEW_SETS {
            let width = (self.sets / 12).max(LANES);
            self.beam(instance, width, plans, meter)?;
        }
        Ok(())
    }

    /// In units. Rounding makes no route longer, so each that is shorter than `best` is below it.
    fn limit(&self, best: u64) -> u16 {
        best.min(self.longest).div_ceil(self.abstraction.unit.into()) as u16
    }

    fn raise_bound(&self, units: u16, plans: &mut Bounds<Vec<Trip>>, meter: &mut Meter) {
        plans.raise(u64::from(units) * u64::from(self.abstraction.unit), meter);
    }

    /// Replaces the database by one for `keys`, which must include those that it has.
    pub fn enlarge(
        &mut self,
        instance: &Instance,
        keys: u64,
        plans: &mut Bounds<Vec<Trip>>,
        meter: &mut Meter,
    ) -> Metered<()> {
        let Some(database) = meter.scoped(|meter| self.solve_pattern(instance, keys, plans, meter))? else {
            self.is_final = true;
            return Ok(());
        };
        meter.reserve(database.memory())?;
        meter.release(self.database.replace(database).map_or(0, |old| old.memory()));
        Ok(())
    }

    /// `None` if it has no walk below the limit.
    fn solve_pattern(
        &mut self,
        instance: &Instance,
        keys: u64,
        plans: &mut Bounds<Vec<Trip>>,
        meter: &mut Meter,
    ) -> Metered<Option<PatternDatabase>> {
        let limit = self.limit(plans.upper());
        self.abstraction.set_pattern(instance, keys);
        let pass = ForwardPass { guide: self.database.as_ref(), limit, width: None };
        let diagram = pass.run(instance, &mut self.abstraction, meter)?;
        self.raise_bound(diagram.bound, plans, meter);
        let Some(end) = diagram.best else { return Ok(None) };
        if let Some(neglect) = &self.neglect {
            let walk = self.tracer.walk(instance, &self.abstraction, &diagram, end, true, meter)?;
            meter.tick(8 * walk.nodes.len())?;
            self.candidates = neglect.order(instance, &self.abstraction, &walk.nodes);
        }
        self.sets = diagram.sets.len();
        PatternDatabase::new(instance, &mut self.abstraction, &diagram, limit, meter).map(Some)
    }

    fn beam(
        &mut self,
        instance: &Instance,
        width: usize,
        plans: &mut Bounds<Vec<Trip>>,
        meter: &mut Meter,
    ) -> Metered<()> {
        meter.scoped(|meter| {
            self.abstraction.set_pattern(instance, self.keys);
            let pass = ForwardPass {
                guide: self.database.as_ref(),
                limit: self.limit(plans.upper()),
                width: Some(width),
            };
            let diagram = pass.run(instance, &mut self.abstraction, meter)?;
            if let Some(end) = diagram.best {
                let walk = self.tracer.walk(instance, &self.abstraction, &diagram, end, false, meter)?;
                let trips = walk.waypoints.windows(2).map(|pair| Trip { from: pair[0], to: pair[1] });
                plans.offer(diagram.length.into(), || trips.collect(), meter);
            }
            self.raise_bound(diagram.bound, plans, meter);
            Ok(())
        })
    }
}
