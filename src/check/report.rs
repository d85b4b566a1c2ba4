//! All that a check has settled.

use super::finding::Finding;
use super::softlock::Softlock;
use super::spheres::Sphere;
use crate::maze::Outcome;

/// The result of [`check`](crate::check). What a budget cut short is left undecided, and never guessed.
#[derive(Clone, Debug, Default)]
pub struct Report {
    pub(super) is_beatable: Option<bool>,
    pub(super) par: Option<Outcome>,
    pub(super) spheres: Vec<Sphere>,
    pub(super) has_softlock: Option<bool>,
    pub(super) softlock: Option<Softlock>,
    pub(super) findings: Vec<Finding>,
    pub(super) is_complete: bool,
}

impl Report {
    /// The report on a level that has nothing to prove.
    #[cfg(feature = "reports")]
    pub(crate) fn without_goal(finding: Finding) -> Self {
        Self { findings: vec![finding], is_complete: true, ..Self::default() }
    }

    /// They come first, as the likely cause of any other.
    #[cfg(feature = "reports")]
    pub(crate) fn add_broken_links(&mut self, links: &[(Option<crate::maze::Position>, String)]) {
        let finding =
            |(at, message): &(_, String)| Finding::new(super::Code::BrokenLink, *at, message.clone());
        self.findings.splice(..0, links.iter().map(finding));
    }

    /// Puts doubts before the other warnings.
    #[cfg(feature = "reports")]
    pub(crate) fn add_doubts(&mut self, doubts: Vec<Finding>) {
        let errors = self.findings.iter().take_while(|finding| finding.code().is_error()).count();
        self.findings.splice(errors..errors, doubts);
    }

    /// Whether the goal can be met; for loot, whether every treasure can be taken. `None` if not decided.
    pub fn is_beatable(&self) -> Option<bool> {
        self.is_beatable
    }

    /// The search for the fewest moves; `None` for loot, and unless the level is beatable.
    pub fn par(&self) -> Option<&Outcome> {
        self.par.as_ref()
    }

    /// The order in which the level opens. It ignores spending and the way back, so it proves nothing.
    pub fn spheres(&self) -> &[Sphere] {
        &self.spheres
    }

    /// Whether a player can get stuck in a beatable level. `None` if not decided.
    pub fn has_softlock(&self) -> Option<bool> {
        self.has_softlock
    }

    /// A way to get stuck, if one was found within the budget. [`Softlock::is_shortest`] tells whether it is proven to
    /// be the shortest.
    pub fn softlock(&self) -> Option<&Softlock> {
        self.softlock.as_ref()
    }

    /// Errors first, then warnings.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// False if the budget stopped any part.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }
}
