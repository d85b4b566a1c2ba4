//! Labels and links that are easily misread.

use serde_json::json;

use crate::command::Folder;
use crate::points::{check, map, messages};

#[test]
fn a_qualifier_or_a_class_outranks_a_role_s_word() {
    for (rows, par) in [
        ("hero . . exit Chest:spawn_1", 3),
        ("hero . . exit spawn_north", 3),
        ("hero . . exit player_shadow", 3),
        ("hero wall exit / . npc_collision . / . . .", 4),
        ("hero exit_sign . exit / . . . .", 3),
        ("hero enemy_exit . exit / . . . .", 3),
        ("hero door_frame exit / . . .", 2),
        ("hero vase,blocksMovement=true exit / . vase,hasCollision=true . / . . .", 6),
        ("Entity:hero stone_wall Trigger:exit / . wall_top_left . / . . .", 6),
        ("hero ruby Apple_2 zorkmid,points=5 exit", 4),
        ("hero EnemySpawn Goblin grass exit", 4),
        ("player_house . spawn exit", 1),
        ("hero . CaveExit", 2),
        ("key_rusty key_rusty hero door_rusty exit", 4),
        ("hero wall exit wall / . . . wall / wall wall wall crate", 4),
        ("hero exit wall PressurePlate,opens=#4 door", 1),
        ("lever,opens=#4 lever,opens=#4 hero exit gate", 1),
        ("lever,opens=#3,color=red lever,opens=#3,color=red hero gate exit", 4),
        ("crank,solid=true,opens=#3 . hero gate exit", 4),
    ] {
        let report = check(&map(rows), "");
        assert_eq!((&report["par"], messages(&report, "uncertain")), (&json!(par), vec![]), "{rows}");
    }
}

#[test]
fn a_weak_reading_that_decides_the_result_is_doubted() {
    for (rows, words) in [
        ("hero wyvern_collision exit / wall wall wall", "\"wyvern_collision\" is read as a wall"),
        ("hero fake_wall exit / . . .", "\"fake_wall\" is read as a wall"),
        ("hero door_lintel exit", "\"door_lintel\" is read as a door"),
        ("hero exit_banner . exit", "\"exit_banner\" is read as an exit"),
        ("hero Poster:exit . exit / . . . .", "is not read as an exit"),
        ("Chest:spawn exit", "its class is \"Chest\""),
        ("spawn_1 . . exit spawn_2", "2 starts"),
        ("button hero door,a=#0,b=#3 button exit", "several switches"),
        ("lever hero gate exit", "nothing locks"),
        ("key_red key hero door_red door exit", "fits no lock"),
        ("hero ground_water exit", "not understood"),
        ("hero floor,canWalk=false exit / . . .", "\"canwalk\""),
        ("hero floor,ge_collide=true exit / . . .", "\"ge_collide\""),
        ("piano_key hero door exit key", "\"piano_key\" is read as a key"),
        ("KeyPad hero door exit key", "\"KeyPad\" is read as a key"),
        ("hero cutscene_exit . exit", "is read as an exit"),
        ("StairsUp hero . StairsDown", "is read as an exit"),
        ("exit,enabled=false hero . exit", "\"enabled\""),
        ("hero door,state=locked exit", "\"state\""),
        ("hero door,oneWay=left exit", "one way"),
        ("hero wooden_door exit", "is read as a door"),
        ("lever,opens=#2 hero door_red exit key_red", "without a key"),
        ("Trigger,closes=#2 hero gate exit", "is taken to open it"),
        ("Sign,about=#2 hero gate exit", "is taken to open it"),
        ("hero blue_door_straight exit blue_key", "the key blue is taken not to open"),
        ("hero hedge exit / . . . / hedge hedge hedge", "Nothing was read as a wall"),
        ("hero crate exit", "may be pushed"),
        ("hero . . exit / . barrel,pushable=true . . / . . . .", "may be pushed"),
        ("hero crate,solid=true exit", "may be pushed"),
        ("PressurePlate,opens=#2 hero gate exit", "held down"),
        ("plate,color=red hero gate,color=red exit", "held down"),
        ("button,opens=#2,momentary=true hero gate exit", "held down"),
        ("button,opens=#2,duration=3 hero gate exit", "timer"),
        ("TimedButton,opens=#2 hero gate exit", "timer"),
        ("button,opens=#1 Timer,opens=#3 hero gate exit", "timer"),
    ] {
        let report = check(&map(rows), "");
        let doubts = messages(&report, "uncertain");
        assert!(doubts.iter().any(|doubt| doubt.contains(words)), "{rows}: {report}");
        assert!(words != "held down" || !report.to_string().contains("is = \\\"switch"), "{rows}: {report}");
    }
}

#[test]
fn a_lever_that_undoes_a_stated_lock_is_doubted_until_the_rule_speaks_of_switches() {
    let level = map("lever,opens=#2 hero vault exit key_gold");
    let rule = "[[rule]]\nmatch = { label = 'vault' }\nis = 'door'\nkind = 'gold'\n";
    assert!(messages(&check(&level, rule), "uncertain")[0].contains("without a key"));
    let settled = check(&level, &format!("{rule}switches = 'any'"));
    assert_eq!((&settled["par"], messages(&settled, "uncertain")), (&json!(4), vec![]));
}

