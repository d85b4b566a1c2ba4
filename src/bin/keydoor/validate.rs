//! `keydoor validate`

use std::path::{Path, PathBuf};

use crate::language::locale;
use clap::Args;
use keydoor::{FileError, Format, printable};

use crate::args::format_parser;
use crate::failure::Failure;
use crate::status::{self, ExitReason};
use crate::{console, input};

#[derive(Args)]
#[command(after_help = "Example:\n  keydoor validate --format boj9328 tests/*.in")]
pub struct ValidateArgs {
    /// The files; `-` or none for standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The judge whose layout, alphabet and limits apply
    #[arg(long, value_parser = format_parser(), ignore_case = true)]
    format: Format,
}

pub fn run(options: &ValidateArgs) {
    for path in input::files_or_stdin(&options.files).iter() {
        match input::read_all(path, "an input") {
            Ok(text) => report(path, &text, options.format),
            Err(failure) => failure.report(),
        }
    }
}

fn report(path: &Path, text: &[u8], format: Format) {
    let name = path.to_string_lossy();
    let violations = keydoor::validate(text, format);
    if violations.is_empty() {
        return console::print(&format!("{}: valid\n", printable(&name)));
    }
    status::raise(ExitReason::AtFault);
    for violation in violations {
        console::print(&Failure::from(FileError::new(&name, 1, violation.in_locale(locale()))).describe());
    }
}
