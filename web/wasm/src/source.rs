//! A maze's text, and how to read it.

use std::collections::BTreeMap;

use keydoor::web::Sheet;
use keydoor::{Case, FileError, Format, Goal, LoadOptions, Loader, Notice, Setting};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::limits;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Source {
    pub text: String,
    /// These two are empty for the text's own.
    format: String,
    goal: String,
    spends_keys: bool,
    splits_start: bool,
    /// From 1.
    case: usize,
}

/// The cases of a file, up to the one that was asked for, or else the last.
pub struct Reading {
    pub case: Result<Case, FileError>,
    earlier: Vec<Case>,
    pub count: usize,
    pub notices: Vec<String>,
}

impl Source {
    pub fn read(&self) -> Reading {
        let mut options = options();
        options.format = Format::from_name(&self.format);
        options.goal =
            [Goal::Escape, Goal::Collect, Goal::Loot].into_iter().find(|goal| goal.to_string() == self.goal);
        options.spend.extend(self.spends_keys.then(|| "*".into()));
        options.split_start = self.splits_start;
        let loader = Loader::new(BTreeMap::new(), options);
        Reading::of(&loader, loader.stream("maze", self.text.as_bytes()), self.case)
    }
}

impl Reading {
    pub fn of(loader: &Loader, mut cases: keydoor::Cases, wanted: usize) -> Self {
        let budget = &mut limits::for_chore();
        // With nothing to read, `pick` words the error.
        let case = cases.read(budget).unwrap_or_else(|| cases.pick(Some(1), budget));
        let mut reading = Self { case, earlier: Vec::new(), count: 1, notices: Vec::new() };
        while let Some(case) = cases.read(budget) {
            reading.count += 1;
            if reading.count <= wanted {
                reading.earlier.extend(std::mem::replace(&mut reading.case, case));
            }
        }
        let words = |notice: Notice| notice.message;
        reading.notices = cases.take_notices().into_iter().chain(loader.warnings()).map(words).collect();
        reading
    }

    pub fn sheet(&self, text: &str) -> Option<Sheet> {
        let cases = self.earlier.iter().chain([self.case.as_ref().ok()?]);
        Sheet::new(text, &cases.map(Case::puzzle).collect::<Option<Vec<_>>>()?)
    }

    pub fn failure(&self, error: &FileError) -> String {
        json!({ "cases": self.count, "error": fault(error) }).to_string()
    }
}

fn fault(error: &FileError) -> Value {
    let cause = error.cause();
    let (line, column) = cause.place().unzip();
    json!({
        "message": cause.message(),
        "whole": error.to_string(),
        "line": line,
        "column": column,
        "remedy": cause.remedy(),
        "excerpt": cause.excerpt(),
    })
}

/// Messages name the page's controls.
pub fn options() -> LoadOptions {
    let mut options = LoadOptions::default();
    options.spelling = |setting| match setting {
        Setting::Format => "the Format menu".into(),
        Setting::Case | Setting::Level => "the Case menu".into(),
        Setting::Spend => "`spend`".into(),
        Setting::StarterRules => "\"Start from this level's labels\"".into(),
        other => other.to_string(),
    };
    options
}
