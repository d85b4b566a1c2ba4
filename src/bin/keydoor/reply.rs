//! The output of one job of a batch.

use std::ops::ControlFlow;

use crate::failure::{Failure, Status};
use crate::{console, interrupt, json};

/// What some mazes have to say, kept until it is their turn.
#[derive(Default)]
pub struct Reply {
    pub out: String,
    pub err: String,
    pub status: Status,
}

impl Reply {
    pub fn fail(&mut self, file: &str, case: usize, failure: &Failure, as_json: bool) {
        self.status = Status::Unreadable;
        self.err += &format!("error: {}", failure.describe());
        if as_json {
            self.out += &json::error(file, case, failure);
        }
    }

    /// Prints the reply and raises `status` to its own. After Ctrl-C, nothing more is to be begun.
    pub fn deliver(self, status: &mut Status) -> ControlFlow<()> {
        console::print(&self.out);
        if !self.err.is_empty() {
            console::tell(&self.err);
        }
        *status = self.status.max(*status);
        if interrupt::is_raised() {
            *status = Status::Stopped.max(*status);
            return if self.status == Status::Stopped {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            };
        }
        ControlFlow::Continue(())
    }

    pub fn stop(&mut self, file: &str, case: usize, summary: &str) {
        self.status = self.status.max(Status::Stopped);
        self.err += &console::note(file, &format!("case {case}: {summary}"));
    }
}
