//! What the Check view asks of a level and the files around it.

use std::collections::BTreeMap;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use keydoor::web::DrawingSubject;
use keydoor::{CheckReport, Files, Goal, Loader, Outcome, Route, View};
use serde::Serialize;
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use crate::json::{self, Drawn};
use crate::limits::{self, ProgressListener};
use crate::source::{self, CasesRead};

/// The files that a user dropped.
#[wasm_bindgen]
#[derive(Default)]
pub struct Folder(BTreeMap<PathBuf, Vec<u8>>);

#[wasm_bindgen]
impl Folder {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add(&mut self, path: &str, bytes: Vec<u8>) {
        self.0.insert(path.into(), bytes);
    }

    /// A browser does not tell where a file that was dropped by itself lay, so its name must do.
    fn locate<'a>(&self, path: &'a Path) -> &'a Path {
        let is_flat = self.0.keys().all(|file| file.components().count() == 1);
        path.file_name().filter(|_| is_flat).map_or(path, Path::new)
    }
}

impl Files for Folder {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + Send + '_>> {
        self.0.open(self.locate(path))
    }

    fn is_file(&self, path: &Path) -> bool {
        self.0.is_file(self.locate(path))
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        self.0.list(folder)
    }
}

#[wasm_bindgen]
pub fn starter_rules(folder: Folder, level: &str) -> Result<String, JsError> {
    let loader = Loader::new(folder, source::options());
    Ok(loader.open(level.as_ref()).starter_rules("", &mut limits::for_chore())?)
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Checked {
    cases: usize,
    #[cfg_attr(test, ts(type = "CheckReport"))]
    report: CheckReport,
    /// For each finding, its cell in the drawing, which in a game shows all maps.
    cells: Vec<Option<[usize; 2]>>,
    notices: Vec<String>,
    #[serde(flatten)]
    drawn: Drawn,
}

#[wasm_bindgen]
pub fn check(
    folder: Folder,
    level: &str,
    case: usize,
    seconds: f64,
    observer: &ProgressListener,
) -> Result<String, JsError> {
    let loader = Loader::new(folder, source::options());
    let reading = CasesRead::of(&loader, loader.open(level.as_ref()), case);
    let case = match &reading.case {
        Ok(case) => case,
        Err(error) => return reading.failure(error),
    };
    let checked = case.check(&[], &[], &mut limits::for_search(seconds, Some(observer)));
    let report = checked.report();
    let no_moves = Route::default();
    let is_impossible = report.is_beatable() == Some(false) && case.maze().goal() != Goal::Loot;
    let subject = match (report.softlock(), report.par()) {
        (Some(softlock), _) => DrawingSubject::Softlock(softlock),
        (None, Some(par)) => DrawingSubject::Outcome(par, View::Route),
        (None, None) if is_impossible => DrawingSubject::Outcome(&Outcome::Impossible, View::Route),
        (None, None) => DrawingSubject::Walk(&no_moves),
    };
    let drawn = Drawn::of(case.maze(), subject)?;
    let cells = checked.findings().map(|finding| finding.at().map(|at| [at.row, at.column])).collect();
    json::result(&Checked { cases: reading.count, cells, report: checked, notices: reading.notices, drawn })
}
