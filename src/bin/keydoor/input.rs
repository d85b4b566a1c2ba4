//! Files and standard input to mazes, read as the options say.

use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal, Read};
use std::path::Path;

use keydoor::{Kind, Maze, Puzzle, Reader};

use crate::args::Reading;
use crate::console;
use crate::failure::Failure;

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
    let mut bytes = Vec::new();
    open(path, awaited)?
        .take(limit as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| unreadable(path, &error))?;
    if bytes.len() > limit {
        return Err(
            Failure::new(format!("is larger than {} MB", limit >> 20)).in_file(&path.to_string_lossy())
        );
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

/// One maze of a file, or the error that ends the file.
pub struct Case {
    /// From 1.
    pub number: usize,
    /// For standard error, before the result.
    pub notes: String,
    pub puzzle: Result<Puzzle, Failure>,
}

/// The cases of a file, read one at a time.
pub fn cases<'a>(
    path: &'a Path,
    reading: &'a Reading,
    memory: usize,
) -> impl Iterator<Item = Case> + Send + 'a {
    let reader = open(path, "a maze").map(|source| Reader::new(source).memory(memory));
    let mut reader = Some(reader.map(|reader| reading.format.into_iter().fold(reader, Reader::format)));
    (1..).map_while(move |number| {
        let (name, mut notes) = (path.to_string_lossy(), String::new());
        let puzzle = match reader.take()? {
            Ok(mut open) => {
                let puzzle = open.next()?.map_err(|error| match error.kind() {
                    keydoor::ParseErrorKind::Io => unreadable(path, &error),
                    _ => error.into(),
                });
                if let Some(title) = open.title().filter(|_| number == 1) {
                    notes += &console::note(&name, &format!("skipped the title line \"{title}\""));
                }
                reader = Some(Ok(open));
                puzzle.and_then(|mut puzzle| reading.adjust(puzzle.maze_mut()).map(|()| puzzle))
            }
            Err(failure) => Err(failure),
        };
        Some(Case { number, notes, puzzle: puzzle.map_err(|failure| failure.in_file(&name)) })
    })
}

/// One case of a file, for the subcommands that work on one. Without a `number`, it is the first.
pub fn one_case(
    path: &Path,
    reading: &Reading,
    number: Option<usize>,
    memory: usize,
) -> Result<Puzzle, Failure> {
    let (name, wanted, mut count) = (path.to_string_lossy(), number.unwrap_or(1), 0);
    let mut cases = cases(path, reading, memory);
    while let Some(case) = cases.next() {
        console::tell(&case.notes);
        let puzzle = case.puzzle?;
        count += 1;
        if count == wanted {
            if number.is_none() && cases.next().map(|next| next.puzzle).transpose()?.is_some() {
                console::tell(&console::note(
                    &name,
                    "this is the first of several mazes; `--case N` picks another",
                ));
            }
            return Ok(puzzle);
        }
    }
    Err(Failure::new(format!("there is no case {wanted}: the last is {count}")).in_file(&name))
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
