//! What release `25c9e9f` added.

mod commands;
mod library;
mod rules_files;

use crate::transcript::{Additions, Transcript};

const FINDINGS: [&str; 3] = ["no-goal", "uncertain", "softlock-if-spent"];

fn transcript(files: &[(&str, &str)]) -> Transcript {
    let fields = &["has_softlock", "shortest", "unread", "tests", "seconds", "megabytes", "test"];
    Transcript { additions: Additions { fields, findings: &FINDINGS }, ..Transcript::with(files) }
}
