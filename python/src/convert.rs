//! Names to the library's values, and its errors and reports to Python's.

use std::fmt::Display;

use keydoor::{Code, FileError, Format, Setting, StopReason};
use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::prelude::*;

pyo3::import_exception!(keydoor._errors, ParseError);
pyo3::import_exception!(keydoor._errors, RouteError);
pyo3::import_exception!(keydoor._errors, InternalError);

/// The one of `all` that prints as `name`.
pub fn named<T: Copy + Display>(noun: &str, name: &str, all: &[T]) -> PyResult<T> {
    all.iter().copied().find(|value| value.to_string() == name).ok_or_else(|| no_such(noun, name, all))
}

pub fn no_such(noun: &str, name: &str, all: &[impl Display]) -> PyErr {
    let names: Vec<String> = all.iter().map(ToString::to_string).collect();
    PyValueError::new_err(format!("{name:?} is no {noun}; choose from {}", names.join(", ")))
}

pub fn format(name: &str) -> PyResult<Format> {
    Format::from_name(name).ok_or_else(|| no_such("format", name, Format::ALL))
}

pub fn codes(names: &[String]) -> PyResult<Vec<Code>> {
    names.iter().map(|name| named("code of a finding", name, Code::ALL)).collect()
}

/// How a user of the package gives a setting that the library's messages name.
pub fn keyword(setting: Setting) -> String {
    let words = match setting {
        Setting::Format => "format=",
        Setting::GridFormat => "format=\"grid\"",
        Setting::Level => "level=",
        Setting::Case => "case=N",
        Setting::Spend => "spend=",
        Setting::Goal => "goal=",
        Setting::LootGoal => "goal=\"loot\"",
        Setting::Json => "to_dict()",
        Setting::Route => "result.route",
        Setting::Layers => "view=\"layers\"",
        other => return other.flag(),
    };
    format!("`{words}`")
}

pub fn file_error(error: &FileError) -> PyErr {
    match error.cause().stop_reason() {
        Some(StopReason::Memory) => PyMemoryError::new_err(error.to_string()),
        _ => parse_error(error.cause(), Some(error.faulty_file())),
    }
}

pub fn parse_error(error: &keydoor::ParseError, file: Option<&str>) -> PyErr {
    let (line, column) = error.place().unzip();
    let remedy = error.remedy().map(String::from);
    let file = file.map(String::from);
    ParseError::new_err((error.message().to_owned(), line, column, remedy, file))
}

pub fn json(report: &impl serde::Serialize) -> PyResult<String> {
    serde_json::to_string(report).map_err(|error| InternalError::new_err(error.to_string()))
}
