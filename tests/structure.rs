//! No cycle of imports between sibling modules, in the library, the command or the Python module; and no grid in the
//! searches that are to know none.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// The names from a crate's root down to a module or an item.
type ModulePath = Vec<String>;
/// By module, the tokens of its code.
type Modules = BTreeMap<ModulePath, Vec<String>>;
/// By module, the siblings that it or anything inside it imports.
type Imports = BTreeMap<ModulePath, BTreeSet<ModulePath>>;

/// Words and punctuation, without comments and unit tests.
fn tokens(source: &str) -> Vec<String> {
    let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap_or_default();
    let lines = code.lines().map(|line| line.split("//").next().unwrap_or_default());
    let spaced = |character: char| match character.is_alphanumeric() || character == '_' {
        true => character.to_string(),
        false => format!(" {character} "),
    };
    let text: String = lines.flat_map(|line| line.chars().chain([' '])).map(spaced).collect();
    text.replace(" :  : ", " :: ").split_whitespace().map(String::from).collect()
}

fn read_folder(folder: &Path, module: &[String], modules: &mut Modules) {
    for entry in folder.read_dir().unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        let child = [module, &[name.to_owned()]].concat();
        if matches!(name, "bin" | "tests") {
            continue;
        }
        if path.is_dir() {
            read_folder(&path, &child, modules);
        } else if path.extension().is_some_and(|ending| ending == "rs") {
            let module = if matches!(name, "mod" | "lib" | "main") { module.to_vec() } else { child };
            modules.insert(module, tokens(&std::fs::read_to_string(&path).unwrap()));
        }
    }
}

/// Reads a path, or a tree of them in braces, that goes on from `base`. Returns the tokens after it.
fn read_tree<'a>(mut base: ModulePath, tokens: &'a [String], paths: &mut Vec<ModulePath>) -> &'a [String] {
    let mut rest = &tokens[1..];
    match tokens[0].as_str() {
        "{" => {
            while rest[0] != "}" {
                rest = read_tree(base.clone(), rest, paths);
                rest = &rest[rest.iter().position(|token| token == "," || token == "}").unwrap()..];
                rest = &rest[usize::from(rest[0] == ",")..];
            }
            return &rest[1..];
        }
        "crate" => base.clear(),
        "super" => drop(base.pop()),
        "self" => {}
        name => base.push(name.into()),
    }
    if rest.first().is_some_and(|token| token == "::") {
        return read_tree(base, &rest[1..], paths);
    }
    paths.push(base);
    rest
}

/// The paths in a module's `use` lines, and all others that begin with `crate` or `super`.
fn named_paths(module: &ModulePath, mut tokens: &[String]) -> Vec<ModulePath> {
    let mut paths = Vec::new();
    while let [first, second, ..] = tokens {
        tokens = match (first.as_str(), second.as_str()) {
            ("crate" | "super", "::") => read_tree(module.clone(), tokens, &mut paths),
            ("use", _) => read_tree(module.clone(), &tokens[1..], &mut paths),
            _ => &tokens[1..],
        };
    }
    paths
}

fn imports(modules: &Modules) -> Imports {
    let named: BTreeMap<_, _> =
        modules.iter().map(|(module, code)| (module, named_paths(module, code))).collect();
    let mut imports = Imports::new();
    for (&module, paths) in &named {
        for path in paths {
            let shared = module.iter().zip(path).take_while(|(a, b)| a == b).count();
            if shared == module.len() || shared == path.len() {
                continue;
            }
            // The name may be one that the parent takes from a child.
            let parent = module[..shared].to_vec();
            let of_parent = named.get(&parent).into_iter().flatten();
            let origins = of_parent.filter(|origin| origin.last() == Some(&path[shared]));
            let mut siblings = std::iter::once(path).chain(origins).filter_map(|path| path.get(..=shared));
            let sibling =
                siblings.find(|sibling| sibling.starts_with(&parent) && modules.contains_key(*sibling));
            if let Some(sibling) = sibling.filter(|&sibling| sibling != &module[..=shared]) {
                imports.entry(module[..=shared].to_vec()).or_default().insert(sibling.to_vec());
            }
        }
    }
    imports
}

fn leads_to(imports: &Imports, from: &ModulePath, to: &ModulePath) -> bool {
    let mut seen = BTreeSet::new();
    let mut pending = vec![from];
    while let Some(module) = pending.pop() {
        if seen.insert(module) {
            pending.extend(imports.get(module).into_iter().flatten());
        }
    }
    seen.contains(to)
}

fn imports_on_cycles(modules: &Modules) -> Vec<String> {
    let imports = imports(modules);
    let all = imports.iter().flat_map(|(from, siblings)| siblings.iter().map(move |to| (from, to)));
    all.filter(|(from, to)| leads_to(&imports, to, from))
        .map(|(from, to)| format!("{} -> {}", from.join("::"), to.join("::")))
        .collect()
}

#[test]
fn a_cycle_is_found_through_braces_folders_and_re_exports() {
    let sources = [
        ("", "pub use c::Third;"),
        ("a", "use crate::{b::{self as other, Second}, d};"),
        ("b", ""),
        ("b/inner", "fn f() -> super::super::Third {}"),
        ("c", "use super::a::First;"),
        ("d", "// use crate::a;"),
    ];
    let path = |name: &str| name.split_terminator('/').map(String::from).collect();
    let modules = sources.into_iter().map(|(name, source)| (path(name), tokens(source))).collect();
    assert_eq!(imports_on_cycles(&modules), ["a -> b", "b -> c", "c -> a"]);
}

#[test]
fn imports_go_one_way() {
    let mut found = Vec::new();
    for root in ["src", "src/bin/keydoor", "python/src"] {
        let mut modules = Modules::new();
        read_folder(Path::new(root), &[], &mut modules);
        found.extend(imports_on_cycles(&modules).into_iter().map(|import| format!("{root}: {import}")));
    }
    assert!(found.is_empty(), "these imports lie on cycles:\n{}", found.join("\n"));
}

#[test]
fn the_searches_of_a_task_know_no_grid() {
    for folder in ["src/search", "src/tour", "src/task", "src/planner", "src/check/dead_ends"] {
        let mut modules = Modules::new();
        read_folder(Path::new(folder), &[], &mut modules);
        assert!(modules.len() > 5, "{folder}");
        for (module, code) in modules {
            let of_grid = ["translate", "Maze", "Position", "Direction", "Route"];
            let found = code.iter().find(|token| of_grid.contains(&token.as_str()));
            assert_eq!(found, None, "{folder}: {module:?}");
        }
    }
}
