//! Runs commands in a temporary folder, and records the promised part of what they print.

use std::fmt::Write;

use serde_json::{Map, Value, json};

use crate::command::{Folder, Ran};

/// The released fields of each command, with those of the objects inside.
const SOLVE: &str = "file case level format goal status answer output lower_bound upper_bound route treasures \
    message line column remedy";
const CHECK: &str = "file case level goal beatable par route spheres cells keys kind at softlock moves findings \
    code severity complete reading taken_as assumed not_understood warnings status message line column remedy";
const STRESS: &str = "verdict runs seed complete input expected actual stderr saved repeat slow";

pub const FINDINGS: [&str; 8] = [
    "unbeatable",
    "softlock",
    "key-behind-own-door",
    "door-without-key",
    "unreachable-key",
    "unreachable-treasure",
    "unused-key",
    "bypassed-door",
];

/// The names that a release has added to the first one's.
#[derive(Clone, Copy, Default)]
pub struct Additions {
    pub fields: &'static [&'static str],
    pub findings: &'static [&'static str],
}

pub struct Transcript {
    pub folder: Folder,
    pub text: String,
    pub additions: Additions,
}

impl Transcript {
    pub fn with(files: &[(&str, &str)]) -> Self {
        Self { folder: Folder::with(files), text: String::new(), additions: Additions::default() }
    }

    /// Records the exit code alone.
    pub fn code(&mut self, args: &str) -> Ran {
        let ran = self.folder.run(args, "");
        writeln!(self.text, "$ keydoor {args}\nexit {}", ran.code).unwrap();
        ran
    }

    /// Records standard output as it is.
    pub fn output(&mut self, args: &str) {
        let ran = self.code(args);
        self.text += &ran.out;
    }

    /// Records the released fields of each JSON object.
    pub fn json(&mut self, args: &str) {
        self.json_except(args, &[]);
    }

    /// The same, but of the `unstable` fields only that they are there.
    pub fn json_except(&mut self, args: &str, unstable: &[&str]) {
        let ran = self.code(args);
        self.objects(&ran, args.split(' ').next().unwrap(), unstable);
    }

    pub fn objects(&mut self, ran: &Ran, command: &str, unstable: &[&str]) {
        let fields = match command {
            "solve" => SOLVE,
            "check" => CHECK,
            _ => STRESS,
        };
        let names = Names {
            fields: fields.split(' ').chain(self.additions.fields.iter().copied()).collect(),
            findings: [&FINDINGS, self.additions.findings].concat(),
        };
        for mut object in ran.json() {
            object = released(&object, &names);
            for &field in unstable {
                object[field] = json!(if object.get(field).is_some() { "<varies>" } else { "<missing>" });
            }
            writeln!(self.text, "{object}").unwrap();
        }
    }
}

struct Names {
    fields: Vec<&'static str>,
    findings: Vec<&'static str>,
}

fn released(value: &Value, names: &Names) -> Value {
    match value {
        Value::Array(items) => items.iter().map(|item| released(item, names)).collect(),
        Value::Object(object) => {
            let mut kept = Map::new();
            for &field in &names.fields {
                if let Some(value) = object.get(field) {
                    kept.insert(field.into(), released_field(field, value, names));
                }
            }
            kept.into()
        }
        _ => value.clone(),
    }
}

fn released_field(field: &str, value: &Value, names: &Names) -> Value {
    match (field, value) {
        ("message" | "test", Value::String(_)) => json!("<text>"),
        ("remedy", Value::String(_) | Value::Null) => json!("<text or null>"),
        ("taken_as" | "assumed" | "not_understood" | "unread" | "warnings", Value::Array(items))
            if items.iter().all(Value::is_string) =>
        {
            json!("<texts>")
        }
        ("route", Value::Array(legs)) => {
            json!(format!("<legs of {} moves>", legs.iter().map(moves).sum::<usize>()))
        }
        ("findings", Value::Array(findings)) => {
            let is_released = |finding: &&Value| names.findings.iter().any(|&code| finding["code"] == code);
            let mut kept: Vec<Value> =
                findings.iter().filter(is_released).map(|finding| released(finding, names)).collect();
            kept.sort_by_key(Value::to_string);
            kept.into()
        }
        _ => released(value, names),
    }
}

/// The length of a leg, which must have the released form.
fn moves(leg: &Value) -> usize {
    let letters = leg["moves"].as_str().unwrap();
    serde_json::from_value::<[usize; 2]>(leg["from"].clone()).unwrap();
    assert!(letters.chars().all(|letter| "UDLR".contains(letter)), "{leg}");
    letters.len()
}
