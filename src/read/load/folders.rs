//! The other maps of a game, from the loader's files.

use std::path::{Path, PathBuf};
use std::sync::{Arc, PoisonError};

use super::context::Context;
use super::map_names::MapNames;
use crate::budget::{Meter, Metered};
use crate::read::level::{Folders, NamedIn, files_of_game};
use crate::read::raw::RawLevel;
use crate::read::rules::Rules;
use crate::read::text::ParseError;

pub struct GameFolders<'a> {
    context: &'a Context,
    rules: &'a Rules,
    names: MapNames<'a>,
}

impl<'a> GameFolders<'a> {
    /// For the level at `path`; without one, it lies in the current folder.
    pub fn new(context: &'a Context, path: Option<&Path>, rules: &'a Rules) -> Self {
        Self { context, rules, names: MapNames::new(&*context.files, context.rules_folder(path)) }
    }
}

impl Folders for GameFolders<'_> {
    fn find(
        &mut self,
        name: &str,
        from: &Path,
        named_in: NamedIn,
        meter: &mut Meter,
    ) -> Metered<Vec<PathBuf>> {
        self.names.find(name, from, named_in, meter)
    }

    fn identity(&mut self, path: &Path) -> PathBuf {
        self.names.identity(path)
    }

    fn read(&mut self, path: &Path, meter: &mut Meter) -> Result<Vec<RawLevel>, ParseError> {
        let text = self.context.open(path)?.into_text(meter)?;
        self.context.side_reader(Some(path), self.rules).read_linked(text, meter)
    }
}

/// If a file is a map of the game that the `first_map` of its rules begins, the identity of that game's first file.
pub fn game_of(context: &Context, path: &Path, meter: &mut Meter) -> Option<PathBuf> {
    let rules_file = context.rules_for(Some(path), meter)?;
    let rules =
        rules_file.rules.ok().filter(|rules| rules.first_map.is_some() && context.options.level.is_none())?;
    let mut folders = GameFolders::new(context, Some(path), &rules);
    let mut games = context.games.lock().unwrap_or_else(PoisonError::into_inner);
    let key = (rules_file.name, path.extension().unwrap_or_default().into());
    // If the game cannot be read, each of its files will say why.
    let read =
        || meter.scoped(|meter| files_of_game(path, &mut folders, &rules, meter)).unwrap_or_default().into();
    let files = Arc::clone(games.entry(key).or_insert_with(read));
    files.contains(&folders.identity(path)).then(|| files[0].clone())
}
