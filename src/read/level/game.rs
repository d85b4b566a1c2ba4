//! A level's maps: the first, and all that the targets of teleporters lead to, step by step.

use rustc_hash::FxHashMap;

use super::element::{Element, Link};
use super::map_files::{GameMap, MapFiles, MapId, NamedIn, NoMap};
use super::usage::RuleUsage;
use super::{context, interpret};
use crate::budget::Meter;
use crate::read::raw::Thing;
use crate::read::rules::{Role, Rules, RulesInForce, Target};
use crate::read::text::{ParseError, ParseErrorKind};

#[derive(Default)]
pub struct Game<'a> {
    pub maps: Vec<GameMap>,
    /// Map by map.
    pub elements: Vec<Element<'a>>,
    numbers: FxHashMap<MapId, usize>,
}

impl<'a> Game<'a> {
    /// Reads on from its first map. After an error, `maps` has those that were found.
    pub fn read(
        &mut self,
        first: MapId,
        files: &mut MapFiles,
        rules: &'a Rules,
        usage: &mut RuleUsage,
        meter: &mut Meter,
    ) -> Result<(), ParseError> {
        self.add_map(first, files, rules, usage, meter)?;
        let mut index = 0;
        while let Some(element) = self.elements.get(index) {
            if let Some(target) =
                element.rule.and_then(|rule| rule.target.as_ref()).filter(|_| element.is(Role::Teleport))
            {
                meter.tick(element.work)?;
                self.follow(index, target, files, rules, usage, meter)?;
            }
            index += 1;
        }
        Ok(())
    }

    fn follow(
        &mut self,
        index: usize,
        target: &Target,
        files: &mut MapFiles,
        rules: &'a Rules,
        usage: &mut RuleUsage,
        meter: &mut Meter,
    ) -> Result<(), ParseError> {
        let teleporter = &mut self.elements[index];
        let from = self.maps[teleporter.thing.map].id;
        let destination = match target.of(&teleporter.thing) {
            Ok(destination) => destination,
            Err(cause) => {
                teleporter.link = Link::Broken(cause);
                return Ok(());
            }
        };
        let found = files.find(
            destination.file.as_deref(),
            destination.level.as_deref(),
            from,
            NamedIn::Target,
            meter,
        );
        self.elements[index].link = match found {
            Ok(id) => {
                if !self.numbers.contains_key(&id) {
                    let path = files.files[id.file].path.to_string_lossy().into_owned();
                    let added = self.add_map(id, files, rules, usage, meter);
                    added.map_err(|error| {
                        error.in_linked_map(&path, &self.link_words(&self.elements[index].thing))
                    })?;
                }
                meter.reserve(size_of_val(&destination) + 8 * destination.text.len())?;
                Link::To(self.numbers[&id], Box::new(destination))
            }
            Err(NoMap::Unknown(cause) | NoMap::Tie(cause, _)) => Link::Broken(cause),
            Err(NoMap::Unreadable(path, error)) => {
                return Err(error
                    .in_linked_map(&path.to_string_lossy(), &self.link_words(&self.elements[index].thing)));
            }
        };
        Ok(())
    }

    fn link_words(&self, teleporter: &Thing) -> String {
        let map = &self.maps[teleporter.map];
        let at = map
            .raw
            .bounds()
            .position(teleporter.first_cell())
            .map(|at| format!(" at {at}"))
            .unwrap_or_default();
        format!("the teleporter {}{at} in {}", teleporter.title(), map.name())
    }

    fn add_map(
        &mut self,
        id: MapId,
        files: &mut MapFiles,
        rules: &'a Rules,
        usage: &mut RuleUsage,
        meter: &mut Meter,
    ) -> Result<(), ParseError> {
        let file_name = files.file_name(id.file);
        let file = &mut files.files[id.file];
        let path = file.path.to_string_lossy().into_owned();
        let raw = &mut file.levels[id.level];
        // Another level of the file that was given may lead here too.
        let raw = if rules.has_targets { raw.copy(meter)? } else { raw.take() };
        let number = self.maps.len();
        self.numbers.insert(id, number);
        self.maps.push(GameMap { id, raw, path, file_name });
        let GameMap { raw, file_name, .. } = &mut self.maps[number];
        raw.bounds().size()?;
        let mut elements =
            interpret::elements(raw, number, RulesInForce { all: rules, file: file_name }, usage, meter)?;
        context::revise(&mut elements, &mut raw.notes, meter)?;
        if number == 0 {
            self.elements = elements;
        } else {
            self.elements.append(&mut elements);
        }
        Ok(())
    }
}

/// The map that `first_map` names, if the rules have one.
pub fn first_map(
    files: &mut MapFiles,
    rules: &Rules,
    meter: &mut Meter,
) -> Result<Option<MapId>, ParseError> {
    let Some(name) = &rules.first_map else { return Ok(None) };
    match files.find_either(name, MapId { file: 0, level: 0 }, NamedIn::FirstMap, meter) {
        Ok(id) => Ok(Some(id)),
        Err(NoMap::Unknown(_)) if !files.has_folders() => Ok(None),
        Err(NoMap::Unknown(cause) | NoMap::Tie(cause, _)) => {
            Err(ParseError::new(ParseErrorKind::Layout, format!("`first_map` {cause}")).with_remedy(
                "give the name of a level file under the rules file's folder, or of an LDtk level",
            ))
        }
        Err(NoMap::Unreadable(path, error)) => {
            Err(error.in_linked_map(&path.to_string_lossy(), "`first_map`"))
        }
    }
}

/// The identities of the files that hold one map of the game of `first_map` each, the first one first. `given` only lends its
/// ending.
#[cfg(feature = "reports")]
pub fn files_of_game(
    given: &std::path::Path,
    folders: &mut dyn super::map_files::Folders,
    rules: &Rules,
    meter: &mut Meter,
) -> Result<Vec<std::path::PathBuf>, ParseError> {
    let mut files = MapFiles::new(given.into(), Vec::new(), Some(folders));
    files.files[0].identity = Some(Default::default());
    let mut game = Game::default();
    if let Some(first) = first_map(&mut files, rules, meter)? {
        game.read(first, &mut files, rules, &mut RuleUsage::default(), meter)?;
    }
    let of_maps = game.maps.iter().map(|map| &files.files[map.id.file]).filter(|file| file.levels.len() == 1);
    Ok(of_maps.filter_map(|file| file.identity.clone()).collect())
}
