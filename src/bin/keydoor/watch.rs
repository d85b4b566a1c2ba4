//! The observer of the work on one maze: it keeps the time, notices Ctrl-C, and shows progress.

use std::ops::ControlFlow;
use std::path::Path;
use std::time::{Duration, Instant};

use keydoor::{Budget, FileError, Progress};

use crate::failure::Failure;
use crate::{console, interrupt};

const FIRST_PROGRESS: Duration = Duration::from_secs(1);
const PROGRESS_EVERY: Duration = Duration::from_millis(200);
/// Drawing has at least this long, so that a search which used up the time can still show what it found.
const LEAST_DRAWING_TIME: Duration = Duration::from_secs(1);

/// Why work was stopped from outside.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Halt {
    Time,
    Interrupt,
    /// The machine has less memory than the limit allows.
    Machine,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Reading,
    Searching,
    Drawing,
}

pub struct Watch<'a> {
    file: &'a Path,
    limit: Option<Duration>,
    /// The time of the stages that are over. Waiting between them does not count.
    spent: Duration,
    next_show: Duration,
    halt: Option<Halt>,
}

/// A stage from its first poll on. Small mazes never get that far, and so cost no look at the clock.
struct Running {
    since: Instant,
    checked_memory: usize,
    /// Present if Ctrl-C stops the stage; otherwise it ends the program.
    guard: Option<interrupt::Guard>,
}

impl<'a> Watch<'a> {
    pub fn new(file: &'a Path, limit: Option<Duration>) -> Self {
        Self { file, limit, spent: Duration::ZERO, next_show: FIRST_PROGRESS, halt: None }
    }

    pub fn read<T>(&mut self, memory: usize, work: impl FnOnce(&mut Budget) -> T) -> T {
        self.run(Stage::Reading, memory, work)
    }

    pub fn search<T>(&mut self, memory: usize, work: impl FnOnce(&mut Budget) -> T) -> T {
        self.run(Stage::Searching, memory, work)
    }

    pub fn draw<T>(&mut self, memory: usize, work: impl FnOnce(&mut Budget) -> T) -> T {
        // Ctrl-C has used up the time, whatever the limit was.
        let limit = if interrupt::is_raised() { Some(Duration::ZERO) } else { self.limit };
        self.limit = limit.map(|limit| limit.max(self.spent + LEAST_DRAWING_TIME));
        self.run(Stage::Drawing, memory, work)
    }

    /// Whether the last stage was stopped from outside, and not by its memory.
    pub fn has_halted(&self) -> bool {
        self.halt.is_some()
    }

    /// "stopped by" and the cause, for a stage that was stopped.
    pub fn stopped_by(&self) -> &'static str {
        match self.halt {
            Some(Halt::Time) => "stopped by the time limit",
            Some(Halt::Interrupt) => "stopped by Ctrl-C",
            Some(Halt::Machine) => "stopped by the machine's lack of memory",
            None => "stopped by the memory limit",
        }
    }

    /// What to say of the error that the last stage ended with.
    pub fn failure(&self, error: FileError) -> Failure {
        if self.has_halted() && error.cause().stop_reason().is_some() {
            return Failure::in_file(self.file, format!("{}, and nothing was written", self.stopped_by()))
                .into_stop();
        }
        error.into()
    }

    fn run<T>(&mut self, stage: Stage, memory: usize, work: impl FnOnce(&mut Budget) -> T) -> T {
        let mut running = None;
        self.halt = None;
        let result = work(&mut Budget::new().memory(memory).observer(|progress| {
            let running = running.get_or_insert_with(|| self.begin(stage));
            self.halt = self.poll(stage, running, progress).or(self.halt);
            if self.has_halted() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        }));
        self.spent += running.map_or(Duration::ZERO, |running| running.since.elapsed());
        result
    }

    fn begin(&self, stage: Stage) -> Running {
        let catches_interrupt = match stage {
            // A pipe may keep a read waiting for ever, and no poll would see the flag.
            Stage::Reading => self.file.is_file(),
            Stage::Searching => true,
            // What a search had found at Ctrl-C is still drawn.
            Stage::Drawing => !interrupt::is_raised(),
        };
        Running {
            since: Instant::now(),
            checked_memory: 0,
            guard: catches_interrupt.then(interrupt::Guard::new),
        }
    }

    fn poll(&mut self, stage: Stage, running: &mut Running, progress: &Progress) -> Option<Halt> {
        console::flush_if_due();
        let elapsed = self.spent + running.since.elapsed();
        if elapsed >= self.next_show {
            self.next_show = elapsed + PROGRESS_EVERY;
            self.show(stage, elapsed, progress);
        }
        if interrupt::is_raised() && (stage != Stage::Drawing || running.guard.is_some()) {
            return Some(Halt::Interrupt);
        }
        if self.limit.is_some_and(|limit| elapsed >= limit) {
            return Some(if interrupt::is_raised() { Halt::Interrupt } else { Halt::Time });
        }
        if progress.memory <= running.checked_memory + (32 << 20) {
            return None;
        }
        running.checked_memory = progress.memory;
        // What was just reserved is not touched yet, and the next step may be half as much again.
        free_memory().is_some_and(|free| free < progress.memory / 2 + (64 << 20)).then_some(Halt::Machine)
    }

    fn show(&self, stage: Stage, elapsed: Duration, progress: &Progress) {
        let doing = match stage {
            Stage::Reading => "reading".into(),
            Stage::Drawing => "drawing".into(),
            Stage::Searching => {
                let best = progress.best.map_or("none yet".into(), |best| best.to_string());
                format!("best {best}, bound {}, {} states", progress.bound, progress.states)
            }
        };
        let seconds = elapsed.as_secs();
        let megabytes = progress.memory >> 20;
        console::show_progress(&format!("{seconds} s: {doing}, {megabytes} MB: {}", self.file.display()));
    }
}

/// What Linux says can still be had, on the machine and in the process's container.
fn free_memory() -> Option<usize> {
    let number = |path: &str, label: &str| {
        let text = std::fs::read_to_string(path).ok()?;
        text.lines()
            .find_map(|line| line.strip_prefix(label))?
            .split_whitespace()
            .next()?
            .parse::<usize>()
            .ok()
    };
    let machine = number("/proc/meminfo", "MemAvailable:").map(|kilobytes| kilobytes.saturating_mul(1024));
    let container =
        number("/sys/fs/cgroup/memory.max", "").zip(number("/sys/fs/cgroup/memory.stat", "anon "));
    machine.into_iter().chain(container.map(|(most, used)| most.saturating_sub(used))).min()
}
