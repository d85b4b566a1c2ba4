//! What a level's author wants to know: can it be beaten, in how many moves, and can a player get stuck.

pub(crate) mod cause;
mod finding;
mod softlock;
pub(crate) mod spheres;
#[cfg(test)]
mod tests;
mod warnings;
pub(crate) mod words;

use fearless_simd::Level;

pub use finding::{Code, Finding};
pub use softlock::Softlock;
pub use spheres::Sphere;

use self::spheres::Spheres;
use crate::budget::{Budget, Meter, Metered};
use crate::maze::{Goal, Maze, Outcome};
use crate::solve::{general, solve_with};

/// The result of [`check`]. What a budget cut short is left undecided, and never guessed.
#[derive(Clone, Debug, Default)]
pub struct Report {
    is_beatable: Option<bool>,
    par: Option<Outcome>,
    spheres: Vec<Sphere>,
    has_softlock: Option<bool>,
    softlock: Option<Softlock>,
    findings: Vec<Finding>,
    is_complete: bool,
}

impl Report {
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

    /// A shortest way to get stuck, if one was found within the budget.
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

/// Examines a level. The search for softlocks is exhaustive, and exponential in the doors that spend keys.
///
/// ```
/// use keydoor::{Budget, Code, Kind};
///
/// let mut maze = keydoor::parse(".A@aA1")?;
/// maze.spend(Kind::from_letter('a').unwrap());
/// let report = keydoor::check(&maze, &mut Budget::new());
/// assert_eq!(report.is_beatable(), Some(true));
/// assert_eq!(report.findings()[0].code(), Code::Softlock);
/// assert_eq!(report.softlock().unwrap().route().to_string(), "0,2 RLL");
/// # Ok::<(), keydoor::ParseError>(())
/// ```
pub fn check(maze: &Maze, budget: &mut Budget) -> Report {
    let (meter, mut report) = (&mut Meter::new(budget), Report::default());
    report.is_complete = meter.scoped(|meter| examine(maze, &mut report, meter)).is_ok();
    // The fewest moves come last: they can be the hardest part, and matter least.
    if report.is_beatable == Some(true) && maze.goal() != Goal::Loot {
        let par = solve_with(maze, Level::new(), None, meter);
        report.is_complete &= par.answer().is_some();
        report.par = Some(par);
    }
    report.findings.sort_by_key(|finding| (finding.code(), finding.at()));
    report
}

fn examine(maze: &Maze, report: &mut Report, meter: &mut Meter) -> Metered<()> {
    let spheres = Spheres::of(maze, meter)?;
    report.spheres.clone_from(&spheres.list);
    let is_beatable = spheres.meet_goal(maze)
        && (maze.is_reversible() || meter.scoped(|meter| general::can_be_won(maze, meter))?);
    report.is_beatable = Some(is_beatable);
    report.has_softlock = (!is_beatable || maze.is_reversible()).then_some(false);
    if !is_beatable {
        let (at, words) = cause::of(maze, &spheres, meter).unwrap_or((None, "no play meets the goal".into()));
        report.findings.push(Finding::new(Code::Unbeatable, at, words));
    }
    warnings::find(maze, &spheres, &mut report.findings, meter)?;
    if report.has_softlock.is_none() {
        let mut trap = None;
        let search = meter.scoped(|meter| general::find_trap(maze, &mut trap, meter));
        let softlock = trap.map(|trap| Softlock::new(maze, trap));
        if let (Err(_), Some(softlock)) = (&search, &softlock) {
            report.has_softlock = Some(true);
            let words = format!("{}; the search for the shortest way in was stopped", softlock.message);
            report.findings.push(Finding::new(Code::Softlock, None, words));
        }
        search?;
        (report.has_softlock, report.softlock) = (Some(softlock.is_some()), softlock);
        report.findings.extend(report.softlock.as_ref().map(Softlock::finding));
    }
    Ok(())
}
