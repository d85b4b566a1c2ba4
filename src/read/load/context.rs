//! What the files of one call share: the options, the rules files and Tiled projects, and the kinds seen.

use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::error::unreadable;
use super::files::{self, Files};
use super::notice::Notice;
use super::options::LoadOptions;
use crate::budget::Meter;
use crate::maze::{Maze, MazeError, order};
use crate::read::builtin::names_kind;
use crate::read::judges::Format;
use crate::read::level::{LevelReader, RuleUsage};
use crate::read::rules::Rules;
use crate::read::text::{Lines, ParseError};
use crate::setting::Setting;

type GameFiles = Arc<[PathBuf]>;

/// A rules file, which is read once however many levels use it.
#[derive(Clone)]
pub struct RulesFile {
    pub name: String,
    pub rules: Result<Arc<Rules>, ParseError>,
}

/// What a rules file has done in all the files so far.
struct UsageSoFar {
    rules: Arc<Rules>,
    usage: RuleUsage,
    /// A level that is refused may not have met all the rules.
    has_served: bool,
}

pub struct Context {
    pub files: Box<dyn Files>,
    pub options: LoadOptions,
    /// By the folder that it lies in, or by its own path if the options name it.
    rules_files: Mutex<Vec<(PathBuf, Option<RulesFile>)>>,
    /// By the name of the rules file.
    usages: Mutex<FxHashMap<String, UsageSoFar>>,
    projects: Mutex<FxHashMap<PathBuf, Option<String>>>,
    /// By the name of a rules file with `first_map` and the ending of a level, the identities of that game's files.
    pub games: Mutex<FxHashMap<(String, PathBuf), GameFiles>>,
    /// For each name in the option `spend`, whether some maze has had such a kind.
    is_spend_used: Vec<AtomicBool>,
    has_spent_on_a_maze: AtomicBool,
}

impl Context {
    pub fn new(files: Box<dyn Files>, options: LoadOptions) -> Self {
        Self {
            files,
            is_spend_used: options.spend.iter().map(|name| (name == "*").into()).collect(),
            options,
            rules_files: Mutex::default(),
            usages: Mutex::default(),
            projects: Mutex::default(),
            games: Mutex::default(),
            has_spent_on_a_maze: false.into(),
        }
    }

