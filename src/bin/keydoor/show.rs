//! `keydoor show`

use std::path::{Path, PathBuf};

use clap::{Args, ColorChoice};
use keydoor::{Budget, Case, Figure, FileError, Form, View};

use crate::args::ReadingArgs;
use crate::failure::Failure;
use crate::limits::LimitArgs;
use crate::status::{self, ExitReason};
use crate::watch::Watch;
use crate::{console, input, output};

const EXAMPLES: &str = "Examples:
  keydoor show maze.txt
  keydoor show maze.txt -o route.png
  keydoor show --layers maze.txt -o layers.svg
  keydoor show --softlock level.tmx -o stuck.gif";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct ShowArgs {
    /// The maze; `-` or none for standard input
    #[arg(default_value = "-", hide_default_value = true)]
    file: PathBuf,
    /// Write a .svg, .png, .gif or .html file, and not to the terminal
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Draw a small copy of the maze for each set of keys on the route, shaded by distance
    #[arg(long, group = "view")]
    layers: bool,
    /// Shade the maze by the order in which it opens
    #[arg(long, group = "view")]
    spheres: bool,
    /// Draw a shortest way to get stuck
    #[arg(long, group = "view")]
    softlock: bool,
    /// Which maze of a file of many [default: 1]
    #[arg(long, value_name = "N")]
    case: Option<usize>,
    /// Whether the terminal's picture has colours
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    color: ColorChoice,
    #[command(flatten)]
    reading: ReadingArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(options: &ShowArgs) -> Result<(), Failure> {
    let form = match &options.output {
        Some(path) => form_of(path)?,
        None => Form::Terminal {
            columns: console::picture_columns(),
            has_colour: console::has_colour(options.color),
        },
    };
    let mut watch = Watch::new(&options.file, options.limits.time_limit);
    let bytes = options.draw(form, &mut watch).map_err(|error| watch.failure(error))?;
    match &options.output {
        Some(path) => output::replace(path, &bytes)?,
        None => console::print(&String::from_utf8_lossy(&bytes)),
    }
    Ok(())
}

fn form_of(path: &Path) -> Result<Form, Failure> {
    Form::from_extension(&path.extension().unwrap_or_default().to_string_lossy()).ok_or_else(|| {
        Failure::in_file(path, "its ending names no form of picture")
            .with_remedy("end it in .svg, .png, .gif or .html")
    })
}

impl ShowArgs {
    fn draw(&self, form: Form, watch: &mut Watch) -> Result<Vec<u8>, FileError> {
        let loader = self.reading.loader();
        let memory = self.limits.memory();
        let case = watch.read(memory, |budget| input::pick(&loader, &self.file, self.case, budget))?;
        let title = if self.output.is_some() { self.title(&case) } else { String::new() };
        let figure = watch.search(memory, |budget| self.figure(case, budget))?.titled(title);
        console::tell_all(figure.notice().cloned());
        if let Some(summary) = figure.stop_summary() {
            console::tell(&console::note(
                &self.file.to_string_lossy(),
                &format!("{}: {summary}", watch.stopped_by()),
            ));
        }
        if !figure.is_complete() {
            status::raise(ExitReason::Stopped);
        }
        watch.draw(memory, |budget| figure.draw(form, budget))
    }

    fn figure(&self, case: Case, budget: &mut Budget) -> Result<Figure, FileError> {
        match self {
            Self { softlock: true, .. } => case.softlock_figure(budget),
            Self { layers: true, .. } => case.figure(View::Layers, budget),
            Self { spheres: true, .. } => case.figure(View::Spheres, budget),
            _ => case.figure(View::Route, budget),
        }
    }

    fn title(&self, case: &Case) -> String {
        let file = self.file.file_name().filter(|_| !input::is_stdin(&self.file));
        let parts = [
            file.map(|file| file.to_string_lossy().into_owned()),
            case.level_name().map(Into::into),
            self.case.map(|number| format!("case {number}")),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }
}
