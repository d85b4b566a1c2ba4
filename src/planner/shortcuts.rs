//! *Shortcuts*: hops that pass over the sites where nothing ever happens, such as a lake of doors that all need boots.
//!
//! Which of those can be passed depends on a few locks only. So the shortcuts from a site are found once for each set
//! of those locks that is met, when they are first asked for.

use rustc_hash::FxHashMap;

use super::dominance::DominanceSearch;
use crate::budget::{Meter, Metered};
use crate::maze::Lock;
use crate::task::{Distances, Hop, Site, Task, Transition};

/// Each lock doubles the sets to be stored, so only the commonest are passed over.
const MOST_LOCKS: usize = 6;
const LEAST_SITES_OF_LOCK: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// It is passed over if this set of locks is met.
    Passed(u8),
    /// A shortcut ends here, and dominates those that are no shorter than a way over it.
    Dominating,
    End,
}

pub struct Shortcuts<'a> {
    distances: &'a Distances,
    locks: Vec<&'a Lock>,
    /// By site.
    roles: Vec<Role>,
    /// How many are not passed over.
    pub ends: usize,
    /// By site and set of locks, its range of `hops`.
    known: FxHashMap<(u32, u8), (usize, usize)>,
    hops: Vec<Hop>,
    search: DominanceSearch,
}

impl<'a> Shortcuts<'a> {
    /// They also end at the sites of `also_at`, which may be empty. Dominated ones are left out if the aim `is_winning`.
    pub fn new(
        task: &'a Task<'a>,
        distances: &'a Distances,
        also_at: &[bool],
        is_winning: bool,
        meter: &mut Meter,
    ) -> Metered<Self> {
        let locks = commonest_locks(task, meter)?;
        let role = |(site, number): (&Site, usize)| {
            let is_end = site.exit.is_some()
                || also_at.get(number) == Some(&true)
                || (site.is_volatile && task.starts.len() > 1);
            let lock =
                lasting_lock(task, site).and_then(|lock| locks.iter().position(|&known| known == lock));
            match (site.gate, lock) {
                _ if is_end => Role::End,
                (None, _) if !site.has_effects() => Role::Passed(0),
                (None, _) if is_winning && !site.is_volatile => Role::Dominating,
                (_, Some(lock)) => Role::Passed(1 << lock),
                _ => Role::End,
            }
        };
        let roles = meter.collect(task.sites.iter().zip(0..).map(role))?;
        let search = DominanceSearch::new(task.sites.len(), meter)?;
        let ends = roles.iter().filter(|role| !matches!(role, Role::Passed(_))).count();
        Ok(Self { distances, locks, roles, ends, known: FxHashMap::default(), hops: Vec::new(), search })
    }

    /// What it has put on the account since it was made.
    pub fn bytes(&self) -> usize {
        self.hops.capacity() * size_of::<Hop>() + Meter::size_of_map(&self.known)
    }

    /// The set of locks to ask [`hops_from`](Self::hops_from) with.
    #[inline]
    pub fn met_locks(&self, is_met: impl Fn(&Lock) -> bool) -> u8 {
        self.locks.iter().enumerate().fold(0, |set, (index, lock)| set | u8::from(is_met(lock)) << index)
    }

    /// A gate on an edge is always the last that a shortcut passes, and the caller must test it, and that of the site.
    #[inline]
    pub fn hops_from(&mut self, site: u32, met: u8, meter: &mut Meter) -> Metered<&[Hop]> {
        let (first, end) = match self.known.get(&(site, met)) {
            Some(&range) => range,
            None => self.find(site, met, meter)?,
        };
        Ok(&self.hops[first..end])
    }

    fn find(&mut self, from: u32, met: u8, meter: &mut Meter) -> Metered<(usize, usize)> {
        let mut found = Vec::new();
        self.search.restart(from);
        while let Some((site, distance, mut is_dominated)) = self.search.settle_next() {
            match self.roles[site as usize] {
                _ if site == from => {}
                Role::Passed(locks) if locks & !met == 0 => {}
                Role::Passed(_) => continue,
                _ if is_dominated => continue,
                role => {
                    let transition = Transition { from, to: site, gate: None };
                    meter.push(&mut found, Hop { transition, length: distance })?;
                    if role == Role::End {
                        continue;
                    }
                    is_dominated = true;
                }
            }
            let hops = self.distances.hops_from(site);
            meter.tick(8 + hops.len())?;
            for &Hop { transition, length } in hops {
                let length = distance + length;
                if transition.gate.is_none() && transition.to != from {
                    self.search.relax(site, transition.to, length, is_dominated);
                } else if !is_dominated {
                    meter.push(&mut found, Hop { transition: Transition { from, ..transition }, length })?;
                }
            }
        }
        found.sort_unstable();
        found.dedup_by_key(|hop| hop.transition);
        let range = (self.hops.len(), self.hops.len() + found.len());
        meter.grow(&mut self.hops, found.len())?;
        self.hops.extend_from_slice(&found);
        meter.free(found);
        meter.grow_map(&mut self.known, 1)?;
        self.known.insert((from, met), range);
        Ok(range)
    }
}

/// The lock of a site that is only a gate, and one that is never paid for.
fn lasting_lock<'a>(task: &Task<'a>, site: &Site) -> Option<&'a Lock> {
    let gate = &task.gates[site.gate? as usize];
    (gate.paid.is_none() && !site.has_effects()).then_some(gate.gate.lock)
}

fn commonest_locks<'a>(task: &Task<'a>, meter: &mut Meter) -> Metered<Vec<&'a Lock>> {
    // By lock, its sites and the first of them.
    let mut counts = FxHashMap::<&Lock, (usize, usize)>::default();
    for (number, site) in task.sites.iter().enumerate() {
        meter.tick(8)?;
        if let Some(lock) = lasting_lock(task, site) {
            meter.grow_map(&mut counts, 1)?;
            counts.entry(lock).or_insert((0, number)).0 += 1;
        }
    }
    let mut locks = Vec::new();
    while locks.len() < MOST_LOCKS
        && let Some((&lock, &(LEAST_SITES_OF_LOCK.., _))) = counts.iter().max_by_key(|entry| *entry.1)
    {
        counts.remove(lock);
        locks.push(lock);
    }
    Ok(locks)
}
