//! Running someone's program once, and judging what it did.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

use crate::failure::Failure;

/// Output past the expected length by this much is a flood.
const SPARE_OUTPUT: u64 = 1 << 20;
/// Debugging output is no fault, but it must not fill the disk.
const MOST_ERRORS: u64 = 256 << 20;
const KEPT_ERRORS: u64 = 16 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    RuntimeError,
    TooSlow,
    TooMuchOutput,
}

impl Verdict {
    pub fn code(self) -> &'static str {
        match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::RuntimeError => "RE",
            Self::TooSlow => "TLE",
            Self::TooMuchOutput => "OLE",
        }
    }
}

pub struct Run {
    pub verdict: Verdict,
    pub input: String,
    pub expected: String,
    pub actual: String,
    /// The end of its standard error.
    pub errors: String,
    pub status: ExitStatus,
    pub time: Duration,
}

/// Runs `command` on an input. It is ended after `timeout`, or once `is_cancelled`, which counts as too slow.
///
/// All three streams are files: a program that never reads, or a child that outlives it, can block nothing.
pub fn run(
    command: &[OsString],
    test: &keydoor::TestInput,
    timeout: Duration,
    is_cancelled: &dyn Fn() -> bool,
) -> Result<Run, Failure> {
    let (input, expected) = (test.text(), test.expected());
    let broken =
        |error: io::Error| Failure::new(format!("cannot run the program through temporary files: {error}"));
    let [mut stdin, mut stdout, mut stderr] = scratch_files().map_err(broken)?;
    stdin.write_all(input.as_bytes()).and_then(|()| stdin.rewind()).map_err(broken)?;
    let mut process = Command::new(&command[0]);
    process
        .args(&command[1..])
        .stdin(stdin)
        .stdout(stdout.try_clone().map_err(broken)?)
        .stderr(stderr.try_clone().map_err(broken)?);
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut process, 0);
    let began = Instant::now();
    let mut group = Group(process.spawn().map_err(|error| cannot_start(command, &error))?);
    let most_output = expected.len() as u64 + SPARE_OUTPUT;
    let is_flooding = || size(&stdout) > most_output || size(&stderr) > MOST_ERRORS;
    let has_ended = loop {
        let has_ended = group.0.try_wait().map_err(broken)?.is_some();
        if has_ended || began.elapsed() > timeout || is_flooding() || is_cancelled() {
            break has_ended;
        }
        std::thread::sleep(
            (began.elapsed() / 16).clamp(Duration::from_micros(200), Duration::from_millis(5)),
        );
    };
    let (time, status, has_flooded) = (began.elapsed(), group.end().map_err(broken)?, is_flooding());
    let actual = read(&mut stdout, 0, if has_flooded { KEPT_ERRORS } else { most_output }).map_err(broken)?;
    let tail = size(&stderr).saturating_sub(KEPT_ERRORS);
    let verdict = match () {
        () if has_flooded => Verdict::TooMuchOutput,
        () if !has_ended => Verdict::TooSlow,
        () if !status.success() => Verdict::RuntimeError,
        () if judged_lines(&actual).eq(judged_lines(&expected)) => Verdict::Accepted,
        () => Verdict::WrongAnswer,
    };
    Ok(Run {
        verdict,
        input,
        expected,
        actual,
        errors: read(&mut stderr, tail, KEPT_ERRORS).map_err(broken)?,
        status,
        time,
    })
}

/// The lines as a judge compares them: without blanks at their ends, or blank lines at the end.
pub fn judged_lines(output: &str) -> impl Iterator<Item = &str> {
    output.trim_ascii_end().lines().map(str::trim_ascii_end)
}

fn scratch_files() -> io::Result<[File; 3]> {
    Ok([tempfile::tempfile()?, tempfile::tempfile()?, tempfile::tempfile()?])
}

fn size(file: &File) -> u64 {
    file.metadata().map_or(0, |metadata| metadata.len())
}

fn read(file: &mut File, from: u64, most: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.seek(io::SeekFrom::Start(from))?;
    file.take(most).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

fn cannot_start(command: &[OsString], error: &io::Error) -> Failure {
    let name = command[0].to_string_lossy();
    let remedy = match name.rsplit_once('.').map(|parts| parts.1) {
        _ if name.contains(' ') => {
            "the command is not run by a shell: give each word apart, without quotes".into()
        }
        Some("py") => format!("name the interpreter too, as in `-- python3 {name}`"),
        Some("c" | "cc" | "cpp" | "rs" | "java") => "compile it first, and name the compiled program".into(),
        _ if std::path::Path::new(&*name).is_file() && !name.contains('/') => {
            format!("write it as `./{name}`")
        }
        _ => "check the name, and that the program is built and executable".into(),
    };
    Failure::new(format!("cannot start `{name}`: {error}")).with_remedy(remedy)
}

/// A program and all that it started, which end when this does.
struct Group(Child);

impl Group {
    fn end(mut self) -> io::Result<ExitStatus> {
        self.kill();
        self.0.wait()
    }

    fn kill(&mut self) {
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.0),
            rustix::process::Signal::KILL,
        );
        let _ = self.0.kill();
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        if !matches!(self.0.try_wait(), Ok(Some(_))) {
            self.kill();
        }
    }
}
