//! `keydoor solve`

use std::fmt::Write;

use std::path::{Path, PathBuf};

use clap::Args;
use keydoor::{Goal, Maze, Outcome, ParseErrorKind, Solution};
use serde_json::{Value, json};

use crate::args::{Limits, Reading, files_or_stdin};
use crate::failure::Status;
use crate::input::{self, Case};
use crate::limits::Halt;
use crate::loaded::Loaded;
use crate::reply::Reply;
use crate::{batch, interrupt, json};

const EXAMPLES: &str = "Examples:
  keydoor solve maze.txt
  keydoor solve --route < maze.txt
  keydoor solve --split-start day18.txt
  keydoor solve --json --time-limit 10 mazes/*.in";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    /// The mazes; `-` or none for standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print the route after each answer, a line for each leg
    #[arg(long)]
    route: bool,
    /// Print one JSON object for each maze
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    limits: Limits,
}

pub fn run(options: &Options) -> Status {
    let (files, mut status) = (files_or_stdin(&options.files), Status::Done);
    let (threads, memory) = (|| options.limits.threads(), options.limits.memory());
    let deliver = |reply: Reply| reply.deliver(&mut status);
    let is_wanted = || !interrupt::is_raised();
    if let [path] = &files[..] {
        let work = |case, sharers| {
            let mut reply = Reply::default();
            options.answer(path, case, sharers, &mut reply);
            reply
        };
        batch::in_order(
            input::cases(path, &options.reading, memory).take_while(|_| is_wanted()),
            threads,
            work,
            deliver,
        );
    } else {
        let work = |path: &PathBuf, sharers| {
            let mut reply = Reply::default();
            let cases = input::cases(path, &options.reading, memory / sharers).take_while(|_| is_wanted());
            cases.for_each(|case| options.answer(path, case, sharers, &mut reply));
            reply
        };
        batch::in_order(files.iter().take_while(|_| is_wanted()), threads, work, deliver);
    }
    status
}

impl Options {
    fn answer(&self, path: &Path, case: Case, sharers: usize, reply: &mut Reply) {
        let name = path.to_string_lossy();
        reply.err += &case.notes;
        let puzzle = match case.loaded {
            Ok(puzzle) => puzzle,
            Err(failure) if failure.cause().is_some_and(|cause| cause.kind() == ParseErrorKind::Memory) => {
                let object = json!({"file": name, "case": case.number, "status": "stopped", "answer": null, "output": "?", "lower_bound": 0, "route": null});
                reply.out += &if self.json { json::line(&object) } else { "?\n".into() };
                return reply.stop(&name, case.number, "stopped by the memory limit while reading the maze");
            }
            Err(failure) => return reply.fail(&name, case.number, &failure, self.json),
        };
        let maze = puzzle.maze();

        if puzzle.asks_yes_or_no() && !self.json && !self.route {
            let (verdict, halt) = self.limits.search(
                &name,
                maze,
                sharers,
                |budget| keydoor::is_solvable(maze, budget),
                Option::is_none,
            );
            let _ = writeln!(
                reply.out,
                "{}",
                verdict.map_or("?".into(), |is_solvable| puzzle.judge_line(is_solvable.then_some(0)))
            );
            if verdict.is_none() {
                reply.stop(&name, case.number, &format!("stopped by {}", Halt::describe(halt)));
            }
            return;
        }
        let (outcome, halt) = self.limits.solve(&name, maze, sharers);
        let line =
            if let Outcome::Stopped(_) = outcome { "?".into() } else { puzzle.judge_line(outcome.answer()) };
        if let Some(summary) = stop_summary(maze, &outcome, halt) {
            reply.stop(&name, case.number, &summary);
        }
        if self.json {
            reply.out += &json::line(&object(&name, case.number, &puzzle, &outcome, line));
            return;
        }
        let _ = writeln!(reply.out, "{line}");
        for leg in outcome
            .best()
            .and_then(Solution::route)
            .filter(|_| self.route)
            .into_iter()
            .flat_map(|route| route.legs())
        {
            let _ = writeln!(reply.out, "{leg}");
        }
    }
}

/// What a stopped search knows, in words.
pub fn stop_summary(maze: &Maze, outcome: &Outcome, halt: Option<Halt>) -> Option<String> {
    let Outcome::Stopped(stopped) = outcome else { return None };
    let (bound, cause) = (stopped.bound(), Halt::describe(halt));
    Some(match (maze.goal(), outcome.best().map(Solution::answer)) {
        (Goal::Loot, best) => format!(
            "stopped by {cause}: {} treasures found, and at most {bound} can be taken",
            best.unwrap_or(0)
        ),
        (_, Some(best)) => format!(
            "stopped by {cause}: the best route found has {best} moves, and none has fewer than {bound}"
        ),
        (_, None) => format!("stopped by {cause}: no route was found, and none has fewer than {bound} moves"),
    })
}

fn object(file: &str, case: usize, puzzle: &Loaded, outcome: &Outcome, line: String) -> Value {
    let (goal, best) = (puzzle.maze().goal(), outcome.best());
    let (status, bound) = match outcome {
        Outcome::Solved(solution) => ("solved", Some(solution.answer())),
        Outcome::Impossible => ("impossible", None),
        Outcome::Stopped(stopped) => ("stopped", Some(stopped.bound())),
    };
    let mut object = json!({
        "file": file,
        "case": case,
        "format": puzzle.format_name(),
        "goal": goal.to_string(),
        "status": status,
        "answer": best.map(Solution::answer),
        "output": line,
    });
    if let Some(level) = puzzle.name() {
        object["level"] = json!(level);
    }
    if goal == Goal::Loot {
        object["upper_bound"] = json!(bound);
        object["treasures"] =
            best.into_iter().flat_map(Solution::treasures).map(|&at| json::position(at)).collect();
    } else {
        object["lower_bound"] = json!(bound);
        object["route"] = json!(best.and_then(Solution::route).map(json::route));
    }
    object
}
