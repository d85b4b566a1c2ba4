//! A verdict is right, or says what it rests on.

use serde_json::{Value, json};

use crate::command::{Folder, run};
use crate::points::{check, map, messages};

#[test]
fn each_doubt_names_its_cause_and_a_rule_that_settles_it() {
    for (rows, words, par_before, par_after) in [
        ("hero roof exit", "\"roof\"", Some(2), None),
        ("moss+hero moss vase+moss exit", "\"vase\"", Some(3), None),
        ("hero roof exit / . crate .", "all that was not understood", Some(2), Some(4)),
        ("key_red hero door,keyId=blue exit", "\"keyid\"", Some(4), None),
        ("key_red key_red hero door_red,cost=2 exit", "\"cost\"", Some(4), Some(6)),
        ("key_red hero exit,opened_by=red", "\"opened_by\"", Some(1), Some(3)),
        ("key,tint=a hero door,tint=b door,tint=a exit", "\"tint\"", Some(5), None),
        ("key hero LevelEnd", "read as an exit", Some(1), Some(1)),
        ("key hero FinalDoor exit", "fits no lock", None, Some(4)),
        ("Crowbar hero door,requires=crowbar exit", "\"Crowbar\"", None, Some(4)),
        ("chest hero door_red exit", "\"chest\"", None, Some(4)),
        ("lever hero door_red exit", "what it opens", None, Some(4)),
        ("wall+key hero door exit", "inside a wall", None, Some(4)),
        ("hero WallShadow exit wall", "\"WallShadow\"", None, Some(2)),
    ] {
        let before = check(&map(rows), "");
        let doubts = messages(&before, "uncertain");
        assert!(doubts.iter().any(|doubt| doubt.contains(words)), "{rows}: {before}");
        assert!(before["findings"].as_array().unwrap().iter().all(|finding| finding["at"].is_array()));
        let rules: String =
            doubts.iter().map(|doubt| format!("{}\n", doubt.split_once('\n').unwrap().1)).collect();
        let after = check(&map(rows), &rules);
        assert_eq!((&before["par"], &after["par"]), (&json!(par_before), &json!(par_after)), "{rows}");
        assert!(messages(&after, "uncertain").iter().all(|doubt| !doubt.contains(words)), "{rows}: {after}");
    }
}

#[test]
fn what_changes_nothing_raises_no_doubt() {
    for (rows, par) in [
        ("hero vase exit / . . .", Some(2)),
        ("moss+hero moss moss+exit", Some(2)),
        ("hero Enemy Coin_2 exit", Some(3)),
        ("hero table+key door exit", Some(3)),
        ("vase hero wall exit", None),
        ("key_blue hero door_red exit", None),
        ("key_red hero exit_red,color=red", Some(1)),
        ("hero key,frames=4 door,frames=4,unlock_sound=click,keyId= exit", Some(3)),
        ("key,key_type=gold hero FinalDoor,required_key=gold exit", Some(4)),
        ("key hero FinalDoor,requires=Key exit", Some(4)),
        ("a,isKey=true b,player=true c,is_door=true d,isExit=true e,is_wall=true", Some(4)),
        ("trap,player=true hero exit", Some(1)),
        ("Item,item=key hero door exit", Some(4)),
        ("key,count=2 hero door,count=2 exit", Some(4)),
        ("key hero door,count=2 exit", None),
        ("hero Portal_Entry wall Portal_Exit goal", Some(2)),
    ] {
        let report = check(&map(rows), "");
        assert_eq!((&report["par"], messages(&report, "uncertain")), (&json!(par), vec![]), "{rows}");
    }
}

#[test]
fn a_layer_that_holds_both_floor_and_walls_is_doubted() {
    let layer = r#"<tileset firstgid="1"/><layer name="Tiles" width="5" height="3"><data encoding="csv">2,2,2,2,2,2,1,2,1,2,2,2,2,2,2</data></layer></map>"#;
    let level = map(". . . . . / . hero . exit . / . . . . .").replace("</map>", layer);
    assert!(messages(&check(&level, ""), "uncertain")[0].contains("layer = \"Tiles\", gid = 2"));
}

#[test]
fn the_first_line_carries_the_doubt_and_the_rules_can_deny_it() {
    let first_line = |level: &str, rules: &str| {
        let ran = Folder::with(&[("level", level), ("keydoor.toml", rules)]).run("check level", "");
        (ran.code, ran.out.lines().next().unwrap().strip_prefix("level: ").unwrap().to_owned())
    };
    let roof = map("hero roof exit");
    let sound = "beatable, par 2, no softlock";
    let doubtful = format!("{sound}; uncertain: \"roof\" was not understood, and is read as floor");
    assert_eq!(first_line(&roof, ""), (0, doubtful.clone()));
    assert_eq!(first_line(&roof, "deny = ['uncertain']"), (1, doubtful));
    assert_eq!(first_line(&roof, "allow = ['uncertain']"), (0, sound.into()));
    assert_eq!(first_line(&map("key hero . exit"), "").1, format!("{sound}, if the exit needs no key"));
    assert_eq!(first_line(&map("hero SwitchLevel"), ""), (1, "no goal, so nothing was checked".into()));
}

#[test]
fn a_level_without_a_goal_has_no_verdict() {
    let report = check("@.#", "");
    assert_eq!(
        (&report["beatable"], &report["par"], &report["complete"]),
        (&json!(null), &json!(null), &json!(true))
    );
    assert_eq!(messages(&report, "no-goal").len(), 1);
    let folder = Folder::with(&[("level", &map("hero key"))]);
    assert_eq!(
        ["", " --goal collect"]
            .map(|goal| folder.run(&format!("check --deny uncertain level{goal}"), "").code),
        [1, 0]
    );
}

