//! Editors' files and rules files to mazes.
#![cfg(feature = "editors")]

#[path = "support/editors.rs"]
mod editors;

use std::io::Write;

use base64::Engine;
use editors::{drawn, ldtk, ldtk_level, map, objects, par, read_with};
use keydoor::{Budget, LevelReader, Rules};
use serde_json::json;

fn packed(compression: &str, tiles: &[u32]) -> String {
    let bytes: Vec<u8> = tiles.iter().flat_map(|tile| tile.to_le_bytes()).collect();
    let mut zlib = flate2::write::ZlibEncoder::new(vec![], <_>::default());
    let mut gzip = flate2::write::GzEncoder::new(vec![], <_>::default());
    zlib.write_all(&bytes).and(gzip.write_all(&bytes)).unwrap();
    base64::engine::general_purpose::STANDARD.encode(match compression {
        "zlib" => zlib.finish().unwrap(),
        "gzip" => gzip.finish().unwrap(),
        "zstd" => ruzstd::encoding::compress_to_vec(&bytes[..], ruzstd::encoding::CompressionLevel::Fastest),
        _ => bytes,
    })
}

#[test]
fn the_example_levels_are_what_their_names_say() {
    let rules = std::fs::read_to_string("examples/levels/keydoor.toml").unwrap();
    for (name, softlock) in
        [("sound.tmx", None), ("sound.ldtk", None), ("softlocked.tmx", Some(7)), ("softlocked.ldtk", Some(7))]
    {
        let level =
            read_with(&rules, &std::fs::read_to_string(format!("examples/levels/{name}")).unwrap(), &[])
                .unwrap();
        let report = keydoor::check(level.maze(), &mut Budget::new());
        assert_eq!(
            (par(&level), report.softlock().map(|stuck| stuck.route().moves())),
            (Some(23), softlock),
            "{name}"
        );
    }
}

