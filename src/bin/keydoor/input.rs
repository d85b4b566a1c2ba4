//! The files that the command line names, where `-` is standard input.

use std::borrow::Cow;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use crate::language::locale;
use keydoor::{Budget, Case, Cases, FileError, Files, Loader, Notice, ParseErrorKind};

use crate::console;
use crate::disk::Disk;
use crate::failure::Failure;
use crate::limits::LimitArgs;
use crate::watch::Watch;

/// The most that is read of a route, or of a file to validate.
const LARGEST_WHOLE_FILE: u64 = 1 << 30;

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// The files named, or standard input if there is none.
pub fn files_or_stdin(files: &[PathBuf]) -> Cow<'_, [PathBuf]> {
    if files.is_empty() { vec![PathBuf::from("-")].into() } else { files.into() }
}

/// A person at a terminal is told that `awaited` is.
fn stdin(awaited: &str) -> io::Stdin {
    if io::stdin().is_terminal() {
        let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        console::tell(&format!(
            "Waiting for {awaited} on standard input: paste it, then press {end}. Or name a file.\n"
        ));
    }
    io::stdin()
}

pub fn read_all(path: &Path, awaited: &str) -> Result<Vec<u8>, Failure> {
    let mut bytes = Vec::new();
    let source = if is_stdin(path) { Ok(Box::new(stdin(awaited)) as _) } else { Disk.open(path) };
    let count = source
        .and_then(|source| source.take(LARGEST_WHOLE_FILE + 1).read_to_end(&mut bytes))
        .map_err(|error| FileError::unreadable(path, error))
        .map_err(|error| FileError::new(error.file(), 1, error.cause().clone().in_locale(locale())))?;
    if count as u64 > LARGEST_WHOLE_FILE {
        return Err(Failure::in_file(path, "is past the limit of 1 GB for a file"));
    }
    Ok(bytes)
}

pub fn open<'a>(loader: &'a Loader, path: &'a Path) -> Cases<'a> {
    if is_stdin(path) { loader.stream("-", stdin("a maze")) } else { loader.open(path) }
}

/// See [`Loader::game_of`].
pub fn game_of(loader: &Loader, path: &Path, limits: &LimitArgs) -> Option<PathBuf> {
    let mut watch = Watch::new(path, limits.time_limit);
    let look = |memory| watch.read(memory, |budget| loader.game_of(path, budget));
    if is_stdin(path) { None } else { limits.shared(limits.threads(), look) }
}

/// One case of a file, for the subcommands that work on one.
pub fn pick(
    loader: &Loader,
    path: &Path,
    number: Option<usize>,
    budget: &mut Budget,
) -> Result<Case, FileError> {
    let mut cases = open(loader, path);
    let case = cases.pick(number, budget);
    console::tell_all(cases.take_notices().into_iter().chain(loader.warnings()));
    case
}

/// One maze of a file, or the error in its place.
pub struct Input<'a> {
    pub case: Result<Case, FileError>,
    pub notices: Vec<Notice>,
    /// It has counted the time of the reading.
    pub watch: Watch<'a>,
}

/// The cases of a file, read as one of `sharers` at once. A file that needs more than its share of the memory is
/// read again alone, so that no answer depends on the number of threads.
pub fn each<'a>(
    loader: &'a Loader,
    path: &'a Path,
    limits: &'a LimitArgs,
    sharers: usize,
) -> impl Iterator<Item = Input<'a>> + Send {
    let mut cases = open(loader, path);
    let mut is_alone = sharers == 1;
    let can_reopen = move || !is_stdin(path) && path.is_file();
    (1..).map_while(move |number| {
        let mut watch = Watch::new(path, limits.time_limit);
        let read = |budget: &mut Budget| cases.read(budget);
        let mut case = match is_alone {
            true if sharers > 1 => limits.alone(0, |memory| watch.read(memory, read))?,
            _ => limits.shared(sharers, |memory| watch.read(memory, read))?,
        };
        let lacks_memory = case.as_ref().is_err_and(|error| error.cause().kind() == ParseErrorKind::Memory);
        if lacks_memory && !is_alone && can_reopen() {
            cases = open(loader, path);
            is_alone = true;
            case =
                limits.alone(0, |memory| watch.read(memory, |budget| skip_to(number, &mut cases, budget)))?;
        }
        Some(Input { case, notices: cases.take_notices(), watch })
    })
}

fn skip_to(number: usize, cases: &mut Cases, budget: &mut Budget) -> Option<Result<Case, FileError>> {
    for _ in 1..number {
        if let Err(error) = cases.read(budget)?
            && error.cause().stop_reason().is_some()
        {
            return Some(Err(error));
        }
        cases.take_notices();
    }
    cases.read(budget)
}
