//! The caller's file system.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind, Read};
use std::path::{Component, Path, PathBuf};

/// Where a [`Loader`](crate::Loader) gets files. A map from paths to contents is one, for files in memory.
pub trait Files: Send + Sync {
    /// Opens a file. The path may hold `..`.
    ///
    /// # Errors
    /// [`ErrorKind::NotFound`] and [`ErrorKind::IsADirectory`] get messages of their own.
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + Send + '_>>;

    /// Whether there is an ordinary file at a path. A file that a level refers to is opened only if so,
    /// since a pipe or a device might never end.
    fn is_file(&self, path: &Path) -> bool;

    /// The names of what lies in a folder; none if it cannot be listed.
    fn list(&self, folder: &Path) -> Vec<String>;

    /// A path without links or `..`, so that its ancestors are the folders around it, and one file has one path.
    fn resolve(&self, folder: &Path) -> PathBuf {
        normalised(folder)
    }
}

/// Its paths hold no `.` or `..`.
impl Files for BTreeMap<PathBuf, Vec<u8>> {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + Send + '_>> {
        Ok(Box::new(self.get(&normalised(path)).ok_or(ErrorKind::NotFound)?.as_slice()))
    }

    fn is_file(&self, path: &Path) -> bool {
        self.contains_key(&normalised(path))
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        let first_parts = self.keys().filter_map(|path| path.strip_prefix(folder).ok()?.iter().next());
        let mut names: Vec<String> = first_parts.map(|name| name.to_string_lossy().into_owned()).collect();
        names.dedup();
        names
    }
}

pub fn normalised(path: &Path) -> PathBuf {
    let mut result = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if result.file_name().is_some() => _ = result.pop(),
            part => result.push(part),
        }
    }
    result
}

/// The nearest Tiled project in or above a folder, or else the nearest file of object types, relative to that
/// folder. The search stays in the Git repository, so that every checkout gives the same verdict.
pub fn tiled_project(files: &dyn Files, folder: &Path) -> Option<String> {
    let is_project = |name: &&String| name.ends_with(".tiled-project") && !name.starts_with("._");
    let mut object_types = None;
    for (height, folder) in files.resolve(folder).ancestors().enumerate() {
        let names = files.list(folder);
        let relative = |name: &String| "../".repeat(height) + name;
        if let Some(name) = names.iter().filter(is_project).min() {
            return Some(relative(name));
        }
        object_types = object_types.or(names.iter().find(|&name| name == "objecttypes.xml").map(relative));
        if names.iter().any(|name| name == ".git") {
            break;
        }
    }
    object_types
}

/// The project of an LDtk level file, relative to that. LDtk keeps such files in a folder named for their project.
pub fn ldtk_project(files: &dyn Files, level: &Path) -> Option<String> {
    let folder = level.parent().filter(|_| level.extension().is_some_and(|ending| ending == "ldtkl"))?;
    let name = files.resolve(&folder.join(".")).file_name()?.to_str()?.to_owned();
    let candidates = ["ldtk", "json"].map(|ending| format!("../{name}.{ending}"));
    candidates.into_iter().find(|path| files.is_file(&folder.join(path)))
}
