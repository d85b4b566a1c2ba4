//! `keydoor show`

use std::io::IsTerminal;
use std::path::PathBuf;

use clap::{Args, ColorChoice};
use keydoor::{Maze, Picture, PictureError, View};

use crate::args::{Limits, Reading};
use crate::failure::{Failure, Status};
use crate::{console, input, output, solve};

const EXAMPLES: &str = "Examples:
  keydoor show maze.txt
  keydoor show maze.txt -o route.png
  keydoor show --layers maze.txt -o layers.svg
  keydoor show --softlock level.tmx -o stuck.gif";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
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
    reading: Reading,
    #[command(flatten)]
    limits: Limits,
}

type Form = fn(&Picture) -> Vec<u8>;

const FORMS: [(&str, Form); 4] = [
    ("svg", |picture| picture.svg().into()),
    ("png", |picture| picture.png()),
    ("gif", |picture| picture.gif()),
    ("html", |picture| picture.html().into()),
];

pub fn run(options: &Options) -> Result<Status, Failure> {
    let form = |path: &PathBuf| {
        let form = FORMS
            .iter()
            .find(|form| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(form.0)));
        let unknown = Failure::new("its ending names no form of picture")
            .with_remedy("end it in .svg, .png, .gif or .html");
        form.map(|form| form.1).ok_or(unknown.in_file(&path.to_string_lossy()))
    };
    let form = options.output.as_ref().map(form).transpose()?;
    let loaded = input::one_case(&options.file, &options.reading, options.case, options.limits.memory())?;
    let (maze, name) = (loaded.maze(), options.file.to_string_lossy());
    let refusal = |error: PictureError| {
        let remedy = if options.layers {
            "leave out `--layers`"
        } else {
            "draw a part of the maze, or use `keydoor solve --route`"
        };
        let failure = Failure::new(&error).in_file(&name);
        if error == PictureError::TooLarge { failure.with_remedy(remedy) } else { failure }
    };
    Picture::fits(maze).map_err(refusal)?;
    let (picture, status) = options.picture(&name, maze);
    let picture = picture.map_err(refusal)?;
    let Some((path, form)) = options.output.as_ref().zip(form) else {
        console::print(&in_terminal(&picture, options.color));
        return Ok(status);
    };
    let file = options
        .file
        .file_name()
        .filter(|_| !input::is_stdin(&options.file))
        .map(|file| file.to_string_lossy().into_owned());
    let parts = [file, loaded.name().map(Into::into), options.case.map(|case| format!("case {case}"))];
    output::replace(
        path,
        &form(&picture.titled(&parts.into_iter().flatten().collect::<Vec<_>>().join(", "))),
    )?;
    Ok(status)
}

impl Options {
    fn picture<'a>(&self, name: &str, maze: &'a Maze) -> (Result<Picture<'a>, PictureError>, Status) {
        let mut status = Status::Done;
        if self.softlock {
            let (report, _) = self.limits.check(name, maze, 1);
            if let Some(softlock) = report.softlock() {
                return (Picture::of_softlock(maze, softlock), status);
            }
            let reason;
            (reason, status) = match (report.is_beatable(), report.has_softlock()) {
                (Some(false), _) => {
                    ("the level cannot be beaten, so it has no softlock to draw", Status::Done)
                }
                (_, Some(false)) => ("there is no softlock; this is the best route", Status::Done),
                (_, Some(true)) => {
                    ("a player can get stuck, but the search for the way there was stopped", Status::Stopped)
                }
                (_, None) => {
                    ("the search for a softlock was stopped; none is found or ruled out", Status::Stopped)
                }
            };
            console::tell(&console::note(name, reason));
        }
        let (outcome, halt) = self.limits.solve(name, maze, 1);
        if let Some(summary) = solve::stop_summary(maze, &outcome, halt) {
            console::tell(&console::note(name, &summary));
            status = Status::Stopped;
        }
        let view = if self.layers {
            View::Layers
        } else if self.spheres {
            View::Spheres
        } else {
            View::Route
        };
        (Picture::new(maze, &outcome, view), status)
    }
}

fn in_terminal(picture: &Picture, choice: ColorChoice) -> String {
    let (is_terminal, variable) =
        (std::io::stdout().is_terminal(), |name| std::env::var(name).unwrap_or_default());
    let has_colour = match choice {
        ColorChoice::Auto => is_terminal && variable("NO_COLOR").is_empty() && variable("TERM") != "dumb",
        choice => choice == ColorChoice::Always,
    };
    picture.terminal(
        is_terminal.then(console::columns).flatten().or(variable("COLUMNS").parse().ok()),
        has_colour,
    )
}

/// A small maze with its answer, for another subcommand's report.
pub fn sketch(maze: &Maze) -> String {
    let picture = Picture::new(maze, &keydoor::solve(maze), View::Route);
    picture.map_or_else(|error| format!("{error}\n"), |picture| in_terminal(&picture, ColorChoice::Auto))
}
