//! The memory that results take, which a budget must leave to them while later work runs.

use crate::check::{Report, Softlock};
use crate::maze::{Direction, Outcome, Route};

pub fn of_route(route: &Route) -> usize {
    size_of_val(route.legs()) + route.moves() as usize * size_of::<Direction>()
}

pub fn of_outcome(outcome: &Outcome) -> usize {
    outcome.best().map_or(0, |best| best.route().map_or(size_of_val(best.treasures()), of_route))
}

pub fn of_report(report: &Report) -> usize {
    let keys: usize = report.spheres().iter().map(|sphere| size_of_val(sphere.keys())).sum();
    let messages: usize = report.findings().iter().map(|finding| finding.message().len()).sum();
    let par = report.par().map_or(0, of_outcome);
    let softlock = report.softlock().map(Softlock::route).map_or(0, of_route);
    size_of_val(report.spheres()) + keys + size_of_val(report.findings()) + messages + par + softlock
}