    /// The lines of a file.
    pub fn open(&self, path: &Path) -> Result<Lines<Box<dyn Read + Send + '_>>, ParseError> {
        self.files.open(path).and_then(Lines::begun).map_err(|error| unreadable(path, error))
    }

    /// The rules for a level: those that the options name, or else those beside it.
    pub fn rules_for(&self, level: Option<&Path>, meter: &mut Meter) -> Option<RulesFile> {
        let named = self.options.rules.as_deref();
        let key = named.or_else(|| level?.parent())?;
        let mut known = self.rules_files.lock().unwrap_or_else(PoisonError::into_inner);
        let slot = match known.binary_search_by(|(path, _)| path.as_os_str().cmp(key.as_os_str())) {
            Ok(index) => return known[index].1.clone(),
            Err(slot) => slot,
        };
        let path = named.map_or_else(|| key.join(Rules::FILE_NAME), Into::into);
        let file = (named.is_some() || self.files.is_file(&path)).then(|| RulesFile {
            name: path.to_string_lossy().into_owned(),
            rules: meter.scoped(|meter| self.read_rules(&path, meter)).map(Arc::new),
        });
        // The next level may come with a larger budget.
        if !file.as_ref().is_some_and(|file| file.rules.as_ref().is_err_and(ParseError::is_stop)) {
            known.insert(slot, (key.into(), file.clone()));
        }
        file
    }

    fn read_rules(&self, path: &Path, meter: &mut Meter) -> Result<Rules, ParseError> {
        let text = self.open(path)?.into_text(meter)?;
        Rules::parse_within(&text, meter)
    }

    /// The folder under which the maps of a level's game are looked for.
    pub fn rules_folder<'a>(&'a self, level: Option<&'a Path>) -> &'a Path {
        // Rules may also be given as a text, under a name that is no path.
        let named = self
            .options
            .rules
            .as_deref()
            .filter(|&path| path.extension().is_some() || self.files.is_file(path));
        named.or(level).and_then(Path::parent).unwrap_or(Path::new(""))
    }

    /// As [`side_reader`](Self::side_reader), with the options that apply to the file that was given.
    pub fn level_reader<'a>(&'a self, path: Option<&'a Path>, rules: &'a Rules) -> LevelReader<'a> {
        let mut reader = self.side_reader(path, rules);
        if let Some(name) = &self.options.level {
            reader = reader.level(name);
        }
        if self.options.format == Some(Format::Grid) { reader.grid_only() } else { reader }
    }

    /// A reader that finds the side files of the level at `path`; without one, they lie in the current folder.
    pub fn side_reader<'a>(&'a self, path: Option<&'a Path>, rules: &'a Rules) -> LevelReader<'a> {
        let folder = path.and_then(Path::parent);
        let open = move |relative: &str| {
            let file = folder.unwrap_or(Path::new("")).join(relative);
            if !self.files.is_file(&file) {
                return Err(ErrorKind::NotFound.into());
            }
            Ok(self.files.open(&file)? as Box<dyn Read>)
        };
        let mut reader = LevelReader::new(rules).opener(Box::new(open));
        if let Some(path) = path {
            reader = reader.path(path);
        }
        if let Some(project) = folder.and_then(|folder| self.tiled_project(folder)) {
            reader = reader.tiled_project(project);
        }
        if let Some(project) = path.and_then(|path| files::ldtk_project(&*self.files, path)) {
            reader = reader.ldtk_project(project);
        }
        reader
    }

    fn tiled_project(&self, folder: &Path) -> Option<String> {
        let mut known = self.projects.lock().unwrap_or_else(PoisonError::into_inner);
        let find = |folder: &PathBuf| files::tiled_project(&*self.files, folder);
        known.entry(folder.join(".")).or_insert_with_key(find).clone()
    }

    /// Applies the options that change a maze once it is read.
    pub fn adjust(&self, maze: &mut Maze) -> Result<(), MazeError> {
        if let Some(goal) = self.options.goal {
            maze.set_goal(goal)?;
        }
        if self.options.split_start {
            maze.split_start()?;
        }
        if self.options.spend.is_empty() {
            return Ok(());
        }
        self.has_spent_on_a_maze.store(true, Relaxed);
        for kind in maze.kinds() {
            for (name, is_used) in self.options.spend.iter().zip(&self.is_spend_used) {
                if names_kind(name, &maze.kind_name(kind)) {
                    maze.spend(kind);
                    is_used.store(true, Relaxed);
                }
            }
        }
        Ok(())
    }

    pub fn add_usage(&self, name: String, rules: &Arc<Rules>, usage: RuleUsage, has_served: bool) {
        let mut usages = self.usages.lock().unwrap_or_else(PoisonError::into_inner);
        let new = UsageSoFar { rules: Arc::clone(rules), usage: RuleUsage::default(), has_served };
        let known = usages.entry(name).or_insert(new);
        known.usage.add(usage);
        known.has_served |= has_served;
    }

    pub fn warnings(&self) -> Vec<Notice> {
        let usages = self.usages.lock().unwrap_or_else(PoisonError::into_inner);
        let mut warnings = Vec::new();
        let mut served = Vec::new();
        for (name, known) in &*usages {
            if known.has_served {
                served.push((name, known));
            }
        }
        order::sort_by_key(&mut served, |&(name, _)| name);
        for (name, known) in served {
            let unused = known.usage.warnings(&known.rules, &known.rules.list).into_iter();
            warnings.extend(unused.map(|warning| Notice::warning(Some(name), warning)));
        }
        for (name, is_used) in self.options.spend.iter().zip(&self.is_spend_used) {
            if self.has_spent_on_a_maze.load(Relaxed) && !is_used.load(Relaxed) {
                let spend = (self.options.spelling)(Setting::Spend);
                let message = format!("{spend} names \"{name}\", which is no kind of any maze that was read");
                warnings.push(Notice::warning(None, message));
            }
        }
        warnings
    }
}
