//! Taking a program through a test, on threads, and printing the report.

use std::path::Path;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use clap::ColorChoice;
use keydoor::{Ending, Problem, Run, RunLimits, Stress, StressReport, Verdict};

use super::build::{Built, build};
use super::program::Executable;
use super::subject::ProgramArgs;
use super::{monitor, save};
use crate::args::thread_count;
use crate::failure::Failure;
use crate::printout::Printout;
use crate::status::{self, ExitReason};
use crate::{console, interrupt};

pub fn run(
    subject: &ProgramArgs,
    problem: Problem,
    limits: RunLimits,
    stress: Stress,
) -> Result<StressReport, Failure> {
    let program = match subject.source.as_ref().map(|source| build(source, problem, limits)).transpose()? {
        None => Executable::of_command(&subject.command)?,
        Some(Built::Program(program)) => program,
        Some(Built::CompileError(words)) => return Ok(stress.compile_error(words)),
        Some(Built::Interrupted) => return Ok(stress.report()),
    };
    if subject.source.is_some() || limits.is_cpu_time {
        monitor::allow_deep_recursion();
    }
    let stress = search(&program, stress, thread_count(subject.threads))?;
    Ok(stress.finish(|job| {
        console::show_progress(&format!("shrinking: trying an input of {} bytes", job.input().len()));
        // What was found stands even if the program can no longer be started.
        program.run(job, &interrupt::is_raised).inspect_err(Failure::warn).unwrap_or_else(|_| cancelled())
    }))
}

pub fn print(subject: &ProgramArgs, mut report: StressReport, save_in: Option<&Path>) {
    for test in &mut report.failures {
        test.saved = save_in.and_then(|folder| save::save(test, folder).inspect_err(Failure::warn).ok());
    }
    if report.verdict() != Verdict::Accepted {
        status::raise(ExitReason::AtFault);
    }
    if !report.is_complete {
        status::raise(ExitReason::Stopped);
    }
    for warning in &report.warnings {
        console::tell(&format!("warning: {warning}\n"));
    }
    if subject.json {
        Printout::json(report).print();
    } else {
        console::print(&report.terminal(console::picture_columns(), console::has_colour(ColorChoice::Auto)));
    }
}

fn cancelled() -> Run {
    Run::new(Ending::Cancelled, "", Duration::ZERO)
}

struct SharedStress {
    stress: Stress,
    failure: Option<Failure>,
}

fn lock(shared: &Mutex<SharedStress>) -> MutexGuard<'_, SharedStress> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs the series on all threads, for as long as it looks for a failure.
fn search(program: &Executable, stress: Stress, threads: usize) -> Result<Stress, Failure> {
    let shared = Mutex::new(SharedStress { stress, failure: None });
    let recorded = Condvar::new();
    std::thread::scope(|scope| {
        for _ in 1..threads {
            // If the system refuses a thread, the others do its share.
            let _ = std::thread::Builder::new().spawn_scoped(scope, || work(program, &shared, &recorded));
        }
        work(program, &shared, &recorded);
    });
    let SharedStress { stress, failure } = shared.into_inner().unwrap_or_else(PoisonError::into_inner);
    failure.map_or(Ok(stress), Err)
}

fn work(program: &Executable, shared: &Mutex<SharedStress>, recorded: &Condvar) {
    let mut state = lock(shared);
    while state.stress.is_searching() {
        let Some(job) = state.stress.next_job() else {
            state = recorded.wait(state).unwrap_or_else(PoisonError::into_inner);
            continue;
        };
        drop(state);
        let run = program.run(&job, &|| interrupt::is_raised() || !lock(shared).stress.needs(&job));
        state = lock(shared);
        let run = run.unwrap_or_else(|failure| {
            state.failure = Some(failure);
            cancelled()
        });
        state.stress.record(job, run);
        console::show_progress(&state.stress.progress());
        recorded.notify_all();
    }
}