#[test]
fn every_encoding_gives_the_same_level() {
    let tiles = [0, 1, 0, 0, 0x8000_0001, 0, 0xE000_0001, 0, 2, 0];
    let csv = tiles.map(|tile| tile.to_string()).join(",\n");
    let mut encodings = vec![
        format!(r#"<data encoding="csv">{csv}</data>"#),
        format!("<data>{}</data>", tiles.map(|tile| format!(r#"<tile gid="{tile}"/>"#)).concat()),
    ];
    encodings.extend(["", "zlib", "gzip", "zstd"].map(|how| {
        format!(r#"<data encoding="base64" compression="{how}"> {} </data>"#, packed(how, &tiles))
    }));
    let mut files: Vec<String> = encodings
        .iter()
        .map(|data| {
            map(
                "",
                &format!(r#"<layer width="5" height="2" visible="0">{data}</layer>{}"#, objects(&["hero"])),
            )
        })
        .collect();
    let layers = json!([{"type": "tilelayer", "width": 5, "height": 2, "data": tiles}, {"type": "objectgroup", "objects": [{"name": "hero", "x": 1, "y": 1}]}]);
    let tilesets =
        json!([{"firstgid": 1, "tiles": [{"id": 0, "type": "wall"}, {"id": 1, "class": "RedDoor"}]}]);
    files.push(json!({"orientation": "orthogonal", "width": 5, "height": 2, "tilewidth": 8, "tileheight": 8, "layers": layers, "tilesets": tilesets}).to_string());
    files
        .iter()
        .for_each(|file| assert_eq!(drawn(&read_with("", file, &[]).unwrap()), "@#..#/.#.R.", "{file}"));
}

#[test]
fn offsets_chunks_templates_and_anchors_place_things() {
    let body = r#"<group offsetx="10"><layer offsety="-10"><data encoding="csv"><chunk x="-2" y="0" width="2" height="1">1,1</chunk></data></layer>
        <objectgroup offsetx="10"><object template="t/key.tx" x="-20" y="10"/><object type="Player" x="-30" y="0" width="10" height="10"/>
        <object name="walls" x="-10" y="10" width="20" height="10" rotation="-90"/></objectgroup></group>"#;
    let template = r#"<template><tileset firstgid="7" source="items.tsx"/><object gid="7" width="10" height="10"/></template>"#;
    let items = r#"<tileset><tile id="0" type="Key"><properties><property name="color" value="blue"/></properties></tile></tileset>"#;
    assert_eq!(
        drawn(
            &read_with("", &map(r#"infinite="1""#, body), &[("t/key.tx", template), ("t/items.tsx", items)])
                .unwrap()
        ),
        "###/@b#"
    );
}

#[test]
fn the_built_in_reading_finds_roles_and_kinds() {
    for (names, expected) in [
        (["PlayerStart", "KEY_A", "door_a_left", "EnemySpawn", "Stairs"], "@aA.1"),
        (["spawn point", "key", "Door", "monkey", "ExitDoor"], "@kK.1"),
        (["hero", "key", "Door", "DoorLocked", "goal"], "@k.K1"),
        (["hero", "key_south", "door_north", "NoCollision", "key_north"], "@sN.n"),
        (["hero", "PlayerWall", "Door_north", "Key", "exit"], "@#Kk1"),
        (["start", "Gates", "DoorKeyBlue", "solid", "finish"], "@Kk#1"),
    ] {
        assert_eq!(
            drawn(&read_with("", &map("", &objects(&names)), &[]).unwrap()),
            format!("{expected}/.....")
        );
    }
    let notes = read_with("", &map("", &objects(&["hero", "Ladder"])), &[]).unwrap().notes().clone();
    assert_eq!(notes.not_understood, ["\"Ladder\" x 1"]);
    assert!(
        ["gravity", "as a wall", "as an exit"]
            .iter()
            .all(|words| notes.warnings.iter().any(|warning| warning.contains(words))),
        "{notes:?}"
    );
}

#[test]
fn ldtk_levels_join_and_references_make_switches_and_teleporters() {
    let west = ldtk_level(
        "West",
        -4,
        &[1, 0, 0, 0],
        &[("Button", 0, &["Relay"]), ("Relay", 1, &["Door", "Relay"]), ("Player", 2, &[])],
    );
    let east = ldtk_level("East", 0, &[1, 0], &[("Door", 0, &[]), ("Teleporter", 1, &["Exit"])]).to_string();
    let stub = json!({"identifier": "East", "worldX": 0, "externalRelPath": "w/East.ldtkl"});
    let far = ldtk_level("Far", 3, &[0], &[("Exit", 0, &[])]);
    let level = read_with("", &ldtk(&[west.clone(), stub, far]), &[("w/East.ldtkl", &east)]).unwrap();
    assert_eq!((drawn(&level).as_str(), par(&level), level.name()), ("#.@.S%#1", Some(5), None));
    let both = ldtk(&[west, ldtk_level("Other", 9, &[0], &[("Player", 0, &[])])]);
    let names = |reader: &mut LevelReader| {
        reader
            .read(both.as_bytes())
            .unwrap()
            .iter()
            .flatten()
            .map(|level| level.name().unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    assert_eq!(names(&mut LevelReader::new(&Rules::default())), ["West", "Other"]);
    assert_eq!(names(&mut LevelReader::new(&Rules::default()).level("Other")), ["Other"]);
}

#[test]
fn rules_give_a_text_grid_every_mechanic() {
    let rule =
        |test: &str, rest: &str| format!("[[rule]]\nmatch = {{ {test} }}\n{}\n", rest.replace(';', "\n"));
    let gems = rule("char = '*'", "is = 'key'; kind = 'gem'")
        + &rule("char = '█'", "is = 'door'; kind = 'gem'; needs = 2");
    let lever = rule("at = [0, 0]", "is = 'switch'; kind = 'a'");
    for (rules, grid, expected) in [
        (gems.clone(), "*.@*█1", Some(7)),
        (format!("spend = ['gem']\n{gems}"), "*@*██1", None),
        (rule("char = '>'", "is = 'one-way'; direction = 'right'"), "1>@", None),
        (rule("at = [0, 1]", "is = 'teleport'; to = [0, 3]"), "@.#.1", Some(2)),
        (lever.clone(), "#.@A1", Some(4)),
        (lever, "..@A1", Some(6)),
        (rule("char = ' '", "is = 'floor'"), " @ #\n   1", Some(3)),
        (rule("char = '~'", "is = 'wall'") + &rule("at = [1, 2]", "is = 'exit'"), "~~~\n@.#", Some(2)),
    ] {
        assert_eq!(par(&read_with(&rules, grid, &[]).unwrap()), expected, "{rules}{grid}");
    }
    assert_eq!(
        read_with(&gems, "@*1", &[]).unwrap().notes().warnings,
        ["the rule at line 5 of the rules file matches nothing"]
    );
}

#[test]
fn a_group_names_its_layers_and_a_door_may_count_its_keys() {
    let body = r#"<group name="Walls"><objectgroup name="Layer 1"><object x="0" y="10" width="50" height="10"/></objectgroup></group>
        <objectgroup><object name="door_a" x="25" y="5"><properties><property name="needs" value="2"/></properties></object></objectgroup>"#;
    let level =
        read_with("", &map("", &(objects(&["hero", "key_a", "", "exit", "stairs"]) + body)), &[]).unwrap();
    assert_eq!((drawn(&level).as_str(), par(&level)), ("@aA11/#####", None));
    assert!(level.notes().warnings[0].contains("all read as exits"));
}

#[test]
fn touching_door_tiles_are_one_door() {
    let body = format!(
        r#"<layer width="5" height="2"><data encoding="csv">0,0,2,2,0,1,1,1,1,1</data></layer>{}"#,
        objects(&["hero", "key red", "", "", "exit"])
    );
    assert_eq!(par(&read_with("spend = ['*']", &map("", &body), &[]).unwrap()), Some(4));
}

#[test]
fn a_mistake_in_the_rules_is_shown_at_its_line() {
    for (rules, line) in [
        ("\nspnd = []", 2),
        ("allow = [\n'nothing']", 2),
        ("[[rule]]\nmatch = { char = 'x' }\nis = 'lava'", 3),
        ("[[rule]]\nmatch = { char = 'xy' }\nis = 'wall'", 2),
        ("\n[[rule]]\nmatch = { char = 'x' }\nis = 'one-way'", 2),
    ] {
        assert_eq!(Rules::parse(rules).unwrap_err().place().unwrap().0, line, "{rules}");
    }
}

#[test]
fn a_field_that_cannot_apply_is_named() {
    for (fields, words) in [
        ("is = 'key', needs = 2", "a door or an exit takes `needs`"),
        ("is = 'wall', kind = 'a'", "takes `kind`"),
        ("is = 'door', blocks = true", "an exit takes `blocks`"),
        ("is = 'exit', blocks = true", "only while it is locked"),
        ("is = 'exit', holds = 'a'", "a door takes `holds`"),
        ("is = 'key', group = 'each'", "a door takes `group`"),
        ("is = 'door', drops = ['a']", "a key takes `drops`"),
        ("is = 'door', sets = 'off'", "a switch takes `sets`"),
        ("is = 'switch', sets = 'flip'", "toggle"),
        ("is = 'door', needs = 0", "at least 1"),
        ("is = 'door', needs = 'some'", "or \"all\""),
        ("is = 'door', requires = { a = -1 }", "whole number"),
        ("is = 'door', requires = {}", "no kind"),
        ("is = 'door', requires = { a = 1 }, kind = 'b'", "in place of"),
        ("is = 'door', needs = 1, needs_from = 'cost'", "not both"),
        ("is = 'door', open_when = 'off', needs = 2", "no key opens"),
    ] {
        let error = Rules::parse(format!("rule = [{{ match = {{ char = 'x' }}, {fields} }}]")).unwrap_err();
        assert!(error.message().contains(words), "{fields}: {error}");
    }
}

#[test]
fn only_a_property_or_a_door_locks_an_exit() {
    let exit = |name: &str, property: &str, value: &str| {
        format!(
            r#"<objectgroup><object name="{name}" x="35" y="5"><properties><property name="{property}" value="{value}"/></properties></object></objectgroup>"#
        )
    };
    for (things, moves) in [
        (exit("ExitDoorLocked_red", "color", "red"), Some(1)),
        (exit("exit", "requires", "red"), Some(3)),
        (exit("exit", "lockedWith", "KeyBlue"), Some(5)),
        (exit("exit", "required_key", "green"), None),
        (exit("exit", "requires", "red, blue"), Some(5)),
        (exit("exit", "requires", "red,red"), None),
        (exit("exit", "requires", ""), Some(1)),
        (exit("exit", "note", "") + &objects(&["", "", "", "door_red"]), Some(3)),
        (objects(&["", "", "", "", "exit"]) + &exit("door", "requires", "red,blue"), Some(6)),
    ] {
        let file = map("", &(objects(&["key_blue", "key_red", "hero"]) + &things));
        let file = file.replace(r#"height="2""#, r#"height="1""#);
        assert_eq!(par(&read_with("", &file, &[]).unwrap()), moves, "{things}");
    }
}

#[test]
fn a_door_needs_all_the_keys_that_it_refers_to() {
    let things = [("KeyA", 0, &[][..]), ("Key", 1, &[]), ("Player", 2, &[]), ("Exit", 4, &[])];
    for (keys, moves) in [(&["Key"][..], 4), (&["Key", "KeyA"], 6)] {
        let level = ldtk_level("A", 0, &[0; 5], &[&things[..], &[("Door", 3, keys)]].concat());
        assert_eq!(par(&read_with("", &ldtk(&[level]), &[]).unwrap()), Some(moves));
    }
}

#[test]
fn things_share_a_cell() {
    let read = |rules: &str, upper: &[&str]| {
        let body = objects(&["hero", "key_red", "door_red", "door_blue", "exit"]) + &objects(upper);
        read_with(rules, &map("", &body).replace(r#"height="2""#, r#"height="1""#), &[]).unwrap()
    };
    assert_eq!(par(&read("", &["", "key_blue"])), Some(4));
    assert_eq!(par(&read("spend = ['*']", &["", "key_blue", "door_red"])), Some(4));
    assert_eq!(par(&read("", &["", "", "key_blue"])), Some(4));
    let report = keydoor::check(read("", &["", "", "", "key_blue"]).maze(), &mut Budget::new());
    assert!(report.findings().iter().any(|finding| finding.code() == keydoor::Code::KeyBehindOwnDoor));
}

#[test]
fn a_switch_in_a_wall_only_sets_its_kind_on() {
    let rules = "rule = [{ match = { at = [0, 0] }, is = 'switch', kind = 'a', sets = 'off' }]";
    let level = read_with(rules, "#.@A1", &[]).unwrap();
    assert_eq!(par(&level), Some(4));
    assert!(level.notes().warnings[0].contains("[0, 0] is in a wall"));
}

#[test]
fn broken_files_get_a_clear_error() {
    let bomb = format!(
        r#"<layer width="5" height="2"><data encoding="base64" compression="zlib">{}</data></layer>"#,
        packed("zlib", &[0; 100_000])
    );
    for (text, words) in [
        (map("", r#"<tileset firstgid="9" source="gone.tsx"/>"#), "tileset \"gone.tsx\" cannot be read"),
        (map("", "")[..90].to_owned(), "cut short"),
        (map("", "").replace("</map>", ""), "cut short"),
        (map("", "<objectgroup></layer>"), "not valid XML"),
        (map("", r#"<objectgroup><object name="a/><object name="b"/></objectgroup>"#), "not valid XML"),
        (map("", r#"<imagelayer <objectgroup name="a"/>"#), "is not closed"),
        (map("", r#"<objectgroup name="a" name="b"/>"#), "not valid XML"),
        (map("", r#"<objectgroup name="&nbsp;"/>"#), "not valid XML"),
        (map("", "\n<<<<<<< HEAD\n<group/>\n=======\n>>>>>>> theirs\n"), "not valid XML"),
        (map("", r#"<objectgroup><object="4" name="exit"/></objectgroup>"#), "damaged"),
        (map("", r#"<objectgroup><object y="1"dth="2"/></objectgroup>"#), "damaged"),
        (map("", r#"<objectgroup><object &x="1"/></objectgroup>"#), "damaged"),
        (map("", "").repeat(2), "second root"),
        (ldtk(&[])[..20].to_owned(), "cut short"),
        (map("", r#"<objectgroup><object template="self.tx"/></objectgroup>"#), "cycle"),
        (map("", "").replace(r#"width="5" height="2""#, r#"width="99999" height="99999""#), "2^28"),
        (map("", r#"<objectgroup><object width="1e12" height="1e12"/></objectgroup>"#), "2^25"),
        (map("", &bomb), "inflates past"),
        (map("", &"<group>".repeat(100_000)), "too deeply"),
        (map("", "").replace("orthogonal", "hexagonal"), "hexagonal"),
        (map("", ""), "no start"),
        (ldtk(&[ldtk_level("A", 0, &[1, 2, 0], &[("Player", 2, &[])])]), "cannot be guessed"),
    ] {
        let error =
            read_with("", &text, &[("self.tx", r#"<template><object template="self.tx"/></template>"#)])
                .unwrap_err();
        assert!(error.message().contains(words) && error.remedy().is_some(), "{words}: {error}");
    }
}
