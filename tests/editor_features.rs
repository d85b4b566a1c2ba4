//! What editors let a thing inherit, and how they turn and place it.
#![cfg(feature = "editors")]

#[path = "support/editors.rs"]
mod editors;

use editors::{drawn, ldtk, ldtk_level, map, objects, par, read_with};
use serde_json::{Value, json};

/// An object on the top row, with the id `column + 1`.
fn object(column: usize, attributes: &str, properties: &str) -> String {
    format!(
        r#"<objectgroup><object id="{}" x="{column}5" y="5" {attributes}><properties>{properties}</properties></object></objectgroup>"#,
        column + 1
    )
}

fn json_map(objects: &[Value]) -> String {
    let placed = objects.iter().cloned().enumerate().map(|(column, mut object)| {
        object["id"] = json!(column + 1);
        object["x"] = json!(column * 8 + 4);
        object["y"] = json!(4);
        object
    });
    let layers = json!([{"type": "objectgroup", "objects": placed.collect::<Value>()}]);
    json!({"orientation": "orthogonal", "width": objects.len(), "height": 1, "tilewidth": 8, "tileheight": 8, "layers": layers}).to_string()
}

fn top_row(rules: &str, text: &str, files: &[(&str, &str)]) -> String {
    drawn(&read_with(rules, text, files).unwrap()).split('/').next().unwrap().into()
}

