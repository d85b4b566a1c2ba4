//! The level files that a map's name may mean.

use std::collections::VecDeque;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::files::{Files, normalised};
use crate::budget::{Meter, Metered};
use crate::read::level::NamedIn;
use crate::read::rules::folded;

const LEVEL_ENDINGS: [&str; 8] = ["tmx", "tmj", "json", "xml", "ldtk", "ldtkl", "txt", "map"];
const WORK_PER_ENTRY: usize = 1000;
const BYTES_PER_ENTRY: usize = 160;
/// The search for what a property may name ends after so many files and folders.
const MOST_ENTRIES_FOR_PROPERTY: usize = 2000;

pub struct MapNames<'f> {
    files: &'f dyn Files,
    /// The rules file's folder.
    root: PathBuf,
    listings: FxHashMap<PathBuf, Vec<String>>,
    /// The files under the root that have been seen, by name in lower case, with and without the ending.
    by_name: FxHashMap<String, Vec<PathBuf>>,
    /// The folders that have not been gone through, the nearest first; and those that have, as resolved.
    pending: VecDeque<PathBuf>,
    seen: FxHashSet<PathBuf>,
    entries: usize,
}

impl<'f> MapNames<'f> {
    pub fn new(files: &'f dyn Files, root: &Path) -> Self {
        Self {
            files,
            root: root.into(),
            listings: FxHashMap::default(),
            by_name: FxHashMap::default(),
            pending: VecDeque::from([root.into()]),
            seen: FxHashSet::default(),
            entries: 0,
        }
    }

    pub fn identity(&mut self, path: &Path) -> PathBuf {
        let folder = self.resolved(folder_of(path));
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        // Where case does not matter, the folder tells how a file is spelled.
        let names = if self.files.is_file(path) { self.files.list(&folder) } else { Vec::new() };
        let same = names
            .iter()
            .find(|other| **other == name)
            .or_else(|| names.iter().find(|other| folded(other) == folded(&name)));
        self.files.resolve(&folder.join(same.map_or(&*name, String::as_str)))
    }

    /// All that fit best: more than one only if nothing sets them apart.
    pub fn find(
        &mut self,
        name: &str,
        from: &Path,
        named_in: NamedIn,
        meter: &mut Meter,
    ) -> Metered<Vec<PathBuf>> {
        let parts: Vec<&str> =
            name.trim().split(['/', '\\', ':']).filter(|part| !matches!(*part, "" | ".")).collect();
        let Some((&last, folders)) = parts.split_last() else { return Ok(Vec::new()) };
        let base = if named_in == NamedIn::FirstMap { self.root.clone() } else { folder_of(from).into() };
        let wanted = folded(last);
        let fits = |path: &Path| {
            let is_level = path.extension() == from.extension()
                || path
                    .extension()
                    .and_then(OsStr::to_str)
                    .is_some_and(|ending| LEVEL_ENDINGS.contains(&&*folded(ending)));
            let is =
                |part: Option<&OsStr>| part.is_some_and(|part| folded(&part.to_string_lossy()) == wanted);
            (is(path.file_stem()) && is_level)
                || (is(path.file_name())
                    && (is_level || (named_in != NamedIn::Property && wanted.contains('.'))))
        };
        let mut found = Vec::new();
        for folder in self.folders_at(&base, folders, meter)? {
            let files = self.files;
            let names = self.listing(&folder, meter)?;
            meter.tick(16 * names.len())?;
            found.extend(
                names
                    .iter()
                    .filter(|name| fits(name.as_ref()))
                    .map(|name| folder.join(name))
                    .filter(|path| files.is_file(path)),
            );
        }
        if found.is_empty() {
            self.search(
                if named_in == NamedIn::Property { MOST_ENTRIES_FOR_PROPERTY } else { usize::MAX },
                meter,
            )?;
            for path in self.by_name.get(&wanted).into_iter().flatten().filter(|path| fits(path)) {
                meter.tick(WORK_PER_ENTRY)?;
                if self.lies_in(path, folders) {
                    found.push(path.clone());
                }
            }
        }
        let rank = |path: &PathBuf| {
            let is_same_case = [path.file_name(), path.file_stem()].contains(&Some(OsStr::new(last)));
            (path.extension() != from.extension(), self.distance(&base, folder_of(path)), !is_same_case)
        };
        let best = found.iter().map(rank).min();
        found.retain(|path| Some(rank(path)) == best);
        Ok(found.iter().map(|path| self.shortened(path)).collect())
    }

