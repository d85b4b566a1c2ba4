//! Rules files, and the files that a level refers to.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use keydoor::{LevelReader, Rules};

use crate::args::Reading;
use crate::failure::Failure;
use crate::input;

pub const RULES_FILE: &str = "keydoor.toml";
/// A parsed file takes many times its size in memory.
pub const LARGEST_FILE: usize = 256 << 20;

/// A rules file, read once however many levels use it.
#[derive(Clone)]
pub struct RulesFile {
    pub name: String,
    pub rules: Result<Arc<Rules>, Failure>,
}

static KNOWN: Mutex<BTreeMap<PathBuf, Option<RulesFile>>> = Mutex::new(BTreeMap::new());
static PROJECTS: Mutex<BTreeMap<PathBuf, Option<String>>> = Mutex::new(BTreeMap::new());

/// The rules for a file: those named, or else those beside it.
pub fn rules_for(path: &Path, reading: &Reading) -> Option<RulesFile> {
    let beside = || (!input::is_stdin(path)).then(|| path.with_file_name(RULES_FILE));
    let load = |file: &PathBuf| {
        let name = file.to_string_lossy().into_owned();
        let parse = || Ok(Arc::new(Rules::parse(input::read_all(file, "rules", LARGEST_FILE)?)?));
        (reading.rules.is_some() || file.is_file())
            .then(|| RulesFile { rules: parse().map_err(|failure: Failure| failure.in_file(&name)), name })
    };
    KNOWN
        .lock()
        .unwrap_or_else(PoisonError::into_inner)
        .entry(reading.rules.clone().or_else(beside)?)
        .or_insert_with_key(load)
        .clone()
}

/// A reader that finds the files that the level at `path` depends on.
pub fn reader<'a>(path: &'a Path, rules: &'a Rules, reading: &'a Reading) -> LevelReader<'a> {
    let load = move |relative: &str| {
        let file = path.with_file_name("").join(relative);
        // A device or a pipe might never end.
        let metadata = file.metadata()?;
        if metadata.is_file() && metadata.len() <= LARGEST_FILE as u64 {
            std::fs::read(file)
        } else {
            Err(io::ErrorKind::InvalidInput.into())
        }
    };
    let project = (!input::is_stdin(path)).then(|| {
        let mut known = PROJECTS.lock().unwrap_or_else(PoisonError::into_inner);
        known.entry(path.with_file_name(".")).or_insert_with_key(|folder| tiled_project(folder)).clone()
    });
    let reader = project.flatten().into_iter().fold(LevelReader::new(rules), LevelReader::tiled_project);
    reading.level.iter().fold(reader.loader(load), |reader, name| reader.level(name))
}

/// The nearest Tiled project in or above a level's folder, relative to that. The search stays in the repository,
/// so that every checkout gives the same verdict.
fn tiled_project(folder: &Path) -> Option<String> {
    for (height, folder) in folder.canonicalize().ok()?.ancestors().enumerate() {
        let names = folder.read_dir().ok()?.filter_map(|entry| entry.ok()?.file_name().into_string().ok());
        if let Some(name) =
            names.filter(|name| name.ends_with(".tiled-project") && !name.starts_with("._")).min()
        {
            return Some("../".repeat(height) + &name);
        }
        if folder.join(".git").exists() {
            break;
        }
    }
    None
}
