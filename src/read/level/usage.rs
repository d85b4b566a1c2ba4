//! Which parts of a rules file have applied to some level.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use crate::read::builtin::spellings;
use crate::read::rules::{Rule, Rules};

#[derive(Debug, Default)]
pub struct RuleUsage {
    /// The indices of the rules that have matched.
    pub rules: FxHashSet<usize>,
    /// The names of the levels' kinds.
    pub kinds: FxHashSet<String>,
}

impl RuleUsage {
    #[cfg(feature = "reports")]
    pub fn add(&mut self, other: Self) {
        self.rules.extend(other.rules);
        self.kinds.extend(other.kinds);
    }

    /// A warning for each part of a rules file that had no effect, among the rules that could have had one.
    pub fn warnings<'a>(&self, file: &Rules, rules: impl IntoIterator<Item = &'a Rule>) -> Vec<String> {
        let mut warnings = Vec::new();
        let mut dropped = BTreeSet::new();
        for rule in rules {
            if self.rules.contains(&rule.index) {
                dropped.extend(rule.drops());
            } else {
                warnings.push(format!("the rule at line {} of the rules file matches nothing", rule.line));
            }
        }
        let mut spent = BTreeSet::new();
        spent.extend(file.spend.as_deref().unwrap_or_default().iter().map(String::as_str));
        for (field, names) in [("drops", dropped), ("spend", spent)] {
            for name in names {
                if name != "*" && !spellings(name).iter().any(|kind| self.kinds.contains(kind)) {
                    warnings.push(format!(
                        "`{field}` names \"{name}\", which is no kind of any level that was read"
                    ));
                }
            }
        }
        warnings
    }
}
