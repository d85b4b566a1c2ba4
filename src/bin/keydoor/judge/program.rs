//! A program that is ready to run on a job.

use std::ffi::OsString;
use std::io;
use std::path::Path;

use keydoor::message;
use keydoor::{Job, Run};
use tempfile::TempDir;

use super::languages::{self, Toolchain};
use super::monitor;
use super::process::{self, ProcessLimits};
use super::sources::SourceFile;
use crate::failure::Failure;
use crate::language::say;

const INPUT_FILE: &str = "input.txt";
/// A leak is no fault here, and a failed assertion of the standard library should tell its line.
const SANITIZER_OPTIONS: &str = "detect_leaks=0:handle_abort=1";

pub struct Executable {
    command: Vec<OsString>,
    toolchain: Option<&'static Toolchain>,
    build: Option<Build>,
}

struct Build {
    /// Removed with the program.
    _folder: TempDir,
    /// It is copied into each run's folder, for programs that look for `input.txt` beside themselves.
    script: Option<SourceFile>,
    /// What the user calls the source.
    name: String,
    safe_memory: u64,
}

impl Executable {
    /// A command as the user gave it, which runs in the user's own folder.
    pub fn of_command(command: &[OsString]) -> Result<Self, Failure> {
        let toolchain = languages::of_command(command);
        // An interpreter would report a missing script as the program's own error.
        let script = command.get(1).map(Path::new).filter(|script| {
            toolchain.is_some_and(|toolchain| toolchain.endings.contains(&&*languages::ending_of(script)))
        });
        if let Some(script) =
            script.filter(|script| !script.exists() && !script.to_string_lossy().starts_with('-'))
        {
            return Err(Failure::in_file(script, message!("no-such-file")));
        }
        Ok(Self { command: command.into(), toolchain, build: None })
    }

    pub fn built(
        command: Vec<OsString>,
        toolchain: &'static Toolchain,
        folder: TempDir,
        script: Option<SourceFile>,
        name: String,
    ) -> Self {
        let build = Build { _folder: folder, script, name, safe_memory: monitor::safe_memory() };
        Self { command, toolchain: Some(toolchain), build: Some(build) }
    }

    /// It is ended at the job's limits, or once `is_cancelled`.
    pub fn run(&self, job: &Job, is_cancelled: &dyn Fn() -> bool) -> Result<Run, Failure> {
        let folder =
            self.build.as_ref().map(|build| build.folder_for(job)).transpose().map_err(process::broken)?;
        let bounds = ProcessLimits {
            limits: job.limits(),
            output: job.output_limit(),
            shared_memory: self.toolchain.map_or(0, |toolchain| toolchain.shared_megabytes << 20),
            safe_memory: self.build.as_ref().map(|build| build.safe_memory),
        };
        let mut command = process::command(&self.command, folder.as_ref().map(TempDir::path));
        if self.build.is_some() {
            command.env("ASAN_OPTIONS", SANITIZER_OPTIONS);
        }
        let mut run =
            process::run(command, job.input(), &bounds, is_cancelled).map_err(|error| match error {
                process::Error::Start(error) => cannot_start(&self.command, &error),
                process::Error::Other(error) => process::broken(error),
            })?;
        if let Some((build, folder)) = self.build.as_ref().zip(folder) {
            run.written_file = build.file_written_in(folder.path());
            if let Some(script) = &build.script {
                run.errors =
                    run.errors.replace(&*folder.path().join(&script.name).to_string_lossy(), &build.name);
            }
        }
        Ok(run)
    }
}

impl Build {
    fn folder_for(&self, job: &Job) -> io::Result<TempDir> {
        let folder = tempfile::tempdir()?;
        std::fs::write(folder.path().join(INPUT_FILE), job.input())?;
        self.script.as_ref().map_or(Ok(()), |script| script.write_in(folder.path()))?;
        Ok(folder)
    }

    /// The first by name that is not empty, and not ours.
    fn file_written_in(&self, folder: &Path) -> Option<String> {
        let is_ours =
            |name: &str| name == INPUT_FILE || self.script.as_ref().is_some_and(|script| script.name == name);
        let files = folder.read_dir().ok()?.flatten();
        let filled = files
            .filter(|file| file.metadata().is_ok_and(|metadata| metadata.is_file() && metadata.len() > 0));
        filled.map(|file| file.file_name().to_string_lossy().into_owned()).filter(|name| !is_ours(name)).min()
    }
}

fn cannot_start(command: &[OsString], error: &io::Error) -> Failure {
    let name = command[0].to_string_lossy();
    let remedy = match () {
        () if name.contains(' ') => {
            message!("command-has-blank")
        }
        () if languages::of_source(Path::new(&*name)).is_ok() => {
            message!("command-is-source")
        }
        () if Path::new(&*name).is_file() && !name.contains('/') => {
            message!("command-is-local", name = &*name)
        }
        () => message!("command-remedy"),
    };
    Failure::new(say(message!("cannot-start", name, error = error.to_string()))).with_remedy(remedy)
}
