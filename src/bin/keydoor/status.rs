//! The exit code.

use std::sync::atomic::{AtomicBool, AtomicU8, Ordering::Relaxed};

/// What a shell reports of a program that `SIGPIPE` ended.
const CLOSED_PIPE: u8 = 141;

/// In rising order of precedence.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum ExitReason {
    #[default]
    Done,
    Stopped,
    AtFault,
    Unreadable,
}

static WORST: AtomicU8 = AtomicU8::new(ExitReason::Done as u8);
static IS_VERDICT: AtomicBool = AtomicBool::new(false);

/// Call this before printing what it stands for, since printing may end the program.
pub fn raise(status: ExitReason) {
    WORST.fetch_max(status as u8, Relaxed);
}

/// Says that scripts take exit code 0 to mean that all is well.
pub fn treat_as_verdict() {
    IS_VERDICT.store(true, Relaxed);
}

pub fn code() -> u8 {
    match WORST.load(Relaxed) {
        worst if worst == ExitReason::Unreadable as u8 => 2,
        worst if worst == ExitReason::AtFault as u8 => 1,
        worst if worst == ExitReason::Stopped as u8 => 3,
        _ => 0,
    }
}

/// The code with which to end when nobody reads the output any more. A verdict cut short is never a pass.
pub fn code_for_closed_pipe() -> u8 {
    match IS_VERDICT.load(Relaxed) {
        false => 0,
        true if WORST.load(Relaxed) >= ExitReason::AtFault as u8 => code(),
        true => CLOSED_PIPE,
    }
}
