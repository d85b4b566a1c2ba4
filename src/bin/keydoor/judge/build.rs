//! From a source file to a program, in a temporary folder and by the user's own tools.

use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use keydoor::message;
use keydoor::{Ending, Language, Problem, RunLimits, decode_text};

use super::languages::{self, Toolchain};
use super::process::{self, ProcessLimits};
use super::program::Executable;
use super::sources::{SourceFile, Sources};
use super::{function, java};
use crate::failure::Failure;
use crate::language::say;
use crate::{input, interrupt};

const COMPILE_TIMEOUT: Duration = Duration::from_secs(300);
const MOST_COMPILER_OUTPUT: usize = 16 << 20;

/// GCC's header of all headers, for compilers that lack it.
const CPP_HEADERS: &str = "algorithm array bitset cassert cctype cfloat chrono climits cmath complex cstdint cstdio \
    cstdlib cstring ctime deque fstream functional iomanip iostream iterator limits list map memory numeric queue \
    random set sstream stack string tuple unordered_map unordered_set utility vector";

pub enum Built {
    Program(Executable),
    /// With the compiler's words.
    CompileError(String),
    Interrupted,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Judging,
    /// Finding the line of an access out of bounds.
    Sanitizing,
}

pub struct Source<'a> {
    path: &'a Path,
    toolchain: &'static Toolchain,
    pub text: String,
}

impl<'a> Source<'a> {
    pub fn read(path: &'a Path) -> Result<Self, Failure> {
        let toolchain = languages::of_source(path)?;
        Ok(Self { path, toolchain, text: decode_text(&input::read_all(path, "a program")?) })
    }

    pub fn has_sanitizers(&self) -> bool {
        !self.toolchain.sanitizers.is_empty()
    }

    pub fn name_of_copy(&self) -> String {
        match self.toolchain.language {
            Language::JavaScript => format!("main.{}", languages::ending_of(self.path)),
            _ => format!("main.{}", self.toolchain.endings[0]),
        }
    }

    fn sources(&self, problem: Problem) -> Sources {
        let text = &self.text;
        match (self.toolchain.name, problem.function().filter(|_| problem.calls(text))) {
            ("Java", function) => java::sources(text, function),
            ("C++", Some(function)) => function::cpp_sources(text, function, problem.format()),
            _ => Sources {
                files: vec![SourceFile { name: self.name_of_copy(), text: text.clone() }],
                entry: self.name_of_copy(),
            },
        }
    }

    pub fn build(&self, problem: Problem, limits: RunLimits, purpose: Purpose) -> Result<Built, Failure> {
        let Self { path, toolchain, ref text } = *self;
        let sources = self.sources(problem);
        let folder = tempfile::tempdir().map_err(process::broken)?;
        let header = CPP_HEADERS.split_whitespace().map(|header| format!("#include <{header}>\n")).collect();
        for file in
            sources.files.iter().chain([&SourceFile { name: "include/bits/stdc++.h".into(), text: header }])
        {
            file.write_in(folder.path()).map_err(process::broken)?;
        }
        let heap = limits.memory.unwrap_or_else(super::monitor::safe_memory) >> 20;
        let builder = Builder {
            toolchain,
            tool: find_tool(toolchain)?,
            folder: folder.path(),
            sources: &sources,
            heap,
            purpose,
        };
        // The copy's name means nothing to the user.
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        match builder.compile()? {
            None => {}
            Some(Built::CompileError(words)) => {
                return Ok(Built::CompileError(words.replace(&sources.files[0].name, &name)));
            }
            Some(other) => return Ok(other),
        }
        let command = builder.words(toolchain.run, "");
        let script =
            matches!(toolchain.language, Language::Python | Language::JavaScript).then(|| SourceFile {
                text: problem.wrap(toolchain.language, text).unwrap_or_else(|| text.clone()),
                name: sources.entry,
            });
        Ok(Built::Program(Executable::built(command, toolchain, folder, script, name.into())))
    }
}

/// The first of the toolchain's tools that is installed, and no launcher.
fn find_tool(toolchain: &Toolchain) -> Result<OsString, Failure> {
    let probe = if toolchain.locate.is_empty() { &["--version"] } else { toolchain.locate };
    for tool in toolchain.tools {
        if toolchain.tools.len() == 1 {
            return Ok(tool.into());
        }
        match Command::new(tool).args(probe).output() {
            Ok(output) if output.status.success() && toolchain.locate.is_empty() => return Ok(tool.into()),
            Ok(output) if output.status.success() => {
                return Ok(String::from_utf8_lossy(&output.stdout).trim().into());
            }
            _ => {}
        }
    }
    Err(missing(toolchain, &toolchain.tools.join("` or `")))
}

fn missing(toolchain: &Toolchain, tool: &str) -> Failure {
    Failure::new(say(message!("tool-missing", language = toolchain.name, tool)))
        .with_remedy(message!("tool-missing-remedy"))
}

struct Builder<'a> {
    toolchain: &'static Toolchain,
    tool: OsString,
    folder: &'a Path,
    sources: &'a Sources,
    heap: u64,
    purpose: Purpose,
}

impl Builder<'_> {
    fn words(&self, template: &str, dialect: &str) -> Vec<OsString> {
        let mut words = Vec::new();
        for word in template.split_whitespace() {
            match (word, word.strip_prefix("{folder}")) {
                ("{tool}", _) => words.push(self.tool.clone()),
                ("{sources}", _) => {
                    words.extend(self.sources.files.iter().map(|file| file.name.clone().into()))
                }
                ("{entry}", _) => words.push(self.sources.entry.clone().into()),
                ("{dialect}", _) => words.push(dialect.into()),
                (_, Some(rest)) => words.push(self.folder.join(rest.trim_start_matches('/')).into()),
                _ => words.push(word.replace("{heap}", &self.heap.to_string()).into()),
            }
        }
        words
    }

    /// `None` once a dialect compiles. The words of an error are those for the first.
    fn compile(&self) -> Result<Option<Built>, Failure> {
        let mut first_words = None;
        let limits = RunLimits::timeout(COMPILE_TIMEOUT);
        let bounds = ProcessLimits {
            limits,
            output: MOST_COMPILER_OUTPUT,
            shared_memory: 0,
            safe_memory: Some(super::monitor::safe_memory()),
        };
        for dialect in self.toolchain.dialects {
            let mut command =
                process::command(&self.words(self.toolchain.compile, dialect), Some(self.folder));
            if self.purpose == Purpose::Sanitizing {
                command.args(self.toolchain.sanitizers.split_whitespace());
            }
            let run = process::run(command, "", &bounds, &interrupt::is_raised)
                .map_err(|error| self.failure(error))?;
            match run.ending {
                Ending::Finished => return Ok(None),
                Ending::Cancelled => return Ok(Some(Built::Interrupted)),
                Ending::Failed(_) => first_words.get_or_insert(run.errors + &run.output),
                _ => {
                    return Ok(Some(Built::CompileError(say(message!("compiler-past-limits")))));
                }
            };
        }
        Ok(first_words.map(Built::CompileError))
    }

    fn failure(&self, error: process::Error) -> Failure {
        match error {
            process::Error::Start(error) if error.kind() == ErrorKind::NotFound => {
                missing(self.toolchain, &self.tool.to_string_lossy())
            }
            process::Error::Start(error) => cannot_compile(&self.tool, &error),
            process::Error::Other(error) => process::broken(error),
        }
    }
}

fn cannot_compile(tool: &OsString, error: &io::Error) -> Failure {
    Failure::new(say(message!("cannot-start", name = tool.to_string_lossy(), error = error.to_string())))
}
