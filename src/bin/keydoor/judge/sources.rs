//! The source files that are written for a compiler or an interpreter.

use std::io;
use std::path::Path;

/// The files to compile, and the script or class to run.
pub struct Sources {
    pub files: Vec<SourceFile>,
    pub entry: String,
}

pub struct SourceFile {
    pub name: String,
    pub text: String,
}

impl SourceFile {
    pub fn write_in(&self, folder: &Path) -> io::Result<()> {
        let path = folder.join(&self.name);
        path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
        std::fs::write(path, &self.text)
    }
}
