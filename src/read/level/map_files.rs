//! The files of a game, each read once, and the maps that names stand for.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use crate::budget::{Meter, Metered};
use crate::check::words;
use crate::read::raw::RawLevel;
use crate::read::rules::folded;
use crate::read::text::ParseError;

/// Where a name is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NamedIn {
    Target,
    FirstMap,
    /// A property, which may as well mean something else. The search for it is short.
    Property,
}

/// The other level files, which only a loader has.
pub trait Folders {
    /// The files that a name fits best. `from` is the naming map's, or for `first_map` the one that was given.
    fn find(
        &mut self,
        name: &str,
        from: &Path,
        named_in: NamedIn,
        meter: &mut Meter,
    ) -> Metered<Vec<PathBuf>>;

    /// What all spellings of a file's path have in common.
    fn identity(&mut self, path: &Path) -> PathBuf;

    fn read(&mut self, path: &Path, meter: &mut Meter) -> Result<Vec<RawLevel>, ParseError>;
}

/// One of the levels of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MapId {
    pub file: usize,
    pub level: usize,
}

pub struct MapFile {
    pub path: PathBuf,
    /// Of the file that was given, `None` until another is looked for.
    pub identity: Option<PathBuf>,
    pub levels: Vec<RawLevel>,
}

/// A level as part of a game.
pub struct GameMap {
    pub id: MapId,
    /// Its things have become elements.
    pub raw: RawLevel,
    pub path: String,
    pub file_name: String,
}

impl GameMap {
    /// As reports call it.
    pub fn name(&self) -> Cow<'_, str> {
        match self.raw.area_names.as_slice() {
            [] => self.path.as_str().into(),
            [only] => only.into(),
            [first, second] => format!("{first} + {second}").into(),
            [first, rest @ ..] => format!("{first} + {} more", rest.len()).into(),
        }
    }
}

/// Why a name gives no map.
pub enum NoMap {
    /// A clause whose subject is the name.
    Unknown(String),
    /// The same, with one of the files that fit.
    Tie(String, PathBuf),

    Unreadable(PathBuf, ParseError),
}

impl From<crate::budget::StopReason> for NoMap {
    fn from(reason: crate::budget::StopReason) -> Self {
        Self::Unreadable(PathBuf::new(), reason.into())
    }
}

pub struct MapFiles<'f> {
    folders: Option<&'f mut dyn Folders>,
    /// The first is the one that was given.
    pub files: Vec<MapFile>,
}

impl<'f> MapFiles<'f> {
    pub fn new(path: PathBuf, levels: Vec<RawLevel>, folders: Option<&'f mut dyn Folders>) -> Self {
        Self { folders, files: vec![MapFile { path, identity: None, levels }] }
    }

    pub fn has_folders(&self) -> bool {
        self.folders.is_some()
    }

    pub fn raw(&self, id: MapId) -> &RawLevel {
        &self.files[id.file].levels[id.level]
    }

    pub fn file_name(&self, file: usize) -> String {
        self.files[file].path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// The level of this name in a file, or the joined world that holds it.
    pub fn level_named(&self, file: usize, name: &str, meter: &mut Meter) -> Metered<Option<MapId>> {
        let name = folded(name);
        for (level, raw) in self.files[file].levels.iter().enumerate() {
            meter.tick(16 * raw.area_names.len())?;
            if raw.area_names.iter().any(|known| folded(known) == name) {
                return Ok(Some(MapId { file, level }));
            }
        }
        Ok(None)
    }

    /// The map that a file's name, a level's name or both stand for, as seen from another.
    pub fn find(
        &mut self,
        file_name: Option<&str>,
        level_name: Option<&str>,
        from: MapId,
        named_in: NamedIn,
        meter: &mut Meter,
    ) -> Result<MapId, NoMap> {
        let file = match file_name {
            Some(name) => self.file_named(name, from.file, named_in, meter)?,
            None => from.file,
        };
        let Some(level_name) = level_name else {
            return Ok(if file_name.is_some() { MapId { file, level: 0 } } else { from });
        };
        match self.level_named(file, level_name, meter)? {
            Some(id) => Ok(id),
            // Each of these holds one level, and is named for it.
            None if self.files[file].path.extension().is_some_and(|ending| ending == "ldtkl") => {
                Ok(MapId { file: self.file_named(level_name, file, named_in, meter)?, level: 0 })
            }
            None => Err(NoMap::Unknown(format!(
                "names the level \"{level_name}\", and there is none of that name"
            ))),
        }
    }

    /// The map that a name stands for, be it a level's or a file's.
    pub fn find_either(
        &mut self,
        name: &str,
        from: MapId,
        named_in: NamedIn,
        meter: &mut Meter,
    ) -> Result<MapId, NoMap> {
        match self.level_named(from.file, name, meter)? {
            Some(id) => Ok(id),
            None => self.find(Some(name), None, from, named_in, meter),
        }
    }

    fn file_named(
        &mut self,
        name: &str,
        from: usize,
        named_in: NamedIn,
        meter: &mut Meter,
    ) -> Result<usize, NoMap> {
        let no_file = || NoMap::Unknown(format!("names the map \"{name}\", and no level file has that name"));
        let folders = self.folders.as_mut().ok_or_else(no_file)?;
        let mut paths = folders.find(name, &self.files[from].path, named_in, meter)?;
        if paths.len() > 1 {
            let all = words::list(paths.iter().map(|path| path.display()));
            return Err(NoMap::Tie(
                format!("names the map \"{name}\", which fits {all} equally well"),
                paths.swap_remove(0),
            ));
        }
        let path = paths.pop().ok_or_else(no_file)?;
        let MapFile { path: given, identity, .. } = &mut self.files[0];
        identity.get_or_insert_with(|| folders.identity(given));
        let identity = Some(folders.identity(&path));
        meter.tick(16 * self.files.len())?;
        if let Some(known) = self.files.iter().position(|file| file.identity == identity) {
            return Ok(known);
        }
        match folders.read(&path, meter) {
            Ok(levels) => self.files.push(MapFile { path, identity, levels }),
            Err(error) => return Err(NoMap::Unreadable(path, error)),
        }
        Ok(self.files.len() - 1)
    }
}
