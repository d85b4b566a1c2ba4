//! The processor time and the memory of a running program and of all that it started.
//!
//! They are watched, and not limited by the system: a limit on address space would stop Java, Node and Go, which
//! reserve far more than they use.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

/// A program that fills memory as fast as it can takes some tens of megabytes between two looks.
const LOOK_EVERY: Duration = Duration::from_millis(10);
/// Looking for children reads every process of the machine.
const FIND_CHILDREN_EVERY: Duration = Duration::from_millis(100);

/// What a program may take where nothing else limits it: a quarter of the machine's memory.
pub fn safe_memory() -> u64 {
    const LEAST: u64 = 1 << 30;
    let Ok(mut system) = System::new() else { return LEAST };
    system.refresh_memory();
    let total = system.cgroup_limits().map_or(system.total_memory(), |limits| limits.total_memory);
    (total / 4).max(LEAST)
}

pub struct Monitor {
    system: Option<System>,
    /// By process of the program, its processor time when it was last seen.
    times: HashMap<Pid, Duration>,
    last_look: Instant,
    last_search: Instant,
    last_progress: Instant,
    pub peak_memory: u64,
}

impl Monitor {
    pub fn new(process: u32) -> Self {
        let now = Instant::now();
        let times = HashMap::from([(Pid::from_u32(process), Duration::ZERO)]);
        Self { system: None, times, last_look: now, last_search: now, last_progress: now, peak_memory: 0 }
    }

    pub fn cpu_time(&self) -> Duration {
        self.times.values().sum()
    }

    /// How long the program was seen to make no use of the processor.
    pub fn idle_time(&self) -> Duration {
        self.last_look.saturating_duration_since(self.last_progress)
    }

    /// Takes a look, if one is due.
    pub fn update(&mut self) {
        if self.last_look.elapsed() < LOOK_EVERY {
            return;
        }
        if self.last_search.elapsed() >= FIND_CHILDREN_EVERY {
            self.find_children();
        }
        let before = self.cpu_time();
        let processes = self.times.keys().copied().collect::<Vec<_>>();
        self.system = self.system.take().or_else(|| System::new().ok());
        let Some(system) = &mut self.system else { return };
        let mut memory = 0;
        let wanted = ProcessRefreshKind::nothing().without_tasks().with_cpu().with_memory();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&processes), true, wanted);
        for process in processes.iter().filter_map(|&process| system.process(process)) {
            memory += process.memory();
            self.times.insert(process.pid(), Duration::from_millis(process.accumulated_cpu_time()));
        }
        self.peak_memory = self.peak_memory.max(memory);
        self.last_look = Instant::now();
        if self.cpu_time() > before {
            self.last_progress = self.last_look;
        }
    }

    fn find_children(&mut self) {
        let Ok(mut system) = System::new() else { return };
        system.refresh_processes_specifics(
            ProcessesToUpdate::All,
            true,
            ProcessRefreshKind::nothing().without_tasks(),
        );
        let mut parents: Vec<Pid> = self.times.keys().copied().collect();
        while let Some(parent) = parents.pop() {
            for (&child, process) in system.processes() {
                if process.parent() == Some(parent) && !self.times.contains_key(&child) {
                    self.times.insert(child, Duration::ZERO);
                    parents.push(child);
                }
            }
        }
        self.last_search = Instant::now();
    }
}

/// Lets the programs that are started from now on recurse as deep as their memory allows, as judges do.
pub fn allow_deep_recursion() {
    #[cfg(unix)]
    {
        use nix::sys::resource::{Resource, getrlimit, setrlimit};
        if let Ok((soft, hard)) = getrlimit(Resource::RLIMIT_STACK) {
            // If the system refuses, they keep the usual stack.
            let _ = setrlimit(Resource::RLIMIT_STACK, soft.max(hard.min(512 << 20)), hard);
        }
    }
}

/// The least peak of memory that the system reports of any child: Linux counts the parent's, from before the
/// child became another program.
pub fn inherited_peak() -> u64 {
    #[cfg(target_os = "linux")]
    if let Ok(usage) = nix::sys::resource::getrusage(nix::sys::resource::UsageWho::RUSAGE_SELF) {
        return u64::try_from(usage.max_rss()).unwrap_or(0) << 10;
    }
    0
}
