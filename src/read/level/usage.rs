//! Which parts of a rules file have applied to some level.

use std::collections::BTreeSet;

use crate::read::builtin::spellings;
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

    /// A warning for each part of a rules file that had no effect, among the rules that could have had one.
    pub fn warnings<'a>(&self, file: &Rules, rules: impl IntoIterator<Item = &'a Rule>) -> Vec<String> {
        let (used, unused): (Vec<&Rule>, _) =
            rules.into_iter().partition(|rule| self.rules.contains(&rule.index));
        let mut warnings: Vec<String> = (unused.iter())
            .map(|rule| format!("the rule at line {} of the rules file matches nothing", rule.line))
            .collect();
        let spent = file.spend.iter().flatten().map(|name| ("spend", name.as_str()));
        let dropped = used.into_iter().flat_map(Rule::drops).map(|name| ("drops", name));
        for (field, name) in spent.chain(dropped).collect::<BTreeSet<_>>() {
            if name != "*" && !spellings(name).iter().any(|kind| self.kinds.contains(kind)) {
                warnings
                    .push(format!("`{field}` names \"{name}\", which is no kind of any level that was read"));
            }
        }
        warnings
    }
}
