//! A project's worlds and levels.

use serde_json::Value;

use super::cell_size::{self, RoleOf, Survey};
use super::definitions::Definitions;
use super::layers;
use crate::budget::Meter;
use crate::check::words;
use crate::maze::order;
use crate::read::json::{self, Lenient};
use crate::read::raw::{Point, RawLevel};
use crate::read::side_files::{Opener, SideFile};
use crate::read::text::{ParseError, ParseErrorKind, malformed};

pub fn is_ldtk(tree: &Value) -> bool {
    ["jsonVersion", "layerInstances", "defs"].iter().any(|field| tree.get(field).is_some())
}

pub struct ProjectReader<'a, 'l> {
    /// The name of the one level to read.
    pub only: Option<&'a str>,
    /// Where the project of a level file lies.
    pub project_path: Option<&'a str>,
    pub role_of: RoleOf<'a>,
    pub opener: &'a mut Opener<'l>,
}

impl ProjectReader<'_, '_> {
    /// The levels of a project or a level file, in groups that touch by their world positions.
    pub fn read(&mut self, file: &Value, meter: &mut Meter) -> Result<Vec<Vec<RawLevel>>, ParseError> {
        let mut groups = Vec::new();
        let mut names = Vec::new();
        if file["layerInstances"].is_array() {
            let project = self.project_of(file, meter)?;
            groups =
                self.world(&Definitions::of(&project, meter)?, std::slice::from_ref(file), false, meter)?;
            names.push(file.text("identifier"));
        }
        let definitions = Definitions::of(file, meter)?;
        for world in worlds(file) {
            let is_placed = matches!(world.text("worldLayout"), "Free" | "GridVania");
            groups.extend(self.world(&definitions, world.list("levels"), is_placed, meter)?);
            names.extend(world.list("levels").iter().map(|level| level.text("identifier")));
        }
        for raw in groups.iter_mut().flatten().filter(|_| self.only.is_some()) {
            raw.other_levels = names.iter().map(|&name| name.into()).collect();
        }
        match self.only {
            _ if !groups.is_empty() => Ok(groups),
            Some(name) => Err(no_level(name, &names)),
            None => Err(malformed("the project has no levels")),
        }
    }

    /// Only the project names a level's IntGrid values and tiles.
    fn project_of(&mut self, level: &Value, meter: &mut Meter) -> Result<Value, ParseError> {
        if let Some(path) = self.project_path {
            let project = SideFile::new("project", "", path).load(self.opener, json::parse, meter)?;
            let is_this_level = |entry: &Value| entry["identifier"] == level["identifier"];
            if worlds(&project).any(|world| world.list("levels").iter().any(is_this_level)) {
                return Ok(project);
            }
        }
        Err(ParseError::new(
            ParseErrorKind::Layout,
            "this is one level of an LDtk project, and the project was not found",
        )
        .with_remedy("name the `.ldtk` file, which says what the level's values and tiles are"))
    }

    fn world(
        &mut self,
        definitions: &Definitions,
        entries: &[Value],
        is_placed: bool,
        meter: &mut Meter,
    ) -> Result<Vec<Vec<RawLevel>>, ParseError> {
        let mut numbered = Vec::new();
        let mut surveyed = None;
        for (index, entry) in entries.iter().enumerate() {
            if self.only.is_some_and(|name| name != entry.text("identifier")) {
                continue;
            }
            let (external, bytes) = meter.measured(|meter| self.level_file(entry, meter));
            let external = external?;
            let level = external.as_ref().unwrap_or(entry);
            let cell = match cell_size::common(level).or(surveyed) {
                Some(cell) => cell,
                None => *surveyed.insert(self.survey(definitions, entries, meter)?),
            };
            let origin: Point =
                if is_placed { (entry.number("worldX"), entry.number("worldY")) } else { (0.0, 0.0) };
            let raw = layers::read_level(definitions, level, origin, cell, meter)?;
            meter.release(bytes);
            let group = if is_placed { entry.number("worldDepth") as i64 } else { index as i64 };
            numbered.push((group, raw));
        }
        order::sort_by_key(&mut numbered, |level| level.0);
        let mut groups: Vec<Vec<RawLevel>> = Vec::new();
        let mut current = None;
        for (group, raw) in numbered {
            match groups.last_mut() {
                Some(levels) if current == Some(group) => levels.push(raw),
                _ => groups.push(vec![raw]),
            }
            current = Some(group);
        }
        if is_placed && groups.len() > 1 {
            for raw in groups.iter_mut().flatten() {
                raw.warn(RawLevel::OF_DEPTHS.into());
            }
        }
        Ok(groups)
    }

    /// `None` if the level is saved in the project.
    fn level_file(&mut self, entry: &Value, meter: &mut Meter) -> Result<Option<Value>, ParseError> {
        match entry.text("externalRelPath") {
            path if path.is_empty() || entry["layerInstances"].is_array() => Ok(None),
            path => SideFile::new("level file", "", path).load(self.opener, json::parse, meter).map(Some),
        }
    }

    /// The side of a cell. It is the same for a whole world, whose levels may be joined.
    fn survey(
        &mut self,
        definitions: &Definitions,
        entries: &[Value],
        meter: &mut Meter,
    ) -> Result<f64, ParseError> {
        let mut survey = Survey::default();
        for entry in entries {
            let result = meter.scoped(|meter| {
                let external = self.level_file(entry, meter)?;
                survey.add(definitions, external.as_ref().unwrap_or(entry), self.role_of, meter)
            });
            // Any other fault is reported if its level is read.
            if let Some(stop) = result.err().filter(ParseError::is_stop) {
                return Err(stop);
            }
        }
        survey.cell_size().map_or_else(|| definitions.project.positive("defaultGridSize"), Ok)
    }
}

pub fn no_level(name: &str, names: &[&str]) -> ParseError {
    ParseError::new(ParseErrorKind::Layout, format!("there is no level \"{name}\""))
        .with_remedy(format!("the levels are {}", words::list(names)))
}

fn worlds(project: &Value) -> impl Iterator<Item = &Value> {
    std::iter::once(project).chain(project.list("worlds"))
}
