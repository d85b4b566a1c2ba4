//! `keydoor solve`

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use keydoor::{Budget, Case, FileError, Outcome, Puzzle, SolveReport};

use crate::args::ReadingArgs;
use crate::limits::LimitArgs;
use crate::printout::Printout;
use crate::reply::{self, Reply, Responder};
use crate::watch::Watch;

const EXAMPLES: &str = "Examples:
  keydoor solve maze.txt
  keydoor solve --route < maze.txt
  keydoor solve --split-start day18.txt
  keydoor solve --json --time-limit 10 mazes/*.in";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct SolveArgs {
    /// The mazes; `-` or none for standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print the route after each answer, a line for each leg
    #[arg(long)]
    route: bool,
    /// Print one JSON object for each maze
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    reading: ReadingArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(options: &SolveArgs) {
    reply::to_all(&options.files, &options.reading.loader(), &options.limits, options);
}

impl Responder for SolveArgs {
    fn answer(&self, case: &Case, watch: &mut Watch, sharers: usize, reply: &mut Reply) {
        if let Some(puzzle) =
            case.puzzle().filter(|puzzle| puzzle.asks_yes_or_no() && !self.json && !self.route)
        {
            return self.yes_or_no(case, puzzle, watch, sharers, reply);
        }
        let is_stopped = |report: &SolveReport| matches!(report.outcome(), Outcome::Stopped(_));
        let solve = if self.json || self.route { Case::solve } else { Case::solve_for_answer };
        let report =
            self.limits.search(case.maze(), watch, sharers, |budget| solve(case, budget), is_stopped);
        if let Some(summary) = report.stop_summary() {
            reply.stop(case.file(), case.number(), &format!("{}: {summary}", watch.stopped_by()));
        }
        reply.out = self.printout(report);
    }

    fn answer_unread(&self, error: &FileError, reply: &mut Reply) -> bool {
        let Some(report) = SolveReport::of_stopped_reading(error) else { return false };
        reply.out = self.printout(report);
        true
    }

    fn prints_json(&self) -> bool {
        self.json
    }
}

impl SolveArgs {
    fn printout(&self, report: SolveReport) -> Printout {
        if self.json {
            return Printout::json(report);
        }
        let has_route = self.route;
        Printout::new(move |out| {
            writeln!(out, "{report}")?;
            report.legs().take_while(|_| has_route).try_for_each(|leg| writeln!(out, "{leg}"))
        })
    }

    /// Spares the search for the fewest moves, which nothing would print.
    fn yes_or_no(&self, case: &Case, puzzle: &Puzzle, watch: &mut Watch, sharers: usize, reply: &mut Reply) {
        let search = |budget: &mut Budget| case.is_solvable(budget);
        match self.limits.search(case.maze(), watch, sharers, search, Option::is_none) {
            Some(is_solvable) => reply.out = Printout::line(puzzle.judge_line(is_solvable.then_some(0))),
            None => {
                reply.out = Printout::line("?");
                reply.stop(case.file(), case.number(), watch.stopped_by());
            }
        }
    }
}
