//! Tiled maps of points, and their reports.

use serde_json::Value;

use crate::command::Folder;

/// A map of points, in rows parted by `/` and cells by blanks. A cell is `.`, or things parted by `+`, each a name
/// with properties, as in `door,locked=true`. A name may have a `Class:` before it, and a value `#3` refers to the first thing
/// in column 3 of the top row.
pub fn map(rows: &str) -> String {
    let mut objects = String::new();
    for (y, row) in rows.split('/').enumerate() {
        for (x, cell) in row.split_whitespace().enumerate().filter(|&(_, cell)| cell != ".") {
            for (index, thing) in cell.split('+').enumerate() {
                let mut parts = thing.split(',');
                let label = parts.next().unwrap();
                let (class, name) = label.split_once(':').unwrap_or(("", label));
                let id = 1 + x + 100 * y + 10_000 * index;
                objects += &format!(
                    r#"<object id="{id}" type="{class}" name="{name}" x="{x}5" y="{y}5"><properties>"#
                );
                for (name, value) in parts.map(|part| part.split_once('=').unwrap()) {
                    objects +=
                        &match value.strip_prefix('#').map(|column| column.parse::<usize>().unwrap() + 1) {
                            Some(id) => format!(r#"<property name="{name}" type="object" value="{id}"/>"#),
                            None => format!(r#"<property name="{name}" value="{value}"/>"#),
                        };
                }
                objects += "</properties></object>";
            }
        }
    }
    let height = rows.split('/').count();
    let width = rows.split('/').next().unwrap().split_whitespace().count();
    format!(
        r#"<map orientation="orthogonal" width="{width}" height="{height}" tilewidth="10" tileheight="10"><objectgroup>{objects}</objectgroup></map>"#
    )
}

pub fn check(level: &str, rules: &str) -> Value {
    let ran = Folder::with(&[("level", level), ("keydoor.toml", rules)]).run("check --json level", "");
    assert_ne!(ran.code, 2, "{rules}\n{}", ran.err);
    ran.json().remove(0)
}

pub fn messages<'a>(report: &'a Value, code: &str) -> Vec<&'a str> {
    let findings = report["findings"].as_array().unwrap().iter().filter(|finding| finding["code"] == code);
    findings.map(|finding| finding["message"].as_str().unwrap()).collect()
}
