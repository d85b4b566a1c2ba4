//! `keydoor validate`

use std::path::PathBuf;

use clap::Args;
use keydoor::Format;

use crate::args::{files_or_stdin, format_parser};
use crate::failure::{Failure, Status};
use crate::{console, input};

#[derive(Args)]
#[command(after_help = "Example:\n  keydoor validate --format boj9328 tests/*.in")]
pub struct Options {
    /// The files; `-` or none for standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The judge whose layout, alphabet and limits apply
    #[arg(long, value_parser = format_parser(), ignore_case = true)]
    format: Format,
}

pub fn run(options: &Options) -> Status {
    let check = |path: &PathBuf| {
        let (text, name) = (input::read_all(path, "an input", 1 << 30)?, path.to_string_lossy());
        let violations = keydoor::validate(&text, options.format);
        if violations.is_empty() {
            console::print(&format!("{}: valid\n", console::printable(&name)));
            return Ok(Status::Done);
        }
        violations
            .into_iter()
            .for_each(|violation| console::print(&Failure::from(violation).in_file(&name).describe()));
        Ok(Status::AtFault)
    };
    let statuses = files_or_stdin(&options.files)
        .iter()
        .map(|path| check(path).unwrap_or_else(|failure: Failure| failure.report()))
        .max();
    statuses.unwrap_or_default()
}
