//! The catalogues have the same entries, with the same variables, and the code uses just those.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use fluent_syntax::ast::Entry;
use fluent_syntax::parser::parse;
use fluent_syntax::serializer::serialize;

/// By name, the text of each entry.
fn catalogue(code: &str) -> BTreeMap<String, String> {
    let source = std::fs::read_to_string(format!("src/message/{code}.ftl")).unwrap();
    let mut entries = BTreeMap::new();
    for entry in parse(source.as_str()).unwrap().body {
        if let Entry::Message(message) = &entry {
            let name = message.id.name.to_owned();
            let text = serialize(&fluent_syntax::ast::Resource { body: vec![entry] });
            assert!(entries.insert(name.clone(), text).is_none(), "{name} is twice in {code}.ftl");
        }
    }
    entries
}

fn variables(text: &str) -> BTreeSet<&str> {
    let names = text.split('$').skip(1);
    names
        .filter_map(|rest| rest.split(|next: char| !next.is_ascii_lowercase() && next != '_').next())
        .collect()
}

fn code_in(folder: &Path) -> String {
    let of = |path: &Path| match path.extension() {
        None if path.is_dir() => code_in(path),
        Some(ending) if ending == "rs" => std::fs::read_to_string(path).unwrap(),
        _ => String::new(),
    };
    folder.read_dir().unwrap().map(|entry| of(&entry.unwrap().path())).collect()
}

#[test]
fn each_entry_is_in_both_languages() {
    let [english, korean] = ["en", "ko"].map(catalogue);
    assert_eq!(english.keys().collect::<Vec<_>>(), korean.keys().collect::<Vec<_>>());
    for (name, text) in &korean {
        assert!(variables(text).is_subset(&variables(&english[name])), "{name}");
        let value = |text: &str| text.split_once('=').unwrap().1.to_owned();
        let has_words =
            value(text).split(['{', '}']).step_by(2).any(|part| part.contains(char::is_alphabetic));
        assert!(!has_words || text.contains(|next| ('가'..='힣').contains(&next)), "{name} is not Korean");
    }
}

#[test]
fn the_code_uses_each_entry_and_no_other() {
    let code = code_in(Path::new("src")) + &code_in(Path::new("web/wasm/src"));
    let english = catalogue("en");
    for name in english.keys() {
        assert!(code.contains(&format!("\"{}\"", name.trim_start_matches("mistake-"))), "{name} is not used");
    }
    let calls = code.match_indices("message!(").map(|(at, call)| code[at + call.len()..].trim_start());
    for call in calls.filter_map(|rest| rest.strip_prefix('"')) {
        let (name, rest) = call.split_once('"').unwrap();
        let text = english.get(name).unwrap_or_else(|| panic!("there is no entry {name}"));
        let arguments = rest.split(";\n").next().unwrap();
        assert!(variables(text).iter().all(|variable| arguments.contains(variable)), "{name}");
    }
}

#[test]
fn the_manual_lists_each_mistake() {
    let manual = std::fs::read_to_string("docs/mistakes.md").unwrap();
    for code in catalogue("en").keys().filter_map(|name| name.strip_prefix("mistake-")) {
        assert!(manual.contains(&format!("`{code}`")), "{code}");
    }
}
