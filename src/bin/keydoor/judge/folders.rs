//! The sources that some paths name.

use std::collections::BTreeMap;
use std::path::PathBuf;

use keydoor::FileError;
use walkdir::{DirEntry, WalkDir};

use super::languages;
use crate::failure::Failure;

/// In the order of their paths, each once. One that cannot be looked at comes with the reason.
pub fn sources(paths: &[PathBuf]) -> BTreeMap<PathBuf, Option<Failure>> {
    let mut sources = BTreeMap::new();
    for path in paths {
        if !path.is_dir() {
            sources.insert(path.clone(), None);
            continue;
        }
        // Hidden ones hold environments, histories, and what a Mac adds to an archive.
        let is_shown =
            |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.');
        for entry in WalkDir::new(path).into_iter().filter_entry(is_shown) {
            match entry {
                Ok(entry) if entry.path().is_dir() || languages::of_source(entry.path()).is_err() => {}
                // To read a pipe would hold up all the others.
                Ok(entry) if entry.path().metadata().is_ok_and(|metadata| !metadata.is_file()) => {}
                Ok(entry) => drop(sources.insert(entry.into_path(), None)),
                Err(error) => {
                    let place = error.path().unwrap_or(path).to_owned();
                    let failure = FileError::unreadable(&place, error.into()).into();
                    sources.insert(place, Some(failure));
                }
            }
        }
    }
    sources
}
