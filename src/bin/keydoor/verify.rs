//! `keydoor verify`

use std::path::PathBuf;

use clap::Args;
use keydoor::Budget;

use crate::args::ReadingArgs;
use crate::failure::Failure;
use crate::status::{self, ExitReason};
use crate::{console, input};

const EXAMPLES: &str = "Examples:
  echo LRRRR | keydoor verify maze.txt
  keydoor solve --json maze.txt > route.json && keydoor verify maze.txt route.json";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct VerifyArgs {
    /// The maze
    file: PathBuf,
    /// A file of the letters UDLR, or the output of `solve --route` or `solve --json`
    #[arg(default_value = "-")]
    route: PathBuf,
    /// Which maze of a file of many [default: 1]
    #[arg(long, value_name = "N")]
    case: Option<usize>,
    #[command(flatten)]
    reading: ReadingArgs,
}

pub fn run(options: &VerifyArgs) -> Result<(), Failure> {
    if input::is_stdin(&options.file) && input::is_stdin(&options.route) {
        return Err(Failure::new("the maze and the route cannot both come from standard input"));
    }
    let budget = &mut Budget::new().memory(usize::MAX);
    let case = input::pick(&options.reading.loader(), &options.file, options.case, budget)?;
    let report =
        case.verify(&options.route.to_string_lossy(), input::read_all(&options.route, "a route")?)?;
    if report.moves().is_err() {
        status::raise(ExitReason::AtFault);
    }
    console::print(&format!("{report}\n"));
    Ok(())
}