#[test]
fn spending_is_doubted_only_where_nothing_says_and_it_matters() {
    for (level, rules, words) in [
        (".A@aA1", "", Some("can never be opened")),
        ("@aA.A1", "", Some("cannot be beaten")),
        (".A@aA1", "spend = []", None),
        ("@aA1", "", None),
        ("1 6\n.A0aA1", "", None),
    ] {
        let report = check(level, rules);
        let found = messages(&report, "softlock-if-spent");
        assert!(
            found.len() == usize::from(words.is_some()) && words.is_none_or(|words| found[0].contains(words)),
            "{report}"
        );
    }
    assert!(run("check", ".A@aA1").out.starts_with("-: beatable, par 3, no softlock, if keys are kept\n"));
}

#[test]
fn a_doubt_that_takes_too_long_changes_no_result() {
    // Each of 26 kinds opens three closets, which hold keys of other kinds.
    let closets: Vec<(char, char)> = (0..78u8)
        .map(|index| ((b'A' + index % 26) as char, (b'a' + (index % 26 * 7 + index / 26) % 26) as char))
        .collect();
    let row = |cell: &dyn Fn(&(char, char)) -> char| {
        closets.iter().flat_map(|closet| [cell(closet), '#']).collect::<String>()
    };
    let level = format!(
        "{}1\n{}A\n@{:.<156}\n",
        row(&|closet| closet.1),
        row(&|closet| closet.0),
        "abcdefghijklmnopqrstuvwxyz"
    );
    let ran = run("check --json --memory-limit 12M", &level);
    let report = &ran.json()[0];
    assert_eq!(
        (ran.code, &report["complete"], &report["has_softlock"]),
        (0, &json!(true), &json!(false)),
        "{report}"
    );
    let is_stated = report["reading"]["assumed"].to_string().contains("within the work allowed");
    assert_ne!(is_stated, !messages(report, "softlock-if-spent").is_empty(), "{report}");
}

#[test]
fn one_rules_file_serves_a_folder() {
    let rules = "spend = ['gem']\nrule = [
        { match = { file = 'a.*', at = [0, 0] }, is = 'start' },
        { match = { file = ['b.*', 'c.*'], label = ['Me', 'You'] }, is = 'start' },
        { match = { label = 'Gem' }, is = 'key', kind = 'gem' },
        { match = { label = 'Toll' }, is = 'door', kind = 'gem', needs_from = 'price' },
        { match = { char = ['%', '&'] }, is = 'wall' },
    ]";
    let toll = map("Gem Gem Me Toll,price=2 Toll,price=0 exit");
    let folder = Folder::with(&[("keydoor.toml", rules), ("a.txt", ".%1\n..."), ("b.tmx", &toll)]);
    let both = folder.run("solve a.txt b.tmx", "");
    assert_eq!(
        (both.out.as_str(), both.err.contains("matches nothing") || both.err.contains("no kind")),
        ("4\n7\n", false)
    );
    let alone = folder.run("solve b.tmx", "").err;
    assert_eq!(alone.matches("matches nothing").count(), 2, "{alone}");
}

#[test]
fn init_tells_things_apart_and_changes_nothing() {
    let tiles = r#"<tileset firstgid="1" name="props"><tile id="0"><image source="art/rock.png"/></tile><tile id="1"><image source="art/moss.png"/></tile></tileset>
        <layer name="Top" width="6" height="1"><data encoding="csv">1,0,0,0,2,2</data></layer></map>"#;
    let level = map(". door,tint=red hero key door,tint=blue exit").replace("</map>", tiles);
    let folder = Folder::with(&[("a.tmx", &level), ("b.tmx", &level)]);
    let before = folder.run("check a.tmx", "").out;
    assert_eq!(folder.run("check --init a.tmx b.tmx", "").code, 0);
    assert_eq!(folder.run("check a.tmx", "").out, before);
    let rules = folder.read("keydoor.toml");
    for words in [
        r#""tint" = "red""#,
        r#""tint" = "blue""#,
        r#"gid = 1 (tile 0 of "props")"#,
        r#""moss.png" } - 2 in a.tmx, as at [0, 4]"#,
    ] {
        assert_eq!(rules.matches(words).count(), 1, "{words}: {rules}");
    }
}

#[test]
fn an_ldtk_level_file_finds_its_project_or_is_refused() {
    let mut project: Value = serde_json::from_str(include_str!("../../examples/levels/sound.ldtk")).unwrap();
    let level = project["levels"][0].to_string();
    project["levels"][0] = json!({"identifier": "Hall", "externalRelPath": "game/Hall.ldtkl"});
    let folder = Folder::with(&[("game.ldtk", &project.to_string()), ("Hall.ldtkl", &level)]);
    let inner = folder.0.path().join("game");
    std::fs::create_dir(&inner).and(std::fs::write(inner.join("Hall.ldtkl"), level)).unwrap();
    assert_eq!(folder.run("solve game.ldtk game/Hall.ldtkl", "").out, "23\n23\n");
    assert_eq!(crate::command::run_in(&inner, &["solve", "Hall.ldtkl"], "").out, "23\n");
    assert!(folder.run("solve Hall.ldtkl", "").err.contains("project was not found"));
}
