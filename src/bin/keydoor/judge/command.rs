//! `keydoor judge`

use std::path::PathBuf;

use clap::Args;
use keydoor::Stress;

use super::session;
use super::subject::ProgramArgs;
use crate::failure::Failure;
use crate::interrupt;

const EXAMPLES: &str = "Examples:
  keydoor judge 1194.py
  keydoor judge --format leetcode864 Solution.java
  keydoor judge --format boj9328 -- pypy3 mine.py

The program runs with your rights: this is not a sandbox. The tests are keydoor's own, and may be harder than the \
judge's.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct JudgeArgs {
    #[command(flatten)]
    subject: ProgramArgs,
    /// Save a failing input and its right output in this folder
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
}

pub fn run(options: &JudgeArgs) -> Result<(), Failure> {
    let _guard = interrupt::Guard::also_for_termination();
    let subject = &options.subject;
    let problem = subject.problem()?;
    let limits = subject.overriding(problem.limits(subject.language()?));
    let report = session::run(subject, problem, limits, Stress::judge(problem, limits))?;
    session::print(subject, report, options.save.as_deref());
    Ok(())
}