    /// The folders that a path from `base` leads to, in any case.
    fn folders_at(&mut self, base: &Path, parts: &[&str], meter: &mut Meter) -> Metered<Vec<PathBuf>> {
        let mut folders = vec![base.to_owned()];
        for &part in parts {
            let mut next = Vec::new();
            for folder in folders {
                if part == ".." {
                    next.push(folder.join(part));
                    continue;
                }
                let names = self.listing(&folder, meter)?;
                let is_exact = names.iter().any(|name| name == part);
                let same = names
                    .iter()
                    .filter(|name| if is_exact { *name == part } else { folded(name) == folded(part) });
                next.extend(same.map(|name| folder.join(name)));
            }
            folders = next;
        }
        Ok(folders)
    }

    fn listing(&mut self, folder: &Path, meter: &mut Meter) -> Metered<&[String]> {
        if !self.listings.contains_key(folder) {
            let mut names = self.files.list(&self.resolved(folder));
            names.sort_unstable();
            meter.tick(WORK_PER_ENTRY + 100 * names.len())?;
            meter.reserve(BYTES_PER_ENTRY * (1 + names.len()))?;
            self.listings.insert(folder.into(), names);
        }
        Ok(&self.listings[folder])
    }

    /// Goes on through the folders under the root, but for hidden ones and those of packages.
    fn search(&mut self, most_entries: usize, meter: &mut Meter) -> Metered<()> {
        while self.entries < most_entries
            && let Some(folder) = self.pending.pop_front()
        {
            // A link may lead back to a folder above it.
            if !self.seen.insert(self.resolved(&folder)) {
                continue;
            }
            for name in self.listing(&folder, meter)?.to_vec() {
                let path = folder.join(&name);
                self.entries += 1;
                meter.tick(WORK_PER_ENTRY)?;
                meter.reserve(2 * (BYTES_PER_ENTRY + path.as_os_str().len()))?;
                if name.starts_with('.') || name == "node_modules" {
                    continue;
                }
                if !self.files.is_file(&path) {
                    self.pending.push_back(path);
                    continue;
                }
                let stem = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
                for key in [&name].into_iter().chain((stem != name).then_some(&stem)) {
                    self.by_name.entry(folded(key)).or_default().push(path.clone());
                }
            }
        }
        Ok(())
    }

    /// Whether these are the last folders of a file's path.
    fn lies_in(&self, path: &Path, folders: &[&str]) -> bool {
        let whole = self.resolved(&self.root).join(path.strip_prefix(&self.root).unwrap_or(path));
        let mut above = folder_of(&whole).iter().rev().map(|part| folded(&part.to_string_lossy()));
        folders.iter().rev().all(|part| above.next() == Some(folded(part)))
    }

    /// How many folders one goes up and down.
    fn distance(&self, from: &Path, to: &Path) -> usize {
        let from = self.resolved(from);
        let to = self.resolved(to);
        let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
        from.iter().count() + to.iter().count() - 2 * shared
    }

    /// Without `..`, unless a link on the way makes that another file.
    fn shortened(&self, path: &Path) -> PathBuf {
        let short = normalised(path);
        if self.resolved(folder_of(&short)) == self.resolved(folder_of(path)) { short } else { path.into() }
    }

    fn resolved(&self, folder: &Path) -> PathBuf {
        self.files.resolve(&folder.join("."))
    }
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new(""))
}
