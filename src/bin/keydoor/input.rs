//! Files and standard input to mazes, read as the options say.

use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal, Read};
use std::path::Path;

use std::sync::Arc;

use keydoor::{Format, Kind, LevelReader, Maze, ParseErrorKind, Reader};

use crate::args::Reading;
use crate::failure::Failure;
use crate::loaded::Loaded;
use crate::{console, levels};

type Source = Box<dyn Read + Send>;

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Opens a file, or standard input for `-`. A person at a terminal is told that `awaited` is.
pub fn open(path: &Path, awaited: &str) -> Result<Source, Failure> {
    if !is_stdin(path) {
        return File::open(path)
            .map(|file| Box::new(file) as Source)
            .map_err(|error| unreadable(path, &error));
    }
    if io::stdin().is_terminal() {
        let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        console::tell(&format!(
            "Waiting for {awaited} on standard input: paste it, then press {end}. Or name a file.\n"
        ));
    }
    Ok(Box::new(io::stdin()))
}

/// A whole file, of at most `limit` bytes.
pub fn read_all(path: &Path, awaited: &str, limit: usize) -> Result<Vec<u8>, Failure> {
    read_to_limit(open(path, awaited)?, path, limit)
}

fn read_to_limit(source: impl Read, path: &Path, limit: usize) -> Result<Vec<u8>, Failure> {
    let mut bytes = Vec::new();
    source.take(limit as u64 + 1).read_to_end(&mut bytes).map_err(|error| unreadable(path, &error))?;
    if bytes.len() > limit {
        return Err(Failure::new(format!(
            "is larger than the {} KB that can be read of such a file within the memory limit",
            limit >> 10
        ))
        .in_file(&path.to_string_lossy()));
    }
    Ok(bytes)
}

fn unreadable(path: &Path, error: &dyn std::error::Error) -> Failure {
    let failure = match path.metadata() {
        Ok(found) if found.is_dir() => Failure::new("is a folder")
            .with_remedy(format!("name the files in it, as in {}", path.join("*").display())),
        Err(missing) if missing.kind() == ErrorKind::NotFound && !is_stdin(path) => {
            Failure::new("there is no such file")
                .with_remedy("check the name, and the folder that you are in")
        }
        _ => Failure::new(error),
    };
    failure.in_file(&path.to_string_lossy())
}

/// One maze of a file, or an error in its place.
pub struct Case {
    /// From 1.
    pub number: usize,
    /// For standard error, before the result.
    pub notes: String,
    pub loaded: Result<Loaded, Failure>,
}

/// What is still to be read of a file.
enum Rest {
    Text(Box<Reader<io::Chain<io::Cursor<Vec<u8>>, Source>>>),
    Ready(std::vec::IntoIter<Result<Loaded, Failure>>),
}

/// The cases of a file. Those of a text file are read one at a time.
pub fn cases<'a>(
    path: &'a Path,
    reading: &'a Reading,
    memory: usize,
) -> impl Iterator<Item = Case> + Send + 'a {
    let (name, mut notes) = (path.to_string_lossy(), String::new());
    let mut rest = begin(path, reading, memory, &mut notes)
        .unwrap_or_else(|failure| Rest::Ready(vec![Err(failure)].into_iter()));
    (1..).map_while(move |number| {
        let loaded = match &mut rest {
            Rest::Ready(levels) => levels.next()?,
            Rest::Text(reader) => {
                let puzzle = reader.next()?;
                notes.extend(
                    reader
                        .title()
                        .filter(|_| number == 1)
                        .map(|title| console::note(&name, &format!("skipped the title line \"{title}\""))),
                );
                puzzle.map(Loaded::Puzzle).map_err(|error| {
                    if error.kind() == ParseErrorKind::Io { unreadable(path, &error) } else { error.into() }
                })
            }
        };
        for warning in loaded.iter().filter_map(Loaded::notes).flat_map(|own| &own.warnings) {
            notes += &format!("warning: {}\n", console::printable(&format!("{name}: {warning}")));
        }
        let loaded = loaded.and_then(|mut loaded| reading.adjust(loaded.maze_mut()).map(|()| loaded));
        Some(Case {
            number,
            notes: std::mem::take(&mut notes),
            loaded: loaded.map_err(|failure| failure.in_file(&name)),
        })
    })
}

