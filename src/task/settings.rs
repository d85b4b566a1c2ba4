//! *Settings*: which of a few kinds of switch are on, as a small number. A search can then take them as part of a place.

use super::graph::Task;
use crate::maze::{Kind, KindSet, bits};

#[derive(Clone, Default)]
pub struct Settings {
    /// By bit.
    followed: Vec<Kind>,
}

impl Settings {
    /// For so many of the kinds whose switches can hurt.
    pub fn of(task: &Task, most: usize) -> Self {
        Self { followed: (task.kinds.volatile_switches & task.kinds.set_on).iter().take(most).collect() }
    }

    #[inline]
    pub fn count(&self) -> u32 {
        1 << self.followed.len()
    }

    pub fn kinds(&self) -> KindSet {
        self.followed.iter().copied().collect()
    }

    #[inline]
    pub fn with_on(&self, on: KindSet) -> u32 {
        self.followed
            .iter()
            .enumerate()
            .fold(0, |setting, (bit, &kind)| setting | u32::from(on.has(kind)) << bit)
    }

    pub fn kinds_on(&self, setting: u32) -> KindSet {
        bits(setting.into()).map(|bit| self.followed[bit]).collect()
    }

    /// A *place* is a node with a setting.
    #[inline]
    pub fn place(&self, node: u32, setting: u32) -> u32 {
        node << self.followed.len() | setting
    }

    /// A place's node and setting.
    #[inline]
    pub fn split(&self, place: u32) -> (u32, u32) {
        (place >> self.followed.len(), place & (self.count() - 1))
    }

    /// The place of a walker who arrives on a node.
    #[inline]
    pub fn arrive(&self, task: &Task, node: u32, setting: u32) -> u32 {
        let switching = task.site(node).and_then(|site| site.switching.as_ref());
        self.place(
            node,
            switching.map_or(setting, |switching| self.with_on(switching.apply(self.kinds_on(setting)))),
        )
    }
}
