//! Running the built command.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Ran {
    pub fn json(&self) -> Vec<serde_json::Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

pub fn command(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_keydoor"));
    command
        .env("LANGUAGE", "en")
        .current_dir(folder)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

pub fn run_in(folder: &Path, args: &[&str], stdin: &str) -> Ran {
    let mut child = command(folder).args(args).spawn().unwrap();
    let _ = child.stdin.take().unwrap().write_all(stdin.as_bytes());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

/// Runs in the project's folder; `args` are parted by spaces.
pub fn run(args: &str, stdin: &str) -> Ran {
    run_in(Path::new("."), &args.split(' ').collect::<Vec<_>>(), stdin)
}

/// A temporary folder with some files.
pub struct Folder(pub tempfile::TempDir);

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = folder.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).and(std::fs::write(path, text)).unwrap();
        }
        Self(folder)
    }

    pub fn run(&self, args: &str, stdin: &str) -> Ran {
        run_in(self.0.path(), &args.split(' ').collect::<Vec<_>>(), stdin)
    }

    pub fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&std::fs::read(self.0.path().join(name)).unwrap()).into()
    }
}