/// Looks at the start of a file to choose its reader.
fn begin(path: &Path, reading: &Reading, memory: usize, notes: &mut String) -> Result<Rest, Failure> {
    let (mut source, mut start) = (open(path, "a maze")?, vec![0; 8 << 10]);
    let fail = |error: io::Error| unreadable(path, &error);
    let count = source.read(&mut start).map_err(fail)?;
    start.truncate(count);
    let (is_editors, rules) =
        (reading.format.is_none() && LevelReader::is_editor_file(&start), levels::rules_for(path, reading));
    let mut has_ended = count == 0;
    if rules.is_some() && !has_ended {
        has_ended = (&mut source).take(1 << 16).read_to_end(&mut start).map_err(fail)? < 1 << 16;
    }
    // A terminal would wait for a second end of input.
    let source = if has_ended { Box::new(io::empty()) } else { source };
    let is_level = is_editors
        || (rules.is_some() && reading.format.unwrap_or_else(|| Format::detect(&start)) == Format::Grid);
    let (name, whole) = (path.to_string_lossy(), io::Cursor::new(start).chain(source));
    if !is_level {
        if reading.level.is_some() {
            return Err(Failure::new("only an LDtk file has named levels").with_remedy("leave out `--level`"));
        }
        if let Some(Err(failure)) = rules.map(|file| file.rules).filter(|_| reading.rules.is_some()) {
            return Err(failure);
        }
        notes.extend(reading.rules.as_ref().map(|_| {
            console::note(&name, "rules do not apply to a judge's format; for a grid, use `--format grid`")
        }));
        return Ok(Rest::Text(Box::new(
            reading.format.into_iter().fold(Reader::new(whole).memory(memory), Reader::format),
        )));
    }
    notes.extend(
        rules
            .as_ref()
            .filter(|_| reading.rules.is_none())
            .map(|file| console::note(&name, &format!("using the rules in {}", file.name))),
    );
    let (rules, bytes) = (
        rules.map_or_else(|| Ok(Arc::default()), |file| file.rules)?,
        read_to_limit(whole, path, levels::LARGEST_FILE.min(memory / 16))?,
    );
    let levels = levels::reader(path, &rules, reading).read(&bytes)?;
    Ok(Rest::Ready(
        levels
            .into_iter()
            .map(|level| Ok(Loaded::Level(level?, Arc::clone(&rules))))
            .collect::<Vec<_>>()
            .into_iter(),
    ))
}

/// One case of a file, for the subcommands that work on one. Without a `number`, it is the first.
pub fn one_case(
    path: &Path,
    reading: &Reading,
    number: Option<usize>,
    memory: usize,
) -> Result<Loaded, Failure> {
    let (name, wanted, mut count) = (path.to_string_lossy(), number.unwrap_or(1), 0);
    let (mut cases, mut last_failure) = (cases(path, reading, memory), None);
    while let Some(case) = cases.next() {
        console::tell(&case.notes);
        count += 1;
        // An error ends a text file, but an editor's other levels can still be read.
        let loaded = match case.loaded {
            Err(failure) if count == wanted => return Err(failure),
            Err(failure) => {
                last_failure = Some(failure);
                continue;
            }
            Ok(loaded) => loaded,
        };
        last_failure = None;
        if count == wanted {
            if number.is_none() && cases.next().is_some() {
                console::tell(&console::note(
                    &name,
                    "this is the first of several mazes; `--case N` picks another",
                ));
            }
            return Ok(loaded);
        }
    }
    Err(last_failure.unwrap_or_else(|| {
        Failure::new(format!("there is no case {wanted}: the last is {count}")).in_file(&name)
    }))
}

impl Reading {
    /// Applies the options that change a maze once it is read.
    fn adjust(&self, maze: &mut Maze) -> Result<(), Failure> {
        if let Some(goal) = self.goal {
            maze.set_goal(goal).map_err(Failure::new)?;
        }
        if self.split_start {
            maze.split_start().map_err(Failure::new)?;
        }
        for name in &self.spend {
            let kinds: Vec<Kind> = maze
                .kinds()
                .filter(|&kind| name == "*" || maze.kind_name(kind).eq_ignore_ascii_case(name))
                .collect();
            // One call may cover many mazes, and not each has every letter.
            let is_letter = name.len() == 1 && name.starts_with(|letter: char| letter.is_ascii_alphabetic());
            if kinds.is_empty() && name != "*" && !is_letter {
                let known: Vec<_> = maze.kinds().map(|kind| maze.kind_name(kind)).collect();
                let remedy = format!("use `*` or one of its kinds: {}", known.join(", "));
                return Err(
                    Failure::new(format!("`--spend {name}` names no kind of this maze")).with_remedy(remedy)
                );
            }
            kinds.into_iter().for_each(|kind| maze.spend(kind));
        }
        Ok(())
    }
}
