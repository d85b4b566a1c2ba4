//! The fields and values of rules files that were added.

use std::fmt::Write;

use insta::assert_snapshot;

use super::transcript;

/// A grid, and its rules file.
const LEVELS: [(&str, &str); 15] = [
    ("@aA1\n....", "deny = ['bypassed-door']\nspend = []"),
    ("@1.a", "rule = [{ match = { char = '1' }, is = 'exit', kind = 'a' }]"),
    ("@1.a", "rule = [{ match = { char = '1' }, is = 'exit', kind = 'a', blocks = true }]"),
    ("a.@.1a", "rule = [{ match = { char = '1' }, is = 'exit', kind = 'a', needs = 'all' }]"),
    ("bab@&1", "rule = [{ match = { char = '&' }, is = 'door', requires = { a = 1, b = 2 } }]"),
    ("(@aB1", "rule = [{ match = { char = '(' }, is = 'door', kind = 'a', holds = 'b' }]"),
    ("(@aBC1", "rule = [{ match = { char = '(' }, is = 'door', kind = 'a', holds = ['b', 'c'] }]"),
    ("b@a.A1", "rule = [{ match = { char = ['a', 'b'] }, is = 'key', drops = ['*'] }]"),
    (
        "~.@./1",
        "rule = [{ match = { char = '~' }, is = 'switch', kind = 'a', sets = 'on' },
                 { match = { char = '/' }, is = 'door', kind = 'a', open_when = 'off' }]",
    ),
    ("@~A.~A1", "rule = [{ match = { char = '~' }, is = 'switch', kind = 'a', sets = 'toggle' }]"),
    (
        "@+-A1",
        "rule = [{ match = { char = '+' }, is = 'switch', kind = 'a' },
                 { match = { char = '-' }, is = 'switch', kind = 'a', sets = 'off' }]",
    ),
    ("@aAA1", "spend = ['a']\nrule = [{ match = { char = 'A' }, is = 'door', group = 'touching' }]"),
    ("@aAA1", "spend = ['a']\nrule = [{ match = { char = 'A' }, is = 'door', group = 'each' }]"),
    (
        "a.@.",
        "rule = [{ match = { at = [0, 3] }, is = 'door', kind = 'a' }, { match = { at = [0, 3] }, is = 'exit' }]",
    ),
    (
        "@.1",
        "rule = [{ match = { at = [0, 1], file = 'other' }, is = 'floor' },
                 { match = { at = [0, 1], file = ['GR*'] }, is = 'wall' }]",
    ),
];

const MAP: &str = r#"<map orientation="orthogonal" width="5" height="1" tilewidth="1" tileheight="1"><objectgroup>
<object id="1" type="Gem" x="0"/><object id="2" type="Gem" x="1"/><object id="3" type="Player" x="2"/>
<object id="4" type="Safe" x="3"><properties><property name="cost" type="int" value="2"/></properties></object>
<object id="5" type="Exit" x="4"/></objectgroup></map>"#;

const MAP_RULES: &str = "rule = [
  { match = { label = 'Gem' }, is = 'key', kind = 'gem' },
  { match = { label = ['Vault*', 'Safe'] }, is = 'door', kind = 'gem', needs_from = 'cost' },
]";

const PROJECT_RULES: &str = "rule = [{ match = { level = 'Hall', at = [5, 7] }, is = 'floor' }]";

#[test]
fn every_field() {
    let mut text = String::new();
    for (grid, rules) in LEVELS {
        let mut run = transcript(&[("grid", grid), ("keydoor.toml", rules)]);
        run.json("check --json grid");
        write!(text, "{grid}\n{}", run.text).unwrap();
    }
    let mut run = transcript(&[
        ("map.tmx", MAP),
        ("map.toml", MAP_RULES),
        ("project.ldtk", include_str!("../../../examples/levels/sound.ldtk")),
        ("project.toml", PROJECT_RULES),
    ]);
    run.json("solve --json --rules map.toml map.tmx");
    run.json("solve --json --rules project.toml project.ldtk");
    assert_snapshot!(text + &run.text);
}
