//! The rules file: what a symbol or a labelled thing means.

mod file;
mod in_force;
mod index;
mod matcher;
mod patterns;
mod piece;
mod rule;
mod target;
mod thing_index;
mod tree;
mod values;

pub use file::Rules;
pub(super) use in_force::RulesInForce;
pub(super) use patterns::folded;
pub(super) use rule::{Grouping, Role, Rule, SwitchesNeeded};
pub(super) use target::{Destination, Target};
pub(super) use thing_index::ThingIndex;
pub(super) use values::Needs;