#[test]
fn a_list_refers_to_all_its_objects() {
    let target = |id: u8| {
        format!(
            r#"<item type="class"><properties><property name="target" type="object" value="{id}"/></properties></item>"#
        )
    };
    for items in [
        r#"<item type="object" value="3"/><item type="list"><item type="object" value="4"/></item>"#.into(),
        target(3) + &target(4),
    ] {
        let lever = object(
            0,
            r#"name="lever""#,
            &format!(r#"<property name="opens" type="list">{items}</property>"#),
        );
        let body = objects(&["", "hero", "door", "door", "exit"]) + &lever;
        assert_eq!(top_row("", &map("", &body), &[]), ".@SS1");
    }
    let opens = json!([{"name": "opens", "type": "list", "value": [{"type": "object", "value": 3}, {"type": "object", "value": 4}]}]);
    let mut things = ["lever", "hero", "door", "door", "exit"].map(|name| json!({"name": name}));
    things[0]["properties"] = opens;
    assert_eq!(top_row("", &json_map(&things), &[]), ".@SS1");
    things[2]["properties"] =
        json!([{"name": "requires", "type": "list", "value": [{"value": "a"}, {"value": "b"}]}]);
    let level = read_with("", &json_map(&things), &[]).unwrap();
    assert!(level.notes().taken_as.iter().any(|line| line.starts_with("door (needs a and b)")));
}

#[test]
fn an_object_replaces_what_its_template_says() {
    let template =
        |property: &str| format!("<template><object><properties>{property}</properties></object></template>");
    let opens = |id: u8| format!(r#"<property name="opens" type="object" value="{id}"/>"#);
    let sort = |name: &str| format!(r#"<property name="type" value="{name}"/>"#);
    for (inherited, overriding, expected) in [
        (opens(3), opens(4), ".@.S1"),
        (opens(3), String::new(), ".@S.1"),
        (sort("Key"), sort("Potion"), ".@..1"),
        (sort("Key"), r##"<property name="color" type="color" value="#00000000"/>"##.into(), "k@KK1"),
    ] {
        let body =
            objects(&["", "hero", "door", "door", "exit"]) + &object(0, r#"template="t.tx""#, &overriding);
        assert_eq!(
            top_row("", &map("", &body), &[("t.tx", &template(&inherited))]),
            expected,
            "{overriding}"
        );
    }
}

#[test]
fn classes_have_the_defaults_of_their_project() {
    let project = json!({"propertyTypes": [
        {"type": "enum", "name": "Metal", "storageType": "int", "values": ["None", "Gold", "Iron"]},
        {"type": "class", "name": "Lock", "members": [{"name": "requires", "type": "int", "propertyType": "Metal", "value": 1}]},
        {"type": "class", "name": "Door", "members": [{"name": "lock", "type": "class", "propertyType": "Lock", "value": {}}, {"name": "needs", "type": "int", "value": 0}]},
        {"type": "class", "name": "Rock", "members": [{"name": "solid", "type": "bool", "value": true}]},
        {"type": "class", "name": "Loop", "members": (["a", "b"].map(|name| json!({"name": name, "type": "class", "propertyType": "Loop", "value": {}})))},
    ]})
    .to_string();
    let files = [("game.tiled-project", project.as_str())];
    let door = |metal: u8| json!({"type": "Door", "properties": [{"name": "lock", "type": "class", "propertytype": "Lock", "value": {"requires": metal}}]});
    let class = |name: &str| json!({"type": name});
    let file = json_map(&[
        class("Hero"),
        class("Door"),
        door(0),
        door(2),
        class("Rock"),
        class("Loop"),
        class("KeyGold"),
    ]);
    assert_eq!([top_row("", &file, &files), top_row("", &file, &[])], ["@G.I#.g", "@.02..g"]);
    assert!(read_with("", &file, &files).unwrap().notes().assumed[0].contains("game.tiled-project"));

    let tiles = r#"<tileset firstgid="5"><tile id="0" type="Rock"/></tileset>
        <layer width="5" height="2"><data encoding="csv">0,0,0,0,5,0,0,0,0,0</data></layer>"#;
    let iron = r#"<property name="lock" type="class" propertytype="Lock"><properties><property name="requires" type="int" propertytype="Metal" value="2"/></properties></property>"#;
    let soft = r#"<property name="solid" type="bool" value="false"/>"#;
    let body =
        objects(&["hero"]) + tiles + &object(1, r#"class="Door""#, iron) + &object(2, r#"type="Rock""#, soft);
    assert_eq!(top_row("", &map("", &body), &files), "@I..#");
}

#[test]
fn layers_inherit_from_their_groups_and_rules_match_any_of_their_names() {
    let block = |column: u8| format!(r#"<object x="{column}5" y="5"/>"#);
    let body = format!(
        r#"{}<group name="Walls"><objectgroup name="Vines">{}</objectgroup></group>
        <objectgroup name="Layer 2" class="Collision">{}</objectgroup>
        <group name="Cave"><properties><property name="solid" value="true"/></properties><objectgroup>{}</objectgroup></group>"#,
        objects(&["hero"]),
        block(1),
        block(2),
        block(3)
    );
    for (layer, expected) in
        [("Other", "@###."), ("Vines", "@.##."), ("Walls", "@.##."), ("Layer 2", "@#.#."), ("Cave", "@##..")]
    {
        let rules = format!("[[rule]]\nmatch = {{ layer = '{layer}' }}\nis = 'floor'");
        assert_eq!(top_row(&rules, &map("", &body), &[]), expected, "{layer}");
    }
}

fn points_right(test: &str) -> String {
    format!("[[rule]]\nmatch = {{ {test} }}\nis = 'one-way'\ndirection = 'right'")
}

#[test]
fn a_one_way_tile_turns_with_its_picture() {
    let arrows = r#"<tileset firstgid="5"><tile id="0" type="Arrow"/></tileset>"#;
    // As it is; mirrored; rotated clockwise; rotated anticlockwise.
    let tiles = [0, 0x8000_0000, 0xA000_0000, 0x6000_0000_u32].map(|flags| (flags | 5).to_string()).join(",");
    let layer = format!(
        r#"<layer name="Ledges" width="5" height="2"><data encoding="csv">0,{tiles},0,0,0,0,0</data></layer>"#
    );
    let file = map("", &(objects(&["hero"]) + arrows + &layer));
    for (test, expected, is_doubtful) in [
        ("gid = 5", "@><v^", false),
        ("label = 'Arrow'", "@><v^", false),
        ("gid = 5, at = [0, 2]", "@.>..", false),
        ("layer = 'Ledges'", "@>>>>", true),
    ] {
        let warnings = read_with(&points_right(test), &file, &[]).unwrap().notes().warnings.join("\n");
        assert_eq!(
            (top_row(&points_right(test), &file, &[]).as_str(), warnings.contains("flipped")),
            (expected, is_doubtful)
        );
    }
    assert_eq!(top_row(&points_right("gid = 5"), &file.replace("orthogonal", "isometric"), &[]), "@>vv^");

    let rotated =
        r#"<objectgroup><object gid="5" x="10" y="0" width="10" height="10" rotation="90"/></objectgroup>"#;
    assert_eq!(
        top_row(&points_right("gid = 5"), &map("", &(objects(&["hero"]) + arrows + rotated)), &[]),
        "@v..."
    );
}

#[test]
fn an_isometric_tile_object_stands_on_the_cell_at_its_foot() {
    // Each picture is 20 x 30, with its foot on [1, 2].
    for (alignment, x, y) in
        [("unspecified", 30, 20), ("bottomleft", 25, 25), ("center", 15, 5), ("topright", 5, -15)]
    {
        let body = format!(
            r#"<tileset firstgid="5" objectalignment="{alignment}"><tile id="0" type="Key"/></tileset>
            <objectgroup><object gid="5" x="{x}" y="{y}" width="20" height="30"/></objectgroup>{}"#,
            objects(&["hero"])
        );
        let file = map("", &body)
            .replace("orthogonal", "isometric")
            .replace(r#"tilewidth="10""#, r#"tilewidth="20""#);
        assert_eq!(drawn(&read_with("", &file, &[]).unwrap()), "@..../..k..", "{alignment}");
    }
}

#[test]
fn round_objects_leave_their_corners_free() {
    for (shape, expected) in
        [("", "@##########"), ("<capsule/>", "@.########."), ("<ellipse/>", "@..######..")]
    {
        let body = format!(
            r#"<objectgroup><object name="wall" x="10" width="100" height="40">{shape}</object></objectgroup>"#
        );
        let file = map("", &(body + &objects(&["hero"])))
            .replace(r#"width="5" height="2""#, r#"width="11" height="4""#);
        assert_eq!(top_row("", &file, &[]), expected, "{shape}");
    }
}

#[test]
fn ldtk_has_tags_custom_data_and_flips() {
    let mut level = ldtk_level("A", 0, &[0; 5], &[("Player", 0, &[]), ("Statue", 1, &[])]);
    level["layerInstances"][0]["entityInstances"][1]["__tags"] = json!(["solid"]);
    let tiles = json!([{"px": [16, 0], "t": 7, "f": 2}, {"px": [24, 0], "t": 7, "f": 1}, {"px": [32, 0], "t": 8, "f": 0}]);
    level["layerInstances"][1] =
        json!({"__type": "Tiles", "__gridSize": 8, "__tilesetDefUid": 3, "gridTiles": tiles});
    let defs = json!({"tilesets": [{"uid": 3, "customData": [{"tileId": 7, "data": "arrow"}]}]});
    let file = json!({"defs": defs, "levels": [level]}).to_string();
    assert_eq!(top_row(&points_right("property = { data = 'arrow' }"), &file, &[]), "@#><.");
}

#[test]
fn overlapping_ldtk_levels_get_a_warning() {
    for (x, moves, is_doubtful) in [(2, 3, false), (1, 2, true)] {
        let levels = [
            ldtk_level("A", 0, &[0; 2], &[("Player", 0, &[])]),
            ldtk_level("B", x, &[0; 2], &[("Exit", 1, &[])]),
        ];
        let level = read_with("", &ldtk(&levels), &[]).unwrap();
        assert_eq!(
            (par(&level), level.notes().warnings.join("\n").contains("overlaps")),
            (Some(moves), is_doubtful)
        );
    }
}

/// A map of 5 x 5 cells, with a start at the top left and an exit at the bottom right.
fn square(body: &str) -> String {
    let ends =
        r#"<objectgroup><object name="hero" x="5" y="5"/><object name="exit" x="45" y="45"/></objectgroup>"#;
    map("", &format!("{body}{ends}")).replace(r#"height="2""#, r#"height="5""#)
}

fn par_of(file: &str) -> Option<u64> {
    par(&read_with("", file, &[]).unwrap())
}

#[test]
fn a_wall_of_any_shape_blocks_the_steps_that_cross_it() {
    let wall =
        |rest: &str| square(&format!(r#"<objectgroup><object name="wall" {rest}</object></objectgroup>"#));
    for degrees in (0..=90).step_by(3) {
        for thickness in ["0", "1", "7"] {
            let size = format!(
                r#"x="24" y="23" rotation="-{degrees}"><polygon points="-99,0 99,0 99,{thickness} -99,{thickness}"/>"#
            );
            assert_eq!(par_of(&wall(&size)), None, "{size}");
        }
        let line = format!(r#"x="25" y="25" rotation="-{degrees}"><polyline points="-99,0 99,0"/>"#);
        assert_eq!(par_of(&wall(&line)), None, "{line}");
    }
    // The cells on both sides of a thin wall stay free.
    let winding = wall(
        r#"x="9" width="2" height="40"></object><object name="wall" x="19" y="10" width="2" height="40">"#,
    );
    assert_eq!(par_of(&winding), Some(16));
}

#[test]
fn a_thin_door_in_a_thin_wall_lies_on_the_edge() {
    let body = r#"<objectgroup><object name="wall" x="9" width="2" height="50"/>
        <object name="door_red" x="9" y="10" width="2" height="10"/><object name="key_red" x="15" y="15"/></objectgroup>"#;
    assert_eq!(par_of(&square(body)), None);
    assert_eq!(par_of(&square(&body.replace(r#"x="15" y="15""#, r#"x="5" y="35""#))), Some(12));
    assert_eq!(par_of(&square(&body.replace("door_red", "door_open"))), Some(8));
}

#[test]
fn collision_shapes_are_walls_in_any_layer_and_flip_with_their_tiles() {
    for (shape, flags, expected) in [
        (r#"width="10" height="10""#, 0, ("@#..1", None)),
        (r#"width="2" height="10""#, 0x8000_0000_u32, ("@...1", None)),
        (r#"width="10" height="2""#, 0, ("@...1", Some(4))),
        (r#"width="10" height="2""#, 0x2000_0000, ("@...1", None)),
    ] {
        let body = format!(
            r#"<tileset firstgid="5" tilewidth="10" tileheight="10"><tile id="0"><objectgroup><object {shape}/></objectgroup></tile></tileset>
            <layer name="Ground" width="5" height="2"><data encoding="csv">0,{},0,0,0,1,1,1,1,1</data></layer>{}"#,
            flags | 5,
            objects(&["hero", "", "", "", "exit"])
        );
        assert_eq!(
            (top_row("", &map("", &body), &[]).as_str(), par_of(&map("", &body))),
            expected,
            "{shape}"
        );
    }
}

#[test]
fn an_object_s_own_class_shape_and_size_win() {
    let tiles = r#"<tileset firstgid="5" tilewidth="30" tileheight="10"><tile id="0" type="Key"/>
        <tile id="1" type="Wall"><image source="a.png" width="10" height="10"/></tile></tileset><tileset firstgid="9" source=":/automap-tiles.tsx"/>"#;
    let template = r#"<template><object name="wall" width="30" height="10"><polygon points="0,0 20,0 20,10 0,10"/></object></template>"#;
    for (object, expected) in [
        (r#"gid="5" x="10" y="10" width="10" height="10">"#, "@k..."),
        (r#"gid="5" x="10" y="10" width="10" height="10" type="Statue">"#, "@...."),
        (r#"gid="6" x="10" y="10">"#, "@#..."),
        (r#"template="t.tx" x="10">"#, "@##.."),
        (r#"template="t.tx" x="10"><ellipse/>"#, "@###."),
        (r#"template="t.tx" x="10" width="10" height="10"><ellipse/>"#, "@#..."),
    ] {
        let body =
            format!("{tiles}{}<objectgroup><object {object}</object></objectgroup>", objects(&["hero"]));
        assert_eq!(top_row("", &map("", &body), &[("t.tx", template)]), expected, "{object}");
    }
}

#[test]
fn a_nested_member_overwrites_nothing() {
    let colour = r#"<property name="color" value="red"/>"#;
    let nested = |holder: &str| {
        format!(
            r#"<property name="{holder}" type="class"><properties><property name="color" value="blue"/></properties></property>"#
        )
    };
    for (properties, expected) in [
        (format!("{colour}{}", nested("light")), "@r..."),
        (format!("{}{colour}", nested("light")), "@r..."),
        (nested("light"), "@k..."),
        (nested("lock"), "@b..."),
    ] {
        let file = map("", &(objects(&["hero"]) + &object(1, r#"name="key""#, &properties)));
        assert_eq!(top_row("", &file, &[]), expected, "{properties}");
    }
}

#[test]
fn a_class_gives_defaults_only_as_it_may_be_used_and_object_types_do_too() {
    let file = map("", &(objects(&["hero"]) + &object(1, r#"type="Rock""#, "")));
    let class = |usage: &str| json!({"propertyTypes": [{"name": "Rock", "useAs": [usage], "members": [{"name": "solid", "value": true}]}]});
    let xml = r#"<objecttypes><objecttype name="Rock"><property name="solid" type="bool" default="true"/></objecttype></objecttypes>"#;
    let listed = r#"[{"name": "Rock", "properties": [{"name": "solid", "type": "bool", "value": true}]}]"#;
    for (project, expected) in [
        (class("object"), "@#..."),
        (class("property"), "@...."),
        (json!({"objectTypesFile": "types.xml"}), "@#..."),
        (json!({"objectTypesFile": "types.json"}), "@#..."),
        (json!({"objectTypesFile": "gone.xml"}), "@...."),
    ] {
        let files =
            [("up/a.tiled-project", &*project.to_string()), ("up/types.xml", xml), ("up/types.json", listed)];
        assert_eq!(top_row("", &file, &files), expected, "{project}");
    }
}

#[test]
fn an_isometric_offset_moves_cells_unless_it_is_height() {
    for (offset, expected) in [
        (r#"offsetx="5" offsety="5""#, "@.#../....."),
        (r#"offsetx="-5" offsety="5""#, "@..../.#..."),
        (r#"offsety="-10""#, "@#.../....."),
    ] {
        let layer = format!(
            r#"<layer width="5" height="2" {offset}><data encoding="csv">0,1,0,0,0,0,0,0,0,0</data></layer>"#
        );
        let file = map("", &(layer + &objects(&["hero"]))).replace("orthogonal", "isometric");
        assert_eq!(drawn(&read_with("", &file, &[]).unwrap()), expected, "{offset}");
    }
}

#[test]
fn a_world_file_is_told_to_name_its_maps() {
    let error = read_with("", r#"{"maps": [{"fileName": "cave.tmx"}], "type": "world"}"#, &[]).unwrap_err();
    assert!(error.message().contains("Tiled world") && error.remedy().unwrap().contains("cave.tmx"));
}

#[test]
fn ldtk_s_grid_is_that_of_its_walls() {
    let tiles = |side: u8, x: u8| json!({"__type": "Tiles", "__identifier": "Walls", "__gridSize": side, "gridTiles": [{"px": [x, 0], "t": 1}]});
    let music = |side: usize| json!({"__type": "IntGrid", "__identifier": "Music", "__gridSize": side, "__cWid": 1, "__cHei": 1, "intGridCsv": [1]});
    for (extra, walls, expected) in
        [(tiles(4, 12), music(8), "@#.."), (tiles(8, 16), music(16), "@.#."), (music(2), Value::Null, "@..#")]
    {
        let mut level = ldtk_level("A", 0, &[0, 0, 0, 1], &[("Player", 0, &[])]);
        level["layerInstances"][1] = extra;
        if !walls.is_null() {
            level["layerInstances"][2] = walls;
        }
        let level = read_with("", &ldtk(&[level]), &[]).unwrap();
        assert_eq!((drawn(&level).as_str(), level.notes().assumed[0].contains("8 x 8")), (expected, true));
    }
}

#[test]
fn a_rule_for_a_level_counts_from_its_corner() {
    let levels = [
        ldtk_level("A", 0, &[0; 2], &[("Player", 0, &[]), ("Pot", 1, &[])]),
        ldtk_level("B", 2, &[0; 3], &[("Pot", 0, &[])]),
    ];
    let rules = "rule = [{ match = { level = 'b', at = [0, 2] }, is = 'exit' }, { match = { level = 'B', label = 'Pot' }, is = 'key' }]";
    assert_eq!(top_row(rules, &ldtk(&levels), &[]), "@.k.1");
}
