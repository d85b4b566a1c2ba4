//! The limits of the command line, and how threads share the memory.

use std::sync::{PoisonError, RwLock};
use std::time::Duration;

use clap::Args;
use keydoor::{Budget, Maze};

use crate::args::{seconds, thread_count};
use crate::watch::Watch;

/// What the program takes before it reads anything, with some room for what no budget accounts for.
const BASE_MEMORY: usize = 8 << 20;

/// Held shared by work that has a share of the memory, and alone by work that has it all.
static MEMORY: RwLock<()> = RwLock::new(());

#[derive(Args)]
#[command(next_help_heading = "Limits")]
pub struct LimitArgs {
    /// Stop the work on each maze after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
    /// The most memory for the process, such as 512M
    #[arg(long, value_name = "SIZE", default_value = "4G", value_parser = size)]
    memory_limit: usize,
    /// How many mazes to work on at once [default: the number of cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    threads: Option<u16>,
}

pub fn size(text: &str) -> Result<usize, &'static str> {
    match parse_size::Config::new().with_binary().parse_size(text) {
        Ok(bytes) if bytes >= 1 << 20 => Ok(usize::try_from(bytes).unwrap_or(usize::MAX)),
        _ => Err("give a size of at least 1M, such as 512M or 4G"),
    }
}

impl LimitArgs {
    pub fn threads(&self) -> usize {
        thread_count(self.threads)
    }

    /// The memory for all budgets together.
    pub fn memory(&self) -> usize {
        (self.memory_limit - self.memory_limit / 32).saturating_sub(BASE_MEMORY).max(self.memory_limit / 8)
    }

    /// Gives `work` the memory of one of `sharers`.
    pub fn shared<T>(&self, sharers: usize, work: impl FnOnce(usize) -> T) -> T {
        let _shared = (sharers > 1).then(|| MEMORY.read().unwrap_or_else(PoisonError::into_inner));
        work(self.memory() / sharers)
    }

    /// Makes the other threads wait, and gives `work` all the memory but the bytes that they hold meanwhile.
    pub fn alone<T>(&self, held: usize, work: impl FnOnce(usize) -> T) -> T {
        let _alone = MEMORY.write().unwrap_or_else(PoisonError::into_inner);
        work(self.memory().saturating_sub(held))
    }

    /// Runs a search on a maze, as one of `sharers` at once. If it `is_stopped` for lack of memory, it runs
    /// again alone, so that no answer depends on the number of threads.
    pub fn search<T>(
        &self,
        maze: &Maze,
        watch: &mut Watch,
        sharers: usize,
        search: impl Fn(&mut Budget) -> T,
        is_stopped: impl Fn(&T) -> bool,
    ) -> T {
        let result = self.shared(sharers, |memory| watch.search(memory, &search));
        if sharers == 1 || watch.has_halted() || !is_stopped(&result) {
            return result;
        }
        drop(result);
        // The waiting threads' mazes are taken to be like this one.
        self.alone((sharers - 1) * maze.height() * maze.width(), |memory| watch.search(memory, &search))
    }
}
