//! The `keydoor` command. Files, processes, clocks, signals and the terminal live here, not in the library.

mod args;
mod batch;
mod check;
mod console;
mod failure;
mod generate;
mod input;
mod interrupt;
mod json;
mod levels;
mod limits;
mod loaded;
mod output;
mod reply;
mod show;
mod solve;
mod stress;
mod validate;
mod verify;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use args::{Cli, Command};
use failure::Status;

fn main() -> ExitCode {
    let result = match Cli::parse().command {
        Command::Solve(args) => Ok(solve::run(&args)),
        Command::Verify(args) => verify::run(&args),
        Command::Show(args) => show::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Gen(args) => generate::run(&args),
        Command::Validate(args) => Ok(validate::run(&args)),
        Command::Stress(args) => stress::run(&args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "keydoor", &mut script);
            console::print(&String::from_utf8_lossy(&script));
            Ok(Status::Done)
        }
    };
    let status = result.unwrap_or_else(|failure| failure.report());
    console::flush();
    ExitCode::from(status.code())
}
