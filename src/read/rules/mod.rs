//! The rules file: what a symbol or a labelled thing means.

mod file;
mod in_force;
mod index;
mod matcher;
mod patterns;
mod piece;
mod rule;
mod tree;
mod values;

pub use file::Rules;
pub(super) use in_force::RulesInForce;
pub(super) use rule::{Grouping, Role, Rule};
pub(super) use values::Needs;
