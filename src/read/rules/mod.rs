//! The rules file: what a symbol or a labelled thing means.

mod file;
mod matcher;
mod rule;
mod values;

pub use file::Rules;
pub(super) use rule::{Grouping, Role, Rule};
pub(super) use values::Needs;
