//! A lone walker's task with its switches *unfolded*: there is a copy of each node for each setting, and a switch only leads
//! from one copy to another. Whether a switch can be undone is then a question of paths, as for a one-way cell.

use super::graph::{GateId, MOST_FOLLOWED_KINDS, Site, Task, Transition};
use super::rules::{Holdings, Inventory};
use super::settings::Settings;
use crate::budget::{Meter, Metered};
use crate::maze::{KindSet, Lock};

/// Each kind that is followed doubles them.
const MOST_TRANSITIONS: usize = 1 << 19;

/// What is left of a lock once the setting is known.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Residue {
    Open,
    Shut,
    /// All of it, as if the followed kinds were off.
    Whole,
}

pub struct Unfolding {
    pub settings: Settings,
    /// By gate and setting; and for exits, by site and setting.
    gates: Vec<Residue>,
    exits: Vec<Residue>,
}

impl Unfolding {
    /// It follows no kind if the settings would leave only a part of some lock.
    pub fn of(task: &Task, meter: &mut Meter) -> Metered<Self> {
        let room = MOST_TRANSITIONS / (1 + task.transitions().len().max(task.node_count()));
        let most = MOST_FOLLOWED_KINDS.min(room.checked_ilog2().unwrap_or(0) as usize);
        match Self::following(Settings::of(task, most), task, meter)? {
            Some(unfolding) => Ok(unfolding),
            None => {
                Ok(Self::following(Settings::default(), task, meter)?.expect("no lock depends on a setting"))
            }
        }
    }

    fn following(settings: Settings, task: &Task, meter: &mut Meter) -> Metered<Option<Self>> {
        let followed = settings.kinds();
        let others = task.kinds.set_on & !followed;
        let mut best = Inventory { keys: task.held, switched_on: others };
        task.keys().for_each(|(_, _, kind)| best.keys[kind.index()] += 1);
        let mut gates = Vec::new();
        let mut exits = Vec::new();
        let of_gates = task.gates.iter().map(|gate| (Some(gate.gate.lock), true));
        for (lock, is_gate) in of_gates.chain(task.sites.iter().map(|site| (site.exit, false))) {
            for setting in 0..settings.count() {
                meter.tick(4)?;
                let residue =
                    lock.map_or(Some(Residue::Shut), |lock| residue(lock, settings.kinds_on(setting), &best));
                let Some(residue) = residue else { return Ok(None) };
                meter.push(if is_gate { &mut gates } else { &mut exits }, residue)?;
            }
        }
        // A site's gate is passed in the setting before its switch, and its copy has the one after.
        let changes_own_gate = |site: &Site| {
            let copies =
                site.gate.map(|gate| &gates[settings.place(gate, 0) as usize..][..settings.count() as usize]);
            site.switching.as_ref().is_some_and(|switching| switching.touches().intersects(followed))
                && copies.is_some_and(|copies| copies.iter().any(|&residue| residue != copies[0]))
        };
        Ok((!task.sites.iter().any(changes_own_gate)).then_some(Self { settings, gates, exits }))
    }

    pub fn residue(&self, gate: GateId, setting: u32) -> Residue {
        self.gates[self.settings.place(gate, setting) as usize]
    }

    /// The copy of a transition in a setting, between places; `None` if it is shut there.
    pub fn transition(&self, task: &Task, transition: Transition, setting: u32) -> Option<Transition> {
        task.gate_ids_on(transition).all(|gate| self.residue(gate, setting) != Residue::Shut).then(|| {
            Transition {
                from: self.settings.place(transition.from, setting),
                to: self.settings.arrive(task, transition.to, setting),
                gate: transition.gate.filter(|&gate| self.residue(gate, setting) == Residue::Whole),
            }
        })
    }

    /// What is left of the site of a place. It is not yet marked as volatile.
    pub fn site<'a>(&self, task: &Task<'a>, place: u32) -> Site<'a> {
        let (node, setting) = self.settings.split(place);
        let Some(site) = task.site(node) else { return Site::default() };
        let switching = site.switching.as_ref().map(|switching| switching.without(self.settings.kinds()));
        Site {
            gate: site.gate.filter(|&gate| self.residue(gate, setting) == Residue::Whole),
            pickups: site.pickups.clone(),
            switching: switching.filter(|switching| !switching.touches().is_empty()).map(Box::new),
            exit: match self.exits[place as usize] {
                Residue::Open => Some(Lock::NONE),
                Residue::Shut => None,
                Residue::Whole => site.exit,
            },
            is_volatile: false,
        }
    }
}

/// Given the followed kinds that are `on`, and the `best` that all else can be. `None` if only a part would be left.
fn residue(lock: &Lock, on: KindSet, best: &Inventory) -> Option<Residue> {
    if lock.shut_by.intersects(on) {
        return Some(Residue::Shut);
    }
    let mut met = 0;
    for part in &lock.parts {
        match part.switches.intersects(on) {
            true if !part.needs_all_switches || on.includes(part.switches) => met += 1,
            true if (on | best.switched_on).includes(part.switches) => return None,
            _ if !best.meets_part(part) => return Some(Residue::Shut),
            _ => {}
        }
    }
    let is_open = met == lock.parts.len() && !best.has_any_on(&lock.shut_by);
    if is_open { Some(Residue::Open) } else { (met == 0).then_some(Residue::Whole) }
}
