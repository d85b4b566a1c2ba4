//! Turns the limits of the command line into a search's budget, and shows its progress.

use std::ops::ControlFlow;
use std::sync::{PoisonError, RwLock};
use std::time::{Duration, Instant};

use keydoor::{Budget, Maze, Outcome, Progress, Report};

use crate::args::{Limits, thread_count};
use crate::{console, interrupt};

/// What the program takes before it reads anything, with some room for what no search accounts for.
const BASE_MEMORY: usize = 6 << 20;
const FIRST_PROGRESS: Duration = Duration::from_secs(1);
const PROGRESS_EVERY: Duration = Duration::from_millis(200);

/// Held shared by searches that have a share of the memory, and alone by one that has it all.
static MEMORY: RwLock<()> = RwLock::new(());

/// Why a search was stopped from outside.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Halt {
    Time,
    Interrupt,
    /// The machine has less memory than the limit allows.
    Machine,
}

impl Halt {
    /// `None` stands for the memory limit.
    pub fn describe(halt: Option<Self>) -> &'static str {
        match halt {
            Some(Self::Time) => "the time limit",
            Some(Self::Interrupt) => "Ctrl-C",
            Some(Self::Machine) => "the machine's lack of memory",
            None => "the memory limit",
        }
    }
}

impl Limits {
    pub fn threads(&self) -> usize {
        thread_count(self.threads)
    }

    /// The memory for mazes and searches together.
    pub fn memory(&self) -> usize {
        (self.memory_limit - self.memory_limit / 32).saturating_sub(BASE_MEMORY).max(self.memory_limit / 8)
    }

    pub fn solve(&self, name: &str, maze: &Maze, sharers: usize) -> (Outcome, Option<Halt>) {
        self.search(
            name,
            maze,
            sharers,
            |budget| keydoor::solve_within(maze, budget),
            |outcome| matches!(outcome, Outcome::Stopped(_)),
        )
    }

    pub fn check(&self, name: &str, maze: &Maze, sharers: usize) -> (Report, Option<Halt>) {
        self.search(
            name,
            maze,
            sharers,
            |budget| keydoor::check(maze, budget),
            |report| !report.is_complete(),
        )
    }

    /// Runs a search on a maze, as one of `sharers` at once. If it `is_stopped` for lack of
    /// memory, it runs again alone, so that no answer depends on the number of threads.
    pub fn search<T>(
        &self,
        name: &str,
        maze: &Maze,
        sharers: usize,
        search: impl Fn(&mut Budget) -> T,
        is_stopped: impl Fn(&T) -> bool,
    ) -> (T, Option<Halt>) {
        let mut watch = Watch {
            name,
            began: Instant::now(),
            limit: self.time_limit,
            next_show: FIRST_PROGRESS,
            halt: None,
            guard: None,
            checked_memory: 0,
        };
        let cells = (maze.height() + 2) * (maze.width() + 1);
        let run = |watch: &mut Watch, memory: usize| {
            search(
                &mut Budget::new()
                    .memory(memory.saturating_sub(cells * sharers))
                    .observer(|progress| watch.poll(progress)),
            )
        };
        if sharers > 1 {
            let _shared = MEMORY.read().unwrap_or_else(PoisonError::into_inner);
            let result = run(&mut watch, self.memory() / sharers + cells * (sharers - 1));
            if watch.halt.is_some() || !is_stopped(&result) {
                return (result, watch.halt);
            }
        }
        let waiting_since = Instant::now();
        let _alone = MEMORY.write().unwrap_or_else(PoisonError::into_inner);
        watch.began += waiting_since.elapsed();
        (run(&mut watch, self.memory()), watch.halt)
    }
}

struct Watch<'a> {
    name: &'a str,
    began: Instant,
    limit: Option<Duration>,
    next_show: Duration,
    halt: Option<Halt>,
    guard: Option<interrupt::Guard>,
    checked_memory: usize,
}

impl Watch<'_> {
    fn poll(&mut self, progress: &Progress) -> ControlFlow<()> {
        self.guard.get_or_insert_with(interrupt::Guard::new);
        console::flush_if_due();
        let elapsed = self.began.elapsed();
        if elapsed >= self.next_show {
            self.next_show = elapsed + PROGRESS_EVERY;
            let best = progress.best.map_or("none yet".into(), |best| best.to_string());
            let Progress { bound, states, memory, .. } = progress;
            let seconds = elapsed.as_secs();
            console::show_progress(&format!(
                "{seconds} s: best {best}, bound {bound}, {states} states, {} MB: {}",
                memory >> 20,
                self.name
            ));
        }
        if interrupt::is_raised() {
            self.halt = Some(Halt::Interrupt);
        } else if self.limit.is_some_and(|limit| elapsed >= limit) {
            self.halt = Some(Halt::Time);
        } else if progress.memory > self.checked_memory + (32 << 20) {
            self.checked_memory = progress.memory;
            // What was just reserved is not touched yet, and the next step may be half as much again.
            self.halt = free_memory()
                .is_some_and(|free| free < progress.memory / 2 + (64 << 20))
                .then_some(Halt::Machine);
        }
        if self.halt.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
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