#[test]
fn a_door_may_need_all_its_switches_however_they_are_linked() {
    let rule = "[[rule]]\nmatch = { label = 'gate' }\nis = 'door'\nswitches = 'all'";
    for (rows, par) in [
        ("lever,opens=#3 lever,opens=#3 hero gate exit", 6),
        ("lever lever hero gate,a=#0,b=#1 exit", 6),
        ("lever lever,opens=#3 hero gate,a=#5 exit relay,b=#0", 6),
        ("lever,opens=#5 lever,opens=#3 hero gate,a=#5 exit relay", 6),
        ("FloorSwitch,opens=#3 FloorSwitch,opens=#3 hero gate exit", 6),
        ("lever_red,opens=#3 lever_red,opens=#3 hero gate exit", 4),
    ] {
        assert_eq!(check(&map(rows), rule)["par"], json!(par), "{rows}");
    }
}

#[test]
fn a_level_has_up_to_256_kinds() {
    let chain = |count: usize| {
        let pairs: String = (0..count).map(|pair| format!("lever,opens=#{} gate ", 2 * pair + 2)).collect();
        Folder::with(&[("level", &map(&format!("hero {pairs}exit")))])
    };
    let folder = chain(256);
    assert!(folder.run("check level", "").out.starts_with("level: beatable, par 513, no softlock\n"));
    assert_eq!(folder.run("verify level", &"R".repeat(513)).out, "513\n");
    assert_eq!(folder.run("show level -o level.svg", "").code, 0);
    assert!(chain(257).run("check level", "").err.contains("more than 256 kinds"));
}

#[test]
fn an_oblique_map_s_offset_is_on_the_screen_and_an_infinite_map_has_its_own_coordinates() {
    let oblique = map("hero . . . . . / . . . . . . / . . . . . .")
        .replace("\"orthogonal\"", "\"oblique\" skewx=\"5\"")
        .replace("</map>", r#"<objectgroup offsetx="10" offsety="20"><object name="exit" x="35" y="5"/></objectgroup></map>"#);
    assert_eq!(check(&oblique, "")["par"], json!(5));
    let infinite = map("hero door_red exit")
        .replace("<map ", "<map infinite=\"1\" ")
        .replace("<objectgroup>", r#"<objectgroup offsetx="-70" offsety="-30">"#);
    assert!(messages(&check(&infinite, ""), "unbeatable")[0].contains("[0, 1] (x = -6, y = -3)"));
}

/// Adds the rules of the one doubt that has some words, and returns par before and after.
fn par_by_advice(level: &str, words: &str) -> [serde_json::Value; 2] {
    let before = check(level, "");
    let [doubt] = messages(&before, "uncertain")[..] else { panic!("{before}") };
    assert!(doubt.contains(words), "{doubt}");
    let after = check(level, doubt.split_once('\n').unwrap().1);
    assert_eq!(messages(&after, "uncertain"), Vec::<&str>::new());
    [before["par"].clone(), after["par"].clone()]
}

#[test]
fn a_row_of_small_walls_is_doubted_and_a_rule_s_wall_fills_its_cell() {
    let bar = |y| format!(r#"<object name="wall" x="14" y="{y}" width="2" height="2"/>"#);
    let bars = &([7, 17, 27].map(bar).concat() + "</objectgroup>");
    let level = map("hero . exit / . . . / . . . / . . .").replace("</objectgroup>", bars);
    assert_eq!(par_by_advice(&level, "too small"), [json!(2), json!(8)]);
}

#[test]
fn a_tile_s_shape_and_the_names_of_its_properties_are_heeded() {
    let tiles = r#"<tileset firstgid="1" name="t" tilewidth="10" tileheight="10" tilecount="9" columns="9">
        <tile id="0"><objectgroup><object width="10" height="10"/></objectgroup></tile>
        <tile id="2"><properties><property name="wall_collision" value=""/></properties></tile>
        <tile id="3"><properties><property name="door_type" value="red"/></properties></tile></tileset>"#;
    for (layer, gids, words, pars) in [
        ("walls", "0,2,0,0,0,0,0,1,0", "no collision shape", [4, 2]),
        ("base", "5,3,5,5,5,5,5,5,5", "wall_collision", [2, 4]),
        ("base", "5,4,5,5,5,5,5,5,5", "door_type", [2, 4]),
    ] {
        let layer = format!(
            r#"{tiles}<layer name="{layer}" width="3" height="3"><data encoding="csv">{gids}</data></layer><objectgroup>"#
        );
        let level = map("hero . exit / . . . / wall . .").replace("<objectgroup>", &layer);
        assert_eq!(par_by_advice(&level, words), pars.map(|par| json!(par)), "{words}");
    }
}

#[test]
fn a_door_that_a_rule_makes_an_exit_does_not_lose_its_switch_in_silence() {
    let exit = "[[rule]]\nmatch = { label = 'door' }\nis = 'exit'\n";
    for rows in ["lever wall hero door,by=#0", "lever,opens=#3 wall hero door"] {
        assert!(messages(&check(&map(rows), exit), "uncertain")[0].contains("the same `kind`"), "{rows}");
        let both =
            format!("{exit}kind = 'x'\n[[rule]]\nmatch = {{ label = 'lever' }}\nis = 'switch'\nkind = 'x'");
        assert_eq!(check(&map(rows), &both)["beatable"], json!(false), "{rows}");
        assert_eq!(check(&map(&rows.replace("wall", ".")), &both)["par"], json!(5), "{rows}");
    }
}
