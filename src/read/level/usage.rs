//! Which parts of a rules file have applied to some level.

use std::collections::BTreeSet;

use crate::read::builtin::names_kind;
use crate::read::rules::{Rule, Rules};

#[derive(Debug, Default)]
pub struct RuleUsage {
    /// The indices of the rules that have matched.
    pub rules: BTreeSet<usize>,
    /// The names of the levels' kinds.
    pub kinds: BTreeSet<String>,
}

impl RuleUsage {
    #[cfg(feature = "reports")]
    pub fn add(&mut self, other: Self) {
        self.rules.extend(other.rules);
        self.kinds.extend(other.kinds);
    }

    /// A warning for each part of the rules that had no effect.
    pub fn warnings(&self, rules: &Rules) -> Vec<String> {
        let is_used = |rule: &&Rule| self.rules.contains(&rule.index);
        let unused = rules.list.iter().filter(|rule| !is_used(rule));
        let mut warnings: Vec<String> = unused
            .map(|rule| format!("the rule at line {} of the rules file matches nothing", rule.line))
            .collect();
        let spent = rules.spend.iter().flatten().map(|name| ("spend", name.as_str()));
        let dropped = rules.list.iter().filter(is_used).flat_map(Rule::drops).map(|name| ("drops", name));
        for (field, name) in spent.chain(dropped).collect::<BTreeSet<_>>() {
            if name != "*" && !self.kinds.iter().any(|kind| names_kind(name, kind)) {
                warnings
                    .push(format!("`{field}` names \"{name}\", which is no kind of any level that was read"));
            }
        }
        warnings
    }
}
